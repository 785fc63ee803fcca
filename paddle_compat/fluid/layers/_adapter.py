"""What every function of `fluid.layers` does around the ops that it is made of."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any, cast

from ... import tensor as ops
from ..._core import mode, nested
from ..._core.tensor import Tensor
from ..._ir.spelling import as_op
from ..._ir.variable import Variable
from ...base.layer_helper import LayerHelper
from ...nn._by_name import activate
from ...static.nn._building import building
from ._default_mode import Function, enter_default_mode
from ._op_types import LAYER_OPS, STEMS

VALUES: Any = (Tensor, Variable)


def with_an_axis(value: Any) -> Any:
    """Paddle 1 has no tensors without axes: a single number has shape [1]."""
    return ops.unsqueeze(value, 0) if value.ndim == 0 else value


def written(result: Any, out: Any) -> Any:
    """The result, or if there is an `out`, that variable with the result written to it."""
    return result if out is None else ops.assign(with_an_axis(result), out)


def one_op(
    helper: LayerHelper, inputs: Mapping[str, Any], attributes: Mapping[str, Any], outputs: Sequence[str] = ("Out",)
) -> list[Any]:
    """Run or record one op of the helper's type, and return what it gives in these slots."""
    results = [helper.create_variable_for_type_inference("float32") for _ in outputs]
    helper.append_op(helper.layer_type, inputs, dict(zip(outputs, results)), attributes)
    return results


def adapter(function: Function) -> Function:
    """Gives each result at least one axis and, in a program, the name `<function or name=>.tmp_<n>`."""
    signature, layer_op = inspect.signature(function), LAYER_OPS.get(function.__name__)
    parameters, stem = list(signature.parameters), STEMS.get(function.__name__, function.__name__)
    name_at = parameters.index("name") if "name" in parameters else len(parameters)

    @functools.wraps(function, updated=())
    def call(*args: Any, **kwargs: Any) -> Any:
        if not mode.current.static and next(nested.find(Tensor, (args, kwargs)), None) is None:
            enter_default_mode()
        if not mode.current.static:
            return nested.replace(VALUES, with_an_axis, function(*args, **kwargs))
        given = set(nested.find(Variable, (args, kwargs)))
        with building(stem, args[name_at] if name_at < len(args) else kwargs.get("name")) as layer:

            def finished(value: Any, skipped: int = 0) -> Any:
                return value if value in given else layer.named(with_an_axis(value), skipped)

            if layer_op is None:
                return nested.replace(VALUES, finished, function(*args, **kwargs))
            bound = signature.bind(*args, **kwargs)
            bound.apply_defaults()
            act = bound.arguments.pop("act", None)
            arguments = layer_op.arguments(bound)
            with as_op(layer_op.type, **arguments or {}) as op:
                result = function(**bound.arguments)
                result = nested.replace(VALUES, functools.partial(finished, skipped=layer_op.skipped), result)
                if arguments is not None:
                    op.outputs[layer_op.output] = result
            return result if act is None else finished(activate(result, act))

    return cast(Function, call)


def named_layer(function: Function, name: str, summary: str) -> Function:
    """`adapter`, for a function from a factory of layers that differ only in their op."""
    function.__name__ = function.__qualname__ = name
    function.__doc__, function.__code__ = summary, function.__code__.replace(co_name=name)  # Errors name the frame.
    return adapter(function)


def unary(name: str, function: Callable[[Any], Any], summary: str) -> Callable[..., Any]:
    """A layer of one tensor, without settings."""

    def layer(x: Any, name: str | None = None) -> Any:
        return function(x)

    return named_layer(layer, name, summary)
