# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b

from ... import from_dlpack as from_dlpack
from ... import to_dlpack as to_dlpack
