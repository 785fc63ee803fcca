# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any
from ..._types import IntLike

class GradientMergeOptimizer:
    'Adds up the gradients of `k_steps` runs. Then the inner optimizer takes their mean, or their sum.'
    def __init__(self, inner_optimizer: Any, k_steps: IntLike = 1, avg: _b.bool = True) -> None: ...
    def apply_gradients(self, params_grads: Any) -> Any: 'The second half of `minimize`.'
    avg: Any
    inner_optimizer: Any
    k_steps: Any
    def minimize(self, loss: Any, startup_program: Any = None, parameter_list: Any = None, no_grad_set: Any = None) -> _b.tuple[Any, Any]: 'Add the backward pass, and an update that happens in every k-th run.'
    type: Any
from ...optimizer import LBFGS as LBFGS
from ...incubate import LookAhead as LookAhead
from ...incubate import ModelAverage as ModelAverage
class RecomputeOptimizer:
    'Paddle trades time for memory at the checkpoints, with the same results. Here they are only noted.'
    def __getattr__(self, name: _b.str) -> Any: ...
    def __init__(self, optimizer: Any) -> None: ...
    def backward(self, loss: Any, startup_program: Any = None, parameter_list: Any = None, no_grad_set: Any = None, callbacks: Any = None, checkpoints: Any = None) -> Any: "The inner optimizer's `backward`."
    def load(self, stat_dict: Any) -> None: 'Refused, as in Paddle.'
from . import functional as functional
lbfgs: Any
line_search_dygraph: Any
lookahead: Any
modelaverage: Any
