"""Branches and loops that a program decides while it runs. In dynamic mode they are plain Python."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

import torch

from ..._core import errors, mode, nested
from ..._core.dtype import name_of
from ..._core.tensor import Tensor
from ..._ir import control
from ..._ir.program import Block, Instruction, default_main_program
from ..._ir.values import UNSET, Value
from ..._ir.variable import Variable
from ...tensor import to_tensor

__all__ = ["Assert", "While", "case", "cond", "select_input", "select_output", "switch_case", "while_loop"]

Branch: TypeAlias = Callable[[], Any]

_INDEX_TYPES = (torch.int32, torch.int64)
_NUMBERS: Any = (bool, int, float)


def _check_variable(value: Any, name: str, dtypes: Sequence[torch.dtype] = ()) -> None:
    if not isinstance(value, Variable):
        raise TypeError(f"{name} must be a Variable, but received {type(value).__name__}")
    if dtypes and value._dtype not in dtypes:
        raise TypeError(f"{name} must be {' or '.join(map(name_of, dtypes))}, but is {name_of(value._dtype)}")


def _check_callable(*functions: Any) -> None:
    for function in functions:
        if not callable(function):
            raise TypeError(f"A branch or loop takes functions, but received {type(function).__name__}")


def _as_variable(value: Any) -> Variable:
    if isinstance(value, Variable):
        return value
    return to_tensor(value, "float64" if isinstance(value, float) else None)


def _leaves(value: Any) -> list[Any]:
    """Everything in nested lists, tuples and dicts. A dict's values come in the order of its keys."""
    if isinstance(value, dict):
        return _leaves([value[key] for key in sorted(value)])
    return [leaf for item in value for leaf in _leaves(item)] if isinstance(value, (list, tuple)) else [value]


def _with_leaves(value: Any, leaves: Sequence[Any]) -> Any:
    remaining = iter(leaves)

    def rebuild(item: Any) -> Any:
        if isinstance(item, dict):
            rebuilt = {key: rebuild(item[key]) for key in sorted(item)}
            return {key: rebuilt[key] for key in item}
        if isinstance(item, (list, tuple)):
            return getattr(item, "_make", type(item))([rebuild(part) for part in item])
        return next(remaining)

    return rebuild(value)


def _in_block(block: Block, leaves: Sequence[Any]) -> list[Variable]:
    with control.inside(block):
        return [_as_variable(leaf) for leaf in leaves]


def _is_same_constant(a: Any, b: Any) -> bool:
    return a is b or (type(a) is type(b) and isinstance(a, (*_NUMBERS, str)) and a == b)


def _dynamic_cond(pred: Any, true_fn: Branch | None, false_fn: Branch | None) -> Any:
    if pred:
        return true_fn and true_fn()
    return false_fn and false_fn()


def cond(
    pred: Any,
    true_fn: Branch | None = None,
    false_fn: Branch | None = None,
    name: str | None = None,
    return_names: Sequence[str] | None = None,
) -> Any:
    """`true_fn()` if `pred` holds, else `false_fn()`. Both must return the same nesting of tensors."""
    _check_callable(*(branch for branch in (true_fn, false_fn) if branch is not None))
    if not mode.current.static:
        return _dynamic_cond(pred, true_fn, false_fn)
    if (tracer := mode.current.tracer) is not None:
        return tracer.convert(_dynamic_cond, is_dynamic_code=True)(pred, true_fn, false_fn)
    _check_variable(pred, "pred", [torch.bool])
    if not isinstance(name, str | None):
        raise TypeError(f"name must be a str, but received {type(name).__name__}")
    with control.sub_block() as true_block:
        if_true = true_fn and true_fn()
    with control.sub_block() as false_block:
        if_false = false_fn and false_fn()
    leaves, others = _leaves(if_true), _leaves(if_false)
    if len(leaves) != len(others) or any((a is None) != (b is None) for a, b in zip(leaves, others)):
        raise ValueError(f"Incompatible return values of true_fn and false_fn in cond: {if_true!r} and {if_false!r}")
    differing = [at for at, (a, b) in enumerate(zip(leaves, others)) if not _is_same_constant(a, b)]
    results = (
        _in_block(true_block, [leaves[at] for at in differing]),
        _in_block(false_block, [others[at] for at in differing]),
    )
    for at, output in zip(differing, control.add_branch(pred, (true_block, false_block), results)):
        leaves[at] = output
    return _with_leaves(if_true, leaves)


def case(pred_fn_pairs: Sequence[tuple[Any, Branch]], default: Branch | None = None, name: str | None = None) -> Any:
    """The result of the first branch whose condition holds, else of `default`, which is the last branch if unset."""
    if not isinstance(pred_fn_pairs, (list, tuple)) or not all(
        isinstance(pair, tuple) and len(pair) == 2 for pair in pred_fn_pairs
    ):
        raise TypeError("pred_fn_pairs must be a list of (condition, function) tuples")
    pairs = list(pred_fn_pairs)
    if not all(isinstance(pred, (Tensor, Variable)) for pred, _ in pairs) and mode.current.tracer is None:
        raise TypeError("The conditions of case must be Tensors")
    return _first_that_holds(pairs, default)


def _first_that_holds(pairs: list[tuple[Any, Branch]], default: Branch | None) -> Any:
    rest = pairs.pop()[1] if default is None else default
    _check_callable(rest, *(branch for _, branch in pairs))
    for pred, branch in reversed(pairs):
        rest = functools.partial(cond, pred, branch, rest)
    return rest()


def switch_case(branch_index: Any, branch_fns: Any, default: Branch | None = None, name: str | None = None) -> Any:
    """The result of the branch with this index, else of `default`, which is the highest branch if unset."""
    if mode.current.static:
        _check_variable(branch_index, "branch_index", [torch.uint8, *_INDEX_TYPES])
    if not isinstance(branch_fns, (list, tuple, dict)):
        raise TypeError(f"branch_fns must be a list, tuple or dict, but received {type(branch_fns).__name__}")
    pairs = list(branch_fns.items() if isinstance(branch_fns, dict) else branch_fns)
    if all(map(callable, pairs)):
        pairs = list(enumerate(pairs))
    if not all(isinstance(pair, tuple) and len(pair) == 2 and isinstance(pair[0], int) for pair in pairs):
        raise TypeError("branch_fns must hold functions, or (int, function) tuples")
    if len(dict(pairs)) != len(pairs):
        raise ValueError(f"Each branch needs its own index, but they are {[index for index, _ in pairs]}")
    pairs.sort(key=lambda pair: pair[0])
    return _first_that_holds([(branch_index == index, branch) for index, branch in pairs], default)


def _next_values(body: Callable[..., Any], values: Sequence[Any]) -> list[Any]:
    result = body(*values)
    following = list(result) if isinstance(result, (list, tuple)) else [result]
    if len(following) != len(values):
        raise ValueError(f"The body must return one value for each of the {len(values)} loop_vars")
    return following


def _dynamic_loop(cond: Callable[..., Any], body: Callable[..., Any], values: list[Any]) -> list[Any]:
    while cond(*values):
        values = _next_values(body, values)
    return values


def while_loop(
    cond: Callable[..., Any],
    body: Callable[..., Any],
    loop_vars: Sequence[Any],
    is_test: bool = False,
    name: str | None = None,
) -> list[Any]:
    """Replace `loop_vars` with `body(*loop_vars)` for as long as `cond(*loop_vars)` holds, and return the last."""
    _check_callable(cond, body)
    if not isinstance(loop_vars, (list, tuple)):
        raise TypeError(f"loop_vars must be a list or tuple, but received {type(loop_vars).__name__}")
    if not loop_vars:
        raise ValueError("loop_vars in while_loop should not be empty")
    values = list(loop_vars)
    if not mode.current.static:
        return _dynamic_loop(cond, body, values)
    if (tracer := mode.current.tracer) is not None:
        return tracer.convert(_dynamic_loop, is_dynamic_code=True)(cond, tracer.convert(body), values)

    # Python numbers become variables too, so that a counter really counts.
    first = [_as_variable(leaf) if isinstance(leaf, (*_NUMBERS, Tensor)) else leaf for leaf in _leaves(values)]
    carried = [at for at, leaf in enumerate(first) if isinstance(leaf, Variable)]
    condition = cond(*_with_leaves(values, first))
    _check_variable(condition, "The loop's condition", [torch.bool])
    with control.sub_block() as block:
        inside = [control.declare_like(leaf, "loop_var") if at in carried else leaf for at, leaf in enumerate(first)]
        following = _next_values(body, _with_leaves(values, inside))
        last = _leaves(following)
        if len(last) != len(first):
            raise ValueError("The body must return the same nesting of values as loop_vars")
        last = [_as_variable(leaf) if at in carried else leaf for at, leaf in enumerate(last)]
        next_condition = cond(*_with_leaves(following, last))
    parts = ([leaves[at] for at in carried] for leaves in (first, inside, last))
    for at, output in zip(carried, control.add_loop(condition, block, next_condition, *parts)):
        last[at] = output
    return _with_leaves(following, last)


class While:
    """Repeats its `block()` for as long as `cond` holds. The block works by writing to variables from outside."""

    def __init__(self, cond: Variable, is_test: bool = False, name: str | None = None) -> None:
        _check_variable(cond, "cond", [torch.bool])
        if any(size != 1 for size in cond.shape):
            raise TypeError(f"The condition of While must have shape [1], but has {list(cond.shape)}.")
        self.cond_var = cond

    @contextlib.contextmanager
    def block(self) -> Iterator[None]:
        """The body, which must update the condition."""
        with control.sub_block() as body:
            yield
        control.add_loop(self.cond_var, body, self.cond_var)


def _branch_number(mask: Tensor, count: int) -> int:
    if not 0 <= (number := int(mask)) < count:
        raise errors.invalid_argument(f"The mask must be in [0, {count}), but is {number}.")
    return number


def _select_input(inputs: Sequence[Value], mask: Tensor) -> Value:
    return inputs[_branch_number(mask, len(inputs))]


def _select_output(input: Tensor, outputs: Sequence[Value], mask: Tensor) -> list[Value]:
    chosen = _branch_number(mask, len(outputs))
    return [input if at == chosen else UNSET for at in range(len(outputs))]


def _check_selection(choices: Any, mask: Any) -> None:
    if not isinstance(choices, (list, tuple)):
        raise TypeError(f"The choices must be a list or tuple, but received {type(choices).__name__}")
    _check_variable(mask, "mask", _INDEX_TYPES)


def select_input(inputs: Sequence[Variable], mask: Variable) -> Variable:
    """`inputs[mask]`, chosen while the program runs."""
    _check_selection(inputs, mask)
    output = control.declare_like(inputs[0], "select_input", *inputs[1:])
    output.block.add(Instruction("select_input", _select_input, (list(inputs), mask), {}, [output]))
    return output


def select_output(input: Variable, outputs: Sequence[Variable], mask: Variable) -> Sequence[Variable]:
    """Give the value of `input` to `outputs[mask]`, and none to the others."""
    _check_variable(input, "input")
    _check_selection(outputs, mask)
    arguments = (input, [UNSET] * len(outputs), mask)
    default_main_program().current_block().add(
        Instruction("select_output", _select_output, arguments, {}, list(outputs))
    )
    return outputs


def _assert(condition: Tensor, data: Sequence[Tensor], summarize: int) -> None:
    if condition.size != 1:
        raise errors.invalid_argument(f"The condition of Assert must have one element, but has {condition.shape}.")
    if not condition:
        shown = [tensor._t.flatten()[: None if summarize < 0 else summarize].tolist() for tensor in data]
        raise errors.invalid_argument(f"The condition of Assert is false. Its data: {shown}")


def Assert(cond: Variable, data: Sequence[Variable] | None = None, summarize: int = 20, name: str | None = None) -> Any:
    """Stop the run with a ValueError that shows `data`, unless `cond` holds."""
    _check_variable(cond, "cond", [torch.bool])
    arguments = (cond, list(nested.find(Variable, data)), summarize)
    return (
        default_main_program().current_block().add(Instruction("assert", _assert, arguments, {}, [], has_effects=True))
    )
