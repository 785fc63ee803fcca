"""Op types that normalize. Each has a second kernel, for the statistics that Paddle's gradient ops read."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ... import tensor as ops
from ..._core import era
from ...nn import functional as F
from ..calls import Call, Results, Scalar, Tensor, call, evaluate, layout
from ..op_type import PIR

PIR.relay("rms_norm", F.rms_norm, "x normalized_shape scale epsilon", outputs="y invvar")


def _moments(x: Tensor, axes: Sequence[int]) -> tuple[Tensor, Tensor]:
    return ops.mean(x.detach(), axes), ops.var(x.detach(), axes, unbiased=False)


@PIR.kernel("out", names="batch_norm sync_batch_norm_")
def batch_norm(
    x: Tensor,
    mean: Tensor,
    variance: Tensor,
    scale: Tensor | None,
    bias: Tensor | None,
    is_test: bool,
    momentum: Scalar,
    epsilon: float,
    data_format: str,
    use_global_stats: bool,
    trainable_statistics: bool,
) -> Call:
    """It moves `mean` and `variance` itself. `training` goes by keyword, where a loader can flip it."""
    return call(
        F.batch_norm,
        *(x, mean, variance, scale, bias),
        training=not is_test,
        momentum=momentum,
        epsilon=epsilon,
        data_format=layout(data_format),
        use_global_stats=use_global_stats if use_global_stats or trainable_statistics else None,
    )


@PIR.kernel("out", "mean_out", "variance_out", "saved_mean", "saved_variance", names="batch_norm sync_batch_norm_")
def batch_norm_and_statistics(
    x: Tensor, mean: Tensor, variance: Tensor, scale: Tensor | None, bias: Tensor | None, **how: Any
) -> Results:
    out = evaluate(batch_norm(x, mean, variance, scale, bias, **how))
    if how["use_global_stats"] or (how["is_test"] and not how["trainable_statistics"]):
        return out, mean, variance, ops.zeros_like(mean), ops.zeros_like(mean)
    channels = x.ndim - 1 if layout(how["data_format"]) == "NHWC" else 1
    own_mean, own_variance = _moments(x, [axis for axis in range(x.ndim) if axis != channels])
    return out, mean, variance, own_mean, ops.rsqrt(own_variance + how["epsilon"])


def _layer_norm_from(x: Tensor, axis: int, scale: Tensor | None, bias: Tensor | None, epsilon: float) -> Tensor:
    return F.layer_norm(x, list(x.shape[axis:]), scale, bias, epsilon)


@PIR.kernel("out")
def layer_norm(x: Tensor, scale: Tensor | None, bias: Tensor | None, epsilon: float, begin_norm_axis: int) -> Call:
    if scale is not None and begin_norm_axis == x.ndim - 1:
        return call(F.layer_norm, x, list(scale.shape), scale, bias, epsilon)
    return call(_layer_norm_from, x, begin_norm_axis, scale, bias, epsilon)


@PIR.kernel("out", "mean", "variance", names="layer_norm")
def layer_norm_and_statistics(
    x: Tensor, scale: Tensor | None, bias: Tensor | None, epsilon: float, begin_norm_axis: int
) -> Results:
    moments = _moments(x, list(range(begin_norm_axis, x.ndim)))
    shaped = map(ops.flatten, moments) if era.LAYER_NORM_FLATTENS_STATISTICS else moments
    return _layer_norm_from(x, begin_norm_axis, scale, bias, epsilon), *shaped


@PIR.kernel("y")
def group_norm(
    x: Tensor, scale: Tensor | None, bias: Tensor | None, epsilon: float, groups: int, data_format: str
) -> Call:
    return call(F.group_norm, x, groups, epsilon, scale, bias, layout(data_format))


@PIR.kernel("y", "mean", "variance", names="group_norm")
def group_norm_and_statistics(
    x: Tensor, scale: Tensor | None, bias: Tensor | None, epsilon: float, groups: int, data_format: str
) -> Results:
    first = ops.moveaxis(x, -1, 1) if layout(data_format) == "NHWC" else x
    out = evaluate(group_norm(x, scale, bias, epsilon, groups, data_format))
    return out, *_moments(ops.reshape(first, [0, groups, -1]), [2])


@PIR.kernel("y")
def instance_norm(x: Tensor, scale: Tensor | None, bias: Tensor | None, epsilon: float) -> Call:
    return call(F.instance_norm, x, weight=scale, bias=bias, eps=epsilon)


@PIR.kernel("y", "saved_mean", "saved_variance", names="instance_norm")
def instance_norm_and_statistics(x: Tensor, scale: Tensor | None, bias: Tensor | None, epsilon: float) -> Results:
    mean, variance = map(ops.flatten, _moments(ops.reshape(x, [0, 0, -1]), [2]))
    return evaluate(instance_norm(x, scale, bias, epsilon)), mean, ops.rsqrt(variance + epsilon)
