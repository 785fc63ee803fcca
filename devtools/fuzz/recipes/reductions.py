"""Reductions, scans, statistics, searching and sorting."""

import numpy as np

from devtools.fuzz import DEFAULT, FULL_FLOATS, INDICES, Draw, Finding, known, recipe

NUMBERS = (*FULL_FLOATS, *INDICES)


@recipe("paddle.argmax", "paddle.argmin", "paddle.cummax", "paddle.cummin", "paddle.unique")
@recipe("paddle.unique_consecutive")
def with_index_dtype(draw: Draw) -> dict:
    x = draw.tensor(dtype=NUMBERS)
    if draw.bool():
        x = draw.array(draw.rng.integers(0, 2, x.shape), x.dtype)
    return {"x": x, "dtype": draw.choice([DEFAULT, *INDICES])}


@recipe("paddle.topk", "paddle.kthvalue")
def by_rank(draw: Draw) -> dict:
    x = draw.tensor(draw.choice([None, [2, draw.int(5, 40)]]), NUMBERS)
    axis = draw.choice([DEFAULT, draw.axis(x)])
    size = x.shape[-1 if axis is DEFAULT else axis] if x.ndim else 1
    return {"x": x, "k": draw.int(1, max(size, 1)), "axis": axis}


@recipe("paddle.quantile", "paddle.nanquantile")
def quantile(draw: Draw) -> dict:
    fractions = [draw.choice([0, 0.25, 0.5, 1, draw.float(0, 1)]) for _ in range(draw.int(1, 3))]
    q = draw.choice([fractions[0], fractions, draw.array(np.array(fractions, float), FULL_FLOATS, grad=False)])
    return {"x": draw.tensor(dtype=FULL_FLOATS), "q": q}


@recipe("paddle.reduce_as")
def reduce_as(draw: Draw) -> dict:
    x = draw.tensor()
    return {"x": x, "target": draw.tensor(draw.broadcastable(x.shape, grow=False), x.dtype)}


@recipe("paddle.trace")
def trace(draw: Draw) -> dict:
    x = draw.tensor(rank=(2, 4))
    first, second = draw.axes(x, 2)
    return {"x": x, "offset": draw.int(-3, 3), "axis1": first, "axis2": second}


@recipe("paddle.renorm")
def renorm(draw: Draw) -> dict:
    x = draw.tensor(dtype=FULL_FLOATS, rank=(1, 4), finite=True)
    return {"x": x, "p": draw.choice([1.0, 2.0, 3, 0.5]), "axis": draw.axis(x), "max_norm": draw.float(0, 5)}


@recipe("paddle.searchsorted")
def searchsorted(draw: Draw) -> dict:
    rows = draw.tensor(dtype=NUMBERS, rank=(1, 3), finite=True)
    values = draw.tensor([*rows.shape[:-1], draw.int(0, 4)] if rows.ndim > 1 else None, NUMBERS)
    if draw.chance(0.2):
        return {"sorted_sequence": rows, "values": values, "sorter": draw.array(np.argsort(rows.values), "int64")}
    return {"sorted_sequence": draw.array(np.sort(rows.values), rows.dtype), "values": values, "sorter": DEFAULT}


@recipe("paddle.bucketize")
def bucketize(draw: Draw) -> dict:
    edges = draw.tensor(dtype=NUMBERS, rank=1, finite=True)
    return {"x": draw.tensor(dtype=NUMBERS), "sorted_sequence": draw.array(np.sort(edges.values), edges.dtype)}


@recipe("paddle.isin")
def isin(draw: Draw) -> dict:
    dtype, distinct = draw.dtype(NUMBERS), draw.bool()
    x, pool = (draw.rng.choice(60, size, replace=not distinct) for size in (draw.int(0, 12), draw.int(0, 40)))
    return {"x": draw.array(x, dtype), "test_x": draw.array(pool, dtype), "assume_unique": distinct}


@recipe("paddle.diff")
def diff(draw: Draw) -> dict:
    x = draw.tensor(rank=(1, 3))
    axis = draw.axis(x)

    def end() -> object:
        shape = list(x.shape)
        shape[axis] = draw.int(1, 2)
        return draw.tensor(shape, x.dtype) if draw.chance(0.4) else DEFAULT

    return {"x": x, "axis": axis, "prepend": end(), "append": end()}


@recipe("paddle.trapezoid", "paddle.cumulative_trapezoid")
def trapezoid(draw: Draw) -> dict:
    y = draw.tensor(dtype=FULL_FLOATS, rank=(1, 3), finite=True)
    axis = draw.axis(y)
    points = draw.tensor(draw.choice([y.shape, [y.shape[axis]]]), y.dtype, finite=True)
    spacing = draw.choice([{}, {"x": points}, {"dx": draw.float()}])
    return {"y": y, "x": DEFAULT, "dx": DEFAULT, "axis": axis, **spacing}


@recipe("paddle.bincount")
def bincount(draw: Draw) -> dict:
    x = draw.indices(6, rank=1, negative=False)
    return {"x": x, "weights": draw.choice([DEFAULT, draw.tensor(x.shape, NUMBERS)]), "minlength": draw.int(0, 8)}


@recipe("paddle.histogram_bin_edges")
def bin_edges(draw: Draw) -> dict:
    low = draw.choice([draw.int(-3, 1), draw.float(-3, 1)])
    low, high = draw.choice([(DEFAULT, DEFAULT), (low, low + draw.int(0, 5))])
    return {"input": draw.tensor(dtype=NUMBERS, finite=True), "bins": draw.int(1, 7), "min": low, "max": high}


@recipe("paddle.histogram")
def histogram(draw: Draw) -> dict:
    drawn = bin_edges(draw)
    return {**drawn, "weight": draw.choice([DEFAULT, draw.like(drawn["input"], finite=True)])}


@recipe("paddle.histogramdd")
def histogramdd(draw: Draw) -> dict:
    x = draw.tensor(dtype=FULL_FLOATS, rank=(2, 3), finite=True, empty=False)
    columns = range(x.shape[-1])
    edges = tuple(draw.array(np.sort(draw.rng.uniform(-3, 3, draw.int(2, 4))), x.dtype) for _ in columns)
    bounds = [bound for _ in columns for bound in (draw.float(-3, 0), draw.float(0.5, 3))]
    return {
        "x": x,
        "bins": draw.choice([draw.int(1, 3), [draw.int(1, 3) for _ in columns], edges]),
        "ranges": draw.choice([DEFAULT, bounds]),
        "weights": draw.choice([DEFAULT, draw.tensor(x.shape[:-1], x.dtype, low=0.5, high=2, finite=True)]),
    }


def _has_ties(found: Finding) -> bool:
    return len(np.unique(found.tensors[0].values)) < found.tensors[0].size


known("sum", "an unknown dtype is a TypeError everywhere", when=lambda found: "'unknown'" in found.call)
known("bucketize|searchsorted", "Paddle puts infinities last", kind="value", when=lambda found: "inf" in found.call)
known("logsumexp|(nan)?quantile", "Paddle turns an infinity into nan", when=lambda found: "np.inf" in found.call)
known("cumprod", "dtype may come by position, as in 2.6", when=lambda found: "positional" in found.paddle)
known("cumsum_|cumprod_", "Paddle cannot always change shape or dtype in place", kind="accepts")
known("logcumsumexp", "dtype is an integer type", kind="stop_gradient")
known("logcumsumexp", "Paddle makes -inf finite", kind="value", when=lambda found: "-np.inf" in found.call)
known("isin", "Paddle gives one answer for a 0-D test_x", kind="shape", when=lambda found: not found.tensors[1].ndim)
known("(nan)?median", "indices follow x", kind="stop_gradient", when=lambda found: "int64" in found.paddle)
known("(nan)?median", "which tie is picked", kind="value", when=lambda found: "[1] int64" in found.paddle)
known(
    "argsort", "ties keep their order", kind="value", when=lambda found: _has_ties(found) and found.tensors[0].size > 16
)
known("m?sort|(nan)?(median|quantile)", "which tie is picked", kind="gradient", when=_has_ties)
known("nanmedian", "a Tensor of one axis counts as a list", kind="structure", when=lambda found: len(found.tensors) > 1)
known("nanmean", "Paddle fails on int32", kind="accepts", when=lambda found: "int32" in found.dtypes)
known("prod", "Paddle's gradient is nan at a zero", kind="gradient", when=lambda found: 0 in found.tensors[0].values)
known("cumprod_?", "float32 overflows", kind="gradient", when=lambda found: "e+3" in found.paddle)
known(
    "bucketize|searchsorted", "Paddle lacks the dtype", kind="accepts", when=lambda found: "data type" in found.paddle
)
known("logcumsumexp|mode", "Paddle loses a nan", kind="value", when=lambda found: "np.nan" in found.call)
known("diff", "Paddle clamps a bad axis", kind="raises", when=lambda found: "axis is out of range" in found.ours)
known(
    "sum",
    "Paddle casts half floats after summing",
    kind="value",
    when=lambda found: "float16" in found.call and "int" in found.ours,
)
known("prod", "Paddle's gradient lacks the conjugate", kind="gradient", when=lambda found: "complex" in found.paddle)
known("renorm_?", "the norm has no slope at 0", kind="gradient", when=lambda found: 0 in found.tensors[0].values)
known("std|var", "Paddle squares complex numbers", kind="raises", when=lambda found: "complex" in found.call)
known("std|var", "Paddle cuts the graph at 0-D", kind="gradient", when=lambda found: not found.tensors[0].ndim)
known("(nan)?quantile", "an empty list means all axes", kind="accepts", when=lambda found: found.args.get("axis") == [])
known(
    "(nan)?quantile|unique(_consecutive)?|cumprod_?|mode",
    "0-D has axis 0",
    when=lambda found: not found.tensors[0].ndim,
)
known("unique", "Paddle asks for petabytes", kind="accepts", when=lambda found: "MemoryError" in found.paddle)
known(
    "amax|amin|histogram|mode|topk|kthvalue|unique(_consecutive)?|(nan)?sum|mean|nanmedian",
    "Paddle skips the kernel for an empty input, and with it the dtype, shape and checks",
    when=lambda found: found.empty,
)
