# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b

from .. import from_torch as from_torch
from .. import load_paddle_weights as load_paddle_weights
from .. import to_torch as to_torch
