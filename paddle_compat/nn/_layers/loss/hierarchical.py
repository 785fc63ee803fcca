"""Losses over very many classes, as layers that hold the weights of their trees."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

from .... import tensor
from ...._ops import loss
from ...._ops.loss.hierarchical import adaptive_log_probabilities
from ..._layer import Layer

__all__ = ["AdaptiveLogSoftmaxWithLoss", "HSigmoidLoss"]


class HSigmoidLoss(Layer):
    """A sigmoid cross entropy at each node on the path to the label, in a complete binary tree or a custom one."""

    def __init__(
        self,
        feature_size: int,
        num_classes: int,
        weight_attr: Any = None,
        bias_attr: Any = None,
        is_custom: bool = False,
        is_sparse: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__()
        if num_classes < 2 and not is_custom:
            raise ValueError(f"The default tree needs at least 2 classes, but received {num_classes}")
        self._feature_size, self._num_classes, self._is_custom = feature_size, num_classes, is_custom
        self._is_sparse, self._weight_attr, self._bias_attr, self._name = is_sparse, weight_attr, bias_attr, name
        self._dtype = self._helper.get_default_dtype()
        nodes = num_classes if is_custom else num_classes - 1
        self.weight = self.create_parameter([nodes, feature_size], weight_attr, self._dtype)
        self.bias = self.create_parameter([nodes, 1], bias_attr, self._dtype, is_bias=True)

    def forward(self, input: Any, label: Any, path_table: Any = None, path_code: Any = None) -> Any:
        return loss.hsigmoid_loss(
            input, label, self._num_classes, self.weight, self.bias, path_table, path_code, self._is_sparse
        )


class AdaptiveLogSoftmaxWithLoss(Layer):
    """A softmax in which the rarer classes, from each cutoff on, form a cluster with a narrower projection.

    As in Paddle, `tail_weights` is a plain list, which `parameters()` and `state_dict()` leave out.
    """

    def __init__(
        self,
        in_features: int,
        n_classes: int,
        cutoffs: Sequence[int],
        weight_attr: Any = None,
        bias_attr: Any = None,
        div_value: float = 4.0,
        head_bias: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.in_features, self.n_classes, self.cutoffs = in_features, n_classes, [*cutoffs, n_classes]
        if not cutoffs or any(high <= low or high % 1 for low, high in itertools.pairwise([0, *self.cutoffs])):
            raise ValueError(f"cutoffs must be rising integers from 1 to {n_classes - 1}, but received {cutoffs}")
        self.div_value, self.is_head_bias = div_value, head_bias
        self._weight_attr, self._bias_attr, self._dtype = weight_attr, bias_attr, self._helper.get_default_dtype()
        self.shortlist_size, self.n_clusters = self.cutoffs[0], len(cutoffs)
        self.head_size = self.shortlist_size + self.n_clusters
        self.head_weight = self.create_parameter([in_features, self.head_size], weight_attr, self._dtype)
        self.head_bias = self.create_parameter([self.head_size], head_bias and bias_attr, self._dtype, is_bias=True)
        self.tail_weights = []
        for depth, (low, high) in enumerate(itertools.pairwise(self.cutoffs), 1):
            width = int(in_features // div_value**depth)
            shapes = [in_features, width], [width, high - low]
            self.tail_weights.append([self.create_parameter(shape, weight_attr, self._dtype) for shape in shapes])

    def forward(self, input: Any, label: Any) -> Any:
        weights = self.head_weight, self.tail_weights
        return loss.adaptive_log_softmax_with_loss(input, label, *weights, self.cutoffs, self.head_bias)

    def log_prob(self, input: Any) -> Any:
        """The log-probabilities of all classes."""
        return adaptive_log_probabilities(input, self.head_weight, self.tail_weights, self.head_bias)

    def predict(self, input: Any) -> Any:
        """The likeliest class of each sample. As in Paddle, it is a float32."""
        return tensor.argmax(self.log_prob(input), 1).astype("float32")
