"""Rules for products of matrices, and for what else `linalg` cannot say with a signature."""

from __future__ import annotations

import collections
import itertools
from collections.abc import Sequence
from typing import Any

from ..._core import nested
from ..._ir.sizes import Outline, Size, Sizes, alike, broadcast, equal, follows, is_known, pin, replaced
from .arranging import matrix_transpose
from .signatures import signature

__all__ = [
    "covariance", "cross", "einsum", "inner", "kron", "linear", "low_rank", "lu_parts", "lu_solution", "matmul",
    "matrix_chain", "matrix_rank", "outer", "product_with_addend", "qr", "reflected", "reflectors", "solve", "square",
    "svd", "tensordot",
]  # fmt: skip

square = signature("... n n -> ... n n")


def matmul(x: Sizes, y: Sizes, /, transpose_x: bool = False, transpose_y: bool = False) -> Sizes:
    """Batches of matrices. A vector on either side has no axis in the result."""
    x, y = (matrix_transpose(side) if turned else side for side, turned in ((x, transpose_x), (y, transpose_y)))
    equal(x[-1], y[-2:][0])
    return (*broadcast(x[:-2], y[:-2]), *x[-2:-1], *y[-1:] * (len(y) > 1))


def linear(x: Outline, weight: Outline, bias: Outline | None, /) -> Sizes:
    """`matmul`, plus a bias."""
    return broadcast(matmul(x, weight), bias or ())


def matrix_chain(factors: Sequence[Outline], /) -> Sizes:
    """`matmul` of each with the next."""
    result: Sizes = factors[0]
    for factor in factors[1:]:
        result = matmul(result, factor)
    return result


def inner(x: Outline, y: Outline, /) -> Sizes:
    """The last axes go, unless one side is a single number."""
    if any(is_known(side) and all(size == 1 for size in side) for side in (x, y)):
        return broadcast(x, y)
    equal(x[-1], y[-1])
    return (*x[:-1], *y[:-1])


def kron(x: Outline, y: Outline, /) -> Sizes:
    """The sizes multiply, lined up at the last axis."""
    return tuple(a * b for a, b in itertools.zip_longest(x[::-1], y[::-1], fillvalue=1))[::-1]


def einsum(*operands: Outline, equation: str) -> Sizes:
    """Each label has one size, to which a 1 is broadcast."""
    inputs, arrow, output = equation.lower().replace(" ", "").replace("...", ".").partition("->")
    found: dict[str, list[Sizes]] = collections.defaultdict(list)
    for term, operand in zip(inputs.split(","), operands, strict=True):
        sizes = iter(operand)
        for label in term:
            found[label].append(tuple(itertools.islice(sizes, len(operand) - len(term) + 1 if label == "." else 1)))
    if not arrow:
        output = "." + "".join(sorted(label for label in found if label != "." and len(found[label]) == 1))
    common = {label: broadcast(*seen) for label, seen in found.items()}
    return tuple(size for label in output for size in common.get(label, ()))


def tensordot(x: Outline, y: Outline, /, axes: Any) -> Sizes:
    """The paired axes go."""
    axes = nested.replace(Outline, lambda given: given.numbers().tolist(), axes)
    if not isinstance(axes, (list, tuple)):
        axes = [list(range(len(x) - axes, len(x))), list(range(axes))]
    elif not axes or not isinstance(axes[0], (list, tuple)):
        axes = [axes]
    of_x, of_y = list(axes[0]), list(axes[1] if len(axes) > 1 else [])
    of_x, of_y = of_x + of_y[len(of_x) :], of_y + of_x[len(of_y) :]
    for left, right in zip(of_x, of_y):
        broadcast(x[left:][:1], y[right:][:1])
    gone = [{axis % len(side) for axis in paired} for side, paired in ((x, of_x), (y, of_y))]
    return tuple(size for side, paired in zip((x, y), gone) for at, size in enumerate(side) if at not in paired)


def solve(matrices: Outline, sides: Outline, /, left: bool = True) -> Sizes:
    """The shape of the right sides. These may be vectors, which torch tells from their shape."""
    if left and len(sides) == 1:
        return (*matrices[:-2], equal(*matrices[-2:], sides[0]))
    if left and len(sides) == len(matrices) - 1 and sides == matrices[:-1]:
        return sides
    return signature("... n n, ... n k -> ... n k" if left else "... n n, ... k n -> ... k n")(matrices, sides)[0]


def qr(x: Outline, /, mode: str) -> list[Sizes]:
    """Q and R, or R alone."""
    *batch, rows, columns = x
    shared = rows if mode == "complete" else follows(rows, columns)
    return [(*batch, rows, shared), (*batch, shared, columns)][mode == "r" :]


def svd(x: Outline, /, full_matrices: bool) -> list[Sizes]:
    """U, S and VH."""
    pattern = "... m m, ... f(m+n), ... n n" if full_matrices else "... m f(m+n), ... f(m+n), ... f(m+n) n"
    return signature(f"... m n -> {pattern}")(x)


def covariance(*tensors: Outline, rowvar: bool) -> Sizes | None:
    """A square with a side for each variable, or one number for a single one."""
    x, *weights = tensors
    variables, samples = (1, x[0]) if len(x) == 1 else x if rowvar else x[::-1]
    for one in weights:
        pin(one[0], samples)
        pin(samples, one[0])
    return () if is_known(variables) and variables == 1 else (variables, variables)


def product_with_addend(addend: Outline, x: Outline, y: Outline, /) -> Sizes:
    """`matmul` of equally long batches."""
    for size in addend:
        pin(size, 1)
    return (*alike(x[:-2], y[:-2]), *matmul(x[-2:], y[-2:]))


def outer(x: Outline, y: Outline, /) -> Sizes:
    """A row for each element of one, and a column for each of the other."""
    return follows(x), follows(y)


def cross(x: Outline, y: Outline, /, axis: int | None) -> Sizes:
    """Equal shapes, with a size of 3 on one axis."""
    shape = alike(x, y)
    if axis not in (None, 9):
        return replaced(shape, axis, equal(shape[axis], 3))
    for size in shape:
        pin(size, 3)
    return shape


def matrix_rank(x: Outline, /, *tensors: Outline, hermitian: bool) -> Sizes:
    """A number for each matrix and tolerance."""
    if hermitian:
        equal(*x[-2:])
    return broadcast(x[:-2], *tensors[1:])


def low_rank(*tensors: Outline, q: Size) -> list[Sizes]:
    """U, S and V, of a rank that by default follows from the sizes."""
    *batch, rows, columns = broadcast(*tensors)
    rank = follows(rows, columns) if q is None else q
    return [(*batch, rows, rank), (*batch, rank), (*batch, columns, rank)]


def lu_parts(x: Outline, pivots: Outline, /, unpack_ludata: bool, unpack_pivots: bool) -> list[Sizes]:
    """P, L and U, each empty unless it is asked for."""
    *batch, rows, columns = x
    alike(batch, pivots[:-1])
    pin(pivots[-1], min(filter(is_known, (rows, columns)), default=1))
    for size in (rows, columns):
        pin(size, pivots[-1])
    lower, upper = (*batch, rows, follows(rows, columns)), (*batch, follows(rows, columns), columns)
    return [(*batch, rows, rows) if unpack_pivots else (0,), *((lower, upper) if unpack_ludata else [(0,)] * 2)]


def lu_solution(sides: Outline, factors: Outline, pivots: Outline, /) -> Sizes:
    """The shape of the right sides."""
    return signature("... n k, ... n n, ... n -> ... n k")(sides, factors, pivots)[0]


def reflectors(x: Outline, factors: Outline, /) -> Sizes:
    """Tall matrices, with no more factors than columns."""
    pin(factors[-1], 1)
    pin(x[-1], factors[-1])
    return (*alike(x[:-2], factors[:-1]), *x[-2:])


def reflected(x: Outline, factors: Outline, y: Outline, /, left: bool, transpose: bool) -> Sizes:
    """`matmul` with `reflectors` on one side."""
    q = matrix_transpose(reflectors(x, factors)) if transpose else reflectors(x, factors)
    return matmul(q, y) if left else matmul(y, q)
