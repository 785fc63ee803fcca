"""Runs programs and notes what a script could see. It runs on both sides, so it imports only NumPy."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import Any

from ..forks import map_forked

# What the statements may use. Put it before a program to run that alone.
PRELUDE = """
import copy
import numpy as np
import paddle
import paddle.nn.functional as F
from paddle import nn

seen = {}

def array(values):
    return np.array(values, "float32")

def tensor(values):
    return paddle.to_tensor(array(values))

def leaf(values):
    return paddle.to_tensor(array(values), stop_gradient=False)

def parameter(values):
    made = paddle.create_parameter(np.shape(values), "float32")
    made.set_value(array(values))
    return made

def linear(values):
    made = nn.Linear(2, 2)
    made.weight.set_value(array(values))
    return made

def weigh(x):
    return (x * tensor(np.arange(1, np.prod(x.shape) + 1).reshape(list(x.shape)))).sum()

def present(gradient):
    if gradient is None:
        raise LookupError
    return gradient

def trained(x):
    return present(None if x.stop_gradient else x)

def hook(change):
    def named(name):
        def call(gradient):
            seen.setdefault(name, []).append(gradient.numpy().tolist())
            return change(gradient)
        return call
    return named

watch, triple, shift = hook(lambda g: None), hook(lambda g: g * 3), hook(lambda g: g + 1)

class Cube(paddle.autograd.PyLayer):
    @staticmethod
    def forward(ctx, x):
        ctx.save_for_backward(x)
        return x * x * x

    @staticmethod
    def backward(ctx, gradient):
        (x,) = ctx.saved_tensor()
        return gradient * 3 * x * x

class Reverse(paddle.autograd.PyLayer):
    forward = staticmethod(lambda ctx, x: x.reshape(x.shape))
    backward = staticmethod(lambda ctx, gradient: -gradient)

class Pair(paddle.autograd.PyLayer):
    forward = staticmethod(lambda ctx, x: (x * 2, x * 3))
    backward = staticmethod(lambda ctx, first, second: first * 2 + second * 3)

class Halve(paddle.autograd.PyLayer):
    forward = staticmethod(lambda ctx, x: x.scale_(0.5))
    backward = staticmethod(lambda ctx, gradient: gradient * 0.5)
"""

# What was seen, by what it is called: "t1", "t1.grad", "hook0", "line 3".
Outcome = dict[str, Any]
MESSAGE = "message"  # Of the error that ended a program. It is not compared.


def answer_all(paddle: Any, programs: Sequence[Sequence[str]]) -> list[Outcome | None]:
    """The outcome of each program, or None where the process died."""
    warnings.simplefilter("ignore")
    helpers: dict[str, Any] = {}
    exec(PRELUDE, helpers)
    return map_forked(lambda program: _run(program, helpers), programs, 2000)


def _run(program: Sequence[str], helpers: dict[str, Any]) -> Outcome:
    names, outcome = dict(helpers), {}
    helpers["seen"].clear()
    for number, line in enumerate(program):
        try:
            exec(line, names)
        except Exception as error:
            outcome[f"line {number}"] = type(error).__name__
            # A statement that lacks its operand is passed over. Any other may have stopped half way.
            if type(error) not in (NameError, LookupError):
                return {**outcome, MESSAGE: str(error).strip()[:200]}
    for name in [name for name in names if name not in helpers]:
        if isinstance(names[name], helpers["paddle"].Tensor):
            outcome.update(_describe(name, names[name]))
        elif isinstance(names[name], helpers["nn"].Layer):
            outcome.update(_describe(f"{name}.weight", names[name].weight))
            outcome.update(_describe(f"{name}.bias", names[name].bias))
    return {**outcome, **helpers["seen"]}


def _describe(name: str, tensor: Any) -> Outcome:
    gradient = tensor.grad
    return {
        name: tensor.numpy().tolist(),
        f"{name}.stop_gradient": tensor.stop_gradient,
        f"{name}.is_leaf": tensor.stop_gradient or tensor.is_leaf,
        f"{name}.grad": None if gradient is None else gradient.numpy().tolist(),
    }
