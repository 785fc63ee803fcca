"""Runs a function on Variables, with a Variable in the place of each parameter."""

from __future__ import annotations

import copy
import dataclasses
import inspect
import threading
from collections.abc import Callable, Sequence
from typing import Any

from ... import static
from ..._core import errors, mode
from ..._core.names import own_program
from ..._core.parameter import EagerParamBase
from ..._core.tensor import Tensor
from ..._ir.program import Program
from ..._ir.scope import Scope
from ..._ir.variable import Parameter, Variable
from ...nn import Layer
from .calls import convert
from .interrupts import active, current
from .paths import Search

# Tracing swaps the parameters of layers, and the default program, for every thread.
_one_at_a_time = threading.RLock()


@dataclasses.dataclass(eq=False)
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


def _with_items(container: Any, change: Callable[[Any, Any], Any]) -> Any:
    """A list, tuple or dict of the same class, with `change` applied to each key and item. If none changes, itself."""
    items = dict(container.items() if isinstance(container, dict) else enumerate(container))
    changed = {key: new for key, item in items.items() if (new := change(key, item)) is not item}
    if not changed:
        return container
    if isinstance(container, tuple):
        return getattr(container, "_make", tuple)({**items, **changed}.values())
    container = copy.copy(container)
    for key, item in changed.items():
        container[key] = item
    return container


def mapped(kind: Any, change: Callable[[Any], Any], value: Any) -> Any:
    """`nested.replace` for the user's arguments, whose containers keep their classes."""
    if isinstance(value, (list, tuple, dict)):
        return _with_items(value, lambda _, item: mapped(kind, change, item))
    return change(value) if isinstance(value, kind) else value


def _declare(spec: Any, name: str) -> Any:
    if isinstance(spec, (list, tuple, dict)):
        return _with_items(spec, lambda key, item: _declare(item, key if isinstance(key, str) else f"{name}_{key}"))
    if isinstance(spec, Tensor):
        spec = static.InputSpec(list(spec.shape), spec.dtype, stop_gradient=spec.stop_gradient)
    if not isinstance(spec, static.InputSpec):
        return spec
    variable = static.data(spec.name or name, spec.shape, spec.dtype)
    variable.stop_gradient, variable._checks_feed = spec.stop_gradient, False  # Paddle takes other sizes for these too.
    return variable


def _recorded(function: Any, args: Any, kwargs: Any, root: Layer | None, traced: Trace) -> Any:
    def call() -> Any:
        given, named = mapped(Variable, current().handle, (args, kwargs))
        is_forward = root is not None and getattr(function, "__name__", "") == "forward"
        return convert(root if is_forward else function)(*given, **named)  # A layer's hooks belong to its forward.

    with _one_at_a_time:
        return Search(call, [function, root, args, kwargs], traced.variable_for).record()


def record_call(function: Callable[..., Any], args: Any, kwargs: Any) -> Any:
    """Record a call of dynamic code in the program that is being built."""
    if active.run is not None:
        return convert(function)(*args, **kwargs)
    return _recorded(function, args, kwargs, None, Trace(static.default_main_program(), scope=static.global_scope()))


@errors.runs_users_code
def trace(function: Callable[..., Any], specs: Sequence[Any], options: dict[str, Any], root: Layer | None) -> Trace:
    """Record `function` on inputs like `specs` and the keywords `options`. `root` is the layer that it belongs to."""
    traced = Trace()
    names = [*inspect.signature(getattr(function, "dygraph_function", function)).parameters]
    names += [f"_jst.{at}" for at in range(len(names), len(specs))]
    with _one_at_a_time, mode.using(static=True), static.program_guard(traced.main_program, traced.startup_program):
        traced.inputs = [_declare(spec, name) for spec, name in zip(specs, names)]
        named = {name: _declare(spec, name) for name, spec in options.items()}
        with own_program():
            traced.outputs = _recorded(function, traced.inputs, named, root, traced)
        traced.inputs += [named[name] for name in sorted(named, key=[*names, *named].index)]
    static.Executor().run(traced.startup_program, scope=traced.scope)
    return traced
