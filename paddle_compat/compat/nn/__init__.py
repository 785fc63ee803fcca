"""Layers with torch's arguments and parameter layouts."""

from ..._alias.namespaces import resolver as _resolver
from . import functional
from ._attention import *
from ._layers import *

__getattr__ = _resolver(__name__)
