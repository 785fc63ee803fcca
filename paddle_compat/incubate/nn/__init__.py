"""Fused layers. Here they are compositions of ordinary ops, with Paddle's parameters."""

from ..._alias.namespaces import resolver as _resolver
from . import functional
from ._layers import *
from ._transformer import *

__getattr__ = _resolver(__name__)
