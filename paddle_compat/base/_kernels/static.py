"""The op types behind functions of `paddle.static`."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from typing import Any

from ... import tensor as ops
from ..._ops import lod
from ..._ops.lod.detection import add_judged, judge_detections, judged_by_class, mean_average_precision
from ..._optypes import PIR, PROGRAM_DESC
from ..._optypes.calls import Call, Tensor, call, has_lod
from ...metric._batch import area_under_roc, warn_unless_roc
from ...static import _callbacks, _training
from ...static.nn import _clicks, _control_flow, _noise_contrast


@PIR.kernel()
def cvm(x: Tensor, cvm: Tensor, use_cvm: bool) -> Tensor:
    return _clicks.log_counts(x, lod.sequence_expand_as(cvm, x) if has_lod(x) else cvm, use_cvm)


@PIR.kernel()
def fusion_seqpool_cvm_concat(x: Sequence[Tensor], cvm: Tensor, pooltype: str, use_cvm: bool, axis: int) -> Tensor:
    return ops.concat(
        [_clicks.log_counts(lod.sequence_pool(one, pooltype.lower(), 0), cvm, use_cvm) for one in x], axis
    )


@PROGRAM_DESC.kernel("Y", "Means", "Scales", ignores="summary_decay_rate sync_stats data_layout")
def data_norm(
    X: Tensor,
    BatchSize: Tensor,
    BatchSum: Tensor,
    BatchSquareSum: Tensor,
    scale_w: Tensor | None,
    bias: Tensor | None,
    *,
    epsilon: float,
    enable_scale_and_shift: bool,
    slot_dim: int,
) -> tuple[Tensor, Tensor, Tensor]:
    affine = (scale_w, bias) if enable_scale_and_shift else (None, None)
    out = _clicks.normalize_by_sums(X, BatchSize, BatchSum, BatchSquareSum, epsilon, slot_dim, *affine)
    return out, (BatchSum / BatchSize).detach(), ops.sqrt(BatchSize / BatchSquareSum).detach()


@PROGRAM_DESC.kernel(
    "Cost", "SampleLogits", "SampleLabels", names="nce",
    ignores="CustomDistAlias CustomDistAliasProbs num_total_classes is_sparse is_test",
)  # fmt: skip
def nce_with_samples(
    Input: Tensor,
    Label: Tensor,
    Weight: Tensor,
    Bias: Tensor | None,
    SampleWeight: Tensor | None,
    CustomDistProbs: Tensor | None,
    *,
    num_neg_samples: int,
    sampler: int,
    seed: int,
    custom_neg_classes: Sequence[int],
) -> Call:
    noise = (num_neg_samples, ("uniform", "log_uniform", "custom_dist")[sampler], CustomDistProbs, seed)
    return call(_noise_contrast.nce_samples, Input, Label, Weight, Bias, SampleWeight, *noise, custom_neg_classes)


@PIR.kernel(ignores="custom_dist_alias custom_dist_alias_probs num_total_classes is_sparse remote_prefetch is_test")
def nce(
    input: Tensor,
    label: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    sample_weight: Tensor | None,
    custom_dist_probs: Tensor | None,
    num_neg_samples: int,
    sampler: int,
    seed: int,
) -> Tensor:
    noise = (num_neg_samples, ("uniform", "log_uniform", "custom_dist")[sampler], custom_dist_probs, seed)
    return _noise_contrast.nce_loss(input, label, weight, bias, sample_weight, *noise) * (num_neg_samples + 1)


@PIR.kernel(ignores="ins_tag_weight")
def auc(
    x: Tensor, label: Tensor, stat_pos: Tensor, stat_neg: Tensor, curve: str, num_thresholds: int, slide_steps: int
) -> tuple[Tensor, ...]:
    warn_unless_roc(curve)
    states, totals = [], []
    for state, counts in zip((stat_pos, stat_neg), _training.count_by_score(x, label, num_thresholds)):
        updated, total = (
            _training.slide_window(ops.flatten(state), counts)
            if slide_steps
            else (ops.add(ops.flatten(state), counts),) * 2
        )
        states.append(ops.reshape(updated, state.shape))
        totals.append(total)
    return area_under_roc(*totals), *states


@PIR.kernel(names="print", ignores="is_forward")
def show(
    in_: Tensor,
    first_n: int,
    message: str,
    summarize: int,
    print_tensor_name: bool,
    print_tensor_type: bool,
    print_tensor_shape: bool,
    print_tensor_layout: bool,
    print_tensor_lod: bool,
    print_phase: str,
) -> Call:
    wanted = {
        "name": print_tensor_name, "message": message, "lod": print_tensor_lod, "place": True, "data": True,
        "shape": print_tensor_shape, "layout": print_tensor_layout, "dtype": print_tensor_type,
    }  # fmt: skip
    how = {"message": message, "summarize": summarize, "shown": [fact for fact in wanted if wanted[fact]]}
    turns = iter(range(first_n)) if first_n > 0 else itertools.count()
    pending = call(_callbacks._print, in_, in_.name, print_phase.lower(), turns, **how)
    pending.has_effects = True
    return pending


@PROGRAM_DESC.kernel(names="assert")
def check(Cond: Tensor, Data: Sequence[Tensor] | None, *, summarize: int) -> Call:
    pending = call(_control_flow._assert, Cond, Data or [], summarize)
    pending.has_effects = True
    return pending


@PROGRAM_DESC.kernel("SampledLogits", "SampledLabels", "Samples", "Probabilities", ignores="uniq")
def sample_logits(
    Logits: Tensor,
    Labels: Tensor,
    CustomizedSamples: Tensor | None,
    CustomizedProbabilities: Tensor | None,
    *,
    use_customized_samples: bool,
    remove_accidental_hits: bool,
    num_samples: int,
    seed: int,
) -> tuple[Tensor, ...]:
    given: Any = CustomizedSamples, CustomizedProbabilities
    true = Labels.shape[1]
    samples, chances = (
        given if use_customized_samples else _noise_contrast.distinct_log_uniform(Logits, Labels, num_samples, seed)
    )
    picked = ops.index_sample(Logits, samples)
    if remove_accidental_hits:
        hits = ops.any(ops.unsqueeze(samples[:, true:], 2) == ops.unsqueeze(samples[:, :true], 1), 2)
        picked = ops.concat([picked[:, :true], picked[:, true:] - ops.cast(hits, picked.dtype) * 1e20], 1)
    places = ops.expand_as(ops.arange(true), Labels)
    return (
        ops.nan_to_num(picked - ops.clip(ops.log(chances.detach()), -1e20), math.nan, 1e20, -1e20),
        places,
        samples,
        chances,
    )


@PROGRAM_DESC.kernel(ignores="FalsePos")
def detection_map(
    DetectRes: Tensor,
    Label: Tensor,
    HasState: Tensor | None,
    PosCount: Tensor | None,
    TruePos: Tensor | None,
    *,
    class_num: int,
    background_label: int,
    overlap_threshold: float,
    evaluate_difficult: bool,
    ap_type: str,
) -> tuple[Tensor, ...]:
    """A row of the labels may lack the column that marks it as difficult."""
    columns = Label if Label.shape[1] == 6 else ops.concat([Label[:, :1], Label[:, :1] * 0, Label[:, 1:]], 1)
    judged = judge_detections(
        DetectRes, lod.lod_reset(columns, Label), class_num, overlap_threshold, evaluate_difficult
    )
    if HasState is not None and PosCount is not None:
        judged = add_judged(*judged, HasState, PosCount, TruePos)
    return *judged_by_class(*judged), mean_average_precision(*judged, background_label, ap_type == "11point")
