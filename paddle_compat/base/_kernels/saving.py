"""How the ops of the higher layers are written to a saved model."""

from __future__ import annotations

import math
from typing import Any

import torch

from ... import incubate
from ... import tensor as ops
from ..._formats.writing.rules.table import Native, Var, cast, constant, converted, lowers, shape_of, size_of
from ...audio import functional as audio
from ...incubate.nn import functional as fused
from ...metric._batch import count_hits
from ...nn import functional as F

lowers(incubate.softmax_mask_fuse)(lambda x, mask: F.softmax(ops.add(x, mask)))
lowers(incubate.softmax_mask_fuse_upper_triangle)(lambda x: F.softmax(x + ops.triu(ops.full_like(x, -math.inf), 1)))


@lowers(audio.compute_fbank_matrix, audio.create_dct, audio.fft_frequencies, audio.mel_frequencies)
def table_of_numbers(given: dict[str, Any], kernel: Any, result: Var) -> Any:
    return constant(kernel(**given | {"dtype": result._dtype}))


@lowers(audio.power_to_db)
def power_to_db(spect: Var, ref_value: float, amin: float, top_db: float | None) -> Any:
    decibels = 10 * ops.log10(ops.clip(spect, amin)) - 10 * math.log10(max(ref_value, amin))
    return decibels if top_db is None else ops.maximum(decibels, ops.max(decibels) - top_db)


@lowers(incubate.identity_loss)
def identity_loss(x: Var, reduction: str | int) -> Any:
    how = ("sum", "mean", "none")[reduction] if isinstance(reduction, int) else reduction.lower()
    return x if how == "none" else getattr(ops, how)(x)


@lowers(count_hits)
def accuracy(guesses: Var, label: Var) -> Any:
    # The op asks for the guesses' scores too, and does not read them.
    return Native("accuracy", cast(guesses, torch.float32), guesses, cast(label, torch.int64))


@lowers(fused.fused_rms_norm_ext, fused.fast_rms_norm)
def rms_norm(x: Var, scale: Var, epsilon: float, kernel: Any) -> Any:
    wide = torch.promote_types(x._dtype, torch.float32)
    out, factor = F.rms_norm(cast(x, wide), [size_of(x, -1)], None, epsilon)
    factor = factor if kernel.__name__.endswith("ext") else ops.reshape(factor, shape_of(x)[:-1])
    return cast(out * cast(ops.flatten(scale), wide), scale._dtype), factor


def _with_outputs(op_type: str, op: Any, given: dict[str, Any], *outputs: str) -> Native:
    """For an op that gives None for some of its type's outputs."""
    return Native(op_type, **{name: converted(op, name, value) for name, value in given.items()}).into(*outputs)


@lowers(fused.fused_rms_norm)
def fused_rms_norm(given: dict[str, Any]) -> Any:
    total = ["residual_out"] * (given["residual"] is not None)
    return _with_outputs("fused_rms_norm_quant", fused.fused_rms_norm, given, "out", *total, "inv_var")


@lowers(fused.fused_layer_norm)
def fused_layer_norm(given: dict[str, Any]) -> Any:
    outputs = "out", *["residual_out"] * (given["residual"] is not None), "mean", "variance"
    return _with_outputs("fused_bias_residual_layernorm", fused.fused_layer_norm, given, *outputs)


@lowers(fused.fused_rotary_position_embedding)
def fused_rotary_position_embedding(given: dict[str, Any]) -> Any:
    outputs = (f"out_{name}" for name in "qkv" if given[name] is not None)
    return _with_outputs("fused_rotary_position_embedding", fused.fused_rotary_position_embedding, given, *outputs)
