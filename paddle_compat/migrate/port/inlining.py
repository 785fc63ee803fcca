"""Runs an entry of the mapping on what is known of a call's arguments, to find the expression that it comes to."""

from __future__ import annotations

import ast
import collections
import copy
import inspect
import itertools
from collections.abc import Iterator
from typing import Any

from . import library
from .kinds import Kind
from .mapping._entry import Undecided, Unknown
from .printing import Hole, parsed

Bound = dict[str, Any]  # A tree for each parameter.

# Helpers that often come to nothing, and are therefore run too.
_SEEN_THROUGH = ("at_least_1d", "axes", "even", "channels_first", "in_format")
_MOST_COMBINATIONS = 256


def literal(value: Any) -> ast.expr:
    """The tree of a number, a string, None, or lists of those."""
    return parsed(repr(round(value, 12) if isinstance(value, float) else value))


def holes(tree: Any) -> Iterator[Hole]:
    return (node for node in ast.walk(tree) if isinstance(node, Hole))


def _is_literal(tree: ast.AST) -> bool:
    try:
        ast.literal_eval(tree)  # type: ignore[arg-type]
    except (ValueError, TypeError):
        return False
    return True


def _value(tree: Any, kinds: dict[int, Kind | None]) -> Any:
    if isinstance(tree, (ast.List, ast.Tuple)):
        items = [_value(item, kinds) for item in tree.elts]
        return items if isinstance(tree, ast.List) else tuple(items)
    return ast.literal_eval(tree) if _is_literal(tree) else Unknown(kinds.get(id(tree)))


def _same(left: Any, right: Any) -> bool:
    """`is`. What was None in this run, or a bool, may be another thing in the next."""
    if not isinstance(left, Unknown):
        return left is right
    if left.kind.type is type(right):
        raise Undecided
    return False


def _truth(test: ast.expr, values: dict[str, Any]) -> bool:
    if isinstance(test, ast.BoolOp):
        settles, is_open = isinstance(test.op, ast.Or), False
        for operand in test.values:
            try:
                if _truth(operand, values) is settles:
                    return settles
            except Undecided:
                is_open = True
        if is_open:
            raise Undecided
        return not settles
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        return not _truth(test.operand, values)
    scope = {**library.namespace(), **values}
    try:
        if isinstance(test, ast.Compare) and isinstance(test.ops[0], (ast.Is, ast.IsNot)):
            sides = (eval(ast.unparse(side), scope) for side in (test.left, test.comparators[0]))
            return _same(*sides) is isinstance(test.ops[0], ast.Is)
        return bool(eval(ast.unparse(test), scope))
    except (TypeError, AttributeError):
        raise Undecided from None


def _decide(test: Any, bound: Bound) -> bool:
    """Whether a condition holds. It must come out alike for every kind that was seen."""
    if isinstance(test, ast.Call) and getattr(test.func, "id", None) == "known":
        try:
            return _decide(test.args[0], bound)
        except Undecided:
            return False
    named = {node.id: bound[node.id] for node in ast.walk(test) if isinstance(node, ast.Name) and node.id in bound}
    open_ones = {id(hole): list(hole.kinds) or [None] for tree in named.values() for hole in holes(tree)}
    verdicts = set()
    for number, kinds in enumerate(itertools.product(*open_ones.values())):
        chosen = dict(zip(open_ones, kinds))
        verdicts.add(_truth(test, {name: _value(tree, chosen) for name, tree in named.items()}))
        if len(verdicts) > 1 or number > _MOST_COMBINATIONS:
            raise Undecided
    return verdicts.pop()


def _defaults(call: ast.Call) -> list[inspect.Parameter] | None:
    """The parameters of what is called, if Python knows them."""
    if any(holes(call.func)):
        return None
    try:
        return list(inspect.signature(eval(ast.unparse(call.func), library.namespace())).parameters.values())
    except (ValueError, NameError):
        return None


def _without_defaults(call: ast.Call) -> ast.expr:
    parameters = _defaults(call)
    usual = {parameter.name: parameter.default for parameter in parameters or ()}

    def is_default(name: str | None, tree: ast.expr) -> bool:
        if not _is_literal(tree):
            return False
        value = ast.literal_eval(tree)
        if name == "data_format" or name == "approximate":
            return value is None or value[:2] == "NC" or value == "none"
        if name not in usual:
            return name != "persistent" and (value is None or value is False)
        return type(value) is type(usual[name]) and value == usual[name]

    call.keywords = [keyword for keyword in call.keywords if not is_default(keyword.arg, keyword.value)]
    while parameters and 0 < len(call.args) <= len(parameters):
        if not is_default(parameters[len(call.args) - 1].name, call.args[-1]):
            break
        call.args.pop()
    is_idle = getattr(call.func, "id", None) == "configure" and len(call.args) == 1 and not call.keywords
    return call.args[0] if is_idle else call


def _with_sizes(x: ast.expr, shape: Any) -> ast.expr:
    if not isinstance(shape, (ast.List, ast.Tuple)):
        raise Undecided
    sizes = ast.Attribute(x, "shape")
    return type(shape)(
        [
            ast.Subscript(sizes, ast.Constant(axis)) if getattr(size, "value", None) == 0 else size
            for axis, size in enumerate(shape.elts)
        ]
    )


def _evaluate(node: Any, bound: Bound) -> Any:
    """An expression of an entry, with the arguments put in and what is constant worked out."""
    if isinstance(node, ast.Name):
        constant = library.namespace().get(node.id)
        return bound[node.id] if node.id in bound else literal(constant) if type(constant) is bool else node
    if isinstance(node, ast.IfExp):
        return _evaluate(node.body if _decide(node.test, bound) else node.orelse, bound)
    if isinstance(node, (ast.ListComp, ast.GeneratorExp)):
        raise Undecided
    callee = getattr(node.func, "id", None) if isinstance(node, ast.Call) else None
    if callee == "known":
        return literal(_decide(node, bound))
    new = copy.copy(node)
    for field, value in ast.iter_fields(node):
        if isinstance(value, list):
            setattr(new, field, [_evaluate(item, bound) for item in value])
        elif isinstance(value, ast.AST):
            setattr(new, field, _evaluate(value, bound))
    if getattr(new, "attr", None) == "data" and getattr(new.value, "text", "").endswith(".data"):
        return new.value
    if isinstance(new, ast.Subscript) and isinstance(new.value, (ast.List, ast.Tuple)) and _is_literal(new.slice):
        return new.value.elts[ast.literal_eval(new.slice)]
    is_arithmetic = isinstance(new, (ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare)) or callee == "int"
    operands = [part for part in ast.iter_child_nodes(new) if isinstance(part, ast.expr)][callee == "int" :]
    if is_arithmetic and not _is_literal(new) and all(map(_is_literal, operands)):
        return literal(eval(ast.unparse(new)))
    if not isinstance(new, ast.Call):
        return new
    new.args = [one for item in new.args for one in (item.value.elts if isinstance(item, ast.Starred) else [item])]
    if callee == "with_sizes":
        return _with_sizes(*new.args)
    if callee in _SEEN_THROUGH:
        definition = library.definitions()[callee][0]
        try:
            return _run(definition.body, dict(zip((one.arg for one in definition.args.args), new.args)))
        except Undecided:
            return new
    return _without_defaults(new)


def _run(body: list[Any], bound: Bound) -> Any:
    for statement in body:
        if isinstance(statement, ast.Return):
            return _evaluate(statement.value, bound)
        if isinstance(statement, ast.If):
            if (
                result := _run(statement.body if _decide(statement.test, bound) else statement.orelse, bound)
            ) is not None:
                return result
        elif not (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)):
            raise Undecided
    return None


def is_simple(tree: ast.AST) -> bool:
    """Whether evaluating an expression twice is as good as once."""
    return not any(isinstance(node, (ast.Call, ast.BinOp, ast.NamedExpr, ast.ListComp)) for node in ast.walk(tree))


def inline(definition: Any, bound: Bound) -> ast.expr | None:
    """What a call comes to, or None if it has to call the entry.

    No argument may vanish, since another run may give it another value, and none may be computed twice.
    """
    try:
        result = _run(definition.body, bound) if isinstance(definition, ast.FunctionDef) else None
    except Undecided:
        return None
    uses = collections.Counter(map(id, holes(result))) if result else None
    for hole in (hole for tree in bound.values() for hole in holes(tree)):
        if uses is None or not (uses[id(hole)] or hole.is_optional):
            return None
        if uses[id(hole)] > 1 and not is_simple(parsed(hole.text)):
            return None
    return result
