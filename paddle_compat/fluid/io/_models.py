"""Whole programs in files."""

from __future__ import annotations

__all__: list[str] = []


def save_inference_model(*args): raise NotImplementedError
