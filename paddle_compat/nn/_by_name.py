"""Activations that are given by name, as in `BatchNorm(act="relu")` and the layer functions of static programs."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from .. import tensor as ops
from . import functional as F


def soft_relu(x: Any, threshold: float = 40.0) -> Any:
    """`log(1 + exp(x))`, with `x` clipped to `±threshold` first."""
    return F.softplus(F.hardtanh(x, -threshold, threshold))


# These names are op types, whose spellings and defaults are still those of Paddle 1.
_ACTIVATIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(F, name) for name in "elu gelu log_softmax mish relu relu6 selu silu softmax softplus".split()},
    **{name: getattr(F, name) for name in "hardswish softshrink softsign swish thresholded_relu".split()},
    **{name: getattr(ops, name) for name in "abs acos asin atan ceil cos erf exp floor log log1p reciprocal".split()},
    **{name: getattr(ops, name) for name in "rsqrt sigmoid sign sin sqrt square stanh tanh".split()},
    "brelu": lambda x, t_min=0.0, t_max=24.0: F.hardtanh(x, t_min, t_max),
    "hard_shrink": F.hardshrink,
    "hard_sigmoid": functools.partial(F.hardsigmoid, slope=0.2),
    "hard_swish": F.hardswish,
    "leaky_relu": lambda x, alpha=0.02: F.leaky_relu(x, alpha),
    "logsigmoid": F.log_sigmoid,
    "soft_relu": soft_relu,
    "tanh_shrink": F.tanhshrink,
}


def activate(x: Any, act: str | None) -> Any:
    """`x` after the activation of this name, or as it is for None."""
    if act is None:
        return x
    if not isinstance(act, str):
        raise TypeError(f"An activation is given by its name, but received {act!r}")
    if act not in _ACTIVATIONS:
        raise ValueError(f"There is no activation {act!r}. Choose from {', '.join(sorted(_ACTIVATIONS))}.")
    return _ACTIVATIONS[act](x)
