"""Stage 3: each worker keeps a slice of each large parameter, and torch's FSDP joins the slices while they are used."""

from __future__ import annotations

import collections
import functools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch

from ..._core import errors, nested, place
from ..._core.tensor import Tensor, wrap
from ...nn import Layer, LayerList, Sequential
from ...nn.clip import ClipGradByGlobalNorm, ClipGradByValue
from .._groups import Group, resolved
from ..fleet._optimizer import ShardedGlobalNormClip, innermost, parameter_of, replace_clips
from ..fleet.meta_parallel._exchange import joined
from ..fleet.recompute import borrowed
from ._state import ShardedModel


class Slicing:
    """How one parameter is cut: flattened, padded with zeros, and dealt out in equal runs."""

    def __init__(self, parameter: Any, group: Group) -> None:
        self.parameter, self.group, self.shape = parameter, group, parameter._t.shape
        self.size = -(-self.shape.numel() // group.nranks)
        # This worker's slice, in FSDP's memory. It is the parameter's value outside the forward pass.
        self.leaf: torch.Tensor

    def padded(self, whole: torch.Tensor) -> torch.Tensor:
        return torch.nn.functional.pad(whole.detach().flatten(), (0, self.size * self.group.nranks - whole.numel()))

    def unpadded(self, flat: torch.Tensor) -> torch.Tensor:
        return (flat if len(flat) == self.shape.numel() else flat[: self.shape.numel()]).view(self.shape)

    def cut(self, whole: torch.Tensor) -> torch.Tensor:
        return self.padded(whole).view(self.group.nranks, -1)[self.group.rank].clone()

    def join(self, own: torch.Tensor) -> torch.Tensor:
        return self.unpadded(joined(own.detach().to(self.leaf.device), self.group, 0))

    def follow(self, sharded: Any) -> None:
        """Make the parameter this worker's part of FSDP's, and hand it the gradients that FSDP leaves there."""

        def hand_over(sharded: Any) -> None:
            gradient, sharded.grad = sharded.grad, None
            if gradient is not None:
                self.leaf.grad = (
                    gradient.to_local() if self.leaf.grad is None else self.leaf.grad.add_(gradient.to_local())
                )

        self.leaf = self.parameter._t = sharded.detach().to_local().detach().requires_grad_()
        sharded.register_post_accumulate_grad_hook(hand_over)


class _Unit(torch.nn.Module):
    """What FSDP wraps: the parameters that are joined together, for the time of one layer's `forward`."""

    def __init__(self, layer: Layer, slicings: list[Slicing], inner: Sequence[_Unit], mesh: Any) -> None:
        from torch.distributed.fsdp import fully_shard

        super().__init__()
        self.slicings, self.inner = slicings, torch.nn.ModuleList(inner)
        self.flat = torch.nn.ParameterList(one.padded(one.parameter._t) for one in slicings)
        fully_shard(self, mesh=mesh)
        for one, sharded in zip(slicings, self.flat):
            one.follow(sharded)
        layer.forward = functools.partial(self._call, layer.forward)  # type: ignore[method-assign]

    def _call(self, forward: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        inputs, results = list(nested.find(Tensor, (args, kwargs))), []

        def run(*values: torch.Tensor) -> list[torch.Tensor]:
            # FSDP learns from the tensors that it passes in when the layer's backward pass is over.
            changed = {id(one): wrap(value) for one, value in zip(inputs, values) if value is not one._t}
            given = (
                nested.replace(Tensor, lambda one: changed.get(id(one), one), (args, kwargs))
                if changed
                else (args, kwargs)
            )
            results.append(forward(*given[0], **given[1]))
            return [output._t for output in nested.find(Tensor, results)]

        values = self(run, *(one._t for one in inputs))
        for output, value in zip(nested.find(Tensor, results), values):
            output._t = value
        return results[0]

    def forward(self, run: Callable[..., Any], *values: torch.Tensor) -> Any:
        before = [one.parameter._t for one in self.slicings]
        for one, flat in zip(self.slicings, self.flat):
            one.parameter._t = one.unpadded(flat)
        borrowed.append([one.parameter for one in self.slicings])
        try:
            return run(*values)
        finally:
            borrowed.pop()
            for one, value in zip(self.slicings, before):
                one.parameter._t = value


def _blocks(layer: Layer) -> Iterator[Layer]:
    """The outermost layers that are items of a list or a Sequential."""
    for child in layer.children():
        if isinstance(layer, (LayerList, Sequential)) and not isinstance(child, (LayerList, Sequential)):
            yield child
        else:
            yield from _blocks(child)


class GroupShardedStage3(ShardedModel):
    """Slices the trainable parameters with more than `segment_size` elements, with their gradients and state."""

    def __init__(
        self,
        layer: Layer,
        optimizer: Any,
        group: Group | None = None,
        sync_buffers: bool = False,
        device: str = "gpu",
        segment_size: int = 2**20,
        pretrain_sync_models: bool = True,
        offload: bool = False,
        sync_comm: bool = False,
        dp_group: Group | None = None,
        exclude_layer: Sequence[str | int] | None = None,
    ) -> None:
        super().__init__(layer, group, sync_buffers, dp_group)
        group, excluded = resolved(group), exclude_layer or ()
        kept = [
            one for one in layer.sublayers(include_self=True) if type(one).__name__ in excluded or id(one) in excluded
        ]
        whole = {id(parameter) for one in kept for parameter in one.parameters()}
        large = [one for one in layer.parameters() if one.trainable and one._t.numel() > segment_size]
        self._slicings = {id(one): Slicing(one, group) for one in large if id(one) not in whole}
        self._averaged = [one for one in self._averaged if id(one) not in self._slicings]
        self._is_joined = False
        if self._slicings:
            self._adapt_optimizer(innermost(optimizer), group)
            self._slice(layer, group)
            layer.register_state_dict_hook(self._refuse_slices)
            layer.register_forward_pre_hook(lambda *_: self._release())

    def _slice(self, layer: Layer, group: Group) -> None:
        from torch.distributed.device_mesh import DeviceMesh

        mesh = DeviceMesh.from_group(group.process_group, place.default().type)  # type: ignore[arg-type]
        remaining, units = dict(self._slicings), []
        uses = collections.Counter(id(one) for _, one in layer.named_parameters(remove_duplicate=False))
        for block in _blocks(layer):
            # A weight that is also used outside the block stays joined for the whole pass.
            own = [remaining.pop(id(one)) for one in block.parameters() if id(one) in remaining and uses[id(one)] == 1]
            units += [_Unit(block, own, (), mesh)] if own else []
        _Unit(layer, list(remaining.values()), units, mesh)

    def _adapt_optimizer(self, optimizer: Any, group: Group) -> None:
        def sharded(clip: Any) -> Any:
            if isinstance(clip, ClipGradByGlobalNorm):
                return ShardedGlobalNormClip(clip, group, lambda one: id(one) in self._slicings or group.rank == 0)
            if clip is None or isinstance(clip, ClipGradByValue):
                return clip
            raise errors.unimplemented(f"{type(clip).__name__} needs whole gradients, and level 'p_g_os' has slices.")

        if any(word in kind.__name__ for kind in type(optimizer).__mro__ for word in ("Lamb", "Lars", "LBFGS")):
            raise errors.unimplemented(f"{type(optimizer).__name__} needs whole parameters: use level 'os_g'.")
        if list(nested.find(Tensor, optimizer.state_dict())) or optimizer._accumulators_holder:
            raise errors.unimplemented("Load the optimizer's state after group_sharded_parallel, not before.")
        replace_clips(optimizer, sharded)
        load = optimizer.set_state_dict
        optimizer.set_state_dict = lambda state: load(self.resized_state(state, join=False))
        for name in ("step", "minimize"):
            setattr(optimizer, name, functools.partial(self._on_slices, getattr(optimizer, name)))

    def _on_slices(self, function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        self._release()
        return function(*args, **kwargs)

    def resized_state(self, state: dict[str, Any], join: bool) -> dict[str, Any]:
        """An optimizer's state dict with the entries of the sliced parameters joined, or else cut."""
        by_name = {one.parameter.name: one for one in self._slicings.values()}

        def resized(key: str, value: Any) -> Any:
            if key == "master_weights":
                return self.resized_state(value, join)
            if (owner := by_name.get(parameter_of(key, by_name))) is None:
                return value
            tensor = Tensor(value)._t
            if tensor.shape != ((owner.size,) if join else owner.shape):
                return value
            return wrap(owner.join(tensor) if join else owner.cut(tensor))

        return {key: resized(key, value) for key, value in state.items()}

    def _refuse_slices(self, state: Any) -> None:
        if not self._is_joined:
            raise errors.precondition_not_met(
                "The parameters are in slices: call get_all_parameters() on every worker first."
            )

    def get_all_parameters(self, convert2cpu: bool = False) -> None:
        """Make the parameters whole until the next forward pass or step. Every worker must make the call."""
        device = place.CPU if convert2cpu else place.default()
        for one in () if self._is_joined else self._slicings.values():
            whole = one.parameter._t = one.join(one.leaf).to(device).detach().requires_grad_()
            whole.grad = None if one.leaf.grad is None else one.join(one.leaf.grad).to(device)
        self._is_joined = True

    def _release(self) -> None:
        for one in self._slicings.values() if self._is_joined else ():
            whole, one.parameter._t = one.parameter._t, one.leaf
            one.leaf.data.copy_(one.cut(whole))
            one.leaf.grad = None if whole.grad is None else one.cut(whole.grad).to(one.leaf.device)
        self._is_joined = False

    def set_state_dict(self, *args: Any, **kwargs: Any) -> Any:
        """Load a state dict of whole parameters. Every worker must make the call."""
        self.get_all_parameters()
        return super().set_state_dict(*args, **kwargs)

    set_dict = load_dict = set_state_dict
