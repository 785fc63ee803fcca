"""SqueezeNet."""

from __future__ import annotations

from ... import nn
from ..._core.tensor import Tensor
from ...nn import functional as F
from ...tensor import concat
from ._parts import old_dropout, through
from ._weights import variant

__all__ = ["SqueezeNet", "squeezenet1_0", "squeezenet1_1"]

# The stem's channels, kernel, stride and padding, and the fire modules after which the resolution is halved.
_VERSIONS = {"1.0": ((96, 7, 2, 0), (3, 7)), "1.1": ((64, 3, 2, 1), (2, 4))}
_SQUEEZED = (16, 16, 32, 32, 48, 48, 64, 64)


class MakeFireConv(nn.Layer):
    """A convolution that keeps the size, and ReLU."""

    def __init__(self, inputs: int, outputs: int, kernel: int) -> None:
        super().__init__()
        self._conv = nn.Conv2D(inputs, outputs, kernel, padding=kernel // 2)

    def forward(self, x: Tensor) -> Tensor:
        return F.relu(self._conv(x))


class MakeFire(nn.Layer):
    """Squeezes the channels, then widens them eightfold along two paths."""

    def __init__(self, inputs: int, squeezed: int) -> None:
        super().__init__()
        self._conv = MakeFireConv(inputs, squeezed, 1)
        self._conv_path1, self._conv_path2 = (MakeFireConv(squeezed, 4 * squeezed, kernel) for kernel in (1, 3))

    def forward(self, inputs: Tensor) -> Tensor:
        x = self._conv(inputs)
        return concat([self._conv_path1(x), self._conv_path2(x)], 1)


class SqueezeNet(nn.Layer):
    """Eight fire modules. `version` is "1.0" or "1.1"."""

    def __init__(self, version: str, num_classes: int = 1000, with_pool: bool = True) -> None:
        super().__init__()
        if version not in _VERSIONS:
            raise AssertionError(f"version must be one of {list(_VERSIONS)}, but received {version!r}.")
        self.version, self.num_classes, self.with_pool = version, num_classes, with_pool
        stem = _VERSIONS[version][0]
        self._conv, self._pool, channels = nn.Conv2D(3, *stem), nn.MaxPool2D(3, 2), stem[0]
        for number, squeezed in enumerate(_SQUEEZED, 1):
            setattr(self, f"_conv{number}", MakeFire(channels, squeezed))
            channels = 8 * squeezed
        self._drop = old_dropout(0.5)
        self._conv9 = nn.Conv2D(channels, max(num_classes, 0), 1)
        self._avg_pool = nn.AdaptiveAvgPool2D(1)

    def forward(self, inputs: Tensor) -> Tensor:
        x = through(inputs, self._conv, F.relu, self._pool)
        for number in range(1, len(_SQUEEZED) + 1):
            x = getattr(self, f"_conv{number}")(x)
            x = self._pool(x) if number in _VERSIONS[self.version][1] else x
        x = through(x, self._drop, self._conv9) if self.num_classes > 0 else x
        return through(x, F.relu, self._avg_pool).flatten(1) if self.with_pool else x


squeezenet1_0 = variant("squeezenet1_0", SqueezeNet, "1.0")
squeezenet1_1 = variant("squeezenet1_1", SqueezeNet, "1.1")
