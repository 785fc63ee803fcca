"""Several tensors from one. Most are copies, where torch gives views."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ..._core import era, errors
from ..._dispatch import op
from .. import rules

__all__ = ["chunk", "dsplit", "hsplit", "split", "split_with_sizes", "tensor_split", "unbind", "unstack", "vsplit"]


def _section_sizes(length: int, sections: int | Sequence[int]) -> list[int]:
    if isinstance(sections, int):
        if sections <= 0 or length % sections:
            raise errors.invalid_argument(f"The axis' size {length} must be evenly divisible into {sections} parts.")
        return [length // sections] * sections
    return [length - sum(sections) - 1 if size == -1 else size for size in sections]


# Paddle refuses torch's keywords here, because torch reads a number as the size of each part.
@op(aliases={"input": None, "dim": None}, shape=rules.split, moves=True)
def split(x: Tensor, num_or_sections: int | Sequence[int], axis: int = 0, name: str | None = None) -> list[Tensor]:
    """Cut into a number of equal parts, or into parts of the given sizes, of which one may be -1."""
    sizes = _section_sizes(x.size(axis), num_or_sections)
    return list(torch.split_with_sizes_copy(x, sizes, axis))  # type: ignore[call-overload, func-returns-value]


@op(shape=rules.split, moves=True)
def chunk(x: Tensor, chunks: int, axis: int = 0, name: str | None = None) -> list[Tensor]:
    """Cut into `chunks` equal parts."""
    return split.kernel(x, chunks, axis)


@op(view=True, aliases=dict.fromkeys(["indices_or_sections", "indices", "sections"], "num_or_indices"), shape=rules.cut)
def tensor_split(
    x: Tensor, num_or_indices: int | Sequence[int], axis: int = 0, name: str | None = None
) -> list[Tensor]:
    """Cut into a number of nearly equal parts, or at the given positions. Only the latter share memory."""
    parts = x.tensor_split(num_or_indices, axis)
    return [part.clone() for part in parts] if isinstance(num_or_indices, int) else list(parts)


@op(view=True, shape=lambda x, at, /: rules.cut(x, at, min(len(x) - 1, 1)))
def hsplit(x: Tensor, num_or_indices: int | Sequence[int], name: str | None = None) -> list[Tensor]:
    """`tensor_split` along the second axis, or along a vector."""
    return tensor_split.kernel(x, num_or_indices, 1 if x.ndim > 1 else 0)


def _sizes_as_cuts(args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """Paddle 2's `vsplit` was `split`. The cuts after a size of -1 are counted from the end."""
    if "num_or_sections" in kwargs:
        args, kwargs = (*args, kwargs["num_or_sections"]), {k: v for k, v in kwargs.items() if k != "num_or_sections"}
    if len(args) < 2 or not isinstance(sizes := args[1], (list, tuple)):
        return args, kwargs
    cuts = [sum(sizes[:at]) if -1 not in sizes[:at] else -sum(sizes[at:]) for at in range(1, len(sizes))]
    return (args[0],), {**kwargs, "num_or_indices": cuts}


@op(view=True, shape=rules.cut, respell=_sizes_as_cuts if era.VSPLIT_TAKES_SIZES else None)
def vsplit(x: Tensor, num_or_indices: int | Sequence[int], name: str | None = None) -> list[Tensor]:
    """`tensor_split` along the first of two or more axes."""
    if x.ndim < 2:
        raise ValueError(f"vsplit needs a tensor of two or more axes, but got {x.ndim}.")
    return tensor_split.kernel(x, num_or_indices, 0)


@op(view=True, shape=lambda x, at, /: rules.cut(x, at, 2))
def dsplit(x: Tensor, num_or_indices: int | Sequence[int], name: str | None = None) -> list[Tensor]:
    """`tensor_split` along the third axis."""
    return tensor_split.kernel(x, num_or_indices, 2)


class _Parts(torch.autograd.Function):
    """Parts that share memory. torch's own stop working once the whole is changed in place, and Paddle's do not."""

    generate_vmap_rule = True

    @staticmethod
    def forward(x: Tensor, sizes: Sequence[int], axis: int) -> tuple[Tensor, ...]:
        return tuple(part.detach() for part in x.split_with_sizes(sizes, axis))

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Any) -> None:
        ctx.axis = inputs[2]

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        return torch.cat(gradients, ctx.axis), None, None


def _is_in_graph(x: Tensor) -> bool:
    return x.requires_grad and torch.is_grad_enabled() and not torch.compiler.is_compiling()


@op(view=True, shape=rules.split)
def split_with_sizes(self: Tensor, split_sizes: Sequence[int], dim: int = 0) -> list[Tensor]:
    """Cut into parts of the given sizes, which share its memory."""
    return list((_Parts.apply if _is_in_graph(self) else Tensor.split_with_sizes)(self, split_sizes, dim))


@op(view=True, shape=rules.unbind, moves=True)
def unbind(input: Tensor, axis: int = 0) -> list[Tensor]:
    """The slices along an axis, without that axis. They share its memory."""
    if _is_in_graph(input) and input.numel():
        return [part.squeeze(axis) for part in _Parts.apply(input, [1] * input.size(axis), axis)]
    return list(input.unbind(axis))


@op(shape=rules.unbind, moves=True)
def unstack(x: Tensor, axis: int = 0, num: int | None = None) -> list[Tensor]:
    """Copies of the slices along an axis, without that axis. `num` is how many there must be."""
    if num is not None and num > 0 and num != x.size(axis):
        raise errors.invalid_argument(f"num is {num}, but axis {axis} has the size {x.size(axis)}.")
    return list(x.unbind(axis))
