"""Loads a model once, and runs it many times."""

from __future__ import annotations

import contextlib
import copy
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import torch

from .. import _passes, amp
from .._core import allocator, compiling, errors, mode, place
from .._core.tensor import Tensor, wrap
from .._formats import reading
from . import _handle
from ._config import Config
from ._kinds import PrecisionType

__all__ = ["Predictor", "PredictorPool", "create_predictor"]

_HALVES = {PrecisionType.Half: "float16", PrecisionType.Bfloat16: "bfloat16"}


@contextlib.contextmanager
def _using_threads(count: int | None) -> Iterator[None]:
    previous = torch.get_num_threads()
    if count is None or count == previous:
        yield
        return
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(previous)


def _find(handles: Mapping[str, _handle.Tensor], name: str, what: str) -> _handle.Tensor:
    if name not in handles:
        raise errors.precondition_not_met(f"The model has no {what} named {name!r}. It has: {', '.join(handles)}.")
    return handles[name]


class Predictor:
    """A loaded model. One thread uses it at a time, and `clone` makes another for the next."""

    def __init__(self, config: Config) -> None:
        if not isinstance(config, Config):
            raise TypeError(f"A predictor is made from a Config, but received {type(config).__name__}")
        self._config = Config(config)
        program, weights = config._sources()
        self._model = reading.read_program(program)
        self._model.set_training(False)
        self._weights = reading.read_weights(self._model, weights, config._device)
        self._config._buffers = None
        if config._answers["ir_optim"]:
            keeps_ops = config._precision in _HALVES or compiling.requested_backend() is not None
            self._model, self._weights = _passes.freeze(self._model, self._weights, config._device, keeps_ops)
        self._make_handles()
        allocator.keep_freed_memory()

    def _make_handles(self) -> None:
        model, device = self._model, self._config._device
        self._inputs = {one.name: _handle.Tensor(one.name, one._dtype, device) for one in model.inputs}
        self._outputs = {name: _handle.Tensor(name, one._dtype, device) for name, one in model.outputs}

    def get_input_names(self) -> list[str]:
        """The names of the inputs, in order."""
        return list(self._inputs)

    def get_output_names(self) -> list[str]:
        """The names of the outputs, in order."""
        return [name for name, _ in self._model.outputs]

    def get_input_handle(self, name: str) -> _handle.Tensor:
        """The handle that sets an input."""
        return _find(self._inputs, name, "input")

    def get_output_handle(self, name: str) -> _handle.Tensor:
        """The handle that reads an output."""
        return _find(self._outputs, name, "output")

    def _precision(self) -> contextlib.AbstractContextManager[Any]:
        config = self._config
        if config._precision not in _HALVES:
            return contextlib.nullcontext() if mode.current.cast is None else amp.auto_cast(False)
        return amp.auto_cast(
            True, config._low_precision_ops, config._full_precision_ops, dtype=_HALVES[config._precision]
        )

    def run(self, inputs: Sequence[Tensor] | None = None) -> list[Tensor] | None:
        """Run on the values in the handles, or on a list of Tensors, which gives a list of Tensors back."""
        if inputs is not None:
            if len(inputs) != len(self._inputs):
                raise errors.invalid_argument(f"The model takes {list(self._inputs)}, but got {len(inputs)} inputs.")
            names = [getattr(one, "name", None) for one in inputs]
            for name, value in zip(names if set(names) == self._inputs.keys() else self._inputs, inputs):
                self._inputs[str(name)].share_external_data(value)
        config, needed = self._config, self._model.plan().reads
        feed = {name: handle._tensor() for name, handle in self._inputs.items() if name in needed}
        with place.using(config._device), _using_threads(config._threads), self._precision(), torch.no_grad():
            results = self._model.run(feed, self._weights)
        for (name, variable), result in zip(self._model.outputs, results):
            if not isinstance(result, Tensor):
                raise errors.unimplemented(f"The output {name} is not a tensor, but {result!r}.")
            is_lowered = config._precision in _HALVES and variable._dtype == torch.float32
            handle = self._outputs[name]
            handle._set(result._t.float() if is_lowered and not config._has_low_precision_io else result._t)
            handle.set_lod(getattr(result, "_lod", ()))
        if inputs is None:
            return None
        values = [self._outputs[name]._tensor()._t for name in self.get_output_names()]
        return [wrap(value.clone(memory_format=torch.contiguous_format)) for value in values]

    def clone(self, stream: Any = None) -> Predictor:
        """A predictor that shares the weights and has its own handles."""
        twin = copy.copy(self)
        twin._make_handles()
        return twin

    def clear_intermediate_tensor(self) -> None:
        """Nothing to do: a run frees each value after its last use."""

    def try_shrink_memory(self) -> int:
        """Hand cached memory back, and return how many bytes of the GPU's that was."""
        allocator.return_freed_memory()
        if self._config._device.type != "cuda":
            return 0
        before = torch.cuda.memory_reserved(self._config._device)
        torch.cuda.empty_cache()
        return before - torch.cuda.memory_reserved(self._config._device)


def create_predictor(config: Config) -> Predictor:
    """Load the model that the Config names."""
    return Predictor(config)


class PredictorPool:
    """`size` predictors that share one copy of the weights, one for each thread."""

    def __init__(self, config: Config, size: int = 1) -> None:
        if size < 1:
            raise errors.invalid_argument(f"A pool needs at least one predictor, but size is {size}.")
        first = Predictor(config)
        self._predictors = [first, *(first.clone() for _ in range(size - 1))]

    def retrieve(self, index: int) -> Predictor:
        """The predictor with this number."""
        if not 0 <= index < len(self._predictors):
            raise errors.invalid_argument(f"The pool has {len(self._predictors)} predictors, and no number {index}.")
        return self._predictors[index]

    retrive = retrieve  # So Paddle 2 spells it.
