"""Calling a Layer, with the hooks that run before and after `forward`."""

from __future__ import annotations

import contextlib
import itertools
import weakref
from collections import OrderedDict
from collections.abc import Callable
from typing import Any

from ..._core import mode
from .members import Members

Hook = Callable[..., Any]

_hook_ids = itertools.count()


class HookRemoveHelper:
    """The handle of a layer's hook. As a context manager, it removes the hook at the end of the block."""

    def __init__(self, hooks: OrderedDict[int, Any], *flags: OrderedDict[int, bool]) -> None:
        self._hook_id = next(key for key in _hook_ids if key not in hooks)  # An unpickled layer brings its own.
        self._tables = [weakref.ref(table) for table in (hooks, *flags)]

    def remove(self) -> None:
        """Remove the hook, if it is still there."""
        for reference in self._tables:
            if (table := reference()) is not None:
                table.pop(self._hook_id, None)

    def __enter__(self) -> HookRemoveHelper:
        return self

    def __exit__(self, *error: object) -> None:
        self.remove()


def _traceable(hook: Hook) -> Hook:
    tracer = mode.current.tracer
    return hook if tracer is None else tracer.convert(hook)


def add_hook(
    hooks: OrderedDict[int, Hook], hook: Hook, first: bool = False, *flags: tuple[OrderedDict[int, bool], bool]
) -> HookRemoveHelper:
    """Put a hook in a table, and its id in each table of flags that is paired with True."""
    handle = HookRemoveHelper(hooks, *(table for table, _ in flags))
    hooks[handle._hook_id] = hook
    hooks.move_to_end(handle._hook_id, last=not first)
    for table, is_set in flags:
        if is_set:
            table[handle._hook_id] = True
    return handle


class Hooks(Members):
    """Forward hooks."""

    _forward_pre_hooks: OrderedDict[int, Hook]
    _forward_post_hooks: OrderedDict[int, Hook]
    _forward_pre_hooks_with_kwargs_flag: OrderedDict[int, bool]
    _forward_post_hooks_with_kwargs_flag: OrderedDict[int, bool]
    _forward_post_hooks_always_called: OrderedDict[int, bool]

    def register_forward_pre_hook(
        self, hook: Hook, *, prepend: bool = False, with_kwargs: bool = False
    ) -> HookRemoveHelper:
        """Call `hook(layer, inputs)` before `forward`. What it returns, if anything, replaces the inputs."""
        return add_hook(self._forward_pre_hooks, hook, prepend, (self._forward_pre_hooks_with_kwargs_flag, with_kwargs))

    def register_forward_post_hook(
        self, hook: Hook, *, prepend: bool = False, with_kwargs: bool = False, always_call: bool = False
    ) -> HookRemoveHelper:
        """Call `hook(layer, inputs, output)` after `forward`. What it returns, if anything, replaces the output."""
        return add_hook(
            self._forward_post_hooks,
            hook,
            prepend,
            (self._forward_post_hooks_with_kwargs_flag, with_kwargs),
            (self._forward_post_hooks_always_called, always_call),
        )

    register_forward_hook = register_forward_post_hook

    def _dygraph_call_func(self, *inputs: Any, **kwargs: Any) -> Any:
        outputs, started = None, set()

        def run_post_hook(key: int, hook: Hook) -> None:
            nonlocal outputs
            started.add(key)
            given = (inputs, kwargs) if key in self._forward_post_hooks_with_kwargs_flag else (inputs,)
            if (result := _traceable(hook)(self, *given, outputs)) is not None:
                outputs = result

        try:
            for key, hook in list(self._forward_pre_hooks.items()):
                inputs, kwargs = self._run_pre_hook(key, _traceable(hook), inputs, kwargs)
            outputs = self.forward(*inputs, **kwargs)
            for key, hook in list(self._forward_post_hooks.items()):
                run_post_hook(key, hook)
        except Exception:
            for key, hook in list(self._forward_post_hooks.items()):
                if key in self._forward_post_hooks_always_called and key not in started:
                    with contextlib.suppress(Exception):  # The first error is the one to report.
                        run_post_hook(key, hook)
            raise
        return outputs

    def _run_pre_hook(self, key: int, hook: Hook, inputs: Any, kwargs: Any) -> tuple[Any, Any]:
        if key not in self._forward_pre_hooks_with_kwargs_flag:
            result = hook(self, inputs)
            return inputs if result is None else result if isinstance(result, tuple) else (result,), kwargs
        result = hook(self, inputs, kwargs)
        if result is not None and not (isinstance(result, tuple) and len(result) == 2):
            raise RuntimeError(f"A pre-hook with kwargs must return None or (inputs, kwargs), but returned {result}.")
        return result or (inputs, kwargs)
