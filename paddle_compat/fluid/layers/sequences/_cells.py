"""Recurrent cells that make their parameters at their first step, and the loop that runs one."""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import Any

from .... import tensor as ops
from ....base.data_feeder import check_dtype, check_variable_and_dtype
from ....nn import functional as F
from ....nn._layers.sequence.cells import RNNCellBase, first_leaf, size_along
from ....nn._layers.sequence.stepping import choose_samples
from ....utils import flatten, map_structure, pack_sequence_as
from ._stepped import StaticRNN
from ._units import BasicGRUUnit, BasicLSTMUnit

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


_FLOATS = ["float32", "float64"]


def _check_floats(cell: RNNCell, *values: Any) -> None:
    for value in values:
        check_variable_and_dtype(value, "inputs and states", _FLOATS, type(cell).__name__)


class GRUCell(RNNCell):
    """A GRU. Its state is its output."""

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
        check_dtype(dtype, "dtype", _FLOATS, "GRUCell")
        self.hidden_size = hidden_size
        self.gru_unit = BasicGRUUnit(name, hidden_size, param_attr, bias_attr, gate_activation, activation, dtype)

    def call(self, inputs: Any, states: Any) -> tuple[Any, Any]:  # type: ignore[override]
        _check_floats(self, inputs, states)
        hidden = self.gru_unit(inputs, states)
        return hidden, hidden

    @property
    def state_shape(self) -> Any:
        return [self.hidden_size]


class LSTMCell(RNNCell):
    """An LSTM. Its states are `[hidden, cell]`."""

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
        check_dtype(dtype, "dtype", _FLOATS, "LSTMCell")
        self.hidden_size = hidden_size
        options = gate_activation, activation, forget_bias, dtype
        self.lstm_unit = BasicLSTMUnit(name, hidden_size, param_attr, bias_attr, *options)

    def call(self, inputs: Any, states: Any) -> tuple[Any, Any]:  # type: ignore[override]
        _check_floats(self, inputs, *states)
        hidden, cell = self.lstm_unit(inputs, *states)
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
