"""Sums of products over named or numbered axes."""

from __future__ import annotations

import functools
import re
from typing import Any

import torch
from torch import Tensor

from ..._core import errors, nested
from ..._core.tensor import describe
from ..._dispatch import op
from ..._ir.stand_ins import values_of
from .. import rules

__all__ = ["einsum", "tensordot"]

_TERM = r"[a-z]*(\.\.\.)?[a-z]*"


@functools.lru_cache(maxsize=1024)
def _parse(equation: str, ranks: tuple[int, ...]) -> tuple[str, str]:
    """The equation for torch, and the output's labels if some of them repeat, which torch does not allow."""
    inputs, arrow, output = equation.lower().replace(" ", "").partition("->")  # Paddle ignores letter case.
    terms = inputs.split(",")
    if not all(re.fullmatch(_TERM, term) for term in [*terms, output]):
        raise AssertionError(f"Invalid equation {equation!r}: each term holds letters and at most one '...'.")
    if len(terms) != len(ranks):
        raise AssertionError(f"Invalid equation {equation!r}: it has {len(terms)} terms for {len(ranks)} operands.")
    for term, rank in zip(terms, ranks):
        unnamed = rank - len(term.replace("...", ""))
        if unnamed < 0 or (unnamed and "..." not in term):
            raise AssertionError(f"Invalid equation {equation!r}: {term!r} does not fit an operand of {rank} axes.")
    if arrow and "..." in inputs and "..." not in output:
        raise AssertionError(f"Invalid equation {equation!r}: the inputs have '...' and the output does not.")
    output = output.replace("...", ".")
    distinct = "".join(dict.fromkeys(output))
    return inputs + arrow + distinct.replace(".", "..."), output if distinct != output else ""


def _repeat_labels(value: Tensor, output: str) -> Tensor:
    """`value`, which has each label once, laid on the diagonals of a tensor that has the labels of `output`."""
    batch = "".join(map(chr, range(value.ndim - len(set(output) - {"."}))))
    labels = output.replace(".", batch)
    distinct = list(dict.fromkeys(labels))
    result = value.new_zeros([value.shape[distinct.index(label)] for label in labels])
    steps = [sum(step for step, own in zip(result.stride(), labels) if own == label) for label in distinct]
    result.as_strided(value.shape, steps).copy_(value)
    return result


@op(shape=rules.einsum)
def einsum(equation: str, *operands: Tensor) -> Tensor:
    """Einstein summation. Labels ignore case, and one that repeats in the output makes a diagonal."""
    for_torch, repeating = _parse(equation, tuple([operand.ndim for operand in operands]))
    if any(operand.dtype is not operands[0].dtype for operand in operands):
        raise errors.invalid_argument(f"einsum needs one dtype, but received {', '.join(map(describe, operands))}.")
    result = torch.einsum(for_torch, *operands)
    if repeating:
        return _repeat_labels(result, repeating)
    # With one operand torch may give a view of it.
    return result.clone(memory_format=torch.contiguous_format) if len(operands) == 1 else result.contiguous()


def _paired_axes(axes: Any, rank: int) -> tuple[list[int], list[int]]:
    axes = nested.replace(Tensor, lambda given: values_of(given).tolist(), axes)
    if not isinstance(axes, (list, tuple)):
        if axes < 0:
            raise AssertionError(f"The number of axes in tensordot must not be negative, but received {axes}.")
        return list(range(rank - axes, rank)), list(range(axes))
    if not axes or not isinstance(axes[0], (list, tuple)):
        return list(axes), list(axes)
    of_x, of_y = list(axes[0]), list(axes[1] if len(axes) > 1 else [])
    return of_x + of_y[len(of_x) :], of_y + of_x[len(of_y) :]


@op(shape=rules.tensordot)
def tensordot(x: Tensor, y: Tensor, axes: Any = 2, name: str | None = None) -> Tensor:
    """The sum of products over pairs of axes.

    `axes` is a count (the last of `x` with the first of `y`), one list for both, or a list for each, of which the
    shorter goes on like the longer.
    """
    if isinstance(axes, int) and axes > min(x.ndim, y.ndim):
        raise IndexError(f"tensordot cannot pair {axes} axes of {describe(x)} and {describe(y)}")
    return torch.tensordot(x, y, _paired_axes(axes, x.ndim))
