"""Discrete Fourier transforms."""

from .._alias.namespaces import resolver as _resolver
from .._ops.linear.fourier import *

__getattr__ = _resolver(__name__)
