"""Sequence labelling: the linear-chain CRF, and the scoring of chunks.

Each op takes sequences, or a padded batch with its lengths. A CRF's transition matrix starts with two extra rows:
the scores for beginning and for ending with each tag.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import errors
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


def _ends(x: Ragged) -> tuple[Tensor, Tensor]:
    """Which rows are the first of a sequence, and which the last."""
    return x.positions == 0, x.positions == x.lengths[x.owners] - 1


def _with_end_scores(x: Ragged, transition: Tensor) -> Tensor:
    is_first, is_last = _ends(x)
    return x.values + is_first[:, None] * transition[0] + is_last[:, None] * transition[1]


@lod_op(lambda x, *_: Declared([-1, 1], x.dtype))
def linear_chain_crf(emissions: Ragged, transition: Tensor, labels: Tensor, lengths: Tensor | None) -> Tensor:
    """The negative log-likelihood of each sequence's labels."""
    x = as_sequences(emissions, lengths)
    tags, scores, moves = _tags(labels, lengths, x), _with_end_scores(x, transition), transition[2:]
    steps, (is_first, is_last) = Steps(x.offsets), _ends(x)
    # As in Paddle, the paths are summed as probabilities, by one product for each step. Constants keep them in range.
    tops, top_move = scores.detach().amax(1, keepdim=True), moves.detach().max()
    chances, factors = (scores - tops).double().exp(), (moves - top_move).double().exp()
    drift = float(top_move - moves.detach().min()) + math.log(len(moves) + 1)  # The most that a step changes the sum.
    period = int(_WIDEST_DRIFT / drift) if drift < _WIDEST_DRIFT else 1
    reached, scales = [chances[:0]], [chances.new_ones(0, 1), *chances.new_ones(len(chances), 1).split(steps.sizes)]
    for time, (size, rows) in enumerate(zip(steps.sizes, steps.split(chances)), 1):
        if time > 1:
            rows = rows * (reached[-1] if reached[-1].shape[0] == size else reached[-1][:size]).mm(factors)
        if time % period == 0:
            scales[time] = rows.detach().sum(1, keepdim=True)
            rows = rows / scales[time]
        reached.append(rows)
    totals = steps.join(reached).sum(1, keepdim=True).log()
    all_paths = (steps.join(scales).log() + totals * is_last[:, None]).to(tops) + tops + top_move * ~is_first[:, None]
    labelled = scores.gather(1, tags[:, None]) + (moves[tags.roll(1), tags] * ~is_first)[:, None]
    return x.sums(all_paths - labelled)


def _decoded(x: Any, transition: Any, labels: Any, lengths: Any) -> Declared:
    return Declared([x.shape[0], 1], "int64", level_of(x)) if lengths is None else Declared(x.shape[:2], "int64")


@lod_op(_decoded, grad=False)
def crf_decoding(emissions: Ragged, transition: Tensor, labels: Tensor | None, lengths: Tensor | None) -> Any:
    """The likeliest tags. With labels, 1 where the tag is right and 0 elsewhere."""
    x = as_sequences(emissions, lengths)
    steps, best, moves = Steps(x.offsets), list[Tensor](), transition[2:]
    for rows in steps.split(_with_end_scores(x, transition)):
        if best:  # torch is quickest along the outermost axis.
            rows = rows + (best[-1][: len(rows)].T.contiguous()[..., None] + moves[:, None]).amax(0)
        best.append(rows)
    path = [x.lengths.new_zeros(0)]
    for scores in reversed(best):  # Only the chosen tag needs its source, and `amax` is far quicker than `max`.
        ways_on = F.pad(moves.T[path[-1]], (0, 0, 0, len(scores) - len(path[-1])))
        path.append((scores + ways_on).argmax(1))
    tags = steps.join(path[::-1])[:, None]
    if labels is not None:
        tags = (tags == _tags(labels, lengths, x)[:, None]).long()
    return x.holding(tags) if lengths is None else x.holding(tags[:, 0]).padded(0, emissions.values.shape[1])


def _among(values: Tensor, wanted: Sequence[int]) -> Tensor:
    return functools.reduce(torch.logical_or, map(values.eq, wanted), torch.zeros_like(values, dtype=torch.bool))


def _chunks(tags: Tensor, is_first: Tensor, scheme: str, types: int, excluded: Sequence[int]) -> Tensor:
    """For each row, the type and length of the chunk that starts there. The length is 0 where none does."""
    per_type, opening, closing = SCHEMES[scheme]
    if ((tags < 0) | (tags > per_type * types)).any():
        raise errors.invalid_argument(f"With {types} chunk types in {scheme}, tags go from 0 to {per_type * types}.")
    kinds, roles = tags // per_type, tags % per_type
    starts = is_first | (kinds != kinds.roll(1)) | _among(roles, opening)
    starts |= _among(roles.roll(1), closing)
    lengths = torch.zeros_like(tags)
    lengths[starts] = F.pad(starts.nonzero()[:, 0], (0, 1), value=len(tags)).diff()
    return torch.stack([kinds, lengths * ~_among(kinds, [types, *excluded])])


@lod_op(lambda *_: (Declared([1], "float32"),) * 3 + (Declared([1], "int64"),) * 3, grad=False)
def chunk_eval(
    inferred: Tensor, labels: Ragged, lengths: Tensor | None, scheme: str, types: int, excluded: Sequence[int]
) -> tuple[Tensor, ...]:
    """Precision, recall and F1, then the numbers of inferred, labelled and correct chunks."""
    x = as_sequences(labels, lengths)
    found, true = (
        _chunks(_tags(tags, lengths, x), x.positions == 0, scheme, types, excluded)
        for tags in (inferred, labels.values)
    )
    counts = torch.stack([found[1] > 0, true[1] > 0, (true[1] > 0) & (found == true).all(0)]).sum(1, keepdim=True)
    precision, recall = (counts[2] / counts[:2].clamp(min=1)).float()
    return precision, recall, (2 * precision * recall / (precision + recall)).nan_to_num(0), *counts
