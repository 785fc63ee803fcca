"""Paddle 3's low-level ops, as a view of the PIR table. Each takes its inputs and attributes by position.

Up to 2.3, this module was what is now `_legacy_C_ops`, so calls in that form are passed on.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping
from typing import Any

import torch

from . import _legacy_C_ops
from . import tensor as _ops
from ._core import era, errors, inplace, nested
from ._core.tensor import Tensor
from ._optypes import PIR, OpType, pir_name, schema

legacy = _legacy_C_ops  # This module is also `core.eager.ops`.
# What only a program's op can turn off.
_IMPLIED: dict[str, dict[str, Any]] = {"unique": {"is_sorted": True}}


def _function(name: str, op_type: OpType, overwritten: Mapping[str, str]) -> Callable[..., Any]:
    row = op_type.row
    newest = [*row.inputs, *row.attributes]
    wanted = [output for output, field in row.outputs.items() if not field.intermediate]

    def run(*args: Any, **kwargs: Any) -> Any:
        if _legacy_C_ops.names_attributes(name, args):
            return getattr(_legacy_C_ops, name)(*args)
        if name in ("argmax", "argmin") and not (len(args) == 5 and isinstance(args[3], bool)):
            return getattr(_ops, name)(*args, **kwargs)  # In 3.3 these are the public functions, with no `flatten`.
        # Paddle 2 had other parameters for some ops. Its callers give all of them.
        older = row.c_arguments.get("2.6", ())
        is_older = older and (schema.RELEASE != "3.3" or len(args) == len(older) != len(newest))
        names = older if is_older else row.c_arguments.get("3.3", newest)
        if len(args) > len(names) and not era.LOW_LEVEL_OPS_DROP_ARGUMENTS:
            raise errors.invalid_argument(f"{name} takes {', '.join(names)}, but received {len(args)} arguments.")
        given = _IMPLIED.get(name, {}) | dict(zip(names, args)) | kwargs
        inputs = {slot: nested.as_list(given.pop(slot)) for slot in row.inputs if slot in given}
        # An array of tensors is one value, although it is a list.
        inputs.update({slot: [array] for slot, array in zip(names, args) if _is_array(row, slot, array)})
        results = op_type(inputs, given, wanted)
        for output, slot in overwritten.items():
            if output in results and all(isinstance(target, Tensor) for target in inputs.get(slot) or [None]):
                for target, result in zip(inputs[slot], results[output], strict=True):
                    with torch.set_grad_enabled(result._t.requires_grad):  # An optimizer writes to a parameter.
                        inplace.assign(target, result._t)
                results[output] = inputs[slot]
        # An output that no kernel gives here is None. An older call lacks the outputs of the inputs that it lacks.
        kept = [one for one in wanted if one not in overwritten or overwritten[one] in names]
        found = [results.get(one, []) if row.outputs[one].is_list else results.get(one, [None])[0] for one in kept]
        return found[0] if len(found) == 1 else tuple(found) or None

    return run


def _is_array(row: schema.Row, slot: str, value: Any) -> bool:
    return isinstance(value, list) and slot in row.inputs and not row.inputs[slot].is_list


@functools.cache  # Not among the globals, where `all` would hide Python's own.
def __getattr__(name: str) -> Callable[..., Any]:
    plain, overwritten = pir_name(name)
    if plain not in PIR:
        if hasattr(_legacy_C_ops, name):
            return getattr(_legacy_C_ops, name)
        why = "use paddle.grad for gradients" if plain.endswith("_grad") else PIR.why_missing(plain)
        raise AttributeError(f"paddle_compat does not implement paddle._C_ops.{name}: {why}")
    function = _function(name, PIR[plain], overwritten)
    function.__name__ = function.__qualname__ = name
    return function


def __dir__() -> list[str]:
    return sorted([*PIR, *(f"{name}_" for name in PIR if PIR.rows[name].twin_inplace is not None)])
