"""Layer functions that are made from an op type's slots."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from ..._alias.namespaces import resolver as _resolver
from ..._optypes import PROGRAM_DESC
from ...base.layer_helper import LayerHelper
from ._adapter import one_op

__all__ = ["generate_activation_fn", "generate_layer_fn"]


def _keyword(slot: str) -> str:
    """`inside_weight` for `InsideWeight`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=.)(?=[A-Z][a-z])", "_", slot).lower()


def generate_layer_fn(op_type: str) -> Callable[..., Any]:
    """A function that takes the op's inputs, in order or by name, and its attributes by name, and gives its result."""
    row = PROGRAM_DESC[op_type].row
    results = [field for field in row.outputs.values() if not field.intermediate]
    if len(results) != 1 or results[0].is_list:
        raise ValueError(f"A layer function gives one tensor, which the op type {op_type} does not.")

    def function(*args: Any, name: str | None = None, act: str | None = None, **kwargs: Any) -> Any:
        helper, remaining = LayerHelper(op_type, name=name), iter(args)
        inputs: dict[str, Any] = {
            slot: kwargs.pop(_keyword(slot)) if _keyword(slot) in kwargs else next(remaining, []) for slot in row.inputs
        }
        if (out := kwargs.pop(_keyword(results[0].name), None)) is None:
            (out,) = one_op(helper, inputs, kwargs, [results[0].name])
        else:
            helper.append_op(op_type, inputs, {results[0].name: out}, kwargs)
        return helper.append_activation(out, act)

    function.__name__ = op_type
    return function


def generate_activation_fn(op_type: str) -> Callable[..., Any]:
    """`generate_layer_fn` for an op type with one input, as `function(x, name=None)`."""
    function = generate_layer_fn(op_type)
    return lambda x, name=None: function(x, name=name)


__getattr__ = _resolver(__name__)
