"""What the cases are written with."""

import contextlib
import os

import numpy as np

import paddle.fluid as fluid
from paddle.fluid import dygraph as D
from paddle.fluid import layers as L

HERE = os.path.dirname(os.path.abspath(__file__))
CPU = fluid.CPUPlace()
CASES = {}


def rand(*shape, seed=0):
    return np.random.RandomState(seed).randn(*shape).astype("float32")


def given(*shape, seed=0, **options):
    return fluid.ParamAttr(initializer=fluid.initializer.NumpyArrayInitializer(rand(*shape, seed=seed)), **options)


def plain(value):
    """JSON data. An array becomes its dtype, its shape, and up to 12 elements from all over it."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    if isinstance(value, fluid.LoDTensor):
        return [plain(np.array(value)), value.lod()]
    value = value.numpy() if isinstance(value, fluid.core.VarBase) else value
    if isinstance(value, np.ndarray):
        picked = value.ravel()[np.linspace(0, value.size - 1, min(value.size, 12)).astype(int)]
        return [f"{value.dtype}{list(value.shape)}", *plain(picked.tolist())]
    value = value.item() if isinstance(value, np.generic) else value
    return float(f"{value:.6g}") if isinstance(value, float) else value


def result_of(name):
    programs = fluid.program_guard(fluid.Program(), fluid.Program())
    mode = D.guard(CPU) if name.startswith("dygraph") else contextlib.nullcontext()
    with programs, fluid.scope_guard(fluid.Scope()), fluid.unique_name.guard(), mode:
        return plain(CASES[name]())


def case(function):
    CASES[function.__name__] = function
    return function


def cases(prefix, run, table):
    CASES.update({f"{prefix} {name}": (lambda one=one: run(one)) for name, one in table.items()})


def started():
    executor = fluid.Executor(CPU)
    executor.run(fluid.default_startup_program())
    return executor


def stored():
    variables = [one.name for one in fluid.default_main_program().list_vars() if one.persistable]
    return {name: fluid.executor._fetch_var(name) for name in sorted(variables) if name not in ("feed", "fetch")}


def regression():
    hidden = L.fc(fluid.data("x", [None, 2]), 2, param_attr=given(2, 2), bias_attr=given(2, seed=1, learning_rate=0.5))
    return hidden, L.mean(L.square(hidden))


def ten_steps(executor=None):
    executor = executor or started()
    for step in range(10):
        executor.run(feed={"x": rand(3, 2, seed=step)})
    return stored()
