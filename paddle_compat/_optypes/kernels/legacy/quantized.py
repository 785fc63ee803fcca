"""The op types of quantized models. They round to the integer grid, and the arithmetic stays in floats."""

from __future__ import annotations

from .... import tensor as ops
from ...._core import errors
from ....nn.quant._grid import dequantized, largest_magnitude, on_grid, quantized
from ...calls import Call, Tensor, call
from ...op_type import PROGRAM_DESC


def _needs_inference(op_type: str, is_test: bool) -> None:
    if not is_test:
        raise errors.unimplemented(f"The op type {op_type} does not learn its scale here, and needs is_test=True.")


@PROGRAM_DESC.kernel("Y")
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
    return call(ops.clone, X) if only_observer else call(quantized, X, Scale, quant_axis, bit_length, round_type)


@PROGRAM_DESC.kernel("Y", ignores="is_test")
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
    return call(ops.clone, X) if only_observer else call(dequantized, X, Scale, quant_axis, bit_length)


@PROGRAM_DESC.kernel("Out", "OutScale")
def fake_quantize_dequantize_abs_max(X: Tensor, *, bit_length: int = 8, round_type: int = 1) -> tuple[Tensor, Tensor]:
    scale = largest_magnitude(X)
    return on_grid(X, scale, -1, bit_length, round_type), scale


@PROGRAM_DESC.kernel("Out", "OutScale")
def fake_channel_wise_quantize_dequantize_abs_max(
    X: Tensor, *, quant_axis: int = 0, bit_length: int = 8, round_type: int = 1
) -> tuple[Tensor, Tensor]:
    scale = largest_magnitude(X, quant_axis)
    return on_grid(X, scale, quant_axis, bit_length, round_type), scale


@PROGRAM_DESC.kernel("Out")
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
    return call(on_grid, X, InScale, -1, bit_length, round_type)


@PROGRAM_DESC.kernel("Out", ignores="is_test")
def moving_average_abs_max_scale(
    X: Tensor, InAccum: Tensor | None = None, InState: Tensor | None = None, *, moving_rate: float = 0.9
) -> Call:
    """It only watches the range of its input."""
    return call(ops.clone, X)
