"""What let scripts run on both Python 2 and Python 3."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

__all__ = ["floor_division", "get_exception_message", "int_type", "long_type", "round", "to_bytes", "to_text"]

int_type = long_type = int


def _converted(obj: Any, convert: Callable[[Any], Any], inplace: bool) -> Any:
    if not isinstance(obj, (list, set, dict)):
        return obj if obj is None else convert(obj)
    items = (
        [(convert(key), convert(value)) for key, value in obj.items()] if isinstance(obj, dict) else map(convert, obj)
    )
    new = type(obj)(items)
    if not inplace:
        return new
    obj.clear()
    (obj.extend if isinstance(obj, list) else obj.update)(new)
    return obj


def to_text(obj: Any, encoding: str = "utf-8", inplace: bool = False) -> Any:
    """Decode bytes, or the bytes in a list, set or dict."""
    return _converted(obj, lambda item: item.decode(encoding) if isinstance(item, bytes) else item, inplace)


def to_bytes(obj: Any, encoding: str = "utf-8", inplace: bool = False) -> Any:
    """Encode a string, or the strings in a list, set or dict."""
    return _converted(obj, lambda item: item.encode(encoding) if isinstance(item, str) else item, inplace)


def round(x: float, d: int = 0) -> float:
    """Round to `d` decimals, with halves going away from zero as in Python 2."""
    return math.copysign(math.floor(abs(x) * 10**d + 0.5), x) / 10**d


def floor_division(x: Any, y: Any) -> Any:
    """`x // y`."""
    return x // y


def get_exception_message(exc: BaseException) -> str:
    """The exception's text."""
    if exc is None:
        raise AssertionError("get_exception_message needs an exception, but received None")
    return str(exc)
