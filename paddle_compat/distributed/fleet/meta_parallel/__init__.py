"""Models that are split over workers: within layers, or into the stages of a pipeline."""

from ...._alias.namespaces import resolver as _resolver
from ..._unsupported import LayerSpec, LocalSharedLayerDesc, PipelineParallelWithInterleave, ScheduleChunk, ScheduleNode
from ._layers import ColumnParallelLinear, ParallelCrossEntropy, RowParallelLinear, VocabParallelEmbedding
from ._pipeline import PipelineParallel
from ._pipeline_layer import LayerDesc, PipelineLayer, SegmentLayers, SharedLayerDesc
from ._random import MODEL_PARALLEL_RNG, RNGStatesTracker, get_rng_state_tracker, model_parallel_random_seed
from ._wrappers import MetaParallelBase, ShardingParallel, TensorParallel

__getattr__ = _resolver(__name__)
