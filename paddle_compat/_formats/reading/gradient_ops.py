"""The `*_grad` op types. Each is the vector-Jacobian product of its forward op, so none needs a kernel.

A gradient op is given only what Paddle's kernel needs: that of `tanh` gets the result, and not the input. So it is
paired with its forward op, whose inputs are tapped, and torch's engine goes back from that op's results to the taps.
"""

from __future__ import annotations

import collections
import itertools
from collections.abc import Sequence

from ..._ir.desc import EMPTY, OpDesc
from ..._ir.variable import GRAD_SUFFIX
from ..._optypes import schema


def forward_types(op: OpDesc) -> Sequence[str]:
    """The types that this op may be the gradient of. There are none if it is an ordinary op."""
    return () if op.op_type in schema.PROGRAM_DESC else schema.forward_types().get(op.op_type, ())


def gradient_slots(op: OpDesc, forward: OpDesc, slots: dict[str, list[str]]) -> dict[str, list[str]]:
    """Of the op's input or output slots, those with gradients, under the names of the forward op's slots."""
    sources = schema.gradient_sources(forward.op_type)
    named = {sources.get(slot, slot): names for slot, names in slots.items()}
    return {slot.removesuffix(GRAD_SUFFIX): names for slot, names in named.items() if slot.endswith(GRAD_SUFFIX)}


def _owner(gradient: str) -> str:
    """`x` for `x@GRAD`, `x@GRAD@RENAME@block0@1` and `grad/x@GRAD`."""
    name = gradient.partition(GRAD_SUFFIX)[0]
    while name.startswith("grad/"):
        name = name.removeprefix("grad/")
    return name


def _belongs_to(op: OpDesc, forward: OpDesc) -> bool:
    own = {**forward.writes, **forward.reads}
    shared = [slot for slot, names in op.reads.items() if names and own.get(slot)]
    if any(op.reads[slot] != own[slot] for slot in shared):
        return False
    seeds = gradient_slots(op, forward, op.reads)
    named = (_owner(name) in forward.writes.get(slot, ()) for slot in seeds for name in seeds[slot] if name != EMPTY)
    return any(named) or not forward.writes.keys().isdisjoint(shared)


def pairs(ops: Sequence[OpDesc]) -> dict[OpDesc, OpDesc]:
    """The forward op of each gradient op that has one. Of ops that are alike, the last goes with the first gradient."""
    earlier: dict[str, list[OpDesc]] = collections.defaultdict(list)
    found: dict[OpDesc, OpDesc] = {}
    taken: set[OpDesc] = set()
    for op in ops:
        alike = [one for op_type in forward_types(op) for one in earlier[op_type]][::-1]
        for forward in itertools.chain(itertools.filterfalse(taken.__contains__, alike), alike):
            if _belongs_to(op, forward):
                found[op] = forward
                taken.add(forward)
                break
        earlier[op.op_type].append(op)
    return found
