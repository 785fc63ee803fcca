"""Paddle 1's op types on sequences of different lengths (LoD)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from .... import tensor as ops
from ...._core import errors
from ...._core.tensor import wrap
from ...._ops import lod
from ...._ops.lod.ragged import Ragged
from ...._ops.lod.tagging import as_sequences
from ....nn import functional as F
from ...calls import Call, Scalar, Tensor, call, has_lod
from ...op_type import PIR, PROGRAM_DESC

# How deeply the results of these nest, where a file does not say. Any other op passes on what its inputs have.
LOD_LEVELS = {
    **dict.fromkeys(("im2sequence", "lod_reset", "sequence_unpad", "multiclass_nms", "multiclass_nms2"), 1),
    **dict.fromkeys(("generate_proposals", "matrix_nms", "array_to_lod_tensor", "retinanet_detection_output"), 1),
    **dict.fromkeys(("sequence_pool", "sequence_pad", "roi_align", "roi_pool", "psroi_pool", "shape"), 0),
    **dict.fromkeys(("lod_rank_table", "max_sequence_len", "lod_tensor_to_array", "prroi_pool", "warpctc"), 0),
    **dict.fromkeys(("linear_chain_crf", "chunk_eval", "edit_distance"), 0),
}

PROGRAM_DESC.relay("sequence_softmax", lod.sequence_softmax, "X")
PROGRAM_DESC.relay("sequence_reverse", lod.sequence_reverse, "X")
PROGRAM_DESC.relay("sequence_concat", lod.sequence_concat, "X")
PROGRAM_DESC.relay("sequence_expand", lod.sequence_expand, "X Y ref_level")
PROGRAM_DESC.relay("sequence_expand_as", lod.sequence_expand_as, "X Y")
PROGRAM_DESC.relay("sequence_unpad", lod.sequence_unpad, "X Length")
PROGRAM_DESC.relay("sequence_enumerate", lod.sequence_enumerate, "X win_size pad_value")
PROGRAM_DESC.relay("sequence_reshape", lod.sequence_reshape, "X new_dim")
PROGRAM_DESC.relay("sequence_scatter", lod.sequence_scatter, "X Ids Updates")
PROGRAM_DESC.relay("sequence_slice", lod.sequence_slice, "X Offset Length")
PROGRAM_DESC.relay("im2sequence", lod.im2sequence, "X Y kernels strides paddings out_stride")
PROGRAM_DESC.relay("crf_decoding", lod.crf_decoding, "Emission Transition Label Length")
PROGRAM_DESC.relay(
    "linear_chain_crf", lod.linear_chain_crf, "Emission Transition Label Length", outputs="LogLikelihood"
)
PROGRAM_DESC.relay(
    "chunk_eval", lod.chunk_eval, "Inference Label SeqLength chunk_scheme num_chunk_types excluded_chunk_types"
)
_PAIRS = "Hyps Refs", ("HypsLength", "RefsLength")
PROGRAM_DESC.relay("edit_distance", lod.edit_distance, *_PAIRS, "normalized", [], outputs="Out SequenceNum")
PROGRAM_DESC.relay("split_lod_tensor", lod.split_lod_tensor, "X Mask")
PROGRAM_DESC.relay("merge_lod_tensor merge_lod_tensor_infer", lod.merge_lod_tensor, "InTrue InFalse Mask", ignores="X")
PROGRAM_DESC.relay(
    "filter_by_instag", lod.filter_by_instag, "Ins Ins_tag Filter_tag is_lod out_val_if_empty", outputs="Out LossWeight"
)
PIR.relay("beam_search", lod.beam_search, "pre_ids pre_scores ids scores beam_size end_id level is_accumulated")
PIR.relay("beam_search_decode", lod.beam_search_decode, "ids scores end_id", ignores="beam_size")


@PROGRAM_DESC.kernel()
def lod_reset(X: Tensor, Y: Tensor | None, *, target_lod: Sequence[int], append: bool) -> Call:
    return call(lod.lod_append if append else lod.lod_reset, X, target_lod if Y is None else Y)


@PROGRAM_DESC.kernel()
def sequence_pool(X: Tensor, *, pooltype: str, pad_value: float) -> Call:
    return call(lod.sequence_pool, X, pooltype.lower(), pad_value)


@PROGRAM_DESC.kernel()
def concat(X: Sequence[Tensor], *, axis: Scalar) -> Call:
    if isinstance(axis, int) and axis in (0, -X[0].ndim) and all(map(has_lod, X)):
        return call(lod.concat_items, X)
    return call(ops.concat, X, axis)


@PROGRAM_DESC.kernel("Out", "Length")
def sequence_pad(X: Tensor, PadValue: Tensor, *, padded_length: int) -> Call:
    return call(lod.sequence_pad, X, PadValue, None if padded_length < 0 else padded_length)


@PROGRAM_DESC.kernel()
def sequence_conv(
    X: Tensor,
    Filter: Tensor,
    PaddingData: Tensor | None,
    *,
    contextLength: int,
    contextStart: int,
    contextStride: int,
    paddingTrainable: bool,
) -> Call:
    if contextStride != 1 or (paddingTrainable and PaddingData is None):
        raise errors.invalid_argument("sequence_conv needs a contextStride of 1, and PaddingData to train its padding.")
    return call(lod.sequence_conv, X, Filter, contextStart, contextLength, *[PaddingData] * paddingTrainable)


def _row_conv_of_batch(x: Tensor, weight: Tensor) -> Tensor:
    steps, width = weight.shape
    return F.conv1d(x, ops.unsqueeze(ops.t(weight), 1), padding=[0, steps - 1], groups=width, data_format="NLC")


@PROGRAM_DESC.kernel()
def row_conv(X: Tensor, Filter: Tensor) -> Call:
    return call(lod.row_conv if X.ndim == 2 else _row_conv_of_batch, X, Filter)


@PROGRAM_DESC.kernel("Loss")
def warpctc(Logits: Tensor, Label: Tensor, LogitsLength: Tensor | None, LabelLength: Tensor | None, **how: Any) -> Call:
    lengths = None if LogitsLength is None else (LogitsLength, LabelLength)
    return call(lod.warpctc, Logits, Label, lengths, how["blank"], how["norm_by_times"])


@PROGRAM_DESC.kernel()
def ctc_align(
    Input: Tensor, InputLength: Tensor | None, *, blank: int, merge_repeated: bool, padding_value: int
) -> tuple[Tensor, Tensor | None]:
    x = as_sequences(Ragged.of(Input), None if InputLength is None else InputLength._t)
    ids = x.values.flatten()
    words = x.holding(ids).where((ids != blank) & ((x.positions == 0) | (ids != ids.roll(1)) | (not merge_repeated)))
    if InputLength is not None:
        return wrap(words.padded(padding_value, Input.shape[1])), wrap(words.lengths[:, None].to(ids.dtype))
    # Paddle marks a batch of empty transcripts with a single -1.
    return words.holding(words.values[:, None] if len(words.values) else ids.new_full((1, 1), -1)).wrapped(), None


@PROGRAM_DESC.kernel()
def sequence_erase(X: Tensor, *, tokens: Sequence[int]) -> Tensor:
    x = Ragged.of(X)
    return x.where(~torch.isin(x.values.flatten(), x.values.new_tensor(tokens))).wrapped()
