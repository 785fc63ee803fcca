"""Stacks of the built-in cells, which run as one fused op."""

from __future__ import annotations

import functools
from typing import Any

from .... import tensor
from ...._core.tensor import Tensor
from ...._ops import dense
from ...._ops.sequence import recurrent
from ....utils import flatten
from ..._containers import LayerList
from .cells import GRUCell, LSTMCell, SimpleRNNCell
from .stepping import RNN, BiRNN

__all__ = ["GRU", "LSTM", "SimpleRNN"]

_WEIGHTS = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")


def split_states(states: Any, bidirectional: bool = False, state_components: int = 1) -> list[Any]:
    """Stacked states as those of each layer."""
    cells = tensor.unstack(states) if state_components == 1 else list(zip(*map(tensor.unstack, states)))
    return list(zip(cells[::2], cells[1::2])) if bidirectional else cells


def concat_states(states: Any, bidirectional: bool = False, state_components: int = 1) -> Any:
    """The states of each layer, stacked: the inverse of `split_states`."""
    leaves = flatten(states)
    stacked = tuple(tensor.stack(leaves[first::state_components]) for first in range(state_components))
    return stacked[0] if state_components == 1 else stacked


class RNNBase(LayerList):
    """Layers of one kind of cell. Each weight is in the state dict twice: as `weight_ih_l0` and under its cell."""

    def __init__(
        self,
        mode: str,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        direction: str = "forward",
        time_major: bool = False,
        dropout: float = 0.0,
        weight_ih_attr: Any = None,
        weight_hh_attr: Any = None,
        bias_ih_attr: Any = None,
        bias_hh_attr: Any = None,
        proj_size: int = 0,
    ) -> None:
        super().__init__()
        if direction not in ("forward", "bidirect", "bidirectional"):
            raise ValueError(f"direction must be 'forward', 'bidirect' or 'bidirectional', but received {direction!r}")
        kinds: dict[str, Any] = {
            "LSTM": functools.partial(LSTMCell, proj_size=proj_size),
            "GRU": GRUCell,
            "RNN_TANH": SimpleRNNCell,
            "RNN_RELU": functools.partial(SimpleRNNCell, activation="relu"),
        }
        if mode not in kinds:
            raise ValueError(f"mode must be one of {list(kinds)}, but received {mode!r}")
        self.mode, self.input_size, self.hidden_size, self.dropout = mode, input_size, hidden_size, dropout
        self.num_directions, self.time_major = 1 if direction == "forward" else 2, time_major
        self.num_layers, self.state_components, self.proj_size = num_layers, 2 if mode == "LSTM" else 1, proj_size
        self.could_use_cudnn = not proj_size

        attrs = dict(zip(_WEIGHTS, (weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr)))
        cell = functools.partial(kinds[mode], **{f"{weight}_attr": attr for weight, attr in attrs.items()})
        for layer in range(num_layers):
            size = self.num_directions * (proj_size or hidden_size) if layer else input_size
            cells = [cell(size, hidden_size) for _ in range(self.num_directions)]
            self.append(RNN(cells[0], False, time_major) if len(cells) == 1 else BiRNN(cells[0], cells[1], time_major))

        # Names go to the parameters in order, even where a projection shifts them: saved files have them so.
        names = [
            f"{weight}_l{layer}{suffix}"
            for layer in range(num_layers)
            for suffix in ("", "_reverse")[: self.num_directions]
            for weight, attr in attrs.items()
            if attr is not False
        ]
        for name, parameter in zip(names, self.parameters()):
            setattr(self, name, parameter)
        self.flatten_parameters()

    def flatten_parameters(self) -> None:
        """Collect the weights for the fused op. As in Paddle, call it again after replacing a parameter."""
        cells = [cell for layer in self for cell in layer.children()]
        weights = self.parameters(include_sublayers=False)
        if self.proj_size or len(weights) != len(cells) * len(_WEIGHTS):
            weights = [getattr(cell, weight) for cell in cells for weight in _WEIGHTS]
        matrices = [weight for position, weight in enumerate(weights) if position % 4 < 2]
        biases = [weight for position, weight in enumerate(weights) if position % 4 >= 2]
        self._all_weights = [*matrices, *biases, *(cell.weight_ho for cell in cells if self.proj_size)]
        if self.could_use_cudnn and all(isinstance(weight, Tensor) for weight in self._all_weights):
            held = [weight._node for weight in self._all_weights]
            recurrent.lay_out_for_cudnn(held, self.mode, self.num_layers, self.num_directions == 2)

    def _after_conversion(self) -> None:
        self.flatten_parameters()

    def forward(self, inputs: Any, initial_states: Any = None, sequence_length: Any = None) -> tuple[Any, Any]:
        # With a projection Paddle steps through the cells, whose outputs past a sample's length are not 0.
        if not self.could_use_cudnn and (sequence_length is not None or not self.proj_size):
            return self._step_by_step(inputs, initial_states, sequence_length)
        outputs, states = recurrent.rnn(
            inputs,
            self._all_weights,
            None if initial_states is None else flatten(initial_states),
            sequence_length,
            self.mode,
            self.num_layers,
            self.num_directions == 2,
            self.dropout,
            self.time_major,
            self.training,
        )
        return outputs, states[0] if len(states) == 1 else tuple(states)

    def _step_by_step(self, inputs: Any, initial_states: Any, sequence_length: Any) -> tuple[Any, Any]:
        layout = self.num_directions == 2, self.state_components
        states = [None] * self.num_layers if initial_states is None else split_states(initial_states, *layout)
        for depth, layer in enumerate(self):
            if depth:
                inputs = dense.dropout(inputs, self.dropout, training=self.training)
            inputs, states[depth] = layer(inputs, states[depth], sequence_length)
        return inputs, concat_states(states, *layout)

    def extra_repr(self) -> str:
        usual = {"num_layers": 1, "time_major": False, "dropout": 0}
        unusual = [f"{name}={getattr(self, name)}" for name, value in usual.items() if getattr(self, name) != value]
        return ", ".join([str(self.input_size), str(self.hidden_size), *unusual])


class SimpleRNN(RNNBase):
    """Layers of Elman cells. Gives the last layer's outputs and the final states, as [cells, batch, size]."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        direction: str = "forward",
        time_major: bool = False,
        dropout: float = 0.0,
        activation: str = "tanh",
        weight_ih_attr: Any = None,
        weight_hh_attr: Any = None,
        bias_ih_attr: Any = None,
        bias_hh_attr: Any = None,
        name: str | None = None,
    ) -> None:
        if activation not in ("tanh", "relu"):
            raise ValueError(f"activation must be 'tanh' or 'relu', but received {activation!r}")
        mode, attrs = f"RNN_{activation.upper()}", (weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr)
        super().__init__(mode, input_size, hidden_size, num_layers, direction, time_major, dropout, *attrs)
        self.activation = activation


class LSTM(RNNBase):
    """Layers of LSTM cells. Gives the last layer's outputs and the final `(h, c)`."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        direction: str = "forward",
        time_major: bool = False,
        dropout: float = 0.0,
        weight_ih_attr: Any = None,
        weight_hh_attr: Any = None,
        bias_ih_attr: Any = None,
        bias_hh_attr: Any = None,
        proj_size: int = 0,
        name: str | None = None,
    ) -> None:
        if isinstance(proj_size, str):  # Older releases have the name in this place.
            proj_size = 0
        attrs = weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr
        super().__init__("LSTM", input_size, hidden_size, num_layers, direction, time_major, dropout, *attrs, proj_size)


class GRU(RNNBase):
    """Layers of gated recurrent units. Gives the last layer's outputs and the final states."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        direction: str = "forward",
        time_major: bool = False,
        dropout: float = 0.0,
        weight_ih_attr: Any = None,
        weight_hh_attr: Any = None,
        bias_ih_attr: Any = None,
        bias_hh_attr: Any = None,
        name: str | None = None,
    ) -> None:
        attrs = weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr
        super().__init__("GRU", input_size, hidden_size, num_layers, direction, time_major, dropout, *attrs)
