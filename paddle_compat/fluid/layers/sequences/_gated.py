"""LSTM and GRU layers that make their own parameters."""

from __future__ import annotations

from typing import Any

from .... import tensor as ops
from ...._core import errors
from ...._ir.variable import Variable
from ...._ops import lod
from ...._ops.lod.gated import Projection
from ...._optypes.kernels.legacy import recurrent
from ....static.nn import fc
from ....static.nn._building import Builder, building, known_size

__all__ = ["dynamic_gru", "dynamic_lstm", "dynamic_lstmp", "gru_unit", "lstm", "lstm_unit"]


def _check_width(input: Variable, width: int) -> None:
    if not isinstance(input, Variable):
        raise TypeError(f"input must be a Variable, but received {type(input).__name__}")
    if input.ndim != 2 or input.shape[1] not in (-1, width):
        raise errors.invalid_argument(f"The input must be projected to [rows, {width}], but is {list(input.shape)}.")


def _lstm_bias(layer: Builder, attr: Any, size: int, use_peepholes: bool, dtype: Any) -> Any:
    if attr is False:
        raise AssertionError("This LSTM always has a bias: bias_attr cannot be False.")
    return layer.create_parameter(attr, [1, (7 if use_peepholes else 4) * size], dtype, is_bias=True)


def dynamic_lstm(
    input: Variable,
    size: int,
    h_0: Variable | None = None,
    c_0: Variable | None = None,
    param_attr: Any = None,
    bias_attr: Any = None,
    use_peepholes: bool = True,
    is_reverse: bool = False,
    gate_activation: str = "sigmoid",
    cell_activation: str = "tanh",
    candidate_activation: str = "tanh",
    dtype: Any = "float32",
    name: str | None = None,
) -> tuple[Variable, ...]:
    """The hidden and cell states along each sequence. The input is projected already: `size` is 4 hidden sizes."""
    hidden, activations = size // 4, (gate_activation, cell_activation, candidate_activation)
    _check_width(input, 4 * hidden)
    with building("lstm", name) as layer:
        weight = layer.create_parameter(param_attr, [hidden, 4 * hidden], dtype)
        bias = _lstm_bias(layer, bias_attr, hidden, use_peepholes, dtype)
        return tuple(map(layer.named, lod.dynamic_lstm(input, weight, bias, (h_0, c_0), is_reverse, activations, None)))


def dynamic_lstmp(
    input: Variable,
    size: int,
    proj_size: int,
    param_attr: Any = None,
    bias_attr: Any = None,
    use_peepholes: bool = True,
    is_reverse: bool = False,
    gate_activation: str = "sigmoid",
    cell_activation: str = "tanh",
    candidate_activation: str = "tanh",
    proj_activation: str = "tanh",
    dtype: Any = "float32",
    name: str | None = None,
    h_0: Variable | None = None,
    c_0: Variable | None = None,
    cell_clip: float | None = None,
    proj_clip: float | None = None,
) -> tuple[Variable, ...]:
    """`dynamic_lstm` with the hidden state projected to `proj_size` at every step."""
    hidden, activations = size // 4, (gate_activation, cell_activation, candidate_activation)
    _check_width(input, 4 * hidden)
    if min(cell_clip or 0, proj_clip or 0) < 0:
        raise AssertionError(f"cell_clip and proj_clip cannot be negative, but are {cell_clip} and {proj_clip}.")
    if proj_activation not in ("identity", cell_activation):
        errors.warn(f"As in Paddle 1.8, dynamic_lstmp applies {cell_activation} instead of {proj_activation}.")
    with building("lstmp", name) as layer:
        weight = layer.create_parameter(param_attr, [proj_size, 4 * hidden], dtype)
        down = layer.create_parameter(param_attr, [hidden, proj_size], dtype)
        bias = _lstm_bias(layer, bias_attr, hidden, use_peepholes, dtype)
        projection = Projection(down, proj_activation, cell_clip or 0, proj_clip or 0)
        states = lod.dynamic_lstm(input, weight, bias, (h_0, c_0), is_reverse, activations, projection)
        return tuple(map(layer.named, states))


def _gru_parameters(layer: Builder, input: Variable, size: int, param_attr: Any, bias_attr: Any) -> tuple[Any, Any]:
    _check_width(input, 3 * size)
    weight = layer.create_parameter(param_attr, [size, 3 * size], input.dtype)
    return weight, layer.create_parameter(bias_attr, [1, 3 * size], input.dtype, is_bias=True)


def dynamic_gru(
    input: Variable,
    size: int,
    param_attr: Any = None,
    bias_attr: Any = None,
    is_reverse: bool = False,
    gate_activation: str = "sigmoid",
    candidate_activation: str = "tanh",
    h_0: Variable | None = None,
    origin_mode: bool = False,
) -> Variable:
    """The hidden states along each sequence, from an input that is projected to `3 * size` already."""
    with building("gru") as layer:
        parameters = _gru_parameters(layer, input, size, param_attr, bias_attr)
        activations = (gate_activation, candidate_activation)
        return layer.named(lod.dynamic_gru(input, *parameters, h_0, is_reverse, activations, origin_mode))


def gru_unit(
    input: Variable,
    hidden: Variable,
    size: int,
    param_attr: Any = None,
    bias_attr: Any = None,
    activation: str = "tanh",
    gate_activation: str = "sigmoid",
    origin_mode: bool = False,
) -> tuple[Variable, Variable, Variable]:
    """One GRU step: the new state, the state after the reset gate, and the gates. `size` is 3 hidden sizes."""
    with building("gru_unit") as layer:
        parameters = _gru_parameters(layer, input, size // 3, param_attr, bias_attr)
        results = lod.gru_unit(input, *parameters, hidden, (gate_activation, activation), origin_mode)
        return tuple(map(layer.named, results[::-1]))[::-1]


def lstm_unit(
    x_t: Variable,
    hidden_t_prev: Variable,
    cell_t_prev: Variable,
    forget_bias: float = 0.0,
    param_attr: Any = None,
    bias_attr: Any = None,
    name: str | None = None,
) -> tuple[Variable, Variable]:
    """One LSTM step, with its own input projection: the new hidden and cell states."""
    if {x_t.ndim, hidden_t_prev.ndim, cell_t_prev.ndim} != {2} or hidden_t_prev.shape[1] != cell_t_prev.shape[1]:
        raise ValueError("lstm_unit takes three 2-D variables, and both states must be equally wide.")
    gates = fc(ops.concat([x_t, hidden_t_prev], 1), 4 * known_size(cell_t_prev, 1), 1, param_attr, bias_attr)
    with building("lstm_unit", name) as layer:
        cell, hidden = map(layer.named, recurrent.lstm_unit(gates, cell_t_prev, forget_bias=forget_bias))
        return hidden, cell


def lstm(
    input: Variable,
    init_h: Variable,
    init_c: Variable,
    max_len: int,
    hidden_size: int,
    num_layers: int,
    dropout_prob: float = 0.0,
    is_bidirec: bool = False,
    is_test: bool = False,
    name: str | None = None,
    default_initializer: Any = None,
    seed: int = -1,
) -> tuple[Variable, Variable, Variable]:
    """Stacked LSTMs on `[time, batch, features]`: the outputs and the last states. The weight is cuDNN's."""
    directions = 1 + is_bidirec
    widths = known_size(input, -1) + hidden_size * directions * (num_layers - 1)
    count = 4 * hidden_size * directions * (widths + (hidden_size + 2) * num_layers)
    with building("cudnn_lstm", name) as layer:
        flat = layer.create_parameter(None, [count], input.dtype, default_initializer=default_initializer)
        how: dict[str, Any] = {"dropout_prob": dropout_prob, "is_bidirec": is_bidirec, "is_test": is_test}
        sizes: dict[str, Any] = {"hidden_size": hidden_size, "num_layers": num_layers}
        out, hidden, cell = map(
            layer.named, recurrent.cudnn_lstm(input, init_h, init_c, flat, None, None, **how, **sizes)
        )
        return out, hidden, cell
