# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Iterator, Mapping, Sequence
from .._types import IntLike, FloatLike
from .. import Tensor as _Tensor
from .. import in_dynamic_mode as _in_dynamic_mode
from ..autograd.ir_backward import Variable as _Variable
from ..nn import BCELoss as _BCELoss
from ..nn import L1Loss as _L1Loss
from ..nn import Layer as _Layer
from ..nn import MSELoss as _MSELoss
from ..nn import SpectralNorm as _SpectralNorm
from ..nn.initializer.lazy_init import DenseTensor as _DenseTensor
from ..static import Executor as _Executor
from ..static import Program as _Program

class BCELoss(_BCELoss):
    'The binary cross entropy of probabilities.'
    def __call__(self, *inputs: Any, **kwargs: Any) -> Any: ...
    def __init__(self, name_scope: _b.str | None = None, dtype: Any = 'float32') -> None: ...
    def create_parameter(self, shape: Any, attr: Any = None, dtype: Any = 'float32', is_bias: _b.bool = False, default_initializer: Any = None) -> Any: 'A new parameter, or None if `attr` is False. Assign it to an attribute to register it.'
    def eval(self) -> Any: 'Put this layer and all below it in evaluation mode.'
    def load_dict(self, stat_dict: Mapping[_b.str, Any], include_sublayers: _b.bool = True, use_structured_name: _b.bool = True) -> None: 'Copy values in. A missing or misshapen one is an error, which changes nothing.'
    def named_sublayers(self, prefix: _b.str = '', include_sublayers: _b.bool = True, include_self: _b.bool = False, layers_set: _b.set[Any] | None = None, remove_duplicate: _b.bool = True) -> Iterator[_b.tuple[_b.str, Any]]: '`sublayers` with their dotted names.'
    def set_dict(self, stat_dict: Mapping[_b.str, Any], include_sublayers: _b.bool = True, use_structured_name: _b.bool = True) -> None: 'Copy values in. A missing or misshapen one is an error, which changes nothing.'
    def sublayers(self, include_sublayers: _b.bool = True, *, include_self: _b.bool = False) -> _b.list[Any]: 'The layers below this one at any depth, or none.'
    def train(self, mode: _b.bool = True) -> Any: 'Put this layer and all below it in training mode.'
class BatchNorm(Layer):
    'Normalizes each channel over the batch. `is_test` counts in a static program, and `eval()` in dygraph.'
    def __init__(self, num_channels: IntLike, act: _b.str | None = None, is_test: _b.bool = False, momentum: FloatLike = 0.9, epsilon: FloatLike = 1e-05, param_attr: Any = None, bias_attr: Any = None, dtype: Any = 'float32', data_layout: _b.str = 'NCHW', in_place: _b.bool = False, moving_mean_name: _b.str | None = None, moving_variance_name: _b.str | None = None, do_model_average_for_mean_and_var: _b.bool = True, use_global_stats: _b.bool = False, trainable_statistics: _b.bool = False) -> None: ...
    bias: Any
    def forward(self, input: Any) -> Any: ...
    stop_gradient: Any
    weight: Any
class BilinearTensorProduct(Layer):
    '`act(x @ weight[i] @ y + bias[i])` for each row, and each of `output_dim` outputs.'
    def __init__(self, input1_dim: IntLike, input2_dim: IntLike, output_dim: IntLike, name: _b.str | None = None, act: _b.str | None = None, param_attr: Any = None, bias_attr: Any = None, dtype: Any = 'float32') -> None: ...
    bias: Any
    def forward(self, x: Any, y: Any) -> Any: ...
    weight: Any
from ..static import BuildStrategy as BuildStrategy
from .. import CPUPlace as CPUPlace
from .. import CUDAPinnedPlace as CUDAPinnedPlace
from .. import CUDAPlace as CUDAPlace
from ..static import CompiledProgram as CompiledProgram
from ..base import ComplexVariable as ComplexVariable
class Conv2D(Layer):
    'A convolution of images, and then `act`.'
    def __init__(self, num_channels: IntLike, num_filters: IntLike, filter_size: Any, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: IntLike | None = None, param_attr: Any = None, bias_attr: Any = None, use_cudnn: _b.bool = True, act: _b.str | None = None, dtype: Any = 'float32') -> None: ...
    bias: Any
    def forward(self, input: Any) -> Any: ...
    weight: Any
class Conv2DTranspose(Layer):
    'The transpose of `Conv2D`, and then `act`.'
    def __init__(self, num_channels: IntLike, num_filters: IntLike, filter_size: Any, output_size: Any = None, padding: Any = 0, stride: Any = 1, dilation: Any = 1, groups: IntLike | None = None, param_attr: Any = None, bias_attr: Any = None, use_cudnn: _b.bool = True, act: _b.str | None = None, dtype: Any = 'float32') -> None: ...
    def forward(self, input: Any) -> Any: ...
class Conv3D(Layer):
    'A convolution of volumes, and then `act`.'
    def __init__(self, num_channels: IntLike, num_filters: IntLike, filter_size: Any, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: IntLike | None = None, param_attr: Any = None, bias_attr: Any = None, use_cudnn: _b.bool = True, act: _b.str | None = None, dtype: Any = 'float32') -> None: ...
    bias: Any
    def forward(self, input: Any) -> Any: ...
    weight: Any
class Conv3DTranspose(Layer):
    'The transpose of `Conv3D`, and then `act`. As in Paddle, the bias lies unused unless `bias_attr` is given.'
    def __init__(self, num_channels: IntLike, num_filters: IntLike, filter_size: Any, padding: Any = 0, stride: Any = 1, dilation: Any = 1, groups: IntLike | None = None, param_attr: Any = None, bias_attr: Any = None, use_cudnn: _b.bool = True, act: _b.str | None = None, dtype: Any = 'float32') -> None: ...
    def forward(self, input: Any) -> Any: ...
from .. import CustomPlace as CustomPlace
from ..base import DataFeeder as DataFeeder
from ..base import DatasetFactory as DatasetFactory
from ..nn.initializer.lazy_init import DenseTensor as DenseTensor
class DistributeTranspiler:
    'Not supported: static programs run in one process only.'
class DistributeTranspilerConfig:
    'Settings for a `DistributeTranspiler`. Any attribute can be set.'
class Dropout(Layer):
    'Zeroes random elements in training. By default it is inference that rescales, by `1 - p`. `is_test` counts in a static program, and `eval()` in dygraph. A `seed` drops the same elements every time.'
    def __init__(self, p: FloatLike = 0.5, seed: IntLike | None = None, dropout_implementation: _b.str = 'downgrade_in_infer', is_test: _b.bool = False) -> None: ...
    def forward(self, input: Any) -> Any: ...
class Embedding(Layer):
    'The rows of a table of shape `size` at the ids. The row `padding_idx` reads as zeros.'
    def __init__(self, size: Sequence[IntLike], is_sparse: _b.bool = False, is_distributed: _b.bool = False, padding_idx: IntLike | None = None, param_attr: Any = None, dtype: Any = 'float32') -> None: ...
    def forward(self, input: Any) -> Any: ...
    weight: Any
from ..static import ExecutionStrategy as ExecutionStrategy
class Executor(_Executor):
    'Runs Programs. A list of feeds has one for each place.'
    def run(self, program: Any = None, feed: Mapping[_b.str, Any] | Sequence[Mapping[_b.str, Any]] | None = None, fetch_list: Any = None, feed_var_name: _b.str = 'feed', fetch_var_name: _b.str = 'fetch', scope: Any = None, return_numpy: _b.bool = True, use_program_cache: _b.bool = False, return_merged: _b.bool = True, use_prune: _b.bool = False) -> _b.list[Any]: 'Run a program once on the fed values, and return those of `fetch_list`.'
class GRUUnit(Layer):
    'One step of a GRU, on an input that is already projected to `size`, three times the hidden width.'
    def __init__(self, size: IntLike, param_attr: Any = None, bias_attr: Any = None, activation: _b.str = 'tanh', gate_activation: _b.str = 'sigmoid', origin_mode: _b.bool = False, dtype: Any = 'float32') -> None: ...
    activation: Any
    bias: Any
    def forward(self, input: Any, hidden: Any) -> _b.tuple[Any, Any, Any]: 'The new hidden state, the old one after the reset gate, and the two gates beside the candidate.'
    gate_activation: Any
    weight: Any
class GroupNorm(Layer):
    "Normalizes each group of a sample's channels. It has a scale or shift only if its attribute is given."
    def __init__(self, channels: IntLike, groups: IntLike, epsilon: FloatLike = 1e-05, param_attr: Any = None, bias_attr: Any = None, act: _b.str | None = None, data_layout: _b.str = 'NCHW', dtype: Any = 'float32') -> None: ...
    bias: Any
    def forward(self, input: Any) -> Any: ...
    weight: Any
class InstanceNorm(Layer):
    'Normalizes each channel of each sample.'
    def __init__(self, num_channels: IntLike, epsilon: FloatLike = 1e-05, param_attr: Any = None, bias_attr: Any = None, dtype: Any = 'float32') -> None: ...
    bias: Any
    def forward(self, input: Any) -> Any: ...
    scale: Any
class L1Loss(_L1Loss):
    'The absolute difference.'
    def __call__(self, *inputs: Any, **kwargs: Any) -> Any: ...
    def __init__(self, name_scope: _b.str | None = None, dtype: Any = 'float32') -> None: ...
    def create_parameter(self, shape: Any, attr: Any = None, dtype: Any = 'float32', is_bias: _b.bool = False, default_initializer: Any = None) -> Any: 'A new parameter, or None if `attr` is False. Assign it to an attribute to register it.'
    def eval(self) -> Any: 'Put this layer and all below it in evaluation mode.'
    def load_dict(self, stat_dict: Mapping[_b.str, Any], include_sublayers: _b.bool = True, use_structured_name: _b.bool = True) -> None: 'Copy values in. A missing or misshapen one is an error, which changes nothing.'
    def named_sublayers(self, prefix: _b.str = '', include_sublayers: _b.bool = True, include_self: _b.bool = False, layers_set: _b.set[Any] | None = None, remove_duplicate: _b.bool = True) -> Iterator[_b.tuple[_b.str, Any]]: '`sublayers` with their dotted names.'
    def set_dict(self, stat_dict: Mapping[_b.str, Any], include_sublayers: _b.bool = True, use_structured_name: _b.bool = True) -> None: 'Copy values in. A missing or misshapen one is an error, which changes nothing.'
    def sublayers(self, include_sublayers: _b.bool = True, *, include_self: _b.bool = False) -> _b.list[Any]: 'The layers below this one at any depth, or none.'
    def train(self, mode: _b.bool = True) -> Any: 'Put this layer and all below it in training mode.'
class Layer(_Layer):
    'A computation with state. In a fluid guard, `eval()` also stops all recording of gradients, until a `train()`.'
    def __call__(self, *inputs: Any, **kwargs: Any) -> Any: ...
    def __init__(self, name_scope: _b.str | None = None, dtype: Any = 'float32') -> None: ...
    def create_parameter(self, shape: Any, attr: Any = None, dtype: Any = 'float32', is_bias: _b.bool = False, default_initializer: Any = None) -> Any: 'A new parameter, or None if `attr` is False. Assign it to an attribute to register it.'
    def eval(self) -> Any: 'Put this layer and all below it in evaluation mode.'
    def load_dict(self, stat_dict: Mapping[_b.str, Any], include_sublayers: _b.bool = True, use_structured_name: _b.bool = True) -> None: 'Copy values in. A missing or misshapen one is an error, which changes nothing.'
    def named_sublayers(self, prefix: _b.str = '', include_sublayers: _b.bool = True, include_self: _b.bool = False, layers_set: _b.set[Any] | None = None, remove_duplicate: _b.bool = True) -> Iterator[_b.tuple[_b.str, Any]]: '`sublayers` with their dotted names.'
    def set_dict(self, stat_dict: Mapping[_b.str, Any], include_sublayers: _b.bool = True, use_structured_name: _b.bool = True) -> None: 'Copy values in. A missing or misshapen one is an error, which changes nothing.'
    def sublayers(self, include_sublayers: _b.bool = True, *, include_self: _b.bool = False) -> _b.list[Any]: 'The layers below this one at any depth, or none.'
    def train(self, mode: _b.bool = True) -> Any: 'Put this layer and all below it in training mode.'
class LayerNorm(Layer):
    'Normalizes the trailing axes `normalized_shape` of each sample. The parameters are flat.'
    def __init__(self, normalized_shape: IntLike | Sequence[IntLike], scale: _b.bool = True, shift: _b.bool = True, epsilon: FloatLike = 1e-05, param_attr: Any = None, bias_attr: Any = None, act: _b.str | None = None, dtype: Any = 'float32') -> None: ...
    bias: Any
    def forward(self, input: Any) -> Any: ...
    weight: Any
class Linear(Layer):
    '`act(input @ weight + bias)`.'
    def __init__(self, input_dim: IntLike, output_dim: IntLike, param_attr: Any = None, bias_attr: Any = None, act: _b.str | None = None, dtype: Any = 'float32') -> None: ...
    bias: Any
    def forward(self, input: Any) -> Any: ...
    weight: Any
LoDTensor = _DenseTensor
from ..base import LoDTensorArray as LoDTensorArray
from .. import MLUPlace as MLUPlace
class MSELoss(_MSELoss):
    'The squared difference.'
    def __call__(self, *inputs: Any, **kwargs: Any) -> Any: ...
    def __init__(self, name_scope: _b.str | None = None, dtype: Any = 'float32') -> None: ...
    def create_parameter(self, shape: Any, attr: Any = None, dtype: Any = 'float32', is_bias: _b.bool = False, default_initializer: Any = None) -> Any: 'A new parameter, or None if `attr` is False. Assign it to an attribute to register it.'
    def eval(self) -> Any: 'Put this layer and all below it in evaluation mode.'
    def load_dict(self, stat_dict: Mapping[_b.str, Any], include_sublayers: _b.bool = True, use_structured_name: _b.bool = True) -> None: 'Copy values in. A missing or misshapen one is an error, which changes nothing.'
    def named_sublayers(self, prefix: _b.str = '', include_sublayers: _b.bool = True, include_self: _b.bool = False, layers_set: _b.set[Any] | None = None, remove_duplicate: _b.bool = True) -> Iterator[_b.tuple[_b.str, Any]]: '`sublayers` with their dotted names.'
    def set_dict(self, stat_dict: Mapping[_b.str, Any], include_sublayers: _b.bool = True, use_structured_name: _b.bool = True) -> None: 'Copy values in. A missing or misshapen one is an error, which changes nothing.'
    def sublayers(self, include_sublayers: _b.bool = True, *, include_self: _b.bool = False) -> _b.list[Any]: 'The layers below this one at any depth, or none.'
    def train(self, mode: _b.bool = True) -> Any: 'Put this layer and all below it in training mode.'
class NCE(Layer):
    'The noise-contrastive loss of each row. It has a bias only if `bias_attr` is given.'
    def __init__(self, num_total_classes: IntLike, dim: IntLike, sample_weight: Any = None, param_attr: Any = None, bias_attr: Any = None, num_neg_samples: IntLike | None = None, sampler: _b.str = 'uniform', custom_dist: Any = None, seed: IntLike = 0, is_sparse: _b.bool = False, dtype: Any = 'float32') -> None: ...
    bias: Any
    def forward(self, input: Any, label: Any, sample_weight: Any = None) -> Any: ...
    weight: Any
class NLLLoss(Layer):
    'The negated log-probability of each label.'
    def __call__(self, *inputs: Any, **kwargs: Any) -> Any: ...
    def __init__(self, weight: Any = None, reduction: _b.str = 'mean', ignore_index: IntLike = -100) -> None: ...
    def forward(self, input: Any, label: Any) -> Any: ...
    ignore_index: Any
    reduction: Any
    weight: Any
from .. import NPUPlace as NPUPlace
class PRelu(Layer):
    'A leaky ReLU with learnt slopes that start at 1: one for "all", or for each "channel" or "element".'
    def __init__(self, mode: _b.str, channel: IntLike | None = None, input_shape: Sequence[IntLike] | None = None, param_attr: Any = None, dtype: Any = 'float32') -> None: ...
    def forward(self, input: Any) -> Any: ...
    weight: Any
from ..static import ParallelExecutor as ParallelExecutor
from .. import ParamAttr as ParamAttr
class Pool2D(Layer):
    'The maximum or mean of each window of an image, or with `global_pooling` of all of it. The stride starts at 1.'
    def __init__(self, pool_size: Any = -1, pool_type: _b.str = 'max', pool_stride: Any = 1, pool_padding: Any = 0, global_pooling: _b.bool = False, use_cudnn: _b.bool = True, ceil_mode: _b.bool = False, exclusive: _b.bool = True, data_format: _b.str = 'NCHW') -> None: ...
    def forward(self, input: Any) -> Any: ...
from ..static import Program as Program
from ..static import Scope as Scope
class SpectralNorm(_SpectralNorm):
    'Divides a weight by an estimate of its largest singular value.'
    def __call__(self, *inputs: Any, **kwargs: Any) -> Any: ...
    def __init__(self, name_scope: _b.str | None = None, dtype: Any = 'float32') -> None: ...
    def create_parameter(self, shape: Any, attr: Any = None, dtype: Any = 'float32', is_bias: _b.bool = False, default_initializer: Any = None) -> Any: 'A new parameter, or None if `attr` is False. Assign it to an attribute to register it.'
    def eval(self) -> Any: 'Put this layer and all below it in evaluation mode.'
    def forward(self, weight: Any) -> Any: ...
    def load_dict(self, stat_dict: Mapping[_b.str, Any], include_sublayers: _b.bool = True, use_structured_name: _b.bool = True) -> None: 'Copy values in. A missing or misshapen one is an error, which changes nothing.'
    def named_sublayers(self, prefix: _b.str = '', include_sublayers: _b.bool = True, include_self: _b.bool = False, layers_set: _b.set[Any] | None = None, remove_duplicate: _b.bool = True) -> Iterator[_b.tuple[_b.str, Any]]: '`sublayers` with their dotted names.'
    def set_dict(self, stat_dict: Mapping[_b.str, Any], include_sublayers: _b.bool = True, use_structured_name: _b.bool = True) -> None: 'Copy values in. A missing or misshapen one is an error, which changes nothing.'
    def sublayers(self, include_sublayers: _b.bool = True, *, include_self: _b.bool = False) -> _b.list[Any]: 'The layers below this one at any depth, or none.'
    def train(self, mode: _b.bool = True) -> Any: 'Put this layer and all below it in training mode.'
Tensor = _DenseTensor
VarBase = _Tensor
from ..static import Variable as Variable
from ..static import WeightNormParamAttr as WeightNormParamAttr
from .. import XPUPlace as XPUPlace
from ..static import append_backward as append_backward
def append_fetch_ops(inference_program: _Program, fetch_target_names: Sequence[_b.str], fetch_holder_name: _b.str = 'fetch') -> None: 'End the program with an op that fetches each of these variables.'
from ..static import cpu_places as cpu_places
from ..base import create_lod_tensor as create_lod_tensor
from ..base import create_random_int_lodtensor as create_random_int_lodtensor
from ..base import cuda_pinned_places as cuda_pinned_places
from ..static import cuda_places as cuda_places
def data(name: _b.str, shape: Sequence[IntLike | None], dtype: Any = 'float32', lod_level: IntLike = 0) -> _Variable: 'A fed variable of exactly this shape and dtype. None or -1 stands for any size.'
from ..static import default_main_program as default_main_program
from ..static import default_startup_program as default_startup_program
from ..static import device_guard as device_guard
def disable_dygraph() -> None: 'Record ops in the default program from now on.'
disable_imperative = disable_dygraph
from ..static.nn import embedding as embedding
def enable_dygraph(place: Any = None) -> None: "Run ops at once from now on, with Paddle 1's rules for tensors."
enable_imperative = enable_dygraph
from .. import get_flags as get_flags
from ..static import global_scope as global_scope
from ..static import gradients as gradients
in_dygraph_mode = _in_dynamic_mode
from ..base import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from ..base import in_pir_mode as in_pir_mode
from .. import is_compiled_with_cinn as is_compiled_with_cinn
from .. import is_compiled_with_cuda as is_compiled_with_cuda
from .. import is_compiled_with_mlu as is_compiled_with_mlu
from .. import is_compiled_with_npu as is_compiled_with_npu
from .. import is_compiled_with_rocm as is_compiled_with_rocm
from .. import is_compiled_with_xpu as is_compiled_with_xpu
from ..static import load as load
def load_dygraph(model_path: Any, keep_name_table: _b.bool = False) -> _b.tuple[Any, Any]: 'The arrays in `model_path.pdparams` and in `model_path.pdopt`. One of the two may be missing, and is None.'
def load_inference_model(dirname: Any, executor: Any, model_filename: Any = None, params_filename: Any = None, pserver_endpoints: Any = None) -> _b.list[Any]: 'The program in a folder, the names to feed and the variables to fetch. The weights go to the global scope.'
from ..static import load_program_state as load_program_state
def memory_optimize(input_program: Any, skip_opt_set: Any = None, print_log: _b.bool = False, level: IntLike = 0, skip_grads: _b.bool = True) -> None: 'Has no effect, as in Paddle 1.8: each value is freed after its last use anyway.'
from ..static import name_scope as name_scope
def one_hot(input: Any, depth: Any, allow_out_of_range: _b.bool = False) -> Any: 'Rows of length `depth` on a new last axis, with a 1 at each id.'
def prepend_feed_ops(inference_program: _Program, feed_target_names: Sequence[_b.str], feed_holder_name: _b.str = 'feed') -> None: 'Begin the program with an op that feeds each of these variables.'
def program_guard(main_program: Any, startup_program: Any = None) -> Any: 'Record in these programs inside the block.'
def release_memory(input_program: Any, skip_opt_set: Any = None) -> None: 'Has no effect, as in Paddle 1.8: each value is freed after its last use anyway.'
from ..utils import require_version as require_version
from ..static import save as save
def save_dygraph(state_dict: Mapping[_b.str, Any], model_path: Any) -> None: "Write a layer's state to `model_path.pdparams`, or an optimizer's to `model_path.pdopt`."
def save_inference_model(dirname: Any, feeded_var_names: _b.str | Sequence[_b.str], target_vars: _Tensor | Sequence[_Tensor], executor: Any, main_program: Any = None, model_filename: _b.str | None = None, params_filename: _b.str | None = None, export_for_deployment: _b.bool = True, program_only: _b.bool = False) -> _b.list[_b.str]: 'Write what leads from the feeds to the targets into a folder, and return the names that they have there.'
from ..static import scope_guard as scope_guard
from .. import set_flags as set_flags
from ..nn.initializer import set_global_initializer as set_global_initializer
from ..static import set_program_state as set_program_state
from . import clip as clip
from . import dygraph as dygraph
from . import initializer as initializer
from . import io as io
from . import layers as layers
from . import metrics as metrics
from . import nets as nets
from . import optimizer as optimizer
from . import regularizer as regularizer
annotations: Any
average: Any
backward: Any
compiler: Any
contrib: Any
core: Any
core_avx: Any
core_noavx: Any
data_feeder: Any
dataloader: Any
dataset: Any
dygraph_utils: Any
evaluator: Any
executor: Any
framework: Any
incubate: Any
input: Any
install_check: Any
layer_helper: Any
layer_helper_base: Any
libpaddle: Any
lod_tensor: Any
log_helper: Any
op: Any
parallel_executor: Any
param_attr: Any
profiler: Any
proto: Any
reader: Any
trainer_factory: Any
transpiler: Any
unique_name: Any
wrapped_decorator: Any
