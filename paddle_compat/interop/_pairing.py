"""Keeps the tables of a Layer and of an `nn.Module` alike, whichever side is edited."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from typing import Any

import torch

from .._core.dtype import is_inexact
from .._core.parameter import EagerParamBase
from .._core.tensor import Tensor, wrap
from ..nn import Layer

# Paddle registers these as parameters. They are not learned, so that torch must see them as buffers.
_STATISTICS = ({"_mean", "_variance"}, {"weight_u", "weight_v"})


@dataclasses.dataclass(eq=False)
class Link:
    """A Tensor, and the torch tensor that both sides last agreed on."""

    tensor: Tensor
    shared: torch.Tensor
    is_tied: bool = False  # It is registered in another place too.

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.tensor._t = self.shared  # Copying and pickling gave each of them memory of its own.


def _as_parameter(tensor: Tensor, known: torch.Tensor | None) -> torch.nn.Parameter:
    """Make the Tensor's own torch tensor an `nn.Parameter`, so that both sides update and differentiate one leaf."""
    value, gradient = tensor._t, tensor._node.grad
    if isinstance(value, torch.nn.Parameter):
        return value
    learns = value.requires_grad and is_inexact(value.dtype)
    if isinstance(known, torch.nn.Parameter) and known.device == value.device and known.is_set_to(value):
        parameter = known  # Only stop_gradient changed, and an optimizer may hold this one.
        parameter.requires_grad = learns
    else:
        parameter = torch.nn.Parameter(value.detach(), learns)
        vars(parameter).update(vars(value))
    if gradient is not None:
        parameter.grad = gradient
    tensor._t, tensor._parked = parameter, None
    return parameter


def stand_in(tensor: Tensor, value: torch.Tensor) -> Tensor:
    """Another Tensor with this one's name and options, around `value`."""
    other = object.__new__(type(tensor))
    vars(other).update(vars(tensor), _parked=None)
    other._t = value
    return other


def layer_table(layer: Layer, name: str) -> dict[str, Any]:
    """The table of the layer that holds the tensor of this name."""
    own = vars(layer)
    return own["_parameters" if name in own["_parameters"] else "_buffers"]


def put(layer: Layer, name: str, tensor: Tensor) -> None:
    """Register another tensor under a name that the layer has."""
    layer_table(layer, name)[name] = tensor
    if "_all_weights" in vars(layer):  # A recurrent layer keeps its own list.
        layer.flatten_parameters()


class Pairing:
    """What a layer and a module last agreed on. Whoever differs from it has been edited since."""

    def __init__(self) -> None:
        self.links: dict[str, Link] = {}
        self.children: dict[str, tuple[Any, Any]] = {}

    def follow_layer(self, layer: Layer, module: torch.nn.Module, as_module: Callable[[Layer], Any]) -> None:
        """Make in the module the edits that were made in the layer."""
        mine, theirs = vars(layer), vars(module)
        statistics = {name for names in _STATISTICS if names <= mine["_parameters"].keys() for name in names}
        tensors = {
            name: one for name, one in (*mine["_parameters"].items(), *mine["_buffers"].items()) if one is not None
        }
        for name in self.links.keys() - tensors.keys():
            del self.links[name]
            for table in ("_parameters", "_buffers"):
                if name in theirs[table]:
                    theirs[table][name] = None
        for name, tensor in tensors.items():
            link = self.links.get(name)
            if link and link.tensor is tensor and link.shared is tensor._t:
                continue
            is_parameter = name in mine["_parameters"] and name not in statistics
            shared = _as_parameter(tensor, link.shared if link else None) if is_parameter else tensor._t
            if link is None or shared is not link.shared:
                theirs["_buffers" if is_parameter else "_parameters"].pop(name, None)
                theirs["_parameters" if is_parameter else "_buffers"][name] = shared
            self.links[name] = Link(tensor, shared, link is not None and link.is_tied)
            if name in mine["_non_persistable_buffer_names_set"]:
                theirs["_non_persistent_buffers_set"].add(name)
        self._follow_children(mine["_sub_layers"], theirs["_modules"], 0, as_module)

    def follow_module(self, layer: Layer, module: torch.nn.Module, made: dict[int, Any], moved: bool = False) -> None:
        """Give the layer the module's tensors. Those that were only `moved` stay tied where they were."""
        mine, theirs = vars(layer), vars(module)
        for table in ("_parameters", "_buffers"):
            for name, value in theirs[table].items():
                link = self.links.get(name)
                if value is (link and link.shared):
                    continue
                if value is None:
                    layer_table(layer, name)[name] = None
                    del self.links[name]
                elif link is None:
                    if id(value) not in made:
                        made[id(value)] = EagerParamBase.holding(value) if table == "_parameters" else wrap(value)
                        made[id(value)]._t = value
                    mine[table][name] = made[id(value)]
                    self.links[name] = Link(made[id(value)], value)
                    if name in theirs["_non_persistent_buffers_set"]:
                        mine["_non_persistable_buffer_names_set"].add(name)
                elif link.is_tied and not moved:
                    self.links[name] = Link(stand_in(link.tensor, value), value)
                    put(layer, name, self.links[name].tensor)
                else:
                    link.tensor._t = link.shared = value

    def follow_modules(self, layer: Layer, module: torch.nn.Module, as_layer: Callable[[Any], Layer]) -> None:
        """Give the layer the module's children."""
        self._follow_children(vars(module)["_modules"], vars(layer)["_sub_layers"], 1, as_layer)

    def _follow_children(self, edited: dict[str, Any], other: dict[str, Any], side: int, convert: Any) -> None:
        for name in self.children.keys() - edited.keys():
            del self.children[name]
            other.pop(name, None)
        known = {id(pair[side]): pair for pair in self.children.values()}
        changed = [name for name, child in edited.items() if self.children.get(name, ((), ()))[side] is not child]
        for name in changed:
            child = edited[name]
            twin = None if child is None else known[id(child)][1 - side] if id(child) in known else convert(child)
            self.children[name], other[name] = (twin, child) if side else (child, twin), twin
        if changed:  # A Sequential runs in the order of its table.
            other.update({name: other.pop(name) for name in edited if name in other})


def mark_ties(pairings: list[Pairing]) -> None:
    """Note which tensors are registered more than once, so that replacing one of them unties it."""
    first: dict[int, Link] = {}
    for link in (link for pairing in pairings for link in pairing.links.values()):
        if (other := first.setdefault(id(link.tensor), link)) is not link:
            other.is_tied = link.is_tied = True
