"""The sparse Tensor, and the decorator that makes ops on it."""

from __future__ import annotations

import copy
import functools
import math
from collections.abc import Callable
from typing import Any, NoReturn

import torch

from ..._core import errors, nested, place, printing
from ..._core.size import ElementCount, make_shape
from ..._core.tensor import Tensor, wrap
from ..._dispatch import placement
from ..._dispatch.arguments import Parameters, Unsuitable, converter
from ..._dispatch.translate import is_ours, translate
from .entries import Entries, ravel


def shared(values: torch.Tensor) -> torch.Tensor:
    """Another tensor on the same memory. torch's own views would require a gradient even under no_grad."""
    return values.view_as(values) if torch.is_grad_enabled() else values.detach()


def _of_values(name: str) -> property:
    """A member that is the same as that of the values."""
    return property(lambda x: getattr(x._values, name), lambda x, value: setattr(x._values, name, value))


def _on_values(name: str) -> Callable[..., Any]:
    """A method that converts the values and keeps the positions."""

    @functools.wraps(getattr(Tensor, name))
    def method(self: SparseTensor, *args: Any, **kwargs: Any) -> SparseTensor:
        values = getattr(self._values, name)(*args, **kwargs)
        return self if values is self._values else self._holding(values)

    return method


class SparseTensor(Tensor):
    """A Tensor in COO or CSR format. Its gradient state is that of its values, which are a dense Tensor."""

    def __init__(self, entries: Entries, values: Tensor | None = None) -> None:
        self._values = wrap(entries.values) if values is None else values
        own = self._values._t
        self._pattern = entries._replace(indices=place.send(entries.indices, own.device), values=own.new_empty(0))

    @property
    def _t(self) -> NoReturn:  # type: ignore[override]
        """Every dense op reads this, and so refuses a sparse tensor, as it does in Paddle."""
        raise errors.unimplemented(
            "This operation is for dense tensors, but received a sparse one.", "Use paddle.sparse, or to_dense()."
        )

    @property
    def _entries(self) -> Entries:
        return self._pattern.with_values(self._values._t)

    def _holding(self, values: Tensor) -> SparseTensor:
        return SparseTensor(self._pattern, values)

    def _indexing(self, name: str, is_csr: bool) -> Entries:
        if self._pattern.is_csr != is_csr:
            raise errors.fatal(f"{name}() needs a sparse tensor in {'CSR' if is_csr else 'COO'} format.")
        return self._pattern

    @property
    def shape(self) -> list[int]:
        return make_shape(torch.Size(self._pattern.shape))

    @property
    def ndim(self) -> int:
        return len(self._pattern.shape)

    @property
    def size(self) -> ElementCount:
        return ElementCount.of(torch.Size(self._pattern.shape))

    @property
    def grad(self) -> Any:
        """The gradient at the stored positions, in this tensor's format, or None."""
        gradient = self._values._grad_ivar()
        return None if gradient is None else self._holding(gradient)

    @grad.setter
    def grad(self, value: Tensor | None) -> None:
        self._values.grad = None if value is None else self._picked_from(value)

    def _picked_from(self, other: Tensor) -> Tensor:
        """The elements of a sparse or dense tensor at this one's positions."""
        own = self._pattern
        if tuple(other.shape) != own.shape:
            raise errors.invalid_argument(f"The gradient must be a Tensor of shape {list(own.shape)}.")
        if not isinstance(other, SparseTensor):
            return wrap(other._t[tuple(own.indices.to(other._t.device))])
        own = own._replace(indices=own.indices.to(other._pattern.indices.device))
        return other._values if own.indices.equal(other._pattern.indices) else wrap(other._entries.at(own.keys()))

    def backward(self, grad_tensor: Tensor | None = None, retain_graph: bool = False, **options: Any) -> None:
        """Accumulate gradients, starting from ones at the stored positions by default."""
        self._values.backward(None if grad_tensor is None else self._picked_from(grad_tensor), retain_graph, **options)

    def register_hook(self, hook: Callable[[Tensor], Tensor | None]) -> Any:
        """Call `hook` with each sparse gradient. What it returns, if anything, replaces the gradient."""
        pattern = self._pattern  # Not `self`, which the hook would keep alive.

        def call(values: Tensor) -> Tensor | None:
            given = SparseTensor(pattern, values)
            returned = hook(given)
            return None if returned is None else given._picked_from(returned)

        return self._values.register_hook(call)

    def is_dense(self) -> bool:
        return False

    def is_sparse(self) -> bool:
        return True

    def is_sparse_coo(self) -> bool:
        return not self._pattern.is_csr

    def is_sparse_csr(self) -> bool:
        return self._pattern.is_csr

    def sparse_dim(self) -> int:
        return len(self._pattern.indices)

    def is_coalesced(self) -> bool:
        """Whether the indices are known to be sorted and free of repeats."""
        if self._pattern.is_csr:
            raise errors.invalid_type("is_coalesced() needs a sparse tensor in COO format.")
        return self._pattern.is_coalesced

    def nnz(self) -> int:
        """The number of stored entries."""
        return self._pattern.indices.shape[1]

    def values(self) -> Tensor:
        """The stored values, in this tensor's own memory."""
        values = shared(self._values._t)
        return wrap(values.view(()) if self._pattern.is_total else values)

    def indices(self) -> Tensor:
        """The coordinates of a COO tensor's entries, one row for each sparse axis."""
        own = self._indexing("indices", is_csr=False)
        return wrap((own.indices[0] if own.is_total else own.indices).to(own.index_dtype, copy=True))

    def cols(self) -> Tensor:
        """The column of each entry of a CSR tensor."""
        own = self._indexing("cols", is_csr=True)
        return wrap(own.indices[-1].to(own.index_dtype, copy=True))

    def crows(self) -> Tensor:
        """Where each row of a CSR tensor starts and the last one ends. Each matrix of a batch counts from 0."""
        own = self._indexing("crows", is_csr=True)
        *batch, rows, _ = own.shape
        counts = ravel(own.indices[:-1], own.shape[:-1]).bincount(minlength=math.prod(batch) * rows)
        ends = counts.view(math.prod(batch), rows).cumsum(1)
        return wrap(torch.constant_pad_nd(ends, (1, 0)).flatten().to(own.index_dtype))

    def to_dense(self) -> Tensor:
        """A dense Tensor with zeros where nothing is stored."""
        return wrap(self._entries.dense().contiguous())

    def to_sparse_coo(self, sparse_dim: int) -> Tensor:
        """The COO form. As in Paddle, a tensor that is sparse already keeps its number of sparse axes."""
        if not self._pattern.is_csr:
            return self
        return SparseTensor(self._entries.with_values(self._values._t.clone())._replace(is_csr=False))

    def to_sparse_csr(self) -> Tensor:
        """The CSR form of a matrix or a batch of matrices."""
        from .formats import to_csr

        return self if self._pattern.is_csr else to_csr(self)

    def coalesce(self, name: str | None = None) -> Tensor:
        """Sorted, with the values of a repeated position added up. As in Paddle, no gradient passes."""
        if self._pattern.is_csr:
            raise errors.unimplemented("coalesce() needs a sparse tensor in COO format.")
        return SparseTensor(self._entries.with_values(self._values._t.detach().clone()).coalesced())

    def copy_(self, other: Tensor, blocking: bool = True) -> Tensor:
        """Take the positions and values of another sparse tensor of the same format."""
        if not isinstance(other, SparseTensor) or other._pattern.is_csr != self._pattern.is_csr:
            raise errors.invalid_argument("The source of copy_ must be a sparse tensor of the same format.")
        self._values.copy_(other._values, blocking)
        self._pattern = SparseTensor(other._pattern, self._values)._pattern
        return self

    def __len__(self) -> int:
        return self._pattern.shape[0]

    def __str__(self) -> str:
        names = ("crows", "cols", "values") if self._pattern.is_csr else ("indices", "values")
        margin = " " * len("Tensor(")
        parts = [f"{n}={printing.format_values(getattr(self, n)()._t, len(f'{margin}{n}='))}" for n in names]
        head = f"shape={list(self.shape)}, dtype={self.dtype}, place={self.place}, stop_gradient={self.stop_gradient}"
        return "Tensor(" + f", \n{margin}".join([head, *parts]) + ")"

    def __format__(self, spec: str) -> str:
        return object.__format__(self, spec)

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return SparseTensor, (nested.replace(torch.Tensor, torch.Tensor.cpu, self._pattern), self._values)

    def __deepcopy__(self, memo: dict[int, Any]) -> Tensor:
        return self._holding(copy.deepcopy(self._values, memo))


for (
    _name
) in "dtype place device is_cuda element_size stop_gradient is_leaf grad_fn retain_grads clear_gradient".split():
    setattr(SparseTensor, _name, _of_values(_name))
for _name in "detach clone astype cast to cpu cuda _copy_to".split():
    setattr(SparseTensor, _name, _on_values(_name))


def _taking_sparse(annotation: str) -> Callable[[Any], Any]:
    convert = converter(annotation)

    def converted(value: Any) -> Any:
        if isinstance(value, SparseTensor) and "Entries" in annotation:
            return value._entries
        if annotation == "Entries":
            raise Unsuitable
        return convert(value)

    return converted


def sparse_op(kernel: Callable[..., Any]) -> Callable[..., Any]:
    """Like `@op`, for a kernel that takes and gives `Entries`. Such ops are not recorded in static programs."""
    parameters = Parameters(kernel, {}, _taking_sparse)

    def recover(error: Exception, values: Any, named: dict[str, Any]) -> Any:
        if placement.may_help(error, (values, named)):
            try:
                return placement.run_again(error, kernel, values, named, ())
            except Exception as again:
                error = again
        if is_ours(error):
            raise error
        given = [*zip(parameters.names, values), *named.items()]
        shown = [(name, _outline(value) if isinstance(value, Entries) else value) for name, value in given]
        raise translate(error, f"sparse.{kernel.__name__}", shown) from error

    @functools.wraps(kernel)
    def call(*args: Any, **kwargs: Any) -> Any:
        try:
            values, named = parameters.positional(args), parameters.keywords(kwargs)
        except Unsuitable:
            raise errors.unimplemented(parameters.complaint(args, kwargs).replace("Entries", "sparse")) from None
        try:
            result = kernel(*values, **named)
        except Exception as error:
            result = recover(error, values, named)
        if isinstance(result, Entries):
            return SparseTensor(result)
        return nested.replace(torch.Tensor, lambda part: wrap(part.contiguous()), result)

    return call


def _outline(x: Entries) -> torch.Tensor:
    """A tensor without memory that has the dtype and shape of `x`, for messages."""
    return torch.empty(x.shape, dtype=x.values.dtype, device="meta")
