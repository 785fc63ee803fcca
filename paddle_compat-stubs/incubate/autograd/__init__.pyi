# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any

from ...autograd import Hessian as Hessian
from ...autograd import Jacobian as Jacobian
def disable_prim() -> None: 'Undo `enable_prim`.'
def enable_prim() -> None: 'Allow `forward_grad`. No op needs to be split into primitives here, so results do not change.'
def forward_grad(outputs: Any, inputs: Any, grad_inputs: Any = None) -> Any: 'Add the change of each output for the changes `grad_inputs`, by default ones, of the inputs.'
def grad(outputs: Any, inputs: Any, grad_outputs: Any = None) -> Any: 'Add the gradient of the outputs for one input, or for each of a sequence.'
from ...autograd import jvp as jvp
def prim2orig(block: Any = None, blacklist: Any = None) -> None: 'Turn primitives back into ops that can run. No op was split, so the program stays as it is.'
def prim_enabled() -> _b.bool: 'Whether `enable_prim` is in force.'
from ...autograd import vjp as vjp
functional: Any
primapi: Any
utils: Any
