"""Paddle 1's op types on sequences of different lengths (LoD)."""

from __future__ import annotations

from collections.abc import Sequence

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


@PROGRAM_DESC.kernel()
def lod_reset(X: Tensor, Y: Tensor | None = None, *, target_lod: Sequence[int] = (), append: bool = False) -> Call:
    return call(lod.lod_append if append else lod.lod_reset, X, target_lod if Y is None else Y)


@PROGRAM_DESC.kernel()
def sequence_pool(X: Tensor, *, pooltype: str = "AVERAGE", pad_value: float = 0.0) -> Call:
    return call(lod.sequence_pool, X, pooltype.lower(), pad_value)


@PROGRAM_DESC.kernel()
def sequence_softmax(X: Tensor) -> Call:
    return call(lod.sequence_softmax, X)


@PROGRAM_DESC.kernel("Y")
def sequence_reverse(X: Tensor) -> Call:
    return call(lod.sequence_reverse, X)


@PROGRAM_DESC.kernel()
def concat(X: Sequence[Tensor], AxisTensor: Scalar | None = None, *, axis: Scalar = 0) -> Call:
    axis = axis if AxisTensor is None else AxisTensor
    if isinstance(axis, int) and axis in (0, -X[0].ndim) and all(map(has_lod, X)):
        return call(lod.concat_items, X)
    return call(ops.concat, X, axis)


@PROGRAM_DESC.kernel()
def sequence_concat(X: Sequence[Tensor]) -> Call:
    return call(lod.sequence_concat, X)


@PROGRAM_DESC.kernel()
def sequence_expand(X: Tensor, Y: Tensor, *, ref_level: int = -1) -> Call:
    return call(lod.sequence_expand, X, Y, ref_level)


@PROGRAM_DESC.kernel()
def sequence_expand_as(X: Tensor, Y: Tensor) -> Call:
    return call(lod.sequence_expand_as, X, Y)


@PROGRAM_DESC.kernel("Out", "Length")
def sequence_pad(X: Tensor, PadValue: Tensor, *, padded_length: int = -1) -> Call:
    return call(lod.sequence_pad, X, PadValue, None if padded_length < 0 else padded_length)


@PROGRAM_DESC.kernel()
def sequence_unpad(X: Tensor, Length: Tensor) -> Call:
    return call(lod.sequence_unpad, X, Length)


@PROGRAM_DESC.kernel()
def sequence_conv(
    X: Tensor,
    Filter: Tensor,
    PaddingData: Tensor | None = None,
    *,
    contextLength: int,
    contextStart: int = 0,
    contextStride: int = 1,
    paddingTrainable: bool = False,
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


@PROGRAM_DESC.kernel()
def im2sequence(
    X: Tensor,
    Y: Tensor | None = None,
    *,
    kernels: Sequence[int],
    strides: Sequence[int] = (1, 1),
    paddings: Sequence[int] = (0, 0, 0, 0),
    out_stride: Sequence[int] = (1, 1),
) -> Call:
    return call(lod.im2sequence, X, Y, kernels, strides, paddings, out_stride)


@PROGRAM_DESC.kernel("ViterbiPath")
def crf_decoding(
    Emission: Tensor, Transition: Tensor, Label: Tensor | None = None, Length: Tensor | None = None
) -> Call:
    return call(lod.crf_decoding, Emission, Transition, Label, Length)


@PROGRAM_DESC.kernel("LogLikelihood")
def linear_chain_crf(Emission: Tensor, Transition: Tensor, Label: Tensor, Length: Tensor | None) -> Call:
    return call(lod.linear_chain_crf, Emission, Transition, Label, Length)


@PROGRAM_DESC.kernel()
def chunk_eval(
    Inference: Tensor,
    Label: Tensor,
    SeqLength: Tensor | None,
    *,
    num_chunk_types: int,
    chunk_scheme: str,
    excluded_chunk_types: Sequence[int],
) -> Call:
    return call(lod.chunk_eval, Inference, Label, SeqLength, chunk_scheme, num_chunk_types, excluded_chunk_types)


@PROGRAM_DESC.kernel("Out", "SequenceNum")
def edit_distance(
    Hyps: Tensor, Refs: Tensor, HypsLength: Tensor | None, RefsLength: Tensor | None, *, normalized: bool
) -> Call:
    return call(lod.edit_distance, Hyps, Refs, (HypsLength, RefsLength), normalized, [])


@PROGRAM_DESC.kernel("Loss")
def warpctc(
    Logits: Tensor,
    Label: Tensor,
    LogitsLength: Tensor | None,
    LabelLength: Tensor | None,
    *,
    blank: int,
    norm_by_times: bool,
) -> Call:
    lengths = None if LogitsLength is None else (LogitsLength, LabelLength)
    return call(lod.warpctc, Logits, Label, lengths, blank, norm_by_times)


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
def sequence_enumerate(X: Tensor, *, win_size: int, pad_value: int) -> Call:
    return call(lod.sequence_enumerate, X, win_size, pad_value)


@PROGRAM_DESC.kernel()
def sequence_erase(X: Tensor, *, tokens: Sequence[int]) -> Tensor:
    x = Ragged.of(X)
    return x.where(~torch.isin(x.values.flatten(), x.values.new_tensor(tokens))).wrapped()


@PROGRAM_DESC.kernel()
def sequence_reshape(X: Tensor, *, new_dim: int) -> Call:
    return call(lod.sequence_reshape, X, new_dim)


@PROGRAM_DESC.kernel()
def sequence_scatter(X: Tensor, Ids: Tensor, Updates: Tensor) -> Call:
    return call(lod.sequence_scatter, X, Ids, Updates)


@PROGRAM_DESC.kernel()
def sequence_slice(X: Tensor, Offset: Tensor, Length: Tensor) -> Call:
    return call(lod.sequence_slice, X, Offset, Length)


@PROGRAM_DESC.kernel()
def split_lod_tensor(X: Tensor, Mask: Tensor) -> Call:
    return call(lod.split_lod_tensor, X, Mask)


@PROGRAM_DESC.kernel(names="merge_lod_tensor merge_lod_tensor_infer", ignores="X")
def merge_lod_tensor(Mask: Tensor, InTrue: Tensor, InFalse: Tensor) -> Call:
    return call(lod.merge_lod_tensor, InTrue, InFalse, Mask)


@PROGRAM_DESC.kernel("Out", "LossWeight")
def filter_by_instag(Ins: Tensor, Ins_tag: Tensor, Filter_tag: Tensor, *, is_lod: bool, out_val_if_empty: int) -> Call:
    return call(lod.filter_by_instag, Ins, Ins_tag, Filter_tag, is_lod, out_val_if_empty)


@PIR.kernel()
def beam_search(
    pre_ids: Tensor,
    pre_scores: Tensor,
    ids: Tensor | None,
    scores: Tensor,
    level: int,
    beam_size: int,
    end_id: int,
    is_accumulated: bool,
) -> Call:
    return call(lod.beam_search, pre_ids, pre_scores, ids, scores, beam_size, end_id, level, is_accumulated)


@PIR.kernel(ignores="beam_size")
def beam_search_decode(ids: Tensor, scores: Tensor, end_id: int) -> Call:
    return call(lod.beam_search_decode, ids, scores, end_id)
