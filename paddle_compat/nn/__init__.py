"""Neural networks: `Layer`, the ready-made layers, and their functions."""

from .._alias.namespaces import resolver as _resolver
from . import functional
from ._layers import *

__getattr__ = _resolver(__name__)
