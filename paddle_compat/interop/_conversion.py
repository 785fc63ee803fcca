"""Tensors and layers as torch's, and back. Nothing is copied, and both sides are in one autograd graph."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator
from typing import Any

import torch

from .. import nn
from .._core import nested, torch_private
from .._core.tensor import Tensor, wrap
from ..nn import Layer
from ..regularizer import L2Decay
from ._pairing import Link, Pairing, layer_table, mark_ties, put, stand_in

_ABSENT = object()


def _unwrapped(value: Any) -> Any:
    return nested.replace(Tensor, lambda tensor: tensor._t, value)


def _wrapped(value: Any) -> Any:
    return nested.replace(torch.Tensor, wrap, value)


def _current(table: str) -> Any:
    """One of the three tables, which shows the other side's edits whenever it is read."""

    def read(self: Any) -> Any:
        self._catch_up()
        # Dynamo of torch 2.9 and 2.10 reads an item of `vars` as the attribute, which would come back here.
        return vars(self)[f"{table}_itself" if torch.compiler.is_dynamo_compiling() else table]

    return property(read, lambda self, value: vars(self).update({table: value, f"{table}_itself": value}))


def _override(undo: list[Callable[[], Any]], owner: Any, name: str, value: Any) -> None:
    """Set an attribute of an instance until `undo` is run."""
    own = vars(owner)
    undo.append(functools.partial(own.__setitem__, name, own[name]) if name in own else lambda: own.pop(name))
    own[name] = value


class LayerModule(torch.nn.Module):
    """A Layer as an `nn.Module`, with the same tree of names. `layer` is the Layer itself."""

    layer: Layer
    _pairing: Pairing
    _parameters, _buffers, _modules = _current("_parameters"), _current("_buffers"), _current("_modules")
    _is_running = False  # The layer holds the module's stand-ins for now, which are not edits.

    def __init__(self, layer: Layer, made: dict[int, Any]) -> None:
        vars(self)["layer"], training = layer, layer.training
        torch.nn.Module.__init__(self)
        self.training, vars(self)["_pairing"] = training, Pairing()
        self._pairing.follow_layer(layer, self, lambda child: _as_module(child, made))

    @property
    def training(self) -> bool:
        return self.layer.training

    @training.setter
    def training(self, mode: bool) -> None:
        self.layer.training = mode

    def _catch_up(self) -> None:
        if "_pairing" in vars(self) and not (self._is_running or torch.compiler.is_dynamo_compiling()):
            self._pairing.follow_layer(self.layer, self, to_torch)
            self._pairing.follow_modules(self.layer, self, from_torch)

    def _edited(self, moved: bool = False) -> None:
        if "_pairing" in vars(self):
            self._pairing.follow_module(self.layer, self, {}, moved)
            self._pairing.follow_modules(self.layer, self, from_torch)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or "_pairing" not in vars(self):
            raise AttributeError(name)
        self._catch_up()
        if self._is_setting(name):
            return vars(self.layer)[name]
        return None if self._is_switched_off(name) else super().__getattr__(name)

    def _is_setting(self, name: str) -> bool:
        """Whether this is a plain attribute of the layer, such as a Dropout's `p`."""
        own = vars(self)
        is_mine = name in own or any(name in own[table] for table in ("_parameters", "_buffers", "_modules"))
        return name in vars(self.layer) and not is_mine and not hasattr(type(self), name)

    def _is_switched_off(self, name: str) -> bool:
        return vars(self.layer)["_parameters"].get(name, _ABSENT) is None and name not in vars(self)["_parameters"]

    def __setattr__(self, name: str, value: Any) -> None:
        if isinstance(value, (Layer, Tensor)):
            raise TypeError(f"{name!r} cannot be a Paddle {type(value).__name__} in a torch module: use to_torch")
        self._catch_up()
        if "_pairing" in vars(self) and self._is_setting(name):
            if not isinstance(value, (torch.nn.Module, torch.nn.Parameter)):
                return setattr(self.layer, name, _wrapped(value))
            delattr(self.layer, name)
        super().__setattr__(name, value)
        self._edited()

    def __delattr__(self, name: str) -> None:
        super().__delattr__(name)
        self._edited()

    def register_parameter(self, name: str, param: torch.nn.Parameter | None) -> None:
        if self._is_switched_off(name):
            self._parameters[name] = None
        super().register_parameter(name, param)
        self._edited()

    def register_buffer(self, name: str, tensor: torch.Tensor | None, persistent: bool = True) -> None:
        super().register_buffer(name, tensor, persistent)
        self._edited()

    def add_module(self, name: str, module: torch.nn.Module | None) -> None:
        super().add_module(name, module)
        self._edited()

    def _apply(self, fn: Any, recurse: bool = True) -> LayerModule:
        super()._apply(fn, recurse)
        self._edited(moved=True)
        return self

    def __getstate__(self) -> dict[str, Any]:
        self._catch_up()
        return super().__getstate__()

    def _replicate_for_data_parallel(self) -> Any:
        raise NotImplementedError("DataParallel cannot replicate a Paddle layer. Use DistributedDataParallel.")

    def _get_name(self) -> str:
        return type(self.layer).__name__

    def extra_repr(self) -> str:
        return self.layer.extra_repr()

    def train(self, mode: bool = True) -> LayerModule:
        super().train(mode)
        self.layer.train() if mode else self.layer.eval()  # Last, since a layer may keep some parts frozen.
        return self

    def parameter_groups(self, lr: float, weight_decay: float = 0.0) -> list[dict[str, Any]]:
        """The parameters for a torch optimizer, with the rates and decays that their `ParamAttr`s ask for."""
        self.state_dict()  # Brings every level up to date.
        groups: dict[tuple[float, float], list[torch.Tensor]] = {}
        for name, parameter in self.layer.named_parameters():
            if not isinstance(parameter.regularizer, (L2Decay, type(None))):
                raise NotImplementedError(f"torch's optimizers have only L2 decay, and {name} asks for another")
            if isinstance(parameter._t, torch.nn.Parameter):
                decay = weight_decay if parameter.regularizer is None else parameter.regularizer._coeff
                groups.setdefault((lr * parameter.optimize_attr["learning_rate"], decay), []).append(parameter._t)
        return [{"params": members, "lr": rate, "weight_decay": decay} for (rate, decay), members in groups.items()]

    def _tree(self) -> list[LayerModule]:
        """This module, and those below it whose layers the layer calls itself."""
        self._catch_up()
        found = [self]
        for child in vars(self)["_modules"].values():
            if isinstance(child, LayerModule):
                found += child._tree()
        return found

    def _must_be_called(self) -> bool:
        """Whether calling this module does more than calling its layer."""
        return torch_private.is_hooked(self) or "forward" in vars(self)

    def _shown(self) -> list[tuple[str, Link, torch.Tensor]]:
        """Each tensor of the layer, with the one that the module has under its name."""
        listed, links = {**vars(self)["_parameters"], **vars(self)["_buffers"]}, self._pairing.links
        for name in [name for name in links if name not in listed and not hasattr(self, name)]:
            del links[name], layer_table(self.layer, name)[name]
        return [(name, link, listed[name] if name in listed else getattr(self, name)) for name, link in links.items()]

    def _lend_tensors(self, tree: list[LayerModule], undo: list[Callable[[], Any]]) -> None:
        """functional_call, export, FSDP and pruning show other tensors for a while. The layers compute with those."""
        shown = [(module, *entry) for module in tree for entry in module._shown()]
        if all(value is link.tensor._t or value is link.shared for _, _, link, value in shown):
            return
        values: dict[int, set[int]] = {}
        for _, _, link, value in shown:
            values.setdefault(id(link.tensor), set()).add(id(value))
        for module in tree:
            _override(undo, module, "_is_running", True)
        for module, name, link, value in shown:
            held = layer_table(module.layer, name)[name]
            if value is not held._t:
                undo.append(functools.partial(_take_back, module, name, held, held._t, value))
                if len(values[id(link.tensor)]) > 1:
                    put(module.layer, name, stand_in(held, value))
                else:
                    held._t = value

    def _call_for_parent(self, *args: Any, **kwargs: Any) -> Any:
        """What the parent layer runs in place of this module's layer."""
        return _wrapped(self(*_unwrapped(args), **_unwrapped(kwargs)))

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        undo: list[Callable[[], Any]] = []
        tree, own = self._tree(), vars(self.layer)
        try:
            self._lend_tensors(tree, undo)
            for module in tree[1:]:
                if module._must_be_called() and "_forward_itself" not in vars(module.layer):
                    _override(undo, module.layer, "_forward_itself", module.layer.forward)
                    _override(undo, module.layer, "forward", module._call_for_parent)
            return _unwrapped(own.get("_forward_itself", self.layer)(*_wrapped(args), **_wrapped(kwargs)))
        finally:
            for step in reversed(undo):
                step()


def _take_back(module: LayerModule, name: str, held: Tensor, own: torch.Tensor, lent: torch.Tensor) -> None:
    now, buffers = layer_table(module.layer, name)[name], vars(module)["_buffers"]
    if name in buffers and now is not None and now._t is not lent and now._t is not own:
        buffers[name] = now._t  # The layer assigned to its buffer.
    held._t = own
    if now is not held:
        put(module.layer, name, held)


class _Container(LayerModule):
    """A Sequential, LayerList or LayerDict, which is indexed as its layer is."""

    layer: Any

    def _twin(self, child: Any) -> Any:
        self._catch_up()
        return next(module for layer, module in self._pairing.children.values() if layer is child)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, slice):
            children = list(self)[key]
            return torch.nn.Sequential(*children) if isinstance(self.layer, nn.Sequential) else children
        return self._twin(self.layer[key])

    def __setitem__(self, key: Any, module: torch.nn.Module) -> None:
        setattr(self, key if isinstance(key, str) else list(self._modules)[key], module)

    def __len__(self) -> int:
        return len(self._modules)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._modules if isinstance(self.layer, nn.LayerDict) else self._modules.values())


class _BatchNorm(LayerModule):
    """Has torch's names too, for `convert_sync_batchnorm`, `update_bn` and code that freezes batch norms."""

    affine = property(lambda self: self.weight is not None)
    running_mean = property(lambda self: self._mean)
    running_var = property(lambda self: self._variance)
    eps = property(lambda self: self.layer._epsilon, lambda self, eps: setattr(self.layer, "_epsilon", eps))
    _load_from_state_dict = torch_private.plain_state_loader
    _averages = False  # torch's momentum=None: every batch since the reset counts alike.

    def __init__(self, layer: Layer, made: dict[int, Any]) -> None:
        super().__init__(layer, made)
        self.num_batches_tracked = torch.zeros((), dtype=torch.int64)

    @property
    def track_running_stats(self) -> bool:
        return True

    @property
    def momentum(self) -> float | None:
        return None if self._averages else 1 - self.layer._momentum

    @momentum.setter
    def momentum(self, share: float | None) -> None:
        self._averages = share is None
        if share is not None:
            self.layer._momentum = 1 - share

    @property
    def num_features(self) -> int:
        settings = vars(self.layer)
        layout = settings.get("_data_format", settings.get("_data_layout", ""))
        if settings.get("_act") or settings["_use_global_stats"] or layout[1] != "C":
            raise NotImplementedError("No batch norm of torch's has this one's act, use_global_stats or data_format")
        return len(self._mean)

    def _must_be_called(self) -> bool:
        return self._averages or super()._must_be_called()

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        if self._averages and self.training:
            self.layer._momentum = 1 - 1 / self.num_batches_tracked.add_(1).item()
        return super().forward(*args, **kwargs)


class _BatchNorm1d(_BatchNorm, torch.nn.BatchNorm1d): ...  # type: ignore[misc, override]


class _BatchNorm2d(_BatchNorm, torch.nn.BatchNorm2d): ...  # type: ignore[misc, override]


class _BatchNorm3d(_BatchNorm, torch.nn.BatchNorm3d): ...  # type: ignore[misc, override]


_KINDS: list[tuple[Any, type[LayerModule]]] = [
    (nn.BatchNorm1D, _BatchNorm1d),
    ((nn.BatchNorm, nn.BatchNorm2D), _BatchNorm2d),
    (nn.BatchNorm3D, _BatchNorm3d),
    ((nn.Sequential, nn.LayerList, nn.LayerDict), _Container),
    (Layer, LayerModule),
]


class ModuleLayer(Layer):
    """An `nn.Module` as a Layer, with the same tree of names. `module` is the Module itself."""

    module: torch.nn.Module
    _pairing: Pairing
    _parameters, _buffers, _sub_layers = _current("_parameters"), _current("_buffers"), _current("_sub_layers")

    def __init__(self, module: torch.nn.Module, made: dict[int, Any]) -> None:
        super().__init__()
        vars(self).update(module=module, _pairing=Pairing())
        self._pairing.follow_module(self, module, made)
        self._pairing.follow_modules(self, module, lambda child: _as_layer(child, made))

    @property
    def training(self) -> bool:
        return self.module.training

    @training.setter
    def training(self, mode: bool) -> None:
        self.module.training = mode

    def _catch_up(self) -> None:
        if "_pairing" in vars(self) and not torch.compiler.is_dynamo_compiling():
            self._pairing.follow_layer(self, self.module, to_torch)
            self._pairing.follow_module(self, self.module, {})
            self._pairing.follow_modules(self, self.module, from_torch)

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("__"):
            self._catch_up()
        return super().__getattr__(name)

    def __getstate__(self) -> dict[str, Any]:
        self._catch_up()
        return super().__getstate__()

    def _call_for_parent(self, *args: Any, **kwargs: Any) -> Any:
        """What the parent module runs in place of this layer's module."""
        return _unwrapped(self(*_wrapped(args), **_wrapped(kwargs)))

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        undo: list[Callable[[], Any]] = []
        try:
            for layer in () if torch.compiler.is_dynamo_compiling() else self.sublayers():
                is_hooked = isinstance(layer, ModuleLayer) and (layer._forward_pre_hooks or layer._forward_post_hooks)
                if is_hooked and "_forward_itself" not in vars(layer.module):
                    _override(undo, layer.module, "_forward_itself", layer.module.forward)
                    _override(undo, layer.module, "forward", layer._call_for_parent)
            run = vars(self.module).get("_forward_itself", self.module)
            return _wrapped(run(*_unwrapped(args), **_unwrapped(kwargs)))
        finally:
            for step in reversed(undo):
                step()


def _as_module(layer: Layer, made: dict[int, Any]) -> torch.nn.Module:
    if isinstance(layer, ModuleLayer):
        return layer.module
    if id(layer) not in made:
        made[id(layer)] = next(kind for layers, kind in _KINDS if isinstance(layer, layers))(layer, made)
    return made[id(layer)]


def _as_layer(module: torch.nn.Module, made: dict[int, Any]) -> Layer:
    if isinstance(module, LayerModule):
        return module.layer
    if id(module) not in made:
        made[id(module)] = ModuleLayer(module, made)
    return made[id(module)]


def _converted(convert: Callable[[Any, dict[int, Any]], Any], value: Any) -> Any:
    made: dict[int, Any] = {}
    result = convert(value, made)
    mark_ties([one._pairing for one in made.values() if isinstance(one, (LayerModule, ModuleLayer))])
    return result


def to_torch(value: Any) -> Any:
    """A Tensor as a torch tensor, or a Layer as an `nn.Module` that shares its parameters and sublayers.

    Lists, tuples and dicts of tensors keep their nesting.
    """
    return _converted(_as_module, value) if isinstance(value, Layer) else _unwrapped(value)


def from_torch(value: Any) -> Any:
    """A torch tensor as a Tensor, or an `nn.Module` as a Layer that shares its parameters and submodules.

    Lists, tuples and dicts of tensors keep their nesting.
    """
    return _converted(_as_layer, value) if isinstance(value, torch.nn.Module) else _wrapped(value)
