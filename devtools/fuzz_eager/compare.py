"""Finds the programs on which two sides differ, and shrinks them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from .generate import Program
from .observe import MESSAGE, Outcome

Side = Callable[[Sequence[Program]], Sequence[Outcome | None]]
_TERM = r"(weigh\([\w.]+\)|\(\w[^+]*?\)\.sum\(\))"  # Of a loss.


class Finding(NamedTuple):
    """A program, and Paddle's answer and ours for each thing that differs."""

    program: Program
    differences: dict[str, tuple[Any, Any]]
    # Of the error that ended the program on Paddle, or else here.
    message: str

    @property
    def before_error(self) -> Program:
        """The statements before the one that a side refused."""
        return self.program[: int(next(iter(self.differences)).removeprefix("line "))]

    @property
    def kinds(self) -> set[Any]:
        """What differs, whichever tensor or line it is."""
        return {
            pair if what.startswith("line") else re.sub(r"\d", "", what.rpartition(".")[2])
            for what, pair in self.differences.items()
        }

    def __str__(self) -> str:
        notes = [f"# {what}: Paddle {theirs}, here {ours}" for what, (theirs, ours) in self.differences.items()]
        return "\n".join([*self.program, *notes, *[f"# {self.message!r}"] * bool(self.message)])


def differences(theirs: Outcome | None, ours: Outcome | None) -> dict[str, tuple[Any, Any]]:
    """What differs. After a statement that only one side refused, nothing else is compared."""
    if theirs is None:
        return {}
    if ours is None:
        return {"crash": (False, True)}
    pairs = {what: (theirs.get(what), ours.get(what)) for what in {**theirs, **ours} if what != MESSAGE}
    found = {what: pair for what, pair in pairs.items() if not agree(*pair)}
    lines = sorted((what for what in found if what.startswith("line ")), key=lambda what: int(what[5:]))
    return {lines[0]: found[lines[0]]} if lines else found


def agree(theirs: Any, ours: Any) -> bool:
    """Whether two observations are equal, but for rounding."""
    if not (isinstance(theirs, (list, float)) and isinstance(ours, (list, float))):
        return theirs == ours
    return np.shape(theirs) == np.shape(ours) and np.allclose(theirs, ours, rtol=1e-3, atol=1e-4, equal_nan=True)


def find(programs: Sequence[Program], paddle: Side, ours: Side) -> list[Finding]:
    """A finding for each program that differs."""
    return [
        Finding(program, found, (theirs or {}).get(MESSAGE) or (own or {}).get(MESSAGE, ""))
        for program, theirs, own in zip(programs, paddle(programs), ours(programs))
        if (found := differences(theirs, own))
    ]


def shrink(findings: Sequence[Finding], paddle: Side, ours: Side, is_known: Callable[[Finding], Any]) -> list[Finding]:
    """Each finding made smaller until any further cut hides it. All go in step, since a side is slow to start.

    A cut must keep the kind of difference, and one that is not known goes first, or a fault could shrink into another.
    """
    smallest = list(findings)

    def try_cuts(candidates: dict[int, list[Program]]) -> dict[int, list[Program]]:
        """Take the best cut of each finding, and give all that worked."""
        programs = list(dict.fromkeys(program for some in candidates.values() for program in some))
        found = {finding.program: finding for finding in find(programs, paddle, ours)}
        worked = {}
        for at, some in candidates.items():
            if still := [found[one] for one in some if one in found and found[one].kinds & smallest[at].kinds]:
                smallest[at] = min(still, key=lambda one: (bool(is_known(one)), len("".join(one.program))))
                worked[at] = [finding.program for finding in still]
        return worked

    active = dict.fromkeys(range(len(findings)))
    while active:
        lengths = {at: len(smallest[at].program) for at in active}
        worked = try_cuts({at: list(_smaller(smallest[at].program)) for at in active})
        try_cuts({at: [_all_cuts(smallest[at].program, cut, lengths[at])] for at, cut in worked.items()})
        active = dict.fromkeys(worked)
    return smallest


def _all_cuts(program: Program, cut: Sequence[Program], length: int) -> Program:
    """Only the statements that no shorter form could do without. That often works, and saves many rounds."""
    return tuple(line for line in program if all(line in one for one in cut if len(one) < length))


def _smaller(program: Program) -> Iterator[Program]:
    for at, line in enumerate(program):
        yield program[:at]
        # Later statements were written for the new shape.
        if not (reshaped := re.search(r"(t\d+)\.(reshape|flatten)_", line)) or not _mentions(
            program[at + 1 :], reshaped[1]
        ):
            yield _without(program, at)
        for simpler in _simpler(line):
            yield (*program[:at], simpler, *program[at + 1 :])


def _mentions(lines: Sequence[str], name: str) -> bool:
    return bool(re.search(rf"\b{name}\b", "\n".join(lines)))


def _simpler(line: str) -> Iterator[str]:
    if line.startswith("with "):
        yield line.partition(": ")[2]
    for term in re.finditer(rf" \+ {_TERM}|{_TERM} \+ ", line):
        yield line[: term.start()] + line[term.end() :]


def _without(program: Program, at: int) -> Program:
    """The program without one statement, and without those that need what it defined."""
    kept, lost = list(program[:at]), set()
    for line in program[at:]:
        if not lost or lost & set(re.findall(r"\w+", line)):
            defined = re.match(r"(?:with .*: )?(\w+) = ", line)
            lost.add(defined[1] if defined and not _mentions(kept, defined[1]) else "")
        else:
            kept.append(line)
    return tuple(kept)
