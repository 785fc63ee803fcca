"""Gradients in a program, under their internal names."""

from __future__ import annotations

from typing import Any

from .._alias.namespaces import resolver as _resolver
from .._core.nested import as_list as _as_list  # noqa: F401
from .._ir.variable import GRAD_SUFFIX
from ..static import append_backward, gradients

__all__ = ["append_backward", "calc_gradient", "gradients"]


def calc_gradient(targets: Any, inputs: Any, target_gradients: Any = None, no_grad_set: Any = None) -> Any:
    """`gradients`, but one input gives its gradient alone."""
    found = gradients(targets, inputs, target_gradients, no_grad_set)
    return found[0] if len(found) == 1 else found


def _append_grad_suffix_(name: str) -> str:
    return name + GRAD_SUFFIX


def _strip_grad_suffix_(name: str) -> str:
    return name.partition(GRAD_SUFFIX)[0]


__getattr__ = _resolver(__name__)
