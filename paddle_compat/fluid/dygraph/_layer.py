"""`Layer` and its containers, with the methods of Paddle 1."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import torch

from ... import nn
from ..._core import mode as modes
from ..._core.dtype import to_torch
from ...base.layer_helper import LayerObjectHelper

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = ["Layer", "LayerList", "ParameterList", "Sequential"]


class Layer(nn.Layer):
    """A computation with state. In a fluid guard, `eval()` also stops all recording of gradients, until a `train()`."""

    def __init__(self, name_scope: str | None = None, dtype: Any = "float32") -> None:
        super().__init__(name_scope, dtype)
        self._helper = LayerObjectHelper(self._full_name)

    def train(self, mode: bool = True) -> Self:
        """Put this layer and all below it in training mode."""
        if modes.current.fluid_dygraph:
            torch.set_grad_enabled(mode)
        return super().train(mode)

    def eval(self) -> Self:
        """Put this layer and all below it in evaluation mode."""
        if modes.current.fluid_dygraph:
            torch.set_grad_enabled(False)
        return super().eval()

    def _build_once(self, *inputs: Any, **kwargs: Any) -> None:
        """A subclass may make its parameters here, from the first inputs."""

    def __call__(self, *inputs: Any, **kwargs: Any) -> Any:
        if "_built" not in vars(self):
            self._build_once(*inputs, **kwargs)
            self._built = True
        return super().__call__(*inputs, **kwargs)

    def create_parameter(  # type: ignore[override]
        self,
        shape: Any,
        attr: Any = None,
        dtype: Any = "float32",
        is_bias: bool = False,
        default_initializer: Any = None,
    ) -> Any:
        """A new parameter, or None if `attr` is False. Assign it to an attribute to register it."""
        return super().create_parameter(shape, attr, dtype, is_bias, default_initializer)

    def sublayers(self, include_sublayers: bool = True, *, include_self: bool = False) -> list[Any]:  # type: ignore[override]
        """The layers below this one at any depth, or none."""
        return super().sublayers(include_self=include_self, include_sublayers=include_sublayers)

    def named_sublayers(  # type: ignore[override]
        self,
        prefix: str = "",
        include_sublayers: bool = True,
        include_self: bool = False,
        layers_set: set[Any] | None = None,
        remove_duplicate: bool = True,
    ) -> Iterator[tuple[str, Any]]:
        """`sublayers` with their dotted names."""
        return super().named_sublayers(
            prefix,
            include_self=include_self,
            layers_set=layers_set,
            remove_duplicate=remove_duplicate,
            include_sublayers=include_sublayers,
        )

    def set_dict(  # type: ignore[override]
        self, stat_dict: Mapping[str, Any], include_sublayers: bool = True, use_structured_name: bool = True
    ) -> None:
        """Copy values in. A missing or misshapen one is an error, which changes nothing."""
        own = self.state_dict(include_sublayers=include_sublayers)
        targets = {(path if use_structured_name else one.name): one for path, one in own.items()}
        for key, target in targets.items():
            if key not in stat_dict:
                raise RuntimeError(f"Parameter not found: the dict has no {key!r} ({use_structured_name=}).")
            given = stat_dict[key]
            if list(given.shape) != list(target.shape) or to_torch(given.dtype) is not to_torch(target.dtype):
                what = "Shape" if list(given.shape) != list(target.shape) else "dtype"
                raise AssertionError(
                    f"Variable {what} not match: {key} is {target.dtype} {list(target.shape)}, "
                    f"not {given.dtype} {list(given.shape)}."
                )
        for key, target in targets.items():
            target.set_value(stat_dict[key])

    load_dict = set_dict  # type: ignore[assignment]


class Sequential(nn.Sequential, Layer):
    """Runs layers one after another. Give it layers, or (name, layer) pairs."""


class LayerList(nn.LayerList, Layer):
    """A list of sublayers."""


class ParameterList(nn.ParameterList, Layer):
    """A list of parameters."""
