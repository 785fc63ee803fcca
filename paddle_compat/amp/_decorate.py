"""`decorate`, which stores a model in half precision for level O2."""

from __future__ import annotations

from typing import Any

import torch

from .. import nn
from .._core import dtype as dtypes
from .._core import inplace, torch_versions
from .._core.nested import as_list
from .._core.positions import inserted
from .._core.tensor import Tensor, wrap
from .._ir.variable import Variable
from . import _auto_cast
from ._policy import HALF_DTYPES, count_as_half

_STAY_FLOAT32 = ("BatchNorm", "BatchNorm1D", "BatchNorm2D", "BatchNorm3D", "SyncBatchNorm")
_STAY_FLOAT32_IN_FLOAT16 = ("LayerNorm", "InstanceNorm1D", "InstanceNorm2D", "InstanceNorm3D")


def _layers_to_convert(models: list[Any], dtype: str, excluded: list[Any]) -> list[nn.Layer]:
    layers = [layer for model in models for layer in model.sublayers(include_self=True)]
    classes = tuple(kind for kind in excluded if isinstance(kind, type))
    roots = [one for one in (*excluded, *layers) if isinstance(one, classes) or any(one is other for other in excluded)]
    skipped = {id(layer) for root in roots if isinstance(root, nn.Layer) for layer in root.sublayers(include_self=True)}
    norms = tuple(
        getattr(nn, name) for name in _STAY_FLOAT32 + (_STAY_FLOAT32_IN_FLOAT16 if dtype == "float16" else ())
    )
    return [
        layer
        for layer in layers
        if id(layer) not in skipped and not isinstance(layer, norms) and getattr(layer, "_cast_to_low_precision", True)
    ]


class _SaveAs:
    """A state dict hook that converts the floating-point entries."""

    def __init__(self, dtype: torch.dtype) -> None:
        self._dtype = dtype

    def __call__(self, state: dict[str, Tensor]) -> None:
        for key, tensor in state.items():
            if tensor._t.is_floating_point():
                state[key] = wrap(tensor._t.detach().to(self._dtype))
                state[key].name = tensor.name


@inserted(dtype="2.5")
def decorate(
    models: Any,
    optimizers: Any = None,
    level: str = "O1",
    dtype: str = "float16",
    master_weight: bool | None = None,
    save_dtype: str | None = None,
    master_grad: bool = False,
    excluded_layers: Any = None,
) -> Any:
    """At level O2, convert the models in place, except for normalization layers and `excluded_layers`.

    The optimizers then update float32 master weights, unless `master_weight` is False. `master_grad` accumulates
    gradients in float32. Returns the models, or (models, optimizers).
    """
    if level not in ("O1", "O2"):
        raise ValueError(f"level should be O1 or O2, but is {level}.")
    if dtype not in HALF_DTYPES:
        raise ValueError(f"dtype should be 'float16' or 'bfloat16', but is {dtype!r}.")
    result = models if optimizers is None else (models, optimizers)
    if level == "O1" or not _auto_cast.takes_effect():
        return result
    if not all(isinstance(model, nn.Layer) for model in as_list(models)):
        raise TypeError("models must be a Layer or a list of Layers.")
    if save_dtype not in (None, "float16", "bfloat16", "float32", "float64"):
        raise ValueError(f"save_dtype should be float16, bfloat16, float32 or float64, but is {save_dtype!r}.")
    if master_grad:
        torch_versions.require("2.10", "master_grad=True")
    _auto_cast.state.last_dtype = dtype
    for layer in _layers_to_convert(as_list(models), dtype, as_list(excluded_layers)):
        layer._dtype = dtype
        for tensor in (*layer._parameters.values(), *layer._buffers.values()):
            if isinstance(tensor, Variable):
                count_as_half([tensor])
            elif tensor is not None and tensor._t.is_floating_point():
                inplace.replace_data(tensor, tensor._t.detach().to(HALF_DTYPES[dtype]))
                if master_grad and tensor._node.requires_grad:
                    tensor.clear_gradient(False)
                    tensor._node.grad_dtype = torch.float32
    for optimizer in as_list(optimizers):
        getattr(optimizer, "_inner_opt", optimizer)._multi_precision = master_weight is not False
    if save_dtype is not None:
        for model in as_list(models):
            model.register_state_dict_hook(_SaveAs(dtypes.to_torch(save_dtype)))
    return result


amp_decorate = decorate
