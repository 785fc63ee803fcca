"""Watches the script that this Python starts, so that the script itself is started just as its users start it.

It runs on both sides, on Python 3.7 too. What it writes holds no NumPy objects, which differ between NumPy releases.
"""

from __future__ import annotations

import atexit
import builtins
import functools
import importlib
import json
import os
import pickle
import random
import re
import runpy
import socket
import sys
import time
from collections.abc import Callable
from typing import Any

SETTINGS = json.loads(os.environ.pop("FOLLOW_SETTINGS", "{}"))  # Popped, so that child processes are left alone.
MOVEMENT_STEP = 3
FLAT_WEIGHTS = re.compile(r"(gru|lstm|simple_rnn)_\d+\.w_0")  # Paddle 2's second name for the memory of an RNN's cells.


class Watcher:
    """Notes each fetch and each loss, and how far the weights have moved after a few steps."""

    def __init__(self, paddle: Any) -> None:
        self.paddle, self.np, self.pid = paddle, importlib.import_module("numpy"), os.getpid()
        self.events: list[tuple[str, list[Any]]] = []
        self.first: dict[str, Any] = {}
        self.readers: dict[str, Callable[[], Any]] = {}
        self.given: dict[str, Any] | None = None
        self.steps = self.depth = 0
        self.times: list[float] = []
        if SETTINGS["weights"]:
            with open(SETTINGS["weights"], "rb") as file:
                self.given = pickle.load(file)["first"]

    def find(self, paths: str) -> list[Any]:
        found = []
        for path in paths.split():
            try:
                found.append(functools.reduce(getattr, path.split("."), self.paddle))
            except (AttributeError, ImportError):
                continue
        return list(dict.fromkeys(found))

    def patch(self, paths: str, name: str, around: Callable[..., Any]) -> None:
        for owner in self.find(paths):
            if hasattr(owner, name):
                setattr(owner, name, _wrapped(getattr(owner, name), around))

    def attach(self) -> None:
        self.patch("static.Executor fluid.Executor", "run", self.around_run)
        self.patch("static.Executor fluid.Executor", "train_from_dataset", self.around_dataset)
        if self.paddle.__version__.startswith("1."):
            self.patch("fluid.evaluator.ChunkEvaluator fluid.evaluator.EditDistance", "eval", self.unwatched)
        self.patch("nn.Layer fluid.dygraph.Layer", "__call__", self.around_layer)
        self.patch("Tensor fluid.core.VarBase", "backward", self.around_backward)
        if not SETTINGS["dropout"]:
            self.patch("fluid.layers", "dropout", lambda call, x, _=0, *rest, dropout_prob=0, **more: x * 1.0)
            self.patch("nn.functional", "dropout", lambda call, x, *rest, **more: x * 1.0)
            self.patch("nn.Dropout fluid.dygraph.Dropout", "forward", lambda call, layer, x: x * 1.0)
        random.seed(0)
        self.np.random.seed(0)
        getattr(self.paddle, "seed", bool)(0)
        atexit.register(self.write)
        if SETTINGS["prelude"]:
            runpy.run_path(SETTINGS["prelude"])

    def meet(self, name: str, read: Callable[[], Any], write: Callable[[Any], Any]) -> None:
        if name in self.first:
            return
        if self.given is not None and name in self.given and self.given[name][1] == read().shape:
            dtype, shape, data = self.given[name]
            nudge = 1 + SETTINGS["nudge"] * self.np.random.RandomState(0).standard_normal(shape)
            write(self.np.array(self.np.frombuffer(data, dtype).reshape(shape) * nudge, dtype))
        self.first[name], self.readers[name] = self.np.array(read()), read

    def meet_static(self, executor: Any, program: Any, scope: Any) -> None:
        static = self.find("fluid static")[0]
        program = getattr(program, "_program", program) or static.default_main_program()
        for parameter in program.global_block().all_parameters():
            held = (scope or static.global_scope()).find_var(parameter.name)
            slot = held and held.get_tensor()
            is_flat = len(parameter.shape) == 1 and FLAT_WEIGHTS.fullmatch(parameter.name)
            if held is not None and slot._is_initialized() and not is_flat:
                write = functools.partial(lambda slot, value: slot.set(value, executor.place), slot)
                self.meet(parameter.name, functools.partial(self.np.array, slot), write)

    def unwatched(self, call: Any, *args: Any, **kwargs: Any) -> Any:
        """What Paddle fetches for its own ends is not the script's."""
        self.depth += 1
        try:
            return call(*args, **kwargs)
        finally:
            self.depth -= 1

    def around_run(self, call: Any, executor: Any, *args: Any, **kwargs: Any) -> Any:
        given = dict(zip("program feed fetch_list feed_name fetch_name scope".split(), args), **kwargs)
        if self.depth:
            return call(executor, *args, **kwargs)
        if given.get("feed") or given.get("fetch_list"):  # Not before a second startup program, which draws anew.
            self.meet_static(executor, given.get("program"), given.get("scope"))
        results = self.unwatched(call, executor, *args, **kwargs)
        if results:
            self.step("fetch", results)
        return results

    def around_dataset(self, call: Any, executor: Any, program: Any = None, *args: Any, **kwargs: Any) -> None:
        self.meet_static(executor, program, kwargs.get("scope"))
        self.unwatched(call, executor, program, *args, **kwargs)
        self.note_movement()

    def around_layer(self, call: Any, layer: Any, *args: Any, **kwargs: Any) -> Any:
        if "_is_met" not in vars(layer):
            vars(layer)["_is_met"] = True
            for parameter in layer.parameters():
                if isinstance(parameter, tuple(self.find("Tensor fluid.core.VarBase"))):
                    self.meet(parameter.name, parameter.numpy, parameter.set_value)
        return call(layer, *args, **kwargs)

    def around_backward(self, call: Any, loss: Any, *args: Any, **kwargs: Any) -> Any:
        self.step("loss", [loss.numpy()])
        return call(loss, *args, **kwargs)

    def sampled(self, value: Any) -> tuple[tuple[int, ...], list[float]]:
        array = self.np.array(value[0] if isinstance(value, list) and value else value).astype("float64")
        return array.shape, array.ravel()[:: array.size // 256 + 1].tolist()

    def note_movement(self) -> None:
        moved = [self.sampled(self.readers[name]() - self.first[name])[1] for name in sorted(self.first)]
        self.events.append(("movement", [((), [number for part in moved for number in part])]))

    def step(self, kind: str, values: list[Any]) -> None:
        self.events.append((kind, [self.sampled(value) for value in values]))
        self.times.append(time.process_time())
        self.steps += 1
        if self.steps == MOVEMENT_STEP:
            self.note_movement()
        if self.steps == SETTINGS["steps"]:
            self.write()
            sys.stdout.flush()
            os._exit(0)  # Readers' threads would keep the process alive.

    def write(self) -> None:
        first = {name: (array.dtype.name, array.shape, array.tobytes()) for name, array in self.first.items()}
        seconds = time.process_time(), self.times[-1] - self.times[0] if self.times else 0.0
        recording = {"version": self.paddle.__version__, "first": first, "events": self.events, "seconds": seconds}
        if os.getpid() == self.pid:
            with open(SETTINGS["output"], "wb") as file:
                pickle.dump(recording, file, 4)


def _wrapped(original: Any, around: Callable[..., Any]) -> Any:
    return functools.wraps(original)(lambda *args, **kwargs: around(original, *args, **kwargs))


def _import_and_attach(name: str, *args: Any, **kwargs: Any) -> Any:
    if name.partition(".")[0] != "paddle":
        return _import(name, *args, **kwargs)
    builtins.__import__ = _import
    module = _import(name, *args, **kwargs)
    if sys.modules["paddle"].__version__.startswith("1."):
        importlib.import_module("paddle.fluid")
    Watcher(sys.modules["paddle"]).attach()
    return module


def _offline(*args: Any, **kwargs: Any) -> None:
    raise RuntimeError("A followed script may not use the network: give it generated data.")


if SETTINGS:
    _import, builtins.__import__ = builtins.__import__, _import_and_attach
    socket.getaddrinfo = _offline  # type: ignore[assignment]
