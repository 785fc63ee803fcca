"""What a check found, as text and as JSON."""

from __future__ import annotations

import collections
import dataclasses
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..._releases.choice import NEWEST, Choice
from ..._releases.program import printable
from .differences import Difference

STATUSES = ("unsupported", "missing", "unreached", "guarded", "different", "working")
_IN_TOTALS = {"different": "working with known differences"}


class Place(NamedTuple):
    """A line of a file, or of a notebook's cell. A saved model has no lines."""

    file: str
    cell: int | None = None
    line: int | None = None

    def __str__(self) -> str:
        return self.file + (f":cell {self.cell}" if self.cell else "") + (f":{self.line}" if self.line else "")

    def as_json(self) -> dict[str, Any]:
        return {"file": self.file, "line": self.line} | ({"cell": self.cell} if self.cell else {})


class Finding(NamedTuple):
    """A Paddle name, or the op type of a saved model, at one place."""

    name: str
    place: Place
    status: str
    reason: str | None = None
    is_certain: bool = False  # Whether the script gets there whatever its arguments.
    differences: tuple[Difference, ...] = ()


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


@dataclasses.dataclass
class Report:
    """The findings in the files that were read, and the errors of those that were not."""

    files: list[str] = dataclasses.field(default_factory=list)
    findings: list[Finding] = dataclasses.field(default_factory=list)
    errors: list[tuple[Place, str]] = dataclasses.field(default_factory=list)
    release: Choice = NEWEST

    def having(self, status: str) -> list[Finding]:
        """The findings with one of the `STATUSES`."""
        return [finding for finding in self.findings if finding.status == status]

    def _by_name(self, status: str) -> dict[str, list[Finding]]:
        groups: dict[str, list[Finding]] = {}
        for finding in self.having(status):
            groups.setdefault(finding.name, []).append(finding)
        return dict(sorted(groups.items()))

    def _differences(self) -> dict[str, list[Difference]]:
        groups = self._by_name("different").items()
        return {name: sorted({row for finding in group for row in finding.differences}) for name, group in groups}

    def _era(self) -> dict[str, Any]:
        release, _, reason = self.release
        flag = None if release == NEWEST.release else release
        return {"releases": release, "flag": flag, "advice": "run it with no flag", "evidence": [reason] * bool(reason)}

    def as_json(self) -> dict[str, Any]:
        """Plain data, as migration_guide/check.md describes it."""
        return {
            "verdict": self._verdict(),
            "files": len(self.files),
            "era": self._era(),
            **{
                status: [{"name": finding.name, **finding.place.as_json()} for finding in self.having(status)]
                for status in STATUSES
            },
            "reasons": {finding.name: finding.reason for finding in self.findings if finding.reason},
            "differences": {name: [row._asdict() for row in rows] for name, rows in self._differences().items()},
            "errors": [{**place.as_json(), "message": message} for place, message in self.errors],
        }

    def obstacles(self) -> list[Finding]:
        """What can stop the code: first what surely does."""
        return sorted(self.having("unsupported") + self.having("missing"), key=lambda finding: not finding.is_certain)

    def lines(self, lists_all: bool = False) -> Iterator[str]:
        """The text: the verdict and the release, then what stands in the way."""
        return map(printable, self._lines(lists_all))

    def _verdict(self) -> str:
        if not (obstacles := self.obstacles()):
            return "Some code could not be checked." if self.errors else "Nothing that was checked will stop it."
        first = obstacles[0]
        return f"It {'will' if first.is_certain else 'may'} stop: {first.place}: {first.name}: {first.reason}."

    def _lines(self, lists_all: bool) -> Iterator[str]:
        release, is_exact, reason = self.release
        because = (
            f", because {reason}" if reason else ", as told" if is_exact or self.release != NEWEST else ", the newest"
        )
        yield from (self._verdict(), f"It runs as Paddle {release}{because}.", "")
        sections = {
            "Will stop it:": [finding for finding in self.obstacles() if finding.is_certain],
            "Stops it, if that line runs:": [finding for finding in self.obstacles() if not finding.is_certain],
            "Unsupported, in functions that nothing calls:": self.having("unreached") * lists_all,
            "Unsupported, where the code has a fallback:": self.having("guarded") * lists_all,
            "Working:": self.having("working") * lists_all,
        }
        for title, findings in sections.items():
            yield from (title, *_listed(findings, lists_all), "") if findings else ()
        if self.errors:
            yield from ("Not checked:", *(f"{place}: {message}" for place, message in self.errors), "")
        if lists_all and (different := self._by_name("different")):
            yield "Working, but different from real Paddle in these cases:"
            for name, rows in self._differences().items():
                yield from (f"{finding.place}: {name}" for finding in different[name])
                yield from (line for row in rows for line in (f"    {row.call}", f"        {row.page}:{row.line}"))
            yield ""
        worst = {finding.name: status for status in reversed(STATUSES) for finding in self.having(status)}
        counts = collections.Counter(worst.values())
        totals = ", ".join(f"{counts[one]} {_IN_TOTALS.get(one, one)}" for one in reversed(STATUSES) if counts[one])
        yield f"{_count(len(self.files), 'file')}, {_count(len(worst), 'name')}: {totals or 'none'}." + (
            "" if lists_all else " -v lists them all."
        )


def _listed(findings: list[Finding], lists_all: bool) -> Iterator[str]:
    """A line for each place, or for the first place of each name."""
    places = collections.Counter(finding.name for finding in findings)
    for finding in findings:
        if others := places[finding.name] if lists_all else places.pop(finding.name, 0):
            more = f" (and {_count(others - 1, 'more place')})" if others > 1 and not lists_all else ""
            yield f"{finding.place}: {finding.name}" + f": {finding.reason}" * bool(finding.reason) + more
