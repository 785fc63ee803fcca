# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Callable, Mapping, Sequence
from .._types import IntLike
from .. import Tensor
from ..nn import Layer as _Layer
from ..static import Program as _Program

class StaticFunction:
    'A function or method that knows its inputs, from `input_spec` or from its last call, and so can be saved.'
    def __call__(self, *args: Any, **kwargs: Any) -> Any: ...
    def __get__(self, instance: Any, owner: Any = None) -> StaticFunction: ...
    def __init__(self, function: Callable[..., Any], input_spec: Sequence[Any] | None = None, backend: _b.str | None = None) -> None: ...
    @property
    def class_instance(self) -> Any: 'The object whose method this is, or None.'
    @property
    def code(self) -> _b.str: "The source of what runs, which here is the function's own."
    @property
    def concrete_program(self) -> Any: 'The program for the known inputs, with its inputs, outputs and parameters.'
    def concrete_program_specify_input_spec(self, input_spec: Sequence[Any] | None = None) -> Any: 'The program for these inputs, or for those that are known already.'
    @property
    def dygraph_function(self) -> Callable[..., Any]: 'The function that was given.'
    def get_concrete_program(self, *args: Any, **kwargs: Any) -> _b.tuple[Any, StaticFunction]: 'The program for a call with these tensors or InputSpecs, and something to call.'
    @property
    def inputs(self) -> _b.list[Any]: "The program's input variables."
    @property
    def main_program(self) -> _Program: 'The program for the known inputs.'
    @property
    def outputs(self) -> Any: "The program's results."
    def rollback(self) -> Callable[..., Any]: 'Undo `to_static`, and return the plain function.'
class TranslatedLayer(_Layer):
    'A saved model as a Layer, which can be trained further. `jit.load` makes it, in eval mode.'
    def __getattr__(self, name: _b.str) -> Any: ...
    def __init__(self, programs: Mapping[_b.str, Any], persistable_vars: Mapping[_b.str, Tensor]) -> None: ...
    def forward(self, *inputs: Any) -> Any: "The model's output, or a list if it has several."
    def program(self, method_name: _b.str = 'forward') -> _Program: 'The Program of a saved method.'
def enable_to_static(enable_to_static_bool: _b.bool) -> None: 'False makes the functions that have a backend run eagerly too.'
def ignore_module(modules: Sequence[Any]) -> None: 'Never rewrite the functions of these modules when their caller is saved.'
def load(path: Any, **configs: Any) -> TranslatedLayer: "The model that any release's `jit.save` or `save_inference_model` wrote, by its prefix or its folder."
def not_to_static(func: Callable[..., Any] | None = None) -> Any: 'A hint. Code stays plain Python here anyway, until a condition is a tensor, which Paddle would take as true.'
def save(layer: Any, path: Any, input_spec: Sequence[Any] | None = None, **configs: Any) -> None: 'Write a Layer or function as a program and its weights, in files that start with `path`. Unknown sizes stay unknown. A branch or loop that depends on a tensor is kept, or the save is refused.'
def set_code_level(level: IntLike = 100, also_to_stdout: _b.bool = False) -> None: "Which stage of its rewritten code Paddle's translator logs. Nothing is logged here."
def set_dynamic_shape(variable: Any, shape_list: Sequence[IntLike]) -> None: 'A hint that a loop changes these sizes of a tensor. The tracer finds that out by itself.'
def set_verbosity(level: IntLike = 0, also_to_stdout: _b.bool = False) -> None: "How much Paddle's translator logs. Nothing is logged here."
def to_static(function: Any = None, input_spec: Sequence[Any] | None = None, build_strategy: Any = None, backend: _b.str | None = 'CINN', **kwargs: Any) -> Any: 'Mark a function, or a Layer\'s forward, for `jit.save`. `input_spec` describes the arguments after `self`. A `backend` of torch\'s, such as "inductor", compiles it. Paddle\'s own, like `build_strategy` and `full_graph`, are hints.'
api: Any
dy2static: Any
marker: Any
translated_layer: Any
