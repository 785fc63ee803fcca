"""Measures that accumulate over batches. They count on the host, in NumPy, as Paddle's do."""

from __future__ import annotations

import abc
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from .._core.tensor import Tensor
from ..tensor import argmax, argsort
from ._batch import area_under_roc, warn_unless_roc


def _as_array(name: str, value: Any) -> np.ndarray:
    if not isinstance(value, (Tensor, np.ndarray)):
        raise ValueError(f"{name!r} must be a NumPy array or a Tensor, but is {type(value).__name__}")
    return np.asarray(value)


def _per_sample(preds: np.ndarray, labels: Any) -> tuple[np.ndarray, np.ndarray]:
    """Both as vectors, so that [N] and [N, 1] do not broadcast against each other."""
    labels = _as_array("labels", labels)
    if preds.size != labels.size:
        raise ValueError(f"There are {preds.size} predictions for {labels.size} labels.")
    return preds.ravel(), labels.ravel()


def _unlisted(values: list[Any]) -> Any:
    return values[0] if len(values) == 1 else values


class Metric(abc.ABC):
    """Base class. `Model` passes each batch through `compute`, and gives the results to `update` as arrays."""

    def __init__(self) -> None:  # noqa: B027
        pass

    @abc.abstractmethod
    def reset(self) -> None:
        """Forget all batches."""

    @abc.abstractmethod
    def update(self, *args: Any) -> Any:
        """Count one batch."""

    @abc.abstractmethod
    def accumulate(self) -> Any:
        """The measure over all batches since the last reset."""

    @abc.abstractmethod
    def name(self) -> Any:
        """The measure's name in logs, or a list of names if it has several values."""

    def compute(self, *args: Any) -> Any:
        """Reduce the outputs and labels with ops, before they leave the device. By default they pass unchanged."""
        return args


class Accuracy(Metric):
    """The share of samples whose label is among the k best guesses, for each k in `topk`."""

    total: list[Any]
    count: list[Any]

    def __init__(self, topk: Sequence[int] = (1,), name: str | None = None, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.topk, self.maxk = topk, max(topk)
        name = name or "acc"
        self._name = [name] if self.maxk == 1 else [f"{name}_top{k}" for k in topk]
        self.reset()

    def compute(self, pred: Any, label: Any, *args: Any) -> Any:
        """1.0 where the guess of that rank is right. Labels are indices or one-hot rows."""
        guesses = argsort(pred, descending=True, stable=True)[..., : self.maxk]
        if label.ndim == 1 or (label.ndim == 2 and label.shape[-1] == 1):
            label = label.reshape([-1, 1])  # A program may be fed [N] where it declares [-1, 1].
        elif label.shape[-1] != 1:
            label = argmax(label, axis=-1, keepdim=True)
        return (guesses == label.astype(guesses.dtype)).astype("float32")

    def update(self, correct: Any, *args: Any) -> Any:
        """Count what `compute` gave, and return this batch's accuracy."""
        correct = np.asarray(correct)
        samples = np.prod(correct.shape[:-1], dtype=np.int64)
        hits = [correct[..., :k].sum(dtype=np.float64) for k in self.topk]
        self.total = [total + new for total, new in zip(self.total, hits)]
        self.count = [count + samples for count in self.count]
        return _unlisted([new / samples for new in hits])

    def reset(self) -> None:
        self.total = [0.0] * len(self.topk)
        self.count = [0] * len(self.topk)

    def accumulate(self) -> Any:
        return _unlisted([total / count if count else 0.0 for total, count in zip(self.total, self.count)])

    def name(self) -> list[str]:
        return self._name


class Precision(Metric):
    """Of the samples that a binary classifier calls positive, the share that are."""

    def __init__(self, name: str = "precision", *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._name = name
        self.tp = self.fp = 0

    def update(self, preds: Any, labels: Any) -> None:
        """Count probabilities against labels of 0 and 1. Exactly 0.5 is positive."""
        preds, labels = _per_sample(_as_array("preds", preds), labels)
        is_right = labels[np.floor(preds + 0.5) == 1] == 1
        self.tp += int(is_right.sum())
        self.fp += int((~is_right).sum())

    def reset(self) -> None:
        self.tp = self.fp = 0

    def accumulate(self) -> float:
        return self.tp / max(self.tp + self.fp, 1)

    def name(self) -> str:
        return self._name


class Recall(Metric):
    """Of the positive samples, the share that a binary classifier finds."""

    def __init__(self, name: str = "recall", *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._name = name
        self.tp = self.fn = 0

    def update(self, preds: Any, labels: Any) -> None:
        """Count probabilities against labels of 0 and 1. Exactly 0.5 is negative, unlike in `Precision`."""
        preds, labels = _per_sample(_as_array("preds", preds), labels)
        is_found = np.rint(preds[labels == 1]) == 1
        self.tp += int(is_found.sum())
        self.fn += int((~is_found).sum())

    def reset(self) -> None:
        self.tp = self.fn = 0

    def accumulate(self) -> float:
        return self.tp / max(self.tp + self.fn, 1)

    def name(self) -> str:
        return self._name


class Auc(Metric):
    """The area under the ROC curve of a binary classifier, with scores rounded down to `num_thresholds` steps."""

    def __init__(
        self, curve: str = "ROC", num_thresholds: int = 4095, name: str = "auc", *args: Any, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        warn_unless_roc(curve)
        self._curve, self._num_thresholds, self._name = curve, num_thresholds, name
        self._stat_pos, self._stat_neg = np.zeros((2, num_thresholds + 1))

    def update(self, preds: Any, labels: Any) -> None:
        """Count a batch. Column 1 of `preds` is the probability of the positive class."""
        scores, labels = _per_sample(_as_array("preds", preds)[:, 1], labels)
        buckets = (scores * self._num_thresholds).astype(np.int64)
        if ((buckets < 0) | (buckets > self._num_thresholds)).any():
            raise AssertionError("Auc takes probabilities, but a score is outside [0, 1].")
        np.add.at(self._stat_pos, buckets[labels != 0], 1)
        np.add.at(self._stat_neg, buckets[labels == 0], 1)

    @staticmethod
    def trapezoid_area(x1: float, x2: float, y1: float, y2: float) -> float:
        """The area under the line from (x1, y1) to (x2, y2)."""
        return abs(x1 - x2) * (y1 + y2) / 2

    def accumulate(self) -> float:
        return np.float64(area_under_roc.kernel(torch.tensor(self._stat_pos), torch.tensor(self._stat_neg)))

    def reset(self) -> None:
        self._stat_pos, self._stat_neg = np.zeros((2, self._num_thresholds + 1))

    def name(self) -> str:
        return self._name
