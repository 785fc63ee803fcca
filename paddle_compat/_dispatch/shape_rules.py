"""Hands the arguments of an op's call to its shape rule. `_ops/rules` describes what a rule may ask for."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from inspect import Parameter
from typing import Any

from .._core import nested
from .._ir.sizes import Outline, UnknownRank, is_known
from .arguments import Parameters

# A rule's names for parameters that some ops call otherwise.
_SYNONYMS = {"axis": "dim", "keepdim": "keep_dim", "shape": "size"}


@functools.cache
def _parameters(function: Callable[..., Any]) -> list[Parameter]:
    return list(inspect.signature(function).parameters.values())


def _takes_tensors(annotation: str) -> bool:
    return "Tensor" in annotation or "Operand" in annotation or "Any" in annotation


def apply_rule(
    rule: Callable[..., Any] | None, kernel: Callable[..., Any], parameters: Parameters, /, *args: Any, **kwargs: Any
) -> Any:
    """What `rule` says of a call of `kernel`, in which an Outline stands for each tensor."""
    if rule is None:
        return None
    given = {one.name: one.default for one in _parameters(kernel)} | dict(zip(parameters.names, args)) | kwargs
    if parameters.rest_name:
        given[parameters.rest_name] = args[len(parameters.names) :]
    options = [name for name in given if not _takes_tensors(parameters.annotations[name])]
    tensors = list(nested.find(Outline, [value for name, value in given.items() if name not in options]))

    def value(name: str) -> Any:
        if name not in options or given[name] is None:
            return given[name]
        if name in ("shape", "repeat_times") and isinstance(given[name], Outline) and not is_known(given[name]):
            raise UnknownRank(f"{kernel.__name__} must know the length of its {name} when the program is built.")
        return parameters.by_name[name](nested.replace(Outline, Outline.numbers, given[name]))

    leading: list[Any] = []
    named: dict[str, Any] = {}
    for wanted, own in zip(_parameters(rule), [*given, *[""] * len(_parameters(rule))]):
        if wanted.kind is Parameter.POSITIONAL_ONLY:
            leading.append(value(own))
        elif wanted.kind is Parameter.VAR_POSITIONAL:
            leading += tensors
        elif wanted.kind is Parameter.VAR_KEYWORD:
            named |= {name: value(name) for name in options if name not in named}
        elif (name := wanted.name if wanted.name in given else _SYNONYMS.get(wanted.name, "")) in given:
            named[wanted.name] = value(name)
    return rule(*leading, **named)
