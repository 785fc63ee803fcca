"""Builds and trains programs, in real Paddle 1.8 or 2.x or in this package."""

from __future__ import annotations

import importlib
import os
import pickle
import signal
import tempfile
from typing import Any

import numpy as np

STEPS = 3
_RANDOM = np.random.RandomState(0)
FEED = {
    "x": _RANDOM.randn(4, 6).astype("float32"),
    "image": _RANDOM.randn(4, 2, 4, 4).astype("float32"),
    "label": np.array([[0], [2], [1], [2]], "int64"),
}


def _static(paddle: Any) -> Any:
    if paddle.__version__.startswith("1"):
        return importlib.import_module("paddle.fluid")
    paddle.enable_static()
    return paddle.static


def _place(paddle: Any) -> Any:
    return getattr(paddle, "CPUPlace", None) or _static(paddle).CPUPlace


def _stored(program: Any) -> list[str]:
    return sorted(one.name for one in program.list_vars() if one.persistable and "TENSOR" in str(one.type))


def _train(paddle: Any, program: Any, state: dict[str, Any], loss: str) -> dict[str, Any]:
    static, place = _static(paddle), _place(paddle)()
    scope, block = static.Scope(), program.global_block()
    for name in _stored(program):
        dtype, values = state[name]
        scope.var(name).get_tensor().set(np.array(values, dtype).reshape(block.var(name).shape), place)
    feed, executor = {name: FEED[name] for name in FEED if block.has_var(name)}, static.Executor(place)
    losses = [float(np.sum(executor.run(program, feed, [loss], scope=scope)[0])) for _ in range(STEPS)]
    last = {name: np.array(scope.find_var(name).get_tensor()).ravel().tolist() for name in _stored(program)}
    return {"losses": losses, **last}


def _start(paddle: Any, startup: Any) -> dict[str, Any]:
    static = _static(paddle)
    scope = static.Scope()
    static.Executor(_place(paddle)()).run(startup, scope=scope)
    arrays = {name: np.array(scope.find_var(name).get_tensor()) for name in _stored(startup)}
    return {name: (str(array.dtype), array.tolist()) for name, array in arrays.items()}


def build(paddle: Any, model: str, optimizer: str, given: dict[str, Any]) -> dict[str, Any]:
    """Make the program in which `optimizer` minimizes the mean square of `model`, and train it from the given state."""
    static = _static(paddle)
    main, startup = static.Program(), static.Program()
    startup.random_seed = 1
    names = {"paddle": paddle, "np": np}
    if paddle.__version__.startswith("1"):
        names.update(fluid=static, L=static.layers, O=static.optimizer)
        unique_name, tensors, layers = static.unique_name, static.layers, static.layers
    else:
        names.update(nn=paddle.nn, F=paddle.nn.functional, L=static.nn, O=paddle.optimizer)
        unique_name, tensors, layers = paddle.utils.unique_name, paddle, static.nn
    with static.program_guard(main, startup), unique_name.guard():
        for name, array in FEED.items():
            names[name] = static.data(name, [-1, *array.shape[1:]], str(array.dtype))
        names.update(h=layers.fc(names["x"], 3), g=layers.fc(names["x"], 3), c=layers.conv2d(names["image"], 4, 1))
        count = len(main.global_block().ops)
        result = eval(model, names)
        types = [op.type for op in main.global_block().ops[count:]]
        loss = tensors.mean(tensors.square(result + 0.5))
        eval(optimizer, names).minimize(loss)
    state = {**_start(paddle, startup), **given}
    files = {"main": main.desc.serialize_to_string(), "startup": startup.desc.serialize_to_string()}
    facts = {"types": types, "name": result.name, "loss": loss.name, "state": state}
    return {**files, **facts, "trained": _train(paddle, main, state, loss.name)}


def resume(paddle: Any, built: dict[str, Any]) -> dict[str, Any]:
    """Train the program in the bytes of `build`. Its startup program must run too."""
    main, startup = (_static(paddle).Program.parse_from_string(built[name]) for name in ("main", "startup"))
    return _train(paddle, main, {**_start(paddle, startup), **built["state"]}, built["loss"])


def attempt(paddle: Any, function: str, *arguments: Any) -> Any:
    """The result, or the error as text."""
    try:
        return globals()[function](paddle, *arguments)
    except Exception as error:
        return f"{type(error).__name__}: {' '.join(str(error).split())[-300:]}"


def answer_all(paddle: Any, questions: list[Any]) -> list[Any]:
    """Each in a process of its own, since a wrong program can crash Paddle."""
    answers = []
    for question in questions:
        with tempfile.TemporaryFile() as file:
            child = os.fork()
            if child == 0:
                for fatal in (signal.SIGSEGV, signal.SIGABRT, signal.SIGFPE):
                    signal.signal(fatal, signal.SIG_DFL)
                signal.alarm(120)
                pickle.dump(attempt(paddle, *question), file)
                file.flush()
                os._exit(0)
            has_crashed = os.waitpid(child, 0)[1]
            file.seek(0)
            answers.append("It crashed." if has_crashed else pickle.load(file))
    return answers
