"""Tells which of the Paddle names in a project work here, without running it."""

from .project import check
from .report import Report

__all__ = ["Report", "check"]
