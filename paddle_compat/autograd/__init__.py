"""Automatic differentiation."""

from .. import _ops
from .._alias.namespaces import resolver as _resolver
from ._backward import backward, grad
from ._grad_mode import enable_grad, is_grad_enabled, no_grad, set_grad_enabled

__getattr__ = _resolver(__name__)
