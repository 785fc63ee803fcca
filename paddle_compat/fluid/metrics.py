"""Metrics that add up fetched NumPy values over batches."""

from __future__ import annotations

import copy
from typing import Any

import numpy as np

from .._alias.namespaces import resolver as _resolver
from ._detection_map import DetectionMAP

__all__ = [
    "Accuracy", "Auc", "ChunkEvaluator", "CompositeMetric", "DetectionMAP", "EditDistance", "MetricBase", "Precision",
    "Recall",
]  # fmt: skip


def _ratio(part: Any, whole: Any) -> Any:
    return part / whole if whole else 0.0


class MetricBase:
    """The base of metrics. The attributes without a leading underscore are the state."""

    def __init__(self, name: str | None = None) -> None:
        self._name = type(self).__name__ if name is None else str(name)

    def __str__(self) -> str:
        return self._name

    def _states(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def reset(self) -> None:
        """Make the numbers and arrays of the state zero, and the rest None."""
        for name, value in self._states().items():
            is_array = isinstance(value, (np.ndarray, np.generic))
            zero = np.zeros_like(value) if is_array else type(value)() if isinstance(value, (int, float)) else None
            setattr(self, name, zero)

    def get_config(self) -> dict[str, Any]:
        """The name, and a copy of the state."""
        return {"name": self._name, "states": copy.deepcopy(self._states())}

    def update(self, *args: Any, **kwargs: Any) -> None:
        """Take in one batch."""
        raise NotImplementedError(f"{type(self).__name__} must define update()")

    def eval(self) -> Any:
        """The metric over the batches so far."""
        raise NotImplementedError(f"{type(self).__name__} must define eval()")


class CompositeMetric(MetricBase):
    """Several metrics of the same predictions and labels."""

    def __init__(self, name: str | None = None) -> None:
        super().__init__(name)
        self._metrics: list[MetricBase] = []

    def add_metric(self, metric: MetricBase) -> None:
        """Include one more metric."""
        if not isinstance(metric, MetricBase):
            raise ValueError(f"A metric must derive from MetricBase, but received {type(metric).__name__}")
        self._metrics.append(metric)

    def reset(self) -> None:
        """Reset each metric."""
        for metric in self._metrics:
            metric.reset()

    def update(self, preds: Any, labels: Any) -> None:
        """Update each metric."""
        for metric in self._metrics:
            metric.update(preds, labels)

    def eval(self) -> list[Any]:
        """The value of each metric."""
        return [metric.eval() for metric in self._metrics]


def _hits(preds: Any, labels: Any) -> tuple[int, int, int]:
    """How many samples are predicted to be 1 and are, are predicted to be, and are."""
    predicted, positive = np.rint(preds).reshape(-1) == 1, np.reshape(labels, -1) == 1
    if predicted.shape != positive.shape:
        raise ValueError(f"There are {predicted.size} predictions for {positive.size} labels.")
    return int((predicted & positive).sum()), int(predicted.sum()), int(positive.sum())


class Precision(MetricBase):
    """The share of the samples predicted to be 1 that are."""

    def __init__(self, name: str | None = None) -> None:
        super().__init__(name)
        self.tp = self.fp = 0

    def update(self, preds: Any, labels: Any) -> None:
        """Take in probabilities, and labels of 0 or 1."""
        hits, predicted, _ = _hits(preds, labels)
        self.tp, self.fp = self.tp + hits, self.fp + predicted - hits

    def eval(self) -> float:
        """The precision so far."""
        return float(_ratio(self.tp, self.tp + self.fp))


class Recall(MetricBase):
    """The share of the samples labelled 1 that are predicted to be."""

    def __init__(self, name: str | None = None) -> None:
        super().__init__(name)
        self.tp = self.fn = 0

    def update(self, preds: Any, labels: Any) -> None:
        """Take in probabilities, and labels of 0 or 1."""
        hits, _, positive = _hits(preds, labels)
        self.tp, self.fn = self.tp + hits, self.fn + positive - hits

    def eval(self) -> float:
        """The recall so far."""
        return float(_ratio(self.tp, self.tp + self.fn))


class Accuracy(MetricBase):
    """The weighted mean of the batches' accuracies."""

    def __init__(self, name: str | None = None) -> None:
        super().__init__(name)
        self.value: Any = 0.0
        self.weight: Any = 0.0

    def update(self, value: Any, weight: Any) -> None:
        """Take in a batch's accuracy and size."""
        if weight < 0:
            raise ValueError(f"The weight cannot be negative, but is {weight}")
        self.value, self.weight = self.value + value * weight, self.weight + weight

    def eval(self) -> Any:
        """The accuracy so far."""
        if self.weight == 0:
            raise ValueError("There is no data in this Accuracy: update it first.")
        return self.value / self.weight


class ChunkEvaluator(MetricBase):
    """Adds up the counts of `layers.chunk_eval`."""

    def __init__(self, name: str | None = None) -> None:
        super().__init__(name)
        self.num_infer_chunks = self.num_label_chunks = self.num_correct_chunks = 0

    def update(self, num_infer_chunks: Any, num_label_chunks: Any, num_correct_chunks: Any) -> None:
        """Take in a batch's counts."""
        self.num_infer_chunks = self.num_infer_chunks + num_infer_chunks
        self.num_label_chunks = self.num_label_chunks + num_label_chunks
        self.num_correct_chunks = self.num_correct_chunks + num_correct_chunks

    def eval(self) -> tuple[Any, Any, Any]:
        """Precision, recall and F1."""
        correct = float(np.asarray(self.num_correct_chunks).item())
        precision, recall = _ratio(correct, self.num_infer_chunks), _ratio(correct, self.num_label_chunks)
        return precision, recall, _ratio(2 * precision * recall, precision + recall)


class EditDistance(MetricBase):
    """Adds up the results of `layers.edit_distance`."""

    def __init__(self, name: str | None = None) -> None:
        super().__init__(name)
        self.total_distance = 0.0
        self.seq_num = self.instance_error = 0

    def update(self, distances: Any, seq_num: Any) -> None:
        """Take in the distance of each sequence, and how many there are."""
        self.seq_num = self.seq_num + seq_num
        self.instance_error = self.instance_error + seq_num - np.sum(np.asarray(distances) == 0)
        self.total_distance += np.sum(distances)

    def eval(self) -> tuple[Any, Any]:
        """The mean distance, and the share of sequences with any error."""
        if self.seq_num == 0:
            raise ValueError("There is no data in this EditDistance: update it first.")
        return self.total_distance / self.seq_num, self.instance_error / float(np.asarray(self.seq_num).item())


class Auc(MetricBase):
    """The area under the ROC curve, from scores that are counted in `num_thresholds` buckets."""

    def __init__(self, name: str | None = None, curve: str = "ROC", num_thresholds: int = 4095) -> None:
        super().__init__(name)
        if curve != "ROC":
            raise NotImplementedError(f"Auc computes the 'ROC' curve only, and so does Paddle's, not {curve!r}.")
        self._num_thresholds = num_thresholds
        self.reset()

    def reset(self) -> None:
        """Forget the batches so far."""
        self._stat_neg, self._stat_pos = np.zeros((2, self._num_thresholds + 1), "int64").tolist()

    def update(self, preds: Any, labels: Any) -> None:
        """Take in rows of two probabilities, and labels of 0 or 1."""
        buckets = (np.asarray(preds, "float64")[:, 1] * self._num_thresholds).astype("int64")
        if ((buckets < 0) | (buckets > self._num_thresholds)).any():
            raise AssertionError("Auc takes probabilities, but a score is outside [0, 1].")
        positive = np.reshape(labels, -1).astype(bool)
        for counts, chosen in ((self._stat_pos, positive), (self._stat_neg, ~positive)):  # Lists, as in Paddle.
            counts[:] = (np.bincount(buckets[chosen], minlength=len(counts)) + counts).tolist()

    def eval(self) -> float:
        """The area so far."""
        positives, negatives = np.array([self._stat_pos, self._stat_neg], "float64")
        return float(_ratio(positives @ (negatives.cumsum() - negatives / 2), positives.sum() * negatives.sum()))


__getattr__ = _resolver(__name__)
