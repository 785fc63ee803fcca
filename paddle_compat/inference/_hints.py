"""The settings of a Config that choose among Paddle's engines and passes. Only `ir_optim` has an effect here."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

# Each question, its first answer, the methods that turn it on or take the answer, and those that turn it off.
_SWITCHES = {
    "ir_optim": (True, "switch_ir_optim", ""),
    "glog_info_disabled": (False, "disable_glog_info", ""),
    "new_ir_enabled": (False, "enable_new_ir", ""),
    "specify_input_name": (False, "switch_specify_input_names", ""),
    "use_feed_fetch_ops_enabled": (False, "switch_use_feed_fetch_ops", ""),
    "mkldnn_enabled onednn_enabled": (True, "enable_mkldnn enable_onednn", "disable_mkldnn disable_onednn"),
}
# As in a Paddle that was built without these engines, asking for one leaves it off.
_ABSENT = """mkldnn_int8_enabled onednn_int8_enabled onnxruntime_enabled openvino_engine_enabled use_xpu
    lite_engine_enabled shape_range_info_collected tensorrt_dla_enabled tensorrt_dynamic_shape_enabled
    tensorrt_engine_enabled tensorrt_explicit_quantization_enabled tensorrt_inspector_enabled
    tensorrt_varseqlen_enabled trt_allow_build_at_runtime tuned_tensorrt_dynamic_shape"""
_IGNORED = """collect_shape_range_info delete_pass disable_mkldnn_fc_passes disable_onednn_fc_passes disable_onnxruntime
    enable_cinn enable_custom_passes enable_lite_engine enable_memory_optim enable_mkldnn_bfloat16 enable_mkldnn_int8
    enable_new_executor enable_onednn_bfloat16 enable_onednn_int8 enable_onnxruntime enable_openvino_engine
    enable_ort_optimization enable_profile enable_save_optim_model enable_tensorrt_dla enable_tensorrt_engine
    enable_tensorrt_explicit_quantization enable_tensorrt_inspector enable_tensorrt_memory_optim
    enable_tensorrt_varseqlen enable_tuned_tensorrt_dynamic_shape exp_disable_tensorrt_dynamic_shape_ops
    exp_disable_tensorrt_ops exp_disable_tensorrt_subgraph exp_enable_use_cutlass exp_sparse_conv_using_buffer
    exp_specify_tensorrt_subgraph_precision mark_trt_engine_outputs set_bfloat16_op set_mkldnn_cache_capacity
    set_mkldnn_op set_onednn_cache_capacity set_onednn_op set_optim_cache_dir set_optimization_level
    set_tensorrt_optimization_level set_trt_dynamic_shape_info switch_ir_debug use_optimized_model"""


class PassBuilder:
    """The list of Paddle's graph passes. It can be edited, and starts empty."""

    def __init__(self) -> None:
        self._passes: list[str] = []

    def all_passes(self) -> list[str]:
        """The names in the list."""
        return list(self._passes)

    def set_passes(self, passes: list[str]) -> None:
        """Replace the list."""
        self._passes = list(passes)

    def append_pass(self, name: str) -> None:
        """Add a name at the end."""
        self._passes.append(name)

    def insert_pass(self, index: int, name: str) -> None:
        """Add a name before this position."""
        self._passes.insert(index, name)

    def delete_pass(self, name: str) -> None:
        """Remove a name, if it is there."""
        self._passes = [one for one in self._passes if one != name]


class Hints:
    """The part of Config that only remembers what it is told."""

    def __init__(self) -> None:
        self._answers = {question: first for question, (first, _, _) in _SWITCHES.items()}
        self._pass_builder = PassBuilder()

    def pass_builder(self) -> PassBuilder:
        """The list of passes."""
        return self._pass_builder


def _attach(names: str, method: Callable[..., Any]) -> None:
    for name in names.split():
        setattr(Hints, name, method)


def _attach_switch(question: str, setters: str, clearers: str) -> None:
    def switch(self: Hints, x: bool = True) -> None:
        """A hint, which changes no result."""
        self._answers[question] = bool(x)

    _attach(question, lambda self: self._answers[question])
    _attach(setters, switch)
    _attach(clearers, lambda self: switch(self, False))


for _question, (_, _setters, _clearers) in _SWITCHES.items():
    _attach_switch(_question, _setters, _clearers)
_attach(_ABSENT, lambda self: False)
_attach(_IGNORED, lambda self, *args, **kwargs: None)
