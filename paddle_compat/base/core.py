"""What Paddle's compiled library offers to Python."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from types import SimpleNamespace

import torch

from .. import _C_ops
from .._alias.namespaces import resolver as _resolver
from .._core import errors as _errors
from .._core import place as _places
from .._core.dtype import DataType
from .._core.errors import EnforceNotMet
from .._core.gradient_state import BackwardStrategy
from .._core.parameter import EagerParamBase
from .._core.place import CPUPlace, CUDAPinnedPlace, CUDAPlace, Place, is_compiled_with_cuda
from .._core.tensor import Tensor as VarBase
from .._formats.descriptions import gradients as _gradients
from .._ir.desc import AttrType, BlockDesc, OpDesc, OpRole, ProgramDesc, VarDesc
from .._ir.scope import DenseTensor, LoDTensorArray, Scope, SelectedRows
from .._ir.variable import GRAD_SUFFIX
from .._ops.creation.generator import Generator, GeneratorState
from .._ops.members import exchange as _exchange
from .._optypes import schema as _schema
from ..autograd import _saved_tensors
from ..device import (
    CustomPlace,
    XPUPlace,
    _memory,
    is_compiled_with_cinn,
    is_compiled_with_custom_device,
    is_compiled_with_ipu,
    is_compiled_with_rocm,
    is_compiled_with_xpu,
)
from ..static import BuildStrategy, ExecutionStrategy
from ..utils import cpp_extension as _cpp_extension
from ..utils._refusal import refusing as _refusing
from . import _gpu
from ._gpu import *  # noqa: F403
from ._switches import *  # noqa: F403

op_proto_and_checker_maker = SimpleNamespace(
    OpRole=OpRole,
    kOpCreationCallstackAttrName=lambda: "op_callstack",
    kOpDeviceAttrName=lambda: "op_device",
    kOpNameScopeAttrName=lambda: "op_namescope",
    kOpRoleAttrName=lambda: "op_role",
    kOpRoleVarAttrName=lambda: "op_role_var",
)
eager = SimpleNamespace(
    Tensor=VarBase,
    EagerParamBase=EagerParamBase,
    register_saved_tensors_hooks=_saved_tensors.register,
    reset_saved_tensors_hooks=_saved_tensors.reset,
    _run_custom_op=_cpp_extension.load,
    ops=_C_ops,
)
default_custom_device_generator = _refusing(
    "custom devices", "Paddle's device plug-ins need its own C++ library", "Use the CPU or a CUDA GPU."
)
LoDTensor = Tensor = DenseTensor
_Scope = Scope


DenseTensorArray = LoDTensorArray


def from_dlpack(capsule: object, /) -> DenseTensor:
    """A tensor with the data of a DLPack capsule."""
    return DenseTensor(_exchange.from_dlpack(capsule, copy=True))


class EOFException(Exception):
    """`Executor.run` raises this when a loader that feeds the program has no more batches."""


def _set_eager_deletion_mode(threshold: float, fraction: float, is_fast: bool) -> None:
    """A hint about when to free memory. Here each value is freed after its last use."""


def set_num_threads(count: int) -> None:
    """Choose how many CPU threads one op may use."""
    torch.set_num_threads(count)


def get_custom_device_count(device_type: str) -> int:
    """How many devices a plug-in offers. Paddle's plug-ins do not load here."""
    return 0


def default_cpu_generator() -> Generator:
    """The CPU's random generator."""
    return Generator(CPUPlace())


def default_cuda_generator(device_id: int = -1) -> Generator:
    """A GPU's random generator."""
    return Generator("gpu" if device_id < 0 else CUDAPlace(device_id))


def _statistic(kind: str) -> str:
    if kind not in ("Allocated", "Reserved"):
        raise ValueError(f"The memory statistic must be 'Allocated' or 'Reserved', but received {kind!r}")
    return f"memory_{kind.lower()}"


def device_memory_stat_current_value(stat_type: str, dev_id: int) -> int:
    """The bytes that are "Allocated" or "Reserved" on a GPU."""
    return int(getattr(_memory, _statistic(stat_type))(dev_id))


def device_memory_stat_peak_value(stat_type: str, dev_id: int) -> int:
    """The most bytes that were "Allocated" or "Reserved" on a GPU."""
    return int(getattr(_memory, f"max_{_statistic(stat_type)}")(dev_id))


def _has_grad() -> bool:
    return torch.is_grad_enabled()


def _set_has_grad(has_grad: bool) -> None:
    torch.set_grad_enabled(has_grad)


def is_compiled_with_mkldnn() -> bool:
    """Whether ops take Paddle's oneDNN attributes. They do not."""
    return False


def supports_bfloat16() -> bool:
    """Whether oneDNN's bfloat16 kernels can run. There are none here."""
    return False


def op_support_gpu(op_type: str) -> bool:
    """Whether an op type can run on a GPU."""
    return is_compiled_with_cuda() and op_type in _schema.PROGRAM_DESC


def is_compiled_with_dist() -> bool:
    """Whether there are parameter servers. There are not."""
    return False


def is_float16_supported(place: Place) -> bool:
    """Whether the place is a GPU."""
    return _places.to_torch(place).type != "cpu"


def get_grad_op_desc(
    op_desc: OpDesc, no_grad_set: Collection[str], grad_sub_block: Sequence[BlockDesc]
) -> tuple[list[OpDesc], dict[str, str]]:
    """The ops that take an op's gradient, and the variable that each of their gradients belongs to."""
    if grad_sub_block:
        raise _errors.unimplemented("get_grad_op_desc does not take ops that hold a block.")
    op = _gradients.gradient_op(op_desc, no_grad_set, _schema.RELEASE)
    used = (*op.input_arg_names(), *op.output_arg_names())
    return [op], {name: name.removesuffix(GRAD_SUFFIX) for name in used if name.endswith(GRAD_SUFFIX)}


def grad_var_suffix() -> str:
    """What follows a variable's name in that of its gradient."""
    return GRAD_SUFFIX


__all__ = [
    "AttrType",
    "BackwardStrategy",
    "BlockDesc",
    "BuildStrategy",
    "CPUPlace",
    "CUDAPinnedPlace",
    "CUDAPlace",
    "CustomPlace",
    "DataType",
    "DenseTensor",
    "EOFException",
    "EnforceNotMet",
    "ExecutionStrategy",
    "Generator",
    "GeneratorState",
    "LoDTensor",
    "LoDTensorArray",
    "OpDesc",
    "Place",
    "ProgramDesc",
    "Scope",
    "SelectedRows",
    "VarBase",
    "VarDesc",
    "XPUPlace",
    "eager",
    "is_compiled_with_cinn",
    "is_compiled_with_cuda",
    "is_compiled_with_custom_device",
    "is_compiled_with_ipu",
    "is_compiled_with_rocm",
    "is_compiled_with_xpu",
]  # fmt: skip

__all__ += _gpu.__all__

__getattr__ = _resolver(__name__)
