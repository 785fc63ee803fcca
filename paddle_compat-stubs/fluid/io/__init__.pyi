# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Callable, Sequence
from numpy import ndarray
from ..._types import IntLike, FloatLike
from ... import Tensor
from ...autograd.ir_backward import Variable as _Variable
from ...io import DataLoader as _DataLoader
from ...static import Program as _Program

from ...io import BatchSampler as BatchSampler
class ComposeNotAligned(_b.ValueError):
    'The readers given to `compose` have different lengths.'
class DataLoader(_DataLoader):
    '`paddle.io.DataLoader` with the arguments of Paddle 1, in which a static batch is a feed by default.'
    def __init__(self, dataset: Any, feed_list: Sequence[Any] | None = None, places: Any = None, return_list: _b.bool = False, batch_sampler: Any = None, batch_size: IntLike = 1, shuffle: _b.bool = False, drop_last: _b.bool = False, collate_fn: Callable[[Any], Any] | None = None, num_workers: IntLike = 0, use_buffer_reader: _b.bool = True, use_shared_memory: _b.bool = True, timeout: FloatLike = 0, worker_init_fn: Callable[[IntLike], Any] | None = None) -> None: ...
    @staticmethod
    def from_dataset(dataset: Any, places: Any, drop_last: _b.bool = True) -> Any: 'A loader over a `QueueDataset` or an `InMemoryDataset`.'
    @staticmethod
    def from_generator(feed_list: Sequence[Tensor] | None = None, capacity: IntLike | None = None, use_double_buffer: _b.bool = True, iterable: _b.bool = True, return_list: _b.bool = False, use_multiprocess: _b.bool = False, drop_last: _b.bool = True) -> Any: 'A loader that is given its data later, by one of its `set_..._generator` methods.'
from ...io import Dataset as Dataset
class PyReader:
    'The loader of `DataLoader.from_generator`, under its older names.'
    def __call__(self) -> Any: ...
    def __init__(self, feed_list: Sequence[Tensor] | None = None, capacity: IntLike | None = None, use_double_buffer: _b.bool = True, iterable: _b.bool = True, return_list: _b.bool = False, drop_last: _b.bool = True) -> None: ...
    def __iter__(self) -> Any: ...
    def __next__(self) -> Any: ...
    def decorate_batch_generator(self, reader: Any, places: Any = None) -> Any: 'Read whole batches, each with one array or LoDTensor for each field.'
    def decorate_paddle_reader(self, reader: Any, places: Any = None) -> Any: 'Read lists of samples, as `paddle.batch` gives them.'
    def decorate_sample_generator(self, sample_generator: Any, batch_size: IntLike, drop_last: _b.bool = True, places: Any = None) -> None: 'Read single samples, and batch them.'
    def decorate_sample_list_generator(self, reader: Any, places: Any = None) -> Any: 'Read lists of samples, as `paddle.batch` gives them.'
    def decorate_tensor_provider(self, reader: Any, places: Any = None) -> Any: 'Read whole batches, each with one array or LoDTensor for each field.'
    iterable: Any
    def next(self) -> Any: ...
    queue: Any
    def reset(self) -> None: 'End the pass.'
    def set_batch_generator(self, reader: Any, places: Any = None) -> Any: 'Read whole batches, each with one array or LoDTensor for each field.'
    def set_sample_generator(self, reader: Any, batch_size: IntLike, drop_last: _b.bool = True, places: Any = None) -> Any: 'Read single samples, and batch them.'
    def set_sample_list_generator(self, reader: Any, places: Any = None) -> Any: 'Read lists of samples, as `paddle.batch` gives them.'
    def start(self) -> None: 'Begin a pass over the data.'
from ...fluid import append_fetch_ops as append_fetch_ops
from ... import batch as batch
def buffered(reader: Any, size: IntLike) -> Any: 'The same samples, read up to `size` ahead by a thread.'
def cache(reader: Any) -> Any: 'Read everything now, and keep it in memory.'
def chain(*readers: Any) -> Any: 'One reader after another.'
def compose(*readers: Any, check_alignment: _b.bool = True) -> Any: 'The fields of one sample from each reader, in one tuple. Unchecked, it ends with the shortest reader.'
from ...io import default_collate_fn as default_collate_fn
def firstn(reader: Any, n: IntLike) -> Any: 'The first `n` samples.'
def get_parameter_value(para: Tensor, executor: Any) -> ndarray: "A parameter's value in the global scope."
def get_parameter_value_by_name(name: _b.str, executor: Any, program: _Program | None = None) -> ndarray: "`get_parameter_value` for the program's parameter of this name."
def get_program_parameter(program: _Program) -> _b.list[_Variable]: 'The parameters.'
def get_program_persistable_vars(program: _Program) -> _b.list[_Variable]: 'The parameters, and whatever else keeps its value between runs.'
from ...framework import is_belong_to_optimizer as is_belong_to_optimizer
from ...framework import is_parameter as is_parameter
from ...framework import is_persistable as is_persistable
from ...static import load as load
from ...fluid import load_inference_model as load_inference_model
def load_params(executor: Any, dirname: Any, main_program: Any = None, filename: _b.str | None = None) -> None: 'Load what `save_params` wrote.'
def load_persistables(executor: Any, dirname: Any, main_program: Any = None, filename: _b.str | None = None) -> None: 'Load what `save_persistables` wrote.'
from ...static import load_program_state as load_program_state
from ...static import load_vars as load_vars
def map_readers(func: Callable[..., Any], *readers: Any) -> Any: '`func` of one sample from each reader.'
def multiprocess_reader(readers: Sequence[Any], use_pipe: _b.bool = True, queue_size: IntLike = 1000) -> Any: 'The samples of all readers as they arrive, each reader in a forked process.'
from ...fluid import prepend_feed_ops as prepend_feed_ops
from ...static import save as save
from ...fluid import save_inference_model as save_inference_model
def save_params(executor: Any, dirname: Any, main_program: Any = None, filename: _b.str | None = None) -> None: 'Save the parameters.'
def save_persistables(executor: Any, dirname: Any, main_program: Any = None, filename: _b.str | None = None) -> None: "Save the parameters and the optimizer's state."
from ...static import save_vars as save_vars
from ...static import set_program_state as set_program_state
def shuffle(reader: Any, buf_size: IntLike) -> Any: "Each run of `buf_size` samples in an order that Python's `random` chooses."
def xmap_readers(mapper: Callable[[Any], Any], reader: Any, process_num: IntLike, buffer_size: IntLike, order: _b.bool = False) -> Any: '`mapper` of each sample, computed by `process_num` threads. The order is always kept.'
