"""The few ops that keep a row-sparse gradient row-sparse, by working on its stored rows alone."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, Literal, TypeAlias

import torch

from .._core import nested, row_sparse
from .._core.selected_rows import SelectedRowsTensor, wrap_gradient
from .._core.tensor import Tensor, wrap
from .._core.torch_private import sparse_entries

# Whether an op works on the rows as they are stored, on their sums, or adds up a list of gradients.
Rows: TypeAlias = Literal["stored", "merged", "summed"]


def _is_plain_rows(value: Any) -> bool:
    return type(value) is SelectedRowsTensor and not value._stored.requires_grad


def keeping_rows(call: Callable[..., Any], how: Rows) -> Callable[..., Any]:
    """`call`, but given selected rows and otherwise only single numbers, it gives selected rows."""

    def summed(*args: Any, **kwargs: Any) -> Any:
        if args and isinstance(terms := args[0], (list, tuple)) and terms and all(map(_is_plain_rows, terms)):
            tables = [term._stored for term in terms]
            if len({(table.shape, table.dtype) for table in tables}) == 1:
                return wrap_gradient(functools.reduce(torch.add, tables).coalesce().clone())
        return call(*args, **kwargs)

    def on_rows(*args: Any, **kwargs: Any) -> Any:
        if not (args and type(args[0]) is SelectedRowsTensor and _is_plain_rows(args[0])) or "out" in kwargs:
            return call(*args, **kwargs)
        if any(
            one._stored.numel() != 1 or one._stored.requires_grad for one in nested.find(Tensor, (args[1:], kwargs))
        ):
            return call(*args, **kwargs)
        table = args[0]._stored
        rows, values = row_sparse.merged(table) if how == "merged" else sparse_entries(table)
        result = call(wrap(values), *args[1:], **kwargs)._t.reshape(values.shape)
        return wrap_gradient(row_sparse.from_rows(rows.clone(), result, len(table), how == "merged"))

    return summed if how == "summed" else on_rows
