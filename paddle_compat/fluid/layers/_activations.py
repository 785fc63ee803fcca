"""Activations and dropout, with the defaults and the extra settings that they had in Paddle 1."""

from __future__ import annotations

from typing import Any

import torch

from ... import tensor as ops
from ..._core import era, mode
from ..._ir.program import default_main_program
from ..._optypes import evaluate
from ..._optypes.kernels import random
from ..._optypes.kernels.elementwise import cut_mish
from ..._optypes.kernels.legacy import arithmetic
from ...nn import _by_name
from ...nn import functional as F
from ._adapter import adapter, unary

__all__ = [
    "brelu", "dropout", "elu", "gelu", "hard_shrink", "hard_sigmoid", "hard_swish", "leaky_relu", "log_softmax",
    "logsigmoid", "maxout", "mish", "relu", "relu6", "selu", "sigmoid", "soft_relu", "softmax", "softplus",
    "softshrink", "softsign", "stanh", "swish", "tanh", "tanh_shrink", "thresholded_relu",
]  # fmt: skip

elu, gelu, relu, softsign = map(adapter, (F.elu, F.gelu, F.relu, F.softsign))
sigmoid, stanh, tanh = map(adapter, (ops.sigmoid, ops.stanh, ops.tanh))
logsigmoid = unary("logsigmoid", F.log_sigmoid, "`log(sigmoid(x))`.")
softplus = unary("softplus", F.softplus, "`log(1 + exp(x))`.")
tanh_shrink = unary("tanh_shrink", F.tanhshrink, "`x - tanh(x)`.")


@adapter
def soft_relu(x: Any, threshold: float = 40.0, name: str | None = None) -> Any:
    """`softplus` of `x` clipped to `±threshold`."""
    return _by_name.soft_relu(x, threshold)


@adapter
def softshrink(x: Any, alpha: float | None = None) -> Any:
    """`x` moved towards zero by `alpha`, which is 0.5 by default."""
    return F.softshrink(x, 0.5 if alpha is None else alpha)


@adapter
def hard_shrink(x: Any, threshold: float | None = None) -> Any:
    """`x`, with zeros where it is within `threshold` of zero, which is 0.5 by default."""
    return F.hardshrink(x, 0.5 if threshold is None else threshold)


@adapter
def thresholded_relu(x: Any, threshold: float | None = None) -> Any:
    """`x`, with zeros where it is not above `threshold`, which is 1 by default."""
    return F.thresholded_relu(x, 1.0 if threshold is None else threshold)


@adapter
def leaky_relu(x: Any, alpha: float = 0.02, name: str | None = None) -> Any:
    """`max(x, alpha * x)`. At zero the slope is `alpha`."""
    return ops.where(x > 0 if alpha <= 1 else x < 0, x, x * alpha)


@adapter
def relu6(x: Any, threshold: float = 6.0, name: str | None = None) -> Any:
    """`x` clipped to [0, threshold]."""
    return F.hardtanh(x, 0.0, threshold)


@adapter
def brelu(x: Any, t_min: float = 0.0, t_max: float = 24.0, name: str | None = None) -> Any:
    """`x` clipped to [t_min, t_max]."""
    return F.hardtanh(x, t_min, t_max)


@adapter
def selu(x: Any, scale: float | None = None, alpha: float | None = None, name: str | None = None) -> Any:
    """`scale * elu(x, alpha)`, by default with the self-normalizing constants."""
    return F.selu(x, **{key: value for key, value in (("scale", scale), ("alpha", alpha)) if value is not None})


@adapter
def hard_sigmoid(x: Any, slope: float = 0.2, offset: float = 0.5, name: str | None = None) -> Any:
    """`slope * x + offset`, clipped to [0, 1]."""
    return F.hardsigmoid(x, slope, offset)


@adapter
def swish(x: Any, beta: float = 1.0, name: str | None = None) -> Any:
    """`x * sigmoid(beta * x)`."""
    return evaluate(arithmetic.swish(x, beta=beta))


@adapter
def hard_swish(x: Any, threshold: float = 6.0, scale: float = 6.0, offset: float = 3.0, name: str | None = None) -> Any:
    """`x * clip(x + offset, 0, threshold) / scale`."""
    return evaluate(arithmetic.hard_swish(x, threshold=threshold, scale=scale, offset=offset))


@adapter
def mish(x: Any, threshold: float = 20, name: str | None = None) -> Any:
    """`x * tanh(softplus(x))`. Beyond a positive `±threshold`, softplus is taken to be `x` or `exp(x)`."""
    return cut_mish(x, threshold, on_both_sides=True) if 0 < threshold < 20 else F.mish(x)  # Exact from 20 on.


@adapter
def softmax(input: Any, use_cudnn: bool = False, name: str | None = None, axis: int = -1) -> Any:
    """Probabilities along `axis`."""
    return F.softmax(input, axis)


@adapter
def log_softmax(input: Any, axis: int | None = None, dtype: Any = None, name: str | None = None) -> Any:
    """Log-probabilities along `axis`, which is the last by default."""
    return F.log_softmax(input, -1 if axis is None else axis, dtype)


@adapter
def maxout(x: Any, groups: int, name: str | None = None, axis: int = 1) -> Any:
    """The largest of each `groups` neighbouring channels."""
    return F.maxout(x, groups, axis)


@adapter
def dropout(
    x: Any,
    dropout_prob: float,
    is_test: bool = False,
    seed: int | None = None,
    name: str | None = None,
    dropout_implementation: str = "downgrade_in_infer",
) -> Any:
    """Zero random elements in training. By default it is inference that rescales, by `1 - dropout_prob`.

    In dynamic mode it is also inference after any Layer's `eval()`, and in Paddle 1 while gradients are off.
    """
    modes = ["downgrade_in_infer", "upscale_in_train"]
    if dropout_implementation not in modes:
        raise ValueError(f"dropout_implementation must be one of {modes}, but is {dropout_implementation!r}")
    is_training = mode.current.is_training if era.FLUID_DROPOUT_FOLLOWS_LAST_MODE else torch.is_grad_enabled()
    return dropped(x, dropout_prob, not is_test and (mode.current.static or is_training), seed, dropout_implementation)


def dropped(x: Any, share: float, training: bool, seed: int | None, implementation: str) -> Any:
    """The op type `dropout`, which takes the program's seed unless it has one."""
    seed = seed or default_main_program().random_seed
    return evaluate(random.dropout(x, None, share, not training, implementation, seed, bool(seed)))
