"""Gradient clipping, for an optimizer's `grad_clip`. Parameters with `need_clip=False` are left out."""

from __future__ import annotations

import collections
import functools
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import torch
from torch import Tensor

from .. import tensor as ops
from .._alias.namespaces import resolver as _resolver
from .._core import place, row_sparse
from .._core.selected_rows import SelectedRowsTensor, copy_gradient, wrap_gradient
from .._core.tensor import wrap
from .._core.torch_private import foreach
from .._dispatch import op
from .._ir.program import Program, default_main_program
from .._ir.record import record
from .._ir.variable import Parameter, Variable
from .._ops import rules
from .._ops._half import HALVES, in_float32
from .._ops.members.selected_rows import get_tensor_from_selected_rows as get_tensor_from_selected_rows
from .._ops.members.selected_rows import merge_selected_rows as merge_selected_rows
from ._error_clip import ErrorClipByValue as ErrorClipByValue

__all__ = ["ClipGradByGlobalNorm", "ClipGradByNorm", "ClipGradByValue"]

Pairs: TypeAlias = list[tuple[Any, Any]]


def _norm_dtype(*values: Tensor) -> torch.dtype:
    """Squares overflow in half precision, so norms are taken in float32 at least."""
    return torch.float64 if any(value.dtype is torch.float64 for value in values) else torch.float32


def _is_clipped(param: Any) -> bool:
    return getattr(param, "need_clip", True)


@op(method=False, shape=rules.scalar)
def _squared_l2_norm(x: Tensor) -> Tensor:
    """The sum of squares, of shape `[1]`."""
    return x.to(_norm_dtype(x)).square().sum().reshape(1)


@op(method=False, rows="merged", shape=rules.same)
def clip_by_norm(x: Tensor, max_norm: float, name: str | None = None) -> Tensor:
    """`x`, scaled down to an L2 norm of `max_norm` if its norm is larger."""
    if x.dtype in HALVES:
        return in_float32(clip_by_norm.kernel, x, max_norm)
    norm = torch.linalg.vector_norm(x, dtype=_norm_dtype(x))
    return (x * torch.where(norm > max_norm, max_norm / norm, 1.0)).to(x.dtype)


def _within(grads: list[Any], max_norm: float) -> list[Any]:
    """Variables that are scaled by one factor, to a joint norm of at most `max_norm`."""
    wide = torch.float64 if any(grad._dtype is torch.float64 for grad in grads) else torch.float32
    norm = ops.add_n([_as(grad, wide).square().sum() for grad in grads]).sqrt()
    limit = ops.full(norm.shape, max_norm, wide)
    factor = limit / ops.maximum(limit, norm)
    return [ops.multiply(grad, _as(factor, grad._dtype)) for grad in grads]


def _as(variable: Any, dtype: torch.dtype) -> Any:
    return variable if variable._dtype is dtype else variable.astype(dtype)


def _by_rows(clip: Callable[[Any, Sequence[tuple[Any, Any]]], Pairs]) -> Callable[..., Pairs]:
    """Let a rule for dense gradients clip a row-sparse one, by giving it a copy of the merged rows alone."""

    @functools.wraps(clip)
    def method(self: Any, params_grads: Sequence[tuple[Any, Any]]) -> Pairs:
        pairs, tables = [(param, grad) for param, grad in params_grads if grad is not None], {}
        for at, (param, grad) in enumerate(pairs):
            if isinstance(grad, SelectedRowsTensor):
                rows, values = row_sparse.merged(grad._stored)
                tables[at], pairs[at] = (rows, len(grad._stored)), (param, wrap(values.clone()))
        pairs = clip(self, pairs)
        for at, (rows, height) in tables.items():
            pairs[at] = pairs[at][0], wrap_gradient(row_sparse.from_rows(rows, pairs[at][1]._t, height, is_merged=True))
        return pairs

    return method


def _as_rows(clipped: Any, given: Tensor | None) -> Any:
    """A script's own rule computes on the whole table, and the optimizer must still get rows."""
    return clipped if clipped is None or given is None else wrap_gradient(row_sparse.like(given, clipped._stored))


class ClipGradBase:
    """Called with (parameter, gradient) pairs, it gives the clipped pairs. Subclasses define `_dygraph_clip`."""

    def __call__(self, params_grads: Sequence[tuple[Any, Any]]) -> Pairs:
        if any(isinstance(grad, Variable) for _, grad in params_grads):
            return self._static_clip(params_grads)
        with torch.no_grad():
            clipped = self._dygraph_clip(params_grads)
        if sparse := {id(param): grad._stored for param, grad in params_grads if isinstance(grad, SelectedRowsTensor)}:
            return [(param, _as_rows(grad, sparse.get(id(param)))) for param, grad in clipped]
        return clipped

    def _dygraph_clip(self, params_grads: Sequence[tuple[Any, Any]]) -> Pairs:
        raise NotImplementedError(f"{type(self).__name__} must define _dygraph_clip(params_grads)")

    def _static_clip(self, params_grads: Sequence[tuple[Any, Any]]) -> Pairs:
        params = [param for param, grad in params_grads if grad is not None]

        def clip(grads: list[Any]) -> list[Any]:
            # Copies, because clipping may write in place and a program may fetch the gradients as they were.
            return [grad for _, grad in self(list(zip(params, map(copy_gradient, grads))))]

        def as_ops(grads: list[Any]) -> list[Any]:
            owners = [
                next(one for one in type(self).__mro__ if name in vars(one)) for name in ("_dygraph_clip", "_clip_ops")
            ]
            if owners[0] is not owners[1]:
                raise NotImplementedError(f"{type(self).__name__} clips in its own way")
            chosen = [at for at, param in enumerate(params) if self._clips(param)]
            clipped = dict(zip(chosen, self._clip_ops([grads[at] for at in chosen]) if chosen else ()))
            return [clipped.get(at, grad) for at, grad in enumerate(grads)]

        grads = [grad for _, grad in params_grads if grad is not None]
        with default_main_program()._role_guard("optimize"):
            clipped = record("clip_gradients", clip, (grads,), {}, differentiable=False, decomposition=as_ops)
        return list(zip(params, clipped))

    def _clips(self, param: Any) -> bool:
        return _is_clipped(param)

    def _clip_ops(self, grads: list[Any]) -> list[Any]:
        """What `_dygraph_clip` does, in ops that a saved program can hold."""
        raise NotImplementedError(f"{type(self).__name__} must define _dygraph_clip(params_grads)")


class ClipGradByValue(ClipGradBase):
    """Limits each element to `[min, max]`. `min` defaults to `-max`."""

    def __init__(self, max: float, min: float | None = None) -> None:
        if min is None and max <= 0:
            raise AssertionError(f"max must be positive when min is not given, but received {max}")
        self.max = float(max)
        self.min = -self.max if min is None else float(min)

    @_by_rows
    def _dygraph_clip(self, params_grads: Sequence[tuple[Any, Any]]) -> Pairs:
        return [
            (param, wrap(grad._t.clamp(self.min, self.max)) if _is_clipped(param) else grad)
            for param, grad in params_grads
        ]

    def _clip_ops(self, grads: list[Any]) -> list[Any]:
        return [grad.clip(self.min, self.max) for grad in grads]

    def __str__(self) -> str:
        return f"Clip Gradient By Value, min = {self.min:f}, max={self.max:f}"


class ClipGradByNorm(ClipGradBase):
    """Scales each gradient down to an L2 norm of at most `clip_norm`."""

    def __init__(self, clip_norm: float) -> None:
        self.clip_norm = float(clip_norm)

    @_by_rows
    def _dygraph_clip(self, params_grads: Sequence[tuple[Any, Any]]) -> Pairs:
        return [
            (param, wrap(clip_by_norm.kernel(grad._t, self.clip_norm)) if _is_clipped(param) else grad)
            for param, grad in params_grads
        ]

    def _clip_ops(self, grads: list[Any]) -> list[Any]:
        return [_within([grad], self.clip_norm)[0] for grad in grads]

    def __str__(self) -> str:
        return f"Gradient Clip By Norm, clip_norm={self.clip_norm:f}"


class ClipGradByGlobalNorm(ClipGradBase):
    """Scales all gradients by one factor, so that their joint L2 norm is at most `clip_norm`."""

    def __init__(self, clip_norm: float, group_name: str = "default_group", auto_skip_clip: bool = False) -> None:
        self.clip_norm = float(clip_norm)
        self.group_name = group_name
        self.auto_skip_clip = auto_skip_clip

    @_by_rows
    def _dygraph_clip(self, params_grads: Sequence[tuple[Any, Any]]) -> Pairs:
        pairs = list(params_grads)
        gradients = [grad._t for param, grad in pairs if _is_clipped(param)]
        if not gradients:
            return pairs
        norms = foreach.norm(gradients, 2, dtype=_norm_dtype(*gradients))
        total = torch.linalg.vector_norm(torch.stack([place.send(norm, norms[0].device) for norm in norms]))
        factor = total.clamp(min=self.clip_norm).reciprocal_().mul_(self.clip_norm)
        clipped, overwritten = [], collections.defaultdict(list)
        for param, grad in pairs:
            if _is_clipped(param):
                value = grad._t
                # Paddle scales these in place, so that `param.grad` shows the clipped values after a step.
                if value.dtype is torch.float32 and value.ndim:
                    overwritten[value.device].append(value)
                else:
                    grad = wrap((value * place.send(factor, value.device)).to(value.dtype))
            clipped.append((param, grad))
        for device, values in overwritten.items():
            foreach.mul_(values, place.send(factor, device))
        return clipped

    def _clip_ops(self, grads: list[Any]) -> list[Any]:
        return _within(grads, self.clip_norm)

    def __str__(self) -> str:
        return f"Gradient Clip By GlobalNorm, global_norm={self.clip_norm:f}"


def set_gradient_clip(
    clip: ClipGradBase, param_list: Sequence[Any] | None = None, program: Program | None = None
) -> None:
    """Clip the gradients of these parameters, or of all so far, in a later `minimize` that has no `grad_clip`."""
    if not isinstance(clip, ClipGradBase):
        raise TypeError(f"clip must be a rule such as ClipGradByGlobalNorm, but received {type(clip).__name__}")
    block = (program or default_main_program()).global_block()
    listed = block.all_parameters() if param_list is None else param_list
    params = [block.var(one) if isinstance(one, str) else one for one in listed]
    if not all(isinstance(param, Parameter) for param in params):
        raise TypeError("param_list holds a static program's parameters, or their names")
    for param in params:
        vars(param)["gradient_clip_attr"] = clip


def append_gradient_clip_ops(param_grads: Sequence[tuple[Any, Any]]) -> Pairs:
    """The pairs after the rules of `set_gradient_clip`. Global norms are taken over each `group_name`."""
    groups: dict[Any, tuple[Any, Pairs]] = {}
    for param, grad in param_grads:
        if grad is not None and (rule := vars(param).get("gradient_clip_attr")) is not None:
            first, members = groups.setdefault(getattr(rule, "group_name", rule), (rule, []))
            if rule is not first and rule.clip_norm != first.clip_norm:
                raise ValueError(f"All parameters in the clipping group {rule.group_name!r} need the same clip_norm.")
            members.append((param, grad))
    clipped = {param.name: grad for rule, members in groups.values() for param, grad in rule(members)}
    return [(param, clipped.get(param.name, grad)) for param, grad in param_grads]


GradientClipBase = ClipGradBase
GradientClipByValue = ClipGradByValue
GradientClipByNorm = ClipGradByNorm
GradientClipByGlobalNorm = ClipGradByGlobalNorm

__getattr__ = _resolver(__name__)
