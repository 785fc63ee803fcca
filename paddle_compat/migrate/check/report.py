"""What a check found, as text and as JSON."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..._releases.choice import NEWEST, Choice
from .differences import Difference

STATUSES = ("unsupported", "guarded", "different", "working")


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

    def lines(self, lists_all: bool = False) -> Iterator[str]:
        """The text. What stops the code comes last, where a terminal shows it."""
        if lists_all and (working := self.having("working")):
            yield from ("Working:", *(f"{finding.place}: {finding.name}" for finding in working), "")
        if different := self._by_name("different"):
            yield "Working, but different from real Paddle in these cases:"
            for name, rows in self._differences().items():
                first, *others = different[name]
                yield from (f"{finding.place}: {name}" for finding in others if lists_all)
                more = f" (and {_count(len(others), 'more place')})" if others and not lists_all else ""
                yield f"{first.place}: {name}{more}"
                yield from (f"    {row.call}\n        {row.page}:{row.line}" for row in rows)
            yield ""
        for status, title in (("guarded", "Unsupported, but the code does without:"), ("unsupported", "Unsupported:")):
            if found := self.having(status):
                yield from (title, *(f"{one.place}: {one.name}: {one.reason}" for one in found), "")
        if self.errors:
            yield from ("Not checked:", *(f"{place}: {message}" for place, message in self.errors), "")
        yield from self._summary()

    def _summary(self) -> Iterator[str]:
        yield f"It runs as Paddle {self.release.release}" + (
            f": {self.release.reason}." if self.release.reason else "."
        )
        worst = {finding.name: status for status in reversed(STATUSES) for finding in self.having(status)}
        counts = ", ".join(f"{list(worst.values()).count(status)} {status}" for status in reversed(STATUSES))
        unread = f" {_count(len(self.errors), 'error')} left code unchecked." if self.errors else ""
        yield f"{_count(len(self.files), 'file')}, {_count(len(worst), 'Paddle name')}: {counts}.{unread}"
