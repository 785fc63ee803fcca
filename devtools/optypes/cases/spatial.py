"""Op types for images and volumes, and those that normalize."""

from __future__ import annotations

import numpy as np

from ..recipes import Draw, recipe


def _rank(draw: Draw) -> int:
    return 3 if "3d" in draw.op_type or "trilinear" in draw.op_type else 1 if draw.op_type.startswith("linear") else 2


def _images(draw: Draw) -> np.ndarray:
    return draw.floats(1, 2, *[3] * _rank(draw))


@recipe("conv2d conv3d depthwise_conv2d conv2d_transpose conv3d_transpose depthwise_conv2d_transpose")
def conv(draw: Draw) -> dict:
    rank, groups = _rank(draw), 2 if "depthwise" in draw.op_type else 1
    steps = {"strides": [draw.choice(1, 2)] * rank, "paddings": [draw.choice(0, 1)] * rank, "dilations": [1] * rank}
    images, algorithm = _images(draw), draw.choice("EXPLICIT", "SAME", "VALID")
    filters = draw.floats(2, 2 // groups, *[2] * rank)
    return {"x": images, "input": images, "filter": filters, "groups": groups, "padding_algorithm": algorithm, **steps}


@recipe("pool2d pool3d lp_pool2d max_pool2d_with_index max_pool3d_with_index")
def pool(draw: Draw) -> dict:
    rank, is_plain = _rank(draw), draw.op_type == "lp_pool2d"
    window = {"kernel_size": [2] * rank, "strides": [draw.choice(1, 2)] * rank, "paddings": [0] * rank}
    kind = {"pooling_type": "lp" if is_plain else draw.choice("max", "avg"), "norm_type": 2.0}
    adaptive = not is_plain and kind["pooling_type"] == "avg" and draw.choice(True, False)
    how = {"data_format": "NCHW" if rank == 2 else "NCDHW", "padding_algorithm": "EXPLICIT", "adaptive": adaptive}
    return {"x": _images(draw), **window, **kind, **how, **({"global_pooling": False} if is_plain else {})}


@recipe("unpool unpool3d")
def unpool(draw: Draw) -> dict:
    rank = _rank(draw)
    steps = {"ksize": [2] * rank, "strides": [2] * rank, "padding": [0] * rank, "output_size": [2] * rank}
    tensors = {"x": draw.floats(1, 2, *[1] * rank), "indices": draw.ints(4, 1, 2, *[1] * rank, dtype="int32")}
    return tensors | steps | {"unpooling_type": "max", "data_format": "NCHW" if rank == 2 else "NCDHW"}


@recipe("fractional_max_pool2d fractional_max_pool3d")
def fractional(draw: Draw) -> dict:
    return {"x": _images(draw), "output_size": [2] * _rank(draw), "random_u": 0.25, "return_mask": True}


@recipe("nearest_interp linear_interp bilinear_interp bicubic_interp trilinear_interp interp_antialias")
def interp(draw: Draw) -> dict:
    method = draw.op_type.removeprefix("legacy_").partition("_")[0].replace("interp", "bilinear")
    has_one_scale = not (draw.is_pir or draw.op_type.endswith("v2"))
    scale = {"scale": 1.5 if has_one_scale else [1.5] * _rank(draw), "out_d": -1, "out_h": -1, "out_w": -1}
    sizes = {"out_d": 2, "out_h": 4, "out_w": 5}
    size = sizes if has_one_scale and draw.release == "3.3" else draw.choice(sizes, scale)  # See the differences.
    return {"x": _images(draw), "interp_method": method, "align_mode": draw.choice(0, 1), **size}


recipe("pad")(lambda d: {"paddings": [0, 1, 2, 0], "pad_value": 1.5})
recipe("pad2d")(lambda d: {"X": _images(d), "paddings": [0, 1, 2, 0], "mode": d.choice("constant", "reflect", "edge")})
recipe("pad3d")(
    lambda d: {"x": _images(d), "paddings": [0, 1, 2, 0, 0, 0], "mode": d.choice("constant", "reflect", "circular")}
)
recipe("pixel_shuffle channel_shuffle shuffle_channel temporal_shift pixel_unshuffle")(
    lambda d: (
        {"x": d.floats(2, 4, 2, 2), "shift_ratio": 0.25}
        | dict.fromkeys(("upscale_factor", "downscale_factor", "groups", "group", "seg_num"), 2)
    )
)
WINDOW = {"kernel_sizes": [2, 2], "strides": [1, 1], "paddings": [0, 0, 0, 0], "dilations": [1, 1]}
recipe("unfold")(lambda d: {"x": _images(d), **WINDOW})
recipe("fold")(lambda d: {"x": d.floats(1, 4, 4), "output_sizes": [3, 3], **WINDOW})
recipe("affine_grid")(lambda d: {"input": d.floats(1, 2, 3), "output_shape": [1, 1, 2, 3]})
recipe("lrn")(
    lambda d: {"x": d.floats(1, 4, 2, 2), "n": 3, "alpha": 0.25, "data_format": d.choice("NCHW", "AnyLayout")}
)
recipe("affine_channel")(lambda d: {"x": _images(d), "scale": d.floats(2), "bias": d.floats(2), "data_layout": "NCHW"})
recipe("fused_softmax_mask_upper_triangle")(lambda d: {"X": d.floats(1, 1, 3, 3)})


@recipe("grid_sample")
def grid_sample(draw: Draw) -> dict:
    how = {"mode": draw.choice("bilinear", "nearest"), "padding_mode": draw.choice("zeros", "border", "reflection")}
    x = _images(draw)
    sizes = x.shape[2:] if draw.release == "1.8" else (2, 2)
    return {"x": x, "grid": draw.floats(1, *sizes, 2), **how}


@recipe("batch_norm sync_batch_norm_", skip="reserve_space", fixed="trainable_statistics")
def batch_norm(draw: Draw) -> dict:
    numbers = {name: draw.positive(2) for name in ("mean", "variance", "scale", "bias")}
    return {
        "x": draw.floats(2, 2, 2, 2),
        **numbers,
        "momentum": 0.75,
        "trainable_statistics": False,
        "epsilon": 1e-3,
        "data_format": draw.choice("NCHW", "NHWC"),
    }


@recipe("group_norm instance_norm")
def group_norm(draw: Draw) -> dict:
    return {"x": draw.floats(2, 4, 2, 2), "scale": draw.floats(4), "bias": draw.floats(4), "groups": 2}


@recipe("layer_norm")
def layer_norm(draw: Draw) -> dict:
    axis, size = draw.choice((1, 6), (2, 3))
    return {"x": draw.floats(2, 2, 3), "scale": draw.floats(size), "bias": draw.floats(size), "begin_norm_axis": axis}


@recipe("rnn", skip="dropout_state_out reserve", fixed="dropout_prob is_bidirec")  # Buffers of Paddle's own kernel.
def rnn(draw: Draw) -> dict:
    mode, gates = draw.choice(("LSTM", 4), ("GRU", 3), ("RNN_TANH", 1))
    weights = [draw.floats(2 * gates, 3), draw.floats(2 * gates, 2), draw.floats(2 * gates), draw.floats(2 * gates)]
    states = [draw.floats(1, 2, 2) for _ in range(1 + (mode == "LSTM"))]
    tensors = {
        "x": draw.floats(3, 2, 3),
        "pre_state": states,
        "weight_list": weights,
        "dropout_state_in": np.uint8([0]),
    }
    return tensors | {"mode": mode, "input_size": 3, "hidden_size": 2}
