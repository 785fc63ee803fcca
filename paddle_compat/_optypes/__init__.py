"""Paddle's low-level op types, as thin tables onto the public ops. Saved models, OpTest and `_C_ops` use them."""

from . import pir, program_desc
from .calls import Call, evaluate
from .table import PIR, PROGRAM_DESC, OpType, written_operand

__all__ = ["PIR", "PROGRAM_DESC", "Call", "OpType", "evaluate", "written_operand"]
