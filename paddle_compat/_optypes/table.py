"""An op type is a function from input slots and attributes to output slots."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .._core import errors

# Attributes that pick a kernel or carry bookkeeping, and change no result.
HINTS = frozenset(
    """use_mkldnn use_onednn use_cudnn mkldnn_data_type onednn_data_type force_cpu place_type workspace_size_MB
    exhaustive_search op_role op_role_var op_namescope op_callstack op_device with_quant_attr""".split()
)


class OpType:
    """A function whose ordinary parameters are input slots, and whose keyword-only parameters are attributes.

    A slot annotated as a Sequence gets a list, and any other its one tensor. The function is written with public
    ops, so it runs on Tensors and records on Variables. It returns the value of each output slot, in order.
    """

    def __init__(self, name: str, function: Callable[..., Any], outputs: Sequence[str]) -> None:
        self.name, self.function, self.outputs = name, function, tuple(outputs)
        parameters = inspect.signature(function).parameters.values()
        self.attributes = {one.name for one in parameters if one.kind is one.KEYWORD_ONLY}
        self.slots = {
            one.name: one.annotation.startswith("Sequence") for one in parameters if one.kind is not one.KEYWORD_ONLY
        }

    def __call__(self, inputs: Mapping[str, Sequence[Any]], attributes: Mapping[str, Any]) -> dict[str, list[Any]]:
        given = {slot: values for slot, values in inputs.items() if len(values)}
        if unknown := sorted((given.keys() - self.slots) | (attributes.keys() - self.attributes - HINTS)):
            raise errors.unimplemented(f"The op type {self.name} does not take {', '.join(unknown)} here.")
        result = self.function(
            **{slot: list(values) if self.slots[slot] else values[0] for slot, values in given.items()},
            **{name: value for name, value in attributes.items() if name in self.attributes},
        )
        values = result if len(self.outputs) > 1 else [result]
        return {
            slot: list(value) if isinstance(value, (list, tuple)) else [value]
            for slot, value in zip(self.outputs, values)
            if value is not None
        }


class Table(dict[str, OpType]):
    """The op types of one vocabulary, by name."""

    def define(self, *outputs: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
        """Register a function under its own name. The output slots are `Out` unless they are named."""

        def register(function: Callable[..., Any]) -> Callable[..., Any]:
            if function.__name__ in self:
                raise TypeError(f"The op type {function.__name__} is defined twice")
            self[function.__name__] = OpType(function.__name__, function, outputs or ["Out"])
            return function

        return register

    def __missing__(self, name: str) -> OpType:
        raise errors.unimplemented(f"paddle_compat does not implement the op type {name!r}.")


PROGRAM_DESC = Table()
