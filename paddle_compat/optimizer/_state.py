"""What an optimizer remembers about each parameter: accumulators and float32 master weights."""

from __future__ import annotations

import collections
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch

from .._core import arrays, names
from .._core import dtype as dtypes
from .._core.tensor import Tensor, describe, wrap
from .._ir.variable import Variable
from . import _static
from .lr import LambdaDecay, LRScheduler

HALF_PRECISION = (torch.float16, torch.bfloat16)


def dtype_of(value: Tensor | Variable) -> torch.dtype:
    """The torch dtype of a Tensor or a Variable."""
    return value._dtype if isinstance(value, Variable) else value._t.dtype


def full_dtype_of(value: Tensor | Variable) -> torch.dtype:
    """The dtype in which a parameter's update is computed."""
    return torch.float32 if dtype_of(value) in HALF_PRECISION else dtype_of(value)


def stored_part(value: torch.Tensor) -> torch.Tensor:
    """The part of an accumulator to write to: its one element, if it is a number repeated over a shape."""
    return value if value.is_contiguous() or any(value.stride()) else value.as_strided((), ())


def _persistent(value: torch.Tensor, name: str) -> Tensor:
    tensor = wrap(value)
    tensor.name, tensor.persistable = name, True
    return tensor


def _saved(state: Mapping[str, Any], key: str, like: torch.Tensor) -> torch.Tensor:
    if key not in state:
        raise AssertionError(
            f"Optimizer set error, {key} should in state dict. Its keys hold generated names, so build the model and "
            "the optimizer as the run that saved it did, in a new process or under paddle.utils.unique_name.guard()."
        )
    value = state[key]._t.detach() if isinstance(state[key], Tensor) else arrays.from_numpy(np.asarray(state[key]))
    if value.shape != like.shape or value.dtype != like.dtype:
        what = "Shape" if value.shape != like.shape else "dtype"
        raise AssertionError(f"Variable {what} not match: {key} is {describe(like)}, not {describe(value)}")
    return value


def _load(target: torch.Tensor, value: torch.Tensor) -> None:
    part = stored_part(target)
    part.copy_(value if part is target else value.reshape(-1)[0])


class OptimizerState:
    """Accumulators by kind and parameter name. Checkpoints are keyed by their generated names."""

    _name: str | None = None
    _multi_precision = False
    _learning_rate: Any

    def __init__(self) -> None:
        self._accumulators: dict[str, dict[str, Any]] = collections.defaultdict(dict)
        self._master_weights: dict[str, Any] = {}
        self._already_create_accumulator: set[str] = set()
        self._opti_name_list: list[str] = []
        # A state dict that was set before the first step. Accumulators take their values from it as they are made.
        self._accumulators_holder: dict[str, Any] = {}

    def _is_dtype_fp16_or_bf16(self, dtype: Any) -> bool:
        return dtypes.to_torch(dtype) in HALF_PRECISION

    def _has_master(self, param: Any) -> bool:
        return self._multi_precision and dtype_of(param) in HALF_PRECISION

    def _create_master_weight(self, param: Any) -> Any:
        if param.name not in self._master_weights:
            name = names.generate(f"{param.name}_fp32_master")
            if isinstance(param, Variable):
                self._master_weights[param.name] = _static.declare_master(name, param)
            else:
                self._master_weights[param.name] = _persistent(param._t.detach().to(torch.float32, copy=True), name)
        return self._master_weights[param.name]

    def _kind(self, name: str) -> str:
        return name if self._name is None else f"{self._name}_{name}"

    def _add_accumulator(
        self,
        name: str,
        param: Any,
        dtype: Any = None,
        fill_value: float = 0.0,
        shape: Sequence[int] | None = None,
        type: Any = None,
        device: str | None = None,
    ) -> Any:
        """The accumulator of this kind for `param`, made if need be: like the parameter, unless told otherwise."""
        kind = self._kind(name)
        if param.name in self._accumulators[kind]:
            return self._accumulators[kind][param.name]
        key = names.generate(f"{param.name}_{kind}")
        sizes = list(param.shape if shape is None else shape)
        element = dtype_of(param) if dtype is None else dtypes.to_torch(dtype)
        accumulator: Tensor | Variable
        if isinstance(param, Variable):
            accumulator = _static.declare(key, sizes, element, fill_value, on_host=device == "cpu")
        else:
            if shape is None and device != "cpu":  # On a mesh, it then lies as the parameter does.
                value = torch.full_like(param._t, fill_value, dtype=element, memory_format=torch.contiguous_format)
            else:
                where = "cpu" if device == "cpu" else param._t.device
                value = torch.full(sizes, fill_value, dtype=element, device=where)
            if self._accumulators_holder:
                _load(value, _saved(self._accumulators_holder, key, value))
                del self._accumulators_holder[key]
            accumulator = _persistent(value, key)
        self._accumulators[kind][param.name] = accumulator
        self._opti_name_list.append(key)
        return accumulator

    def _add_counter(self, name: str, param: Any, start: float, shape: Sequence[int] = (1,), dtype: Any = None) -> None:
        """An accumulator that holds one number, such as a power of beta. On the CPU, reading it stalls no device."""
        counter = self._add_accumulator(name, param, dtype or full_dtype_of(param), start, shape, device="cpu")
        if isinstance(counter, Tensor) and counter._t.numel() > 1:  # Paddle's files repeat some for every element.
            counter._t = counter._t.reshape(-1)[0].clone().expand(counter._t.shape)

    def _get_accumulator(self, name: str, param: Any) -> Any:
        try:
            return self._accumulators[self._kind(name)][param.name]
        except KeyError:
            raise KeyError(f"Accumulator {name} does not exist for parameter {param.name}") from None

    def _get_accumulator_master(self, name: str, param: Any) -> Any:
        return self._get_accumulator(name, self._master_weights[param.name] if self._has_master(param) else param)

    def _all_accumulators(self) -> list[Any]:
        return [accumulator for by_param in self._accumulators.values() for accumulator in by_param.values()]

    def get_opti_var_name_list(self) -> list[str]:
        """The names of the accumulators."""
        return self._opti_name_list

    def state_dict(self) -> dict[str, Any]:
        """The accumulators by name, with the entries `master_weights` and `LR_Scheduler` where they apply."""
        state = dict(self._accumulators_holder)
        state.update((accumulator.name, accumulator) for accumulator in self._all_accumulators())
        if self._master_weights:
            state["master_weights"] = self._master_weights
        if isinstance(self._learning_rate, LRScheduler):
            state["LR_Scheduler"] = self._learning_rate.state_dict()
        return state

    def set_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        """Continue from the result of `state_dict`, which real Paddle may have saved."""
        schedule = self._learning_rate if isinstance(self._learning_rate, LRScheduler) else None
        if schedule and not isinstance(schedule, LambdaDecay) and "LR_Scheduler" not in state_dict:
            raise AssertionError(
                "LR_Scheduler state must be included in the state dict of an optimizer with a schedule"
            )
        pending = {key: value for key, value in state_dict.items() if key not in ("LR_Scheduler", "master_weights")}
        # Everything is checked first, so that a bad state changes nothing.
        loads = [(one._t, _saved(pending, one.name, one._t)) for one in self._all_accumulators()]
        if schedule and "LR_Scheduler" in state_dict:
            schedule.set_state_dict(state_dict["LR_Scheduler"])
        for target, value in loads:
            _load(target, value)
        for accumulator in self._all_accumulators():
            del pending[accumulator.name]
        self._accumulators_holder = pending
        for param_name, saved in state_dict.get("master_weights", {}).items():
            self._load_master(param_name, saved)

    def _load_master(self, param_name: str, saved: Any) -> None:
        value = saved._t.detach() if isinstance(saved, Tensor) else arrays.from_numpy(np.asarray(saved))
        if param_name in self._master_weights:
            self._master_weights[param_name].set_value(wrap(value))
        else:
            name = saved.name if isinstance(saved, Tensor) else f"{param_name}_fp32_master_0"
            self._master_weights[param_name] = _persistent(value.clone(), name)

    def load_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        """Another name for `set_state_dict`."""
        self.set_state_dict(state_dict)
