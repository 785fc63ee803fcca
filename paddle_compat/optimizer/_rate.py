"""An optimizer's learning rate."""

from __future__ import annotations

import functools
from collections import UserDict
from typing import Any

import torch

from .._core import names
from .._core.tensor import Tensor, wrap
from .._ir.program import Program, default_main_program
from .._ir.variable import Variable
from . import _static
from .lr import LRScheduler


class LearningRate:
    """As in Paddle, steps read the rate from a tensor, which the first step fills and a schedule refills."""

    # A float, a schedule, or in old static scripts a Variable that the program computes.
    _learning_rate: Any
    _rate_tensor: Any = None
    _rate_dtype = torch.float32
    _rate_was_set = False

    def get_lr(self) -> float:
        """The learning rate of the next step."""
        return self._learning_rate() if isinstance(self._learning_rate, LRScheduler) else self._learning_rate

    def set_lr(self, value: float) -> None:
        """Change a constant learning rate."""
        if not isinstance(value, (int, float)):
            raise TypeError(f"The type of 'value' in optimizer.set_lr must be float, but received {type(value)}.")
        if isinstance(self._learning_rate, LRScheduler):
            raise RuntimeError("set_lr cannot change the rate of an optimizer that follows an LRScheduler.")
        self._learning_rate, self._rate_was_set = float(value), True
        if isinstance(self._rate_tensor, Tensor):
            self._create_global_learning_rate()

    def set_lr_scheduler(self, scheduler: LRScheduler) -> None:
        """Follow this schedule from now on."""
        if not isinstance(scheduler, LRScheduler):
            raise TypeError(f"set_lr_scheduler takes an LRScheduler, but received {type(scheduler)}.")
        self._learning_rate = scheduler

    def _create_global_learning_rate(self) -> None:
        if isinstance(self._learning_rate, (Tensor, Variable)):
            self._rate_tensor = self._learning_rate
        elif self._rate_tensor is None:
            self._rate_tensor = wrap(torch.tensor(float(self.get_lr()), dtype=self._rate_dtype, device="cpu"))
            self._rate_tensor.name = names.generate("learning_rate")
        elif self._rate_was_set or isinstance(self._learning_rate, LRScheduler):
            self._rate_tensor._t.fill_(float(self.get_lr()))
        self._rate_was_set = False

    @functools.cached_property
    def _learning_rate_map(self) -> UserDict[Program, Variable]:
        """Each Program's rate, which scripts also set. It is no dict, or an update would read all programs' rates."""
        return UserDict()

    def _declare_learning_rate(self) -> None:
        if (chosen := self._learning_rate_map.get(default_main_program(), self._rate_tensor)) is not self._rate_tensor:
            self._learning_rate = chosen
        if isinstance(self._learning_rate, Variable):
            self._rate_tensor = self._learning_rate
        elif self._rate_tensor is None:
            name = names.generate("learning_rate")
            self._rate_tensor = _static.declare(name, [], self._rate_dtype, float(self.get_lr()), on_host=True)
        if isinstance(self._learning_rate, LRScheduler):  # Scripts step and fetch the schedule through these.
            self._learning_rate._var_name = self._rate_tensor.name
            vars(default_main_program())["lr_scheduler"] = self._learning_rate
        self._learning_rate_map[default_main_program()] = self._rate_tensor

    def _global_learning_rate(self, program: Any = None) -> Any:
        return self._learning_rate if isinstance(self._learning_rate, Variable) else self._rate_tensor

    def _create_param_lr(self, param_and_grad: tuple[Any, Any]) -> Any:
        factor, rate = rate_factor(param_and_grad[0]), self._global_learning_rate()
        return rate if factor == 1.0 else rate * factor


def rate_factor(param: Any) -> float:
    """What a parameter's ParamAttr or group multiplies the learning rate by."""
    attributes = getattr(param, "optimize_attr", None)
    return float(attributes["learning_rate"]) if attributes else 1.0
