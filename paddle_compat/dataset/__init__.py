"""The classic data sets as readers: functions that return an iterable of samples. Each downloads when first read."""

from .._alias.namespaces import resolver as _resolver

__getattr__ = _resolver(__name__)
