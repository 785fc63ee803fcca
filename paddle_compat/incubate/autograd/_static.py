"""Reverse- and forward-mode derivatives in a Program."""

from __future__ import annotations

from typing import Any

from ..._core import mode
from ..._ir.backward import gradients
from ...autograd._functional import push_forward

_is_prim_enabled = False


def _check_static(name: str) -> None:
    if not mode.current.static:
        raise AssertionError(f"'{name}()' is only supported in static graph mode. Call paddle.enable_static() first.")


def enable_prim() -> None:
    """Allow `forward_grad`. No op needs to be split into primitives here, so results do not change."""
    global _is_prim_enabled
    _check_static("enable_prim")
    _is_prim_enabled = True


def disable_prim() -> None:
    """Undo `enable_prim`."""
    global _is_prim_enabled
    _check_static("disable_prim")
    _is_prim_enabled = False


def prim_enabled() -> bool:
    """Whether `enable_prim` is in force."""
    return _is_prim_enabled


def prim2orig(block: Any = None, blacklist: Any = None) -> None:
    """Turn primitives back into ops that can run. No op was split, so the program stays as it is."""
    _check_static("prim2orig")


def grad(outputs: Any, inputs: Any, grad_outputs: Any = None) -> Any:
    """Add the gradient of the outputs for one input, or for each of a sequence."""
    _check_static("grad")
    found = gradients(outputs, inputs, grad_outputs)
    return found if isinstance(inputs, (list, tuple)) else found[0]


def forward_grad(outputs: Any, inputs: Any, grad_inputs: Any = None) -> Any:
    """Add the change of each output for the changes `grad_inputs`, by default ones, of the inputs."""
    _check_static("forward_grad")
    if not _is_prim_enabled:
        raise RuntimeError("forward_grad needs enable_prim() to be called first.")
    return push_forward(outputs, inputs, grad_inputs)
