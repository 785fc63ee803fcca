"""What kernels are written with.

A kernel is a function of public ops. One that is annotated `-> Call` does not compute: it chooses the public op to
call, so that a loaded program holds that very op, where the passes and the writers know it.
"""

from __future__ import annotations

import dataclasses
import functools
import itertools
from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeAlias

from .._core import nested
from .._core.dtype import VarType

# The annotations of an op type's parameters. Numbers may come as tensors too, and those that are constant are folded.
Tensor: TypeAlias = Any  # A Tensor or a Variable.
IntArray: TypeAlias = Any
Scalar: TypeAlias = Any
DType: TypeAlias = Any
Results: TypeAlias = tuple[Any, ...]


@dataclasses.dataclass(eq=False)
class Call:
    """A public op, or a function that is composed of them, with its arguments."""

    function: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    # A Call that is an argument of another states its result's shape, which no file has. The dtype is its input's.
    shape: Sequence[int] = ()
    # The op type's output that each result is, or None if it is none.
    outputs: Sequence[str | None] = ()
    # It is run even if nothing needs its results.
    has_effects: bool = False

    def giving(self, present: Collection[str]) -> Call:
        """The call without the results that an op has no place for. A public op keeps them, and so stays itself."""
        kept = [name in present for name in self.outputs]
        is_public = hasattr(self.function, "kernel") and "._optypes." not in self.function.__module__
        if all(kept) or len(kept) == 1 or is_public:
            return self

        @functools.wraps(function := self.function)
        def picked(*args: Any, **kwargs: Any) -> list[Any]:
            return list(itertools.compress(function(*args, **kwargs), kept))

        return Call(picked, self.args, self.kwargs, outputs=list(itertools.compress(self.outputs, kept)))


def call(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Call:
    """`function(*args, **kwargs)`, for later."""
    return Call(function, args, kwargs)


def evaluate(pending: Call) -> Any:
    """Make the call now: on Tensors it runs, and on Variables it is recorded."""
    args, kwargs = nested.replace(Call, evaluate, (pending.args, pending.kwargs))
    return pending.function(*args, **kwargs)


def is_plain(*values: Any) -> bool:
    """Whether these are Python numbers, or lists of them, and hold no tensor."""
    return all(is_plain(*one) if isinstance(one, (list, tuple)) else isinstance(one, (int, float)) for one in values)


def or_none(axes: IntArray) -> IntArray | None:
    """An op type says "all" or "not given" with an empty list, where a public op takes None."""
    return None if isinstance(axes, (list, tuple)) and not axes else axes


def layout(data_format: str, rank: int = 2) -> str:
    """The public name of a format. Op types call it NCHW whatever the rank, or AnyLayout."""
    axes = {1: "L", 2: "HW", 3: "DHW"}[rank]
    return f"N{axes}C" if data_format.upper().endswith("C") and len(data_format) > 2 else f"NC{axes}"


def has_lod(x: Tensor) -> bool:
    """Whether a Tensor or Variable holds sequences."""
    return bool(getattr(x, "lod_level", 0) or getattr(x, "_lod", None))


def is_array(value: Tensor) -> bool:
    """Whether a value or Variable is an array of tensors."""
    return isinstance(value, list) or getattr(value, "type", None) is VarType.DENSE_TENSOR_ARRAY
