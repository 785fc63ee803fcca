"""Activations that look at one element at a time."""

from __future__ import annotations

import functools
import math
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import era, errors, stream
from ..._core.inplace import defensive_copy, unseen
from ..._core.scalars import beside
from ..._core.torch_versions import HARDSWISH_HAS_OTHER_CORNERS
from ..._dispatch import inplace, op
from .. import rules
from .._large import Elementwise, is_large
from .._switch import switchable
from ..creation import draws
from ..elementwise import sigmoid, tanh, tanh_

__all__ = [
    "celu",
    "elu",
    "elu_",
    "gelu",
    "hardshrink",
    "hardsigmoid",
    "hardswish",
    "hardtanh",
    "hardtanh_",
    "leaky_relu",
    "leaky_relu_",
    "log_sigmoid",
    "logsigmoid",
    "mish",
    "prelu",
    "relu",
    "relu6",
    "relu_",
    "rrelu",
    "selu",
    "sigmoid",
    "silu",
    "softplus",
    "softshrink",
    "softsign",
    "swish",
    "tanh",
    "tanh_",
    "tanhshrink",
    "thresholded_relu",
    "thresholded_relu_",
]

_op = op(method=False, shape=rules.same)
_GELU_SLOPE, _GELU_CUBE = 2 * math.sqrt(2 / math.pi), 0.044715


@_op
def relu(x: Tensor, name: str | None = None) -> Tensor:
    """`max(x, 0)`."""
    result = torch.relu(x)
    if x.is_cpu and x.is_floating_point():  # Paddle's CPU kernel turns NaN into 0, and torch keeps it.
        unseen(result).nan_to_num_(0, torch.inf)
    return result


@_op
def relu6(x: Tensor, name: str | None = None) -> Tensor:
    """`x`, kept between 0 and 6."""
    return F.relu6(defensive_copy(x))


@_op
def leaky_relu(x: Tensor, negative_slope: float = 0.01, name: str | None = None) -> Tensor:
    """`x` where it is positive, and `negative_slope * x` elsewhere."""
    if not (x.requires_grad and torch.is_grad_enabled()):
        return F.leaky_relu(x, negative_slope)
    # At exactly 0, Paddle's gradient is 1 and torch's is the slope. So nudge the copy that torch keeps for backward.
    kept, limits = x.clone(), torch.finfo(x.dtype)
    result = F.leaky_relu(kept, negative_slope)
    unseen(kept).add_(limits.tiny * limits.eps)
    return result


@_op
def thresholded_relu(x: Tensor, threshold: float = 1.0, value: float = 0.0, name: str | None = None) -> Tensor:
    """`x` where it is above `threshold`, and `value` elsewhere."""
    return torch.threshold(x, threshold, value)


@_op
def prelu(x: Tensor, weight: Tensor, data_format: str = "NCHW", name: str | None = None) -> Tensor:
    """`leaky_relu` with a learned slope: one for all, or one for each channel."""
    if weight.ndim > 1:
        raise AssertionError(f"The weight of prelu must be 0-D or 1-D, but has shape {list(weight.shape)}.")
    if weight.numel() == 1:
        return torch.prelu(x, weight.reshape(1))
    if data_format not in ("NC", "NCL", "NCHW", "NCDHW", "NLC", "NHWC", "NDHWC"):
        raise ValueError(f"data_format must be NC, NCL, NCHW, NCDHW, NLC, NHWC or NDHWC, not {data_format!r}")
    channels = 1 if data_format[1] == "C" else -1
    if x.ndim < 2 or x.shape[channels] != weight.shape[0]:
        raise AssertionError(f"prelu has {weight.shape[0]} slopes for a {data_format} input of shape {list(x.shape)}.")
    return torch.prelu(x.movedim(channels, 1), weight).movedim(1, channels)


@_op
def rrelu(
    x: Tensor, lower: float = 1 / 8, upper: float = 1 / 3, training: bool = True, name: str | None = None
) -> Tensor:
    """`leaky_relu` with a random slope for each element in training, and the middle slope otherwise."""
    if not 0 <= lower <= upper <= 1:
        raise ValueError(f"rrelu needs 0 <= lower <= upper <= 1, but received lower={lower}, upper={upper}.")
    if training and stream.paddles is not None and not x.is_meta:  # Paddle draws for the negative elements only.
        below = x < 0
        slopes = draws.uniform([int(below.sum())], x.dtype, lower, upper, device=x.device)
        return x * torch.ones_like(x).masked_scatter_(below, slopes)
    slope = draws.uniform(x.shape, x.dtype, lower, upper, device=x.device) if training else (lower + upper) / 2
    return torch.where(x < 0, x * slope, x)


@_op
def elu(x: Tensor, alpha: float = 1.0, name: str | None = None) -> Tensor:
    """`x` where it is positive, and `alpha * (exp(x) - 1)` elsewhere."""
    if alpha > 0 and x.dtype is torch.float32 and is_large(x):
        both = (functools.partial(one, alpha=alpha) for one in (_elu_by_exp2, _elu_backward_from_result))
        return Elementwise.apply(*both, True, x)
    return F.elu(x, alpha)


def _elu_by_exp2(x: Tensor, alpha: float) -> Tensor:
    """Paddle subtracts 1 from the power too. torch's `expm1` takes four times as long as `exp2`."""
    return x.relu().add_(x.clamp(max=0).mul_(math.log2(math.e)).exp2_().sub_(1), alpha=alpha)


def _elu_backward_from_result(gradient: Tensor, result: Tensor, alpha: float) -> Tensor:
    return torch.ops.aten.elu_backward(gradient, alpha, 1, 1, True, result)


@_op
def celu(x: Tensor, alpha: float = 1.0, name: str | None = None) -> Tensor:
    """`x` where it is positive, and `alpha * (exp(x / alpha) - 1)` elsewhere."""
    if alpha == 0:
        raise ZeroDivisionError("alpha cannot be 0 for celu")
    return F.celu(x, alpha)


@_op
def selu(
    x: Tensor, scale: float = 1.0507009873554805, alpha: float = 1.6732632423543772, name: str | None = None
) -> Tensor:
    """`scale * elu(x, alpha)`."""
    if scale <= 1 or alpha < 0:
        raise ValueError(f"selu needs scale > 1 and alpha >= 0, but received scale={scale}, alpha={alpha}.")
    return torch.ops.aten.elu(defensive_copy(x), alpha, scale)


@_op
def gelu(x: Tensor, approximate: bool | str = False, name: str | None = None) -> Tensor:
    """`x` times the normal distribution function of `x`, or its tanh approximation."""
    if not isinstance(approximate, str):
        approximate = "tanh" if approximate else "none"
    if approximate not in ("tanh", "none"):
        raise errors.invalid_argument(f"approximate must be a bool, 'tanh' or 'none', but received {approximate!r}.")
    if approximate == "tanh" and x.dtype is torch.float32 and is_large(x):
        return Elementwise.apply(_gelu_by_sigmoid, _gelu_by_sigmoid_backward, False, x)
    return F.gelu(x, approximate=approximate)


def _gelu_gate(x: Tensor) -> Tensor:
    """`(1 + tanh(u)) / 2` is `sigmoid(2 * u)`, which torch computes in a third of the time."""
    return torch.addcmul(x.new_full((), _GELU_SLOPE), x, x, value=_GELU_SLOPE * _GELU_CUBE).mul_(x).sigmoid_()


def _gelu_by_sigmoid(x: Tensor) -> Tensor:
    return _gelu_gate(x).mul_(x)


def _gelu_by_sigmoid_backward(gradient: Tensor, x: Tensor) -> Tensor:
    if torch.is_grad_enabled() or not is_large(gradient):
        return torch.ops.aten.gelu_backward(gradient, x, approximate="tanh")
    gate, inner = _gelu_gate(x), torch.addcmul(x.new_full((), _GELU_SLOPE), x, x, value=3 * _GELU_SLOPE * _GELU_CUBE)
    torch.ops.aten.sigmoid_backward(inner, gate, grad_input=inner)
    return gate.addcmul_(inner, x).mul_(gradient)


def _name_came_second(args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    is_name = len(args) == 2 and (isinstance(args[1], str) or not era.SILU_TAKES_INPLACE)
    return args[:1] if is_name else args, kwargs


@switchable
@op(method=False, respell=_name_came_second, shape=rules.same)
def silu(x: Tensor, inplace: bool = False, name: str | None = None) -> Tensor:
    """`x * sigmoid(x)`."""
    return F.silu(x)


@_op
def swish(x: Tensor, name: str | None = None) -> Tensor:
    """`x * sigmoid(x)`."""
    return F.silu(x)


@_op
def mish(x: Tensor, name: str | None = None) -> Tensor:
    """`x * tanh(softplus(x))`."""
    if x.dtype is torch.float32 and is_large(x):
        return Elementwise.apply(_mish_by_exp, _mish_by_exp_backward, False, x)
    return F.mish(x)


def _coth_of_softplus(x: Tensor) -> Tensor:
    """`1 + 1 / (e + e * e / 2)` for `e = exp(x)`: one slow function, where torch takes three."""
    power = x.exp()
    return power.addcmul_(power, power, value=0.5).reciprocal_().add_(1)


def _mish_by_exp(x: Tensor) -> Tensor:
    coth = _coth_of_softplus(x)
    return torch.div(x, coth, out=coth)


def _mish_by_exp_backward(gradient: Tensor, x: Tensor) -> Tensor:
    if torch.is_grad_enabled() or not is_large(gradient):
        gate = F.softplus(x).tanh()
        return gradient * (gate + F.silu(x) * (1 - gate * gate))
    gate, inner = _coth_of_softplus(x).reciprocal_(), F.silu(x)
    return gate.add_(torch.ops.aten.tanh_backward(inner, gate, grad_input=inner)).mul_(gradient)


@_op
def hardswish(x: Tensor, name: str | None = None) -> Tensor:
    """`x * relu6(x + 3) / 6`."""
    return x * F.hardsigmoid(x) if HARDSWISH_HAS_OTHER_CORNERS and x.requires_grad else F.hardswish(x)


@_op
def hardsigmoid(x: Tensor, slope: float = 0.1666667, offset: float = 0.5, name: str | None = None) -> Tensor:
    """`slope * x + offset`, kept between 0 and 1."""
    return F.hardtanh(x * beside(x, slope) + beside(x, offset), 0.0, 1.0)


@_op
def hardtanh(x: Tensor, min: float = -1.0, max: float = 1.0, name: str | None = None) -> Tensor:
    """`x`, kept between `min` and `max`."""
    return torch.ops.aten.hardtanh(x, min, max)  # F.hardtanh refuses min > max.


@op(method=False, aliases={"lambd": "threshold"}, shape=rules.same)
def hardshrink(x: Tensor, threshold: float = 0.5, name: str | None = None) -> Tensor:
    """`x` where its size is at least `threshold`, and 0 elsewhere."""
    return x.masked_fill(x.abs() < threshold, 0)  # torch's own also zeroes the threshold itself.


@op(method=False, aliases={"lambd": "threshold"}, shape=rules.same)
def softshrink(x: Tensor, threshold: float = 0.5, name: str | None = None) -> Tensor:
    """`x` moved towards 0 by `threshold`, and no further than 0."""
    if threshold < 0:
        raise ValueError(f"The threshold of softshrink cannot be negative, but received {threshold}.")
    return F.softshrink(x, threshold)


@_op
def tanhshrink(x: Tensor, name: str | None = None) -> Tensor:
    """`x - tanh(x)`."""
    if x.dtype is torch.float32 and is_large(x, 1 << 20):  # Backward through two ops would hold two more tensors.
        return Elementwise.apply(lambda x: tanh.kernel(x).neg_().add_(x), _tanhshrink_backward, False, x)
    return x - tanh.kernel(x)


def _tanhshrink_backward(gradient: Tensor, x: Tensor) -> Tensor:
    if torch.is_grad_enabled() or not is_large(gradient):
        return gradient * x.tanh().square()
    share = (x + x).sigmoid_()  # The slope of tanh at x is four times that of the sigmoid at 2 * x.
    return torch.sub(gradient, torch.ops.aten.sigmoid_backward(gradient, share, grad_input=share), alpha=4, out=share)


@_op
def softplus(x: Tensor, beta: float = 1, threshold: float = 20, name: str | None = None) -> Tensor:
    """`log(1 + exp(beta * x)) / beta`, or `x` itself where `beta * x` is above `threshold`."""
    if x.is_complex():
        return torch.where((x * beta).real > threshold, x, (x * beta).exp().log1p() / beta)
    return F.softplus(x, beta, threshold)


@_op
def softsign(x: Tensor, name: str | None = None) -> Tensor:
    """`x / (1 + |x|)`."""
    if x.dtype is torch.float32 and is_large(x):  # torch composes it of three ops, and keeps what each gives.
        return Elementwise.apply(F.softsign, lambda gradient, x: x.abs().add_(1).pow_(-2).mul_(gradient), False, x)
    return F.softsign(x)


@_op
def log_sigmoid(x: Tensor, name: str | None = None) -> Tensor:
    """`log(sigmoid(x))`, without overflow."""
    return F.logsigmoid(x)


logsigmoid = log_sigmoid
relu_ = inplace(relu)
elu_ = inplace(elu)
hardtanh_ = inplace(hardtanh)
leaky_relu_ = inplace(leaky_relu)
thresholded_relu_ = inplace(thresholded_relu)
