"""Making complex numbers and taking them apart."""

from __future__ import annotations

import torch
from torch import Tensor

from ..._core import errors
from ..._core.tensor import describe
from ..._dispatch import op
from ..._dispatch.promotion import promote
from .. import rules

__all__ = [
    "angle", "as_complex", "as_real", "complex", "conj", "imag", "polar", "real", "view_as_complex", "view_as_real",
]  # fmt: skip


@op(method=False, out=True, shape=rules.broadcast)
def complex(real: Tensor, imag: Tensor, name: str | None = None) -> Tensor:
    """`real + imag * 1j`."""
    return torch.complex(real, imag)


@op(out=True, shape=rules.broadcast)
def polar(abs: Tensor, angle: Tensor, name: str | None = None) -> Tensor:
    """The complex number with this magnitude and angle."""
    # Not torch.polar, whose gradient is wrong for a magnitude that is zero or negative.
    return torch.complex(torch.mul(*promote(abs, angle.cos())), torch.mul(*promote(abs, angle.sin())))


@op(view=True, shape=rules.same)
def real(x: Tensor, name: str | None = None) -> Tensor:
    """The real part, as a view."""
    return x.real


@op(view=True, shape=rules.same)
def imag(x: Tensor, name: str | None = None) -> Tensor:
    """The imaginary part, as a view."""
    return x.imag


@op(shape=rules.same)
def conj(x: Tensor, name: str | None = None) -> Tensor:
    """The complex conjugate."""
    return x.conj_physical()


@op(shape=rules.same)
def angle(x: Tensor, name: str | None = None) -> Tensor:
    """The angle in the complex plane, in radians."""
    return x.angle()


@op(view=True, shape=rules.signature("... 2 -> ..."))
def as_complex(x: Tensor, name: str | None = None) -> Tensor:
    """Pairs of floats on the last axis as complex numbers: a view, if the pairs lie side by side."""
    if x.shape[-1:] != (2,):
        raise errors.invalid_argument(f"as_complex needs a last axis of size 2, but got {describe(x)}.")
    if x.is_contiguous():
        x = x.flatten().view(x.shape)  # Axes of size 1 can have any stride, and torch wants even ones.
    *outer, inner = x.stride()
    if inner != 1 or any(step % 2 for step in (*outer, x.storage_offset())):
        x = x.clone(memory_format=torch.contiguous_format)
    return torch.view_as_complex(x)


@op(view=True, shape=rules.signature("... -> ... 2"))
def as_real(x: Tensor, name: str | None = None) -> Tensor:
    """Complex numbers as pairs of floats on a new last axis, as a view."""
    if x.numel() == 0:  # torch's backward fails on these.
        return torch.stack([x.real, x.imag], -1)
    return torch.view_as_real(x.resolve_conj())


@op(view=True, shape=rules.signature("... 2 -> ..."))
def view_as_complex(input: Tensor) -> Tensor:
    """`as_complex`, in torch's spelling."""
    return as_complex.kernel(input)


@op(view=True, shape=rules.signature("... -> ... 2"))
def view_as_real(input: Tensor) -> Tensor:
    """`as_real`, in torch's spelling."""
    return as_real.kernel(input)
