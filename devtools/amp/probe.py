"""Builds calls in real Paddle's static programs, where `auto_cast` follows the GPU's rule on any machine."""

from __future__ import annotations

import functools
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..forks import map_forked
from ..fuzz.observe import Call

# The options of auto_cast, and the dtype that floating inputs are given. A CPU build knows bfloat16 best.
SETTINGS = [
    ({"level": "O1", "dtype": "bfloat16"}, "float32"),
    ({"level": "O1", "dtype": "bfloat16"}, "bfloat16"),
    ({"level": "O2", "dtype": "bfloat16"}, "bfloat16"),
    ({"level": "O2", "dtype": "bfloat16", "use_promote": False}, "float32"),
    ({"level": "OD", "dtype": "bfloat16"}, "bfloat16"),
    ({"level": "O1", "dtype": "float16"}, "float16"),
]


@dataclass
class Answer:
    """The op types between a call's floating inputs and its results, and the results' dtypes in each setting."""

    op_types: list[str]
    dtypes: list[list[str] | None]


def _name(dtype: Any) -> str:
    return str(dtype).rpartition(".")[2].lower()


def results(paddle: Any, call: Call, inputs: Sequence[Any]) -> list[Any]:
    """The tensors that the call gives for these inputs."""
    scope = {"paddle": paddle, "np": np, **{f"_t{at}": tensor for at, tensor in enumerate(inputs)}}
    exec(call.definition, scope)
    return [one for one in paddle.utils.flatten(eval(call.expression, scope)) if hasattr(one, "stop_gradient")]


def dtypes(found: Sequence[Any]) -> list[str]:
    """The name of each tensor's dtype."""
    return [_name(one.dtype) for one in found]


def inputs_of(paddle: Any, call: Call) -> list[Any]:
    """The call's inputs, with no gradients."""
    made = [eval(each.leaf, {"paddle": paddle, "np": np}).detach() for each in call.inputs]
    return [eval(f"leaf{each.then}", {"leaf": leaf}) for each, leaf in zip(call.inputs, made)]


def _between(program: Any, inputs: Sequence[Any], outputs: Sequence[Any]) -> list[str]:
    def among(values: Sequence[Any], pool: Sequence[Any]) -> bool:
        return any(value.is_same(other) for value in values for other in pool)

    reached, path = list(inputs), []
    for op in program.global_block().ops:
        if among(op.operands_source(), reached) and op.name() not in ("pd_op.shape", "pd_op.shape64", "pd_op.numel"):
            reached += op.results()
            path.append(op)
    needed, names = list(outputs), []
    for op in reversed(path):
        if among(op.results(), needed):
            needed += op.operands_source()
            names.append(op.name())
    return [name.partition(".")[2] for name in reversed(names) if name.startswith("pd_op.")]


def _answer(paddle: Any, listed_names: dict[str, str], call: Call) -> Answer | None:
    def built(options: dict[str, Any], dtype: str) -> tuple[Any, list[Any], list[Any]]:
        program = paddle.static.Program()
        with paddle.static.program_guard(program, paddle.static.Program()), paddle.amp.auto_cast(**options):
            inputs = [
                paddle.static.data(f"x{at}", shape, dtype if "float" in kind else kind)
                for at, (shape, kind) in enumerate(specs)
            ]
            return program, [one for one in inputs if "float" in _name(one.dtype)], results(paddle, call, inputs)

    def attempt(options: dict[str, Any], dtype: str) -> list[str] | None:
        try:
            _program, _, outputs = built(options, dtype)  # Its values are freed with a program.
            return dtypes(outputs)
        except Exception:  # A CPU build refuses half precision for many op types.
            return None

    try:
        paddle.disable_static()
        specs = [(list(one.shape), _name(one.dtype)) for one in inputs_of(paddle, call)]
        paddle.enable_static()
        op_types = [listed_names.get(name, name) for name in _between(*built({"enable": False}, "float32"))]
    except Exception:
        return None
    return Answer(op_types, [attempt(*setting) for setting in SETTINGS])


def listed_names(paddle: Any) -> dict[str, str]:
    """The lists of `auto_cast` hold ProgramDesc's name for each op type of PIR."""
    core = paddle.base.core
    renamed = {new: old for old in core.get_all_op_names() if (new := core._get_phi_kernel_name(old)) != old}
    return {**renamed, "batch_norm_": "batch_norm", "reshape": "reshape2"}


def answer_all(paddle: Any, calls: Sequence[Call | None]) -> list[Any]:
    """An Answer for each call that a program can hold. For None, the `listed_names`."""
    warnings.simplefilter("ignore")
    names = listed_names(paddle)
    answer = functools.partial(_answer, paddle, names)
    return map_forked(lambda call: names if call is None else answer(call), calls, batch=500)
