"""Paddle 1.8's complex numbers, which are pairs of real tensors."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from .. import tensor as ops
from .._core import nested
from .._core.tensor import Tensor


class ComplexVariable:
    """A real and an imaginary part, each with its own gradient."""

    def __init__(self, real: Tensor, imag: Tensor) -> None:
        if list(real.shape) != list(imag.shape) or real.dtype != imag.dtype:
            raise AssertionError("The parts of a ComplexVariable must have one shape and one dtype.")
        self.real, self.imag, self.shape = real, imag, real.shape
        self.dtype = f"complex{max(real.element_size() * 16, 64)}"

    @property
    def name(self) -> Any:
        """The names of the parts. It is set from one stem, or from two names."""
        return {"real": self.real.name, "imag": self.imag.name}

    @name.setter
    def name(self, name: Any) -> None:
        self.real.name, self.imag.name = (f"{name}.real", f"{name}.imag") if isinstance(name, str) else name

    def numpy(self) -> Any:
        """The values, as a complex array."""
        return self.real.numpy() + 1j * self.imag.numpy()

    def __repr__(self) -> str:
        return f"REAL: {self.real}IMAG: {self.imag}"


def on_pairs(function: Callable[..., Any]) -> Callable[..., ComplexVariable]:
    """A function of real tensors that torch also computes for complex ones, as one of ComplexVariables."""

    def joined(value: Any) -> Any:
        return ops.complex(*((value.real, value.imag) if isinstance(value, ComplexVariable) else (value, value * 0)))

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> ComplexVariable:
        if next(nested.find(ComplexVariable, (args, kwargs)), None) is None:
            raise ValueError(f"paddle.complex.{function.__name__} needs a ComplexVariable among its inputs.")
        args, kwargs = nested.replace((ComplexVariable, Tensor), joined, (args, kwargs))
        result = function(*args, **kwargs)
        return ComplexVariable(ops.real(result), ops.imag(result))

    return call
