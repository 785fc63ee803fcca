"""The trainable tensor of dynamic mode."""

from __future__ import annotations

from typing import Any

import torch

from . import dtype as dtypes
from . import names, place
from .tensor import Tensor


class EagerParamBase(Tensor):
    """A Tensor that a Layer registers and an optimizer updates."""

    __slots__ = ()
    persistable = True

    def __init__(self, *args: Any, **options: Any) -> None:
        """`Parameter(data, requires_grad=True)` shares a Tensor's memory. `Parameter(shape, dtype)` holds zeros."""
        is_shape = "shape" in options or (args and isinstance(args[0], (list, tuple)))
        (self._from_shape if is_shape else self._from_data)(*args, **options)

    def _from_shape(self, shape: Any, dtype: Any, **options: Any) -> None:
        self._set_up(torch.zeros(list(shape), dtype=dtypes.to_torch(dtype), device=place.default()), **options)

    def _from_data(self, data: Tensor | None = None, requires_grad: bool = True, **options: Any) -> None:
        value = torch.empty(0, dtype=dtypes.default(), device=place.default()) if data is None else data._t.detach()
        self._set_up(value, **{"trainable": requires_grad, **options})

    @classmethod
    def from_tensor(cls, tensor: Tensor, **options: Any) -> EagerParamBase:
        """A parameter that shares the memory of a Tensor."""
        return cls.holding(tensor._t, **options)

    @classmethod
    def holding(cls, value: torch.Tensor, **options: Any) -> EagerParamBase:
        """A parameter that shares the memory of a torch tensor."""
        parameter = object.__new__(cls)
        parameter._set_up(value.detach(), **options)
        return parameter

    def _set_up(
        self,
        value: torch.Tensor,
        name: str | None = None,
        trainable: bool = True,
        optimize_attr: dict[str, float] | None = None,
        regularizer: Any = None,
        do_model_average: bool | None = None,
        need_clip: bool = True,
        is_distributed: bool = False,
    ) -> None:
        self._t = value
        self.name = name or names.generate("_eager_param_base")
        self.trainable = trainable
        self.optimize_attr = optimize_attr or {"learning_rate": 1.0}
        self.regularizer = regularizer
        self.do_model_average = do_model_average
        self.need_clip = need_clip
        self.is_distributed = is_distributed

    @property
    def trainable(self) -> bool:
        """The opposite of `stop_gradient`."""
        return not self.stop_gradient

    @trainable.setter
    def trainable(self, trainable: bool) -> None:
        if not isinstance(trainable, bool):
            raise ValueError(f"trainable must be a bool, but received {type(trainable).__name__}")
        self.stop_gradient = not trainable

    def __str__(self) -> str:
        return f"Parameter containing:\n{super().__str__()}"
