"""Rewrites a function's source so that it can meet Variables. On other values it means the same."""

from __future__ import annotations

import ast
import functools
import inspect
import linecache
import os
import tokenize
import types
from collections.abc import Iterator, Sequence
from typing import Any

from ..._core import IMPORTED_AT
from .jumps import RUNTIME, lower_jumps, own_nodes, parse, stored_names
from .liveness import mark_live_names, probed_names

_ASYNCHRONOUS = inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


def _mentioned(nodes: Sequence[ast.AST]) -> tuple[str, ...]:
    """The names and attributes in this code, from which all that it can reach is found."""
    everything = [node for root in nodes for node in ast.walk(root)]
    names = {node.id for node in everything if isinstance(node, ast.Name) and not node.id.startswith(RUNTIME)}
    return tuple(sorted(names | {node.attr for node in everything if isinstance(node, ast.Attribute)}))


def _is_deferrable(node: ast.AST) -> bool:
    """Whether the expression means the same inside a lambda."""
    return not any(isinstance(inner, (ast.NamedExpr, ast.Yield, ast.YieldFrom)) for inner in ast.walk(node))


def _always_raises(statements: Sequence[ast.stmt]) -> bool:
    return bool(statements) and isinstance(statements[-1], ast.Raise)


def _tests_type(pattern: ast.AST) -> bool:
    is_bool = isinstance(pattern, ast.MatchSingleton) and pattern.value is not None
    return is_bool or isinstance(pattern, ast.MatchClass)


def _call(helper: str, at: ast.AST, *arguments: ast.expr) -> ast.expr:
    function = ast.Attribute(ast.Name(RUNTIME, ast.Load()), helper, ast.Load())
    return ast.copy_location(ast.Call(function, list(arguments), []), at)


def _deferred(node: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Lambda(ast.arguments([], [], None, [], [], None, []), node), node)


class _Expressions(ast.NodeTransformer):
    """Sends every load, call and test through the runtime. Inner functions are rewritten when they are called."""

    def __init__(self, first_parameter: Sequence[ast.arg]) -> None:
        self.first_parameter = first_parameter

    def _leave(self, node: ast.AST) -> ast.AST:
        return node

    visit_FunctionDef = visit_AsyncFunctionDef = visit_ClassDef = visit_MatchValue = _leave
    visit_MatchClass = visit_MatchMapping = _leave

    def used(self, node: ast.expr) -> ast.expr:
        """An expression whose value matters, and is not merely passed on."""
        node = self.visit(node)
        return node if isinstance(node, (ast.Constant, ast.Starred)) else _call("used", node, node)

    def test(self, node: ast.expr) -> ast.expr:
        """An expression of which only the truth matters."""
        if isinstance(node, ast.BoolOp) and _is_deferrable(node):
            return self._chained(node, [_call("truth", one, self.test(one)) for one in node.values])
        return self.visit(node)

    def _chained(self, node: ast.BoolOp, values: list[ast.expr]) -> ast.expr:
        helper = "both" if isinstance(node.op, ast.And) else "either"
        return functools.reduce(lambda rest, value: _call(helper, node, value, _deferred(rest)), reversed(values))

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return (
            _call("loaded", node, node) if isinstance(node.ctx, ast.Load) and not node.id.startswith(RUNTIME) else node
        )

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        if getattr(node.value, "id", None) == RUNTIME:
            return node
        node.value = self.visit(node.value)
        if node.attr == "__class__" and isinstance(node.ctx, ast.Load):
            return _call("class_of", node, node.value)
        return _call("loaded", node, node) if isinstance(node.ctx, ast.Load) else node

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        if isinstance(node.ctx, ast.Load):
            return _call("item", node, self.visit(node.value), self.visit(node.slice))
        node.value, node.slice = self.visit(node.value), self.used(node.slice)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        self.generic_visit(node)
        if not isinstance(node.target, ast.Name):
            return [node]
        return [*parse(f"{node.target.id} = {RUNTIME}.loaded({node.target.id})", node), node]

    def visit_Dict(self, node: ast.Dict) -> ast.expr:
        node.keys = [key and self.used(key) for key in node.keys]
        node.values = [self.visit(value) for value in node.values]
        return node

    def visit_Set(self, node: ast.Set) -> ast.expr:
        node.elts = [self.used(item) for item in node.elts]
        return node

    def visit_DictComp(self, node: ast.DictComp) -> ast.expr:
        self.generic_visit(node)
        node.key = _call("used", node, node.key)
        return node

    def visit_SetComp(self, node: ast.SetComp) -> ast.expr:
        self.generic_visit(node)
        node.elt = _call("used", node, node.elt)
        return node

    def visit_Starred(self, node: ast.Starred) -> ast.expr:
        value = self.visit(node.value)
        node.value = _call("unpacked", node, value) if isinstance(node.ctx, ast.Load) else value
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.comprehension:
        node.iter, node.ifs = self.used(node.iter), [self.visit(test) for test in node.ifs]
        return node

    def visit_ListComp(self, node: ast.ListComp | ast.GeneratorExp) -> ast.AST:
        if not _is_deferrable(node):
            return self.generic_visit(node)
        source, node.generators[0].iter = self.visit(node.generators[0].iter), ast.Name(f"{RUNTIME}source", ast.Load())
        make = parse(f"lambda {RUNTIME}source: BODY", node, BODY=self.generic_visit(node))[0].value  # type: ignore[arg-type]
        return _call("comprehension", node, source, make)

    visit_GeneratorExp = visit_ListComp

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        is_template = isinstance(node.op, ast.Mod) and isinstance(getattr(node.left, "value", None), str)
        self.generic_visit(node)
        return _call("formatted", node, node.left, node.right) if is_template else node

    def visit_Match(self, node: ast.Match) -> ast.Match:
        self.generic_visit(node)
        tests_types = any(_tests_type(inner) for case in node.cases for inner in ast.walk(case.pattern))
        node.subject = _call("matched" if tests_types else "used", node, node.subject)
        return node

    def visit_Assert(self, node: ast.Assert) -> ast.Assert:
        node.test = _call("asserted", node, self.test(node.test))
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        if not _is_deferrable(node):
            return self.generic_visit(node)
        return _call(
            "choose", node, self.test(node.test), *(_deferred(self.visit(one)) for one in (node.body, node.orelse))
        )

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        if not _is_deferrable(node):
            return self.generic_visit(node)
        return self._chained(node, [self.visit(value) for value in node.values])

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        return (
            _call("negated", node, self.test(node.operand))
            if isinstance(node.op, ast.Not)
            else self.generic_visit(node)
        )

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        is_deferrable = _is_deferrable(node)
        left, *others = (self.visit(one) for one in (node.left, *node.comparators))
        if len(others) > 1 and not is_deferrable:
            node.left, *node.comparators = (_call("used", one, one) for one in (left, *others))
            return node
        operands = [others[0], *map(_deferred, others[1:])]
        names = [ast.copy_location(ast.Constant(type(one).__name__), node) for one in node.ops]
        return _call("compare", node, left, *(part for pair in zip(names, operands) for part in pair))

    def visit_Call(self, node: ast.Call) -> ast.expr:
        if isinstance(node.func, ast.Name) and node.func.id == "super" and not node.args and self.first_parameter:
            return parse(f"super(__class__, {self.first_parameter[0].arg})", node)[
                0
            ].value  # It may be in a lambda now.
        if isinstance(node.func, ast.Name) and node.func.id in ("locals", "vars") and not node.args:
            return _call("own_names", node, node)
        if isinstance(node.func, ast.Attribute) and getattr(node.func.value, "id", "").startswith(RUNTIME):
            node.args = [self.visit(argument) for argument in node.args]
        else:
            self.generic_visit(node)
            node.func = _call("convert", node, node.func)
        return _call("loaded", node, node)

    def _guarded(self, node: Any, catches: bool) -> tuple[list[ast.stmt], list[ast.stmt]]:
        """Put the statement's body under a guard. Gives what makes the guard, and what checks it."""
        guard = f"{RUNTIME}guard{node.lineno}_{node.col_offset}"
        made, inner, check = parse(f"{guard} = {RUNTIME}.Guard({catches})\nwith {guard}: pass\n{guard}.check()", node)
        inner.body, node.body = node.body, [inner]
        return [made], [check]

    def visit_Try(self, node: ast.Try) -> list[ast.stmt]:
        catches = not all(_always_raises(handler.body) for handler in node.handlers)
        self.generic_visit(node)
        made, check = self._guarded(node, catches)
        for handler in node.handlers:
            handler.body[:0] = check
        return [*made, node]

    def visit_With(self, node: ast.With) -> list[ast.stmt]:
        catches = "suppress" in _mentioned(node.items)
        self.generic_visit(node)
        made, check = self._guarded(node, catches)
        return [*made, node, *check]


class _Statements(_Expressions):
    """Also rewrites `if` and `while`, in a function whose jumps are lowered."""

    def __init__(self, function: ast.FunctionDef, first_parameter: Sequence[ast.arg]) -> None:
        super().__init__(first_parameter)
        self.globals = {
            name for node in own_nodes(function.body) if isinstance(node, ast.Global) for name in node.names
        }
        self.count, self.probed = 0, probed_names(function)

    def _begin(self, kind: str, node: Any, parts: list[ast.AST], more: str = "") -> tuple[str, str, list[ast.stmt]]:
        """The name of the statement's helper object, the names that it assigns as a target, and its construction."""
        self.count += 1
        helper, stored = f"{RUNTIME}flow{self.count}", sorted(stored_names(parts))
        keys = {name: f"global {name}" if name in self.globals else name for name in stored}
        live = [key for name, key in keys.items() if name in node.live]
        probed = [key for name, key in keys.items() if name in self.probed]
        arguments = f"{list(keys.values())}, {live}, {_mentioned(parts)}, {RUNTIME}.globals(), {probed}{more}"
        source = f"{helper} = {RUNTIME}.{kind}({arguments})"
        return helper, f"[{', '.join(stored)}]", parse(source, node)

    def visit_If(self, node: ast.If) -> list[ast.stmt]:
        helper, target, made = self._begin("Branch", node, [*node.body, *node.orelse])
        raises = [way for way, side in ((True, node.body), (False, node.orelse)) if _always_raises(side)]
        first, switch, second, merge = parse(
            f"if {helper}.takes_first(TEST, {RUNTIME}.locals(), {raises[0] if len(raises) == 1 else None}): pass\n"
            f"if {helper}.is_recorded: {target} = {helper}.switch({RUNTIME}.locals())\n"
            f"if {helper}.takes_second: pass\n"
            f"if {helper}.is_recorded: {target} = {helper}.merge({RUNTIME}.locals())",
            node,
            TEST=self.test(node.test),
        )
        first.body, second.body = self.block(node.body), self.block(node.orelse) or second.body
        return [*made, first, switch, second, merge]

    def visit_While(self, node: ast.While) -> list[ast.stmt]:
        helper, target, made = self._begin("Loop", node, [node.test, *node.body], f", exits={vars(node)['exits']}")
        update = f"if {helper}.is_recorded: {target} = {helper}.values"
        source = f"while {helper}.goes_on(TEST, {RUNTIME}.locals()):\n    {update}\n{update}"
        loop, after = parse(source, node, TEST=self.test(node.test))
        loop.body += self.block(node.body)
        return [*made, loop, after]

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        return self.generic_visit(ast.Module(statements, [])).body  # type: ignore[attr-defined]


def _definition(code: types.CodeType) -> ast.FunctionDef | None:
    try:
        first = code.co_firstlineno
        lines = inspect.getblock(linecache.getlines(code.co_filename)[first - 1 :])
        # An indented definition is parsed under an `if`, since dedenting would change its strings.
        is_indented = lines[0][0].isspace()
        tree: Any = ast.parse("if True:\n" * is_indented + "".join(lines))
    except (IndexError, SyntaxError, tokenize.TokenError):
        return None
    function = ast.increment_lineno((tree.body[0] if is_indented else tree).body[0], first - 1 - is_indented)
    return function if isinstance(function, ast.FunctionDef) and function.name == code.co_name else None


def _lambda_definition(code: types.CodeType) -> ast.FunctionDef | None:
    """A lambda as a function, if it is the only one that starts on its line."""
    try:
        tree = ast.parse("".join(linecache.getlines(code.co_filename)))
    except SyntaxError:
        return None
    found = [node for node in ast.walk(tree) if isinstance(node, ast.Lambda) and node.lineno == code.co_firstlineno]
    if len(found) != 1:
        return None
    (function,) = parse("def anonymous(): return BODY", found[0], BODY=found[0].body)
    function.args = found[0].args
    return function


def _all_code(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        yield from _all_code(constant) if isinstance(constant, types.CodeType) else ()


def _is_edited(code: types.CodeType) -> bool:
    """Whether the file no longer has this code, as when it was worked on while the model trained."""
    file = code.co_filename
    if not os.path.isfile(file) or os.path.getmtime(file) < IMPORTED_AT:
        return False
    linecache.checkcache(file)
    try:
        return code not in _all_code(compile("".join(linecache.getlines(file)), file, "exec", dont_inherit=True))
    except SyntaxError:
        return True


def _inner_code(code: types.CodeType, depth: int) -> types.CodeType:
    inner = [constant for constant in code.co_consts if isinstance(constant, types.CodeType)][-1]
    return _inner_code(inner, depth - 1) if depth > 1 else inner


@functools.lru_cache(maxsize=4096)
def _rewritten(code: types.CodeType, file: str, owner: str) -> types.CodeType | None:
    find = _lambda_definition if code.co_name == "<lambda>" else _definition
    if code.co_flags & _ASYNCHRONOUS or _is_edited(code) or (function := find(code)) is None:
        return None
    function.decorator_list = []
    first_parameter = [*function.args.posonlyargs, *function.args.args][:1]
    entry = parse(f"{RUNTIME}.enter({RUNTIME}.globals(), {_mentioned(function.body)})", function)
    if code.co_flags & inspect.CO_GENERATOR:  # It cannot yield in a recorded block, so its conditions fork.
        rewriter = _Expressions(first_parameter)
    else:
        lower_jumps(function)
        mark_live_names(function)
        rewriter = _Statements(function, first_parameter)
    function.body = entry + rewriter.generic_visit(ast.Module(function.body, [])).body  # type: ignore[attr-defined]
    # The outer function makes the same names free, and the class mangles private ones as the real class does.
    parameters = ", ".join([RUNTIME, *(name for name in code.co_freevars if name != "__class__")])
    (outer,) = parse(f"def outer({parameters}):\n    global {owner}\n    class {owner}: pass", function)
    if owner in code.co_freevars:
        del outer.body[0]
    outer.body[-1].body = [function]
    try:
        return _inner_code(
            compile(ast.fix_missing_locations(ast.Module([outer], [])), file, "exec", dont_inherit=True), 3
        )
    except SyntaxError:  # Python limits how deeply blocks nest.
        return None


def is_rewritten(code: types.CodeType) -> bool:
    """Whether this is the code of a rewritten function, or of a lambda in one."""
    return RUNTIME in code.co_freevars


def rewrite(function: types.FunctionType, runtime: Any) -> types.FunctionType:
    """The function with calls of `runtime` in it, or unchanged if its source cannot be had.

    An unchanged function is safe too: there a condition on a tensor forks, and other uses of its value are refused.
    """
    old = function.__code__
    if is_rewritten(old):
        return function
    path = function.__qualname__.split(".")
    owner = path[-2] if len(path) > 1 and path[-2].isidentifier() else "_"
    linecache.lazycache(old.co_filename, function.__globals__)  # The source may lie in an archive.
    code = _rewritten(old, old.co_filename, owner)
    cells = {RUNTIME: types.CellType(runtime), **dict(zip(old.co_freevars, function.__closure__ or ()))}
    if code is None or not cells.keys() >= set(code.co_freevars):
        return function
    closure = tuple(cells[name] for name in code.co_freevars)
    new = types.FunctionType(code, function.__globals__, function.__name__, function.__defaults__, closure)
    new.__kwdefaults__ = function.__kwdefaults__
    return new
