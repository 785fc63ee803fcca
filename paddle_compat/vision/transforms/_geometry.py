"""Sizes and matrices that all three kinds of image share."""

from __future__ import annotations

import math
import numbers
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

Fill: TypeAlias = float | Sequence[float] | None
Point: TypeAlias = Sequence[float]
Margins: TypeAlias = tuple[int, int, int, int]  # Left, top, right and bottom.


def pair(size: Any) -> Any:
    """A height and a width. One number stands for a square."""
    return (int(float(size)),) * 2 if isinstance(size, numbers.Real) else size


def inverse_affine(centre: Point, angle: float, translate: Point, scale: float, shear: Point) -> list[float]:
    """The six numbers that take a point of the output to the input, for a shear, a turn and a scaling, then a shift."""
    turn, shear_x, shear_y = map(math.radians, (angle, *shear))
    first = np.array([math.cos(turn - shear_y), math.sin(turn - shear_y)]) / math.cos(shear_y)
    second = np.array([-math.sin(turn), math.cos(turn)]) - first * math.tan(shear_x)
    inverse = np.array([[second[1], -second[0]], [-first[1], first[0]]]) / scale  # The determinant is one.
    offset = (inverse * -np.add(centre, translate)).sum(1) + centre
    return np.column_stack([inverse, offset]).ravel().tolist()


def inverse_perspective(startpoints: Sequence[Point], endpoints: Sequence[Point]) -> list[float]:
    """The first eight numbers of the 3 x 3 matrix that takes each end point to its start point."""
    equations = []
    for (x, y), (to_x, to_y) in zip(endpoints, startpoints):
        equations += [[x, y, 1, 0, 0, 0, -to_x * x, -to_x * y], [0, 0, 0, x, y, 1, -to_y * x, -to_y * y]]
    return np.linalg.lstsq(np.array(equations, float), np.ravel(startpoints), rcond=None)[0].tolist()


def turned_size(width: int, height: int, angle: float, centre: Point) -> tuple[int, int]:
    """The width and height in whole pixels that hold an image after it is turned about `centre`."""
    cos, sin = (round(function(-math.radians(angle)), 15) for function in (math.cos, math.sin))
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)]) - np.array(centre)
    moved = corners @ np.array([[cos, -sin], [sin, cos]]) + centre
    across, down = np.ceil(moved.max(0)) - np.floor(moved.min(0))
    return int(across), int(down)
