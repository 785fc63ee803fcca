"""Tensor parallelism in which, between the split layers, each worker holds a part of the first axis."""

from __future__ import annotations

from typing import Any

from ...._alias.namespaces import resolver as _resolver
from ...._core.tensor import Tensor, wrap
from ....autograd import PyLayer
from ....nn import Layer
from ....nn.functional import linear
from ..._groups import Group, is_initialized
from ..meta_parallel import ColumnParallelLinear, RowParallelLinear
from ..meta_parallel._exchange import exchange, joined, model_group, own_part, summed, summed_part


def scatter(input: Tensor, group: Group | None = None, axis: int = 0) -> Tensor:
    """This worker's part of an axis."""
    return wrap(own_part(input._t, model_group(group), axis))


def all_gather(input: Tensor, group: Group | None = None, axis: int = 0) -> Tensor:
    """The workers' parts, joined. It passes no gradient."""
    return wrap(joined(input._t.detach(), model_group(group), axis))


def reduce_scatter(input: Tensor, group: Group | None = None) -> Tensor:
    """This worker's part of the sum over the workers. It passes no gradient."""
    return wrap(summed_part(input._t.detach(), model_group(group), 0))


def _exchange_layer(name: str, forward: Any, backward: Any, summary: str) -> Any:
    def run(ctx: Any, input: Tensor, axis: int = 0, group: Group | None = None) -> Tensor:
        ctx.arguments = model_group(group), axis
        return wrap(forward(input._t.detach(), *ctx.arguments))

    def differentiate(ctx: Any, grad: Tensor) -> Tensor:
        return wrap(backward(grad._t, *ctx.arguments))

    members = {"forward": staticmethod(run), "backward": staticmethod(differentiate), "__doc__": summary}
    return type(name, (PyLayer,), {**members, "__module__": __name__})


ScatterOp = _exchange_layer("ScatterOp", own_part, joined, "Keeps this worker's part of a value that all have.")
GatherOp = _exchange_layer("GatherOp", joined, own_part, "Joins the parts, for a computation that all repeat.")
AllGatherOp = _exchange_layer("AllGatherOp", joined, summed_part, "Joins the parts, for a computation that is split.")
ReduceScatterOp = _exchange_layer("ReduceScatterOp", summed_part, joined, "Sums over the workers, and keeps a part.")


def mark_as_sequence_parallel_parameter(parameter: Any) -> None:
    """Say that each worker's gradient of this parameter covers its part of the sequence only."""
    parameter.sequence_parallel = True


def is_sequence_parallel_parameter(parameter: Any) -> bool:
    """Whether the parameter was marked so."""
    return getattr(parameter, "sequence_parallel", False)


def register_sequence_parallel_allreduce_hooks(
    model: Layer, accumulation_steps: int, fuse_sequence_parallel_allreduce: bool
) -> None:
    """Sum the gradients of the marked parameters over the workers, as they arrive."""
    if accumulation_steps > 0 and is_initialized():
        group = model_group(None)
        for parameter in model.parameters():
            if is_sequence_parallel_parameter(parameter) and not parameter.stop_gradient:
                parameter.register_hook(lambda grad: wrap(summed(grad._t, group)))


class ColumnSequenceParallelLinear(ColumnParallelLinear):
    """A ColumnParallelLinear whose input is this worker's part of the sequence."""

    def forward(self, x: Tensor) -> Tensor:
        if self.gather_output:
            raise AssertionError("A ColumnSequenceParallelLinear needs gather_output=False.")
        return linear(exchange(x, self.model_parallel_group, joined, summed_part, 0), self.weight, self.bias)


class RowSequenceParallelLinear(RowParallelLinear):
    """A RowParallelLinear whose output is this worker's part of the sequence."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.input_is_parallel:
            raise AssertionError("A RowSequenceParallelLinear needs input_is_parallel=True.")
        if self.bias is not None and self.is_mp:
            mark_as_sequence_parallel_parameter(self.bias)

    def _combine(self, partial: Tensor) -> Tensor:
        return exchange(partial, self.model_parallel_group, summed_part, joined, 0)


__getattr__ = _resolver(__name__)
