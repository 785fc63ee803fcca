"""GoogLeNet, the first Inception network."""

from __future__ import annotations

from ... import nn
from ..._core.tensor import Tensor
from ...nn import functional as F
from ...tensor import concat
from ._parts import Chain, old_dropout, through, uniform
from ._weights import variant

__all__ = ["GoogLeNet", "googlenet"]

# Each module's channels: input; 1 x 1; before and after 3 x 3; before and after 5 x 5; after pooling.
_MODULES = {
    "3a": (192, 64, 96, 128, 16, 32, 32),
    "3b": (256, 128, 128, 192, 32, 96, 64),
    "4a": (480, 192, 96, 208, 16, 48, 64),
    "4b": (512, 160, 112, 224, 24, 64, 64),
    "4c": (512, 128, 128, 256, 24, 64, 64),
    "4d": (512, 112, 144, 288, 32, 64, 64),
    "4e": (528, 256, 160, 320, 32, 128, 128),
    "5a": (832, 256, 160, 320, 32, 128, 128),
    "5b": (832, 384, 192, 384, 48, 128, 128),
}


class ConvLayer(Chain):
    """A convolution alone: Paddle's GoogLeNet has no bias or activation after it."""

    def __init__(self, inputs: int, outputs: int, kernel: int = 1, stride: int = 1) -> None:
        super().__init__()
        self._conv = nn.Conv2D(inputs, outputs, kernel, stride, kernel // 2, bias_attr=False)


class Inception(nn.Layer):
    """Four branches side by side, then ReLU."""

    def __init__(self, inputs: int, one: int, to_three: int, three: int, to_five: int, five: int, pooled: int) -> None:
        super().__init__()
        self._conv1 = ConvLayer(inputs, one)
        self._conv3r, self._conv3 = ConvLayer(inputs, to_three), ConvLayer(to_three, three, 3)
        self._conv5r, self._conv5 = ConvLayer(inputs, to_five), ConvLayer(to_five, five, 5)
        self._pool, self._convprj = nn.MaxPool2D(3, 1, 1), ConvLayer(inputs, pooled)

    def forward(self, inputs: Tensor) -> Tensor:
        branches = [self._conv1], [self._conv3r, self._conv3], [self._conv5r, self._conv5], [self._pool, self._convprj]
        return F.relu(concat([through(inputs, *branch) for branch in branches], 1))


class GoogLeNet(nn.Layer):
    """Nine Inception modules. It gives its main output and those of two auxiliary heads."""

    def __init__(self, num_classes: int = 1000, with_pool: bool = True) -> None:
        super().__init__()
        self.num_classes, self.with_pool = num_classes, with_pool
        self._conv, self._pool = ConvLayer(3, 64, 7, 2), nn.MaxPool2D(3, 2)
        self._conv_1, self._conv_2 = ConvLayer(64, 64), ConvLayer(64, 192, 3)
        for name, channels in _MODULES.items():
            setattr(self, f"_ince{name}", Inception(*channels))
        if with_pool:
            self._pool_5, self._pool_o1, self._pool_o2 = nn.AdaptiveAvgPool2D(1), nn.AvgPool2D(5, 3), nn.AvgPool2D(5, 3)
        if num_classes > 0:
            self._drop, self._fc_out = old_dropout(0.4), nn.Linear(1024, num_classes, uniform(1024 / 3))
            self._conv_o1, self._fc_o1 = ConvLayer(512, 128), nn.Linear(1152, 1024, uniform(2048 / 3))
            self._drop_o1, self._out1 = old_dropout(0.7), nn.Linear(1024, num_classes, uniform(1024 / 3))
            self._conv_o2, self._fc_o2 = ConvLayer(528, 128), nn.Linear(1152, 1024, uniform(2048 / 3))
            self._drop_o2, self._out2 = old_dropout(0.7), nn.Linear(1024, num_classes, uniform(1024 / 3))

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        x = through(inputs, self._conv, self._pool, self._conv_1, self._conv_2, self._pool)
        first = through(x, self._ince3a, self._ince3b, self._pool, self._ince4a)
        second = through(first, self._ince4b, self._ince4c, self._ince4d)
        main = through(second, self._ince4e, self._pool, self._ince5a, self._ince5b)
        if self.with_pool:
            main, first, second = self._pool_5(main), self._pool_o1(first), self._pool_o2(second)
        if self.num_classes > 0:
            main = self._fc_out(self._drop(main).flatten(1))
            first = through(self._conv_o1(first).flatten(1), self._fc_o1, F.relu, self._drop_o1, self._out1)
            second = through(self._conv_o2(second).flatten(1), self._fc_o2, self._drop_o2, self._out2)
        return main, first, second


googlenet = variant("googlenet", GoogLeNet)
