"""What the names that a program cannot do without say about its release.

A search of the text finds the names. Only the few that decide the answer are then confirmed in a syntax tree.
"""

from __future__ import annotations

import ast
import collections
import functools
import os
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from . import notebooks, table
from .program import Module, Program, read_text, shown
from .table import Evidence

TABLE = os.path.join(os.path.dirname(__file__), "names.txt")
_ALL = table.span()
# Large projects have strays in functions that never ran, such as a `paddle.cat` in code that came from torch.
_STRAYS = 0.02
_ASKS_FOR_A_RELEASE = r"(?i)version|hasattr|getattr|TYPE_CHECKING|paddle|_pir_"
_STAR = r"(?<![\w.])\w+(?:\.\w+)*(?=\()"


class Use(NamedTuple):
    """A Paddle name, and how a module writes it."""

    name: str
    written: str
    module: Module


@functools.cache
def _table() -> dict[str, dict[str, frozenset[str]]]:
    modules: dict[str, dict[str, frozenset[str]]] = collections.defaultdict(dict)
    for module, spans, *names in map(str.split, read_text(TABLE).splitlines()):
        modules[module].update(dict.fromkeys(names, _releases_in(spans)))
    return dict(modules)


@functools.cache
def _releases_in(spans: str) -> frozenset[str]:
    return frozenset().union(*(table.span(*one.split("-")) for one in spans.split(",")))


@functools.cache
def releases_with(name: str) -> frozenset[str]:
    """The releases that have a dotted name. One that the table lacks is as old as its module."""
    module, _, member = name.rpartition(".")
    return _table().get(module, {}).get(member) or (releases_with(module) if module else _ALL)


def _uses(module: Module) -> Iterator[Use]:
    aliases = {}
    for one in module.imports:
        root, dot, rest = one.name.partition(".")
        if root in ("paddle", "paddle_compat"):
            name = f"paddle{dot}{rest}".removesuffix(".*")
            aliases[one.bound or root] = name if one.bound else "paddle"
            yield Use(name, name.rpartition(".")[2], module)
    for alias, name in aliases.items():
        if alias == "*":
            known = _table().get(name, {})
            yield from (
                Use(f"{name}.{call}", call, module) for call in set(re.findall(_STAR, module.text)) & known.keys()
            )
        elif alias.isidentifier() and name in _table():
            for rest in sorted(set(_below(alias).findall(module.text))):
                yield Use(name + rest, alias + rest, module)


@functools.cache
def _below(alias: str) -> re.Pattern[str]:
    # With the letters first and the test of what precedes them second, `re` can skip ahead to them.
    return re.compile(rf"{alias}(?<![\w.]{alias})((?:\.\w+)+)")


def _lines_with(use: Use) -> Iterator[tuple[int, str]]:
    text = use.module.text
    for match in re.finditer(rf"{re.escape(use.written)}\b", text):
        yield text.count("\n", 0, match.start()), text[text.rfind("\n", 0, match.start()) + 1 : match.end()]


def _enclosing(node: Any, line: int) -> Iterator[tuple[Any, Any]]:
    """Each node that spans a line, with its parent."""
    for child in ast.iter_child_nodes(node):
        first = min(getattr(one, "lineno", 0) for one in (child, *getattr(child, "decorator_list", ())))
        if first <= line <= getattr(child, "end_lineno", line):
            yield node, child
            yield from _enclosing(child, line)


def _is_guard(parent: Any, child: Any) -> bool:
    """Whether `parent` lets the program run where `child` would fail for a name."""
    match parent:
        case ast.Try(handlers=handlers):
            caught = " ".join(ast.unparse(handler.type) if handler.type else "Exception" for handler in handlers)
            # `except Exception` around a whole program reports a failure, and is no fallback for one of its names.
            is_probe = len(parent.body) <= 2 or isinstance(parent.body[0], (ast.Import, ast.ImportFrom))
            return bool(re.search(r"Import|ModuleNotFound|Attribute" + "|Exception" * is_probe, caught))
        case ast.If(test=test) | ast.IfExp(test=test) | ast.BoolOp(values=[test, *_]):
            return child is not test and "__name__" not in ast.unparse(test)
        case ast.With(items=items):
            return any("suppress(" in ast.unparse(item) for item in items)
        case ast.FunctionDef(body=body):
            exits = [one for one in body if isinstance(one, ast.If) and isinstance(one.body[-1], ast.Return)]
            earlier = [ast.unparse(one.test) for one in exits if one.lineno < getattr(child, "lineno", 0)]
            return any(re.search(_ASKS_FOR_A_RELEASE, test) for test in earlier)
    return False


class Names:
    """The Paddle names in a program."""

    def __init__(self, program: Program) -> None:
        self._modules = program.modules
        self._uses = [use for module in self._modules for use in _uses(module)]
        self._trees: dict[str, ast.Module] = {}
        self._groups: dict[frozenset[str], list[Use]] = collections.defaultdict(list)
        for use in self._uses:
            self._groups[releases_with(use.name)].append(use)
        self._groups.pop(_ALL, None)
        self._counts = {releases: len({use.name for use in uses}) for releases, uses in self._groups.items()}
        self._total = len({use.name for use in self._uses})
        self._proof = functools.cache(self._find_proof)

    def evidence(self) -> list[Evidence]:
        """For the releases that have all the needed names or, if none has, that lack the fewest."""
        unchecked = sorted(self._groups, key=lambda releases: (len(releases), table.in_order(releases)))
        proved: list[frozenset[str]] = []
        while self._best(proved) != self._best(proved + unchecked):
            if self._proof(releases := unchecked.pop(0)):
                proved.append(releases)
        best = self._best(proved)
        reasons = [str(self._proof(releases)) for releases in proved if best <= releases]
        return [Evidence(best, " and ".join(reasons))] if reasons else []

    def of_paddle_1(self) -> list[Evidence]:
        """Later releases kept `fluid` for a while, but code that was written for them uses some name of their own."""
        old = [releases for releases in self._groups if table.OLDEST in releases and table.LATEST not in releases]
        reason = next(filter(None, map(self._proof, old)), None)
        if not reason or any(self._proof(releases) for releases in self._groups if table.OLDEST not in releases):
            return []
        return [Evidence(frozenset([table.OLDEST]), f"{reason}, and nothing of Paddle 2")]

    def runs_programs(self) -> bool:
        """Whether it has an Executor of fluid's. From 2.0 on, that needs a call of `enable_static` too."""
        return any(re.fullmatch(r"paddle\.fluid\.(\w+\.)?\w*Executor", use.name) for use in self._uses)

    def _best(self, groups: list[frozenset[str]]) -> frozenset[str]:
        lacking = {one: sum(self._counts[group] for group in groups if one not in group) for one in table.RELEASES}
        return frozenset(release for release, count in lacking.items() if count == min(lacking.values()))

    def _find_proof(self, releases: frozenset[str]) -> str | None:
        """In words, a place that needs one of the names which just these releases have."""
        alike = sum(count for group, count in self._counts.items() if group <= releases)
        may_be_strays = alike < _STRAYS * self._total
        for use in self._groups[releases]:
            only_at_import = may_be_strays and not use.module.is_script
            if only_at_import and not use.module.is_always_imported:
                continue
            for line, start in _lines_with(use):
                if not ("#" in start or (only_at_import and start[0].isspace())) and self._is_needed(use, line):
                    return f"{shown(use.module.path)}:{line} uses {use.name}"
        return None

    def _is_needed(self, use: Use, line: int) -> bool:
        """Whether the name is code on that line, which may run, and which the program has no fallback for."""
        path = list(_enclosing(self._tree(use.module), line))
        last = use.written.rpartition(".")[2]
        written = (getattr(node, field, None) for _, node in path for field in ("attr", "id", "name", "module"))
        if not any(last in str(word).split(".") for word in written) or any(_is_guard(*pair) for pair in path):
            return False
        outermost = path[0][1]
        is_plain_function = isinstance(outermost, ast.FunctionDef) and not outermost.decorator_list
        if is_plain_function and not outermost.name.startswith("test") and self._mentions(outermost.name) == 1:
            return False
        patch = re.compile(rf"""{re.escape(use.written)} *=[^=]|setattr\([\w.]+, *["']{last}["']""")
        return not any(last in module.text and patch.search(module.text) for module in self._modules)

    def _mentions(self, word: str) -> int:
        pattern = re.compile(rf"{word}(?<!\w{word})\b")
        return sum(len(pattern.findall(module.text)) for module in self._modules)

    def _tree(self, module: Module) -> ast.Module:
        if module.path not in self._trees:
            try:
                self._trees[module.path] = notebooks.parse(module.text[1:])
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                self._trees[module.path] = ast.Module([], [])  # It cannot run either.
        return self._trees[module.path]
