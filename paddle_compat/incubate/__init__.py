"""Paddle's experimental APIs."""

from .._alias.namespaces import resolver as _resolver
from .._dispatch.refusals import guard as _guard
from . import nn
from ._fused import *
from ._graph import *
from .optimizer import LookAhead, ModelAverage

_guard(globals())
__getattr__ = _resolver(__name__)
