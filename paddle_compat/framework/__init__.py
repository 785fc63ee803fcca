"""Saving and loading, and the older home of many top-level names."""

from importlib import import_module as _import_module
from typing import Any as _Any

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

# Internals that Paddle also shows here. `base` builds on this package, so they load when they are asked for.
_IN_BASE = {
    "LayerHelper": "layer_helper",
    **dict.fromkeys(
        """_current_expected_place _current_expected_place_ _dygraph_tracer _get_paddle_place _no_check_dy2st_diff
        _set_expected_place convert_np_dtype_to_dtype_ dygraph_not_support dygraph_only in_dygraph_mode
        _non_static_mode in_dynamic_or_pir_mode in_pir_mode is_belong_to_optimizer is_parameter is_persistable
        switch_main_program switch_startup_program use_pir_api EagerParamBase""".split(),
        "framework",
    ),
}
_resolve = _resolver(__name__)


def __getattr__(name: str) -> _Any:
    return getattr(_import_module(f"..base.{_IN_BASE[name]}", __name__), name) if name in _IN_BASE else _resolve(name)
