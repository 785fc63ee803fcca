"""Paddle's experimental APIs."""

from .._alias.namespaces import resolver as _resolver

__getattr__ = _resolver(__name__)
