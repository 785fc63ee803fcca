"""Rules for fluid's layers on variable-length sequences, which only a ProgramDesc can hold."""

from __future__ import annotations

from typing import Any

from .... import tensor as ops
from ...._ops.lod import gated, layout, transcripts, windows
from ...._optypes.kernels.legacy.recurrent import ACTIVATIONS
from .table import Legacy, Var, lowers


@lowers(windows.sequence_pool)
def sequence_pool(x: Var, pool_type: str, pad_value: float) -> Any:
    return Legacy("sequence_pool", x, pooltype=pool_type.upper(), pad_value=pad_value, is_test=True)


@lowers(windows.sequence_conv)
def sequence_conv(x: Var, weight: Var, start: int, size: int) -> Any:
    return Legacy("sequence_conv", x, Filter=weight, contextStart=start, contextLength=size)


@lowers(gated.dynamic_lstm)
def dynamic_lstm(
    x: Var, weight: Var, bias: Var, first: Any, reverse: bool, activations: list[str], projection: Any
) -> Any:
    how: dict[str, Any] = dict(zip(("gate_activation", "cell_activation", "candidate_activation"), activations))
    how.update(use_peepholes=bias._sizes[1] > weight._sizes[1], is_reverse=reverse)
    if projection is not None:
        how.update(zip(("ProjWeight", "proj_activation", "cell_clip", "proj_clip"), projection, strict=True))
    return Legacy("lstm" if projection is None else "lstmp", x, *first, weight, Bias=bias, **how)


@lowers(layout.sequence_pad)
def sequence_pad(x: Var, pad_value: Var, width: int | None) -> Any:
    return Legacy("sequence_pad", x, pad_value, padded_length=-1 if width is None else width)


@lowers(layout.lod_reset, layout.lod_append)
def lod_reset(x: Var, kernel: Any, source: Any = None, offsets: Any = None) -> Any:
    given, append = (offsets, True) if kernel.__name__ == "lod_append" else (source, False)
    listed = list(given) if isinstance(given, (list, tuple)) else []
    return Legacy("lod_reset", x, None if listed else given, target_lod=listed, append=append)


@lowers(gated.gru_unit)
def gru_unit(x: Var, weight: Var, bias: Var, hidden: Var, activations: list[str], origin_mode: bool) -> Any:
    codes = dict(zip(("gate_activation", "activation"), map(ACTIVATIONS.index, activations)))
    return Legacy("gru_unit", x, hidden, weight, bias, origin_mode=origin_mode, **codes).into(
        "Hidden", "ResetHiddenPrev", "Gate"
    )


@lowers(transcripts.warpctc)
def warpctc(logits: Var, labels: Var, lengths: Any, blank: int, norm_by_times: bool) -> Any:
    return Legacy("warpctc", logits, labels, *lengths or (), blank=blank, norm_by_times=norm_by_times).into("Loss")


@lowers(transcripts.ctc_greedy_decoder)
def ctc_greedy_decoder(scores: Var, lengths: Var, blank: int, padding: int) -> Any:
    best = ops.topk(scores, 1)[1]  # It keeps the LoD.
    return Legacy(
        "ctc_align", best if lengths is None else ops.squeeze(best, 2), lengths, blank=blank, padding_value=padding
    )


@lowers(transcripts.edit_distance)
def edit_distance(guesses: Var, references: Var, lengths: Any, normalized: bool, ignored: list[int]) -> Any:
    if ignored:
        guesses, references = (
            Legacy("sequence_erase", one, tokens=ignored).giving((-1, 1), one._dtype) for one in (guesses, references)
        )
    return Legacy("edit_distance", guesses, references, *lengths, normalized=normalized).into("Out", "SequenceNum")


@lowers(layout.concat_items)
def concat_items(parts: list[Var]) -> Any:
    return Legacy("concat", parts, axis=0)


@lowers(layout.fill_for_sequences)
def fill_for_sequences(x: Var, level: int, shape: list[int], value: float, dtype: Any) -> Any:
    # It has a row for each innermost sequence. A step keeps only as many as it needs.
    return Legacy("fill_constant_batch_size_like", x, shape=[-1, *shape], value=value, dtype=dtype)
