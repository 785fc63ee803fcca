"""A step that a script spreads over several places. One device runs their parts in turn, and updates once."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import torch

from .._core import arrays, errors
from .._core.selected_rows import wrap_gradient
from .._core.tensor import Tensor, wrap
from .._ir.backward import GradientInstruction
from .._ir.plan import inner_gradients
from .._ir.program import Program
from .._ir.scope import DenseTensor
from .._ops.lod.ragged import Ragged

Feed = Mapping[str, Any]


def _parts(given: Any, count: int) -> list[Any]:
    if isinstance(given, (Tensor, DenseTensor)):
        whole = Ragged((given if isinstance(given, Tensor) else given._held())._t, getattr(given, "_lod", []))
    elif not np.ndim(given):
        return [given] * count
    elif not isinstance(given, np.ndarray):  # The variable's dtype decides what Python data becomes.
        return [given[part[0] : part[-1] + 1] for part in torch.arange(len(given)).chunk(count)]
    else:
        whole = Ragged(arrays.from_numpy(given), [])
    items = torch.arange(len(whole.lod[0]) - 1 if whole.lod else len(whole.values), device=whole.values.device)
    return [whole.take(part).wrapped() for part in items.chunk(count)]


def split_feed(program: Program, feed: Feed, count: int) -> list[Feed]:
    """A part of the batch for each place. Every place gets the whole of a persistable value."""
    shared = {one.name for one in program.global_block().vars.values() if one.persistable}
    parts = {name: _parts(given, count) for name, given in feed.items() if name not in shared}
    used = max(map(len, parts.values()), default=count)
    if short := [name for name, own in parts.items() if len(own) not in (1, used)]:
        raise errors.invalid_argument(f"The values fed to {short} are too few for {used} places.")
    return [{**feed, **{name: own[at % len(own)] for name, own in parts.items()}} for at in range(used)]


def shared_gradients(program: Program) -> list[str]:
    """The names of the gradients that the places combine."""
    block = program.global_block()
    if any(next(inner_gradients(instruction), None) for instruction in block.instructions):
        raise errors.unimplemented("An optimizer inside a branch or a loop runs on one place only.")
    taken = [one for one in block.instructions if isinstance(one, GradientInstruction)]
    found = [out.name for one in taken for source, out in zip(one.sources, one.outputs) if source.persistable]
    return found or [one.grad_name for one in block.vars.values() if one.persistable and block.has_var(one.grad_name)]


def combining(others: Sequence[Any], scale: float) -> Callable[[Tensor], Tensor]:
    """From one place's gradient to that of the step."""
    return lambda own: wrap_gradient(functools.reduce(operator.add, (one._stored for one in (own, *others))) * scale)


def joined(values: Sequence[Any]) -> Any:
    """What is fetched from several places, one after another."""
    if not isinstance(values[0], Tensor):
        return [joined(items) for items in zip(*values)] if isinstance(values[0], list) else values[0]
    if not values[0].ndim:
        return wrap(torch.stack([one._t for one in values]))
    return Ragged.joined([Ragged.of(one) for one in values]).wrapped()
