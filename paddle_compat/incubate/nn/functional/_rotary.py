"""Rotary position embedding."""

from __future__ import annotations

import torch
from torch import Tensor

from ...._core import errors
from ...._dispatch import op

__all__ = ["fused_rotary_position_embedding"]


def _quarter_turn(x: Tensor, pairs_neighbors: bool) -> Tensor:
    if pairs_neighbors:
        return torch.stack([-x[..., 1::2], x[..., ::2]], -1).flatten(-2)
    front, back = x.chunk(2, -1)
    return torch.cat([-back, front], -1)


@op(method=False, shape=lambda q, k, v: [one for one in (q, k, v) if one is not None])
def fused_rotary_position_embedding(
    q: Tensor,
    k: Tensor | None = None,
    v: Tensor | None = None,
    sin: Tensor | None = None,
    cos: Tensor | None = None,
    position_ids: Tensor | None = None,
    use_neox_rotary_style: bool = True,
    time_major: bool = False,
    rotary_emb_base: float = 10000.0,
) -> tuple[Tensor | None, ...]:
    """Rotate pairs of features of `q`, `k` and `v`, each `[batch, length, heads, size]`, by their position's angles.

    Paddle's "neox" style pairs neighbouring features. The other style pairs the two halves.
    """
    if q.ndim != 4 or q.shape[-1] % 2:
        raise errors.invalid_argument(f"q must be 4-D with an even last size, but has shape {list(q.shape)}.")
    length, size = q.shape[0 if time_major else 1], q.shape[-1]
    wide = torch.promote_types(q.dtype, torch.float32)
    if sin is None or cos is None:
        if position_ids is not None or not use_neox_rotary_style:
            raise AssertionError("position_ids and use_neox_rotary_style=False need sin and cos.")
        rates = rotary_emb_base ** (-torch.arange(0, size, 2, dtype=wide, device=q.device) / size)
        angles = torch.arange(length, dtype=wide, device=q.device).outer(rates).repeat_interleave(2, -1)
        sin, cos = angles.sin(), angles.cos()

    def at_positions(table: Tensor) -> Tensor:
        table = table.reshape(table.shape[0] if table.ndim == 4 else 1, -1, 1, size).to(wide)
        if position_ids is not None:
            table = table.take_along_dim(position_ids[:, :, None, None].long(), 1)
        return table[:, :length].transpose(0, 1) if time_major else table[:, :length]

    sin, cos = at_positions(sin), at_positions(cos)
    return tuple(
        None if x is None else (x * cos + _quarter_turn(x, use_neox_rotary_style) * sin).to(x.dtype) for x in (q, k, v)
    )
