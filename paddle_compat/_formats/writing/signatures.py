"""The low-level ops that we write, and how each format spells them.

A line is `type | operands | attributes | results`. Where a name or kind is `a/b`, PIR has `a` and ProgramDesc has `b`,
and `-` means that it has none. Operands are in PIR's order and carry ProgramDesc's slot names; `*` marks a list.
`name:kind@Slot` is an operand in PIR. In ProgramDesc it is an attribute, or goes in `Slot` if it is computed.
Rules name an op by its type in PIR, or by what follows `as`.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Mapping
from typing import Any

from .graph import Dialect, Node, Value

_UNARY = """abs acos acosh asin asinh assign atan atanh bitwise_not ceil cos cosh digamma erf erfinv exp expm1 floor
    hardswish/hard_swish isfinite/isfinite_v2 isinf/isinf_v2 isnan/isnan_v2 lgamma log log10 log1p log2 logical_not
    logsigmoid reciprocal relu relu6 rsqrt sigmoid sign silu sin sinh softsign sqrt square swish tan tanh tanh_shrink
    trunc as_complex as_real real imag conj"""
_BINARY = """add/elementwise_add bitwise_and bitwise_or bitwise_xor divide/elementwise_div elementwise_pow equal
    floor_divide/elementwise_floordiv fmax/elementwise_fmax fmin/elementwise_fmin greater_equal greater_than
    less_equal less_than logical_and logical_or logical_xor maximum/elementwise_max minimum/elementwise_min
    multiply/elementwise_mul not_equal remainder/elementwise_mod subtract/elementwise_sub"""
_REDUCE = "keepdim/keep_dim:bool -/reduce_all:bool"
_CONV = "strides:ints paddings:ints padding_algorithm:str dilations:ints groups:int data_format:str"
_POOL = """strides:longs/ints paddings:longs/ints ceil_mode:bool exclusive:bool data_format:str pooling_type:str
    global_pooling:bool adaptive:bool padding_algorithm:str"""
_INDEXED_POOL = """X | kernel_size/ksize:ints strides:ints paddings:ints global_pooling:bool adaptive:bool
    ceil_mode/-:bool | Out Mask"""
_INTERP = """X OutSize SizeTensor* Scale | data_format/data_layout:str out_d:int out_h:int out_w:int
    scale:doubles/floats interp_method:str align_corners:bool align_mode:int | Out"""
_NMS = """score_threshold:float nms_top_k:int keep_top_k:int nms_threshold:float normalized:bool nms_eta:float
    background_label:int"""
_MATRIX_NMS = """score_threshold:float post_threshold:float nms_top_k:int keep_top_k:int use_gaussian:bool
    gaussian_sigma:float background_label:int normalized:bool"""
_BINS = "pooled_height:int pooled_width:int spatial_scale:float"
_WINDOW = "starts:ints@StartsTensorList ends:ints@EndsTensorList"

_TABLE = f"""
cast | X | dtype/out_dtype:dtype -/in_dtype:dtype | Out
scale | X scale:float | bias:float bias_after_scale:bool | Out
clip | X min:float max:float | | Out
pow | X | y/factor:double/float | Out
round | X | decimals/-:int | Out
atan2 | X1 X2 | | Out
where | Condition X Y | | Out
matmul/matmul_v2 | X Y | transpose_x/trans_x:bool transpose_y/trans_y:bool | Out
einsum | Operands* | equation:str | Out InnerCache* XShape*
gelu | X | approximate:bool | Out
leaky_relu | X | negative_slope/alpha:double/float | Out
elu | X | alpha:float | Out
celu | X | alpha:float | Out
selu | X | scale:float alpha:float | Out
mish | X | lambda/threshold:float | Out
stanh | X | scale_a:float scale_b:float | Out
hardsigmoid/hard_sigmoid | X | slope:float offset:float | Out
softshrink | X | threshold/lambda:float | Out
softplus | X | beta:double/float threshold:double/float | Out
prelu | X Alpha | data_format:str mode:str | Out
softmax | X | axis:int | Out
log_softmax | X | axis:int | Out

full/fill_constant | | shape:sizes/longs value:double/float -/str_value:str dtype:dtype place/-:place | Out
full_with_tensor/fill_constant | ValueTensor shape:longs@ShapeTensorList | dtype:dtype | Out
assign_value_/assign_value | - | shape:ints dtype:dtype values:numbers place/-:place | Out
arange/range | Start End Step | dtype/-:dtype place/-:place | Out
uniform/uniform_random | shape:longs@ShapeTensorList min:float max:float | dtype:dtype seed:int place/-:place | Out
gaussian/gaussian_random | shape:longs@ShapeTensorList | mean:float std:float seed:int dtype:dtype place/-:place | Out
randint | shape:longs@ShapeTensorList | low:int high:int dtype:dtype -/seed:int place/-:place | Out
multinomial | X num_samples:int | replacement:bool | Out
tril/tril_triu | X | diagonal:int -/lower:bool | Out
triu/tril_triu | X | diagonal:int -/lower:bool | Out
one_hot/one_hot_v2 | X depth:int | | Out

shape64/shape | Input | | Out
reshape/reshape2 | X shape:ints@ShapeTensor | | Out -/XShape
transpose/transpose2 | X | perm/axis:ints | Out -/XShape
squeeze/squeeze2 | X axes:ints | | Out -/XShape
unsqueeze/unsqueeze2 | X axes:ints | | Out -/XShape
flatten/flatten_contiguous_range | X | start_axis:int stop_axis:int | Out -/XShape
concat | X* axis:int | | Out
stack | X* | axis:int | Y
split | X sections:ints@SectionsTensorList axis:int | | Out*
split_with_num/split | X axis:int | num:int | Out*
expand/expand_v2 | X shape:ints@expand_shapes_tensor | | Out
tile | X repeat_times:ints@repeat_times_tensor | | Out
flip | X | axis:ints | Out
roll | X shifts:longs | axis:longs | Out
slice | Input {_WINDOW} | axes:longs/ints infer_flags:longs/ints decrease_axis:longs/ints | Out
strided_slice | Input {_WINDOW} strides:ints@StridesTensorList | axes:ints -/infer_flags:ints | Out
set_value_with_tensor/set_value | Input ValueTensor starts:longs@StartsTensorList ends:longs@EndsTensorList
    steps:longs@StepsTensorList | axes:longs decrease_axes:longs none_axes:longs -/dtype:dtype | Out
gather | X Index axis:int | | Out
gather_nd | X Index | | Out
index_sample | X Index | | Out
take_along_axis | Input Index | axis/Axis:int | Result
scatter | X Ids Updates | overwrite:bool | Out
scatter_nd_add | X Index Updates | | Out
nonzero/where_index | Condition | | Out
put_along_axis | Input Index Value | axis/Axis:int reduce/Reduce:str include_self/Include_self:bool | Result
diagonal | Input | offset:int axis1:int axis2:int | Out
searchsorted | SortedSequence Values | out_int32:bool right:bool | Out
unique | X | return_index:bool return_inverse:bool return_counts:bool axis:ints dtype:dtype is_sorted:bool
    | Out Indices Index Counts
gather_tree | Ids Parents | | Out

inverse | Input | | Output
det/determinant | Input | | Out
complex | X Y | | Out
fft_c2c | X | axes:longs normalization:str forward:bool | Out
fft_r2c | X | axes:longs normalization:str forward:bool onesided:bool | Out
fft_c2r | X | axes:longs normalization:str forward:bool last_dim_size:long | Out

sum/reduce_sum | X dim:ints | dtype/-:dtype {_REDUCE} | Out
mean/reduce_mean | X dim:ints | {_REDUCE} | Out
max/reduce_max | X dim:ints | {_REDUCE} | Out
min/reduce_min | X dim:ints | {_REDUCE} | Out
prod/reduce_prod | X dim:ints | keepdim/keep_dim:bool reduce_all:bool | Out
all/reduce_all | X | axis/dim:longs/ints {_REDUCE} | Out
any/reduce_any | X | axis/dim:longs/ints {_REDUCE} | Out
logsumexp | X | axis:ints keepdim:bool reduce_all:bool | Out
argmax/arg_max | X axis:long | keepdims:bool flatten:bool dtype:dtype | Out
argmin/arg_min | X axis:long | keepdims:bool flatten:bool dtype:dtype | Out
argsort | X | axis:int descending:bool stable/-:bool | Out Indices
topk/top_k_v2 | X k:int@K | axis:int largest:bool sorted:bool | Out Indices
cumsum | X axis:int | flatten:bool exclusive:bool reverse:bool | Out
cumprod | X | dim:int exclusive/-:bool reverse/-:bool | Out

embedding/lookup_table_v2 | Ids W | padding_idx:long sparse/-:bool | Out
conv2d | Input Filter | {_CONV} | Output
conv3d | Input Filter | {_CONV} | Output
depthwise_conv2d | Input Filter | {_CONV} | Output
conv2d_transpose | Input Filter output_size:ints | output_padding:ints {_CONV} | Output
conv3d_transpose | Input Filter | output_size:ints output_padding:ints {_CONV} | Output
pool2d | X ksize:ints | {_POOL} | Out
pool3d | X | kernel_size/ksize:longs/ints {_POOL} | Out
max_pool2d_with_index | {_INDEXED_POOL}
max_pool3d_with_index | {_INDEXED_POOL}
batch_norm | X Mean Variance Scale Bias | is_test:bool momentum:float epsilon:float data_format/data_layout:str
    use_global_stats:bool trainable_statistics:bool | Y MeanOut VarianceOut SavedMean SavedVariance ReserveSpace/-
layer_norm | X Scale Bias | epsilon:float begin_norm_axis:int | Y Mean Variance
group_norm | X Scale Bias | epsilon:double/float groups:int data_format/data_layout:str | Y Mean Variance
instance_norm | X Scale Bias | epsilon:float | Y SavedMean SavedVariance
nearest_interp/nearest_interp_v2 | {_INTERP}
linear_interp/linear_interp_v2 | {_INTERP}
bilinear_interp/bilinear_interp_v2 | {_INTERP}
bicubic_interp/bicubic_interp_v2 | {_INTERP}
trilinear_interp/trilinear_interp_v2 | {_INTERP}
pad | X pad_value:float | paddings:ints | Out
pad3d | X paddings:ints@Paddings | mode:str pad_value/value:double/float data_format:str | Out
-/pad2d | X | paddings:ints mode:str pad_value:float data_format:str | Out
pixel_shuffle | X | upscale_factor:int data_format:str | Out
pixel_unshuffle | X | downscale_factor:int data_format:str | Out
channel_shuffle | X | groups:int data_format:str | Out
temporal_shift | X | seg_num:int shift_ratio:float data_format:str | Out
grid_sample/grid_sampler | X Grid | mode:str padding_mode:str align_corners:bool | Output
affine_grid | Theta output_shape:ints@OutputShape | align_corners:bool | Output
unfold | X | kernel_sizes:ints strides:ints paddings:ints dilations:ints | Y
fold | X | output_sizes:ints kernel_sizes:ints strides:ints paddings:ints dilations:ints | Y
rnn | Input PreState* WeightList* SequenceLength - | dropout_prob:float is_bidirec:bool input_size:int
    hidden_size:int num_layers:int mode:str seed:int is_test:bool | Out ~DropoutState State* Reserve

roi_align | X ROIs RoisNum | {_BINS} sampling_ratio:int aligned:bool | Out
yolo_box | X ImgSize | anchors:ints class_num:int conf_thresh:float downsample_ratio:int clip_bbox:bool
    scale_x_y:float iou_aware:bool iou_aware_factor:float | Boxes Scores
multiclass_nms3 | BBoxes Scores RoisNum | {_NMS} | Out Index NmsRoisNum
deformable_conv | Input Offset Filter Mask | strides:ints paddings:ints dilations:ints deformable_groups:int
    groups:int im2col_step:int | Output
deformable_conv/deformable_conv_v1 as deformable_conv_v1 | Input Offset Filter - | strides:ints paddings:ints
    dilations:ints deformable_groups:int groups:int im2col_step:int | Output
roi_pool | X ROIs RoisNum | {_BINS} | Out Argmax
psroi_pool | X ROIs RoisNum | {_BINS} output_channels:int | Out
prior_box | Input Image | min_sizes:floats max_sizes:floats aspect_ratios:floats variances:floats flip:bool clip:bool
    step_w:float step_h:float offset:float min_max_aspect_ratios_order:bool | Boxes Variances
box_coder | PriorBox PriorBoxVar TargetBox | code_type:str box_normalized:bool axis:int variance:floats | OutputBox
nms | Boxes | threshold/iou_threshold:float | KeepBoxesIdxs
matrix_nms | BBoxes Scores | {_MATRIX_NMS} | Out Index RoisNum
generate_proposals/generate_proposals_v2 | Scores BboxDeltas ImShape Anchors Variances | pre_nms_top_n/pre_nms_topN:int
    post_nms_top_n/post_nms_topN:int nms_thresh:float min_size:float eta:float pixel_offset:bool
    | RpnRois RpnRoiProbs RpnRoisNum
distribute_fpn_proposals | FpnRois RoisNum | min_level:int max_level:int refer_level:int refer_scale:int
    pixel_offset:bool | MultiFpnRois* MultiLevelRoIsNum* RestoreIndex

-/sequence_pool | X | pooltype:str pad_value:float is_test:bool | Out MaxIndex
-/sequence_softmax | X | | Out
-/sequence_conv | X Filter | contextStart:int contextLength:int contextStride:int paddingTrainable:bool | Out
-/sequence_expand | X Y | ref_level:int | Out
-/sequence_expand_as | X Y | | Out
-/sequence_reverse | X | | Y
-/sequence_concat | X* | | Out
-/lstm | Input Weight Bias H0 C0 | use_peepholes:bool is_reverse:bool gate_activation:str cell_activation:str
    candidate_activation:str | Hidden Cell BatchGate BatchCellPreAct
-/gru | Input Weight Bias H0 | is_reverse:bool gate_activation:str activation:str origin_mode:bool
    | Hidden BatchGate BatchResetHiddenPrev BatchHidden
-/crf_decoding | Emission Transition Label Length | | ViterbiPath
-/sequence_pad | X PadValue | padded_length:int | Out Length
-/sequence_unpad | X Length | | Out
-/row_conv | X Filter | | Out
-/lod_reset | X Y | target_lod:ints append:bool | Out

-/anchor_generator | Input | anchor_sizes:floats aspect_ratios:floats variances:floats stride:floats offset:float
    | Anchors Variances
-/density_prior_box | Input Image | densities:ints fixed_sizes:floats fixed_ratios:floats variances:floats clip:bool
    step_w:float step_h:float offset:float flatten_to_2d:bool | Boxes Variances
-/box_clip | Input ImInfo | | Output
-/multiclass_nms | BBoxes Scores | {_NMS} | Out
-/multiclass_nms2 | BBoxes Scores | {_NMS} | Out Index
-/matrix_nms as matrix_nms_lod | BBoxes Scores | {_MATRIX_NMS} | Out Index
-/generate_proposals as generate_proposals_lod | Scores BboxDeltas ImInfo Anchors Variances | pre_nms_topN:int
    post_nms_topN:int nms_thresh:float min_size:float eta:float | RpnRois RpnRoiProbs RpnRoisLod
-/distribute_fpn_proposals as distribute_fpn_proposals_lod | FpnRois | min_level:int max_level:int refer_level:int
    refer_scale:int | MultiFpnRois* RestoreIndex
-/collect_fpn_proposals | MultiLevelRois* MultiLevelScores* | post_nms_topN:int | FpnRois
-/roi_align as roi_align_lod | X ROIs | {_BINS} sampling_ratio:int | Out
-/roi_pool as roi_pool_lod | X ROIs | {_BINS} | Out Argmax
-/psroi_pool as psroi_pool_lod | X ROIs | {_BINS} output_channels:int | Out

create_array/- | | dtype:dtype | Out
array_write_/write_to_array | - X I | | Out
array_read/read_from_array | X I | | Out
array_length/lod_array_length | X | | Out
array_to_tensor/tensor_array_to_tensor | X | axis:int use_stack:bool | Out OutIndex
"""

# Paddle 1.8 lacks these ops,
_NOT_IN_FLUID = """acosh asinh atan2 atanh bitwise_and bitwise_not bitwise_or bitwise_xor celu channel_shuffle cumprod
    digamma einsum erfinv expand expm1 flatten fmax fmin isfinite isinf isnan lgamma log10 log2 log_softmax logsumexp
    multiclass_nms3 pad3d pixel_unshuffle rnn roi_align set_value_with_tensor silu take_along_axis tan trunc
    as_complex as_real complex conj det diagonal distribute_fpn_proposals fft_c2c fft_c2r fft_r2c fold
    generate_proposals imag matrix_nms multinomial nms psroi_pool put_along_axis real roi_pool searchsorted unique"""
# calls these types, slots and attributes something else,
_FLUID_NAMES = {
    "matmul": {"matmul_v2": "matmul", "trans_x": "transpose_X", "trans_y": "transpose_Y"},
    "tile": {"tile": "expand", "repeat_times": "expand_times", "repeat_times_tensor": "expand_times_tensor"},
    "topk": {"top_k_v2": "top_k"},
    "flip": {"axis": "dims"},
    "roll": {"axis": "dims"},
    **{
        f"{mode}_interp": {f"{mode}_interp_v2": f"{mode}_interp"}
        for mode in ("nearest", "linear", "bilinear", "bicubic", "trilinear")
    },
}
# and would ignore these attributes, so that they must have these values.
_FLUID_ASSUMES: dict[str, dict[str, Any]] = {
    "softplus": {"beta": 1, "threshold": 20},
    "prelu": {"data_format": "NCHW"},
    "pixel_shuffle": {"data_format": "NCHW"},
    "temporal_shift": {"data_format": "NCHW"},
    "grid_sample": {"mode": "bilinear", "padding_mode": "zeros", "align_corners": True},
    "affine_grid": {"align_corners": True},
    "conv2d_transpose": {"output_padding": []},
    "conv3d_transpose": {"output_padding": []},
    "yolo_box": {"iou_aware": False},
    "topk": {"axis": -1, "largest": True},
    **{name: {"scale": []} for name in _FLUID_NAMES if name.endswith("_interp")},
}


@dataclasses.dataclass(frozen=True)
class Field:
    """An operand, attribute or result. `key` is its name in a Node, and `name` is None if the dialect lacks it."""

    key: str
    name: str | None
    kind: str = ""
    slot: str = ""
    is_list: bool = False
    # A result that only serves the kernel, but comes before one that counts.
    is_internal: bool = False


@dataclasses.dataclass(frozen=True)
class Signature:
    """One op in one dialect."""

    type: str
    operands: list[Field]
    attributes: list[Field]
    results: list[Field]
    assumed: Mapping[str, Any]

    def grouped(self, node: Node, spare: Callable[[], Value]) -> list[tuple[str, Value | list[Value]]]:
        """The node's results by slot. `spare` makes those that the op has and the node does not use."""
        left, groups = list(node.results), []
        share, lists = 0, sum(field.is_list for field in self.results)
        for field in self.results:
            group: Value | list[Value]
            if field.is_list:
                # An op's lists are equally long. A single result may follow them.
                share = share or (len(left) - (self.results[-1].key == "RestoreIndex")) // lists
                group, left = left[:share] or [spare() for _ in node.operands[0]], left[share:]
            else:
                group = left.pop(0) if left and not field.is_internal else spare()
            if field.name:
                groups.append((field.name, group))
        return groups


def _signature(line: str, dialect: Dialect) -> tuple[str, Signature]:
    name, *parts = (part.split() for part in line.split("|"))
    key = _key(name[-1])
    renamed = _FLUID_NAMES.get(key, {}) if dialect is Dialect.FLUID else {}
    assumed = _FLUID_ASSUMES.get(key, {}) if dialect is Dialect.FLUID else {}

    def own(spellings: str) -> str:
        spelling = spellings.split("/")[0 if dialect is Dialect.PIR else -1]
        return renamed.get(spelling, spelling)

    def field(text: str) -> Field:
        text, _, slot = text.partition("@")
        names, _, kinds = text.strip("~*").partition(":")
        spelling = None if own(names) == "-" or _key(names) in assumed else own(names)
        return Field(_key(names), spelling, own(kinds), own(slot), text.endswith("*"), text.startswith("~"))

    operands, attributes, results = ([field(text) for text in part] for part in parts)
    return key, Signature(own(name[0]), operands, attributes, results, assumed)


def _key(spellings: str) -> str:
    return spellings.removeprefix("-/").split("/")[0]


_LINES = [
    *(f"{name} | X | | Out" for name in _UNARY.split()),
    *(f"{name} | X Y | | Out" for name in _BINARY.split()),
    *filter(None, _TABLE.replace("\n    ", " ").splitlines()),
]
SIGNATURES = {dialect: dict(_signature(line, dialect) for line in _LINES) for dialect in Dialect}
SIGNATURES[Dialect.PIR] = {name: one for name, one in SIGNATURES[Dialect.PIR].items() if one.type != "-"}
for _name in _NOT_IN_FLUID.split():
    del SIGNATURES[Dialect.FLUID][_name]
