"""Finds the files of a project, and turns scripts into syntax trees."""

from __future__ import annotations

import ast
import importlib.util
import os
from collections.abc import Callable, Iterable, Iterator

from ..._formats.reading import find_model
from ..._releases import notebooks

_MODEL_SUFFIXES = (".pdmodel", ".json", ".pdiparams", ".pdparams")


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


def parse_script(content: bytes) -> ast.Module:
    """Read as Python reads: UTF-8, or the encoding that the file declares."""
    return notebooks.parse(importlib.util.decode_source(content))
