# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Callable, Iterable, Mapping, Sequence
from ..._types import IntLike, FloatLike
from ... import Tensor
from ...fluid.clip import GradientClipBase as _GradientClipBase
from ...incubate import ModelAverage as _ModelAverage
from ...optimizer import Optimizer as _Optimizer
from ...static import Operator as _Operator
from ...static import Program as _Program

Adadelta = AdadeltaOptimizer
class AdadeltaOptimizer(Optimizer):
    'Adadelta, in which the learning rate plays no part.'
    def __init__(self, learning_rate: Any, epsilon: FloatLike = 1e-06, rho: FloatLike = 0.95, parameter_list: Any = None, regularization: Any = None, grad_clip: Any = None, name: _b.str | None = None) -> None: ...
    type: Any
Adagrad = AdagradOptimizer
class AdagradOptimizer(Optimizer):
    'Divides each step by the root of the sum of all squared gradients.'
    def __init__(self, learning_rate: Any, epsilon: FloatLike = 1e-06, parameter_list: Any = None, regularization: Any = None, grad_clip: Any = None, name: _b.str | None = None, initial_accumulator_value: FloatLike = 0.0) -> None: ...
    initial_accumulator_value: Any
    type: Any
Adam = AdamOptimizer
class AdamOptimizer(Optimizer):
    "Adam, in which `epsilon` is added before the bias correction. Today's Adam adds it after."
    def __init__(self, learning_rate: Any = 0.001, beta1: Any = 0.9, beta2: Any = 0.999, epsilon: FloatLike = 1e-08, parameter_list: Any = None, regularization: Any = None, grad_clip: Any = None, name: _b.str | None = None, lazy_mode: _b.bool = False) -> None: ...
    type: Any
Adamax = AdamaxOptimizer
class AdamaxOptimizer(Optimizer):
    'Adam with a decaying maximum of the gradient in place of its root mean square.'
    def __init__(self, learning_rate: Any = 0.001, beta1: FloatLike = 0.9, beta2: FloatLike = 0.999, epsilon: FloatLike = 1e-08, parameter_list: Any = None, regularization: Any = None, grad_clip: Any = None, name: _b.str | None = None) -> None: ...
    type: Any
DecayedAdagrad = DecayedAdagradOptimizer
class DecayedAdagradOptimizer(Optimizer):
    'Adagrad on a moving average of the squared gradients.'
    def __init__(self, learning_rate: Any, decay: FloatLike = 0.95, epsilon: FloatLike = 1e-06, parameter_list: Any = None, regularization: Any = None, grad_clip: Any = None, name: _b.str | None = None) -> None: ...
    type: Any
Dpsgd = DpsgdOptimizer
class DpsgdOptimizer(Optimizer):
    'SGD on gradients that are clipped to the norm `clip`, with one normal number added to each of them.'
    def __init__(self, learning_rate: Any = 0.001, clip: FloatLike = 0.9, batch_size: FloatLike = 0.999, sigma: FloatLike = 1e-08, parameter_list: Any = None) -> None: ...
    type: Any
from ...static import ExponentialMovingAverage as ExponentialMovingAverage
Ftrl = FtrlOptimizer
class FtrlOptimizer(Optimizer):
    'Follow the regularized leader. `l1` drives weights to exactly zero.'
    def __init__(self, learning_rate: Any, l1: FloatLike = 0.0, l2: FloatLike = 0.0, lr_power: FloatLike = -0.5, parameter_list: Any = None, regularization: Any = None, grad_clip: Any = None, name: _b.str | None = None) -> None: ...
    type: Any
Lamb = LambOptimizer
class LambOptimizer(Optimizer):
    "Adam without bias correction, whose step is scaled to each parameter's norm."
    def __init__(self, learning_rate: Any = 0.001, lamb_weight_decay: FloatLike = 0.01, beta1: FloatLike = 0.9, beta2: FloatLike = 0.999, epsilon: FloatLike = 1e-06, parameter_list: Any = None, regularization: Any = None, grad_clip: Any = None, exclude_from_weight_decay_fn: Callable[[Any], _b.bool] | None = None, name: _b.str | None = None) -> None: ...
    type: Any
LarsMomentum = LarsMomentumOptimizer
class LarsMomentumOptimizer(Optimizer):
    'Momentum whose rate is scaled, for each parameter, by the ratio of its norm to that of its gradient.'
    def __init__(self, learning_rate: Any, momentum: FloatLike, lars_coeff: FloatLike = 0.001, lars_weight_decay: FloatLike = 0.0005, parameter_list: Any = None, regularization: Any = None, grad_clip: Any = None, name: _b.str | None = None) -> None: ...
    type: Any
from ...fluid.dygraph import LearningRateDecay as LearningRateDecay
class LookaheadOptimizer:
    'Every `k` steps of `inner_optimizer`, moves slow weights `alpha` of the way to its own, and resets to them.'
    def __init__(self, inner_optimizer: Any, alpha: FloatLike = 0.5, k: IntLike = 5) -> None: ...
    alpha: Any
    inner_optimizer: Any
    k: Any
    def minimize(self, loss: Tensor, startup_program: _Program | None = None) -> Any: "The inner optimizer's `minimize`, then the step of the slow weights."
    type: Any
class ModelAverage(_ModelAverage):
    'Keeps the mean of recent weights, for `apply`. Make it after `minimize`.'
    def __init__(self, average_window_rate: FloatLike, min_average_window: IntLike = 10000, max_average_window: IntLike = 10000, regularization: Any = None, name: _b.str | None = None) -> None: ...
Momentum = MomentumOptimizer
class MomentumOptimizer(Optimizer):
    '`velocity = momentum * velocity + gradient`, then `weight -= rate * velocity`.'
    def __init__(self, learning_rate: Any, momentum: FloatLike, parameter_list: Any = None, use_nesterov: _b.bool = False, regularization: Any = None, grad_clip: Any = None, name: _b.str | None = None) -> None: ...
    type: Any
class Optimizer(_Optimizer):
    "The base of fluid's optimizers. The rate is a float, a Variable, or a schedule that each step moves on."
    def __init__(self, learning_rate: Any, parameter_list: Iterable[Any] | None = None, regularization: Any = None, grad_clip: Any = None, name: _b.str | None = None, **options: Any) -> None: '`options` go to the update rule of today that a subclass also derives from.'
    def apply_optimize(self, loss: Any, startup_program: _Program | None, params_grads: Any) -> Sequence[_Operator]: 'The second half of `minimize`.'
    def backward(self, loss: Any, startup_program: _Program | None = None, parameter_list: Sequence[Any] | None = None, no_grad_set: Iterable[Any] | None = None, callbacks: Any = None) -> Any: 'Each parameter with its gradient. Dygraph only collects what `loss.backward()` has left.'
    def current_step_lr(self) -> _b.float: 'The rate of the latest step, or before any that of the first.'
    def minimize(self, loss: Any, startup_program: _Program | None = None, parameter_list: Sequence[Any] | None = None, no_grad_set: Iterable[Any] | None = None) -> _b.tuple[Sequence[_Operator], Any]: '`backward`, then `apply_optimize`.'
    name: Any
    regularization: Any
    def set_dict(self, state_dict: Mapping[_b.str, Any]) -> None: 'Continue from the result of `state_dict`, which real Paddle may have saved.'
    def set_state_dict(self, state_dict: Mapping[_b.str, Any]) -> None: 'Continue from the result of `state_dict`, which real Paddle may have saved.'
    def state_dict(self) -> _b.dict[_b.str, Any]: 'The accumulators by name, with the entries `LR_Scheduler` and `global_step` for a schedule.'
RMSProp = RMSPropOptimizer
class RMSPropOptimizer(Optimizer):
    'Divides each step by the root of a moving average of squared gradients.'
    def __init__(self, learning_rate: Any, rho: FloatLike = 0.95, epsilon: FloatLike = 1e-06, momentum: FloatLike = 0.0, centered: _b.bool = False, parameter_list: Any = None, regularization: Any = None, grad_clip: Any = None, name: _b.str | None = None) -> None: ...
    type: Any
from ...incubate.optimizer import RecomputeOptimizer as RecomputeOptimizer
SGD = SGDOptimizer
class SGDOptimizer(Optimizer):
    '`weight -= rate * gradient`.'
    def __init__(self, learning_rate: Any = 0.001, parameters: Any = None, weight_decay: Any = None, grad_clip: _GradientClipBase | None = None, multi_precision: _b.bool = False, name: _b.str | None = None) -> None: ...
    type: Any
