"""The types of `x.shape` and `x.size`."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import Any

from . import era


class Size(list):
    """A shape: a list of ints that also compares equal to a tuple, and joins with one."""

    __slots__ = ()

    def numel(self) -> int:
        """The number of elements in a tensor of this shape."""
        return math.prod(self)

    def __getitem__(self, index: Any) -> Any:
        item = list.__getitem__(self, index)
        return Size(item) if type(index) is slice else item

    def __eq__(self, other: object) -> bool:
        return list.__eq__(self, list(other) if isinstance(other, tuple) else other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __add__(self, other: Any) -> Any:
        return Size([*self, *other]) if isinstance(other, (list, tuple)) else NotImplemented

    def __radd__(self, other: Any) -> Any:
        return Size([*other, *self]) if isinstance(other, (list, tuple)) else NotImplemented

    def __mul__(self, times: Any) -> Size:
        return Size(list.__mul__(self, times))

    __rmul__ = __mul__

    def __repr__(self) -> str:
        return f"paddle.Size({list(self)})"


make_shape: Callable[[Iterable[int]], list[int]] = list if era.SHAPE_IS_LIST else Size


class ElementCount(int):
    """`x.size`: the number of elements, which can also be called as torch's `x.size(0)`."""

    shape: list[int]

    @classmethod
    def of(cls, shape: Iterable[int]) -> ElementCount:
        sizes = make_shape(shape)
        count = cls(math.prod(sizes))
        count.shape = sizes
        return count

    def __call__(self, dim: int | None = None) -> Any:
        return self.shape if dim is None else self.shape[dim]

    def __reduce__(self) -> tuple[type, tuple[int]]:
        return int, (int(self),)
