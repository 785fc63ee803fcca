"""Which layers are quantized, and how."""

from __future__ import annotations

import dataclasses
from typing import Any

from ..nn import Conv2D, Layer, Linear
from ..nn.quant.qat import QuantedConv2D, QuantedLinear, QuanterStub, Stub
from .factory import ClassWithArguments as Factory

DEFAULT_QAT_LAYER_MAPPINGS: dict[type, type] = {Stub: QuanterStub, Linear: QuantedLinear, Conv2D: QuantedConv2D}


@dataclasses.dataclass(frozen=True, repr=False)
class SingleLayerConfig:
    """The quanters of one layer."""

    activation: Factory | None
    weight: Factory | None

    def __str__(self) -> str:
        return f"activation: {self.activation}\nweight: {self.weight}"


def _each(items: Any) -> list[Any]:
    return items if isinstance(items, list) else [items]


def _check_layer_type(kind: Any) -> None:
    if not (isinstance(kind, type) and issubclass(kind, Layer)):
        raise AssertionError(f"A subclass of paddle.nn.Layer is needed, but {kind!r} was given.")


class QuantConfig:
    """A layer takes the setting for its name, or else its type's, its parent's, or the one given here."""

    def __init__(self, activation: Factory | None, weight: Factory | None) -> None:
        self.global_config = SingleLayerConfig(activation, weight) if activation or weight else None
        self.qat_layer_mappings = dict(DEFAULT_QAT_LAYER_MAPPINGS)
        self.default_qat_layer_mapping = DEFAULT_QAT_LAYER_MAPPINGS
        self.customized_leaves: list[type] = []
        self._prefix2config: dict[str, SingleLayerConfig] = {}
        self._type2config: dict[type, SingleLayerConfig] = {}

    def add_layer_config(self, layer: Any, activation: Factory | None = None, weight: Factory | None = None) -> None:
        """Set the quanters of a layer, or of a list of them."""
        self.add_name_config([one.full_name() for one in _each(layer)], activation, weight)

    def add_name_config(
        self, layer_name: str | list[str], activation: Factory | None = None, weight: Factory | None = None
    ) -> None:
        """Set the quanters of the layers with this `full_name()`."""
        self._prefix2config.update(dict.fromkeys(_each(layer_name), SingleLayerConfig(activation, weight)))

    def add_type_config(
        self, layer_type: type | list[type], activation: Factory | None = None, weight: Factory | None = None
    ) -> None:
        """Set the quanters of the layers of exactly this class."""
        self._type2config.update(dict.fromkeys(_each(layer_type), SingleLayerConfig(activation, weight)))

    def add_qat_layer_mapping(self, source: type, target: type) -> None:
        """Replace each `source` layer by `target(layer, its setting)`."""
        _check_layer_type(source)
        _check_layer_type(target)
        self.qat_layer_mappings[source] = target

    def add_customized_leaf(self, layer_type: type) -> None:
        """Observe layers of this class as a whole, and not their sublayers."""
        self.customized_leaves.append(layer_type)

    def _setting(self, layer: Layer, inherited: SingleLayerConfig | None) -> SingleLayerConfig | None:
        return self._prefix2config.get(layer.full_name(), self._type2config.get(type(layer), inherited))

    def details(self) -> str:
        """The settings as text."""
        return str(self)

    def __str__(self) -> str:
        text = f"Global config:\n{self.global_config}\n"
        if self._type2config:
            text += f"Layer type config:\n{self._type2config}\n"
        if self._prefix2config:
            text += f"Layer prefix config: \n{self._prefix2config}\n"
        return text
