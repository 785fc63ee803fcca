"""Showing a layer's settings, in its printed form and under second names."""

from __future__ import annotations

from typing import Any


def listed(**settings: Any) -> str:
    """`a=1, b=2`, for `extra_repr`. A name is shown only if there is one."""
    return ", ".join(f"{key}={value}" for key, value in settings.items() if key != "name" or value)


def other_name_for(attribute: str) -> Any:
    """A property that reads and writes another attribute."""
    return property(lambda layer: getattr(layer, attribute), lambda layer, value: setattr(layer, attribute, value))


def unusual_format(data_format: str) -> dict[str, str]:
    """The data format as a setting for `listed`, which several layers leave out when it is NCHW."""
    return {} if data_format == "NCHW" else {"data_format": data_format}
