"""The sizes that an open axis takes: those that the user asks for, and those that a trace holds for."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

import torch

Axis = tuple[int, int]  # An input, and an axis of it.
Condition = Callable[[Any], bool]

SWEEP = (*range(1, 257), *range(288, 4097, 32))
_MULTIPLES = (1, 2, 4, 8, 16, 32, 64)
_LARGEST_LEAST = 128


class Open(NamedTuple):
    """Any multiple of `multiple` from `least` up."""

    least: int = 1
    multiple: int = 1

    def __str__(self) -> str:
        bound = f">={self.least}" if self.least > self.multiple else ""
        return f"{self.multiple}n{bound}" if self.multiple > 1 else bound or "-1"

    def takes(self, size: int) -> bool:
        return size >= self.least and size % self.multiple == 0

    def nearest(self, size: int) -> int:
        """The first size from this one on that it takes."""
        return -(-max(size, self.least) // self.multiple) * self.multiple

    def conditions(self, axis: Axis) -> list[str]:
        """In the notation of torch's guards."""
        size = size_text(axis)
        return [f"{size} >= {self.least}"] * (self.least > 1) + [f"{size} % {self.multiple} == 0"] * (self.multiple > 1)


def size_text(axis: Axis) -> str:
    return f"L['inputs'][{axis[0]}].size()[{axis[1]}]"


def takes(domain: Mapping[Axis, Open], shapes: Sequence[Sequence[int]]) -> bool:
    return all(one.takes(shapes[at][axis]) for (at, axis), one in domain.items())


def resized(shapes: Sequence[Sequence[int]], axes: Collection[Axis], size: int) -> tuple[tuple[int, ...], ...]:
    """The shapes with `size` on each of the axes."""
    return tuple(
        tuple(size if (at, axis) in axes else own for axis, own in enumerate(shape)) for at, shape in enumerate(shapes)
    )


def groups(example: Sequence[Sequence[int]], free: Sequence[Sequence[int]]) -> list[set[Axis]]:
    """The open axes. Those of one size move together, since the model may need them to be equal."""
    found: dict[int, set[Axis]] = {}
    for at, axes in enumerate(free):
        for axis in axes:
            found.setdefault(example[at][axis], set()).add((at, axis))
    return list(found.values())


def breaking(
    conditions: Mapping[str, Condition], example: Sequence[Sequence[int]], group: set[Axis], least: int
) -> dict[str, list[int]]:
    """The sizes of these axes, from `least` up, at which each condition fails."""
    shapes = {size: resized(example, group, size) for size in SWEEP if size >= least}
    blanks = {size: [torch.empty(one, device="meta") for one in each] for size, each in shapes.items()}
    return {text: [size for size in blanks if not _is_met(holds, blanks[size])] for text, holds in conditions.items()}


def _is_met(condition: Condition, inputs: Any) -> bool:
    try:
        return condition(inputs)
    except ZeroDivisionError:
        return False


def widest(failing: Collection[int], asked: Open) -> Open:
    """The most that can be promised of an axis that fails at these sizes. `asked` if they follow no such rule."""
    for multiple in (asked.multiple * factor for factor in _MULTIPLES):
        last = max((size for size in failing if size % multiple == 0), default=0)
        if last < _LARGEST_LEAST:
            return Open(Open(asked.least, multiple).nearest(last + 1), multiple)
    return asked
