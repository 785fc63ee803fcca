"""Puts quanters and observers into a model, and later turns them into fixed steps."""

from __future__ import annotations

import abc
import copy

from ..nn import Layer
from ..nn.quant.format import ConvertibleQuantedLayer, LinearQuanterDequanter
from ._base import BaseQuanter
from .config import QuantConfig, SingleLayerConfig
from .wrapper import ObserveWrapper


class Quantization(abc.ABC):
    """What `QAT` and `PTQ` share."""

    def __init__(self, config: QuantConfig) -> None:
        self._config = copy.deepcopy(config)

    @abc.abstractmethod
    def quantize(self, model: Layer, inplace: bool = False) -> Layer:
        """The model with quanters or observers in it."""

    def convert(self, model: Layer, inplace: bool = False, remain_weight: bool = False) -> Layer:
        """The model with its steps fixed. Weights then hold the numbers of steps, unless `remain_weight` is set."""
        model = model if inplace else copy.deepcopy(model)
        for name, child in list(model.named_children()):
            if isinstance(child, BaseQuanter):
                model._sub_layers[name] = LinearQuanterDequanter.from_quanter(child)
            elif not isinstance(child, ConvertibleQuantedLayer):
                self.convert(child, True, remain_weight)
            elif not child.converted:
                child._convert(remain_weight)
        return model

    def _prepared(self, model: Layer, inplace: bool) -> Layer:
        model = model if inplace else copy.deepcopy(model)
        self._replace(model, self._config.global_config)
        self._observe(model, self._config.global_config)
        return model

    def _replace(self, parent: Layer, inherited: SingleLayerConfig | None) -> None:
        for name, child in list(parent.named_children()):
            setting = self._config._setting(child, inherited)
            quanted = self._config.qat_layer_mappings.get(type(child))
            if setting and quanted:
                parent._sub_layers[name] = quanted(child, setting)
            else:
                self._replace(child, setting)

    def _observe(self, parent: Layer, inherited: SingleLayerConfig | None) -> None:
        for name, child in list(parent.named_children()):
            if type(child) in self._config.qat_layer_mappings.values():
                continue
            setting = self._config._setting(child, inherited)
            is_leaf = not child._sub_layers or type(child) in self._config.customized_leaves
            if is_leaf and setting and setting.activation:
                parent._sub_layers[name] = ObserveWrapper(setting.activation._instance(child), child)
            else:
                self._observe(child, setting)

    def __repr__(self) -> str:
        return self._config.details()


class QAT(Quantization):
    """Quantization-aware training."""

    def quantize(self, model: Layer, inplace: bool = False) -> Layer:
        """The model with quanters in it, ready to be trained."""
        if not model.training:
            raise AssertionError("Quantization-aware training needs a model in training mode. Call model.train().")
        return self._prepared(model, inplace)


class PTQ(Quantization):
    """Post-training quantization."""

    def quantize(self, model: Layer, inplace: bool = False) -> Layer:
        """The model with observers in it, ready to be run on sample data."""
        if model.training:
            raise AssertionError("Post-training quantization needs a model in evaluation mode. Call model.eval().")
        return self._prepared(model, inplace)
