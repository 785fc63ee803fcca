"""Weights and the state of optimizers, under the keys and in the layouts of the ported model."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import Any

import torch

from ... import nn, optimizer
from ..._core.parameter import EagerParamBase
from ..._core.tensor import Tensor
from ...nn._layers.sequence.stacked import RNNBase
from . import checks

Layout = Callable[[torch.Tensor], torch.Tensor]
_STATISTICS = {"_mean": "running_mean", "_variance": "running_var"}
_INSTANCE_NORMS = (nn.InstanceNorm1D, nn.InstanceNorm2D, nn.InstanceNorm3D)
_LAST_STEP = 10**6  # By then no bias correction is left.


def named_layers(layer: nn.Layer, path: str = "") -> Iterator[tuple[str, nn.Layer]]:
    """Each layer under each of its names, but for the cells of an RNN, which torch's does not have."""
    yield path, layer
    for name, child in () if isinstance(layer, RNNBase) else layer._sub_layers.items():
        if child is not None:
            name = name.replace(".", "_")  # torch allows no dot in a name.
            yield from named_layers(child, f"{path}.{name}" if path else name)


def _is_batch_norm(layer: nn.Layer) -> bool:
    return _STATISTICS.keys() <= layer._parameters.keys() and hasattr(layer, "_momentum")


def entries(model: nn.Layer) -> Iterator[tuple[str, Tensor, Layout]]:
    """The ported key of each tensor of the state dict, and what puts it in the ported layout."""
    for path, layer in named_layers(model):
        buffers = {
            name: one for name, one in layer._buffers.items() if name not in layer._non_persistable_buffer_names_set
        }
        for name, tensor in {**layer._parameters, **buffers}.items():
            layout: Layout = torch.Tensor.detach
            if isinstance(layer, nn.Linear) and name == "weight":
                layout = torch.t
            elif isinstance(layer, nn.LayerNorm):
                layout = lambda value, shape=layer._normalized_shape: value.reshape(shape)  # type: ignore[misc]  # noqa: E731
            elif _is_batch_norm(layer):
                name = _STATISTICS.get(name, name)
            elif isinstance(layer, (nn.PReLU, *_INSTANCE_NORMS)) and name in ("_weight", "scale"):
                name = "weight"
            if isinstance(tensor, Tensor):
                yield f"{path}.{name}" if path else name, tensor, layout


def is_learned(key: str, tensor: Tensor) -> bool:
    """Whether it is a parameter in the port too."""
    return isinstance(tensor, EagerParamBase) and key.rpartition(".")[2] not in _STATISTICS.values()


def state_dict(model: nn.Layer) -> dict[str, torch.Tensor]:
    """What the ported model loads."""
    state = {key: layout(tensor._t.detach()).cpu().contiguous() for key, tensor, layout in entries(model)}
    norms = [path for path, layer in named_layers(model) if _is_batch_norm(layer)]
    return state | {f"{path}.num_batches_tracked".lstrip("."): torch.tensor(0) for path in norms}


def first_values(model: nn.Layer) -> dict[str, Any]:
    """How each tensor starts, and how each parameter learns."""
    found = {}
    for key, tensor, layout in entries(model) if "_parameters" in vars(model) else ():
        if tensor._t.is_meta:
            continue
        found[key] = checks.summary(layout(tensor._t.detach()))
        if is_learned(key, tensor):
            decay = getattr(tensor.regularizer, "_coeff", None)
            found[key]["learns"] = not tensor.stop_gradient, float(tensor.optimize_attr["learning_rate"]), decay
    return found


def optimizer_state(model: nn.Layer, stepper: optimizer.Optimizer) -> dict[str, Any] | None:
    """The state of the torch optimizer that goes on where this one is, or None if it has none for the model."""
    saved, state = stepper.state_dict(), {}
    for key, tensor, layout in entries(model):
        prefix = f"{tensor.name}_"
        parts = {
            name: saved[f"{prefix}{name}_0"]._t.detach().cpu() for name in _ACCUMULATORS if f"{prefix}{name}_0" in saved
        }
        if "velocity" in parts:
            state[key] = {"momentum_buffer": layout(parts["velocity"]).contiguous()}
        elif "moment2" in parts:
            # Paddle keeps beta to the power of the next step, in place of a count.
            power, beta = float(parts["beta2_pow_acc"]), float(stepper._beta2)  # type: ignore[attr-defined]
            steps = round(math.log(power) / math.log(beta)) - 1 if power > 1e-30 else _LAST_STEP
            moments = {new: layout(parts[old]).contiguous() for old, new in _MOMENTS.items() if old in parts}
            state[key] = {"step": torch.tensor(float(steps)), **moments}
    return {"optimizer": OPTIMIZERS[type(stepper)], "state": state} if state else None


OPTIMIZERS = {optimizer.Momentum: "SGD", optimizer.Adam: "Adam", optimizer.AdamW: "AdamW"}
_MOMENTS = {"moment1": "exp_avg", "moment2": "exp_avg_sq", "moment2_max": "max_exp_avg_sq"}
_ACCUMULATORS = ("velocity", "beta2_pow_acc", *_MOMENTS)
