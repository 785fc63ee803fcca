"""Dynamic mode, as Paddle 1 had it."""

from ..._alias.namespaces import resolver as _resolver
from ...base.dygraph import guard, to_variable

__getattr__ = _resolver(__name__)
