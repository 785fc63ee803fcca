"""Short-time analysis of signals."""

from .._alias.namespaces import resolver as _resolver
from .._dispatch.refusals import guard as _guard
from .._ops.linear.short_time import *

_guard(globals())
__getattr__ = _resolver(__name__)
