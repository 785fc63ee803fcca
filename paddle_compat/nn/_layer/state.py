"""State dicts: a Layer's parameters and persistable buffers by dotted name."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..._core import errors
from .hooks import Hook, HookRemoveHelper, add_hook
from .members import Members


class _IncompatibleKeys(NamedTuple):
    missing_keys: list[str]
    unexpected_keys: list[str]

    def __repr__(self) -> str:
        return f"IncompatibleKeys{tuple(self)}" if any(self) else "<All keys matched successfully>"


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
        keep_vars: bool = True,
    ) -> Any:
        """The parameters and persistable buffers themselves, not copies, by dotted name."""
        return self._state_dict_impl(destination, include_sublayers, structured_name_prefix, False, use_hook, keep_vars)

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

    def set_state_dict(self, state_dict: Mapping[str, Any], use_structured_name: bool = True) -> Any:
        """Copy values in, and return the missing and the unexpected keys. A wrong shape is skipped with a warning."""
        missing, used = [], set()
        for path, tensor in self._state_dict_impl(use_hook=False).items():
            key = path if use_structured_name else tensor.name
            value = state_dict.get(key)
            if value is None or list(value.shape) != list(tensor.shape):
                missing.append(key)
                errors.warn(f"Skip loading for {key}.")
            else:
                used.add(key)
                tensor.set_value(value)
        return missing, [key for key in state_dict if key not in used]

    set_dict = load_dict = set_state_dict
