"""The course of one call: who takes part, which memory torch is given, and when the call is over."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import torch
import torch.distributed as c10d

from ..._core import errors, inplace
from ..._core.reversed_view import ReversedView
from ..._core.selected_rows import SelectedRowsTensor
from ..._core.tensor import Tensor, wrap
from .._environment import get_rank
from .._groups import Group, resolved

# One tensor whose rows are the workers' parts, or a list of the parts.
Parts: TypeAlias = Tensor | list[Tensor]


class ReduceOp:
    """How the workers' values are combined."""

    SUM, MAX, MIN, PROD, AVG = range(5)


def member_of(group: Group | None) -> Group | None:
    """The group of a call, or None with a warning if this process has no part in it."""
    group = resolved(group)
    if group.is_member():
        return group
    errors.warn(f"Current global rank {get_rank()} is not in group {group.name}")
    return None


def memory(tensor: Tensor) -> torch.Tensor:
    """A Tensor's memory, unseen by autograd."""
    if not isinstance(tensor, Tensor):
        raise errors.invalid_argument(
            f"Workers exchange Tensors of dynamic mode, but this is {type(tensor).__name__}.",
            "Static programs run in one process only.",
        )
    return tensor._t.data


class Task:
    """A call that may still be running. On a CPU, only `isend` and `irecv` return before they are over."""

    def __init__(self, group: Group) -> None:
        self.group = group
        self._work: c10d.Work | None = None
        self._afterwards: list[Callable[[], Any]] = []

    def wait(self, timeout: Any = None) -> bool:
        """Return when the result can be used."""
        work, steps, self._work, self._afterwards = self._work, self._afterwards, None, []
        if work is not None:
            work.wait()
        for step in steps:
            step()
        return True

    synchronize = wait

    def is_completed(self) -> bool:
        """Whether the call is over."""
        return (self._work is None or self._work.is_completed()) and self.wait()

    def _target(self, tensor: Tensor) -> torch.Tensor:
        """Contiguous memory for a result, which starts with the Tensor's values and ends up in it."""
        value = memory(tensor)
        dense = value.contiguous()
        if dense is not value or isinstance(tensor, (ReversedView, SelectedRowsTensor)):  # These give out copies.
            self._afterwards.append(lambda: inplace.overwrite(tensor, dense))
        return dense

    def _targets(self, parts: Parts, like: Sequence[torch.Tensor]) -> list[torch.Tensor]:
        """Memory for one result from each worker. An empty list is filled with new Tensors."""
        if isinstance(parts, Tensor):
            rows = self._target(parts).view(self.group.nranks, -1)
            return [row.view(model.shape) for row, model in zip(rows, like, strict=True)]
        if not parts:
            parts += [wrap(model.new_empty(model.shape)) for model in like]
        return [self._target(part) for part in self._one_each(parts)]

    def _sources(self, parts: Parts | None) -> list[torch.Tensor]:
        """One value for each worker."""
        if not isinstance(parts, Tensor):
            return [memory(part).contiguous() for part in self._one_each(parts or [])]
        value, count = memory(parts).contiguous(), self.group.nranks
        if value.ndim == 0 or len(value) % count:
            raise errors.invalid_argument(f"The shape {list(value.shape)} cannot be split among {count} workers.")
        return list(value.tensor_split(count))

    def _one_each(self, parts: list[Tensor]) -> list[Tensor]:
        if len(parts) != self.group.nranks:
            raise errors.invalid_argument(f"The list has {len(parts)} tensors for {self.group.nranks} workers.")
        return parts

    def _reduction(self, op: int, result: torch.Tensor) -> Any:
        """torch's name for `op`. Gloo has no mean, so that is a sum and then a division."""
        if op == ReduceOp.AVG:
            rounding = None if result.is_floating_point() or result.is_complex() else "trunc"
            self._afterwards.insert(0, lambda: result.div_(self.group.nranks, rounding_mode=rounding))
        elif op not in range(4):
            raise ValueError(f"op must be one of ReduceOp's, but is {op!r}")
        return getattr(c10d.ReduceOp, ("SUM", "MAX", "MIN", "PRODUCT", "SUM")[op])

    def _check_peer(self, rank: int) -> int:
        if rank not in self.group.ranks:
            raise AssertionError(f"Rank {rank} is not in the group, whose ranks are {self.group.ranks}")
        return rank

    def _run(self, sync_op: bool, collective: Callable[..., Any], *args: Any) -> Task:
        work = collective(*args, group=self.group.process_group, async_op=True)
        # Paddle's calls on Gloo always block, so scripts that never wait are right there.
        return self._start(sync_op or bool(self._afterwards) or self.group.backend == "GLOO", work)

    def _start(self, sync_op: bool, work: c10d.Work | None) -> Task:
        self._work = work
        if sync_op:
            self.wait()
        else:  # Gloo cancels a transfer that nobody holds.
            self.group._running = [task for task in self.group._running if not task.is_completed()] + [self]
        return self
