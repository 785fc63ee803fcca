"""Saving and loading, and the older home of many top-level names."""

from .._alias.namespaces import resolver as _resolver
from .._core.dtype import get_default_dtype, set_default_dtype
from .._core.mode import disable_static, enable_static, in_dynamic_mode
from .._core.place import CPUPlace, CUDAPinnedPlace, CUDAPlace
from .._ir.program import Block, Program
from .._ir.variable import Parameter
from ..autograd import grad, no_grad
from ..nn import ParamAttr
from ..tensor import get_flags, seed, set_flags
from ._saving import *

__getattr__ = _resolver(__name__)
