"""Every use of torch's private API, so that a new torch can only break this file.

What is only quicker has a public fallback. The rest has no public form, and is looked up when it is first needed.
"""

from __future__ import annotations

import contextlib
import operator
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

import torch

from . import torch_versions

# How often the tensor's memory was written in place. Views and detached tensors share the count.
version: Callable[[torch.Tensor], int] = operator.attrgetter("_version")


def view_base(value: torch.Tensor) -> torch.Tensor | None:
    """The tensor that this one is a view of, or None."""
    return value._base


def has_accumulation_hooks(leaf: torch.Tensor) -> bool:
    """Whether something waits for this leaf's gradient to be accumulated."""
    return bool(leaf._post_accumulate_grad_hooks)


def sparse_entries(value: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """The rows and values of a COO tensor with one sparse axis, as they are stored: repeats are not summed."""
    return value._indices()[0], value._values()


def paired_dots(x: torch.Tensor, rows: torch.Tensor, y: torch.Tensor, columns: torch.Tensor) -> torch.Tensor | None:
    """`x[i] @ y[j]` for each pair, in one loop that checks no index. None if this torch has no such kernel."""
    kernel = getattr(torch.ops.aten, "_embedding_bag_per_sample_weights_backward", None)
    return kernel and kernel(x, y, columns, rows[:1], rows, 0)  # Each pair's bag is given, so no offsets are read.


def multiplies_by_number(node: Any) -> bool:
    """Whether the node of a multiplication has a constant second factor with no axes."""
    with contextlib.suppress(RuntimeError):  # The factor was freed or overwritten.
        return node.next_functions[1][0] is None and node._saved_other.ndim == 0
    return False


def compile_errors() -> tuple[type[Exception], ...]:
    """What a compiled function raises when it cannot be traced or built, before it has run."""
    from torch._dynamo import exc

    return exc.TorchDynamoException, exc.FailOnRecompileLimitHit


def strong_wolfe(*arguments: Any) -> Any:
    """The line search of torch's L-BFGS."""
    from torch.optim.lbfgs import _strong_wolfe

    return _strong_wolfe(*arguments)


def cubic_minimum(*points: Any) -> Any:
    """The minimum of a cubic through two points with their slopes."""
    from torch.optim.lbfgs import _cubic_interpolate

    return _cubic_interpolate(*points)


def asserts_dtype(target: Any) -> bool:
    """Whether this is the op that torch.export puts before every cast."""
    return str(target) == "aten._assert_tensor_metadata.default"


def one_by_one(name: str) -> Callable[..., Any]:
    """The public form of a `foreach` op."""
    name = {"maximum_": "clamp_min_"}.get(name, name)

    def each(tensors: Sequence[torch.Tensor], *others: Any, **options: Any) -> list[torch.Tensor]:
        columns = [one if isinstance(one, (list, tuple)) else [one] * len(tensors) for one in others]
        return [getattr(tensor, name)(*rest, **options) for tensor, *rest in zip(tensors, *columns)]

    return each


def _on_lists(name: str) -> Callable[..., Any]:
    return getattr(torch, f"_foreach_{name}", None) or one_by_one(name)


class foreach:
    """Ops on lists of tensors. An accelerator runs each in a few launches, however long the lists are."""

    abs = _on_lists("abs")
    add = _on_lists("add")
    add_ = _on_lists("add_")
    addcdiv_ = _on_lists("addcdiv_")
    addcmul_ = _on_lists("addcmul_")
    copy_ = _on_lists("copy_")
    div = _on_lists("div")
    div_ = _on_lists("div_")
    lerp_ = _on_lists("lerp_")
    maximum_ = _on_lists("maximum_")
    mul = _on_lists("mul")
    mul_ = _on_lists("mul_")
    norm = _on_lists("norm")
    sqrt = _on_lists("sqrt")
    sqrt_ = _on_lists("sqrt_")
    sub_ = _on_lists("sub_")
    zero_ = _on_lists("zero_")


class fused:
    """Whole optimizer steps in one pass over memory. They assume contiguous tensors of one dtype, and do not check."""

    adagrad_on_cpu_: Any = getattr(torch, "_fused_adagrad_", None)
    adamw_: Any = getattr(torch, "_fused_adamw_", None)
    sgd_: Any = getattr(torch, "_fused_sgd_", None)
    unscale_: Any = getattr(torch, "_amp_foreach_non_finite_check_and_unscale_", None)
    # On other devices, the callers compose the step of `foreach` ops.
    DEVICES = ("cpu", "cuda") if adamw_ and sgd_ and unscale_ else ()


def outside_tracing() -> contextlib.AbstractContextManager[Any]:
    """While torch traces: compute with real tensors for a while, and record nothing."""
    return torch.utils._python_dispatch._disable_current_modes()


def is_traced(value: torch.Tensor) -> bool:
    """Whether this is one of the stand-ins that torch traces with, which have no elements."""
    return torch._subclasses.fake_tensor.is_fake(value)


def is_transforming() -> bool:
    """Whether a transform of `torch.func`, a dispatch mode or the JIT's tracer is watching the ops that run."""
    return (
        torch._C._are_functorch_transforms_active()
        or torch._C._len_torch_dispatch_stack() > 0
        or torch.jit.is_tracing()
    )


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


def set_size_conditions(program: torch.export.ExportedProgram, conditions: Collection[str]) -> None:
    """Have the program refuse the sizes that break these conditions, in place of those that it had."""
    program._guards_code = list(conditions)


def onnx_cond(*arguments: Any) -> Any:
    """The ONNX exporter's own translation of `torch.cond`."""
    from torch.onnx._internal.exporter._torchlib.ops.hop import higher_order_cond

    return higher_order_cond(*arguments)


def assume(condition: Any) -> None:
    """While torch traces: have it take a condition on sizes that depend on data as true."""
    torch._check(condition)


def depends_on_data(size: Any) -> bool:
    """While torch traces: whether a size follows from the values in tensors, and not from the inputs' sizes."""
    return isinstance(size, torch.SymInt) and bool(torch.fx.experimental.symbolic_shapes.free_unbacked_symbols(size))


def discarding_sizes() -> contextlib.AbstractContextManager[Any]:
    """While torch traces: have it forget the sizes that depend on data, of results that are thrown away."""
    return torch._guards.detect_fake_mode().shape_env.ignore_fresh_unbacked_symbols()  # type: ignore[union-attr]


def unrecorded() -> contextlib.AbstractContextManager[Any]:
    """While torch traces: compute shapes for a while, and record nothing."""
    from torch.fx.experimental.proxy_tensor import disable_proxy_modes_tracing

    return disable_proxy_modes_tracing()


@contextlib.contextmanager
def exporting_any_size() -> Iterator[None]:
    """Otherwise torch.export rules out sizes of 1, and fixes the length of an LSTM or GRU by stepping through it."""
    torch_versions.require("2.12", "Converting a model")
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
        return hasattr(onednn, "pack_linear") and bool(torch.backends.mkldnn.enabled)

    with contextlib.suppress(AttributeError):
        convolve = torch.ops.mkldnn._convolution_pointwise.default
        convolve_add = torch.ops.mkldnn._convolution_pointwise.binary
        convolve_into = torch.ops.mkldnn._convolution_pointwise_.binary
        linear = torch.ops.mkldnn._linear_pointwise.default
        pack_convolution = torch.ops.mkldnn._reorder_convolution_weight.default
        pack_linear = torch.ops.mkldnn._reorder_linear_weight.default


def hollow_tensor(kind: Any, shape: Sequence[int], **options: Any) -> Any:
    """A tensor of a subclass that has a shape and a dtype but no memory of its own."""
    return torch.Tensor._make_wrapper_subclass(kind, shape, **options)


def schema_of(overload: Any) -> torch.FunctionSchema:
    """The declaration of one of torch's operators: its arguments, and which of them it writes or returns a view of."""
    return overload._schema


def run_backward(
    outputs: Sequence[torch.Tensor],
    seeds: Sequence[torch.Tensor],
    retain_graph: bool,
    create_graph: bool = False,
    inputs: Sequence[Any] = (),
) -> Any:
    """The gradients for the inputs or, with no inputs, into the leaves.

    The public functions import SymPy to check the shape of a seed, which takes half a second.
    """
    run = getattr(torch.autograd.graph, "_engine_run_backward", None)
    if run and not torch.overrides.has_torch_function(outputs) and not is_transforming():
        return run(tuple(outputs), tuple(seeds), retain_graph, create_graph, tuple(inputs), True, not inputs)
    if inputs:
        return torch.autograd.grad(outputs, inputs, seeds, retain_graph, create_graph, allow_unused=True)
    return torch.autograd.backward(outputs, seeds, retain_graph, create_graph)


def backward_pass_id() -> int:
    """From inside a backward pass: a number that no other pass has."""
    return torch._C._current_graph_task_id()


def after_backward(function: Callable[[], None]) -> None:
    """From inside a backward pass: have a function called when that pass is over."""
    torch.autograd.Variable._execution_engine.queue_callback(function)


def is_hooked(module: torch.nn.Module) -> bool:
    """Whether calling this module runs any hook, its own or a global one."""
    own = module._forward_hooks, module._forward_pre_hooks, module._backward_hooks, module._backward_pre_hooks
    every = torch.nn.modules.module
    forward = every._global_forward_hooks, every._global_forward_pre_hooks
    return any((*own, *forward, every._global_backward_hooks, every._global_backward_pre_hooks))


# For a subclass of one of torch's layers that must load its state as any module does.
plain_state_loader = torch.nn.Module._load_from_state_dict
