"""How far one tensor is from its recorded Sketch."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ._diff_probe.recording import SAMPLES, Sketch

# Rounding flips a ReLU or a maximum here and there, which a gradient feels far more than an output does.
GRADIENT_FACTOR = 100
# In a small network one flip can pass even that, for one step. A fault lasts, or is this many times larger still.
SPIKE_FACTOR = 10
_HALF_TOLERANCES = {"float16": 1e-2, "bfloat16": 5e-2}
# A difference of two near numbers is small, and holds the rounding of both.
_SMALLEST_SCALE = 0.1
# Some gradients are zero but for rounding, such as that of a bias before a batch norm.
_SMALLEST_GRADIENT_SHARE = 0.01
# Near a minimum the samples' gradients cancel, and their rounding does not. So earlier sizes count, and fade.
_FADING = 0.99


def allowed(kind: str, dtype: str, tolerance: float) -> float:
    """The largest error that still agrees."""
    if not dtype.startswith(("float", "bfloat", "complex")):
        return 0.0
    return max(tolerance * (GRADIENT_FACTOR if kind == "gradient" else 1), _HALF_TOLERANCES.get(dtype, 0))


def _finite(array: Any) -> Any:
    return np.abs(array[np.isfinite(array)].astype(np.result_type(array, np.float64)))


def _gaps(ours: Any, theirs: Any) -> Any:
    """Infinite where only one side is NaN or infinite."""
    with np.errstate(all="ignore"):
        gaps = np.abs(ours.astype(np.result_type(ours, np.float64)) - theirs)
    is_same = (ours == theirs) | (np.isnan(ours) & np.isnan(theirs))
    return np.where(is_same, 0, np.where(gaps > 0, gaps, np.inf))


def _mean_size(magnitudes: Any) -> float:
    return math.sqrt(np.square(magnitudes).mean()) if magnitudes.size else 0.0


class GradientScales:
    """The least size that the error of each gradient is measured against."""

    def __init__(self) -> None:
        self._recent: dict[str, float] = {}

    def after(self, gradients: list[Sketch]) -> list[float]:
        """One for each gradient of the next step."""
        sizes = {one.name: _mean_size(_finite(one.samples)) for one in gradients}
        self._recent |= {name: max(size, _FADING * self._recent.get(name, 0)) for name, size in sizes.items()}
        least = _SMALLEST_GRADIENT_SHARE * max(sizes.values())
        return [max(self._recent[one.name], least) for one in gradients]


def error(ours: Sketch, theirs: Sketch, floor: float | None = None) -> float:
    """The largest difference over the largest magnitude. For a gradient, with its `floor`: root mean squares."""
    size = _mean_size if floor is not None else lambda magnitudes: float(magnitudes.max(initial=0))
    # The rounding in a sum grows with the root of its length.
    length = max(math.prod(theirs.shape or []) / SAMPLES, 1)
    gap = max(size(_gaps(ours.samples, theirs.samples)), size(_gaps(ours.sums, theirs.sums)) / math.sqrt(length))
    scale = max(size(_finite(theirs.samples)), size(_finite(theirs.sums)) / math.sqrt(length))
    return gap and gap / (max(scale, _SMALLEST_SCALE if floor is None else floor) or gap)
