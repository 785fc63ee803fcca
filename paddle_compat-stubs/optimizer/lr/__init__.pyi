# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Callable, Mapping, Sequence
from ..._types import IntLike, FloatLike

class CosineAnnealingDecay(LRScheduler):
    'Follows a cosine that reaches `eta_min` at epoch `T_max`, and then rises again.'
    T_max: Any
    def __init__(self, learning_rate: FloatLike, T_max: IntLike, eta_min: FloatLike = 0, last_epoch: IntLike = -1, verbose: _b.bool = False) -> None: ...
    eta_min: Any
    def get_lr(self) -> _b.float: ...
class CosineAnnealingWarmRestarts(LRScheduler):
    'Falls along a cosine for `T_0` epochs and restarts. Each period is `T_mult` times the one before.'
    T_0: Any
    T_cur: Any
    T_i: Any
    T_mult: Any
    def __init__(self, learning_rate: FloatLike, T_0: IntLike, T_mult: IntLike = 1, eta_min: FloatLike = 0, last_epoch: IntLike = -1, verbose: _b.bool = False) -> None: ...
    eta_min: Any
    def get_lr(self) -> _b.float: ...
    last_epoch: Any
    last_lr: Any
    def step(self, epoch: FloatLike | None = None) -> None: 'Move on by one epoch, or to the given one, which may be a fraction.'
class CyclicLR(LRScheduler):
    'Moves up and down between two rates. `mode`, or `scale_fn` of the cycle or iteration, shrinks the swing.'
    def __init__(self, base_learning_rate: FloatLike, max_learning_rate: FloatLike, step_size_up: IntLike, step_size_down: IntLike | None = None, mode: _b.str = 'triangular', exp_gamma: FloatLike = 1.0, scale_fn: Callable[[FloatLike], FloatLike] | None = None, scale_mode: _b.str = 'cycle', last_epoch: IntLike = -1, verbose: _b.bool = False) -> None: ...
    amplitude: Any
    cycle_size: Any
    gamma: Any
    def get_lr(self) -> _b.float: ...
    max_lr: Any
    mode: Any
    scale_fn: Any
    scale_mode: Any
    step_up_pct: Any
class ExponentialDecay(LRScheduler):
    '`learning_rate * gamma ** epoch`.'
    def __init__(self, learning_rate: FloatLike, gamma: FloatLike, last_epoch: IntLike = -1, verbose: _b.bool = False) -> None: ...
    gamma: Any
    def get_lr(self) -> _b.float: ...
class InverseTimeDecay(LRScheduler):
    '`learning_rate / (1 + gamma * epoch)`.'
    def __init__(self, learning_rate: FloatLike, gamma: FloatLike, last_epoch: IntLike = -1, verbose: _b.bool = False) -> None: ...
    gamma: Any
    def get_lr(self) -> _b.float: ...
class LRScheduler:
    'A rate for each epoch. Subclasses define `get_lr`, from `base_lr` and `last_epoch`.'
    def __call__(self) -> _b.float: 'The current rate.'
    def __init__(self, learning_rate: FloatLike = 0.1, last_epoch: IntLike = -1, verbose: _b.bool = False) -> None: ...
    base_lr: Any
    def get_lr(self) -> _b.float: 'Compute the rate of `last_epoch`.'
    keys: Any
    last_epoch: Any
    last_lr: Any
    def set_dict(self, state_dict: Mapping[_b.str, Any]) -> None: 'Another name for `set_state_dict`.'
    def set_state_dict(self, state_dict: Mapping[_b.str, Any]) -> None: 'Continue from the result of `state_dict`.'
    def state_dict(self) -> _b.dict[_b.str, Any]: 'The attributes that `state_keys` names.'
    def state_keys(self) -> None: 'Put the names of the attributes to save in `keys`. A subclass with more state overrides this.'
    def step(self, epoch: IntLike | None = None) -> None: 'Move on by one epoch, or to the given one.'
    verbose: Any
class LambdaDecay(LRScheduler):
    '`learning_rate * lr_lambda(epoch)`.'
    def __init__(self, learning_rate: FloatLike, lr_lambda: Callable[[IntLike], FloatLike], last_epoch: IntLike = -1, verbose: _b.bool = False) -> None: ...
    def get_lr(self) -> _b.float: ...
    lr_lambda: Any
class LinearLR(LRScheduler):
    'Takes a factor on the rate from `start_factor` to `end_factor` over `total_steps`.'
    def __init__(self, learning_rate: FloatLike, total_steps: IntLike, start_factor: FloatLike = 0.3333333333333333, end_factor: FloatLike = 1.0, last_epoch: IntLike = -1, verbose: _b.bool = False) -> None: ...
    end_factor: Any
    def get_lr(self) -> _b.float: ...
    start_factor: Any
    total_steps: Any
class LinearWarmup(LRScheduler):
    'Goes from `start_lr` to `end_lr` over `warmup_steps`. Then `learning_rate` follows, counting from 0.'
    def __init__(self, learning_rate: FloatLike | LRScheduler, warmup_steps: IntLike, start_lr: FloatLike, end_lr: FloatLike, last_epoch: IntLike = -1, verbose: _b.bool = False) -> None: ...
    end_lr: Any
    def get_lr(self) -> _b.float: ...
    learning_rate: Any
    def set_state_dict(self, state_dict: Mapping[_b.str, Any]) -> None: ...
    start_lr: Any
    def state_dict(self) -> _b.dict[_b.str, Any]: ...
    warmup_steps: Any
class MultiStepDecay(LRScheduler):
    'Multiplies the rate by `gamma` at each milestone.'
    def __init__(self, learning_rate: FloatLike, milestones: Sequence[IntLike], gamma: FloatLike = 0.1, last_epoch: IntLike = -1, verbose: _b.bool = False) -> None: ...
    gamma: Any
    def get_lr(self) -> _b.float: ...
    milestones: Any
class MultiplicativeDecay(LRScheduler):
    'Multiplies the rate by `lr_lambda(epoch)` at each epoch after the first.'
    def __init__(self, learning_rate: FloatLike, lr_lambda: Callable[[IntLike], FloatLike], last_epoch: IntLike = -1, verbose: _b.bool = False) -> None: ...
    def get_lr(self) -> _b.float: ...
    lr_lambda: Any
class NaturalExpDecay(LRScheduler):
    '`learning_rate * exp(-gamma * epoch)`.'
    def __init__(self, learning_rate: FloatLike, gamma: FloatLike, last_epoch: IntLike = -1, verbose: _b.bool = False) -> None: ...
    gamma: Any
    def get_lr(self) -> _b.float: ...
class NoamDecay(LRScheduler):
    'Rises linearly for `warmup_steps`, then falls with the root of the epoch. Scaled by `d_model ** -0.5`.'
    def __init__(self, d_model: IntLike, warmup_steps: IntLike, learning_rate: FloatLike = 1.0, last_epoch: IntLike = -1, verbose: _b.bool = False) -> None: ...
    d_model: Any
    def get_lr(self) -> _b.float: ...
    warmup_steps: Any
class OneCycleLR(LRScheduler):
    'Rises to `max_learning_rate` in the first `phase_pct` of the steps, then falls to `end_learning_rate`.'
    def __init__(self, max_learning_rate: FloatLike, total_steps: IntLike, divide_factor: FloatLike = 25.0, end_learning_rate: FloatLike = 0.0001, phase_pct: FloatLike = 0.3, anneal_strategy: _b.str = 'cos', three_phase: _b.bool = False, last_epoch: IntLike = -1, verbose: _b.bool = False) -> None: ...
    anneal_func: Any
    def get_lr(self) -> _b.float: ...
    total_steps: Any
class PiecewiseDecay(LRScheduler):
    '`values[i]` before epoch `boundaries[i]`, and the last value after them all.'
    def __init__(self, boundaries: Sequence[IntLike], values: Sequence[FloatLike], last_epoch: IntLike = -1, verbose: _b.bool = False) -> None: ...
    boundaries: Any
    def get_lr(self) -> _b.float: ...
    values: Any
class PolynomialDecay(LRScheduler):
    'Falls to `end_lr` over `decay_steps`. With `cycle`, the end then moves on by `decay_steps` at a time.'
    def __init__(self, learning_rate: FloatLike, decay_steps: IntLike, end_lr: FloatLike = 0.0001, power: FloatLike = 1.0, cycle: _b.bool = False, last_epoch: IntLike = -1, verbose: _b.bool = False) -> None: ...
    cycle: Any
    decay_steps: Any
    end_lr: Any
    def get_lr(self) -> _b.float: ...
    power: Any
class ReduceOnPlateau(LRScheduler):
    'Multiplies the rate by `factor` once the metric has not improved for more than `patience` epochs.'
    def __init__(self, learning_rate: FloatLike, mode: _b.str = 'min', factor: FloatLike = 0.1, patience: IntLike = 10, threshold: FloatLike = 0.0001, threshold_mode: _b.str = 'rel', cooldown: IntLike = 0, min_lr: FloatLike = 0, epsilon: FloatLike = 1e-08, verbose: _b.bool = False) -> None: ...
    base_lr: Any
    best: Any
    cooldown: Any
    cooldown_counter: Any
    epsilon: Any
    factor: Any
    keys: Any
    last_epoch: Any
    last_lr: Any
    min_lr: Any
    mode: Any
    num_bad_epochs: Any
    patience: Any
    def state_keys(self) -> None: ...
    def step(self, metrics: Any, epoch: IntLike | None = None) -> None: "Take this epoch's metric: a number, or a Tensor or array of one element."
    threshold: Any
    threshold_mode: Any
    verbose: Any
class StepDecay(LRScheduler):
    'Multiplies the rate by `gamma` every `step_size` epochs.'
    def __init__(self, learning_rate: FloatLike, step_size: IntLike, gamma: FloatLike = 0.1, last_epoch: IntLike = -1, verbose: _b.bool = False) -> None: ...
    gamma: Any
    def get_lr(self) -> _b.float: ...
    step_size: Any
