"""One file of the user's: its text, its tree, its scopes, and which of its names are Paddle's."""

from __future__ import annotations

import ast
import functools
import importlib
import importlib.util
import io
import itertools
import tokenize
import types
from collections.abc import Iterator
from typing import Any, NamedTuple

from .kinds import Kind
from .watching import Notes, key_of

MISSING = object()
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_SCOPES = (*FUNCTIONS, ast.ClassDef, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_ROOTS = ("paddle", "paddle_compat")


class Untranslatable(Exception):
    """The reason why a statement is marked."""


class Imported(NamedTuple):
    """A name that an import binds. `member` is None for a module, and `loaded` is the module that it runs."""

    module: str
    member: str | None
    loaded: str
    statement: Any
    alias: ast.alias

    @property
    def is_paddle(self) -> bool:
        return self.module.partition(".")[0] in _ROOTS


def look_up(dotted: str) -> Any:
    """Paddle's object of this name, which starts after `paddle.`, or MISSING."""
    value, path = importlib.import_module("paddle"), "paddle"
    for part in dotted.split(".") if dotted else ():
        path += f".{part}"
        try:
            value = getattr(value, part) if hasattr(value, part) else importlib.import_module(path)
        except ImportError:
            return MISSING
    return value


def is_paddles(value: Any) -> bool:
    """Whether this is one of Paddle's modules, classes or functions."""
    if isinstance(value, types.ModuleType):
        return value.__name__.partition(".")[0] in _ROOTS
    return isinstance(value, (type, types.FunctionType)) and str(value.__module__).partition(".")[0] in _ROOTS


def paddle_class(kind: type) -> type | None:
    """The nearest of Paddle's own classes among this one and its bases."""
    return next(filter(is_paddles, kind.__mro__), None)


def chain(node: ast.AST) -> tuple[ast.AST, list[str]]:
    """`a.b.c` as the node of `a` and `["b", "c"]`."""
    names: list[str] = []
    while isinstance(node, ast.Attribute):
        node, names = node.value, [node.attr, *names]
    return node, names


def walk_scope(node: ast.AST) -> Iterator[Any]:
    """What is below a node, as far as the functions, classes and comprehensions in it, which are included."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, _SCOPES):
            yield from walk_scope(child)


def bound_by(node: ast.AST) -> str | None:
    """The name that a node binds, other than by importing it."""
    if isinstance(node, ast.Name):
        return None if isinstance(node.ctx, ast.Load) else node.id
    if isinstance(node, ast.arg):
        return node.arg
    return node.name if isinstance(node, (*FUNCTIONS[:2], ast.ClassDef, ast.ExceptHandler)) else None


class Source:
    """A module's source, with what was noted while it ran."""

    def __init__(self, key: str, module: types.ModuleType, data: bytes, notes: Notes, name: str | None = None) -> None:
        self.key, self.module, self.notes, self.name = key, module, notes, name or key
        self.is_package = hasattr(module, "__path__")
        self.encoding = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
        self.text = (file := io.TextIOWrapper(io.BytesIO(data), self.encoding)).read()
        self.newline = file.newlines if isinstance(file.newlines, str) else "\n"
        self.lines = self.text.split("\n")
        self._line_starts = [0, *itertools.accumulate(len(line) + 1 for line in self.lines)]
        self.tree = ast.parse(self.text)
        self.parents: dict[Any, Any] = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)
        }
        self._bindings: dict[ast.AST, tuple[set[str], dict[str, list[Imported]]]] = {}

    @property
    def path(self) -> str:
        """Where the ported file goes."""
        return self.name.replace(".", "/") + ("/__init__.py" if self.is_package else ".py")

    def saved(self, text: str) -> bytes:
        """A text in the encoding and with the line ends of this file."""
        return text.replace("\n", self.newline).encode(self.encoding)

    def offset(self, line: int, column: int) -> int:
        """The place in the text of one of `ast`'s positions, whose columns count bytes."""
        text = self.lines[line - 1]
        return self._line_starts[line - 1] + (column if text.isascii() else len(text.encode()[:column].decode()))

    def span(self, node: Any) -> tuple[int, int]:
        """Where a node starts and ends in the text, with its decorators."""
        start = self.offset(node.lineno, node.col_offset)
        if decorators := getattr(node, "decorator_list", None):
            start = self.text.rindex("@", 0, self.span(decorators[0])[0])
        return start, self.offset(node.end_lineno, node.end_col_offset)

    def segment(self, node: Any) -> str:
        start, end = self.span(node)
        return self.text[start:end]

    def indent(self, node: Any) -> str:
        """That of the line where a node starts."""
        line = self.lines[node.lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    @functools.cached_property
    def comments(self) -> dict[int, str]:
        """By line."""
        tokens = tokenize.generate_tokens(io.StringIO(self.text).readline)
        return {token.start[0]: token.string for token in tokens if token.type == tokenize.COMMENT}

    def seen(self, node: ast.AST) -> set[Kind]:
        """The kinds that an expression had. For a statement, this is empty only if it never ran."""
        return self.notes.kinds.get(key_of(self.key, node), set())

    def ran_in_model(self, node: ast.AST) -> bool:
        return key_of(self.key, node) in self.notes.in_model

    def examples(self, node: ast.AST) -> list[Any]:
        """Some of the layers that an expression gave."""
        return list(self.notes.examples.get(key_of(self.key, node), {}).values())

    def ancestors(self, node: ast.AST) -> Iterator[Any]:
        while node in self.parents:
            yield (node := self.parents[node])

    def scopes(self, node: ast.AST) -> Iterator[Any]:
        """The functions, classes and comprehensions whose names a node can see, innermost first, then the module."""
        is_inside = False
        for child, parent in zip([node, *self.ancestors(node)], self.ancestors(node)):
            if isinstance(parent, (*FUNCTIONS, ast.ClassDef)):
                in_body = child is parent.body if isinstance(parent, ast.Lambda) else isinstance(child, ast.stmt)
                if in_body and not (is_inside and isinstance(parent, ast.ClassDef)):
                    yield parent
                is_inside |= in_body
            elif isinstance(parent, (*_SCOPES, ast.Module)):
                yield parent

    def function(self, node: ast.AST) -> Any:
        """The innermost `def` in whose body a node is, or None. There, it does not run on import."""
        return next((scope for scope in self.scopes(node) if isinstance(scope, FUNCTIONS[:2])), None)

    def statements_above(self, node: ast.AST) -> Iterator[Any]:
        """Those of its function that have run before a node does, nearest first."""
        function = self.function(node)
        for place in [node, *self.ancestors(node)]:
            if isinstance(place, ast.stmt) and function and self.function(place) is function:
                for field in ("body", "orelse"):
                    if place in (block := getattr(self.parents[place], field, ())):
                        yield from reversed(block[: block.index(place)])

    def imports(self, statement: Any) -> Iterator[tuple[str, Imported]]:
        """The names that a statement binds by importing."""
        if isinstance(statement, ast.Import):
            for alias in statement.names:
                module = alias.name if alias.asname else alias.name.partition(".")[0]
                yield alias.asname or module, Imported(module, None, alias.name, statement, alias)
        elif isinstance(statement, ast.ImportFrom):
            module = "." * statement.level + (statement.module or "")
            try:
                module = importlib.util.resolve_name(module, self.module.__package__)
            except ImportError:
                module = module.strip(".")
            for alias in statement.names:
                yield alias.asname or alias.name, Imported(module, alias.name, module, statement, alias)

    def bindings(self, scope: ast.AST) -> tuple[set[str], dict[str, list[Imported]]]:
        """The names that a scope assigns or defines, and those that it imports."""
        if scope not in self._bindings:
            nodes = list(walk_scope(scope))
            outer = {name for node in nodes if isinstance(node, (ast.Global, ast.Nonlocal)) for name in node.names}
            imported: dict[str, list[Imported]] = {}
            for name, found in itertools.chain.from_iterable(map(self.imports, nodes)):
                imported.setdefault(name, []).append(found)
            self._bindings[scope] = set(filter(None, map(bound_by, nodes))) - outer, imported
        return self._bindings[scope]

    def scope_of(self, node: ast.Name) -> Any:
        """Where a name is bound. The module, if nowhere nearer."""
        scopes = (scope for scope in self.scopes(node) if any(node.id in names for names in self.bindings(scope)))
        return next(scopes, self.tree)

    def paddle_name(self, node: ast.AST) -> tuple[str, Any] | None:
        """If a name, or a chain of attributes on one, is Paddle's: its path after `paddle.`, and its object."""
        root, attributes = chain(node)
        if not isinstance(root, ast.Name):
            return None
        scope = self.scope_of(root)
        assigned, imported = self.bindings(scope)
        live = vars(self.module).get(root.id, MISSING) if scope is self.tree else MISSING
        paths = [
            [*found.module.split(".")[1:], *filter(None, [found.member])]
            for found in imported.get(root.id, ())
            if found.is_paddle
        ]
        for path in paths:
            if live is MISSING or look_up(".".join(path)) is live:
                dotted = ".".join([*path, *attributes])
                return dotted, look_up(dotted)
        if root.id in assigned or not is_paddles(live):
            return None
        # It came from Paddle through another module of the project, or by a star.
        path = live.__name__.split(".")[isinstance(live, types.ModuleType) :]
        value = functools.reduce(lambda owner, name: getattr(owner, name, MISSING), attributes, live)
        return ".".join([*path, *attributes]), value

    def live_class(self, definition: ast.ClassDef) -> type | None:
        """The class that a definition made, or failing that the first of its bases that is known."""
        made = vars(self.module).get(definition.name) if self.parents[definition] is self.tree else None
        if isinstance(made, type) and made.__module__ == self.key:
            return made
        for base in definition.bases:
            found = [kind.callable for kind in self.seen(base)] or [(self.paddle_name(base) or (None, None))[1]]
            if isinstance(found[0], type):
                return found[0]
        return None

    def owner(self, node: ast.AST) -> ast.ClassDef | None:
        """The innermost class that a node is in."""
        return next((parent for parent in self.ancestors(node) if isinstance(parent, ast.ClassDef)), None)
