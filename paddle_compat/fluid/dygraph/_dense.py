"""Layers on vectors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ... import tensor as ops
from ..._core import errors, mode
from ..._ops import lod
from ...nn import functional as F
from ...nn._by_name import activate
from ...nn.initializer import Constant
from ...static.nn._dense import sloped
from ...static.nn._noise_contrast import nce_loss
from ..layers._activations import dropped
from ._layer import Layer

__all__ = ["NCE", "BilinearTensorProduct", "Dropout", "Embedding", "GRUUnit", "Linear", "PRelu"]


class Linear(Layer):
    """`act(input @ weight + bias)`."""

    def __init__(
        self,
        input_dim: int,
        output_dim: int,
        param_attr: Any = None,
        bias_attr: Any = None,
        act: str | None = None,
        dtype: Any = "float32",
    ) -> None:
        super().__init__(dtype=dtype)
        self._act = act
        self.weight = self.create_parameter([input_dim, output_dim], param_attr, dtype)
        self.bias = self.create_parameter([output_dim], bias_attr, dtype, is_bias=True)

    def forward(self, input: Any) -> Any:
        return activate(F.linear(input, self.weight, self.bias), self._act)


class Embedding(Layer):
    """The rows of a table of shape `size` at the ids. The row `padding_idx` reads as zeros."""

    def __init__(
        self,
        size: Sequence[int],
        is_sparse: bool = False,
        is_distributed: bool = False,
        padding_idx: int | None = None,
        param_attr: Any = None,
        dtype: Any = "float32",
    ) -> None:
        super().__init__(dtype=dtype)
        self._size, self._is_sparse, self._padding_idx = size, is_sparse, padding_idx
        self.weight = self.create_parameter(size, param_attr, dtype)

    def forward(self, input: Any) -> Any:
        return F.embedding(input, self.weight, self._padding_idx, sparse=self._is_sparse)


class Dropout(Layer):
    """Zeroes random elements in training. By default it is inference that rescales, by `1 - p`.

    `is_test` counts in a static program, and `eval()` in dygraph. A `seed` drops the same elements every time.
    """

    def __init__(
        self,
        p: float = 0.5,
        seed: int | None = None,
        dropout_implementation: str = "downgrade_in_infer",
        is_test: bool = False,
    ) -> None:
        super().__init__()
        if dropout_implementation not in ("downgrade_in_infer", "upscale_in_train") or not 0 <= p <= 1:
            raise AssertionError(
                "Dropout takes p in [0, 1] and 'downgrade_in_infer' or 'upscale_in_train', "
                f"but received {p} and {dropout_implementation!r}"
            )
        self._dropout_prob, self._seed, self._is_test = p, seed, is_test
        self._dropout_implementation = dropout_implementation

    def forward(self, input: Any) -> Any:
        training = self.training and not (self._is_test and mode.current.static)
        return dropped(input, self._dropout_prob, training, self._seed, self._dropout_implementation)


class PRelu(Layer):
    """A leaky ReLU with learnt slopes that start at 1: one for "all", or for each "channel" or "element"."""

    def __init__(
        self,
        mode: str,
        channel: int | None = None,
        input_shape: Sequence[int] | None = None,
        param_attr: Any = None,
        dtype: Any = "float32",
    ) -> None:
        super().__init__("prelu", dtype)
        shapes = {
            "all": [1],
            "channel": channel and [1, channel, 1, 1],
            "element": input_shape and [1, *input_shape[1:]],
        }
        if mode not in shapes:
            raise ValueError(f"mode must be 'all', 'channel' or 'element', but received {mode!r}")
        if not shapes[mode]:
            raise AssertionError("The mode 'channel' needs `channel`, and the mode 'element' needs `input_shape`.")
        self._mode = mode
        self.weight = self.create_parameter(shapes[mode], param_attr, dtype, default_initializer=Constant(1.0))

    def forward(self, input: Any) -> Any:
        return sloped(input, self.weight, self._mode)


class BilinearTensorProduct(Layer):
    """`act(x @ weight[i] @ y + bias[i])` for each row, and each of `output_dim` outputs."""

    def __init__(
        self,
        input1_dim: int,
        input2_dim: int,
        output_dim: int,
        name: str | None = None,
        act: str | None = None,
        param_attr: Any = None,
        bias_attr: Any = None,
        dtype: Any = "float32",
    ) -> None:
        super().__init__(dtype=dtype)
        self._act = act
        self.weight = self.create_parameter([output_dim, input1_dim, input2_dim], param_attr, dtype)
        self.bias = self.create_parameter([1, output_dim], bias_attr, dtype, is_bias=True)

    def forward(self, x: Any, y: Any) -> Any:
        return activate(F.bilinear(x, y, self.weight, self.bias), self._act)


class GRUUnit(Layer):
    """One step of a GRU, on an input that is already projected to `size`, three times the hidden width."""

    def __init__(
        self,
        size: int,
        param_attr: Any = None,
        bias_attr: Any = None,
        activation: str = "tanh",
        gate_activation: str = "sigmoid",
        origin_mode: bool = False,
        dtype: Any = "float32",
    ) -> None:
        super().__init__(dtype=dtype)
        if origin_mode:
            errors.warn("Paddle 1.8's dygraph GRUUnit ignores origin_mode, and so does this one.")
        self.activation, self.gate_activation = activation, gate_activation
        self.weight = self.create_parameter([size // 3, size // 3 * 3], param_attr, dtype)
        self.bias = self.create_parameter([1, size // 3 * 3], bias_attr, dtype, is_bias=True)

    def forward(self, input: Any, hidden: Any) -> tuple[Any, Any, Any]:
        """The new hidden state, the old one after the reset gate, and the two gates beside the candidate."""
        return lod.gru_unit(input, self.weight, self.bias, hidden, (self.gate_activation, self.activation), False)


class NCE(Layer):
    """The noise-contrastive loss of each row. It has a bias only if `bias_attr` is given."""

    def __init__(
        self,
        num_total_classes: int,
        dim: int,
        sample_weight: Any = None,
        param_attr: Any = None,
        bias_attr: Any = None,
        num_neg_samples: int | None = None,
        sampler: str = "uniform",
        custom_dist: Any = None,
        seed: int = 0,
        is_sparse: bool = False,
        dtype: Any = "float32",
    ) -> None:
        super().__init__(dtype=dtype)
        if sampler not in ("uniform", "log_uniform", "custom_dist"):
            raise ValueError(f"sampler must be 'uniform', 'log_uniform' or 'custom_dist', but received {sampler!r}")
        if sampler == "custom_dist" and (custom_dist is None or len(custom_dist) != num_total_classes):
            raise AssertionError(f"custom_dist must hold a probability for each of the {num_total_classes} classes.")
        self._count = 10 if num_neg_samples is None else int(num_neg_samples)
        self._sampler, self._seed, self._sample_weight, self._is_sparse = sampler, seed, sample_weight, is_sparse
        self._chances = ops.assign([float(one) for one in custom_dist]) if sampler == "custom_dist" else None
        self.weight = self.create_parameter([num_total_classes, dim], param_attr, dtype)
        self.bias = self.create_parameter([num_total_classes, 1], bias_attr or False, dtype, is_bias=True)

    def forward(self, input: Any, label: Any, sample_weight: Any = None) -> Any:
        noise = self._count, self._sampler, self._chances, self._seed, self._is_sparse
        return nce_loss(input, label, self.weight, self.bias, sample_weight, *noise)
