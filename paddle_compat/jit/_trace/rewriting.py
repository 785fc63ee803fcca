"""Rewrites a function's source so that its control flow can meet Variables. On other values it means the same."""

from __future__ import annotations

import ast
import collections
import functools
import inspect
import types
from collections.abc import Sequence
from typing import Any

from .jumps import RUNTIME, lower_jumps, own_nodes, parse, stored_names

_NOT_PLAIN = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


def _reads(nodes: Sequence[ast.AST]) -> collections.Counter[str]:
    everything = [node for root in nodes for node in ast.walk(root)]
    updated = [node.target for node in everything if isinstance(node, ast.AugAssign)]
    names = [node for node in everything if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Store)]
    return collections.Counter(node.id for node in (*names, *updated) if isinstance(node, ast.Name))


def _is_deferrable(*nodes: ast.AST) -> bool:
    """Whether the expressions mean the same inside a lambda."""
    return not any(isinstance(node, ast.NamedExpr) for root in nodes for node in ast.walk(root))


def _expression(source: str, at: ast.AST, **holes: ast.expr) -> ast.expr:
    return parse(source, at, **holes)[0].value


class _Rewriter(ast.NodeTransformer):
    """Rewrites one function, whose jumps are lowered already. Inner functions are rewritten when called."""

    def __init__(self, function: ast.FunctionDef, local_names: set[str]) -> None:
        self.locals = local_names
        self.reads = _reads(function.body)
        self.first_parameter = [*function.args.posonlyargs, *function.args.args][:1]
        declarations = [node for node in own_nodes(function.body) if isinstance(node, (ast.Global, ast.Nonlocal))]
        self.shared = {name for node in declarations for name in node.names}
        self.count = self.loop_depth = 0

    def _leave(self, node: ast.AST) -> ast.AST:
        return node

    visit_FunctionDef = visit_AsyncFunctionDef = visit_ClassDef = _leave

    def _begin(self, kind: str, node: ast.If | ast.While) -> tuple[str, str, list[ast.stmt]]:
        """The name of the statement's helper object, the names that it assigns as a target, and its construction."""
        parts = [*node.body, *node.orelse]
        names, appended = stored_names(parts), set()
        obstacle = next(iter(names & self.shared), None)
        for part in own_nodes(parts):
            if isinstance(part, ast.Attribute) and isinstance(part.ctx, ast.Store) and part.attr != "stop_gradient":
                obstacle = ast.unparse(part)
            if isinstance(part, ast.Attribute) and part.attr == "append" and kind == "Loop":
                appended.update(self.locals.intersection([getattr(part.value, "id", "")]))
        names |= appended
        if kind == "Branch" and not self.loop_depth:  # What is only read inside need not come out.
            inside = _reads(parts)
            wanted = {name for name in names if self.reads[name] > inside[name]}
        else:
            wanted = names.intersection(self.reads)
        self.count += 1
        helper, ordered = f"_jit_flow{self.count}", sorted(names - self.shared)
        arguments = (ordered, sorted(wanted), obstacle, *([sorted(appended)] if kind == "Loop" else []))
        source = f"{helper} = {RUNTIME}.{kind}{arguments!r}"
        return helper, f"[{', '.join(ordered)}]", parse(source, node)

    def visit_If(self, node: ast.If) -> list[ast.stmt]:
        helper, target, made = self._begin("Branch", node)
        self.generic_visit(node)
        first, switch, second, merge = parse(
            f"if {helper}.takes_first(TEST, locals()): pass\n"
            f"if {helper}.is_recorded: {target} = {helper}.switch(locals())\n"
            f"if {helper}.takes_second: pass\n"
            f"if {helper}.is_recorded: {target} = {helper}.merge(locals())",
            node,
            TEST=node.test,
        )
        first.body, second.body = node.body, node.orelse or second.body
        return [*made, first, switch, second, merge]

    def visit_While(self, node: ast.While) -> list[ast.stmt]:
        helper, target, made = self._begin("Loop", node)
        self.loop_depth += 1
        self.generic_visit(node)
        self.loop_depth -= 1
        update = f"if {helper}.is_recorded: {target} = {helper}.values"
        loop, after = parse(f"while {helper}.goes_on(TEST, locals()):\n    {update}\n{update}", node, TEST=node.test)
        loop.body += node.body
        return [*made, loop, after]

    def visit_Assert(self, node: ast.Assert) -> ast.Assert:
        node.test = _expression(f"{RUNTIME}.assumed(TEST)", node, TEST=self.visit(node.test))
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        self.generic_visit(node)
        source = f"{RUNTIME}.choose(TEST, lambda: A, lambda: B)"
        return _expression(source, node, TEST=node.test, A=node.body, B=node.orelse) if _is_deferrable(node) else node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        self.generic_visit(node)
        source = f"{RUNTIME}.{'both' if isinstance(node.op, ast.And) else 'either'}(A, lambda: B)"
        if not _is_deferrable(node):
            return node
        return functools.reduce(lambda rest, value: _expression(source, node, A=value, B=rest), reversed(node.values))

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        return _expression(f"{RUNTIME}.negated(A)", node, A=node.operand) if isinstance(node.op, ast.Not) else node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        if len(node.ops) > 1 or not isinstance(node.ops[0], (ast.Eq, ast.NotEq)):
            return node
        helper = "same" if isinstance(node.ops[0], ast.Eq) else "different"
        return _expression(f"{RUNTIME}.{helper}(A, B)", node, A=node.left, B=node.comparators[0])

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.func, ast.Name) and node.func.id == "super" and not node.args and self.first_parameter:
            return _expression(f"super(__class__, {self.first_parameter[0].arg})", node)  # It may be in a lambda now.
        node.func = _expression(f"{RUNTIME}.convert(F)", node, F=node.func)
        return node


def _definition(code: types.CodeType) -> ast.FunctionDef | None:
    try:
        lines, first = inspect.getsourcelines(code)
        # An indented definition is parsed under an `if`, since dedenting would change its strings.
        is_indented = lines[0][0].isspace()
        tree: Any = ast.parse("if True:\n" * is_indented + "".join(lines))
    except (OSError, SyntaxError):
        return None
    function = ast.increment_lineno((tree.body[0] if is_indented else tree).body[0], first - 1 - is_indented)
    return function if isinstance(function, ast.FunctionDef) and function.name == code.co_name else None


def _inner_code(code: types.CodeType, depth: int) -> types.CodeType:
    inner = [constant for constant in code.co_consts if isinstance(constant, types.CodeType)][-1]
    return _inner_code(inner, depth - 1) if depth > 1 else inner


@functools.lru_cache(maxsize=4096)
def _rewritten(code: types.CodeType, file: str, owner: str) -> types.CodeType | None:
    function = None if code.co_flags & _NOT_PLAIN else _definition(code)
    if function is None:
        return None
    function.decorator_list = []
    lower_jumps(function)
    rewriter = _Rewriter(function, {*code.co_varnames, *code.co_cellvars})
    function.body = rewriter.generic_visit(ast.Module(function.body, [])).body  # type: ignore[attr-defined]
    # The outer function makes the same names free, and the class mangles private ones as the real class does.
    parameters = ", ".join([RUNTIME, *(name for name in code.co_freevars if name != "__class__")])
    (outer,) = parse(f"def outer({parameters}):\n    global {owner}\n    class {owner}: pass", function)
    if owner in code.co_freevars:
        del outer.body[0]
    outer.body[-1].body = [function]
    module = ast.fix_missing_locations(ast.Module([outer], []))
    return _inner_code(compile(module, file, "exec", dont_inherit=True), 3)


def rewrite(function: types.FunctionType, runtime: Any) -> types.FunctionType:
    """The function with its control flow in calls of `runtime`, or unchanged if its source cannot be had.

    An unchanged function is safe too: a Variable raises when it is used as a Python condition or number.
    """
    old = function.__code__
    if RUNTIME in old.co_freevars:  # A method of a layer that is being traced, which is rewritten already.
        return function
    path = function.__qualname__.split(".")
    owner = path[-2] if len(path) > 1 and path[-2].isidentifier() else "_"
    code = _rewritten(old, old.co_filename, owner)
    cells = {RUNTIME: types.CellType(runtime), **dict(zip(old.co_freevars, function.__closure__ or ()))}
    if code is None or not cells.keys() >= set(code.co_freevars):
        return function
    closure = tuple(cells[name] for name in code.co_freevars)
    new = types.FunctionType(code, function.__globals__, function.__name__, function.__defaults__, closure)
    new.__kwdefaults__ = function.__kwdefaults__
    return new
