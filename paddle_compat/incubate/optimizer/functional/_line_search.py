"""A search for a step that meets the strong Wolfe conditions (Nocedal and Wright, algorithms 3.5 and 3.6)."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import torch

from ...._core.torch_private import cubic_minimum

_DECREASE, _CURVATURE = 1e-4, 0.9
_LONGEST, _NARROWEST = 10.0, 1e-8


class Point(NamedTuple):
    """The objective at one step length."""

    length: torch.Tensor
    value: torch.Tensor
    slope: torch.Tensor
    gradient: torch.Tensor


def search(probe: Callable[[torch.Tensor], Point], first: torch.Tensor, max_iters: int) -> tuple[Point, int]:
    """The point that was found, or the origin, and the number of evaluations as Paddle counts them."""
    origin = probe(torch.zeros_like(first))

    def is_too_high(point: Point) -> bool:
        return bool(point.value > origin.value + _DECREASE * point.length * origin.slope)

    def is_flat(point: Point) -> bool:
        return bool(point.slope.abs() <= -_CURVATURE * origin.slope)

    def zoom(low: Point, high: Point, calls: int) -> tuple[Point, int]:
        for count in range(max_iters):
            width = (high.length - low.length).abs()
            if width < _NARROWEST:
                return low, calls + count
            length = cubic_minimum(*low[:3], *high[:3])
            if min((length - low.length).abs(), (length - high.length).abs()) < 0.1 * width:
                length = (low.length + high.length) / 2
            point = probe(length)
            if is_too_high(point) or point.value >= low.value:
                high = point
            elif is_flat(point):
                return point, calls + count
            else:
                low, high = point, low if point.slope * (high.length - low.length) >= 0 else high
        return low, calls + max_iters

    previous, length = origin, first
    for count in range(max_iters):
        point, calls = probe(length), count + 2
        if point.value.isinf():
            return origin, calls
        if is_too_high(point) or (count > 1 and point.value >= previous.value):
            return zoom(previous, point, calls)
        if is_flat(point):
            return point, calls
        if point.slope >= 0:
            return zoom(point, previous, calls)
        # Paddle goes on interpolating with the origin's slope.
        previous, length = point._replace(slope=origin.slope), (2 * length).clamp(max=_LONGEST)
    return origin, max_iters + 1
