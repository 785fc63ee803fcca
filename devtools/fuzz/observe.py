"""Runs a call and records what a script could see of it. The same code runs on both sides."""

from __future__ import annotations

import ctypes
import dis
import functools
import math
import os
import re
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..forks import map_forked

_MOST_VALUES = 100_000
_M_PERTURB = -6
_TORCH_WORDING = re.compile(
    r"invalid combination of arguments|\(\): argument '|Dimension out of range|for dimension \d+ with size"
    r"|tensor has no dimensions|indices for tensor of dimension|must match the size of tensor|not implemented for '"
)


@dataclass(frozen=True)
class Input:
    """The source of a tensor argument: a leaf, and the methods called on it."""

    leaf: str
    then: str = ""


@dataclass(frozen=True)
class Call:
    """An expression over the inputs `_t0`, `_t1` and so on, which may use a function that `definition` makes."""

    expression: str
    inputs: tuple[Input, ...]
    definition: str = ""
    random: bool = False

    @property
    def text(self) -> str:
        """The call as Python to paste after importing `paddle` and `numpy as np`."""
        sources = [each.leaf + each.then for each in self.inputs]
        return re.sub(r"\b_t(\d+)\b", lambda match: sources[int(match[1])], self.expression)


@dataclass
class Array:
    """A tensor, a NumPy value or a Python number. `values` is flat, and None where it is not to be compared."""

    type: str
    dtype: str
    shape: list[int]
    values: list[Any] | None
    stop_gradient: bool | None = None


@dataclass
class Raised:
    """An exception, with Paddle's error code if its message has one."""

    type: str
    code: str
    message: str
    from_torch: bool = False


@dataclass
class Outcome:
    """What came of a call. None means that a check did not apply, or could not be made."""

    skipped: str = ""
    error: Raised | None = None
    result: Any = None
    changed_inputs: dict[int, Array] = field(default_factory=dict)
    returns_input: bool | None = None
    shares_memory: bool | None = None
    gradients: list[Array | None] | Raised | None = None
    after_write: dict[str, str] = field(default_factory=dict)
    unavailable: list[str] = field(default_factory=list)


@functools.lru_cache(maxsize=64)
def _compiled(source: str, mode: str = "eval") -> Any:
    return compile(source, "<call>", mode)


class _Run:
    """One execution of a call, on fresh inputs."""

    def __init__(self, paddle: Any, call: Call, writable: bool = False) -> None:
        self.paddle, self.call = paddle, call
        self.scope = {"paddle": paddle, "np": np}
        exec(_compiled(call.definition, "exec"), self.scope)
        self.leaves = [eval(_compiled(each.leaf), self.scope) for each in call.inputs]
        self.differentiable = [leaf for leaf in self.leaves if not leaf.stop_gradient]
        self.inputs = [
            eval(_compiled("leaf" + (each.then or ".clone()" * writable)), {"leaf": leaf})
            for each, leaf in zip(call.inputs, self.leaves)
        ]
        self.scope.update({f"_t{at}": tensor for at, tensor in enumerate(self.inputs)})

    def execute(self) -> Any:
        result = eval(_compiled(self.call.expression), self.scope)
        self.outputs = list({id(tensor): tensor for tensor in self._tensors(result)}.values())
        self.tracked = [out for out in self.outputs if not out.stop_gradient and _is_inexact(_dtype(out))]
        return result

    def _tensors(self, value: Any) -> Iterator[Any]:
        if isinstance(value, self.paddle.Tensor):
            yield value
        elif isinstance(value, (list, tuple, dict)):
            for item in value.values() if isinstance(value, dict) else value:
                yield from self._tensors(item)

    def record(self, value: Any) -> Any:
        """A result as plain data."""
        if isinstance(value, self.paddle.Tensor):
            dtype, shape = _dtype(value), list(value.shape)
            values = None if self.call.random or math.prod(shape) > _MOST_VALUES else _values(value)
            return Array("Tensor", dtype, shape, values, bool(value.stop_gradient))
        if isinstance(value, (np.ndarray, np.generic, int, float, complex)):
            array = np.asarray(value)
            kind = "ndarray" if isinstance(value, np.ndarray) else "np" if isinstance(value, np.generic) else "Python"
            return Array(
                kind, array.dtype.name, list(array.shape), None if self.call.random else array.ravel().tolist()
            )
        if isinstance(value, (list, tuple)):
            items = [self.record(item) for item in value]
            return items if isinstance(value, list) else tuple(items)
        if isinstance(value, dict):
            return {str(key): self.record(item) for key, item in value.items()}
        if value is None or isinstance(value, str):
            return value
        return re.sub(r"<.* at 0x.*>", f"<{type(value).__name__}>", str(value))

    def backward(self) -> list[Array | None]:
        """The gradient of each input that wants one, for a seeded cotangent."""
        rng, cotangents = np.random.RandomState(0), []
        for out in self.tracked:
            real, imaginary = rng.choice([-1.5, -0.75, -0.25, 0.5, 1.0, 1.25, 2.0], [2, *out.shape])
            values = real + 1j * imaginary if "complex" in _dtype(out) else real
            cotangents.append(self.paddle.to_tensor(np.asarray(values), _dtype(out)))
        if len(cotangents) == 1:
            self.tracked[0].backward(cotangents[0])
        else:
            self.paddle.autograd.backward(self.tracked, cotangents)
        return [self.record(leaf.grad) for leaf in self.differentiable]

    def shares_memory(self) -> bool:
        """Whether a write into the first output shows in the first input."""
        seen = []
        for filler in (0, 1):
            self.outputs[0].detach()[...] = filler
            seen.append(repr(_values(self.inputs[0])))
        return seen[0] != seen[1]


def _dtype(tensor: Any) -> str:
    return str(tensor.dtype).rpartition(".")[2]


def _is_inexact(dtype: str) -> bool:
    return "float" in dtype or "complex" in dtype


def _values(tensor: Any) -> list[Any]:
    if 0 in tensor.shape:
        return []
    values = tensor.numpy().ravel()
    return ((values.astype("uint32") << 16).view("float32") if _dtype(tensor) == "bfloat16" else values).tolist()


def _raised(error: BaseException) -> Raised:
    message = str(error).strip()
    code = re.search(r"(?:^|Error: )\(([A-Z][A-Za-z]+)\)", message)
    from_torch = bool(re.search(r"\btorch\.[A-Za-z]", message) or _TORCH_WORDING.search(message))
    cause: BaseException | None = error
    while cause is not None and not from_torch:
        from_torch = _comes_from_torch(cause) and str(cause).strip().partition("\n")[0] in message
        cause = cause.__cause__ or cause.__context__
    return Raised(type(error).__name__, code[1] if code else "", message[:300], from_torch)


def _comes_from_torch(error: BaseException) -> bool:
    """Whether torch's Python raised it, or compiled code did: a RuntimeError that no `raise` statement made."""
    last = error.__traceback__
    while last is not None and last.tb_next is not None:
        last = last.tb_next
    if last is None:
        return False
    code = last.tb_frame.f_code
    by_statement = dis.opname[code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
    return f"{os.sep}torch{os.sep}" in code.co_filename or (isinstance(error, RuntimeError) and not by_statement)


def _after_write(paddle: Any, call: Call, side: str, expected: list[Array | None]) -> str:
    """What backward does once the first input or output has had 1 added in place, which changes no gradient."""
    run = _Run(paddle, call, writable=True)
    run.execute()
    written = run.inputs[0] if side == "input" else run.tracked[0]
    written.add_(paddle.to_tensor(np.ones(written.shape), _dtype(written)))
    try:
        gradients = run.backward()
    except Exception as error:
        return f"raises {type(error).__name__}"
    return "works" if repr(gradients) == repr(expected) else "gives another gradient"


def observe(paddle: Any, call: Call) -> Outcome:
    """Run a call with `paddle` as the package."""
    warnings.simplefilter("ignore")
    try:
        run = _Run(paddle, call)
        before = [run.record(tensor) for tensor in run.inputs]
    except Exception as error:
        return Outcome(
            skipped=f"could not build the inputs ({traceback.format_exception_only(error)[-1][:90].strip()})"
        )
    try:
        result = run.execute()
        outcome = Outcome(result=run.record(result))
        after = [run.record(tensor) for tensor in run.inputs]
    except Exception as error:
        return Outcome(error=_raised(error))
    outcome.changed_inputs = {at: new for at, new in enumerate(after) if repr(new) != repr(before[at])}
    if not (run.inputs and run.outputs):
        return outcome

    def attempt(check: str, probe: Callable[[], Any]) -> Any:
        try:
            return probe()
        except AttributeError as error:
            outcome.unavailable.append(f"{check} ({str(error)[:90]})")
        except Exception:  # The write itself was refused, which says nothing about the op.
            return None

    outcome.returns_input = run.outputs[0] is run.inputs[0]
    if run.tracked and run.differentiable:
        try:
            outcome.gradients = run.backward()
        except Exception as error:
            outcome.gradients = _raised(error)
    # Paddle saves a copy of a non-contiguous input, so that a write goes unnoticed there by accident.
    plain = not (call.random or "transpose" in call.inputs[0].then or 0 in run.inputs[0].shape)
    if plain and isinstance(outcome.gradients, list) and any(each and each.values for each in outcome.gradients):
        for side in ("input", "output"):
            probe = functools.partial(_after_write, paddle, call, side, outcome.gradients)
            if verdict := attempt("backward after a write", probe):
                outcome.after_write[side] = verdict
    if 0 not in run.outputs[0].shape and 0 not in run.inputs[0].shape:
        outcome.shares_memory = attempt("shared memory", run.shares_memory)
    return outcome


def answer_all(paddle: Any, calls: Sequence[Call]) -> list[Outcome]:
    """Real Paddle's outcomes. Each call runs twice, in different children and on differently filled fresh memory."""
    library = ctypes.CDLL(None)

    def run(filler: int, call: Call) -> Outcome:
        if sys.platform == "linux":
            library.mallopt(_M_PERTURB, filler)
        paddle.seed(filler)
        return observe(paddle, call)

    first = map_forked(functools.partial(run, 0xBE), calls, batch=500)
    survivors = [at for at, outcome in enumerate(first) if outcome is not None][::-1]
    second = map_forked(functools.partial(run, 0x3C), [calls[at] for at in survivors], batch=500)
    answers = [Outcome(skipped="crashed or hung")] * len(calls)
    for at, again in zip(survivors, second):
        if again is not None:
            answers[at] = again if repr(again) == repr(first[at]) else Outcome(skipped="gave two different answers")
    return answers
