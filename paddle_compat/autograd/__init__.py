"""Automatic differentiation."""

from .. import _ops
from .._alias.namespaces import resolver as _resolver
from .._core import era as _era
from ._backward import backward, grad
from ._grad_mode import enable_grad, is_grad_enabled, no_grad, set_grad_enabled
from ._jacobian import hessian, jacobian
from ._py_layer import PyLayer, PyLayerContext
from ._saved_tensors import saved_tensors_hooks

Function = PyLayer

if _era.JACOBIAN_OF_FUNCTION:
    from . import _old_functional
    from ._functional import Hessian, Jacobian, jvp, vjp
    from ._old_functional import batch_hessian, batch_jacobian, vhp

    jacobian = _old_functional.also_of_function(jacobian, _old_functional.jacobian)
    hessian = _old_functional.also_of_function(hessian, _old_functional.hessian)

__getattr__ = _resolver(__name__)
