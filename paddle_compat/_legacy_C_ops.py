"""Paddle 2's low-level ops, as a view of the ProgramDesc table: the inputs, then pairs of attribute name and value."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Sequence
from typing import Any

import torch

from ._core import errors, inplace, nested
from ._core.tensor import Tensor
from ._ir.variable import Variable
from ._optypes import PROGRAM_DESC


def _signature(name: str) -> tuple[Sequence[str], Sequence[str]] | None:
    """The op's arguments and results. An argument that is also a result is written."""
    if name not in PROGRAM_DESC or not (row := PROGRAM_DESC[name].row).c_arguments:
        return None
    release = min(row.c_arguments)
    return row.c_arguments[release], row.c_results[release]


def names_attributes(name: str, args: Sequence[Any]) -> bool:
    """Whether a call has this module's form."""
    leading = list(itertools.takewhile(lambda one: type(one) is not str, args))
    # After a list of numbers, a string is a value: fft_c2c(x, [0], "forward", True).
    if len(leading) == len(args) or any(type(item) is int for one in leading if type(one) is list for item in one):
        return False
    return _signature(name) is not None and args[len(leading)] in PROGRAM_DESC[name].row.attributes


def _run(name: str, arguments: Sequence[str], results: Sequence[str], *args: Any) -> Any:
    op_type = PROGRAM_DESC[name]
    lists = {slot for slot, field in op_type.row.outputs.items() if field.is_list}
    leading = list(itertools.takewhile(lambda one: not isinstance(one, str), args))
    pairs = args[len(leading) :]
    # Numbers give the lengths of results that are lists. The tensors to be written come last in every release.
    tensors = [one for one in leading if not (type(one) is int and lists)]
    written = [] if len(tensors) < len(leading) else [slot for slot in arguments if slot in results]
    inputs, count = [slot for slot in arguments if slot not in results], len(tensors) - len(written)
    has_unnamed_attribute = any(True for kind in (int, float) for _ in nested.find(kind, tensors))
    if has_unnamed_attribute or not 0 <= count <= len(inputs) or len(pairs) % 2:
        raise errors.invalid_argument(f"{name} takes {', '.join(arguments)}, then pairs of attribute name and value.")
    given = {slot: list(nested.find((Tensor, Variable), value)) for slot, value in zip(inputs, tensors[:count])}
    slots = op_type(given, dict(zip(pairs[::2], pairs[1::2])), results)
    for slot, value in zip(written, tensors[count:]):
        targets = list(nested.find(Tensor, value))
        if slot in slots and targets:
            for target, result in zip(targets, slots[slot], strict=True):
                with torch.set_grad_enabled(result._t.requires_grad):  # An optimizer writes to a parameter.
                    inplace.assign(target, result._t)
            slots[slot] = targets
    # An output that no kernel gives here is None.
    found = [slots.get(slot, []) if slot in lists else slots.get(slot, [None])[0] for slot in results]
    return found[0] if len(found) == 1 else tuple(found)


def _in_place(function: Callable[..., Any], x: Tensor, *args: Any) -> Any:
    inplace.check_writable(x)
    first, *others = nested.as_list(function(x.clone(), *args))
    inplace.write(x, first._t)
    return (x, *others) if others else x


def __getattr__(name: str) -> Callable[..., Any]:
    if name.endswith("_") and _signature(name) is None and _signature(name[:-1]) is not None:
        return functools.partial(_in_place, __getattr__(name[:-1]))
    if (signature := _signature(name)) is None:
        raise AttributeError(f"paddle_compat does not implement paddle._legacy_C_ops.{name}")
    return functools.partial(_run, name, *signature)
