"""Runs an op while a program is built, on tensors that stand in for its arguments.

The run finds bad arguments, and tells the dtypes, ranks and nesting of the results. It tells their sizes only if
nothing was made up for it.
"""

from __future__ import annotations

import contextlib
import dataclasses
import math
import re
import threading
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import torch

from .._alias import collector
from .._core import mode, nested, place, stream
from .._core.tensor import Tensor, wrap
from .sizes import Outline, Size, Unknown, is_known, representative
from .values import TensorArray

META = torch.device("meta")
_ROOMY = 840  # Holds any usual window, and splits into 1 to 8 parts.
_MOST_ALLOCATED = 2**16
_NUMBER = r"(?<![A-Za-z_\d])(\d+)"


@dataclasses.dataclass(eq=False, repr=False)
class _StandIns:
    """What takes the place of each unknown size, and of each unknown element, that no rule has pinned."""

    size: int
    element: int
    device: torch.device = META
    sizes: frozenset[int] = frozenset()  # The ids of the Unknowns that are sizes of the arguments.
    guessed: bool = False

    def number(self, value: Size) -> Any:
        if isinstance(value, Unknown):
            self.guessed, found = True, representative(value)
            if isinstance(found, Unknown):
                return max(self.size if id(found) in self.sizes else self.element, found.least, value.least)
            return found
        return value

    def values(self, outline: Outline | None, like: torch.Tensor) -> torch.Tensor:
        if outline is None or outline.elements is None:
            self.guessed = True
            return torch.full(like.shape, self.element, device="cpu").to(like.dtype)
        numbers = [self.number(element) for element in outline.elements.flat]
        return torch.tensor(numbers, dtype=like.dtype, device="cpu").view(like.shape)

    def argument(self, given: Outline | Unknown) -> Any:
        if isinstance(given, Unknown):
            return self.number(given)
        tensor = torch.empty([self.number(size) for size in given], dtype=given.dtype, device=META)
        vars(tensor)["outline"] = given
        if self.device != META:
            tensor = self.values(given, tensor)
        self.guessed |= given.is_array
        value = wrap(tensor)
        if given.lod_level and given and self.device != META:  # One sequence of all the rows.
            vars(value)["_lod"], self.guessed = [*[[0, 1]] * (given.lod_level - 1), [0, len(tensor)]], True
        return TensorArray([value] * 2) if given.is_array else value


class _Running(threading.local):
    stand_ins: _StandIns | None = None


_running = _Running()


def values_of(tensor: torch.Tensor) -> torch.Tensor:
    """The tensor, where an op needs its numbers. While a program is built, they may be stand-ins."""
    if not tensor.is_meta:
        return tensor
    return (_running.stand_ins or _StandIns(1, 1)).values(getattr(tensor, "outline", None), tensor)


def unknown_size() -> int:
    """For a kernel on meta tensors: a stand-in for a size that depends on the data."""
    return int(values_of(torch.empty((), dtype=torch.int64, device=META)))


@contextlib.contextmanager
def _drawing_nothing() -> Iterator[Callable[[], bool]]:
    """Undo any use of the random stream. Yields a test for whether it was used."""
    state, paddles = torch.get_rng_state(), stream.position()
    try:
        yield lambda: paddles != stream.position() or not torch.equal(state, torch.get_rng_state())
    finally:
        torch.set_rng_state(state)
        stream.move_to(paddles)


class Run(NamedTuple):
    """A call's result, and whether every real run gives these shapes and any values that are not on the meta device."""

    result: Any
    is_exact: bool


class Call:
    """One op's call, with an Outline for each tensor."""

    def __init__(self, function: Callable[..., Any], arguments: tuple[Any, Any]) -> None:
        self.function, self.arguments = function, arguments
        self.outlines = list(nested.find(Outline, arguments))
        self._sizes = frozenset(id(size) for one in self.outlines for size in one if isinstance(size, Unknown))

    def _run(self, size: int, element: int, device: torch.device) -> Run:
        stand_ins = _StandIns(size, element, device, self._sizes)
        kinds: tuple[type[Any], ...] = (Outline, Unknown)
        args, kwargs = nested.replace(kinds, stand_ins.argument, self.arguments)
        outer, _running.stand_ins = _running.stand_ins, stand_ins
        try:
            with mode.using(static=False), place.using(device), torch.no_grad(), _drawing_nothing() as drew:
                with collector.importing():  # torch's first meta kernels import SymPy and its compiler.
                    result = self.function(*args, **kwargs)
                return Run(result, not stand_ins.guessed and not drew())
        finally:
            _running.stand_ins = outer

    def _choices(self) -> Iterator[tuple[int, int, torch.device]]:
        """Stand-ins that may suit the kernel. Those on the CPU are for ops that look at their data."""
        yield from ((_ROOMY, element, META) for element in (1, 0))
        beside = [size for one in self.outlines for size in one if is_known(size) and size > 1]
        numbers = [number for number in nested.find(int, self.arguments) if type(number) is int and number > 1]
        sizes = list(dict.fromkeys([2, 1, *beside, *numbers, math.prod(numbers)])) if self._sizes else [1]
        yield from ((size, 1, META) for size in sizes if self._sizes)
        most = max((one.declared().count(-1) for one in self.outlines), default=0)
        for size in sizes:
            yield from ((size, element, place.CPU) for element in (1, 0) if size**most <= _MOST_ALLOCATED)

    def on_stand_ins(self, are_scalars: bool = False) -> Run:
        """The first run that the kernel accepts. For single numbers, the CPU is far quicker than the meta device."""
        with contextlib.suppress(Exception):
            if are_scalars:
                return self._run(1, 1, place.CPU)
        refusals = []
        for choice in self._choices():
            try:
                return self._run(*choice)
            except Exception as error:
                refusals.append(error)
        raise self._without_stand_ins(refusals[0])

    def on_elements(self) -> list[torch.Tensor] | None:
        """The results, if the elements of all arguments are known and nothing is drawn."""
        with contextlib.suppress(Exception):  # The run will report it, such as a division by zero.
            run = self._run(1, 1, place.CPU)
            return [tensor._t for tensor in nested.find(Tensor, run.result)] if run.is_exact else None
        return None

    def _without_stand_ins(self, error: Exception) -> Exception:
        """The error, with -1 for each number that changes along with the stand-ins."""
        if not (self._sizes and error.args and isinstance(error.args[0], str)):
            return error
        words, others = re.split(_NUMBER, error.args[0]), []
        try:
            self._run(2 * _ROOMY, 1, META)
        except Exception as second:
            others = re.split(_NUMBER, str(second.args[0])) if second.args else []
        if len(others) != len(words):
            others = ["" if word == str(_ROOMY) else word for word in words]
        text = "".join(word if word == other or not word.isdigit() else "-1" for word, other in zip(words, others))
        declared = [str(list(one.declared())) for one in self.outlines]
        for outline, wanted in zip(self.outlines, declared):
            if (shown := str([representative(size) for size in outline])) not in declared:
                text = text.replace(shown, wanted)
        error.args, error.__cause__ = (text, *error.args[1:]), None  # torch's own words have stand-ins in them too.
        return error
