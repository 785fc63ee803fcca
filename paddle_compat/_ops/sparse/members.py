"""What a dense Tensor answers to the members of sparse ones. `SparseTensor` overrides them all."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NoReturn

from ..._core import errors
from ..._core.tensor import Tensor
from ..members._attach import eager_member, member


@eager_member
def to_sparse_coo(self: Tensor, sparse_dim: int) -> Tensor:
    """The COO form, whose indices cover the first `sparse_dim` axes. Slices of zeros are left out."""
    from .formats import dense_to_coo

    return dense_to_coo(self, sparse_dim)


@eager_member
def to_sparse_csr(self: Tensor) -> Tensor:
    """The CSR form of a matrix or a batch of matrices."""
    from .formats import to_csr

    return to_csr(to_sparse_coo(self, self.ndim))


@member
def is_sparse(self: Any) -> bool:
    """Whether only some elements are stored."""
    return False


@member
def is_sparse_coo(self: Any) -> bool:
    """Whether the elements are stored with their coordinates."""
    return False


@member
def is_sparse_csr(self: Any) -> bool:
    """Whether the elements are stored as compressed rows."""
    return False


@member
def is_same_shape(self: Any, y: Any) -> bool:
    """Whether two tensors, sparse or dense, have one shape."""
    return list(self.shape) == list(y.shape)


@eager_member
def sparse_dim(self: Tensor) -> int:
    """How many leading axes are sparse."""
    return 0


@eager_member
def dense_dim(self: Tensor) -> int:
    """How many trailing axes are dense."""
    return self.ndim - self.sparse_dim()


def _only_for_sparse(refusal: Callable[[str], Exception], name: str) -> None:
    def refuse(self: Tensor, *args: Any, **kwargs: Any) -> NoReturn:
        raise refusal(f"{name}() needs a sparse tensor, but this one is dense.")

    refuse.__name__, refuse.__doc__ = name, "Only for sparse tensors."
    eager_member(refuse)


for _name in ("to_dense", "values", "coalesce"):
    _only_for_sparse(errors.unimplemented, _name)
for _name in ("indices", "crows", "cols", "nnz"):
    _only_for_sparse(errors.fatal, _name)
_only_for_sparse(errors.invalid_type, "is_coalesced")
