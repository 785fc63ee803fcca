"""A row-sparse gradient as scripts see it."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch

from . import row_sparse
from .dtype import FROM_TORCH, DType
from .size import ElementCount, make_shape
from .tensor import Tensor, wrap
from .torch_private import sparse_entries, version

_new = object.__new__


class SelectedRowsTensor(Tensor):
    """As in Paddle, `shape` and `numpy()` are those of the stored rows. Ops, of which Paddle has few, get the table."""

    __slots__ = ()
    _sparse: torch.Tensor
    _table: tuple[int, torch.Tensor] | None = None

    @property
    def _t(self) -> torch.Tensor:
        if self._table is None or self._table[0] != version(self._sparse):
            self._table = version(self._sparse), self._sparse.to_dense()
        return self._table[1]

    @_t.setter
    def _t(self, value: torch.Tensor) -> None:
        del self._sparse
        vars(self).pop("_table", None)
        self.__class__ = Tensor  # type: ignore[assignment]
        self._t = value

    def _write_back(self, counted: bool = True) -> None:
        with torch.no_grad():
            self._sparse.copy_(row_sparse.like(self._sparse, self._t.detach()))

    @property
    def _stored(self) -> torch.Tensor:
        return self._sparse

    @property
    def _values(self) -> torch.Tensor:
        return sparse_entries(self._sparse)[1]

    @property
    def shape(self) -> list[int]:
        return make_shape(self._values.shape)

    @property
    def dtype(self) -> DType:
        return FROM_TORCH[self._sparse.dtype]

    @property
    def size(self) -> ElementCount:
        return ElementCount.of(self._values.shape)

    @property
    def stop_gradient(self) -> bool:
        return not (self._sparse.requires_grad or self._claims_gradient)

    @stop_gradient.setter
    def stop_gradient(self, stop: bool) -> None:
        self._claims_gradient = not stop
        if stop and self._sparse.requires_grad:
            self._sparse, self._table = self._sparse.detach(), None

    def numpy(self, set_to_1d: bool = True, /, *, force: bool = False) -> np.ndarray:
        """A copy of the stored rows."""
        return wrap(self._values).numpy(set_to_1d, force=force)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.asarray(self.numpy(), dtype)

    def tolist(self) -> Any:
        """The stored rows as nested lists."""
        return self._values.tolist()

    def __str__(self) -> str:
        return str(wrap(self._values))

    def __mul__(self, other: Any) -> Any:
        return self.scale(other) if isinstance(other, (int, float)) else self.multiply(other)

    __rmul__ = __mul__

    def detach(self) -> Tensor:
        """The same rows, passing no gradient."""
        return wrap_gradient(self._sparse.detach() if self._sparse.requires_grad else self._sparse)

    def _own_attributes(self) -> dict[str, Any]:
        return {key: value for key, value in super()._own_attributes().items() if key not in ("_sparse", "_table")}

    def _stored_type(self) -> type[Tensor]:
        return Tensor


def copy_gradient(gradient: Tensor) -> Tensor:
    """A copy in the same form, dense or row-sparse."""
    return wrap_gradient(gradient._stored.clone())


def wrap_gradient(value: torch.Tensor) -> Tensor:
    """`wrap`, for a gradient that may be row-sparse."""
    if not value.is_sparse:
        return wrap(value)
    tensor = _new(SelectedRowsTensor)
    tensor._sparse = value
    return tensor
