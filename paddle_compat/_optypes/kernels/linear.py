"""Op types of linear algebra and Fourier transforms."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from ... import fft, linalg, signal
from ... import tensor as ops
from ..._core import era
from ..._core.dtype import to_torch
from ..calls import Call, Tensor, call
from ..op_type import PIR

PIR.same(ops, "matmul bmm mv addmm baddbmm kron cross inverse")
PIR.same(linalg, "cholesky det matrix_power solve triangular_solve cholesky_solve multi_dot slogdet")
PIR.same(linalg, "eigvals svdvals lu_solve")
PIR.same(linalg, "eigh eig", results=2)
PIR.same(linalg, "svd lu_unpack", results=3)
PIR.same(signal, "frame overlap_add")
PIR.relay("eigvalsh", linalg.eigvalsh, "x uplo", outputs="eigenvalues", ignores="is_test")
PIR.relay("eigvalsh", linalg.eigh, "x uplo", outputs="eigenvalues eigenvectors", ignores="is_test")
PIR.relay("lu", linalg.lu, "x pivot", True)
PIR.relay("lstsq", linalg.lstsq, "x y rcond driver")
PIR.relay("matrix_rank_atol_rtol", linalg.matrix_rank, "x", None, "hermitian atol rtol")


@PIR.kernel()
def dot(x: Tensor, y: Tensor) -> Call:
    product = Call(ops.dot, (x, y), {}, x.shape[:-1])
    return call(ops.reshape, product, [-1, 1]) if era.SCALARS_HAVE_ONE_AXIS and x.ndim == 2 else product


@PIR.kernel()
def qr(x: Tensor, mode: str) -> Call:
    return call(linalg.qr, x, "reduced" if mode == "r" else mode)


@PIR.kernel()
def matrix_rank(x: Tensor, tol: float = 0.0, use_default_tol: bool = True, hermitian: bool = False) -> Call:
    return call(linalg.matrix_rank, x, None if use_default_tol else tol, hermitian)


@PIR.kernel("out")
def einsum(x: Sequence[Tensor], equation: str) -> Call:
    return call(ops.einsum, equation, *x)


@PIR.kernel()
def fft_c2c(x: Tensor, axes: Sequence[int], normalization: str, forward: bool) -> Call:
    return call(fft.fftn if forward else fft.ifftn, x, None, axes, normalization)


@PIR.kernel()
def fft_r2c(x: Tensor, axes: Sequence[int], normalization: str, forward: bool, onesided: bool) -> Call:
    if not onesided:
        return fft_c2c(x, axes, normalization, forward)
    return call(fft.rfftn if forward else fft.ihfftn, x, None, axes, normalization)


@PIR.kernel()
def fft_c2r(x: Tensor, axes: Sequence[int], normalization: str, forward: bool, last_dim_size: int = 0) -> Tensor:
    sizes = [*(x.shape[axis] for axis in axes[:-1]), last_dim_size] if last_dim_size else None
    return (fft.hfftn if forward else fft.irfftn)(x, sizes, axes, normalization)


@PIR.kernel()
def slogdet_v2(x: Tensor) -> list[Tensor]:
    return ops.unbind(linalg.slogdet(x))


@PIR.kernel()
def matrix_rank_tol(x: Tensor, atol_tensor: Tensor, use_default_tol: bool, hermitian: bool) -> Call:
    relative = torch.finfo(to_torch(x.dtype)).eps * max(x.shape[-2:]) if use_default_tol else 0.0
    return call(linalg.matrix_rank, x, hermitian=hermitian, atol=atol_tensor, rtol=relative)


@PIR.kernel()
def batch_fc(input: Tensor, w: Tensor, bias: Tensor) -> Tensor:
    return ops.add(ops.bmm(input, w), ops.unsqueeze(bias, 1))


@PIR.kernel()
def stft(x: Tensor, window: Tensor, **settings: Any) -> Call:
    return call(signal.stft, x, window=window, center=False, **settings)
