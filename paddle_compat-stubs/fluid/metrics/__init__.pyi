# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any
from ..._types import IntLike, FloatLike

class Accuracy(MetricBase):
    "The weighted mean of the batches' accuracies."
    def __init__(self, name: _b.str | None = None) -> None: ...
    def eval(self) -> Any: 'The accuracy so far.'
    def update(self, value: Any, weight: Any) -> None: "Take in a batch's accuracy and size."
    value: Any
    weight: Any
class Auc(MetricBase):
    'The area under the ROC curve, from scores that are counted in `num_thresholds` buckets.'
    def __init__(self, name: _b.str | None = None, curve: _b.str = 'ROC', num_thresholds: IntLike = 4095) -> None: ...
    def eval(self) -> _b.float: 'The area so far.'
    def reset(self) -> None: 'Forget the batches so far.'
    def update(self, preds: Any, labels: Any) -> None: 'Take in rows of two probabilities, and labels of 0 or 1.'
class ChunkEvaluator(MetricBase):
    'Adds up the counts of `layers.chunk_eval`.'
    def __init__(self, name: _b.str | None = None) -> None: ...
    def eval(self) -> _b.tuple[Any, Any, Any]: 'Precision, recall and F1.'
    num_correct_chunks: Any
    num_infer_chunks: Any
    num_label_chunks: Any
    def update(self, num_infer_chunks: Any, num_label_chunks: Any, num_correct_chunks: Any) -> None: "Take in a batch's counts."
class CompositeMetric(MetricBase):
    'Several metrics of the same predictions and labels.'
    def __init__(self, name: _b.str | None = None) -> None: ...
    def add_metric(self, metric: MetricBase) -> None: 'Include one more metric.'
    def eval(self) -> _b.list[Any]: 'The value of each metric.'
    def reset(self) -> None: 'Reset each metric.'
    def update(self, preds: Any, labels: Any) -> None: 'Update each metric.'
class DetectionMAP:
    "The mean average precision of a batch's detections, and of all since the last `reset`. A row of `input` is (class, score, box). The boxes' corners are shares of the image's size."
    def __init__(self, input: Any, gt_label: Any, gt_box: Any, gt_difficult: Any = None, class_num: IntLike | None = None, background_label: IntLike = 0, overlap_threshold: FloatLike = 0.5, evaluate_difficult: _b.bool = True, ap_version: _b.str = 'integral') -> None: ...
    accum_map: Any
    cur_map: Any
    def get_map_var(self) -> _b.tuple[Any, Any]: "The variables to fetch: the batch's value, and that of all batches."
    def reset(self, executor: Any, reset_program: Any = None) -> None: 'Forget the batches so far.'
class EditDistance(MetricBase):
    'Adds up the results of `layers.edit_distance`.'
    def __init__(self, name: _b.str | None = None) -> None: ...
    def eval(self) -> _b.tuple[Any, Any]: 'The mean distance, and the share of sequences with any error.'
    instance_error: Any
    seq_num: Any
    total_distance: Any
    def update(self, distances: Any, seq_num: Any) -> None: 'Take in the distance of each sequence, and how many there are.'
class MetricBase:
    'The base of metrics. The attributes without a leading underscore are the state.'
    def __init__(self, name: _b.str | None = None) -> None: ...
    def eval(self) -> Any: 'The metric over the batches so far.'
    def get_config(self) -> _b.dict[_b.str, Any]: 'The name, and a copy of the state.'
    def reset(self) -> None: 'Make the numbers and arrays of the state zero, and the rest None.'
    def update(self, *args: Any, **kwargs: Any) -> None: 'Take in one batch.'
class Precision(MetricBase):
    'The share of the samples predicted to be 1 that are.'
    def __init__(self, name: _b.str | None = None) -> None: ...
    def eval(self) -> _b.float: 'The precision so far.'
    fp: Any
    tp: Any
    def update(self, preds: Any, labels: Any) -> None: 'Take in probabilities, and labels of 0 or 1.'
class Recall(MetricBase):
    'The share of the samples labelled 1 that are predicted to be.'
    def __init__(self, name: _b.str | None = None) -> None: ...
    def eval(self) -> _b.float: 'The recall so far.'
    fn: Any
    tp: Any
    def update(self, preds: Any, labels: Any) -> None: 'Take in probabilities, and labels of 0 or 1.'
