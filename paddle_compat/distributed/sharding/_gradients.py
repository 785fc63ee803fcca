"""Stage 2: each gradient goes to the worker that updates its parameter, and the others free it.

DDP cannot do that, since its buckets hold every gradient, and FSDP only for parameters that it slices.
"""

from __future__ import annotations

import functools
import itertools
import operator
from collections.abc import Sequence
from typing import Any

import torch
import torch.distributed as c10d

from ..._core.torch_private import after_backward
from .._groups import Group


class GradientRouter:
    """Averages gradients onto their owners during `backward`.

    All workers send every gradient in one agreed order, so they may use different parameters.
    """

    def __init__(self, owned: Sequence[tuple[Any, int]], group: Group) -> None:
        self._owned, self._group = owned, group
        self._leaves: list[torch.Tensor] = []
        self._hooks: list[Any] = []

    def watch(self) -> None:
        """Follow the parameters' present leaves. Freezing one or changing its dtype gives it another."""
        trained = [(parameter._t, owner) for parameter, owner in self._owned if parameter._t.requires_grad]
        leaves = [leaf for leaf, _ in trained]
        if len(leaves) == len(self._leaves) and all(map(operator.is_, leaves, self._leaves)):
            return
        for hook in self._hooks:
            hook.remove()
        self._leaves, self._owners, self._hooks = leaves, [owner for _, owner in trained], []
        # A leaf's node, with its hooks, lives only while something holds it.
        self._nodes = [torch.autograd.graph.get_gradient_edge(leaf).node for leaf in leaves]
        for index, (leaf, node) in enumerate(zip(leaves, self._nodes)):
            self._hooks.append(node.register_prehook(functools.partial(self._share, index)))
            self._hooks.append(leaf.register_post_accumulate_grad_hook(functools.partial(self._arrive, index)))
        self._start(list(reversed(range(len(leaves)))))

    def _start(self, order: list[int]) -> None:
        self._order, self._in_flight = order, None
        self._arrivals: dict[int, int] = {}
        # For each gradient that was sent: 0 if this worker had none, and otherwise the higher, the later it came.
        self._sent: dict[int, int] = {}

    def _share(self, index: int, gradients: Any) -> Any:
        """Divide before accumulating, so that the sum over the workers leaves the owner's earlier total as it is."""
        if index in self._sent:  # A backward pass inside another.
            self._finish()
        return None if gradients[0] is None else (gradients[0] / self._group.nranks,)

    def _arrive(self, index: int, leaf: torch.Tensor) -> None:
        if not self._arrivals:
            after_backward(self._finish)
        self._arrivals.setdefault(index, len(self._arrivals) + 1)
        while len(self._sent) < len(self._order) and self._order[len(self._sent)] in self._arrivals:
            self._send(self._order[len(self._sent)])

    def _send(self, index: int) -> None:
        leaf, owner = self._leaves[index], self._owners[index]
        self._sent[index] = 0 if leaf.grad is None else self._arrivals.get(index, len(self._leaves))
        gradient = torch.zeros_like(leaf) if leaf.grad is None else leaf.grad.detach().contiguous()
        leaf.grad = gradient if owner == self._group.rank else None
        self._wait()
        self._in_flight = c10d.reduce(gradient, group=self._group.process_group, async_op=True, group_dst=owner)

    def _wait(self) -> None:
        if self._in_flight is not None:
            self._in_flight.wait()

    def _finish(self) -> None:
        if not self._arrivals:
            return
        for index in itertools.islice(self._order, len(self._sent), None):
            self._send(index)
        self._wait()
        turns = torch.tensor([turn for _, turn in sorted(self._sent.items())], device=self._leaves[0].device)
        c10d.all_reduce(turns, c10d.ReduceOp.MAX, self._group.process_group)
        latest = turns.tolist()
        for leaf, turn in zip(self._leaves, latest):
            if not turn:
                leaf.grad = None
        # The next pass sends in the order in which these came, so that none waits for an unused one.
        self._start(sorted(self._order, key=lambda index: latest[index] or len(latest) + 1))
