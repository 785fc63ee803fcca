"""Linear layers whose weights are stored in 8 or 4 bits."""

from ..._alias.namespaces import resolver as _resolver
from .quantized_linear import *

__getattr__ = _resolver(__name__)
