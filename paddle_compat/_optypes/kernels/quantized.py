"""The op types of quantized models. They round to the integer grid, and the arithmetic stays in floats."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ... import tensor as ops
from ..._core import errors
from ...nn.quant import quantized_linear
from ...nn.quant._grid import dequantized, largest_magnitude, on_grid, quantized
from ..calls import Call, Results, Tensor, call, evaluate
from ..op_type import PIR

_LEARNING = "in_accum in_state moving_rate"
_UNREAD = "zero_point qmin qmax"  # Paddle's kernels read no zero point.

PIR.same(quantized_linear, "weight_only_linear llm_int8_linear")
PIR.relay("weight_quantize", quantized_linear.weight_quantize, "x algo", None, "group_size", ignores="arch")
# It only watches the range of its input.
PIR.relay("moving_average_abs_max_scale", ops.clone, "x", outputs="out", ignores=f"is_test {_LEARNING}")


def _moving_scale(x: Tensor, accum: Tensor, state: Tensor, moving_rate: float) -> tuple[Tensor, Tensor, Tensor]:
    """A running mean of the largest magnitude, with the weighted count and sum that it is the ratio of."""
    state, accum = state * moving_rate + 1, accum * moving_rate + largest_magnitude(x)
    return accum / state, state, accum


def _quantized_in_training(*tensors: Tensor, **how: Any) -> Tensor:
    return quantize_linear_and_scale(*tensors, **how)[0]


@PIR.kernel("y", ignores=_UNREAD)
def quantize_linear(
    x: Tensor, scale: Tensor, in_accum: Tensor | None, in_state: Tensor | None, moving_rate: float = 0.9, **how: Any
) -> Call:
    if not how["is_test"]:
        return call(_quantized_in_training, x, scale, in_accum, in_state, moving_rate, **how)
    grid = scale, how["quant_axis"], how["bit_length"], how["round_type"]
    return call(ops.clone, x) if how["only_observer"] else call(quantized, x, *grid)


@PIR.kernel("y", "out_scale", "out_state", "out_accum", names="quantize_linear", ignores=_UNREAD)
def quantize_linear_and_scale(
    x: Tensor, scale: Tensor, in_accum: Tensor | None, in_state: Tensor | None, moving_rate: float = 0.9, **how: Any
) -> Results:
    if (axis := how["quant_axis"]) >= 0 and not how["is_test"]:
        scale, in_state, in_accum = largest_magnitude(x, axis), None, None
    elif not how["is_test"]:
        scale, in_state, in_accum = _moving_scale(x, in_accum, in_state, moving_rate)
    return evaluate(quantize_linear(x, scale, None, None, **how | {"is_test": True})), scale, in_state, in_accum


@PIR.kernel("y", ignores=f"{_UNREAD} round_type is_test {_LEARNING}")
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
    ) -> Results:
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


@PIR.kernel(names="moving_average_abs_max_scale")
def observed_scale(
    x: Tensor, in_accum: Tensor | None, in_state: Tensor | None, moving_rate: float, is_test: bool
) -> Results:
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


@PIR.kernel()
def weight_dequantize(x: Tensor, scale: Tensor, algo: str, group_size: int) -> Call:
    return call(quantized_linear.weight_dequantize, x, scale, algo, scale.dtype, group_size)
