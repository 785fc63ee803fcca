"""Short-time analysis of signals."""

from .._alias.namespaces import resolver as _resolver
from .._ops.linear.short_time import *

__getattr__ = _resolver(__name__)
