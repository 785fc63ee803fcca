# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any
from ...static import Variable as _Variable

from ...static import Variable as Variable
from ...static import append_backward as append_backward
def calc_gradient(outputs: Any, inputs: Any, grad_outputs: Any = None, no_grad_set: Any = None) -> _b.list[_Variable | Any]: '`static.gradients`.'
def calc_gradient_helper(outputs: Any, inputs: Any, grad_outputs: Any = None, no_grad_set: Any = None) -> _b.dict[_Variable, _b.list[_b.list[_Variable]]]: 'The same gradients by input, each inside two lists. An input that has none gets an empty list.'
from ... import grad as grad
from ...static import gradients as gradients
