"""The op types that differ from PIR's only in their names. `PROGRAM_DESC.like` explains the notation."""

from ..table import PROGRAM_DESC

like = PROGRAM_DESC.like

# Element by element
like("abs ceil floor trunc sign exp expm1 log log2 log10 log1p sqrt rsqrt square reciprocal logit")
like("sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh stanh sigmoid erf erfinv lgamma digamma")
like("isnan_v2=isnan isinf_v2=isinf isfinite_v2=isfinite logical_not bitwise_not")
like("real imag conj angle as_complex as_real sum=add_n")
like("i0 i0e i1 i1e", "x", "out")
like("relu elu celu selu gelu silu softplus softsign thresholded_relu tanh_shrink logsigmoid maxout")
like("hard_sigmoid=hardsigmoid hard_shrink=hardshrink brelu=hardtanh softmax log_softmax gumbel_softmax rrelu")
like("leaky_relu", alpha="negative_slope")
like("softshrink", **{"lambda": "threshold"})
like("mish", threshold="lambda_")
like("prelu", "X Alpha")
like("logical_and logical_or logical_xor bitwise_and bitwise_or bitwise_xor equal_all complex", "X Y")
like("atan2", "X1 X2")
like("lerp", "X Y Weight")
like("cast", out_dtype="dtype")
like("pow", "X FactorTensor", factor="y")
like("scale", "X ScaleTensor")
like("increment", step="value")
like("clip", "X Min Max")

# New tensors
like("share_data diag_v2=diag fill_zeros_like=fill bernoulli poisson multinomial")
like("diag_embed", "Input")
like("fill_any_like=full_like")
like("fill_any=fill", value_float="value", value_int=None)
like("eye randperm", "")
like("empty gaussian_random=gaussian randint", "ShapeTensor:shape ShapeTensorList:shape")
like("linspace", "Start Stop Num")
like("meshgrid broadcast_tensors", "X", "Out*")

# Rearranging
like("reshape2=reshape reshape", "X Shape ShapeTensor:shape")
like("transpose2=transpose transpose", axis="perm")
like("flatten_contiguous_range=flatten flip reverse=flip is_empty")
like("squeeze2=squeeze squeeze", axes="axis")
like("unsqueeze2=unsqueeze unsqueeze", "X AxesTensor AxesTensorList:axis", axes="axis")
like("concat", "X AxisTensor")
like("stack", "X", "Y")
like("unstack", "X", "Y*")
like("unbind", "X", "Out*")
like("tile", "X repeat_times_tensor RepeatTimes:repeat_times")
like("expand=tile", "X expand_times_tensor ExpandTimes:repeat_times", expand_times="repeat_times")
like("expand_v2=expand", "X expand_shapes_tensor Shape:shape")
like("expand_as_v2=expand_as", "X Y")
like("roll", "X ShiftsTensor")
like("repeat_interleave", "X RepeatsTensor", Repeats="repeats", dim="axis")
like("crop_tensor=crop", "X Shape ShapeTensor:shape Offsets OffsetsTensor:offsets")
like("shape size=numel diagonal trace", "Input")

# Indexing
like("gather", "X Index Axis", overwrite=None)
like("gather_nd index_sample", "X Index")
like("index_select", "X Index", dim="axis")
like("scatter", "X Ids Updates")
like("scatter_nd_add", "X Index Updates")
like("index_add", "X Index AddValue")
like("index_put", "x indices value", "out")
like("take_along_axis", "Input Index", "Result", Axis="axis")
like("put_along_axis", "Input Index Value", "Result", Axis="axis", Reduce="reduce", Include_self="include_self")
like("masked_select", "X Mask", "Y")
like("where", "Condition X Y")
like("where_index=nonzero", "Condition")
like("multiplex", "X Ids")

# Reductions
like("reduce_mean=mean reduce_max=max reduce_min=min reduce_prod=prod", dim="axis", keep_dim="keepdim", out_dtype=None)
like("reduce_amax=amax reduce_amin=amin reduce_any=any reduce_all=all", dim="axis", keep_dim="keepdim", out_dtype=None)
like("reduce_sum=sum", dim="axis", keep_dim="keepdim", out_dtype="dtype")
like("frobenius_norm", dim="axis", out_dtype=None)
like("mean=mean_all logsumexp p_norm squared_l2_norm arg_max=argmax arg_min=argmin cumsum cumprod logcumsumexp")
like("histogram renorm")
like("norm", "X", "Out Norm")
like("dist", "X Y")
like("top_k=topk top_k_v2=topk", "X K", "Out Indices")
like("argsort kthvalue mode", "X", "Out Indices")
like("cummax cummin", "x", "out indices")
like("unique", "X", "Out Indices Index Counts")
like("unique_consecutive", "X", "Out Index Counts")
like("searchsorted", "SortedSequence Values")
like("bincount", "X Weights")

# Linear algebra
like("matmul_v2=matmul", "X Y", trans_x="transpose_x", trans_y="transpose_y")
like("bmm dot kron solve triangular_solve cholesky_solve", "X Y")
like("mv", "X Vec")
like("addmm", "Input X Y", Alpha="alpha", Beta="beta")
like("cross", "X Y", dim="axis")
like("einsum", "Operands")
like("inverse", "Input", "Output")
like("determinant=det", "Input")
like("slogdeterminant=slogdet", "Input")
like("svd", "X", "U S VH")
like("qr", "X", "Q R")
like("eigh", "X", "Eigenvalues Eigenvectors")
like("eigvalsh", "X", "Eigenvalues", UPLO="uplo")
like("frame overlap_add")
like("cholesky matrix_power multi_dot fft_c2c fft_r2c fft_c2r")

# Images
like("conv2d depthwise_conv2d conv3d", "Input Filter", "Output")
like("conv2d_transpose depthwise_conv2d_transpose conv3d_transpose", "Input Filter", "Output")
like("pool2d pool3d", ksize="kernel_size")
like("max_pool2d_with_index max_pool3d_with_index", "X", "Out Mask", ksize="kernel_size")
for _mode in ("nearest", "linear", "bilinear", "bicubic", "trilinear"):
    like(f"{_mode}_interp {_mode}_interp_v2={_mode}_interp", "X OutSize SizeTensor Scale", data_layout="data_format")
like("pad pixel_shuffle pixel_unshuffle channel_shuffle shuffle_channel temporal_shift")
like("pad3d", "X Paddings", value="pad_value")
like("unpool", "X Indices", paddings="padding", unpooling_type=None)
like("unfold fold", "X", "Y")
like("grid_sampler=grid_sample", "X Grid", "Output")
like("affine_grid", "Theta OutputShape", "Output")

# Layers
like("lookup_table_v2=embedding", "Ids W")
like("one_hot_v2=one_hot", "X depth_tensor", depth="num_classes", dtype=None, allow_out_of_range=None)
like("label_smooth", "X PriorDist")
like("sequence_mask", "X MaxLenTensor", "Y", maxlen="max_len")
like("bilinear_tensor_product=bilinear", "X Y Weight Bias")
like("dropout", "X Seed", dropout_prob="p", dropout_implementation="mode")
like("batch_norm sync_batch_norm", "X Mean Variance Scale Bias MomentumTensor:momentum", "Y", data_layout="data_format")
like("layer_norm instance_norm group_norm", "X Scale Bias", "Y", data_layout="data_format")
like("affine_channel", "X Scale Bias")
like("rnn", "Input PreState WeightList SequenceLength", "Out State*")
like("spectral_norm", "Weight U V")
like("fused_softmax_mask_upper_triangle")
like("gather_tree", "Ids Parents")

# Losses
like("softmax_with_cross_entropy=cross_entropy_with_softmax", "Logits Label", "Softmax Loss")
like("sigmoid_cross_entropy_with_logits", "X Label pos_weight")
like("warpctc", "Logits Label LogitsLength LabelLength", "Loss")
like("bce_loss", "X Label")
like("nll_loss", "X Label Weight")
like("kldiv_loss", "X Target", "Loss")
like("log_loss", "Predicted Labels", "Loss")
like("huber_loss", "X Y", "Out Residual")
like("accuracy", "Out Indices Label", "Accuracy Correct Total")

# Detection
like("roi_align roi_pool psroi_pool", "X ROIs RoisNum")
like("deformable_conv deformable_conv_v1=deformable_conv", "Input Offset Filter Mask", "Output")
like("yolo_box", "X ImgSize", "Boxes Scores")
like("prior_box", "Input Image", "Boxes Variances")
like("box_coder", "PriorBox PriorBoxVar TargetBox", "OutputBox")
like("nms", "Boxes", "KeepBoxesIdxs", iou_threshold="threshold")
like("multiclass_nms3", "BBoxes Scores RoisNum", "Out Index NmsRoisNum")
like("matrix_nms", "BBoxes Scores", "Out RoisNum Index")
like(
    "generate_proposals_v2=generate_proposals",
    "Scores BboxDeltas ImShape Anchors Variances",
    "RpnRois RpnRoiProbs RpnRoisNum",
    pre_nms_topN="pre_nms_top_n",
    post_nms_topN="post_nms_top_n",
)
like("distribute_fpn_proposals", "FpnRois RoisNum", "MultiFpnRois* RestoreIndex MultiLevelRoIsNum*")

# Arrays of tensors
like("read_from_array=array_read", "X I")
like("lod_array_length=array_length")
like("tensor_array_to_tensor=array_to_tensor", "X", "Out OutIndex")
