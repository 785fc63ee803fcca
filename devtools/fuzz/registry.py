"""What recipe files declare: recipes, snippets and known differences."""

from __future__ import annotations

import re
import runpy
import textwrap
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .compare import KINDS, Finding
from .draw import Draw

Drawer = Callable[[Draw], dict[str, Any]]


@dataclass(frozen=True)
class Recipe:
    """How to draw the calls of an op and judge its results. The fields from `tol` on are the decorators' options."""

    drawer: Drawer = lambda draw: {}
    family: str = ""
    source: str = ""
    tol: float = 0.0
    random: bool = False
    post: str = ""
    grad: bool = True
    invalid: float = 0.06
    inplace: bool = False


@dataclass(frozen=True)
class Known:
    """A difference from real Paddle that is meant."""

    ops: re.Pattern[str]
    reason: str
    kinds: tuple[str, ...]
    when: Callable[[Finding], Any] | None

    def covers(self, finding: Finding) -> bool:
        """Whether the finding is this difference."""
        named = self.ops.fullmatch(finding.op) or self.ops.fullmatch(finding.op.rpartition(".")[2])
        return bool(named and finding.kind in self.kinds and (self.when is None or self.when(finding)))


@dataclass
class Book:
    """The declarations of one recipe file, or of all. `broken` has the error of each file that did not load."""

    family: str = ""
    recipes: dict[str, Recipe] = field(default_factory=dict)
    known: list[Known] = field(default_factory=list)
    broken: dict[str, str] = field(default_factory=dict)


_being_read = Book()


def recipe(*names: str, **options: Any) -> Callable[[Drawer], Drawer]:
    """Declare how to draw the named ops' arguments. Those that it does not return are drawn from the signature."""

    def declare(drawer: Drawer) -> Drawer:
        for name in names:
            if name in _being_read.recipes:
                raise ValueError(f"{name} is declared twice.")
            _being_read.recipes[name] = Recipe(drawer, _being_read.family, **options)
        return drawer

    return declare


def snippet(name: str, source: str, **options: Any) -> Callable[[Drawer], Drawer]:
    """Declare an expression, or a function body with a `return`, over `paddle`, `np` and the drawn arguments."""
    source = textwrap.dedent(source).strip()
    compile("def snippet():\n" + textwrap.indent(source, "    "), name, "exec")
    return recipe(name, source=source, **options)


def known(
    ops: str, reason: str, *, kind: str | tuple[str, ...] = KINDS, when: Callable[[Finding], Any] | None = None
) -> None:
    """Declare findings that are counted and not reported. `ops` matches a whole name, with or without its module."""
    kinds = (kind,) if isinstance(kind, str) else tuple(kind)
    if not set(kinds) <= set(KINDS):
        raise ValueError(f"kind must be among {KINDS}, not {kind!r}.")
    _being_read.known.append(Known(re.compile(ops), reason, kinds, when))


def explain(error: BaseException) -> str:
    """An error in one line, with the innermost place in a recipe file, or else the innermost place."""
    frames = traceback.extract_tb(error.__traceback__)
    frame = ([frame for frame in frames if Path(frame.filename).parent.name == "recipes"] or frames)[-1]
    return f"{type(error).__name__}: {error} ({Path(frame.filename).name}:{frame.lineno})"


def read(folder: Path) -> Book:
    """Run every recipe file in a folder. One that fails contributes nothing but its error."""
    global _being_read
    book = Book()
    for file in sorted(folder.glob("[!_]*.py")):
        _being_read = Book(file.stem)
        try:
            runpy.run_path(str(file), run_name=f"{__package__}.recipes.{file.stem}")
            if taken := sorted(book.recipes.keys() & _being_read.recipes.keys()):
                raise ValueError(f"{taken[0]} already has a recipe in {book.recipes[taken[0]].family}.py.")
        except Exception as error:
            book.broken[file.stem] = explain(error)
        else:
            book.recipes.update(_being_read.recipes)
            book.known += _being_read.known
    return book
