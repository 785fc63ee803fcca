"""Beam search on two levels of LoD: the prefixes of each source sentence, and the candidates of each prefix."""

from __future__ import annotations

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import errors
from .._large import is_large
from ..detection._boxes import best_first
from .ragged import Ragged, offsets_of
from .recording import Declared, lod_op

__all__ = ["beam_search", "beam_search_decode"]

_BLOCK = 32


def _owners(offsets: Tensor) -> Tensor:
    return torch.repeat_interleave(offsets.diff())


def _contenders(totals: Tensor, has_ended: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """The rows, from the last, and the columns of a few scores among which are each row's `count` best.

    A row that has ended gives only its first column.
    """
    width = totals.shape[1]
    in_blocks = is_large(totals) and width > _BLOCK * count  # The best lie in the blocks whose maxima are best.
    tops = F.max_pool1d(totals, _BLOCK, ceil_mode=True) if in_blocks else totals
    least = tops.topk(min(count, width)).values[:, -1:]
    is_first = torch.arange(tops.shape[1], device=tops.device) == 0
    flipped, columns = torch.where(has_ended, is_first, ~(tops < least)).flip(0).nonzero(as_tuple=True)
    rows = len(totals) - 1 - flipped
    if not in_blocks:
        return rows, columns
    within = columns[:, None] * _BLOCK + torch.arange(_BLOCK, device=tops.device)
    may_win = ~(totals[rows[:, None], within.clamp(max=width - 1)] < least[rows]) & (within < width)
    blocks, places = torch.where(has_ended[rows], within == 0, may_win).nonzero(as_tuple=True)
    return rows[blocks], within[blocks, places]


def _selected(*_: object) -> tuple[Declared, Declared, Declared]:
    return Declared([-1, 1], "int64", 2), Declared([-1, 1], "float32", 2), Declared([-1], "int32")


@lod_op(_selected, grad=False)
def beam_search(
    last_ids: Tensor,
    last_scores: Tensor,
    ids: Tensor | None,
    scores: Ragged,
    beam_size: int,
    end_id: int,
    level: int,
    is_accumulated: bool,
) -> tuple[Ragged, Ragged, Tensor]:
    """The ids and scores of each source's best candidates, by prefix, and the prefix of each."""
    borders = scores.level(level)
    for lower in range(level + 1, len(scores.lod)):
        borders = scores.level(lower)[borders]
    sources, last_scores, totals = _owners(borders), last_scores.reshape(-1, 1), scores.values.flatten(1)
    # A prefix that has ended has one candidate: to end again, at no cost.
    has_ended = last_ids.reshape(-1, 1) == end_id
    totals = totals if is_accumulated else last_scores + totals.log()
    # Only the best of a prefix can be among the best of its source. Of equal scores, that of the later prefix wins.
    prefixes, choices = _contenders(totals, has_ended, beam_size)
    ended, sources = has_ended[prefixes, 0], sources[prefixes]
    words = torch.where(ended, end_id, choices if ids is None else ids.flatten(1)[prefixes, choices])
    gains = torch.where(ended, last_scores[prefixes, 0], totals[prefixes, choices])
    best = best_first(gains, sources, beam_size)
    # A source is dropped once all that it would keep had ended before.
    sources = sources[best]
    best = best[torch.isin(sources, sources[~ended[best]])]
    prefixes, order = prefixes[best].sort(stable=True)
    best, lod = best[order, None], [borders.tolist(), offsets_of(torch.bincount(prefixes, minlength=len(totals)))]
    return Ragged(words[best], lod), Ragged(gains[best], lod), prefixes.int()


@lod_op(lambda ids, scores, _: (Declared([-1], "int64", 2), Declared([-1], scores.dtype, 2)), grad=False)
def beam_search_decode(ids: Sequence[Ragged], scores: Sequence[Tensor], end_id: int) -> tuple[Ragged, Ragged]:
    """Each source's whole sentences, the best first, and the score at each word."""
    if not ids or len(ids) != len(scores) or any(len(step.lod) != 2 for step in ids):
        raise errors.invalid_argument("beam_search_decode takes the ids and scores of each step, with 2 levels of LoD.")
    rows = sources = ids[0].lengths.new_zeros(0)
    finals, pieces = [], []
    for step, step_scores in zip(reversed(ids), reversed(scores)):
        # A source's sentences end at the last step at which it has candidates.
        step_sources, known = _owners(step.level(0))[step.owners], len(rows)
        new = (~torch.isin(step_sources, sources)).nonzero()[:, 0]
        rows, sources = torch.cat([rows, new]), torch.cat([sources, step_sources[new]])
        finals.append(step_scores.flatten()[new])
        words, sentences = step.values.flatten()[rows], torch.arange(len(rows), device=rows.device)
        kept = (words != end_id) | (sentences >= known)
        pieces.append((sentences[kept], words[kept], step_scores.flatten()[rows][kept]))
        rows = step.owners[rows]
    sentences, words, word_scores = (torch.cat(column) for column in zip(*reversed(pieces)))
    ranks = best_first(torch.cat(finals), sources).argsort()[sentences]
    order = ranks.argsort(stable=True)
    lod = [offsets_of(torch.bincount(sources, minlength=len(ids[0].lod[0]) - 1)), offsets_of(torch.bincount(ranks))]
    return Ragged(words[order], lod), Ragged(word_scores[order], lod)
