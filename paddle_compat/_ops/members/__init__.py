"""Casts, and the members and protocols of Tensor that are not arithmetic."""

from .cast import *
