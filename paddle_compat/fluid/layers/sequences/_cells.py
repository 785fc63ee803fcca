"""Recurrent cells that make their parameters at their first step, and the loop that runs one."""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import Any

from .... import tensor as ops
from ...._core import errors, names
from ....nn import functional as F
from ....nn._layers.sequence.cells import RNNCellBase, first_leaf, size_along
from ....nn._layers.sequence.stepping import choose_samples
from ....nn._parameters import LayerHelper
from ....static.nn._building import known_size
from ....utils import flatten, map_structure, pack_sequence_as
from ._stepped import StaticRNN

__all__ = ["GRUCell", "LSTMCell", "RNNCell", "rnn"]


class RNNCell:
    """The base of cells. `call(inputs, states)` gives the outputs and the new states."""

    state_shape = RNNCellBase.state_shape
    state_dtype = RNNCellBase.state_dtype

    def call(self, inputs: Any, states: Any, **kwargs: Any) -> tuple[Any, Any]:
        """One step."""
        raise NotImplementedError("This cell must define call().")

    def __call__(self, inputs: Any, states: Any, **kwargs: Any) -> tuple[Any, Any]:
        return self.call(inputs, states, **kwargs)

    def get_initial_states(
        self, batch_ref: Any, shape: Any = None, dtype: Any = "float32", init_value: float = 0, batch_dim_idx: int = 0
    ) -> Any:
        """States full of `init_value`, with the batch size of `batch_ref` before the sizes in `shape`."""
        return RNNCellBase.get_initial_states(self, batch_ref, shape, dtype, init_value, batch_dim_idx)  # type: ignore[arg-type]


class _GatedCell(RNNCell):
    """A cell whose gates are linear in the input and a state, side by side."""

    _unit: str  # A part of each parameter's name.

    def __init__(
        self,
        hidden_size: int,
        param_attr: Any = None,
        bias_attr: Any = None,
        gate_activation: Callable[[Any], Any] | None = None,
        activation: Callable[[Any], Any] | None = None,
        dtype: Any = "float32",
        name: str = "GRUCell",
    ) -> None:
        self.hidden_size = hidden_size
        self._gate, self._squash = gate_activation or ops.sigmoid, activation or ops.tanh
        self._attrs, self._dtype = (param_attr, bias_attr), dtype
        self._helper = LayerHelper(names.generate(f"{name}/{self._unit}"))
        self._layers: list[tuple[Any, Any]] = []

    def _build(self, inputs: Any, **gates: int) -> None:
        """One weight and bias for each keyword, which has its number of gates and ends any name that is given."""
        rows, widths = known_size(inputs, -1) + self.hidden_size, [n * self.hidden_size for n in gates.values()]

        def create(attr: Any, part: str, shape: list[int]) -> Any:
            if len(gates) > 1 and getattr(attr, "name", None):
                attr = copy.copy(attr)
                attr.name += f"_{part}"
            return self._helper.create_parameter(attr, shape, self._dtype, is_bias=len(shape) == 1)

        weights = [create(self._attrs[0], part, [rows, width]) for part, width in zip(gates, widths)]
        biases = [create(self._attrs[1], part, [width]) for part, width in zip(gates, widths)]
        self._layers = list(zip(weights, biases))

    def _linear(self, number: int, inputs: Any, state: Any) -> Any:
        return F.linear(ops.concat([inputs, state], 1), *self._layers[number])


class GRUCell(_GatedCell):
    """A GRU. Its state is its output."""

    _unit = "BasicGRUUnit"

    def call(self, inputs: Any, states: Any) -> tuple[Any, Any]:  # type: ignore[override]
        if not self._layers:
            self._build(inputs, gate=2, candidate=1)
        reset, update = ops.split(self._gate(self._linear(0, inputs, states)), 2, 1)
        hidden = update * states + (1 - update) * self._squash(self._linear(1, inputs, reset * states))
        return hidden, hidden

    @property
    def state_shape(self) -> Any:
        return [self.hidden_size]


class LSTMCell(_GatedCell):
    """An LSTM. Its states are `[hidden, cell]`."""

    _unit = "BasicLSTMUnit"

    def __init__(
        self,
        hidden_size: int,
        param_attr: Any = None,
        bias_attr: Any = None,
        gate_activation: Callable[[Any], Any] | None = None,
        activation: Callable[[Any], Any] | None = None,
        forget_bias: float = 1.0,
        dtype: Any = "float32",
        name: str = "LSTMCell",
    ) -> None:
        if any(
            given and getattr(given, "__name__", "") != usual
            for given, usual in ((gate_activation, "sigmoid"), (activation, "tanh"))
        ):
            errors.warn("As in Paddle 1.8, LSTMCell ignores its activations: it always uses sigmoid and tanh.")
        super().__init__(hidden_size, param_attr, bias_attr, None, None, dtype, name)
        self._forget_bias = forget_bias

    def call(self, inputs: Any, states: Any) -> tuple[Any, Any]:  # type: ignore[override]
        if not self._layers:
            self._build(inputs, all=4)
        hidden, cell = states
        admit, candidate, forget, emit = ops.split(self._linear(0, inputs, hidden), 4, 1)
        cell = cell * self._gate(forget + self._forget_bias) + self._gate(admit) * self._squash(candidate)
        hidden = self._squash(cell) * self._gate(emit)
        return hidden, [hidden, cell]

    @property
    def state_shape(self) -> Any:
        return [[self.hidden_size], [self.hidden_size]]


def swap_batch_and_time(x: Any) -> Any:
    return ops.transpose(x, [1, 0, *range(2, x.ndim)])


def rnn(
    cell: RNNCell,
    inputs: Any,
    initial_states: Any = None,
    sequence_length: Any = None,
    time_major: bool = False,
    is_reverse: bool = False,
    **kwargs: Any,
) -> tuple[Any, Any]:
    """The cell's outputs at all steps, and its final states. Past a sample's length its states stay as they are."""
    # Unlike nn.RNN this never unrolls: a cell that calls `fc` would get new parameters at every step.
    if initial_states is None:
        initial_states = cell.get_initial_states(batch_ref=inputs, batch_dim_idx=int(time_major))

    def in_order(x: Any) -> Any:
        return ops.flip(x, 0) if is_reverse else x

    def laid_out(x: Any) -> Any:
        return x if time_major else swap_batch_and_time(x)

    inputs = map_structure(lambda x: in_order(laid_out(x)), inputs)
    if sequence_length is not None:
        is_running = F.sequence_mask(ops.flatten(sequence_length), size_along(first_leaf(inputs), 0), "bool")
        is_running = in_order(swap_batch_and_time(is_running))
    loop = StaticRNN()
    with loop.step():
        states = map_structure(loop.memory, initial_states)
        outputs, following = cell.call(map_structure(loop.step_input, inputs), copy.copy(states), **kwargs)
        if sequence_length is not None:
            kept = choose_samples(loop.step_input(is_running), flatten(following), flatten(states))
            following = pack_sequence_as(following, kept)
        for memory, value in zip(flatten(states), flatten(following), strict=True):
            loop.update_memory(memory, value)
        loop.output(*flatten((outputs, following)))
    outputs, history = pack_sequence_as((outputs, following), flatten(loop()))
    return map_structure(lambda x: laid_out(in_order(x)), outputs), map_structure(lambda x: x[-1], history)
