"""Ops that call back into Python, or define their own gradient."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import torch

from .._core import arrays, era, nested
from .._core.dtype import name_of
from .._core.place import Place
from .._core.tensor import Tensor, wrap
from .._ir import control
from .._ir.plan import Body
from .._ir.program import Instruction, default_main_program
from .._ir.scope import DenseTensor, Lod
from .._ir.variable import Variable

__all__ = ["Print", "py_func"]

Backward = Callable[[list[Tensor], list[Tensor], list[Tensor]], Sequence[Any]]


def _torch_tensors(result: Any, like: Sequence[torch.Tensor]) -> list[Any]:
    items = result if isinstance(result, (list, tuple)) else [] if result is None else [result]
    device = like[0].device if like else None
    return [
        None
        if item is None
        else item._t
        if isinstance(item, Tensor)
        else arrays.from_data(np.array(item), None, device)
        for item in items
    ]


class _WithGradient(torch.autograd.Function):
    """Runs `forward(inputs)`. The gradient is `backward(inputs, outputs, their gradients)`, or none."""

    @staticmethod
    def forward(ctx: Any, forward: Callable[..., Any], backward: Backward | None, *inputs: torch.Tensor) -> Any:
        outputs = [output.clone() for output in _torch_tensors(forward([wrap(x.detach()) for x in inputs]), inputs)]
        ctx.gradient, ctx.count = backward, len(inputs)
        ctx.save_for_backward(*inputs, *outputs)
        return tuple(outputs)

    @staticmethod
    def backward(ctx: Any, *gradients: torch.Tensor) -> Any:
        if ctx.gradient is None:
            return (None,) * (2 + ctx.count)
        saved = [wrap(tensor.detach()) for tensor in ctx.saved_tensors]
        found = ctx.gradient(saved[: ctx.count], saved[ctx.count :], list(map(wrap, gradients)))
        return None, None, *_torch_tensors(found, gradients)


def _apply(forward: Callable[..., Any], backward: Backward | None, inputs: Sequence[Tensor]) -> list[Tensor]:
    return list(map(wrap, _WithGradient.apply(forward, backward, *(tensor._t for tensor in inputs))))


def _as_arguments(values: Sequence[Tensor], lods: Sequence[Lod]) -> Sequence[Any]:
    if not era.PY_FUNC_GETS_DENSE_TENSORS:
        return values
    tensors = list(map(DenseTensor, values))
    for tensor, lod in zip(tensors, lods):
        tensor.set_lod(lod)
    return tensors


def _py_func(
    func: Callable[..., Any], inputs: Sequence[Tensor], backward_func: Any, skipped: Sequence[int], count: int
) -> list[Tensor]:
    lods = [getattr(one, "_lod", []) for one in inputs]

    def forward(values: Sequence[Tensor]) -> Any:
        return func(*_as_arguments(values, lods))

    def backward(*values: list[Tensor]) -> Any:
        arguments = _as_arguments([*itertools.chain(*values)], lods)
        return backward_func(*(value for at, value in enumerate(arguments) if at not in skipped))

    if not count:
        forward(inputs)
        return []
    return _apply(forward, backward if backward_func else None, inputs)


def py_func(
    func: Callable[..., Any],
    x: Variable | Sequence[Variable] | None,
    out: Variable | Sequence[Variable] | None,
    backward_func: Callable[..., Any] | None = None,
    skip_vars_in_backward_input: Variable | Sequence[Variable] | None = None,
) -> Any:
    """Call `func` on the values of `x` while the program runs, and store what it returns in `out`.

    `backward_func` gets the inputs and outputs that are not skipped, then the outputs' gradients.
    """
    inputs, outputs = list(nested.find(Variable, x)), list(nested.find(Variable, out))
    names = [variable.name for variable in inputs + outputs]
    skipped = [variable.name for variable in nested.find(Variable, skip_vars_in_backward_input)]
    if unknown := set(skipped).difference(names):
        raise ValueError(f"{', '.join(sorted(unknown))} cannot be skipped: it is not an input or output of py_func")
    arguments = (func, inputs, backward_func, [at for at, name in enumerate(names) if name in skipped], len(outputs))
    default_main_program().current_block().add(
        Instruction("py_func", _py_func, arguments, {}, outputs, has_effects=True)
    )
    return out


def _pylayer(forward: Body, backward: Body | None, inputs: Sequence[Tensor], others: Sequence[Tensor]) -> list[Tensor]:
    def gradient(inputs: list[Tensor], outputs: list[Tensor], gradients: list[Tensor]) -> Any:
        return backward and backward([*gradients, *others])

    return _apply(lambda values: forward([*values, *others]), gradient if backward else None, inputs)


def static_pylayer(
    forward_fn: Callable[..., Any],
    inputs: Sequence[Variable],
    backward_fn: Callable[..., Any] | None = None,
    name: str | None = None,
) -> Any:
    """`forward_fn(*inputs)`, whose gradient is what `backward_fn` makes of the results' gradients."""
    if not isinstance(inputs, list):
        raise TypeError(f"inputs must be a list, but received {type(inputs).__name__}")
    given = list(nested.find(Variable, inputs))
    with control.sub_block() as forward_block:
        result = forward_fn(*inputs)
    results = list(nested.find(Variable, result))
    with control.sub_block() as backward_block:
        seeds = [control.declare_like(one, "pylayer_grad") for one in results]
        gradients = list(nested.find(Variable, backward_fn(*seeds))) if backward_fn else []
    if backward_fn and len(gradients) != len(given):
        raise ValueError(f"backward_fn must return one gradient for each of the {len(given)} inputs")
    _, others = control.outer_variables([forward_block, backward_block], [*results, *gradients])
    forward = control.as_body(forward_block, [*given, *others], results)
    backward = control.as_body(backward_block, [*seeds, *others], gradients) if backward_fn else None
    outputs = [control.declare_like(one, "pylayer") for one in results]
    default_main_program().current_block().add(
        Instruction("pylayer", _pylayer, (forward, backward, given, others), {}, outputs)
    )
    remaining = iter(outputs)
    return nested.replace(Variable, lambda _: next(remaining), result)


def _show(value: torch.Tensor, lod: Any, name: str, message: str, summarize: int, shown: Sequence[str]) -> None:
    numbers = value.flatten()[: None if summarize < 0 else summarize].tolist()
    facts = {
        "message": message,
        "lod": str(lod).replace("[", "{").replace("]", "}"),
        "place": Place(value.device),
        "shape": list(value.shape),
        "layout": "NCHW",
        "dtype": name_of(value.dtype),
        "data": f"[{' '.join(f'{n:f}' if isinstance(n, float) else str(int(n)) for n in numbers)}]",
    }
    lines = [f"Variable: {name}"] * ("name" in shown) + [f"  - {key}: {facts[key]}" for key in facts if key in shown]
    print(*lines, sep="\n", flush=True)


def _print(input: Tensor, name: str, phase: str, turns: Iterator[int], **how: Any) -> Tensor:
    output = input._t.view_as(input._t)
    if next(turns, None) is not None:
        show: Callable[..., None] = functools.partial(_show, lod=getattr(input, "_lod", []), **how)
        if phase != "backward":
            show(output, name=name)
        if phase != "forward" and output.requires_grad:
            output.register_hook(functools.partial(show, name=f"{name}@GRAD"))
    return wrap(output)


def Print(
    input: Variable,
    first_n: int = -1,
    message: str | None = None,
    summarize: int = 20,
    print_tensor_name: bool = True,
    print_tensor_type: bool = True,
    print_tensor_shape: bool = True,
    print_tensor_layout: bool = True,
    print_tensor_lod: bool = True,
    print_phase: str = "both",
) -> Variable:
    """`input` itself. Its value, its gradient or both are printed in the first `first_n` runs, or in all."""
    if not isinstance(input, Variable):
        raise TypeError(f"Print takes a Variable, but received {type(input).__name__}")
    wanted = {
        "name": print_tensor_name, "message": message, "lod": print_tensor_lod, "place": True, "data": True,
        "shape": print_tensor_shape, "layout": print_tensor_layout, "dtype": print_tensor_type,
    }  # fmt: skip
    how = {"message": message, "summarize": summarize, "shown": [fact for fact in wanted if wanted[fact]]}
    turns = iter(range(first_n)) if first_n > 0 else itertools.count()
    output = control.declare_like(input, "print")
    arguments = (input, input.name, print_phase.lower(), turns)
    output.block.add(Instruction("print", _print, arguments, how, [output], has_effects=True))
    return output
