# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any

def initial_seed() -> Any: "The latest seed of the CPU's generator."
