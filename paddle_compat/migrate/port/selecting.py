"""Chooses the definitions that go into the port.

What ran in a model is taken, with all that it used. So is every module whose own layers were built. What only code
that did not run refers to is taken if it is small. A package is otherwise too entangled to leave behind.
"""

from __future__ import annotations

import ast
import collections
import functools
import sys
import types
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...nn import BatchNorm, BatchNorm2D, Layer
from .source import FUNCTIONS, Imported, Source, bound_by, is_paddles, walk_scope
from .watching import Notes

_MOST_LINES_FOR_UNRUN_CODE = 300
_EVERYONE_HAS = {*sys.stdlib_module_names, "torch", "numpy"}


class Item(NamedTuple):
    """A name at the top of a module, or with an empty name the module itself."""

    module: str
    name: str = ""


def _stores(statement: ast.stmt) -> set[str]:
    """The names that a statement at the top of a module binds or changes."""
    found = set()
    for node in (
        [statement] if isinstance(statement, (*FUNCTIONS, ast.ClassDef)) else [statement, *walk_scope(statement)]
    ):
        found.add(bound_by(node))
        subjects = [node] if isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del)) else []
        if isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
            subjects = [call.func, *call.args]
        for subject in subjects:
            while isinstance(subject, (ast.Attribute, ast.Subscript)):
                subject = subject.value
            found.add(getattr(subject, "id", None))
    return set(filter(None, found))


def is_main_guard(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and ast.unparse(statement.test) == "__name__ == '__main__'"


@functools.cache
def _uses_paddle(package: str) -> bool:
    modules = [module for name, module in list(sys.modules.items()) if name.partition(".")[0] == package]
    return any(is_paddles(value) for module in modules for value in list(getattr(module, "__dict__", {}).values()))


class Selection:
    """The items that are taken, and the statements and imports that they come to."""

    def __init__(self, notes: Notes, script_name: str) -> None:
        self.notes, self.script_name = notes, script_name
        self.sources: dict[str, Source] = {}
        self.taken: set[Item] = set()
        self.deferred: set[Item] = set()  # Other packages that only unrun code imports. Their imports move into it.
        self.packages: set[str] = set()  # The other packages that the port imports.
        self._roots = {name.partition(".")[0] for name in notes.files}
        self._units = functools.cache(self._find_units)
        self._needs = functools.cache(self._find_needs)

    def is_project(self, module: str) -> bool:
        return module in self.sources or module.partition(".")[0] in self._roots

    def source(self, module: str) -> Source | None:
        """None for a module that has no file of its own, or was not imported."""
        if module not in self.sources and module in self.notes.files and module in sys.modules:
            name = self.script_name if module == "__main__" else module
            self.sources[module] = Source(
                module, sys.modules[module], self.notes.files[module].read_bytes(), self.notes, name
            )
        return self.sources.get(module)

    def _find_units(self, source: Source) -> dict[str, list[ast.stmt]]:
        """The statements that make each name of a module what it is. A patch of Paddle has a name of its own."""
        units: dict[str, list[ast.stmt]] = collections.defaultdict(list)
        assigned = source.bindings(source.tree)[0]
        for statement in source.tree.body:
            target = statement.targets[0] if isinstance(statement, ast.Assign) else None
            if isinstance(target, ast.Attribute) and (owner := source.paddle_name(target.value)):
                if owner[1] is not Layer and any(owner[1] in kind.__mro__ for kind in self.notes.layer_classes):
                    units["<patches>"].append(statement)
            elif not is_main_guard(statement):
                names = _stores(statement) & assigned
                if source.key == "__main__" and not isinstance(statement, (*FUNCTIONS, ast.ClassDef, ast.Assign)):
                    names = set()  # A script's own work.
                for name in names - {"__all__"} or ["<effects>"] * (not names):
                    units[name].append(statement)
        return units

    def target(self, found: Imported) -> Item:
        """What an import stands for."""
        if found.member is None:
            return Item(found.loaded)
        owner, child = sys.modules.get(found.module), f"{found.module}.{found.member}"
        is_module = child in sys.modules and getattr(owner, found.member, sys.modules[child]) is sys.modules[child]
        return Item(child) if is_module else Item(found.module, found.member)

    def _origins(self, source: Source, name: str) -> list[Item]:
        """Where a name at the top of a module is imported from."""
        assigned, imported = source.bindings(source.tree)
        found = [self.target(one) for one in imported.get(name, ()) if not one.is_paddle and source.seen(one.statement)]
        if name not in assigned and name not in imported:
            for star in imported.get("*", ()):
                module = sys.modules.get(star.module)
                if not star.is_paddle and name in getattr(module, "__all__", dir(module)):
                    found = [self.target(star._replace(member=name))]
        return found

    def references(self, source: Source, node: ast.Name) -> list[Item]:
        """The items that a name stands for, with those that the attributes after it pick out of modules."""
        scope, top = source.scope_of(node), node
        if source.paddle_name(node):
            return []
        if scope is source.tree:
            is_bound = node.id in vars(source.module) or node.id in source.bindings(scope)[1]
            items = [Item(source.key, node.id)] if is_bound and not node.id.startswith("__") else []
            value = vars(source.module).get(node.id)
        else:
            imports = source.bindings(scope)[1].get(node.id, ())
            items = [self.target(found) for found in imports]
            value = sys.modules.get(imports[0].module) if imports else None
            value = getattr(value, imports[0].member, None) if imports and imports[0].member else value
        while isinstance(value, types.ModuleType) and self.is_project(value.__name__):
            if not isinstance(top := source.parents[top], ast.Attribute):
                break
            items.append(Item(value.__name__, top.attr))
            value = getattr(value, top.attr, None)
            if isinstance(value, types.ModuleType) and value.__name__ == ".".join(items[-1]):
                items.append(Item(value.__name__))
        return items

    def is_needed(self, source: Source, node: ast.AST) -> bool:
        """Whether a node ran, other than in a layer's methods for saving, loading and the like."""
        if source.ran_in_model(node):
            return True
        owner = source.owner(node) if source.function(node) else None
        is_method = owner is not None and issubclass(source.live_class(owner) or object, Layer)
        return bool(source.seen(node)) and not is_method

    def _find_needs(self, item: Item) -> tuple[set[Item], set[Item], int]:
        """What an item used, what it only refers to, and its length."""
        if not self.is_project(item.module):
            return set(), set(), 0
        source, parent = self.source(item.module), item.module.rpartition(".")[0]
        used = {Item(item.module)} if item.name else {Item(parent)} if parent else set()
        if source is None:
            return used, set(), 0
        if not item.name:
            return used | {Item(item.module, "<patches>")}, set(), 0
        unused, statements = set(), self._units(source).get(item.name, [])
        used.update(self._origins(source, item.name))
        used.update(Item(item.module, name) for name in self._set_ups_of(source, item.name))
        for node in (node for statement in statements for node in ast.walk(statement)):
            if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Store):
                is_needed = source.key not in self.notes.files or self.is_needed(source, node)  # Or it builds a model.
                (used if is_needed else unused).update(self.references(source, node))
        return used, unused, sum(one.end_lineno - one.lineno + 1 for one in statements)  # type: ignore[operator]

    def _set_ups_of(self, source: Source, name: str) -> Iterator[str]:
        """The functions without arguments that gave a value to a global that starts as None, such as a logger."""
        if not any(ast.unparse(statement) == f"{name} = None" for statement in self._units(source).get(name, ())):
            return
        for top in source.tree.body:
            if isinstance(top, ast.FunctionDef) and len(top.args.args) == len(top.args.defaults):
                stores = [source.parents[node] for node in walk_scope(top) if bound_by(node) == name]
                if name not in source.bindings(top)[0] and any(
                    source.seen(one) and not source.ran_in_model(one) for one in stores
                ):
                    yield top.name

    def set_ups(self, source: Source) -> list[str]:
        """The functions of a module that something outside the port had called."""
        names = [item.name for item in self.taken if item.module == source.key]
        return sorted({function for name in names for function in self._set_ups_of(source, name)})

    def obstacle(self, item: Item) -> str | None:
        """Why an item can never be taken."""
        package = item.module.partition(".")[0]
        if self.is_project(item.module):
            return None if item.module in sys.modules or item.module in self.sources else "the script never imported it"
        if package not in _EVERYONE_HAS and _uses_paddle(package):
            return f"it needs Paddle: pass --package {package}"
        if item.name and (source := self.source(item.module)):
            return next(filter(None, map(self.obstacle, self._origins(source, item.name))), None)
        return None

    def why_not(self, item: Item) -> str:
        source = self.source(item.module) if item.name else None
        origins = self._origins(source, item.name) if source else []
        reason = self.obstacle(item) or next(filter(None, map(self.obstacle, origins)), None)
        return reason or "no model used it, and it needs much else"

    def _closure(self, start: Item, is_optional: bool) -> set[Item] | None:
        found, waiting, length = set(), [start], 0
        while waiting:
            if (item := waiting.pop()) in found or item in self.taken:
                continue
            package = item.module.partition(".")[0]
            is_new = not self.is_project(item.module) and package not in _EVERYONE_HAS | self.packages
            if is_optional and (is_new or self.obstacle(item)):
                return None
            source = self.source(item.module) if item.name else None
            if any(map(self.obstacle, [item, *(self._origins(source, item.name) if source else ())])):
                continue
            used, unused, lines = self._needs(item)
            found.add(item)
            waiting += [*used, *unused] if is_optional else used
            if is_optional and (length := length + lines) > _MOST_LINES_FOR_UNRUN_CODE:
                return None
        return found

    def _take(self, items: Iterable[Item], is_optional: bool = False) -> None:
        for item in sorted(items):
            self.taken |= (found := self._closure(item, is_optional) or set())
            others = {one.module.partition(".")[0] for one in found if not self.is_project(one.module)}
            self.packages |= others - set(sys.stdlib_module_names) - {"torch"}

    def _ran_in_models(self) -> Iterator[Item]:
        for module in {key.partition(":")[0] for key in self.notes.in_model}:
            for node in ast.walk(source.tree) if (source := self.source(module)) else ():
                if isinstance(node, FUNCTIONS[:2]) and any(map(source.ran_in_model, node.body)):
                    top = [node, *source.ancestors(node)][-2]
                    yield from (Item(module, name) for name in _stores(top))

    def _factories(self) -> Iterator[Item]:
        """The functions, outside the script, that were seen to give a layer."""
        for module in {key.partition(":")[0] for key in self.notes.examples} - {"__main__"}:
            for top in source.tree.body if (source := self.source(module)) else ():
                returned = [node.value for node in walk_scope(top) if isinstance(node, ast.Return) and node.value]
                if isinstance(top, ast.FunctionDef) and any(map(source.examples, returned)):
                    yield Item(module, top.name)

    def choose(self, builders: Source) -> None:
        """Take what these functions, which build the models, need."""
        self.sources[builders.key] = builders
        roots = {*self._ran_in_models(), *self._factories()}
        homes = {kind.__module__ for kind in self.notes.layer_classes} - {"__main__"}
        for source in [builders, *filter(None, map(self.source, homes))]:
            roots.update(Item(source.key, name) for name in self._units(source))
        self._take(roots)
        referred = {item for one in self.taken for item in self._needs(one)[1]}
        self._take(referred, is_optional=True)
        for item in referred - self.taken:
            source = self.source(item.module) if item.name else None
            origins = self._origins(source, item.name) if source else [item]
            is_other = origins and not any(self.is_project(one.module) or self.obstacle(one) for one in origins)
            if is_other and not (source and item.name in source.bindings(source.tree)[0]):
                self.deferred.add(item)
        while passed_on := set(self._passed_on()) - self.taken:
            self.taken |= passed_on

    def _passed_on(self) -> Iterator[Item]:
        """Imports of what was taken stay, for registries, `eval` and the packages' own names."""
        for source in self.modules():
            imported = source.bindings(source.tree)[1]
            for name in [*imported, *(vars(source.module) if "*" in imported else ())]:
                origins = [one for one in self._origins(source, name) if self.is_project(one.module)]
                if origins and origins[-1] in self.taken and name not in self._units(source):
                    yield Item(source.key, name)

    def modules(self) -> list[Source]:
        names = sorted(item.module for item in self.taken if not item.name and self.is_project(item.module))
        return [source for name in names if (source := self.source(name))]

    @functools.cached_property
    def tells_norms_apart(self) -> bool:
        """Whether a test of types takes one of `BatchNorm` and `BatchNorm2D` and not the other. torch has one class."""
        tests = (
            {
                named[1]
                for part in ast.walk(node.args[1])
                if (named := source.paddle_name(part)) and isinstance(named[1], type)
            }
            for source in self.modules()
            for node in ast.walk(source.tree)
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "isinstance"
        )
        return any((BatchNorm in named) != (BatchNorm2D in named) for named in tests)

    def statements(self, source: Source) -> set[ast.stmt]:
        """Those at the top of a module that are taken. One that only imports is left to `keeps`."""
        units = self._units(source)
        return {one for name in units if Item(source.key, name) in self.taken for one in units[name]}

    def keeps(self, source: Source, name: str, found: Imported) -> bool:
        """Whether one name of an import statement stays."""
        target = Item(found.module) if name == "*" else self.target(found)
        if found.is_paddle or self.obstacle(target):
            return False
        if self.is_project(found.module):
            is_reached = target in self.taken
        else:
            is_reached = found.module == "__future__" or name == "*" or bool(source.function(found.statement))
            return is_reached or Item(source.key, name) in self.taken
        return is_reached
