"""Sequence labelling: the linear-chain CRF, and the scoring of chunks.

Each op takes sequences, or a padded batch with its lengths. A CRF's transition matrix starts with two extra rows:
the scores for beginning and for ending with each tag.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ..._core import errors
from .._first_order import first_order
from .ragged import Ragged, Steps
from .recording import Declared, level_of, lod_op

__all__ = ["chunk_eval", "crf_decoding", "linear_chain_crf"]

# For each scheme: the number of tags of one chunk type, those that open a chunk, and those that close one.
SCHEMES = {"IOB": (2, [0], []), "IOE": (2, [], [1]), "IOBES": (4, [0, 3], [2, 3]), "plain": (1, [], [])}
_WIDEST_DRIFT = 200  # As a logarithm. The square of that, which a gradient holds, still fits in float64.


def as_sequences(x: Ragged, lengths: Tensor | None) -> Ragged:
    """`x` itself, or its padded batch cut to these lengths."""
    return x if lengths is None else Ragged.unpadded(x.values, lengths)


def _tags(labels: Tensor, lengths: Tensor | None, x: Ragged) -> Tensor:
    tags = as_sequences(Ragged(labels, []), lengths).values.flatten().long()
    if len(tags) != len(x.values):
        raise errors.invalid_argument(f"There are {len(tags)} labels for {len(x.values)} steps.")
    return tags


def _ends(x: Ragged, steps: Steps) -> tuple[Tensor, Tensor]:
    """The first and the last row of each sequence that has any, the longest first."""
    running = steps.order[: sum(steps.sizes[:1])]
    return x.offsets.index_select(0, running), x.offsets.index_select(0, running + 1) - 1


def _with_end_scores(scores: Tensor, transition: Tensor, firsts: Tensor, lasts: Tensor) -> Tensor:
    opening, closing = transition[:2, None].expand(-1, len(firsts), -1)
    return scores.index_add(0, firsts, opening).index_add_(0, lasts, closing)


class _AllPaths(torch.autograd.Function):
    """The logarithm of the sum over all paths, as a term for each row. Only a sequence's total has a meaning.

    As in Paddle, the paths are summed as probabilities, by one product for each step. Constants keep them in range.
    The gradient also needs the sums from the other end, which take their steps in the same products.
    """

    @staticmethod
    def forward(ctx: Any, scores: Tensor, moves: Tensor, x: Ragged, steps: Steps, both_ways: bool) -> Tensor:
        (firsts, lasts), tags, visits = _ends(x, steps), len(moves), steps.visits
        tops, (low_move, top_move) = scores.amax(1, keepdim=True), torch.stack(moves.aminmax()).tolist()
        factors = each_way = (moves.double() - top_move).exp_()
        if both_ways:
            mirrored = x.mirrored.index_select(0, visits)
            visits, each_way = torch.stack([visits, mirrored], 1).flatten(), torch.block_diag(factors, factors.T)
        reached = (scores - tops).double().exp_().index_select(0, visits).view(len(scores), len(each_way))
        drift = top_move - low_move + math.log(tags + 1)  # The most that a step changes the sum.
        period, scales = int(_WIDEST_DRIFT / drift) if drift < _WIDEST_DRIFT else 1, reached.new_zeros(len(firsts))
        each_step = reached.split_with_sizes(steps.sizes)
        for time, (size, before, rows) in enumerate(zip(steps.sizes[1:], each_step, each_step[1:]), 1):
            rows.mul_((before if before.shape[0] == size else before[:size]).mm(each_way))
            if time % period == 0:
                ways = rows.view(size, -1, tags)
                ways /= (sums := ways.sum(2, keepdim=True))
                scales[:size] += sums[:, 0, 0].log()
        ctx.x, ctx.steps = x, steps
        ctx.save_for_backward(scores, moves, reached, factors)
        totals = reached.index_select(0, steps.restore.index_select(0, lasts))[:, :tags].sum(1).log_()
        return tops.flatten().double().add_(top_move).index_add_(0, lasts, totals + scales - top_move)

    @staticmethod
    @first_order("linear_chain_crf")
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        (scores, moves, reached, factors), x, steps = ctx.saved_tensors, ctx.x, ctx.steps
        (from_start, from_end), firsts = reached.chunk(2, 1), _ends(x, steps)[0]
        before = from_start.index_select(0, steps.restore.roll(1)).index_fill_(0, firsts, 0)
        onward = from_end.index_select(0, steps.restore.index_select(0, x.mirrored))
        chances = before.mm(factors).index_fill_(0, firsts, 1).mul_(onward)
        shares = gradient[:, None] / chances.sum(1, keepdim=True)
        for_moves = before.T.mm(onward.mul_(shares)).mul_(factors)
        return chances.mul_(shares).to(scores.dtype), for_moves.to(moves.dtype), None, None, None


@lod_op(lambda x, *_: Declared([-1, 1], x.dtype))
def linear_chain_crf(emissions: Ragged, transition: Tensor, labels: Tensor, lengths: Tensor | None) -> Tensor:
    """The negative log-likelihood of each sequence's labels."""
    x = as_sequences(emissions, lengths)
    tags, steps, moves = _tags(labels, lengths, x), Steps(x.offsets), transition[2:]
    firsts, lasts = _ends(x, steps)
    scores = _with_end_scores(x.values, transition, firsts, lasts)
    own_scores = scores.gather(1, tags[:, None])[:, 0]
    own_moves = moves.flatten().index_select(0, tags.add(tags.roll(1), alpha=len(moves))).index_fill_(0, firsts, 0)
    all_paths = _AllPaths.apply(scores, moves, x, steps, scores.requires_grad)
    return x.sums(all_paths - own_scores - own_moves).to(scores.dtype)[:, None]


def _decoded(x: Any, transition: Any, labels: Any, lengths: Any) -> Declared:
    return Declared([x.shape[0], 1], "int64", level_of(x)) if lengths is None else Declared(x.shape[:2], "int64")


@lod_op(_decoded, grad=False)
def crf_decoding(emissions: Ragged, transition: Tensor, labels: Tensor | None, lengths: Tensor | None) -> Any:
    """The likeliest tags. With labels, 1 where the tag is right and 0 elsewhere."""
    x = as_sequences(emissions, lengths)
    steps, moves = Steps(x.offsets), transition[2:]
    best = steps.split(_with_end_scores(x.values, transition, *_ends(x, steps)))
    leaving, entering = moves[:, None], moves.T.contiguous()
    for size, before, rows in zip(steps.sizes[1:], best, best[1:]):  # torch is quickest along the outermost axis.
        rows += (before[:size].T.contiguous().unsqueeze(2) + leaving).amax(0)
    path = [x.lengths.new_zeros(0)]
    for rows in reversed(best):  # Only the chosen tag needs its source, and `amax` is far quicker than `max`.
        rows[: path[-1].shape[0]].add_(entering.index_select(0, path[-1]))
        path.append(rows.max(1).indices)
    tags = steps.join(path[::-1])[:, None]
    if labels is not None:
        tags = (tags == _tags(labels, lengths, x)[:, None]).long()
    return x.holding(tags) if lengths is None else x.holding(tags[:, 0]).padded(0, emissions.values.shape[1])


def _chunks(tags: Tensor, borders: Tensor, scheme: str, types: int, excluded: Sequence[int]) -> tuple[Tensor, Tensor]:
    """Whether a chunk starts at each row or at the end; and each row's type from 1 on, or 0 if that is not counted."""
    per_type, opening, closing = SCHEMES[scheme]
    if len(tags) and (torch.stack(tags.aminmax()) // (per_type * types + 1)).any():
        raise errors.invalid_argument(f"With {types} chunk types in {scheme}, tags go from 0 to {per_type * types}.")
    # A chunk goes on where a tag's left side matches the right side of the one before it.
    table = [
        (
            -1 if role in opening else kind,
            -2 if role in closing else kind,
            (kind + 1) * (kind not in (types, *excluded)),
        )
        for kind, role in (divmod(tag, per_type) for tag in range(per_type * types + 1))
    ]
    left, right, kinds = (column.index_select(0, tags) for column in tags.new_tensor([*zip(*table)], dtype=torch.int32))
    starts = tags.new_ones(len(tags) + 1, dtype=torch.bool)
    starts[1:-1] = (left[1:] - right[:-1]).bool()
    return starts.index_fill_(0, borders, True), kinds


@lod_op(lambda *_: (Declared([1], "float32"),) * 3 + (Declared([1], "int64"),) * 3, grad=False)
def chunk_eval(
    inferred: Tensor, labels: Ragged, lengths: Tensor | None, scheme: str, types: int, excluded: Sequence[int]
) -> tuple[Tensor, ...]:
    """Precision, recall and F1, then the numbers of inferred, labelled and correct chunks."""
    x = as_sequences(labels, lengths)
    rows, tags = len(x.values), torch.cat([_tags(one, lengths, x) for one in (inferred, labels.values)])
    starts, kinds = _chunks(tags, torch.cat([x.offsets, x.offsets + rows]), scheme, types, excluded)
    is_counted, (found, true) = (starts[:-1] & kinds.bool()).view(2, rows), kinds.view(2, rows)
    # A chunk is correct if both sides have a border at its start, and at the next border that either has.
    borders = (starts[: rows + 1] | starts[rows:]).nonzero()[:, 0]
    is_shared = (starts[: rows + 1] & starts[rows:]).index_select(0, borders[1:])
    is_alike = (is_counted[0] & is_counted[1] & ~(found - true).bool()).index_select(0, borders[:-1])
    counts = torch.stack([one.count_nonzero() for one in (*is_counted, is_alike & is_shared)])[:, None]
    precision, recall = (counts[2] / counts[:2].clamp(min=1)).float()
    return precision, recall, (2 * precision * recall / (precision + recall)).nan_to_num(0), *counts
