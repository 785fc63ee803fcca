"""Turns a running script into Events, through what every release of Paddle has in common."""

from __future__ import annotations

import builtins
import contextlib
import functools
import itertools
import os
import random
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import ModuleType
from typing import Any

import numpy as np

from .recording import Event, Value
from .rewriting import WATCHER, WatchedFiles

# The calls whose NumPy arrays come from Paddle. Other arrays may hold such things as timings.
_GIVE_ARRAYS = ("run", "copy_to_cpu", "gradient", "train_batch", "eval_batch", "predict_batch")
# The two sides may run the user's code in these in another order, in another thread, or not at all.
_UNSEEN = """grad fluid.dygraph.grad jit.save summary flops jit.StaticFunction.__call__
    jit.dy2static.program_translator.StaticFunction.__call__"""
_LONG = 64
# About eight steps of float32.
_PERTURBATION = 1e-6


class Stop(BaseException):
    """Ends the script early."""


def _own_numbers(tensor: Any) -> tuple[str, Any]:
    """A tensor's dtype, by NumPy's name, and its elements."""
    if isinstance(tensor, np.ndarray):
        return tensor.dtype.name, tensor
    is_sparse = any(getattr(tensor, kind, bool)() for kind in ("is_sparse", "is_selected_rows", "_is_sparse"))
    if is_sparse or not getattr(tensor, "_is_initialized", lambda: True)():
        return "", None
    array = np.asarray(tensor.numpy() if hasattr(tensor, "numpy") else tensor)
    if array.dtype == np.uint16:  # How Paddle hands over bfloat16.
        return "bfloat16", (array.astype(np.uint32) << 16).view(np.float32)
    return array.dtype.name, array


class _Batches:
    """An iterator of a DataLoader that reports its batches. Paddle reads the dataset ahead, in a thread."""

    def __init__(self, watcher: Watcher, batches: Any) -> None:
        self._watcher, self._batches = watcher, batches

    def __iter__(self) -> _Batches:
        return self

    def __len__(self) -> int:
        return len(self._batches)

    def __next__(self) -> Any:
        with self._watcher.unseen():
            batch = next(self._batches)
        self._watcher.report("batch", "DataLoader", self._watcher.tensors_in(batch))
        return batch

    next = __next__


class Watcher:
    """Calls `sink` with each Event of the main thread."""

    def __init__(self, files: WatchedFiles, sink: Any, settings: dict[str, Any]) -> None:
        self._files, self._sink, self._steps = files, sink, settings["steps"]
        self._searches_all = settings.get("searches_all")  # A recording says which containers it has.
        self._perturbed: set[str] | None = set() if settings.get("perturbs") else None
        self._thread = os.getpid(), threading.get_ident()
        self._paddle: Any = None
        self._tensor_types: Any = ()
        self._layer_types: Any = ()
        self._step = self._muted = self._inside_ready_made = 0
        self._last_output: Any = None
        self._last_backward = ""
        self._known_weights: set[str] = set()

    def _is_on(self) -> bool:
        return not self._muted and self._thread == (os.getpid(), threading.get_ident())

    @contextlib.contextmanager
    def unseen(self) -> Iterator[None]:
        """Report nothing for a while."""
        counts = int(threading.get_ident() == self._thread[1])
        self._muted += counts
        try:
            yield
        finally:
            self._muted -= counts

    def _place(self) -> str:
        return self._files.place(traceback.walk_stack(sys._getframe()))

    def tensors_in(self, value: Any, arrays: bool = False) -> list[tuple[str, Any]]:
        """The tensors in a result, with no names. A long container is searched if one of its first items has any."""
        if isinstance(value, self._tensor_types) or (arrays and isinstance(value, np.ndarray)):
            return [("", value)] if not isinstance(value, np.ndarray) or value.dtype.kind in "biufc" else []
        if not isinstance(value, (list, tuple, dict)) or (len(value) > _LONG and not self._searches_all):
            return []
        found: list[tuple[str, Any]] = []
        for count, part in enumerate(value.values() if isinstance(value, dict) else value):
            if not found and len(value) > _LONG and count == 8:
                break
            found += self.tensors_in(part, arrays) if part is not value else []
        return found

    def report(self, kind: str, label: str, tensors: Sequence[tuple[str, Any]], place: str = "") -> None:
        """Send an event, unless it has no tensors."""
        if tensors and self._is_on():
            values = [Value(name, *_own_numbers(tensor), tensor) for name, tensor in tensors]
            self._sink(Event(kind, label, place or self._place(), self._step, values))

    def see(self, value: Any, label: str, place: str) -> Any:
        """What the rewritten code calls with each result."""
        if self._muted:  # First and plain, because Paddle's tracer runs this too.
            return value
        if self._is_on():
            is_reported, self._last_output = value is self._last_output, None
            if isinstance(value, self._layer_types) and hasattr(value, "_parameters"):
                self._first_sight(self._named(value.parameters()))
            elif not is_reported:
                self.report("op", label, self.tensors_in(value, label.rpartition(".")[2] in _GIVE_ARRAYS), place)
        return value

    def see_written(self, value: Any, label: str, place: str) -> None:
        """What it calls after an assignment to an item."""
        if isinstance(value, self._tensor_types):
            self.see(value, label, place)

    def _find(self, paths: str) -> dict[Any, tuple[Any, str]]:
        """Each of these names that this Paddle has, with its owner and attribute."""
        found = {}
        for path in paths.split():
            *owners, name = path.split(".")
            with contextlib.suppress(AttributeError):
                owner = functools.reduce(getattr, owners, self._paddle)
                found[getattr(owner, name)] = owner, name
        return found

    def _patch(self, owner: Any, name: str, around: Callable[..., Any]) -> None:
        original = getattr(owner, name, None)
        if original is None or getattr(original, "_is_watched", False):
            return

        @functools.wraps(original)
        def watched(*args: Any, **kwargs: Any) -> Any:
            call = functools.partial(original, *args, **kwargs)
            return around(call, *args[:1]) if not self._muted and self._is_on() else call()

        vars(watched)["_is_watched"] = True
        setattr(owner, name, watched)

    def attach(self) -> None:
        """What it calls after each import: the script may set Paddle's variables before it imports Paddle."""
        if self._paddle is not None or "paddle" not in sys.modules:
            return
        paddle = self._paddle = sys.modules["paddle"]
        is_ours = paddle.__name__ == "paddle_compat"
        if not is_ours and paddle.__version__.startswith("1."):
            __import__("paddle.fluid")
        self._tensor_types = tuple(self._find("Tensor fluid.core.VarBase"))
        self._layer_types = tuple(self._find("nn.Layer fluid.dygraph.Layer"))
        self._sequential = tuple(self._find("nn.Sequential fluid.dygraph.Sequential"))
        for classes, name, around in [
            ("nn.Layer fluid.dygraph.Layer", "__call__", self._around_layer),
            ("Tensor fluid.core.VarBase", "backward", self._around_backward),
            ("optimizer.Optimizer fluid.optimizer.Optimizer", "__init__", self._around_new_optimizer),
            ("io.DataLoader", "__iter__", self._around_loader),
            ("io.DataLoader", "__call__", self._around_loader),
            ("static.Executor fluid.Executor", "run", self._around_run),
        ]:
            for owner in self._find(classes):
                self._patch(owner, name, around)
        for owner, name in self._find(_UNSEEN).values():
            self._patch(owner, name, self._around_unseen)
        getattr(paddle, "seed", bool)(0)
        has_gpu = any(is_built() for is_built in self._find("is_compiled_with_cuda"))
        self._sink.begin({"version": paddle.__version__, "is_ours": is_ours, "has_gpu": has_gpu})

    def _around_unseen(self, call: Callable[[], Any], *_: Any) -> Any:
        with self.unseen():
            return call()

    def _around_loader(self, call: Callable[[], Any], _: Any) -> _Batches:
        return _Batches(self, self._around_unseen(call))

    def _around_backward(self, call: Callable[[], Any], _: Any) -> Any:
        self._last_backward = self._place()
        return self._around_unseen(call)

    def _first_sight(self, weights: Iterable[tuple[str, Any]]) -> None:
        new = [(name, weight) for name, weight in weights if name not in self._known_weights]
        self._known_weights.update(name for name, _ in new)
        self.report("initial", "weights", new)

    def _perturb(self, weights: Iterable[tuple[str, Any]]) -> None:
        """Change each weight's last digits, at its first use: until then the script may load other values."""
        for name, weight in weights if self._perturbed is not None else ():
            dtype, array = _own_numbers(weight)
            if dtype == "float32" and self._perturbed is not None and name not in self._perturbed:
                self._perturbed.add(name)
                noise = np.random.RandomState(len(self._perturbed)).standard_normal(array.shape)
                array = np.array(array * (1 + _PERTURBATION * noise), dtype)
                weight.set_value(array) if hasattr(weight, "set_value") else weight.set(array, weight._place())

    def _named(self, parameters: Iterable[Any]) -> list[tuple[str, Any]]:
        return [(one.name, one) for one in parameters if isinstance(one, self._tensor_types)]

    def _around_layer(self, call: Callable[[], Any], layer: Any) -> Any:
        # Which of its sublayers a ready-made layer calls is its own affair.
        is_ready_made = type(layer).forward.__module__.partition(".")[0] in ("paddle", "paddle_compat")
        hides = int(is_ready_made and not isinstance(layer, self._sequential))
        if self._inside_ready_made:
            return call()
        weights = self._named(layer.parameters())
        self._first_sight(weights)
        self._perturb(weights)
        self._inside_ready_made += hides
        try:
            output = call()
        finally:
            self._inside_ready_made -= hides
        name = layer.full_name()
        self.report("layer", type(layer).__name__, [(name, tensor) for _, tensor in self.tensors_in(output)])
        self._last_output = output
        return output

    def _around_new_optimizer(self, call: Callable[[], Any], optimizer: Any) -> Any:
        for name in ("step", "minimize"):  # On the final class, since any subclass may have its own.
            self._patch(type(optimizer), name, self._around_update)
        return call()

    def _around_update(self, call: Callable[[], Any], optimizer: Any) -> Any:
        listed = getattr(optimizer, "_parameter_list", None) or []
        groups = [one["params"] if isinstance(one, dict) else [one] for one in listed]
        weights = self._named(one for group in groups for one in group if not one.stop_gradient)
        if not weights:  # It adds ops to a static program.
            return self._around_unseen(call)
        self._first_sight(weights)
        gradients = [(name, one._grad_ivar()) for name, one in weights]
        self.report("gradient", "backward", [pair for pair in gradients if pair[1] is not None], self._last_backward)
        result = self._around_unseen(call)
        self.report("weight", type(optimizer).__name__, weights)
        self._next_step()
        return result

    def _static_weights(self, given: dict[str, Any]) -> list[tuple[str, Any]]:
        (default,) = list(self._find("static.default_main_program fluid.default_main_program"))[:1]
        (global_scope,) = list(self._find("static.global_scope fluid.global_scope"))[:1]
        program, scope = given.get("program") or default(), given.get("scope") or global_scope()
        program = getattr(program, "_program", program)
        if not (given.get("feed") and hasattr(program, "global_block")):
            return []
        names = sorted(one.name for one in program.global_block().all_parameters())
        return [(name, scope.find_var(name).get_tensor()) for name in names if scope.find_var(name) is not None]

    def _around_run(self, call: Any, _: Any) -> Any:
        given = dict(zip("self program feed fetch_list feed_name fetch_name scope".split(), call.args), **call.keywords)
        weights = self._static_weights(given)
        self._first_sight(weights)
        self._perturb(weights)
        result = self._last_output = self._around_unseen(call)
        self.report("op", "Executor.run", self.tensors_in(result, arrays=True))
        self.report("weight", "Executor.run", self._static_weights(given))
        if given.get("feed"):
            self._next_step()
        return result

    def _next_step(self) -> None:
        self._step += 1
        if self._step == self._steps:
            raise Stop


def _pin(owner: Any, name: str) -> None:
    """Where a script asks for a seed from the system, as by `random.seed(None)`, give it 1, 2, 3 and so on."""
    original, seeds = getattr(owner, name), itertools.count(1)

    @functools.wraps(original)
    def pinned(*args: Any, **kwargs: Any) -> Any:
        is_open = all(given is None for given in (*args, *kwargs.values()))
        return original(next(seeds)) if is_open else original(*args, **kwargs)

    setattr(owner, name, pinned)


def run(argv: Sequence[str], files: WatchedFiles, sink: Any, settings: dict[str, Any]) -> None:
    """Run the script `argv[0]` as `__main__`, seeded, up to its end or for the `steps` of the settings."""
    script = os.path.abspath(argv[0])
    setattr(builtins, WATCHER, Watcher(files, sink, settings))
    sys.meta_path.insert(0, files)
    sys.argv[:], sys.path[0] = argv, os.path.dirname(os.path.realpath(script))
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = script
    random.seed(0)
    np.random.seed(0)
    for owner, name in ((random, "seed"), (np.random, "seed"), (np.random, "default_rng")):
        _pin(owner, name)
    try:
        exec(files.compile(script), vars(module))
    except Stop:
        pass
    except SystemExit as ending:
        if ending.code:
            raise
