# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any

from ...nn import Layer as Layer
from ...text import ViterbiDecoder as ViterbiDecoder
def op(kernel: Any = None, /, **options: Any) -> Any: "Make a public op from a kernel that has Paddle's signature. See `Options`, and `arguments` for annotations."
from ...text import viterbi_decode as viterbi_decode
