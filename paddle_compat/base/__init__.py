"""Paddle's internals, under their name from 2.6 on. Nothing else in this package builds on them."""

from .._alias.namespaces import resolver as _resolver
from .._core.place import CPUPlace, CUDAPinnedPlace, CUDAPlace, is_compiled_with_cuda
from .._ir.scope import DenseTensor
from ..device import CustomPlace, XPUPlace, is_compiled_with_cinn, is_compiled_with_rocm, is_compiled_with_xpu
from ..nn._parameters import ParamAttr, WeightNormParamAttr
from ..nn.initializer import set_global_initializer
from ..static import (
    BuildStrategy,
    CompiledProgram,
    ExecutionStrategy,
    Executor,
    Program,
    Scope,
    Variable,
    append_backward,
    cpu_places,
    cuda_places,
    default_main_program,
    default_startup_program,
    device_guard,
    global_scope,
    gradients,
    name_scope,
    program_guard,
    scope_guard,
)
from ..tensor import get_flags, set_flags
from ..utils import require_version, unique_name
from . import core, dygraph, framework, op
from .data_feeder import DataFeeder
from .dygraph import disable_dygraph, enable_dygraph
from .framework import ComplexVariable, cuda_pinned_places, in_dygraph_mode, in_dynamic_or_pir_mode, in_pir_mode
from .lod_tensor import create_lod_tensor, create_random_int_lodtensor

enable_imperative, disable_imperative = enable_dygraph, disable_dygraph
Tensor = LoDTensor = DenseTensor
LoDTensorArray = core.LoDTensorArray

__getattr__ = _resolver(__name__)
