"""The classes that distributions derive from."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import Any

from .._core.mode import in_dynamic_mode
from .._ir.backward import gradients
from ..autograd import enable_grad, grad
from ..nn.functional import softmax
from ._support import Sizes, Values, as_parameters, broadcast, is_tensor, require_tensor


class Distribution:
    """A batch of independent distributions of one kind. A sample's shape is `shape + batch_shape + event_shape`."""

    def __init__(self, batch_shape: Sizes = (), event_shape: Sizes = ()) -> None:
        self._batch_shape, self._event_shape = tuple(batch_shape), tuple(event_shape)
        super().__init__()

    @property
    def batch_shape(self) -> Sizes:
        """How the independent distributions are arranged."""
        return self._batch_shape

    @property
    def event_shape(self) -> Sizes:
        """The shape of one draw from one of them."""
        return self._event_shape

    @property
    def mean(self) -> Values:
        """The expected value."""
        raise self._lacks("mean")

    @property
    def variance(self) -> Values:
        """The variance of each element."""
        raise self._lacks("variance")

    def sample(self, shape: Sizes = []) -> Values:
        """Random draws."""
        raise self._lacks("sample")

    def rsample(self, shape: Sizes = []) -> Values:
        """Random draws that pass gradients on to the parameters."""
        raise self._lacks("rsample")

    def entropy(self) -> Values:
        """The entropy, in nats."""
        raise self._lacks("entropy")

    def kl_divergence(self, other: Any) -> Values:
        """The Kullback-Leibler divergence of this distribution from another of its kind."""
        raise self._lacks("kl_divergence")

    def log_prob(self, value: Values) -> Values:
        """The log of the density or probability."""
        raise self._lacks("log_prob")

    def prob(self, value: Values) -> Values:
        """The density or probability."""
        return self.log_prob(value).exp()

    def probs(self, value: Values) -> Values:
        """The older name of `prob`, which only some distributions have."""
        raise self._lacks("probs")

    def _lacks(self, member: str) -> NotImplementedError:
        return NotImplementedError(f"{type(self).__name__} does not define {member}")

    def _check_same_kind(self, other: Any, kind: type) -> None:
        if not isinstance(other, kind):
            raise TypeError(f"other must be a {kind.__name__}, but received {type(other).__name__}")

    # Subclasses that were written for Paddle call the rest.

    def _extend_shape(self, sample_shape: Sizes) -> tuple[int, ...]:
        return (*sample_shape, *self._batch_shape, *self._event_shape)

    def _validate_args(self, *args: Any) -> bool:
        if any(map(is_tensor, args)) and not all(map(is_tensor, args)):
            raise ValueError("If one parameter is a Tensor, all of them must be")
        return any(map(is_tensor, args))

    def _to_tensor(self, *args: Any) -> tuple[Values, ...]:
        return tuple(as_parameters(*args))

    def _broadcast_all(self, *args: Any) -> list[Values]:
        return broadcast(*(value if is_tensor(value) else as_parameters(value)[0] for value in args))

    def _check_values_dtype_in_probs(self, param: Values, value: Values) -> Values:
        require_tensor(value, "value")
        if value.dtype == param.dtype or param.is_complex():
            return value
        warnings.warn(f"The value is converted to {param.dtype}, the dtype of the parameters.", stacklevel=3)
        return value.astype(param.dtype)

    def _probs_to_logits(self, probs: Values, is_binary: bool = False) -> Values:
        return probs.log() - (-probs).log1p() if is_binary else probs.log()

    def _logits_to_probs(self, logits: Values, is_binary: bool = False) -> Values:
        return logits.sigmoid() if is_binary else softmax(logits)


class ExponentialFamily(Distribution):
    """A distribution whose entropy and divergences follow from its natural parameters and log-normalizer."""

    @property
    def _natural_parameters(self) -> Sequence[Values]:
        raise self._lacks("_natural_parameters")

    def _log_normalizer(self, *parameters: Any) -> Values:
        raise self._lacks("_log_normalizer")

    @property
    def _mean_carrier_measure(self) -> Any:
        raise self._lacks("_mean_carrier_measure")

    def _tangent(self) -> tuple[list[Values], Values, list[Values]]:
        """The natural parameters cut from their graph, the log-normalizer there, and its gradients."""
        parameters = [parameter.detach() for parameter in self._natural_parameters]
        for parameter in parameters:
            parameter.stop_gradient = False
        with enable_grad():
            normalizer = self._log_normalizer(*parameters)
            if in_dynamic_mode():
                return parameters, normalizer, grad(normalizer.sum(), parameters, create_graph=True)
        return parameters, normalizer, gradients(normalizer.sum(), parameters)

    def entropy(self) -> Values:
        """The entropy, in nats."""
        carrier = self._mean_carrier_measure
        parameters, normalizer, slopes = self._tangent()
        return normalizer - carrier - sum(parameter * slope for parameter, slope in zip(parameters, slopes))
