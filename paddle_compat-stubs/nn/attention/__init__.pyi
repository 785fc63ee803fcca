# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any
from enum import Enum

class SDPBackend(Enum):
    'The kernels that Paddle has for `scaled_dot_product_attention`.'
    ERROR = ...
    MATH = ...
    FLASH_ATTENTION = ...
    EFFICIENT_ATTENTION = ...
def sdpa_kernel(backends: _b.list[SDPBackend] | SDPBackend, set_priority: _b.bool = False) -> Any: 'A hint at which kernels to use.'
sdpa: Any
