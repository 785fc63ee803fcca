# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from ...cuda import reset_peak_memory_stats as _reset_peak_memory_stats
from ...cuda import stream_guard as _stream_guard
from ...device import get_all_custom_device_type as _get_all_custom_device_type

from ... import BFloat16Tensor as BFloat16Tensor
from ... import BoolTensor as BoolTensor
from ... import ByteTensor as ByteTensor
from ... import CPUPlace as CPUPlace
from ... import CUDAPlace as CUDAPlace
from ... import CharTensor as CharTensor
from ... import CustomPlace as CustomPlace
from ...device import Device as Device
from ... import DoubleTensor as DoubleTensor
from ... import Event as Event
from ... import FloatTensor as FloatTensor
from ... import HalfTensor as HalfTensor
from ... import IPUPlace as IPUPlace
from ... import IntTensor as IntTensor
from ... import LongTensor as LongTensor
from ... import MLUPlace as MLUPlace
from ... import NPUPlace as NPUPlace
from ... import ShortTensor as ShortTensor
from ... import Stream as Stream
StreamContext = _stream_guard
from ... import XPUPinnedPlace as XPUPinnedPlace
from ... import XPUPlace as XPUPlace
from ...cuda import current_device as current_device
from ...cuda import current_stream as current_stream
from ...cuda import device as device
from ...cuda import device_count as device_count
from ... import device_guard as device_guard
from ...cuda import empty_cache as empty_cache
from ...device import get_all_custom_device_type as get_all_custom_device_type
from ...device import get_all_device_type as get_all_device_type
get_available_custom_device = _get_all_custom_device_type
from ...device import get_available_device as get_available_device
from ... import get_cudnn_version as get_cudnn_version
from ... import get_default_device as get_default_device
from ... import get_device as get_device
from ...cuda import get_device_capability as get_device_capability
from ... import get_device_module as get_device_module
from ...cuda import get_device_name as get_device_name
from ...cuda import get_device_properties as get_device_properties
from ...cuda import get_rng_state as get_rng_state
from ...cuda import get_stream_from_external as get_stream_from_external
from ...cuda import ipc_collect as ipc_collect
from ...cuda import is_available as is_available
from ...cuda import is_bf16_supported as is_bf16_supported
from ... import is_compiled_with_cinn as is_compiled_with_cinn
from ... import is_compiled_with_cuda as is_compiled_with_cuda
from ... import is_compiled_with_custom_device as is_compiled_with_custom_device
from ... import is_compiled_with_distribute as is_compiled_with_distribute
from ... import is_compiled_with_ipu as is_compiled_with_ipu
from ... import is_compiled_with_mlu as is_compiled_with_mlu
from ... import is_compiled_with_npu as is_compiled_with_npu
from ... import is_compiled_with_rocm as is_compiled_with_rocm
from ... import is_compiled_with_xpu as is_compiled_with_xpu
from ...cuda import is_current_stream_capturing as is_current_stream_capturing
from ...cuda import manual_seed as manual_seed
from ...cuda import manual_seed_all as manual_seed_all
from ...cuda import max_memory_allocated as max_memory_allocated
from ...cuda import max_memory_reserved as max_memory_reserved
from ...cuda import memory_allocated as memory_allocated
from ...cuda import memory_reserved as memory_reserved
reset_max_memory_allocated = _reset_peak_memory_stats
reset_max_memory_reserved = _reset_peak_memory_stats
from ...cuda import reset_peak_memory_stats as reset_peak_memory_stats
from ... import set_default_device as set_default_device
from ... import set_device as set_device
from ...cuda import set_rng_state as set_rng_state
from ...cuda import set_stream as set_stream
stream = _stream_guard
from ...cuda import stream_guard as stream_guard
from ...cuda import synchronize as synchronize
