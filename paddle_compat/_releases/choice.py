"""Chooses the release that this process behaves as, once, and hands it on to child processes."""

from __future__ import annotations

import itertools
import os
import sys
from typing import NamedTuple

from . import table
from .program import SETTING, Program, of_this_process, printable, read_text, shown

VARIABLE = "PADDLE_COMPAT_VERSION"


class Choice(NamedTuple):
    """A release. It is written "2.6" if exact, and "2.6+" if it also has the names of all the others."""

    release: str
    is_exact: bool = False
    reason: str = ""

    def __str__(self) -> str:
        return self.release + "+" * (not self.is_exact)

    @property
    def version(self) -> str:
        """What `paddle.__version__` says."""
        return table.RELEASES[self.release].version


NEWEST = Choice(table.LATEST)

_program: Program | None = None
_assumed: Choice | None = None
_choice: Choice | None = None


def parse(text: str) -> Choice:
    """The choice that a flag or the variable states."""
    return Choice(table.parse(text.strip().removesuffix("+")), is_exact=not text.strip().endswith("+"))


def given() -> Choice | None:
    """What this process was told, by the user or by its parent."""
    return parse(os.environ[VARIABLE]) if os.environ.get(VARIABLE) else None


def infer(program: Program) -> Choice:
    """The release that a program was written for. Each fact narrows the choice, if no stronger one contradicts it."""
    from . import history, names, pins  # A process that is told its release does without them.

    for path in (os.path.join(folder, SETTING) for folder in program.folders):
        if os.path.isfile(path):
            try:
                return Choice(parse(read_text(path).lstrip("\ufffd")).release, reason=f"{shown(path)} says so")
            except ValueError as error:
                raise ValueError(f"{shown(path)}: {error}") from None
    used = names.Names(program)
    first = used.of_paddle_1()
    facts = itertools.chain(
        first if first and used.runs_programs() else [], used.evidence(), pins.evidence(program), first
    )
    releases = datable = table.span()
    reasons: list[table.Evidence] = []
    for fact in facts:
        if releases & fact.releases and not releases <= fact.releases:
            releases, reasons = releases & fact.releases, [*reasons, fact]
            datable &= table.span(table.in_order(releases)[0]) if fact.may_be_stale else fact.releases
    try:
        dated = history.evidence(program, datable)
    except FileNotFoundError:
        print("paddle_compat: git is not installed, so the project's history cannot date its code", file=sys.stderr)
        dated = []
    release = table.in_order(dated[0].releases if dated else releases)[-1]
    # The fact that rules out the next release is the one to tell.
    later = table.span(release) - {release}
    reasons = [fact for fact in [*reasons, *dated] if release in fact.releases]
    telling = [fact for fact in reasons if later and table.in_order(later)[0] not in fact.releases]
    return Choice(release, reason=next((fact.reason for fact in telling or reasons[::-1]), ""))


def expect(program: Program) -> None:
    """Say which program this process is about to run, where its own command line does not."""
    global _program
    _program = program


def give(choice: Choice) -> None:
    """Behave as this release, whatever the program was written for."""
    if _choice is not None and str(_choice) != str(choice):
        raise RuntimeError(f"the API is already in use, so it cannot become Paddle {choice}: restart Python first")
    os.environ[VARIABLE] = str(choice)


def assume(choice: Choice) -> None:
    """For a command that runs no program: unless a release is given, take this one, and tell nobody."""
    global _assumed
    _assumed = choice


def in_force() -> Choice:
    """The release of this process. The first call chooses it, and says so unless it was given or is the newest."""
    global _choice
    _choice = _choice or given() or _assumed
    if _choice is None:
        _choice = infer(_program or of_this_process())
        os.environ[VARIABLE] = str(_choice)
        if _choice.release != table.LATEST:
            notice = f"paddle_compat: behaving as Paddle {_choice.release}, because {_choice.reason}"
            print(printable(notice), file=sys.stderr)
    return _choice
