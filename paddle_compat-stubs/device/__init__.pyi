# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any
from ..cuda import reset_peak_memory_stats as _reset_peak_memory_stats
from ..cuda import stream_guard as _stream_guard

from .. import BFloat16Tensor as BFloat16Tensor
from .. import BoolTensor as BoolTensor
from .. import ByteTensor as ByteTensor
from .. import CPUPlace as CPUPlace
from .. import CUDAPlace as CUDAPlace
from .. import CharTensor as CharTensor
from .. import CustomPlace as CustomPlace
class Device(_b.str):
    'A device as torch names it, "cpu" or "cuda:0". Inside `with`, new tensors go there.'
    def __enter__(self) -> Device: ...
    def __exit__(self, *error: _b.object) -> None: ...
    @property
    def index(self) -> _b.int | Any: 'The number of the device, or None for the CPU.'
    @property
    def type(self) -> _b.str: 'The kind of device.'
from .. import DoubleTensor as DoubleTensor
from .. import Event as Event
from .. import FloatTensor as FloatTensor
from .. import HalfTensor as HalfTensor
from .. import IPUPlace as IPUPlace
from .. import IntTensor as IntTensor
from .. import LongTensor as LongTensor
from .. import MLUPlace as MLUPlace
from .. import NPUPlace as NPUPlace
class ParallelEnv:
    "This process's place in the job. As in Paddle, `local_rank` is the rank in the whole job."
    def __init__(self) -> None: ...
    current_endpoint: Any
    dev_id: Any
    device_id: Any
    device_type: Any
    local_rank: Any
    nranks: Any
    nrings: Any
    pg_timeout: Any
    rank: Any
    trainer_endpoints: Any
    world_size: Any
from .. import ShortTensor as ShortTensor
from .. import Stream as Stream
StreamContext = _stream_guard
from .. import XPUPinnedPlace as XPUPinnedPlace
from .. import XPUPlace as XPUPlace
from ..cuda import current_device as current_device
from ..cuda import current_stream as current_stream
from ..cuda import device as device
from ..cuda import device_count as device_count
from .. import device_guard as device_guard
from ..cuda import empty_cache as empty_cache
def get_all_custom_device_type() -> _b.list[_b.str]: "An empty list: Paddle's device plug-ins are not loaded."
def get_all_device_type() -> _b.list[_b.str]: 'The kinds of device other than the CPU.'
get_available_custom_device = get_all_custom_device_type
def get_available_device() -> _b.list[_b.str]: 'The name of each device other than the CPU.'
from .. import get_cudnn_version as get_cudnn_version
from .. import get_default_device as get_default_device
from .. import get_device as get_device
from ..cuda import get_device_capability as get_device_capability
from .. import get_device_module as get_device_module
from ..cuda import get_device_name as get_device_name
from ..cuda import get_device_properties as get_device_properties
from ..cuda import get_rng_state as get_rng_state
from ..cuda import get_stream_from_external as get_stream_from_external
from ..cuda import ipc_collect as ipc_collect
from ..cuda import is_available as is_available
from ..cuda import is_bf16_supported as is_bf16_supported
from .. import is_compiled_with_cinn as is_compiled_with_cinn
from .. import is_compiled_with_cuda as is_compiled_with_cuda
from .. import is_compiled_with_custom_device as is_compiled_with_custom_device
from .. import is_compiled_with_distribute as is_compiled_with_distribute
from .. import is_compiled_with_ipu as is_compiled_with_ipu
from .. import is_compiled_with_mlu as is_compiled_with_mlu
from .. import is_compiled_with_npu as is_compiled_with_npu
from .. import is_compiled_with_rocm as is_compiled_with_rocm
from .. import is_compiled_with_xpu as is_compiled_with_xpu
from ..cuda import is_current_stream_capturing as is_current_stream_capturing
from ..cuda import manual_seed as manual_seed
from ..cuda import manual_seed_all as manual_seed_all
from ..cuda import max_memory_allocated as max_memory_allocated
from ..cuda import max_memory_reserved as max_memory_reserved
from ..cuda import memory_allocated as memory_allocated
from ..cuda import memory_reserved as memory_reserved
reset_max_memory_allocated = _reset_peak_memory_stats
reset_max_memory_reserved = _reset_peak_memory_stats
from ..cuda import reset_peak_memory_stats as reset_peak_memory_stats
from .. import set_default_device as set_default_device
from .. import set_device as set_device
from ..cuda import set_rng_state as set_rng_state
from ..cuda import set_stream as set_stream
stream = _stream_guard
from ..cuda import stream_guard as stream_guard
from ..cuda import synchronize as synchronize
from . import cuda as cuda
from . import custom_device as custom_device
from . import default_backend as default_backend
from . import gpgpu_backend as gpgpu_backend
from . import xpu as xpu
amp: Any
cpu: Any
framework: Any
