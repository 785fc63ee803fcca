"""Layers whose weights are split over the tensor-parallel workers."""

from __future__ import annotations

import contextlib
from typing import Any

from ...._core.dtype import get_default_dtype
from ...._core.tensor import Tensor
from ....nn import Layer
from ....nn.functional import embedding, linear
from ....nn.initializer import Constant
from ..._groups import Group
from ._exchange import (
    _c_concat,
    _c_identity,
    _c_lookup_table,
    _c_softmax_with_cross_entropy,
    _c_split,
    _mp_allreduce,
    model_group,
)
from ._random import get_rng_state_tracker


class _SplitLayer(Layer):
    def __init__(self, name_scope: str | None, mp_group: Group | None, name: str | None) -> None:
        super().__init__(name_scope, get_default_dtype())
        self.model_parallel_group = group = model_group(mp_group)
        self.world_size, self.rank, self.is_mp, self._name = group.nranks, max(group.rank, 0), group.nranks > 1, name

    def _share(self, size: int) -> int:
        if size % self.world_size:
            raise AssertionError(f"The size {size} must be divisible by the model parallel size ({self.world_size}).")
        return size // self.world_size

    def _new_weight(self, shape: list[int], attr: Any, axis: int) -> Any:
        with get_rng_state_tracker().rng_state() if self.is_mp else contextlib.nullcontext():
            return self._marked(self.create_parameter(shape, attr, self._dtype), axis)

    def _new_bias(self, size: int) -> Any:
        return self.create_parameter([size], Constant(0.0), self._dtype, is_bias=True)

    def _marked(self, parameter: Any, axis: int) -> Any:
        parameter.is_distributed = self.is_mp
        if self.is_mp:
            parameter.split_axis = axis
        return parameter


class VocabParallelEmbedding(_SplitLayer):
    """An Embedding of which each worker holds a run of the rows."""

    def __init__(
        self,
        num_embeddings: int,
        embedding_dim: int,
        weight_attr: Any = None,
        mp_group: Group | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__("embedding", mp_group, name)
        self.num_embeddings = self.origin_num_embeddings = num_embeddings
        self._size, self._weight_attr = [self._share(num_embeddings), embedding_dim], weight_attr
        self.vocab_start_index = self.rank * self._size[0]
        self.weight = self._new_weight(self._size, weight_attr, 0)

    def forward(self, x: Tensor) -> Tensor:
        if not self.is_mp:
            return embedding(x, self.weight)
        rows = _c_lookup_table(self.weight, x, self.vocab_start_index, self.num_embeddings)
        return _mp_allreduce(rows, group=self.model_parallel_group)


class ColumnParallelLinear(_SplitLayer):
    """A Linear of which each worker computes a run of the outputs. It has no bias by default."""

    def __init__(
        self,
        in_features: int,
        out_features: int,
        weight_attr: Any = None,
        has_bias: bool | None = None,
        gather_output: bool = True,
        fuse_matmul_bias: bool = False,
        mp_group: Group | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__("linear", mp_group, name)
        self.gather_output, self._weight_attr, self.linear = gather_output, weight_attr, linear
        self.output_size_per_partition = size = self._share(out_features)
        self.weight = self._new_weight([in_features, size], weight_attr, 1)
        self.bias = self._marked(self._new_bias(size), 0) if has_bias else None

    def forward(self, x: Tensor) -> Tensor:
        part = linear(_c_identity(x, self.model_parallel_group), self.weight, self.bias)
        return _c_concat(part, self.model_parallel_group) if self.gather_output else part


class RowParallelLinear(_SplitLayer):
    """A Linear of which each worker takes a run of the inputs. Their results are summed."""

    def __init__(
        self,
        in_features: int,
        out_features: int,
        weight_attr: Any = None,
        has_bias: bool = True,
        input_is_parallel: bool = False,
        fuse_matmul_bias: bool = False,
        mp_group: Group | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__("linear", mp_group, name)
        self.in_features, self.out_features, self.input_is_parallel = in_features, out_features, input_is_parallel
        self._weight_attr, self.linear = weight_attr, linear
        self.input_size_per_partition = size = self._share(in_features)
        self.weight = self._new_weight([size, out_features], weight_attr, 0)
        self.bias = self._new_bias(out_features) if has_bias else None

    def _combine(self, partial: Tensor) -> Tensor:
        return _mp_allreduce(partial, group=self.model_parallel_group)

    def forward(self, x: Tensor) -> Tensor:
        if not self.is_mp:
            return linear(x, self.weight, self.bias)
        part = x if self.input_is_parallel else _c_split(x, self.model_parallel_group)
        total = self._combine(linear(part, self.weight))
        return total if self.bias is None else total + self.bias


class ParallelCrossEntropy(_SplitLayer):
    """The cross entropy of each position, for the logits of a ColumnParallelLinear that does not gather them."""

    def __init__(self, mp_group: Group | None = None, name: str | None = None, ignore_index: int = -100) -> None:
        super().__init__(None, mp_group, name)
        self.name, self.ignore_index = name, ignore_index

    def forward(self, input: Tensor, label: Tensor) -> Tensor:
        return _c_softmax_with_cross_entropy(input, label, self.model_parallel_group, ignore_index=self.ignore_index)
