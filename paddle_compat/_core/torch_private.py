"""Every use of torch's private API, so that a new torch can only break this file."""

from __future__ import annotations

import contextlib
import operator
from collections.abc import Callable, Collection, Iterator
from typing import Any

import torch
from torch.optim.lbfgs import _cubic_interpolate, _strong_wolfe

# How often the tensor's memory was written in place. Views and detached tensors share the count.
version: Callable[[torch.Tensor], int] = operator.attrgetter("_version")


def view_base(value: torch.Tensor) -> torch.Tensor | None:
    """The tensor that this one is a view of, or None."""
    return value._base


def compile_errors() -> tuple[type[Exception], ...]:
    """What a compiled function raises when it cannot be traced or built, before it has run."""
    from torch._dynamo import exc

    return exc.TorchDynamoException, exc.FailOnRecompileLimitHit


# The line search of torch's L-BFGS, and the minimum of a cubic through two points with their slopes.
strong_wolfe = _strong_wolfe
cubic_minimum = _cubic_interpolate

# The op that torch.export puts before every cast.
ASSERTS_DTYPE = torch.ops.aten._assert_tensor_metadata.default


class foreach:
    """Ops on lists of tensors. An accelerator runs each in a few launches, however long the lists are."""

    abs = torch._foreach_abs
    add = torch._foreach_add
    add_ = torch._foreach_add_
    addcdiv_ = torch._foreach_addcdiv_
    addcmul_ = torch._foreach_addcmul_
    copy_ = torch._foreach_copy_
    div = torch._foreach_div
    div_ = torch._foreach_div_
    lerp_ = torch._foreach_lerp_
    maximum_ = torch._foreach_maximum_
    mul = torch._foreach_mul
    mul_ = torch._foreach_mul_
    norm = torch._foreach_norm
    sqrt = torch._foreach_sqrt
    sqrt_ = torch._foreach_sqrt_
    sub_ = torch._foreach_sub_
    zero_ = torch._foreach_zero_


class fused:
    """Whole optimizer steps in one pass over memory. They assume contiguous tensors of one dtype, and do not check."""

    DEVICES = ("cpu", "cuda")
    adamw_ = torch._fused_adamw_
    sgd_ = torch._fused_sgd_
    unscale_ = torch._amp_foreach_non_finite_check_and_unscale_


def outside_tracing() -> contextlib.AbstractContextManager[Any]:
    """While torch traces: compute with real tensors for a while, and record nothing."""
    return torch.utils._python_dispatch._disable_current_modes()


def is_traced(value: torch.Tensor) -> bool:
    """Whether this is one of the stand-ins that torch traces with, which have no elements."""
    return torch._subclasses.fake_tensor.is_fake(value)


def surely(condition: Any) -> bool:
    """Whether a condition on sizes holds. Of torch's symbols: for all sizes, and without tying a trace to this one."""
    if type(condition) is bool:
        return condition
    from torch.fx.experimental.symbolic_shapes import statically_known_true  # That imports SymPy.

    return statically_known_true(condition)


def size_conditions(program: torch.export.ExportedProgram, name: str) -> dict[str, Callable[[Any], bool]]:
    """What a trace assumed of its sizes: the text of each condition, and its test of the forward's argument `name`."""
    from torch.fx.experimental.symbolic_shapes import SYMPY_INTERP

    def as_test(guard: str) -> Callable[[Any], bool]:
        code = compile(guard, "<guard>", "eval")
        return lambda value: eval(code, {**SYMPY_INTERP, "L": {name: value}})

    return {guard: as_test(guard) for guard in program._guards_code}


def drop_size_conditions(program: torch.export.ExportedProgram, dropped: Collection[str]) -> None:
    """Have the program stop refusing the sizes that break these conditions."""
    program._guards_code = [guard for guard in dict.fromkeys(program._guards_code) if guard not in dropped]


def unrecorded() -> contextlib.AbstractContextManager[Any]:
    """While torch traces: compute shapes for a while, and record nothing."""
    from torch.fx.experimental.proxy_tensor import disable_proxy_modes_tracing

    return disable_proxy_modes_tracing()


@contextlib.contextmanager
def exporting_any_size() -> Iterator[None]:
    """Otherwise torch.export rules out sizes of 1, and fixes the length of an LSTM or GRU by stepping through it."""
    from torch.export._patches import register_gru_while_loop_decomposition, register_lstm_while_loop_decomposition
    from torch.fx.experimental import _config

    with (
        _config.patch(backed_size_oblivious=True),  # type: ignore[attr-defined]
        register_lstm_while_loop_decomposition(),
        register_gru_while_loop_decomposition(),
    ):
        yield


class onednn:
    """The CPU kernels that Inductor calls: a layer and what follows it in one pass, on a packed or a plain weight."""

    @staticmethod
    def is_usable() -> bool:
        """Whether this torch has oneDNN, and the user has left it on."""
        return torch.backends.mkldnn.is_available() and bool(torch.backends.mkldnn.enabled)

    if torch.backends.mkldnn.is_available():
        convolve = torch.ops.mkldnn._convolution_pointwise.default
        convolve_add = torch.ops.mkldnn._convolution_pointwise.binary
        convolve_into = torch.ops.mkldnn._convolution_pointwise_.binary
        linear = torch.ops.mkldnn._linear_pointwise.default
        pack_convolution = torch.ops.mkldnn._reorder_convolution_weight.default
        pack_linear = torch.ops.mkldnn._reorder_linear_weight.default


# A tensor of a subclass that has a shape and a dtype but no memory of its own.
hollow_tensor = torch.Tensor._make_wrapper_subclass

# The declaration of one of torch's operators: its arguments, and which of them it writes or returns a view of.
schema_of: Callable[[object], torch.FunctionSchema] = operator.attrgetter("_schema")

# From inside a backward pass: have a function called when that pass is over.
after_backward: Callable[[Callable[[], None]], None] = torch.autograd.Variable._execution_engine.queue_callback
