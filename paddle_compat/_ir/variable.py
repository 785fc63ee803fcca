"""The symbolic tensor of static mode. `@op` adds the same operators and methods as to Tensor."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np
import torch

from .._core import dtype as dtypes
from .._core import era, errors, mode, names, place
from .._core.dtype import VarType
from .._core.size import Size
from .scope import DenseTensor, Scope, global_scope

if TYPE_CHECKING:
    from .infer import Proof
    from .program import Block, Instruction

GRAD_SUFFIX = "@GRAD"


class Variable:
    """A named value in a Program. Its shape has -1 where a size is not known until it runs."""

    is_parameter = False
    __array_ufunc__ = None
    __hash__ = object.__hash__

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

    def __init__(
        self,
        block: Block,
        type: VarType = VarType.DENSE_TENSOR,
        name: str | None = None,
        shape: Sequence[int | None] | None = None,
        dtype: Any = None,
        lod_level: int | None = None,
        persistable: bool | None = None,
        stop_gradient: bool = False,
        is_data: bool = False,
    ) -> None:
        self.block = block
        self.type = type
        self.name = name or names.generate("_generated_var")
        self.lod_level = lod_level or 0
        self.persistable = bool(persistable)
        self.is_data = self._checks_feed = is_data
        self._instruction: Instruction | None = None
        self._sizes = tuple(-1 if size is None else int(size) for size in (() if shape is None else shape))
        self._dtype = torch.float32 if dtype is None else dtypes.to_torch(dtype)
        self._proof: Proof | None = None  # What shape inference knows beyond `_sizes`.
        self._inherits_stop = False
        self._cuts_gradient = stop_gradient
        block.vars[self.name] = self

    @property
    def stop_gradient(self) -> bool:
        """Whether no gradient flows to this variable."""
        return self._cuts_gradient or self._inherits_stop

    @stop_gradient.setter
    def stop_gradient(self, stop: bool) -> None:
        self._cuts_gradient, self._inherits_stop = bool(stop), False
        self.block.program._changed()

    @property
    def shape(self) -> Sequence[int]:
        """The size of each axis, or -1. Dynamic code that is being traced gets a Variable in the place of -1."""
        symbolic = mode.current.unknown_size
        if symbolic is not None and errors.is_model_code(sys._getframe(1).f_globals.get("__name__", "")):
            return [symbolic(self, axis) if size < 0 else size for axis, size in enumerate(self._sizes)]
        return self._sizes if era.VARIABLE_SHAPE_IS_TUPLE else Size(self._sizes)

    @property
    def op(self) -> Instruction | None:
        """The op that wrote this variable last."""
        return self._instruction

    @property
    def ndim(self) -> int:
        """The number of axes."""
        return len(self._sizes)

    @property
    def dtype(self) -> dtypes.DType:
        """The type of the elements."""
        return dtypes.FROM_TORCH[self._dtype]

    @property
    def grad_name(self) -> str:
        """The name under which `append_backward` puts this variable's gradient."""
        return self.name + GRAD_SUFFIX

    def get_value(self, scope: Scope | None = None) -> DenseTensor:
        """The slot that holds this persistable variable's value."""
        found = (scope or global_scope()).find_var(self.name)
        if found is None:
            raise ValueError(f"The scope has no variable {self.name!r}: run the startup program first.")
        return found.get_tensor()

    def set_value(self, value: Any, scope: Scope | None = None) -> None:
        """Replace this persistable variable's value with an array of the same shape."""
        slot, array = self.get_value(scope), np.asarray(value)
        if slot._is_initialized() and list(array.shape) != slot.shape():
            raise ValueError(f"{self.name} has shape {slot.shape()}, but the value has shape {list(array.shape)}.")
        slot.set(array, slot._place() if slot._is_initialized() else place.default())

    def to_string(self, throw_on_error: bool = False, with_details: bool = False) -> str:
        """The name, shape and dtype, as text."""
        return repr(self)

    def _has_no_value(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError(
            f"The static Variable {self.name!r} has no value until an Executor runs its Program, so it cannot be a "
            "Python condition, number or array. Fetch it, or branch with paddle.static.nn.cond."
        )

    __int__ = __float__ = __array__ = numpy = tolist = _has_no_value

    def __bool__(self) -> bool:
        # Traced code means the value, and taking it as true would save one branch for good.
        if not era.VARIABLE_IS_TRUE or mode.current.unknown_size is not None:
            self._has_no_value()
        return True

    def __iter__(self) -> Iterator[Variable]:
        if not self._sizes or self._sizes[0] < 0 or self.type is VarType.DENSE_TENSOR_ARRAY:
            raise TypeError(f"The static Variable {self.name!r} of shape {list(self._sizes)} has no known length.")
        return (self.__getitem__(row) for row in range(self._sizes[0]))

    def __repr__(self) -> str:
        return (
            f"{'persist ' if self.persistable else ''}var {self.name} : {self.type.name}.shape{self._sizes}"
            f".dtype({dtypes.name_of(self._dtype)}).stop_gradient({self.stop_gradient})"
        )


class Parameter(Variable):
    """A trainable Variable, whose value lives in a Scope."""

    is_parameter = True

    def __init__(
        self,
        block: Block,
        shape: Sequence[int],
        dtype: Any,
        name: str | None = None,
        trainable: bool = True,
        optimize_attr: dict[str, float] | None = None,
        regularizer: Any = None,
        do_model_average: bool | None = None,
        need_clip: bool = True,
        is_distributed: bool = False,
    ) -> None:
        super().__init__(block, name=name, shape=shape, dtype=dtype, persistable=True, stop_gradient=not trainable)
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
        self.stop_gradient = not trainable
