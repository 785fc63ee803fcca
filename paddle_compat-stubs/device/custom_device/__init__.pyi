# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any

def device_count(device_type: Any = None) -> Any: '0: scripts ask before they use such a device.'
