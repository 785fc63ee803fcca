"""Stacks of the basic recurrent units, run over padded sequences."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from .... import tensor as ops
from ...._core import nested
from ....nn import functional as F
from ....nn._layers.sequence.cells import size_along
from ....nn._layers.sequence.stepping import choose_samples
from ... import layers
from ...layers.sequences._cells import swap_batch_and_time
from ...layers.sequences._units import BasicGRUUnit, BasicLSTMUnit, with_suffix

__all__ = ["BasicGRUUnit", "BasicLSTMUnit", "basic_gru", "basic_lstm"]


def _histories(unit: Any, inputs: Any, first_states: Sequence[Any], is_running: Any) -> list[Any]:
    """Each state after every step. Past a sample's length its states stay as they are."""
    loop = layers.StaticRNN()
    with loop.step():
        states = [loop.memory(state) for state in first_states]
        following = nested.as_list(unit(loop.step_input(inputs), *states))
        if is_running is not None:
            following = choose_samples(loop.step_input(is_running), following, states)
        for memory, value in zip(states, following):
            loop.update_memory(memory, value)
        loop.output(*following)
    return nested.as_list(loop())


def _stack(
    units: Sequence[Sequence[Any]],
    input: Any,
    first_states: Sequence[Any],
    sequence_length: Any,
    batch_first: bool,
    between: Callable[[Any], Any],
) -> tuple[Any, ...]:
    """`units` has the layers of each direction. The two directions meet only after their last layers."""
    steps = swap_batch_and_time(input) if batch_first else input
    size, is_running = units[0][0]._hidden_size, None
    if sequence_length is not None:
        is_running = swap_batch_and_time(F.sequence_mask(ops.flatten(sequence_length), size_along(steps, 0), "bool"))
    zeros = layers.fill_constant_batch_size_like(steps, [-1, size], steps.dtype, 0.0, input_dim_idx=1)
    starts = [one if one is None else ops.reshape(one, [len(units[0]), len(units), -1, size]) for one in first_states]
    outputs, last = [], {}
    for direction, layered in enumerate(units):

        def in_order(x: Any, is_reversed: bool = bool(direction)) -> Any:
            return ops.flip(x, 0) if is_reversed and x is not None else x

        hidden = in_order(steps)
        for depth, unit in enumerate(layered):
            states = [zeros if one is None else one[depth, direction] for one in starts]
            histories = _histories(unit, hidden, states, in_order(is_running))
            hidden, last[depth, direction] = between(histories[0]), [history[-1] for history in histories]
        outputs.append(in_order(hidden))
    output = ops.concat(outputs, 2)
    last_states = [ops.stack(list(kind)) for kind in zip(*(last[key] for key in sorted(last)))]
    return swap_batch_and_time(output) if batch_first else output, *last_states


def _directions(name: str, bidirectional: bool) -> list[tuple[str, str]]:
    return [(f"{name}_layers", "fw"), (f"{name}_reverse_layers", "bw")][: 1 + bool(bidirectional)]


def _dropping(probability: float | None, implementation: str) -> Callable[[Any], Any]:
    return lambda x: layers.dropout(x, probability, dropout_implementation=implementation) if probability else x


def basic_gru(
    input: Any,
    init_hidden: Any,
    hidden_size: int,
    num_layers: int = 1,
    sequence_length: Any = None,
    dropout_prob: float | None = 0.0,
    bidirectional: bool = False,
    batch_first: bool = True,
    param_attr: Any = None,
    bias_attr: Any = None,
    gate_activation: Callable[[Any], Any] | None = None,
    activation: Callable[[Any], Any] | None = None,
    dtype: Any = "float32",
    name: str = "basic_gru",
) -> tuple[Any, ...]:
    """The last layer's output at each step, and the last hidden state of each layer and direction."""

    def unit(scope: str, way: str, depth: int) -> BasicGRUUnit:
        attrs = with_suffix(param_attr, f"_{way}_w_{depth}"), with_suffix(bias_attr, f"_{way}_b_{depth}")
        return BasicGRUUnit(f"{scope}_{depth}", hidden_size, *attrs, gate_activation, activation, dtype)

    units = [[unit(*direction, depth) for depth in range(num_layers)] for direction in _directions(name, bidirectional)]
    dropout = _dropping(dropout_prob, "downgrade_in_infer")
    return _stack(units, input, [init_hidden], sequence_length, batch_first, dropout)


def basic_lstm(
    input: Any,
    init_hidden: Any,
    init_cell: Any,
    hidden_size: int,
    num_layers: int = 1,
    sequence_length: Any = None,
    dropout_prob: float | None = 0.0,
    bidirectional: bool = False,
    batch_first: bool = True,
    param_attr: Any = None,
    bias_attr: Any = None,
    gate_activation: Callable[[Any], Any] | None = None,
    activation: Callable[[Any], Any] | None = None,
    forget_bias: float = 1.0,
    dtype: Any = "float32",
    name: str = "basic_lstm",
) -> tuple[Any, ...]:
    """The last layer's output at each step, and the last hidden and cell states of each layer and direction."""

    def unit(scope: str, way: str, depth: int) -> BasicLSTMUnit:
        weight, bias = with_suffix(param_attr, f"_{way}_w_{depth}"), with_suffix(bias_attr, f"_{way}_b_{depth}")
        if way == "bw" and not getattr(bias_attr, "name", None):
            bias = param_attr  # A slip of Paddle's, which decides the names in its checkpoints.
        options = gate_activation, activation, forget_bias, dtype
        return BasicLSTMUnit(f"{scope}_{depth}", hidden_size, weight, bias, *options)

    units = [[unit(*direction, depth) for depth in range(num_layers)] for direction in _directions(name, bidirectional)]
    states = [init_hidden, None if init_hidden is None else init_cell]
    return _stack(units, input, states, sequence_length, batch_first, _dropping(dropout_prob, "upscale_in_train"))
