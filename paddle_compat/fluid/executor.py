"""Executors, and the scopes that they run in."""

from __future__ import annotations

from typing import Any

import numpy as np

from .._alias.namespaces import resolver as _resolver
from ..static import Scope, global_scope, scope_guard
from ..static._dataset_runs import FetchHandler
from ._executors import Executor

__all__ = ["Executor", "FetchHandler", "as_numpy", "global_scope", "scope_guard"]


def as_numpy(tensor: Any) -> Any:
    """A LoDTensor that holds no sequences, or a list of them, as arrays."""
    if isinstance(tensor, list):
        return [as_numpy(one) for one in tensor]
    if tensor.lod():
        raise RuntimeError("This tensor holds sequences (LoD), which an array would lose.")
    return np.array(tensor)


def _fetch_var(name: str, scope: Scope | None = None, return_numpy: bool = True) -> Any:
    if (variable := (scope or global_scope()).find_var(name)) is None:
        raise AssertionError(f"The scope has no variable {name!r}. Only persistable ones outlast a run.")
    return as_numpy(variable.get_tensor()) if return_numpy else variable.get_tensor()


__getattr__ = _resolver(__name__)
