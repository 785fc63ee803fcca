"""The `.meta` file of a saved layer: numbers and strings by name, for Paddle's C++ loader."""

from __future__ import annotations

import functools
from typing import Any

from .._core import errors
from .schema import message

# By the field that holds a value: the code of its type.
_TYPES = {"f": 1, "i": 2, "s": 3, "floats": 6, "ints": 7, "strings": 8}
_FIELDS = {float: ("f", "floats"), int: ("i", "ints"), bool: ("i", "ints"), str: ("s", "strings")}


class Property:
    """Named values, in the order in which they were set."""

    def __init__(self) -> None:
        self._message = message("PropertyVals")()

    def add(self, name: str, value: Any) -> None:
        """Set a number or a string, or a list of either."""
        is_list = isinstance(value, (list, tuple)) and bool(value)
        if (kind := type(value[0] if is_list else value)) not in _FIELDS:
            raise ValueError(f"The property {name} must be a number or a string, or a list of those, but is {value!r}")
        self._set(_FIELDS[kind][is_list], name, value)

    def _set(self, field: str, name: str, value: Any) -> None:
        value = value.encode() if field == "s" else [one.encode() for one in value] if field == "strings" else value
        self._message.entrys.add(name=name, type=_TYPES[field], **{field: value})

    set_float = functools.partialmethod(_set, "f")
    set_floats = functools.partialmethod(_set, "floats")
    set_int = functools.partialmethod(_set, "i")
    set_ints = functools.partialmethod(_set, "ints")
    set_string = functools.partialmethod(_set, "s")
    set_strings = functools.partialmethod(_set, "strings")

    def get_float(self, key: str | int) -> float:
        """The float with this name, or at this position."""
        found = next((one for at, one in enumerate(self._message.entrys) if key in (at, one.name)), None)
        if found is None or found.type != _TYPES["f"]:
            raise errors.invalid_argument(f"There is no float property {key!r}.")
        return found.f

    def size(self) -> int:
        """How many values there are."""
        return len(self._message.entrys)

    def serialize_to_string(self) -> bytes:
        """The content of the file."""
        return self._message.SerializeToString()

    def parse_from_string(self, content: bytes) -> None:
        """Take the values of a file."""
        self._message.ParseFromString(content)
