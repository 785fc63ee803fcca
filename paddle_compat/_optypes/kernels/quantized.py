"""The op types of quantized models. They round to the integer grid, and the arithmetic stays in floats."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ... import tensor as ops
from ..._core import errors
from ...nn.quant import quantized_linear
from ...nn.quant._grid import dequantized, largest_magnitude, on_grid, quantized
from ..calls import Call, Tensor, call
from ..op_type import PIR

_LEARNING = "in_accum in_state moving_rate"


def _moving_scale(x: Tensor, accum: Tensor, state: Tensor, moving_rate: float) -> tuple[Tensor, Tensor, Tensor]:
    """A running mean of the largest magnitude, with the weighted count and sum that it is the ratio of."""
    state, accum = state * moving_rate + 1, accum * moving_rate + largest_magnitude(x)
    return accum / state, state, accum


@PIR.kernel("y", ignores="zero_point qmin qmax")  # Paddle's kernels read no zero point.
def quantize_linear(
    x: Tensor,
    scale: Tensor,
    in_accum: Tensor | None,
    in_state: Tensor | None,
    quant_axis: int,
    bit_length: int,
    round_type: int,
    is_test: bool,
    only_observer: bool,
    moving_rate: float = 0.9,
) -> Call:
    if not is_test:
        return call(
            _quantized_by_own_scale,
            x,
            in_accum,
            in_state,
            quant_axis,
            bit_length,
            round_type,
            only_observer,
            moving_rate,
        )
    return call(ops.clone, x) if only_observer else call(quantized, x, scale, quant_axis, bit_length, round_type)


def _learn(x: Tensor, accum: Tensor | None, state: Tensor | None, axis: int, moving_rate: float) -> tuple[Any, ...]:
    return _moving_scale(x, accum, state, moving_rate) if axis < 0 else (largest_magnitude(x, axis), None, None)


def _quantized_by_own_scale(
    x: Tensor,
    accum: Tensor,
    state: Tensor,
    axis: int,
    bit_length: int,
    round_type: int,
    only_observer: bool,
    rate: float,
) -> Tensor:
    return (
        ops.clone(x)
        if only_observer
        else quantized(x, _learn(x, accum, state, axis, rate)[0], axis, bit_length, round_type)
    )


@PIR.kernel("y", "out_scale", "out_state", "out_accum", names="quantize_linear", ignores="zero_point qmin qmax")
def quantize_linear_and_scale(
    x: Tensor,
    scale: Tensor,
    in_accum: Tensor | None,
    in_state: Tensor | None,
    quant_axis: int,
    bit_length: int,
    round_type: int,
    is_test: bool,
    only_observer: bool,
    moving_rate: float = 0.9,
) -> tuple[Tensor | None, ...]:
    learnt: Any = (scale, in_state, in_accum) if is_test else _learn(x, in_accum, in_state, quant_axis, moving_rate)
    return ops.clone(x) if only_observer else quantized(x, learnt[0], quant_axis, bit_length, round_type), *learnt


@PIR.kernel("y", ignores=f"zero_point qmin qmax round_type is_test {_LEARNING}")
def dequantize_linear(x: Tensor, scale: Tensor, quant_axis: int, bit_length: int, only_observer: bool) -> Call:
    return call(ops.clone, x) if only_observer else call(dequantized, x, scale, quant_axis, bit_length)


@PIR.kernel()
def fake_quantize_abs_max(x: Tensor, bit_length: int, round_type: int) -> tuple[Tensor, Tensor]:
    return fake_channel_wise_quantize_abs_max(x, bit_length, round_type, -1)


@PIR.kernel(ignores="is_test")
def fake_channel_wise_quantize_abs_max(
    x: Tensor, bit_length: int, round_type: int, quant_axis: int
) -> tuple[Tensor, Tensor]:
    scale = largest_magnitude(x, quant_axis)
    return quantized(x, scale, quant_axis, bit_length, round_type), scale


@PIR.kernel()
def fake_quantize_dequantize_abs_max(x: Tensor, bit_length: int, round_type: int) -> tuple[Tensor, Tensor]:
    return fake_channel_wise_quantize_dequantize_abs_max(x, bit_length, round_type, -1)


@PIR.kernel(ignores="is_test")
def fake_channel_wise_quantize_dequantize_abs_max(
    x: Tensor, bit_length: int, round_type: int, quant_axis: int
) -> tuple[Tensor, Tensor]:
    scale = largest_magnitude(x, quant_axis)
    return on_grid(x, scale, quant_axis, bit_length, round_type), scale


def _by_moving_average(name: str, rounding: Callable[..., Tensor]) -> None:
    @PIR.kernel(names=name)
    def kernel(
        x: Tensor,
        in_scale: Tensor,
        in_accum: Tensor | None,
        in_state: Tensor | None,
        moving_rate: float,
        bit_length: int,
        is_test: bool,
        round_type: int,
    ) -> tuple[Tensor | None, ...]:
        learnt = (in_scale, in_state, in_accum) if is_test else _moving_scale(x, in_accum, in_state, moving_rate)
        return rounding(x, learnt[0], -1, bit_length, round_type), *learnt


_by_moving_average("fake_quantize_moving_average_abs_max", quantized)
_by_moving_average("fake_quantize_dequantize_moving_average_abs_max", on_grid)


@PIR.kernel("out", "out_scale", ignores="iter window_size")
def fake_quantize_range_abs_max(
    x: Tensor, in_scale: Tensor, bit_length: int, is_test: bool, round_type: int
) -> tuple[Tensor, Tensor]:
    if not is_test:
        raise errors.unimplemented("The op type fake_quantize_range_abs_max keeps no window of scales here.")
    return quantized(x, in_scale, -1, bit_length, round_type), in_scale


@PIR.kernel("out", ignores=f"is_test {_LEARNING}")
def moving_average_abs_max_scale(x: Tensor) -> Call:
    """It only watches the range of its input."""
    return call(ops.clone, x)


@PIR.kernel(names="moving_average_abs_max_scale")
def observed_scale(
    x: Tensor, in_accum: Tensor | None, in_state: Tensor | None, moving_rate: float, is_test: bool
) -> tuple[Tensor | None, ...]:
    return ops.clone(x), *([None] * 3 if is_test else _moving_scale(x, in_accum, in_state, moving_rate))


@PIR.kernel(names="fake_dequantize_max_abs dequantize_abs_max")
def fake_dequantize_max_abs(x: Tensor, scale: Tensor, max_range: float) -> Tensor:
    return ops.multiply(ops.cast(x, scale.dtype), scale) / max_range


@PIR.kernel()
def fake_channel_wise_dequantize_max_abs(
    x: Tensor, scales: Sequence[Tensor], quant_bits: Sequence[int], quant_axis: int, x_num_col_dims: int
) -> Tensor:
    """With two scales, `x` is the product of weights, which have the first, and of an input, which has the second."""
    out = dequantized(x, scales[0], quant_axis if len(scales) == 1 else x_num_col_dims, quant_bits[0])
    return out if len(scales) == 1 else dequantized(out, scales[1], -1, quant_bits[1])


@PIR.kernel()
def dequantize_log(x: Tensor, dict: Tensor) -> Tensor:
    magnitudes = ops.gather_nd(dict, ops.unsqueeze(ops.cast(x, "int64") % 128, -1))
    return ops.where(ops.cast(x, "int64") < 0, -magnitudes, magnitudes)


@PIR.kernel(ignores="arch")
def weight_quantize(x: Tensor, algo: str, group_size: int) -> Call:
    return call(quantized_linear.weight_quantize, x, algo, None, group_size)


@PIR.kernel()
def weight_dequantize(x: Tensor, scale: Tensor, algo: str, group_size: int) -> Call:
    return call(quantized_linear.weight_dequantize, x, scale, algo, scale.dtype, group_size)


PIR.same(quantized_linear, "weight_only_linear llm_int8_linear")
