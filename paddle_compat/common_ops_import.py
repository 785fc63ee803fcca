"""What libraries import to define ops of their own."""

from ._alias.namespaces import resolver as _resolver
from .base import ParamAttr, Variable, core, default_main_program, device_guard
from .base.core import VarDesc
from .base.data_feeder import check_dtype, check_type, check_variable_and_dtype, convert_dtype
from .base.framework import _dygraph_tracer, convert_np_dtype_to_dtype_, dygraph_only, in_dygraph_mode
from .base.layer_helper import LayerHelper

__all__ = [
    "LayerHelper", "ParamAttr", "VarDesc", "Variable", "_dygraph_tracer", "check_dtype", "check_type",
    "check_variable_and_dtype", "convert_dtype", "convert_np_dtype_to_dtype_", "core", "default_main_program",
    "device_guard", "dygraph_only", "in_dygraph_mode",
]  # fmt: skip

__getattr__ = _resolver(__name__)
