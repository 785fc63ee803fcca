"""`paddle.grad` and `paddle.autograd.backward`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import torch

from .. import _ir
from .._core import engine, errors, history, mode
from .._core.selected_rows import wrap_gradient
from .._core.tensor import Tensor
from .._core.torch_private import multiplies_by_number
from .._ir.variable import holds_variable

_PRODUCTS = ("MmBackward0", "AddmmBackward0", "BmmBackward0", "MvBackward0", "DotBackward0", "ConvolutionBackward0")


class _NoGradientError(ValueError, RuntimeError):
    """Scripts catch this as RuntimeError up to Paddle 2.2, and as ValueError since."""


def _tensors(value: Any, name: str, allow_none: bool = False) -> list[Any]:
    items = list(value) if isinstance(value, (list, tuple, set)) else [value]
    if not items or not all(isinstance(item, Tensor) or (allow_none and item is None) for item in items):
        raise AssertionError(f"{name} must be a Tensor, or a list of Tensors that is not empty")
    return items


def _seeds(given: Any, name: str, count: int) -> list[torch.Tensor | None]:
    if given is None or (isinstance(given, (list, tuple)) and not given):
        return [None] * count
    seeds = _tensors(given, name, allow_none=True)
    if len(seeds) != count:
        raise AssertionError(f"{name} must have one entry for each of the {count} outputs, but has {len(seeds)}")
    return [None if seed is None else seed._t for seed in seeds]


def _check_distinct(tensors: Sequence[Tensor], name: str) -> None:
    if len(set(map(id, tensors))) != len(tensors):
        raise errors.already_exists(f"{name} holds the same tensor twice.")


def _refuse_dump(path: str | None) -> None:
    if path:
        raise errors.unimplemented("paddle_compat cannot dump the backward graph.")


def _has_product(outputs: Sequence[torch.Tensor]) -> bool:
    """Whether the graph multiplies two tensors. Paddle's `x * 2` is another op, though torch's is not."""
    pending, seen = [output.grad_fn for output in outputs], set()
    while pending:
        if (node := pending.pop()) is not None and node not in seen:
            if node.name() in _PRODUCTS or (node.name() == "MulBackward0" and not multiplies_by_number(node)):
                return True
            seen.add(node)
            pending += [following for following, _ in node.next_functions]
    return False


def _own(gradient: torch.Tensor, source: torch.Tensor, create_graph: bool, ties: bool) -> torch.Tensor:
    """A gradient in memory of its own: torch may hand back an expanded view, or one tensor for two inputs."""
    if gradient.is_sparse:
        return gradient
    if ties and gradient.dtype is source.dtype:
        # Paddle's gradient of a product depends on both factors, so that of `w * x` gives zeros for `x`, not an error.
        with torch.enable_grad():
            return torch.where(gradient.new_ones((), dtype=torch.bool), gradient, source).contiguous()
    gradient = gradient.clone(memory_format=torch.contiguous_format)
    if create_graph and not gradient.requires_grad:  # A constant is in the graph too.
        return history.attach(gradient.detach().requires_grad_(), gradient)
    return gradient


def backward(
    tensors: Tensor | Sequence[Tensor],
    grad_tensors: Tensor | Sequence[Tensor | None] | None = None,
    retain_graph: bool = False,
    *,
    dump_backward_graph_path: str | None = None,
) -> None:
    """Accumulate the gradients of several tensors into their leaves."""
    _refuse_dump(dump_backward_graph_path)
    outputs = _tensors(tensors, "tensors")
    _check_distinct(outputs, "tensors")
    engine.backward([output._t for output in outputs], _seeds(grad_tensors, "grad_tensors", len(outputs)), retain_graph)


def grad(
    outputs: Tensor | Sequence[Tensor],
    inputs: Tensor | Sequence[Tensor],
    grad_outputs: Tensor | Sequence[Tensor | None] | None = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    only_inputs: bool = True,
    allow_unused: bool = False,
    no_grad_vars: Tensor | Iterable[Tensor] | None = None,
    *,
    dump_backward_graph_path: str | None = None,
) -> list[Any]:
    """The gradient of the summed outputs for each input, as a list. No `.grad` changes."""
    _refuse_dump(dump_backward_graph_path)
    if not only_inputs:
        raise AssertionError("only_inputs=False is not supported")
    if holds_variable(outputs):
        stops: Any = [no_grad_vars] if hasattr(no_grad_vars, "shape") else no_grad_vars
        return _ir.backward.gradients(outputs, inputs, grad_outputs, stops)  # type: ignore[arg-type]
    create_graph = create_graph or (mode.current.is_one_program and torch.is_grad_enabled())
    ys, xs = _tensors(outputs, "outputs"), _tensors(inputs, "inputs")
    _check_distinct(ys, "outputs")
    _check_distinct(xs, "inputs")
    seeds = _seeds(grad_outputs, "grad_outputs", len(ys))
    is_empty = no_grad_vars is None or (isinstance(no_grad_vars, (list, tuple, set)) and not no_grad_vars)
    blocked = [] if is_empty else _tensors(no_grad_vars, "no_grad_vars")
    with engine.blocking([one._t for one in blocked if not any(one is y for y in ys)]):
        # Paddle works on a copy of the graph, so a later pass succeeds whatever `retain_graph` says.
        found = engine.gradients([y._t for y in ys], [x._node for x in xs], seeds, True, create_graph)

    ties = create_graph and _has_product([y._t for y in ys])
    gradients: list[Tensor | None] = []
    for position, value in enumerate(found):
        if value is None and not allow_unused:
            kind = ValueError if any(y._t.requires_grad for y in ys) else _NoGradientError
            raise kind(
                f"(InvalidArgument) Input {position} has no gradient: it does not appear in the backward graph of "
                "the outputs.\n  [Hint: Check stop_gradient, or pass allow_unused=True to get None for it.]"
            )
        gradients.append(None if value is None else wrap_gradient(_own(value, xs[position]._node, create_graph, ties)))
    return gradients
