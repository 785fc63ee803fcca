"""Neural network functions with torch's arguments."""

from ...._alias.namespaces import resolver as _resolver
from ._functions import *

__getattr__ = _resolver(__name__)
