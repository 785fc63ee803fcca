"""Derivatives of functions, and forward-mode differentiation."""

from ..._alias.namespaces import resolver as _resolver
from ...autograd._functional import Hessian, Jacobian, jvp, vjp
from ._static import disable_prim, enable_prim, forward_grad, grad, prim2orig, prim_enabled

__getattr__ = _resolver(__name__)
