"""Moving a Layer to another device or dtype. Its tensors stay the same objects, so optimizers keep hold of them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import torch

from ..._core import dtype as dtypes
from ..._core import errors, inplace, place
from ..._core.tensor import Tensor
from .members import Members

if TYPE_CHECKING:
    from typing_extensions import Self


def _convert(tensor: Any, device: torch.device | None, dtype: torch.dtype | None) -> None:
    if not isinstance(tensor, Tensor):
        raise errors.unimplemented("A Layer of a static graph cannot change its device or dtype.")
    old = tensor._t.detach()
    if (new := old.to(place.for_dtype(device or old.device, dtype or old.dtype), dtype)) is not old:
        inplace.replace_data(tensor, new)


def _is_batch_norm(layer: Any) -> bool:
    return "_mean" in layer._parameters and "_variance" in layer._parameters


class Conversion(Members):
    """`to`, and its shorthands."""

    _dtype: Any

    def _to_impl(
        self,
        device: Any = None,
        dtype: Any = None,
        blocking: bool | None = None,
        non_blocking: bool | None = None,
        include_sublayers: bool = True,
        floating_only: bool = False,
    ) -> Self:
        if not all(flag is None or isinstance(flag, bool) for flag in (blocking, non_blocking)):
            raise AssertionError("blocking and non_blocking must be True, False or None")
        where = None if device is None else place.to_torch(device)
        kind = None if dtype is None else dtypes.to_torch(dtype)
        for layer in self.sublayers(include_self=True) if include_sublayers else [self]:
            for tensor in (*layer._parameters.values(), *layer._buffers.values()):
                if tensor is not None and (not floating_only or dtypes.to_torch(tensor.dtype).is_floating_point):
                    _convert(tensor, where, kind)
            if dtype is not None:
                layer._dtype = dtype
            layer._after_conversion()
        return self

    def _after_conversion(self) -> None:
        """For a layer that cares where in memory its parameters lie."""

    def to(
        self, device: Any = None, dtype: Any = None, blocking: bool | None = None, non_blocking: bool | None = None
    ) -> Self:
        """Move and cast every parameter, gradient and buffer. Unlike torch, this casts integer buffers too."""
        return self._to_impl(device, dtype, blocking, non_blocking)

    def astype(self, dtype: Any = None) -> Self:
        """Cast every parameter, gradient and buffer."""
        try:
            kind = dtypes.to_torch(dtype)
        except TypeError as error:
            raise ValueError(f"A Layer cannot be cast to {dtype!r}, which is not a dtype.") from error
        return self._to_impl(dtype=dtypes.FROM_TORCH[kind])

    def type(self, dst_type: Any) -> Self:
        """Cast every parameter, gradient and buffer."""
        return self.astype(dst_type)

    def double(self) -> Self:
        """Cast every parameter, gradient and buffer to float64."""
        return self.astype("float64")

    def half(self) -> Self:
        """Cast every parameter, gradient and buffer to float16."""
        return self.astype("float16")

    def cpu(self) -> Self:
        """Move to the CPU."""
        return self._to_impl("cpu")

    def cuda(self, device: Any = None) -> Self:
        """Move to a GPU, by default the current one."""
        if device is None:
            device = place.default().index or 0
        return self._to_impl(place.CUDAPlace(device) if isinstance(device, int) else device)

    def _cast_floats(self, name: str, excluded: Any, by_default: Callable[[Any], bool]) -> Self:
        kinds = tuple(excluded) if isinstance(excluded, (list, tuple)) else excluded
        for layer in self.sublayers(include_self=True):
            if not (by_default(layer) if kinds is None else isinstance(layer, kinds)):
                layer._to_impl(dtype=dtypes.named(name), include_sublayers=False, floating_only=True)
        return self

    def _cast_for_gpu(self, name: str, excluded: Any) -> Self:
        if place.accelerator() is None:
            errors.warn(f"Layer.{name}() keeps the dtypes when there is no GPU, as Paddle does. to(dtype=...) casts.")
            return self
        return self._cast_floats(name, excluded, _is_batch_norm)

    def float(self, excluded_layers: Any = None) -> Self:
        """Cast the floating tensors to float32, except in layers of the excluded classes."""
        return self._cast_floats("float32", excluded_layers, lambda layer: False)

    def float16(self, excluded_layers: Any = None) -> Self:
        """With a GPU, cast the floating tensors to float16, except in the excluded classes: by default, batch norms."""
        return self._cast_for_gpu("float16", excluded_layers)

    def bfloat16(self, excluded_layers: Any = None) -> Self:
        """`float16`, for bfloat16."""
        return self._cast_for_gpu("bfloat16", excluded_layers)
