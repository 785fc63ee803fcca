"""The functions that a fluid program is built from."""

from ..._alias.namespaces import resolver as _resolver
from ._inputs import *
from ._tensors import *

__getattr__ = _resolver(__name__)
