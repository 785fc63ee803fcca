"""What scripts can ask of a row-sparse gradient."""

from __future__ import annotations

from typing import Any

from ... import _ir
from ..._core import errors
from ..._core.selected_rows import SelectedRowsTensor, wrap_gradient
from ..._core.tensor import Tensor, wrap
from ..._core.torch_private import sparse_entries
from ..._ir.scope import SelectedRows
from ..._ir.sizes import ShapeRule
from ..._ir.variable import Variable
from .. import rules
from ._attach import eager_member

__all__: list[str] = []

_SOME_ROWS = rules.signature("_ width -> _ width")


def _checked(x: Any, use: str) -> SelectedRowsTensor:
    if not isinstance(x, SelectedRowsTensor):
        raise errors.fatal(f"{use} needs the gradient of a sparse embedding, which is a tensor of selected rows.")
    return x


@eager_member
def is_selected_rows(self: Tensor) -> bool:
    """Whether this holds only some rows of a table, as the gradient of a sparse embedding does."""
    return isinstance(self, SelectedRowsTensor)


@eager_member
def rows(self: Tensor) -> list[int]:
    """The row of the table that each stored row adds to."""
    return sparse_entries(_checked(self, "rows()")._sparse)[0].tolist()


@eager_member
def get_selected_rows(self: Tensor) -> SelectedRows:
    """The row numbers, height and values, in the form that a Scope holds."""
    selected = SelectedRows(rows(self), len(self._stored))
    selected.get_tensor().value = _get_tensor_from_selected_rows(self)
    return selected


@eager_member
def _get_tensor_from_selected_rows(self: Tensor) -> Tensor:
    return wrap(_checked(self, "get_tensor_from_selected_rows")._values)


def merge_selected_rows(x: Any, name: str | None = None) -> Any:
    """The same table with each row stored once, in order."""
    if isinstance(x, Variable):
        return _ir.record.record("merge_selected_rows", merge_selected_rows, (x,), {}, shape_rule=ShapeRule(rules.same))
    return wrap_gradient(x._stored.coalesce() if x._stored.is_sparse else x._t.clone())


def get_tensor_from_selected_rows(x: Any, name: str | None = None) -> Any:
    """A dense copy of the stored rows alone. A dense table stores them all."""
    if isinstance(x, Variable):
        return _ir.record.record(
            "get_tensor_from_selected_rows", get_tensor_from_selected_rows, (x,), {}, shape_rule=ShapeRule(_SOME_ROWS)
        )
    return wrap((x._values if isinstance(x, SelectedRowsTensor) else x._t).clone())
