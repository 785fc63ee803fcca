"""Runs the user's modules with every expression passed through `Notes.see`."""

from __future__ import annotations

import ast
import builtins
import collections
import copy
import functools
import sys
import sysconfig
import types
from collections.abc import Collection, Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from pathlib import Path
from typing import Any

from ... import tensor
from ..._core.tensor import Tensor
from ..._ir.variable import Variable
from ...nn import Layer
from .kinds import Kind, SizeNumber, SizeVector, kind_of

_HOOK = "__paddle_compat_see__"
_WATCHED = {
    *(ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.BinOp, ast.UnaryOp),
    *(ast.IfExp, ast.BoolOp, ast.Compare, ast.ListComp),
}
# Annotations may be kept as text, and patterns and the fields of f-strings must stay what they are.
_LEFT_ALONE = ("annotation", "returns", "pattern", "type_params", "ctx", "op", "ops")
_MOST_EXAMPLES = 256
_PURE = ("str", "int", "len", "min", "max", "tuple", "type", "format", "join", "lower", "item", "index")


def key_of(module: str, node: Any) -> str:
    """What names an expression or a statement, in any parse of its file."""
    if isinstance(node, ast.stmt):
        return f"{module}:{node.lineno}:{node.col_offset}"
    return f"{module}:{node.lineno}:{node.col_offset}:{node.end_lineno}:{node.end_col_offset}"


def _seen(module: str, node: Any, value: ast.expr) -> ast.Call:
    at = {"lineno": node.lineno, "col_offset": node.col_offset}
    at.update(end_lineno=node.end_lineno, end_col_offset=node.end_col_offset)
    name, key = ast.Name(_HOOK, ast.Load(), **at), ast.Constant(key_of(module, node), **at)
    return ast.Call(name, [key, value], [], **at)


def _instrument(module: str, node: Any) -> Any:
    for field in () if isinstance(node, ast.JoinedStr) else node._fields:
        value = getattr(node, field, None)
        if field in _LEFT_ALONE:
            continue
        if isinstance(value, ast.AST):
            setattr(node, field, _instrument(module, value))
        elif isinstance(value, list):
            items = []
            for item in value:
                if isinstance(item, ast.stmt) and not _comes_first(item):
                    note = _seen(module, item, ast.copy_location(ast.Constant(None), item))
                    items.append(ast.copy_location(ast.Expr(note), item))
                if isinstance(item, ast.AugAssign):
                    items += _read_of_target(module, item)
                items.append(_instrument(module, item) if isinstance(item, ast.AST) else item)
            value[:] = items
    if type(node) in _WATCHED and type(getattr(node, "ctx", None)) not in (ast.Store, ast.Del):
        return _seen(module, node, node)
    return node


def _comes_first(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.ImportFrom):
        return statement.module == "__future__"
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def is_repeatable(node: ast.AST) -> bool:
    """Whether computing an expression once more changes nothing."""
    calls = (part.func for part in ast.walk(node) if isinstance(part, ast.Call))
    is_pure = all(getattr(function, "id", getattr(function, "attr", "")) in _PURE for function in calls)
    return is_pure and not any(isinstance(part, ast.NamedExpr) for part in ast.walk(node))


def _read_of_target(module: str, statement: ast.AugAssign) -> list[ast.stmt]:
    """`x += y` reads `x` too, in no expression that could be wrapped. Read it once more, if that changes nothing."""
    if not is_repeatable(statement.target):
        return []
    read: Any = copy.deepcopy(statement.target)
    read.ctx = ast.Load()
    return [ast.copy_location(ast.Expr(_seen(module, read, read)), statement)]


class Notes:
    """What the watched code has done."""

    def __init__(self) -> None:
        self.kinds: dict[str, set[Kind]] = collections.defaultdict(set)
        self.examples: dict[str, dict[int, Layer]] = collections.defaultdict(dict)  # The layers that it gave.
        self.in_model: set[str] = set()  # The keys that were reached while a layer was built or called.
        self.depth = 0
        self.input_ranks: dict[int, set[int]] = collections.defaultdict(set)  # By the id of a layer.
        self.layer_classes: set[type] = set()
        self.files: dict[str, Path] = {}

    def see(self, key: str, value: Any) -> Any:
        """Note the kind of a value, and pass it on."""
        if issubclass(kind := type(value), Variable):  # jit.save is at work.
            return value
        self.kinds[key].add(kind_of(value))
        if self.depth:
            self.in_model.add(key)
        if issubclass(kind, Layer) and len(self.examples[key]) < _MOST_EXAMPLES:
            self.examples[key][id(value)] = value
        return _shape_that_says_so if value is tensor.shape else value

    def compile(self, module: str, path: str, source: bytes | str) -> types.CodeType:
        """The code of a module that reports to these notes."""
        self.files[module] = Path(path)
        setattr(builtins, _HOOK, self.see)
        return compile(_instrument(module, ast.parse(source, path)), path, "exec", dont_inherit=True)


# Not inside the import hook: sysconfig's first answer takes an import of its own.
_HOMES = Path(sysconfig.get_path("stdlib")).resolve(), Path(__file__).resolve().parents[2]


def is_installed(path: str) -> bool:
    """Whether a file belongs to Python, to an installed package or to this one, and not to the user's project."""
    file = Path(path).resolve()
    return bool({"site-packages", "dist-packages"} & set(file.parts)) or any(map(file.is_relative_to, _HOMES))


class _Loader(SourceFileLoader):
    notes: Notes

    def get_code(self, fullname: str) -> types.CodeType:
        return self.notes.compile(self.name, self.path, self.get_data(self.path))


class _Finder:
    def __init__(self, notes: Notes, packages: Collection[str]) -> None:
        self.notes, self.packages = notes, packages

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        others = (finder for finder in sys.meta_path if finder is not self and hasattr(finder, "find_spec"))
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if spec is None or type(spec.loader) is not SourceFileLoader or spec.origin is None:
            return spec
        if name.partition(".")[0] in self.packages or not is_installed(spec.origin):
            spec.loader = _Loader(name, spec.origin)
            spec.loader.notes = self.notes
        return spec


def _as(kind: type[Tensor], value: Any) -> Any:
    if isinstance(value, Tensor):
        value.__class__ = kind
    return value


@functools.wraps(tensor.shape)
def _shape_that_says_so(*args: Any, **kwargs: Any) -> Any:
    return _as(SizeVector, tensor.shape(*args, **kwargs))


def _follow_sizes() -> None:
    """Have what comes of `paddle.shape` by indexing and arithmetic be of a class that says so."""
    item = Tensor.__getitem__

    def arithmetic(self: Any, method: Any, other: Any) -> Any:
        result = method(self, other)
        return _as(SizeNumber, result) if isinstance(other, (int, float, SizeNumber)) else result

    for name in "add sub mul truediv floordiv mod radd rsub rmul rtruediv rfloordiv rmod".split():
        setattr(SizeNumber, f"__{name}__", functools.partialmethod(arithmetic, getattr(Tensor, f"__{name}__")))

    def getitem(self: Any, index: Any) -> Any:
        return _as({int: SizeNumber, slice: SizeVector}.get(type(index), Tensor), item(self, index))

    SizeVector.__getitem__ = getitem  # type: ignore[attr-defined]


def watch(notes: Notes, packages: Collection[str]) -> None:
    """From now on, have the project's modules and these packages report to `notes` as they are imported."""
    _follow_sizes()
    sys.meta_path.insert(0, _Finder(notes, packages))
