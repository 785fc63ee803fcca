"""State dicts: a Layer's parameters and persistable buffers by dotted name."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ..._core import dtype as dtypes
from ..._core import errors
from ..._core.positions import ordered_before
from ..._core.tensor import Tensor
from ..._ir.scope import DenseTensor
from ..._ir.variable import Variable
from .hooks import Hook, HookRemoveHelper, add_hook
from .members import Members


class _IncompatibleKeys(NamedTuple):
    missing_keys: list[str]
    unexpected_keys: list[str]

    def __repr__(self) -> str:
        if not any(self):
            return "<All keys matched successfully>"
        return f"_IncompatibleKeys(missing_keys={self.missing_keys}, unexpected_keys={self.unexpected_keys})"


class State(Members):
    """Reading and loading state dicts."""

    _state_dict_hooks: OrderedDict[int, Hook]

    def register_state_dict_hook(self, hook: Hook) -> HookRemoveHelper:
        """Call `hook(state_dict)` on each state dict. What it returns, if anything, replaces the dict."""
        return add_hook(self._state_dict_hooks, hook)

    def _state_dict_impl(
        self,
        destination: Any = None,
        include_sublayers: bool = True,
        structured_name_prefix: str = "",
        include_non_persistable_buffer: bool = False,
        use_hook: bool = True,
        keep_vars: bool = True,
    ) -> Any:
        state = OrderedDict() if destination is None else destination
        left_out = () if include_non_persistable_buffer else self._non_persistable_buffer_names_set
        buffers = [(name, buffer) for name, buffer in self._buffers.items() if name not in left_out]
        for name, tensor in (*self._parameters.items(), *buffers):
            if tensor is not None:
                state[structured_name_prefix + name] = tensor if keep_vars else tensor.detach()
        for name, layer in self._sub_layers.items() if include_sublayers else ():
            if layer is not None:
                prefix = f"{structured_name_prefix}{name}."
                layer._state_dict_impl(state, True, prefix, include_non_persistable_buffer, use_hook, keep_vars)
        for hook in self._state_dict_hooks.values() if use_hook else ():
            if (result := hook(state)) is not None:
                state = result
        return state

    def state_dict(
        self,
        destination: Any = None,
        include_sublayers: bool = True,
        structured_name_prefix: str = "",
        use_hook: bool = True,
        keep_vars: bool | None = None,
        *,
        prefix: str | None = None,
    ) -> Any:
        """The parameters and persistable buffers themselves, not copies, by dotted name.

        torch's `prefix` stands for `structured_name_prefix`, and detaches the tensors unless `keep_vars` is True.
        """
        keep_vars = prefix is None if keep_vars is None else keep_vars
        prefix = structured_name_prefix if prefix is None else prefix
        return self._state_dict_impl(destination, include_sublayers, prefix, False, use_hook, keep_vars)

    def to_static_state_dict(
        self,
        destination: Any = None,
        include_sublayers: bool = True,
        structured_name_prefix: str = "",
        use_hook: bool = True,
        keep_vars: bool = True,
    ) -> Any:
        """`state_dict`, with the buffers that are not persistable too."""
        return self._state_dict_impl(destination, include_sublayers, structured_name_prefix, True, use_hook, keep_vars)

    @ordered_before("2.1", "self state_dict include_sublayers use_structured_name")
    def set_state_dict(
        self, state_dict: Mapping[str, Any], use_structured_name: bool = True, *, include_sublayers: bool = True
    ) -> tuple[list[str], list[str]]:
        """Copy values in, and return the missing and the unexpected keys. A wrong shape is skipped with a warning."""
        missing, matched = [], {}
        for path, tensor in self._state_dict_impl(use_hook=False).items():
            key = path if use_structured_name else tensor.name
            value = _loadable(state_dict.get(key))
            if value is None:
                problem = f"{key} is not found in the provided dict."
            elif (shape := list(value.shape)) != list(tensor.shape):
                problem = f"{key} receives a shape {shape}, but the expected shape is {list(tensor.shape)}."
            else:
                _check_dtype(key, tensor, value)
                matched[key] = tensor, value
                continue
            missing.append(key)
            errors.warn(f"Skip loading for {key}. {problem}")
        for tensor, value in matched.values():  # Only now, so that a refused dict changes nothing.
            tensor.set_value(value)
        return missing, [key for key in state_dict if key not in matched]

    set_dict = load_dict = set_state_dict

    def load_state_dict(
        self, state_dict: Mapping[str, Any], strict: bool = True, assign: bool = False
    ) -> _IncompatibleKeys:
        """`set_state_dict`, which with `strict` raises for a missing or unexpected key. Values are always copied."""
        keys = _IncompatibleKeys(*self.set_state_dict(state_dict))
        if strict and any(keys):
            lines = [
                f"\n\t{kind} key(s) in state_dict: " + ", ".join(f'"{name}"' for name in names) + "."
                for kind, names in zip(("Missing", "Unexpected"), keys)
                if names
            ]
            raise RuntimeError(f"Error(s) in loading state_dict for {type(self).__name__}:{''.join(lines)}")
        return keys


def _loadable(value: Any) -> Any:
    if isinstance(value, DenseTensor):
        return np.asarray(value)
    if isinstance(value, Variable):
        return np.asarray(value.get_value())
    if value is not None and not isinstance(value, (Tensor, np.ndarray)):
        raise AssertionError(f"A state dict holds Tensors or NumPy arrays, but this one has a {type(value).__name__}.")
    return value


def _check_dtype(key: str, tensor: Any, value: Any) -> None:
    held, given = dtypes.to_torch(tensor.dtype), dtypes.to_torch(value.dtype)
    if held is not given:
        raise AssertionError(f"Variable dtype not match: {key} is {dtypes.name_of(held)}, not {dtypes.name_of(given)}.")
