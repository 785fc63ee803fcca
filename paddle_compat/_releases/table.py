"""The Paddle releases that we can behave as."""

from __future__ import annotations

import re
from typing import NamedTuple


class Release(NamedTuple):
    """The patch version that a release reports as `paddle.__version__`, and the day of its first version."""

    version: str
    date: str


RELEASES = {
    "1.8": Release("1.8.5", "2020-04-30"),
    "2.0": Release("2.0.2", "2021-01-21"),
    "2.1": Release("2.1.3", "2021-05-13"),
    "2.2": Release("2.2.2", "2021-11-02"),
    "2.3": Release("2.3.2", "2022-05-05"),
    "2.4": Release("2.4.2", "2022-11-16"),
    "2.5": Release("2.5.2", "2023-06-19"),
    "2.6": Release("2.6.2", "2023-12-22"),
    "3.0": Release("3.0.0", "2025-03-26"),
    "3.1": Release("3.1.1", "2025-06-29"),
    "3.2": Release("3.2.0", "2025-09-08"),
    "3.3": Release("3.3.1", "2026-01-13"),
}
OLDEST, *_, LATEST = RELEASES


class Evidence(NamedTuple):
    """The releases that one fact about a program leaves open, and that fact in words."""

    releases: frozenset[str]
    reason: str
    may_be_stale: bool = False  # The project's history may then show a later release.


def parse(version: str) -> str:
    """The release that a version such as "2.6" or "2.6.2" belongs to."""
    match = re.fullmatch(r"(\d\.\d)(\.\d+(rc\d+)?(\.post\d+)?)?", version.strip(), re.ASCII)
    if not match or match[1] not in RELEASES:
        raise ValueError(f"unknown Paddle version {version!r}: choose from {', '.join(RELEASES)}")
    return match[1]


def span(first: str = OLDEST, last: str = LATEST) -> frozenset[str]:
    """The releases from one to another, both included."""
    order = list(RELEASES)
    return frozenset(order[order.index(first) : order.index(last) + 1])


def in_order(releases: frozenset[str]) -> list[str]:
    """From the oldest to the newest."""
    return [release for release in RELEASES if release in releases]
