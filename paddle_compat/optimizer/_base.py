"""`Optimizer`: the course of a step. Published subclasses override its private methods, so those are Paddle's."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import torch

from .._core import mode
from .._core.selected_rows import copy_gradient, wrap_gradient
from .._core.tensor import Tensor
from .._ir.backward import append_backward
from .._ir.operator import Operator
from .._ir.program import Block, Program, default_main_program, program_guard
from .._ir.variable import Variable
from ..nn.clip import ClipGradBase, append_gradient_clip_ops
from . import _static
from ._decay import WeightDecay, as_regularizer
from ._hooks import Pairs, pairs_of, with_params
from ._rate import LearningRate
from ._state import OptimizerState, full_dtype_of
from .lr import LRScheduler

# A list of parameters, or of groups: dicts with the key "params" and that group's own options.
Parameters: TypeAlias = Iterable[Any] | None
Rate: TypeAlias = float | LRScheduler


class Optimizer(WeightDecay, LearningRate):
    """The base of all optimizers. A step clips the gradients, adds weight decay, and updates each parameter."""

    helper = None
    # The static program that the accumulators belong to.
    _program: Program | None = None

    # Whether the release's op of this `type` follows a later rule than the optimizer does.
    _is_older_than_its_op = False

    def __init__(
        self,
        learning_rate: Rate,
        parameters: Parameters = None,
        weight_decay: Any = None,
        grad_clip: ClipGradBase | None = None,
        name: str | None = None,
    ) -> None:
        if isinstance(parameters, (Tensor, Variable, dict)):
            raise TypeError(
                f"parameters must be a list of Tensors, or of dicts for groups, but is one {type(parameters).__name__}."
            )
        if parameters is None and mode.in_dynamic_mode():
            raise AttributeError("parameters argument given to the Optimizer should not be None in dygraph mode.")
        if learning_rate is None:
            raise ValueError("learning_rate is not set")
        if not isinstance(learning_rate, (float, LRScheduler, Variable)):
            raise TypeError(f"learning rate should be float or LRScheduler, got {type(learning_rate)} here")
        if grad_clip is not None and not isinstance(grad_clip, ClipGradBase):
            raise TypeError(f"grad_clip must be a rule such as nn.ClipGradByGlobalNorm, but is {type(grad_clip)}")
        super().__init__()
        self._parameter_list: Any = None if parameters is None else list(parameters)
        self._learning_rate = learning_rate
        self.regularization = as_regularizer(weight_decay)
        self._grad_clip = grad_clip
        self._name = name
        self._auxiliary_vars: dict[str, Any] = {}
        self._default_dict: dict[str, Any] = {"weight_decay": self.regularization, "grad_clip": grad_clip}
        self._param_groups: Any = self._parameter_list
        if self._has_groups():
            self._param_groups = []
            for group in self._parameter_list or ():
                self._add_param_group(dict(group))
        params = self._parameters()
        self._dtype = params[0].dtype if params else None
        self._rate_dtype = full_dtype_of(params[0]) if params else torch.float32

    def _has_groups(self) -> bool:
        return bool(self._param_groups) and isinstance(self._param_groups[0], dict)

    def _parameters(self) -> list[Any]:
        if self._has_groups():
            return [param for group in self._param_groups for param in group["params"]]
        return self._param_groups or []

    def _add_param_group(self, param_group: dict[str, Any]) -> None:
        params = param_group["params"]
        if isinstance(params, set):
            raise TypeError("The params of a group must be in a fixed order: use a list, not a set.")
        params = param_group["params"] = [params] if isinstance(params, (Tensor, Variable)) else list(params)
        if not {id(param) for param in self._parameters()}.isdisjoint(map(id, params)):
            raise ValueError("some parameters appear in more than one parameter group")
        for option, default in self._default_dict.items():
            param_group.setdefault(option, default)
        for param in params:
            self._join_group(param, param_group)
        self._param_groups.append(param_group)

    def _join_group(self, param: Any, group: dict[str, Any]) -> None:
        """A group's decay and rate, which is a factor, replace those of each parameter's ParamAttr."""
        param.regularizer = as_regularizer(group.get("weight_decay", self.regularization))
        param.optimize_attr = {**getattr(param, "optimize_attr", {}), "learning_rate": group.get("learning_rate", 1.0)}

    def _set_auxiliary_var(self, key: str, val: Any) -> None:
        self._auxiliary_vars[key] = val

    def _get_auxiliary_var(self, key: str) -> Any:
        return self._auxiliary_vars.get(key)

    def clear_grad(self, set_to_zero: bool = True) -> None:
        """Make the gradients zero, or remove them. A parameter with a zero gradient is still updated."""
        for param in self._parameters():
            if not param.stop_gradient:
                param.clear_gradient(set_to_zero)

    def clear_gradients(self, set_to_zero: bool = True) -> None:
        """Another name for `clear_grad`."""
        self.clear_grad(set_to_zero)

    def zero_grad(self, set_to_none: bool = True) -> None:
        """`clear_grad` with torch's default, which removes the gradients."""
        self.clear_grad(not set_to_none)

    def step(self) -> None:
        """Update every trainable parameter that has a gradient."""
        params = self._parameters()
        if self._param_groups is None or (params and isinstance(params[0], Variable)):
            raise AssertionError("step() is for dynamic mode. In static mode, call minimize(loss).")
        self._apply_by_group(_existing_gradients(params))

    def backward(
        self,
        loss: Any,
        startup_program: Program | None = None,
        parameters: Sequence[Any] | None = None,
        no_grad_set: Iterable[Any] | None = None,
        callbacks: Any = None,
    ) -> Pairs:
        """Each parameter with its gradient. Dynamic mode only collects what `loss.backward()` has left."""
        if not isinstance(loss, Variable):
            return [(param, param._grad_ivar()) for param, _ in _existing_gradients(parameters or self._parameters())]
        with program_guard(loss.block.program, startup_program):
            return append_backward(loss, parameters or self._parameters() or None, no_grad_set, callbacks)

    def minimize(
        self,
        loss: Any,
        startup_program: Program | None = None,
        parameters: Sequence[Any] | None = None,
        no_grad_set: Iterable[Any] | None = None,
    ) -> tuple[Sequence[Operator], Pairs]:
        """`backward`, then the update. Static mode adds both to the loss's program."""
        if not isinstance(loss, (Tensor, Variable)):
            raise AssertionError(f"The loss should be a Tensor, but is {type(loss).__name__}.")
        params_grads = self.backward(loss, startup_program, parameters, no_grad_set)
        if isinstance(loss, Variable):
            return self._apply_optimize(loss, startup_program, params_grads), params_grads
        self._apply_by_group(params_grads, loss)
        return [], params_grads

    def apply_gradients(self, params_grads: Sequence[tuple[Any, Any]]) -> Sequence[Operator]:
        """Update from (parameter, gradient) pairs. Static mode adds the ops that do so, and returns them."""
        pairs = sorted(params_grads, key=lambda pair: pair[0].name)
        if not pairs and mode.current.static:
            self._declare_learning_rate()
            return []
        if pairs and isinstance(pairs[0][0], Variable):
            return self._append_static_update(pairs if self._grad_clip else append_gradient_clip_ops(pairs))
        self._apply_by_group(pairs)
        return []

    def _append_static_update(self, params_grads: Pairs) -> Sequence[Operator]:
        program = default_main_program()
        if self._program not in (None, program):
            OptimizerState.__init__(self)
            self._rate_tensor = None
        self._program, self._rate_dtype = program, full_dtype_of(params_grads[0][0])
        self._declare_learning_rate()
        for group in self._by_group(params_grads):
            self._create_accumulators(program.global_block(), with_params(group, _trained(group)))
        return _static.append_update(self, params_grads, self._apply_to_copies)

    def _apply_to_copies(self, params_grads: Pairs) -> None:
        # Clipping may write in place, while a program's gradients can be fetched and can share memory.
        if self._grad_clip is not None or self._has_groups():
            params_grads = [(param, copy_gradient(grad)) for param, grad in params_grads]
        self._apply_by_group(params_grads)

    def _by_group(self, params_grads: Pairs) -> list[Any]:
        if not self._has_groups():
            return [params_grads]
        found: dict[str, Pairs] = {}
        for pair in params_grads:
            found.setdefault(pair[0].name, []).append(pair)
        return [
            {**group, "params": [found[p.name].pop(0) for p in group["params"] if found.get(p.name)]}
            for group in self._param_groups
        ]

    def _apply_by_group(self, params_grads: Pairs, loss: Any = None) -> None:
        with torch.no_grad():
            for index, group in enumerate(self._by_group(params_grads)):
                # Subclasses from before Paddle 2.5 do not take the index.
                numbered = {"param_group_idx": index} if index else {}
                self._apply_optimize(loss=loss, startup_program=None, params_grads=group, **numbered)

    def _apply_optimize(
        self, loss: Any, startup_program: Program | None, params_grads: Any, param_group_idx: int = 0
    ) -> Sequence[Operator]:
        if isinstance(loss, Variable):
            with program_guard(loss.block.program, startup_program):
                return self.apply_gradients(params_grads)
        pairs, clip = params_grads, self._grad_clip
        if isinstance(params_grads, dict):
            pairs, clip = params_grads["params"], params_grads.get("grad_clip", clip)
        if clip is not None:
            pairs = clip(pairs)
        pairs = self.append_regularization_ops(pairs, self.regularization)
        return self._create_optimization_pass(with_params(params_grads, pairs), param_group_idx)

    def _create_optimization_pass(self, parameters_and_grads: Any, param_group_idx: int = 0) -> Sequence[Operator]:
        block = default_main_program().global_block()
        self._create_global_learning_rate()
        self._create_accumulators(block, with_params(parameters_and_grads, _trained(parameters_and_grads)))
        self._update_parameters(block, parameters_and_grads)
        self._finish_update(block, parameters_and_grads)
        return []

    def _update_parameters(self, block: Block, parameters_and_grads: Any) -> None:
        for param, grad in pairs_of(parameters_and_grads):
            if grad is not None and not param.stop_gradient:
                self._append_optimize_op(block, with_params(parameters_and_grads, (param, grad)))

    def _update_param_group(self, parameters: dict[str, Any]) -> Any:
        """Take on a group's options, and return its "params"."""
        return parameters.get("params")

    def _create_accumulators(self, block: Block, parameters: Any) -> None:
        """Make the state that the parameters lack. Runs before each update."""

    def _append_optimize_op(self, block: Block, param_and_grad: Any) -> Any:
        """Update one parameter."""
        raise NotImplementedError("Optimizer is only a base class: use a subclass such as Adam.")

    def _finish_update(self, block: Block, parameters_and_grads: Any) -> None:
        """Runs after the parameters of a group are updated."""


def _trained(parameters_and_grads: Any) -> list[Any]:
    return [param for param, _ in pairs_of(parameters_and_grads) if not param.stop_gradient]


def _existing_gradients(params: Iterable[Tensor]) -> Pairs:
    return [
        (param, wrap_gradient(gradient))
        for param in params
        if not param.stop_gradient and (gradient := param._gradient()) is not None
    ]
