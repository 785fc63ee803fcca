"""Normalization."""

from __future__ import annotations

import math
from typing import Any

from devtools.fuzz import DEFAULT, FULL_FLOATS, Draw, known, recipe, snippet

F = "paddle.nn.functional."
FORMATS = {2: ("NC",), 3: ("NCL", "NLC"), 4: ("NCHW", "NHWC"), 5: ("NCDHW", "NDHWC")}


def batch(draw: Draw, channels: int, low: int = 2) -> dict:
    rank = draw.int(low, 5)
    data_format, shape = draw.choice(FORMATS[rank]), [draw.int(1, 3) for _ in range(rank - 1)]
    shape.insert(data_format.index("C"), channels)
    return {"x": draw.tensor(shape, FULL_FLOATS, unique=True), "data_format": data_format}


def affine(draw: Draw, x: Any, size: int) -> dict:
    return {key: draw.tensor([size], x.dtype, finite=True) if draw.chance(0.7) else None for key in ("weight", "bias")}


@recipe(F + "batch_norm", tol=5e-4)
def batch_norm(draw: Draw) -> dict:
    args = batch(draw, 3)
    return (args | affine(draw, args["x"], 3)) | {
        "running_mean": draw.tensor([3], args["x"].dtype, finite=True, grad=False),
        "running_var": draw.tensor([3], args["x"].dtype, low=0.5, high=3, grad=False),
        "training": draw.bool(),
        "momentum": draw.choice([0.9, 0.5, 0.0, 1.0]),
        "epsilon": draw.choice([1e-5, 1e-3]),
        "use_global_stats": draw.choice([None, None, True, False]),
    }


@recipe(F + "layer_norm", tol=5e-4)
def layer_norm(draw: Draw) -> dict:
    x = draw.tensor(dtype=FULL_FLOATS, rank=(2, 4), unique=True, empty=False)
    shape = x.shape[draw.int(1, x.ndim - 1) :]
    return {"x": x, "normalized_shape": shape, "epsilon": draw.choice([1e-5, 1e-3])} | affine(draw, x, math.prod(shape))


@recipe(F + "group_norm", tol=5e-4)
def group_norm(draw: Draw) -> dict:
    args = batch(draw, 6, low=3)
    return args | affine(draw, args["x"], 6) | {"num_groups": draw.int(1, 3), "epsilon": draw.choice([1e-5, 0.1])}


@recipe(F + "instance_norm", tol=5e-4)
def instance_norm(draw: Draw) -> dict:
    x = draw.tensor(dtype=FULL_FLOATS, rank=(3, 5), unique=True, empty=False)
    unused = dict.fromkeys(["running_mean", "running_var", "momentum", "data_format"], DEFAULT)
    return {"x": x, "eps": draw.choice([1e-5, 1e-3])} | affine(draw, x, x.shape[1]) | unused


@recipe(F + "local_response_norm")
def local_response_norm(draw: Draw) -> dict:
    numbers = {"alpha": draw.float(0, 1), "beta": draw.float(0, 2), "k": draw.float(0.5, 2)}
    return batch(draw, draw.int(1, 5), low=3) | {"size": draw.int(1, 5)} | numbers


@snippet(
    "nn.BatchNorm",
    """
    layer = paddle.nn.BatchNorm(3, act, is_test, 0.7, data_layout=layout, use_global_stats=frozen)
    x = x.astype("float32")
    learned = layer(x)
    layer.eval()
    return learned, layer(x), list(layer.state_dict().items())
    """,
    tol=5e-4,
    invalid=0,
)
def batch_norm_layer(draw: Draw) -> dict:
    args = batch(draw, 3)
    return {
        "x": args["x"],
        "layout": "NCHW" if args["data_format"][1] == "C" else "NHWC",
        "act": draw.choice([None, "tanh"]),
        "is_test": draw.chance(0.2),
        "frozen": draw.chance(0.2),
    }


known(
    "batch_norm|instance_norm",
    "Paddle gives the weight and bias a gradient only if both want one",
    kind="gradient",
    when=lambda found: "None" in found.paddle,
)
known(
    "group_norm",
    "Paddle's gradient is wrong where the weight is zero or missing",
    kind="gradient",
    when=lambda found: found.args.get("weight") is None or not found.args["weight"].values.all(),
)
known(
    "instance_norm",
    "a lone value leaves a rounding error times 1 / sqrt(eps)",
    kind="value",
    when=lambda found: math.prod(found.args["x"].shape[2:]) == 1,
)
known(
    "layer_norm|batch_norm|instance_norm",
    "Paddle limits epsilon to [0, 0.001]",
    kind="accepts",
    when=lambda found: "epsilon" in found.paddle,
)
known(
    "layer_norm",
    "Paddle's input gradient leaves out a frozen weight",
    kind="gradient",
    when=lambda found: found.args.get("weight") is not None and not found.args["weight"].grad,
)
known(
    "batch_norm",
    "Paddle differentiates as if the running statistics had been used",
    kind="gradient",
    when=lambda found: found.args.get("use_global_stats") is False and not found.args.get("training"),
)
