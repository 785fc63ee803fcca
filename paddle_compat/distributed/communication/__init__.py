"""Messages between workers. `stream` holds the calls on tensors, and the others are built on those."""

from ..._alias.namespaces import resolver as _resolver
from ._collectives import *
from ._objects import *
from ._transfer import ReduceOp

__getattr__ = _resolver(__name__)
