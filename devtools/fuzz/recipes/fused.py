"""The fused and quantizing ops that Paddle can run on a CPU."""

from __future__ import annotations

from devtools.fuzz import DEFAULT, Draw, known, recipe

F = "paddle.incubate.nn.functional."
_NOT_QUANTIZED = dict.fromkeys(["quant_scale", "quant_round_type", "quant_max_bound", "quant_min_bound"], DEFAULT)


@recipe(F + "fused_rms_norm", F + "fused_layer_norm", tol=5e-4, invalid=0, grad=False)
def fused_norm(draw: Draw) -> dict:
    x = draw.tensor([draw.int(1, 3), draw.choice([16, 32])], "float32", finite=True, unique=True)
    weight, shift, bias = (draw.tensor(x.shape[1:], "float32", finite=True) for _ in range(3))
    residual = draw.like(x, finite=True) if draw.bool() else None
    return _NOT_QUANTIZED | {
        "x": x,
        "norm_weight": weight,
        "norm_bias": shift,
        "epsilon": 1e-5,
        "begin_norm_axis": 1,
        "bias": bias if residual is not None and draw.bool() else None,
        "residual": residual,
    }


@recipe("paddle.incubate.softmax_mask_fuse", invalid=0)
def softmax_mask_fuse(draw: Draw) -> dict:
    batch, heads, queries, keys = draw.shape(4, empty=False)
    x = draw.tensor([batch, heads, queries, keys], "float32", finite=True)
    return {"x": x, "mask": draw.tensor([batch, 1, queries, keys], "float32", finite=True, grad=False)}


@recipe("paddle.nn.quant.weight_quantize", invalid=0, grad=False)
def weight_quantize(draw: Draw) -> dict:
    return {
        "x": draw.tensor([64 * draw.int(1, 2), 32], "float16", finite=True),
        "algo": draw.choice(["weight_only_int8", "weight_only_int4"]),
        "arch": draw.choice([70, 75, 80, 86]),
        "group_size": draw.choice([-1, 64]),
    }


known(
    "fused_rotary_position_embedding|variable_length_memory_efficient_attention|weight_dequantize",
    "Paddle has them only on a GPU",
    kind=("accepts", "exception"),
)
