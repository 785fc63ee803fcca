"""Finds the files of a project, and turns scripts and notebooks into syntax trees."""

from __future__ import annotations

import ast
import importlib.util
import json
import os
import re
import textwrap
import warnings
from collections.abc import Callable, Iterable, Iterator

from ..._formats.reading import find_model

_MODEL_SUFFIXES = (".pdmodel", ".json", ".pdiparams", ".pdparams")
# Magics whose argument, or whose cell, is Python.
_RUNS_ITS_LINE = re.compile(r"%%?(?:time|timeit|prun)(?:\s+(?:-[nrplsTD]\s*\S+|-\w+))*\s+(?P<code>\S.*)")
_HOLDS_PYTHON = re.compile(r"%%(time|timeit|prun|capture|python3?|(writefile|file)\s.*\.py)\b")
_NOT_PYTHON = re.compile(
    r"[%!?].*|[\w.*]+\?\??|(?P<target>[\w., ]+=)\s*[%!].*|(pip|conda|cd|ls|cat|cp|mv|rm|mkdir|env|run|matplotlib) .*"
)


def is_notebook(path: str) -> bool:
    """Whether a file is a Jupyter notebook, by its name."""
    return path.lower().endswith(".ipynb")


def is_model(path: str) -> bool:
    """Whether a file should hold a saved program, by its name."""
    return path.lower().endswith(_MODEL_SUFFIXES) or os.path.basename(path) in ("__model__", "model")


def _is_wanted(name: str, neighbours: list[str]) -> bool:
    stem, suffix = os.path.splitext(name)
    if suffix.lower() == ".json":
        return f"{stem}.pdiparams" in neighbours
    return name == "__model__" or (name[0] != "." and suffix.lower() in (".py", ".pyw", ".ipynb", ".pdmodel"))


def _files_in(top: str, on_error: Callable[[OSError], None]) -> Iterator[str]:
    seen = set()
    for folder, inner, names in os.walk(top, onerror=on_error, followlinks=True):
        real = os.path.realpath(folder)
        if real in seen or (folder != top and ("pyvenv.cfg" in names or "conda-meta" in inner)):
            inner.clear()
            continue
        seen.add(real)
        inner[:] = sorted(name for name in inner if not name.startswith("."))
        yield from (os.path.join(folder, name) for name in sorted(names) if _is_wanted(name, names))


def find_files(paths: Iterable[str], on_error: Callable[[OSError], None]) -> list[str]:
    """Each file once. Below a folder, hidden folders and virtual environments are left out."""
    found: dict[str, str] = {}
    for path in paths:
        if os.path.isdir(path):
            files = list(_files_in(path, on_error))
        elif os.path.exists(path):
            files = [path]
        elif model := find_model(path):
            files = [model.program]
        else:
            raise FileNotFoundError(f"cannot open {path!r}: no such file or folder")
        for file in files:
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def _parse(text: str) -> ast.Module:
    with warnings.catch_warnings():  # Such as for "\d" in a string, which is not our business.
        warnings.simplefilter("ignore")
        return ast.parse(text)


def parse_script(content: bytes) -> ast.Module:
    """Read as Python reads: UTF-8, or the encoding that the file declares."""
    return _parse(importlib.util.decode_source(content))


def code_cells(content: bytes) -> list[tuple[int, str]]:
    """The text of each code cell of a notebook, with its place among all cells, from 1."""
    try:
        cells = enumerate(json.loads(content)["cells"], 1)
        return [(number, "".join(cell["source"])) for number, cell in cells if cell["cell_type"] == "code"]
    except (LookupError, TypeError):
        raise ValueError("it is JSON, but not a notebook of format 4") from None


def _as_python(line: str) -> str | None:
    """What stands in for a line in IPython's own syntax."""
    indent, rest = line[: len(line) - len(line.lstrip())], line.strip()
    if timed := _RUNS_ITS_LINE.fullmatch(rest):
        return indent + timed["code"]
    magic = _NOT_PYTHON.fullmatch(rest)
    return magic and f"{indent}{magic['target'] or ''}None"


def parse_cell(text: str) -> ast.Module:
    """Read a cell as IPython does. Line numbers stay as they are."""
    lines = re.split(r"\r\n?|\n", textwrap.dedent(text))
    if text.lstrip().startswith("%%") and not _HOLDS_PYTHON.match(text.lstrip()):
        return _parse("")
    while True:
        try:
            return _parse("\n".join(lines))
        except SyntaxError as error:
            # Only a line at which Python stops is a magic: `% 2` and `!= x` may also continue an expression.
            at = min(error.lineno or 1, len(lines)) - 1
            if (python := _as_python(lines[at])) is None:
                raise
            end = at
            while python.endswith("None") and lines[end].endswith("\\") and end + 1 < len(lines):
                end += 1
            lines[at : end + 1] = [python, *[""] * (end - at)]
