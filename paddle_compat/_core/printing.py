"""The text of a tensor."""

from __future__ import annotations

import dataclasses
from typing import Any

import torch

from . import dtype, place

_INDENT = len("Tensor(")


@dataclasses.dataclass(eq=False, repr=False)
class _Options:
    precision: int = 8
    threshold: int = 1000
    edgeitems: int = 3
    sci_mode: bool = False
    linewidth: int = 80


_options = _Options()


def set_printoptions(
    precision: int | None = None,
    threshold: int | None = None,
    edgeitems: int | None = None,
    sci_mode: bool | None = None,
    linewidth: int | None = None,
) -> None:
    """Change how tensors print. An option left as None keeps its value."""
    given = (precision, threshold, edgeitems, sci_mode, linewidth)
    for field, value in zip(dataclasses.fields(_options), given):
        if value is not None:
            if not isinstance(value, type(field.default)):
                raise TypeError(f"{field.name} must be {field.type}, but received {type(value).__name__}")
            setattr(_options, field.name, value)


def _number(value: Any) -> str:
    style = f".{_options.precision}{'e' if _options.sci_mode else 'f'}"
    if isinstance(value, complex):
        return f"({value.real:{style}}{value.imag:+{style}}j)"
    if not isinstance(value, float):
        return str(value)
    is_whole = value.is_integer() or abs(value) == float("inf")
    return f"{value:.0f}." if is_whole and not _options.sci_mode else format(value, style)


def format_values(value: torch.Tensor, indent: int = _INDENT) -> str:
    """The bracketed values, for text whose lines start at column `indent`."""
    if value.numel() == 0:
        return "[]"
    value, edge = value.detach(), _options.edgeitems
    cut = [value.numel() > _options.threshold and size > 2 * edge for size in value.shape]
    for axis in range(value.ndim):
        if cut[axis]:
            value = torch.cat([value.narrow(axis, 0, edge), value.narrow(axis, value.shape[axis] - edge, edge)], axis)
    texts = [_number(item) for item in value.reshape(-1).tolist()]
    width = max(map(len, texts), default=0)
    signed = any(text.startswith("-") for text in texts)

    def pad(text: str) -> str:
        if len(text) == width:
            return text
        if value.is_complex():
            return text.center(width)
        return (f" {text}" if signed and not text.startswith("-") else text).ljust(width)

    cells = map(pad, texts)

    def block(axis: int) -> str:
        if axis == value.ndim:
            return next(cells)
        parts = [block(axis + 1) for _ in range(value.shape[axis])]
        if cut[axis]:
            parts.insert(edge, "...")
        margin = " " * (indent + axis + 1)
        if axis < value.ndim - 1:
            return "[" + ("," + "\n" * (value.ndim - axis - 1) + margin).join(parts) + "]"
        per_line = max(1, (_options.linewidth - indent - axis) // (width + 2))
        lines = [", ".join(parts[start : start + per_line]) for start in range(0, len(parts), per_line)]
        return "[" + f",\n{margin}".join(lines) + "]"

    return block(0)


def format_tensor(value: torch.Tensor, stop_gradient: bool) -> str:
    """What `print(x)` shows."""
    layout = getattr(value, "mesh_layout", None)
    spread = "" if layout is None else f" {layout}, GlobalDenseTensor="
    return (
        f"Tensor(shape={list(value.shape)}, dtype={dtype.name_of(value.dtype)}, place={place.Place(value.device)}, "
        f"stop_gradient={stop_gradient},{spread}\n{' ' * _INDENT}{format_values(value)})"
    )
