"""Paddle 1's op types on sequences of different lengths (LoD)."""

from __future__ import annotations

from collections.abc import Sequence

from .... import tensor as ops
from ...._core import errors
from ...._ops import lod
from ....nn import functional as F
from ...calls import Call, Tensor, call
from ...op_type import PROGRAM_DESC

# How deeply the results of these nest, where a file does not say. Any other op passes on what its inputs have.
LOD_LEVELS = {
    **dict.fromkeys(("im2sequence", "lod_reset", "sequence_unpad", "multiclass_nms", "multiclass_nms2"), 1),
    **dict.fromkeys(("generate_proposals", "matrix_nms"), 1),
    **dict.fromkeys(("sequence_pool", "sequence_pad", "roi_align", "roi_pool", "psroi_pool", "shape"), 0),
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
    *,
    contextLength: int,
    contextStart: int = 0,
    contextStride: int = 1,
    paddingTrainable: bool = False,
) -> Call:
    if paddingTrainable or contextStride != 1:
        raise errors.unimplemented("The op type sequence_conv takes no stride and no trainable padding here.")
    return call(lod.sequence_conv, X, Filter, contextStart, contextLength)


@PROGRAM_DESC.kernel()
def row_conv(X: Tensor, Filter: Tensor) -> Call:
    return call(lod.row_conv, X, Filter)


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


# The length of the bias tells whether there are peepholes.
@PROGRAM_DESC.kernel("Hidden", "Cell", ignores="is_test use_peepholes")
def lstm(
    Input: Tensor,
    Weight: Tensor,
    Bias: Tensor,
    H0: Tensor | None = None,
    C0: Tensor | None = None,
    *,
    is_reverse: bool = False,
    gate_activation: str = "sigmoid",
    cell_activation: str = "tanh",
    candidate_activation: str = "tanh",
) -> Call:
    activations = (gate_activation, cell_activation, candidate_activation)
    return call(lod.dynamic_lstm, Input, Weight, Bias, (H0, C0), is_reverse, activations, None)


@PROGRAM_DESC.kernel("Hidden")
def gru(
    Input: Tensor,
    Weight: Tensor,
    Bias: Tensor | None = None,
    H0: Tensor | None = None,
    *,
    is_reverse: bool = False,
    gate_activation: str = "sigmoid",
    activation: str = "tanh",
    origin_mode: bool = False,
) -> Call:
    return call(lod.dynamic_gru, Input, Weight, Bias, H0, is_reverse, (gate_activation, activation), origin_mode)


@PROGRAM_DESC.kernel("ViterbiPath")
def crf_decoding(
    Emission: Tensor, Transition: Tensor, Label: Tensor | None = None, Length: Tensor | None = None
) -> Call:
    return call(lod.crf_decoding, Emission, Transition, Label, Length)


def _without_repeats(ids: Tensor, blank: int) -> Tensor:
    scores = F.one_hot(ops.flatten(ids), int(ops.max(ids)) + 1)
    return lod.ctc_greedy_decoder(lod.lod_reset(scores, ids), None, blank, 0)


@PROGRAM_DESC.kernel("Output")
def ctc_align(Input: Tensor, *, blank: int = 0, merge_repeated: bool = True, padding_value: int = 0) -> Call:
    if not merge_repeated:
        raise errors.unimplemented("The op type ctc_align does not take merge_repeated=False here.")
    return call(_without_repeats, Input, blank)
