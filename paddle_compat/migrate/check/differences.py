"""Finds the rows of migration_guide/differences that discuss a name.

A row counts if its table has a column "Here". It is about the names in backticks in its first cell, which are looked up
in the modules of the last `<!-- names: MODULE ... [except WORD ...] -->` line above it. With keywords, as in
`Adam(lazy_mode=True)`, it is only about calls that pass one of them.
"""

from __future__ import annotations

import fnmatch
import functools
import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..support import Verdict, judge
from .uses import Call

_PACKAGE = Path(__file__).resolve().parents[2]
# A wheel carries a copy of the guide. In a checkout it lies beside the package.
_GUIDE = copy if (copy := _PACKAGE / "migration_guide").is_dir() else _PACKAGE.parent / "migration_guide"
_SPAN = re.compile(r"`(?P<name>[A-Za-z_][\w.*]*)(?:\((?P<arguments>[^`]*)\))?[^`]*`")


class Difference(NamedTuple):
    """A row of the guide, with its path and line."""

    page: str
    line: int
    call: str
    paddle: str
    here: str


class _Mention(NamedTuple):
    modules: list[str]
    name: str
    keywords: frozenset[str]
    row: Difference


def _mentions_in(page: Path) -> Iterator[_Mention]:
    modules, other_words, is_compared, is_table = ["paddle"], [], False, False
    for number, line in enumerate(page.read_text(encoding="utf-8").splitlines(), 1):
        if scope := re.fullmatch(r"<!-- names:(.*)-->", line):
            modules, _, other_words = map(str.split, scope[1].partition(" except "))
        cells = [cell.strip() for cell in re.split(r" \| ", line.strip("|"))] if line.startswith("|") else []
        if not is_table:
            is_compared = cells[2:3] == ["Here"]
        elif is_compared and len(cells) > 2:
            row = Difference(str(page), number, *cells[:3])
            for span in _SPAN.finditer(row.call):
                keywords = frozenset(re.findall(r"(\w+)=", span["arguments"] or ""))
                name = span["name"].removeprefix("paddle.")
                if span["name"] not in other_words:
                    yield _Mention(modules if name == span["name"] else ["paddle"], name, keywords, row)
        is_table = bool(cells)


@functools.cache
def _mentions() -> list[_Mention]:
    return [mention for page in sorted((_GUIDE / "differences").glob("*.md")) for mention in _mentions_in(page)]


def _is_about(mention: _Mention, word: str, member: Any) -> bool:
    """Compares objects, so that every path to a function finds its row. A row on a method is also about its class."""
    parts = mention.name.split(".")
    for at, part in enumerate(parts):
        if part == word or ("*" in part and fnmatch.fnmatchcase(word, part)):
            names = (".".join([module, *parts[:at], word]) for module in mention.modules)
            is_whole = at == len(parts) - 1 or inspect.isclass(member)
            return is_whole and any((found := judge(name)).member is member and found.name == name for name in names)
    return False


@functools.cache
def _mentions_of(name: str) -> list[_Mention]:
    word, member = name.rpartition(".")[2], judge(name).member
    return [mention for mention in _mentions() if member is not None and _is_about(mention, word, member)]


def _may_pass(member: Any, call: Call | None, keywords: frozenset[str]) -> bool:
    if not keywords or call is None or keywords & call.keywords:
        return True
    parameters = list(inspect.signature(member).parameters)
    return bool(keywords.intersection(parameters[: call.positional]))


def rows_about(verdict: Verdict, call: Call | None) -> tuple[Difference, ...]:
    """The known differences that a use of a working name may meet."""
    word = verdict.name.rpartition(".")[2]
    rows = [
        mention.row
        for mention in _mentions_of(verdict.name)
        # The keywords of a method say nothing about a call of its class.
        if f"{word}." in mention.name or _may_pass(verdict.member, call, mention.keywords)
    ]
    return tuple(dict.fromkeys(rows))
