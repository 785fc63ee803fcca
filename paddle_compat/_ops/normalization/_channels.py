"""Where the channels are. As in Paddle, only the first or last place counts, whatever the input's rank."""

from __future__ import annotations

from torch import Tensor

from ..._core import errors
from ..._core.tensor import describe

_FORMATS = ("NC", "NCL", "NCHW", "NCDHW", "NLC", "NHWC", "NDHWC")


def channels_first(x: Tensor, data_format: str) -> Tensor:
    """A view of `x` with the channels on axis 1."""
    if data_format not in _FORMATS:
        raise ValueError(f"data_format must be one of {', '.join(_FORMATS)}, but received {data_format!r}.")
    if x.ndim < 2:
        raise errors.invalid_argument(f"The input needs a batch and a channel axis, but it is {describe(x)}.")
    return x if data_format[1] == "C" else x.movedim(-1, 1)
