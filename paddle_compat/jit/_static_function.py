"""`to_static`. The function runs eagerly or through torch.compile, and becomes a program only when one is asked for."""

from __future__ import annotations

import copy
import functools
import inspect
import textwrap
import weakref
from collections.abc import Callable, Sequence
from types import MethodType
from typing import Any, ClassVar

import numpy as np
import torch

from .._core import compiling, era, mode, nested
from .._core.tensor import Tensor
from .._ir.program import Program
from .._ir.variable import Variable
from ..nn import Layer
from ..static import BuildStrategy, InputSpec
from ..tensor import to_tensor
from ..utils import flatten
from ..utils.environments import BooleanEnvironmentVariable
from ._calls import Call, ProgramCache, is_data
from ._trace import Trace, mapped, record_call

__all__ = ["ConcreteProgram", "StaticFunction", "func_to_source_code", "to_static"]

ConcreteProgram = Trace
# Where it is true, Paddle translates bytecode piece by piece, and else the whole function's source.
FALLS_BACK = BooleanEnvironmentVariable("ENABLE_FALL_BACK", era.TO_STATIC_FALLS_BACK)


class _Methods(dict["tuple[StaticFunction, int]", "StaticFunction"]):
    """The static methods of one object, each with its own calls. A copy of the object starts with none."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _Methods, ()


def _compatible_non_tensor_spec(src_spec: Any, desired_spec: Any) -> bool:
    """Whether two arguments hold the same numbers and strings. Other objects cannot be told apart."""
    ours, theirs = (
        [leaf for leaf in flatten(spec) if isinstance(leaf, (int, float, str))] for spec in (src_spec, desired_spec)
    )
    return ours == theirs


def _fits(given: Any, declared: Any) -> bool:
    """Whether a spec that is given for saving agrees with that of the decorator."""
    if not isinstance(declared, InputSpec) or not isinstance(given, (InputSpec, Tensor)):
        return _compatible_non_tensor_spec(given, declared)
    sizes = zip(given.shape, declared.shape)
    is_alike = given.dtype == declared.dtype and len(given.shape) == len(declared.shape)
    return is_alike and all(one == other or -1 in (one, other) for one, other in sizes)


class StaticFunction:
    """A function or method that knows its inputs, from `input_spec` or from its last call, and so can be saved."""

    __name__: str
    __qualname__: str
    is_enabled: ClassVar[bool] = True

    def __init__(
        self,
        function: Callable[..., Any],
        input_spec: Sequence[Any] | None = None,
        backend: str | None = None,
        full_graph: bool = True,
        is_property: bool = False,
    ) -> None:
        functools.update_wrapper(self, function, updated=())
        self._dygraph_function, self._options = function, (input_spec, backend, full_graph, is_property)
        self._input_spec, self._full_graph, self.is_property = input_spec, full_graph, is_property
        self._compiled = backend and compiling.Compiled(function, getattr(function, "__qualname__", "forward"), backend)
        self._last_call: Call | None = None
        self._training = True
        # The tensors that calls have returned, by their positions and ids.
        self._results: weakref.WeakValueDictionary[tuple[int, int], Tensor] = weakref.WeakValueDictionary()
        if era.TO_STATIC_CHECKS_CALLS and not isinstance(self.class_instance, (Layer, type(None))):
            raise TypeError(f"to_static takes a method only if its class inherits from nn.Layer: {self.__qualname__}")

    def __get__(self, instance: Any, owner: type | None = None) -> StaticFunction:
        if instance is None or isinstance(self._dygraph_function, MethodType):
            return self
        key = self, id(instance)  # A shallow copy of the object shares the table.
        if (bound := vars(instance).get("_static_functions", {}).get(key)) is None:
            bound = type(self)(MethodType(self._dygraph_function, instance), *self._options)
            if mode.current.tracer is None and not isinstance(instance, type):  # A trace would see a change of state.
                vars(instance).setdefault("_static_functions", _Methods())[key] = bound
        return bound

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if mode.current.static:
            if era.TO_STATIC_CHECKS_CALLS and self.is_enabled and mode.current.tracer is None:
                raise RuntimeError(f"{self.__name__} is under to_static, which is only available in dynamic mode.")
            return record_call(self._dygraph_function, args, kwargs)
        if torch.compiler.is_compiling():
            return self._dygraph_function(*args, **kwargs)
        if self._input_spec is None:
            self._last_call = Call.of(self._dygraph_function, args, kwargs)
        if self._full_graph:
            self.program_cache.add(self._known_call(None))
        if not self.is_enabled:
            result = self._dygraph_function(*args, **kwargs)
        elif self._full_graph:
            result = self._run_as_a_whole(args, kwargs)
        else:
            result = (self._compiled or self._dygraph_function)(*args, **kwargs)
        for position, tensor in enumerate(nested.find(Tensor, result)):
            self._results[position, id(tensor)] = tensor
        return result

    def _run_as_a_whole(self, args: Any, kwargs: dict[str, Any]) -> Any:
        """Paddle feeds arrays to such a program as it does tensors."""
        args, kwargs = mapped(np.ndarray, lambda one: to_tensor(one) if is_data(one) else one, (args, kwargs))
        is_training = getattr(self.class_instance, "training", self._training)
        with mode.as_one_program(era.TO_STATIC_SKIPS_DROPOUT_IN_EVAL and not is_training):
            return (self._compiled or self._dygraph_function)(*args, **kwargs)

    def position_of(self, result: Tensor | Variable) -> int:
        """Which of the function's results this is, in one of its calls or in its program."""
        known: Any = ((position, tensor) for (position, _), tensor in self._results.items())
        if isinstance(result, Variable):
            known = enumerate(nested.find(Variable, self.concrete_program.outputs))
        for position, value in known:
            if value is result:
                return position
        raise ValueError(f"The tensor `{result.name}` of output_spec is not a result of {self.__name__}.")

    def __deepcopy__(self, memo: dict[int, Any]) -> Callable[..., Any]:
        function = copy.deepcopy(self._dygraph_function, memo)
        if era.COPYING_UNDOES_TO_STATIC:
            self.rollback()
        is_plain = self.class_instance is None or era.COPYING_UNDOES_TO_STATIC
        return function if is_plain else type(self)(function, *self._options)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._dygraph_function, *self._options)

    @property
    def dygraph_function(self) -> Callable[..., Any]:
        """The function that was given."""
        return self._dygraph_function

    @property
    def class_instance(self) -> Any:
        """The object whose method this is, or None."""
        return self._dygraph_function.__self__ if isinstance(self._dygraph_function, MethodType) else None

    def _set_training(self, is_training: bool) -> None:
        if getattr(self.class_instance, "training", is_training) != is_training:
            raise RuntimeError(f"{self.__name__} is a Layer's method: call the Layer's train() or eval().")
        self._training = is_training

    def train(self) -> None:
        """Put a function that belongs to no Layer in training mode."""
        self._set_training(True)

    def eval(self) -> None:
        """Put a function that belongs to no Layer in eval mode."""
        self._set_training(False)

    def rollback(self) -> Callable[..., Any]:
        """Undo `to_static`, also in a Layer's sublayers, and return the plain function."""
        if self.class_instance is not None:
            vars(self.class_instance)[self.__name__] = self._dygraph_function
        for layer in self.class_instance.sublayers() if isinstance(self.class_instance, Layer) else ():
            vars(layer).update({name: one.dygraph_function for name, one in static_methods(layer).items()})
        return self._dygraph_function

    @functools.cached_property
    def program_cache(self) -> ProgramCache:
        """The programs for the calls so far."""
        return ProgramCache(self._dygraph_function)

    def get_traced_count(self) -> int:
        """How many calls have needed a program of their own."""
        return len(self.program_cache)

    def _known_call(self, input_spec: Sequence[Any] | None) -> Call:
        declared = self._input_spec
        if declared is not None and input_spec is not None:
            given, own = flatten(input_spec), flatten(declared)
            if len(given) == len(own) and not all(map(_fits, given, own)):
                raise ValueError(f"The input_spec {input_spec} is in conflict with that of to_static, {declared}.")
        if (specs := input_spec if declared is None else declared) is not None:
            return Call(self._dygraph_function, tuple(specs), {})
        if self._last_call is None:
            raise ValueError(f"The inputs of {self.__name__} are not known: give an input_spec, or call it once.")
        return self._last_call

    def concrete_program_specify_input_spec(self, input_spec: Sequence[Any] | None = None) -> Trace:
        """A new program for the decorator's `input_spec`, or else for this one, or else for the last call."""
        return self._known_call(input_spec).trace()

    def get_concrete_program(self, *args: Any, **kwargs: Any) -> tuple[Trace, StaticFunction]:
        """The program for a call with these tensors or InputSpecs, and something to call."""
        return self.program_cache.add(Call.of(self._dygraph_function, args, kwargs)).program, self

    @property
    def concrete_program(self) -> Trace:
        """The program for the known inputs, with its inputs, outputs and parameters."""
        if era.TO_STATIC_CHECKS_CALLS and mode.current.static:
            raise RuntimeError(f"The program of {self.__name__} is only available in dynamic mode.")
        return self.program_cache.add(self._known_call(None)).program

    @property
    def main_program(self) -> Program:
        """The program for the known inputs."""
        return self.concrete_program.main_program

    @property
    def inputs(self) -> list[Variable]:
        """The program's input variables."""
        return variables_in(self.concrete_program.inputs)

    @property
    def outputs(self) -> list[Variable]:
        """The program's results."""
        return variables_in(self.concrete_program.outputs)

    @property
    def code(self) -> str:
        """The source of what runs, which here is the function's own."""
        return func_to_source_code(self._dygraph_function)


def func_to_source_code(function: Callable[..., Any], dedent: bool = True) -> str:
    """A function's source."""
    source = inspect.getsource(function)
    return textwrap.dedent(source) if dedent else source


def variables_in(values: Any) -> list[Variable]:
    """The Variables in arguments or results. As in Paddle, a dict's come in the order of its keys."""
    return list(nested.find(Variable, flatten(values)))


def static_methods(layer: Layer) -> dict[str, StaticFunction]:
    """A layer's methods that went through `to_static`, by name."""
    tables = [vars(layer), *map(vars, type(layer).__mro__)]
    names = {name for table in tables for name, member in table.items() if isinstance(member, StaticFunction)}
    return {name: method for name in sorted(names) if isinstance(method := getattr(layer, name), StaticFunction)}


def to_static(
    function: Any = None,
    input_spec: Sequence[Any] | None = None,
    build_strategy: Any = None,
    backend: str | None = "CINN",
    **kwargs: Any,
) -> Any:
    """Mark a function, or a Layer's forward, for `jit.save`. `input_spec` describes the arguments after `self`.

    A `backend` of torch's, such as "inductor", compiles it. Paddle's own, like `build_strategy`, are hints. With
    `full_graph=True`, the default before 2.6, the function gets tensors for NumPy arrays.
    """
    if build_strategy and not isinstance(build_strategy, BuildStrategy):
        raise TypeError(f"build_strategy must be a BuildStrategy, but received {type(build_strategy).__name__}")
    if not isinstance(input_spec, (list, tuple, type(None))):
        raise TypeError(f"input_spec must be a list or tuple, but received {type(input_spec).__name__}")
    if function is None:
        return functools.partial(to_static, input_spec=input_spec, backend=backend, **kwargs)
    plain = function.forward if isinstance(function, Layer) else function
    chosen = compiling.requested_backend() if backend in (None, "CINN", "PHI") else backend
    full_graph = not FALLS_BACK.get() if kwargs.get("full_graph") is None else kwargs["full_graph"]
    plain = getattr(plain, "dygraph_function", plain)
    marked = StaticFunction(plain, input_spec, chosen, full_graph, kwargs.get("property", False))
    if not isinstance(function, Layer):
        return marked
    vars(function)["forward"] = marked
    return function
