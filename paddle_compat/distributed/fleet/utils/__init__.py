"""Helpers for training under fleet."""

from ...._alias.namespaces import resolver as _resolver
from ..recompute import recompute

__getattr__ = _resolver(__name__)
