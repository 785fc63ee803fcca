"""Small private helpers of Paddle's that published packages import. The table of deep paths says where each shows."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from . import tensor as ops
from ._core import dtype as dtypes
from ._core import mode
from ._core.tensor import Tensor
from ._ir.scope import DenseTensor


def in_to_static_mode() -> bool:
    """Whether dynamic code is being recorded, as `jit.save` does. Only then do unknown sizes stand for variables."""
    return mode.current.unknown_size is not None


in_declarative_mode = in_to_static_mode
_manual_program_seed = ops.seed
paddle = sys.modules[__name__.partition(".")[0]]  # Paddle imports itself, so the typo `paddle.paddle.zeros` works.


def in_auto_parallel_align_mode() -> bool:
    """Whether a job is being made to match an automatically parallel one bit for bit. There is no such mode here."""
    return False


def _get_reduce_op(reduce_op: Any, func_name: str | None = None) -> Any:
    return reduce_op  # Paddle has a second, internal enum.


def size_of_dtype(dtype: Any) -> int:
    """The bytes in one element."""
    return dtypes.to_torch(dtype).itemsize


def _restrict_nonzero(condition: Tensor, total_true_num: int) -> Tensor:
    return ops.nonzero(condition)[:total_true_num]


def _parse_every_object(obj: Any, condition_func: Callable[[Any], bool], convert_func: Callable[[Any], Any]) -> Any:
    if condition_func(obj):
        return convert_func(obj)
    if isinstance(obj, dict):
        return type(obj)((key, _parse_every_object(item, condition_func, convert_func)) for key, item in obj.items())
    if type(obj) in (list, tuple, set):
        return type(obj)(_parse_every_object(item, condition_func, convert_func) for item in obj)
    return obj


def _transformed_from_lodtensor(obj: Any) -> bool:
    return isinstance(obj, np.ndarray)


def _to_LodTensor(ndarray: np.ndarray) -> DenseTensor:
    result = DenseTensor()
    result.set(ndarray, None)
    return result
