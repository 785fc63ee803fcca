"""The parts of Paddle's translator that its tests import beside tests of behaviour.

Those that work on the translator's own trees and programs refuse when they are used.
"""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable
from typing import Any

from ..jit._translator import dygraph_to_static_func
from ..utils._refusal import refusing, refusing_class

_REASON = "it is a part of Paddle's translator", "paddle.jit.to_static and paddle.jit.save work without it."

FunctionNameLivenessAnalysis = refusing_class("FunctionNameLivenessAnalysis", *_REASON)
NameVisitor = refusing_class("NameVisitor", *_REASON)
is_dygraph_api = refusing("is_dygraph_api", *_REASON)
partial_program_from = refusing("partial_program_from", *_REASON)
# The attribute under which Paddle's `not_to_static` leaves its mark.
CONVERSION_OPTIONS = "__jst_not_to_static"

convert_to_static = convert_function_with_cache = dygraph_to_static_func


class Dygraph2StaticException(Exception):
    """Paddle's error for a call that it cannot translate. Here such a call runs eagerly."""


def Call(function: Callable[..., Any]) -> Callable[..., Any]:
    """What translated code calls in the place of `function`."""
    return dygraph_to_static_func(functools.wraps(function)(lambda *args, **kwargs: function(*args, **kwargs)))


class OpcodeExecutorCache(dict[Any, Any]):
    """The bytecode that Paddle has translated. Here there is never any."""


def min_graph_size_guard(value: int) -> contextlib.AbstractContextManager[None]:
    """A hint: Paddle runs a piece of fewer ops than this eagerly. Here all pieces run so."""
    return contextlib.nullcontext()
