"""Paddle's experimental APIs."""

from .._alias.namespaces import resolver as _resolver
from . import nn
from ._fused import *
from ._graph import *
from .optimizer import LookAhead, ModelAverage

__getattr__ = _resolver(__name__)
