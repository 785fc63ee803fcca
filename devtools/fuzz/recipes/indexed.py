"""Indices, masks and subscripts that suit a tensor."""

from __future__ import annotations

from typing import Any

import numpy as np

from devtools.fuzz import DEFAULT, Draw, Finding, known, recipe, snippet


def _with_size(shape: Any, axis: int, size: int) -> list[int]:
    shape = list(shape)
    shape[axis] = size
    return shape


def _coordinates(draw: Draw, shape: Any) -> Any:
    outer = draw.shape((0, 2))
    columns = [draw.rng.integers(-size, max(size, 1), outer) for size in shape[: draw.int(1, len(shape))]]
    return draw.array(np.stack(columns, -1), ("int32", "int64"))


@recipe("paddle.gather", "paddle.index_select")
@snippet("index_select.axis_first", "x.index_select(axis, index)")
def gather(draw: Draw) -> dict:
    x = draw.tensor(rank=(1, 3))
    axis = draw.axis(x)
    shape = draw.choice([None, None, None, [], [draw.int(1, 3), 1]])
    return {"x": x, "index": draw.indices(x.shape[axis], shape, negative=True), "axis": axis}


@recipe("paddle.gather_nd")
def gather_nd(draw: Draw) -> dict:
    x = draw.tensor(rank=(1, 3))
    return {"x": x, "index": _coordinates(draw, x.shape)}


@recipe("paddle.index_sample")
def index_sample(draw: Draw) -> dict:
    x = draw.tensor(rank=2)
    return {"x": x, "index": draw.indices(x.shape[1], [x.shape[0], draw.int(1, 4)])}


@recipe("paddle.take")
def take(draw: Draw) -> dict:
    x, mode = draw.tensor(), draw.choice(["raise", "wrap", "clip"])
    return {"x": x, "index": draw.indices(x.size * (1 + (mode != "raise")), rank=(0, 2), negative=True), "mode": mode}


@recipe("paddle.take_along_axis")
def take_along_axis(draw: Draw) -> dict:
    x, broadcast = draw.tensor(rank=(1, 3)), draw.bool()
    axis = draw.axis(x)
    shape = [size if draw.chance(0.7) else 1 if broadcast else draw.int(min(size, 1), size) for size in x.shape]
    indices = draw.indices(x.shape[axis], _with_size(shape, axis, draw.int(1, 4)), negative=draw.chance(0.3))
    return {"arr": x, "indices": indices, "axis": axis, "broadcast": broadcast}


@recipe("paddle.put_along_axis")
def put_along_axis(draw: Draw) -> dict:
    call = take_along_axis(draw)
    values = draw.like(call["arr"], shape=call["indices"].shape) if draw.chance(0.8) else draw.float()
    reduce = draw.choice(["assign", "assign", "add", "mul", "mean", "amax", "amin"])
    return {**call, "values": values, "reduce": reduce}


@recipe("paddle.scatter_add")
@snippet("scatter.dim", "input.scatter(dim, index, src), input.gather(dim, index)")
@snippet("scatter_.dim", "input.scatter_(dim, index, src)", inplace=True)
def scatter_add(draw: Draw) -> dict:
    x, index, axis, _ = take_along_axis(draw).values()
    src = draw.like(x, shape=[size + draw.chance(0.1) for size in index.shape]) if draw.chance(0.8) else draw.int()
    return {"input": x, "dim": axis, "index": index, "src": src}


@recipe("paddle.scatter_reduce")
def scatter_reduce(draw: Draw) -> dict:
    return {**scatter_add(draw), "reduce": draw.choice(["sum", "prod", "mean", "amax", "amin"])}


@recipe("paddle.scatter")
def scatter(draw: Draw) -> dict:
    x = draw.tensor(rank=(1, 3))
    index = draw.indices(x.shape[0], draw.choice([None, None, [], [2, 1]]), negative=True)
    return {"x": x, "index": index, "updates": draw.like(x, shape=[*index.shape[:1], *x.shape[1:]])}


@recipe("paddle.scatter_nd_add")
def scatter_nd_add(draw: Draw) -> dict:
    x, index = gather_nd(draw).values()
    return {"x": x, "index": index, "updates": draw.like(x, shape=[*index.shape[:-1], *x.shape[index.shape[-1] :]])}


@recipe("paddle.scatter_nd")
def scatter_nd(draw: Draw) -> dict:
    x, index, updates = scatter_nd_add(draw).values()
    return {"index": index, "updates": updates, "shape": list(x.shape)}


@recipe("paddle.index_add")
@snippet("index_add.axis_first", "x.index_add(axis, index, value, alpha=alpha)")
def index_add(draw: Draw) -> dict:
    x = draw.tensor(rank=(1, 3))
    axis = draw.axis(x)
    index = draw.indices(x.shape[axis], negative=True)
    value = draw.like(x, shape=_with_size(x.shape, axis, index.size))
    return {"x": x, "index": index, "axis": axis, "value": value, "alpha": draw.choice([1, 1, 2, 0.5])}


@recipe("paddle.index_fill")
def index_fill(draw: Draw) -> dict:
    x, index, axis, *_ = index_add(draw).values()
    return {"x": x, "index": index, "axis": axis, "value": draw.choice([draw.float(), draw.like(x, shape=[])])}


@recipe("paddle.index_put", invalid=0)
def index_put(draw: Draw) -> dict:
    x = draw.tensor(rank=(1, 3), empty=False)
    depth, count = draw.int(1, x.ndim), draw.int(1, 3)
    if draw.chance(0.2):
        return {"x": x, "indices": [draw.tensor(x.shape[:depth], "bool")], "value": draw.like(x, shape=x.shape[depth:])}
    indices = [draw.indices(size, [count], "int64", negative=True) for size in x.shape[:depth]]
    value = draw.like(x, shape=draw.broadcastable([count, *x.shape[depth:]], grow=False))
    return {"x": x, "indices": indices, "value": value}


@recipe("paddle.masked_select")
def masked_select(draw: Draw) -> dict:
    x = draw.tensor()
    return {"x": x, "mask": draw.tensor(draw.broadcastable(x.shape), "bool")}


@recipe("paddle.masked_fill")
def masked_fill(draw: Draw) -> dict:
    x, mask = masked_select(draw).values()
    return {"x": x, "mask": mask, "value": draw.choice([draw.float(), draw.int(), draw.like(x, shape=[])])}


@recipe("paddle.masked_scatter")
def masked_scatter(draw: Draw) -> dict:
    x, mask = masked_select(draw).values()
    return {"x": x, "mask": mask, "value": draw.like(x, shape=[x.size + draw.int(0, 3)])}


@recipe("paddle.where")
def where(draw: Draw) -> dict:
    x, condition = masked_select(draw).values()
    if draw.chance(0.1):
        return {"condition": condition, "x": DEFAULT, "y": DEFAULT}
    y = draw.like(x, shape=draw.broadcastable(x.shape, grow=False))
    return {"condition": condition, "x": x, "y": draw.choice([y, y, y, draw.float(), draw.int(), draw.tensor([])])}


@recipe("paddle.multiplex")
def multiplex(draw: Draw) -> dict:
    first = draw.tensor(rank=(2, 3))
    return {"inputs": [first, draw.like(first)], "index": draw.indices(2, [first.shape[0], 1], "int32")}


@recipe("paddle.shard_index")
def shard_index(draw: Draw) -> dict:
    count, shards = draw.int(1, 20), draw.int(1, 4)
    labels = draw.indices(count, [*draw.shape((1, 2)), 1])
    return {"input": labels, "index_num": count, "nshards": shards, "shard_id": draw.int(0, shards - 1)}


@recipe("paddle.select_scatter")
def select_scatter(draw: Draw) -> dict:
    x = draw.tensor(rank=(1, 3), empty=False)
    axis = draw.axis(x)
    values = draw.like(x, shape=x.values.take(0, axis).shape)
    return {"x": x, "values": values, "axis": axis, "index": draw.int(-x.shape[axis], x.shape[axis] - 1)}


def _range(draw: Draw, size: int) -> slice:
    start, stop = (draw.choice([None, draw.int(-size - 1, size + 1)]) for _ in range(2))
    return slice(start, stop, draw.choice([None, None, 2, -1, -2]))


@recipe("paddle.slice_scatter")
def slice_scatter(draw: Draw) -> dict:
    x = draw.tensor(rank=(1, 3))
    axis = draw.axis(x)
    start, end, stride = draw.int(-4, 4), draw.int(-5, 5), draw.choice([1, 1, 2, -1])
    shape = _with_size(x.shape, axis, len(range(x.shape[axis])[start:end:stride]))
    value = draw.like(x, shape=draw.broadcastable(shape, grow=False))
    return {"x": x, "value": value, "axes": [axis], "starts": [start], "ends": [end], "strides": [stride]}


@recipe("paddle.diagonal_scatter")
def diagonal_scatter(draw: Draw) -> dict:
    x, offset = draw.tensor(rank=(2, 3)), draw.int(-1, 1)
    first, second = draw.axes(x, 2)
    y = draw.like(x, shape=x.values.diagonal(offset, first, second).shape)
    return {"x": x, "y": y, "offset": offset, "axis1": first, "axis2": second}


@recipe("paddle.Tensor.fill_diagonal_tensor")
def fill_diagonal_tensor(draw: Draw) -> dict:
    return dict(zip(["x", "y", "offset", "dim1", "dim2"], diagonal_scatter(draw).values()))


@recipe("paddle.Tensor.fill_diagonal_")
def fill_diagonal(draw: Draw) -> dict:
    shape = draw.shape(2, (1, 7)) if draw.chance(0.8) else [draw.int(1, 3)] * 3
    return {"x": draw.tensor(shape), "value": draw.float(), "offset": draw.int(-2, 2)}


def _subscript(draw: Draw, shape: Any) -> tuple[list[Any], tuple[int, ...]]:
    """A subscript and the shape that NumPy gives it."""
    items, count, has_mask = [], draw.int(1, 3), False
    for size in shape[: draw.int(0, len(shape))]:
        kind = draw.choice(["range", "range", "int", "int", "list", "tensor", "mask"]) if size else "range"
        if kind == "range" or (has_mask and kind != "int"):
            items.append(_range(draw, size))
        elif kind == "int":
            items.append(draw.int(-size, size - 1))
        elif kind == "mask" and all(isinstance(item, (slice, int)) for item in items):
            items.append(draw.tensor([size], "bool"))
            has_mask = True
        else:
            index = draw.indices(size, draw.choice([[count], [count], [2, 1], []]), negative=True)
            items.append(index.values.tolist() if kind == "list" else index)
    if len(items) == len(shape) and draw.chance(0.4):
        start = draw.int(0, len(items))
        items[start : draw.int(start, len(items))] = [Ellipsis]
    if draw.chance(0.2):
        items.insert(draw.int(0, len(items)), None)
    return items, np.empty(shape)[tuple(getattr(item, "values", item) for item in items)].shape


@snippet("getitem", "x[tuple(index)]")
def getitem(draw: Draw) -> dict:
    x = draw.tensor()
    return {"x": x, "index": _subscript(draw, x.shape)[0]}


@snippet("setitem", "x[tuple(index)] = value\nreturn x", inplace=True)
def setitem(draw: Draw) -> dict:
    x = draw.tensor()
    index, shape = _subscript(draw, x.shape)
    value = draw.like(x, shape=draw.broadcastable(shape, grow=False)) if draw.chance(0.7) else draw.float()
    return {"x": x, "index": index, "value": value}


@snippet("setitem.mask", "picked = x[mask]\nx[mask] = value\nreturn x, picked", inplace=True)
def by_mask(draw: Draw) -> dict:
    x = draw.tensor()
    mask = draw.tensor(x.shape[: draw.int(0, x.ndim)], "bool")
    return {"x": x, "mask": mask, "value": draw.choice([draw.float(), draw.like(x, shape=x.shape[mask.ndim :])])}


def _has_negative_index(found: Finding) -> bool:
    return any(tensor.dtype in ("int32", "int64") and (tensor.values < 0).any() for tensor in found.tensors)


def _adds_axis_to_lookup(found: Finding) -> bool:
    index = found.args["index"]
    return any(item is None for item in index) and any(
        isinstance(item, list) or hasattr(item, "values") for item in index
    )


def _has_longer_source(found: Finding) -> bool:
    return getattr(found.args["src"], "shape", None) != found.args["index"].shape


def _takes_extremes(found: Finding) -> bool:
    return found.args.get("reduce") in ("amax", "amin")


def _is_transposed(found: Finding) -> bool:
    return found.args["x"].transposed


_ALONG_AXIS = r"put_along_axis_?|scatter_add_?|scatter_reduce|scatter_?\.dim"

known(
    ".*(index_|scatter|gather|take|masked_|fill_diagonal|setitem).*",
    "Paddle skips an empty call",
    when=lambda found: found.empty and found.kind in ("raises", "accepts", "gradient", "exception", "shape"),
)
known("index_select.*", "Paddle's gradient misses negative positions", kind="gradient", when=_has_negative_index)
known(
    "index_(select|add|fill).*",
    "a 0-D index is one position",
    kind="accepts",
    when=lambda found: found.args["index"].ndim == 0,
)
known(
    "masked_fill_?|setitem.mask",
    "Paddle gives the value a gradient of zero",
    kind="gradient",
    when=lambda found: getattr(found.args["value"], "size", 0) == 1,
)
known(
    _ALONG_AXIS,
    "Paddle's gradient has the shape of the index",
    kind="gradient",
    when=lambda found: "src" in found.args and _has_longer_source(found),
)
known(_ALONG_AXIS, "Paddle miscounts ties", kind="gradient", when=_takes_extremes)
known(
    _ALONG_AXIS,
    "Paddle keeps or drops nan by its place",
    kind="value",
    when=lambda found: found.nonfinite and _takes_extremes(found),
)
known(
    _ALONG_AXIS, "a number takes the tensor's dtype", kind="accepts", when=lambda found: "type of data" in found.paddle
)
known(
    "slice_scatter",
    "an empty range takes an empty value",
    kind="accepts",
    when=lambda found: "non-singleton" in found.paddle,
)
known(
    "slice_scatter",
    "Paddle's backward ranges differ from its slices'",
    kind="value",
    when=lambda found: "-1]" in found.call,
)
known("where", "Paddle copies a condition that it broadcasts", kind="write")
known("where_", "it takes what where takes", kind="accepts")
known("where", "Paddle 2 took such a condition", kind="accepts", when=lambda found: "boolean Tensor" in found.paddle)
known(
    "masked_fill_",
    "the result may have more elements",
    kind="accepts",
    when=lambda found: "must be equal" in found.paddle,
)
known(
    "diagonal_scatter|fill_diagonal_tensor_?|select_scatter",
    "bad axes are always InvalidArgument",
    kind="exception",
    when=lambda found: "InvalidArgument" in found.ours,
)
known("[gs]etitem", "Paddle applies an index tensor to a new axis before it", when=_adds_axis_to_lookup)
known(
    "getitem",
    "a reversed slice follows its origin without sharing an address",
    kind="memory",
    when=lambda found: "True" in found.paddle,
)
known(
    "setitem",
    "Paddle gives the gradient to the first of repeated positions",
    kind="gradient",
    when=lambda found: any(
        isinstance(item, list) or getattr(item, "dtype", "") in ("int32", "int64") for item in found.args["index"]
    ),
)
known(
    "[gs]etitem.*",
    "Paddle misreads a transposed tensor under a mask",
    when=lambda found: found.args["x"].transposed and "bool" in found.dtypes,
)
known(
    "setitem.*",
    "a 0-D tensor can be written",
    kind="accepts",
    when=lambda found: any(tensor.ndim == 0 for tensor in found.tensors),
)
known(_ALONG_AXIS, "Paddle's gradient misses negative positions", kind="gradient", when=_has_negative_index)
known(
    _ALONG_AXIS,
    "Paddle's gradient of a product is nan at a zero",
    kind="gradient",
    when=lambda found: "nan" in found.paddle,
)
known("slice_scatter", "Paddle loses the write to a transposed tensor", kind="value", when=_is_transposed)
known(
    "masked_scatter_",
    "Paddle leaves a tensor alone that the mask would enlarge",
    kind="raises",
    when=lambda found: "cannot store" in found.ours,
)
known(
    "masked_fill", "the value broadcasts like the mask", kind="accepts", when=lambda found: "expand_v2" in found.paddle
)
known(
    "where_",
    "it fails where where does",
    kind="exception",
    when=lambda found: "Type promotion" in found.ours + found.paddle,
)
known("setitem.mask", "a mask may pick nothing", kind="accepts", when=lambda found: "nullptr" in found.paddle)
known("gather|slice_scatter", "Paddle ignores a missing axis", kind="raises", when=lambda found: " axis " in found.ours)
known(
    "index_add",
    "Paddle ignores surplus values",
    kind="raises",
    when=lambda found: found.args["index"].size not in found.args["value"].shape[found.args["axis"] :][:1],
)
known(_ALONG_AXIS, "Paddle ignores a float index", kind="raises", when=lambda found: "int32 or int64" in found.ours)
known(
    _ALONG_AXIS, "Paddle writes past the end of a row", kind="raises", when=lambda found: "is larger than" in found.ours
)
known(
    "masked_fill_", "the value needs the tensor's dtype", kind="raises", when=lambda found: "into complex" in found.ours
)
known(
    "scatter_?",
    "of two faults, we name the index",
    kind="exception",
    when=lambda found: "An index must be in" in found.ours,
)
known("slice_scatter", "Paddle ignores surplus bounds", kind="raises", when=lambda found: "needs one" in found.ours)
known("fill_diagonal_tensor_", "stop_gradient differs where no gradient flows", kind="stop_gradient")
