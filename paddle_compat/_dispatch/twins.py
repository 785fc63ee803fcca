"""The in-place twin of an op: `exp_ = inplace(exp)`."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import Any, cast

import torch

from .._core import history, mode, nested, signatures
from .._core import inplace as rules
from .._core.tensor import Tensor, describe, wrap
from .decorator import Op, attach, op


def inplace(
    function: Op,
    name: str | None = None,
    *,
    native: Callable[..., torch.Tensor] | None = None,
    into: Callable[..., torch.Tensor] | None = None,
    reshapes: bool = False,
    target: int = 0,
) -> Op:
    """An op that stores the result of `function` in its first argument, or the one at `target`, and returns that.

    `native` is torch's in-place kernel. It saves a copy when every argument is a float tensor of one dtype and shape.
    `into` is a kernel with the op's parameters that changes the first, which saves a copy of it.
    `reshapes` lets the result have another shape. View ops always may.
    """
    options, twin_name = function.options, name or f"{function.__name__}_"
    if into:
        into.__name__ = twin_name  # Messages show it, and mixed precision hands an in-place op no converted copy.
    write_into = into and op(method=False, keeps_input=True)(into)

    def twin(*args: Any, **kwargs: Any) -> Any:
        if options.respell is not None:
            args, kwargs = options.respell(args, kwargs)
        if kwargs:
            args, kwargs = function.parameters.canonical(args, kwargs)
        if len(args) <= target or not isinstance(x := args[target], Tensor):
            if (tracer := mode.current.tracer) is not None and len(args) > target:
                return tracer.write(args[target], function(*args, **kwargs), reshapes or options.view)
            return function(*args, **kwargs)  # As in Paddle, a static Variable is left alone.
        rules.check_writable(x)
        if options.view:
            history.pin_views()  # Or torch would derive the new view from the base, past the hooks of `x`.
            with torch.set_grad_enabled(not x._t.is_leaf):
                view = function(*args, **kwargs)
            rules.rebind(x, view._t)
            view._pass_layout(x)
            return x
        needs_graph = torch.is_grad_enabled() and any(t._t.requires_grad for t in nested.find(Tensor, (args, kwargs)))
        if native and not kwargs and _are_alike(args, native_arity):
            rules.modify(x, needs_graph, lambda old: native(old, *[tensor._t for tensor in args[1:]]))
        elif write_into and not needs_graph and _stands_alone(x, (args, kwargs)):
            count = x.inplace_version + 1
            rules.modify(x, False, lambda old: write_into(wrap(old), *args[1:], **kwargs))
            x._version_offset += count - x.inplace_version  # A composite kernel writes more than once.
        else:
            rules.compute(x, needs_graph, lambda old: call_on(old, args, kwargs))
        return x

    def call_on(old: torch.Tensor, args: Any, kwargs: Any) -> torch.Tensor:
        """The result of a call in which `old` takes the place of the target."""
        if old is not (x := args[target])._t:
            before = wrap(old)
            args, kwargs = nested.replace(Tensor, lambda tensor: before if tensor is x else tensor, (args, kwargs))
        new = function(*args, **kwargs)._t
        if new.shape != old.shape and not reshapes:
            raise ValueError(f"{twin.__name__} cannot store a result of {describe(new)} in {describe(old)}.")
        return new

    native_arity = len(function.parameters.names) - len(function.kernel.__defaults__ or ())
    functools.update_wrapper(twin, function)
    twin.__name__ = twin.__qualname__ = twin_name
    twin.__code__ = twin.__code__.replace(co_name=twin.__name__)  # Tracebacks and messages read this one.
    twin.__doc__ = f"`{function.__name__}`, in place."
    if options.out:
        signatures.declare(twin, lambda: inspect.signature(function.kernel))
    if options.method or name is not None:
        attach(twin.__name__, twin)
    return cast(Op, twin)


def _stands_alone(x: Tensor, arguments: Any) -> bool:
    return sum(rules.shares_memory(given._t, x._t) for given in nested.find(Tensor, arguments)) == 1


def _are_alike(args: tuple[Any, ...], count: int) -> bool:
    if len(args) != count or not all(isinstance(tensor, Tensor) for tensor in args):
        return False
    first, *others = (tensor._t for tensor in args)
    return (
        first.is_floating_point()
        and first.layout is torch.strided
        and all(
            (other.dtype, other.shape, other.device) == (first.dtype, first.shape, first.device)
            and not rules.shares_memory(other, first)
            for other in others
        )
    )
