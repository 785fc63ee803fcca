"""Rules for contractions, decompositions and functions of matrices."""

from __future__ import annotations

import math
from typing import Any

import torch

from .... import linalg
from .... import tensor as ops
from ...._ir.variable import Variable
from ...._ops.linear.contractions import _paired_axes
from ..graph import Refusal
from .table import Native, Var, axes_of, cast, integer, known_size, lowers, shape_of, size_of


def _adjoint(x: Var) -> Var:
    return ops.matrix_transpose(ops.conj(x) if x._dtype.is_complex else x)


def _identity(x: Var) -> Var:
    return ops.eye(integer(size_of(x, -1)), dtype=x.dtype)


lowers(linalg.vecdot)(lambda x, y, axis, result: cast(ops.sum(ops.conj(x) * y, axis), result._dtype))
lowers(linalg.cholesky_inverse)(lambda x, upper: linalg.inv(ops.matmul(x, x, upper, not upper)))
lowers(linalg.svdvals)(lambda x: linalg.svd(x)[1])


@lowers(linalg.solve)
def solve(x: Var, y: Var, left: bool) -> Any:
    return Native("solve", x, y) if left else ops.matrix_transpose(linalg.solve(*map(ops.matrix_transpose, (x, y))))


@lowers(ops.inner)
def inner(x: Var, y: Var) -> Any:
    return ops.tensordot(x, y, [[-1], [-1]]) if x.ndim and y.ndim else ops.multiply(x, y)


@lowers(ops.tensordot)
def tensordot(x: Var, y: Var, axes: Any) -> Any:
    paired = [[axis % one.ndim for axis in own] for one, own in zip((x, y), _paired_axes(axes, x.ndim))]
    for left, right in zip(*paired):  # An axis of size 1 is broadcast, which sums the other one.
        x, y = (
            ops.sum(one, axis, keepdim=True) if other._sizes[at] == 1 else one
            for one, axis, other, at in ((x, left, y, right), (y, right, x, left))
        )
    free = [[axis for axis in range(one.ndim) if axis not in own] for one, own in zip((x, y), paired)]
    kept = [[integer(size_of(one, axis)) for axis in own] for one, own in zip((x, y), free)]
    rows, columns = (
        ops.reshape(ops.transpose(one, [*own, *summed]), [math.prod(sizes), -1])
        for one, own, summed, sizes in zip((x, y), free, paired, kept)
    )
    return ops.reshape(ops.matmul(rows, columns, transpose_y=True), [*kept[0], *kept[1]])


@lowers(linalg.qr)
def qr(x: Var, mode: str) -> Any:
    if mode != "r":
        return Native("qr", x, mode=mode)
    return linalg.qr(x)[1]


@lowers(linalg.lu)
def lu(x: Var, pivot: bool, get_infos: bool) -> Any:
    count = -1 if -1 in x._sizes[-2:] else min(x._sizes[-2:])
    types = (x._sizes, x._dtype), ((*x._sizes[:-2], count), torch.int32), (x._sizes[:-2], torch.int32)
    return Native("lu", x, pivot=pivot).giving_all(*types)[: 2 + bool(get_infos)]


lowers(linalg.lstsq)(
    lambda x, y, rcond, driver: Native("lstsq", x, y, 1e-15 if rcond is None else rcond, driver=driver or "gelsy")
)


def _singular_values(x: Var, hermitian: bool = False) -> Var:
    return ops.abs(linalg.eigvalsh(x)) if hermitian else linalg.svd(x)[1]


@lowers(linalg.matrix_rank)
def matrix_rank(x: Var, tol: Any, hermitian: bool, atol: Any, rtol: Any, result: Var) -> Any:
    values, atol = _singular_values(x, hermitian), tol if atol is None else atol

    def column(limit: Any) -> Var:
        return ops.unsqueeze(cast(limit, values._dtype), -1)

    if rtol is None:
        longest = ops.max(cast(ops.shape(x)[-2:], values._dtype))
        rtol = (
            longest
            * torch.finfo(values._dtype).eps
            * (1 if atol is None else cast(column(atol)[..., 0] <= 0, values._dtype) * (tol is None))
        )
    limit = ops.maximum(
        column(atol or 0 if not isinstance(atol, Variable) else atol), column(rtol) * ops.max(values, -1, True)
    )
    return cast(ops.sum(values > limit, -1), result._dtype)


@lowers(linalg.pinv)
def pinv(x: Var, rcond: Any, hermitian: bool) -> Any:
    if hermitian:
        values, left = linalg.eigh(x)
        right = _adjoint(left)
    else:
        left, values, right = linalg.svd(x)
    is_small = ops.abs(values) <= ops.max(ops.abs(values), -1, True) * rcond
    inverses = cast(1 / ops.masked_fill(values, is_small, math.inf), x._dtype)
    return ops.matmul(_adjoint(right) * ops.unsqueeze(inverses, -2), _adjoint(left))


@lowers(linalg.matrix_norm)
def matrix_norm(x: Var, p: Any, axis: list[int], keepdim: bool) -> Any:
    rows, columns = axes_of(x, axis)
    if p == "fro":
        return linalg.vector_norm(x, 2, [rows, columns], keepdim)
    last, pick = ops.moveaxis(x, [rows, columns], [-2, -1]), ops.sum if p == "nuc" else ops.max if p > 0 else ops.min
    parts = _singular_values(last) if p in ("nuc", 2, -2) else ops.sum(ops.abs(last), -2 if abs(p) == 1 else -1)
    return ops.unsqueeze(pick(parts, -1), sorted([rows, columns])) if keepdim else pick(parts, -1)


@lowers(linalg.cond)
def cond(x: Var, p: Any) -> Any:
    if p in (None, 2, -2):
        values = _singular_values(x)
        return (ops.max(values, -1) / ops.min(values, -1)) ** (-1 if p == -2 else 1)
    return linalg.matrix_norm(x, p) * linalg.matrix_norm(linalg.inv(x), p)


@lowers(linalg.cov)
def cov(x: Var, rowvar: bool, ddof: bool, fweights: Var, aweights: Var, result: Var) -> Any:
    rows = ops.reshape(x, [1, -1]) if x.ndim == 1 else x if rowvar or x._sizes[0] == 1 else ops.t(x)
    counts, trust = (ops.ones_like(rows[0]) if one is None else cast(one, x._dtype) for one in (fweights, aweights))
    weights = ops.unsqueeze(counts * trust, 0)
    total = ops.sum(weights)
    centred = rows - ops.sum(rows * weights, 1, keepdim=True) / total
    freedom = ops.clip(total - ops.sum(weights * trust) / total * bool(ddof), 0)
    matrix = ops.matmul(centred * weights, centred, transpose_y=True) / freedom
    return matrix if result.ndim == 2 else ops.reshape(matrix, [])


@lowers(linalg.corrcoef)
def corrcoef(x: Var, rowvar: bool, result: Var) -> Any:
    matrix = linalg.cov(x, rowvar)
    if result.ndim < 2:
        return matrix / matrix
    spreads = ops.sqrt(ops.diagonal(matrix))
    return ops.clip(matrix / ops.unsqueeze(spreads, 0) / ops.unsqueeze(spreads, 1), -1, 1)


def _reflections(x: Var, tau: Var) -> Var:
    """The square product of the Householder reflections in the columns of `x`."""
    identity = ops.eye(integer(size_of(x, -2)), dtype=x.dtype)
    product, vectors = (
        ops.expand(identity, [*shape_of(x)[:-1], size_of(x, -2)]),
        ops.tril(x, -1) + identity[:, : size_of(x, -1)],
    )
    for at in range(known_size(tau, -1)):
        vector = vectors[..., at : at + 1]
        product = product - ops.matmul(ops.matmul(product, vector), _adjoint(vector)) * tau[..., at : at + 1, None]
    return product


lowers(linalg.householder_product)(lambda x, tau: _reflections(x, tau)[..., : size_of(x, -1)])


@lowers(linalg.ormqr)
def ormqr(x: Var, tau: Var, y: Var, left: bool, transpose: bool) -> Any:
    matrix = _adjoint(linalg.householder_product(x, tau)) if transpose else linalg.householder_product(x, tau)
    return ops.matmul(matrix, y) if left else ops.matmul(y, matrix)


_TERMS, _SQUARINGS = 12, 20


@lowers(linalg.matrix_exp)
def matrix_exp(x: Var) -> Any:
    """A Taylor series of a small multiple of `x`, squared back. It is kept less the identity, which would round it."""
    if x.ndim < 2:
        return ops.exp(x)
    if x._dtype.is_complex:
        raise Refusal("only a real matrix's can be saved")
    term = rest = small = cast(x, torch.float64) / 2**_SQUARINGS
    for count in range(2, _TERMS):
        term = ops.matmul(term, small) / count
        rest = rest + term
    for _ in range(_SQUARINGS):
        rest = 2 * rest + ops.matmul(rest, rest)
    return cast(rest + _identity(rest), x._dtype)


@lowers(ops.pdist)
def pdist(x: Var, p: float) -> Any:
    distances = ops.cdist(x, x, p)
    return ops.masked_select(distances, cast(ops.triu(ops.ones_like(distances), 1), torch.bool))
