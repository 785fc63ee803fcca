"""Rules for fluid's layers on variable-length sequences, which only a ProgramDesc can hold."""

from __future__ import annotations

from typing import Any

from ...._ops.lod import gated, layout, tagging, windows
from ..graph import Refusal
from .table import Legacy, Var, lowers

lowers(windows.sequence_softmax)(lambda x: Legacy("sequence_softmax", x))
lowers(layout.sequence_expand)(lambda x, y, ref_level: Legacy("sequence_expand", x, y, ref_level=ref_level))
lowers(layout.sequence_expand_as)(lambda x, y: Legacy("sequence_expand_as", x, y))
lowers(layout.sequence_reverse)(lambda x: Legacy("sequence_reverse", x))
lowers(layout.sequence_unpad)(lambda x, lengths: Legacy("sequence_unpad", x, lengths))
lowers(windows.row_conv)(lambda x, weight: Legacy("row_conv", x, weight))
lowers(layout.sequence_concat)(lambda parts: Legacy("sequence_concat", list(parts)))


@lowers(windows.sequence_pool)
def sequence_pool(x: Var, pool_type: str, pad_value: float) -> Any:
    return Legacy("sequence_pool", x, pooltype=pool_type.upper(), pad_value=pad_value, is_test=True)


@lowers(windows.sequence_conv)
def sequence_conv(x: Var, weight: Var, start: int, size: int) -> Any:
    return Legacy(
        "sequence_conv",
        x,
        Filter=weight,
        contextStart=start,
        contextLength=size,
        contextStride=1,
        paddingTrainable=False,
    )


@lowers(gated.dynamic_lstm)
def dynamic_lstm(
    x: Var, weight: Var, bias: Var, first: Any, reverse: bool, activations: list[str], projection: Any
) -> Any:
    if projection is not None:
        raise Refusal("a projection cannot be saved")
    how = dict(zip(("gate_activation", "cell_activation", "candidate_activation"), activations))
    return Legacy(
        "lstm", x, *first, weight, bias, use_peepholes=bias._sizes[1] > weight._sizes[1], is_reverse=reverse, **how
    )


@lowers(gated.dynamic_gru)
def dynamic_gru(
    x: Var, weight: Var, bias: Var, first: Var, reverse: bool, activations: list[str], origin_mode: bool
) -> Any:
    how = dict(zip(("gate_activation", "activation"), activations))
    return Legacy("gru", x, first, weight, bias, is_reverse=reverse, origin_mode=origin_mode, **how).into("Hidden")


@lowers(tagging.crf_decoding)
def crf_decoding(emissions: Var, transition: Var, labels: Var, lengths: Var) -> Any:
    return Legacy("crf_decoding", emissions, transition, labels, lengths)


@lowers(layout.sequence_pad)
def sequence_pad(x: Var, pad_value: Var, width: int | None) -> Any:
    return Legacy("sequence_pad", x, pad_value, padded_length=-1 if width is None else width)


@lowers(layout.lod_reset)
def lod_reset(x: Var, source: Any) -> Any:
    offsets = list(source) if isinstance(source, (list, tuple)) else []
    return Legacy("lod_reset", x, None if offsets else source, target_lod=offsets, append=False)
