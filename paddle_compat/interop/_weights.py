"""Loads Paddle weights into a model that was ported to torch by hand."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import torch
from torch import nn

from .._core import arrays
from .._core.tensor import unwrap
from ..framework import load

# Paddle's names for a tensor, where they are not torch's.
_PADDLE_NAMES = {"running_mean": "_mean", "running_var": "_variance"}
_INSTANCE_NORMS = (nn.InstanceNorm1d, nn.InstanceNorm2d, nn.InstanceNorm3d)


class Unmatched(NamedTuple):
    """The module's keys that got no value, and Paddle's keys that were not used."""

    missing: list[str]
    unused: list[str]


def _sources(owner: nn.Module, name: str) -> list[str]:
    """The keys, below the layer, whose values make up this tensor."""
    if isinstance(owner, nn.MultiheadAttention):
        if name.startswith("in_proj_"):
            return [f"{part}_proj.{name.removeprefix('in_proj_')}" for part in "qkv"]
        return [name.replace("_proj_", "_proj.")]
    if name == "weight" and isinstance(owner, (nn.PReLU, *_INSTANCE_NORMS)):
        return ["_weight" if isinstance(owner, nn.PReLU) else "scale"]
    return [_PADDLE_NAMES.get(name, name)]


def _in_torch_layout(owner: nn.Module, name: str, value: torch.Tensor) -> torch.Tensor:
    # By the layer's type: the shape of a square matrix would not tell.
    if isinstance(owner, (nn.Linear, nn.MultiheadAttention)) and name.endswith("weight"):
        return value.t()
    if isinstance(owner, nn.RNNBase) and name.startswith("weight_hr"):
        return value.t()
    if isinstance(owner, nn.LayerNorm) and value.ndim == 1:
        return value.reshape(owner.normalized_shape) if value.numel() == owner.weight.numel() else value
    return value.squeeze(0) if isinstance(owner, nn.Bilinear) and name == "bias" else value


def load_paddle_weights(
    module: nn.Module, weights: Any, rename: Callable[[str], str] | None = None, strict: bool = True
) -> Unmatched:
    """Copy a Paddle state dict, or the `.pdparams` file at a path, into a torch module.

    `rename` turns Paddle's keys into keys with the module's layer names. With `strict`, an unmatched key is a
    ValueError that lists them all, and nothing is copied. Otherwise they are returned.
    """
    state = weights if isinstance(weights, Mapping) else load(weights)
    given = {rename(key) if rename else key: unwrap(value) for key, value in state.items()}
    if len(given) != len(state):
        raise ValueError("rename gives two of Paddle's keys the same name")
    converted, missing, used = {}, [], set[str]()
    for key, target in module.state_dict().items():
        path, _, name = key.rpartition(".")
        owner, prefix = module.get_submodule(path), key.removesuffix(name)
        sources = [prefix + source for source in _sources(owner, name)]
        if isinstance(owner, nn.RNNBase):  # Paddle lists each of these a second time, under its cell.
            used.update(other for other in given if re.match(rf"{re.escape(prefix)}\d+\.cell", other))
        if all(source in given for source in sources):
            parts = [_in_torch_layout(owner, name, arrays.from_data(given[source])) for source in sources]
            converted[key] = torch.cat(parts) if len(parts) > 1 else parts[0]
            used.update(sources)
            if converted[key].shape != target.shape:
                raise ValueError(f"{key} has shape {list(target.shape)}, but gets {list(converted[key].shape)}")
        elif name != "num_batches_tracked":
            missing.append(key)
    unmatched = Unmatched(missing, [key for key in given if key not in used])
    if strict and any(unmatched):
        raise ValueError(f"No value for: {unmatched.missing}. Not used: {unmatched.unused}.")
    module.load_state_dict(converted, strict=False)
    return unmatched
