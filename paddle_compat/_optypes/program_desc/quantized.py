"""The op types of quantized models. They round to the integer grid, and the arithmetic stays in floats."""

from __future__ import annotations

from ... import tensor as ops
from ..._core import errors
from ..calls import Call, Tensor, call, composed
from ..table import PROGRAM_DESC
from .arithmetic import round_halves_outwards


def _along(scale: Tensor, x: Tensor, axis: int) -> Tensor:
    """One scale for all, or one for each slice along an axis."""
    return ops.cast(scale if axis < 0 else ops.reshape(scale, [-1, *[1] * (x.ndim - axis - 1)]), "float32")


def _largest(bit_length: int) -> int:
    return 2 ** (bit_length - 1) - 1


def _quantized(x: Tensor, scale: Tensor, bit_length: int, round_type: int) -> Tensor:
    """Type 0 rounds halves to even and may reach one step further down. Type 1 is symmetric."""
    top, scale = _largest(bit_length), ops.clip(scale, 1e-30)
    if round_type == 0:
        return ops.clip(ops.round(x * (top / scale)), -top - 1, top)
    return round_halves_outwards(ops.minimum(ops.maximum(x, -scale), scale) * (top / scale))


def _on_grid(x: Tensor, scale: Tensor, bit_length: int, round_type: int) -> Tensor:
    """`x` at the nearest step. A gradient passes straight through."""
    rounded = _quantized(x, scale, bit_length, round_type) * scale / _largest(bit_length)
    return rounded.detach() + (x - x.detach())


def _needs_inference(op_type: str, is_test: bool) -> None:
    if not is_test:
        raise errors.unimplemented(f"The op type {op_type} does not learn its scale here, and needs is_test=True.")


def _quantize(x: Tensor, scale: Tensor, axis: int, bit_length: int, round_type: int) -> Tensor:
    return _quantized(x, _along(scale, x, axis), bit_length, round_type)


def _dequantize(x: Tensor, scale: Tensor, axis: int, bit_length: int) -> Tensor:
    return ops.cast(x, "float32") * _along(scale, x, axis) / _largest(bit_length)


@PROGRAM_DESC.define("Y")
def quantize_linear(
    X: Tensor,
    Scale: Tensor,
    ZeroPoint: Tensor,  # Paddle's kernels do not read it.
    InAccum: Tensor | None = None,
    InState: Tensor | None = None,
    *,
    quant_axis: int = 0,
    bit_length: int = 8,
    round_type: int = 0,
    is_test: bool = True,
    only_observer: bool = False,
    moving_rate: float = 0.9,
) -> Call:
    _needs_inference("quantize_linear", is_test)
    return call(ops.clone, X) if only_observer else call(_quantize, X, Scale, quant_axis, bit_length, round_type)


@PROGRAM_DESC.define("Y")
def dequantize_linear(
    X: Tensor,
    Scale: Tensor,
    ZeroPoint: Tensor,
    InAccum: Tensor | None = None,
    InState: Tensor | None = None,
    *,
    quant_axis: int = 0,
    bit_length: int = 8,
    round_type: int = 0,
    only_observer: bool = False,
    moving_rate: float = 0.9,
) -> Call:
    return call(ops.clone, X) if only_observer else call(_dequantize, X, Scale, quant_axis, bit_length)


@PROGRAM_DESC.define("Out", "OutScale")
@composed
def fake_quantize_dequantize_abs_max(X: Tensor, *, bit_length: int = 8, round_type: int = 1) -> tuple[Tensor, Tensor]:
    scale = ops.reshape(ops.max(ops.abs(X.detach())), [1])
    return _on_grid(X, scale, bit_length, round_type), scale


@PROGRAM_DESC.define("Out", "OutScale")
@composed
def fake_channel_wise_quantize_dequantize_abs_max(
    X: Tensor, *, quant_axis: int = 0, bit_length: int = 8, round_type: int = 1
) -> tuple[Tensor, Tensor]:
    scale = ops.max(ops.abs(X.detach()), [axis for axis in range(X.ndim) if axis != quant_axis], keepdim=True)
    return _on_grid(X, scale, bit_length, round_type), ops.flatten(scale)


@PROGRAM_DESC.define()
def fake_quantize_dequantize_moving_average_abs_max(
    X: Tensor,
    InScale: Tensor,
    InAccum: Tensor | None = None,
    InState: Tensor | None = None,
    *,
    moving_rate: float = 0.9,
    bit_length: int = 8,
    round_type: int = 1,
    is_test: bool = False,
) -> Call:
    _needs_inference("fake_quantize_dequantize_moving_average_abs_max", is_test)
    return call(_on_grid, X, InScale, bit_length, round_type)


@PROGRAM_DESC.define()
def moving_average_abs_max_scale(
    X: Tensor, InAccum: Tensor | None = None, InState: Tensor | None = None, *, moving_rate: float = 0.9
) -> Call:
    """It only watches the range of its input."""
    return call(ops.clone, X)
