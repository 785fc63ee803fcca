"""DenseNet."""

from __future__ import annotations

from ... import nn
from ..._core.tensor import Tensor
from ...tensor import concat
from ._parts import Chain, old_dropout, through, uniform
from ._weights import variant

__all__ = ["DenseNet", "densenet121", "densenet161", "densenet169", "densenet201", "densenet264"]

# The stem's channels, the channels that each layer adds, and the layers of each block.
_SIZES = {
    121: (64, 32, [6, 12, 24, 16]),
    161: (96, 48, [6, 12, 36, 24]),
    169: (64, 32, [6, 12, 32, 32]),
    201: (64, 32, [6, 12, 48, 32]),
    264: (64, 32, [6, 12, 64, 48]),
}


class ConvBNLayer(Chain):
    """The stem: a convolution, batch norm and ReLU."""

    def __init__(self, outputs: int) -> None:
        super().__init__()
        self._conv = nn.Conv2D(3, outputs, 7, 2, 3, bias_attr=False)
        self._batch_norm = nn.BatchNorm(outputs, act="relu")


class BNACConvLayer(Chain):
    """Batch norm, ReLU and then a convolution."""

    def __init__(self, inputs: int, outputs: int, kernel: int) -> None:
        super().__init__()
        self._batch_norm = nn.BatchNorm(inputs, act="relu")
        self._conv = nn.Conv2D(inputs, outputs, kernel, padding=kernel // 2, bias_attr=False)


class DenseLayer(Chain):
    """Appends new channels to its input."""

    def __init__(self, inputs: int, growth: int, bn_size: int, dropout: float) -> None:
        super().__init__()
        self.dropout = dropout
        self.bn_ac_func1 = BNACConvLayer(inputs, bn_size * growth, 1)
        self.bn_ac_func2 = BNACConvLayer(bn_size * growth, growth, 3)
        if dropout:
            self.dropout_func = old_dropout(dropout)

    def forward(self, x: Tensor) -> Tensor:
        return concat([x, super().forward(x)], 1)


class DenseBlock(Chain):
    """Dense layers, each of which sees what all before it made."""

    def __init__(self, inputs: int, layers: int, growth: int, bn_size: int, dropout: float, name: str) -> None:
        super().__init__()
        self.dropout = dropout
        self.dense_layer_func = [
            self.add_sublayer(f"{name}_{number + 1}", DenseLayer(inputs + number * growth, growth, bn_size, dropout))
            for number in range(layers)
        ]


class TransitionLayer(Chain):
    """Halves the channels and the resolution."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.conv_ac_func, self.pool2d_avg = BNACConvLayer(inputs, inputs // 2, 1), nn.AvgPool2D(2, 2)


class DenseNet(nn.Layer):
    """Four dense blocks. `layers` is 121, 161, 169, 201 or 264."""

    def __init__(
        self, layers: int = 121, bn_size: int = 4, dropout: float = 0.0, num_classes: int = 1000, with_pool: bool = True
    ) -> None:
        super().__init__()
        if layers not in _SIZES:
            raise AssertionError(f"layers must be one of {list(_SIZES)}, but received {layers}.")
        channels, growth, depths = _SIZES[layers]
        self.num_classes, self.with_pool, self.block_config = num_classes, with_pool, list(depths)
        self.conv1_func, self.pool2d_max = ConvBNLayer(channels), nn.MaxPool2D(3, 2, 1)
        self.dense_block_func_list, self.transition_func_list = [], []
        for stage, depth in enumerate(depths, 2):
            block = DenseBlock(channels, depth, growth, bn_size, dropout, f"conv{stage}")
            self.dense_block_func_list.append(self.add_sublayer(f"db_conv_{stage}", block))
            channels += depth * growth
            if stage <= len(depths):
                self.transition_func_list.append(self.add_sublayer(f"tr_conv{stage}_blk", TransitionLayer(channels)))
                channels //= 2
        self.batch_norm = nn.BatchNorm(channels, act="relu")
        if with_pool:
            self.pool2d_avg = nn.AdaptiveAvgPool2D(1)
        if num_classes > 0:
            self.out = nn.Linear(channels, num_classes, uniform(channels))

    def forward(self, input: Tensor) -> Tensor:
        x = through(input, self.conv1_func, self.pool2d_max)
        for block, after in zip(self.dense_block_func_list, [*self.transition_func_list, self.batch_norm]):
            x = after(block(x))
        x = self.pool2d_avg(x) if self.with_pool else x
        return self.out(x.flatten(1)) if self.num_classes > 0 else x


densenet121 = variant("densenet121", DenseNet, 121)
densenet161 = variant("densenet161", DenseNet, 161)
densenet169 = variant("densenet169", DenseNet, 169)
densenet201 = variant("densenet201", DenseNet, 201)
densenet264 = variant("densenet264", DenseNet, 264)
