"""What sets Paddle 1's optimizers apart from today's, whatever their update rule."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import torch

from ... import optimizer as modern
from ..._core import era, mode, names
from ..._core.tensor import Tensor
from ..._ir.operator import Operator
from ..._ir.program import Program
from ..._ir.variable import Variable
from ...optimizer import _static
from ...optimizer._hooks import Pairs
from ...tensor import full
from .._mode import has_asked_for_dygraph
from .._schedules import LearningRateDecay, ReduceLROnPlateau, _EpochDecay


class Optimizer(modern.Optimizer):
    """The base of fluid's optimizers. The rate is a float, a Variable, or a schedule that each step moves on."""

    def __init__(
        self,
        learning_rate: Any,
        parameter_list: Iterable[Any] | None = None,
        regularization: Any = None,
        grad_clip: Any = None,
        name: str | None = None,
        **options: Any,
    ) -> None:
        """`options` go to the update rule of today that a subclass also derives from."""
        if parameter_list is None and has_asked_for_dygraph():
            raise AttributeError("parameter_list argument given to the Optimizer should not be None in dygraph mode.")
        is_own = isinstance(learning_rate, (LearningRateDecay, Tensor))
        with mode.using(static=True):  # A script may make its optimizer before anything has started static mode.
            super().__init__(
                0.0 if is_own else learning_rate, parameters=parameter_list, grad_clip=grad_clip, name=name, **options
            )
        self._learning_rate, self.regularization = learning_rate, regularization
        if isinstance(learning_rate, Variable) and any(isinstance(param, Tensor) for param in self._parameters()):
            raise TypeError(
                "This learning rate belongs to a static program. For dynamic mode, make it inside "
                f"fluid.dygraph.guard(), or pass {era.FLAG} 2.4."
            )

    def _create_global_learning_rate(self) -> None:
        if isinstance(self._learning_rate, LearningRateDecay):
            self._rate_tensor = self._learning_rate()
        else:
            super()._create_global_learning_rate()

    def _declare_learning_rate(self) -> None:
        if isinstance(self._learning_rate, LearningRateDecay):
            raise TypeError("A static program takes its rate from a decay of fluid.layers, not one of fluid.dygraph.")
        if isinstance(self._learning_rate, float) and not self._learning_rate_map:
            name = names.generate("learning_rate")
            self._rate_tensor = _static.declare(name, [1], self._rate_dtype, self._learning_rate, on_host=True)
        super()._declare_learning_rate()

    def current_step_lr(self) -> float:
        """The rate of the latest step, or before any that of the first."""
        rate = self._learning_rate
        if not isinstance(rate, LearningRateDecay):
            return float(self.get_lr())
        if self._rate_tensor is not None:
            return float(self._rate_tensor)
        return float(rate() if isinstance(rate, ReduceLROnPlateau) else rate.step())

    def backward(
        self,
        loss: Any,
        startup_program: Program | None = None,
        parameter_list: Sequence[Any] | None = None,
        no_grad_set: Iterable[Any] | None = None,
        callbacks: Any = None,
    ) -> Pairs:
        """Each parameter with its gradient. Dygraph only collects what `loss.backward()` has left."""
        return super().backward(loss, startup_program, parameter_list, no_grad_set, callbacks)

    def apply_optimize(self, loss: Any, startup_program: Program | None, params_grads: Pairs) -> Sequence[Operator]:
        """The second half of `minimize`."""
        if isinstance(loss, Variable):
            return self._apply_optimize(loss, startup_program, params_grads)
        self._apply_by_group(params_grads, loss)
        return []

    def minimize(
        self,
        loss: Any,
        startup_program: Program | None = None,
        parameter_list: Sequence[Any] | None = None,
        no_grad_set: Iterable[Any] | None = None,
    ) -> tuple[Sequence[Operator], Pairs]:
        """`backward`, then `apply_optimize`."""
        if not isinstance(loss, (Tensor, Variable)):
            raise AssertionError(f"The loss should be a Variable, but is {type(loss).__name__}.")
        if isinstance(loss, Tensor) and parameter_list is None and self._parameter_list is None:
            raise AttributeError(
                "The loss was computed at once, in dynamic mode, where an optimizer needs a parameter_list. "
                f"If the script meant to build a program, as in Paddle 1, run it with {era.FLAG} 1.8."
            )
        # By keyword, as Paddle does: the methods of scripts' own subclasses often take only `**kwargs`.
        params_grads = self.backward(
            loss, startup_program=startup_program, parameter_list=parameter_list, no_grad_set=no_grad_set
        )
        # A subclass's own update, such as a weight decay by `assign`, joins no graph.
        with torch.set_grad_enabled(torch.is_grad_enabled() and isinstance(loss, Variable)):
            return self.apply_optimize(loss, startup_program=startup_program, params_grads=params_grads), params_grads

    def state_dict(self) -> dict[str, Any]:
        """The accumulators by name, with the entries `LR_Scheduler` and `global_step` for a schedule."""
        state, rate = super().state_dict(), self._learning_rate
        if isinstance(rate, LearningRateDecay):
            state["LR_Scheduler"] = rate.state_dict()
            if not isinstance(rate, _EpochDecay):
                state["global_step"] = full([1], rate.step_num, "int32")
                state["global_step"].name = "global_step"
        return state

    def set_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        """Continue from the result of `state_dict`, which real Paddle may have saved."""
        rate, state = self._learning_rate, dict(state_dict)
        step = state.pop("global_step", None)
        if isinstance(rate, LearningRateDecay) and step is None and "LR_Scheduler" not in state:
            raise AssertionError("This optimizer has a schedule, but the state has no LR_Scheduler or global_step.")
        super().set_state_dict(state)
        if isinstance(rate, LearningRateDecay):
            rate.set_dict(state.get("LR_Scheduler") or {"step_num": np.asarray(step).item()})

    set_dict = set_state_dict
