"""Small private helpers of Paddle's that published packages import. The table of deep paths says where each shows."""

from __future__ import annotations

import contextlib
import enum
import functools
import logging
import sys
from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np

from . import tensor as ops
from ._alias import hooks
from ._core import dtype as dtypes
from ._core import mode, nested
from ._core.tensor import Tensor
from ._ir.program import Program, default_main_program, default_startup_program
from ._ir.scope import DenseTensor, Scope
from ._ops import lod
from ._ops.indexed.regions import fill_diagonal_tensor, fill_diagonal_tensor_  # noqa: F401
from ._ops.spatial._geometry import FORMATS, explicit_margins, padding_algorithm
from ._ops.subscript import setitem
from ._optypes import PROGRAM_DESC
from ._optypes.kernels.random import batch_sized
from .autograd import set_grad_enabled
from .nn import LazyGuard
from .nn import functional as F
from .nn._by_name import activate


def in_to_static_mode() -> bool:
    """Whether dynamic code is being recorded, as `jit.save` does. Only then do unknown sizes stand for variables."""
    return mode.current.tracer is not None


in_declarative_mode = in_to_static_mode
paddle = sys.modules[__name__.partition(".")[0]]  # Paddle imports itself, so the typo `paddle.paddle.zeros` works.


def _manual_program_seed(seed: int) -> None:
    """Set the `random_seed` of the default programs, and of all that are made from now on."""
    Program._first_seed = default_main_program().random_seed = default_startup_program().random_seed = seed


class DeviceType(enum.IntEnum):
    """The kinds of device."""

    CPU, CUDA, XPU = 0, 1, 3


def set_feed_variable(scope: Scope, tensor: DenseTensor, name: str, index: int) -> None:
    """Put a tensor at a position of a scope's list of feeds."""
    feeds = scope.var(name).get_lod_tensor_array()
    feeds += [DenseTensor() for _ in range(index + 1 - len(feeds))]
    feeds[index] = tensor


def get_fetch_variable(scope: Scope, name: str, index: int) -> DenseTensor:
    """The tensor at a position of a scope's list of results."""
    return scope.var(name).get_fetch_list()[index]


def _as_lodtensor(data: Any, place: Any, dtype: Any = None) -> DenseTensor:
    """An array as it is, or Python's numbers in a dtype."""
    if not isinstance(data, np.ndarray):
        if dtype is None:
            raise AssertionError("What is not an array needs a dtype.")
        data = np.array(data, dtypes.name_of(dtypes.to_torch(dtype)))
    result = DenseTensor()
    result.set(data, place)
    return result


def _getitem_static(x: Any, indices: Any) -> Any:
    return x[indices]


def _setitem_static(x: Any, indices: Any, values: Any) -> Any:
    return setitem(x, indices, values)


def as_tensors(xs: Any) -> Any:
    """One tensor, or a list of them, as a tuple."""
    return None if xs is None else tuple(nested.as_list(xs))


def uniform_random_batch_size_like(
    input: Any,
    shape: Sequence[int],
    dtype: Any = "float32",
    input_dim_idx: int = 0,
    output_dim_idx: int = 0,
    min: float = -1.0,
    max: float = 1.0,
    seed: int = 0,
) -> Any:
    """`uniform` that takes one of its sizes from `input`."""
    return ops.uniform(batch_sized(input, shape, input_dim_idx, output_dim_idx), dtype, min, max, seed)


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


def param_guard(parameters: Any) -> contextlib.AbstractContextManager[None]:
    """Paddle swaps parameters for variables inside this block. Here ops take parameters in any mode."""
    return contextlib.nullcontext()


program_desc_tracing_guard = param_guard


def lazy_init_helper() -> SimpleNamespace:
    """Says whether a `LazyGuard` is open."""
    return SimpleNamespace(state=LazyGuard.is_open, _state=LazyGuard.is_open)


def is_inference_mode(function: Any) -> bool:
    """Whether `incubate.jit.inference` has wrapped a function. That is not built, so it has not."""
    return False


def _switch_tracer_mode_guard_(is_train: bool = True) -> contextlib.AbstractContextManager[Any]:
    """Paddle 1 records gradients in its tracer's training mode only."""
    return set_grad_enabled(is_train)


def _is_data_parallel_mode() -> bool:
    return False  # If so, a layer would broadcast its own weights. Here DataParallel does that.


def _create_tensor(type: Any = None, name: str | None = None, shape: Any = None, dtype: Any = None, **_: Any) -> Tensor:
    """A tensor for a low-level op to write."""
    tensor = ops.zeros(shape or [0], dtype)
    tensor.name = name or tensor.name
    return tensor


_varbase_creator = _create_tensor


def _append_activation_in_dygraph(
    input: Tensor, act: str | None = None, use_cudnn: Any = None, use_mkldnn: Any = None
) -> Tensor:
    return activate(input, act)


def _append_bias_in_dygraph(input: Tensor, bias: Tensor | None = None, axis: int = 1) -> Tensor:
    if bias is None:
        return input
    return input + ops.reshape(bias, [*bias.shape, *[1] * (0 if axis < 0 else input.ndim - axis - bias.ndim)])


def _with_axis(op_type: str, x: Any, y: Any, axis: int = -1, name: str | None = None) -> Any:
    """An elementwise op, in which the operand with fewer axes starts at `axis` of the other."""
    if not mode.current.static:
        return PROGRAM_DESC[op_type]({"X": [x], "Y": [y]}, {"axis": axis}, ["Out"])["Out"][0]
    helper = hooks.layer_helper(op_type, name)
    out = helper.create_variable_for_type_inference(x.dtype)
    helper.append_op(type=op_type, inputs={"X": x, "Y": y}, outputs={"Out": out}, attrs={"axis": axis})
    return out


_add_with_axis, _subtract_with_axis, _multiply_with_axis, _divide_with_axis = (
    functools.partial(_with_axis, f"elementwise_{name}") for name in ("add", "sub", "mul", "div")
)


def _update_padding_nd(padding: Any, channel_last: bool, num_dims: int) -> tuple[list[int], str]:
    """A convolution's padding as one number for each axis, or two where the sides differ; and its algorithm."""
    if (algorithm := padding_algorithm(padding)) != "EXPLICIT":
        return [0] * num_dims, algorithm
    starts, ends = zip(*explicit_margins(padding, num_dims, FORMATS[num_dims][channel_last]))
    return list(starts) if starts == ends else [side for pair in zip(starts, ends) for side in pair], algorithm


def _conv_nd(
    x: Any,
    weight: Any,
    bias: Any = None,
    stride: Any = 1,
    padding: Any = 0,
    padding_algorithm: str | None = None,
    dilation: Any = 1,
    groups: int = 1,
    data_format: str = "NCHW",
    channel_dim: int = 1,
    op_type: str = "conv2d",
    use_cudnn: bool = True,
    use_mkldnn: bool = False,
    name: str | None = None,
) -> Any:
    """What Conv2D and Conv3D call, and so what code that was generated from their traces calls."""
    padding = padding_algorithm if padding_algorithm in ("SAME", "VALID") else padding
    convolve = F.conv3d if op_type == "conv3d" else F.conv2d
    return convolve(x, weight, bias, stride, padding, dilation, groups, data_format)


def edit_distance(
    input: Any,
    label: Any,
    normalized: bool = True,
    ignored_tokens: Any = None,
    input_length: Any = None,
    label_length: Any = None,
) -> tuple[Any, Any]:
    """The Levenshtein distance of each pair, and the number of pairs. In dynamic mode the number comes first."""
    distances, count = lod.edit_distance(input, label, (input_length, label_length), normalized, ignored_tokens or [])
    return (distances, count) if mode.current.static else (count, distances)


def get_logger(name: str, level: int, fmt: str | None = None) -> logging.Logger:
    """A logger that writes to standard error, and not to its ancestors' handlers."""
    logger, handler = logging.getLogger(name), logging.StreamHandler()
    handler.setFormatter(logging.Formatter(fmt))
    logger.addHandler(handler)
    logger.setLevel(level)
    logger.propagate = False
    return logger
