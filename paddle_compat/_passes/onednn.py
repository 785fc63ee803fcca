"""Layers on oneDNN's CPU kernels, which keep images with their channels last and apply an activation on the way."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from typing import Any

import torch

from .. import tensor as ops
from .._core.tensor import Tensor, wrap
from .._core.torch_private import onednn
from .._ops.spatial._geometry import per_axis
from .activations import NONE, Activation

_CHANNELS_LAST = torch.channels_last


@dataclasses.dataclass(eq=False)
class Fused:
    """`activation(layer(x, weight, bias) + residual)` in float32. It keeps no state, so threads can share it."""

    # The public op and its settings, for the inputs that oneDNN does not take, and to word errors.
    general: Callable[..., Tensor]
    settings: dict[str, Any]
    # The first run replaces the weight with one in oneDNN's layout. Which layout is best depends on the input.
    packs: bool
    activation: Activation = NONE
    overwrites_residual: bool = False

    def __call__(self, x: Tensor, weight: Tensor, bias: Tensor | None, residual: Tensor | None = None) -> Tensor:
        given, values = x._t, weight._t
        if given.dtype is torch.float32 and given.is_cpu and given.numel() and self._takes(given, values, residual):
            if self.packs and not values.is_mkldnn:
                values = weight._t = self._packed(values, given)
            return wrap(self._run(given, values, None if bias is None else bias._t, residual))
        x = x if given.is_contiguous() else wrap(given.contiguous())
        result = self.general(x, wrap(self._unpacked(values)) if values.is_mkldnn else weight, bias, **self.settings)
        result = result if residual is None else ops.add(result, residual)
        self.activation.in_place(result._t)
        return result

    def _takes(self, x: torch.Tensor, weight: torch.Tensor, residual: Tensor | None) -> bool:
        raise NotImplementedError

    def _packed(self, weight: torch.Tensor, x: torch.Tensor) -> torch.Tensor:
        raise NotImplementedError

    def _unpacked(self, weight: torch.Tensor) -> torch.Tensor:
        return weight.to_dense()

    def _run(self, x: torch.Tensor, weight: torch.Tensor, bias: Any, residual: Tensor | None) -> torch.Tensor:
        raise NotImplementedError


@dataclasses.dataclass(eq=False)
class Convolution(Fused):
    """`conv2d` in NCHW, with the same padding on both sides. After a residual, oneDNN's only activation is relu."""

    padding: list[int] = dataclasses.field(kw_only=True)

    def __post_init__(self) -> None:
        stride, dilation = (per_axis(self.settings[name], 2, name) for name in ("stride", "dilation"))
        self._geometry = (self.padding, stride, dilation, self.settings["groups"])

    def _takes(self, x: torch.Tensor, weight: torch.Tensor, residual: Tensor | None) -> bool:
        (top, left), (down, right), (row_gap, column_gap), groups = self._geometry
        outputs, inputs, rows, columns = weight.shape
        if x.ndim != 4:
            return False
        if not self.packs and rows * columns > 1 and weight.numel() > 4 * x.numel():
            return False  # Putting such a weight's channels last, in each run, costs more than the layout gains.
        batch, channels, height, width = x.shape
        spare_rows = height + 2 * top - (rows - 1) * row_gap - 1
        spare_columns = width + 2 * left - (columns - 1) * column_gap - 1
        if channels != inputs * groups or spare_rows < 0 or spare_columns < 0:
            return False
        shape = (batch, outputs, spare_rows // down + 1, spare_columns // right + 1)
        return residual is None or (residual._t.shape == shape and residual._t.dtype is x.dtype)

    def _packed(self, weight: torch.Tensor, x: torch.Tensor) -> torch.Tensor:
        return onednn.pack_convolution(weight, *self._geometry, x.shape)

    def _run(self, x: torch.Tensor, weight: torch.Tensor, bias: Any, residual: Tensor | None) -> torch.Tensor:
        x, (name, numbers, variant, _) = x.contiguous(memory_format=_CHANNELS_LAST), self.activation
        if residual is None:
            return onednn.convolve(x, weight, bias, *self._geometry, name, numbers, variant)
        other = residual._t.contiguous(memory_format=_CHANNELS_LAST)
        rest: tuple[Any, ...] = (weight, bias, *self._geometry, "add", None, None if name == "none" else name, [], None)
        return (
            onednn.convolve_into(other, x, *rest) if self.overwrites_residual else onednn.convolve_add(x, other, *rest)
        )


class Linear(Fused):
    """`linear`, with no residual. oneDNN's weight is the transpose of Paddle's."""

    def _takes(self, x: torch.Tensor, weight: torch.Tensor, residual: Tensor | None) -> bool:
        return x.ndim > 1 and x.shape[-1] == weight.shape[1 if weight.is_mkldnn else 0]

    def _packed(self, weight: torch.Tensor, x: torch.Tensor) -> torch.Tensor:
        return onednn.pack_linear(weight.t(), x.numel() // x.shape[-1])

    def _unpacked(self, weight: torch.Tensor) -> torch.Tensor:
        return weight.to_dense().t()

    def _run(self, x: torch.Tensor, weight: torch.Tensor, bias: Any, residual: Tensor | None) -> torch.Tensor:
        return onednn.linear(x.contiguous(), weight, bias, *self.activation[:3])
