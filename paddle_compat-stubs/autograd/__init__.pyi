# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Callable, Sequence
from .._types import IntLike
from .. import Tensor

Function = PyLayer
class Hessian:
    'The lazy Hessian of a function that gives one number, or one per sample, over all its flattened inputs.'
    def __getitem__(self, indexes: Any) -> Tensor: ...
    def __init__(self, func: Callable[..., Any], xs: Any, is_batched: _b.bool = False) -> None: ...
class Jacobian:
    'The lazy Jacobian of a function: one matrix, or one per sample, over all its flattened outputs and inputs.'
    def __getitem__(self, indexes: Any) -> Tensor: ...
    def __init__(self, func: Callable[..., Any], xs: Any, is_batched: _b.bool = False) -> None: ...
class PyLayer(PyLayerContext):
    'Subclass this, define the static methods `forward` and `backward`, and call `apply`.'
    @classmethod
    def apply(cls, *args: Any, **kwargs: Any) -> Any: 'Run `forward`, and record `backward` as its gradient.'
    @staticmethod
    def backward(ctx: PyLayerContext, *args: Any) -> Any: 'From one gradient per output tensor, compute one per argument that is a tensor or a list of them.'
    @staticmethod
    def forward(ctx: PyLayerContext, *args: Any, **kwargs: Any) -> Any: 'Compute the outputs. No gradients are recorded meanwhile.'
class PyLayerContext:
    'Carries values from `forward` to `backward`. Any attribute may be set on it.'
    container: Any
    grad_in_dtype_consistent: Any
    def mark_non_differentiable(self, *args: Tensor) -> None: 'Say that these outputs pass no gradient.'
    def mark_not_inplace(self, *args: Tensor) -> None: 'Say that `forward` returns these inputs unchanged, so that each result is a new tensor.'
    materialize_grads: Any
    non_differentiable: Any
    not_inplace_tensors: Any
    def save_for_backward(self, *tensors: Tensor) -> None: 'Keep tensors for `saved_tensor`. A later call replaces them.'
    def saved_tensor(self) -> Any: 'The tuple that was given to `save_for_backward`.'
    def set_grad_in_dtype_consistent(self, flag: _b.bool) -> None: 'Choose whether a gradient from another PyLayer is cast to the dtype of the output that it is for.'
    def set_materialize_grads(self, value: _b.bool) -> None: 'Choose whether `backward` gets zeros or None for an output that no gradient reached.'
def backward(tensors: Tensor | Sequence[Tensor], grad_tensors: Tensor | Sequence[Tensor | None] | None = None, retain_graph: _b.bool = False, *, dump_backward_graph_path: _b.str | None = None) -> None: 'Accumulate the gradients of several tensors into their leaves.'
def batch_hessian(func: Callable[..., Any], inputs: Any, create_graph: _b.bool = False, allow_unused: _b.bool = False) -> Any: "Like `hessian`, for one number per sample, with the samples' matrices side by side."
def batch_jacobian(func: Callable[..., Any], inputs: Any, create_graph: _b.bool = False, allow_unused: _b.bool = False) -> Any: "Like `jacobian`, with the samples' matrices side by side: `[outputs, batch size * inputs]`."
from .. import enable_grad as enable_grad
from .. import grad as grad
def hessian(ys: Tensor, xs: Tensor | Sequence[Tensor], batch_axis: IntLike | None = None) -> Any: 'The lazy Hessian of one number, or of one per sample. A sequence of inputs gives a tuple of tuples.'
from .. import is_grad_enabled as is_grad_enabled
def jacobian(ys: Tensor | Sequence[Tensor], xs: Tensor | Sequence[Tensor], batch_axis: IntLike | None = None) -> Any: 'The lazy Jacobian of scalars or vectors, or of batches of them. Each sequence adds a level of tuples.'
def jvp(func: Callable[..., Any], xs: Any, v: Any = None) -> _b.tuple[Any, Any]: "The function's outputs, and its Jacobian times `v`, by default ones."
from .. import no_grad as no_grad
class saved_tensors_hooks:
    'Inside this block, ops keep `pack_hook(tensor)` for backward, and `unpack_hook` gives the tensor back.'
    def __enter__(self) -> None: ...
    def __exit__(self, *args: _b.object) -> None: ...
    def __init__(self, pack_hook: Callable[[Tensor], Any], unpack_hook: Callable[[Any], Tensor]) -> None: ...
    depth: Any
    pack_hook: Any
    unpack_hook: Any
from .. import set_grad_enabled as set_grad_enabled
def vhp(func: Callable[..., Any], inputs: Any, v: Any = None, create_graph: _b.bool = False, allow_unused: _b.bool = False) -> _b.tuple[Tensor, _b.list[Tensor | Any]]: "The function's one number, and for each input `v`, by default ones, times the Hessian."
def vjp(func: Callable[..., Any], xs: Any, v: Any = None) -> _b.tuple[Any, Any]: "The function's outputs, and `v`, by default ones, times its Jacobian."
from . import ir_backward as ir_backward
autograd: Any
backward_mode: Any
functional: Any
py_layer: Any
