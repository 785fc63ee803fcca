"""Trading time for memory: activations are dropped, and computed again during the backward pass."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch
from torch.utils import checkpoint

from ..._alias.namespaces import resolver as _resolver
from ..._core import errors, mode, nested, stream
from ..._core.tensor import Tensor
from ..._ir.variable import holds_variable
from ...nn import Sequential
from .meta_parallel._random import get_rng_state_tracker

# For each layer that is running under stage 3, the parameters that are whole only until it returns.
borrowed: list[list[Tensor]] = []


def recompute(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """`function(*args, **kwargs)`, which runs again in the backward pass instead of keeping its activations.

    It draws the same random numbers again unless `preserve_rng_state=False`. As in Paddle, no gradient passes if no
    argument takes one, unless `use_reentrant=False`.
    """
    preserves, is_reentrant = kwargs.pop("preserve_rng_state", True), kwargs.pop("use_reentrant", True)
    kwargs.pop("offload_indices", None)
    if holds_variable((args, kwargs)) or not torch.is_grad_enabled():
        return function(*args, **kwargs)
    inputs = list(nested.find(Tensor, (args, kwargs)))
    values = [tensor._t for tensor in inputs]
    if is_reentrant and not any(value.requires_grad for value in values):
        errors.warn("No argument of recompute takes a gradient, so its parameters get none. Try use_reentrant=False.")
        with torch.no_grad():
            return function(*args, **kwargs)
    pinned = [(tensor, tensor._t) for tensor in nested.find(Tensor, (inputs, borrowed))]
    tracker, cast = get_rng_state_tracker(), mode.current.cast
    streams = tracker.get_states_tracker() if preserves else None
    start = stream.position() if preserves else None

    @contextlib.contextmanager
    def as_at_first() -> Iterator[None]:
        with contextlib.ExitStack() as restore:
            if cast is not mode.current.cast:
                restore.callback(setattr, mode.current, "cast", mode.current.cast)
                mode.current.cast = cast
            if streams is not None:
                restore.callback(tracker.set_states_tracker, tracker.get_states_tracker())
                tracker.set_states_tracker(streams)
                restore.enter_context(stream.detour(start))
            for tensor, value in pinned:
                restore.callback(setattr, tensor, "_t", tensor._t)
                tensor._t = value
            yield

    def run(*values: torch.Tensor) -> Any:  # torch finds the devices of the random streams in these.
        if not first_runs:
            first_runs.append(True)
            return function(*args, **kwargs)
        with as_at_first():
            return function(*args, **kwargs)

    first_runs: list[bool] = []
    # The whole function runs again, as in Paddle, where batch norms thus update their statistics twice.
    with checkpoint.set_checkpoint_early_stop(False):
        return checkpoint.checkpoint(run, *values, use_reentrant=False, preserve_rng_state=preserves)


def recompute_sequential(ctx: dict[str, Any], functions: Any, *args: Any, **kwargs: Any) -> Any:
    """Run layers one after another in `ctx["segments"]` parts, and recompute all parts but the last."""
    steps = list(functions.children() if isinstance(functions, Sequential) else functions)
    segments = ctx.get("segments", 1)
    size, kwargs = len(steps) // segments, {"preserve_rng_state": ctx.get("preserve_rng_state", True), **kwargs}
    for start in range(0, size * (segments - 1), size):
        result = recompute(chain(steps[start : start + size]), *args, **kwargs)
        args = result if isinstance(result, tuple) else (result,)
    return chain(steps[size * (segments - 1) :])(*args)


def recompute_hybrid(ctx: dict[str, Any], function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """`recompute`. The hints in `ctx`, on where to keep the arguments meanwhile, are ignored."""
    return recompute(function, *args, **kwargs)


def chain(steps: Sequence[Callable[..., Any]]) -> Callable[..., Any]:
    """The function that applies each step to the result of the one before."""

    def run(*values: Any) -> Any:
        value = values[0] if len(values) == 1 else values
        for step in steps:
            value = step(value)
        return value

    return run


__getattr__ = _resolver(__name__)
