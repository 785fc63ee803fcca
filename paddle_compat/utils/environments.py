"""Typed settings that are kept in environment variables."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from typing import Any, Generic, TypeVar

__all__ = [
    "BooleanEnvironmentVariable", "EnvironmentVariable", "EnvironmentVariableGuard", "IntegerEnvironmentVariable",
    "StringEnvironmentVariable",
]  # fmt: skip

T = TypeVar("T")


class EnvironmentVariable(Generic[T]):
    """A setting with a default. A subclass says how its text is read."""

    def __init__(self, name: str, default: T) -> None:
        self.name, self.default = name, default

    def parse_from_string(self, text: str) -> T:
        """The value that the text stands for."""
        raise NotImplementedError

    def get(self) -> T:
        """The value in the environment, or the default."""
        return self.parse_from_string(os.environ[self.name]) if self.name in os.environ else self.default

    def set(self, value: T) -> None:
        """Put a value of the default's type in the environment."""
        if type(value) is not type(self.default):
            raise AssertionError(f"{self.name} takes a {type(self.default).__name__}, but received {value!r}")
        os.environ[self.name] = str(value).lower() if isinstance(value, bool) else str(value)

    def delete(self) -> None:
        """Take the variable out of the environment."""
        del os.environ[self.name]

    def __repr__(self) -> str:
        return f"Env({self.name}={self.get()!r})"


class StringEnvironmentVariable(EnvironmentVariable[str]):
    """Text as it is."""

    def parse_from_string(self, text: str) -> str:
        return text


class BooleanEnvironmentVariable(EnvironmentVariable[bool]):
    """True for the usual words for yes, in either case."""

    def parse_from_string(self, text: str) -> bool:
        return text.lower() in ("y", "yes", "t", "true", "on", "1")


class IntegerEnvironmentVariable(EnvironmentVariable[int]):
    """A whole number. Any other text stands for the default."""

    def parse_from_string(self, text: str) -> int:
        with contextlib.suppress(ValueError):
            return int(text)
        return self.default


@contextlib.contextmanager
def EnvironmentVariableGuard(variable: EnvironmentVariable[Any], value: Any) -> Iterator[None]:
    """Give the variable another value inside the block."""
    before = variable.get()
    variable.set(value)
    try:
        yield
    finally:
        variable.set(before)
