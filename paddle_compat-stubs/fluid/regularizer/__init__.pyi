# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Iterable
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
def append_regularization_ops(parameters_and_grads: Iterable[_b.tuple[Any, Any]], regularization: Any = None) -> _b.list[_b.tuple[Any, Any]]: "The pairs with weight decay added to each gradient: the parameter's own, or else `regularization`."
from ...static import default_main_program as default_main_program
