"""Layers that drop elements or channels at random in training."""

from __future__ import annotations

from typing import Any

from ...._core import era
from ...._ops import dense
from ..._layer import Layer
from .._settings import shown

__all__ = ["AlphaDropout", "Dropout", "Dropout2D", "Dropout3D", "FeatureAlphaDropout"]


class Dropout(Layer):
    """Zeroes each element with probability `p`, or each slice that `axis` picks out."""

    def __init__(
        self,
        p: float = 0.5,
        inplace: Any = False,
        axis: Any = None,
        mode: str = "upscale_in_train",
        name: str | None = None,
    ) -> None:
        super().__init__()
        # Older releases have no inplace, so their axis, mode and name arrive one place early.
        if isinstance(axis, str):
            inplace, axis, mode, name = False, inplace, axis, name if mode == "upscale_in_train" else mode
        elif isinstance(inplace, (list, tuple)) or (type(inplace) is int and not era.TAKES_INPLACE_ARGUMENT):
            inplace, axis = False, inplace
        self.p, self.inplace, self.axis, self.mode, self.name = p, inplace, axis, mode, name

    def forward(self, input: Any) -> Any:
        return dense.dropout(input, self.p, self.axis, self.training, inplace=self.inplace, mode=self.mode)

    def extra_repr(self) -> str:
        newer = {"inplace": self.inplace} if era.TAKES_INPLACE_ARGUMENT else {}
        return shown(p=self.p, axis=self.axis, mode=self.mode, name=self.name, **newer)


class Dropout2D(Layer):
    """Zeroes whole channels of a batch of images."""

    def __init__(self, p: float = 0.5, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__()
        self.p, self.data_format, self.name = p, data_format, name

    def forward(self, input: Any) -> Any:
        return dense.dropout2d(input, self.p, self.training, self.data_format)

    def extra_repr(self) -> str:
        return shown(p=self.p, data_format=self.data_format, name=self.name)


class Dropout3D(Layer):
    """Zeroes whole channels of a batch of volumes."""

    def __init__(self, p: float = 0.5, data_format: str = "NCDHW", name: str | None = None) -> None:
        super().__init__()
        self.p, self.data_format, self.name = p, data_format, name

    def forward(self, input: Any) -> Any:
        return dense.dropout3d(input, self.p, self.training, self.data_format)

    def extra_repr(self) -> str:
        return shown(p=self.p, data_format=self.data_format, name=self.name)


class AlphaDropout(Layer):
    """Dropout for use after `SELU`: an input with mean 0 and variance 1 keeps both."""

    def __init__(self, p: float = 0.5, name: str | None = None) -> None:
        super().__init__()
        self.p, self.name = p, name

    def forward(self, input: Any) -> Any:
        return dense.alpha_dropout(input, self.p, self.training)

    def extra_repr(self) -> str:
        return shown(p=self.p, name=self.name)


class FeatureAlphaDropout(Layer):
    """`AlphaDropout` of whole channels."""

    def __init__(self, p: float = 0.5, name: str | None = None) -> None:
        super().__init__()
        self.p, self.name = p, name

    def forward(self, input: Any) -> Any:
        return dense.feature_alpha_dropout(input, self.p, self.training)

    def extra_repr(self) -> str:
        return shown(p=self.p, name=self.name)
