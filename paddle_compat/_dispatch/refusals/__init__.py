"""What a release's functions refuse while a program is built, for a script that asks for exactly that release.

`python -m devtools.refusals` writes the tables. For each parameter they give the kinds of value that get each class of
error, where "*" is all other kinds and the class "" takes them. Some of these hold only if certain other
parameters are omitted. A value of no kind that is known here is taken.
"""

from __future__ import annotations

import builtins
import functools
import inspect
import json
import reprlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from ..._alias.namespaces import paddle_name
from ..._core import era, mode
from ..._core.dtype import name_of
from ..._ir.scope import DenseTensor
from ..._ir.variable import Variable
from ..decorator import Args, Kwargs, duplicate

_DTYPES = "bool uint8 int8 int16 int32 int64 float16 bfloat16 float32 float64 complex64 complex128".split()
_TYPES: tuple[type, ...] = (int, float, str, dict, np.ndarray, DenseTensor)
_KINDS: dict[type, str] = {type(None): "None", bool: "True", **{kind: kind.__name__ for kind in _TYPES}}


@functools.cache
def _table(is_pir: bool) -> dict[str, list[tuple[int, str, dict[str, str], dict[str, int]]]]:
    is_pir = is_pir and not era.STARTS_STATIC
    return json.loads((Path(__file__).parent / f"{era.CHECKS_ARGUMENTS_AS}{'-pir' * is_pir}.json").read_bytes())


def _type(value: Any) -> str | None:
    if type(value) is Variable:
        return name if (name := name_of(value._dtype)) in _DTYPES else None
    return _KINDS.get(type(value))


def _kind(value: Any) -> str | None:
    """A Variable's kind is its dtype, a number's includes its sign, and a list's is that of its first item."""
    if type(value) in (int, float) and not value > 0:
        return f"-{_type(value)}" if value < 0 else "0" if type(value) is int else None
    if type(value) not in (list, tuple):
        return _type(value)
    if not value or (item := _type(value[0])) in (None, "None", "True", "dict"):
        return None
    return f"[{item}]" if type(value) is list else f"({item})" if item in ("int", "float") else None


def _check(name: str, args: Args, kwargs: Kwargs) -> None:
    # Mixed precision and traced code have dtypes and types here that Paddle's function would not see.
    if not mode.current.checks_arguments or mode.current.cast is not None or mode.current.tracer is not None:
        return
    for at, parameter, outcomes, omitted in _table(mode.current.builds_pir).get(name, ()):
        if any(position < len(args) or other in kwargs for other, position in omitted.items()):
            continue
        value = args[at] if at < len(args) else kwargs.get(parameter, NotImplemented)
        is_dtype = "dtype" in parameter and type(value) is str and value in _DTYPES
        if (kind := f"'{value}'" if is_dtype else _kind(value)) is None:
            continue
        errors = {one: error for error, kinds in outcomes.items() for one in kinds.split()}
        if error := errors.get(kind, errors["*"]):
            received = f"a Variable of {kind}" if kind in _DTYPES else f"{type(value).__name__} {reprlib.repr(value)}"
            takes = "" if outcomes[""] == "*" else f" It takes {', '.join(outcomes[''].split())}."
            raise getattr(builtins, error)(
                f"In static mode, Paddle {era.VERSION}'s {name} refuses {received} as {parameter!r}.{takes}"
            )


def _checked(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        if not mode.current.static:
            return function(*args, **kwargs)
        _check(name, args, kwargs)
        with mode.unchecked():
            return function(*args, **kwargs)

    return call


def _is_bare_op(function: Any) -> bool:
    return hasattr(function, "kernel") and function.__wrapped__ is function.kernel


def guard(namespace: dict[str, Any], module: str | None = None) -> None:
    """Give the functions of a public module their checks. An op is checked where it is recorded, at no cost to others.

    This package itself builds with the ops of `paddle.tensor`, so `paddle` and other modules get duplicates of those.
    """
    if era.CHECKS_ARGUMENTS_AS is None:
        return
    prefix = f"{module or paddle_name(namespace['__name__'])}."
    for name in {**_table(False), **_table(True)}:
        member, _, method = name.removeprefix(prefix).partition(".")
        found = namespace.get(member) if name.startswith(prefix) else None
        if method:
            if inspect.isclass(found) and inspect.isfunction(vars(found).get(method)):
                setattr(found, method, _checked(name, vars(found)[method]))
        elif inspect.isfunction(found) and not _is_bare_op(found):
            namespace[member] = _checked(name, found)
        elif inspect.isfunction(found):
            is_shared = prefix == "paddle." or getattr(Variable, found.__name__, None) is found
            namespace[member] = duplicate(found) if is_shared else found  # type: ignore[arg-type]
            namespace[member].check = functools.partial(_check, name)
