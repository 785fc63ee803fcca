"""Paddle 2's low-level ops, as a view of the ProgramDesc table: the inputs, then pairs of attribute name and value."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ._core import errors, inplace, nested
from ._core.tensor import Tensor
from ._optypes import PROGRAM_DESC


@functools.cache
def _signatures() -> dict[str, tuple[list[str], list[str]]]:
    lines = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()[1:]
    halves = (map(str.split, line.split(">")) for line in lines)
    return {name: (arguments, results) for (name, *arguments), results in halves}


def names_attributes(name: str, args: Sequence[Any]) -> bool:
    """Whether a call has this module's form."""
    first = next((one for one in args if type(one) is str), None)
    return first is not None and name in _signatures() and PROGRAM_DESC[name].has_attribute(first)


def _run(name: str, *args: Any) -> Any:
    op_type, (arguments, results) = PROGRAM_DESC[name], _signatures()[name]
    leading = list(itertools.takewhile(lambda one: not isinstance(one, str), args))
    pairs = args[len(leading) :]
    # Numbers give the lengths of results that are lists. The tensors to be written come last in every release.
    tensors = [one for one in leading if not (type(one) is int and op_type.list_outputs)]
    written = [] if len(tensors) < len(leading) else [slot for slot in arguments if slot in results]
    inputs, count = [slot for slot in arguments if slot not in results], len(tensors) - len(written)
    has_unnamed_attribute = any(True for kind in (int, float) for _ in nested.find(kind, tensors))
    if has_unnamed_attribute or not 0 <= count <= len(inputs) or len(pairs) % 2:
        raise errors.invalid_argument(f"{name} takes {', '.join(arguments)}, then pairs of attribute name and value.")
    given = {slot: list(nested.find(Tensor, value)) for slot, value in zip(inputs, tensors[:count])}
    slots = op_type(given, dict(zip(pairs[::2], pairs[1::2])))
    for slot, value in zip(written, tensors[count:]):
        targets = list(nested.find(Tensor, value))
        if slot in slots and targets:
            for target, result in zip(targets, slots[slot], strict=True):
                inplace.assign(target, result._t)
            slots[slot] = targets
    # A result that only serves Paddle's backward pass is None.
    found = [slots.get(slot, []) if slot in op_type.list_outputs else slots.get(slot, [None])[0] for slot in results]
    return found[0] if len(found) == 1 else tuple(found)


def __getattr__(name: str) -> Callable[..., Any]:
    if name not in _signatures():
        raise AttributeError(f"paddle_compat does not implement paddle._legacy_C_ops.{name}")
    return functools.partial(_run, name)
