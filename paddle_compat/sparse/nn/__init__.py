"""Layers for sparse tensors."""

from ..._alias.namespaces import resolver as _resolver
from . import functional
from ._activation import *
from ._norm import *
from ._windows import *

__getattr__ = _resolver(__name__)
