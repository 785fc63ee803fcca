"""Runs a function on Variables, with a Variable in the place of each parameter."""

from __future__ import annotations

import contextlib
import dataclasses
import inspect
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ... import static
from ... import tensor as ops
from ..._core import errors, mode, nested
from ..._core.parameter import EagerParamBase
from ..._core.tensor import Tensor
from ..._ir.program import Block, Program
from ..._ir.scope import Scope
from ..._ir.variable import Parameter, Variable
from ...nn import Layer
from . import flow
from .calls import convert

# Tracing swaps the parameters of layers, and the default program, for every thread.
_one_at_a_time = threading.RLock()


@dataclasses.dataclass
class Trace:
    """A function as a program. `scope` holds the values of the parameters."""

    main_program: Program = dataclasses.field(default_factory=Program)
    startup_program: Program = dataclasses.field(default_factory=Program)
    scope: Scope = dataclasses.field(default_factory=Scope)
    inputs: list[Any] = dataclasses.field(default_factory=list)
    outputs: Any = None
    parameters: list[Tensor] = dataclasses.field(default_factory=list)
    _variables: dict[Tensor, Variable] = dataclasses.field(default_factory=dict)

    def variable_for(self, tensor: Tensor) -> Variable:
        """The persistable variable that has this tensor's value."""
        if tensor not in self._variables:
            block, name = self.main_program.global_block(), tensor.name
            while block.has_var(name):
                name += "_"
            if isinstance(tensor, EagerParamBase):
                variable: Variable = Parameter(block, tensor.shape, tensor.dtype, name, tensor.trainable)
            else:
                variable = Variable(block, name=name, shape=tensor.shape, dtype=tensor.dtype, persistable=True)
                variable.stop_gradient = True
            # A copy of its own is not needed: nothing runs the program while it is being saved.
            self.scope.var(name).get_tensor().value = tensor.detach()
            self._variables[tensor] = variable
            self.parameters.append(tensor)
        return self._variables[tensor]


@contextlib.contextmanager
def _made_symbolic(layers: Sequence[Layer], traced: Trace) -> Iterator[None]:
    """Swap in Variables and rewritten methods. Whatever the traced code sets on the layers is undone too."""
    tables = [table for layer in layers for table in (vars(layer), layer._parameters, layer._buffers)]
    originals = [dict(table) for table in tables]
    try:
        for table in tables:
            table.update({key: traced.variable_for(one) for key, one in table.items() if isinstance(one, Tensor)})
        for layer in layers:
            vars(layer)["forward"] = convert(layer.forward)
        yield
    finally:
        for table, original in zip(tables, originals):
            table.clear()
            table.update(original)


@contextlib.contextmanager
def _with_symbolic_sizes() -> Iterator[None]:
    previous, mode.current.unknown_size = mode.current.unknown_size, lambda x, axis: ops.shape(x)[axis].astype("int64")
    try:
        yield
    finally:
        mode.current.unknown_size = previous


def _declare(spec: Any, name: str) -> Any:
    if isinstance(spec, (list, tuple, dict)):
        items = spec.items() if isinstance(spec, dict) else enumerate(spec)
        declared = {key: _declare(item, key if isinstance(key, str) else f"{name}_{key}") for key, item in items}
        return declared if isinstance(spec, dict) else type(spec)(declared.values())
    if isinstance(spec, Tensor):
        spec = static.InputSpec(list(spec.shape), spec.dtype)
    return static.data(spec.name or name, spec.shape, spec.dtype) if isinstance(spec, static.InputSpec) else spec


def _is_visible(variable: Variable, block: Block) -> bool:
    return block._find_var_recursive(variable.name) is variable


def _finish(traced: Trace) -> None:
    """Name the tensors that the code reached by other ways, and check that nothing leaked out of a branch."""
    program = traced.main_program
    for unusable in nested.find(flow.Unusable, traced.outputs):
        unusable.refuse()
    traced.outputs = nested.replace(Tensor, traced.variable_for, traced.outputs)
    uses = [(output, program.global_block()) for output in nested.find(Variable, traced.outputs)]
    for block in program.blocks:
        for instruction in block.instructions:
            if block.parent_idx < 0:  # A sub-block's op keeps them as constants: its inputs are settled.
                instruction.args, instruction.kwargs = nested.replace(
                    EagerParamBase, traced.variable_for, (instruction.args, instruction.kwargs)
                )
            uses += [(variable, block) for variable in instruction.inputs]
    if not all(_is_visible(*use) for use in uses):
        raise flow.CannotTrace(
            "a tensor that is made under a condition on a tensor is used after it, through an object"
        )
    program._changed()


def _attempt(function: Callable[..., Any], specs: Sequence[Any], options: dict[str, Any], root: Layer | None) -> Trace:
    traced = Trace()
    names = [*inspect.signature(getattr(function, "dygraph_function", function)).parameters]
    names += [f"_jst.{at}" for at in range(len(names), len(specs))]
    with (
        mode.using(static=True),
        static.program_guard(traced.main_program, traced.startup_program),
        _made_symbolic(root.sublayers(include_self=True) if root is not None else [], traced),
        _with_symbolic_sizes(),
    ):
        traced.inputs = [_declare(spec, name) for spec, name in zip(specs, names)]
        is_forward = root is not None and getattr(function, "__name__", "") == "forward"
        call: Any = root if is_forward else convert(function)  # A layer's hooks belong to its forward.
        traced.outputs = call(*traced.inputs, **{name: _declare(spec, name) for name, spec in options.items()})
    _finish(traced)
    static.Executor().run(traced.startup_program, scope=traced.scope)
    return traced


def trace(function: Callable[..., Any], specs: Sequence[Any], options: dict[str, Any], root: Layer | None) -> Trace:
    """Record `function` on inputs like `specs` and the keywords `options`. `root` is the layer that it belongs to."""
    with _one_at_a_time:
        flow.widenings.clear()
        while True:
            try:
                return _attempt(function, specs, options, root)
            except flow.TraceAgain:
                continue
            except flow.CannotTrace as error:
                raise errors.unimplemented(f"This code cannot become a static program. {error}.") from error
