"""Gradients on demand."""

from __future__ import annotations

from typing import Any

from ... import autograd

__all__ = ["grad"]


def grad(
    outputs: Any,
    inputs: Any,
    grad_outputs: Any = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    only_inputs: bool = True,
    allow_unused: bool = False,
    no_grad_vars: Any = None,
    backward_strategy: Any = None,
) -> list[Any]:
    """The gradient of the summed outputs for each input. `backward_strategy` only orders the sums, and is ignored."""
    options = retain_graph, create_graph, only_inputs, allow_unused, no_grad_vars
    return autograd.grad(outputs, inputs, grad_outputs, *options)
