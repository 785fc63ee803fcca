"""Paddle's low-level op types: a schema of facts from real Paddle, and kernels onto the public ops.

Saved models, `append_op`, OpTest and `_C_ops` all run op types through the two tables here.
"""

from . import kernels, schema
from .calls import Call, evaluate
from .op_type import PIR, PROGRAM_DESC, OpType, aliasing, pir_name

__all__ = ["PIR", "PROGRAM_DESC", "Call", "OpType", "aliasing", "evaluate", "kernels", "pir_name", "schema"]
