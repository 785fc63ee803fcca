"""`@op` derives everything public from one plain function on torch tensors."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol, TypeAlias, cast, overload

import torch

from .. import _ir
from .._core import era, errors, flags, history, inplace, mode, nested, signatures
from .._core.tensor import Tensor
from .._core.torch_private import view_base
from .._ir.sizes import ShapeRule
from .._ir.variable import Variable, holds_variable
from . import placement
from .arguments import Parameters, Unsuitable, as_torch
from .promotion import promote
from .rows import Rows, keeping_rows
from .shape_rules import apply_rule
from .translate import is_ours, translate

Args: TypeAlias = tuple[Any, ...]
Kwargs: TypeAlias = dict[str, Any]
Kernel: TypeAlias = Callable[..., Any]
Respell: TypeAlias = Callable[[Args, Kwargs], tuple[Args, Kwargs]]

_STRIDED, _TorchTensor = torch.strided, torch.Tensor
_new = object.__new__
_current, _hooked, _flags = mode.current, mode.hooked, flags.current
_grad_enabled = torch.is_grad_enabled


class Options(NamedTuple):
    """What `@op(...)` can be told."""

    # Also a method of Tensor and Variable, if the first parameter is a tensor.
    method: bool = True
    # The result shares the first argument's memory. Otherwise a result that torch left as a view is copied.
    view: bool = False
    # False for a view that Paddle gave before it had strides, such as a reshape.
    needs_strides: bool = True
    # A kernel that returns its first argument gives the very same Tensor back.
    keeps_input: bool = False
    # False: the result always has stop_gradient=True. Otherwise even an integer result follows the first argument.
    grad: bool = True
    # The first two arguments are brought to their common dtype.
    promote: bool = False
    # The parameters that the kernel writes unseen by their version count, such as running statistics.
    updates: tuple[str, ...] = ()
    # Adds the keyword `out`.
    out: bool = False
    # More keyword spellings, beside input=, other= and dim=. Map a spelling to None to refuse it.
    aliases: Mapping[str, str | None] = {}
    # Rewrites a call that no signature can express, such as `x.reshape(2, 1)`.
    respell: Respell | None = None
    # Which sizes of the results a static program knows when some of the arguments' are unknown. See `_ops/rules`.
    shape: Callable[..., Any] | None = None
    # The result only picks and arranges the first argument's elements, so those of a shape tensor stay known.
    moves: bool = False
    # A row-sparse gradient as the first argument gives a row-sparse result.
    rows: Rows | None = None


class Op(Protocol):
    """A public function on Tensors and Variables. `kernel` is its definition, on torch tensors."""

    __name__: str
    kernel: Kernel
    options: Options
    parameters: Parameters
    shape_rule: ShapeRule
    # Sees the arguments of each call that is recorded. See `refusals`.
    check: Callable[[Args, Kwargs], None] | None

    def __call__(self, *args: Any, **kwargs: Any) -> Any: ...


@overload
def op(kernel: Kernel, /) -> Op: ...
@overload
def op(**options: Any) -> Callable[[Kernel], Op]: ...
def op(kernel: Kernel | None = None, /, **options: Any) -> Any:
    """Make a public op from a kernel that has Paddle's signature. See `Options`, and `arguments` for annotations."""
    if kernel is None:
        return lambda kernel: _build(kernel, Options(**options))
    return _build(kernel, Options())


def attach(name: str, member: Any) -> None:
    """Add a method or property to both Tensor and Variable."""
    if name in vars(Tensor):
        raise TypeError(f"Tensor.{name} is defined twice")
    setattr(Tensor, name, member)
    setattr(Variable, name, member)


def alias(function: Op, name: str) -> Op:
    """The same op, as a method of another name too."""
    attach(name, function)
    return function


def varargs(position: int, keyword: str) -> Respell:
    """For `respell=`: a list of ints may also be given as separate arguments, as in `x.reshape(2, 1)`."""

    def gather(args: Args, kwargs: Kwargs) -> tuple[Args, Kwargs]:
        if len(args) <= position or isinstance(args[position], (list, tuple)) or keyword in kwargs:
            return args, kwargs
        is_one_size = getattr(args[position], "ndim", 0) == 0 and args[position] is not None
        if era.TORCH_SPELLINGS and is_one_size:
            return (*args[:position], list(args[position:])), kwargs
        return args, kwargs

    vars(gather)["list_ends_at"] = position + 1  # Lets `@op` skip the call when a plain list is given.
    return gather


def duplicate(function: Op) -> Op:
    """The same op as another object, which can have a `check` of its own. Programs hold the original."""
    return _build(function.kernel, function.options._replace(method=False), function)


def _build(kernel: Kernel, options: Options, original: Op | None = None) -> Op:
    name, parameters = kernel.__name__, Parameters(kernel, options.aliases)
    first, second = [*parameters.by_position, *[parameters.rest] * 2][:2]
    first_kind = parameters.annotations[(parameters.names or [parameters.rest_name or "return"])[0]]
    reads_tensor = first_kind in ("Tensor", "Sequence[Tensor]")
    respell, promotes, is_view, has_out = options.respell, options.promote, options.view, options.out
    differentiable = options.grad
    lists_at = getattr(respell, "list_ends_at", -1)
    # The most arguments by position, and the keywords, that a call on the quick way may have.
    quick_count = len(parameters.names) if first is as_torch and not promotes else 0
    quick_keywords = frozenset(parameters.by_name.keys() - {"out"})

    def recorded(args: Args, kwargs: Kwargs, into: Any = None) -> Any:
        if function.check is not None:
            function.check(args, kwargs)
        return _ir.record.record(name, original or function, args, kwargs, into=into, differentiable=differentiable)

    def is_recorded(args: Args, kwargs: Kwargs) -> bool:
        if holds_variable((args, kwargs)):
            return True
        return mode.current.static and next(nested.find(Tensor, args[:1]), None) is None

    def recover(error: Exception, values: Any, named: Kwargs) -> Any:
        """After the kernel failed: its result on another device, or else Paddle's error."""
        given = {**dict(zip(parameters.names, values)), **named}
        if placement.may_help(error, (values, named)):
            try:
                return placement.run_again(error, kernel, values, named, [given.get(one) for one in options.updates])
            except Exception as again:
                error = again
        if is_ours(error):
            raise error
        raise translate(error, name, given.items()) from error

    def call(*args: Any, **kwargs: Any) -> Any:
        # On small tensors each step here shows, so the usual call skips those of `in_full` that it has no use for.
        count = len(args)
        if respell is not None and not (count == lists_at and type(args[-1]) is list):
            args, kwargs = respell(args, kwargs)
            count = len(args)
        if (
            not (0 < count <= quick_count and isinstance(source := args[0], Tensor))
            or (kwargs and not quick_keywords.issuperset(kwargs))
            or (_hooked and (_current.cast is not None or _current.watch is not None))
        ):
            return in_full(args, kwargs)
        x = source._t
        try:
            if kwargs:
                result = kernel(*((x,) if count == 1 else parameters.positional(args)), **parameters.keywords(kwargs))
            elif count == 1:
                result = kernel(x)
            elif count == 2:
                y = args[1]
                result = kernel(x, y._t if second is as_torch and isinstance(y, Tensor) else second(y))
            else:
                result = kernel(*parameters.positional(args))
        except Unsuitable:
            result = Unsuitable
        except Exception as error:
            result = recover(error, parameters.positional(args), parameters.keywords(kwargs))
        if type(result) is not _TorchTensor:
            return in_full(args, kwargs) if result is Unsuitable else finish_each(result, args, (x,))
        if (
            result is not x
            and not (_hooked and (is_view or not result.ndim))
            and (is_view or (result.is_contiguous() and view_base(result) is None))
            and (
                differentiable and _grad_enabled()
                if result.requires_grad
                else not (x.requires_grad or source._claims_gradient)
            )
        ):
            tensor = _new(Tensor)
            tensor._t = as_in_old_release(result) if _hooked else result
            return source._lend(tensor) if is_view else tensor
        return finish(result, args, (x,))

    def in_full(args: Args, kwargs: Kwargs) -> Any:
        if kwargs:
            args, kwargs = parameters.canonical(args, kwargs)
            if has_out and (out := kwargs.pop("out", None)) is not None:
                return recorded(args, kwargs, out) if is_recorded(args, kwargs) else _store(call(*args, **kwargs), out)
        if not reads_tensor and mode.current.static and is_recorded(args, kwargs):
            return recorded(args, kwargs)
        values: Any
        try:
            values = (first(args[0]), second(args[1])) if len(args) == 2 else parameters.positional(args)
            named = parameters.keywords(kwargs) if kwargs else kwargs
        except Unsuitable:
            values = None
        if values is None:
            if holds_variable((args, kwargs)):
                return recorded(args, kwargs)
            raise errors.wrong_argument(parameters.complaint(args, kwargs))
        if _hooked and _current.cast is not None:
            values, named = _current.cast(name, values, named)
        if promotes and len(args) > 1 and values[0].dtype is not getattr(values[1], "dtype", values[0].dtype):
            values = (*promote(values[0], values[1]), *values[2:])
        try:
            result = kernel(*values, **named)
        except Exception as error:
            result = recover(error, values, named)
        if _hooked and _current.watch is not None:
            _current.watch(name, values, result)
        return finish(result, args, values) if type(result) is _TorchTensor else finish_each(result, args, values)

    def finish_each(result: Any, args: Args, values: Any) -> Any:
        return nested.replace(torch.Tensor, lambda part: finish(part, args, values), result)

    def finish(result: torch.Tensor, args: Args, values: Any) -> Tensor:
        shares = is_view and (_flags.use_stride_kernel or not options.needs_strides)
        if values and (result is values[0] or not (shares or view_base(result) is None)):
            if options.keeps_input and result is getattr(args[0], "_t", None):
                return args[0]
            result = _separate(result, values[0], shares)
        if not shares and result.layout is _STRIDED:
            result = result.contiguous()  # torch keeps an input's strides, and a later reshape would then not share.
        tensor = _new(Tensor)
        if result.requires_grad:
            if not (differentiable and _grad_enabled()):  # torch's views require grad even under no_grad.
                result = result.detach()
        elif differentiable and reads_tensor and _grad_enabled():
            for source in args[:2] if promotes else args[0] if type(values[0]) is list else args[:1]:
                if isinstance(source, Tensor) and (source._claims_gradient or source._t.requires_grad):
                    tensor._claims_gradient = True
        tensor._t = as_in_old_release(result) if _hooked else result
        if shares and args and isinstance(args[0], Tensor):
            return args[0]._lend(tensor)
        if result.requires_grad and view_base(tensor._t) is not None:
            history.note_view(tensor)
        return tensor

    public = keeping_rows(call, options.rows) if options.rows else call
    function = cast(Op, functools.update_wrapper(public, kernel))
    function.kernel, function.options, function.parameters, function.check = kernel, options, parameters, None
    function.shape_rule = ShapeRule(functools.partial(apply_rule, options.shape, kernel, parameters), options.moves)
    if has_out:
        signatures.declare(function, lambda: _with_out(kernel))
    if options.method and reads_tensor:
        attach(name, function)
    return function


def as_in_old_release(result: torch.Tensor) -> torch.Tensor:
    """A result from the time when no tensor was 0-D, and every tensor kept its gradient."""
    if (era.SCALARS_HAVE_ONE_AXIS or _current.fluid_dygraph) and result.ndim == 0:
        result = result.unsqueeze(0)
    if (_flags.retain_grad_for_all_tensor or _current.fluid_dygraph) and result.requires_grad:
        result.retain_grad()
    return result


def _separate(result: torch.Tensor, source: Any, is_view: bool) -> torch.Tensor:
    """A result that is its own torch tensor, and has its own memory unless the op gives a view."""
    if is_view:
        return result.view_as(result) if result.layout is torch.strided else result.clone()
    shared = result is source or any(
        inplace.shares_memory(result, given) for given in nested.find(torch.Tensor, source)
    )
    return (
        result.clone(memory_format=torch.contiguous_format if result.layout is torch.strided else None)
        if shared
        else result
    )


def _store(result: Any, out: Any) -> Any:
    results, targets = list(nested.find(Tensor, result)), list(nested.find(Tensor, out))
    if len(results) != len(targets):
        raise errors.invalid_argument(f"out must hold {len(results)} Tensors, but holds {len(targets)}.")
    for target, value in zip(targets, results):
        inplace.assign(target, value._t)
    remaining = iter(targets)
    return nested.replace(Tensor, lambda _: next(remaining), result)


def _with_out(kernel: Kernel) -> inspect.Signature:
    signature = inspect.signature(kernel)
    if "out" in signature.parameters:
        return signature
    out = inspect.Parameter("out", inspect.Parameter.KEYWORD_ONLY, default=None, annotation="Tensor | None")
    return signature.replace(parameters=sorted([*signature.parameters.values(), out], key=lambda one: one.kind))
