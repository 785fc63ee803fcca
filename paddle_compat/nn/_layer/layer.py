"""The base class of every network."""

from __future__ import annotations

import re
import textwrap
from collections import OrderedDict
from typing import TYPE_CHECKING, Any

from ..._core import mode, names
from ..._core.mode import current as _current
from ..._core.tensor import Tensor
from ..._ir.program import Program
from ..._ir.variable import Variable
from ..._ops.creation import assign
from .._parameters import LayerHelper
from .conversion import Conversion
from .hooks import Hooks
from .members import PARAMETER_TYPES
from .state import State

if TYPE_CHECKING:
    from typing_extensions import Self

_TABLES = ("_parameters", "_sub_layers", "_buffers")
_HOOK_TABLES = (
    "_forward_pre_hooks",
    "_forward_post_hooks",
    "_forward_pre_hooks_with_kwargs_flag",
    "_forward_post_hooks_with_kwargs_flag",
    "_forward_post_hooks_always_called",
    "_state_dict_hooks",
)


def _snake_case(name: str) -> str:
    """`Conv2DTranspose` becomes `conv2d_transpose`, and `ReLU` becomes `re_lu`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=.)(?=[A-Z][a-z])", "_", name).lower()


class Layer(Hooks, State, Conversion):
    """A computation with state. Assign parameters and sublayers in `__init__`, and write `forward`."""

    training: bool
    _full_name: str
    _helper: LayerHelper

    def __init__(self, name_scope: str | None = None, dtype: Any = "float32") -> None:
        full_name = names.generate(_snake_case(type(self).__name__) if name_scope is None else name_scope)
        vars(self).update(
            {table: OrderedDict() for table in (*_TABLES, *_HOOK_TABLES)},
            training=True,
            _full_name=full_name,
            _helper=LayerHelper(full_name),
            _dtype=dtype,
            _non_persistable_buffer_names_set=set(),
            _init_in_dynamic_mode=not mode.current.static,
            _cast_to_low_precision=True,
        )

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        """The computation, which each subclass defines."""
        raise NotImplementedError(f"{type(self).__name__} does not define forward()")

    def backward(self, *inputs: Any) -> Any:
        """Refuses, as in Paddle: gradients come from the loss, or from a PyLayer."""
        raise ValueError("A Layer has no backward of its own. Call backward() on the loss.")

    def __call__(self, *inputs: Any, **kwargs: Any) -> Any:
        if self._forward_pre_hooks or self._forward_post_hooks:
            return self._dygraph_call_func(*inputs, **kwargs)
        return self.forward(*inputs, **kwargs)

    def full_name(self) -> str:
        """The generated name, such as `linear_0`, that the names of the parameters start with."""
        return self._full_name

    def _startup_program(self) -> Program:
        """A program that initializes the parameters, which were made under a `LazyGuard`."""
        program = Program()
        for parameter in self.parameters():
            parameter._create_init_op(program.global_block())
        return program

    def create_parameter(
        self,
        shape: Any,
        attr: Any = None,
        dtype: Any = None,
        is_bias: bool = False,
        default_initializer: Any = None,
        device: Any = None,
    ) -> Any:
        """A new parameter, or None if `attr` is False. Assign it to an attribute to register it."""
        return self._helper.create_parameter(attr, shape, dtype, is_bias, default_initializer, device=device)

    def create_tensor(self, name: str | None = None, persistable: bool | None = None, dtype: Any = None) -> Any:
        """An empty tensor, named after this layer, to `assign` into."""
        name = f"{self._full_name}.{name}" if name else names.generate(f"{self._full_name}._generated_var")
        return self._helper.create_variable(name=name, persistable=persistable, dtype=dtype)

    create_variable = create_tensor

    def train(self, mode: bool = True) -> Self:
        """Put this layer and all below it in training mode, or with False in evaluation mode."""
        if not isinstance(mode, bool):
            raise ValueError(f"The training mode must be a bool, but received {type(mode).__name__}")
        for layer in self.sublayers(include_self=True):
            layer.training = mode
        _current.is_training = mode
        return self

    def eval(self) -> Self:
        """Put this layer and all below it in evaluation mode."""
        for layer in self.sublayers(include_self=True):
            layer.training = False
        _current.is_training = False
        return self

    def clear_gradients(self, set_to_zero: bool = True) -> None:
        """Make the gradients of the trainable parameters zero, or remove them."""
        for parameter in self.parameters():
            if parameter.trainable:
                parameter.clear_gradient(set_to_zero)

    def zero_grad(self, set_to_none: bool = True) -> None:
        """Remove the gradients of all parameters, or make them zero."""
        for parameter in self.parameters():
            parameter.clear_gradient(not set_to_none)

    def requires_grad_(self, requires_grad: bool = True) -> Self:
        """Unfreeze all parameters, or with False freeze them."""
        for parameter in self.parameters():
            parameter.stop_gradient = not requires_grad
        return self

    def __getattr__(self, name: str) -> Any:
        own = self.__dict__
        for table in _TABLES:
            if table in own and name in own[table]:
                return own[table][name]
        return object.__getattribute__(self, name)  # Repeats the real error of a property that failed.

    def __setattr__(self, name: str, value: Any) -> None:
        own = self.__dict__
        if isinstance(value, PARAMETER_TYPES):
            table = "_parameters"
        elif name in own.get("_parameters", ()):
            return self._clear("_parameters", name, value, "Parameter")
        elif isinstance(value, Layer):
            table = "_sub_layers"
        elif name in own.get("_sub_layers", ()):
            return self._clear("_sub_layers", name, value, "Layer")
        elif isinstance(value, Tensor):
            table = "_buffers"
        elif name in own.get("_buffers", ()):
            if isinstance(value, Variable):
                return self._write_buffer(name, value)
            return self._clear("_buffers", name, value, "Tensor")
        else:
            return object.__setattr__(self, name, value)
        if isinstance(getattr(type(self), name, None), property):
            object.__setattr__(self, name, value)
        if table not in own:
            raise ValueError("super().__init__() should be called first")
        if table == "_buffers" and name not in self._buffers:
            self._non_persistable_buffer_names_set.add(name)
        for other in (own, *(own[other] for other in _TABLES if other != table)):
            other.pop(name, None)
        own[table][name] = value

    def _clear(self, table: str, name: str, value: Any, kind: str) -> None:
        if value is not None:
            raise TypeError(f"The attribute {name!r} must stay a {kind} or None, but got {type(value).__name__}.")
        vars(self)[table][name] = None

    def _write_buffer(self, name: str, value: Variable) -> None:
        """In a static graph, assigning to a buffer is an op, so that it takes effect on each run."""
        held = self._buffers[name]
        self._buffers[name] = assign(value, held) if isinstance(held, Variable) else value

    def __delattr__(self, name: str) -> None:
        for table in _TABLES:
            if name in vars(self)[table]:
                del vars(self)[table][name]
                return self._non_persistable_buffer_names_set.discard(name)
        object.__delattr__(self, name)

    def __dir__(self) -> list[str]:
        return [*object.__dir__(self), *(name for table in _TABLES for name in vars(self)[table])]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)

    def extra_repr(self) -> str:
        """The settings that `repr` shows."""
        return ""

    def _get_name(self) -> str:
        return type(self).__name__

    def __repr__(self) -> str:
        settings = self.extra_repr()
        body = "\n" + textwrap.indent(settings, "  ", lambda _: True) + "\n" if "\n" in settings else settings
        if self._sub_layers:
            children = "\n".join(f"({name}): {layer!r}" for name, layer in self._sub_layers.items())
            body += "\n" + textwrap.indent(children, "  ", lambda _: True) + "\n"
        return f"{type(self).__name__}({body})"
