# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any
from .._types import IntLike
from .. import Stream as _Stream

from .. import BFloat16Tensor as BFloat16Tensor
from .. import BoolTensor as BoolTensor
from .. import ByteTensor as ByteTensor
from .. import CharTensor as CharTensor
from .. import DoubleTensor as DoubleTensor
from .. import Event as Event
from .. import FloatTensor as FloatTensor
from .. import HalfTensor as HalfTensor
from .. import IntTensor as IntTensor
from .. import LongTensor as LongTensor
from .. import ShortTensor as ShortTensor
from .. import Stream as Stream
StreamContext = stream_guard
def check_error(res: IntLike) -> None: 'Raise `CudaError` unless `res`, which a call of the runtime API returned, means success.'
def cudart() -> Any: 'The bindings of the CUDA runtime API.'
def current_device() -> _b.int: 'The number of the GPU in use, or 0.'
def current_stream(device: Any = None) -> _Stream: "The stream that a GPU's ops go to."
def device(device: Any = None) -> Any: "`device_guard`, under torch's name."
def device_count() -> _b.int: 'The number of GPUs.'
def empty_cache() -> None: "Give the allocator's unused memory back to the driver."
def get_device_capability(device: Any = None) -> _b.tuple[_b.int, _b.int]: 'The major and minor compute capability of a GPU.'
def get_device_name(device: Any = None) -> _b.str: 'The product name of a GPU.'
def get_device_properties(device: Any = None) -> Any: "A GPU's `name`, `major`, `minor`, `total_memory` and `multi_processor_count`."
def get_rng_state(device: Any = None) -> Any: "The state of a device's generator."
def get_stream_from_external(data_ptr: IntLike, device: Any = None) -> _Stream: 'A Stream around a CUDA stream that another library made, from its address.'
def ipc_collect() -> None: 'Free the CUDA memory that was shared with other processes and that they no longer use.'
def is_available() -> _b.bool: 'Whether there is a GPU.'
def is_bf16_supported(including_emulation: _b.bool = True) -> _b.bool: 'Whether the GPU computes in bfloat16. With none, as in Paddle, whether the CPU has AVX-512.'
def is_current_stream_capturing() -> _b.bool: 'Whether a CUDA graph is being captured.'
def is_initialized() -> _b.bool: 'Whether a GPU is ready for use. Paddle sets it up on import, so this is `is_available`.'
def manual_seed(seed: IntLike) -> None: 'Seed the generator of the device in use.'
def manual_seed_all(seed: IntLike) -> None: 'Seed the generator of every device.'
def max_memory_allocated(device: Any = None) -> _b.int: 'The most that tensors have occupied.'
def max_memory_reserved(device: Any = None) -> _b.int: 'The most that the allocator has held.'
def mem_get_info(device: Any = None) -> _b.tuple[_b.int, _b.int]: 'The free and the total memory of a GPU.'
def memory_allocated(device: Any = None) -> _b.int: 'What tensors occupy now.'
def memory_reserved(device: Any = None) -> _b.int: 'What the allocator holds now, its cache included.'
reset_max_memory_allocated = reset_peak_memory_stats
reset_max_memory_reserved = reset_peak_memory_stats
def reset_peak_memory_stats(device: Any = None) -> None: 'Start both peaks again from the present use. torch cannot reset one alone.'
def set_device(device: Any) -> None: 'Choose the GPU that new tensors go to.'
def set_rng_state(new_state: Any, device: Any = None) -> None: 'Go on from a state that `get_rng_state` gave.'
def set_stream(stream: _Stream) -> _Stream: 'Send ops to another stream, and return the one that it replaces.'
stream = stream_guard
def stream_guard(stream: _Stream | None = None) -> Any: 'Send ops to another stream, and its GPU, inside the block. None changes nothing.'
def synchronize(device: Any = None) -> None: 'Wait until a device has done all its work. The CPU always has.'
amp: Any
nvtx: Any
