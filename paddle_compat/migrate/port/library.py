"""The definitions of `mapping` as source, and the helper module that is made of those in use."""

from __future__ import annotations

import ast
import functools
import inspect
import sys
from collections.abc import Collection
from typing import Any

from ..._core import era
from . import mapping
from .mapping import ENTRIES, Entry
from .source import MISSING, bound_by, look_up

MODULE = "port_helpers"
_HEAD = '''"""What the ported models need and torch does not have. It was generated, and is yours to change."""

from __future__ import annotations

'''
_IMPORTS = {
    **{name: f"import {name}" for name in ("collections", "contextlib", "itertools", "math")},
    "Callable": "from collections.abc import Callable",
    "Any": "from typing import Any",
    "torch": "\nimport torch",
    "F": "import torch.nn.functional as F",
    "nn": "from torch import Tensor, nn",
}
_MARKERS = ("Tensors", "Sizes", "DType")


def _modules() -> list[Any]:
    return [module for name, module in sys.modules.items() if name.startswith(f"{mapping.__name__}.")]


@functools.cache
def definitions() -> dict[str, tuple[Any, str]]:
    """The tree and the whole text of each definition, by name. What a class derives from comes before it."""
    found = {name: f"{name} = {value}\n" for name, value in vars(era).items() if name.isupper() and type(value) is bool}
    for module in _modules():
        lines = inspect.getsource(module).splitlines(keepends=True)
        for node in ast.parse("".join(lines)).body:
            name = bound_by(node.targets[0] if isinstance(node, ast.Assign) else node)
            if name and not name.startswith("_"):
                found[name] = "".join(lines[node.lineno - 1 : node.end_lineno])  # Without its decorator.
    for entry in ENTRIES:
        if entry.source:
            assert entry.name not in found, entry.name
            found[entry.name] = entry.source
    return {name: (ast.parse(text).body[0], text) for name, text in found.items()}


@functools.cache
def namespace() -> dict[str, Any]:
    """What the conditions of entries can name."""
    merged = {name: value for module in _modules() for name, value in vars(module).items()}
    return {**merged, "isinstance": merged["is_a"]}


@functools.cache
def _by_object() -> dict[int, tuple[Entry, Any]]:
    found = [(entry, look_up(name)) for entry in ENTRIES for name in entry.paddle_names]
    return {id(value): (entry, value) for entry, value in found if value is not MISSING}


@functools.cache
def _by_name() -> dict[str, Entry]:
    return {name: entry for entry in ENTRIES for name in entry.paddle_names}


def entry_of(value: Any, dotted: str = "") -> Entry | None:
    """The entry for one of Paddle's functions or classes."""
    return _by_name().get(dotted) or _by_object().get(id(value), (None,))[0]


def _is_known(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "known"


def _general_form(name: str) -> str:
    """The text of a definition without its shortcuts."""
    tree, text = definitions()[name]
    lines = text.splitlines(keepends=True)
    for node in reversed(getattr(tree, "body", ())):
        if isinstance(node, ast.If) and _is_known(node.test):
            del lines[node.lineno - 1 : node.end_lineno]
    text = "".join(lines).replace("known(", "(")
    for marker in _MARKERS:
        text = text.replace(f": {marker}", ": Any")
    return text


def _free_names(text: str) -> set[str]:
    (tree,) = ast.parse(text).body
    free = set()
    for part in tree.body + tree.bases if isinstance(tree, ast.ClassDef) else [tree]:
        nodes = list(ast.walk(part))
        own = set(map(bound_by, nodes[1:]))
        free |= {node.id for node in nodes if isinstance(node, ast.Name)} - own
    return free


def helper_module(names: Collection[str], by_name: str = "") -> str:
    """The source of these definitions and all that they use. `by_name` is a last statement."""
    texts: dict[str, str] = {}
    used = {"torch", "nn"}

    def take(name: str) -> None:
        if name in definitions() and name not in used:
            used.add(name)
            text = _general_form(name)
            for other in sorted(_free_names(text)):
                take(other)
            texts[name] = text
        used.add(name)

    for name in sorted({*names, *(_free_names(by_name) if by_name else ())}):
        take(name)
    imports = "\n".join(line for name, line in _IMPORTS.items() if name in used).lstrip()
    constants = "".join(text for name, text in texts.items() if name.isupper())
    parts = [imports + "\n" + (constants and "\n" + constants), *(t for name, t in texts.items() if not name.isupper())]
    return _HEAD + "\n\n".join([*parts, *filter(None, [by_name])])
