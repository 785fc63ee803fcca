"""Rewrites a loaded model, once, into one that gives the same results sooner. `pipeline` lists the passes."""

from .live import LiveModel
from .pipeline import freeze

__all__ = ["LiveModel", "freeze"]
