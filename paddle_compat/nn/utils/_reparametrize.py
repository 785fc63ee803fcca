"""Replacing a layer's weight with one that a hook computes from other parameters before each call."""

from __future__ import annotations

import math
from typing import Any

from ..._core import stream
from ..._ops import creation, dense
from ..._ops.dense.reparametrize import slice_norms, weight_from_norms, weight_of_unit_gain
from .. import _layers
from .._layer import Layer
from ..initializer import Constant

__all__ = ["SpectralNorm", "WeightNorm", "remove_weight_norm", "spectral_norm", "weight_norm"]


class _WeightHook:
    name: str

    def compute_weight(self, layer: Layer) -> Any:
        raise NotImplementedError

    def __call__(self, layer: Layer, inputs: Any) -> None:
        setattr(layer, self.name, self.compute_weight(layer))

    @classmethod
    def key_in(cls, layer: Layer, name: str) -> int | None:
        """The id of the layer's hook of this class for the weight `name`, if it has one."""
        hooks = layer._forward_pre_hooks.items()
        return next((key for key, hook in hooks if isinstance(hook, cls) and hook.name == name), None)


class WeightNorm(_WeightHook):
    """Computes the weight from its direction `name_v` and its lengths `name_g`."""

    def __init__(self, name: str, dim: int | None) -> None:
        self.name, self.dim = name, dim

    def compute_weight(self, layer: Layer) -> Any:
        return weight_from_norms(getattr(layer, f"{self.name}_v"), getattr(layer, f"{self.name}_g"), self.dim)


class SpectralNorm(_WeightHook):
    """Computes the weight from `name_orig`, and the estimates `name_u` and `name_v` of its singular vectors."""

    def __init__(self, name: str, n_power_iterations: int, dim: int, eps: float) -> None:
        self.name, self.n_power_iterations, self.dim, self.eps = name, n_power_iterations, dim, eps

    def compute_weight(self, layer: Layer) -> Any:
        weight, u, v = (getattr(layer, f"{self.name}_{part}") for part in ("orig", "u", "v"))
        return weight_of_unit_gain(weight, u, v, self.dim, self.n_power_iterations, self.eps, training=layer.training)


def _add_copy(layer: Layer, name: str, value: Any) -> None:
    parameter = layer.create_parameter(
        value.shape, dtype=value.dtype, default_initializer=Constant(), device=value.place
    )
    parameter.set_value(value)
    layer.add_parameter(name, parameter)


def weight_norm(layer: Layer, name: str = "weight", dim: int | None = 0) -> Layer:
    """Train a weight as a direction, and a length for each slice along `dim`. None and -1 both mean one length."""
    if WeightNorm.key_in(layer, name) is not None:
        raise RuntimeError(f"weight_norm was already applied to {name!r}")
    weight = layer._parameters[name]
    if dim is not None and not -weight.ndim <= dim < weight.ndim:
        raise AssertionError(f"dim must be in [{-weight.ndim}, {weight.ndim}), but received {dim}")
    hook = WeightNorm(name, None if dim is None or dim == -1 else dim % weight.ndim)
    _add_copy(layer, f"{name}_v", weight)
    _add_copy(layer, f"{name}_g", slice_norms(weight, hook.dim))
    del layer._parameters[name]
    hook(layer, ())
    layer.register_forward_pre_hook(hook)
    return layer


def remove_weight_norm(layer: Layer, name: str = "weight") -> Layer:
    """Make the weight that `weight_norm` computes an ordinary parameter again."""
    key = WeightNorm.key_in(layer, name)
    if key is None:
        raise ValueError(f"weight_norm was not applied to {name!r} of this {type(layer).__name__}")
    hook: Any = layer._forward_pre_hooks.pop(key)
    weight = hook.compute_weight(layer)
    for old in (name, f"{name}_g", f"{name}_v"):
        delattr(layer, old)
    _add_copy(layer, name, weight)
    return layer


def spectral_norm(
    layer: Layer, name: str = "weight", n_power_iterations: int = 1, eps: float = 1e-12, dim: int | None = None
) -> Layer:
    """Divide a weight by its largest singular value, as a matrix whose rows are `dim`: by default, the outputs."""
    if n_power_iterations <= 0:
        raise ValueError(f"n_power_iterations must be above 0, but received {n_power_iterations}")
    if SpectralNorm.key_in(layer, name) is not None:
        raise RuntimeError(f"spectral_norm was already applied to {name!r}")
    if dim is None:
        outputs_second = (_layers.Linear, _layers.Conv1DTranspose, _layers.Conv2DTranspose, _layers.Conv3DTranspose)
        dim = int(isinstance(layer, outputs_second))
    weight = layer._parameters[name]
    rows = weight.shape[dim]
    layer.add_parameter(f"{name}_orig", layer._parameters.pop(name))
    setattr(layer, name, creation.clone(weight))
    stream.unmatched("the first vectors of spectral_norm")
    for part, size in (("u", rows), ("v", math.prod(weight.shape) // rows)):
        guess = creation.randn([size], weight.dtype, device=weight.place)
        layer.register_buffer(f"{name}_{part}", dense.normalize(guess, axis=0, epsilon=eps))
    layer.register_forward_pre_hook(SpectralNorm(name, n_power_iterations, dim, eps))
    return layer
