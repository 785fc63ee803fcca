# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Callable, Iterable, Mapping, Sequence
from .._types import IntLike, FloatLike
from .. import Tensor
from ..fluid.clip import GradientClipBase as _GradientClipBase
from ..optimizer.lr import LRScheduler as _LRScheduler
from ..static import Operator as _Operator
from ..static import Program as _Program

class ASGD(Optimizer):
    "Steps along the mean of the last `batch_num` gradients. torch's optimizer of this name is another one."
    def __init__(self, learning_rate: Any = 0.001, batch_num: IntLike = 1, parameters: Any = None, weight_decay: Any = None, grad_clip: _GradientClipBase | None = None, multi_precision: _b.bool = False, name: _b.str | None = None) -> None: ...
    type: Any
class Adadelta(Optimizer):
    'Scales the gradient by the root mean square of past steps over that of past gradients.'
    def __init__(self, learning_rate: Any = 0.001, epsilon: FloatLike = 1e-06, rho: FloatLike = 0.95, parameters: Any = None, weight_decay: Any = None, grad_clip: _GradientClipBase | None = None, name: _b.str | None = None) -> None: ...
    type: Any
class Adagrad(Optimizer):
    'Divides the gradient by the root of the sum of all its squares so far.'
    def __init__(self, learning_rate: Any, epsilon: FloatLike = 1e-06, parameters: Any = None, weight_decay: Any = None, grad_clip: _GradientClipBase | None = None, name: _b.str | None = None, initial_accumulator_value: FloatLike = 0.0) -> None: ...
    initial_accumulator_value: Any
    type: Any
class Adam(Optimizer):
    'Steps by the mean gradient over its root mean square. `lazy_mode` skips rows that a sparse gradient lacks.'
    def __init__(self, learning_rate: Any = 0.001, beta1: FloatLike | Tensor = 0.9, beta2: FloatLike | Tensor = 0.999, epsilon: FloatLike | Tensor = 1e-08, parameters: Any = None, weight_decay: Any = None, grad_clip: _GradientClipBase | None = None, lazy_mode: _b.bool = False, multi_precision: _b.bool = False, use_multi_tensor: _b.bool = False, amsgrad: _b.bool = False, name: _b.str | None = None) -> None: ...
    type: Any
class AdamW(Optimizer):
    "Adam that shrinks the weights by `rate * weight_decay`, instead of adding the decay to the gradient. `apply_decay_param_fun(name)` says which parameters shrink, and `lr_ratio(parameter)` scales each one's rate."
    def __init__(self, learning_rate: Any = 0.001, beta1: FloatLike | Tensor = 0.9, beta2: FloatLike | Tensor = 0.999, epsilon: FloatLike | Tensor = 1e-08, parameters: Any = None, weight_decay: FloatLike | Tensor = 0.01, use_lowprecision_moment: _b.bool = False, lr_ratio: Callable[[Tensor], FloatLike] | None = None, apply_decay_param_fun: Callable[[_b.str], _b.bool] | None = None, grad_clip: _GradientClipBase | None = None, lazy_mode: _b.bool = False, multi_precision: _b.bool = False, amsgrad: _b.bool = False, name: _b.str | None = None) -> None: ...
    regularizer: Any
    type: Any
class Adamax(Optimizer):
    'Adam with a decaying maximum of the gradient in place of its root mean square.'
    def __init__(self, learning_rate: Any = 0.001, beta1: FloatLike | Tensor = 0.9, beta2: FloatLike | Tensor = 0.999, epsilon: FloatLike | Tensor = 1e-08, parameters: Any = None, weight_decay: Any = None, grad_clip: _GradientClipBase | None = None, name: _b.str | None = None) -> None: ...
    type: Any
class LBFGS(Optimizer):
    'A quasi-Newton method. `step` takes a function that clears the gradients, runs backward and returns the loss.'
    def __init__(self, learning_rate: FloatLike = 1.0, max_iter: IntLike = 20, max_eval: IntLike | None = None, tolerance_grad: FloatLike = 1e-07, tolerance_change: FloatLike = 1e-09, history_size: IntLike = 100, line_search_fn: _b.str | None = None, parameters: Any = None, weight_decay: Any = None, grad_clip: _GradientClipBase | None = None, name: _b.str | None = None) -> None: ...
    history_size: Any
    learning_rate: Any
    line_search_fn: Any
    max_eval: Any
    max_iter: Any
    def minimize(self, loss: Any, startup_program: Any = None, parameters: Any = None, no_grad_set: Any = None) -> Any: 'Not available, as in Paddle.'
    def set_state_dict(self, state_dict: Mapping[_b.str, Any]) -> None: 'Continue from the result of `state_dict`.'
    state: Any
    def state_dict(self) -> _b.dict[_b.str, Any]: 'The counts and the history, under the key `state`.'
    def step(self, closure: Callable[[], Tensor]) -> Tensor: 'Take up to `max_iter` steps, and return the loss from before them.'
    tolerance_change: Any
    tolerance_grad: Any
class Lamb(Optimizer):
    "AdamW whose step is scaled to each parameter's norm: for those that decay, or for all with `always_adapt`."
    def __init__(self, learning_rate: Any = 0.001, lamb_weight_decay: FloatLike = 0.01, beta1: FloatLike = 0.9, beta2: FloatLike = 0.999, epsilon: FloatLike = 1e-06, parameters: Any = None, grad_clip: _GradientClipBase | None = None, exclude_from_weight_decay_fn: Callable[[Tensor], _b.bool] | None = None, multi_precision: _b.bool = False, always_adapt: _b.bool = False, name: _b.str | None = None) -> None: ...
    always_adapt: Any
    type: Any
class Momentum(Optimizer):
    '`velocity = momentum * velocity + gradient`, then `weight -= rate * velocity`.'
    def __init__(self, learning_rate: Any = 0.001, momentum: FloatLike = 0.9, parameters: Any = None, use_nesterov: _b.bool = False, weight_decay: Any = None, grad_clip: _GradientClipBase | None = None, multi_precision: _b.bool = False, rescale_grad: FloatLike = 1.0, use_multi_tensor: _b.bool = False, name: _b.str | None = None) -> None: ...
    type: Any
class NAdam(Optimizer):
    'Adam with Nesterov momentum, which grows at a pace set by `momentum_decay`.'
    def __init__(self, learning_rate: Any = 0.002, beta1: FloatLike | Tensor = 0.9, beta2: FloatLike | Tensor = 0.999, epsilon: FloatLike = 1e-08, momentum_decay: FloatLike = 0.004, parameters: Any = None, weight_decay: Any = None, grad_clip: _GradientClipBase | None = None, name: _b.str | None = None) -> None: ...
    type: Any
class Optimizer:
    'The base of all optimizers. A step clips the gradients, adds weight decay, and updates each parameter.'
    def __init__(self, learning_rate: Any, parameters: Any = None, weight_decay: Any = None, grad_clip: _GradientClipBase | None = None, name: _b.str | None = None) -> None: ...
    def append_regularization_ops(self, parameters_and_grads: Any, regularization: Any = None) -> Any: "The pairs with decay added to each gradient. A parameter's own regularizer wins over `regularization`."
    def apply_gradients(self, params_grads: Sequence[_b.tuple[Any, Any]]) -> Sequence[_Operator]: 'Update from (parameter, gradient) pairs. Static mode adds the ops that do so, and returns them.'
    def backward(self, loss: Any, startup_program: _Program | None = None, parameters: Sequence[Any] | None = None, no_grad_set: Iterable[Any] | None = None, callbacks: Any = None) -> Any: 'Each parameter with its gradient. Dynamic mode only collects what `loss.backward()` has left.'
    def clear_grad(self, set_to_zero: _b.bool = True) -> None: 'Make the gradients zero, or remove them. A parameter with a zero gradient is still updated.'
    def clear_gradients(self, set_to_zero: _b.bool = True) -> None: 'Another name for `clear_grad`.'
    def get_lr(self) -> _b.float: 'The learning rate of the next step.'
    def get_opti_var_name_list(self) -> _b.list[_b.str]: 'The names of the accumulators.'
    helper: Any
    def load_state_dict(self, state_dict: Mapping[_b.str, Any]) -> None: 'Another name for `set_state_dict`.'
    def minimize(self, loss: Any, startup_program: _Program | None = None, parameters: Sequence[Any] | None = None, no_grad_set: Iterable[Any] | None = None) -> _b.tuple[Sequence[_Operator], Any]: "`backward`, then the update. Static mode adds both to the loss's program."
    name: Any
    optimize_attr: Any
    regularization: Any
    regularizer: Any
    def set_lr(self, value: FloatLike) -> None: 'Change a constant learning rate.'
    def set_lr_scheduler(self, scheduler: _LRScheduler) -> None: 'Follow this schedule from now on.'
    def set_state_dict(self, state_dict: Mapping[_b.str, Any]) -> None: 'Continue from the result of `state_dict`, which real Paddle may have saved.'
    def state_dict(self) -> _b.dict[_b.str, Any]: 'The accumulators by name, with the entries `master_weights` and `LR_Scheduler` where they apply.'
    def step(self) -> None: 'Update every trainable parameter that has a gradient.'
    def zero_grad(self, set_to_none: _b.bool = True) -> None: "`clear_grad` with torch's default, which removes the gradients."
class RAdam(Optimizer):
    'Adam that takes plain momentum steps until the mean square can be trusted, and then damps it.'
    def __init__(self, learning_rate: Any = 0.001, beta1: FloatLike | Tensor = 0.9, beta2: FloatLike | Tensor = 0.999, epsilon: FloatLike = 1e-08, parameters: Any = None, weight_decay: Any = None, grad_clip: _GradientClipBase | None = None, name: _b.str | None = None) -> None: ...
    type: Any
class RMSProp(Optimizer):
    'Divides the gradient by its running root mean square, or by its deviation if `centered`.'
    def __init__(self, learning_rate: Any, rho: FloatLike = 0.95, epsilon: FloatLike = 1e-06, momentum: FloatLike = 0.0, centered: _b.bool = False, parameters: Any = None, weight_decay: Any = None, grad_clip: _GradientClipBase | None = None, name: _b.str | None = None) -> None: ...
    type: Any
class Rprop(Optimizer):
    "Steps by the gradient's sign. Steps grow by `etas[1]` while it holds, and shrink by `etas[0]` when it flips."
    def __init__(self, learning_rate: FloatLike = 0.001, learning_rate_range: _b.tuple[FloatLike, FloatLike] = ..., parameters: Any = None, etas: _b.tuple[FloatLike, FloatLike] = ..., grad_clip: _GradientClipBase | None = None, multi_precision: _b.bool = False, name: _b.str | None = None) -> None: ...
    type: Any
class SGD(Optimizer):
    '`weight -= rate * gradient`.'
    def __init__(self, learning_rate: Any = 0.001, parameters: Any = None, weight_decay: Any = None, grad_clip: _GradientClipBase | None = None, multi_precision: _b.bool = False, name: _b.str | None = None) -> None: ...
    type: Any
from . import lr as lr
adadelta: Any
adagrad: Any
adam: Any
adamax: Any
adamw: Any
asgd: Any
fusion_utils: Any
lamb: Any
lbfgs: Any
momentum: Any
nadam: Any
optimizer: Any
radam: Any
rmsprop: Any
rprop: Any
sgd: Any
