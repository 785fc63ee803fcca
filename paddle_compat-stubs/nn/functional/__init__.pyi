# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Callable, Sequence, overload
from ..._types import IntLike, FloatLike, NumberLike, ShapeLike, DTypeLike
from ... import Tensor

from ... import adaptive_avg_pool1d as adaptive_avg_pool1d
def adaptive_avg_pool2d(x: Tensor, output_size: IntLike | Sequence[IntLike], data_format: _b.str = 'NCHW', name: _b.str | None = None) -> Tensor: 'The means of `output_size` windows that cover an image.'
def adaptive_avg_pool3d(x: Tensor, output_size: IntLike | Sequence[IntLike], data_format: _b.str = 'NCDHW', name: _b.str | None = None) -> Tensor: 'The means of `output_size` windows that cover a volume.'
def adaptive_log_softmax_with_loss(input: Tensor, label: Tensor, head_weight: Tensor, tail_weights: Any, cutoffs: Sequence[IntLike], head_bias: Tensor | None = None, name: _b.str | None = None) -> _b.tuple[Tensor, Tensor]: 'The log-probability of each label, and their negated mean. Classes from each cutoff on share a cluster.'
def adaptive_max_pool1d(x: Tensor, output_size: IntLike | Sequence[IntLike], return_mask: _b.bool = False, name: _b.str | None = None, *, return_indices: _b.bool = False) -> Any: 'The maxima of `output_size` windows that cover a sequence, and with `return_mask` their flat positions.'
def adaptive_max_pool2d(x: Tensor, output_size: IntLike | Sequence[IntLike], return_mask: _b.bool = False, name: _b.str | None = None, *, return_indices: _b.bool = False) -> Any: 'The maxima of `output_size` windows that cover an image, and with `return_mask` their flat positions.'
def adaptive_max_pool3d(x: Tensor, output_size: IntLike | Sequence[IntLike], return_mask: _b.bool = False, name: _b.str | None = None, *, return_indices: _b.bool = False) -> Any: 'The maxima of `output_size` windows that cover a volume, and with `return_mask` their flat positions.'
def affine_grid(theta: Tensor, out_shape: ShapeLike, align_corners: _b.bool = True, name: _b.str | None = None) -> Tensor: 'The grid that makes `grid_sample` apply the affine maps `theta` and give a result of `out_shape`.'
def alpha_dropout(x: Tensor, p: FloatLike = 0.5, training: _b.bool = True, name: _b.str | None = None) -> Tensor: 'Dropout for use after `selu`: an input with mean 0 and variance 1 keeps both.'
def avg_pool1d(x: Tensor, kernel_size: IntLike | Sequence[IntLike], stride: IntLike | Sequence[IntLike] | None = None, padding: IntLike | Sequence[IntLike] | _b.str = 0, exclusive: _b.bool = True, ceil_mode: _b.bool = False, name: _b.str | None = None) -> Tensor: 'The mean of each window of a sequence. `exclusive` leaves the padding out of the count.'
def avg_pool2d(x: Tensor, kernel_size: IntLike | Sequence[IntLike], stride: IntLike | Sequence[IntLike] | None = None, padding: IntLike | Sequence[IntLike] | _b.str = 0, ceil_mode: _b.bool = False, exclusive: _b.bool = True, divisor_override: FloatLike | None = None, data_format: _b.str = 'NCHW', name: _b.str | None = None) -> Tensor: 'The mean of each window of an image. `exclusive` leaves the padding out of the count.'
def avg_pool3d(x: Tensor, kernel_size: IntLike | Sequence[IntLike], stride: IntLike | Sequence[IntLike] | None = None, padding: IntLike | Sequence[IntLike] | _b.str = 0, ceil_mode: _b.bool = False, exclusive: _b.bool = True, divisor_override: FloatLike | None = None, data_format: _b.str = 'NCDHW', name: _b.str | None = None) -> Tensor: 'The mean of each window of a volume. `exclusive` leaves the padding out of the count.'
def batch_norm(x: Tensor, running_mean: Tensor, running_var: Tensor, weight: Tensor | None = None, bias: Tensor | None = None, training: _b.bool = False, momentum: FloatLike = 0.9, epsilon: FloatLike = 1e-05, data_format: _b.str = 'NCHW', use_global_stats: _b.bool | None = None, name: _b.str | None = None) -> Tensor: 'Normalize each channel over the batch. `momentum` is the share of the running statistics that is kept. `use_global_stats`, unless it is None, overrides `training`: True always uses the running statistics, False never.'
def bilinear(x1: Tensor, x2: Tensor, weight: Tensor, bias: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`x1 @ weight[i] @ x2 + bias[0, i]` for each row, and each output `i`.'
def binary_cross_entropy(input: Tensor, label: Tensor, weight: Tensor | None = None, reduction: _b.str = 'mean', name: _b.str | None = None) -> Tensor: 'The cross entropy of probabilities. The label gets no gradient.'
def binary_cross_entropy_with_logits(logit: Tensor, label: Tensor, weight: Tensor | None = None, reduction: _b.str = 'mean', pos_weight: Tensor | None = None, name: _b.str | None = None) -> Tensor: 'The cross entropy of `sigmoid(logit)`. A label of -100 gives a loss of 0, and no label gets a gradient.'
def celu(x: Tensor, alpha: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: '`x` where it is positive, and `alpha * (exp(x / alpha) - 1)` elsewhere.'
def channel_shuffle(x: Tensor, groups: IntLike, data_format: _b.str = 'NCHW', name: _b.str | None = None) -> Tensor: 'Interleave the channels of `groups` equal groups.'
def class_center_sample(label: Tensor, num_classes: IntLike, num_samples: IntLike, group: Any = None) -> _b.tuple[Tensor, Tensor]: 'The labels renumbered, and the classes kept: all that occur, then random others up to `num_samples`.'
from ... import conv1d as conv1d
def conv1d_transpose(x: Tensor, weight: Tensor, bias: Tensor | None = None, stride: IntLike | Sequence[IntLike] = 1, padding: IntLike | Sequence[IntLike] | _b.str = 0, output_padding: IntLike | Sequence[IntLike] = 0, groups: IntLike = 1, dilation: IntLike | Sequence[IntLike] = 1, output_size: IntLike | Sequence[IntLike] | None = None, data_format: _b.str = 'NCL', name: _b.str | None = None) -> Tensor: 'The transpose of `conv1d`, with filters of shape `[in, out / groups, *kernel]`.'
from ... import conv2d as conv2d
def conv2d_transpose(x: Tensor, weight: Tensor, bias: Tensor | None = None, stride: IntLike | Sequence[IntLike] = 1, padding: IntLike | Sequence[IntLike] | _b.str = 0, output_padding: IntLike | Sequence[IntLike] = 0, dilation: IntLike | Sequence[IntLike] = 1, groups: IntLike = 1, output_size: IntLike | Sequence[IntLike] | None = None, data_format: _b.str = 'NCHW', name: _b.str | None = None) -> Tensor: 'The transpose of `conv2d`, with filters of shape `[in, out / groups, *kernel]`.'
from ... import conv3d as conv3d
def conv3d_transpose(x: Tensor, weight: Tensor, bias: Tensor | None = None, stride: IntLike | Sequence[IntLike] = 1, padding: IntLike | Sequence[IntLike] | _b.str = 0, output_padding: IntLike | Sequence[IntLike] = 0, groups: IntLike = 1, dilation: IntLike | Sequence[IntLike] = 1, output_size: IntLike | Sequence[IntLike] | None = None, data_format: _b.str = 'NCDHW', name: _b.str | None = None) -> Tensor: 'The transpose of `conv3d`, with filters of shape `[in, out / groups, *kernel]`.'
def cosine_embedding_loss(input1: Tensor, input2: Tensor, label: Tensor, margin: FloatLike = 0, reduction: _b.str = 'mean', name: _b.str | None = None) -> Tensor: '`1 - cos` of pairs whose label is 1, and by how much `cos` exceeds `margin` where it is -1.'
def cosine_similarity(x1: Tensor, x2: Tensor, axis: IntLike = 1, eps: FloatLike = 1e-08, *, dim: IntLike = 1) -> Tensor: 'The cosine of the angle between vectors along `axis`. `eps` floors the product of the lengths, not each.'
def cross_entropy(input: Tensor, label: Tensor, weight: Tensor | None = None, ignore_index: IntLike = -100, reduction: _b.str = 'mean', soft_label: _b.bool = False, axis: IntLike = -1, use_softmax: _b.bool = True, label_smoothing: FloatLike = 0.0, name: _b.str | None = None, *, dim: IntLike = -1) -> Tensor: 'The cross entropy of logits, or without `use_softmax` of probabilities, with the classes along `axis`.'
def ctc_loss(log_probs: Tensor, labels: Tensor, input_lengths: Tensor, label_lengths: Tensor, blank: IntLike = 0, reduction: _b.str = 'mean', norm_by_times: _b.bool = False, zero_infinity: _b.bool = False) -> Tensor: "Connectionist temporal classification of [time, batch, classes]. Unlike torch's, it applies the softmax itself. A label that is too long for its input costs 0. `norm_by_times` divides the gradient, not the loss, by the length."
from ... import diag_embed as diag_embed
def dice_loss(input: Tensor, label: Tensor, epsilon: FloatLike = 1e-05, name: _b.str | None = None) -> Tensor: "One minus the overlap of each sample's probabilities, along the last axis, with its labels."
@overload
def dropout(x: Tensor, p: FloatLike = 0.5, axis: ShapeLike | None = None, training: _b.bool = True, inplace: _b.bool = False, mode: _b.str = 'upscale_in_train', name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: 'Zero each element with probability `p`, or each slice that `axis` picks out. `mode` says when the mean is restored: "upscale_in_train" or "downscale_in_infer".'
@overload
def dropout(*args: Any, **kwargs: Any) -> Tensor: ...
def dropout1d(input: Tensor, p: FloatLike = 0.5, training: _b.bool = True, inplace: _b.bool = False) -> Tensor: 'Zero whole channels of [N, C, L] or [C, L]. As in Paddle, all samples share them and `inplace` is ignored.'
def dropout2d(x: Tensor, p: FloatLike = 0.5, training: _b.bool = True, data_format: _b.str = 'NCHW', name: _b.str | None = None) -> Tensor: 'Zero whole channels of a batch of images.'
def dropout3d(x: Tensor, p: FloatLike = 0.5, training: _b.bool = True, data_format: _b.str = 'NCDHW', name: _b.str | None = None) -> Tensor: 'Zero whole channels of a batch of volumes.'
def elu(x: Tensor, alpha: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: '`x` where it is positive, and `alpha * (exp(x) - 1)` elsewhere.'
def elu_(x: Tensor, alpha: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: '`elu`, in place.'
@overload
def embedding(x: Tensor, weight: Tensor, padding_idx: IntLike | None = None, max_norm: FloatLike | None = None, norm_type: FloatLike = 2.0, sparse: _b.bool = False, scale_grad_by_freq: _b.bool = False, name: _b.str | None = None) -> Tensor: 'The rows of `weight` at the indices `x`. The row `padding_idx` reads as zeros, whatever it holds.'
@overload
def embedding(*args: Any, **kwargs: Any) -> Tensor: ...
def embedding_renorm_(x: Tensor, weight: Tensor, max_norm: FloatLike, norm_type: FloatLike = 2.0) -> Tensor: 'Shrink the rows of `weight` at the indices `x` to a norm of at most `max_norm`, unseen by autograd.'
def feature_alpha_dropout(x: Tensor, p: FloatLike = 0.5, training: _b.bool = True, name: _b.str | None = None) -> Tensor: '`alpha_dropout` of whole channels.'
def flash_attention_v3_varlen(query: Tensor, key: Tensor, value: Tensor, cu_seqlens_q: Tensor, cu_seqlens_k: Tensor, max_seqlen_q: IntLike, max_seqlen_k: IntLike, seqused_q: Tensor | None = None, seqused_k: Tensor | None = None, softmax_scale: FloatLike | None = None, causal: _b.bool = False, qv: Tensor | None = None, q_descale: Tensor | None = None, k_descale: Tensor | None = None, v_descale: Tensor | None = None, window_size: Sequence[IntLike] = ..., softcap: FloatLike = 0.0, num_splits: IntLike = 1, pack_gqa: Any = None, sm_margin: IntLike = 0) -> _b.tuple[Tensor, Tensor]: '`flash_attn_unpadded` with a sliding window. Also gives the log-sum-exp of the scores, [heads, total length].'
def flash_attn_qkvpacked(qkv: Tensor, dropout: FloatLike = 0.0, causal: _b.bool = False, return_softmax: _b.bool = False, *, fixed_seed_offset: Tensor | None = None, rng_name: _b.str = '', training: _b.bool = True, name: _b.str | None = None) -> _b.tuple[Tensor, Tensor | Any]: '`flash_attention` on [batch, length, query heads per key head + 2, key heads, size].'
def flash_attn_varlen_qkvpacked(qkv: Tensor, cu_seqlens_q: Tensor, cu_seqlens_k: Tensor, max_seqlen_q: IntLike, max_seqlen_k: IntLike, scale: FloatLike, dropout: FloatLike = 0.0, causal: _b.bool = False, return_softmax: _b.bool = False, fixed_seed_offset: Tensor | None = None, rng_name: _b.str = '', varlen_padded: _b.bool = True, training: _b.bool = True, name: _b.str | None = None) -> _b.tuple[Tensor, None]: '`flash_attn_unpadded` on one packed tensor. With `varlen_padded`, each sample takes `max_seqlen_*` rows.'
def flashmask_attention(query: Tensor, key: Tensor, value: Tensor, startend_row_indices: Tensor | None = None, *, dropout: FloatLike = 0.0, causal: _b.bool = False, window_size: IntLike | Sequence[IntLike] | None = None, return_softmax_lse: _b.bool = False, return_seed_offset: _b.bool = False, fixed_seed_offset: Tensor | None = None, rng_name: _b.str = '', training: _b.bool = True, name: _b.str | None = None, softmax_scale: FloatLike | None = None, block_mask: Tensor | None = None) -> Any: 'Attention on [batch, length, heads, size], in which each key is hidden from some ranges of queries.'
def fold(x: Tensor, output_sizes: IntLike | Sequence[IntLike], kernel_sizes: IntLike | Sequence[IntLike], strides: IntLike | Sequence[IntLike] = 1, paddings: IntLike | Sequence[IntLike] = 0, dilations: IntLike | Sequence[IntLike] = 1, name: _b.str | None = None, *, stride: IntLike | Sequence[IntLike] = 1, padding: IntLike | Sequence[IntLike] = 0, dilation: IntLike | Sequence[IntLike] = 1) -> Tensor: 'Lay the columns of `unfold` back into images, adding where patches overlap.'
def fractional_max_pool2d(x: Tensor, output_size: IntLike | Sequence[IntLike], kernel_size: IntLike | Sequence[IntLike] | None = None, random_u: FloatLike | None = None, return_mask: _b.bool = False, name: _b.str | None = None) -> Any: 'The maxima of unevenly spaced windows of an image. They are disjoint unless `kernel_size` is given.'
def fractional_max_pool3d(x: Tensor, output_size: IntLike | Sequence[IntLike], kernel_size: IntLike | Sequence[IntLike] | None = None, random_u: FloatLike | None = None, return_mask: _b.bool = False, name: _b.str | None = None) -> Any: 'The maxima of unevenly spaced windows of a volume. They are disjoint unless `kernel_size` is given.'
def gather_tree(ids: Tensor, parents: Tensor) -> Tensor: 'The whole sequence that ends in each beam, from the [time, batch, beam] tokens and the beams they extended.'
def gaussian_nll_loss(input: Tensor, label: Tensor, variance: Tensor, full: _b.bool = False, epsilon: FloatLike = 1e-06, reduction: _b.str = 'mean', name: _b.str | None = None) -> Tensor: 'The negated log-likelihood of `label` under normal distributions, whose variance is at least `epsilon`.'
def gelu(x: Tensor, approximate: _b.bool | _b.str = False, name: _b.str | None = None) -> Tensor: '`x` times the normal distribution function of `x`, or its tanh approximation.'
def glu(x: Tensor, axis: IntLike = -1, name: _b.str | None = None, *, dim: IntLike = -1) -> Tensor: 'The first half of `x` along `axis`, times the sigmoid of the second half.'
def grid_sample(x: Tensor, grid: Tensor, mode: _b.str = 'bilinear', padding_mode: _b.str = 'zeros', align_corners: _b.bool = True, name: _b.str | None = None) -> Tensor: 'The values of images or volumes at the points of `grid`, whose last axis is `(x, y)` or `(x, y, z)`.'
from ... import group_norm as group_norm
def gumbel_softmax(x: Tensor, temperature: FloatLike = 1.0, hard: _b.bool = False, axis: IntLike = -1, name: _b.str | None = None, *, dim: IntLike = -1) -> Tensor: 'A differentiable sample from the categories scored by `x`. A `hard` sample is one-hot.'
def hardshrink(x: Tensor, threshold: FloatLike = 0.5, name: _b.str | None = None, *, lambd: FloatLike = 0.5) -> Tensor: '`x` where its size is at least `threshold`, and 0 elsewhere.'
def hardsigmoid(x: Tensor, slope: FloatLike = 0.1666667, offset: FloatLike = 0.5, name: _b.str | None = None) -> Tensor: '`slope * x + offset`, kept between 0 and 1.'
def hardswish(x: Tensor, name: _b.str | None = None) -> Tensor: '`x * relu6(x + 3) / 6`.'
def hardtanh(x: Tensor, min: FloatLike = -1.0, max: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: '`x`, kept between `min` and `max`.'
def hardtanh_(x: Tensor, min: FloatLike = -1.0, max: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: '`hardtanh`, in place.'
def hinge_embedding_loss(input: Tensor, label: Tensor, margin: FloatLike = 1.0, reduction: _b.str = 'mean', name: _b.str | None = None) -> Tensor: 'A distance where the label is 1, and by how much it falls short of `margin` where the label is -1.'
def hsigmoid_loss(input: Tensor, label: Tensor, num_classes: IntLike, weight: Tensor, bias: Tensor | None = None, path_table: Tensor | None = None, path_code: Tensor | None = None, is_sparse: _b.bool = False, name: _b.str | None = None) -> Tensor: 'The sigmoid cross entropies on the path to each label, in a complete binary tree or a given one, as [N, 1]. As in Paddle, a path that is shorter than the longest costs log(2) for each missing node.'
def instance_norm(x: Tensor, running_mean: Tensor | None = None, running_var: Tensor | None = None, weight: Tensor | None = None, bias: Tensor | None = None, use_input_stats: _b.bool = True, momentum: FloatLike = 0.9, eps: FloatLike = 1e-05, data_format: _b.str = 'NCHW', name: _b.str | None = None) -> Tensor: "Normalize each channel of each sample. As in Paddle, it always uses the input's statistics, and axis 1."
def interpolate(x: Tensor, size: IntLike | Sequence[IntLike] | None = None, scale_factor: FloatLike | Sequence[FloatLike] | None = None, mode: _b.str = 'nearest', align_corners: _b.bool = False, align_mode: IntLike = 0, data_format: _b.str | None = None, recompute_scale_factor: _b.bool | None = None, antialias: _b.bool = False, name: _b.str | None = None) -> Tensor: 'Resize the spatial axes. With `align_mode=1`, linear modes sample at pixel corners instead of centres.'
@overload
def kl_div(input: Tensor, label: Tensor, reduction: _b.str = 'mean', log_target: _b.bool = False, name: _b.str | None = None) -> Tensor: 'The Kullback-Leibler divergence of `label` from the log-probabilities `input`. The label gets no gradient.'
@overload
def kl_div(*args: Any, **kwargs: Any) -> Tensor: ...
def l1_loss(input: Tensor, label: Tensor, reduction: _b.str = 'mean', name: _b.str | None = None) -> Tensor: 'The absolute difference.'
def label_smooth(label: Tensor, prior_dist: Tensor | None = None, epsilon: FloatLike = 0.1, name: _b.str | None = None) -> Tensor: 'One-hot labels, mixed with a share `epsilon` of `prior_dist`, which is uniform by default.'
from ... import layer_norm as layer_norm
def leaky_relu(x: Tensor, negative_slope: FloatLike = 0.01, name: _b.str | None = None) -> Tensor: '`x` where it is positive, and `negative_slope * x` elsewhere.'
def leaky_relu_(x: Tensor, negative_slope: FloatLike = 0.01, name: _b.str | None = None) -> Tensor: '`leaky_relu`, in place.'
def linear(x: Tensor, weight: Tensor, bias: Tensor | None = None, name: _b.str | None = None) -> Tensor: "`x @ weight + bias`. The weight is [in, out], the transpose of torch's."
def local_response_norm(x: Tensor, size: IntLike, alpha: FloatLike = 0.0001, beta: FloatLike = 0.75, k: FloatLike = 1.0, data_format: _b.str = 'NCHW', name: _b.str | None = None) -> Tensor: 'Divide by `(k + alpha * mean(x ** 2)) ** beta`, with the mean over `size` neighbouring channels.'
def log_loss(input: Tensor, label: Tensor, epsilon: FloatLike = 0.0001, name: _b.str | None = None) -> Tensor: 'The cross entropy of each probability, with `epsilon` added inside the logarithms.'
def log_sigmoid(x: Tensor, name: _b.str | None = None) -> Tensor: '`log(sigmoid(x))`, without overflow.'
def log_softmax(x: Tensor, axis: IntLike = -1, dtype: DTypeLike | None = None, name: _b.str | None = None, *, dim: IntLike = -1) -> Tensor: '`log(softmax(x))`, without its loss of precision.'
logsigmoid = log_sigmoid
def lp_pool1d(x: Tensor, norm_type: FloatLike, kernel_size: IntLike | Sequence[IntLike], stride: IntLike | Sequence[IntLike] | None = None, padding: IntLike | Sequence[IntLike] | _b.str = 0, ceil_mode: _b.bool = False, data_format: _b.str = 'NCL', name: _b.str | None = None) -> Tensor: '`sum(x ** p) ** (1 / p)` over each window of a sequence.'
def lp_pool2d(x: Tensor, norm_type: FloatLike, kernel_size: IntLike | Sequence[IntLike], stride: IntLike | Sequence[IntLike] | None = None, padding: IntLike | Sequence[IntLike] | _b.str = 0, ceil_mode: _b.bool = False, data_format: _b.str = 'NCHW', name: _b.str | None = None) -> Tensor: '`sum(x ** p) ** (1 / p)` over each window of an image.'
def margin_cross_entropy(logits: Tensor, label: Tensor, margin1: FloatLike = 1.0, margin2: FloatLike = 0.5, margin3: FloatLike = 0.0, scale: FloatLike = 64.0, group: Any = None, return_softmax: _b.bool = False, reduction: _b.str | None = 'mean') -> Any: "ArcFace: the label's cosine `cos(t)` becomes `cos(margin1 * t + margin2) - margin3` before the softmax."
def margin_ranking_loss(input: Tensor, other: Tensor, label: Tensor, margin: FloatLike = 0.0, reduction: _b.str = 'mean', name: _b.str | None = None) -> Tensor: 'By how much `input` fails to be `margin` above `other`, or below it where the label is -1.'
def max_pool1d(x: Tensor, kernel_size: IntLike | Sequence[IntLike], stride: IntLike | Sequence[IntLike] | None = None, padding: IntLike | Sequence[IntLike] | _b.str = 0, return_mask: _b.bool = False, ceil_mode: _b.bool = False, name: _b.str | None = None) -> Any: 'The maximum of each window of a sequence, and with `return_mask` its flat position in the channel.'
def max_pool2d(x: Tensor, kernel_size: IntLike | Sequence[IntLike], stride: IntLike | Sequence[IntLike] | None = None, padding: IntLike | Sequence[IntLike] | _b.str = 0, return_mask: _b.bool = False, ceil_mode: _b.bool = False, data_format: _b.str = 'NCHW', name: _b.str | None = None) -> Any: 'The maximum of each window of an image, and with `return_mask` its flat position in the channel.'
def max_pool3d(x: Tensor, kernel_size: IntLike | Sequence[IntLike], stride: IntLike | Sequence[IntLike] | None = None, padding: IntLike | Sequence[IntLike] | _b.str = 0, return_mask: _b.bool = False, ceil_mode: _b.bool = False, data_format: _b.str = 'NCDHW', name: _b.str | None = None) -> Any: 'The maximum of each window of a volume, and with `return_mask` its flat position in the channel.'
def max_unpool1d(x: Tensor, indices: Tensor, kernel_size: IntLike | Sequence[IntLike], stride: IntLike | Sequence[IntLike] | None = None, padding: IntLike | Sequence[IntLike] = 0, data_format: _b.str = 'NCL', output_size: Sequence[IntLike] | None = None, name: _b.str | None = None) -> Tensor: 'Put the maxima of `max_pool1d` back where its mask says, with zeros elsewhere.'
def max_unpool2d(x: Tensor, indices: Tensor, kernel_size: IntLike | Sequence[IntLike], stride: IntLike | Sequence[IntLike] | None = None, padding: IntLike | Sequence[IntLike] = 0, data_format: _b.str = 'NCHW', output_size: Sequence[IntLike] | None = None, name: _b.str | None = None) -> Tensor: 'Put the maxima of `max_pool2d` back where its mask says, with zeros elsewhere.'
def max_unpool3d(x: Tensor, indices: Tensor, kernel_size: IntLike | Sequence[IntLike], stride: IntLike | Sequence[IntLike] | None = None, padding: IntLike | Sequence[IntLike] = 0, data_format: _b.str = 'NCDHW', output_size: Sequence[IntLike] | None = None, name: _b.str | None = None) -> Tensor: 'Put the maxima of `max_pool3d` back where its mask says, with zeros elsewhere.'
def maxout(x: Tensor, groups: IntLike, axis: IntLike = 1, name: _b.str | None = None, *, dim: IntLike = 1) -> Tensor: 'The largest of each `groups` neighbouring channels.'
def mish(x: Tensor, name: _b.str | None = None) -> Tensor: '`x * tanh(softplus(x))`.'
def mse_loss(input: Tensor, label: Tensor, reduction: _b.str = 'mean', name: _b.str | None = None) -> Tensor: 'The squared difference.'
def multi_label_margin_loss(input: Tensor, label: Tensor, reduction: _b.str = 'mean', name: _b.str | None = None) -> Tensor: "By how much each listed class fails to score 1 above each other class. A row's list ends at the first -1."
def multi_label_soft_margin_loss(input: Tensor, label: Tensor, weight: Tensor | None = None, reduction: _b.str = 'mean', name: _b.str | None = None) -> Tensor: 'The sigmoid cross entropy, averaged over the last axis.'
def multi_margin_loss(input: Tensor, label: Tensor, p: IntLike = 1, margin: FloatLike = 1.0, weight: Tensor | None = None, reduction: _b.str = 'mean', name: _b.str | None = None) -> Tensor: "By how much the label's score fails to be `margin` above each other class's, to the power `p`."
def nll_loss(input: Tensor, label: Tensor, weight: Tensor | None = None, ignore_index: IntLike = -100, reduction: _b.str = 'mean', name: _b.str | None = None) -> Tensor: 'The negated log-probability of each label, with the classes along axis 1.'
@overload
def normalize(x: Tensor, p: FloatLike = 2, axis: IntLike = 1, epsilon: FloatLike = 1e-12, out: Tensor | None = None, name: _b.str | None = None, *, dim: IntLike = 1, eps: FloatLike = 1e-12) -> Tensor: '`x` divided by its `p`-norm along `axis`, or by `epsilon` if that is larger.'
@overload
def normalize(*args: Any, **kwargs: Any) -> Tensor: ...
def npair_loss(anchor: Tensor, positive: Tensor, labels: Tensor, l2_reg: FloatLike = 0.002) -> Tensor: "The cross entropy of each anchor's similarities to all positives, with a penalty on their lengths."
def one_hot(x: Tensor, num_classes: IntLike = -1, name: _b.str | None = None) -> Tensor: 'A float32 tensor with a new last axis that is 1 at each label. -1 classes means up to the largest label.'
def pad(x: Tensor, pad: Sequence[IntLike], mode: _b.str = 'constant', value: NumberLike = 0.0, data_format: _b.str | None = None, pad_from_left_axis: _b.bool = True, name: _b.str | None = None) -> Tensor: 'Pad by `(before, after)` pairs that start at the last spatial axis. A constant padding with a pair for every axis starts at the first axis instead, unless `pad_from_left_axis` is off.'
def pairwise_distance(x: Tensor, y: Tensor, p: FloatLike = 2.0, epsilon: FloatLike = 1e-06, keepdim: _b.bool = False, name: _b.str | None = None, *, eps: FloatLike = 1e-06) -> Tensor: 'The `p`-norm of `x - y + epsilon` along the last axis.'
from ... import pdist as pdist
def pixel_shuffle(x: Tensor, upscale_factor: IntLike, data_format: _b.str = 'NCHW', name: _b.str | None = None) -> Tensor: 'Spread each run of `upscale_factor ** 2` channels over a square of pixels.'
def pixel_unshuffle(x: Tensor, downscale_factor: IntLike, data_format: _b.str = 'NCHW', name: _b.str | None = None) -> Tensor: 'The inverse of `pixel_shuffle`.'
def poisson_nll_loss(input: Tensor, label: Tensor, log_input: _b.bool = True, full: _b.bool = False, epsilon: FloatLike = 1e-08, reduction: _b.str = 'mean', name: _b.str | None = None) -> Tensor: "The negated log-likelihood of counts under Poisson rates. `full` adds Stirling's term for the factorial."
def prelu(x: Tensor, weight: Tensor, data_format: _b.str = 'NCHW', name: _b.str | None = None) -> Tensor: '`leaky_relu` with a learned slope: one for all, or one for each channel.'
def relu(x: Tensor, name: _b.str | None = None) -> Tensor: '`max(x, 0)`.'
def relu6(x: Tensor, name: _b.str | None = None) -> Tensor: '`x`, kept between 0 and 6.'
def relu_(x: Tensor, name: _b.str | None = None) -> Tensor: '`relu`, in place.'
def rms_norm(input: Tensor, normalized_shape: IntLike | Sequence[IntLike], weight: Tensor | None = None, eps: FloatLike = 1e-05, name: _b.str | None = None) -> _b.tuple[Tensor, Tensor]: 'Divide the trailing axes `normalized_shape` by their root mean square, then scale each element. The second result is one over that root for each row, and has no gradient.'
def rnnt_loss(input: Tensor, label: Tensor, input_lengths: Tensor, label_lengths: Tensor, blank: IntLike = 0, fastemit_lambda: FloatLike = 0.001, reduction: _b.str = 'mean', name: _b.str | None = None) -> Tensor: 'The transducer loss of log-probabilities, [batch, time, labels + 1, classes]. FastEmit multiplies the gradient of emitting a label by `1 + fastemit_lambda`.'
def rrelu(x: Tensor, lower: FloatLike = 0.125, upper: FloatLike = 0.3333333333333333, training: _b.bool = True, name: _b.str | None = None) -> Tensor: '`leaky_relu` with a random slope for each element in training, and the middle slope otherwise.'
def scaled_dot_product_attention(query: Tensor, key: Tensor, value: Tensor, attn_mask: Tensor | None = None, dropout_p: FloatLike = 0.0, is_causal: _b.bool = False, training: _b.bool = True, backend: _b.str | None = None, scale: FloatLike | None = None, enable_gqa: _b.bool = True, name: _b.str | None = None) -> Tensor: 'Attention on [batch, length, heads, size]: unlike in torch, the length comes before the heads. As in Paddle, `is_causal` takes the place of `attn_mask`.'
def sdp_kernel(enable_math: _b.bool = False, enable_flash: _b.bool = True, enable_mem_efficient: _b.bool = True) -> Any: 'A hint at which kernels to use. All give the same result, so torch is left to pick the fastest.'
def selu(x: Tensor, scale: FloatLike = 1.0507009873554805, alpha: FloatLike = 1.6732632423543772, name: _b.str | None = None) -> Tensor: '`scale * elu(x, alpha)`.'
def sequence_mask(x: Tensor, maxlen: IntLike | None = None, dtype: DTypeLike = 'int64', name: _b.str | None = None) -> Tensor: 'A new last axis that is 1 at the first `x` positions. By default it is as long as the longest.'
from ... import sigmoid as sigmoid
def sigmoid_focal_loss(logit: Tensor, label: Tensor, normalizer: Tensor | None = None, alpha: FloatLike = 0.25, gamma: FloatLike = 2.0, reduction: _b.str = 'sum', name: _b.str | None = None) -> Tensor: 'A sigmoid cross entropy in which elements count less the more nearly right they are.'
@overload
def silu(x: Tensor, inplace: _b.bool = False, name: _b.str | None = None) -> Tensor: '`x * sigmoid(x)`.'
@overload
def silu(*args: Any, **kwargs: Any) -> Tensor: ...
def smooth_l1_loss(input: Tensor, label: Tensor, reduction: _b.str = 'mean', delta: FloatLike = 1.0, is_huber: _b.bool = True, name: _b.str | None = None) -> Tensor: "Quadratic up to a difference of `delta`, then linear. By default this is torch's `huber_loss`."
def soft_margin_loss(input: Tensor, label: Tensor, reduction: _b.str = 'mean', name: _b.str | None = None) -> Tensor: '`log(1 + exp(-label * input))`, for labels of 1 and -1.'
def softmax(x: Tensor, axis: IntLike = -1, dtype: DTypeLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike = -1) -> Tensor: '`exp(x)`, scaled to sum to 1 along `axis`. With `dtype`, `x` is cast first.'
def softmax_(x: Any, axis: IntLike = -1, dtype: Any = None, name: _b.str | None = None) -> Any: '`softmax`, in place. With `dtype` it works on the cast copy, and leaves `x` alone.'
def softmax_with_cross_entropy(logits: Tensor, label: Tensor, soft_label: _b.bool = False, ignore_index: IntLike = -100, numeric_stable_mode: _b.bool = True, return_softmax: _b.bool = False, axis: IntLike = -1, *, dim: IntLike = -1) -> Any: 'The cross entropy of each sample, with `axis` kept at length 1. No gradient flows through the softmax.'
def softplus(x: Tensor, beta: FloatLike = 1, threshold: FloatLike = 20, name: _b.str | None = None) -> Tensor: '`log(1 + exp(beta * x)) / beta`, or `x` itself where `beta * x` is above `threshold`.'
def softshrink(x: Tensor, threshold: FloatLike = 0.5, name: _b.str | None = None, *, lambd: FloatLike = 0.5) -> Tensor: '`x` moved towards 0 by `threshold`, and no further than 0.'
def softsign(x: Tensor, name: _b.str | None = None) -> Tensor: '`x / (1 + |x|)`.'
def sparse_attention(query: Tensor, key: Tensor, value: Tensor, sparse_csr_offset: Tensor, sparse_csr_columns: Tensor, key_padding_mask: Tensor | None = None, attn_mask: Tensor | None = None, name: _b.str | None = None) -> Tensor: 'Attention on [batch, heads, length, size] at the pairs that a CSR pattern lists and no mask has a 0 for.'
def square_error_cost(input: Tensor, label: Tensor) -> Tensor: 'The squared difference of each element.'
def swiglu(x: Tensor, y: Tensor | None = None, name: _b.str | None = None, *, other: Tensor | None = None) -> Tensor: '`silu(x) * y`. Without `y`, the two are the halves of the last axis of `x`.'
def swish(x: Tensor, name: _b.str | None = None) -> Tensor: '`x * sigmoid(x)`.'
from ... import tanh as tanh
from ... import tanh_ as tanh_
def tanhshrink(x: Tensor, name: _b.str | None = None) -> Tensor: '`x - tanh(x)`.'
def temporal_shift(x: Tensor, seg_num: IntLike, shift_ratio: FloatLike = 0.25, name: _b.str | None = None, data_format: _b.str = 'NCHW') -> Tensor: 'In clips of `seg_num` frames, take one share of the channels from the frame before and one from the next.'
def thresholded_relu(x: Tensor, threshold: FloatLike = 1.0, value: FloatLike = 0.0, name: _b.str | None = None) -> Tensor: '`x` where it is above `threshold`, and `value` elsewhere.'
def thresholded_relu_(x: Tensor, threshold: FloatLike = 1.0, value: FloatLike = 0.0, name: _b.str | None = None) -> Tensor: '`thresholded_relu`, in place.'
def triplet_margin_loss(input: Any, positive: Any, negative: Any, margin: FloatLike = 1.0, p: FloatLike = 2, epsilon: FloatLike = 1e-06, swap: _b.bool = False, reduction: _b.str = 'mean', name: _b.str | None = None) -> Any: '`triplet_margin_with_distance_loss` with the `p`-norm as the distance.'
def triplet_margin_with_distance_loss(input: Any, positive: Any, negative: Any, distance_function: Callable[[Any, Any], Any] | None = None, margin: FloatLike = 1.0, swap: _b.bool = False, reduction: _b.str = 'mean', name: _b.str | None = None) -> Any: "By how much `negative` fails to be `margin` further from `input` than `positive` is. With `swap`, the negative's distance is to the nearer of the two others."
def unfold(x: Tensor, kernel_sizes: IntLike | Sequence[IntLike], strides: IntLike | Sequence[IntLike] = 1, paddings: IntLike | Sequence[IntLike] = 0, dilations: IntLike | Sequence[IntLike] = 1, name: _b.str | None = None) -> Tensor: 'The sliding patches of images, as columns: `[batch, channels * kernel area, patches]`.'
def upsample(x: Tensor, size: IntLike | Sequence[IntLike] | None = None, scale_factor: FloatLike | Sequence[FloatLike] | None = None, mode: _b.str = 'nearest', align_corners: _b.bool = False, align_mode: IntLike = 0, data_format: _b.str | None = None, name: _b.str | None = None) -> Tensor: 'The same as `interpolate`.'
def zeropad2d(x: Tensor, padding: Sequence[IntLike], data_format: _b.str = 'NCHW', name: _b.str | None = None) -> Tensor: 'Pad images with zeros by `[left, right, top, bottom]`.'
activation: Any
common: Any
conv: Any
distance: Any
extension: Any
flash_attention: Any
input: Any
loss: Any
norm: Any
pooling: Any
sdpa: Any
vision: Any
