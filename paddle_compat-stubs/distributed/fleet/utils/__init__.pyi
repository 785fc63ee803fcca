# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any

from ....incubate.distributed import recompute as recompute
hybrid_parallel_util: Any
log_util: Any
mix_precision_utils: Any
sequence_parallel_utils: Any
timer_helper: Any
