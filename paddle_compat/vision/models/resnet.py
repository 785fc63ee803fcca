"""ResNet, ResNeXt and Wide ResNet."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from ... import nn
from ..._core.positions import inserted
from ..._core.tensor import Tensor
from ._parts import through
from ._weights import variant

__all__ = [
    "ResNet",
    "resnet18",
    "resnet34",
    "resnet50",
    "resnet101",
    "resnet152",
    "resnext50_32x4d",
    "resnext50_64x4d",
    "resnext101_32x4d",
    "resnext101_64x4d",
    "resnext152_32x4d",
    "resnext152_64x4d",
    "wide_resnet50_2",
    "wide_resnet101_2",
]

_BLOCKS = {18: (2, 2, 2, 2), 34: (3, 4, 6, 3), 50: (3, 4, 6, 3), 101: (3, 4, 23, 3), 152: (3, 8, 36, 3)}
_conv = functools.partial(nn.Conv2D, bias_attr=False)


class BasicBlock(nn.Layer):
    """Two 3 x 3 convolutions beside a shortcut."""

    expansion = 1

    def __init__(
        self,
        inplanes: int,
        planes: int,
        stride: int = 1,
        downsample: nn.Layer | None = None,
        groups: int = 1,
        base_width: int = 64,
        dilation: int = 1,
        norm_layer: Callable[[int], nn.Layer] | None = None,
    ) -> None:
        super().__init__()
        if dilation > 1:
            raise NotImplementedError("BasicBlock has no dilation: use BottleneckBlock.")
        norm_layer = norm_layer or nn.BatchNorm2D
        self.conv1, self.bn1, self.relu = _conv(inplanes, planes, 3, stride, 1), norm_layer(planes), nn.ReLU()
        self.conv2, self.bn2 = _conv(planes, planes, 3, 1, 1), norm_layer(planes)
        self.downsample, self.stride = downsample, stride

    def forward(self, x: Tensor) -> Tensor:
        out = through(x, self.conv1, self.bn1, self.relu, self.conv2, self.bn2)
        return self.relu(out + (x if self.downsample is None else self.downsample(x)))


class BottleneckBlock(nn.Layer):
    """A narrow 3 x 3 convolution between two of 1 x 1, beside a shortcut."""

    expansion = 4

    def __init__(
        self,
        inplanes: int,
        planes: int,
        stride: int = 1,
        downsample: nn.Layer | None = None,
        groups: int = 1,
        base_width: int = 64,
        dilation: int = 1,
        norm_layer: Callable[[int], nn.Layer] | None = None,
    ) -> None:
        super().__init__()
        norm_layer = norm_layer or nn.BatchNorm2D
        width, outputs = int(planes * base_width / 64) * groups, planes * self.expansion
        self.conv1, self.bn1 = _conv(inplanes, width, 1), norm_layer(width)
        self.conv2, self.bn2 = _conv(width, width, 3, stride, dilation, dilation, groups), norm_layer(width)
        self.conv3, self.bn3 = _conv(width, outputs, 1), norm_layer(outputs)
        self.relu, self.downsample, self.stride = nn.ReLU(), downsample, stride

    def forward(self, x: Tensor) -> Tensor:
        out = through(x, self.conv1, self.bn1, self.relu, self.conv2, self.bn2, self.relu, self.conv3, self.bn3)
        return self.relu(out + (x if self.downsample is None else self.downsample(x)))


class ResNet(nn.Layer):
    """Four stages of residual blocks. `depth` is 18, 34, 50, 101 or 152."""

    @inserted(width="2.3")
    def __init__(
        self,
        block: type[BasicBlock | BottleneckBlock],
        depth: int = 50,
        width: int = 64,
        num_classes: int = 1000,
        with_pool: bool = True,
        groups: int = 1,
    ) -> None:
        super().__init__()
        blocks = _BLOCKS[depth]
        self.groups, self.base_width, self.num_classes, self.with_pool = groups, width, num_classes, with_pool
        self._norm_layer, self.inplanes, self.dilation = nn.BatchNorm2D, 64, 1
        self.conv1, self.bn1 = _conv(3, 64, 7, 2, 3), self._norm_layer(64)
        self.relu, self.maxpool = nn.ReLU(), nn.MaxPool2D(3, 2, 1)
        self.layer1 = self._make_layer(block, 64, blocks[0])
        self.layer2 = self._make_layer(block, 128, blocks[1], stride=2)
        self.layer3 = self._make_layer(block, 256, blocks[2], stride=2)
        self.layer4 = self._make_layer(block, 512, blocks[3], stride=2)
        if with_pool:
            self.avgpool = nn.AdaptiveAvgPool2D((1, 1))
        if num_classes > 0:
            self.fc = nn.Linear(512 * block.expansion, num_classes)

    def _make_layer(
        self, block: type[BasicBlock | BottleneckBlock], planes: int, blocks: int, stride: int = 1, dilate: bool = False
    ) -> nn.Sequential:
        """One stage. Subclasses call it to rebuild a stage, some with `dilate` to keep the resolution."""
        inputs, outputs, dilation, norm = self.inplanes, planes * block.expansion, self.dilation, self._norm_layer
        if dilate:
            self.dilation, stride = dilation * stride, 1
        self.inplanes, shortcut = outputs, None
        if stride != 1 or inputs != outputs:
            shortcut = nn.Sequential(_conv(inputs, outputs, 1, stride), norm(outputs))
        first = block(inputs, planes, stride, shortcut, self.groups, self.base_width, dilation, norm)
        settings: dict[str, Any] = {"groups": self.groups, "base_width": self.base_width, "norm_layer": norm}
        return nn.Sequential(first, *(block(outputs, planes, **settings) for _ in range(blocks - 1)))

    def forward(self, x: Tensor) -> Tensor:
        x = through(
            x, self.conv1, self.bn1, self.relu, self.maxpool, self.layer1, self.layer2, self.layer3, self.layer4
        )
        x = self.avgpool(x) if self.with_pool else x
        return self.fc(x.flatten(1)) if self.num_classes > 0 else x


resnet18 = variant("resnet18", ResNet, BasicBlock, 18)
resnet34 = variant("resnet34", ResNet, BasicBlock, 34)
resnet50 = variant("resnet50", ResNet, BottleneckBlock, 50)
resnet101 = variant("resnet101", ResNet, BottleneckBlock, 101)
resnet152 = variant("resnet152", ResNet, BottleneckBlock, 152)
resnext50_32x4d = variant("resnext50_32x4d", ResNet, BottleneckBlock, 50, groups=32, width=4)
resnext50_64x4d = variant("resnext50_64x4d", ResNet, BottleneckBlock, 50, groups=64, width=4)
resnext101_32x4d = variant("resnext101_32x4d", ResNet, BottleneckBlock, 101, groups=32, width=4)
resnext101_64x4d = variant("resnext101_64x4d", ResNet, BottleneckBlock, 101, groups=64, width=4)
resnext152_32x4d = variant("resnext152_32x4d", ResNet, BottleneckBlock, 152, groups=32, width=4)
resnext152_64x4d = variant("resnext152_64x4d", ResNet, BottleneckBlock, 152, groups=64, width=4)
wide_resnet50_2 = variant("wide_resnet50_2", ResNet, BottleneckBlock, 50, width=128)
wide_resnet101_2 = variant("wide_resnet101_2", ResNet, BottleneckBlock, 101, width=128)
