"""Reads a callable's parameters as plain data. The same code runs on both sides."""

from __future__ import annotations

import ast
import enum
import functools
import inspect
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..public import MISSING, TENSOR, look_up

ABSENT, UNREADABLE = "absent", "unreadable"
REQUIRED, UNKNOWN = "no default", "..."


class Parameter(NamedTuple):
    """`kind` is inspect's description, such as `keyword-only`. `default` is source, REQUIRED or UNKNOWN."""

    name: str
    kind: str
    default: str


def describe(paddle: Any, name: str) -> list[Parameter] | str:
    """The parameters of a public name, without `self`; ABSENT if it is no callable; or UNREADABLE."""
    member = look_up(paddle.__name__, name)
    if member is MISSING or not callable(member):
        return ABSENT
    module, _, short = name.rpartition(".")
    is_method = module == TENSOR and not isinstance(inspect.getattr_static(paddle.Tensor, short), staticmethod)
    for read in (_inspected, _from_stub, _from_docstring):
        parameters = read(paddle, name, member)
        if parameters is not None:
            parameters = (
                parameters[1:] if is_method and parameters and "variadic" not in parameters[0].kind else parameters
            )
            if [each.kind for each in parameters] != ["variadic positional", "variadic keyword"]:
                return parameters
    return UNREADABLE


def _inspected(paddle: Any, name: str, member: Any) -> list[Parameter] | None:
    try:
        parameters = inspect.signature(member).parameters.values()
    except (TypeError, ValueError):
        return None
    return [Parameter(each.name, each.kind.description, _spell(each.default)) for each in parameters]


def _spell(default: Any) -> str:
    if default is inspect.Parameter.empty:
        return REQUIRED
    if isinstance(default, float) and default.is_integer() and abs(default) < 1e6:
        return repr(int(default))
    if isinstance(default, enum.Enum) or str(default).startswith("paddle."):
        return str(default)
    if " at 0x" in repr(default) or callable(default):
        return getattr(default, "__name__", UNKNOWN)
    return repr(default)


@functools.cache
def _stub_methods(package_file: str) -> dict[str, list[ast.FunctionDef]]:
    stub = Path(package_file).parent / "tensor" / "tensor.pyi"
    methods: dict[str, list[ast.FunctionDef]] = {}
    for node in ast.walk(ast.parse(stub.read_bytes() if stub.exists() else "")):
        if isinstance(node, ast.FunctionDef):
            methods.setdefault(node.name, []).append(node)
    return methods


def _from_stub(paddle: Any, name: str, member: Any) -> list[Parameter] | None:
    module, _, short = name.rpartition(".")
    overloads = _stub_methods(paddle.__file__).get(short, []) if module == TENSOR else []
    return _from_syntax(overloads[0].args) if len(overloads) == 1 else None


def _from_docstring(paddle: Any, name: str, member: Any) -> list[Parameter] | None:
    """pybind11 and some C functions start their docstring with a signature."""
    is_class = inspect.isclass(member)
    line = ((member.__init__ if is_class else member).__doc__ or "").strip().partition("\n")[0]
    try:
        definition = ast.parse(f"def {line}: ...").body[0]
    except SyntaxError:
        return None
    assert isinstance(definition, ast.FunctionDef)
    parameters = _from_syntax(definition.args)
    if name.startswith(f"{TENSOR}.") and not (parameters and parameters[0].name in ("self", "x")):
        return [Parameter("self", "positional-only", REQUIRED), *parameters]
    # pybind11 calls a parameter that has no name arg0, arg1 and so on.
    unnamed = [each._replace(kind="positional-only") if each.name[3:].isdigit() else each for each in parameters]
    return unnamed[is_class:]


def _from_syntax(node: ast.arguments) -> list[Parameter]:
    def spell(default: ast.expr | None) -> str:
        if default is None:
            return REQUIRED
        try:
            return UNKNOWN if ast.unparse(default) == "..." else _spell(ast.literal_eval(default))
        except ValueError:
            return UNKNOWN

    named = [(each.arg, "positional-only") for each in node.posonlyargs]
    named += [(each.arg, "positional or keyword") for each in node.args]
    defaults = [None] * (len(named) - len(node.defaults)) + [*node.defaults]
    parameters = [Parameter(*pair, spell(default)) for pair, default in zip(named, defaults)]
    parameters += [Parameter(node.vararg.arg, "variadic positional", REQUIRED)] if node.vararg else []
    parameters += [Parameter(a.arg, "keyword-only", spell(d)) for a, d in zip(node.kwonlyargs, node.kw_defaults)]
    return parameters + ([Parameter(node.kwarg.arg, "variadic keyword", REQUIRED)] if node.kwarg else [])


def answer_all(paddle: Any, names: Sequence[str]) -> list[list[Parameter] | str]:
    """The description of each name."""
    return [describe(paddle, name) for name in names]
