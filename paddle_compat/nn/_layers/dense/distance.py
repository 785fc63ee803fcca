"""Layers that compare two batches of vectors."""

from __future__ import annotations

from typing import Any

from ...._ops import dense
from ..._layer import Layer
from .._settings import same_as, shown
from .._spellings import aliased

__all__ = ["CosineSimilarity", "PairwiseDistance"]


class CosineSimilarity(Layer):
    """The cosine of the angle between vectors along `axis`."""

    dim = same_as("_axis")

    @aliased(dim="axis")
    def __init__(self, axis: int = 1, eps: float = 1e-8) -> None:
        super().__init__()
        self._axis, self._eps = axis, eps

    def forward(self, x1: Any, x2: Any) -> Any:
        return dense.cosine_similarity(x1, x2, self._axis, self._eps)

    def extra_repr(self) -> str:
        return shown(axis=self._axis, eps=self._eps)


class PairwiseDistance(Layer):
    """The `p`-norm of `x - y + epsilon` along the last axis."""

    eps = same_as("epsilon")
    norm = same_as("p")

    @aliased(eps="epsilon")
    def __init__(self, p: float = 2.0, epsilon: float = 1e-6, keepdim: bool = False, name: str | None = None) -> None:
        super().__init__()
        self.p, self.epsilon, self.keepdim, self.name = p, epsilon, keepdim, name

    @aliased(x1="x", x2="y")
    def forward(self, x: Any, y: Any) -> Any:
        return dense.pairwise_distance(x, y, self.p, self.epsilon, self.keepdim)

    def extra_repr(self) -> str:
        unusual: dict[str, Any] = {} if self.epsilon == 1e-6 else {"epsilon": self.epsilon}
        if self.keepdim:
            unusual["keepdim"] = self.keepdim
        return shown(p=self.p, **unusual, name=self.name)
