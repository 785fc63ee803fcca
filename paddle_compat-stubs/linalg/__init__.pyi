# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Literal, Sequence
from .._types import IntLike, FloatLike, ShapeLike, DTypeLike
from .. import Tensor
from .. import inverse as _inverse

from .. import cholesky as cholesky
def cholesky_inverse(x: Tensor, upper: _b.bool = False, name: _b.str | None = None) -> Tensor: 'The inverse of the matrix that has the Cholesky factor `x`.'
def cholesky_solve(x: Tensor, y: Tensor, upper: _b.bool = False, name: _b.str | None = None) -> Tensor: 'The solution of `A @ out == x`, where `y` is the Cholesky factor of A.'
def cond(x: Tensor, p: FloatLike | _b.str | None = None, name: _b.str | None = None) -> Tensor: 'The condition number of each matrix in a matrix norm, by default the spectral one.'
def corrcoef(x: Tensor, rowvar: _b.bool = True, name: _b.str | None = None) -> Tensor: "Pearson's correlations of the rows, or of the columns."
def cov(x: Tensor, rowvar: _b.bool = True, ddof: IntLike = True, fweights: Tensor | None = None, aweights: Tensor | None = None, name: _b.str | None = None) -> Tensor: 'The covariances of the rows, or of the columns. `fweights` are counts and `aweights` are reliabilities.'
from .. import cross as cross
def det(x: Tensor, name: _b.str | None = None) -> Tensor: 'The determinant of each matrix.'
from .. import diagonal as diagonal
def eig(x: Tensor, name: _b.str | None = None) -> _b.tuple[Tensor, ...]: 'The complex eigenvalues, and the eigenvectors as columns.'
def eigh(x: Tensor, UPLO: Literal['L', 'U'] = 'L', name: _b.str | None = None) -> _b.tuple[Tensor, ...]: 'The ascending eigenvalues and the eigenvectors of Hermitian matrices, read from one triangle.'
def eigvals(x: Tensor, name: _b.str | None = None) -> Tensor: 'The complex eigenvalues, without a gradient.'
from .. import eigvalsh as eigvalsh
def fp8_fp8_half_gemm_fused(x: Tensor, y: Tensor, transpose_x: _b.bool = False, transpose_y: _b.bool = False, bias: Tensor | None = None, scale: FloatLike = 1.0, output_dtype: _b.str = 'float16', act: _b.str = 'identity', name: _b.str | None = None) -> Tensor: '`act(scale * (x @ y) + bias)` for float8 matrices, summed in float32 and given in half precision.'
def householder_product(x: Tensor, tau: Tensor, name: _b.str | None = None) -> Tensor: 'The first columns of the product of the Householder reflectors stored under the diagonal of `x`.'
inv = _inverse
def lstsq(x: Tensor, y: Tensor, rcond: FloatLike | None = None, driver: Literal['gels', 'gelsy', 'gelsd', 'gelss'] | None = None, name: _b.str | None = None) -> _b.tuple[Tensor, ...]: 'The least-squares solution, squared residuals, rank and singular values. What a driver lacks is empty.'
def lu(x: Tensor, pivot: _b.bool = True, get_infos: _b.bool = False, name: _b.str | None = None) -> _b.tuple[Tensor, ...]: 'L and U packed in one matrix, the row swaps counted from 1, and on request the place of a zero pivot.'
def lu_solve(b: Tensor, lu: Tensor, pivots: Tensor, trans: Literal['N', 'T', 'C'] = 'N', name: _b.str | None = None) -> Tensor: 'The solution of `A @ out == b` from the results of `lu(A)`. `trans` transposes A, or conjugates it too.'
def lu_unpack(x: Tensor, y: Tensor, unpack_ludata: _b.bool = True, unpack_pivots: _b.bool = True, name: _b.str | None = None) -> _b.tuple[Tensor, ...]: 'P, L and U from the results of `lu`. The parts that are not asked for are empty.'
from .. import matmul as matmul
def matrix_exp(x: Tensor, name: _b.str | None = None) -> Tensor: 'The matrix exponential.'
def matrix_norm(x: Tensor, p: FloatLike | _b.str = 'fro', axis: Sequence[IntLike] = ..., keepdim: _b.bool = False, name: _b.str | None = None, *, dim: Sequence[IntLike] = ...) -> Tensor: 'The norm of the matrices along two axes: "fro", "nuc", or the one induced by p = ±1, ±2 or ±inf.'
def matrix_power(x: Tensor, n: IntLike, name: _b.str | None = None) -> Tensor: 'The product of `n` copies of each matrix, or of its inverse.'
def matrix_rank(x: Tensor, tol: Tensor | FloatLike | None = None, hermitian: _b.bool = False, atol: Tensor | FloatLike | None = None, rtol: Tensor | FloatLike | None = None, name: _b.str | None = None) -> Tensor: 'How many singular values exceed `tol`, or both `atol` and `rtol` times the largest.'
from .. import matrix_transpose as matrix_transpose
def multi_dot(x: Sequence[Tensor], name: _b.str | None = None) -> Tensor: 'The product of a chain of matrices, in the cheapest order. The first and last may be vectors.'
from .. import norm as norm
def ormqr(x: Tensor, tau: Tensor, y: Tensor, left: _b.bool = True, transpose: _b.bool = False, name: _b.str | None = None) -> Tensor: "`Q @ y` or `y @ Q` for `Q = householder_product(x, tau)`. Unlike LAPACK's, Q is as narrow as `x`."
def pca_lowrank(x: Tensor, q: IntLike | None = None, center: _b.bool = True, niter: IntLike = 2, name: _b.str | None = None) -> _b.tuple[Tensor, ...]: '`svd_lowrank` of the centred rows: the columns of V are the principal directions.'
def pinv(x: Tensor, rcond: FloatLike = 1e-15, hermitian: _b.bool = False, name: _b.str | None = None) -> Tensor: 'The pseudo-inverse. Singular values up to `rcond` times the largest count as zero.'
def qr(x: Tensor, mode: Literal['reduced', 'complete', 'r'] = 'reduced', name: _b.str | None = None) -> Any: 'An orthogonal Q and an upper triangular R with `Q @ R == x`. Mode "r" gives R alone.'
def slogdet(x: Tensor, name: _b.str | None = None) -> Tensor: 'The sign of each determinant and the log of its size, stacked along a new first axis.'
def solve(x: Tensor, y: Tensor, left: _b.bool = True, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The solution of `x @ out == y`, or of `out @ x == y`. On the left, `y` may hold vectors.'
def svd(x: Tensor, full_matrices: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None) -> _b.tuple[Tensor, ...]: 'U, the descending singular values S, and VH, with `U @ diag(S) @ VH == x`.'
def svd_lowrank(x: Tensor, q: IntLike | None = None, niter: IntLike = 2, M: Tensor | None = None, name: _b.str | None = None) -> _b.tuple[Tensor, ...]: 'U, S and V of the `q` largest singular values of `x - M`, estimated from a random sketch.'
def svdvals(x: Tensor, name: _b.str | None = None) -> Tensor: 'The singular values, descending.'
def triangular_solve(x: Tensor, y: Tensor, upper: _b.bool = True, transpose: _b.bool = False, unitriangular: _b.bool = False, name: _b.str | None = None) -> Tensor: 'The solution of `x @ out == y`, or of `x.T @ out == y`, with only one triangle of `x` read.'
from .. import vecdot as vecdot
def vector_norm(x: Tensor, p: FloatLike = 2.0, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, dtype: DTypeLike | None = None, out: Tensor | None = None, dim: ShapeLike | None = None, ord: FloatLike = 2.0) -> Tensor: 'The p-norm of the elements along some axes, or of all. `p=0` counts those that are not zero.'
