"""Paddle's internals, under their name from 2.6 on. Nothing else in this package builds on them."""

from .._alias.namespaces import resolver as _resolver
from .._core.place import CPUPlace, CUDAPinnedPlace, CUDAPlace, is_compiled_with_cuda
from .._core.tensor import Tensor
from ..static import (
    BuildStrategy,
    CompiledProgram,
    ExecutionStrategy,
    Executor,
    Program,
    Scope,
    Variable,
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
from . import core, dygraph, framework, op

__getattr__ = _resolver(__name__)
