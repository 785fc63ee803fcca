"""The symbolic tensor of static mode. `@op` adds the same operators and methods as to Tensor."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np
import torch

from .._alias import hooks
from .._core import dtype as dtypes
from .._core import era, errors, mode, names, nested, place
from .._core.dtype import VarType
from .._core.size import Size
from .scope import DenseTensor, Scope, global_scope

if TYPE_CHECKING:
    from .desc import VarDesc
    from .infer import Proof
    from .operator import Operator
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
        need_check_feed: bool | None = None,
        error_clip: Any = None,
        belong_to_optimizer: bool = False,
    ) -> None:
        if error_clip is not None:
            raise errors.unimplemented("error_clip needs the op that makes the variable.", "Call _set_error_clip.")
        self.block = block
        self.type = type
        self.name = name or names.generate("_generated_var")
        self.lod_level = lod_level or 0
        self._is_persistable = bool(persistable)
        # Only the ops that describe an instruction write it, so nothing computes it until it is wanted.
        self._is_skipped = False
        self.is_data, self.belong_to_optimizer = is_data, belong_to_optimizer
        self._checks_feed = is_data if need_check_feed is None else need_check_feed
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
        self._will_be_used()

    @property
    def persistable(self) -> bool:
        """Whether its value stays in the scope from one run to the next."""
        return self._is_persistable

    @persistable.setter
    def persistable(self, persistable: bool) -> None:
        self._is_persistable = bool(persistable)
        self._will_be_used()

    @property
    def _is_stored(self) -> bool:
        """Whether checkpoints hold it. The holders of feeds and fetches are persistable too."""
        return self._is_persistable and self.type in (VarType.DENSE_TENSOR, VarType.SELECTED_ROWS)

    def _will_be_used(self) -> None:
        self.block.desc.require([self.name])
        self.block.program._changed()

    def _declare(self, sizes: tuple[int, ...], dtype: torch.dtype) -> None:
        self._sizes, self._dtype, self._proof = sizes, dtype, None
        self.block.program._changed()

    @property
    def desc(self) -> VarDesc:
        """The variable in Paddle's vocabulary."""
        from .desc import VarDesc

        return VarDesc(self)

    @property
    def shape(self) -> Sequence[int]:
        """The size of each axis, or -1."""
        return self._sizes if era.VARIABLE_SHAPE_IS_TUPLE else Size(self._sizes)

    @property
    def op(self) -> Operator | None:
        """The op that wrote this variable last."""
        return next((op for op in reversed(self.block.ops) if self.name in op.output_arg_names), None)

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

    def _set_info(self, key: str, value: Any) -> None:
        vars(self).setdefault("_info", {})[key] = value

    def _get_info(self, key: str) -> Any:
        return vars(self).get("_info", {}).get(key)

    def _needs_dynamic_mode(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise AssertionError(f"The static Variable {self.name!r} holds no gradient: use append_backward, and fetch it.")

    backward = gradient = clear_gradient = _needs_dynamic_mode

    def to_string(self, throw_on_error: bool = False, with_details: bool = False) -> str:
        """The variable's protobuf message as text, with `stop_gradient` among the details."""
        details = f"stop_gradient: {self.stop_gradient}\n" if with_details else ""
        return f"{hooks.descriptions().variable_message(self)}{details}"

    def _has_no_value(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError(
            f"The static Variable {self.name!r} has no value until an Executor runs its Program, so it cannot be a "
            "Python condition, number or array. Fetch it, or branch with paddle.static.nn.cond."
        )

    __int__ = __float__ = numpy = tolist = _has_no_value

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        if dtype is not None or not era.VARIABLE_IS_AN_OBJECT_ARRAY or mode.current.tracer is not None:
            self._has_no_value()
        holder = np.empty(1, object)
        holder[0] = self
        return holder.reshape(())

    def __bool__(self) -> bool:
        # Traced code means the value, and taking it as true would save one branch for good.
        if not era.VARIABLE_IS_TRUE or mode.current.tracer is not None:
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

    _to_readable_code = __repr__


class Parameter(Variable):
    """A trainable Variable, whose value lives in a Scope."""

    is_parameter = True
    OPTIONS = ("optimize_attr", "regularizer", "do_model_average", "need_clip", "is_distributed")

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
        type: VarType = VarType.DENSE_TENSOR,
        lod_level: int | None = None,
        stop_gradient: bool = False,
        error_clip: Any = None,
        gradient_clip_attr: Any = None,
    ) -> None:
        if shape is not None and len(shape) == 0 and era.CHECKS_ARGUMENTS_AS == "1.8":
            raise ValueError("A parameter of Paddle 1 needs at least one axis.")
        if shape is None or dtype is None or any(size is None or size < 0 for size in shape):
            raise ValueError(f"A parameter needs a dtype and known sizes, but received {dtype} and {shape}.")
        super().__init__(block, type, name, shape, dtype, lod_level, True, stop_gradient or not trainable)
        self.gradient_clip_attr = gradient_clip_attr
        if error_clip is not None:
            self._set_error_clip(error_clip)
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


def holds_variable(value: Any) -> bool:
    """Whether there is a Variable anywhere in nested arguments."""
    return next(nested.find(Variable, value), None) is not None
