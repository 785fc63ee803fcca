# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Callable, Iterator, Mapping, Sequence
from ..._types import IntLike, FloatLike
from ... import Tensor
from ... import in_dynamic_mode as _in_dynamic_mode
from ... import no_grad as _no_grad
from ...fluid import Layer as _Layer
from ...fluid import disable_dygraph as _disable_dygraph
from ...fluid import enable_dygraph as _enable_dygraph
from ...jit import ProgramTranslator as _ProgramTranslator
from ...jit import TranslatedLayer as _TranslatedLayer
from ...nn import LayerList as _LayerList
from ...nn import ParameterList as _ParameterList
from ...nn import Sequential as _Sequential

from ...fluid import BCELoss as BCELoss
class BackwardStrategy:
    "Paddle 1's hint for the order in which gradients are summed."
    sort_sum_gradient: Any
from ...fluid import BatchNorm as BatchNorm
from ...fluid import BilinearTensorProduct as BilinearTensorProduct
from ...fluid import Conv2D as Conv2D
from ...fluid import Conv2DTranspose as Conv2DTranspose
from ...fluid import Conv3D as Conv3D
from ...fluid import Conv3DTranspose as Conv3DTranspose
class CosineDecay(LearningRateDecay):
    'Half a cosine wave over `epochs`, constant within each epoch.'
    def __init__(self, learning_rate: FloatLike, step_each_epoch: IntLike, epochs: IntLike, begin: IntLike = 0, step: IntLike = 1, dtype: Any = 'float32') -> None: ...
    epochs: Any
    learning_rate: Any
    step_each_epoch: Any
class DataParallel(_Layer):
    'Runs `layers`, and has their state dict.'
    def __init__(self, layers: Any, strategy: ParallelEnv | None = None) -> None: ...
    def apply_collective_grads(self) -> None: 'Sum the gradients over the processes. With one, they are the sums already.'
    def forward(self, *inputs: Any, **kwargs: Any) -> Any: ...
    def scale_loss(self, loss: Any) -> Any: 'The loss over the number of processes, which is one.'
    def set_state_dict(self, *args: Any, **kwargs: Any) -> Any: '`set_state_dict` of the wrapped layer.'
    def state_dict(self, *args: Any, **kwargs: Any) -> Any: 'The state dict of the wrapped layer.'
from ...fluid import Dropout as Dropout
from ...fluid import Embedding as Embedding
Env = ParallelEnv
class ExponentialDecay(LearningRateDecay):
    '`learning_rate * decay_rate ** (step / decay_steps)`. `staircase` rounds the quotient down.'
    def __init__(self, learning_rate: FloatLike, decay_steps: IntLike, decay_rate: FloatLike, staircase: _b.bool = False, begin: IntLike = 0, step: IntLike = 1, dtype: Any = 'float32') -> None: ...
    decay_rate: Any
    decay_steps: Any
    learning_rate: Any
    staircase: Any
from ...nn import Flatten as Flatten
from ...fluid import GRUUnit as GRUUnit
from ...fluid import GroupNorm as GroupNorm
from ...fluid import InstanceNorm as InstanceNorm
class InverseTimeDecay(LearningRateDecay):
    '`learning_rate / (1 + decay_rate * step / decay_steps)`. `staircase` rounds the quotient down.'
    def __init__(self, learning_rate: FloatLike, decay_steps: IntLike, decay_rate: FloatLike, staircase: _b.bool = False, begin: IntLike = 0, step: IntLike = 1, dtype: Any = 'float32') -> None: ...
    decay_rate: Any
    decay_steps: Any
    learning_rate: Any
    staircase: Any
from ...fluid import L1Loss as L1Loss
class LambdaDecay(LearningRateDecay):
    '`learning_rate * lr_lambda(epoch)`.'
    def __call__(self) -> Tensor: ...
    def __init__(self, learning_rate: FloatLike, lr_lambda: Callable[[IntLike], FloatLike]) -> None: ...
    def epoch(self, epoch: IntLike | None = None) -> None: 'Go to the next epoch, or to the one given.'
    epoch_num: Any
    def get_lr(self) -> _b.float: 'The rate for `self.epoch_num`.'
    keys: Any
    learning_rate: Any
    lr_lambda: Any
from ...fluid import Layer as Layer
class LayerList(_LayerList):
    'A list of sublayers.'
    def __call__(self, *inputs: Any, **kwargs: Any) -> Any: ...
    def __init__(self, name_scope: _b.str | None = None, dtype: Any = 'float32') -> None: ...
    def create_parameter(self, shape: Any, attr: Any = None, dtype: Any = 'float32', is_bias: _b.bool = False, default_initializer: Any = None) -> Any: 'A new parameter, or None if `attr` is False. Assign it to an attribute to register it.'
    def eval(self) -> Any: 'Put this layer and all below it in evaluation mode.'
    def load_dict(self, stat_dict: Mapping[_b.str, Any], include_sublayers: _b.bool = True, use_structured_name: _b.bool = True) -> None: 'Copy values in. A missing or misshapen one is an error, which changes nothing.'
    def named_sublayers(self, prefix: _b.str = '', include_sublayers: _b.bool = True, include_self: _b.bool = False, layers_set: _b.set[Any] | None = None, remove_duplicate: _b.bool = True) -> Iterator[_b.tuple[_b.str, Any]]: '`sublayers` with their dotted names.'
    def set_dict(self, stat_dict: Mapping[_b.str, Any], include_sublayers: _b.bool = True, use_structured_name: _b.bool = True) -> None: 'Copy values in. A missing or misshapen one is an error, which changes nothing.'
    def sublayers(self, include_sublayers: _b.bool = True, *, include_self: _b.bool = False) -> _b.list[Any]: 'The layers below this one at any depth, or none.'
    def train(self, mode: _b.bool = True) -> Any: 'Put this layer and all below it in training mode.'
from ...fluid import LayerNorm as LayerNorm
class LearningRateDecay:
    'The base of schedules. A subclass defines `step()`, the rate for `self.step_num`.'
    def __call__(self) -> Tensor: ...
    def __init__(self, begin: IntLike = 0, step: IntLike = 1, dtype: Any = 'float32') -> None: ...
    def create_lr_var(self, lr: FloatLike) -> Tensor: 'A rate as a tensor of shape `[1]`.'
    dtype: Any
    keys: Any
    def set_dict(self, state_dict: Mapping[_b.str, Any]) -> None: 'Continue from the result of `state_dict`.'
    def set_state_dict(self, state_dict: Mapping[_b.str, Any]) -> None: 'Continue from the result of `state_dict`.'
    def state_dict(self) -> _b.dict[_b.str, Any]: 'How far the schedule has come.'
    def step(self) -> Any: 'The present rate.'
    step_num: Any
    step_size: Any
from ...fluid import Linear as Linear
class LinearLrWarmup(LearningRateDecay):
    'Rises by `end_lr - start_lr` over `warmup_steps`, and then is `learning_rate`, a number or a schedule.'
    def __init__(self, learning_rate: FloatLike | LearningRateDecay, warmup_steps: IntLike, start_lr: FloatLike, end_lr: FloatLike, begin: IntLike = 1, step: IntLike = 1, dtype: Any = 'float32') -> None: ...
    learning_rate: Any
    lr_ratio_before_warmup: Any
    warmup_steps: Any
from ...fluid import MSELoss as MSELoss
class MultiStepDecay(LearningRateDecay):
    'Multiplies the rate by `decay_rate` at each epoch in `milestones`.'
    def __call__(self) -> Tensor: ...
    def __init__(self, learning_rate: FloatLike, milestones: Sequence[IntLike], decay_rate: FloatLike = 0.1) -> None: ...
    decay_rate: Any
    def epoch(self, epoch: IntLike | None = None) -> None: 'Go to the next epoch, or to the one given.'
    epoch_num: Any
    def get_lr(self) -> _b.float: 'The rate for `self.epoch_num`.'
    keys: Any
    learning_rate: Any
    milestones: Any
from ...fluid import NCE as NCE
from ...fluid import NLLLoss as NLLLoss
class NaturalExpDecay(LearningRateDecay):
    '`learning_rate * exp(-decay_rate * step / decay_steps)`. `staircase` rounds the quotient down.'
    def __init__(self, learning_rate: FloatLike, decay_steps: IntLike, decay_rate: FloatLike, staircase: _b.bool = False, begin: IntLike = 0, step: IntLike = 1, dtype: Any = 'float32') -> None: ...
    decay_rate: Any
    decay_steps: Any
    learning_rate: Any
    staircase: Any
class NoamDecay(LearningRateDecay):
    'Rises linearly for `warmup_steps`, then falls with the inverse root of the step.'
    def __init__(self, d_model: IntLike, warmup_steps: IntLike, begin: IntLike = 1, step: IntLike = 1, dtype: Any = 'float32', learning_rate: FloatLike = 1.0) -> None: ...
    d_model: Any
    learning_rate: Any
    warmup_steps: Any
from ...fluid import PRelu as PRelu
class ParallelEnv:
    "This process's place in a job, from the variables that the launcher sets."
    def __init__(self) -> None: ...
    current_endpoint: Any
    dev_id: Any
    local_rank: Any
    nranks: Any
    rank: Any
    trainer_endpoints: Any
    world_size: Any
ParallelStrategy = ParallelEnv
class ParameterList(_ParameterList):
    'A list of parameters.'
    def __call__(self, *inputs: Any, **kwargs: Any) -> Any: ...
    def __init__(self, name_scope: _b.str | None = None, dtype: Any = 'float32') -> None: ...
    def create_parameter(self, shape: Any, attr: Any = None, dtype: Any = 'float32', is_bias: _b.bool = False, default_initializer: Any = None) -> Any: 'A new parameter, or None if `attr` is False. Assign it to an attribute to register it.'
    def eval(self) -> Any: 'Put this layer and all below it in evaluation mode.'
    def load_dict(self, stat_dict: Mapping[_b.str, Any], include_sublayers: _b.bool = True, use_structured_name: _b.bool = True) -> None: 'Copy values in. A missing or misshapen one is an error, which changes nothing.'
    def named_sublayers(self, prefix: _b.str = '', include_sublayers: _b.bool = True, include_self: _b.bool = False, layers_set: _b.set[Any] | None = None, remove_duplicate: _b.bool = True) -> Iterator[_b.tuple[_b.str, Any]]: '`sublayers` with their dotted names.'
    def set_dict(self, stat_dict: Mapping[_b.str, Any], include_sublayers: _b.bool = True, use_structured_name: _b.bool = True) -> None: 'Copy values in. A missing or misshapen one is an error, which changes nothing.'
    def sublayers(self, include_sublayers: _b.bool = True, *, include_self: _b.bool = False) -> _b.list[Any]: 'The layers below this one at any depth, or none.'
    def train(self, mode: _b.bool = True) -> Any: 'Put this layer and all below it in training mode.'
class PiecewiseDecay(LearningRateDecay):
    '`values[i]` before step `boundaries[i]`, and the last value after them all.'
    def __init__(self, boundaries: Sequence[IntLike], values: Sequence[FloatLike], begin: IntLike, step: IntLike = 1, dtype: Any = 'float32') -> None: ...
    boundaries: Any
    values: Any
class PolynomialDecay(LearningRateDecay):
    'Falls to `end_learning_rate` in `decay_steps`. With `cycle`, the end moves on whenever it is passed.'
    def __init__(self, learning_rate: FloatLike, decay_steps: IntLike, end_learning_rate: FloatLike = 0.0001, power: FloatLike = 1.0, cycle: _b.bool = False, begin: IntLike = 0, step: IntLike = 1, dtype: Any = 'float32') -> None: ...
    cycle: Any
    decay_steps: Any
    end_learning_rate: Any
    learning_rate: Any
    power: Any
from ...fluid import Pool2D as Pool2D
class ProgramTranslator(_ProgramTranslator):
    'Turns functions into programs, and saves them.'
    def enable(self, enable_declarative: _b.bool) -> None: "Paddle's switch between translated and plain calls."
    def get_output(self, dygraph_func: Callable[..., Any], *args: Any, **kwargs: Any) -> Any: 'The result of the call.'
    def save_inference_model(self, dirname: _b.str, feed: Sequence[IntLike] | None = None, fetch: Sequence[IntLike] | None = None) -> None: 'Save the declarative function that ran last, with these of its inputs and outputs.'
class ReduceLROnPlateau(LearningRateDecay):
    'Multiplies the rate by `decay_rate` when more than `patience` calls of `step(loss)` bring no improvement.'
    def __call__(self) -> Tensor: ...
    def __getattr__(self, name: _b.str) -> Any: ...
    def __init__(self, learning_rate: FloatLike, mode: _b.str = 'min', decay_rate: FloatLike = 0.1, patience: IntLike = 10, verbose: _b.bool = False, threshold: FloatLike = 0.0001, threshold_mode: _b.str = 'rel', cooldown: IntLike = 0, min_lr: FloatLike = 0, eps: FloatLike = 1e-08, dtype: Any = 'float32') -> None: ...
    @property
    def learning_rate(self) -> Tensor: 'The present rate.'
    def set_dict(self, state_dict: Mapping[_b.str, Any]) -> None: 'Continue from the result of `state_dict`.'
    def state_dict(self) -> _b.dict[_b.str, Any]: 'How far the schedule has come.'
    def step(self, loss: Any) -> None: "Take note of an epoch's loss."
class RowConv(_Layer):
    'Each step and the next ones, summed with weights for each column. It makes these when it is first called.'
    def __init__(self, name_scope: _b.str, future_context_size: IntLike, param_attr: Any = None, act: _b.str | None = None) -> None: ...
    def forward(self, input: Any) -> Any: ...
    weight: Any
class SequenceConv(_Layer):
    'A convolution along each sequence, centred on each step. It makes its parameters when it is first called.'
    def __init__(self, name_scope: _b.str, num_filters: IntLike, filter_size: IntLike = 3, filter_stride: IntLike = 1, padding: Any = None, bias_attr: Any = None, param_attr: Any = None, act: _b.str | None = None) -> None: ...
    bias: Any
    def forward(self, input: Any) -> Any: ...
    weight: Any
class Sequential(_Sequential):
    'Runs layers one after another. Give it layers, or (name, layer) pairs.'
    def __call__(self, *inputs: Any, **kwargs: Any) -> Any: ...
    def __init__(self, name_scope: _b.str | None = None, dtype: Any = 'float32') -> None: ...
    def create_parameter(self, shape: Any, attr: Any = None, dtype: Any = 'float32', is_bias: _b.bool = False, default_initializer: Any = None) -> Any: 'A new parameter, or None if `attr` is False. Assign it to an attribute to register it.'
    def eval(self) -> Any: 'Put this layer and all below it in evaluation mode.'
    def load_dict(self, stat_dict: Mapping[_b.str, Any], include_sublayers: _b.bool = True, use_structured_name: _b.bool = True) -> None: 'Copy values in. A missing or misshapen one is an error, which changes nothing.'
    def named_sublayers(self, prefix: _b.str = '', include_sublayers: _b.bool = True, include_self: _b.bool = False, layers_set: _b.set[Any] | None = None, remove_duplicate: _b.bool = True) -> Iterator[_b.tuple[_b.str, Any]]: '`sublayers` with their dotted names.'
    def set_dict(self, stat_dict: Mapping[_b.str, Any], include_sublayers: _b.bool = True, use_structured_name: _b.bool = True) -> None: 'Copy values in. A missing or misshapen one is an error, which changes nothing.'
    def sublayers(self, include_sublayers: _b.bool = True, *, include_self: _b.bool = False) -> _b.list[Any]: 'The layers below this one at any depth, or none.'
    def train(self, mode: _b.bool = True) -> Any: 'Put this layer and all below it in training mode.'
from ...fluid import SpectralNorm as SpectralNorm
class StaticModelRunner(_TranslatedLayer):
    'Runs the model that `save_inference_model` wrote to a folder, and can train it further. It starts training.'
    def __call__(self, *inputs: Any, **kwargs: Any) -> Any: ...
    def __init__(self, model_dir: Any, model_filename: _b.str | None = None, params_filename: _b.str | None = None) -> None: ...
    def create_parameter(self, shape: Any, attr: Any = None, dtype: Any = 'float32', is_bias: _b.bool = False, default_initializer: Any = None) -> Any: 'A new parameter, or None if `attr` is False. Assign it to an attribute to register it.'
    def eval(self) -> Any: 'Put this layer and all below it in evaluation mode.'
    def load_dict(self, stat_dict: Mapping[_b.str, Any], include_sublayers: _b.bool = True, use_structured_name: _b.bool = True) -> None: 'Copy values in. A missing or misshapen one is an error, which changes nothing.'
    def named_sublayers(self, prefix: _b.str = '', include_sublayers: _b.bool = True, include_self: _b.bool = False, layers_set: _b.set[Any] | None = None, remove_duplicate: _b.bool = True) -> Iterator[_b.tuple[_b.str, Any]]: '`sublayers` with their dotted names.'
    def set_dict(self, stat_dict: Mapping[_b.str, Any], include_sublayers: _b.bool = True, use_structured_name: _b.bool = True) -> None: 'Copy values in. A missing or misshapen one is an error, which changes nothing.'
    def sublayers(self, include_sublayers: _b.bool = True, *, include_self: _b.bool = False) -> _b.list[Any]: 'The layers below this one at any depth, or none.'
    def train(self, mode: _b.bool = True) -> Any: 'Put this layer and all below it in training mode.'
class StepDecay(LearningRateDecay):
    'Multiplies the rate by `decay_rate` every `step_size` epochs.'
    def __call__(self) -> Tensor: ...
    def __init__(self, learning_rate: FloatLike, step_size: IntLike, decay_rate: FloatLike = 0.1) -> None: ...
    decay_rate: Any
    def epoch(self, epoch: IntLike | None = None) -> None: 'Go to the next epoch, or to the one given.'
    epoch_num: Any
    def get_lr(self) -> _b.float: 'The rate for `self.epoch_num`.'
    keys: Any
    learning_rate: Any
    step_size: Any
from ...jit import TracedLayer as TracedLayer
from ...jit import TranslatedLayer as TranslatedLayer
class TreeConv(_Layer):
    "A convolution over each node's subtree. It has a bias only if `bias_attr` is given."
    def __init__(self, feature_size: IntLike, output_size: IntLike, num_filters: IntLike = 1, max_depth: IntLike = 2, act: _b.str | None = 'tanh', param_attr: Any = None, bias_attr: Any = None, name: _b.str | None = None, dtype: Any = 'float32') -> None: ...
    bias: Any
    def forward(self, nodes_vector: Any, edge_set: Any) -> Any: ...
    weight: Any
core: Any
def declarative(dygraph_func: Any = None, *args: Any, **kwargs: Any) -> Any: 'Make a function one that can be saved as a program. In Paddle 2 this is `jit.to_static`, with its arguments.'
from ...fluid import disable_dygraph as disable_dygraph
disable_imperative = _disable_dygraph
from ...jit import dygraph_to_static_func as dygraph_to_static_func
from ...fluid import enable_dygraph as enable_dygraph
enable_imperative = _enable_dygraph
enabled = _in_dynamic_mode
def extract_vars(inputs: Any) -> _b.list[Any]: 'The tensors in nested lists and tuples.'
framework: Any
def grad(outputs: Any, inputs: Any, grad_outputs: Any = None, retain_graph: _b.bool | None = None, create_graph: _b.bool = False, only_inputs: _b.bool = True, allow_unused: _b.bool = False, no_grad_vars: Any = None, backward_strategy: Any = None) -> _b.list[Any]: 'The gradient of the summed outputs for each input. `backward_strategy` only orders the sums, and is ignored.'
def guard(place: Any = None) -> Any: "Run ops at once inside the block, on `place`, with Paddle 1's rules for tensors and names counted afresh."
from ...jit import load as load
from ...fluid import load_dygraph as load_dygraph
from ... import no_grad as no_grad
no_grad_ = _no_grad
from ...jit import not_to_static as not_to_static
def prepare_context(strategy: ParallelEnv | None = None) -> None: 'Check that this process is the whole job.'
from ...jit import save as save
from ...fluid import save_dygraph as save_dygraph
from ...framework import to_variable as to_variable
amp: Any
base: Any
checkpoint: Any
container: Any
dygraph_to_static: Any
io: Any
jit: Any
layer_object_helper: Any
layers: Any
learning_rate_scheduler: Any
nn: Any
parallel: Any
parallel_helper: Any
static_runner: Any
