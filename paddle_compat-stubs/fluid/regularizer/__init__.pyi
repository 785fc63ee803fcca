# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from ..._types import FloatLike
from ...regularizer import L1Decay as _L1Decay
from ...regularizer import L2Decay as _L2Decay

L1Decay = L1DecayRegularizer
class L1DecayRegularizer(_L1Decay):
    'Adds `regularization_coeff * sign(weight)` to the gradient.'
    def __init__(self, regularization_coeff: FloatLike = 0.0) -> None: ...
L2Decay = L2DecayRegularizer
class L2DecayRegularizer(_L2Decay):
    'Adds `regularization_coeff * weight` to the gradient.'
    def __init__(self, regularization_coeff: FloatLike = 0.0) -> None: ...
from ...regularizer import WeightDecayRegularizer as WeightDecayRegularizer
