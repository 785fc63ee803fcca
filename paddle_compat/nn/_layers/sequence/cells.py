"""Recurrent cells, each of which takes one step."""

from __future__ import annotations

import math
from typing import Any

from .... import tensor
from ...._core.dtype import get_default_dtype
from ...._ops import activation as activations
from ....utils import flatten, is_sequence, map_structure
from ..._layer import Layer
from ...initializer import Constant, Uniform

__all__ = ["GRUCell", "LSTMCell", "RNNCellBase", "SimpleRNNCell"]


def size_along(x: Any, axis: int) -> Any:
    """A size as a number, or as a Variable where a static graph does not know it yet."""
    return x.shape[axis] if x.shape[axis] >= 0 else tensor.shape(x)[axis]


def first_leaf(nest: Any) -> Any:
    """The first tensor in nested lists, tuples and dicts."""
    return flatten(nest)[0]


class _Sizes:
    """One state's shape, as a leaf of a nest."""

    def __init__(self, sizes: Any) -> None:
        self.sizes = list(sizes)

    @classmethod
    def within(cls, nest: Any) -> Any:
        if isinstance(nest, dict):
            return {key: cls.within(value) for key, value in nest.items()}
        if not any(map(is_sequence, nest)):
            return cls(nest)
        parts = [cls.within(part) for part in nest]
        return nest._make(parts) if hasattr(nest, "_make") else type(nest)(parts)


class RNNCellBase(Layer):
    """The base of cells. `forward(inputs, states)` gives the outputs and the new states."""

    def get_initial_states(
        self, batch_ref: Any, shape: Any = None, dtype: Any = None, init_value: float = 0.0, batch_dim_idx: int = 0
    ) -> Any:
        """States full of `init_value`, with the batch size of `batch_ref` before the sizes in `shape`."""
        batch = size_along(first_leaf(batch_ref), batch_dim_idx)
        shapes = _Sizes.within(self.state_shape if shape is None else shape)
        try:
            dtype = self.state_dtype if dtype is None else dtype
        except NotImplementedError:
            dtype = get_default_dtype()
        if len(flatten(dtype)) == 1:
            dtype = map_structure(lambda _: first_leaf(dtype), shapes)

        def state(one: _Sizes, kind: Any) -> Any:
            return tensor.full([batch, *one.sizes[one.sizes[0] == -1 :]], init_value, kind)

        return map_structure(state, shapes, dtype)

    @property
    def state_shape(self) -> Any:
        """The shape of each state, without the batch."""
        raise NotImplementedError("This cell must define state_shape, or be given initial states.")

    @property
    def state_dtype(self) -> Any:
        """The dtype of each state. A cell that leaves it undefined gets the default one."""
        raise NotImplementedError("This cell does not define state_dtype.")


class _GatedCell(RNNCellBase):
    """The parameters that the three built-in cells have in common."""

    def _create_weights(self, gates: int, input_size: int, hidden_size: int, state_size: int, *attrs: Any) -> None:
        if hidden_size <= 0:
            raise ValueError(f"hidden_size must be above 0, but received {hidden_size}")
        self.input_size, self.hidden_size = input_size, hidden_size
        rows = gates * hidden_size
        self.weight_ih = self._create_weight([rows, input_size], attrs[0])
        self.weight_hh = self._create_weight([rows, state_size], attrs[1])
        self.bias_ih = self._create_weight([rows], attrs[2])
        self.bias_hh = self._create_weight([rows], attrs[3])

    def _create_weight(self, shape: list[int], attr: Any) -> Any:
        """With `attr=False`, the parameter is still there: a frozen bias of zeros, or a frozen weight of ones."""
        is_bias, bound = len(shape) == 1, 1 / math.sqrt(self.hidden_size)
        if attr is not False:
            return self.create_parameter(shape, attr, is_bias=is_bias, default_initializer=Uniform(-bound, bound))
        frozen = self.create_parameter(shape, None, is_bias=is_bias, default_initializer=Constant(float(not is_bias)))
        frozen.stop_gradient = True
        return frozen

    def _gate_inputs(self, inputs: Any, hidden: Any) -> tuple[Any, Any]:
        return _affine(inputs, self.weight_ih, self.bias_ih), _affine(hidden, self.weight_hh, self.bias_hh)

    @property
    def state_shape(self) -> Any:
        return (self.hidden_size,)

    def extra_repr(self) -> str:
        return f"{self.input_size}, {self.hidden_size}"


def _affine(x: Any, weight: Any, bias: Any) -> Any:
    product = tensor.matmul(x, weight, transpose_y=True)
    return product if bias is None else product + bias


class SimpleRNNCell(_GatedCell):
    """An Elman cell: `h = activation(W_ih x + b_ih + W_hh h + b_hh)`."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        activation: str = "tanh",
        weight_ih_attr: Any = None,
        weight_hh_attr: Any = None,
        bias_ih_attr: Any = None,
        bias_hh_attr: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__()
        attrs = weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr
        self._create_weights(1, input_size, hidden_size, hidden_size, *attrs)
        if activation not in ("tanh", "relu"):
            raise ValueError(f"activation must be 'tanh' or 'relu', but received {activation!r}")
        self.activation = activation
        self._activation_fn = tensor.tanh if activation == "tanh" else activations.relu

    def forward(self, inputs: Any, states: Any = None) -> tuple[Any, Any]:
        from_input, from_hidden = self._gate_inputs(
            inputs, self.get_initial_states(inputs) if states is None else states
        )
        hidden = self._activation_fn(from_input + from_hidden)
        return hidden, hidden

    def extra_repr(self) -> str:
        return super().extra_repr() + ("" if self.activation == "tanh" else f", activation={self.activation}")


class LSTMCell(_GatedCell):
    """A long short-term memory cell, whose states are `(h, c)`. With `proj_size`, `h` is projected to that size."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        weight_ih_attr: Any = None,
        weight_hh_attr: Any = None,
        bias_ih_attr: Any = None,
        bias_hh_attr: Any = None,
        proj_size: int = 0,
        name: str | None = None,
    ) -> None:
        super().__init__()
        if isinstance(proj_size, str):  # Older releases have the name in this place.
            proj_size = 0
        if hidden_size > 0 and not 0 <= proj_size < hidden_size:
            raise ValueError(f"proj_size must be in [0, hidden_size), but received {proj_size}")
        attrs = weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr
        self._create_weights(4, input_size, hidden_size, proj_size or hidden_size, *attrs)
        self.proj_size = proj_size
        if proj_size:
            self.weight_ho = self._create_weight([hidden_size, proj_size], weight_hh_attr)
        self._gate_activation, self._activation = tensor.sigmoid, tensor.tanh

    def forward(self, inputs: Any, states: Any = None) -> tuple[Any, tuple[Any, Any]]:
        hidden, memory = self.get_initial_states(inputs) if states is None else states
        from_input, from_hidden = self._gate_inputs(inputs, hidden)
        write, keep, candidate, read = tensor.split(from_input + from_hidden, 4, -1)
        memory = self._gate_activation(keep) * memory + self._gate_activation(write) * self._activation(candidate)
        hidden = self._gate_activation(read) * self._activation(memory)
        if self.proj_size:
            hidden = tensor.matmul(hidden, self.weight_ho)
        return hidden, (hidden, memory)

    @property
    def state_shape(self) -> Any:
        return (self.proj_size or self.hidden_size,), (self.hidden_size,)


class GRUCell(_GatedCell):
    """A gated recurrent unit."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        weight_ih_attr: Any = None,
        weight_hh_attr: Any = None,
        bias_ih_attr: Any = None,
        bias_hh_attr: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__()
        attrs = weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr
        self._create_weights(3, input_size, hidden_size, hidden_size, *attrs)
        self._gate_activation, self._activation = tensor.sigmoid, tensor.tanh

    def forward(self, inputs: Any, states: Any = None) -> tuple[Any, Any]:
        hidden = self.get_initial_states(inputs) if states is None else states
        from_input, from_hidden = (tensor.split(gates, 3, -1) for gates in self._gate_inputs(inputs, hidden))
        reset = self._gate_activation(from_input[0] + from_hidden[0])
        keep = self._gate_activation(from_input[1] + from_hidden[1])
        candidate = self._activation(from_input[2] + reset * from_hidden[2])
        hidden = (hidden - candidate) * keep + candidate
        return hidden, hidden
