"""Metrics that a program computes."""

from __future__ import annotations

from typing import Any

from ... import static
from ..._core import errors
from ..._optypes.kernels.legacy import metrics
from ...base.layer_helper import LayerHelper
from ...metric._batch import count_hits
from ._adapter import adapter, written
from ._reductions import topk

__all__ = ["accuracy", "auc", "detection_map", "mean_iou"]


def accuracy(input: Any, label: Any, k: int = 1, correct: Any = None, total: Any = None) -> Any:
    """The share of rows whose label is among the `k` highest scores. The counts go to `correct` and `total`."""
    # Two layers, as in Paddle: scripts fetch the first one's `top_k_0.tmp_0`.
    return _share_of_hits(topk(input, k)[1], label, correct, total)


@adapter
def _share_of_hits(guesses: Any, label: Any, correct: Any, total: Any) -> Any:
    share, *counts = count_hits(guesses, label)
    for count, out in zip(counts, (correct, total)):
        written(count, out)
    return share


@adapter
def auc(
    input: Any, label: Any, curve: str = "ROC", num_thresholds: int = 4095, topk: int = 1, slide_steps: int = 1
) -> Any:
    """The area under the ROC curve over all runs, that over the last `slide_steps`, and four variables of counts."""
    return static.auc(input, label, curve, num_thresholds, topk, slide_steps)


@adapter
def mean_iou(input: Any, label: Any, num_classes: int) -> tuple[Any, Any, Any]:
    """The mean intersection over union of the classes that occur, and for each class its wrong and correct counts."""
    return metrics.mean_iou(input, label, num_classes)


def detection_map(
    detect_res: Any,
    label: Any,
    class_num: int,
    background_label: int = 0,
    overlap_threshold: float = 0.3,
    evaluate_difficult: bool = True,
    has_state: Any = None,
    input_states: Any = None,
    out_states: Any = None,
    ap_version: str = "integral",
) -> Any:
    """The mean average precision of the detections, with those in `input_states` while `has_state` is not 0."""
    helper, states = LayerHelper("detection_map"), ("PosCount", "TruePos", "FalsePos")
    score, *fresh = (helper.create_variable_for_type_inference("float32") for _ in range(4))
    inputs = {"DetectRes": detect_res, "Label": label, "HasState": has_state, **dict(zip(states, input_states or ()))}
    outputs = {"MAP": score, **{f"Accum{slot}": one for slot, one in zip(states, out_states or fresh)}}
    options = {"class_num": class_num, "overlap_threshold": overlap_threshold, "ap_type": ap_version}
    if background_label:
        errors.warn("Paddle 1.8's detection_map ignores background_label, and so does this one.")
    helper.append_op("detection_map", inputs, outputs, {**options, "evaluate_difficult": evaluate_difficult})
    return score
