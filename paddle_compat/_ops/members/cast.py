"""Changes of dtype."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ..._core import dtype as dtypes
from ..._core import era
from ..._core.tensor import Tensor as PaddleTensor
from ..._dispatch import attach, inplace, op

__all__ = ["cast", "cast_"]


@op
def cast(x: Tensor, dtype: torch.dtype) -> Tensor:
    """A copy of `x` in another dtype."""
    if dtype is torch.bfloat16 and era.BFLOAT16_CAST_TRUNCATES and x.is_floating_point():
        exact = x.detach().float()
        truncated = (exact.view(torch.int32) & -0x10000).view(torch.float32)
        x = x - (exact - truncated).nan_to_num(0)
    if x.is_complex() and not dtype.is_complex and dtype is not torch.bool:
        x = x.real  # torch would warn.
    return x.to(dtype)


cast_ = inplace(cast)


def astype(self: Any, dtype: Any) -> Any:
    """This tensor in another dtype, or the tensor itself if it has that dtype."""
    if isinstance(self, PaddleTensor) and self._t.dtype is dtypes.to_torch(dtype) and not era.SAME_DTYPE_ASTYPE_COPIES:
        return self
    return cast(self, dtype)


attach("astype", astype)
