"""Switches that choose how Paddle's engine computes. No result depends on them, so they are only remembered."""

from __future__ import annotations

from ..tensor import get_flags, set_flags

__all__ = [
    "_add_skip_comp_ops", "_is_bwd_prim_enabled", "_is_eager_prim_enabled", "_is_fwd_prim_enabled",
    "_set_prim_all_enabled", "_set_prim_backward_enabled", "_set_prim_forward_enabled", "disable_layout_autotune",
    "enable_layout_autotune", "set_prim_eager_enabled", "use_layout_autotune",
]  # fmt: skip

# Whether ops are split into primitives, which Paddle needs for some higher derivatives. torch has those in any case.
_primitives = {"forward": False, "backward": False, "eager": False}


def _set_prim_forward_enabled(value: bool) -> None:
    _primitives["forward"] = bool(value)


def _set_prim_backward_enabled(value: bool) -> None:
    _primitives["backward"] = bool(value)


def _set_prim_all_enabled(value: bool) -> None:
    _primitives.update(forward=bool(value), backward=bool(value))


def set_prim_eager_enabled(value: bool) -> None:
    """Ask for gradients that are made of primitive ops, in dynamic mode."""
    _primitives["eager"] = bool(value)


def _is_fwd_prim_enabled() -> bool:
    return _primitives["forward"]


def _is_bwd_prim_enabled() -> bool:
    return _primitives["backward"]


def _is_eager_prim_enabled() -> bool:
    return _primitives["eager"]


def _add_skip_comp_ops(op_type: str) -> None:
    """Keep an op type whole, as every op is here."""


def enable_layout_autotune() -> None:
    """Let convolutions choose where the channels lie in memory."""
    set_flags({"FLAGS_use_layout_autotune": True})


def disable_layout_autotune() -> None:
    """Undo `enable_layout_autotune`."""
    set_flags({"FLAGS_use_layout_autotune": False})


def use_layout_autotune() -> bool:
    """Whether `enable_layout_autotune` is in force."""
    return get_flags("FLAGS_use_layout_autotune")["FLAGS_use_layout_autotune"]
