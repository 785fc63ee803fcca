# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Sequence
from enum import Enum
from numpy import ndarray
from ...._types import IntLike, FloatLike
from .... import Tensor as _Tensor
from ....static import Scope as _Scope

from ....nn.initializer import Assign as Assign
from ....nn.initializer import Bilinear as Bilinear
from ....nn.initializer import Constant as Constant
from ....nn.initializer import ConstantInitializer as ConstantInitializer
class DenseTensor:
    'A slot for one tensor, read with `np.array(slot)` and written with `set`.'
    def __array__(self, dtype: Any = None, copy: _b.bool | None = None) -> ndarray: ...
    def __getitem__(self, index: Any) -> DenseTensor: 'Part of the values. An integer keeps its axis, as a slice of one.'
    def __init__(self, value: _Tensor | Sequence[Sequence[IntLike]] | None = None) -> None: 'Scripts give the lengths of the sequences that it is going to hold.'
    def has_valid_recursive_sequence_lengths(self) -> _b.bool: "Whether each level's lengths add up to the size of the level below."
    def lod(self) -> Any: 'Where each sequence starts, for each level of nesting.'
    def recursive_sequence_lengths(self) -> _b.list[_b.list[_b.int]]: 'The length of each sequence, for each level of nesting.'
    def set(self, array: Any, place: Any, zero_copy: _b.bool = False) -> None: 'Hold a copy of the array, on `place`.'
    def set_lod(self, lod: Sequence[Sequence[IntLike]]) -> None: 'Say where each sequence starts, and where the last ends.'
    def set_recursive_sequence_lengths(self, recursive_sequence_lengths: Sequence[Sequence[IntLike]]) -> None: 'Say how long each sequence is.'
    def shape(self) -> _b.list[_b.int]: 'The size of each axis.'
    value: Any
class DeviceType(Enum):
    'The kinds of device.'
    CPU = ...
    CUDA = ...
    XPU = ...
from ....nn.initializer import Dirac as Dirac
from ....nn.initializer import Initializer as Initializer
from ....nn.initializer import KaimingNormal as KaimingNormal
from ....nn.initializer import KaimingUniform as KaimingUniform
from .... import LazyGuard as LazyGuard
from ....nn.initializer import MSRAInitializer as MSRAInitializer
from ....nn.initializer import Normal as Normal
from ....nn.initializer import NormalInitializer as NormalInitializer
from ....nn.initializer import NumpyArrayInitializer as NumpyArrayInitializer
from ....nn.initializer import Orthogonal as Orthogonal
PROGRAM_DESC: Any
from ....static import Program as Program
from ....static import Scope as Scope
from .... import Tensor as Tensor
from ....nn.initializer import TruncatedNormal as TruncatedNormal
from ....nn.initializer import TruncatedNormalInitializer as TruncatedNormalInitializer
from ....nn.initializer import Uniform as Uniform
from ....nn.initializer import UniformInitializer as UniformInitializer
from ....nn.initializer import XavierInitializer as XavierInitializer
from ....nn.initializer import XavierNormal as XavierNormal
from ....nn.initializer import XavierUniform as XavierUniform
def activate(x: Any, act: _b.str | None) -> Any: '`x` after the activation of this name, or as it is for None.'
def as_tensors(xs: Any) -> Any: 'One tensor, or a list of them, as a tuple.'
def batch_sized(input: _Tensor, shape: Sequence[IntLike], input_dim_idx: IntLike, output_dim_idx: IntLike) -> _b.list[Any]: '`shape`, with one size taken from `input`.'
from ....nn.initializer import calculate_gain as calculate_gain
from ....static import default_main_program as default_main_program
from ....static import default_startup_program as default_startup_program
def edit_distance(input: Any, label: Any, normalized: _b.bool = True, ignored_tokens: Any = None, input_length: Any = None, label_length: Any = None) -> _b.tuple[Any, Any]: 'The Levenshtein distance of each pair, and the number of pairs. In dynamic mode the number comes first.'
def explicit_margins(padding: Any, rank: IntLike, data_format: _b.str) -> Any: 'From one number, one or two for each spatial axis, or a pair for every axis of the input.'
def fill_diagonal_tensor(x: _Tensor, y: _Tensor, offset: IntLike = 0, dim1: IntLike = 0, dim2: IntLike = 1, name: _b.str | None = None) -> _Tensor: '`diagonal_scatter`, with other names for the axes.'
def fill_diagonal_tensor_(x: _Tensor, y: _Tensor, offset: IntLike = 0, dim1: IntLike = 0, dim2: IntLike = 1, name: _b.str | None = None) -> _Tensor: '`fill_diagonal_tensor`, in place.'
def get_fetch_variable(scope: _Scope, name: _b.str, index: IntLike) -> DenseTensor: "The tensor at a position of a scope's list of results."
def get_logger(name: _b.str, level: IntLike, fmt: _b.str | None = None) -> Any: "A logger that writes to standard error, and not to its ancestors' handlers."
from ....distributed import in_auto_parallel_align_mode as in_auto_parallel_align_mode
in_declarative_mode = in_to_static_mode
def in_to_static_mode() -> _b.bool: 'Whether dynamic code is being recorded, as `jit.save` does. Only then do unknown sizes stand for variables.'
def is_inference_mode(function: Any) -> _b.bool: 'Whether `incubate.jit.inference` has wrapped a function. That is not built, so it has not.'
def lazy_init_helper() -> Any: 'Says whether a `LazyGuard` is open.'
def padding_algorithm(padding: Any) -> _b.str: 'One of SAME, VALID and EXPLICIT.'
def param_guard(parameters: Any) -> Any: 'Paddle swaps parameters for variables inside this block. Here ops take parameters in any mode.'
program_desc_tracing_guard = param_guard
def set_feed_variable(scope: _Scope, tensor: DenseTensor, name: _b.str, index: IntLike) -> None: "Put a tensor at a position of a scope's list of feeds."
from ....nn.initializer import set_global_initializer as set_global_initializer
from .... import set_grad_enabled as set_grad_enabled
from ....static import setitem as setitem
def size_of_dtype(dtype: Any) -> _b.int: 'The bytes in one element.'
def uniform_random_batch_size_like(input: Any, shape: Sequence[IntLike], dtype: Any = 'float32', input_dim_idx: IntLike = 0, output_dim_idx: IntLike = 0, min: FloatLike = -1.0, max: FloatLike = 1.0, seed: IntLike = 0) -> Any: '`uniform` that takes one of its sizes from `input`.'
