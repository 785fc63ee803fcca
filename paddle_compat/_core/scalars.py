"""Python numbers as 0-D tensors, made once. torch converts a number in each call, which outlasts a small op."""

from __future__ import annotations

from typing import Any

import torch
from torch.compiler import is_dynamo_compiling

_REMEMBERED = 256
# Half precision is left out: it computes with the number in float32, so that must not be rounded first.
_known: dict[torch.dtype, dict[Any, torch.Tensor]] = {
    kind: {} for kind in (torch.float32, torch.float64, torch.int32, torch.int64)
}
DTYPES = frozenset(_known)


def scalar(number: float, kind: torch.dtype) -> torch.Tensor:
    """The number in one of `DTYPES`, which torch combines with a tensor on any device. It must not be written to."""
    if is_dynamo_compiling():
        return torch.scalar_tensor(number, dtype=kind, device="cpu")
    known, key = _known[kind], number or repr(number)  # 0.0 equals -0.0.
    made = known.get(key)
    if made is None:
        made = torch.scalar_tensor(number, dtype=kind, device="cpu")
        if type(made) is torch.Tensor and not made.is_inference():  # Not one that only a torch mode can use.
            if len(known) >= _REMEMBERED:
                known.clear()
            known[key] = made
    return made


def beside(x: torch.Tensor, number: Any) -> Any:
    """The number, in the form that is quickest to add to `x` or to multiply it by."""
    is_plain = type(x) is torch.Tensor and x.dtype is torch.float32 and x.is_cpu and type(number) in (float, int)
    return scalar(number, torch.float32) if is_plain and -1e38 < number < 1e38 else number
