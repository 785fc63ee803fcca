"""Linear algebra."""

from .._alias.namespaces import resolver as _resolver
from .._dispatch.refusals import guard as _guard
from .._ops.linear.decompositions import (
    cholesky,
    eig,
    eigh,
    eigvals,
    eigvalsh,
    householder_product,
    lu,
    lu_unpack,
    ormqr,
    pca_lowrank,
    qr,
    svd,
    svd_lowrank,
    svdvals,
)  # fmt: skip
from .._ops.linear.matrix_functions import corrcoef, cov, det, matrix_exp, matrix_power, matrix_rank, slogdet
from .._ops.linear.norms import cond, matrix_norm, norm, vector_norm
from .._ops.linear.products import cross, fp8_fp8_half_gemm_fused, matmul, matrix_transpose, multi_dot, vecdot
from .._ops.linear.solvers import cholesky_inverse, cholesky_solve, lstsq, lu_solve, pinv, solve, triangular_solve
from .._ops.linear.solvers import inverse as inv
from .._ops.manipulation import diagonal

_guard(globals())
__getattr__ = _resolver(__name__)
