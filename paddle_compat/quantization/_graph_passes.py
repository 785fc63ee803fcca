"""The tools that quantize by rewriting Paddle's own graphs. PaddleSlim imports them all, and each refuses when used."""

from __future__ import annotations

import functools
from typing import Any

from ..utils import _refusal

_WHY = "it rewrites Paddle's own graphs"
_HINT = "Quantize a Layer with paddle.quantization.QAT, PTQ or ImperativeQuantAware."
_class = functools.partial(_refusal.refusing_class, why=_WHY, hint=_HINT)
_function = functools.partial(_refusal.refusing, why=_WHY, hint=_HINT)

Graph, IrGraph = _class("Graph"), _class("IrGraph")
PostTrainingQuantization = _class("PostTrainingQuantization")
PostTrainingQuantizationProgram = _class("PostTrainingQuantizationProgram")
WeightQuantization = _class("WeightQuantization")
QuantizationTransformPass = _class("QuantizationTransformPass", _supported_quantizable_op_type=[])
QuantizationTransformPassV2 = _class("QuantizationTransformPassV2")
QuantizationFreezePass = _class("QuantizationFreezePass")
QuantWeightPass = _class("QuantWeightPass")
ConvertToInt8Pass = _class("ConvertToInt8Pass")
TransformForMobilePass = _class("TransformForMobilePass")
AddQuantDequantPass = _class("AddQuantDequantPass", _supported_quantizable_op_type=[], _activation_type=[])
AddQuantDequantPassV2 = _class("AddQuantDequantPassV2")
AddQuantDequantForInferencePass = _class("AddQuantDequantForInferencePass")
OutScaleForTrainingPass = _class("OutScaleForTrainingPass")
OutScaleForInferencePass = _class("OutScaleForInferencePass")
load_variable_data = _function("load_variable_data")

ImperativePTQ, PTQConfig = _class("ImperativePTQ"), _class("PTQConfig")
AbsmaxQuantizer, PerChannelAbsmaxQuantizer = _class("AbsmaxQuantizer"), _class("PerChannelAbsmaxQuantizer")
HistQuantizer, KLQuantizer = _class("HistQuantizer"), _class("KLQuantizer")

# What the passes support, which is nothing.
SUPPORT_ACT_QUANTIZERS: list[type] = []
SUPPORT_WT_QUANTIZERS: list[type] = []
SUPPORT_QUANTIZATION_OP_DICT: dict[str, Any] = {}
SUPPORT_ACT_QUANTIZATION_OP_DICT = SUPPORT_WEIGHT_QUANTIZATION_OP_DICT = SUPPORT_QUANTIZATION_OP_DICT
_out_scale_op_list: list[str] = []
