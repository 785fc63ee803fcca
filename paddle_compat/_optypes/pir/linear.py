"""Op types of linear algebra and Fourier transforms."""

from __future__ import annotations

from collections.abc import Sequence

from ... import fft, linalg
from ... import tensor as ops
from ..calls import Call, Tensor, call, composed
from ..table import PIR

PIR.same(ops, "matmul bmm dot addmm baddbmm kron cross inverse")
PIR.same(linalg, "cholesky det matrix_power solve triangular_solve cholesky_solve multi_dot")


@PIR.define()
def mv(x: Tensor, vec: Tensor) -> Call:
    return call(ops.mv, x, vec)


@PIR.define()
def einsum(x: Sequence[Tensor], equation: str) -> Call:
    return call(ops.einsum, equation, *x)


@PIR.define()
def fft_c2c(x: Tensor, axes: Sequence[int], normalization: str, forward: bool) -> Call:
    return call(fft.fftn if forward else fft.ifftn, x, None, axes, normalization)


@PIR.define()
def fft_r2c(x: Tensor, axes: Sequence[int], normalization: str, forward: bool, onesided: bool) -> Call:
    if not onesided:
        return fft_c2c(x, axes, normalization, forward)
    return call(fft.rfftn if forward else fft.ihfftn, x, None, axes, normalization)


@PIR.define()
@composed
def fft_c2r(x: Tensor, axes: Sequence[int], normalization: str, forward: bool, last_dim_size: int = 0) -> Tensor:
    sizes = [*(x.shape[axis] for axis in axes[:-1]), last_dim_size] if last_dim_size else None
    return (fft.hfftn if forward else fft.irfftn)(x, sizes, axes, normalization)
