"""Writes a Program as the files that real Paddle loads.

`lowering` turns recorded calls into Paddle's low-level ops by the `rules`. `pir` and `program_desc` spell those ops,
as `spelling` finds them in the schema of op types, and `models` puts the files together.
"""

from ..._ir.pruning import for_inference
from .models import (
    Model,
    export,
    export_forward,
    in_folder,
    program_bytes,
    save_folder,
    save_pair,
    write_all,
    write_values,
)

__all__ = [
    "Model", "export", "export_forward", "for_inference", "in_folder", "program_bytes", "save_folder", "save_pair",
    "write_all", "write_values",
]  # fmt: skip
