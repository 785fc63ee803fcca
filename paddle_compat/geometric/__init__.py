"""Graph learning: segment reductions, message passing, sampling and renumbering."""

from .._alias.namespaces import resolver as _resolver
from .._dispatch.refusals import guard as _guard
from .._ops.graph import *

_guard(globals())
__getattr__ = _resolver(__name__)
