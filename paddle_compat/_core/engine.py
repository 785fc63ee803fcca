"""Runs torch's autograd engine, and words its errors as Paddle does."""

from __future__ import annotations

import contextlib
import contextvars
import re
from collections.abc import Iterator, Sequence

import torch

from . import era, errors, history, hooks, mode, place
from .torch_private import run_backward

# Whether the pass that is running is one of `gradients`, which leaves every `.grad` alone.
only_computes = contextvars.ContextVar("only_computes", default=False)


@contextlib.contextmanager
def paddle_errors() -> Iterator[None]:
    """Translate the engine's own errors. Those of users' hooks and PyLayers pass through."""
    try:
        # On another thread, hooks and PyLayers would lose the caller's device, mode and mixed precision.
        with torch.autograd.set_multithreading_enabled(False):
            yield
    except RuntimeError as error:
        if versions := re.search(r"is at version (\d+); expected version (\d+)", str(error)):
            raise errors.permission_denied(
                "A tensor that the backward pass needs was changed in place after it was used: "
                f"received tensor_version:{versions[1]} != wrapper_version_snapshot:{versions[2]}.",
                "Change a clone of the tensor, or use the op without the trailing underscore.",
            ) from error
        if "backward through the graph a second time" in str(error):
            raise errors.fatal(
                "This graph was freed by an earlier backward pass.", "Pass retain_graph=True to the earlier one."
            ) from error
        raise


def seed(output: torch.Tensor, given: torch.Tensor | None) -> torch.Tensor:
    """The gradient that a backward pass starts from. Unlike torch, Paddle supplies ones for any shape."""
    if given is None:
        return torch.ones_like(output)
    if given.numel() == 1 == output.numel():  # Releases disagree on whether one number has an axis.
        given = given.reshape(output.shape)
    if given.shape != output.shape:
        raise errors.invalid_argument(
            f"The starting gradient has shape {list(given.shape)}, but its tensor has shape {list(output.shape)}."
        )
    return place.send(given.to(output.dtype), output.device)


def blocking(tensors: Sequence[torch.Tensor]) -> contextlib.AbstractContextManager[object]:
    """Let no gradient through these tensors, from now until the end of the `with`."""
    if not tensors:
        return contextlib.nullcontext()
    with contextlib.ExitStack() as stack:
        for tensor in tensors:
            if tensor.requires_grad:
                stack.callback(hooks.of(tensor).add(torch.zeros_like).remove)
        return stack.pop_all()


def _leaves_with_gradients(outputs: Sequence[torch.Tensor]) -> Iterator[torch.Tensor]:
    pending, seen = [output.grad_fn for output in outputs], set()
    while pending:
        if (node := pending.pop()) is not None and node not in seen:
            seen.add(node)
            pending += [following for following, _ in node.next_functions]
            if (leaf := getattr(node, "variable", None)) is not None and leaf.grad is not None:
                yield leaf


def _settle_earlier_gradients(outputs: Sequence[torch.Tensor]) -> None:
    """Paddle 1 replaces the gradients that a backward pass reaches. Code in a fluid guard may be from 1 or from 2."""
    for leaf in _leaves_with_gradients(outputs):
        if era.BACKWARD_REPLACES_GRADIENTS:
            leaf.grad = None
        else:
            errors.warn(
                "backward() adds to gradients that were not cleared, as in Paddle 2. "
                f"Paddle 1 replaced them: if this code was written for it, use {era.FLAG} 1.8."
            )
            return


def backward(outputs: Sequence[torch.Tensor], seeds: Sequence[torch.Tensor | None], retain_graph: bool) -> None:
    """Accumulate gradients into the leaves. Outputs that have no graph are passed over."""
    pairs = [(output, seed(output, given)) for output, given in zip(outputs, seeds) if output.requires_grad]
    if era.BACKWARD_REPLACES_GRADIENTS or mode.current.fluid_dygraph:
        _settle_earlier_gradients(outputs)
    if pairs:
        with paddle_errors():
            run_backward([pair[0] for pair in pairs], [pair[1] for pair in pairs], retain_graph)


def gradients(
    outputs: Sequence[torch.Tensor],
    inputs: Sequence[torch.Tensor],
    seeds: Sequence[torch.Tensor | None],
    retain_graph: bool,
    create_graph: bool,
) -> list[torch.Tensor | None]:
    """The gradient of the outputs for each input, or None for an input that they do not depend on."""
    pairs = [(output, seed(output, given)) for output, given in zip(outputs, seeds) if output.requires_grad]
    tracked = [value for value in inputs if value.requires_grad]
    if not pairs or not tracked:
        return [None] * len(inputs)
    roots, starts = zip(*pairs)
    earlier = [(at, leaf) for at, value in enumerate(tracked) for leaf in history.predecessors(value)]
    targets = [value if value.is_leaf else history.edge(value) for value in tracked] + [leaf for _, leaf in earlier]
    token = only_computes.set(True)
    try:
        with paddle_errors(), hooks.ForInputs(tracked) as finish:
            raw = run_backward(roots, starts, retain_graph, create_graph, targets)
            sums = finish(raw, create_graph)
    finally:
        only_computes.reset(token)
    for (at, _), part in zip(earlier, raw[len(tracked) :]):
        if part is not None:
            part, total = history.shaped_for(tracked[at], part, tracked[at].dtype), sums[at]
            sums[at] = part if total is None else total.to_dense() + part
    found = iter(sums)
    return [next(found) if value.requires_grad else None for value in inputs]
