"""Running any cell over a sequence, step by step."""

from __future__ import annotations

from typing import Any

from .... import tensor
from ...._ir.variable import Variable
from ....utils import flatten, map_structure, pack_sequence_as
from ..._layer import Layer
from ._looping import record_loop
from .cells import first_leaf, size_along

__all__ = ["RNN", "BiRNN"]


def choose_samples(condition: Any, chosen: Any, otherwise: Any) -> Any:
    """`where` over two nests, for a condition on their leading axes."""

    def choose(first: Any, second: Any) -> Any:
        spread = condition
        for _ in range(first.ndim - condition.ndim):
            spread = tensor.unsqueeze(spread, -1)
        return tensor.where(spread, first, second)

    return map_structure(choose, chosen, otherwise)


def rnn(
    cell: Any,
    inputs: Any,
    initial_states: Any = None,
    sequence_length: Any = None,
    time_major: bool = False,
    is_reverse: bool = False,
    **kwargs: Any,
) -> tuple[Any, Any]:
    """The cell's outputs at all steps, and its final states. Past a sample's length its states stay as they are."""
    axis = 0 if time_major else 1
    if initial_states is None:
        initial_states = cell.get_initial_states(batch_ref=inputs, batch_dim_idx=1 - axis)
    lengths = None if sequence_length is None else tensor.flatten(sequence_length).astype("int64")

    def step(time: Any, step_inputs: Any, states: Any) -> tuple[Any, Any]:
        outputs, new_states = cell(step_inputs, states, **kwargs)
        return outputs, new_states if lengths is None else choose_samples(lengths > time, new_states, states)

    if isinstance(leaf := first_leaf(inputs), Variable) and leaf._sizes[axis] < 0:
        return _recorded_steps(step, inputs, initial_states, axis, is_reverse)
    slices = list(enumerate(zip(*(tensor.unbind(leaf, axis) for leaf in flatten(inputs)))))
    states, outputs = initial_states, [None] * len(slices)
    for time, leaves in reversed(slices) if is_reverse else slices:
        outputs[time], states = step(time, pack_sequence_as(inputs, leaves), states)
    return map_structure(lambda *steps: tensor.stack(steps, axis), *outputs), states


def _recorded_steps(step: Any, inputs: Any, states: Any, axis: int, is_reverse: bool) -> tuple[Any, Any]:
    count = size_along(first_leaf(inputs), axis).astype("int64")

    def nth_step(n: Any, states: Any) -> Any:
        time = count - 1 - n if is_reverse else n
        return step(time, map_structure(lambda x: tensor.index_select(x, time, axis).squeeze(axis), inputs), states)

    outputs, states = record_loop(lambda n, _: n < count, nth_step, states)
    return map_structure(lambda x: tensor.moveaxis(tensor.flip(x, 0) if is_reverse else x, 0, axis), outputs), states


def birnn(
    cell_fw: Any,
    cell_bw: Any,
    inputs: Any,
    initial_states: Any = None,
    sequence_length: Any = None,
    time_major: bool = False,
    **kwargs: Any,
) -> tuple[Any, tuple[Any, Any]]:
    """`rnn` in both directions, with the outputs joined along the last axis."""
    states_fw, states_bw = (None, None) if initial_states is None else initial_states
    outputs_fw, states_fw = rnn(cell_fw, inputs, states_fw, sequence_length, time_major, False, **kwargs)
    outputs_bw, states_bw = rnn(cell_bw, inputs, states_bw, sequence_length, time_major, True, **kwargs)
    return map_structure(lambda *both: tensor.concat(both, -1), outputs_fw, outputs_bw), (states_fw, states_bw)


class RNN(Layer):
    """Runs a cell over a sequence."""

    def __init__(self, cell: Any, is_reverse: bool = False, time_major: bool = False) -> None:
        super().__init__()
        self.cell, self.is_reverse, self.time_major = cell, is_reverse, time_major

    def forward(self, inputs: Any, initial_states: Any = None, sequence_length: Any = None, **kwargs: Any) -> Any:
        return rnn(self.cell, inputs, initial_states, sequence_length, self.time_major, self.is_reverse, **kwargs)


class BiRNN(Layer):
    """Runs one cell forwards and one backwards over a sequence."""

    def __init__(self, cell_fw: Any, cell_bw: Any, time_major: bool = False) -> None:
        super().__init__()
        if cell_fw.input_size != cell_bw.input_size:
            raise ValueError(f"The cells' input sizes differ: {cell_fw.input_size} and {cell_bw.input_size}")
        self.cell_fw, self.cell_bw, self.time_major = cell_fw, cell_bw, time_major

    def forward(self, inputs: Any, initial_states: Any = None, sequence_length: Any = None, **kwargs: Any) -> Any:
        if isinstance(initial_states, (list, tuple)) and len(initial_states) != 2:
            raise AssertionError(f"initial_states must hold the states of 2 cells, but holds {len(initial_states)}")
        return birnn(self.cell_fw, self.cell_bw, inputs, initial_states, sequence_length, self.time_major, **kwargs)
