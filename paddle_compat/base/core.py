"""What Paddle's compiled library offers to Python."""

from __future__ import annotations

from types import SimpleNamespace

from .._alias.namespaces import resolver as _resolver
from .._core.dtype import DataType, VarType
from .._core.place import CPUPlace, CUDAPinnedPlace, CUDAPlace, Place, is_compiled_with_cuda
from .._core.tensor import Tensor
from .._ir.scope import DenseTensor, Scope, SelectedRows

__all__ = [
    "CPUPlace", "CUDAPinnedPlace", "CUDAPlace", "DataType", "DenseTensor", "LoDTensor", "Place", "Scope",
    "SelectedRows", "VarBase", "VarDesc", "eager", "is_compiled_with_cuda",
]  # fmt: skip

VarDesc = SimpleNamespace(VarType=VarType)
eager = SimpleNamespace(Tensor=Tensor)
VarBase = Tensor
LoDTensor = DenseTensor

__getattr__ = _resolver(__name__)
