"""Graph learning: segment reductions, message passing, sampling and renumbering."""

from .._alias.namespaces import resolver as _resolver
from .._ops.graph import *

__getattr__ = _resolver(__name__)
