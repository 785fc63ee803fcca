"""The side of `layers.py` that runs on each Paddle, back to 1.8 on Python 3.7: what each of the given calls costs.

A call makes its inputs with the methods of `Inputs`. Those parts of it are evaluated once, and are not timed.
"""

from __future__ import annotations

import ast
import ctypes
import json
import math
import multiprocessing
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import paddle

IS_FLUID = paddle.__version__.startswith("1.")
M_MMAP_THRESHOLD = -3  # From <malloc.h>.


class Inputs:
    """Seeded tensors. `f` and `sequences` have a gradient."""

    def __init__(self) -> None:
        self._rng = np.random.RandomState(0)
        self._leaves: list[Any] = []
        self._feed: dict[str, Any] = {}

    def once(self, value: Any) -> Any:
        return value

    def t(self, array: Any, dtype: str = "float32", lengths: Any = None, grad: bool = False) -> Any:
        array = np.ascontiguousarray(array, dtype)
        if IS_FLUID:
            name, lod = f"input_{len(self._feed)}", [] if lengths is None else [list(map(int, lengths))]
            tensor = paddle.fluid.data(name, [-1, *array.shape[1:]] if lod else array.shape, dtype, len(lod))
            self._feed[name] = paddle.fluid.create_lod_tensor(array, lod, paddle.fluid.CPUPlace()) if lod else array
        else:
            tensor = paddle.to_tensor(array)
        tensor.stop_gradient = not grad
        self._leaves += [tensor] * grad
        return tensor

    def _uniform(self, *shape: int) -> Any:
        return self._rng.randint(0, 2**24, shape, "int32").astype("float32") / 2**24

    def f(self, *shape: int, low: float = -2, high: float = 2) -> Any:
        return self.t(self._uniform(*shape) * (high - low) + low, grad=True)

    def c(self, *shape: int, low: float = 0, high: float = 1, power: int = 1) -> Any:
        """Constants. A high power leaves few that are far from 0, as in a detector's scores."""
        return self.t(self._uniform(*shape) ** power * (high - low) + low)

    def i(self, high: int, *shape: int, low: int = 0, dtype: str = "int64") -> Any:
        return self.t(self._rng.randint(low, high, shape), dtype)

    def full(self, value: Any, count: int, dtype: str = "int32") -> Any:
        return self.t([value] * count, dtype)

    def boxes(self, *shape: int, side: float = 800, each: int = 0) -> Any:
        """Boxes in an image of that side. With `each`, they are sequences of that length."""
        corners = self._uniform(*shape, 2) * 0.7
        found = np.concatenate([corners, corners + 0.02 + self._uniform(*shape, 2) * 0.25], -1) * side
        return self.t(found, lengths=[each] * (shape[0] // each) if each else None)

    def sequences(self, count: int, longest: int, *shape: int, high: int = 0, dtype: str = "int64") -> Any:
        """Floats, or integers below `high`. The same count and longest length give the same lengths."""
        lengths = np.random.RandomState(0).randint(longest // 4 + 1, longest + 1, count)
        if high:
            return self.t(self._rng.randint(0, high, (lengths.sum(), *shape)), dtype, lengths)
        return self.t(self._uniform(lengths.sum(), *shape) - 0.5, lengths=lengths, grad=True)

    def coo(self, entries: int, *shape: int, channels: int = 0, grad: bool = True) -> Any:
        keys = np.unique(self._rng.randint(0, np.prod(shape), entries))
        dense = [channels] if channels else []
        indices, values = np.stack(np.unravel_index(keys, shape)), self._uniform(len(keys), *dense)
        tensor = paddle.sparse.sparse_coo_tensor(indices, values, [*shape, *dense])
        tensor.stop_gradient = not grad
        self._leaves += [tensor] * grad
        return tensor

    def csr(self, entries: int, *shape: int) -> Any:
        return self.coo(entries, *shape, grad=False).to_sparse_csr()

    def optimizer(self, name: str, count: int, size: int, **options: Any) -> Any:
        """An optimizer of `count` parameters that have their gradients."""
        weights = [paddle.create_parameter([size], "float32") for _ in range(count)]
        paddle.add_n([(weight * self.c(size)).sum() for weight in weights]).backward()
        return getattr(paddle.optimizer, name)(learning_rate=0.001, parameters=weights, **options)


def prepared(call: str, names: dict[str, Any], inputs: Inputs) -> Any:
    """The call's code, with a name for each of its inputs."""
    names.update({name: getattr(inputs, name) for name in vars(Inputs) if name[0] != "_"})

    class Hoist(ast.NodeTransformer):
        def visit_Call(self, node: ast.Call) -> Any:
            if getattr(node.func, "id", "") not in vars(Inputs):
                return self.generic_visit(node)
            name = f"input_{len(names)}"
            names[name] = eval(compile(ast.Expression(node), call, "eval"), names)
            return ast.copy_location(ast.Name(name, ast.Load()), node)

    return compile(Hoist().visit(ast.parse(call, mode="eval")), call, "eval")


def first(result: Any) -> Any:
    return first(result[0]) if isinstance(result, (list, tuple)) else result


def eager_steps(call: str, names: dict[str, Any]) -> dict[str, Any]:
    inputs = Inputs()
    code = prepared(call, names, inputs)

    def both() -> None:
        result = first(eval(code, names))
        (result.values() if result.is_sparse() else result).backward()
        for leaf in inputs._leaves:
            leaf.clear_gradient(False)

    forward = {"forward": paddle.no_grad()(lambda: eval(code, names))}
    return {**forward, "backward": both} if inputs._leaves else forward


def static_steps(call: str, names: dict[str, Any]) -> dict[str, Any]:
    fluid, inputs = paddle.fluid, Inputs()
    result = first(eval(prepared(call, names, inputs), names))
    program, executor = fluid.default_main_program(), fluid.Executor(fluid.CPUPlace())
    runs = {"forward": (program.clone(), [result.name])}
    if inputs._leaves:
        wanted = inputs._leaves + program.all_parameters()
        gradients = fluid.gradients(fluid.layers.reduce_sum(result), wanted)
        runs["backward"] = program, [one for one in gradients if one is not None]
    executor.run(fluid.default_startup_program())
    return {
        name: lambda run=run: executor.run(run[0], inputs._feed, run[1], return_numpy=False, use_program_cache=True)
        for name, run in runs.items()
    }


def megabytes(field: str) -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def apart(function: Callable[..., dict[str, float]], *arguments: Any) -> dict[str, float]:
    """Call in a process of its own, which leaves no blocks in an allocator and may crash."""
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()
    child = context.Process(target=lambda: theirs.send(function(*arguments)))
    child.start()
    child.join()
    return ours.recv() if ours.poll() else {"forward": math.inf}


def added_memory(step: Callable[[], Any]) -> dict[str, float]:
    """The peak above the inputs, without the pages of code, and with malloc returning each large block at once."""
    if IS_FLUID and paddle.__name__ == "paddle":  # Paddle 1 otherwise hands out pieces of a pool of 500 MB.
        paddle.fluid.core.globals()["FLAGS_use_system_allocator"] = True
    glibc = ctypes.CDLL(None)
    glibc.mallopt(M_MMAP_THRESHOLD, 1 << 17)
    glibc.malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")  # The peak starts again from here.
    before = megabytes("RssAnon")
    step()
    return {"memory": megabytes("VmHWM") - megabytes("RssFile") - before}


def seconds(step: Callable[[], Any]) -> float:
    times: list[float] = []
    while len(times) < 10 and sum(times) < (0.3 if len(times) < 2 else 0.07):
        start = time.process_time()
        step()
        times.append(time.process_time() - start)
    return min(times)


def costs(call: str, names: dict[str, Any]) -> dict[str, float]:
    """The seconds of the forward pass and of both passes, and the memory that the longer of the two adds."""
    steps = (static_steps if IS_FLUID else eager_steps)(call, names)
    memory = apart(added_memory, steps.get("backward", steps["forward"]))
    return {**{name: seconds(step) for name, step in steps.items()}, **memory}


def modules() -> dict[str, Any]:
    if IS_FLUID:
        return {"fluid": paddle.fluid, "L": paddle.fluid.layers}
    named = {name: getattr(paddle, name) for name in ("nn", "sparse", "geometric", "signal", "metric", "text")}
    return {**named, "F": paddle.nn.functional, "V": paddle.vision.ops, "SF": paddle.sparse.nn.functional}


if __name__ == "__main__":
    if IS_FLUID:  # Paddle 1 fills its pool for the first tensor. Here that happens once for all calls.
        paddle.fluid.create_lod_tensor(np.zeros([1, 1], "float32"), [[1]], paddle.fluid.CPUPlace())
    shared = {"paddle": paddle, "np": np, **modules()}
    figures = {
        f"{what} {n} {call}": figure
        for n, call in json.loads(sys.argv[1])
        for what, figure in apart(costs, call, {**shared, "n": n}).items()
    }
    print(json.dumps(figures))
