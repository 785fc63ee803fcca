"""The gradient of a sparse lookup: some rows of a table, which torch accumulates as COO with one sparse axis."""

from __future__ import annotations

import torch
import torch.nn.functional as F

from . import history
from .torch_private import has_accumulation_hooks, sparse_entries

_TAKES_ROWS = "paddle_takes_rows"  # In the attributes of a torch tensor, where its kind does not decide.


def keep_dense(leaf: torch.Tensor) -> None:
    """Say that something which reads this leaf's gradient takes only a dense one."""
    vars(leaf)[_TAKES_ROWS] = False


def alias(table: torch.Tensor) -> torch.Tensor:
    """The same table as a tensor of its own, whose gradient can be row-sparse as that of a leaf can."""
    if not (table.requires_grad and torch.is_grad_enabled()):
        return table.detach()
    result = history.attach(table, table)
    vars(result)[_TAKES_ROWS] = _takes_rows(table)
    return result


def lookup(table: torch.Tensor, ids: torch.Tensor, sparse: bool) -> torch.Tensor:
    """`table[ids]`. With `sparse`, the gradient is row-sparse, unless torch code that reads it cannot take that."""
    if not (sparse and table.requires_grad and torch.is_grad_enabled() and _takes_rows(table)):
        return F.embedding(ids, table)
    # torch's gradient would share the memory of the ids and of the incoming gradient, and lose an expanded one of 1x1.
    rows = F.embedding(ids.clone(), table, sparse=True)
    rows.grad_fn.register_prehook(_copied)  # type: ignore[union-attr]
    return rows


def _copied(gradients: tuple[torch.Tensor | None, ...]) -> tuple[torch.Tensor | None]:
    (gradient,) = gradients
    if gradient is None or gradient.shape[:-1].numel() < 2:
        return (None if gradient is None else gradient.clone(memory_format=torch.contiguous_format),)
    # With gaps between its rows, torch adds it to those of other lookups by one concatenation, and not row by row.
    return (gradient.new_empty(*gradient.shape[:-1], gradient.shape[-1] + 1)[..., :-1].copy_(gradient),)


def _takes_rows(table: torch.Tensor) -> bool:
    if history.is_traced() or type(table) is not torch.Tensor or table.is_meta or table.is_complex():
        return False
    return vars(table).get(_TAKES_ROWS, table.is_leaf) and not (table.is_leaf and has_accumulation_hooks(table))


def from_rows(rows: torch.Tensor, values: torch.Tensor, height: int, is_merged: bool = False) -> torch.Tensor:
    """A table of `height` rows that is the sum of `values` at `rows`. Merged rows are sorted and distinct."""
    shape = height, *values.shape[1:]
    return torch.sparse_coo_tensor(rows[None], values, shape, is_coalesced=is_merged or None, check_invariants=False)


def merged(sparse: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """The distinct rows in order, and the sum of the values of each. These may share the memory of `sparse`."""
    return sparse_entries(sparse.detach().coalesce())


def like(given: torch.Tensor, result: torch.Tensor) -> torch.Tensor:
    """What a script made of the gradient `given`, in the same form: with its rows, and any others that are not zero."""
    if result.is_sparse or not given.is_sparse or result.shape != given.shape:
        return result
    kept = result.flatten(1).any(1)
    kept[sparse_entries(given)[0]] = True
    rows = kept.nonzero()[:, 0]
    return from_rows(rows, result.index_select(0, rows), len(result), is_merged=True)
