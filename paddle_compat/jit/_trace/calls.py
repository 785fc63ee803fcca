"""The calls of rewritten code: users' functions are rewritten in their turn, and others are guarded."""

from __future__ import annotations

import functools
import inspect
import itertools
import sys
import types
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ... import tensor as ops
from ..._core import mode, nested
from ..._ir.variable import Variable, holds_variable
from ...nn import Layer
from . import expressions, flow, guards, handles, iteration, loops, rewriting
from .arrays import Array
from .heap import is_library
from .interrupts import UNDEFINED, CannotTrace, Unusable, active
from .iteration import Counted
from .lists import TensorList
from .substitutes import ALWAYS, SUBSTITUTES, class_of, comprehension, formatted, split

# These look at the frame that calls them.
_UNWRAPPED = {locals, globals, vars, dir, eval, exec, super, sys._getframe, inspect.currentframe, inspect.stack}
_CALL_THEIR_FIRST_ARGUMENT = map, filter, functools.reduce, itertools.starmap, itertools.takewhile, itertools.dropwhile
_CALL_THEIR_KEY = ("sorted", "sort", "min", "max", "groupby", "nlargest", "nsmallest")
# Our ready-made models are written for dynamic mode, as users' code is.
_MODELS = "paddle_compat.vision.models"
_ignored: set[str] = set()


def leave_as_it_is(module: str) -> None:
    """Never rewrite the functions of the module with this name."""
    _ignored.add(module)


def _is_dynamic_code(function: types.FunctionType) -> bool:
    module = function.__globals__.get("__name__", "")
    is_ignored = any(f"{module}.".startswith(f"{name}.") for name in _ignored)
    return not is_ignored and (module.startswith(_MODELS) or not is_library(module))


def _with_rewritten_inside(wrapper: types.FunctionType) -> types.FunctionType:
    """A library's decorator, such as `no_grad`, around the rewritten function."""
    inner = wrapper.__wrapped__  # type: ignore[attr-defined]
    if (new_inner := rewritten(inner)) is inner:
        return wrapper
    cells = (types.CellType(new_inner) if cell == types.CellType(inner) else cell for cell in wrapper.__closure__ or ())
    new = types.FunctionType(wrapper.__code__, wrapper.__globals__, None, wrapper.__defaults__, tuple(cells))
    new.__kwdefaults__ = wrapper.__kwdefaults__
    return functools.update_wrapper(new, new_inner)  # type: ignore[return-value]


def rewritten(function: Any, is_dynamic_code: bool = False) -> Any:
    """The callable with the user's code in it rewritten. If there is none, the callable itself."""
    if hasattr(type(function), "dygraph_function"):  # What `to_static` made.
        return rewritten(function.dygraph_function)
    if isinstance(function, types.MethodType):
        inner = rewritten(function.__func__)
        return function if inner is function.__func__ else types.MethodType(inner, function.__self__)
    if isinstance(function, types.FunctionType):
        if is_dynamic_code or _is_dynamic_code(function):
            return rewriting.rewrite(function, RUNTIME)
        if hasattr(function, "dispatch") and hasattr(function, "registry"):  # `functools.singledispatch`
            return lambda first, *args, **kwargs: convert(function.dispatch(class_of(first)))(first, *args, **kwargs)
        return _with_rewritten_inside(function) if hasattr(function, "__wrapped__") else function
    if isinstance(function, functools.partial):
        return functools.partial(convert(function.func), *function.args, **function.keywords)
    if hasattr(type(function), "cache_info"):
        return functools.partial(_call_cached, function)
    if _has_own_initializer(function):
        return functools.partial(_constructed, function)
    call = inspect.getattr_static(type(function), "__call__", None)
    if isinstance(call, types.FunctionType) and (new := rewritten(call)) is not call:
        return types.MethodType(new, function)
    return function


def _has_own_initializer(kind: Any) -> bool:
    is_plain_class = isinstance(kind, type) and type(kind).__call__ is type.__call__
    return is_plain_class and isinstance(kind.__init__, types.FunctionType) and _is_dynamic_code(kind.__init__)


def _constructed(kind: Any, /, *args: Any, **kwargs: Any) -> Any:
    """`kind(...)`, with its `__init__` rewritten."""
    instance = kind.__new__(kind, *args, **kwargs)
    if isinstance(instance, kind):
        rewritten(type(instance).__init__)(instance, *args, **kwargs)
    return instance


def _call_cached(function: Any, /, *args: Any, **kwargs: Any) -> Any:
    """A cache must hold nothing of the trace."""
    if holds_variable((args, kwargs)) or any(isinstance(one, Layer) for one in args):
        return convert(function.__wrapped__)(*args, **kwargs)
    with mode.using(static=False):
        return function(*args, **kwargs)


def _is_stand_in(value: Any) -> bool:
    return isinstance(value, (Variable, Counted, Unusable))


def _is_ours(function: Any) -> bool:
    return (getattr(function, "__module__", None) or "").partition(".")[0] == "paddle_compat"


def _with_callbacks(function: Any, args: Any, kwargs: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    """The arguments, with those converted that a library is going to call. Others may be stored or compared."""

    def callback(one: Any) -> Any:
        return one and (lambda *args, **kwargs: convert(one)(*args, **kwargs))

    def own(one: Any) -> Any:
        return rewritten(one) if isinstance(one, (types.FunctionType, types.MethodType)) else one

    if _is_ours(function):
        return tuple(map(own, args)), {name: own(one) for name, one in kwargs.items()}
    if args and any(function is one for one in _CALL_THEIR_FIRST_ARGUMENT):
        args = callback(args[0]), *args[1:]
    if "key" in kwargs and getattr(function, "__name__", "") in _CALL_THEIR_KEY:
        kwargs = {**kwargs, "key": callback(kwargs["key"])}
    return args, kwargs


def _tests_for_tensors(function: Any) -> bool:
    """Whether this is a function of the user's that seems to ask whether a value is a Tensor."""
    function = getattr(function, "__func__", function)
    names = function.__code__.co_names if isinstance(function, types.FunctionType) else ()
    return "Tensor" in names and not {"isinstance", "type"}.isdisjoint(names) and _is_dynamic_code(function)


def _call_guarded(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Call a function that is not rewritten, and so cannot tell a stand-in from the real thing."""
    args, kwargs = _with_callbacks(function, args, kwargs)
    given = (*args, *kwargs.values())
    if isinstance(function, _HASHABLE) and function in ALWAYS:
        return ALWAYS[function](*args, **kwargs)
    if _tests_for_tensors(function) and holds_variable(given):
        raise CannotTrace(f"{function.__qualname__} asks whether a value is a Tensor, and its source cannot be had")
    if getattr(function, "__func__", function) is ops.split and any(isinstance(one, TensorList) for one in given):
        return split(*((function.__self__, *args) if isinstance(function, types.MethodType) else args), **kwargs)
    substitute = SUBSTITUTES.get(function) if isinstance(function, _HASHABLE) else None
    if substitute is not None:
        values = (*given, *(given[0] if given and isinstance(given[0], (list, tuple)) else ()))
        if any(map(_is_stand_in, values)) and not any(type(one) is Unusable for one in values):
            return substitute(*args, **kwargs)
    owner = getattr(function, "__self__", None)
    is_storing = type(owner) in (list, dict) and function.__name__ in ("append", "setdefault", "insert")
    if _is_ours(function) and any(True for _ in nested.find(Array, given)):
        args, kwargs = nested.replace(Array, lambda one: one.operand, (args, kwargs))
        given = (*args, *kwargs.values())
    for unusable in nested.find(Unusable, given) if _is_ours(function) else given:
        if isinstance(unusable, Unusable) and not (is_storing or function is print):
            unusable.refuse()
    if args:
        expressions.check_key(args[0], owner)
    if not expressions.holds_unknown_text([one for one in (owner, *given) if isinstance(one, (str, tuple, list))]):
        return function(*args, **kwargs)
    # Such text may be shown, stored, or made part of other text.
    if not (isinstance(owner, (Mapping, set)) or function in (getattr, setattr)):
        result = function(*args, **kwargs)
        if result is None or isinstance(result, BaseException) or hasattr(owner, "writable"):
            return result
        if isinstance(result, str) and handles.UNKNOWN_TEXT in result:
            return result
    raise CannotTrace(expressions.USES_UNKNOWN_TEXT)


_HASHABLE = (type, types.FunctionType, types.BuiltinFunctionType, type(np.sqrt), type(np.prod))


def convert(function: Any) -> Any:
    """What rewritten code calls in the place of `function`."""
    if (run := active.run) is None or isinstance(function, Unusable):
        return function
    if isinstance(function, _HASHABLE) and function in _UNWRAPPED:
        return function
    if isinstance(function, Layer) and not run.statements:
        run.search.origin.watch([function])
        run.search.adopt_layers(run)
    inner = function.__func__ if isinstance(function, types.MethodType) else function
    if isinstance(inner, types.FunctionType) and not is_library(inner.__globals__.get("__name__")):
        expressions.enter(inner.__globals__, inner.__code__.co_names)  # It may have no source to rewrite.
    new, owner = rewritten(function), getattr(function, "__self__", None)
    is_aware = isinstance(function, Layer) or isinstance(owner, (Layer, Unusable))
    if new is not function or is_aware or rewriting.is_rewritten(getattr(function, "__code__", convert.__code__)):
        return new
    return functools.partial(_call_guarded, function)


# What rewritten code knows as `_jit_`.
RUNTIME: Any = types.ModuleType(__name__)
vars(RUNTIME).update(
    {
        name: getattr(expressions, name)
        for name in "asserted both compare either enter item loaded matched own_names unpacked used".split()
    },
    Branch=flow.Branch,
    Guard=guards.Guard,
    Items=iteration.Items,
    Loop=loops.Loop,
    UNDEFINED=UNDEFINED,
    choose=flow.choose,
    class_of=class_of,
    comprehension=comprehension,
    convert=convert,
    formatted=formatted,
    globals=globals,
    locals=locals,
    negated=handles.negated,
    truth=handles.truth,
)
