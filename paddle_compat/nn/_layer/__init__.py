"""`Layer`, put together from one class for each of its jobs."""

from .layer import Layer

__all__ = ["Layer"]
