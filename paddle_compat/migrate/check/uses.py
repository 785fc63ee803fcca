"""Finds where code names something of Paddle's, through any alias."""

from __future__ import annotations

import ast
import contextlib
import functools
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from ..._alias.finder import PACKAGE
from ..._alias.namespaces import paddle_name, public_names
from .. import support
from . import guards, members

_judge = functools.cache(support.judge)


class Alias(NamedTuple):
    """What a variable holds: a full Paddle name, and the part of it that was imported as a module."""

    name: str
    module: str = "paddle"

    def below(self, *attributes: str) -> Alias:
        return Alias(".".join([self.name, *attributes]), self.module)


# Only the variables that hold a name of Paddle's or an object of its classes.
# Binding one to anything else removes it.
Scope = dict[str, Alias | members.Kinds]
Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


class Call(NamedTuple):
    """The arguments of a call, where all can be seen."""

    positional: int
    keywords: frozenset[str]


class Use(NamedTuple):
    """One mention of a Paddle name."""

    verdict: support.Verdict
    line: int
    cell: int | None
    handled: tuple[type, ...]  # The errors that do no harm here. In code that is not reached, that is all.
    is_import: bool
    call: Call | None
    owner: str | None  # The module's function or class that it is in, unless a decorator may register that.
    is_certain: bool  # Whether it runs whenever its module does.

    @property
    def is_guarded(self) -> bool:
        """Whether the name fails, and the script goes on."""
        return self.verdict.failure is not None and issubclass(self.verdict.failure, self.handled)


def _is_paddle(module: str) -> bool:
    return module.partition(".")[0] in ("paddle", PACKAGE)


def _merged(*scopes: Scope) -> Scope:
    """After a branch, a variable may hold what any arm gave it. The first arm wins."""
    merged = {name: alias for scope in reversed(scopes) for name, alias in scope.items()}
    return {
        name: held
        for name, held in merged.items()
        if isinstance(held, Alias) or all(scope.get(name) == held for scope in scopes)  # A class must be evident.
    }


def _is_followed(target: ast.AST) -> bool:
    return isinstance(target, ast.Name) or (
        isinstance(target, ast.Attribute) and getattr(target.value, "id", "") == "self"
    )


def _arguments(call: ast.Call) -> Call | None:
    keywords = frozenset(keyword.arg or "**" for keyword in call.keywords)
    is_open = "**" in keywords or any(isinstance(argument, ast.Starred) for argument in call.args)
    return None if is_open else Call(len(call.args), keywords)


def _star_names(module: str) -> Iterable[str]:
    ours = _judge(module, module).member
    names = getattr(ours, "__all__", None) or [name for name in dir(ours) if not name.startswith("_")]
    return {*names, *public_names().get(module, ())}


class Scanner:
    """Reads the statements of one module or notebook in the order in which they run."""

    def __init__(self, exports: Callable[[str, int], Scope], is_script: bool | None = None) -> None:
        self._is_script = is_script  # None if it may be both run and imported.
        self.exports = exports  # Gives the aliases of another module of the project, by its name and leading dots.
        self.uses: list[Use] = []
        self.patches: set[str] = set()  # The names that the code itself adds to Paddle's modules and classes.
        self.assigned: set[str] = set()  # The attributes that it gives to any object.
        self.imports: list[Use] = []  # Of other top-level modules.
        self.scope: Scope = {}
        self._owner: str | None = None
        self._is_certain = True
        self._cell: int | None = None
        self._handled: tuple[type, ...] = ()
        self._functions: list[tuple[Function, int | None, bool, str | None]] = []
        self._evaluates_annotations = True

    def read(self, tree: ast.Module, cell: int | None = None) -> None:
        """Read top-level code. `finish` reads the functions, when all the globals that they see are known."""
        self._cell = cell
        self._block(tree.body)

    def finish(self) -> None:
        """Read the functions that the current scope has defined."""
        functions, self._functions, outer = self._functions, [], self.scope
        declared: dict[Function, list[str]] = {
            function: [name for one in function.body if isinstance(one, ast.Global) for name in one.names]
            for function, *_ in functions
            if not isinstance(function, ast.Lambda)
        }
        # A function that imports into a global, on first use, goes before those that rely on it.
        self._is_certain = False
        for function, self._cell, is_dead, owner in sorted(functions, key=lambda one: not declared.get(one[0])):
            if owner != self._owner:  # Another class, with attributes of its own.
                outer = {name: held for name, held in outer.items() if not name.startswith("self.")}
            self._owner = owner
            self.scope, self._handled, given = dict(outer), (Exception,) * is_dead, function.args
            for parameter in (*given.posonlyargs, *given.args, *given.kwonlyargs, given.vararg, given.kwarg):
                self.scope.pop(parameter.arg if parameter else "", None)
            self._visit(function.body) if isinstance(function, ast.Lambda) else self._block(function.body)
            shared = [*declared.get(function, ()), *(name for name in self.scope if name.startswith("self."))]
            outer.update({name: self.scope[name] for name in shared if name in self.scope})
            self.finish()
        self.scope = outer

    # Names

    def _alias(self, node: ast.AST) -> Alias | None:
        attributes: list[str] = []
        while isinstance(node, ast.Attribute):
            attributes.insert(0, node.attr)
            node = node.value
        alias = None
        match node:
            case ast.Name(id=name):
                alias = held if isinstance(held := self.scope.get(name), Alias) else None
            case ast.Call(func=ast.Name(id="getattr"), args=[owner, ast.Constant(value=str(name))]):
                alias = (found := self._alias(owner)) and found.below(name)
            case ast.Call(func=function, args=[ast.Constant(value=str(name))]) if _is_paddle(name):
                is_import = guards.last_name(function) in ("import_module", "importorskip")
                alias = Alias(paddle_name(name), paddle_name(name)) if is_import else None
        return alias and alias.below(*attributes)

    def _kinds(self, node: ast.AST | None) -> members.Kinds:
        """The classes of the object that an expression gives, if they are evident."""
        match node:
            case ast.Name(id=name):
                return () if isinstance(held := self.scope.get(name, ()), Alias) else held
            case ast.Attribute(value=ast.Name(id="self"), attr=name):
                return () if isinstance(held := self.scope.get(f"self.{name}", ()), Alias) else held
            case ast.Attribute(value=owner, attr=name):
                return members.value_of(self._kinds(owner), name)
            case ast.Call(func=function) if alias := self._alias(function):
                return members.result_of(found.member) if (found := _judge(*alias)).name == alias.name else ()
            case ast.Call(func=ast.Attribute(value=owner, attr=name)):
                return members.call_of(self._kinds(owner), name)
        return ()

    def _look_up(self, node: ast.AST, *attributes: str) -> support.Verdict | None:
        if attributes and (kinds := self._kinds(node)):
            return members.failure_of(kinds, attributes[0])
        return (alias := self._alias(node)) and _judge(*alias.below(*attributes))

    def _use(self, verdict: support.Verdict, line: int, is_import: bool = False, call: Call | None = None) -> Use:
        return Use(verdict, line, self._cell, self._handled, is_import, call, self._owner, self._is_certain)

    def _note(self, alias: Alias, line: int, is_import: bool = False, call: Call | None = None) -> Use:
        verdict = _judge(*alias)
        if is_import and verdict.failure is AttributeError:
            verdict = verdict._replace(failure=ImportError)
        if call and not verdict.failure and (keyword := members.unknown_keyword(verdict.member, call.keywords)):
            verdict = support.Verdict(f"{verdict.name}({keyword}=)", None, TypeError, "it takes no such argument")
        self.uses.append(self._use(verdict, line, is_import, call))
        return self.uses[-1]

    def _bind(self, name: str, alias: Alias | members.Kinds | None) -> None:
        self.scope.update({name: alias}) if alias else self.scope.pop(name, None)

    def _import(self, alias: Alias, line: int) -> bool:
        """Note an import. False if it fails and the script goes on without it."""
        use = self._note(alias, line, is_import=True)
        return not (use.is_guarded and use.verdict.failure is ImportError)

    def _note_import(self, module: str, line: int) -> None:
        if module and not _is_paddle(module):
            self.imports.append(self._use(support.Verdict(module.partition(".")[0], None, ImportError), line, True))

    @contextlib.contextmanager
    def _inside(self, node: Any) -> Iterator[None]:
        before = self._owner
        if self._is_certain and before is None and not getattr(node, "decorator_list", True):
            self._owner = node.name
        yield
        self._owner = before

    @contextlib.contextmanager
    def _handling(self, *kinds: type) -> Iterator[None]:
        before, self._handled = self._handled, (*self._handled, *kinds)
        yield
        self._handled = before

    def _dead_if(self, is_dead: bool) -> contextlib.AbstractContextManager[None]:
        return self._handling(*(Exception,) * is_dead)

    # Any node

    def _visit(self, *nodes: Any) -> None:
        pending = list(reversed(nodes))  # No recursion: a long sum is a deep tree.
        while pending:
            node = pending.pop()
            kind = type(node)
            if kind is list:
                pending += reversed(node)
            elif not self.scope and isinstance(node, ast.expr) and kind is not ast.Lambda:
                continue  # Nothing of Paddle's is in sight.
            elif reader := _READERS.get(kind):
                pending.append(reader(self, node))
            elif isinstance(node, ast.AST):
                pending += [getattr(node, field) for field in reversed(node._fields) if field != "ctx"]

    def _block(self, body: list[ast.stmt]) -> None:
        before = self._handled
        for statement in body:
            if isinstance(statement, ast.If):
                taken = self._if(statement)
                if taken and isinstance(taken[-1], (ast.Return, ast.Continue, ast.Break)):
                    self._handled = (Exception,)  # As after `if not hasattr(...): return`.
            else:
                self._visit(statement)
        self._handled = before

    # Each reader below returns the parts of its node that are still to be read.

    def _name(self, node: ast.Name) -> None:
        if type(node.ctx) is not ast.Load:
            self.scope.pop(node.id, None)
        elif alias := self._alias(node):
            self._note(alias, node.lineno)

    def _attribute(self, node: ast.Attribute) -> Any:
        if not (alias := self._alias(node)):
            if type(node.ctx) is not ast.Load:
                self.assigned.add(node.attr)
            elif (kinds := self._kinds(node.value)) and (verdict := members.failure_of(kinds, node.attr)):
                self.uses.append(self._use(verdict, node.lineno))
            return node.value
        if type(node.ctx) is not ast.Load:
            self.patches.add(alias.name)
            return node.value
        self._note(alias, node.lineno)
        return None

    def _call(self, node: ast.Call) -> Any:
        if alias := self._alias(node.func):
            self._note(alias, node.lineno, call=_arguments(node))
            return [node.args, node.keywords]
        if alias := self._alias(node):
            self._note(alias, node.lineno, is_import=alias.name == alias.module)
            return None
        match node:
            case ast.Call(func=ast.Name(id="setattr"), args=[owner, ast.Constant(value=str(name)), _]):
                self.patches.update([found.below(name).name] if (found := self._alias(owner)) else [])
        return [node.func, node.args, node.keywords]

    def _assign(self, node: ast.Assign | ast.AnnAssign | ast.NamedExpr) -> None:
        value = node.value
        self._visit(value)
        for target in node.targets if isinstance(node, ast.Assign) else [node.target] * (value is not None):
            pairs = [(target, value)]
            if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple) and len(target.elts) == len(value.elts):
                pairs = list(zip(target.elts, value.elts))
            aliases = [(one.id, self._alias(held)) for one, held in pairs if held and isinstance(one, ast.Name)]
            objects = {ast.unparse(one): self._kinds(held) for one, held in pairs if _is_followed(one)}
            self._visit(target)
            for name, kinds in objects.items():
                self._bind(name, kinds)
            for name, alias in aliases:
                fails_quietly = alias and issubclass(_judge(*alias).failure or BaseException, self._handled)
                self._bind(name, None if fails_quietly else alias or objects[name])
                if alias and alias.name == alias.module:
                    self._note(alias, node.lineno, is_import=True)

    def _plain_import(self, node: ast.Import) -> None:
        for one in node.names:
            module, root = paddle_name(one.name), one.name.partition(".")[0]
            self._note_import(one.name, one.lineno)
            works = _is_paddle(one.name) and self._import(Alias(module, module), one.lineno)
            if one.asname:
                self._bind(one.asname, Alias(module, module) if works else None)
            else:
                self._bind(root, Alias("paddle") if _is_paddle(root) else None)

    def _from_import(self, node: ast.ImportFrom) -> None:
        names, source = [one.name for one in node.names], node.module or ""
        if source == "__future__" and "annotations" in names:
            self._evaluates_annotations = False
        if node.level or not _is_paddle(source):
            self._note_import("" if node.level else source, node.lineno)
            theirs = self.exports(source, node.level)
            self.scope.update({name: theirs[name] for name in theirs if name[0] != "_"} if names == ["*"] else {})
            for one in node.names:
                self._bind(one.asname or one.name, theirs.get(one.name))
            return
        module = Alias(paddle_name(source), paddle_name(source))
        for one in node.names:
            if one.name != "*":
                alias = module.below(one.name)
                self._bind(one.asname or one.name, alias if self._import(alias, one.lineno) else None)
            elif self._import(module, one.lineno):
                self.scope.update({name: module.below(name) for name in _star_names(module.name)})

    def _function(self, node: Function) -> None:
        given = node.args
        self._visit(getattr(node, "decorator_list", []), given.defaults, given.kw_defaults)
        with self._dead_if(not self._evaluates_annotations):
            self._visit(given.posonlyargs, given.args, given.kwonlyargs, getattr(node, "returns", None))
        with self._inside(node):
            self._functions.append((node, self._cell, Exception in self._handled, self._owner))
        self.scope.pop(getattr(node, "name", ""), None)

    def _class(self, node: ast.ClassDef) -> None:
        self._visit(node.decorator_list, node.bases, node.keywords)
        with self._inside(node):
            self._branch(node.body, is_certain=True)
        self.scope.pop(node.name, None)

    def _loop(self, node: ast.For | ast.AsyncFor | ast.While) -> None:
        self._visit(node.test) if isinstance(node, ast.While) else self._visit(node.iter, node.target)
        self._block(node.body)
        self._block(node.orelse)

    def _comprehension(self, node: Any) -> None:
        outer, self.scope = self.scope, dict(self.scope)
        self._visit([[loop.iter, loop.target, loop.ifs] for loop in node.generators])
        self._visit([getattr(node, field) for field in node._fields if field != "generators"])
        self.scope = outer

    def _branch(self, body: list[ast.stmt], is_dead: bool = False, is_certain: bool = False) -> Scope:
        """Read a block in a copy of the scope, and return that."""
        outer, self.scope = self.scope, dict(self.scope)
        was_certain, self._is_certain = self._is_certain, self._is_certain and is_certain
        with self._dead_if(is_dead):
            self._block(body)
        inner, self.scope, self._is_certain = self.scope, outer, was_certain
        return inner

    def _outcome(self, test: ast.expr) -> bool | None:
        is_main = isinstance(test, ast.Compare) and ast.unparse(test) == "__name__ == '__main__'"
        return self._is_script if is_main else guards.outcome(test, self._look_up)

    def _if(self, node: ast.If) -> list[ast.stmt]:
        """Returns the arm that is known to be taken."""
        self._visit(node.test)
        outcome = self._outcome(node.test)
        then = self._branch(node.body, outcome is False, outcome is True)
        otherwise = self._branch(node.orelse, outcome is True, outcome is False)
        if outcome is None:
            self.scope = _merged(then, otherwise)
            return []
        self.scope = then if outcome else otherwise
        return node.body if outcome else node.orelse

    def _choice(self, node: ast.IfExp) -> None:
        self._visit(node.test)
        outcome = self._outcome(node.test)
        for arm, is_dead in ((node.body, outcome is False), (node.orelse, outcome is True)):
            with self._dead_if(is_dead):
                self._visit(arm)

    def _and_or(self, node: ast.BoolOp) -> None:
        is_decided = False
        for value in node.values:
            with self._dead_if(is_decided):
                self._visit(value)
            is_decided = is_decided or self._outcome(value) is isinstance(node.op, ast.Or)

    def _try(self, node: ast.Try) -> None:
        caught = guards.caught_by([one.type for one in node.handlers if not guards.gives_up(one.body)], node.body)
        start = len(self.uses)
        with self._handling(*caught):
            self._block(node.body)
        tried = self.uses[start:]
        fails = any(issubclass(use.verdict.failure or bool, caught) for use in tried if not use.verdict.exists)
        # A fallback for another release is not reached if Paddle's names were all that could fail, and none does.
        succeeds = bool(tried) and not any(use.verdict.failure for use in tried) and guards.is_about_names(node)
        fallbacks = []
        for handler in node.handlers:
            self._visit(handler.type)
            fallbacks.append(self._branch(handler.body, succeeds))
        rest = self._branch(node.orelse, fails)
        self.scope = _merged(*fallbacks, self.scope) if fails else _merged(rest, *([] if succeeds else fallbacks))
        self._block(node.finalbody)

    def _with(self, node: ast.With | ast.AsyncWith) -> None:
        self._visit(node.items)
        calls = [item.context_expr for item in node.items if isinstance(item.context_expr, ast.Call)]
        kinds = [kind for call in calls if guards.last_name(call.func) == "suppress" for kind in call.args]
        with self._handling(*guards.caught_by([*kinds], node.body)):
            self._block(node.body)


_READERS: dict[type, Callable[[Scanner, Any], Any]] = {
    ast.Constant: lambda scanner, node: None,
    ast.Name: Scanner._name,
    ast.Attribute: Scanner._attribute,
    ast.Call: Scanner._call,
    ast.Import: Scanner._plain_import,
    ast.ImportFrom: Scanner._from_import,
    ast.ClassDef: Scanner._class,
    ast.If: lambda scanner, node: scanner._block([node]),
    ast.IfExp: Scanner._choice,
    ast.BoolOp: Scanner._and_or,
    ast.Try: Scanner._try,
    **dict.fromkeys([ast.Assign, ast.AnnAssign, ast.NamedExpr], Scanner._assign),
    **dict.fromkeys([ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda], Scanner._function),
    **dict.fromkeys([ast.For, ast.AsyncFor, ast.While], Scanner._loop),
    **dict.fromkeys([ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp], Scanner._comprehension),
    **dict.fromkeys([ast.With, ast.AsyncWith], Scanner._with),
}
