# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Callable, Iterable, Iterator, Sequence
from .._types import IntLike
from .. import Tensor as _Tensor
from .. import disable_static as _disable_static
from .. import enable_static as _enable_static
from .. import in_dynamic_mode as _in_dynamic_mode
from ..distributed import InMemoryDataset as _InMemoryDataset
from ..nn.initializer.lazy_init import DenseTensor as _DenseTensor
from ..static import Program as _Program

from ..static import BuildStrategy as BuildStrategy
from .. import CPUPlace as CPUPlace
from .. import CUDAPinnedPlace as CUDAPinnedPlace
from .. import CUDAPlace as CUDAPlace
from ..static import CompiledProgram as CompiledProgram
class ComplexVariable:
    'A real and an imaginary part, each with its own gradient.'
    def __init__(self, real: _Tensor, imag: _Tensor) -> None: ...
    dtype: Any
    imag: Any
    @property
    def name(self) -> Any: 'The names of the parts. It is set from one stem, or from two names.'
    @name.setter
    def name(self, value: Any) -> None: ...
    def numpy(self) -> Any: 'The values, as a complex array.'
    real: Any
    shape: Any
from .. import CustomPlace as CustomPlace
class DataFeeder:
    'Stacks samples, each with one field for each variable of `feed_list`, in the declared shapes and dtypes.'
    def __init__(self, feed_list: Iterable[_Tensor | _b.str], place: Any, program: _Program | None = None) -> None: ...
    def decorate_reader(self, reader: Callable[[], Any], multi_devices: _b.bool, num_places: IntLike | None = None, drop_last: _b.bool = True) -> Callable[[], Iterator[Any]]: 'A reader of feeds, from one of batches. With `multi_devices`, of lists with one feed for each place.'
    def feed(self, iterable: Iterable[Sequence[Any]]) -> Any: 'The feed for one batch of samples.'
    feed_names: Any
    def feed_parallel(self, iterable: Sequence[Any], num_places: IntLike | None = None) -> Iterator[Any]: 'One feed for each place, from as many batches.'
    place: Any
class DatasetFactory:
    'Makes datasets by the names of their classes.'
    def create_dataset(self, datafeed_class: _b.str = 'QueueDataset') -> Any: 'A new "QueueDataset" or "InMemoryDataset".'
from ..nn.initializer.lazy_init import DenseTensor as DenseTensor
from ..static import ExecutionStrategy as ExecutionStrategy
from ..static import Executor as Executor
class InMemoryDataset(_InMemoryDataset):
    'Holds its samples, so that they can be shuffled.'
    parse_content: Any
    parse_ins_id: Any
    def set_batch_size(self, batch_size: IntLike) -> None: ...
    def set_hdfs_config(self, fs_name: _b.str, fs_ugi: _b.str) -> None: 'Has no effect: a file on a cluster is refused when it is read.'
    def set_parse_content(self, parse_content: _b.bool) -> None: ...
    def set_parse_ins_id(self, parse_ins_id: _b.bool) -> None: ...
    def set_pipe_command(self, pipe_command: _b.str) -> None: ...
    def set_queue_num(self, queue_num: IntLike) -> None: "A hint for Paddle's reading threads."
    def set_thread(self, thread_num: IntLike) -> None: ...
    def set_use_var(self, var_list: Iterable[_Tensor]) -> None: ...
    thread_num: Any
LoDTensor = _DenseTensor
class LoDTensorArray(_b.list):
    'A list of tensors, as a fetched array is.'
from .. import MLUPlace as MLUPlace
from .. import NPUPlace as NPUPlace
from .. import ParamAttr as ParamAttr
from ..static import Program as Program
from ..static import Scope as Scope
Tensor = _DenseTensor
from ..static import Variable as Variable
from ..static import WeightNormParamAttr as WeightNormParamAttr
from .. import XPUPlace as XPUPlace
from ..static import append_backward as append_backward
from ..static import cpu_places as cpu_places
def create_lod_tensor(data: Any, recursive_seq_lens: Sequence[Sequence[IntLike]], place: Any) -> _DenseTensor: 'Sequences of these lengths, from an array of their rows, or from nested lists, which gain a last axis of 1.'
def create_random_int_lodtensor(recursive_seq_lens: Sequence[Sequence[IntLike]], base_shape: Sequence[IntLike], place: Any, low: IntLike, high: IntLike) -> _DenseTensor: 'Sequences whose rows have `base_shape`, and hold integers from `low` to `high` that NumPy draws.'
def cuda_pinned_places(device_count: IntLike | None = None) -> _b.list[Any]: 'One pinned place for each of `cpu_places`.'
from ..static import cuda_places as cuda_places
from ..static import default_main_program as default_main_program
from ..static import default_startup_program as default_startup_program
from ..static import device_guard as device_guard
disable_dygraph = _enable_static
disable_imperative = _enable_static
enable_dygraph = _disable_static
enable_imperative = _disable_static
from .. import get_flags as get_flags
from ..static import global_scope as global_scope
from ..static import gradients as gradients
in_dygraph_mode = _in_dynamic_mode
def in_dynamic_or_pir_mode() -> _b.bool: 'False only in the static mode of releases before PIR.'
def in_pir_mode() -> _b.bool: 'Whether ops are being recorded, in a release that has PIR.'
from .. import is_compiled_with_cinn as is_compiled_with_cinn
from .. import is_compiled_with_cuda as is_compiled_with_cuda
from .. import is_compiled_with_mlu as is_compiled_with_mlu
from .. import is_compiled_with_npu as is_compiled_with_npu
from .. import is_compiled_with_rocm as is_compiled_with_rocm
from .. import is_compiled_with_xpu as is_compiled_with_xpu
from ..static import name_scope as name_scope
from ..static import program_guard as program_guard
from ..utils import require_version as require_version
from ..static import scope_guard as scope_guard
from .. import set_flags as set_flags
from ..nn.initializer import set_global_initializer as set_global_initializer
backward: Any
compiler: Any
core: Any
data_feeder: Any
dataset: Any
dygraph: Any
dygraph_utils: Any
executor: Any
framework: Any
initializer: Any
io: Any
layer_helper: Any
layer_helper_base: Any
layers: Any
libpaddle: Any
lod_tensor: Any
log_helper: Any
op: Any
param_attr: Any
proto: Any
reader: Any
unique_name: Any
variable_index: Any
wrapped_decorator: Any
