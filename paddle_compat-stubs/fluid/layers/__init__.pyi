# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Callable, Sequence
from ..._types import IntLike, FloatLike, ShapeLike
from ... import Tensor
from ...autograd.ir_backward import Variable as _Variable
from ...fluid.io import PyReader as _PyReader
from ...nn import BeamSearchDecoder as _BeamSearchDecoder
from ...nn.initializer import Initializer as _Initializer

class BasicDecoder(Decoder):
    'Runs a cell, and lets a helper choose what it is fed.'
    OutputWrapper: Any
    def __init__(self, cell: Any, helper: DecodeHelper, output_fn: Callable[[Any], Any] | None = None) -> None: ...
    cell: Any
    helper: Any
    def initialize(self, initial_cell_states: Any) -> _b.tuple[Any, Any, Any]: ...
    output_fn: Any
    def step(self, time: Any, inputs: Any, states: Any, **kwargs: Any) -> _b.tuple[Any, Any, Any, Any]: ...
class BeamSearchDecoder(_BeamSearchDecoder):
    'Keeps the likeliest sequences. As in Paddle 1, decoding stops once each place has held an ended one.'
    @property
    def tracks_own_finished(self) -> _b.bool: ...
class Categorical:
    'The distribution over classes whose probabilities are the softmax of `logits` along the last axis.'
    def __init__(self, logits: Any) -> None: ...
    def entropy(self) -> Any: 'The entropy, in nats, on a last axis of length 1.'
    def kl_divergence(self, other: Categorical) -> Any: 'KL(self || other), on a last axis of length 1.'
    logits: Any
class ConditionalBlock:
    'Runs its `block()` if no input is empty, or with `is_scalar_condition` if its one input holds.'
    def __init__(self, inputs: Sequence[Tensor], is_scalar_condition: _b.bool = False, name: _b.str | None = None) -> None: ...
    def block(self) -> Any: 'The block, which works by writing to variables from outside.'
    inputs: Any
    is_scalar_condition: Any
class DecodeHelper:
    "Chooses a `BasicDecoder`'s tokens and its next inputs."
    def initialize(self) -> _b.tuple[Any, Any]: 'The first inputs, and which samples are finished already.'
    def next_inputs(self, time: Any, outputs: Any, states: Any, sample_ids: Any) -> _b.tuple[Any, Any, Any]: 'Which samples are finished, the next inputs and the next states.'
    def sample(self, time: Any, outputs: Any, states: Any) -> Any: "This step's tokens."
class Decoder:
    'What `dynamic_decode` drives.'
    def finalize(self, outputs: Any, final_states: Any, sequence_lengths: Any) -> _b.tuple[Any, Any]: 'The results, from the outputs of all steps. A decoder need not define it.'
    def initialize(self, inits: Any) -> _b.tuple[Any, Any, Any]: 'The first inputs and states, and which samples are finished already.'
    def step(self, time: Any, inputs: Any, states: Any, **kwargs: Any) -> _b.tuple[Any, Any, Any, Any]: 'The outputs, the next states, the next inputs, and which samples are finished.'
    @property
    def tracks_own_finished(self) -> _b.bool: 'Whether `step` reorders the samples, so that only it knows which are finished.'
class DynamicRNN:
    "Steps through sequences of different lengths. A step's batch has those still running, the longest first."
    def __call__(self, *args: Any, **kwargs: Any) -> Any: ...
    def __init__(self, name: _b.str | None = None) -> None: ...
    def block(self) -> Any: 'The block for one step.'
    def memory(self, init: Tensor | None = None, shape: Sequence[IntLike] | None = None, value: FloatLike = 0.0, need_reorder: _b.bool = False, dtype: Any = 'float32') -> _Variable: 'A state that starts as `init`, or as `value`. Without `need_reorder`, `init` is taken as sorted already.'
    def output(self, *outputs: Tensor) -> None: 'Collect these variables at every step.'
    def static_input(self, x: Tensor) -> _Variable: 'The rows, or whole sequences, of `x` that belong to the running sequences.'
    @property
    def step_idx(self) -> _Variable: 'The number of the current step, from 0.'
    def step_input(self, x: Tensor, level: IntLike = 0) -> _Variable: 'This step of each running sequence of `x`, at this level of its LoD.'
    def update_memory(self, ex_mem: Tensor, new_mem: Tensor) -> None: 'Make `new_mem` the value of `ex_mem` at the next step.'
class GRUCell(RNNCell):
    'A GRU. Its state is its output.'
    def __init__(self, hidden_size: IntLike, param_attr: Any = None, bias_attr: Any = None, gate_activation: Callable[[Any], Any] | None = None, activation: Callable[[Any], Any] | None = None, dtype: Any = 'float32', name: _b.str = 'GRUCell') -> None: ...
    def call(self, inputs: Any, states: Any) -> _b.tuple[Any, Any]: ...
    gru_unit: Any
    hidden_size: Any
    @property
    def state_shape(self) -> Any: ...
class GreedyEmbeddingHelper(DecodeHelper):
    'Feeds back the embedding of the likeliest token, until that is `end_token`.'
    def __init__(self, embedding_fn: Callable[[Any], Any], start_tokens: Any, end_token: IntLike) -> None: ...
    embedding_fn: Any
    end_token: Any
    def initialize(self) -> _b.tuple[Any, Any]: ...
    def next_inputs(self, time: Any, outputs: Any, states: Any, sample_ids: Any) -> _b.tuple[Any, Any, Any]: ...
    def sample(self, time: Any, outputs: Any, states: Any) -> Any: ...
    start_tokens: Any
class IfElse:
    'Sends each row through one of two blocks, by its row of `cond`. Calling it gives the merged outputs.'
    def __call__(self) -> _b.list[_Variable]: ...
    def __init__(self, cond: Tensor, name: _b.str | None = None) -> None: ...
    cond: Any
    def false_block(self) -> Any: 'The block for the other rows.'
    def input(self, x: Tensor) -> _Variable: "This block's rows of `x`."
    def output(self, *outs: Tensor) -> None: "Name this block's results."
    def true_block(self) -> Any: 'The block for the rows where the condition holds.'
class LSTMCell(RNNCell):
    'An LSTM. Its states are `[hidden, cell]`.'
    def __init__(self, hidden_size: IntLike, param_attr: Any = None, bias_attr: Any = None, gate_activation: Callable[[Any], Any] | None = None, activation: Callable[[Any], Any] | None = None, forget_bias: FloatLike = 1.0, dtype: Any = 'float32', name: _b.str = 'LSTMCell') -> None: ...
    def call(self, inputs: Any, states: Any) -> _b.tuple[Any, Any]: ...
    hidden_size: Any
    lstm_unit: Any
    @property
    def state_shape(self) -> Any: ...
class MultivariateNormalDiag:
    'A normal distribution of vectors with mean `loc`. The diagonal matrix `scale` is its covariance.'
    def __init__(self, loc: Any, scale: Any) -> None: ...
    def entropy(self) -> Any: 'The entropy, in nats.'
    def kl_divergence(self, other: MultivariateNormalDiag) -> Any: 'KL(self || other).'
    loc: Any
    scale: Any
class Normal:
    'The normal distribution with mean `loc` and standard deviation `scale`.'
    def __init__(self, loc: Any, scale: Any) -> None: ...
    all_arg_is_float: Any
    def entropy(self) -> Any: 'The entropy, in nats.'
    def kl_divergence(self, other: Normal) -> Any: 'KL(self || other).'
    loc: Any
    def log_prob(self, value: Any) -> Any: 'The log of the density.'
    def sample(self, shape: Sequence[IntLike], seed: IntLike = 0) -> Any: 'Draws of shape `shape`, followed by the shape of the parameters unless both are floats.'
    scale: Any
def Print(input: Any, first_n: IntLike = -1, message: _b.str | None = None, summarize: IntLike = 20, print_tensor_name: _b.bool = True, print_tensor_type: _b.bool = True, print_tensor_shape: _b.bool = True, print_tensor_lod: _b.bool = True, print_phase: _b.str = 'both') -> Any: '`input`, which is printed when the program runs.'
class RNNCell:
    'The base of cells. `call(inputs, states)` gives the outputs and the new states.'
    def __call__(self, inputs: Any, states: Any, **kwargs: Any) -> _b.tuple[Any, Any]: ...
    def call(self, inputs: Any, states: Any, **kwargs: Any) -> _b.tuple[Any, Any]: 'One step.'
    def get_initial_states(self, batch_ref: Any, shape: Any = None, dtype: Any = 'float32', init_value: FloatLike = 0, batch_dim_idx: IntLike = 0) -> Any: 'States full of `init_value`, with the batch size of `batch_ref` before the sizes in `shape`.'
    @property
    def state_dtype(self) -> Any: 'The dtype of each state. A cell that leaves it undefined gets the default one.'
    @property
    def state_shape(self) -> Any: 'The shape of each state, without the batch.'
class SampleEmbeddingHelper(GreedyEmbeddingHelper):
    'Feeds back the embedding of a token drawn from the softmax of the outputs.'
    def __init__(self, embedding_fn: Callable[[Any], Any], start_tokens: Any, end_token: IntLike, softmax_temperature: FloatLike | None = None, seed: IntLike | None = None) -> None: ...
    def sample(self, time: Any, outputs: Any, states: Any) -> Any: ...
    seed: Any
    softmax_temperature: Any
from ...static.nn import StaticRNN as StaticRNN
class Switch:
    'Runs the first `case` block whose condition holds, or else the `default()` block.'
    def __enter__(self) -> Switch: ...
    def __exit__(self, *exception: Any) -> None: ...
    def __init__(self, name: _b.str | None = None) -> None: ...
    def case(self, condition: Tensor) -> Any: 'The block for this condition.'
    def default(self) -> Any: 'The block for when no condition holds.'
    inside_scope: Any
class TrainingHelper(DecodeHelper):
    'Feeds given inputs, whatever the decoder predicts.'
    def __init__(self, inputs: Any, sequence_length: Any, time_major: _b.bool = False) -> None: ...
    def initialize(self) -> _b.tuple[Any, Any]: ...
    inputs: Any
    def next_inputs(self, time: Any, outputs: Any, states: Any, sample_ids: Any) -> _b.tuple[Any, Any, Any]: ...
    def sample(self, time: Any, outputs: Any, states: Any) -> Any: ...
    sequence_length: Any
    time_major: Any
class Uniform:
    'The uniform distribution between `low` and `high`.'
    def __init__(self, low: Any, high: Any) -> None: ...
    all_arg_is_float: Any
    def entropy(self) -> Any: 'The entropy, in nats.'
    high: Any
    def log_prob(self, value: Any) -> Any: 'The log of the density, which is -inf at the bounds and outside them.'
    low: Any
    def sample(self, shape: Sequence[IntLike], seed: IntLike = 0) -> Any: 'Draws of shape `shape`, followed by the shape of the bounds unless both are floats.'
from ...static import Variable as Variable
from ...static.nn import While as While
def abs(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The absolute value.'
def accuracy(input: Any, label: Any, k: IntLike = 1, correct: Any = None, total: Any = None) -> Any: 'The share of rows whose label is among the `k` highest scores. The counts go to `correct` and `total`.'
def acos(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The inverse cosine, in radians.'
def adaptive_pool2d(input: Any, pool_size: Any, pool_type: _b.str = 'max', require_index: _b.bool = False, name: _b.str | None = None) -> Any: 'Pool an image down to `pool_size`. `require_index` adds where each maximum was.'
def adaptive_pool3d(input: Any, pool_size: Any, pool_type: _b.str = 'max', require_index: _b.bool = False, name: _b.str | None = None) -> Any: 'Pool a volume down to `pool_size`. `require_index` adds where each maximum was.'
def add_position_encoding(input: Any, alpha: FloatLike, beta: FloatLike, name: _b.str | None = None) -> Any: '`alpha * input + beta * encoding`, with sines in the first half of the width and cosines in the second.'
def addcmul(input: Any, tensor1: Any, tensor2: Any, value: FloatLike = 1.0, out: Any = None, name: _b.str | None = None) -> Any: '`input + value * tensor1 * tensor2`.'
def addmm(input: Any, x: Any, y: Any, alpha: FloatLike = 1.0, beta: FloatLike = 1.0, name: _b.str | None = None) -> Any: '`alpha * x @ y + beta * input`.'
def affine_channel(x: Any, scale: Any = None, bias: Any = None, data_layout: _b.str = 'NCHW', name: _b.str | None = None, act: Any = None) -> Any: '`scale * x + bias`, with one number of each for each channel.'
def affine_grid(theta: Any, out_shape: Any, name: _b.str | None = None) -> Any: 'The sampling grid of a batch of affine maps, for `grid_sampler`.'
def allclose(input: Any, other: Any, rtol: FloatLike = 1e-05, atol: FloatLike = 1e-08, equal_nan: _b.bool = False, name: _b.str | None = None) -> Any: 'Whether every element of `input` is within `atol + rtol * abs(other)` of `other`.'
def anchor_generator(input: Any, anchor_sizes: Sequence[FloatLike] | None = None, aspect_ratios: Sequence[FloatLike] | None = None, variance: Sequence[FloatLike] = ..., stride: Sequence[FloatLike] | None = None, offset: FloatLike = 0.5, name: _b.str | None = None) -> _b.tuple[Any, Any]: "Faster R-CNN's anchors around each cell of a feature map, in pixels, and their variances."
def arange(start: Any, end: Any, step: Any = 1, dtype: Any = None, name: _b.str | None = None) -> Any: '`range`, in float32 by default.'
def argmax(x: Any, axis: IntLike = 0) -> Any: 'Where the largest values are along `axis`, by default the first.'
def argmin(x: Any, axis: IntLike = 0) -> Any: 'Where the smallest values are along `axis`, by default the first.'
def argsort(input: Any, axis: IntLike = -1, descending: _b.bool = False, name: _b.str | None = None) -> Any: 'The sorted values, and where they came from. In a program the values stop the gradient.'
from ... import array_length as array_length
from ... import array_read as array_read
def array_to_lod_tensor(x: Tensor, table: Tensor) -> _Variable: 'The inverse of `lod_tensor_to_array`.'
from ... import array_write as array_write
def asin(x: Tensor, name: _b.str | None = None) -> Tensor: 'The inverse sine, in radians.'
def assign(input: Any, output: Any = None) -> Any: 'A copy of a tensor or an array, written to `output` if that is given.'
def atan(x: Tensor, name: _b.str | None = None) -> Tensor: 'The inverse tangent, in radians.'
def auc(input: Any, label: Any, curve: _b.str = 'ROC', num_thresholds: IntLike = 4095, topk: IntLike = 1, slide_steps: IntLike = 1) -> Any: 'The area under the ROC curve over all runs, that over the last `slide_steps`, and four variables of counts.'
def autoincreased_step_counter(counter_name: _b.str | None = None, begin: IntLike = 1, step: IntLike = 1) -> Any: 'An int64 variable that grows by `step`, from `begin - 1`, as each run starts. A name has one counter.'
from ...static.nn import batch_norm as batch_norm
def beam_search(pre_ids: Tensor, pre_scores: Tensor, ids: Tensor | None, scores: Tensor, beam_size: IntLike, end_id: IntLike, level: IntLike = 0, is_accumulated: _b.bool = True, name: _b.str | None = None, return_parent_idx: _b.bool = False) -> _b.tuple[_Variable, ...]: "One step: the ids and scores of each source's best candidates. Their LoD says which prefix each extends."
def beam_search_decode(ids: Tensor, scores: Tensor, beam_size: IntLike, end_id: IntLike, name: _b.str | None = None) -> _b.tuple[_Variable, _Variable]: "Each source's sentences and their scores, from the arrays of what `beam_search` gave at each step."
from ...static.nn import bilinear_tensor_product as bilinear_tensor_product
def bipartite_match(dist_matrix: Any, match_type: _b.str | None = None, dist_threshold: FloatLike | None = None, name: _b.str | None = None) -> _b.tuple[Any, Any]: "Pair rows with columns greedily, the most similar first. Gives each column's row or -1, and their similarity."
def bmm(x: Tensor, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The products of two equally long stacks of matrices.'
def box_clip(input: Any, im_info: Any, name: _b.str | None = None) -> Any: "Each image's boxes, within that image at its original size. `im_info` has rows (height, width, scale)."
def box_coder(prior_box: Any, prior_box_var: Any, target_box: Any, code_type: _b.str = 'encode_center_size', box_normalized: _b.bool = True, name: _b.str | None = None, axis: IntLike = 0) -> Any: 'Write each target as a shift and a scale of each prior, or turn such codes back into boxes.'
def box_decoder_and_assign(prior_box: Any, prior_box_var: Any, target_box: Any, box_score: Any, box_clip: FloatLike, name: _b.str | None = None) -> _b.tuple[Any, Any]: 'Each prior decoded for every class, and the box of its best class other than the background.'
def bpr_loss(input: Any, label: Any, name: _b.str | None = None) -> Any: "The mean of `-log(sigmoid(lead))` over the label's lead on each other class."
def brelu(x: Any, t_min: FloatLike = 0.0, t_max: FloatLike = 24.0, name: _b.str | None = None) -> Any: '`x` clipped to [t_min, t_max].'
from ...static.nn import case as case
def cast(x: Any, dtype: Any) -> Any: '`x` in another dtype.'
def ceil(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Rounded up.'
def center_loss(input: Any, label: Any, num_classes: IntLike, alpha: Any, param_attr: Any, update_center: _b.bool = True) -> Any: "Half the squared distance of each row from its class's centre. Each run moves the centres at the rate `alpha`."
def chunk_eval(input: Any, label: Any, chunk_scheme: _b.str, num_chunk_types: IntLike, excluded_chunk_types: Sequence[IntLike] | None = None, seq_length: Any = None) -> _b.tuple[Any, ...]: 'Precision, recall and F1 of the chunks, then the numbers of inferred, labelled and correct ones.'
def clamp(input: Any, min: Any = None, max: Any = None, output: Any = None, name: _b.str | None = None) -> Any: '`clip`, where one of the bounds may be left out.'
def clip(x: Any, min: Any, max: Any, name: _b.str | None = None) -> Any: '`x` brought into [min, max]. No gradient passes at the bounds themselves.'
def clip_by_norm(x: Any, max_norm: FloatLike, name: _b.str | None = None) -> Any: '`x`, scaled down if its Euclidean length is above `max_norm`.'
def collect_fpn_proposals(multi_rois: Sequence[Any], multi_scores: Sequence[Any], min_level: IntLike, max_level: IntLike, post_nms_top_n: IntLike, name: _b.str | None = None) -> Any: 'The `post_nms_top_n` best boxes of all levels and of the whole batch.'
def concat(input: Any, axis: Any = 0, name: _b.str | None = None) -> Any: 'The tensors of a list or an array, joined along `axis`.'
from ...static.nn import cond as cond
from ...static.nn import continuous_value_model as continuous_value_model
from ...static.nn import conv2d as conv2d
from ...static.nn import conv2d_transpose as conv2d_transpose
from ...static.nn import conv3d as conv3d
from ...static.nn import conv3d_transpose as conv3d_transpose
core: Any
def cos(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The cosine of an angle in radians.'
def cos_sim(X: Any, Y: Any) -> Any: 'The cosine between each row of `X` and that of `Y`, or its only row, as [N, 1].'
def cosine_decay(learning_rate: Any, step_each_epoch: IntLike, epochs: IntLike) -> Any: 'Half a cosine wave over `epochs`, constant within each epoch.'
def create_array(dtype: Any, initialized_list: Sequence[Any] | None = None) -> Any: 'An array that starts empty, or with the given tensors.'
def create_global_var(shape: Sequence[IntLike], value: FloatLike, dtype: Any, persistable: _b.bool = False, force_cpu: _b.bool = False, name: _b.str | None = None) -> Any: 'A variable of the global block that starts as `value`. A persistable one gets it from the startup program.'
def create_parameter(shape: Any, dtype: Any, name: _b.str | None = None, attr: Any = None, is_bias: _b.bool = False, default_initializer: _Initializer | None = None) -> Any: 'A trainable tensor that belongs to no layer yet.'
def create_py_reader_by_data(capacity: IntLike, feed_list: Sequence[Tensor], name: _b.str | None = None, use_double_buffer: _b.bool = True) -> _PyReader: 'A reader with a new variable like each of `feed_list`, which `read_file` gives.'
def create_tensor(dtype: Any, name: _b.str | None = None, persistable: _b.bool = False) -> Any: 'A tensor with no values yet, for `assign` or `out=` to fill.'
from ...static.nn import crf_decoding as crf_decoding
def crop(x: Any, shape: Any = None, offsets: Any = None, name: _b.str | None = None) -> Any: '`crop_tensor`, but a tensor given as `shape` stands for its shape, not its values.'
def crop_tensor(x: Any, shape: Any = None, offsets: Any = None, name: _b.str | None = None) -> Any: 'The box of `shape` that starts at `offsets`. A size of -1 reaches to the end.'
def cross(input: Any, other: Any, dim: IntLike | None = None) -> Any: 'The cross product along `dim`, by default the first axis of length 3.'
def cross_entropy(input: Any, label: Any, soft_label: _b.bool = False, ignore_index: IntLike = -100) -> Any: 'The cross entropy of probabilities, not logits, along the last axis.'
def ctc_greedy_decoder(input: Any, blank: IntLike, input_length: Any = None, padding_value: IntLike = 0, name: _b.str | None = None) -> Any: 'The best class of each step, without repeats and blanks. A padded batch also gives the new lengths.'
def cumsum(x: Any, axis: IntLike | None = None, exclusive: _b.bool | None = None, reverse: _b.bool | None = None) -> Any: 'Running sums along `axis`, by default the last. `exclusive` leaves each element out of its own sum.'
def data(name: _b.str, shape: Sequence[IntLike | None], append_batch_size: _b.bool = True, dtype: Any = 'float32', lod_level: IntLike = 0, type: Any = ..., stop_gradient: _b.bool = True) -> _Variable: 'A fed variable whose feeds are not checked. A batch axis goes in front, unless a size is unknown already.'
from ...static.nn import data_norm as data_norm
from ...static.nn import deformable_conv as deformable_conv
def deformable_roi_pooling(input: Any, rois: Any, trans: Any, no_trans: _b.bool = False, spatial_scale: FloatLike = 1.0, group_size: Sequence[IntLike] = ..., pooled_height: IntLike = 1, pooled_width: IntLike = 1, part_size: Sequence[IntLike] | None = None, sample_per_part: IntLike = 1, trans_std: FloatLike = 0.1, position_sensitive: _b.bool = False, name: _b.str | None = None) -> Any: "The mean of samples in each bin of each box, after moving the bin by `trans` times the box's size."
def density_prior_box(input: Any, image: Any, densities: Sequence[IntLike] | None = None, fixed_sizes: Sequence[FloatLike] | None = None, fixed_ratios: Sequence[FloatLike] | None = None, variance: Sequence[FloatLike] = ..., clip: _b.bool = False, steps: Sequence[FloatLike] = ..., offset: FloatLike = 0.5, flatten_to_2d: _b.bool = False, name: _b.str | None = None) -> _b.tuple[Any, ...]: 'Prior boxes at `density` by `density` places in each cell, for each size, and their variances.'
def detection_map(detect_res: Any, label: Any, class_num: IntLike, background_label: IntLike = 0, overlap_threshold: FloatLike = 0.3, evaluate_difficult: _b.bool = True, has_state: Any = None, input_states: Any = None, out_states: Any = None, ap_version: _b.str = 'integral') -> Any: 'The mean average precision of the detections, with those in `input_states` while `has_state` is not 0.'
def detection_output(loc: Any, scores: Any, prior_box: Any, prior_box_var: Any, background_label: IntLike = 0, nms_threshold: FloatLike = 0.3, nms_top_k: IntLike = 400, keep_top_k: IntLike = 200, score_threshold: FloatLike = 0.01, nms_eta: FloatLike = 1.0, return_index: _b.bool = False) -> Any: "SSD's detections: the decoded boxes, suppressed by the softmax of their scores."
def diag(diagonal: Any) -> Any: 'The square matrix with this vector or array on its diagonal.'
def diag_embed(input: Any, offset: IntLike = 0, dim1: IntLike = -2, dim2: IntLike = -1) -> Any: 'Matrices on the axes `dim1` and `dim2`, with the last axis of `input` on their diagonals.'
def dice_loss(input: Tensor, label: Tensor, epsilon: FloatLike = 1e-05, name: _b.str | None = None) -> Tensor: "One minus the overlap of each sample's probabilities, along the last axis, with its labels."
def dist(x: Tensor, y: Tensor, p: FloatLike = 2, name: _b.str | None = None) -> Tensor: 'The p-norm of all of `x - y`.'
def distribute_fpn_proposals(fpn_rois: Any, min_level: IntLike, max_level: IntLike, refer_level: IntLike, refer_scale: IntLike, name: _b.str | None = None) -> _b.tuple[_b.list[Any], Any]: 'The boxes of each pyramid level, chosen by size, and the order that restores their concatenation.'
def dot(x: Any, y: Any, name: _b.str | None = None) -> Any: 'The inner products along the last axis, which is kept.'
def double_buffer(reader: _PyReader, place: Any = None, name: _b.str | None = None) -> _PyReader: "The same reader. Paddle's copies batches to the device ahead of time."
def dropout(x: Any, dropout_prob: FloatLike, is_test: _b.bool = False, seed: IntLike | None = None, name: _b.str | None = None, dropout_implementation: _b.str = 'downgrade_in_infer') -> Any: "Zero random elements in training. By default it is inference that rescales, by `1 - dropout_prob`. In dynamic mode it is also inference after any Layer's `eval()`, and in Paddle 1 while gradients are off."
def dynamic_decode(decoder: Any, inits: Any = None, max_step_num: IntLike | None = None, output_time_major: _b.bool = False, impute_finished: _b.bool = False, is_test: _b.bool = False, return_length: _b.bool = False, **kwargs: Any) -> _b.tuple[Any, ...]: 'Step a decoder until all samples are finished, or until step `max_step_num`, counted from 0, is done. Unlike in `nn.dynamic_decode`, the step that finishes a sample counts in its length and changes its states.'
def dynamic_gru(input: Tensor, size: IntLike, param_attr: Any = None, bias_attr: Any = None, is_reverse: _b.bool = False, gate_activation: _b.str = 'sigmoid', candidate_activation: _b.str = 'tanh', h_0: Tensor | None = None, origin_mode: _b.bool = False) -> _Variable: 'The hidden states along each sequence, from an input that is projected to `3 * size` already.'
def dynamic_lstm(input: Tensor, size: IntLike, h_0: Tensor | None = None, c_0: Tensor | None = None, param_attr: Any = None, bias_attr: Any = None, use_peepholes: _b.bool = True, is_reverse: _b.bool = False, gate_activation: _b.str = 'sigmoid', cell_activation: _b.str = 'tanh', candidate_activation: _b.str = 'tanh', dtype: Any = 'float32', name: _b.str | None = None) -> _b.tuple[_Variable, ...]: 'The hidden and cell states along each sequence. The input is projected already: `size` is 4 hidden sizes.'
def dynamic_lstmp(input: Tensor, size: IntLike, proj_size: IntLike, param_attr: Any = None, bias_attr: Any = None, use_peepholes: _b.bool = True, is_reverse: _b.bool = False, gate_activation: _b.str = 'sigmoid', cell_activation: _b.str = 'tanh', candidate_activation: _b.str = 'tanh', proj_activation: _b.str = 'tanh', dtype: Any = 'float32', name: _b.str | None = None, h_0: Tensor | None = None, c_0: Tensor | None = None, cell_clip: FloatLike | None = None, proj_clip: FloatLike | None = None) -> _b.tuple[_Variable, ...]: '`dynamic_lstm` with the hidden state projected to `proj_size` at every step.'
def edit_distance(input: Any, label: Any, normalized: _b.bool = True, ignored_tokens: Sequence[IntLike] | None = None, input_length: Any = None, label_length: Any = None) -> _b.tuple[Any, Any]: "The Levenshtein distance of each pair, over the label's length if `normalized`, and the number of pairs."
def elementwise_add(x: Any, y: Any, axis: IntLike = -1, act: _b.str | None = None, name: _b.str | None = None) -> Any: '`x + y`. The first axis of `y` lines up with `axis` of `x`.'
def elementwise_div(x: Any, y: Any, axis: IntLike = -1, act: _b.str | None = None, name: _b.str | None = None) -> Any: '`x / y`. Integers round towards zero. The first axis of `y` lines up with `axis` of `x`.'
def elementwise_equal(x: Any, y: Any, name: _b.str | None = None) -> Any: 'The same as `equal`.'
def elementwise_floordiv(x: Any, y: Any, axis: IntLike = -1, act: _b.str | None = None, name: _b.str | None = None) -> Any: '`x / y`, despite the name towards zero. The first axis of `y` lines up with `axis` of `x`.'
def elementwise_max(x: Any, y: Any, axis: IntLike = -1, act: _b.str | None = None, name: _b.str | None = None) -> Any: 'The larger one. At a tie the gradient goes to `y`. The first axis of `y` lines up with `axis` of `x`.'
def elementwise_min(x: Any, y: Any, axis: IntLike = -1, act: _b.str | None = None, name: _b.str | None = None) -> Any: 'The smaller one. At a tie the gradient goes to `y`. The first axis of `y` lines up with `axis` of `x`.'
def elementwise_mod(x: Any, y: Any, axis: IntLike = -1, act: _b.str | None = None, name: _b.str | None = None) -> Any: '`x % y`, with the sign of `x` for integers and of `y` for floats. The first axis of `y` lines up with `axis` of `x`.'
def elementwise_mul(x: Any, y: Any, axis: IntLike = -1, act: _b.str | None = None, name: _b.str | None = None) -> Any: '`x * y`. The first axis of `y` lines up with `axis` of `x`.'
def elementwise_pow(x: Any, y: Any, axis: IntLike = -1, act: _b.str | None = None, name: _b.str | None = None) -> Any: '`x ** y`. The first axis of `y` lines up with `axis` of `x`.'
def elementwise_sub(x: Any, y: Any, axis: IntLike = -1, act: _b.str | None = None, name: _b.str | None = None) -> Any: '`x - y`. The first axis of `y` lines up with `axis` of `x`.'
def elu(x: Tensor, alpha: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: '`x` where it is positive, and `alpha * (exp(x) - 1)` elsewhere.'
def embedding(input: Any, size: Sequence[IntLike], is_sparse: _b.bool = False, is_distributed: _b.bool = False, padding_idx: IntLike | None = None, param_attr: Any = None, dtype: Any = 'float32') -> Any: 'The rows of a new table at the ids `input`, whose last axis of length 1 the rows take the place of.'
def equal(x: Any, y: Any, cond: Any = None, name: _b.str | None = None) -> Any: '`x == y`. Floats count as equal within 1e-8.'
def erf(x: Tensor, name: _b.str | None = None) -> Tensor: 'The error function.'
def exp(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`e**x`.'
def expand(x: Any, expand_times: Any, name: _b.str | None = None) -> Any: "`x` repeated so many times along each axis: today's `tile`, not today's `expand`."
def expand_as(x: Tensor, target_tensor: Tensor, name: _b.str | None = None) -> Tensor: '`x` repeated along each axis until it has the shape of `target_tensor`.'
from ...static import exponential_decay as exponential_decay
def eye(num_rows: IntLike, num_columns: IntLike | None = None, batch_shape: Sequence[IntLike] | None = None, dtype: Any = 'float32', name: _b.str | None = None) -> Any: 'An identity matrix, or a batch of them.'
def fc(input: Any, size: IntLike, num_flatten_dims: IntLike = 1, param_attr: Any = None, bias_attr: Any = None, act: _b.str | None = None, name: _b.str | None = None) -> Any: 'A linear layer on the axes from `num_flatten_dims` on. Several inputs each get a weight, and are summed.'
def fill_constant(shape: Any, dtype: Any, value: Any, force_cpu: _b.bool = False, out: Any = None, name: _b.str | None = None) -> Any: 'A tensor of one value, written to `out` if that is given.'
def fill_constant_batch_size_like(input: Any, shape: Sequence[IntLike], dtype: Any, value: Any, input_dim_idx: IntLike = 0, output_dim_idx: IntLike = 0, force_cpu: _b.bool = False) -> Any: 'A tensor of one value that takes one of its sizes from `input`. For sequences, the first size is their number.'
def filter_by_instag(ins: Tensor, ins_tag: Tensor, filter_tag: Tensor, is_lod: _b.bool, out_val_if_empty: IntLike = 0) -> _b.list[_Variable]: 'The rows, or sequences, that have a tag in `filter_tag`, and their weights in a loss.'
def flatten(x: Any, axis: IntLike = 1, name: _b.str | None = None) -> Any: 'Always a matrix: the axes before `axis` make its rows, and the others its columns.'
def flip(input: Any, dims: Sequence[IntLike], name: _b.str | None = None) -> Any: 'The same as `reverse`.'
def floor(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Rounded down.'
def fsp_matrix(x: Any, y: Any) -> Any: 'For each pair of a channel of `x` and one of `y`, the mean of their product over the image.'
def full(shape: Any, fill_value: Any, out: Any = None, dtype: Any = None, device: _b.str | None = None, stop_gradient: _b.bool = True, name: _b.str | None = None) -> Any: 'A tensor of one value, float32 by default.'
def full_like(input: Any, fill_value: Any, out: Any = None, dtype: Any = None, device: _b.str | None = None, stop_gradient: _b.bool = True, name: _b.str | None = None) -> Any: 'One value in the shape and dtype of `input`.'
def gather(input: Tensor, index: Tensor, overwrite: _b.bool = True) -> Tensor: "The rows at `index`. With `overwrite`, a row that is taken several times gets only the last one's gradient."
def gather_nd(input: Any, index: Any, name: _b.str | None = None) -> Any: 'The elements or slices at the coordinates along the last axis of `index`.'
def gather_tree(ids: Tensor, parents: Tensor) -> Tensor: 'The whole sequence that ends in each beam, from the [time, batch, beam] tokens and the beams they extended.'
def gaussian_random(shape: Any, mean: FloatLike = 0.0, std: FloatLike = 1.0, seed: IntLike = 0, dtype: Any = 'float32', name: _b.str | None = None) -> Any: 'Normally distributed floats.'
def gaussian_random_batch_size_like(input: Any, shape: Sequence[IntLike], input_dim_idx: IntLike = 0, output_dim_idx: IntLike = 0, mean: FloatLike = 0.0, std: FloatLike = 1.0, seed: IntLike = 0, dtype: Any = 'float32') -> Any: '`gaussian_random` that takes one of its sizes from `input`.'
def gelu(x: Tensor, approximate: _b.bool | _b.str = False, name: _b.str | None = None) -> Tensor: '`x` times the normal distribution function of `x`, or its tanh approximation.'
def generate_mask_labels(im_info: Any, gt_classes: Any, is_crowd: Any, gt_segms: Any, rois: Any, labels_int32: Any, num_classes: IntLike, resolution: IntLike) -> _b.tuple[Any, ...]: 'The foreground proposals, their places among `rois`, and a mask for each class, which is -1 but for their own.'
def generate_proposal_labels(rpn_rois: Any, gt_classes: Any, is_crowd: Any, gt_boxes: Any, im_info: Any, batch_size_per_im: IntLike = 256, fg_fraction: FloatLike = 0.25, fg_thresh: FloatLike = 0.25, bg_thresh_hi: FloatLike = 0.5, bg_thresh_lo: FloatLike = 0.0, bbox_reg_weights: Sequence[FloatLike] = ..., class_nums: IntLike | None = None, use_random: _b.bool = True, is_cls_agnostic: _b.bool = False, is_cascade_rcnn: _b.bool = False) -> _b.tuple[Any, ...]: 'Sampled proposals and their classes, then their true deltas for each class, with inside and outside weights.'
def generate_proposals(scores: Any, bbox_deltas: Any, im_info: Any, anchors: Any, variances: Any, pre_nms_top_n: IntLike = 6000, post_nms_top_n: IntLike = 1000, nms_thresh: FloatLike = 0.5, min_size: FloatLike = 0.1, eta: FloatLike = 1.0, name: _b.str | None = None, return_rois_num: _b.bool = False) -> _b.tuple[Any, ...]: "The best moved anchors of each image and their scores, and if asked the row at which each image's end."
def get_places(device_count: IntLike | None = None, device_type: _b.str | None = None) -> Any: 'A variable that stands for the places of `ParallelDo`. Paddle 1.8 has nothing left that reads it.'
def get_tensor_from_selected_rows(x: Any, name: _b.str | None = None) -> Any: 'A dense copy of the stored rows alone. A dense table stores them all.'
def greater_equal(x: Any, y: Any, cond: Any = None, name: _b.str | None = None) -> Any: '`x >= y`.'
def greater_than(x: Any, y: Any, cond: Any = None, name: _b.str | None = None) -> Any: '`x > y`.'
def grid_sampler(x: Any, grid: Any, name: _b.str | None = None) -> Any: '`x` read bilinearly at the points of `grid`, where -1 and 1 are the centres of the corner pixels.'
from ...static.nn import group_norm as group_norm
def gru_unit(input: Tensor, hidden: Tensor, size: IntLike, param_attr: Any = None, bias_attr: Any = None, activation: _b.str = 'tanh', gate_activation: _b.str = 'sigmoid', origin_mode: _b.bool = False) -> _b.tuple[_Variable, _Variable, _Variable]: 'One GRU step: the new state, the state after the reset gate, and the gates. `size` is 3 hidden sizes.'
def hard_shrink(x: Any, threshold: FloatLike | None = None) -> Any: '`x`, with zeros where it is within `threshold` of zero, which is 0.5 by default.'
def hard_sigmoid(x: Any, slope: FloatLike = 0.2, offset: FloatLike = 0.5, name: _b.str | None = None) -> Any: '`slope * x + offset`, clipped to [0, 1].'
def hard_swish(x: Any, threshold: FloatLike = 6.0, scale: FloatLike = 6.0, offset: FloatLike = 3.0, name: _b.str | None = None) -> Any: '`x * clip(x + offset, 0, threshold) / scale`.'
def has_inf(x: Any) -> Any: 'Whether any element is infinite.'
def has_nan(x: Any) -> Any: 'Whether any element is NaN.'
def hash(input: Any, hash_size: IntLike, num_hash: IntLike = 1, name: _b.str | None = None) -> Any: '`num_hash` hashes below `hash_size` for each row of ids, as [N, num_hash, 1].'
def hsigmoid(input: Any, label: Any, num_classes: IntLike, param_attr: Any = None, bias_attr: Any = None, name: _b.str | None = None, path_table: Any = None, path_code: Any = None, is_custom: _b.bool = False, is_sparse: _b.bool = False) -> Any: 'The hierarchical sigmoid loss. With `is_custom`, `num_classes` counts the inner nodes of the given tree.'
def huber_loss(input: Any, label: Any, delta: FloatLike) -> Any: 'Half the squared difference up to `delta`, and a straight line from there.'
def im2sequence(input: Tensor, filter_size: IntLike | Sequence[IntLike] = 1, stride: IntLike | Sequence[IntLike] = 1, padding: IntLike | Sequence[IntLike] = 0, input_image_size: Tensor | None = None, out_stride: IntLike | Sequence[IntLike] = 1, name: _b.str | None = None) -> _Variable: 'Each image as the sequence of its flattened patches. Four paddings are top, left, bottom and right.'
def image_resize(input: Any, out_shape: Any = None, scale: Any = None, name: _b.str | None = None, resample: _b.str = 'BILINEAR', actual_shape: Any = None, align_corners: _b.bool = True, align_mode: IntLike = 1, data_format: _b.str = 'NCHW') -> Any: 'Resize to `actual_shape`, `out_shape` or by `scale`, whichever comes first. The corners align by default.'
def image_resize_short(input: Any, out_short_len: IntLike, resample: _b.str = 'BILINEAR') -> Any: 'Resize so that the shorter side has this length, keeping the proportions.'
def increment(x: Any, value: FloatLike = 1.0, in_place: _b.bool = True) -> Any: 'Add `value` to a tensor of one element, or without `in_place` to a copy.'
def index_sample(x: Tensor, index: Tensor) -> Tensor: 'From each row of a matrix, the elements that the same row of `index` names.'
def index_select(input: Any, index: Any, dim: IntLike = 0) -> Any: 'The slices at `index` along `dim`.'
def inplace_abn(input: Any, act: _b.str | None = None, is_test: _b.bool = False, momentum: FloatLike = 0.9, epsilon: FloatLike = 1e-05, param_attr: Any = None, bias_attr: Any = None, data_layout: _b.str = 'NCHW', name: _b.str | None = None, moving_mean_name: _b.str | None = None, moving_variance_name: _b.str | None = None, do_model_average_for_mean_and_var: _b.bool = True, use_global_stats: _b.bool = False, act_alpha: FloatLike = 1.0) -> Any: '`batch_norm`, then "leaky_relu" or "elu" with the setting `act_alpha`. Here the input is not overwritten.'
def instance_norm(input: Any, epsilon: FloatLike = 1e-05, param_attr: Any = None, bias_attr: Any = None, name: _b.str | None = None) -> Any: 'Normalize each channel of each sample. Unlike that of `static.nn`, it has parameters by default.'
interpolate = image_resize
def inverse_time_decay(learning_rate: Any, decay_steps: IntLike, decay_rate: FloatLike, staircase: _b.bool = False) -> Any: '`learning_rate / (1 + decay_rate * step / decay_steps)`. `staircase` rounds the quotient down.'
def iou_similarity(x: Any, y: Any, box_normalized: _b.bool = True, name: _b.str | None = None) -> Any: 'The intersection over union of each box of `x` with each of `y`.'
def is_empty(x: Any, cond: Any = None, name: _b.str | None = None) -> Any: 'Whether `x` has no elements.'
def isfinite(x: Any) -> Any: 'Whether all elements are finite: one answer, unlike `paddle.isfinite`.'
def kldiv_loss(x: Any, target: Any, reduction: _b.str = 'mean', name: _b.str | None = None) -> Any: 'The Kullback-Leibler divergence of `target` from the log-probabilities `x`.'
def kron(x: Any, y: Any, out: Any = None, name: _b.str | None = None) -> Any: 'The Kronecker product.'
def l2_normalize(x: Any, axis: IntLike | None, epsilon: FloatLike = 1e-12, name: _b.str | None = None) -> Any: '`x / sqrt(sum(x ** 2) + epsilon)` along `axis`.'
def label_smooth(label: Any, prior_dist: Any = None, epsilon: FloatLike = 0.1, dtype: Any = 'float32', name: _b.str | None = None) -> Any: 'One-hot labels, mixed with a share `epsilon` of `prior_dist`, which is uniform by default.'
from ...static.nn import layer_norm as layer_norm
def leaky_relu(x: Any, alpha: FloatLike = 0.02, name: _b.str | None = None) -> Any: '`max(x, alpha * x)`. At zero the slope is `alpha`.'
def less_equal(x: Any, y: Any, cond: Any = None, name: _b.str | None = None) -> Any: '`x <= y`.'
def less_than(x: Any, y: Any, force_cpu: _b.bool | None = None, cond: Any = None, name: _b.str | None = None) -> Any: '`x < y`.'
def linear_chain_crf(input: Any, label: Any, param_attr: Any = None, length: Any = None) -> Any: "The negative log-likelihood of each sequence's labels, under emission scores and learnt transitions."
def linear_lr_warmup(learning_rate: Any, warmup_steps: IntLike, start_lr: FloatLike, end_lr: FloatLike) -> Any: 'Rises from `start_lr` to `end_lr` over `warmup_steps`, and then is `learning_rate`, a number or a decay.'
def linspace(start: Any, stop: Any, num: Any, dtype: Any = 'float32', name: _b.str | None = None) -> Any: '`num` evenly spaced numbers, both ends included.'
def load(out: Tensor, file_path: _b.str, load_as_fp16: _b.bool | None = None) -> None: 'Fill `out`, when the program runs, from a file of `save_vars`.'
def locality_aware_nms(bboxes: Any, scores: Any, score_threshold: FloatLike, nms_top_k: IntLike, keep_top_k: IntLike, nms_threshold: FloatLike = 0.3, normalized: _b.bool = True, nms_eta: FloatLike = 1.0, background_label: IntLike = -1, name: _b.str | None = None) -> Any: '`multiclass_nms` for one class, after boxes or polygons that follow each other and overlap are merged.'
def lod_append(x: Tensor, level: Tensor | Sequence[IntLike]) -> _Variable: '`x` with the offsets `level` as a new innermost level.'
def lod_rank_table(x: Tensor, level: IntLike = 0) -> _Variable: 'The order of the sequences of `x`, from the longest to the shortest.'
def lod_reset(x: Tensor, y: Tensor | None = None, target_lod: Sequence[IntLike] | None = None) -> _Variable: '`x` with the LoD of `y`, or with offsets: the numbers of a `y` that has no LoD, or `target_lod`.'
def lod_tensor_to_array(x: Tensor, table: Tensor) -> _Variable: 'An array with an item for each step: the rows of the sequences that are still running, the longest first.'
def log(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The natural logarithm.'
def log1p(x: Any, out: Any = None, name: _b.str | None = None) -> Any: '`log(1 + x)`.'
def log_loss(input: Tensor, label: Tensor, epsilon: FloatLike = 0.0001, name: _b.str | None = None) -> Tensor: 'The cross entropy of each probability, with `epsilon` added inside the logarithms.'
def log_softmax(input: Any, axis: IntLike | None = None, dtype: Any = None, name: _b.str | None = None) -> Any: 'Log-probabilities along `axis`, which is the last by default.'
def logical_and(x: Any, y: Any, out: Any = None, name: _b.str | None = None) -> Any: 'Whether both hold.'
def logical_not(x: Any, out: Any = None, name: _b.str | None = None) -> Any: 'Whether `x` does not hold.'
def logical_or(x: Any, y: Any, out: Any = None, name: _b.str | None = None) -> Any: 'Whether either holds.'
def logical_xor(x: Any, y: Any, out: Any = None, name: _b.str | None = None) -> Any: 'Whether exactly one holds.'
def logsigmoid(x: Any, name: _b.str | None = None) -> Any: '`log(sigmoid(x))`.'
def logsumexp(x: Any, dim: Any = None, keepdim: _b.bool = False, out: Any = None, name: _b.str | None = None) -> Any: '`log(sum(exp(x)))` over the axes `dim`, or over all.'
def lrn(input: Any, n: IntLike = 5, k: FloatLike = 1.0, alpha: FloatLike = 0.0001, beta: FloatLike = 0.75, name: _b.str | None = None, data_format: _b.str = 'NCHW') -> Any: 'Divide by `(k + alpha * s) ** beta`, where `s` is the sum, not the mean, of squares over `n` channels.'
def lstm(input: Tensor, init_h: Tensor, init_c: Tensor, max_len: IntLike, hidden_size: IntLike, num_layers: IntLike, dropout_prob: FloatLike = 0.0, is_bidirec: _b.bool = False, is_test: _b.bool = False, name: _b.str | None = None, default_initializer: Any = None, seed: IntLike = -1) -> _b.tuple[_Variable, _Variable, _Variable]: "Stacked LSTMs on `[time, batch, features]`: the outputs and the last states. The weight is cuDNN's."
def lstm_unit(x_t: Tensor, hidden_t_prev: Tensor, cell_t_prev: Tensor, forget_bias: FloatLike = 0.0, param_attr: Any = None, bias_attr: Any = None, name: _b.str | None = None) -> _b.tuple[_Variable, _Variable]: 'One LSTM step, with its own input projection: the new hidden and cell states.'
def margin_rank_loss(label: Any, left: Any, right: Any, margin: FloatLike = 0.1, name: _b.str | None = None) -> Any: '`max(0, margin - label * (left - right))`, for labels of 1 and -1.'
def matmul(x: Any, y: Any, transpose_x: _b.bool = False, transpose_y: _b.bool = False, alpha: FloatLike = 1.0, name: _b.str | None = None) -> Any: '`alpha * x @ y`. A vector counts as a row on the left and a column on the right, also when it is transposed.'
def matrix_nms(bboxes: Any, scores: Any, score_threshold: FloatLike, post_threshold: FloatLike, nms_top_k: IntLike, keep_top_k: IntLike, use_gaussian: _b.bool = False, gaussian_sigma: FloatLike = 2.0, background_label: IntLike = 0, normalized: _b.bool = True, return_index: _b.bool = False, name: _b.str | None = None) -> Any: 'The detections whose scores stay high enough after they are lowered for overlapping better ones.'
def max_sequence_len(rank_table: Tensor) -> _Variable: 'The length of the longest sequence.'
def maxout(x: Any, groups: IntLike, name: _b.str | None = None, axis: IntLike = 1) -> Any: 'The largest of each `groups` neighbouring channels.'
def mean(x: Any, name: _b.str | None = None) -> Any: 'The mean of all elements.'
def mean_iou(input: Any, label: Any, num_classes: IntLike) -> _b.tuple[Any, Any, Any]: 'The mean intersection over union of the classes that occur, and for each class its wrong and correct counts.'
def merge_lod_tensor(in_true: Tensor, in_false: Tensor, x: Tensor, mask: Tensor, level: IntLike = 0) -> _Variable: 'The inverse of `split_lod_tensor`. The parts have their own LoD, so that of `x` is not needed.'
def merge_selected_rows(x: Any, name: _b.str | None = None) -> Any: 'The same table with each row stored once, in order.'
def meshgrid(input: Sequence[Any], name: _b.str | None = None) -> Any: 'For each vector of the list, the grid of its coordinate.'
def mish(x: Any, threshold: FloatLike = 20, name: _b.str | None = None) -> Any: '`x * tanh(softplus(x))`. Beyond a positive `±threshold`, softplus is taken to be `x` or `exp(x)`.'
def mse_loss(input: Any, label: Any) -> Any: 'The mean of the squared differences.'
def mul(x: Any, y: Any, x_num_col_dims: IntLike = 1, y_num_col_dims: IntLike = 1, name: _b.str | None = None) -> Any: 'The product of `x` and `y` as matrices, whose rows are the first `*_num_col_dims` axes of each.'
from ...static.nn import multi_box_head as multi_box_head
def multiclass_nms(bboxes: Any, scores: Any, score_threshold: FloatLike, nms_top_k: IntLike, keep_top_k: IntLike, nms_threshold: FloatLike = 0.3, normalized: _b.bool = True, nms_eta: FloatLike = 1.0, background_label: IntLike = 0, name: _b.str | None = None) -> Any: 'The detections that survive suppression in each image and class. If there are none, a single -1.'
def multiplex(inputs: Any, index: Any, name: _b.str | None = None) -> Any: 'Row `i` of the result is row `i` of `inputs[index[i]]`.'
def natural_exp_decay(learning_rate: Any, decay_steps: IntLike, decay_rate: FloatLike, staircase: _b.bool = False) -> Any: '`learning_rate * exp(-decay_rate * step / decay_steps)`. `staircase` rounds the quotient down.'
from ...static.nn import nce as nce
def noam_decay(d_model: Any, warmup_steps: Any, learning_rate: Any = 1.0) -> Any: 'Rises linearly for `warmup_steps`, then falls with the inverse root of the step.'
def nonzero(input: Any, as_tuple: _b.bool = False) -> Any: 'The coordinates of the elements that are not zero. `as_tuple` gives one [N, 1] tensor for each axis.'
def not_equal(x: Any, y: Any, cond: Any = None, name: _b.str | None = None) -> Any: 'The opposite of `equal`.'
def npair_loss(anchor: Tensor, positive: Tensor, labels: Tensor, l2_reg: FloatLike = 0.002) -> Tensor: "The cross entropy of each anchor's similarities to all positives, with a penalty on their lengths."
def one_hot(input: Any, depth: Any, allow_out_of_range: _b.bool = False) -> Any: 'Rows of length `depth`, in the place of the last axis of length 1, with a 1 at each id.'
def ones(shape: Any, dtype: Any, force_cpu: _b.bool = False) -> Any: 'A tensor of ones.'
def ones_like(x: Any, out: Any = None) -> Any: 'Ones in the shape and dtype of `x`.'
def pad(x: Any, paddings: Sequence[IntLike], pad_value: FloatLike = 0.0, name: _b.str | None = None) -> Any: '`x` padded by a pair of sizes, before and after, for each axis from the first on.'
def pad2d(input: Any, paddings: Any = ..., mode: _b.str = 'constant', pad_value: FloatLike = 0.0, data_format: _b.str = 'NCHW', name: _b.str | None = None) -> Any: 'Pad images by [top, bottom, left, right], with a "constant", by "reflect" or by repeating the "edge".'
def pad_constant_like(x: Any, y: Any, pad_value: FloatLike = 0.0, name: _b.str | None = None) -> Any: '`y`, padded at the end of each axis to the shape of `x`.'
def piecewise_decay(boundaries: Sequence[IntLike], values: Sequence[FloatLike]) -> Any: '`values[i]` before step `boundaries[i]`, and the last value after them all.'
def pixel_shuffle(x: Any, upscale_factor: IntLike) -> Any: 'Move groups of channels into blocks of pixels.'
def polygon_box_transform(input: Any, name: _b.str | None = None) -> Any: "A text detector's offsets from each cell, as coordinates in the image."
def polynomial_decay(learning_rate: Any, decay_steps: IntLike, end_learning_rate: FloatLike = 0.0001, power: FloatLike = 1.0, cycle: _b.bool = False) -> Any: 'Falls to `end_learning_rate` in `decay_steps`. With `cycle`, the end moves on whenever it is passed.'
def pool2d(input: Any, pool_size: Any = -1, pool_type: _b.str = 'max', pool_stride: Any = 1, pool_padding: Any = 0, global_pooling: _b.bool = False, use_cudnn: _b.bool = True, ceil_mode: _b.bool = False, name: _b.str | None = None, exclusive: _b.bool = True, data_format: _b.str = 'NCHW') -> Any: 'The maximum or mean of each window of an image, or with `global_pooling` of all of it. The stride starts at 1.'
def pool3d(input: Any, pool_size: Any = -1, pool_type: _b.str = 'max', pool_stride: Any = 1, pool_padding: Any = 0, global_pooling: _b.bool = False, use_cudnn: _b.bool = True, ceil_mode: _b.bool = False, name: _b.str | None = None, exclusive: _b.bool = True, data_format: _b.str = 'NCDHW') -> Any: '`pool2d` for volumes.'
def pow(x: Any, factor: Any = 1.0, name: _b.str | None = None) -> Any: '`x ** factor`. A factor that is a tensor gets no gradient.'
def prelu(x: Any, mode: _b.str, param_attr: Any = None, name: _b.str | None = None, *, data_format: _b.str = 'NCHW') -> Any: 'A leaky ReLU with learnt slopes: one for "all", one for each "channel", or one for each "element".'
def prior_box(input: Any, image: Any, min_sizes: Sequence[FloatLike], max_sizes: Sequence[FloatLike] | None = None, aspect_ratios: Sequence[FloatLike] = ..., variance: Sequence[FloatLike] = ..., flip: _b.bool = False, clip: _b.bool = False, steps: Sequence[FloatLike] = ..., offset: FloatLike = 0.5, name: _b.str | None = None, min_max_aspect_ratios_order: _b.bool = False) -> _b.tuple[Any, Any]: "SSD's boxes around each cell of a feature map, in shares of the image, and their variances."
def prroi_pool(input: Any, rois: Any, spatial_scale: FloatLike = 1.0, pooled_height: IntLike = 1, pooled_width: IntLike = 1, batch_roi_nums: Any = None, name: _b.str | None = None) -> Any: 'The exact mean over each bin of the interpolated input. `batch_roi_nums` has counts to use instead of the LoD.'
def psroi_pool(input: Any, rois: Any, output_channels: IntLike, spatial_scale: FloatLike, pooled_height: IntLike, pooled_width: IntLike, name: _b.str | None = None) -> Any: 'The mean in each bin of each box, where each bin reads `output_channels` channels of its own.'
from ...static import py_func as py_func
def py_reader(capacity: IntLike, shapes: Sequence[Sequence[IntLike]], dtypes: Sequence[Any], lod_levels: Sequence[IntLike] | None = None, name: _b.str | None = None, use_double_buffer: _b.bool = True) -> _PyReader: 'A reader with a new variable for each field, which `read_file` gives.'
def randint(low: IntLike, high: IntLike | None = None, shape: Any = None, out: Any = None, dtype: Any = None, device: _b.str | None = None, stop_gradient: _b.bool = False, seed: IntLike = 0, name: _b.str | None = None) -> Any: 'Whole numbers in [low, high), or in [0, low).'
def randn(shape: Any, out: Any = None, dtype: Any = None, device: _b.str | None = None, stop_gradient: _b.bool = True, name: _b.str | None = None) -> Any: 'Floats from the standard normal distribution.'
def random_crop(x: Any, shape: ShapeLike, seed: IntLike | None = None) -> Any: 'A box of `shape` from the last axes, at a place that is drawn anew for each instance of the axes before them.'
def randperm(n: IntLike, out: Any = None, dtype: Any = 'int64', device: _b.str | None = None, stop_gradient: _b.bool = True, seed: IntLike = 0) -> Any: 'The numbers below `n` in a random order.'
def range(start: Any, end: Any, step: Any, dtype: Any, name: _b.str | None = None) -> Any: 'The numbers from `start` up to but not including `end`.'
def rank(input: Any) -> Any: 'The number of axes, as int32.'
def rank_loss(label: Any, left: Any, right: Any, name: _b.str | None = None) -> Any: "RankNet's loss, where `label` is the probability that `left` ranks above `right`."
def read_file(reader: _PyReader) -> Any: 'The variables that a reader fills, or the only one.'
def reciprocal(x: Tensor, name: _b.str | None = None) -> Tensor: '`1 / x`.'
def reduce_all(input: Any, dim: Any = None, keep_dim: _b.bool = False, name: _b.str | None = None) -> Any: 'Whether all elements hold, over the axes `dim` or over all.'
def reduce_any(input: Any, dim: Any = None, keep_dim: _b.bool = False, name: _b.str | None = None) -> Any: 'Whether any element holds, over the axes `dim` or over all.'
def reduce_max(input: Tensor, dim: ShapeLike | None = None, keep_dim: _b.bool = False, name: _b.str | None = None) -> Tensor: 'The largest values over the axes `dim`, or over all. Ties each get the whole gradient.'
def reduce_mean(input: Any, dim: Any = None, keep_dim: _b.bool = False, name: _b.str | None = None) -> Any: 'The mean, which for integers is rounded towards zero, over the axes `dim` or over all.'
def reduce_min(input: Tensor, dim: ShapeLike | None = None, keep_dim: _b.bool = False, name: _b.str | None = None) -> Tensor: 'The smallest values over the axes `dim`, or over all. Ties each get the whole gradient.'
def reduce_prod(input: Any, dim: Any = None, keep_dim: _b.bool = False, name: _b.str | None = None) -> Any: 'The product, over the axes `dim` or over all.'
def reduce_sum(input: Any, dim: Any = None, keep_dim: _b.bool = False, name: _b.str | None = None) -> Any: 'The sum, over the axes `dim` or over all.'
def relu(x: Tensor, name: _b.str | None = None) -> Tensor: '`max(x, 0)`.'
def relu6(x: Any, threshold: FloatLike = 6.0, name: _b.str | None = None) -> Any: '`x` clipped to [0, threshold].'
def reorder_lod_tensor_by_rank(x: Tensor, rank_table: Tensor) -> _Variable: 'The sequences of `x`, or its rows if it has none, in the order of a `lod_rank_table`.'
def reshape(x: Any, shape: Any, actual_shape: Any = None, act: _b.str | None = None, inplace: _b.bool = False, name: _b.str | None = None) -> Any: "`x` with another shape, in which 0 keeps that axis's size. `actual_shape` overrides a shape of plain ints."
def resize_bilinear(input: Any, out_shape: Any = None, scale: Any = None, name: _b.str | None = None, actual_shape: Any = None, align_corners: _b.bool = True, align_mode: IntLike = 1, data_format: _b.str = 'NCHW') -> Any: '`image_resize`, linear along both axes.'
def resize_nearest(input: Any, out_shape: Any = None, scale: Any = None, name: _b.str | None = None, actual_shape: Any = None, align_corners: _b.bool = True, data_format: _b.str = 'NCHW') -> Any: '`image_resize` that repeats or skips pixels.'
def resize_trilinear(input: Any, out_shape: Any = None, scale: Any = None, name: _b.str | None = None, actual_shape: Any = None, align_corners: _b.bool = True, align_mode: IntLike = 1, data_format: _b.str = 'NCDHW') -> Any: '`image_resize` for volumes, linear along all three axes.'
def retinanet_detection_output(bboxes: Sequence[Any], scores: Sequence[Any], anchors: Sequence[Any], im_info: Any, score_threshold: FloatLike = 0.05, nms_top_k: IntLike = 1000, keep_top_k: IntLike = 100, nms_threshold: FloatLike = 0.3, nms_eta: FloatLike = 1.0) -> Any: "RetinaNet's detections in the original images, from the predictions of each pyramid level."
def retinanet_target_assign(bbox_pred: Any, cls_logits: Any, anchor_box: Any, anchor_var: Any, gt_boxes: Any, gt_labels: Any, is_crowd: Any, im_info: Any, num_classes: IntLike = 1, positive_overlap: FloatLike = 0.5, negative_overlap: FloatLike = 0.4) -> _b.tuple[Any, ...]: "`rpn_target_assign` with classes and without sampling. It also gives each image's positives, plus one."
def reverse(x: Any, axis: Any) -> Any: '`x` in the opposite order along the given axes.'
def rnn(cell: RNNCell, inputs: Any, initial_states: Any = None, sequence_length: Any = None, time_major: _b.bool = False, is_reverse: _b.bool = False, **kwargs: Any) -> _b.tuple[Any, Any]: "The cell's outputs at all steps, and its final states. Past a sample's length its states stay as they are."
def roi_align(input: Any, rois: Any, pooled_height: IntLike = 1, pooled_width: IntLike = 1, spatial_scale: FloatLike = 1.0, sampling_ratio: IntLike = -1, name: _b.str | None = None, rois_lod: Any = None, *, rois_num: Any = None) -> Any: 'The mean of bilinear samples in each bin of each box, without the half-pixel shift of later releases.'
def roi_perspective_transform(input: Any, rois: Any, transformed_height: IntLike, transformed_width: IntLike, spatial_scale: FloatLike = 1.0, name: _b.str | None = None) -> _b.tuple[Any, ...]: 'Each quadrilateral straightened into a rectangle, a mask of the pixels that it fills, and its 3 by 3 map.'
def roi_pool(input: Any, rois: Any, pooled_height: IntLike = 1, pooled_width: IntLike = 1, spatial_scale: FloatLike = 1.0, rois_lod: Any = None, name: _b.str | None = None, *, rois_num: Any = None) -> Any: 'The largest value in each bin of each box. Instead of the LoD, `rois_lod` has offsets, or `rois_num` counts.'
def roll(input: Any, shifts: Any, dims: Any = None) -> Any: '`input` shifted along `dims`, or as if it were flat. What leaves at one end comes back at the other.'
def round(x: Any, name: _b.str | None = None) -> Any: 'The nearest whole number. Halves go away from zero.'
from ...static.nn import row_conv as row_conv
def rpn_target_assign(bbox_pred: Any, cls_logits: Any, anchor_box: Any, anchor_var: Any, gt_boxes: Any, is_crowd: Any, im_info: Any, rpn_batch_size_per_im: IntLike = 256, rpn_straddle_thresh: FloatLike = 0.0, rpn_fg_fraction: FloatLike = 0.5, rpn_positive_overlap: FloatLike = 0.7, rpn_negative_overlap: FloatLike = 0.3, use_random: _b.bool = True) -> _b.tuple[Any, ...]: 'The predicted scores and locations of sampled anchors, then their labels, true deltas and their weights.'
def rsqrt(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`1 / sqrt(x)`.'
def sampled_softmax_with_cross_entropy(logits: Any, label: Any, num_samples: IntLike, num_true: IntLike = 1, remove_accidental_hits: _b.bool = True, use_customized_samples: _b.bool = False, customized_samples: Any = None, customized_probabilities: Any = None, seed: IntLike = 0) -> Any: 'The cross entropy over the labels and `num_samples` other classes, of which low numbers are drawn more often.'
def sampling_id(x: Any, min: FloatLike = 0.0, max: FloatLike = 1.0, seed: IntLike = 0, dtype: Any = 'float32') -> Any: 'For each row of probabilities, the index at which their running sum passes a draw from [min, max).'
def scale(x: Any, scale: Any = 1.0, bias: FloatLike = 0.0, bias_after_scale: _b.bool = True, act: _b.str | None = None, name: _b.str | None = None) -> Any: '`scale * x + bias`, or `scale * (x + bias)`.'
def scatter(input: Any, index: Any, updates: Any, name: _b.str | None = None, overwrite: _b.bool = True) -> Any: '`input` with the rows at `index` replaced: by the last update for each, or without `overwrite` by their sum.'
def scatter_nd(index: Tensor, updates: Tensor, shape: ShapeLike, name: _b.str | None = None) -> Tensor: '`scatter_nd_add` into zeros.'
def scatter_nd_add(ref: Any, index: Any, updates: Any, name: _b.str | None = None) -> Any: '`ref` with `updates` added at the coordinates along the last axis of `index`.'
from ...static.nn import select_input as select_input
from ...static.nn import select_output as select_output
def selu(x: Any, scale: FloatLike | None = None, alpha: FloatLike | None = None, name: _b.str | None = None) -> Any: '`scale * elu(x, alpha)`, by default with the self-normalizing constants.'
from ...static.nn import sequence_concat as sequence_concat
from ...static.nn import sequence_conv as sequence_conv
from ...static.nn import sequence_enumerate as sequence_enumerate
from ...static.nn import sequence_expand as sequence_expand
from ...static.nn import sequence_expand_as as sequence_expand_as
from ...static.nn import sequence_first_step as sequence_first_step
from ...static.nn import sequence_last_step as sequence_last_step
def sequence_mask(x: Any, maxlen: Any = None, dtype: Any = 'int64', name: _b.str | None = None) -> Any: 'A new last axis that is 1 at the first `x` positions. By default it is as long as the longest.'
from ...static.nn import sequence_pad as sequence_pad
from ...static.nn import sequence_pool as sequence_pool
from ...static.nn import sequence_reshape as sequence_reshape
from ...static.nn import sequence_reverse as sequence_reverse
from ...static.nn import sequence_scatter as sequence_scatter
from ...static.nn import sequence_slice as sequence_slice
from ...static.nn import sequence_softmax as sequence_softmax
from ...static.nn import sequence_unpad as sequence_unpad
def shape(input: Any) -> Any: 'The sizes, as an int32 vector.'
def shard_index(input: Tensor, index_num: IntLike, nshards: IntLike, shard_id: IntLike, ignore_value: IntLike = -1) -> Tensor: 'Each index counted from the start of one of `nshards` equal shards, or `ignore_value` if it is in another.'
def shrink_memory(x: Tensor, i: Tensor, table: Tensor) -> _Variable: 'The rows of a state that belong to the sequences that are still running at step `i`.'
def shuffle_channel(x: Any, group: IntLike, name: _b.str | None = None) -> Any: 'Interleave the channels of `group` groups.'
def sigmoid(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`1 / (1 + exp(-x))`.'
def sigmoid_cross_entropy_with_logits(x: Any, label: Any, ignore_index: IntLike = -100, name: _b.str | None = None, normalize: _b.bool = False) -> Any: 'The binary cross entropy of each logit. `normalize` divides by the number of labels that are not ignored.'
def sigmoid_focal_loss(x: Any, label: Any, fg_num: Any, gamma: FloatLike = 2.0, alpha: FloatLike = 0.25) -> Any: "RetinaNet's loss for each class, over `fg_num`. Labels count from 1: 0 is the background, and -1 is ignored."
def sign(x: Any) -> Any: '-1, 0 or 1 for each element of a tensor or an array.'
def similarity_focus(input: Any, axis: IntLike, indexes: Sequence[IntLike], name: _b.str | None = None) -> Any: 'A mask of the greedily chosen maxima, one in each row and column, of the slices `indexes` along `axis`.'
def sin(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The sine of an angle in radians.'
def size(input: Any) -> Any: 'The number of elements, as int64.'
def slice(input: Tensor, axes: Sequence[IntLike], starts: Sequence[IntLike], ends: Sequence[IntLike]) -> Tensor: 'The range from each start to before each end, on the given axes.'
def smooth_l1(x: Any, y: Any, inside_weight: Any = None, outside_weight: Any = None, sigma: FloatLike | None = None) -> Any: 'The smooth L1 distance of each sample. The weights scale the differences, and the losses before their sum.'
def soft_relu(x: Any, threshold: FloatLike = 40.0, name: _b.str | None = None) -> Any: '`softplus` of `x` clipped to `±threshold`.'
def softmax(input: Any, use_cudnn: _b.bool = False, name: _b.str | None = None, axis: IntLike = -1) -> Any: 'Probabilities along `axis`.'
def softmax_with_cross_entropy(logits: Tensor, label: Tensor, soft_label: _b.bool = False, ignore_index: IntLike = -100, numeric_stable_mode: _b.bool = True, return_softmax: _b.bool = False, axis: IntLike = -1) -> Any: 'The cross entropy of each sample, with `axis` kept at length 1. No gradient flows through the softmax.'
def softplus(x: Any, name: _b.str | None = None) -> Any: '`log(1 + exp(x))`.'
def softshrink(x: Any, alpha: FloatLike | None = None) -> Any: '`x` moved towards zero by `alpha`, which is 0.5 by default.'
def softsign(x: Tensor, name: _b.str | None = None) -> Tensor: '`x / (1 + |x|)`.'
def space_to_depth(x: Any, blocksize: IntLike, name: _b.str | None = None) -> Any: 'Darknet\'s "reorg". It has the shape of `pixel_unshuffle`, but moves the data the opposite way.'
from ...static.nn import spectral_norm as spectral_norm
def split(input: Any, num_or_sections: Any, dim: Any = -1, name: _b.str | None = None) -> Any: 'Equal parts, or parts of the given sizes, along `dim`, which is the last axis by default.'
def split_lod_tensor(input: Tensor, mask: Tensor, level: IntLike = 0) -> _b.tuple[_Variable, _Variable]: 'The sequences, or rows, where `mask` holds, and the others.'
def sqrt(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The square root.'
def square(x: Tensor, name: _b.str | None = None) -> Tensor: '`x * x`.'
def square_error_cost(input: Tensor, label: Tensor) -> Tensor: 'The squared difference of each element.'
def squeeze(input: Any, axes: Sequence[IntLike], name: _b.str | None = None) -> Any: '`input` without these axes of length 1, or for an empty list without all such axes.'
def ssd_loss(location: Any, confidence: Any, gt_box: Any, gt_label: Any, prior_box: Any, prior_box_var: Any = None, background_label: IntLike = 0, overlap_threshold: FloatLike = 0.5, neg_pos_ratio: FloatLike = 3.0, neg_overlap: FloatLike = 0.5, loc_loss_weight: FloatLike = 1.0, conf_loss_weight: FloatLike = 1.0, match_type: _b.str = 'per_prediction', mining_type: _b.str = 'max_negative', normalize: _b.bool = True, sample_size: IntLike | None = None) -> Any: "SSD's loss for each image. `sample_size` belongs to a kind of mining that Paddle refuses too."
def stack(x: Any, axis: IntLike = 0, name: _b.str | None = None) -> Any: 'The tensors of a list or an array, joined along a new `axis`.'
def stanh(x: Tensor, scale_a: FloatLike = 0.67, scale_b: FloatLike = 1.7159, name: _b.str | None = None) -> Tensor: '`scale_b * tanh(scale_a * x)`.'
def strided_slice(input: Any, axes: Sequence[IntLike], starts: Any, ends: Any, strides: Any) -> Any: '`input[start:end:stride]` on each of `axes`. Going backwards, an end of -1 reaches the front.'
def sum(x: Any) -> Any: 'The sum of a list of tensors of one shape. `reduce_sum` adds up the elements of one.'
def sums(input: Any, out: Any = None) -> Any: 'The sum of a list of tensors of one shape.'
def swish(x: Any, beta: FloatLike = 1.0, name: _b.str | None = None) -> Any: '`x * sigmoid(beta * x)`.'
from ...static.nn import switch_case as switch_case
def t(input: Tensor, name: _b.str | None = None) -> Tensor: 'The transpose of a matrix. Vectors and scalars stay as they are.'
def tanh(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The hyperbolic tangent.'
def tanh_shrink(x: Any, name: _b.str | None = None) -> Any: '`x - tanh(x)`.'
def target_assign(input: Any, matched_indices: Any, negative_indices: Any = None, mismatch_value: FloatLike | None = None, name: _b.str | None = None) -> _b.tuple[Any, Any]: "Each prediction's matched row of `input`, and weights that are 1 for the matched and the negative ones."
def teacher_student_sigmoid_loss(input: Any, label: Any, soft_max_up_bound: FloatLike = 15.0, soft_max_lower_bound: FloatLike = -15.0) -> Any: "The cross entropy against a click and against a teacher's score. No gradient passes beyond the bounds. A label of -2 is no click and -1 a click, with no teacher. Otherwise it is the click plus the teacher's score."
def temporal_shift(x: Any, seg_num: IntLike, shift_ratio: FloatLike = 0.25, name: _b.str | None = None, data_format: _b.str = 'NCHW') -> Any: 'Shift some channels one frame back and some one frame on, in clips of `seg_num` frames.'
def tensor_array_to_tensor(input: Any, axis: IntLike = 1, name: _b.str | None = None, use_stack: _b.bool = False) -> Any: "The array's tensors joined along `axis`, and the size of each on that axis."
def thresholded_relu(x: Any, threshold: FloatLike | None = None) -> Any: '`x`, with zeros where it is not above `threshold`, which is 1 by default.'
def topk(input: Any, k: Any, name: _b.str | None = None) -> Any: 'The `k` largest values along the last axis, which stop the gradient, and their indices.'
def trace(input: Any, offset: IntLike = 0, dim1: IntLike = 0, dim2: IntLike = 1, out: Any = None, name: _b.str | None = None) -> Any: 'The sum of a diagonal.'
def transpose(x: Tensor, perm: ShapeLike, name: _b.str | None = None) -> Tensor: 'Reorder the axes. Those past the end of a short `perm` stay. `transpose(x, a, b)` swaps two.'
def tril(input: Any, diagonal: IntLike = 0, name: _b.str | None = None) -> Any: '`input` with zeros above a diagonal.'
def triu(input: Any, diagonal: IntLike = 0, name: _b.str | None = None) -> Any: '`input` with zeros below a diagonal.'
from ... import unbind as unbind
def unfold(x: Tensor, kernel_sizes: IntLike | Sequence[IntLike], strides: IntLike | Sequence[IntLike] = 1, paddings: IntLike | Sequence[IntLike] = 0, dilations: IntLike | Sequence[IntLike] = 1, name: _b.str | None = None) -> Tensor: 'The sliding patches of images, as columns: `[batch, channels * kernel area, patches]`.'
def uniform_random(shape: Any, dtype: Any = 'float32', min: FloatLike = -1.0, max: FloatLike = 1.0, seed: IntLike = 0, name: _b.str | None = None) -> Any: 'Uniformly distributed floats in [min, max).'
def uniform_random_batch_size_like(input: Any, shape: Sequence[IntLike], dtype: Any = 'float32', input_dim_idx: IntLike = 0, output_dim_idx: IntLike = 0, min: FloatLike = -1.0, max: FloatLike = 1.0, seed: IntLike = 0) -> Any: '`uniform` that takes one of its sizes from `input`.'
def unique(x: Any, dtype: Any = 'int32') -> Any: 'The distinct values of a vector, unsorted, and for each element the index of its value.'
def unique_with_counts(x: Any, dtype: Any = 'int32') -> Any: '`unique`, and how often each value occurs.'
def unsqueeze(input: Any, axes: Any, name: _b.str | None = None) -> Any: '`input` with new axes of length 1, inserted one after the other.'
def unstack(x: Tensor, axis: IntLike = 0, num: IntLike | None = None) -> _b.list[Tensor]: 'Copies of the slices along an axis, without that axis. `num` is how many there must be.'
def warpctc(input: Any, label: Any, blank: IntLike = 0, norm_by_times: _b.bool = False, input_length: Any = None, label_length: Any = None) -> Any: 'The CTC loss of each sequence, from logits. Padded logits are `[time, batch, classes]`.'
def where(condition: Any) -> Any: 'The coordinates of the true elements, one row for each.'
from ...static.nn import while_loop as while_loop
def yolo_box(x: Any, img_size: Any, anchors: Sequence[IntLike], class_num: IntLike, conf_thresh: FloatLike, downsample_ratio: IntLike, clip_bbox: _b.bool = True, name: _b.str | None = None, scale_x_y: FloatLike = 1.0, iou_aware: _b.bool = False, iou_aware_factor: FloatLike = 0.5) -> _b.tuple[Any, Any]: "YOLOv3's boxes in pixels of each image, and their scores for each class."
def yolov3_loss(x: Any, gt_box: Any, gt_label: Any, anchors: Sequence[IntLike], anchor_mask: Sequence[IntLike], class_num: IntLike, ignore_thresh: FloatLike, downsample_ratio: IntLike, gt_score: Any = None, use_label_smooth: _b.bool = True, name: _b.str | None = None, scale_x_y: FloatLike = 1.0) -> Any: "YOLOv3's loss for each image. True boxes are (x, y, w, h) in shares of the image."
def zeros(shape: Any, dtype: Any, force_cpu: _b.bool = False, name: _b.str | None = None) -> Any: 'A tensor of zeros.'
def zeros_like(x: Any, out: Any = None) -> Any: 'Zeros in the shape and dtype of `x`.'
collective: Any
control_flow: Any
detection: Any
device: Any
distributions: Any
io: Any
layer_function_generator: Any
learning_rate_scheduler: Any
loss: Any
metric_op: Any
nn: Any
ops: Any
sequence_lod: Any
sequences: Any
tensor: Any
utils: Any
