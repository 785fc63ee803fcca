"""Reads a Jupyter notebook's cells as Python."""

from __future__ import annotations

import ast
import contextlib
import json
import re
import textwrap
import warnings

# The patterns here are compiled when they are first used: few programs need them, and each start would pay.
# Magics whose argument, or whose cell, is Python.
_RUNS_ITS_LINE = r"%%?(?:time|timeit|prun)(?:\s+(?:-[nrplsTD]\s*\S+|-\w+))*\s+(?P<code>\S.*)"
_HOLDS_PYTHON = r"%%(time|timeit|prun|capture|python3?|(writefile|file)\s.*\.py)\b"
_NOT_PYTHON = (
    r"[%!?].*|[\w.*]+\?\??|(?P<target>[\w., ]+=)\s*[%!].*|(pip|conda|cd|ls|cat|cp|mv|rm|mkdir|env|run|matplotlib) .*"
)


def is_notebook(path: str) -> bool:
    """Whether a file is a Jupyter notebook, by its name."""
    return path.lower().endswith(".ipynb")


def parse(text: str) -> ast.Module:
    """The syntax tree of a user's code."""
    with warnings.catch_warnings():  # Such as for "\d" in a string, which is not our business.
        warnings.simplefilter("ignore")
        return ast.parse(text)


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
    if timed := re.fullmatch(_RUNS_ITS_LINE, rest):
        return indent + timed["code"]
    magic = re.fullmatch(_NOT_PYTHON, rest)
    return magic and f"{indent}{magic['target'] or ''}None"


def parse_cell(text: str) -> ast.Module:
    """Read a cell as IPython does. Line numbers stay as they are."""
    lines = re.split(r"\r\n?|\n", textwrap.dedent(text))
    if text.lstrip().startswith("%%") and not re.match(_HOLDS_PYTHON, text.lstrip()):
        return parse("")
    while True:
        try:
            return parse("\n".join(lines))
        except SyntaxError as error:
            # Only a line at which Python stops is a magic: `% 2` and `!= x` may also continue an expression.
            at = min(error.lineno or 1, len(lines)) - 1
            if (python := _as_python(lines[at])) is None:
                raise
            end = at
            while python.endswith("None") and lines[end].endswith("\\") and end + 1 < len(lines):
                end += 1
            lines[at : end + 1] = [python, *[""] * (end - at)]


def as_script(path: str) -> str:
    """The cells that can be read, one after the other."""
    cells = []
    with contextlib.suppress(OSError, ValueError), open(path, "rb") as file:
        for _, text in code_cells(file.read()):
            with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
                cells.append(ast.unparse(parse_cell(text)))
    return "\n".join(cells)
