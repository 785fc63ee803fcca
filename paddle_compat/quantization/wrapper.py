"""Puts an observer beside a layer that has no quantized form."""

from __future__ import annotations

from typing import Any

from ..nn import Layer


class ObserveWrapper(Layer):
    """Passes a layer's inputs, or else its output, through an observer."""

    def __init__(self, observer: Layer, observed: Layer, observe_input: bool = True) -> None:
        super().__init__()
        self._observer, self._observed, self._observe_input = observer, observed, observe_input

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        if self._observe_input:
            return self._observed(self._observer(*inputs, **kwargs), **kwargs)
        return self._observer(self._observed(*inputs, **kwargs), **kwargs)
