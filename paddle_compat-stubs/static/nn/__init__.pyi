# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Callable, Sequence
from ..._types import IntLike, FloatLike
from ... import Tensor
from ...autograd.ir_backward import Variable as _Variable

def Assert(cond: Tensor, data: Sequence[Tensor] | None = None, summarize: IntLike = 20, name: _b.str | None = None) -> Any: 'Stop the run with a ValueError that shows `data`, unless `cond` holds.'
class StaticRNN:
    'Steps along the first axis of its inputs. Calling it gives the outputs of all steps, stacked.'
    def __call__(self, *args: Any, **kwargs: Any) -> Any: ...
    def __init__(self, name: _b.str | None = None) -> None: ...
    def memory(self, init: Tensor | None = None, shape: Sequence[IntLike] | None = None, batch_ref: Tensor | None = None, init_value: FloatLike = 0.0, init_batch_dim_idx: IntLike = 0, ref_batch_dim_idx: IntLike = 1) -> _Variable: 'A state that starts as `init`, or as `init_value` with the batch size of the whole input `batch_ref`.'
    def output(self, *outputs: Tensor) -> None: 'Collect these variables at every step.'
    seq_len: Any
    def step(self) -> Any: 'The block for one step.'
    def step_input(self, x: Tensor) -> _Variable: "This step's slice of `x`."
    def step_output(self, o: Tensor) -> None: 'Collect this variable at every step.'
    def update_memory(self, mem: Tensor, var: Tensor) -> None: 'Make `var` the value of `mem` at the next step.'
class While:
    'Repeats its `block()` for as long as `cond` holds. The block works by writing to variables from outside.'
    def __init__(self, cond: Tensor, is_test: _b.bool = False, name: _b.str | None = None) -> None: ...
    def block(self) -> Any: 'The body, which must update the condition.'
    cond_var: Any
def batch_norm(input: Any, act: _b.str | None = None, is_test: _b.bool = False, momentum: FloatLike = 0.9, epsilon: FloatLike = 1e-05, param_attr: Any = None, bias_attr: Any = None, data_layout: _b.str = 'NCHW', in_place: _b.bool = False, name: _b.str | None = None, moving_mean_name: _b.str | None = None, moving_variance_name: _b.str | None = None, do_model_average_for_mean_and_var: _b.bool = True, use_global_stats: _b.bool = False) -> Any: 'Normalize each channel over the batch, or with `is_test` or `use_global_stats` by the running statistics.'
def bilinear_tensor_product(x: Any, y: Any, size: IntLike, act: _b.str | None = None, name: _b.str | None = None, param_attr: Any = None, bias_attr: Any = None) -> Any: '`x @ weight[i] @ y + bias[i]` for each row, and each of `size` outputs.'
def case(pred_fn_pairs: Sequence[_b.tuple[Any, Any]], default: Any = None, name: _b.str | None = None) -> Any: 'The result of the first branch whose condition holds, else of `default`, which is the last branch if unset.'
def cond(pred: Any, true_fn: Any = None, false_fn: Any = None, name: _b.str | None = None, return_names: Sequence[_b.str] | None = None) -> Any: '`true_fn()` if `pred` holds, else `false_fn()`. Both must return the same nesting of tensors.'
def continuous_value_model(input: Any, cvm: Any, use_cvm: _b.bool = True) -> Any: 'Turn the first two columns, shows and clicks, into log shows and log click rate, or drop them. The gradient of those two columns is `cvm`, which has a row for each sequence, or with no LoD for each row.'
def conv2d(input: Any, num_filters: IntLike, filter_size: Any, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: IntLike | None = None, param_attr: Any = None, bias_attr: Any = None, use_cudnn: _b.bool = True, act: _b.str | None = None, name: _b.str | None = None, data_format: _b.str = 'NCHW') -> Any: 'A convolution of images with `num_filters` new filters.'
def conv2d_transpose(input: Any, num_filters: IntLike, output_size: Any = None, filter_size: Any = None, padding: Any = 0, stride: Any = 1, dilation: Any = 1, groups: IntLike | None = None, param_attr: Any = None, bias_attr: Any = None, use_cudnn: _b.bool = True, act: _b.str | None = None, name: _b.str | None = None, data_format: _b.str = 'NCHW') -> Any: 'A transposed convolution of images. With no `filter_size`, the filters are as large as `output_size` needs.'
def conv3d(input: Any, num_filters: IntLike, filter_size: Any, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: IntLike | None = None, param_attr: Any = None, bias_attr: Any = None, use_cudnn: _b.bool = True, act: _b.str | None = None, name: _b.str | None = None, data_format: _b.str = 'NCDHW') -> Any: 'A convolution of volumes with `num_filters` new filters.'
def conv3d_transpose(input: Any, num_filters: IntLike, output_size: Any = None, filter_size: Any = None, padding: Any = 0, stride: Any = 1, dilation: Any = 1, groups: IntLike | None = None, param_attr: Any = None, bias_attr: Any = None, use_cudnn: _b.bool = True, act: _b.str | None = None, name: _b.str | None = None, data_format: _b.str = 'NCDHW') -> Any: 'A transposed convolution of volumes. With no `filter_size`, the filters are as large as `output_size` needs.'
from ... import create_parameter as create_parameter
def crf_decoding(input: Tensor, param_attr: Any, label: Tensor | None = None, length: Any = None) -> _Variable: 'The likeliest tags under the transitions that `param_attr` names. With labels, 1 where they are right.'
def data_norm(input: Any, act: _b.str | None = None, epsilon: FloatLike = 1e-05, param_attr: Any = None, data_layout: _b.str = 'NCHW', in_place: _b.bool = False, name: _b.str | None = None, moving_mean_name: _b.str | None = None, moving_variance_name: _b.str | None = None, do_model_average_for_mean_and_var: _b.bool = True, slot_dim: IntLike = -1, sync_stats: _b.bool = False, summary_decay_rate: FloatLike = 0.9999999, enable_scale_and_shift: _b.bool = False) -> Any: "Normalize each column by the sums of all data so far. `param_attr` is a dict of the parameters' first values."
def deform_conv2d(x: Any, offset: Any, mask: Any, num_filters: IntLike, filter_size: Any, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: IntLike = 1, deformable_groups: IntLike = 1, im2col_step: IntLike = 1, weight_attr: Any = None, bias_attr: Any = None, name: _b.str | None = None) -> Any: 'A convolution whose taps are moved by `offset`, and weighed by `mask` unless that is None.'
def deformable_conv(input: Any, offset: Any, mask: Any, num_filters: IntLike, filter_size: Any, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: IntLike | None = None, deformable_groups: IntLike | None = None, im2col_step: IntLike | None = None, param_attr: Any = None, bias_attr: Any = None, modulated: _b.bool = True, name: _b.str | None = None) -> Any: 'A convolution whose taps are moved by `offset` and, if it is `modulated`, weighed by `mask`.'
def embedding(input: Any, size: Sequence[IntLike], is_sparse: _b.bool = False, is_distributed: _b.bool = False, padding_idx: IntLike | None = None, param_attr: Any = None, dtype: Any = 'float32') -> Any: 'The rows of a new table of shape `size` at the ids `input`. The row `padding_idx` reads as zeros.'
def fc(x: Any, size: IntLike, num_flatten_dims: IntLike = 1, weight_attr: Any = None, bias_attr: Any = None, activation: _b.str | None = None, name: _b.str | None = None) -> Any: 'A linear layer on the axes from `num_flatten_dims` on. Several inputs each get a weight, and are summed.'
def group_norm(input: Any, groups: IntLike, epsilon: FloatLike = 1e-05, param_attr: Any = None, bias_attr: Any = None, act: _b.str | None = None, data_layout: _b.str = 'NCHW', name: _b.str | None = None) -> Any: 'Normalize groups of channels in each sample. There is a weight or a bias only if its attribute is given.'
def instance_norm(input: Any, epsilon: FloatLike = 1e-05, param_attr: Any = None, bias_attr: Any = None, name: _b.str | None = None) -> Any: 'Normalize each channel of each sample. There are parameters only if both attributes are given.'
def layer_norm(input: Any, scale: _b.bool = True, shift: _b.bool = True, begin_norm_axis: IntLike = 1, epsilon: FloatLike = 1e-05, param_attr: Any = None, bias_attr: Any = None, act: _b.str | None = None, name: _b.str | None = None) -> Any: 'Normalize over the axes from `begin_norm_axis` on. The parameters are flat.'
def multi_box_head(inputs: Sequence[Any], image: Any, base_size: IntLike, num_classes: IntLike, aspect_ratios: Sequence[Any], min_ratio: Any = None, max_ratio: Any = None, min_sizes: Any = None, max_sizes: Any = None, steps: Sequence[FloatLike] | None = None, step_w: Sequence[FloatLike] | None = None, step_h: Sequence[FloatLike] | None = None, offset: FloatLike = 0.5, variance: Sequence[FloatLike] = ..., flip: _b.bool = True, clip: _b.bool = False, kernel_size: IntLike = 1, pad: IntLike = 0, stride: IntLike = 1, name: _b.str | None = None, min_max_aspect_ratios_order: _b.bool = False) -> _b.tuple[Any, ...]: "SSD's head on several feature maps: the predicted locations and confidences, the priors and their variances."
def nce(input: Any, label: Any, num_total_classes: IntLike, sample_weight: Any = None, param_attr: Any = None, bias_attr: Any = None, num_neg_samples: IntLike | None = None, name: _b.str | None = None, sampler: _b.str = 'uniform', custom_dist: Any = None, seed: IntLike = 0, is_sparse: _b.bool = False) -> Any: 'The noise-contrastive loss of each row, against classes drawn by "uniform", "log_uniform" or "custom_dist".'
def prelu(x: Any, mode: _b.str, param_attr: Any = None, data_format: _b.str = 'NCHW', name: _b.str | None = None) -> Any: 'A leaky ReLU with learnt slopes: one for "all", one for each "channel", or one for each "element".'
from ...static import py_func as py_func
def row_conv(input: Any, future_context_size: IntLike, param_attr: Any = None, act: _b.str | None = None) -> Any: 'For sequences or [batch, time, width]: each step and the next ones, summed with weights for each column.'
def select_input(inputs: Sequence[Tensor], mask: Tensor) -> _Variable: '`inputs[mask]`, chosen while the program runs.'
def select_output(input: Tensor, outputs: Sequence[Tensor], mask: Tensor) -> Sequence[_Variable]: 'Give the value of `input` to `outputs[mask]`, and none to the others.'
def sequence_concat(input: Sequence[Tensor], name: _b.str | None = None) -> _Variable: 'Each sequence of the first input, continued by the matching sequences of the others.'
def sequence_conv(input: Tensor, num_filters: IntLike, filter_size: IntLike = 3, filter_stride: IntLike = 1, padding: _b.bool = True, padding_start: IntLike | None = None, bias_attr: Any = None, param_attr: Any = None, act: _b.str | None = None, name: _b.str | None = None) -> _Variable: "A convolution along each sequence. A step's window starts `padding_start` steps from it, or is centred on it."
def sequence_enumerate(input: Tensor, win_size: IntLike, pad_value: IntLike = 0, name: _b.str | None = None) -> _Variable: 'The `win_size` ids from each one on, with `pad_value` past the end of its sequence.'
def sequence_expand(x: Tensor, y: Tensor, ref_level: IntLike = -1, name: _b.str | None = None) -> _Variable: 'Each sequence of `x`, or each row if it has none, repeated by the lengths at level `ref_level` of `y`.'
def sequence_expand_as(x: Tensor, y: Tensor, name: _b.str | None = None) -> _Variable: 'Each row of `x`, repeated into a sequence as long as the matching one of `y`.'
def sequence_first_step(input: Tensor) -> _Variable: 'The first row of each sequence.'
def sequence_last_step(input: Tensor) -> _Variable: 'The last row of each sequence.'
def sequence_pad(x: Tensor, pad_value: Tensor, maxlen: IntLike | None = None, name: _b.str | None = None) -> _b.tuple[_Variable, _Variable]: 'The sequences as `[batch, maxlen, ...]`, and their lengths. `pad_value` is one number or one row.'
def sequence_pool(input: Tensor, pool_type: _b.str, is_test: _b.bool = False, pad_value: FloatLike = 0.0) -> _Variable: 'One row for each sequence: its "average", "sum", "sqrt" (the sum over √length), "max", "last" or "first".'
def sequence_reshape(input: Tensor, new_dim: IntLike) -> _Variable: 'The numbers of each sequence, in rows of `new_dim`.'
def sequence_reverse(x: Tensor, name: _b.str | None = None) -> _Variable: 'Each sequence backwards.'
def sequence_scatter(input: Tensor, index: Tensor, updates: Tensor, name: _b.str | None = None) -> _Variable: '`input`, with sequence `i` of `updates` added to row `i`, at the columns in sequence `i` of `index`.'
def sequence_slice(input: Tensor, offset: Tensor, length: Tensor, name: _b.str | None = None) -> _Variable: '`length[i]` steps of sequence `i`, from its step `offset[i]` on.'
def sequence_softmax(input: Tensor, use_cudnn: _b.bool = False, name: _b.str | None = None) -> _Variable: 'A softmax over each sequence of single numbers.'
def sequence_unpad(x: Tensor, length: Tensor, name: _b.str | None = None) -> _Variable: 'The first `length` steps of each sample of `[batch, time, ...]`, as sequences.'
def sparse_embedding(input: Any, size: Sequence[IntLike], padding_idx: IntLike | None = None, is_test: _b.bool = False, entry: Any = None, table_class: _b.str = 'MemorySparseTable', param_attr: Any = None, dtype: Any = 'float32', slot: IntLike | None = None) -> Any: "An embedding of ids with a last axis of 1. The table is an ordinary one, not a parameter server's."
def spectral_norm(weight: Any, dim: IntLike = 0, power_iters: IntLike = 1, eps: FloatLike = 1e-12, name: _b.str | None = None) -> Any: '`weight` over its largest singular value, estimated anew on each run from the same random vectors.'
def static_pylayer(forward_fn: Callable[..., Any], inputs: Sequence[Tensor], backward_fn: Callable[..., Any] | None = None, name: _b.str | None = None) -> Any: "`forward_fn(*inputs)`, whose gradient is what `backward_fn` makes of the results' gradients."
def switch_case(branch_index: Any, branch_fns: Any, default: Any = None, name: _b.str | None = None) -> Any: 'The result of the branch with this index, else of `default`, which is the highest branch if unset.'
def while_loop(cond: Callable[..., Any], body: Callable[..., Any], loop_vars: Sequence[Any], is_test: _b.bool = False, name: _b.str | None = None) -> _b.list[Any]: 'Replace `loop_vars` with `body(*loop_vars)` for as long as `cond(*loop_vars)` holds, and return the last.'
common: Any
control_flow: Any
loss: Any
metric: Any
sequence_lod: Any
