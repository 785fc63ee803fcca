"""Works out which way a script's own tests for Paddle's features go, and which errors it is ready for."""

from __future__ import annotations

import ast
import builtins
import operator
import re
from collections.abc import Callable
from typing import Any

from ..._core import era
from ..support import Verdict

# Gives the Paddle name that an expression stands for, optionally with one more attribute.
LookUp = Callable[..., Verdict | None]

_COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge,
    ast.Eq: operator.eq, ast.NotEq: operator.ne,
}  # fmt: skip
_OTHER_HARDWARE = re.compile(r".*\.is_compiled_with_(xpu|npu|mlu|ipu|cinn|custom_device)")


def last_name(node: ast.AST | None) -> str | None:
    """`b` for both `b` and `a.b`."""
    return getattr(node, "id", None) or getattr(node, "attr", None)


def text_of(node: ast.AST) -> str | None:
    """The value of a string literal."""
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _version(node: ast.expr, look_up: LookUp) -> tuple[int, ...] | None:
    """The numbers in `paddle.__version__` or "2.5", also inside a call such as `version.parse(...)`."""
    if isinstance(node, ast.Call) and node.args and re.search("(?i)version|parse", last_name(node.func) or ""):
        node = node.args[0]
    found = look_up(node)
    is_paddles = found and found.name in ("paddle.__version__", "paddle.version.full_version")
    text = era.VERSION if is_paddles else text_of(node) or ""
    return (*map(int, text.split(".")), 0, 0)[:3] if re.fullmatch(r"\d{1,4}(\.\d{1,4})*", text) else None


def outcome(test: ast.expr, look_up: LookUp) -> bool | None:
    """What a condition gives on this package, or None if that depends on the run."""
    match test:
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return None if (inner := outcome(operand, look_up)) is None else not inner
        case ast.BoolOp(op=op, values=values):
            outcomes, decisive = {outcome(value, look_up) for value in values}, isinstance(op, ast.Or)
            return decisive if decisive in outcomes else None if None in outcomes else not decisive
        case ast.Call(func=ast.Name(id="hasattr"), args=[owner, ast.Constant(value=str(name))]):
            return (found := look_up(owner, name)) and found.exists
        case ast.Call(func=ast.Name(id="getattr"), args=[owner, ast.Constant(value=str(name)), ast.Constant(None)]):
            return False if (found := look_up(owner, name)) and not found.exists else None
        case ast.Call(func=function):
            return False if (found := look_up(function)) and _OTHER_HARDWARE.fullmatch(found.name) else None
        case ast.Compare(left=left, ops=[op], comparators=[right]) if type(op) in _COMPARISONS:
            ours = _version(left, look_up)
            theirs = ours and _version(right, look_up)
            return _COMPARISONS[type(op)](ours, theirs) if theirs else None
    return False if last_name(test) == "TYPE_CHECKING" else None


def gives_up(body: list[ast.stmt]) -> bool:
    """Whether a block ends the program with an error."""
    last = body[-1]
    return isinstance(last, ast.Raise) or (
        isinstance(last, ast.Expr) and isinstance(last.value, ast.Call) and last_name(last.value.func) == "exit"
    )


def caught_by(kinds: list[ast.expr | None], body: list[ast.stmt]) -> tuple[type, ...]:
    """The built-in exceptions that a script is ready for in `body`, given the classes that it catches there."""
    names = [last_name(one) if one else "Exception" for kind in kinds for one in getattr(kind, "elts", [kind])]
    named = [getattr(builtins, str(name).replace("ModuleNotFound", "Import"), None) for name in names]
    # `except Exception` around a whole program reports a failure, and is no fallback for one of its names.
    is_probe = len(body) == 1 and not hasattr(body[0], "body")
    broad = (Exception, BaseException)
    return tuple(ImportError if one in broad and not is_probe else one for one in named if isinstance(one, type))


def is_about_names(node: ast.Try) -> bool:
    """Whether a `try` can only fail, in a way that it catches, by a name that Paddle lacks."""
    imports = [one for one in node.body if isinstance(one, (ast.Import, ast.ImportFrom))]
    modules = [getattr(one, "module", None) or name.name for one in imports for name in one.names]
    caught = caught_by([handler.type for handler in node.handlers], node.body[:1])
    only_looks_up = not any(isinstance(part, ast.Call) for statement in node.body for part in ast.walk(statement))
    is_narrow = bool(caught) and set(caught) <= {ImportError, AttributeError}
    return all(module.split(".")[0] == "paddle" for module in modules) and (only_looks_up or is_narrow)
