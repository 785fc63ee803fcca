"""State dicts in files that share a prefix."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

from ..._core.parameter import EagerParamBase
from ..._core.tensor import Tensor
from ..._formats import checkpoints, files
from ...static._saving import _stem

__all__ = ["load_dygraph", "save_dygraph"]


def save_dygraph(state_dict: Mapping[str, Any], model_path: Any) -> None:
    """Write a layer's state to `model_path.pdparams`, or an optimizer's to `model_path.pdopt`."""
    if not os.path.basename(prefix := os.fspath(model_path)):
        raise AssertionError(f"model_path must end in a prefix for the file name, but is {prefix!r}")
    if not state_dict:
        raise AssertionError("state_dict is empty, so there is nothing to save.")
    is_layer = any(isinstance(value, EagerParamBase) for value in state_dict.values())
    tensors = {key: value for key, value in state_dict.items() if isinstance(value, Tensor)}
    flat = {**state_dict, **{key: checkpoints.array_of(value) for key, value in tensors.items()}}
    flat[checkpoints.NAME_TABLE] = {key: value.name for key, value in tensors.items()}
    with files.writing(prefix + (".pdparams" if is_layer else ".pdopt")) as file:
        checkpoints.write(file, flat, 2, with_names=False)


def _read_arrays(path: str, keep_name_table: bool = False) -> Any:
    """The pickled dict of arrays in a file, or None if there is no such file."""
    if not os.path.exists(path):
        return None
    with files.reading(path) as file:
        return checkpoints.read_dict(file, keep_name_table)


def load_dygraph(model_path: Any, keep_name_table: bool = False) -> tuple[Any, Any]:
    """The arrays in `model_path.pdparams` and in `model_path.pdopt`. One of the two may be missing, and is None."""
    prefix = _stem(model_path)
    params, state = (_read_arrays(prefix + suffix, keep_name_table) for suffix in (".pdparams", ".pdopt"))
    if params is None and state is None:
        raise RuntimeError(f"Parameter file [ {prefix}.pdparams ] not exists")
    return params, state
