"""Replaces `return`, `break` and `continue` with flags, because a recorded branch cannot jump out of itself."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from typing import Any

RUNTIME = "_jit_"
RESULT, RETURNED = "_jit_result", "_jit_returned"

SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def parse(source: str, at: ast.AST, **holes: ast.expr) -> list[Any]:
    """Statements on the line of `at`, in which the names in `holes` stand for expressions."""

    class Fill(ast.NodeTransformer):
        def visit_Name(self, name: ast.Name) -> ast.expr:
            return holes.get(name.id, name)

    tree = ast.parse(source)
    for node in ast.walk(tree):
        ast.copy_location(node, at)
    return Fill().visit(tree).body


def own_nodes(nodes: Sequence[ast.AST]) -> Iterator[ast.AST]:
    """These nodes and their descendants, without the insides of nested functions and comprehensions."""
    for node in nodes:
        yield node
        if not isinstance(node, SCOPES + _COMPREHENSIONS):
            yield from own_nodes(list(ast.iter_child_nodes(node)))


def stored_names(nodes: Sequence[ast.AST]) -> set[str]:
    """The local names that these statements assign."""
    names = set()
    for node in own_nodes(nodes):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, _COMPREHENSIONS):
            names.update(inner.target.id for inner in ast.walk(node) if isinstance(inner, ast.NamedExpr))
        elif not isinstance(node, ast.expr):  # Definitions, handlers and patterns.
            names.update(name for field in ("name", "rest") if isinstance(name := getattr(node, field, None), str))
    return names


def _always_jumps(statements: Sequence[ast.stmt]) -> bool:
    last = statements[-1] if statements else None
    if isinstance(last, ast.If):
        return _always_jumps(last.body) and _always_jumps(last.orelse)
    return isinstance(last, (ast.Return, ast.Break, ast.Continue))


def _unless(flags: Sequence[str], body: list[ast.stmt], at: ast.AST) -> list[ast.stmt]:
    if not (flags and body):
        return body
    (guard,) = parse(f"if not ({' | '.join(flags)}): pass", at)
    guard.body = body
    return [guard]


class _Lowering:
    def __init__(self) -> None:
        self.loops: list[tuple[str, str]] = []  # The flags for `break` and `continue` of each open loop.
        self.count = 0

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        lowered: list[ast.stmt] = []
        for at, statement in enumerate(statements):
            if isinstance(statement, ast.If) and _always_jumps(statement.body) != _always_jumps(statement.orelse):
                # What follows belongs to the other side. That is one branch, where a flag would make two.
                (statement.orelse if _always_jumps(statement.body) else statement.body).extend(statements[at + 1 :])
                return lowered + self.statement(statement)
            lowered += (new := self.statement(statement))
            if flags := sorted(stored_names(new).intersection([RETURNED, *(self.loops[-1] if self.loops else ())])):
                return lowered + _unless(flags, self.block(statements[at + 1 :]), statement)
        return lowered

    def statement(self, node: Any) -> list[ast.stmt]:
        if isinstance(node, ast.Return):
            return parse(f"{RESULT} = VALUE\n{RETURNED} = True", node, VALUE=node.value or ast.Constant(None))
        if isinstance(node, (ast.Break, ast.Continue)):
            return parse(f"{self.loops[-1][isinstance(node, ast.Continue)]} = True", node)
        if isinstance(node, (ast.For, ast.While)):
            return self.loop(node)
        if not isinstance(node, SCOPES):
            for part in (node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())):
                for field in ("body", "orelse", "finalbody"):
                    if statements := getattr(part, field, None):
                        setattr(part, field, self.block(statements))
            if isinstance(node, ast.Try):  # A jump out of `try` skips its `else`.
                jumps = stored_names(node.body).intersection([RETURNED, *(self.loops[-1] if self.loops else ())])
                node.orelse = _unless(sorted(jumps), node.orelse, node)
        return [node]

    def loop(self, node: ast.For | ast.While) -> list[ast.stmt]:
        """Every loop becomes a `while` that has no jumps."""
        self.count += 1
        broke, skipped, items, position = (f"_jit_{part}{self.count}" for part in ("broke", "skipped", "items", "at"))
        self.loops.append((broke, skipped))
        body = self.block(node.body)
        self.loops.pop()
        stored = stored_names(body)
        exits = [flag for flag in (broke, RETURNED) if flag in stored]
        ended = " | ".join(exits) or "False"
        before = parse(f"{broke} = False", node) if broke in stored else []
        if skipped in stored:
            body = parse(f"{skipped} = False", node) + body
        if isinstance(node, ast.While):
            (loop,) = parse(
                f"while not ({ended}) and TEST: pass" if exits else "while TEST: pass", node, TEST=node.test
            )
            loop.body = body
        else:
            before += parse(f"{items} = {RUNTIME}.Items(SOURCE)\n{position} = 0", node, SOURCE=node.iter)
            (loop,) = parse(f"while {items}.has({position}, {ended}): {position} = {position} + 1", node)
            take = parse(f"TARGET = {items}.get({position})", node, TARGET=node.target)
            # A loop over Python objects goes on after a recorded `break`, with its rounds under a condition.
            loop.body = _unless(exits, take + body, node) + loop.body
        loop.exits = exits
        return [*before, loop, *_unless(exits, self.block(node.orelse), node)]


def _always_leaves(statements: Sequence[ast.stmt]) -> bool:
    last = statements[-1] if statements else None
    if isinstance(last, ast.If):
        return _always_leaves(last.body) and _always_leaves(last.orelse)
    if isinstance(last, ast.While) and isinstance(last.test, ast.Constant) and last.test.value:
        return not any(isinstance(node, ast.Break) for node in own_nodes(last.body))
    return _always_leaves(last.body) if isinstance(last, ast.With) else isinstance(last, (ast.Return, ast.Raise))


def lower_jumps(function: ast.FunctionDef) -> None:
    """Give the function one `return`, at its end."""
    start = parse(f"{RETURNED} = False\n{RESULT} = {RUNTIME}.UNDEFINED", function)
    ending = [] if _always_leaves(function.body) else parse("return None", function)
    function.body = [*start, *_Lowering().block(function.body + ending), *parse(f"return {RESULT}", function)]
