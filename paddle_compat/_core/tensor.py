"""`paddle.Tensor`: a wrapper around a plain torch tensor. `@op` adds the operators and most methods."""

from __future__ import annotations

import copy
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
import torch

from . import arrays, dtype, era, errors, history, inplace, names, place, printing, torch_private
from .gradient_state import STATE, GradientState
from .size import ElementCount, make_shape

_new = object.__new__


def wrap(value: torch.Tensor) -> Tensor:
    """A Tensor around a torch tensor: no copy, and the same graph."""
    tensor = _new(Tensor)
    tensor._t = value
    return tensor


def unwrap(value: Any) -> Any:
    """`value` with each Tensor replaced by its torch tensor, through any nesting of lists and tuples."""
    if isinstance(value, Tensor):
        return value._t
    if isinstance(value, list):
        return [unwrap(item) for item in value]
    return tuple(unwrap(item) for item in value) if isinstance(value, tuple) else value


class Tensor(GradientState):
    """An array of numbers that can record gradients. `paddle.to_tensor` is the usual way to make one."""

    __slots__ = ()
    __array_ufunc__ = None  # So that `array + tensor` comes to us.
    __hash__ = object.__hash__
    _wrap = staticmethod(wrap)

    persistable = False
    _name: str | None = None
    _version_offset = 0

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """On the memory of a Tensor, or from an array (same dtype), a list (float32) or sizes (uninitialised)."""
        if "dims" in kwargs or (args and isinstance(args[0], (dtype.DType, dtype.VarType))):
            kwargs = {**dict(zip(("dtype", "dims", "name", "type", "persistable"), args)), **kwargs}
            kwargs.pop("type", None)
            args = (wrap(torch.zeros(kwargs.pop("dims") or (), dtype=dtype.to_torch(kwargs.pop("dtype")))),)
        if len(args) > 1 and isinstance(args[1], place.Place):
            is_named = len(args) == 3 and isinstance(args[2], str)
            following = ["name"] if is_named else ["persistable", "zero_copy", "name", "stop_gradient"]
            args, kwargs = args[:1], {"place": args[1], **dict(zip(following, args[2:])), **kwargs}
        data = kwargs.pop("value", args[0] if args else [])
        device = kwargs.pop("place", kwargs.pop("device", None))
        device = place.default() if device is None else place.to_torch(device)
        if args and all(isinstance(size, int) for size in args):
            self._t = torch.empty(args, dtype=torch.float32, device=device)
        elif len(args) > 1:
            raise errors.invalid_argument("Tensor() takes data or sizes.", "Use paddle.to_tensor.")
        elif isinstance(data, Tensor) and data._t.device == device:
            self._t = data._t.detach()
            data._lend(self)
        else:
            self._t = arrays.from_data(unwrap(data), torch.float32 if isinstance(data, (list, tuple)) else None, device)
        kwargs.pop("zero_copy", None)
        for option, value in kwargs.items():
            if option not in ("name", "persistable", "stop_gradient"):
                raise TypeError(f"Tensor() got an unexpected keyword argument {option!r}")
            setattr(self, option, value)

    @staticmethod
    def _wrap_gradient(value: torch.Tensor) -> Tensor:
        if not value.is_sparse:
            return wrap(value)
        from .selected_rows import wrap_gradient  # It holds a subclass of this one.

        return wrap_gradient(value)

    @property
    def name(self) -> str:
        """The tensor's name, generated on first use."""
        if self._name is None:
            self._name = names.generate("generated_tensor")
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        self._name = name

    @property
    def shape(self) -> list[int]:
        """The size of each axis."""
        return make_shape(self._t.shape)

    @property
    def ndim(self) -> int:
        """The number of axes."""
        return self._t.ndim

    @property
    def size(self) -> ElementCount:
        """The number of elements."""
        return ElementCount.of(self._t.shape)

    @property
    def dtype(self) -> dtype.DType:
        """The type of the elements."""
        return dtype.FROM_TORCH[self._t.dtype]

    @property
    def place(self) -> place.Place:
        """Where the elements are stored."""
        return place.Place(self._t.device)

    @property
    def inplace_version(self) -> int:
        """How many in-place calls have changed this tensor or one that shares its memory."""
        return torch_private.version(self._t) + self._version_offset

    @property
    def data(self) -> Tensor:
        """This tensor's memory without its graph. Assigning replaces the values, shape and dtype."""
        return self if era.DATA_IS_THE_TENSOR else self.detach()

    @data.setter
    def data(self, value: Tensor) -> None:
        if not isinstance(value, Tensor):
            raise errors.invalid_argument(f"data must be a Tensor, but received {type(value).__name__}.")
        self._take_memory(value)

    def _take_memory(self, value: Tensor) -> None:
        self._leave_twins()
        inplace.replace_data(self, value._t.detach())
        self._version_offset = value._version_offset
        if type(self) is Tensor:
            value._pass_layout(self)

    def set_value(self, value: Tensor | np.ndarray) -> None:
        """Overwrite the values with others of the same shape and dtype, unseen by autograd."""
        if not isinstance(value, (Tensor, np.ndarray)):
            raise AssertionError(f"set_value takes a Tensor or a NumPy array, but received {type(value).__name__}")
        new, old = value._t if isinstance(value, Tensor) else arrays.from_numpy(value), self._t
        if new.shape != old.shape or new.dtype != old.dtype:
            what = "Shape" if new.shape != old.shape else "dtype"
            raise AssertionError(f"Variable {what} not match: {self.name} is {describe(old)}, not {describe(new)}")
        inplace.overwrite(self, new)

    def _copy_in(self, value: torch.Tensor, counted: bool) -> None:
        """Write into the memory behind this tensor, outside the graph."""
        if counted:
            history.pin_views()
        target = self._t.detach() if counted else self._t.data
        target.copy_(inplace.unshared(value.detach(), target))
        self._write_back(counted)

    def _write_back(self, counted: bool = True) -> None:
        """Called after a write to `_t`, for the kind of tensor in which that is only a copy."""

    def _strides(self) -> list[int]:
        return list(self._t.stride())

    def _start(self) -> int:
        """How many elements into its memory the first one lies."""
        return int(self._t.storage_offset())

    def numpy(self, set_to_1d: bool = True, /, *, force: bool = False) -> np.ndarray:
        """A copy as a NumPy array. bfloat16 comes out as its uint16 bits. With False, a 0-D tensor is always 0-D."""
        return arrays.for_script(self._t) if set_to_1d or self._t.ndim else arrays.to_numpy(self._t)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.asarray(arrays.to_numpy(self._t), dtype)

    def tolist(self) -> Any:
        """The values as nested lists of Python numbers."""
        return self._t.tolist()

    def item(self, *args: int) -> Any:
        """One element as a Python number: the only one, the one at a flat position, or the one at coordinates."""
        value = self._t.reshape(-1) if len(args) == 1 else self._t
        if not args and value.numel() == 1:
            return value.item()
        if not args or len(args) != value.ndim or not all(-size <= at < size for at, size in zip(args, value.shape)):
            raise errors.invalid_argument(f"item{args} does not pick one element of {describe(self._t)}.")
        return value[tuple(map(int, args))].item()

    def _only_element(self, use: str) -> Any:
        if self._t.numel() != 1:
            raise AssertionError(f"Only a tensor of one element can be {use}, but this one is {describe(self._t)}.")
        return self._t.item()

    def __bool__(self) -> bool:
        value = self._only_element("a condition")
        return (value.real, value.imag) > (0, 0)  # Unlike in torch, a negative number and NaN are false.

    def __int__(self) -> int:
        return int(self._only_element("converted to int"))

    def __float__(self) -> float:
        return float(self._only_element("converted to float"))

    def __complex__(self) -> complex:
        return complex(self._only_element("converted to complex"))

    __nonzero__ = __bool__
    __index__ = __long__ = __int__

    def __len__(self) -> int:
        if self._t.ndim == 0:
            raise AssertionError("A 0-D tensor has no len().")
        return self._t.shape[0]

    def __iter__(self) -> Iterator[Tensor]:
        for row in range(len(self)):
            yield self.__getitem__(row)

    def __str__(self) -> str:
        return printing.format_tensor(self._t, self.stop_gradient)

    def __repr__(self) -> str:
        return str(self)

    def __format__(self, spec: str) -> str:
        return format(self._t.item(), spec) if self._t.ndim == 0 else object.__format__(self, spec)

    def _own_attributes(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key not in _BOUND_TO_MEMORY}

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        value = self._t.detach()  # Held on the host, so that it opens where there is no accelerator.
        held = value.clone() if value.is_cpu else value.cpu()
        return _restore, (self._stored_type(), held, self.stop_gradient, not value.is_cpu), self._own_attributes()

    def __deepcopy__(self, memo: dict[int, Any]) -> Tensor:
        twin = memo[id(self)] = _restore(self._stored_type(), self._t.detach().clone(), self.stop_gradient)
        vars(twin).update(copy.deepcopy(self._own_attributes(), memo), _name=self.name + names.generate("_deepcopy"))
        return twin

    def _stored_type(self) -> type[Tensor]:
        return type(self)


_BOUND_TO_MEMORY = (*STATE, "_version_offset", "_memory", "_axes", "_copy", "_copied_version")


def _restore(kind: type[Tensor], value: torch.Tensor, stop_gradient: bool, was_on_device: bool = False) -> Tensor:
    tensor = _new(kind)
    tensor._t = place.send(value, place.default()) if was_on_device else value
    tensor.stop_gradient = stop_gradient
    return tensor


def describe(value: torch.Tensor) -> str:
    """A tensor's dtype and shape for messages, such as `float32[2, 3]`."""
    return f"{dtype.name_of(value.dtype)}{list(value.shape)}"


# Scripts print the type, and pickle finds the class under either name of the package.
Tensor.__module__ = "paddle" if "paddle" in sys.modules else "paddle_compat"
