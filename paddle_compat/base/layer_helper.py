"""`LayerHelper`, with which a library builds a layer from op types."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Mapping
from typing import Any

from .._core import dtype as dtypes
from .._core import mode, names
from .._core.nested import as_list
from .._ir.program import Program, default_main_program, default_startup_program
from .._ir.variable import Variable
from ..nn import _parameters
from ..nn._by_name import activate
from ..nn._parameters import ParamAttr
from .dygraph import to_variable
from .op import append_op

__all__ = ["LayerHelper"]


class LayerHelper(_parameters.LayerHelper):
    """Makes a layer's parameters, variables and ops. The keywords are the arguments of the layer function."""

    def __init__(self, layer_type: str, **kwargs: Any) -> None:
        super().__init__(kwargs.get("name") or names.generate(layer_type))
        self.layer_type, self.kwargs = layer_type, {**kwargs, "name": self.name}

    @property
    def main_program(self) -> Program:
        """The program that ops are recorded in."""
        return default_main_program()

    @property
    def startup_program(self) -> Program:
        """The program that initializes parameters."""
        return default_startup_program()

    @property
    def param_attr(self) -> Any:
        """The layer's `param_attr` argument, as a ParamAttr."""
        return ParamAttr._to_attr(self.kwargs.get("param_attr"))

    @property
    def bias_attr(self) -> Any:
        """The layer's `bias_attr` argument, as a ParamAttr."""
        return ParamAttr._to_attr(self.kwargs.get("bias_attr"))

    def multiple_input(self, input_param_name: str = "input") -> list[Any]:
        """An argument of the layer, as a list."""
        return as_list(self.kwargs.get(input_param_name))

    def input(self, input_param_name: str = "input") -> Any:
        """An argument of the layer that must be one tensor."""
        if len(inputs := self.multiple_input(input_param_name)) != 1:
            raise ValueError(f"{self.layer_type} takes one {input_param_name}, but received {len(inputs)}")
        return inputs[0]

    def input_dtype(self, input_param_name: str = "input") -> Any:
        """The dtype that the tensors of an argument share."""
        found = {one.dtype for one in self.multiple_input(input_param_name)}
        if len(found) > 1:
            raise ValueError(f"The inputs of {self.layer_type} must have one dtype, but have {sorted(map(str, found))}")
        return next(iter(found), None)

    def iter_inputs_and_params(self, input_param_name: str = "input") -> Iterator[tuple[Any, Any]]:
        """Each input with its ParamAttr."""
        inputs, attrs = self.multiple_input(input_param_name), as_list(self.param_attr)
        return zip(inputs, [copy.copy(attrs[0]) for _ in inputs] if len(attrs) == 1 else attrs, strict=True)

    def create_variable_for_type_inference(self, dtype: Any, stop_gradient: bool = False, shape: Any = None) -> Any:
        """A variable for `append_op` to write."""
        result = self.create_variable(names.generate(f"{self.name}.tmp"), dtype)
        if stop_gradient:
            result.stop_gradient = True
        return result

    def create_variable(self, name: str | None = None, dtype: Any = None, *args: Any, **kwargs: Any) -> Any:
        """A variable of the current block, or in dynamic mode an empty tensor."""
        if not mode.current.static or args:
            return super().create_variable(name, dtype, *args, **kwargs)
        return self.main_program.current_block().create_var(name=name, dtype=dtype, **kwargs)

    def create_global_variable(self, persistable: bool = False, *args: Any, **kwargs: Any) -> Variable:
        """A variable of the main program's global block."""
        return self.main_program.global_block().create_var(*args, persistable=persistable, **kwargs)

    def create_or_get_global_variable(self, name: str, *args: Any, **kwargs: Any) -> tuple[Variable, bool]:
        """The global variable of this name, and whether it had to be made."""
        is_new = not self.main_program.global_block().has_var(name)
        return self.create_global_variable(*args, name=name, **kwargs), is_new

    def set_variable_initializer(self, var: Any, initializer: Any) -> None:
        """Give a variable its first value."""
        initializer(var, self.startup_program.global_block())

    to_variable = staticmethod(to_variable)

    def get_parameter(self, name: str) -> Variable:
        """The main program's parameter of this name."""
        return self.main_program.global_block().var(name)

    def append_op(
        self,
        type: str,
        inputs: Mapping[str, Any] | None = None,
        outputs: Mapping[str, Any] | None = None,
        attrs: Mapping[str, Any] | None = None,
        stop_gradient: bool = False,
    ) -> Any:
        """Record an op by its type, or in dynamic mode run it and fill the tensors in `outputs`."""
        return append_op(self.main_program.current_block(), type, inputs, outputs, attrs, stop_gradient)

    def append_bias_op(self, input_var: Any, dim_start: int = 1, dim_end: int | None = None) -> Any:
        """The input plus a new bias over these of its axes, unless `bias_attr` is False."""
        shape = list(input_var.shape[dim_start:dim_end])
        bias = self.create_parameter(self.bias_attr, shape, dtypes.to_torch(input_var.dtype), is_bias=True)
        trailing = input_var.ndim - dim_start - len(shape)
        return input_var if bias is None else input_var + bias.reshape(shape + [1] * trailing)

    def append_activation(self, input_var: Any, act: str | None = None, use_cudnn: Any = None) -> Any:
        """The input after `act`, or after the layer's own."""
        return activate(input_var, act or self.kwargs.get("act"))


LayerHelperBase = _parameters.LayerHelper


class LayerObjectHelper(LayerHelper):
    """The helper of a Layer, whose parameters are named after it."""

    def __init__(self, name: str) -> None:
        super().__init__(name, name=name)
