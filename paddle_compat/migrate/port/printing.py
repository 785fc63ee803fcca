"""Puts pieces of the user's text into an expression of ours, with the brackets and line breaks that they need."""

from __future__ import annotations

import ast
import copy
import json
from collections.abc import Collection
from typing import Any

from .kinds import Kind

WIDTH = 100
_PRECEDENCE = [
    (ast.BitOr,),
    (ast.BitXor,),
    (ast.BitAnd,),
    (ast.LShift, ast.RShift),
    (ast.Add, ast.Sub),
    (ast.Mult, ast.MatMult, ast.Div, ast.FloorDiv, ast.Mod),
    (ast.UAdd, ast.USub, ast.Invert),
    (ast.Pow,),
]
_ATOM = len(_PRECEDENCE)


class Hole(ast.expr):
    """An argument that is not a literal: its translated text, whose later lines are indented from column 0."""

    _fields = ()

    def __init__(self, text: str, kinds: Collection[Kind] = (), is_optional: bool = False) -> None:
        super().__init__()
        self.text, self.kinds, self.is_optional = text, kinds, is_optional

    def __deepcopy__(self, memo: Any) -> Hole:
        return self


def parsed(text: str) -> Any:
    """The tree of an expression that may span lines, or be starred."""
    return ast.parse(f"[{text}\n]", mode="eval").body.elts[0]  # type: ignore[attr-defined]


def _binding(node: ast.AST) -> int:
    """How tightly an expression holds together."""
    if isinstance(node, (ast.BinOp, ast.UnaryOp)) and not isinstance(node.op, ast.Not):
        return next(level for level, operators in enumerate(_PRECEDENCE) if isinstance(node.op, operators))
    loose = {ast.Compare: -1, ast.UnaryOp: -2, ast.BoolOp: -3, ast.IfExp: -4, ast.Lambda: -5, ast.NamedExpr: -6}
    return loose.get(type(node), _ATOM)


def fitted(text: str, parent: Any, place: Any) -> str:
    """`text`, in brackets if it needs them at the place of this child of `parent`."""
    is_operand = place is getattr(parent, "value", None) and isinstance(parent, (ast.Attribute, ast.Subscript))
    if is_operand or place is getattr(parent, "func", None):
        needed = _ATOM
    elif isinstance(parent, (ast.BinOp, ast.UnaryOp, ast.Compare, ast.BoolOp, ast.IfExp)):
        is_first = isinstance(parent, ast.BinOp) and (place is parent.left) != isinstance(parent.op, ast.Pow)
        needed = _binding(parent) + (not is_first)
    else:
        needed = 0 if isinstance(parent, ast.Starred) else -5
    try:
        tree = ast.parse(text, mode="eval").body
    except SyntaxError:  # It is starred, or it spans lines outside any bracket.
        in_brackets = needed < 0 and isinstance(parent, (ast.Call, ast.keyword, ast.List))
        return text if text.startswith("*") or in_brackets else f"({text})"
    is_bracketed = tree.col_offset > 0 or tree.lineno > 1
    is_number = is_operand and isinstance(tree, ast.Constant)
    return f"({text})" if (_binding(tree) < needed or is_number) and not is_bracketed else text


def member(text: str, name: str) -> str:
    """`text.name`."""
    parent = ast.Attribute(ast.Name(""), name)
    return f"{fitted(text, parent, parent.value)}.{name}"


def shifted(text: str, old: str, new: str) -> str:
    """`text`, with its later lines moved from one indentation to another. A string that spans lines stays."""
    if '"""' in text or "'''" in text or "\\\n" in text:
        return text
    first, *later = text.split("\n")
    moved = (
        new + (line[len(old) :] if line.startswith(old) else line.lstrip()) if line.strip() else "" for line in later
    )
    return "\n".join([first, *moved])


def _flat(tree: ast.expr) -> str:
    def filled(node: Any, parent: Any) -> Any:
        if isinstance(node, Hole):
            return ast.Name(fitted(node.text, parent, node))
        if spelled := getattr(node, "spelled", None):
            return ast.Name(fitted(spelled, parent, node))
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            return ast.Name(json.dumps(node.value, ensure_ascii=False))
        twin = copy.copy(node)
        for field, value in ast.iter_fields(node):
            if isinstance(value, list):
                setattr(twin, field, [filled(item, node) for item in value])
            elif isinstance(value, ast.AST):
                setattr(twin, field, filled(value, node))
        return twin

    return tree.text if isinstance(tree, Hole) else ast.unparse(filled(tree, None))


def printed(tree: ast.expr, column: int = 0, indent: int = 0) -> str:
    """The text of an expression that starts at `column`, with later lines indented from 0, and later by `indent`."""
    flat = _flat(tree)
    if not (isinstance(tree, ast.Call) and (tree.args or tree.keywords)) or (
        "\n" not in flat and column + len(flat) <= WIDTH
    ):
        return flat
    head, inner = _flat(ast.Call(tree.func, [], []))[:-1], indent + 4
    parts = [printed(argument, inner, inner) for argument in tree.args]
    for keyword in tree.keywords:
        name = f"{keyword.arg}=" if keyword.arg else "**"
        parts.append(name + printed(keyword.value, inner + len(name), inner))
    is_chained = isinstance(getattr(tree.func, "value", None), (Hole, ast.Call)) and len(", ".join(parts)) < WIDTH // 3
    if is_chained or (len(parts) == 1 and "\n" in flat and not isinstance([*tree.args, None][0], ast.Call)):
        return flat
    lines = parts[:1]
    for part in parts[1:]:
        if "\n" in lines[-1] + part or inner + len(lines[-1]) + len(part) + 3 > WIDTH:
            lines.append(part)
        else:
            lines[-1] += f", {part}"
    return head + "".join(f"\n    {shifted(line, '', '    ')}," for line in lines) + "\n)"
