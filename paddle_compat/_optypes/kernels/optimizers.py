"""One step of each optimizer, as an op of a program. Each returns the new values, and its caller writes them.

`paddle.optimizer` does not run these: it updates all parameters at once, in place.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from ..._core import era, row_sparse
from ..._dispatch import Gradient, op
from ..._ops.creation import draws
from ..calls import Call, Results, call
from ..op_type import PIR, PROGRAM_DESC

_step = op(method=False, grad=False)
_TUNING = "min_row_size_to_use_multithread chunk_size"


def _weights(param: Tensor, master_param: Tensor | None, multi_precision: bool) -> Tensor:
    """What is updated: in mixed precision, the float32 copy."""
    return master_param if multi_precision and master_param is not None and param.itemsize < 4 else param


def _with_master(new: Tensor, param: Tensor, master_param: Tensor | None, *state: Tensor | None) -> Results:
    master = master_param if new.dtype is param.dtype or master_param is None else new
    return new.to(param.dtype), *state, master


def _number(one: Tensor, like: Tensor) -> Tensor:
    return one.reshape(()).to(like.dtype)


def _on_rows(grad: Tensor, new: Tensor | None, old: Tensor | None) -> Any:
    """`new` in the rows that a row-sparse gradient has, and `old` in the others."""
    if new is None or old is None or not grad.is_sparse:
        return new
    rows, _ = row_sparse.merged(grad)
    return old.to(new.dtype).index_copy(0, rows, new.index_select(0, rows))


def _each(step: Callable[..., Results], *columns: Sequence[Any] | None, **settings: Any) -> Results:
    """A step for several parameters. A column of one value serves all, and one that is absent is None for all."""
    count = len(columns[0] or ())
    filled = (list(column or [None]) * (count if len(column or [None]) == 1 else 1) for column in columns)
    results = zip(*(step(*row, **settings) for row in zip(*filled, strict=True)))
    return tuple(None if column[0] is None else list(column) for column in results)


@PIR.kernel()
@_step
def sgd_(
    param: Tensor, learning_rate: Tensor, grad: Tensor, master_param: Tensor | None, multi_precision: bool
) -> Results:
    weights = _weights(param, master_param, multi_precision)
    return _with_master(weights - _number(learning_rate, weights) * grad, param, master_param)


@PIR.kernel()
@_step
def momentum_(
    param: Tensor,
    grad: Tensor,
    velocity: Tensor,
    learning_rate: Tensor,
    master_param: Tensor | None,
    regularization_method: str,
    regularization_coeff: float,
    mu: float,
    use_nesterov: bool,
    multi_precision: bool,
    rescale_grad: float,
) -> Results:
    weights = _weights(param, master_param, multi_precision)
    grad = grad.to(weights.dtype) * rescale_grad
    if regularization_method == "l2_decay":
        grad = grad + regularization_coeff * weights
    velocity = mu * velocity + grad
    change = _number(learning_rate, weights) * (grad + mu * velocity if use_nesterov else velocity)
    return _with_master(weights - change, param, master_param, velocity)


@PIR.kernel()
@_step
def merged_momentum_(
    param: Sequence[Tensor],
    grad: Sequence[Tensor],
    velocity: Sequence[Tensor],
    learning_rate: Sequence[Tensor],
    master_param: Sequence[Tensor] | None,
    mu: float,
    use_nesterov: bool,
    regularization_method: Any,
    regularization_coeff: Any,
    multi_precision: bool,
    rescale_grad: float,
) -> Results:
    columns = (param, grad, velocity, learning_rate, master_param, regularization_method, regularization_coeff)
    how = {"mu": mu, "use_nesterov": use_nesterov, "multi_precision": multi_precision, "rescale_grad": rescale_grad}
    return _each(momentum_.kernel, *columns, **how)


@PIR.kernel()
@_step
def lars_momentum_(
    param: Sequence[Tensor],
    grad: Sequence[Tensor],
    velocity: Sequence[Tensor],
    learning_rate: Sequence[Tensor],
    master_param: Sequence[Tensor] | None,
    mu: float,
    lars_coeff: float,
    lars_weight_decay: Any,
    epsilon: float,
    multi_precision: bool,
    rescale_grad: float,
) -> Results:
    def step(
        param: Tensor, grad: Tensor, velocity: Tensor, rate: Tensor, master: Tensor | None, decay: float
    ) -> Results:
        weights = _weights(param, master, multi_precision)
        grad = grad.to(weights.dtype) * rescale_grad
        size, slope = weights.norm(), grad.norm()
        trust = torch.where((size > 0) & (slope > 0), lars_coeff * size / (slope + decay * size + epsilon), 1)
        # Paddle 2 adapts the rate only of weights that decay.
        rate = _number(rate, weights) * (trust if decay > 0 or era.OPTIMIZER_OPS_ARE_THE_FIRST else 1)
        velocity = mu * velocity + rate * (grad + decay * weights)
        return _with_master(weights - velocity, param, master, velocity)

    decays = lars_weight_decay if isinstance(lars_weight_decay, (list, tuple)) else [lars_weight_decay]
    return _each(step, param, grad, velocity, learning_rate, master_param, decays)


@PIR.kernel(ignores=_TUNING)
@_step
def adamw_(
    param: Tensor,
    grad: Gradient,
    learning_rate: Tensor,
    moment1: Tensor,
    moment2: Tensor,
    moment2_max: Tensor | None,
    beta1_pow: Tensor,
    beta2_pow: Tensor,
    master_param: Tensor | None,
    skip_update: Tensor | None,
    beta1: float,
    beta2: float,
    epsilon: float,
    multi_precision: bool,
    use_global_beta_pow: bool,
    amsgrad: bool,
    lr_ratio: float = 1.0,
    coeff: float = 0.0,
    with_decay: bool = False,
    lazy_mode: bool = False,
    overwritten: Sequence[str] = ("Beta1Pow",),
) -> Results:
    weights = _weights(param, master_param, multi_precision)
    if skip_update is not None and bool(skip_update):
        return param, moment1, moment2, moment2_max, beta1_pow, beta2_pow, master_param
    given, before = grad, (weights, moment1, moment2, moment2_max)
    powers = (beta1_pow, beta2_pow) if use_global_beta_pow else (beta1_pow * beta1, beta2_pow * beta2)
    # That kernel of Paddle's writes the new powers before it reads the old ones.
    if grad.is_sparse and grad.is_cpu and "Beta1Pow" in overwritten:
        beta1_pow, beta2_pow = powers
    rate, grad = _number(learning_rate, weights) * lr_ratio, grad.to_dense().to(weights.dtype)
    moment1, moment2 = beta1 * moment1 + (1 - beta1) * grad, beta2 * moment2 + (1 - beta2) * grad * grad
    if amsgrad and moment2_max is not None:
        moment2_max = torch.maximum(moment2_max, moment2)
    root = (1 - _number(beta2_pow, weights)).sqrt()
    # Paddle 1.8 adds epsilon before it corrects the bias.
    spread = (moment2_max if amsgrad and moment2_max is not None else moment2).sqrt()
    spread = spread + epsilon * (1 if era.OPTIMIZER_OPS_ARE_THE_FIRST else root)
    new = weights * (1 - rate * coeff * with_decay) - rate * root / (1 - _number(beta1_pow, weights)) * moment1 / spread
    if lazy_mode:
        after = new, moment1, moment2, moment2_max
        new, moment1, moment2, moment2_max = (_on_rows(given, *pair) for pair in zip(after, before))
    return _with_master(new, param, master_param, moment1, moment2, moment2_max, *powers)


PIR.kernel(names="adam_", ignores=_TUNING)(adamw_)


@PIR.kernel()
@_step
def merged_adam_(
    param: Sequence[Tensor],
    grad: Sequence[Tensor],
    learning_rate: Sequence[Tensor],
    moment1: Sequence[Tensor],
    moment2: Sequence[Tensor],
    moment2_max: Sequence[Tensor] | None,
    beta1_pow: Sequence[Tensor],
    beta2_pow: Sequence[Tensor],
    master_param: Sequence[Tensor] | None,
    beta1: float,
    beta2: float,
    epsilon: float,
    multi_precision: bool,
    use_global_beta_pow: bool,
    amsgrad: bool,
) -> Results:
    state = (moment1, moment2, moment2_max, beta1_pow, beta2_pow, master_param, None)
    settings = (beta1, beta2, epsilon, multi_precision, use_global_beta_pow, amsgrad)
    return _each(lambda *row: adamw_.kernel(*row, *settings), param, grad, learning_rate, *state)


@PIR.kernel(ignores=_TUNING)
@_step
def fused_adam_(
    params: Sequence[Tensor],
    grads: Sequence[Tensor],
    learning_rate: Tensor,
    moments1: Sequence[Tensor],
    moments2: Sequence[Tensor],
    moments2_max: Sequence[Tensor] | None,
    beta1_pows: Sequence[Tensor],
    beta2_pows: Sequence[Tensor],
    master_params: Sequence[Tensor] | None,
    skip_update: Tensor | None,
    beta1: float,
    beta2: float,
    epsilon: float,
    weight_decay: float,
    use_adamw: bool,
    multi_precision: bool,
    use_global_beta_pow: bool,
    amsgrad: bool,
) -> Results:
    state = (moments1, moments2, moments2_max, beta1_pows, beta2_pows, master_params, [skip_update])
    settings = (beta1, beta2, epsilon, multi_precision, use_global_beta_pow, amsgrad, 1.0, weight_decay, use_adamw)
    return _each(lambda *row: adamw_.kernel(*row, *settings), params, grads, [learning_rate], *state)


@PIR.kernel()
@_step
def adamax_(
    param: Tensor,
    grad: Tensor,
    learning_rate: Tensor,
    moment: Tensor,
    inf_norm: Tensor,
    beta1_pow: Tensor,
    master_param: Tensor | None,
    beta1: float,
    beta2: float,
    epsilon: float,
    multi_precision: bool,
) -> Results:
    weights = _weights(param, master_param, multi_precision)
    moment, inf_norm = beta1 * moment + (1 - beta1) * grad, torch.maximum(grad.abs(), beta2 * inf_norm + epsilon)
    rate = _number(learning_rate, weights) / (1 - _number(beta1_pow, weights))
    return _with_master(weights - rate * moment / inf_norm, param, master_param, moment, inf_norm)


@PIR.kernel()
@_step
def nadam_(
    param: Tensor,
    grad: Tensor,
    learning_rate: Tensor,
    momentum_decay_pow: Tensor,
    beta2_pow: Tensor,
    mu_product: Tensor,
    moment1: Tensor,
    moment2: Tensor,
    master_param: Tensor | None,
    beta1: float,
    beta2: float,
    epsilon: float,
    momentum_decay: float,
    multi_precision: bool,
) -> Results:
    weights, power, beta2_pow = (
        _weights(param, master_param, multi_precision),
        momentum_decay_pow * 0.96,
        beta2_pow * beta2,
    )
    mu, next_mu = (beta1 * (1 - 0.5 * one**momentum_decay) for one in (power, power * 0.96))
    mu_product = mu_product * mu
    moment1, moment2 = beta1 * moment1 + (1 - beta1) * grad, beta2 * moment2 + (1 - beta2) * grad * grad
    ahead = next_mu * moment1 / (1 - mu_product * next_mu) + (1 - mu) * grad / (1 - mu_product)
    new = weights - _number(learning_rate, weights) * ahead / ((moment2 / (1 - beta2_pow)).sqrt() + epsilon)
    return _with_master(new, param, master_param, power, beta2_pow, mu_product, moment1, moment2)


@PIR.kernel()
@_step
def radam_(
    param: Tensor,
    grad: Tensor,
    learning_rate: Tensor,
    beta1_pow: Tensor,
    beta2_pow: Tensor,
    rho: Tensor,
    moment1: Tensor,
    moment2: Tensor,
    master_param: Tensor | None,
    beta1: float,
    beta2: float,
    epsilon: float,
    multi_precision: bool,
) -> Results:
    weights, beta1_pow, beta2_pow = _weights(param, master_param, multi_precision), beta1_pow * beta1, beta2_pow * beta2
    rho, longest = (rho * (beta2 - beta2_pow) + beta2_pow) / (1 - beta2_pow), 2 / (1 - beta2) - 1
    moment1, moment2 = beta1 * moment1 + (1 - beta1) * grad, beta2 * moment2 + (1 - beta2) * grad * grad
    length = longest - 2 * rho.flatten()[0]
    damping = ((length - 4) * (length - 2) * longest / ((longest - 4) * (longest - 2) * length)).sqrt()
    factor = torch.where(length > 5, damping * (1 - beta2_pow).sqrt() / (moment2.sqrt() + epsilon), 1)
    new = weights - _number(learning_rate, weights) * moment1 / (1 - beta1_pow) * factor
    return _with_master(new, param, master_param, beta1_pow, beta2_pow, rho, moment1, moment2)


@PIR.kernel()
@_step
def lamb_(
    param: Tensor,
    grad: Tensor,
    learning_rate: Tensor,
    moment1: Tensor,
    moment2: Tensor,
    beta1_pow: Tensor,
    beta2_pow: Tensor,
    master_param: Tensor | None,
    skip_update: Tensor | None,
    weight_decay: float,
    beta1: float,
    beta2: float,
    epsilon: float,
    always_adapt: bool,
    multi_precision: bool,
) -> Results:
    if skip_update is not None and bool(skip_update):
        return param, moment1, moment2, beta1_pow, beta2_pow, master_param
    weights, is_old = _weights(param, master_param, multi_precision), era.OPTIMIZER_OPS_ARE_THE_FIRST
    moment1, moment2 = beta1 * moment1 + (1 - beta1) * grad, beta2 * moment2 + (1 - beta2) * grad * grad
    # Paddle 1.8 corrects no bias, and adapts the rate of every weight.
    first, second = (1, 1) if is_old else (1 - _number(beta1_pow, weights), 1 - _number(beta2_pow, weights))
    change = moment1 / first / ((moment2 / second).sqrt() + epsilon) + weight_decay * weights
    size, length = weights.norm(), change.norm()
    trust = (
        torch.where((size > 0) & (length > 0), size / length, 1) if weight_decay > 0 or always_adapt or is_old else 1
    )
    new = weights - _number(learning_rate, weights) * trust * change
    return _with_master(new, param, master_param, moment1, moment2, beta1_pow * beta1, beta2_pow * beta2)


@PIR.kernel()
@_step
def adagrad_(
    param: Tensor,
    grad: Tensor,
    moment: Tensor,
    learning_rate: Tensor,
    master_param: Tensor | None,
    epsilon: float,
    multi_precision: bool,
) -> Results:
    weights, moment = _weights(param, master_param, multi_precision), moment + grad * grad
    new = weights - _number(learning_rate, weights) * grad / (moment.sqrt() + epsilon)
    return _with_master(new, param, master_param, moment)


@PIR.kernel()
@_step
def decayed_adagrad(
    param: Tensor, grad: Tensor, moment: Tensor, learning_rate: Tensor, decay: float, epsilon: float
) -> Results:
    moment = decay * moment + (1 - decay) * grad * grad
    return param - _number(learning_rate, param) * grad / (moment.sqrt() + epsilon), moment


@PIR.kernel()
@_step
def adadelta_(
    param: Tensor,
    grad: Tensor,
    avg_squared_grad: Tensor,
    avg_squared_update: Tensor,
    learning_rate: Tensor | None,
    master_param: Tensor | None,
    rho: float,
    epsilon: float,
    multi_precision: bool,
    rereads_update: bool = False,
) -> Results:
    weights, squares = _weights(param, master_param, multi_precision), rho * avg_squared_grad + (1 - rho) * grad * grad
    change = ((avg_squared_update + epsilon) / (squares + epsilon)).sqrt() * grad
    updates = rho * avg_squared_update + (1 - rho) * change * change
    if rereads_update:
        change = ((updates + epsilon) / (squares + epsilon)).sqrt() * grad
    new = weights - change * (1 if learning_rate is None else _number(learning_rate, weights))
    return _with_master(new, param, master_param, squares, updates)


@PROGRAM_DESC.kernel("ParamOut", "AvgSquaredGradOut", "AvgSquaredUpdateOut", "MasterParamOut")
def adadelta(
    Param: Tensor,
    Grad: Tensor,
    AvgSquaredGrad: Tensor,
    AvgSquaredUpdate: Tensor,
    LearningRate: Tensor | None,
    MasterParam: Tensor | None,
    *,
    rho: float,
    epsilon: float,
    multi_precision: bool,
    overwritten: Sequence[str] = (),
) -> Call:
    # Paddle 1.8 works out its step after it has written the mean of the squared steps.
    rereads = era.OPTIMIZER_OPS_ARE_THE_FIRST and "AvgSquaredUpdate" in overwritten
    tensors = Param, Grad, AvgSquaredGrad, AvgSquaredUpdate, LearningRate, MasterParam
    return call(adadelta_, *tensors, rho, epsilon, multi_precision, rereads)


@PIR.kernel()
@_step
def rmsprop_(
    param: Tensor,
    mean_square: Tensor,
    grad: Tensor,
    moment: Tensor,
    learning_rate: Tensor,
    mean_grad: Tensor | None,
    master_param: Tensor | None,
    epsilon: float,
    decay: float,
    momentum: float,
    centered: bool,
    multi_precision: bool,
) -> Results:
    weights = _weights(param, master_param, multi_precision)
    variance = mean_square = decay * mean_square + (1 - decay) * grad * grad
    if centered and mean_grad is not None:
        mean_grad = decay * mean_grad + (1 - decay) * grad
        variance = mean_square - mean_grad * mean_grad
    moment = momentum * moment + _number(learning_rate, weights) * grad / (variance + epsilon).sqrt()
    return _with_master(weights - moment, param, master_param, moment, mean_square, mean_grad)


@PIR.kernel()
@_step
def asgd_(
    param: Tensor,
    grad: Tensor,
    learning_rate: Tensor,
    d: Tensor,
    y: Tensor,
    n: Tensor,
    master_param: Tensor | None,
    multi_precision: bool,
) -> Results:
    weights, total = _weights(param, master_param, multi_precision), d - y + grad
    new = weights - _number(learning_rate, weights) / _number(n, weights) * total
    return _with_master(new, param, master_param, total, grad)


@PIR.kernel()
@_step
def rprop_(
    param: Tensor,
    grad: Tensor,
    prev: Tensor,
    learning_rate: Tensor,
    master_param: Tensor | None,
    learning_rate_range: Tensor,
    etas: Tensor,
    multi_precision: bool,
) -> Results:
    weights, agreement = _weights(param, master_param, multi_precision), grad * prev
    factor = torch.where(agreement > 0, etas[1], torch.where(agreement < 0, etas[0], 1))
    rates, grad = (learning_rate * factor).clamp(*learning_rate_range), grad.masked_fill(agreement < 0, 0)
    return _with_master(weights - grad.sign() * rates, param, master_param, grad, rates)


@PIR.kernel()
@_step
def ftrl(
    param: Tensor,
    squared_accumulator: Tensor,
    linear_accumulator: Tensor,
    grad: Gradient,
    learning_rate: Tensor,
    l1: float,
    l2: float,
    lr_power: float,
) -> Results:
    given, grad = grad, grad.to_dense()
    rate, squares = _number(learning_rate, param), squared_accumulator + grad * grad
    linear = linear_accumulator + grad - (squares**-lr_power - squared_accumulator**-lr_power) / rate * param
    new = (l1 * linear.sign() - linear) / (squares**-lr_power / rate + 2 * l2)
    return _on_rows(given, torch.where(linear.abs() > l1, new, 0), param), squares, linear


@PIR.kernel()
@_step
def dpsgd(
    param: Tensor, grad: Tensor, learning_rate: Tensor, clip: float, batch_size: float, sigma: float, seed: int
) -> Tensor:
    noise = draws.normal([], param.dtype, device=param.device, seed=seed) * sigma  # One draw serves all elements.
    return param - _number(learning_rate, param) * (grad / (grad.norm() / clip).clamp(min=1) + noise / batch_size)


def _shrunk(weights: Tensor, rate: Tensor, l1: float, l2: float) -> Tensor:
    return weights.sign() * (weights.abs() - rate * l1).clamp(min=0) / (1 + rate * l2)


@PROGRAM_DESC.kernel()
@_step
def proximal_gd(Param: Tensor, Grad: Tensor, LearningRate: Tensor, *, l1: float, l2: float) -> Tensor:
    rate = _number(LearningRate, Param)
    return _shrunk(Param - rate * Grad, rate, l1, l2)


@PROGRAM_DESC.kernel()
@_step
def proximal_adagrad(
    Param: Tensor, Moment: Tensor, Grad: Tensor, LearningRate: Tensor, *, l1: float, l2: float
) -> Results:
    rate, squares = _number(LearningRate, Param), Moment + Grad * Grad
    return _shrunk(Param - rate * Grad / squares.sqrt(), rate, l1, l2), squares


@PIR.kernel()
@_step
def dgc_momentum(
    param: Tensor,
    grad: Tensor,
    velocity: Tensor,
    learning_rate: Tensor,
    master_param: Tensor | None,
    current_step_tensor: Tensor,
    nranks_tensor: Tensor,
    mu: float,
    use_nesterov: bool,
    regularization_method: str,
    regularization_coeff: float,
    multi_precision: bool,
    rescale_grad: float,
    rampup_begin_step: float,
) -> Results:
    """Momentum until the compression of gradients begins, and plain descent from then on."""
    if rampup_begin_step < 0:
        return param, velocity, master_param, grad
    grad = grad / _number(nranks_tensor, grad)
    if int(current_step_tensor) >= int(rampup_begin_step):
        new, master = sgd_.kernel(param, learning_rate, grad, master_param, multi_precision)
        return new, velocity, master, grad
    settings = (regularization_method, regularization_coeff, mu, use_nesterov, multi_precision, rescale_grad)
    return *momentum_.kernel(param, grad, velocity, learning_rate, master_param, *settings), grad


@PIR.kernel()
@_step
def sparse_momentum(
    param: Tensor,
    grad: Tensor,
    velocity: Tensor,
    index: Tensor,
    learning_rate: Tensor,
    master_param: Tensor | None,
    mu: float,
    axis: int,
    use_nesterov: bool,
    regularization_method: str,
    regularization_coeff: float,
    multi_precision: bool,
    rescale_grad: float,
) -> Results:
    whole = torch.zeros_like(param).index_add(axis, index.flatten(), grad)
    settings = (regularization_method, regularization_coeff, mu, use_nesterov, multi_precision, rescale_grad)
    return momentum_.kernel(param, whole, velocity, learning_rate, master_param, *settings)
