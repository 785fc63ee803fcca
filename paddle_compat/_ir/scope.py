"""Scopes hold the values of persistable variables between runs."""

from __future__ import annotations

import contextlib
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np
import torch

from .._core import arrays, errors
from .._core import place as places
from .._core.dtype import DType, to_torch
from .._core.tensor import Tensor, wrap

# "Level of detail": the offsets at which fluid's variable-length sequences lie in the rows of one tensor.
# While a program runs, a Tensor that holds such sequences has them as `_lod`.
Lod: TypeAlias = list[list[int]]


class DenseTensor:
    """A slot for one tensor, read with `np.array(slot)` and written with `set`."""

    def __init__(self, value: Tensor | Sequence[Sequence[int]] | None = None) -> None:
        """Scripts give the lengths of the sequences that it is going to hold."""
        self.value = value if isinstance(value, Tensor) else None
        self._lod: Lod = getattr(value, "_lod", [])
        self._dims = [0]
        if isinstance(value, Sequence):
            self.set_recursive_sequence_lengths(value)

    def lod(self) -> Lod:
        """Where each sequence starts, for each level of nesting."""
        return [list(level) for level in self._lod]

    def set_lod(self, lod: Sequence[Sequence[int]]) -> None:
        """Say where each sequence starts, and where the last ends."""
        self._lod = [[int(offset) for offset in level] for level in lod]

    def recursive_sequence_lengths(self) -> list[list[int]]:
        """The length of each sequence, for each level of nesting."""
        return [[end - start for start, end in itertools.pairwise(level)] for level in self._lod]

    def set_recursive_sequence_lengths(self, recursive_sequence_lengths: Sequence[Sequence[int]]) -> None:
        """Say how long each sequence is."""
        levels = [list(level) for level in recursive_sequence_lengths]
        if any(sum(outer) != len(inner) for outer, inner in itertools.pairwise(levels)):
            raise errors.invalid_argument(f"The lengths of each level must add up to the size of the next: {levels}.")
        self.set_lod([[0, *itertools.accumulate(level)] for level in levels])

    def has_valid_recursive_sequence_lengths(self) -> bool:
        """Whether each level's lengths add up to the size of the level below."""
        below = [*(len(level) - 1 for level in self._lod[1:]), self.shape()[0]]
        return all(level[-1] == size for level, size in zip(self._lod, below))

    def _is_initialized(self) -> bool:
        return self.value is not None

    def _held(self) -> Tensor:
        if self.value is None:
            raise errors.precondition_not_met("This tensor has no value yet.", "Run the startup program first.")
        return self.value

    def _with_lod(self) -> Tensor:
        tensor = wrap(self._held()._t)
        vars(tensor).update({"_lod": self.lod()} if self._lod else {})
        return tensor

    def set(self, array: Any, place: Any, zero_copy: bool = False) -> None:
        """Hold a copy of the array, on `place`."""
        self.value = wrap(arrays.from_numpy(np.asarray(array)).to(places.to_torch(place)))

    def shape(self) -> list[int]:
        """The size of each axis."""
        return list(self._dims) if self.value is None else list(self.value.shape)

    _get_dims = shape

    def _set_dims(self, dims: Sequence[int], /) -> None:
        """Keep the values in another shape, or if their number differs, wait for new ones."""
        self._dims = list(dims)
        fits = self.value is not None and self._numel() == math.prod(dims)
        self.value = wrap(self._held()._t.detach().reshape(self._dims)) if fits else None

    def _mutable_data(self, place: Any, dtype: Any, /) -> int:
        kind, device = to_torch(dtype), places.to_torch(place)
        if self.value is None or (self.value._t.dtype, self.value._t.device) != (kind, device):
            self.value = wrap(torch.zeros(self.shape(), dtype=kind, device=device))
        return self._ptr()

    def _alloc_float(self, place: Any, /) -> None:
        self._mutable_data(place, "float32")

    def _alloc_double(self, place: Any, /) -> None:
        self._mutable_data(place, "float64")

    def _alloc_int(self, place: Any, /) -> None:
        self._mutable_data(place, "int32")

    def _get_float_element(self, offset: int, /) -> Any:
        return self._held()._t.flatten()[offset].item()

    def _set_float_element(self, offset: int, value: Any, /) -> None:
        self._held()._t.data.view(-1)[offset] = value

    _get_double_element = _get_complex64_element = _get_complex128_element = _get_float_element
    _set_double_element = _set_complex64_element = _set_complex128_element = _set_float_element

    def _numel(self) -> int:
        return math.prod(self.shape())

    def _ptr(self) -> int:
        return self._held()._t.data_ptr()

    def _slice(self, begin: int, end: int, /) -> DenseTensor:
        return DenseTensor(wrap(self._held()._t.detach()[begin:end]))

    def _to_dlpack(self) -> Any:
        return torch.to_dlpack(self._held()._t.detach())

    def _as_type(self, dtype: Any, /) -> DenseTensor:
        return DenseTensor(wrap(self._held()._t.detach().to(to_torch(dtype), copy=True)))

    def _copy_from(self, tensor: DenseTensor, place: Any, batch_size: int = -1) -> None:
        self.set(np.asarray(tensor)[: batch_size if batch_size > 0 else None] if tensor.shape() else tensor, place)

    def _clear(self) -> None:
        self.value = None

    def _copy(self, place: Any, /) -> DenseTensor:
        twin = DenseTensor(wrap(self._held()._t.detach().to(places.to_torch(place), copy=True)))
        twin.set_lod(self._lod)
        return twin

    def _share_data_with(self, other: DenseTensor, /) -> DenseTensor:
        self.value = wrap(other._held()._t.detach())
        return self

    def __getitem__(self, index: Any) -> DenseTensor:
        """Part of the values. An integer keeps its axis, as a slice of one."""
        parts = index if isinstance(index, tuple) else (index,)
        if any(isinstance(at, int) and not -size <= at < size for at, size in zip(parts, self.shape())):
            raise IndexError(f"The index {index} is outside the shape {self.shape()}.")
        value = self._held()._t.detach()
        for axis, at in enumerate(parts):
            chosen = [at % value.shape[axis]] if isinstance(at, int) else range(value.shape[axis])[at]
            value = value.index_select(axis, torch.tensor(chosen, dtype=torch.int64, device=value.device))
        return DenseTensor(wrap(value))

    def _dtype(self) -> DType:
        return self._held().dtype

    def _place(self) -> places.Place:
        return self._held().place

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return self._held().__array__(dtype)


class SelectedRows:
    """Some rows of a matrix of `height` rows: their numbers, and a dense tensor of their values."""

    def __init__(self, rows: Sequence[int] = (), height: int = 0) -> None:
        self._rows, self._height, self._tensor = list(rows), height, DenseTensor()

    def get_tensor(self) -> DenseTensor:
        """The values of the selected rows."""
        return self._tensor

    def rows(self) -> list[int]:
        """The numbers of the selected rows."""
        return list(self._rows)

    def set_rows(self, rows: Sequence[int]) -> None:
        """Say which rows the values belong to."""
        self._rows = [int(row) for row in rows]

    def numel(self) -> int:
        """The number of stored values."""
        return self._tensor._numel()

    def sync_index(self) -> None:
        """Has no effect: rows are looked up in their list itself."""

    def height(self) -> int:
        """The number of rows in the whole matrix."""
        return self._height

    def set_height(self, height: int) -> None:
        """Set the number of rows in the whole matrix."""
        self._height = int(height)


class LoDTensorArray(list[DenseTensor]):
    """A list of tensors, as a fetched array is."""


_Content = TypeVar("_Content", DenseTensor, SelectedRows, LoDTensorArray)


class ScopeVariable:
    """One name in a Scope. The first getter that is called decides what it holds."""

    def __init__(self) -> None:
        self.content: DenseTensor | SelectedRows | LoDTensorArray | None = None

    def _as(self, kind: type[_Content]) -> _Content:
        if self.content is None:
            self.content = kind()
        if not isinstance(self.content, kind):
            raise errors.invalid_argument(f"This variable holds {type(self.content).__name__}, not {kind.__name__}.")
        return self.content

    def get_tensor(self) -> DenseTensor:
        """The dense tensor that this variable holds."""
        return self._as(DenseTensor)

    def get_selected_rows(self) -> SelectedRows:
        """The selected rows that this variable holds."""
        return self._as(SelectedRows)

    def get_lod_tensor_array(self) -> LoDTensorArray:
        """The list of tensors that this variable holds."""
        return self._as(LoDTensorArray)

    get_dense_tensor_array = get_fetch_list = get_lod_tensor_array


class Scope:
    """Values by name. A child scope also sees its parent's."""

    def __init__(self) -> None:
        self._variables: dict[str, ScopeVariable] = {}
        self._parent: Scope | None = None

    def var(self, name: str) -> ScopeVariable:
        """This scope's variable of that name, created if need be."""
        return self._variables.setdefault(name, ScopeVariable())

    def find_var(self, name: str) -> ScopeVariable | None:
        """The variable of that name, here or in an ancestor, or None."""
        return self._variables.get(name) or (self._parent.find_var(name) if self._parent else None)

    def new_scope(self) -> Scope:
        """A child of this scope."""
        child = Scope()
        child._parent = self
        return child

    def drop_kids(self) -> None:
        """Has no effect: a child is freed when nothing refers to it."""

    def local_var_names(self) -> list[str]:
        """The names in this scope itself."""
        return list(self._variables)

    def size(self) -> int:
        """The number of variables in this scope itself."""
        return len(self._variables)

    def erase(self, names: Sequence[str]) -> None:
        """Forget these variables."""
        for name in names:
            self._variables.pop(name, None)


_global_scope = Scope()


def global_scope() -> Scope:
    """The scope that an Executor uses unless it is given another."""
    return _global_scope


@contextlib.contextmanager
def scope_guard(scope: Scope) -> Iterator[None]:
    """Make `scope` the global scope inside the block."""
    global _global_scope
    previous, _global_scope = _global_scope, scope
    try:
        yield
    finally:
        _global_scope = previous
