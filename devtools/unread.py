"""`python -m devtools.unread`: find the parameters that a function accepts and never reads."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from .public import PACKAGE, ROOT

HINTS = Path(__file__).with_name("hints.txt")
# A script passes arguments to these only through the public functions and the op tables, which are checked.
_INTERNAL = ("_alias", "_formats", "_passes", "cli", "migrate")

# Nearly every op of Paddle's takes a `name`, which labels its result.
_UNUSED = ("self", "cls", "name")


def _only_raises(function: ast.FunctionDef) -> bool:
    """Also true for a declaration, and for a method that subclasses must fill in."""
    last = function.body[-1]
    is_declaration = isinstance(last, ast.Expr) and getattr(last.value, "value", None) is ...
    returns = any(isinstance(node, (ast.Return, ast.Yield)) for node in ast.walk(function))
    return is_declaration or (isinstance(last, ast.Raise) and not returns)


def _functions(body: list[ast.stmt], owner: str = "") -> Iterator[tuple[str, ast.FunctionDef]]:
    for node in body:
        if isinstance(node, ast.ClassDef) and "Protocol" not in map(ast.unparse, node.bases):
            yield from _functions(node.body, node.name)
        elif isinstance(node, ast.FunctionDef) and node.name == "__init__":
            yield owner, node
        elif isinstance(node, ast.FunctionDef) and (not node.name.startswith("_") or node.name == "__call__"):
            yield f"{owner}.{node.name}".lstrip("."), node


def unread_in(source: str) -> Iterator[str]:
    """Each as `function(parameter)`. A name that starts with an underscore is meant to be unread."""
    for name, function in _functions(ast.parse(source).body):
        nodes = [node for statement in function.body for node in ast.walk(statement)]
        updated = [node.target for node in nodes if isinstance(node, ast.AugAssign)]
        names = [node for node in nodes if isinstance(node, ast.Name)]
        read = {node.id for node in names if isinstance(node.ctx, ast.Load) or node in updated}
        if "locals" not in read and not _only_raises(function):
            given = [node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)]
            yield from (f"{name}({one})" for one in given if one not in {*read, *_UNUSED} and one[0] != "_")


def unread() -> list[str]:
    """Those of the whole package, each after its folder, as in `nn/Identity(args)`."""
    package = ROOT / PACKAGE
    files = [(path, path.relative_to(package).parts[0].removesuffix(".py")) for path in sorted(package.rglob("*.py"))]
    return [f"{top}/{one}" for path, top in files if top not in _INTERNAL for one in unread_in(path.read_text("utf-8"))]


def hints() -> list[str]:
    """The entries of hints.txt. `f(a,b)` stands for `f(a)` and `f(b)`."""
    words = [word for line in HINTS.read_text("utf-8").splitlines() for word in line.partition("#")[0].split()]
    return [f"{word.partition('(')[0]}({one})" for word in words for one in word.partition("(")[2][:-1].split(",")]


def problems() -> list[str]:
    """The unread parameters that are not listed, and the entries that match none."""
    found, listed = set(unread()), set(hints())
    return [f"never read: {one}" for one in sorted(found - listed)] + [
        f"stale: {one}" for one in sorted(listed - found)
    ]


if __name__ == "__main__":
    print(*(lines := problems()), f"{len(lines)} problems", sep="\n")
    sys.exit(bool(lines))
