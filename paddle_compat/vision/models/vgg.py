"""VGG."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ... import nn
from ..._core.tensor import Tensor
from ._weights import named, with_weights

__all__ = ["VGG", "vgg11", "vgg13", "vgg16", "vgg19"]

_WIDTHS = (64, 128, 256, 512, 512)


def make_layers(cfg: Sequence[Any], batch_norm: bool = False) -> nn.Sequential:
    """VGG's features: a convolution for each number of channels, and max pooling for each "M"."""
    layers: list[nn.Layer] = []
    inputs = 3
    for entry in cfg:
        if entry == "M":
            layers.append(nn.MaxPool2D(2, 2))
        else:
            layers += [
                nn.Conv2D(inputs, entry, 3, padding=1),
                *([nn.BatchNorm2D(entry)] if batch_norm else []),
                nn.ReLU(),
            ]
            inputs = entry
    return nn.Sequential(*layers)


class VGG(nn.Layer):
    """The given features, pooling to 7 x 7, and three dense layers."""

    def __init__(self, features: nn.Layer, num_classes: int = 1000, with_pool: bool = True) -> None:
        super().__init__()
        self.features, self.num_classes, self.with_pool = features, num_classes, with_pool
        if with_pool:
            self.avgpool = nn.AdaptiveAvgPool2D((7, 7))
        if num_classes > 0:
            hidden = [(nn.Linear(inputs, 4096), nn.ReLU(), nn.Dropout()) for inputs in (512 * 7 * 7, 4096)]
            self.classifier = nn.Sequential(*hidden[0], *hidden[1], nn.Linear(4096, num_classes))

    def forward(self, x: Tensor) -> Tensor:
        x = self.features(x)
        x = self.avgpool(x) if self.with_pool else x
        return self.classifier(x.flatten(1)) if self.num_classes > 0 else x


def _variant(name: str, depths: Sequence[int]) -> Callable[..., VGG]:
    def build(pretrained: bool = False, batch_norm: bool = False, **kwargs: Any) -> VGG:
        cfg = [entry for width, depth in zip(_WIDTHS, depths) for entry in [*[width] * depth, "M"]]
        # The published weights have no batch norm, whose layers would shift every key after the first.
        return with_weights(VGG(make_layers(cfg, batch_norm), **kwargs), name + "_bn" * bool(batch_norm), pretrained)

    return named(build, name, __name__)


vgg11 = _variant("vgg11", (1, 1, 2, 2, 2))
vgg13 = _variant("vgg13", (2, 2, 2, 2, 2))
vgg16 = _variant("vgg16", (2, 2, 3, 3, 3))
vgg19 = _variant("vgg19", (2, 2, 4, 4, 4))
