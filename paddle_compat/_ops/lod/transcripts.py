"""Transcripts that are shorter than their input: CTC's loss and decoding, and the distance between two."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ..._core import errors
from ..loss.alignment import ctc_loss
from .ragged import Ragged
from .recording import Declared, lod_op
from .tagging import as_sequences

__all__ = ["ctc_greedy_decoder", "edit_distance", "warpctc"]

_STEPS_AT_ONCE = 16


@lod_op(lambda x, *_: Declared([-1, 1], x.dtype))
def warpctc(
    logits: Ragged, labels: Ragged, lengths: tuple[Tensor, Tensor] | None, blank: int, norm_by_times: bool
) -> Tensor:
    """Each sequence's CTC loss. With the two `lengths`, logits are `[time, batch, classes]` and labels are padded."""
    if lengths is None:
        frames, words = (x.holding(x.values.flatten(1)).padded() for x in (logits, labels))
        given = (frames.transpose(0, 1), words[..., 0], logits.lengths, labels.lengths)
    else:
        given = (logits.values, labels.values.flatten(1), *lengths)
    return ctc_loss.kernel(*given, blank, "none", norm_by_times)[:, None]


def _decoded(x: Any, lengths: Any, *_: Any) -> Any:
    if lengths is None:
        return Declared([-1, 1], "int64", 1)
    return Declared(x.shape[:2], "int64"), Declared([x.shape[0], 1], "int64")


@lod_op(_decoded, grad=False)
def ctc_greedy_decoder(scores: Ragged, lengths: Tensor | None, blank: int, padding: int) -> Any:
    """The best class of each step, without repeats and blanks. A padded batch gives one, with its lengths."""
    x = as_sequences(scores, lengths)
    best = x.values.argmax(1)
    words = x.holding(best).where((best != blank) & ((x.positions == 0) | (best != best.roll(1))))
    if lengths is not None:
        return words.padded(padding, scores.values.shape[1]), words.lengths[:, None]
    # Paddle marks a batch of empty transcripts with a single -1.
    return words.holding(words.values[:, None] if len(words.values) else best.new_full((1, 1), -1))


def _words(x: Ragged, lengths: Tensor | None, ignored: Sequence[int]) -> Ragged:
    if x.lod and not x.lod[-1][-1]:
        x = x.holding(x.values[:0])  # Drops that -1.
    x = as_sequences(x, lengths)
    tokens = x.values.flatten()
    return x.holding(tokens).where(~torch.isin(tokens, tokens.new_tensor(ignored))) if ignored else x.holding(tokens)


@lod_op(lambda *_: (Declared([-1, 1], "float32"), Declared([1], "int64")), grad=False)
def edit_distance(
    guesses: Ragged,
    references: Ragged,
    lengths: tuple[Tensor | None, Tensor | None],
    normalized: bool,
    ignored: Sequence[int],
) -> tuple[Tensor, Tensor]:
    """The Levenshtein distance of each pair, and the number of pairs."""
    guesses, references = (_words(x, own, ignored) for x, own in zip((guesses, references), lengths))
    if guesses.count != references.count:
        raise errors.invalid_argument(f"There are {guesses.count} hypotheses for {references.count} references.")
    if normalized and not references.lengths.all():
        raise errors.invalid_argument("A distance cannot be normalized by the length of an empty reference.")
    # Against deleting and inserting everything, pairing two tokens saves 1 step, or 2 if they are equal.
    wanted, is_token = references.padded(), guesses.holding(torch.ones_like(guesses.values, dtype=torch.int8)).padded()
    saved = wanted.new_zeros(len(wanted), wanted.shape[1] + 1, dtype=torch.int32)
    before, after, unused = saved[:, :-1], saved[:, 1:], wanted.new_empty(wanted.shape, dtype=torch.int64)
    for tokens, counts in zip(*(one.T[..., None].split(_STEPS_AT_ONCE) for one in (guesses.padded(), is_token))):
        for gain in ((tokens == wanted).view(torch.int8) + 1).mul_(counts).int():
            torch.cummax(gain.add_(before).clamp_(min=after), 1, out=(after, unused))
    ends = references.lengths[:, None]
    distances = (guesses.lengths[:, None] + ends - saved.gather(1, ends)).float()
    return distances / ends if normalized else distances, ends.new_tensor([guesses.count])
