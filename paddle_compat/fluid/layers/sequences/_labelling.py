"""Losses, decoders and scores for labelled sequences. Each takes LoD, or a padded batch with its lengths."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...._core import errors
from ...._ir.program import default_main_program
from ...._ir.variable import Parameter, Variable
from ...._ops import lod
from ...._ops.lod.tagging import SCHEMES
from ....static.nn._building import building, known_size
from .._adapter import adapter

__all__ = ["chunk_eval", "crf_decoding", "ctc_greedy_decoder", "edit_distance", "linear_chain_crf", "warpctc"]


def linear_chain_crf(input: Any, label: Any, param_attr: Any = None, length: Any = None) -> Any:
    """The negative log-likelihood of each sequence's labels, under emission scores and learnt transitions."""
    tags = known_size(input, -1)
    with building("linear_chain_crf") as layer:
        transition = layer.create_parameter(param_attr, [tags + 2, tags], input.dtype)
        return layer.named(lod.linear_chain_crf(input, transition, label, length), skipped=3)


@adapter
def crf_decoding(input: Variable, param_attr: Any, label: Variable | None = None, length: Any = None) -> Variable:
    """The likeliest tags under the transitions that `param_attr` names. With labels, 1 where they are right."""
    transition = default_main_program().global_block().var(param_attr.name)
    if not isinstance(transition, Parameter):
        raise ValueError(f"{param_attr.name!r} is not a parameter")
    return lod.crf_decoding(input, transition, label, length)


@adapter
def chunk_eval(
    input: Any,
    label: Any,
    chunk_scheme: str,
    num_chunk_types: int,
    excluded_chunk_types: Sequence[int] | None = None,
    seq_length: Any = None,
) -> tuple[Any, ...]:
    """Precision, recall and F1 of the chunks, then the numbers of inferred, labelled and correct ones."""
    if chunk_scheme not in SCHEMES:
        raise errors.invalid_argument(f"chunk_scheme must be one of {list(SCHEMES)}, but is {chunk_scheme!r}.")
    return lod.chunk_eval(input, label, seq_length, chunk_scheme, num_chunk_types, excluded_chunk_types or [])


@adapter
def warpctc(
    input: Any,
    label: Any,
    blank: int = 0,
    norm_by_times: bool = False,
    input_length: Any = None,
    label_length: Any = None,
) -> Any:
    """The CTC loss of each sequence, from logits. Padded logits are `[time, batch, classes]`."""
    lengths = None if input_length is None or label_length is None else (input_length, label_length)
    return lod.warpctc(input, label, lengths, blank, norm_by_times)


@adapter
def ctc_greedy_decoder(
    input: Any, blank: int, input_length: Any = None, padding_value: int = 0, name: str | None = None
) -> Any:
    """The best class of each step, without repeats and blanks. A padded batch also gives the new lengths."""
    return lod.ctc_greedy_decoder(input, input_length, blank, padding_value)


@adapter
def edit_distance(
    input: Any,
    label: Any,
    normalized: bool = True,
    ignored_tokens: Sequence[int] | None = None,
    input_length: Any = None,
    label_length: Any = None,
) -> tuple[Any, Any]:
    """The Levenshtein distance of each pair, over the label's length if `normalized`, and the number of pairs."""
    return lod.edit_distance(input, label, (input_length, label_length), normalized, ignored_tokens or [])
