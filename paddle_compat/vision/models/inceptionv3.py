"""Inception V3."""

from __future__ import annotations

from ... import nn
from ..._core.tensor import Tensor
from ...tensor import concat
from ..ops import ConvNormActivation
from ._parts import old_dropout, through, uniform
from ._weights import variant

__all__ = ["InceptionV3", "inception_v3"]

_ROW, _COLUMN = (1, 7), (7, 1)


def _conv(inputs: int, outputs: int, kernel: int | tuple[int, int] = 1, stride: int = 1) -> nn.Layer:
    """Keeps the size, unless it has a stride: then it is not padded."""
    padding = tuple(side // 2 for side in kernel) if isinstance(kernel, tuple) else kernel // 2
    return ConvNormActivation(inputs, outputs, kernel, stride, padding if stride == 1 else 0)


class InceptionStem(nn.Layer):
    """Five convolutions and two poolings, to 192 channels."""

    def __init__(self) -> None:
        super().__init__()
        self.conv_1a_3x3, self.conv_2a_3x3 = _conv(3, 32, 3, 2), ConvNormActivation(32, 32, 3, padding=0)
        self.conv_2b_3x3, self.max_pool = _conv(32, 64, 3), nn.MaxPool2D(3, 2)
        self.conv_3b_1x1, self.conv_4a_3x3 = _conv(64, 80), ConvNormActivation(80, 192, 3, padding=0)

    def forward(self, x: Tensor) -> Tensor:
        x = through(x, self.conv_1a_3x3, self.conv_2a_3x3, self.conv_2b_3x3, self.max_pool)
        return through(x, self.conv_3b_1x1, self.conv_4a_3x3, self.max_pool)


class _Branches(nn.Layer):
    """Branches whose outputs are joined. A branch is a list of steps, and a step names layers that run side by side."""

    def __init__(self) -> None:
        super().__init__()
        self._branches: list[list[list[str]]] = []

    def _branch(self, name: str, *steps: nn.Layer | tuple[nn.Layer, nn.Layer]) -> None:
        """Add layers called `name`, or `name_1`, `name_2`..., with `a` and `b` after that for a pair."""
        branch = []
        for number, step in enumerate(steps, 1):
            label = name if len(steps) == 1 else f"{name}_{number}"
            layers = dict(zip([f"{label}a", f"{label}b"], step)) if isinstance(step, tuple) else {label: step}
            for key, layer in layers.items():
                self.add_sublayer(key, layer)
            branch.append(list(layers))
        self._branches.append(branch)

    def _mean_branch(self, inputs: int, outputs: int) -> None:
        self.branch_pool, self.branch_pool_conv = nn.AvgPool2D(3, 1, 1, exclusive=False), _conv(inputs, outputs)
        self._branches.append([["branch_pool"], ["branch_pool_conv"]])

    def forward(self, x: Tensor) -> Tensor:
        outputs = []
        for *steps, last in self._branches:
            shared = through(x, *(getattr(self, name) for (name,) in steps))
            outputs += [getattr(self, name)(shared) for name in last]
        return concat(outputs, 1)


class InceptionA(_Branches):
    """The module at 35 x 35."""

    def __init__(self, inputs: int, pooled: int) -> None:
        super().__init__()
        self._branch("branch1x1", _conv(inputs, 64))
        self._branch("branch5x5", _conv(inputs, 48), _conv(48, 64, 5))
        self._branch("branch3x3dbl", _conv(inputs, 64), _conv(64, 96, 3), _conv(96, 96, 3))
        self._mean_branch(inputs, pooled)


class InceptionB(_Branches):
    """The step down to 17 x 17."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self._branch("branch3x3", _conv(inputs, 384, 3, 2))
        self._branch("branch3x3dbl", _conv(inputs, 64), _conv(64, 96, 3), _conv(96, 96, 3, 2))
        self._branch("branch_pool", nn.MaxPool2D(3, 2))


class InceptionC(_Branches):
    """The module at 17 x 17."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self._branch("branch1x1", _conv(inputs, 192))
        self._branch("branch7x7", _conv(inputs, width), _conv(width, width, _ROW), _conv(width, 192, _COLUMN))
        middle = (_conv(width, width, kernel) for kernel in (_COLUMN, _ROW, _COLUMN))
        self._branch("branch7x7dbl", _conv(inputs, width), *middle, _conv(width, 192, _ROW))
        self._mean_branch(inputs, 192)


class InceptionD(_Branches):
    """The step down to 8 x 8."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self._branch("branch3x3", _conv(inputs, 192), _conv(192, 320, 3, 2))
        middle = (_conv(192, 192, kernel) for kernel in (_ROW, _COLUMN))
        self._branch("branch7x7x3", _conv(inputs, 192), *middle, _conv(192, 192, 3, 2))
        self._branch("branch_pool", nn.MaxPool2D(3, 2))


class InceptionE(_Branches):
    """The module at 8 x 8."""

    def __init__(self, inputs: int) -> None:
        super().__init__()

        def fork() -> tuple[nn.Layer, nn.Layer]:
            return _conv(384, 384, (1, 3)), _conv(384, 384, (3, 1))

        self._branch("branch1x1", _conv(inputs, 320))
        self._branch("branch3x3", _conv(inputs, 384), fork())
        self._branch("branch3x3dbl", _conv(inputs, 448), _conv(448, 384, 3), fork())
        self._mean_branch(inputs, 192)


class InceptionV3(nn.Layer):
    """Eleven Inception modules, for images of 299 x 299 pixels."""

    def __init__(self, num_classes: int = 1000, with_pool: bool = True) -> None:
        super().__init__()
        self.num_classes, self.with_pool = num_classes, with_pool
        self.inception_stem = InceptionStem()
        self.inception_block_list = nn.LayerList(
            [
                *[InceptionA(192, 32), InceptionA(256, 64), InceptionA(288, 64), InceptionB(288)],
                *[InceptionC(768, width) for width in (128, 160, 160, 192)],
                *[InceptionD(768), InceptionE(1280), InceptionE(2048)],
            ]
        )
        if with_pool:
            self.avg_pool = nn.AdaptiveAvgPool2D(1)
        if num_classes > 0:
            self.dropout, self.fc = old_dropout(0.2), nn.Linear(2048, num_classes, uniform(2048))

    def forward(self, x: Tensor) -> Tensor:
        x = through(x, self.inception_stem, *self.inception_block_list)
        x = self.avg_pool(x) if self.with_pool else x
        return through(x.reshape([-1, 2048]), self.dropout, self.fc) if self.num_classes > 0 else x


inception_v3 = variant("inception_v3", InceptionV3)
