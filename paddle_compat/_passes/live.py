"""Optimizes a model whose weights can be trained, or set, between any two runs."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import torch

from .._core import compiling, mode, place
from .._core.inplace import shares_memory
from .._core.tensor import Tensor, wrap
from .._formats.reading import SavedModel
from .._ir.values import Value
from .graph import Graph
from .pipeline import ALL, SIMPLIFYING, apply


def _is_plain_run(model: SavedModel, inputs: Mapping[str, Tensor]) -> bool:
    """Whether nothing casts, watches or traces the ops, and the inputs are of the kinds that the model declares."""
    current = mode.current
    if current.cast is not None or current.watch is not None or current.fluid_dygraph or torch.compiler.is_compiling():
        return False
    if compiling.requested_backend():
        return False
    given = [(inputs[one.name]._t, one) for one in model.inputs]
    return all(value.dtype is declared._dtype and value.ndim == declared.ndim for value, declared in given)


class LiveModel:
    """Keeps nothing that follows from a weight's value: what is folded into a weight is folded in each run."""

    def __init__(self, saved: SavedModel) -> None:
        self.saved = saved
        # With and without gradients: what the passes assumed, the model that they made, and its constants.
        self._variants: dict[bool, tuple[Any, SavedModel, dict[str, Tensor]]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return LiveModel, (self.saved,)

    def optimized(self, weights: Mapping[str, Tensor]) -> tuple[SavedModel, dict[str, Tensor]]:
        """The model for weights of these shapes and kinds, in the present gradient mode, and its constants."""
        has_gradients, device = torch.is_grad_enabled(), place.default()
        kinds = [(one._t.shape, one._t.dtype, one._t.device) for one in weights.values()]
        assumed = (self.saved.plan(), device, kinds)  # A program that was edited has a new plan.
        variant = self._variants.get(has_gradients)
        if variant is None or variant[0] != assumed:
            graph = Graph(self.saved, dict(weights), device, is_live=True, has_gradients=has_gradients)
            variant = self._variants[has_gradients] = (assumed, *apply(SIMPLIFYING if has_gradients else ALL, graph))
        return variant[1:]

    def run(self, inputs: Mapping[str, Tensor], weights: Mapping[str, Tensor]) -> list[Value]:
        """What the saved model gives."""
        device = place.default()
        if not _is_plain_run(self.saved, inputs) or any(one._t.device != device for one in weights.values()):
            return self.saved.run(inputs, weights)
        model, constants = self.optimized(weights)
        results = model.run(inputs, {**weights, **constants})
        held = [*constants.values(), *weights.values()]
        return [_own(one, [*held, *results[:at]]) for at, one in enumerate(results)]


def _own(result: Value, others: list[Any]) -> Value:
    """The result as a contiguous tensor that the caller may write to."""
    if not isinstance(result, Tensor):
        return result
    value = result._t
    if value.is_contiguous() and not any(isinstance(one, Tensor) and shares_memory(value, one._t) for one in others):
        return result
    copy = wrap(value.clone(memory_format=torch.contiguous_format))
    vars(copy).update({name: held for name, held in vars(result).items() if name == "_lod"})
    return copy
