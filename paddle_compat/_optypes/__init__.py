"""Paddle's low-level op types, as thin tables onto the public ops. Saved models, OpTest and `append_op` use them."""

from . import program_desc
from .table import PROGRAM_DESC, OpType

__all__ = ["PROGRAM_DESC", "OpType"]
