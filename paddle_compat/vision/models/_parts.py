"""What several models share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ... import nn
from ..._core.tensor import Tensor


def through(x: Tensor, *steps: Callable[[Tensor], Tensor]) -> Any:
    for step in steps:
        x = step(x)
    return x


class Chain(nn.Layer):
    """A layer that applies its sublayers in the order in which they were set."""

    def forward(self, x: Tensor) -> Any:
        return through(x, *self.children())


def uniform(fan: float) -> nn.ParamAttr:
    """A parameter that starts uniform within 1 / sqrt(fan) of zero."""
    return nn.ParamAttr(initializer=nn.initializer.Uniform(-(fan**-0.5), fan**-0.5))


def old_dropout(p: float) -> nn.Dropout:
    """The dropout of models from before Paddle 2, which scales at inference."""
    return nn.Dropout(p, mode="downscale_in_infer")


def make_divisible(channels: float, divisor: int = 8) -> int:
    """The nearest multiple of `divisor` that loses at most a tenth."""
    rounded = max(divisor, int(channels + divisor / 2) // divisor * divisor)
    return rounded + divisor if rounded < 0.9 * channels else rounded
