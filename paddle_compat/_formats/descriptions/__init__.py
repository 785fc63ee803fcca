"""What gives a Program Paddle's vocabulary: ops for its instructions, instructions for its ops, and bytes."""

from ..messages import attribute_kind, block_message, op_message, parse, program_message, variable_message
from ..reading.program_desc import Compiler
from .instructions import Describer
from .new_ops import default_attributes, infer_outputs, new_op, record_op
from .pir_names import pir_names, program_desc_type
