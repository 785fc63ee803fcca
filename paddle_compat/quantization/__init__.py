"""Quantization of a Layer, in training (`QAT`) or after it (`PTQ`). The arithmetic stays in floats."""

from .._alias.namespaces import resolver as _resolver
from ._base import BaseObserver, BaseQuanter
from ._graph_passes import (
    SUPPORT_ACT_QUANTIZERS,
    SUPPORT_WT_QUANTIZERS,
    AbsmaxQuantizer,
    HistQuantizer,
    ImperativePTQ,
    KLQuantizer,
    PerChannelAbsmaxQuantizer,
    PTQConfig,
)
from ._imperative import ImperativeQuantAware
from ._rewriting import PTQ, QAT
from .config import QuantConfig
from .factory import quanter

__all__ = ["PTQ", "QAT", "BaseObserver", "BaseQuanter", "QuantConfig", "quanter"]

__getattr__ = _resolver(__name__)
