# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Callable, Iterable, Iterator, Mapping, Sequence
from numpy import ndarray
from .._types import IntLike, FloatLike
from .. import CPUPlace as _CPUPlace
from .. import CUDAPlace as _CUDAPlace
from .. import ParamAttr as _ParamAttr
from .. import Tensor
from ..autograd.ir_backward import Variable as _Variable
from ..framework import Block as _Block
from ..nn.initializer import Initializer as _Initializer
from ..nn.initializer.lazy_init import DenseTensor as _DenseTensor

class BuildStrategy:
    "Hints for Paddle's graph passes. Only `gradient_scale_strategy` and `sync_batch_norm` change a result."
    GradientScaleStrategy: Any
    ReduceStrategy: Any
    build_cinn_pass: Any
    debug_graphviz_path: Any
    enable_addto: Any
    enable_auto_fusion: Any
    enable_inplace: Any
    enable_sequential_execution: Any
    fuse_all_optimizer_ops: Any
    fuse_all_reduce_ops: Any
    fuse_bn_act_ops: Any
    fuse_bn_add_act_ops: Any
    fuse_broadcast_ops: Any
    fuse_elewise_add_act_ops: Any
    fuse_relu_depthwise_conv: Any
    gradient_scale_strategy: Any
    memory_optimize: Any
    num_trainers: Any
    reduce_strategy: Any
    remove_unnecessary_lock: Any
    sync_batch_norm: Any
    trainer_id: Any
class CompiledProgram:
    'A Program with hints for running it.'
    def __init__(self, program_or_graph: Program, build_strategy: BuildStrategy | None = None) -> None: ...
    def with_data_parallel(self, loss_name: _b.str | None = None, build_strategy: BuildStrategy | None = None, exec_strategy: ExecutionStrategy | None = None, share_vars_from: CompiledProgram | None = None, places: Any = None) -> CompiledProgram: "Split each batch over the places, which by default are all of the Executor's kind."
class ExecutionStrategy:
    "Hints for Paddle's scheduler. Any attribute can be set, and none changes a result."
    allow_op_delay: Any
    num_iteration_per_drop_scope: Any
    num_iteration_per_run: Any
    num_threads: Any
    use_experimental_executor: Any
    use_thread_barrier: Any
class Executor:
    'Runs Programs on one device.'
    def __init__(self, place: Any = None) -> None: ...
    def close(self) -> None: 'Release the executor, which holds nothing.'
    def infer_from_dataset(self, program: Any = None, dataset: Any = None, scope: Scope | None = None, thread: IntLike = 0, debug: _b.bool = False, fetch_list: Sequence[Tensor] | None = None, fetch_info: Sequence[_b.str] | None = None, print_period: IntLike = 100, fetch_handler: Any = None) -> None: "Run the program on each batch, and print `fetch_list` under the labels `fetch_info` every `print_period`. Paddle's threads each take some files and update the weights without locks. Here the batches run in order."
    place: Any
    def run(self, program: Program | CompiledProgram | None = None, feed: Mapping[_b.str, Any] | Sequence[Mapping[_b.str, Any]] | None = None, fetch_list: Any = None, feed_var_name: _b.str = 'feed', fetch_var_name: _b.str = 'fetch', scope: Scope | None = None, return_numpy: _b.bool = True, use_program_cache: _b.bool = False, use_prune: _b.bool = False, return_merged: _b.bool = True) -> _b.list[Any]: "Run a program once on the fed values, and return those of `fetch_list`. Persistable variables keep their values in `scope`. With `use_prune`, only what the results and the optimizers need runs, and no op whose result is fed. Fetching an optimizer's ops does the same, without the others."
    stop_gradient: Any
    def train_from_dataset(self, program: Any = None, dataset: Any = None, scope: Scope | None = None, thread: IntLike = 0, debug: _b.bool = False, fetch_list: Sequence[Tensor] | None = None, fetch_info: Sequence[_b.str] | None = None, print_period: IntLike = 100, fetch_handler: Any = None) -> None: "Run the program on each batch, and print `fetch_list` under the labels `fetch_info` every `print_period`. Paddle's threads each take some files and update the weights without locks. Here the batches run in order."
class ExponentialMovingAverage:
    'Moving averages of the parameters that the main program has so far. With `thres_steps`, the decay is at most `(1 + thres_steps) / (10 + thres_steps)`.'
    def __init__(self, decay: FloatLike = 0.999, thres_steps: Tensor | None = None, name: _b.str | None = None) -> None: ...
    def apply(self, executor: Executor, need_restore: _b.bool = True) -> Any: 'Give the parameters their averages inside the block.'
    apply_program: Any
    def restore(self, executor: Executor) -> None: 'Give the parameters the values that they had before `apply`.'
    restore_program: Any
    def update(self) -> None: "Add the ops that move the averages. Call it after the optimizer's `minimize`."
class InputSpec:
    'The shape, dtype and name of one input of a model. None or -1 in `shape` stands for any size.'
    def __eq__(self, other: _b.object) -> _b.bool: ...
    def __hash__(self) -> _b.int: ...
    def __init__(self, shape: Sequence[IntLike | None], dtype: Any = 'float32', name: _b.str | None = None, stop_gradient: _b.bool = False) -> None: ...
    def batch(self, batch_size: IntLike | Sequence[IntLike]) -> InputSpec: 'Put a batch axis in front, in place.'
    dtype: Any
    @classmethod
    def from_numpy(cls, ndarray: ndarray, name: _b.str | None = None) -> InputSpec: 'The spec that this array fits exactly.'
    @classmethod
    def from_tensor(cls, tensor: Tensor | Tensor, name: _b.str | None = None) -> InputSpec: 'The spec that this tensor fits exactly.'
    name: Any
    shape: Any
    stop_gradient: Any
    def unbatch(self) -> InputSpec: 'Drop the first axis, in place.'
class Operator:
    "An op with Paddle's type, slots and attributes. Given a `type`, it fills in the empty `desc` of a new op."
    OP_WITHOUT_KERNEL_SET: Any
    def __init__(self, block: Any, desc: Any, type: _b.str | None = None, inputs: Mapping[_b.str, Any] | None = None, outputs: Mapping[_b.str, Any] | None = None, attrs: Mapping[_b.str, Any] | None = None) -> None: ...
    def all_attrs(self) -> _b.dict[_b.str, Any]: 'All attributes, by name.'
    def attr(self, name: _b.str, with_attr_var: _b.bool = False) -> Any: 'The value of an attribute.'
    @property
    def attr_names(self, with_attr_var: _b.bool = False) -> _b.list[_b.str]: 'The names of its attributes. Those that a variable stands for count only `with_attr_var`.'
    def attr_type(self, name: _b.str, with_attr_var: _b.bool = False) -> Any: 'The kind that an attribute has in a file.'
    def attrs(self) -> _b.dict[_b.str, Any]: 'Its attributes, by name.'
    block: Any
    desc: Any
    def erase(self) -> None: 'Take it out of its block.'
    def get_attr_names(self) -> _b.list[_b.str]: 'The names of its attributes.'
    def get_input_names(self) -> _b.list[_b.str]: 'The names of its operands.'
    def get_output_names(self) -> _b.list[_b.str]: 'The names of its results.'
    def get_parent_block(self) -> Any: 'The block that it is in.'
    def has_attr(self, name: _b.str, with_attr_var: _b.bool = False) -> _b.bool: 'Whether the op has this attribute.'
    @property
    def idx(self) -> _b.int: 'Its position in its block.'
    def input(self, slot: _b.str) -> _b.list[_b.str]: 'The names in an input slot.'
    @property
    def input_arg_names(self) -> _b.list[_b.str]: 'The names in all input slots, and those of the variables that stand for attributes.'
    @property
    def input_names(self) -> _b.list[_b.str]: 'The input slots.'
    def int_attr(self, name: _b.str) -> Any: 'The value of one attribute.'
    def name(self) -> _b.str: 'Its type, such as `pd_op.matmul`.'
    def num_operands(self) -> _b.int: 'How many values it reads.'
    def num_results(self) -> _b.int: 'How many values it gives.'
    def operand(self, index: IntLike) -> Any: 'One of `operands`.'
    def operand_source(self, index: IntLike) -> _Variable: 'One of `operands_source`.'
    def operands(self) -> _b.list[Any]: 'Where it reads values, in order.'
    def operands_source(self) -> _b.list[_Variable]: 'The values that it reads.'
    operator: Any
    def output(self, slot: _b.str) -> _b.list[_b.str]: 'The names in an output slot.'
    @property
    def output_arg_names(self) -> _b.list[_b.str]: 'The names in all output slots.'
    @property
    def output_names(self) -> _b.list[_b.str]: 'The output slots.'
    def replace_all_uses_with(self, values: Sequence[Tensor]) -> None: 'Have every op read these values in the place of its results.'
    def result(self, index: IntLike) -> _Variable: 'One of `results`.'
    def results(self) -> _b.list[_Variable]: 'The values that it gives.'
    def set_bool_attr(self, name: _b.str, value: Any) -> None: 'Give an attribute another value.'
    def set_int_array_attr(self, name: _b.str, value: Any) -> None: 'Give an attribute another value.'
    def set_int_attr(self, name: _b.str, value: Any) -> None: 'Give an attribute another value.'
    def set_str_array_attr(self, name: _b.str, value: Any) -> None: 'Give an attribute another value.'
    def set_str_attr(self, name: _b.str, value: Any) -> None: 'Give an attribute another value.'
    def str_attr(self, name: _b.str) -> Any: 'The value of one attribute.'
    def to_string(self, throw_on_error: _b.bool = False) -> _b.str: "The op's protobuf message, as text."
    @property
    def type(self) -> _b.str: 'Its type in a ProgramDesc.'
class ParallelExecutor:
    'Runs one program, with each batch split over all places of one kind.'
    def __init__(self, use_cuda: _b.bool, loss_name: _b.str | None = None, main_program: Any = None, share_vars_from: ParallelExecutor | None = None, exec_strategy: Any = None, build_strategy: Any = None, num_trainers: IntLike = 1, trainer_id: IntLike = 0, scope: Any = None) -> None: ...
    device_count: Any
    def drop_local_exe_scopes(self) -> None: 'Free temporary values. Here each is freed after its last use.'
    def run(self, fetch_list: Any, feed: Any = None, feed_dict: Any = None, return_numpy: _b.bool = True) -> _b.list[Any]: 'Run the program once. `feed_dict` is an older name for `feed`.'
class Parameter(_Variable):
    'A trainable Variable, whose value lives in a Scope.'
    OPTIONS: Any
    def __init__(self, block: Any, shape: Sequence[IntLike], dtype: Any, name: _b.str | None = None, trainable: _b.bool = True, optimize_attr: _b.dict[_b.str, FloatLike] | None = None, regularizer: Any = None, do_model_average: _b.bool | None = None, need_clip: _b.bool = True, is_distributed: _b.bool = False, type: Any = ..., lod_level: IntLike | None = None, stop_gradient: _b.bool = False, error_clip: Any = None, gradient_clip_attr: Any = None) -> None: ...
    do_model_average: Any
    gradient_clip_attr: Any
    is_distributed: Any
    is_parameter: Any
    need_clip: Any
    optimize_attr: Any
    regularizer: Any
    @property
    def trainable(self) -> _b.bool: 'The opposite of `stop_gradient`.'
    @trainable.setter
    def trainable(self, value: Any) -> None: ...
def Print(input: Tensor, first_n: IntLike = -1, message: _b.str | None = None, summarize: IntLike = 20, print_tensor_name: _b.bool = True, print_tensor_type: _b.bool = True, print_tensor_shape: _b.bool = True, print_tensor_layout: _b.bool = True, print_tensor_lod: _b.bool = True, print_phase: _b.str = 'both') -> _Variable: '`input` itself. Its value, its gradient or both are printed in the first `first_n` runs, or in all.'
class Program:
    'A computation that is built first and run later, by an Executor.'
    def __init__(self) -> None: ...
    def all_parameters(self) -> _b.list[Parameter]: 'The parameters, in the order of their creation.'
    def block(self, index: IntLike) -> _Block: 'The block with this index.'
    blocks: Any
    def clone(self, for_test: _b.bool = False) -> Program: 'A copy that can grow apart. `for_test` drops the training ops and puts the others in inference mode.'
    def current_block(self) -> _Block: 'The block that ops are being recorded in.'
    current_block_idx: Any
    @property
    def desc(self) -> Any: "The program in Paddle's vocabulary, which can be turned into bytes."
    def global_block(self) -> _Block: 'The outermost block.'
    is_data: Any
    def list_vars(self) -> Iterator[_Variable]: 'The variables of every block.'
    @property
    def num_blocks(self) -> _b.int: 'How many blocks there are.'
    def num_ops(self) -> _b.int: 'How many ops the outermost block has.'
    @staticmethod
    def parse_from_string(binary_str: _b.bytes) -> Program: 'The program in the bytes of `desc.serialize_to_string` or of a `.pdmodel` file.'
    program: Any
    @property
    def random_seed(self) -> _b.int: "The seed of the program's random ops, or 0 for none."
    @random_seed.setter
    def random_seed(self, value: Any) -> None: ...
    def set_state_dict(self, state_dict: _b.dict[_b.str, Any], scope: Scope | None = None) -> None: 'Give persistable variables these values. An entry that fits no variable is skipped with a warning.'
    def state_dict(self, mode: _b.str = 'all', scope: Scope | None = None) -> _b.dict[_b.str, _DenseTensor]: 'The values of the parameters ("param"), of the other persistable variables ("opt"), or of "all".'
    stop_gradient: Any
    def to_string(self, throw_on_error: _b.bool = False, with_details: _b.bool = False) -> _b.str: "The program's protobuf message as text. The details are what only Python knows of each variable."
class Scope:
    "Values by name. A child scope also sees its parent's."
    def __init__(self) -> None: ...
    def drop_kids(self) -> None: 'Has no effect: a child is freed when nothing refers to it.'
    def erase(self, names: Sequence[_b.str]) -> None: 'Forget these variables.'
    def find_var(self, name: _b.str) -> Any: 'The variable of that name, here or in an ancestor, or None.'
    def local_var_names(self) -> _b.list[_b.str]: 'The names in this scope itself.'
    def new_scope(self) -> Scope: 'A child of this scope.'
    def size(self) -> _b.int: 'The number of variables in this scope itself.'
    def var(self, name: _b.str) -> Any: "This scope's variable of that name, created if need be."
class Variable(_Variable):
    'A named value in a Program. Its shape has -1 where a size is not known until it runs.'
class WeightNormParamAttr(_ParamAttr):
    'In a static graph, makes the weight from a direction `name_v` and a length `name_g` for each slice of `dim`.'
    def __init__(self, dim: IntLike | None = None, name: _b.str | None = None, initializer: _Initializer | None = None, learning_rate: FloatLike = 1.0, regularizer: Any = None, trainable: _b.bool = True, do_model_average: _b.bool | None = False, need_clip: _b.bool = True) -> None: ...
    dim: Any
def accuracy(input: Any, label: Any, k: IntLike = 1, correct: Any = None, total: Any = None) -> Any: '`paddle.metric.accuracy`.'
def append_backward(loss: Tensor, parameter_list: Sequence[Tensor | _b.str] | None = None, no_grad_set: Iterable[Tensor | _b.str] | None = None, callbacks: Any = None, checkpoints: Any = None, distop_context: Any = None) -> _b.list[_b.tuple[_Variable, _Variable]]: 'Add the gradients of `loss` as variables named `<name>@GRAD`, and return each parameter with its gradient. `checkpoints` only trades memory for time, and is ignored.'
def auc(input: Tensor, label: Tensor, curve: _b.str = 'ROC', num_thresholds: IntLike = 4095, topk: IntLike = 1, slide_steps: IntLike = 1, ins_tag_weight: Tensor | None = None) -> _b.tuple[_Variable, _Variable, _b.list[_Variable]]: 'The area under the ROC curve over all runs, that over the last `slide_steps`, and the four variables of counts. The last column of `input` is the probability of the positive class. Zero the counts to start again. `topk` and `ins_tag_weight` have no effect, in Paddle either.'
def cpu_places(device_count: IntLike | None = None) -> _b.list[_CPUPlace]: "That many CPU places: by default the environment's CPU_NUM, or one."
def create_global_var(shape: Sequence[IntLike], value: FloatLike, dtype: Any, persistable: _b.bool = False, force_cpu: _b.bool = False, name: _b.str | None = None) -> Any: 'A variable of the global block that starts as `value`. A persistable one gets it from the startup program.'
from .. import create_parameter as create_parameter
def ctr_metric_bundle(input: Tensor, label: Tensor, ins_tag_weight: Tensor | None = None) -> _b.tuple[_Variable, ...]: "Sums over all runs of: squared error, absolute error, `input`, its sigmoid, `label`, and the sample count. The first of `ins_tag_weight` scales the sigmoid's sum and the count."
def cuda_places(device_ids: IntLike | Sequence[IntLike] | None = None) -> _b.list[_CUDAPlace]: 'A place for each of these GPUs: by default those in FLAGS_selected_gpus, or all.'
def data(name: _b.str, shape: Sequence[IntLike | None], dtype: Any = None, lod_level: IntLike = 0) -> _Variable: 'A variable that is fed when the program runs. None or -1 in `shape` stands for any size.'
def default_main_program() -> Program: 'The program that ops are recorded in.'
def default_startup_program() -> Program: "The program that gives the main program's parameters their first values."
def deserialize_persistables(program: Program, data: _b.bytes, executor: Executor) -> Program: 'Put the weights in the bytes of a `.pdiparams` file into the global scope.'
def deserialize_program(data: _b.bytes) -> Program: 'The program in the bytes of a `.pdmodel` or `.json` file.'
def device_guard(device: _b.str | None = None) -> Any: "Label the ops inside the block, in their attribute `op_device`. A whole program runs on its Executor's device."
def exponential_decay(learning_rate: Any, decay_steps: IntLike, decay_rate: FloatLike, staircase: _b.bool = False) -> Any: '`learning_rate * decay_rate ** (step / decay_steps)`. `staircase` rounds the quotient down.'
def global_scope() -> Scope: 'The scope that an Executor uses unless it is given another.'
def gradients(targets: Tensor | Sequence[Tensor], inputs: Tensor | Sequence[Tensor], target_gradients: Tensor | Sequence[Tensor | None] | None = None, no_grad_set: Iterable[Tensor | _b.str] | None = None) -> _b.list[_Variable | Any]: 'Add the gradient of the summed targets for each input. An input that no gradient reaches gets None.'
def load(program: Program, model_path: Any, executor: Any = None, var_list: Sequence[Tensor] | None = None) -> None: "Restore the program's persistable variables from the files of `save` or `save_vars`."
def load_from_file(path: Any) -> _b.bytes: 'The bytes of a file.'
def load_inference_model(path_prefix: Any, executor: Executor, **kwargs: Any) -> _b.list[Any]: "The program, the names to feed and the variables to fetch. The weights go to the global scope. The path is a prefix or a folder, in which `model_filename` and `params_filename` may name the files. If it is None, those two are the files' bytes."
def load_program_state(model_path: Any, var_list: Sequence[Tensor] | None = None) -> _b.dict[_b.str, ndarray]: 'The arrays that `save` or `save_vars` wrote, by name. One file of records needs `var_list` for the names.'
def load_vars(executor: Any, dirname: Any, main_program: Program | None = None, vars: Sequence[Tensor] | None = None, predicate: Callable[[Tensor], _b.bool] | None = None, filename: Any = None) -> None: 'Restore what `save_vars` wrote. With no `dirname`, `filename` is the bytes themselves.'
def name_scope(prefix: _b.str | None = None) -> Any: 'Label the ops inside the block, in their attribute `op_namescope`. It changes no name and no result.'
def normalize_program(program: Program, feed_vars: Any, fetch_vars: Any, **kwargs: Any) -> Program: 'A copy in inference mode, with only what leads from `feed_vars` to `fetch_vars`.'
def program_guard(main_program: Program, startup_program: Program | None = None) -> Any: 'Record in these programs inside the block.'
def py_func(func: Callable[..., Any], x: Tensor | Sequence[Tensor] | None, out: Tensor | Sequence[Tensor] | None, backward_func: Callable[..., Any] | None = None, skip_vars_in_backward_input: Tensor | Sequence[Tensor] | None = None) -> Any: "Call `func` on the values of `x` while the program runs, and store what it returns in `out`. `backward_func` gets the inputs and outputs that are not skipped, then the outputs' gradients."
def save(program: Program, model_path: Any, protocol: IntLike = 4, **configs: Any) -> None: 'Write the parameters to `.pdparams`, the other persistable variables to `.pdopt`, and the program.'
def save_inference_model(path_prefix: Any, feed_vars: Any, fetch_vars: Any, executor: Any, **kwargs: Any) -> None: "Write what leads from `feed_vars` to `fetch_vars` in `program=`, in inference mode, and its weights. If an op cannot be written in Paddle's format, no file is touched."
def save_to_file(path: Any, content: _b.bytes) -> None: 'Write these bytes.'
def save_vars(executor: Any, dirname: Any, main_program: Program | None = None, vars: Sequence[Tensor] | None = None, predicate: Callable[[Tensor], _b.bool] | None = None, filename: _b.str | None = None) -> _b.bytes | Any: 'Write a file for each of `vars`, or of those that pass `predicate`, or one for all. With no path, give bytes.'
def scope_guard(scope: Scope) -> Any: 'Make `scope` the global scope inside the block.'
def serialize_persistables(feed_vars: Any, fetch_vars: Any, executor: Any, **kwargs: Any) -> _b.bytes: 'The weights file of `save_inference_model`, as bytes.'
def serialize_program(feed_vars: Any, fetch_vars: Any, **kwargs: Any) -> _b.bytes: 'The program file of `save_inference_model`, as bytes.'
def set_program_state(program: Program, state_dict: Mapping[_b.str, Any]) -> None: "Give the program's persistable variables the values that have their names."
def setitem(x: Tensor, index: Any, values: Any) -> Tensor: 'A copy of `x` after `x[index] = values`.'
from . import nn as nn
amp: Any
input: Any
io: Any
quantization: Any
