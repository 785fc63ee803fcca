# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any

from ...optimizer import LBFGS as LBFGS
from ...incubate import LookAhead as LookAhead
from ...incubate import ModelAverage as ModelAverage
from . import functional as functional
lbfgs: Any
lookahead: Any
modelaverage: Any
