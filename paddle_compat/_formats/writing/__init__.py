"""Writes a Program as the files that real Paddle loads.

`lowering` turns recorded calls into Paddle's low-level ops by the `rules`. `pir` and `program_desc` spell those ops,
as `spelling` finds them in the schema of op types, and `models` puts the files together.
"""

from .inference import add_feed_ops, add_fetch_ops
from .models import (
    Model,
    export,
    in_folder,
    normalize,
    save_folder,
    save_pair,
    whole,
    write_all,
    write_values,
)
