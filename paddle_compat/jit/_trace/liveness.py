"""Which names are read again after a branch, or in a loop's next round. Only those need a variable."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Sequence
from typing import Any

from .jumps import SCOPES, own_nodes

_SEE_ALL_NAMES = {"locals", "vars", "eval", "exec"}
_NAME_ERRORS = {"NameError", "UnboundLocalError", "Exception", "BaseException"}


def _reads(nodes: Iterable[ast.AST]) -> set[str]:
    everything = [node for root in nodes for node in ast.walk(root)]
    updated = [node.target for node in everything if isinstance(node, ast.AugAssign)]
    names = [node for node in everything if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Store)]
    return {node.id for node in (*names, *updated) if isinstance(node, ast.Name)}


def _targets(node: ast.expr) -> set[str]:
    if isinstance(node, (ast.Tuple, ast.List)):
        return {name for item in node.elts for name in _targets(item)}
    return {node.id} if isinstance(node, ast.Name) else set()


def _live_before(statements: Sequence[Any], live: set[str], always: set[str]) -> set[str]:
    for node in reversed(statements):
        if isinstance(node, ast.If):
            vars(node)["live"] = live | always
            live = _reads([node.test]).union(*(_live_before(side, live, always) for side in (node.body, node.orelse)))
        elif isinstance(node, ast.While):
            live = live | _reads([node.test])
            live = live | _live_before(node.body, live, always)
            vars(node)["live"] = live | always
            _live_before(node.body, live, always)
        elif isinstance(node, ast.With):
            live = _live_before(node.body, live, always) | _reads(node.items)
        elif isinstance(node, ast.Assign):
            live = live.difference(*map(_targets, node.targets)) | _reads([node])
        else:  # A `try` or `match` may go on from anywhere to any of its parts.
            live = live | _reads([node])
            for part in (
                () if isinstance(node, SCOPES) else (node, *getattr(node, "handlers", ()), *getattr(node, "cases", ()))
            ):
                for field in ("body", "orelse", "finalbody"):
                    _live_before(getattr(part, field, ()), live, always | live)
    return live


def probed_names(function: ast.FunctionDef) -> set[str]:
    """The names that the function may read to find out whether they have a value."""
    nodes = list(own_nodes(function.body))
    tries = [node for node in nodes if isinstance(node, ast.Try)]
    catching = [one for one in tries if any(not own.type or _reads([own.type]) & _NAME_ERRORS for own in one.handlers)]
    asks = {"locals", "vars", "dir"} & _reads(function.body)
    texts = {node.value for node in nodes if asks and isinstance(node, ast.Constant) and isinstance(node.value, str)}
    return _reads(statement for one in catching for statement in one.body) | texts


def mark_live_names(function: ast.FunctionDef) -> None:
    """Give each `if` and `while` of a function without jumps the attribute `live`."""
    nodes = list(own_nodes(function.body))
    always = _reads(node for node in nodes if isinstance(node, (*SCOPES, ast.GeneratorExp)))
    always |= _reads(
        inner
        for node in nodes
        if isinstance(node, ast.expr)
        for inner in ast.walk(node)
        if isinstance(inner, ast.Lambda)
    )
    always.update(name for node in nodes if isinstance(node, (ast.Global, ast.Nonlocal)) for name in node.names)
    if _SEE_ALL_NAMES & _reads(function.body):
        always.update(node.id for node in nodes if isinstance(node, ast.Name))
    _live_before(function.body, set(), always)
