# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Callable, Mapping, Sequence
from numpy import ndarray
from .._types import IntLike
from .. import Tensor
from ..autograd.ir_backward import Variable as _Variable
from ..nn import Layer as _Layer
from ..static import Program as _Program
from ..static import Scope as _Scope

class ConcreteProgram:
    'A function as a program. `scope` holds the values of the parameters.'
    def __init__(self, main_program: _Program = ..., startup_program: _Program = ..., scope: _Scope = ..., inputs: _b.list[Any] = ..., outputs: Any = None, parameters: _b.list[Tensor] = ..., _variables: _b.dict[Tensor, Tensor] = ...) -> None: ...
    inputs: Any
    main_program: Any
    outputs: Any
    parameters: Any
    scope: Any
    startup_program: Any
    stop_gradient: Any
    value: Any
    def variable_for(self, tensor: Tensor) -> _Variable: "The persistable variable that has this tensor's value."
class ProgramTranslator:
    'Turns functions into programs.'
    def __eq__(self, other: _b.object) -> _b.bool: ...
    def __hash__(self) -> _b.int: ...
    def enable(self, enable_to_static: _b.bool) -> None: '`jit.enable_to_static`.'
    @property
    def enable_to_static(self) -> _b.bool: 'What `enable` was last given.'
    def get_code(self, dygraph_func: Callable[..., Any]) -> _b.str: "The source of what runs, which here is the function's own."
    def get_func(self, dygraph_func: Callable[..., Any]) -> Callable[..., Any]: '`dygraph_to_static_func`.'
    @classmethod
    def get_instance(cls) -> ProgramTranslator: 'A translator. All share their state, and so are equal.'
    def get_output(self, dygraph_func: Callable[..., Any], *args: Any, **kwargs: Any) -> Any: 'The result of the call.'
    def get_program(self, dygraph_func: Callable[..., Any], *args: Any, **kwargs: Any) -> Any: "The main program, startup program, inputs and outputs for this call. While disabled, the call's result."
class StaticFunction:
    'A function or method that knows its inputs, from `input_spec` or from its last call, and so can be saved.'
    def __call__(self, *args: Any, **kwargs: Any) -> Any: ...
    def __get__(self, instance: Any, owner: Any = None) -> StaticFunction: ...
    def __init__(self, function: Callable[..., Any], input_spec: Sequence[Any] | None = None, backend: _b.str | None = None, full_graph: _b.bool = True, is_property: _b.bool = False) -> None: ...
    @property
    def class_instance(self) -> Any: 'The object whose method this is, or None.'
    @property
    def code(self) -> _b.str: "The source of what runs, which here is the function's own."
    @property
    def concrete_program(self) -> ConcreteProgram: 'The program for the known inputs, with its inputs, outputs and parameters.'
    def concrete_program_specify_input_spec(self, input_spec: Sequence[Any] | None = None) -> ConcreteProgram: "A new program for the decorator's `input_spec`, or else for this one, or else for the last call."
    @property
    def dygraph_function(self) -> Callable[..., Any]: 'The function that was given.'
    def eval(self) -> None: 'Put a function that belongs to no Layer in eval mode.'
    def get_concrete_program(self, *args: Any, **kwargs: Any) -> _b.tuple[ConcreteProgram, StaticFunction]: 'The program for a call with these tensors or InputSpecs, and something to call.'
    def get_traced_count(self) -> _b.int: 'How many calls have needed a program of their own.'
    @property
    def inputs(self) -> _b.list[_Variable]: "The program's input variables."
    is_enabled: Any
    is_property: Any
    @property
    def main_program(self) -> _Program: 'The program for the known inputs.'
    @property
    def outputs(self) -> _b.list[_Variable]: "The program's results."
    def position_of(self, result: Tensor | Tensor) -> _b.int: "Which of the function's results this is, in one of its calls or in its program."
    program_cache: Any
    def rollback(self) -> Callable[..., Any]: "Undo `to_static`, also in a Layer's sublayers, and return the plain function."
    def train(self) -> None: 'Put a function that belongs to no Layer in training mode.'
class TracedLayer:
    'A layer as a program, for any batch size. Make one with `trace`.'
    def __call__(self, inputs: Sequence[Any]) -> _b.list[ndarray]: ...
    def __init__(self, traced: ConcreteProgram) -> None: ...
    @property
    def program(self) -> Any: 'The traced program.'
    def save_inference_model(self, dirname: _b.str, feed: Sequence[IntLike] | None = None, fetch: Sequence[IntLike] | None = None) -> None: 'Save the program, with these of its inputs and outputs.'
    def set_strategy(self, build_strategy: Any = None, exec_strategy: Any = None) -> None: "Take Paddle's hints, which change no result."
    @staticmethod
    def trace(layer: Any, inputs: Any) -> _b.tuple[Any, TracedLayer]: "The layer's result for these inputs, and the layer as a program."
class TranslatedLayer(_Layer):
    'A saved model as a Layer, which can be trained further. `jit.load` makes it, in eval mode.'
    def __getattr__(self, name: _b.str) -> Any: ...
    def __init__(self, programs: Mapping[_b.str, Any], persistable_vars: Mapping[_b.str, Tensor]) -> None: ...
    def forward(self, *inputs: Any) -> Any: "The model's output, or a list if it has several."
    def program(self, method_name: _b.str = 'forward') -> _Program: 'The Program of a saved method.'
def dygraph_to_static_func(dygraph_func: Callable[..., Any]) -> Callable[..., Any]: 'Let a function with branches and loops on tensors be called while a program is built.'
def enable_to_static(enable_to_static_bool: _b.bool) -> None: 'False makes each function under `to_static` a plain call, also one that has a backend.'
def func_to_source_code(function: Callable[..., Any], dedent: _b.bool = True) -> _b.str: "A function's source."
def ignore_module(modules: Sequence[Any]) -> None: 'Never rewrite the functions of these modules when their caller is saved.'
def load(path: Any, **configs: Any) -> TranslatedLayer: "The model that any release's `jit.save` or `save_inference_model` wrote, by its prefix or its folder."
def not_to_static(func: Callable[..., Any] | None = None) -> Any: 'A hint. Code stays plain Python here anyway, until a condition is a tensor, which Paddle would take as true.'
def save(layer: Any, path: Any, input_spec: Sequence[Any] | None = None, **configs: Any) -> None: 'Write a Layer or function as a program and its weights, in files that start with `path`. Unknown sizes stay unknown. A branch or loop that depends on a tensor is kept, or the save is refused.'
def set_code_level(level: IntLike = 100, also_to_stdout: _b.bool = False) -> None: "Which stage of its rewritten code Paddle's translator logs. Nothing is logged here."
def set_dynamic_shape(variable: Any, shape_list: Sequence[IntLike]) -> None: 'A hint that a loop changes these sizes of a tensor. The tracer finds that out by itself.'
def set_verbosity(level: IntLike = 0, also_to_stdout: _b.bool = False) -> None: "How much Paddle's translator logs. Nothing is logged here."
def sot_mode_guard(value: _b.bool) -> Any: 'Inside the block, `full_graph` of `to_static` is by default the opposite of `value`.'
def to_static(function: Any = None, input_spec: Sequence[Any] | None = None, build_strategy: Any = None, backend: _b.str | None = 'CINN', **kwargs: Any) -> Any: 'Mark a function, or a Layer\'s forward, for `jit.save`. `input_spec` describes the arguments after `self`. A `backend` of torch\'s, such as "inductor", compiles it. Paddle\'s own, like `build_strategy`, are hints. With `full_graph=True`, the default before 2.6, the function gets tensors for NumPy arrays.'
api: Any
dy2static: Any
layer: Any
marker: Any
sot: Any
translated_layer: Any
