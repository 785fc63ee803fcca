"""The first values of parameters."""

from ..._alias.namespaces import resolver as _resolver
from ._base import *
from ._fixed import *
from ._lazy import *
from ._random import *

__getattr__ = _resolver(__name__)
