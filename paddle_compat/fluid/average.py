"""A running mean of fetched values."""

from __future__ import annotations

from typing import Any

__all__ = ["WeightedAverage"]


class WeightedAverage:
    """The mean of numbers or arrays, each with a weight."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        """Forget what was added."""
        self.numerator: Any = 0
        self.denominator: Any = 0

    def add(self, value: Any, weight: Any) -> None:
        """Take in one value."""
        self.numerator, self.denominator = self.numerator + value * weight, self.denominator + weight

    def eval(self) -> Any:
        """The mean so far."""
        if not self.denominator:
            raise ValueError("There is no data to be averaged in WeightedAverage.")
        return self.numerator / self.denominator
