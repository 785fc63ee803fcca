"""Showing a layer's settings, and giving them second names."""

from __future__ import annotations

import operator
from typing import Any


def shown(**settings: Any) -> str:
    """`a=1, b=2` for `extra_repr`. A `name` that was not given is left out."""
    return ", ".join(f"{key}={value}" for key, value in settings.items() if key != "name" or value)


def same_as(attribute: str) -> property:
    """A property that reads and writes another attribute."""
    return property(operator.attrgetter(attribute), lambda layer, value: setattr(layer, attribute, value))
