# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any
from ... import Tensor
from ...nn.initializer.lazy_init import DenseTensor as _DenseTensor
from ...static import Scope as _Scope

class Variable(Tensor):
    'A named value in a Program. Its shape has -1 where a size is not known until it runs.'
    def all_used_ops(value) -> _b.list[Any]: 'The ops that read the value.'
    def append(self, item: Tensor) -> None: 'Add a tensor at the end of this array.'
    @property
    def desc(self) -> Any: "The variable in Paddle's vocabulary."
    @property
    def error_clip(self) -> Any: ...
    @error_clip.setter
    def error_clip(self, value: Any) -> None: ...
    def get_defining_op(value) -> Any: ...
    def get_value(self, scope: _Scope | None = None) -> _DenseTensor: "The slot that holds this persistable variable's value."
    @property
    def grad_name(self) -> _b.str: "The name under which `append_backward` puts this variable's gradient."
    def has_one_use(value) -> Any: ...
    is_parameter: Any
    def is_same(value, other: Any) -> Any: ...
    @property
    def op(self) -> Any: 'The op that wrote this variable last.'
    def replace_all_uses_with(value, other: Tensor) -> None: 'Have every op read the other value in its place.'
    def use_empty(value) -> Any: ...
from ...static import append_backward as append_backward
def calc_gradient(outputs: Any, inputs: Any, grad_outputs: Any = None, no_grad_set: Any = None) -> _b.list[Variable | Any]: '`static.gradients`.'
def calc_gradient_helper(outputs: Any, inputs: Any, grad_outputs: Any = None, no_grad_set: Any = None) -> _b.dict[Variable, _b.list[_b.list[Variable]]]: 'The same gradients by input, each inside two lists. An input that has none gets an empty list.'
from ... import grad as grad
from ...static import gradients as gradients
