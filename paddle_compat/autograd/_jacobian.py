"""Jacobians and Hessians of tensors that are already computed. Each row is differentiated when it is first read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from .._core import errors
from .._core.tensor import Tensor
from .._ops.creation import zeros_like
from .._ops.manipulation import concat, stack
from ._backward import grad
from ._grad_mode import enable_grad


def as_tuple(value: Any) -> tuple[Any, ...]:
    """One tensor or a sequence of them, as a tuple."""
    return tuple(value) if isinstance(value, (list, tuple)) else (value,)


def each(function: Callable[[Any], Any], value: Any) -> Any:
    """`function` of one tensor, or a tuple of its results for a sequence."""
    return tuple(map(function, value)) if isinstance(value, (list, tuple)) else function(value)


def gradients_or_zeros(ys: Any, xs: Any, seeds: Any = None) -> Any:
    """Gradients that can be differentiated again, in the form of `xs`. An unused input gets zeros."""

    def filled(gradient: Tensor | None, x: Tensor) -> Tensor:
        if gradient is None:
            gradient = zeros_like(x)
            gradient.stop_gradient = x.stop_gradient
        return gradient

    remaining = iter(grad(ys, xs, seeds, create_graph=True, allow_unused=True))
    return each(lambda x: filled(next(remaining), x), xs)


def joined(tensors: Any, is_batched: bool) -> Any:
    """The tensors' elements in one vector, or in one vector per sample."""
    return concat([tensor.reshape([0, -1] if is_batched else [-1]) for tensor in as_tuple(tensors)], -1)


class LazyRows:
    """The matrix, or batch of matrices, of the derivatives of all elements of `ys` by all elements of `xs`."""

    def __init__(self, ys: Any, xs: Any, is_batched: bool) -> None:
        with enable_grad():
            self._ys, self._xs, self._is_batched = joined(ys, is_batched), xs, is_batched
        self.shape = (*self._ys.shape, joined(xs, is_batched).shape[-1])
        self._rows: dict[int, Tensor] = {}

    def _row(self, index: int) -> Any:
        if index not in self._rows:
            with enable_grad():
                self._rows[index] = joined(gradients_or_zeros(self._ys[..., index], self._xs), self._is_batched)
        return self._rows[index]

    def __getitem__(self, indexes: Any) -> Tensor:
        *batch, rows, columns = padded(indexes, len(self.shape))
        count = self.shape[-2]
        if isinstance(rows, slice):
            matrix = stack([self._row(index) for index in range(count)[rows]], -2)
            return matrix[(*batch, slice(None), columns)]
        if not -count <= rows < count:
            raise errors.out_of_range(f"Row {rows} is outside a Jacobian of {count} rows.")
        return self._row(rows % count)[(*batch, columns)]


def padded(indexes: Any, rank: int) -> list[Any]:
    """One int or slice for each axis."""
    given = as_tuple(indexes)
    if any(index is Ellipsis for index in given) or rank == 0:
        raise IndexError("A Jacobian takes no Ellipsis as an index, and one without axes takes no index at all.")
    if len(given) > rank or not all(isinstance(index, slice) or hasattr(index, "__index__") for index in given):
        raise TypeError(f"A Jacobian takes up to {rank} ints and slices as its index, but received {indexes}")
    return [index if isinstance(index, slice) else int(index) for index in given] + [slice(None)] * (rank - len(given))


def _on_whole(operator: str) -> Callable[[Jacobian, Any], Tensor]:
    return lambda self, other: getattr(self._whole(), operator)(
        other._whole() if isinstance(other, Jacobian) else other
    )


class Jacobian:
    """The derivatives of one tensor by another. Index it for a part; any other use of it computes the whole."""

    def __init__(self, ys: Tensor, xs: Tensor, is_batched: bool = False) -> None:
        for name, tensor in (("xs", xs), ("ys", ys)):
            if tensor.ndim - is_batched not in (0, 1):
                raise ValueError(f"{name}.ndim should be {is_batched:d} or {is_batched + 1}, but got {tensor.ndim}")
        self._matrix = LazyRows(ys, xs, is_batched)
        # A scalar, or a batch of scalars, contributes no axis.
        self._shown = [True] * is_batched + [ys.ndim > is_batched, xs.ndim > is_batched]
        self.shape = [size for size, is_shown in zip(self._matrix.shape, self._shown) if is_shown]

    def __getitem__(self, indexes: Any) -> Tensor:
        given = iter(padded(indexes, len(self.shape)))
        return self._matrix[tuple(next(given) if is_shown else 0 for is_shown in self._shown)]

    def _whole(self) -> Tensor:
        return self[:] if self.shape else self._matrix[0, 0]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._whole(), name)

    __add__ = _on_whole("__add__")
    __sub__ = _on_whole("__sub__")
    __mul__ = _on_whole("__mul__")
    __truediv__ = _on_whole("__truediv__")
    __floordiv__ = _on_whole("__floordiv__")
    __mod__ = _on_whole("__mod__")
    __pow__ = _on_whole("__pow__")
    __matmul__ = _on_whole("__matmul__")


class Hessian(Jacobian):
    """The Jacobian of a gradient."""


def _is_batched(batch_axis: int | None) -> bool:
    if batch_axis not in (None, 0):
        raise ValueError(f"batch_axis should be None or 0, but got {batch_axis}.")
    return batch_axis is not None


def jacobian(ys: Tensor | Sequence[Tensor], xs: Tensor | Sequence[Tensor], batch_axis: int | None = None) -> Any:
    """The lazy Jacobian of scalars or vectors, or of batches of them. Each sequence adds a level of tuples."""
    is_batched = _is_batched(batch_axis)
    return each(lambda y: each(lambda x: Jacobian(y, x, is_batched), xs), ys)


def hessian(ys: Tensor, xs: Tensor | Sequence[Tensor], batch_axis: int | None = None) -> Any:
    """The lazy Hessian of one number, or of one per sample. A sequence of inputs gives a tuple of tuples."""
    is_batched = _is_batched(batch_axis)
    if any(size != 1 for size in ys.shape[is_batched:]):
        raise ValueError(f"ys must hold one number, or with batch_axis one per sample, but has shape {list(ys.shape)}")
    return each(lambda first: each(lambda x: Hessian(first, x, is_batched), xs), gradients_or_zeros(ys, xs))
