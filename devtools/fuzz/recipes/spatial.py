"""Convolution, pooling, padding and resampling."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from devtools.fuzz import DEFAULT, FULL_FLOATS, Draw, known, recipe, snippet

F = "paddle.nn.functional."
FORMATS = {1: ("NCL", "NLC"), 2: ("NCHW", "NHWC"), 3: ("NCDHW", "NDHWC")}


def for_ranks(pattern: str, ranks: tuple[int, ...] = (1, 2, 3)) -> Callable[..., Any]:
    """Declare `drawer(rank, draw)` for the function of each rank."""

    def declare(drawer: Callable[..., dict]) -> None:
        for rank in ranks:
            recipe(F + pattern.format(rank))(functools.partial(drawer, rank))

    return declare


def batch(draw: Draw, channels: int, sizes: list[int], last: bool = False, **options: Any) -> Any:
    shape = [draw.int(1, 2), *sizes, channels] if last else [draw.int(1, 2), channels, *sizes]
    return draw.tensor(shape, FULL_FLOATS, finite=True, **options)


def image(draw: Draw, rank: int, channels: int = 2, low: int = 2, may_be_last: bool = True, **options: Any) -> dict:
    """`x`, and its `data_format` if the op has one."""
    last = may_be_last and draw.chance(0.3)
    x = batch(draw, channels, [draw.int(low, 9 - rank) for _ in range(rank)], last, **options)
    return {"x": x, "data_format": FORMATS[rank][last]} if may_be_last else {"x": x}


def ints(draw: Draw, count: int, low: int, high: int) -> list[int]:
    return [draw.int(low, high) for _ in range(count)]


def sizes(draw: Draw, rank: int, low: int, high: int) -> Any:
    return draw.int(low, high) if draw.bool() else ints(draw, rank, low, high)


def padding(draw: Draw, rank: int, data_format: str, high: int) -> Any:
    pairs = [[0, 0], *(ints(draw, 2, 0, high) for _ in range(rank))]
    pairs.insert(data_format.index("C"), [0, 0])
    forms = [0, sizes(draw, rank, 0, high), sizes(draw, rank, 0, high), ints(draw, 2 * rank, 0, high), pairs]
    return draw.choice([*forms, "SAME", "valid"])


def convolution(rank: int, draw: Draw, transposed: bool = False) -> dict:
    groups = draw.choice([1, 1, 2])
    inputs, outputs = groups * draw.int(1, 2), groups * draw.int(1, 2)
    args = image(draw, rank, inputs, low=3)
    channels = [inputs, outputs // groups] if transposed else [outputs, inputs // groups]
    return args | {
        "weight": draw.tensor(channels + ints(draw, rank, 1, 3), args["x"].dtype, finite=True),
        "bias": draw.choice([None, draw.tensor([outputs], args["x"].dtype, finite=True)]),
        "stride": sizes(draw, rank, 1, 3),
        "padding": padding(draw, rank, args["data_format"], 1 if transposed else 2),
        "dilation": draw.choice([1, sizes(draw, rank, 1, 2)]),
        "groups": groups,
    }


for_ranks("conv{}d")(convolution)


@for_ranks("conv{}d_transpose")
def transpose(rank: int, draw: Draw) -> dict:
    args = convolution(rank, draw, transposed=True) | {"output_padding": 0, "output_size": None}
    if draw.chance(0.3):
        return args | {"stride": 2, "output_padding": sizes(draw, rank, 0, 1)}
    if draw.chance(0.3):
        old = args["x"].shape[1:-1] if args["data_format"][-1] == "C" else args["x"].shape[2:]
        wanted = [(size - 1) * 2 + width - draw.int(1, 2) for size, width in zip(old, args["weight"].shape[2:])]
        return args | {"stride": 2, "padding": 1, "dilation": 1, "output_size": wanted}
    return args


def window(rank: int, draw: Draw, may_be_last: bool) -> dict:
    args = image(draw, rank, may_be_last=may_be_last)
    return args | {
        "kernel_size": sizes(draw, rank, 2, 3),
        "stride": draw.choice([None, sizes(draw, rank, 1, 3)]),
        "padding": padding(draw, rank, args.get("data_format", "NCL"), 1),
        "ceil_mode": draw.chance(0.35),
    }


@for_ranks("avg_pool{}d")
def avg_pool(rank: int, draw: Draw) -> dict:
    divisor = {"divisor_override": draw.choice([None, None, 3])} if rank > 1 else {}
    return window(rank, draw, rank > 1) | {"exclusive": draw.bool()} | divisor


@for_ranks("max_pool{}d")
def max_pool(rank: int, draw: Draw) -> dict:
    return window(rank, draw, rank > 1) | {"return_mask": draw.chance(0.3)}


@for_ranks("lp_pool{}d", (1, 2))
def lp_pool(rank: int, draw: Draw) -> dict:
    args = window(rank, draw, True)
    return args | {"x": draw.like(args["x"], low=0.5, high=3), "norm_type": draw.choice([1, 2, 3.5, math.inf])}


@for_ranks("adaptive_avg_pool{}d")
def adaptive_avg_pool(rank: int, draw: Draw) -> dict:
    wanted = (
        draw.int(1, 7) if rank == 1 else draw.choice([sizes(draw, rank, 1, 7), [None, *ints(draw, rank - 1, 1, 3)]])
    )
    return image(draw, rank, may_be_last=rank > 1) | {"output_size": wanted}


@for_ranks("adaptive_max_pool{}d")
def adaptive_max_pool(rank: int, draw: Draw) -> dict:
    wanted = draw.int(1, 7) if rank == 1 else sizes(draw, rank, 1, 7)
    return image(draw, rank, may_be_last=False) | {"output_size": wanted, "return_mask": draw.bool()}


@for_ranks("fractional_max_pool{}d", (2, 3))
def fractional_max_pool(rank: int, draw: Draw) -> dict:
    return image(draw, rank, low=4, may_be_last=False) | {
        "output_size": sizes(draw, rank, 2, 3),
        "kernel_size": draw.choice([None, sizes(draw, rank, 1, 2)]),
        "random_u": draw.int(1, 99) / 100,
    }


@for_ranks("max_unpool{}d")
def max_unpool(rank: int, draw: Draw) -> dict:
    x = batch(draw, 2, ints(draw, rank, 1, 3))
    wanted = [2 * size + draw.int(0, 1) for size in x.shape[2:]]
    return {
        "x": x,
        "indices": draw.indices(math.prod(x.shape[2:]) * 2**rank, x.shape, "int32", negative=False),
        "kernel_size": 2,
        "stride": draw.choice([None, 2, 3]),
        "padding": 0,
        "data_format": DEFAULT,
        "output_size": draw.choice([None, [*x.shape[:2], *wanted]]),
    }


@recipe(F + "pad")
def pad(draw: Draw) -> dict:
    value = {"value": draw.choice([0.0, 2.0, -1])}
    if draw.chance(0.4):
        x = draw.tensor(rank=(1, 5), dtype=["float32", "float64", "int64"], empty=False)
        sides = ints(draw, 2 * draw.choice([x.ndim, draw.int(1, x.ndim)]), 0, 2)
        return {"x": x, "pad": sides, "mode": "constant", "data_format": None} | value
    rank = draw.int(1, 3)
    mode = draw.choice(["constant", "reflect", "replicate", "circular"])
    return image(draw, rank, low=3) | {"pad": ints(draw, 2 * rank, 0, draw.choice([2, 4])), "mode": mode} | value


@recipe(F + "zeropad2d")
def zeropad2d(draw: Draw) -> dict:
    return image(draw, 2) | {"padding": ints(draw, 4, 0, 2)}


@recipe(F + "upsample", tol=2e-5)  # Paddle places the samples in float32.
def upsample(draw: Draw) -> dict:
    mode = draw.choice(["nearest", "nearest", "linear", "bilinear", "bilinear", "bicubic", "trilinear", "area"])
    rank = {"linear": 1, "bilinear": 2, "bicubic": 2, "trilinear": 3}.get(mode) or draw.int(2, 3)
    args = image(draw, rank, low=1, may_be_last=mode != "area")
    args["data_format"] = {"NCL": "NCW", "NLC": "NWC"}.get(data_format := args.get("data_format"), data_format)
    scales = [draw.choice([0.5, 0.7, 1, 1.2, 1.5, 2, 3]) for _ in range(rank)]
    by_size = mode == "area" or draw.bool()
    return args | {
        "size": ints(draw, rank, 1, 11) if by_size else None,
        "scale_factor": None if by_size else draw.choice([scales, scales[0]]),
        "mode": mode,
        "align_corners": mode not in ("nearest", "area") and draw.chance(0.3),
        "align_mode": draw.choice([0, 0, 1]),
    }


@recipe(F + "interpolate", tol=2e-5)
def interpolate(draw: Draw) -> dict:
    args = upsample(draw)
    return args | {
        "recompute_scale_factor": args["size"] is None and draw.chance(0.3),
        "antialias": args["mode"].startswith("bi") and draw.bool(),
    }


def has_single_sample(args: dict) -> bool:
    """Whether a drawn resize leaves one element on some axis."""
    if args.get("size") is not None:
        return bool((np.asarray(getattr(args["size"], "values", args["size"])) == 1).any())
    old = args["x"].shape[1:-1] if (args.get("data_format") or "").endswith("C") else args["x"].shape[2:]
    return bool((np.multiply(old, getattr(args["scale_factor"], "values", args["scale_factor"])) < 2).any())


@recipe(F + "grid_sample")
def grid_sample(draw: Draw) -> dict:
    rank = draw.int(2, 3)
    x = batch(draw, 2, ints(draw, rank, 1, 4))
    return {
        "x": x,
        "grid": draw.array(draw.rng.uniform(-2, 2, [x.shape[0], *ints(draw, rank, 1, 3), rank]).round(5), x.dtype),
        "mode": draw.choice(["bilinear", "bilinear", "nearest"]),
        "padding_mode": draw.choice(["zeros", "border", "reflection"]),
    }


@recipe(F + "affine_grid")
def affine_grid(draw: Draw) -> dict:
    rank = draw.int(2, 3)
    theta = draw.tensor([2, rank, rank + 1], FULL_FLOATS, finite=True)
    return {"theta": theta, "out_shape": [2, 1, *ints(draw, rank, 2, 4)]}


def patches(draw: Draw) -> dict:
    return {
        "kernel_sizes": ints(draw, 2, 1, 2),
        "strides": ints(draw, 2, 1, 2),
        "paddings": ints(draw, 2, 0, 1) * 2 if draw.bool() else ints(draw, 4, 0, 2),
        "dilations": ints(draw, 2, 1, 2),
    }


@recipe(F + "unfold")
def unfold(draw: Draw) -> dict:
    return image(draw, 2, low=3, may_be_last=False) | patches(draw)


@recipe(F + "fold")
def fold(draw: Draw) -> dict:
    args, wanted = patches(draw), ints(draw, 2, 3, 5)
    kernel, strides, margins, gaps = args.values()
    counts = [(wanted[i] + sum(margins[i::2]) - gaps[i] * (kernel[i] - 1) - 1) // strides[i] + 1 for i in range(2)]
    return args | {"x": batch(draw, 2 * math.prod(kernel), [math.prod(counts)]), "output_sizes": wanted}


@recipe(F + "pixel_shuffle")
def pixel_shuffle(draw: Draw) -> dict:
    return image(draw, 2, draw.choice([4, 8, 9])) | {"upscale_factor": draw.choice([1, 2, 2, 3])}


@recipe(F + "pixel_unshuffle")
def pixel_unshuffle(draw: Draw) -> dict:
    last = draw.bool()
    return {"x": batch(draw, 2, [6, 6], last), "downscale_factor": draw.int(1, 4), "data_format": FORMATS[2][last]}


@recipe(F + "channel_shuffle")
def channel_shuffle(draw: Draw) -> dict:
    return image(draw, 2, 6) | {"groups": draw.int(1, 4)}


@recipe(F + "temporal_shift")
def temporal_shift(draw: Draw) -> dict:
    return {
        "x": draw.tensor([6, draw.int(1, 10), 1, draw.int(1, 10)], FULL_FLOATS),
        "seg_num": draw.int(1, 3),
        "shift_ratio": draw.choice([0.1, 0.125, 0.25, 0.3, 0.45]),
        "data_format": draw.choice(FORMATS[2]),
    }


@snippet(
    "nn.Conv2D",
    """
    layer = paddle.nn.Conv2D(2, 4, 3, stride, margin, dilation, groups, padding_mode=mode, data_format=data_format)
    layer.weight.set_value(np.cos(np.arange(72 // groups, dtype="float32")).reshape(4, -1, 3, 3))
    return layer(x.astype("float32")), repr(layer)
    """,
    invalid=0,
)
def conv_layer(draw: Draw) -> dict:
    args, mode = image(draw, 2, low=5), draw.choice(["zeros", "zeros", "reflect", "replicate", "circular"])
    margin = padding(draw, 2, args["data_format"], 2) if mode == "zeros" else draw.int(0, 2)
    steps = {"stride": sizes(draw, 2, 1, 2), "dilation": draw.int(1, 2), "groups": draw.int(1, 2)}
    return args | steps | {"margin": margin, "mode": mode}


known(
    r"conv\dd|\w+pool\dd",
    "Paddle gives an empty result where no window fits",
    kind="raises",
    when=lambda found: found.paddle.rstrip(")").endswith("[]"),
)
known(
    r"conv\dd_transpose",
    "output_padding as a Tensor of one element",
    kind="raises",
    when=lambda found: "output_padding must be" in found.ours,
)
known(r"conv\dd(_transpose)?", "torch saves the input even for the gradient of the bias alone", kind="write")
known(
    r"max_pool\dd",
    "Paddle has no mask with uneven padding",
    kind="accepts",
    when=lambda found: "Paddings size" in found.paddle,
)
known(
    "fold",
    "Paddle counts the patches as if the padding were even",
    kind="accepts",
    when=lambda found: "expected size of input" in found.paddle,
)
known(
    r"(adaptive|fractional)_\w+_pool\dd|unfold|fold",
    "Paddle fails in several ways on a list of the wrong length",
    kind="exception",
    when=lambda found: found.ours.startswith("ValueError"),
)
known(
    r"adaptive_\w+_pool\dd", "an output_size of zero", kind="backward", when=lambda found: "non-zero size" in found.ours
)
known(
    "interpolate",
    "Paddle recomputes the scale as if the channels were first",
    when=lambda found: found.args.get("recompute_scale_factor") and found.args.get("data_format") in ("NHWC", "NDHWC"),
)
known(
    "interpolate",
    "torch's antialiasing skips an axis that keeps its size",
    kind="raises",
    when=lambda found: "With antialias" in found.ours,
)
known(
    "interpolate|upsample",
    "Paddle sends a single sample's gradient to the start of the axis",
    kind="gradient",
    when=lambda found: found.args.get("mode") in ("linear", "trilinear") and has_single_sample(found.args),
)
known(
    r"conv\dd_transpose",
    "Paddle takes a negative dilation",
    kind="raises",
    when=lambda found: found.args.get("dilation") == -1,
)
