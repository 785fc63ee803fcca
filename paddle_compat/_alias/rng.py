"""Whose random numbers this process draws, and how the choice reaches other processes."""

from __future__ import annotations

import os

ENVIRONMENT_VARIABLE = "PADDLE_COMPAT_RNG"
CHOICES = ("torch", "paddle")


def parse(name: str) -> str:
    """One of `CHOICES`."""
    if name not in CHOICES:
        raise ValueError(f"unknown random generator {name!r}: choose from {', '.join(CHOICES)}")
    return name


def chosen() -> str:
    """The generator that this process was told to use."""
    return parse(os.environ.get(ENVIRONMENT_VARIABLE) or CHOICES[0])
