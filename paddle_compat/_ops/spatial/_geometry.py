"""Data formats, per-axis sizes and paddings, as the spatial ops share them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from torch import Tensor, sym_max

from ..._core import errors
from ..._core.tensor import describe

# The padding before and after each spatial axis.
Margins: TypeAlias = list[tuple[int, int]]

# By the number of spatial axes: channels first, then channels last.
FORMATS = {1: ("NCL", "NLC"), 2: ("NCHW", "NHWC"), 3: ("NCDHW", "NDHWC")}


def channels_first(x: Tensor, data_format: str, rank: int) -> Tensor:
    """A view of `x` in torch's order of axes. torch would take a missing batch axis, which Paddle refuses."""
    if data_format not in FORMATS[rank]:
        raise ValueError(f"data_format must be one of {FORMATS[rank]}, but received {data_format!r}.")
    if x.ndim != rank + 2:
        raise errors.invalid_argument(f"The input must be {rank + 2}-D ({data_format}), but it is {describe(x)}.")
    return x.movedim(-1, 1) if data_format[-1] == "C" else x


def in_format(x: Tensor, data_format: str) -> Tensor:
    """Undo `channels_first`."""
    return x.movedim(1, -1).contiguous() if data_format[-1] == "C" else x


def per_axis(value: Any, rank: int, what: str) -> list[Any]:
    """One value for each spatial axis, from a single one or from as many."""
    if not isinstance(value, (list, tuple)):
        return [value] * rank
    if len(value) != rank:
        raise ValueError(f"{what} must be one number or {rank}, but received {list(value)}.")
    return list(value)


def padding_algorithm(padding: Any) -> str:
    """One of SAME, VALID and EXPLICIT."""
    if not isinstance(padding, str):
        return "EXPLICIT"
    if padding.upper() not in ("SAME", "VALID"):
        raise ValueError(f"padding must be numbers, 'SAME' or 'VALID', but received {padding!r}.")
    return padding.upper()


def explicit_margins(padding: Any, rank: int, data_format: str) -> Margins:
    """From one number, one or two for each spatial axis, or a pair for every axis of the input."""
    if not isinstance(padding, (list, tuple)):
        return [(padding, padding)] * rank
    if len(padding) == rank + 2 and isinstance(padding[0], (list, tuple)):
        pairs = [(before, after) for before, after in padding]
        if pairs.pop(data_format.index("C")) != (0, 0) or pairs.pop(0) != (0, 0):
            raise ValueError(f"The batch and channel axes cannot be padded, but padding is {padding}.")
        return pairs
    if len(padding) == 2 * rank:
        return list(zip(padding[::2], padding[1::2]))
    return [(each, each) for each in per_axis(padding, rank, "padding")]


def margins_for(
    padding: Any, sizes: Sequence[int], kernel: Sequence[int], stride: Sequence[int], data_format: str
) -> Margins:
    """The margins for any form of padding. SAME puts the odd element last."""
    algorithm = padding_algorithm(padding)
    if algorithm != "SAME":
        return explicit_margins(0 if algorithm == "VALID" else padding, len(sizes), data_format)
    totals = [sym_max(width - ((size - 1) % step + 1), 0) for size, width, step in zip(sizes, kernel, stride)]
    return [(total // 2, total - total // 2) for total in totals]


def last_axis_first(margins: Iterable[tuple[int, int]]) -> list[int]:
    """Margins as torch's `pad` takes them."""
    return [side for pair in reversed(list(margins)) for side in pair]


def along(values: Tensor, axis: int, ndim: int) -> Tensor:
    """A vector shaped to broadcast along one axis of a tensor with `ndim` axes."""
    return values.reshape(-1, *[1] * (ndim - axis - 1))
