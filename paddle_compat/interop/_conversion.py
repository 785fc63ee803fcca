"""Tensors and layers as torch's, and back. Nothing is copied, and both sides are in one autograd graph."""

from __future__ import annotations

import dataclasses
from typing import Any

import torch

from .._core import nested
from .._core.dtype import is_inexact
from .._core.parameter import EagerParamBase
from .._core.tensor import Tensor, wrap
from ..nn import Layer


def _unwrapped(value: Any) -> Any:
    return nested.replace(Tensor, lambda tensor: tensor._t, value)


def _wrapped(value: Any) -> Any:
    return nested.replace(torch.Tensor, wrap, value)


def _as_parameter(parameter: Tensor) -> torch.nn.Parameter:
    """Make the parameter's own torch tensor an `nn.Parameter`, so that both sides update and differentiate one leaf."""
    old = parameter._t
    if isinstance(old, torch.nn.Parameter):
        return old
    new = parameter._t = torch.nn.Parameter(old.detach(), old.requires_grad and is_inexact(old.dtype))
    new.grad = old.grad
    vars(new).update(vars(old))
    return new


@dataclasses.dataclass(eq=False)
class _Link:
    """A tensor of a layer, the module that shows it under `name`, and the torch tensor that it showed at first."""

    tensor: Tensor
    module: torch.nn.Module
    name: str
    first: torch.Tensor


class LayerModule(torch.nn.Module):
    """A Layer as an `nn.Module`, with the same tree of names. `layer` is the Layer itself."""

    layer: Layer

    def __init__(self, layer: Layer) -> None:
        super().__init__()
        vars(self)["layer"] = layer
        self.training = layer.training
        self._links: list[_Link] = []
        for name, parameter in layer._parameters.items():
            if parameter is not None:
                self._parameters[name] = _as_parameter(parameter)
                self._links.append(_Link(parameter, self, name, parameter._t))
        for name, buffer in layer._buffers.items():
            if buffer is not None:
                self._buffers[name] = buffer._t
                self._links.append(_Link(buffer, self, name, buffer._t))
        self._non_persistent_buffers_set.update(layer._non_persistable_buffer_names_set)
        for name, sublayer in layer._sub_layers.items():
            if sublayer is not None:
                child = self._modules[name] = LayerModule(sublayer)
                self._links += child._links

    def train(self, mode: bool = True) -> LayerModule:
        self.layer.train() if mode else self.layer.eval()
        for module in self.modules():
            module.training = mode
        return self

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        # functional_call, export and FSDP put other tensors in the module's tables. The layer must compute with those.
        shown = [(link, getattr(link.module, link.name)) for link in self._links]
        swaps = [(link.tensor, link.tensor._t, value) for link, value in shown if value is not link.first]
        for tensor, _, stand_in in swaps:
            tensor._t = stand_in
        try:
            return _unwrapped(self.layer(*_wrapped(args), **_wrapped(kwargs)))
        finally:
            for tensor, own, _ in swaps:
                tensor._t = own


class ModuleLayer(Layer):
    """An `nn.Module` as a Layer, with the same tree of names. `module` is the Module itself."""

    module: torch.nn.Module

    def __init__(self, module: torch.nn.Module, made: dict[torch.Tensor, EagerParamBase]) -> None:
        super().__init__()
        vars(self)["module"] = module
        self.training = module.training
        for name, parameter in module.named_parameters(recurse=False, remove_duplicate=False):
            if parameter not in made:
                made[parameter] = EagerParamBase.holding(parameter)
                made[parameter]._t = parameter
            self._parameters[name] = made[parameter]
        for name, buffer in module.named_buffers(recurse=False):
            self._buffers[name] = wrap(buffer)
        self._non_persistable_buffer_names_set.update(module._non_persistent_buffers_set)
        for name, child in module.named_children():
            self._sub_layers[name] = ModuleLayer(child, made)

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        for layer in self.sublayers(include_self=True):
            layer.module.training = layer.training
        # stop_gradient and `to` give a Tensor another torch tensor.
        tensors = {name: tensor._t for name, tensor in (*self.named_parameters(), *self.named_buffers())}
        return _wrapped(torch.func.functional_call(self.module, tensors, _unwrapped(args), _unwrapped(kwargs)))


def to_torch(value: Any) -> Any:
    """A Tensor as a torch tensor, or a Layer as an `nn.Module` that shares its parameters.

    Lists, tuples and dicts of tensors keep their nesting.
    """
    if isinstance(value, Layer):
        return value.module if isinstance(value, ModuleLayer) else LayerModule(value)
    return _unwrapped(value)


def from_torch(value: Any) -> Any:
    """A torch tensor as a Tensor, or an `nn.Module` as a Layer that shares its parameters.

    Lists, tuples and dicts of tensors keep their nesting.
    """
    if isinstance(value, torch.nn.Module):
        return value.layer if isinstance(value, LayerModule) else ModuleLayer(value, {})
    return _wrapped(value)
