"""Draws whole calls of a target and writes them as source."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from inspect import Parameter
from typing import Any

from ..public import TENSOR
from .annotations import disguise, from_annotation, spoil
from .arguments import DEFAULT, DrawnTensor, to_source
from .draw import Draw
from .observe import Call
from .targets import OPERATORS, Target

_LEFT_ALONE = ("name", "out")


@dataclass
class Case:
    """A call with what it was drawn from. `arguments` are in their plain form, even where the call disguises one."""

    target: Target
    call: Call
    arguments: dict[str, Any]
    tensors: list[DrawnTensor]
    spoiled: bool
    disguised: bool


def draw_case(target: Target, seed: int, number: int) -> Case:
    """A call that depends only on the target, the seed and its number, so that a longer run reuses a shorter one's."""
    draw, recipe = Draw(f"{seed} {target.name} {number}"), target.recipe
    arguments = dict(recipe.drawer(draw)) if recipe.source else _complete(draw, target, recipe.drawer(draw))
    arguments = {name: value for name, value in arguments.items() if value is not DEFAULT}
    spoiled = bool(arguments) and draw.chance(recipe.invalid)
    if spoiled:
        name = draw.choice(list(arguments))
        arguments[name] = spoil(draw, arguments[name])
    passed = dict(arguments)
    for parameter in target.parameters:
        if parameter.name in passed and not spoiled:
            passed[parameter.name] = disguise(draw, parameter, passed[parameter.name])

    tensors: list[DrawnTensor] = []
    if recipe.source:
        definition, expression = _write_snippet(recipe.source, passed, tensors)
    else:
        definition, expression = "", _write_call(draw, target, passed, tensors)
    if recipe.post:
        expression = f"(lambda out: {recipe.post})({expression})"
    for tensor in tensors:
        tensor.grad &= recipe.grad
    if target.inplace and tensors and draw.chance(0.93):
        tensors[0].leaf = False  # Paddle refuses to write into a leaf that needs a gradient.
    inputs = tuple(tensor.as_input() for tensor in tensors)
    disguised = any(passed[name] is not value for name, value in arguments.items())
    return Case(target, Call(expression, inputs, definition, recipe.random), arguments, tensors, spoiled, disguised)


def _complete(draw: Draw, target: Target, given: dict[str, Any]) -> dict[str, Any]:
    """The recipe's arguments and the remaining ones, in the order of the signature."""
    parameters = [each for each in target.parameters if each.kind is not Parameter.VAR_KEYWORD]
    arguments = {**dict.fromkeys((each.name for each in parameters), DEFAULT), **given}
    for parameter in parameters:
        if parameter.name not in given and parameter.name not in _LEFT_ALONE:
            drawn: list[DrawnTensor] = []
            to_source([value for value in arguments.values() if value is not DEFAULT], drawn)
            receiver = parameter is parameters[0] and target.name.startswith(f"{TENSOR}.")
            first = drawn[0] if drawn else None
            arguments[parameter.name] = draw.tensor() if receiver else from_annotation(draw, parameter, first)
    return arguments


def _write_snippet(source: str, arguments: dict[str, Any], tensors: list[DrawnTensor]) -> tuple[str, str]:
    names, values = ", ".join(arguments), to_source(list(arguments.values()), tensors)[1:-1]
    if re.search(r"\breturn\b", source):
        return f"def snippet({names}):\n{textwrap.indent(source, '    ')}", f"snippet({values})"
    return "", f"(lambda {names}: ({source}))({values})"


def _write_call(draw: Draw, target: Target, arguments: dict[str, Any], tensors: list[DrawnTensor]) -> str:
    name = target.name if draw.chance(0.6) else draw.choice(target.names)
    module, _, member = name.rpartition(".")
    receiver = arguments.get(target.parameters[0].name) if target.parameters else None
    if module == TENSOR and not isinstance(receiver, DrawnTensor):
        name, module = target.name, ""

    # The first few go by position, as far as none is left out; the rest go by keyword.
    count = draw.int(int(module == TENSOR or draw.chance(0.85)), len(target.parameters) or 1)
    if member.startswith("__") or any(each.kind is Parameter.VAR_POSITIONAL for each in target.parameters):
        count = len(target.parameters)
    keywords, written = dict(arguments), []
    for position, parameter in enumerate(target.parameters):
        by_position = position < count or parameter.kind is Parameter.POSITIONAL_ONLY
        if not by_position or parameter.name not in keywords or parameter.kind is Parameter.KEYWORD_ONLY:
            break
        value = keywords.pop(parameter.name)
        values = value if parameter.kind is Parameter.VAR_POSITIONAL and isinstance(value, (list, tuple)) else [value]
        written += [to_source(each, tensors) for each in values]
    written += [f"{key}={to_source(value, tensors)}" for key, value in keywords.items()]

    if module != TENSOR:
        return f"{name}({', '.join(written)})"
    if member in OPERATORS and not keywords:
        return OPERATORS[member].format(*written)
    return f"{written[0]}.{member}" + ("" if target.is_property else f"({', '.join(written[1:])})")


def first_cases(target: Target, count: int) -> Iterator[tuple[int, Case]]:
    """The first calls of seed 0, numbered. An op with no recipe has none, which the fuzzer itself reports."""
    for number in range(count):
        try:
            case = draw_case(target, 0, number)
        except LookupError:
            return
        yield number, case
