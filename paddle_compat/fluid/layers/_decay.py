"""Learning-rate decay. In a program, the rate is a Variable that moves on with each run. In dygraph, a schedule."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch

from ... import tensor as ops
from ..._core import names, nested
from ..._core import place as places
from ..._core.tensor import Tensor, wrap
from ..._ir.program import Instruction, default_main_program
from ..._ir.variable import Variable
from ...optimizer._static import declare
from .. import _schedules
from .._mode import has_asked_for_dygraph

__all__ = [
    "cosine_decay", "exponential_decay", "inverse_time_decay", "linear_lr_warmup", "natural_exp_decay", "noam_decay",
    "piecewise_decay", "polynomial_decay",
]  # fmt: skip

_COUNTER = "@LR_DECAY_COUNTER@"


Formula = Callable[..., Any]


def _add(op_type: str, function: Formula, as_ops: Formula, args: tuple[Any, ...], result: Variable) -> Variable:
    # The role keeps a test clone from moving the schedule on.
    instruction = Instruction(op_type, function, args, {}, [result], role="optimize", decomposition=as_ops)
    default_main_program().global_block().add(instruction)
    return result


def _counter(begin: int) -> Variable:
    """The number of the present run. All decays of a program share it, and the first one chooses where it begins."""
    if (counter := default_main_program().global_block().vars.get(_COUNTER)) is None:
        counter = declare(_COUNTER, [1], torch.int64, begin - 1, on_host=True)
        _add("increment", lambda step: wrap(step._t + 1), ops.increment, (counter,), counter)
    return counter


def _rate(op_type: str, formula: Formula, arguments: Any, begin: int = 0, kept_as: str | None = None) -> Variable:
    """A Variable that is `formula(step, *arguments)`. Paddle's checkpoints hold some of these, under `kept_as`.

    A run computes it on numbers. A saved program holds it as ops, which are several times slower.
    """

    def compute(*values: Any) -> Tensor:
        rate = formula(*nested.replace(Tensor, Tensor.item, values))
        return wrap(torch.full([1], float(rate), dtype=torch.float32, device=places.default()))

    def as_ops(*values: Any) -> Variable:
        return formula(*nested.replace(Variable, lambda one: one.astype("float32"), values))

    counter, block = _counter(begin), default_main_program().global_block()
    if kept_as is None or block.has_var(kept_as):
        result = Variable(block, name=f"{names.generate(op_type)}.tmp_0", shape=[1], stop_gradient=True)
    else:
        result = declare(kept_as, [1], torch.float32, 0.0)
    return _add(op_type, compute, as_ops, (counter, *arguments), result)


def _decay_step_counter(begin: int = 0) -> Variable:
    """The number of the present run as a float, for a schedule of the script's own."""
    return _rate("cast", lambda step: step, (), begin)


def _scheduled(op_type: str, kind: Formula, *arguments: Any, begin: int = 0, kept_as: str | None = None) -> Any:
    if has_asked_for_dygraph():
        return kind(*arguments, begin=begin)
    return _rate(op_type, lambda step, *values: kind(*values, begin=step)._rate(), arguments, begin, kept_as)


def _periodic(name: str, kind: type) -> Formula:
    def decay(learning_rate: Any, decay_steps: int, decay_rate: float, staircase: bool = False) -> Any:
        return _scheduled(name, kind, learning_rate, decay_steps, decay_rate, staircase)

    decay.__name__, decay.__qualname__, decay.__doc__ = name, name, kind.__doc__
    return decay


exponential_decay = _periodic("exponential_decay", _schedules.ExponentialDecay)
natural_exp_decay = _periodic("natural_exp_decay", _schedules.NaturalExpDecay)
inverse_time_decay = _periodic("inverse_time_decay", _schedules.InverseTimeDecay)


def polynomial_decay(
    learning_rate: Any, decay_steps: int, end_learning_rate: float = 0.0001, power: float = 1.0, cycle: bool = False
) -> Any:
    """Falls to `end_learning_rate` in `decay_steps`. With `cycle`, the end moves on whenever it is passed."""
    arguments = learning_rate, decay_steps, end_learning_rate, power, cycle
    return _scheduled("polynomial_decay", _schedules.PolynomialDecay, *arguments)


def piecewise_decay(boundaries: Sequence[int], values: Sequence[float]) -> Any:
    """`values[i]` before step `boundaries[i]`, and the last value after them all."""
    if len(values) != len(boundaries) + 1:
        raise ValueError(f"{len(boundaries)} boundaries need {len(boundaries) + 1} values, not {len(values)}")
    arguments = list(boundaries), list(values)
    return _scheduled("piecewise_decay", _schedules.PiecewiseDecay, *arguments, kept_as="learning_rate")


def cosine_decay(learning_rate: Any, step_each_epoch: int, epochs: int) -> Any:
    """Half a cosine wave over `epochs`, constant within each epoch."""
    return _scheduled("cosine_decay", _schedules.CosineDecay, learning_rate, step_each_epoch, epochs)


def noam_decay(d_model: Any, warmup_steps: Any, learning_rate: Any = 1.0) -> Any:
    """Rises linearly for `warmup_steps`, then falls with the inverse root of the step."""

    def schedule(size: int, steps: int, rate: float, begin: int) -> _schedules.NoamDecay:
        return _schedules.NoamDecay(size, steps, begin, learning_rate=rate)

    return _scheduled("noam_decay", schedule, d_model, warmup_steps, learning_rate, begin=1)


def linear_lr_warmup(learning_rate: Any, warmup_steps: int, start_lr: float, end_lr: float) -> Any:
    """Rises from `start_lr` to `end_lr` over `warmup_steps`, and then is `learning_rate`, a number or a decay."""
    if has_asked_for_dygraph():
        return _schedules.LinearLrWarmup(learning_rate, warmup_steps, start_lr, end_lr)

    def formula(step: Any, later: Any) -> Any:
        return _schedules.until(step, warmup_steps, start_lr + (end_lr - start_lr) * step / (warmup_steps or 1), later)

    return _rate("linear_lr_warmup", formula, (learning_rate,), kept_as="learning_rate_warmup")
