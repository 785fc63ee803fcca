"""What was contributed to fluid and never made a part of its API."""

from ..._alias.namespaces import resolver as _resolver
from ._decay import *
from ._memory import *
from .layers import *
from .reader import *

__getattr__ = _resolver(__name__)
