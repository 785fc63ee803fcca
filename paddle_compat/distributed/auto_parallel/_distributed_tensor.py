"""The torch tensor inside a Tensor that lies on a mesh.

To autograd and to the ops it is an ordinary tensor of the whole shape. A bare DTensor would not do: it refuses plain
operands, has no rule for many ops, and loses a write through a view that needed other workers' elements.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from typing import Any

import torch

from ..._core import errors
from ..._core.torch_private import hollow_tensor
from ._layout import Layout


@dataclasses.dataclass
class Memory:
    """This worker's part of a value. A tensor shares it with its detached twins."""

    layout: Layout
    part: torch.Tensor
    shape: torch.Size
    writes: int = 0

    @property
    def root(self) -> Memory:
        """The memory that is no view."""
        return self

    def current(self) -> Memory:
        """The part and layout as they are now."""
        return self

    def under(self, layout: Layout) -> torch.Tensor:
        """This worker's part under any layout. It may share this memory."""
        now = self.current()
        return now.layout.moved(now.part, now.shape, layout)

    def whole(self) -> torch.Tensor:
        """The whole value. Unless it is replicated, every worker must make the call."""
        return self.under(self.layout.without())

    def store(self, part: torch.Tensor, layout: Layout) -> None:
        """Overwrite the value with one of which this worker has `part` under `layout`."""
        if (own := layout.moved(part, self.shape, self.layout)) is not self.part:
            self.part.copy_(own)
        self.writes += 1


class View(Memory):
    """A view of other memory. Its elements may have come from other workers, so it follows writes by recomputing."""

    def __init__(self, base: Memory, select: Callable[[Any], Any], value: Memory) -> None:
        super().__init__(value.layout, value.part, value.shape, base.root.writes)
        self.base, self.select = base, select

    @property
    def root(self) -> Memory:
        return self.base.root

    def current(self) -> Memory:
        if self.writes != self.root.writes:
            self.part, self.writes = self.layout.cut(self.select(self.base.whole().contiguous())), self.root.writes
        return self

    def store(self, part: torch.Tensor, layout: Layout) -> None:
        whole = self.base.whole().clone(memory_format=torch.contiguous_format)
        self.select(whole).copy_(layout.moved(part, self.shape, layout.without()))
        self.base.store(whole, self.base.layout.without())


class DistributedTensor(torch.Tensor):
    """Hands each of torch's operators, forward and backward, to `_rules`."""

    memory: Memory

    def __new__(cls, memory: Memory, like: torch.Tensor | None = None) -> DistributedTensor:
        strides = {} if like is None else {"strides": like.stride(), "storage_offset": like.storage_offset()}
        tensor: Any = hollow_tensor(cls, memory.shape, **strides, dtype=memory.part.dtype, device=memory.part.device)
        tensor.memory = memory
        return tensor

    @classmethod
    def from_whole(cls, whole: torch.Tensor, layout: Layout) -> DistributedTensor:
        """A copy of this worker's part of a value that all workers have."""
        part = layout.cut(whole.detach()).clone(memory_format=torch.contiguous_format)
        return cls(Memory(layout, part, whole.shape))

    @classmethod
    def __torch_dispatch__(cls, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:  # type: ignore[override]
        from ._rules import run

        return run(func, args, kwargs or {})

    @property
    def mesh_layout(self) -> Layout:
        """Where the elements lie. The rest of the package knows a distributed tensor by this attribute."""
        return self.memory.layout

    def local(self) -> torch.Tensor:
        """This worker's part, in its own memory."""
        return self.memory.current().part

    # What follows reads memory without going through an operator.

    def numpy(self, set_to_1d: bool = True, /, *, force: bool = False) -> Any:
        return self.memory.whole().contiguous().numpy(force=True)

    def tolist(self) -> Any:
        return self.memory.whole().tolist()

    def untyped_storage(self) -> Any:
        return self.memory.root.part.untyped_storage()

    def data_ptr(self) -> int:
        return self.local().data_ptr()

    def __dlpack__(self, **options: Any) -> Any:
        raise errors.unimplemented("A tensor on a mesh has no single memory to share.", "Use unshard_dtensor first.")

    def __reduce_ex__(self, protocol: Any) -> Any:
        return DistributedTensor.from_whole, (self.memory.whole(), self.mesh_layout)

    def __repr__(self, **options: Any) -> str:  # type: ignore[override]
        return f"DistributedTensor({list(self.shape)}, {self.mesh_layout}, part={self.local()})"


def whole(value: Any) -> Any:
    """The whole value of a distributed tensor, outside the graph. Anything else is returned as it is."""
    return value.memory.whole() if isinstance(value, DistributedTensor) else value


def part_under(value: torch.Tensor, layout: Layout) -> torch.Tensor:
    """This worker's part of any tensor. A plain one counts as replicated."""
    return value.memory.under(layout) if isinstance(value, DistributedTensor) else layout.cut(value)


def store(target: torch.Tensor, part: torch.Tensor, layout: Layout) -> None:
    """Overwrite any tensor with a value of which this worker has `part`."""
    if isinstance(target, DistributedTensor):
        target.memory.store(part, layout)
    elif part is not target:
        target.data.copy_(layout.moved(part, target.shape, layout.without()))
