"""Arithmetic as Paddle 1 and 2 saved it: operands that line up at an axis, and integers that stay integers."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .... import linalg
from .... import tensor as ops
from ...._core import errors
from ...._dispatch import op
from ...._ops import rules
from ...._ops.elementwise._shared import round_halves_away
from ....nn import _by_name
from ....nn import functional as F
from ...calls import Call, Tensor, call
from ...op_type import PROGRAM_DESC
from ..elementwise import is_integer
from .tensors import as_matrix


def _starting_at(part: Tensor, whole: Tensor, axis: int) -> Any:
    missing = whole.ndim - part.ndim - axis
    if axis < 0 or any(size != 1 for size in part.shape[whole.ndim - axis :]):  # Sizes of 1 may reach past the end.
        raise errors.invalid_argument(f"The shape {list(part.shape)} does not fit at axis {axis} of {whole.ndim} axes.")
    if missing <= 0:
        return Call(ops.squeeze, (part, list(range(missing, 0))), {}, part.shape[:missing]) if missing else part
    return Call(ops.unsqueeze, (part, list(range(part.ndim, part.ndim + missing))), {}, [*part.shape, *[1] * missing])


def lined_up(x: Tensor, y: Tensor, axis: int) -> tuple[Any, Any]:
    """The operands, where that with fewer axes starts at `axis` of the other. At -1 they end together, as in NumPy."""
    if axis == -1 or x.ndim == y.ndim or not (x.ndim and y.ndim):
        return x, y
    return (x, _starting_at(y, x, axis)) if x.ndim > y.ndim else (_starting_at(x, y, axis), y)


def _binary(name: str, function: Callable[..., Tensor]) -> None:
    @PROGRAM_DESC.kernel(names=name)
    def binary(X: Tensor, Y: Tensor, *, axis: int = -1) -> Call:
        options = {"rounding_mode": "trunc"} if function is ops.divide and is_integer(X) else {}
        return call(function, *lined_up(X, Y, axis if axis >= -1 else abs(X.ndim - Y.ndim) + axis + 1), **options)


_ELEMENTWISE = {
    "add": ops.add, "sub": ops.subtract, "mul": ops.multiply, "div": ops.divide, "pow": ops.pow, "mod": ops.remainder,
    "max": ops.maximum, "min": ops.minimum, "floordiv": ops.floor_divide, "fmax": ops.fmax, "fmin": ops.fmin,
    "heaviside": ops.heaviside,
}  # fmt: skip
for _name, _function in _ELEMENTWISE.items():
    _binary(f"elementwise_{_name}", _function)
_binary("grad_add", ops.add)
for _name in ("equal", "not_equal", "less_than", "less_equal", "greater_than", "greater_equal"):
    _binary(_name, getattr(ops, _name))


@op(method=False, shape=rules.same)
def round_halves_outwards(x: Tensor) -> Tensor:
    return round_halves_away(x)


PROGRAM_DESC.relay("round", round_halves_outwards, "X")
PROGRAM_DESC.relay("minus", ops.subtract, "X Y")


def scaled_matmul(x: Tensor, y: Tensor, transpose_x: bool, transpose_y: bool, alpha: float) -> Tensor:
    """A vector counts as a row on the left and a column on the right, also when it is transposed."""
    left = ops.unsqueeze(x, 0) if x.ndim == 1 else x
    right = ops.unsqueeze(y, 1) if y.ndim == 1 else y
    product = ops.matmul(left, right, transpose_x, transpose_y)
    added = [axis for axis, one in ((-2, x), (-1, y)) if one.ndim == 1 and product.shape[axis] == 1]
    product = ops.squeeze(product, added) if added else product
    return product if alpha == 1 else ops.scale(product, alpha)


def _matmul_by_heads(x: Tensor, y: Tensor, transpose_x: bool, transpose_y: bool, alpha: float, heads: int) -> Tensor:
    """Each head has a share of the columns of `x`, and one of the rows of `y`, or if it has fewer, of its columns."""
    x, y = (ops.matrix_transpose(one) if turned else one for one, turned in ((x, transpose_x), (y, transpose_y)))
    pairs = zip(ops.split(x, heads, -1), ops.split(y, heads, -2 if x.shape[-1] == y.shape[-2] else -1))
    return ops.scale(ops.concat([ops.matmul(*pair) for pair in pairs], -1), alpha)


@PROGRAM_DESC.kernel()
def matmul(X: Tensor, Y: Tensor, *, transpose_X: bool, transpose_Y: bool, alpha: float, head_number: int) -> Call:
    if head_number > 1:
        return call(_matmul_by_heads, X, Y, transpose_X, transpose_Y, alpha, head_number)
    if alpha == 1 and min(X.ndim, Y.ndim) > 1:
        return call(ops.matmul, X, Y, transpose_X, transpose_Y)
    return call(scaled_matmul, X, Y, transpose_X, transpose_Y, alpha)


def _as_matrices(x: Tensor, y: Tensor, x_split: int, y_split: int) -> Tensor:
    product = ops.matmul(ops.flatten(x, x_split), as_matrix(y, y_split))
    return product if y.ndim - y_split == 1 else ops.reshape(product, [*[0] * x_split, *y.shape[y_split:]])


@PROGRAM_DESC.kernel()
def mul(X: Tensor, Y: Tensor, *, x_num_col_dims: int, y_num_col_dims: int) -> Call:
    if X.ndim == x_num_col_dims + 1 and Y.ndim == 2:
        return call(ops.matmul, X, Y)
    return call(_as_matrices, X, Y, x_num_col_dims, y_num_col_dims)


@PROGRAM_DESC.kernel()
def fc(Input: Tensor, W: Tensor, Bias: Tensor | None, *, in_num_col_dims: int, activation_type: str) -> Tensor:
    out = F.linear(ops.flatten(Input, in_num_col_dims), W, None if Bias is None else ops.flatten(Bias))
    return getattr(F, activation_type)(out) if activation_type else out


@PROGRAM_DESC.kernel()
def matrix_rank(X: Tensor, TolTensor: Tensor | None, *, tol: float, hermitian: bool, use_default_tol: bool) -> Tensor:
    limit = TolTensor if TolTensor is not None else None if use_default_tol else tol
    return ops.cast(linalg.matrix_rank(X, limit, hermitian), "int32")


@PROGRAM_DESC.kernel()
def relu6(X: Tensor, *, threshold: float) -> Call:
    return call(F.relu6, X) if threshold == 6 else call(F.hardtanh, X, 0.0, threshold)


def _swish(x: Tensor, beta: float) -> Tensor:
    return x * F.sigmoid(x * beta)


@PROGRAM_DESC.kernel()
def swish(X: Tensor, *, beta: float) -> Call:
    return call(F.swish, X) if beta == 1 else call(_swish, X, beta)


def _hard_swish(x: Tensor, threshold: float, scale: float, offset: float) -> Tensor:
    return x * F.hardtanh(x + offset, 0.0, threshold) / scale


@PROGRAM_DESC.kernel()
def hard_swish(X: Tensor, *, threshold: float, scale: float, offset: float) -> Call:
    if (threshold, scale, offset) == (6, 6, 3):
        return call(F.hardswish, X)
    return call(_hard_swish, X, threshold, scale, offset)


@PROGRAM_DESC.kernel()
def soft_relu(X: Tensor, *, threshold: float) -> Tensor:
    return _by_name.soft_relu(X, threshold)


@PROGRAM_DESC.kernel(ignores="axis")
def equal_reduce(X: Tensor, Y: Tensor) -> Tensor:
    return ops.reshape(ops.all(ops.equal(X, Y)), [1])


@PROGRAM_DESC.kernel()
def isfinite(X: Tensor) -> Tensor:
    return ops.reshape(ops.all(ops.isfinite(X)), [1])


@PROGRAM_DESC.kernel()
def isinf(X: Tensor) -> Tensor:
    return ops.reshape(ops.any(ops.isinf(X)), [1])


@PROGRAM_DESC.kernel()
def isnan(X: Tensor) -> Tensor:
    return ops.reshape(ops.any(ops.isnan(X)), [1])
