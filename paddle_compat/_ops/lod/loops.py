"""The loops behind StaticRNN and DynamicRNN.

A body takes one step of each input, the memories, the outer variables that it writes, and those that it reads.
It gives its outputs, the next memories and what it wrote.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from ..._core import errors
from ..._core.tensor import Tensor, wrap
from ..._ir.plan import Body
from .layout import check_items
from .ragged import Ragged, Steps


def _parts(results: Sequence[Any], memories: int, written: int) -> tuple[Sequence[Any], ...]:
    outputs = len(results) - memories - written
    return results[:outputs], results[outputs : outputs + memories], results[outputs + memories :]


def recurrent(
    body: Body, written: Sequence[Any], read: Sequence[Any], inputs: Sequence[Tensor], memories: Sequence[Tensor]
) -> list[Any]:
    """Run the body along the first axis of the inputs, and stack its outputs."""
    if len(lengths := {len(x._t) for x in inputs}) != 1 or 0 in lengths:
        raise errors.invalid_argument(f"The inputs of a StaticRNN need one length above 0, but have {lengths}.")
    history = []
    for step in zip(*(x._t.unbind() for x in inputs)):
        given = [wrap(x.reshape(1) if x.ndim == 0 else x) for x in step]
        outputs, memories, written = _parts(body([*given, *memories, *written, *read]), len(memories), len(written))
        history.append([output._t for output in outputs])
    return [*(wrap(torch.stack(steps)) for steps in zip(*history)), *written]


def _each_step(x: Ragged, level: int, steps: Steps) -> list[Ragged]:
    inner = Ragged(x.values, x.lod[level + 1 :])
    if not inner.lod:
        return [Ragged(rows, []) for rows in steps.split(x.values)]
    return [inner.take(items) for items in steps.visits.split(steps.sizes)]


def dynamic_recurrent(
    body: Body,
    written: Sequence[Any],
    read: Sequence[Any],
    inputs: Sequence[Tensor],
    memories: Sequence[Tensor],
    level: int,
) -> list[Any]:
    """Run the body on the first steps of all sequences, then on the second ones, and so on.

    The sequences go from the longest to the shortest, and the memories must start in that order.
    """
    sequences = [Ragged.of(x) for x in inputs]
    steps, outer = Steps(sequences[0].level(level)), sequences[0].lod[: level + 1]
    if not steps.sizes or any(x.lod[level : level + 1] != outer[-1:] for x in sequences):
        raise errors.invalid_argument("The step inputs of a DynamicRNN must have the same LoD, and at least one step.")
    history = []
    for size, *step in zip(steps.sizes, *(_each_step(x, level, steps) for x in sequences)):
        running = [Ragged.of(memory).first(size) for memory in memories]
        given = [x.wrapped() for x in (*step, *running)]
        outputs, memories, written = _parts(body([*given, *written, *read]), len(memories), len(written))
        history.append([Ragged.of(output) for output in outputs])
    results = []
    for each in zip(*history):
        joined = Ragged.joined(each)
        check_items(joined, len(steps.restore))
        restored = joined.take(steps.restore)
        results.append(Ragged(restored.values, [*outer, *restored.lod]).wrapped())
    return [*results, *written]
