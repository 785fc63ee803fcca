"""Building a model first, and paying for its parameters later."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from ..._core import dtype as dtypes
from ..._core.parameter import EagerParamBase
from ..._core.size import make_shape
from ..._core.tensor import Tensor
from ..._ir.program import Block
from ._base import Initializer

__all__ = ["LazyGuard"]


class LazyGuard:
    """Parameters made inside the block get memory and values on `initialize()`, or when they are first used."""

    is_open = False

    def __enter__(self) -> None:
        self._was_open, LazyGuard.is_open = LazyGuard.is_open, True

    def __exit__(self, *error: object) -> None:
        LazyGuard.is_open = self._was_open


class LazyParameter(EagerParamBase):
    """Until it is initialized, the slot `_t` is empty and `_plan`, a meta tensor, answers for it."""

    __slots__ = ()
    _plan: torch.Tensor | None = None
    _init_func: Initializer
    _device: torch.device

    @classmethod
    def awaiting(
        cls, initializer: Initializer, shape: Sequence[int], dtype: torch.dtype, device: torch.device, **options: Any
    ) -> EagerParamBase:
        """A parameter that `initializer` will fill."""
        parameter = cls.holding(torch.empty(shape, dtype=dtype, device="meta"), **options)
        vars(parameter).update(_plan=parameter._t, _init_func=initializer, _device=device)
        del parameter._t
        return parameter

    def __getattr__(self, name: str) -> Any:
        if name == "_t" and self._plan is not None:
            self.initialize()
        return object.__getattribute__(self, name)

    def _allocate(self) -> None:
        if self._plan is not None:
            plan, self._plan = self._plan, None
            self._t = torch.empty_like(plan, device=self._device).requires_grad_(plan.requires_grad)

    def initialize(self) -> None:
        """Run the initializer now."""
        self._allocate()
        self._init_func(self, None)

    def _create_init_op(self, block: Block) -> None:
        """Have a startup program initialize a variable of this name."""
        self._init_func(block.create_var(name=self.name, shape=self.shape, dtype=self.dtype, persistable=True), block)

    def set_value(self, value: Any) -> None:
        """Overwrite the values. The initializer is skipped if they fit."""
        plan = self._plan
        self._allocate()
        try:
            super().set_value(value)
        except AssertionError:
            if plan is not None:
                self.initialize()
            raise

    def _is_initialized(self) -> bool:
        return self._plan is None

    @property
    def shape(self) -> list[int]:
        """The size of each axis."""
        return make_shape((self._t if self._plan is None else self._plan).shape)

    @property
    def dtype(self) -> dtypes.DType:
        """The type of the elements."""
        return dtypes.FROM_TORCH[(self._t if self._plan is None else self._plan).dtype]

    def _stored_type(self) -> type[Tensor]:
        return EagerParamBase
