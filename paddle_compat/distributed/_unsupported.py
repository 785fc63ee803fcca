"""Internals of Paddle's that packages import in case a job needs them. Each refuses when it is used."""

from ._refusals import refusing_class, refusing_function

DygraphShardingOptimizerV2 = refusing_class("DygraphShardingOptimizerV2")
EPHybridCommunicateGroup = refusing_class("EPHybridCommunicateGroup")
LayerSpec = refusing_class("LayerSpec")
LocalLayer = refusing_class("LocalLayer")
LocalSharedLayerDesc = refusing_class("LocalSharedLayerDesc")
MixPrecisionLayer = refusing_class("MixPrecisionLayer")
MixPrecisionOptimizer = refusing_class("MixPrecisionOptimizer")
MixPrecisionScaler = refusing_class("MixPrecisionScaler")
PipelineLayerChunk = refusing_class("PipelineLayerChunk")
PipelineParallelWithInterleave = refusing_class("PipelineParallelWithInterleave")
ScheduleChunk = refusing_class("ScheduleChunk")
ScheduleNode = refusing_class("ScheduleNode")
_GPUEventTimer = refusing_class("_GPUEventTimer")
set_timers = refusing_function("fleet's timers")


def is_timer_initialized() -> bool:
    """Whether `set_timers` was called, which it cannot be."""
    return False


def get_timers() -> None:
    """Raises as Paddle's does while the timers are off. Trainers catch that."""
    raise AssertionError("timers is not initialized.")
