"""Optimizers in a static Program: their state is persistable Variables, and one op runs the dynamic step on them."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import torch

from .. import tensor as ops
from .._core import nested, place
from .._core.parameter import EagerParamBase
from .._core.tensor import Tensor, wrap
from .._ir.operator import OperatorList
from .._ir.program import Instruction, default_main_program, default_startup_program
from .._ir.variable import Variable, holds_variable
from . import _as_ops


def _declare(
    name: str,
    shape: Sequence[int],
    dtype: torch.dtype,
    initial: Callable[..., Tensor],
    as_ops: Callable[..., Variable],
    *args: Any,
) -> Variable:
    startup, main = default_startup_program().global_block(), default_main_program().global_block()
    options = {"name": name, "shape": shape, "dtype": dtype, "persistable": True, "stop_gradient": True}
    startup.add(Instruction("initialize", initial, args, {}, [startup.create_var(**options)], decomposition=as_ops))
    variable = main.create_var(**options)
    vars(variable)["belong_to_optimizer"] = True
    return variable


def declare(name: str, shape: Sequence[int], dtype: torch.dtype, value: float, on_host: bool = False) -> Variable:
    """A persistable Variable that the startup program fills with one value."""

    def filled() -> Tensor:
        return wrap(torch.full(list(shape), value, dtype=dtype, device=place.CPU if on_host else place.default()))

    return _declare(name, shape, dtype, filled, lambda: ops.full(list(shape), value, dtype))


def declare_master(name: str, param: Variable) -> Variable:
    """A persistable Variable that the startup program sets to a float32 copy of a parameter."""
    return _declare(
        name,
        param.shape,
        torch.float32,
        lambda value: wrap(value._t.detach().float()),
        lambda one: one.astype("float32"),
        param,
    )


def _stand_in(param: Variable, value: Tensor) -> EagerParamBase:
    """A dynamic parameter on the scope's memory, with the attributes that updates look at."""
    stand_in, held = object.__new__(EagerParamBase), vars(param)  # Each step makes them anew, so not by `__init__`.
    stand_in._t, stand_in._name, stand_in._claims_gradient = value._t.detach(), param.name, True
    stand_in.optimize_attr = held.get("optimize_attr") or {"learning_rate": 1.0}
    stand_in.regularizer, stand_in.need_clip = held.get("regularizer"), held.get("need_clip", True)
    stand_in.do_model_average, stand_in.is_distributed = None, False
    return stand_in


def append_update(
    optimizer: Any, params_grads: Sequence[tuple[Variable, Variable | None]], step: Callable[[list[Any]], Any]
) -> OperatorList:
    """Add the op that calls `step` on (parameter, gradient) Tensors.

    While it runs, each Variable in the optimizer's attributes is replaced by its value.
    """
    params = [param for param, grad in params_grads if grad is not None]
    grads = [grad for _, grad in params_grads if grad is not None]
    declared = {
        attribute: nested.replace(Variable, lambda variable: variable, held)  # A copy: `minimize` may be called again.
        for attribute, held in vars(optimizer).items()
        if attribute not in ("_parameter_list", "_param_groups") and holds_variable(held)
    }
    variables = list(nested.find(Variable, declared))

    def holding(state: Iterable[Any], action: Callable[[], Any]) -> None:
        before = {attribute: getattr(optimizer, attribute) for attribute in declared}
        vars(optimizer).update(nested.replace(Variable, functools.partial(next, iter(state)), declared))
        try:
            action()
        finally:
            vars(optimizer).update(before)

    def update(weights: list[Tensor], gradients: list[Tensor], state: list[Tensor]) -> None:
        def take_step() -> None:
            if "_takes_step" not in declared or optimizer._takes_step:  # Loss scaling sets it.
                step(list(zip(map(_stand_in, params, weights), gradients)))

        for variable, value in zip(variables, state):
            value._name = variable.name
        holding(state, take_step)

    def as_ops(weights: list[Variable], gradients: list[Variable], state: list[Variable]) -> None:
        holding(state, lambda: _as_ops.record_step(optimizer, list(zip(weights, gradients))))

    op_type = getattr(optimizer, "type", "optimize")
    instruction = Instruction(op_type, update, (params, grads, variables), {}, [], has_effects=True, role="optimize")
    instruction.decomposition, block = as_ops, default_main_program().current_block()
    return OperatorList(source=(block, block.add(instruction)))
