# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any
from .._types import FloatLike

class L1Decay(WeightDecayRegularizer):
    'Adds `coeff * sign(weight)` to the gradient.'
    def __call__(self, param: Any, grad: Any, block: Any = None) -> Any: ...
    def __init__(self, coeff: FloatLike = 0.0) -> None: ...
class L2Decay(WeightDecayRegularizer):
    'Adds `coeff * weight` to the gradient.'
    def __call__(self, param: Any, grad: Any, block: Any = None) -> Any: ...
    def __init__(self, coeff: FloatLike = 0.0) -> None: ...
class WeightDecayRegularizer:
    "Called with a parameter, it gives the term to add to that parameter's gradient."
    def __call__(self, param: Any, grad: Any, block: Any = None) -> Any: ...
