"""Compiles the user's files so that each call and operator reports its result. No op of Paddle is patched."""

from __future__ import annotations

import ast
import os
from collections.abc import Iterable, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, FrameType
from typing import Any

# The name, among the builtins, of what the rewritten code reports to.
WATCHER = "__paddle_diff__"

_SYMBOLS = dict(
    zip(
        "Add Sub Mult MatMult Div FloorDiv Mod Pow BitAnd BitOr BitXor USub Invert Eq NotEq Lt LtE Gt GtE".split(),
        "+ - * @ / // % ** & | ^ - ~ == != < <= > >=".split(),
    )
)
_LIBRARY = os.path.join(os.path.dirname(os.path.realpath(os.__file__)), "")
# These look like expressions, and are not evaluated as such.
_UNTOUCHED_FIELDS = ("annotation", "returns", "pattern")


def _dotted(node: ast.AST) -> str:
    if isinstance(node, ast.Attribute):
        return f"{_dotted(node.value)}.{node.attr}".lstrip(".")
    return node.id if isinstance(node, ast.Name) else ""


def _symbol(operator: ast.AST) -> str:
    return _SYMBOLS.get(type(operator).__name__, "")


def _label(node: ast.AST) -> str:
    """How a report names this expression, or "" if it is not watched."""
    if isinstance(node, ast.Call):
        name = _dotted(node.func) or "a call"
        return "" if name.rpartition(".")[2] in ("empty", "empty_like", "new_empty") else name
    if isinstance(node, (ast.BinOp, ast.UnaryOp)):
        return _symbol(node.op)
    if isinstance(node, ast.Compare):
        return _symbol(node.ops[-1])
    if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):
        return f"{_dotted(node.value)}[...]"
    is_gradient = isinstance(node, ast.Attribute) and node.attr == "grad" and isinstance(node.ctx, ast.Load)
    return _dotted(node) if is_gradient else ""


class _Rewriter(ast.NodeTransformer):
    def __init__(self, shown: str) -> None:
        self._shown = shown

    def _call(self, method: str, at: Any, *args: ast.expr) -> ast.Call:
        function = ast.Attribute(ast.Name(WATCHER, ast.Load()), method, ast.Load())
        return ast.copy_location(ast.Call(function, list(args), []), at)

    def _seen(self, value: ast.expr, label: str, at: Any) -> ast.Call:
        return self._call("see", at, value, ast.Constant(label), ast.Constant(f"{self._shown}:{at.lineno}"))

    def _and_then(self, node: ast.stmt, call: ast.Call) -> list[ast.stmt]:
        return [node, ast.copy_location(ast.Expr(call), node)]

    def visit(self, node: Any) -> Any:
        if isinstance(node, ast.JoinedStr) or (isinstance(node, ast.ImportFrom) and node.module == "__future__"):
            return node
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            return self._and_then(node, self._call("attach", node))
        label, dropped = _label(node), _label(node.value) if isinstance(node, ast.Expr) else ""
        kept = {name: vars(node).pop(name) for name in _UNTOUCHED_FIELDS if name in vars(node)}
        node = self.generic_visit(node)
        vars(node).update(kept)
        if dropped and not dropped.endswith("_"):  # What a call gives matters only if it is used, or was written to.
            node.value = node.value.args[0]
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            written = ast.Name(node.target.id, ast.Load())
            return self._and_then(node, self._seen(written, f"{_symbol(node.op)}=", node))
        elif isinstance(node, (ast.Assign, ast.AugAssign)):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if isinstance(target, ast.Subscript) and isinstance(target.value, ast.Name):
                written = ast.Name(target.value.id, ast.Load())
                return self._and_then(node, self._call("see_written", node, *self._seen(written, "[...] =", node).args))
        return self._seen(node, label, node) if label else node


class _Loader(SourceFileLoader):
    """Neither reads nor writes a `.pyc`."""

    def __init__(self, name: str, path: str, files: WatchedFiles) -> None:
        super().__init__(name, path)
        self._files = files

    def get_code(self, fullname: str) -> CodeType:
        return self._files.compile(self.path)


class WatchedFiles:
    """The script, the modules beside it or in the working folder, and the packages that were named. A finder."""

    def __init__(self, script: str, packages: Sequence[str]) -> None:
        script = os.path.abspath(script)
        self._roots = tuple(os.path.join(os.path.realpath(one), "") for one in (os.path.dirname(script), "."))
        self._packages = packages
        # By path: the name in reports, which is the same on any machine.
        self._shown = {script: os.path.basename(script)}

    def place(self, frames: Iterable[tuple[FrameType, int]]) -> str:
        """The first of these frames and lines that is in a watched file, as `file.py:LINE`."""
        paths = ((frame.f_code.co_filename, line) for frame, line in frames)
        return next((f"{self._shown[path]}:{line}" for path, line in paths if path in self._shown), "?")

    def compile(self, path: str) -> CodeType:
        """The file's code, rewritten."""
        with open(path, "rb") as file:
            tree = _Rewriter(self._shown[path]).visit(ast.parse(file.read(), path))
        return compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True)

    def _is_local(self, path: str) -> bool:
        # A Python and its packages may lie below the working folder too.
        is_installed = path.startswith(_LIBRARY) or bool({"site-packages", "dist-packages"} & set(path.split(os.sep)))
        return path.startswith(self._roots) and not is_installed

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        """A spec that rewrites the module, if it is watched."""
        top = name.partition(".")[0]
        spec = None if top in ("paddle", "paddle_compat") else PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None or type(spec.loader) is not SourceFileLoader:
            return None
        if top not in self._packages and not self._is_local(os.path.realpath(spec.origin)):
            return None
        self._shown[spec.origin] = name.replace(".", "/") + (
            "/__init__.py" if spec.submodule_search_locations else ".py"
        )
        spec.loader = _Loader(name, spec.origin, self)
        return spec
