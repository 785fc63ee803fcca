"""What all initializers share: filling a tensor now, or when the startup program runs."""

from __future__ import annotations

import copy
import functools
from collections.abc import Sequence
from typing import Any

import torch

from ..._core import era, inplace, mode, place
from ..._core.dtype import FROM_TORCH
from ..._core.tensor import Tensor, wrap
from ..._ir.program import Block, Instruction, default_main_program, default_startup_program

__all__ = ["Initializer", "set_global_initializer"]


class Initializer:
    """Gives a parameter its first values. Call it on a tensor to fill that tensor again."""

    def _values(self, shape: Sequence[int], dtype: torch.dtype, device: torch.device) -> torch.Tensor:
        """New first values."""
        raise NotImplementedError(f"{type(self).__name__} must define forward(param, block)")

    def _tensor(self, shape: Sequence[int], dtype: torch.dtype) -> Tensor:
        return wrap(self._values(shape, dtype, place.default()))

    def _check_block(self, block: Block | None) -> Block:
        return block or default_main_program().global_block()

    def __call__(self, param: Any, block: Block | None = None) -> Any:
        return self.forward(param, block)

    def forward(self, var: Any, block: Block | None = None) -> Instruction | None:
        """Fill a Tensor. For a static Variable, add the op that does so to the startup program."""
        block = block or (default_main_program() if isinstance(var, Tensor) else default_startup_program()).block(0)
        takes_seed = era.INITIALIZERS_TAKE_PROGRAM_SEED or mode.current.fluid_dygraph or not isinstance(var, Tensor)
        if takes_seed and block.program.random_seed and vars(self).get("_seed") == 0:
            vars(seeded := copy.copy(self))["_seed"] = block.program.random_seed  # So like weights start equal.
            return Initializer.forward(seeded, var, block)
        if isinstance(var, Tensor):
            values = self._values(var._t.shape, var._t.dtype, var._t.device)
            (inplace.overwrite if values.shape == var._t.shape else inplace.replace_data)(var, values)
            return None
        target = block.create_var(name=var.name, shape=var.shape, dtype=var._dtype, persistable=True)
        fill = functools.partial(self._tensor, tuple(var.shape), var._dtype)
        as_op = functools.partial(self._append_op, var.name, list(var.shape), var._dtype)
        return block.add(Instruction("initialize", fill, (), {}, [target], decomposition=as_op))

    def _op(self, shape: Sequence[int], dtype: torch.dtype) -> tuple[str, dict[str, Any]]:
        """The type and attributes of the op with which Paddle does this."""
        raise NotImplementedError(f"{type(self).__name__} has no op type")

    def _append_op(self, name: str, shape: Sequence[int], dtype: torch.dtype) -> Any:
        op_type, attributes = self._op(shape, dtype)
        block = default_main_program().global_block()
        # These ops have no kernel for half precision.
        is_cast = dtype is torch.float16 and (era.STARTS_STATIC or op_type.startswith(("uniform", "truncated")))
        result, kind = block.create_var() if is_cast else block.var(name), torch.float32 if is_cast else dtype
        block.append_op(op_type, {}, {"Out": result}, {"shape": shape, "dtype": FROM_TORCH[kind], **attributes})
        return result.astype(dtype) if is_cast else result


# For weights, then for biases.
_global: list[Initializer | None] = [None, None]


def set_global_initializer(weight_init: Initializer | None, bias_init: Initializer | None = None) -> None:
    """Use these in place of each layer's defaults. An initializer in a ParamAttr still wins. None undoes it."""
    for initializer in (weight_init, bias_init):
        if initializer is not None and not isinstance(initializer, Initializer):
            raise TypeError(f"set_global_initializer takes Initializers, but received {type(initializer).__name__}")
    _global[:] = weight_init, bias_init


def global_initializer(is_bias: bool) -> Initializer | None:
    """What `set_global_initializer` chose for biases or for weights."""
    return _global[bool(is_bias)]
