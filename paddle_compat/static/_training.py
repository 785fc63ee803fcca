"""Measures and averages whose state lives in a Program's persistable variables."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor

from .. import metric
from .._core import errors, mode, names
from .._dispatch import op
from .._ir.program import Program, default_main_program, program_guard
from .._ir.variable import Variable
from .._ops import rules
from ..metric._batch import area_under_roc, warn_unless_roc
from ..nn.functional import sigmoid
from ..tensor import assign, ones_like, where
from ._environment import create_global_var
from ._executor import Executor

__all__ = ["ExponentialMovingAverage", "accuracy", "auc", "ctr_metric_bundle"]


def accuracy(input: Any, label: Any, k: int = 1, correct: Any = None, total: Any = None) -> Any:
    """`paddle.metric.accuracy`."""
    return metric.accuracy(input, label, k, correct, total)


def _state(shape: Any, dtype: Any, name: str | None = None) -> Any:
    return create_global_var(list(shape), 0, dtype, persistable=True, name=name)


@op(method=False, grad=False, shape=rules.signature("n _ -> f(), f()"))
def count_by_score(input: Tensor, label: Tensor, num_thresholds: int) -> tuple[Tensor, Tensor]:
    """How many positive and negative samples fall in each bucket."""
    scores, label = input[:, -1], label.flatten()
    if scores.is_cpu and not bool(((scores >= 0) & (scores <= 1)).all()):
        raise errors.precondition_not_met("auc takes probabilities, but a score is outside [0, 1].")
    counted = torch.stack([label > 0, label == 0])
    counts = scores.new_zeros((2, num_thresholds + 1), dtype=torch.int64)
    positives, negatives = counts.index_add(1, (scores * num_thresholds).long(), counted.long())
    return positives, negatives


@op(method=False, grad=False, shape=lambda window, counts: [window, counts])
def slide_window(window: Tensor, counts: Tensor) -> tuple[Tensor, Tensor]:
    """The window with one more batch, and its sum. It holds a ring of batches, then their sum, then a step count."""
    ring, step = window[:-1].view(-1, len(counts))[:-1], window[-1:]
    ring = ring.index_copy(0, step % len(ring), counts[None])
    total = ring.sum(0)
    return torch.cat([ring.flatten(), total, step + 1]), total


def _accumulated(counts: Variable, buckets: int, steps: int) -> tuple[Variable, Variable]:
    """The variable that keeps the counts of the last `steps` batches (0: of all), and their sum."""
    state = _state([(steps + 1) * buckets + 1] if steps else [1, buckets], "int64")
    updated, total = slide_window(state, counts) if steps else (state + counts,) * 2
    assign(updated, state)
    return state, total


def auc(
    input: Variable,
    label: Variable,
    curve: str = "ROC",
    num_thresholds: int = 4095,
    topk: int = 1,
    slide_steps: int = 1,
    ins_tag_weight: Variable | None = None,
) -> tuple[Variable, Variable, list[Variable]]:
    """The area under the ROC curve over all runs, that over the last `slide_steps`, and the four variables of counts.

    The last column of `input` is the probability of the positive class. Zero the counts to start again.
    `topk` and `ins_tag_weight` have no effect, in Paddle either.
    """
    warn_unless_roc(curve)
    both = count_by_score(input, label, num_thresholds)
    states, totals = zip(*[_accumulated(one, num_thresholds + 1, steps) for steps in (slide_steps, 0) for one in both])
    return area_under_roc(*totals[2:]), area_under_roc(*totals[:2]), list(states)


def ctr_metric_bundle(input: Variable, label: Variable, ins_tag_weight: Variable | None = None) -> tuple[Variable, ...]:
    """Sums over all runs of: squared error, absolute error, `input`, its sigmoid, `label`, and the sample count.

    The first of `ins_tag_weight` scales the sigmoid's sum and the count.
    """
    if list(input.shape) != list(label.shape):
        raise AssertionError(f"input and label must have one shape, but have {input.shape} and {label.shape}")
    label = label.astype(input.dtype)
    weight = 1 if ins_tag_weight is None else ins_tag_weight.flatten()[0].astype(input.dtype)
    error = input - label
    terms = [error.square(), error.abs(), input, sigmoid(input) * weight, label, ones_like(label) * weight]
    sums = tuple(_state(shape, "float32") for shape in ([1], [1], [1], [1, 1], [1], [1, 1]))
    for total, term in zip(sums, terms):
        assign(total + term.sum().astype("float32"), total)
    return sums


def _here(variable: Variable) -> Variable:
    """The same persistable variable, declared in the program that is being built."""
    block = default_main_program().global_block()
    return block.create_var(name=variable.name, shape=variable.shape, dtype=variable.dtype, persistable=True)


class ExponentialMovingAverage:
    """Moving averages of the parameters that the main program has so far.

    With `thres_steps`, the decay is at most `(1 + thres_steps) / (10 + thres_steps)`.
    """

    def __init__(self, decay: float = 0.999, thres_steps: Variable | None = None, name: str | None = None) -> None:
        if not mode.current.static:
            raise Exception("ExponentialMovingAverage works in static graph mode only.")
        program = default_main_program()

        def unused(name: str) -> str:  # The first average has the names that Paddle's checkpoints use.
            return names.generate(name) if program.global_block().has_var(name) else name

        self._decay_var = create_global_var([1], decay, "float32", True, name=unused("scheduled_ema_decay_rate"))
        self._steps = _state([1], "int64", unused("@EMA_STEP_COUNTER@"))
        if thres_steps is not None:
            with program._role_guard("optimize"):
                steps = thres_steps.astype("float32").reshape([1])
                assign(((steps + 1) / (steps + 10)).clip(max=decay), self._decay_var)
        self._params = [p for p in program.all_parameters() if getattr(p, "do_model_average", None) is not False]
        self._ema_vars, self._backups = (
            {p.name: _state(p.shape, p.dtype, names.generate(f"{name or ''}{p.name}{suffix}")) for p in self._params}
            for suffix in ("_ema", ".ema_tmp")
        )
        self.apply_program, self.restore_program = Program(), Program()
        with program_guard(self.apply_program):
            steps = _here(self._steps).astype("float32")
            # The averages start at zero, and so fall short by this factor.
            filled = where(steps > 0, 1 - _here(self._decay_var) ** steps, ones_like(steps)).reshape([])
            for param in map(_here, self._params):
                assign(param, _here(self._backups[param.name]))
                assign(_here(self._ema_vars[param.name]) / filled.astype(param.dtype), param)
        with program_guard(self.restore_program):
            for param in map(_here, self._params):
                assign(_here(self._backups[param.name]), param)

    def update(self) -> None:
        """Add the ops that move the averages. Call it after the optimizer's `minimize`."""
        with default_main_program()._role_guard("optimize"):
            assign(self._steps + 1, self._steps)
            for param in self._params:
                average, decay = self._ema_vars[param.name], self._decay_var.reshape([]).astype(param.dtype)
                assign(average * decay + param * (1 - decay), average)

    @contextlib.contextmanager
    def apply(self, executor: Executor, need_restore: bool = True) -> Iterator[None]:
        """Give the parameters their averages inside the block."""
        executor.run(self.apply_program)
        try:
            yield
        finally:
            if need_restore:
                self.restore(executor)

    def restore(self, executor: Executor) -> None:
        """Give the parameters the values that they had before `apply`."""
        executor.run(self.restore_program)
