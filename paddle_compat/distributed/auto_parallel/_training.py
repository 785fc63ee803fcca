"""Layers and optimizers on a mesh."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..._core import errors
from ..._core.tensor import Tensor
from ..._ir.program import default_main_program
from ...nn import Layer
from ...optimizer._hooks import with_params
from ..fleet._optimizer import OptimizerWrapper
from ._layout import Layout
from ._mesh import ProcessMesh, Replicate, Shard, get_mesh
from ._tensors import keep_gradient_under, laid_out

__all__ = ["ShardingStage1", "ShardingStage2", "ShardingStage3", "shard_layer", "shard_optimizer", "shard_scaler"]


def _move(tensor: Tensor, layout: Layout) -> None:
    """Change a leaf's layout in place, so that whatever else holds it, such as a tied layer, follows."""
    stop_gradient, tensor._t = tensor.stop_gradient, laid_out(tensor._t, layout)
    tensor.stop_gradient = stop_gradient
    keep_gradient_under(tensor._t, layout)


def shard_layer(
    layer: Layer,
    process_mesh: ProcessMesh,
    shard_fn: Callable[[str, Layer, ProcessMesh], None] | None = None,
    input_fn: Callable[[Any, ProcessMesh], Any] | None = None,
    output_fn: Callable[[Any, ProcessMesh], Any] | None = None,
) -> Layer:
    """Call `shard_fn` on each sublayer, and replicate the parameters and buffers that it leaves off the mesh.

    `input_fn` and `output_fn` may replace the inputs and the outputs of each call of `layer`.
    """
    replicated = Layout.checked(process_mesh, [], 0)
    for name, sublayer in layer.named_sublayers(include_self=True) if shard_fn else ():
        shard_fn(name, sublayer, process_mesh)  # type: ignore[misc]
    for tensor in (*layer.parameters(), *layer.buffers()):
        if not tensor.is_dist():
            _move(tensor, replicated)
            tensor.name += ".dist"
    if input_fn is not None:
        layer.register_forward_pre_hook(lambda _, inputs: input_fn(inputs, process_mesh))
    if output_fn is not None:
        layer.register_forward_post_hook(lambda _, inputs, outputs: output_fn(outputs, process_mesh))
    return layer


class ShardingStage1:
    """A `shard_fn` that splits the optimizer's state along one axis of the mesh."""

    def __init__(self, sharding_mesh_dim: int | str | ProcessMesh, mesh: ProcessMesh | None = None) -> None:
        if isinstance(sharding_mesh_dim, ProcessMesh):  # Before Paddle 3.0, the mesh was the only argument.
            mesh = sharding_mesh_dim
            sharding_mesh_dim = 0
        self._sharding_mesh_dim, self._mesh = sharding_mesh_dim, mesh

    def _split(self, param: Any) -> Layout:
        """The parameter's layout, with its first whole axis split too."""
        mesh, chosen = param.process_mesh or self._mesh or get_mesh(), self._sharding_mesh_dim
        if mesh is None:
            raise errors.invalid_argument(f"{param.name} lies on no mesh, and {type(self).__name__} was given none.")
        placements = list(Layout.checked(mesh, param.placements or [], param.ndim).placements)
        axis = mesh.dim_names.index(chosen) if isinstance(chosen, str) else chosen
        free = [Shard(dim) for dim in range(param.ndim) if Shard(dim) not in placements]
        if free and placements[axis] == Replicate():
            placements[axis] = free[0]
        return Layout(mesh, tuple(placements))

    def _prepare(self, param: Any) -> None:
        """Runs once for each parameter."""

    def __call__(self, key: str, param: Any, accumulator: Tensor) -> Tensor:
        """The accumulator, split if it has an element for each of the parameter's."""
        if accumulator.shape == param.shape and accumulator.size > 1:
            _move(accumulator, self._split(param))
        return accumulator


class ShardingStage2(ShardingStage1):
    """Splits the gradients too."""

    def _prepare(self, param: Any) -> None:
        keep_gradient_under(param._t, self._split(param))


class ShardingStage3(ShardingStage1):
    """Splits the gradients and the parameters too."""

    def _prepare(self, param: Any) -> None:
        _move(param, self._split(param))


class _ShardOptimizer(OptimizerWrapper):
    """An optimizer whose accumulators pass through `shard_fn` when they are made."""

    def __init__(self, optimizer: Any, shard_fn: Callable[[str, Tensor, Tensor], Tensor] | None) -> None:
        super().__init__(optimizer)
        self._shard_fn, add = shard_fn, optimizer._add_accumulator

        def add_and_shard(name: str, param: Any, *args: Any, **kwargs: Any) -> Any:
            accumulators = optimizer._accumulators[optimizer._kind(name)]
            is_new, accumulator = param.name not in accumulators, add(name, param, *args, **kwargs)
            # Counters stay whole: the optimizer reads them as numbers.
            if is_new and shard_fn is not None and kwargs.get("device") != "cpu":
                accumulators[param.name] = placed = shard_fn(name, param, accumulator)
                placed.name, placed.persistable = accumulator.name, True
            return accumulators[param.name]

        optimizer._add_accumulator = add_and_shard
        for param in optimizer._parameters() if isinstance(shard_fn, ShardingStage1) else ():
            shard_fn._prepare(param)  # type: ignore[union-attr]

    def state_dict(self) -> dict[str, Any]:
        """The state, made first if no step was taken, so that `load_state_dict` has tensors to fill."""
        inner, block = self._inner_opt, default_main_program().global_block()
        for group in inner._param_groups if inner._has_groups() else [inner._param_groups]:
            params = group["params"] if isinstance(group, dict) else group
            inner._create_accumulators(block, with_params(group, [one for one in params if not one.stop_gradient]))
        return inner.state_dict()


def shard_optimizer(
    optimizer: Any,
    shard_fn: Callable[[str, Tensor, Tensor], Tensor] | None = None,
    gradient_accumulation_steps: int = 1,
) -> _ShardOptimizer:
    """The optimizer, with each accumulator laid out as its parameter is, or by `shard_fn(name, param, accumulator)`."""
    return _ShardOptimizer(optimizer, shard_fn)


def shard_scaler(scaler: Any) -> Any:
    """The GradScaler as it is: it checks gradients on a mesh as wholes, so all workers see an overflow."""
    return scaler
