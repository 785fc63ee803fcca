"""What the ops that make or refill a tensor have in common."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import Any, cast

import numpy as np
import torch

from ..._core import era, place, signatures
from ..._core.tensor import Tensor
from ..._dispatch import Op, Shape, inplace, op
from ..._dispatch.decorator import Args, Kernel, Kwargs, Respell

_DEFAULTS = {"device": None, "requires_grad": False, "pin_memory": False}


def settle(made: Any, device: Any = None, requires_grad: bool = False, pin_memory: bool = False) -> Any:
    """Apply the keywords `device`, `requires_grad` and `pin_memory` to a tensor that was just made."""
    if isinstance(made, Tensor):
        if device is not None:
            made._t = made._t.to(place.to_torch(device))
        if pin_memory and place.accelerator() is None:
            raise RuntimeError(f"Pinning memory is not supported for {made.place}: torch sees no GPU.")
        if pin_memory:
            made._t = made._t.cpu().pin_memory()
    if requires_grad:
        made.stop_gradient = False
    return made


def _with_keywords(function: Op, pins: bool) -> inspect.Signature:
    signature = inspect.signature(function)
    added = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default)
        for name, default in _DEFAULTS.items()
        if pins or name != "pin_memory"
    ]
    return signature.replace(parameters=[*signature.parameters.values(), *added])


def factory(*, pins: bool = True, **options: Any) -> Callable[[Kernel], Op]:
    """`@op` for a kernel that makes a new leaf. Adds `device`, `requires_grad` and, with `pins`, `pin_memory`."""

    def decorate(kernel: Kernel) -> Op:
        function = op(**{"grad": False, "method": False, **options})(kernel)

        @functools.wraps(function)
        def make(
            *args: Any, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, **kwargs: Any
        ) -> Any:
            if device is None and not (requires_grad or pin_memory):
                return function(*args, **kwargs)
            with place.using(place.default() if device is None else place.to_torch(device)):
                return settle(function(*args, **kwargs), device, requires_grad, pin_memory)

        signatures.declare(make, lambda: _with_keywords(function, pins))
        return cast(Op, make)

    return decorate


def refill(into: Kernel | None = None, **options: Any) -> Callable[[Kernel], Op]:
    """Make an in-place method from a kernel that returns the new values of its first argument. See `inplace`."""

    def decorate(kernel: Kernel) -> Op:
        method = inplace(op(method=False, grad=False, **options)(kernel), kernel.__name__, into=into)
        method.__doc__ = kernel.__doc__
        return method

    return decorate


def sizes_apart(position: int) -> Respell:
    """For `respell=`: the shape may be given as separate ints, as in `zeros(2, 3)`."""

    def gather(args: Args, kwargs: Kwargs) -> tuple[Args, Kwargs]:
        if len(args) > position and isinstance(args[position], (int, np.integer)) and era.TORCH_SPELLINGS:
            return (*args[:position], args[position:]), kwargs
        return args, kwargs

    return gather


def sizes(shape: Shape | int) -> Shape:
    """A shape as a list: a lone int or 0-D tensor is the length of a vector."""
    return [shape] if isinstance(shape, int) else shape


def blank(shape: Shape | int, dtype: torch.dtype, device: torch.device | None = None) -> torch.Tensor:
    """Uninitialised memory, on the default device unless another is given."""
    return torch.empty(sizes(shape), dtype=dtype, device=device or place.default())
