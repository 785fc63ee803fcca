"""The dtype in which each op runs under `auto_cast`."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Collection, Sequence
from typing import Any

import torch

from .._core import dtype as dtypes
from .._core import era, nested
from .._core.tensor import Tensor
from .._ir.record import record
from .._ir.variable import Variable
from .._ops.members.cast import cast
from . import _lists

HALF_DTYPES = {"float16": torch.float16, "bfloat16": torch.bfloat16}
_CASTABLE = (torch.float32, *HALF_DTYPES.values())
_OPERANDS: tuple[type[Any], ...] = (torch.Tensor, Tensor, Variable)
# These compute nothing, or write into an argument, which a converted copy would hide.
_LEFT_ALONE = frozenset(
    "assign astype cast clone getitem set_value setitem shape weight_of_unit_gain _copy_to _plain_view _put".split()
)
# In half precision only the input is converted: the running statistics and the scales stay as they are.
_NORMS = frozenset({"batch_norm", "layer_norm"})
# Paddle adds their third argument with an op of its own. From 3.3, a GPU has one op for a linear layer.
_ADD_A_BIAS = frozenset(
    [f"conv{rank}d{kind}" for rank in "123" for kind in ("", "_transpose")] + ["linear"] * era.LINEAR_ADDS_BIAS_APART
)
_MEANS = ("mean", "reduce_mean")


def half_name(dtype: Any) -> str:
    """The name of a half-precision dtype, from any spelling."""
    name = dtype.lower() if isinstance(dtype, str) else dtypes.name_of(dtypes.to_torch(dtype))
    if name not in HALF_DTYPES:
        raise ValueError(f"dtype should be 'float16' or 'bfloat16', but is {name!r}.")
    return name


def count_as_half(parameters: Collection[Variable]) -> None:
    """At level O2 Paddle stores these in half precision. A program here keeps float32, and casts them as it reads."""
    for parameter in parameters:
        vars(parameter)["_counts_as_half"] = True


def _is_full(operand: Any) -> bool:
    return _dtype(operand) is torch.float32 and not (
        isinstance(operand, Variable) and "_counts_as_half" in vars(operand)
    )


def _dtype(operand: Any) -> torch.dtype:
    return operand.dtype if isinstance(operand, torch.Tensor) else dtypes.to_torch(operand.dtype)


def _floats(arguments: Any) -> list[Any]:
    return [operand for operand in nested.find(_OPERANDS, arguments) if _dtype(operand) in _CASTABLE]


def runs_on_host(arguments: Any) -> bool:
    """Whether every operand is on the CPU, where Paddle computes in float32."""
    return all(getattr(operand, "is_cpu", False) is True for operand in nested.find(_OPERANDS, arguments))


def converted(arguments: Any, target: torch.dtype) -> Any:
    """The arguments with their floats of 32 bits or fewer in one dtype. In a program, that records casts."""

    def convert(operand: Any) -> Any:
        if (kind := _dtype(operand)) is target or kind not in _CASTABLE:
            return operand
        if isinstance(operand, torch.Tensor):
            return operand.to(target)
        return record("cast", cast, (operand, dtypes.FROM_TORCH[target]), {})

    return nested.replace(_OPERANDS, convert, arguments)


def _op_types(name: str, arguments: Sequence[Any], float_count: int) -> list[str]:
    """The table has each function's op types at its default options. These are the options that matter."""
    if name == "pow" and float_count == 1:  # The exponent is a number.
        return ["pow"]
    *first, last = _lists.op_types_of(name)
    words = [one for one in arguments if type(one) is str] if first and last in _MEANS else []
    return first if "none" in words else [*first, "reduce_sum" if "sum" in words else last]


@dataclasses.dataclass(frozen=True)
class Policy:
    """The hook of `@op`. An op type on neither list runs in `others`, or without that in float32 if any operand is."""

    half: torch.dtype
    white: frozenset[str]
    black: frozenset[str]
    others: torch.dtype | None

    def _after(self, op_types: Sequence[str], operands: Sequence[Any]) -> torch.dtype:
        """The dtype that comes out of these op types, one after another. A function of several runs wholly in that."""
        if not self.black.isdisjoint(op_types):
            return torch.float32
        if op_types[-1] in self.white:
            return self.half
        return self.others or (torch.float32 if any(map(_is_full, operands)) else self.half)

    def knows(self, name: str, function: Any) -> bool:
        """Whether a recorded call may be converted. Others may write their operands, or count on their dtypes."""
        return name in self.white or (hasattr(function, "kernel") and name not in _LEFT_ALONE)

    def in_program(self, name: str, function: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> tuple[Any, Any]:
        """The arguments to record a call with."""
        if self.knows(name, function) or name in _LEFT_ALONE:
            return self(name, args, kwargs)
        return converted((args, kwargs), torch.float32)

    def __call__(self, name: str, values: Sequence[Any], named: dict[str, Any]) -> tuple[Sequence[Any], dict[str, Any]]:
        if name in _LEFT_ALONE or name.endswith(("_", "_like")) or not (operands := _floats((values, named))):
            return values, named
        if runs_on_host((values, named)):
            return converted((values, named), torch.float32)
        op_types = _op_types(name, [*values, *named.values()], len(operands))
        if name in _ADD_A_BIAS:
            return self._with_bias_apart(op_types, values, named)
        target = self._after(op_types, operands[:1] if name in _NORMS else operands)
        if name in _NORMS and target is self.half:
            return (converted(values[0], target), *values[1:]), named
        return converted((values, named), target)

    def _with_bias_apart(
        self, op_types: Sequence[str], values: Sequence[Any], named: dict[str, Any]
    ) -> tuple[Sequence[Any], dict[str, Any]]:
        target = self._after(op_types, _floats(values[:2]))
        bias = _floats((values[2:3], named))
        total = self._after(["elementwise_add"], bias) if bias else target
        # The kernels promote their product to the bias's dtype.
        rest, named = converted((values[2:], named), torch.promote_types(target, total))
        return (*converted(values[:2], target), *rest), named


@functools.cache
def _policy(level: str, dtype: str, use_promote: bool, white: frozenset[str], black: frozenset[str]) -> Policy:
    # Code from before 3.3 names a linear layer by its product.
    black |= {"linear_v2"} - white if "matmul_v2" in black else set()
    in_half = (white | _lists.white_list()[dtype][level]) - black
    in_full = (black | _lists.black_list()[dtype][level]) - white | _lists.without_kernel(dtype)
    others = torch.float32 if level == "OD" else HALF_DTYPES[dtype] if level == "O2" and not use_promote else None
    return Policy(HALF_DTYPES[dtype], in_half, in_full, others)


def policy(
    level: str, dtype: str, use_promote: bool, white: Collection[str] | None, black: Collection[str] | None
) -> Policy:
    """The policy for `auto_cast`'s arguments, where `white` and `black` are the custom lists."""
    return _policy(level, dtype, use_promote, frozenset(white or ()), frozenset(black or ()))
