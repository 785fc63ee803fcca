"""Readers, the data sources of Paddle 1: functions that return an iterable of samples. These make one from others."""

from .._alias.namespaces import resolver as _resolver
from ._combining import *
from ._concurrent import *

__getattr__ = _resolver(__name__)
