"""Op types of text matching and of trees, where each sample is an image or a graph of its own size."""

from __future__ import annotations

from collections.abc import Sequence

import torch
import torch.nn.functional as F

from ...._core.tensor import wrap
from ...._ops.lod.gated import ACTIVATIONS
from ...._ops.lod.ragged import Ragged
from ...calls import Tensor
from ...op_type import PIR, PROGRAM_DESC


def _sequences(x: Tensor) -> Sequence[torch.Tensor]:
    return x._t.split(Ragged.of(x).lengths.tolist())


def _images(x: Tensor, rows: Tensor, columns: Tensor, channels: int) -> list[torch.Tensor]:
    """Each sequence as an image, whose sides are the lengths of its sequences in `rows` and `columns`."""
    sides = zip(Ragged.of(rows).lengths.tolist(), Ragged.of(columns).lengths.tolist())
    return [flat.reshape(channels, *side) for flat, side in zip(_sequences(x), sides, strict=True)]


def _as_columns(parts: Sequence[torch.Tensor]) -> Tensor:
    return Ragged.from_sequences([part.reshape(-1, 1) for part in parts]).wrapped()


@PIR.kernel(ignores="dim_t")
def match_matrix_tensor(x: Tensor, y: Tensor, w: Tensor) -> tuple[Tensor, Tensor]:
    mapped = torch.einsum("li,itj->ltj", x._t, w._t)
    pairs = zip(mapped.split(Ragged.of(x).lengths.tolist()), _sequences(y), strict=True)
    return _as_columns([torch.einsum("ltj,rj->tlr", *pair) for pair in pairs]), wrap(mapped.reshape(-1, 1))


@PROGRAM_DESC.kernel("Out")
def var_conv_2d(
    X: Tensor,
    ROW: Tensor,
    COLUMN: Tensor,
    W: Tensor,
    *,
    InputChannel: int,
    OutputChannel: int,
    StrideH: int,
    StrideW: int,
    KernelH: int,
    KernelW: int,
) -> Tensor:
    weight = W._t.reshape(OutputChannel, InputChannel, KernelH, KernelW)
    margins = [KernelW // 2, (KernelW - 1) // 2, KernelH // 2, (KernelH - 1) // 2]
    images = _images(X, ROW, COLUMN, InputChannel)
    return _as_columns(
        [F.conv2d(F.pad(one, margins), weight, None, (StrideH, StrideW)) if one.numel() else one for one in images]
    )


@PROGRAM_DESC.kernel()
def sequence_topk_avg_pooling(
    X: Tensor, ROW: Tensor, COLUMN: Tensor, *, topks: Sequence[int], channel_num: int
) -> Tensor:
    """For each row and channel, the sum of its k largest over k, even where the row has fewer."""
    counts, found = X._t.new_tensor(topks), []
    for image in _images(X, ROW, COLUMN, channel_num):
        sums = F.pad(image.sort(descending=True).values, [0, max(topks)]).cumsum(-1)
        found.append((sums[..., counts.long() - 1] / counts).transpose(0, 1).flatten(1))
    return Ragged.from_sequences(found).wrapped()


def _tree_shares(edges: torch.Tensor, nodes: int, max_depth: int, like: torch.Tensor) -> torch.Tensor:
    """`[3, root, node]`: how much each node counts as a left, right and top part of the subtree at each root."""
    parents, children = (edges[(edges != 0).all(1)].long() - 1).T  # Nodes count from 1, and 0 is padding.
    below = like.new_zeros(nodes, nodes).index_put((parents, children), like.new_ones(()))
    siblings = parents[:, None] == parents
    before, others = siblings.tril(-1).sum(1), siblings.sum(1) - 1
    across = like.new_full([nodes], 0.5).index_put((children,), torch.where(others > 0, before / others, 0.5).to(like))
    reached = torch.diag(torch.arange(nodes, device=like.device) <= len(parents)).to(like)
    shares = like.new_zeros(3, nodes, nodes)
    for depth in range(max_depth):
        left = depth / max_depth * across
        parts = torch.stack([left, depth / max_depth * (1 - left), torch.full_like(left, 1 - depth / max_depth)])
        shares, reached = shares + reached * parts[:, None], reached @ below
    return shares


@PROGRAM_DESC.kernel()
def tree_conv(NodesVector: Tensor, EdgeSet: Tensor, Filter: Tensor, *, max_depth: int) -> Tensor:
    vectors = NodesVector._t
    shares = torch.stack([_tree_shares(edges, vectors.shape[1], max_depth, vectors) for edges in EdgeSet._t])
    return wrap(torch.einsum("bprn,bnf,fpok->brok", shares, vectors, Filter._t))


@PIR.kernel()
def attention_lstm(
    x: Tensor,
    c0: Tensor,
    h0: Tensor | None,
    attention_weight: Tensor,
    attention_bias: Tensor | None,
    attention_scalar: Tensor | None,
    attention_scalar_bias: Tensor | None,
    lstm_weight: Tensor,
    lstm_bias: Tensor,
    gate_activation: str,
    cell_activation: str,
    candidate_activation: str,
) -> tuple[Tensor, ...]:
    """An LSTM whose input at each step is a mean of its whole sequence, weighted by what the cell attends to."""
    sequences, width = Ragged.of(x), x.shape[1]
    rows, cell, hidden = sequences.padded(), c0._t, torch.zeros_like(c0._t) if h0 is None else h0._t
    is_padding = torch.arange(rows.shape[1], device=rows.device) >= sequences.lengths[:, None]
    own = (rows @ attention_weight._t[:width]).squeeze(2) + (0 if attention_bias is None else attention_bias._t)
    states = []
    for _ in range(rows.shape[1]):
        scores = (own + cell @ attention_weight._t[width:]).relu()
        if attention_scalar is not None:
            scores = (
                scores * attention_scalar._t + (0 if attention_scalar_bias is None else attention_scalar_bias._t)
            ).relu()
        mean = (scores.masked_fill(is_padding, -torch.inf).softmax(1).unsqueeze(1) @ rows).squeeze(1)
        *gates, candidate = (torch.cat([hidden, mean], 1) @ lstm_weight._t + lstm_bias._t).chunk(4, 1)
        forget, admit, emit = map(ACTIVATIONS[gate_activation], gates)
        cell = forget * cell + admit * ACTIVATIONS[candidate_activation](candidate)
        hidden = emit * ACTIVATIONS[cell_activation](cell)
        states.append((hidden, cell))
    return tuple(Ragged.unpadded(torch.stack(steps, 1), sequences.lengths).wrapped() for steps in zip(*states))
