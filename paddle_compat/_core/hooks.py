"""The gradient hooks of one tensor, which Paddle and torch run at different times."""

from __future__ import annotations

import functools
import weakref
from collections.abc import Callable, Sequence
from typing import TypeAlias

import torch

from . import history
from .torch_private import after_backward, backward_pass_id

Hook: TypeAlias = Callable[[torch.Tensor], torch.Tensor]
_KEY = "paddle_hooks"


class Hooks:
    """Functions that a gradient goes through, in the order in which they were added."""

    def __init__(self) -> None:
        self.functions: dict[object, Hook] = {}
        self._is_muted = self._is_summed = False
        self._leaf: Callable[[], torch.Tensor | None] = lambda: None
        # The parts of a leaf's gradient that have come, each with the number of its backward pass.
        self._parts: list[tuple[int, torch.Tensor]] = []
        self._results: list[torch.Tensor] | None = None
        self._unbind: Callable[[], None] = lambda: None

    def __call__(self, gradient: torch.Tensor | None) -> torch.Tensor | None:
        if gradient is None or self._is_muted:
            return gradient
        for function in list(self.functions.values()):
            gradient = function(gradient)
        if self._results is not None:
            self._results.append(gradient)
        return gradient

    def add(self, function: Hook) -> TensorHookRemoveHelper:
        """Append a function, and give the handle that removes it."""
        self.functions[key := object()] = function
        return TensorHookRemoveHelper(self, key)

    def move_to(self, leaf: torch.Tensor) -> None:
        """Run for the gradients of this leaf, and no longer for those of an earlier one."""
        self._unbind()
        self._unbind, self._leaf = leaf.register_hook(self._for_leaf).remove, weakref.ref(leaf)
        vars(leaf)[_KEY] = self

    def _for_leaf(self, gradient: torch.Tensor | None) -> torch.Tensor | None:
        leaf = self._leaf()
        is_a_part = self.functions and leaf is not None and not self._is_summed and history.predecessors(leaf)
        if gradient is None or self._is_muted or not is_a_part:
            return self(gradient)
        self.collect(gradient)
        return torch.zeros_like(gradient)

    def collect(self, gradient: torch.Tensor) -> None:
        """Take one part of the leaf's gradient. Earlier leaves may bring others, and the hooks must see the sum."""
        self._parts.append((backward_pass_id(), gradient))
        after_backward(functools.partial(self._deliver, backward_pass_id()))

    def _deliver(self, number: int) -> None:
        parts = [part for own, part in self._parts if own == number]
        self._parts = [pair for pair in self._parts if pair[0] != number]
        if parts and (leaf := self._leaf()) is not None:
            self._is_summed = True
            try:
                leaf.backward(functools.reduce(torch.add, (history.shaped_for(leaf, one, leaf.dtype) for one in parts)))
            finally:
                self._is_summed = False


class TensorHookRemoveHelper:
    """The handle of a gradient hook."""

    def __init__(self, hooks: Hooks, key: object) -> None:
        self._hooks, self._key = hooks, key

    def remove(self) -> bool:
        """Remove the hook, and say whether it was still there."""
        return self._hooks.functions.pop(self._key, None) is not None


def existing(value: torch.Tensor) -> Hooks | None:
    """The hooks of a tensor that requires a gradient, if any were ever added."""
    if value.is_leaf:
        return vars(value).get(_KEY)
    edge = history.edge(value)
    return history.notes(edge.node).get((_KEY, edge.output_nr))


def of(value: torch.Tensor) -> Hooks:
    """The hooks of a tensor that requires a gradient. A later write leaves them with the value that it has now."""
    if (hooks := existing(value)) is not None:
        return hooks
    made = Hooks()
    if value.is_leaf:
        made.move_to(value)
    else:
        node, at, *_ = history.edge(value)
        history.notes(node)[_KEY, at] = made
        node.register_prehook(lambda given: (*given[:at], made(given[at]), *given[at + 1 :]))
    return made


class ForInputs:
    """While `paddle.grad` runs for these inputs. Called with what torch found, it gives what Paddle returns.

    Paddle skips the hooks of a leaf, which torch runs. It runs those of other tensors first, which torch does not.
    """

    def __init__(self, inputs: Sequence[torch.Tensor]) -> None:
        self._inputs = inputs
        self._hooks = {at: hooks for at, value in enumerate(inputs) if (hooks := existing(value)) is not None}
        self._before = [(hooks, hooks._is_muted, hooks._results) for hooks in self._hooks.values()]

    def __enter__(self) -> ForInputs:
        for at, hooks in self._hooks.items():
            hooks._is_muted, hooks._results = self._inputs[at].is_leaf, []
        return self

    def __exit__(self, *_: object) -> None:
        for hooks, is_muted, results in self._before:
            hooks._is_muted, hooks._results = is_muted, results

    def __call__(self, found: Sequence[torch.Tensor | None], create_graph: bool) -> list[torch.Tensor | None]:
        results = list(found[: len(self._inputs)])
        for at, hooks in self._hooks.items():
            with torch.set_grad_enabled(create_graph):
                results[at] = hooks._results[-1] if hooks._results else hooks(results[at])
        return results
