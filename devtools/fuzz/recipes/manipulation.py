"""Shapes, axes and sections that suit a tensor."""

from __future__ import annotations

import math

from devtools.fuzz import ALL, DEFAULT, Draw, Finding, known, recipe, snippet


def _names(names: str) -> list[str]:
    return [f"paddle.{name}" for name in names.split()]


def _factors(draw: Draw, count: int) -> list[int]:
    sizes = []
    for _ in range(draw.int(0, 2)):
        sizes.append(draw.choice([size for size in range(1, 9) if count % size == 0]))
        count //= sizes[-1]
    sizes.append(count)
    draw.random.shuffle(sizes)
    if draw.bool():
        sizes[draw.int(0, len(sizes) - 1)] = -1
    return sizes


def _parts(draw: Draw, length: int) -> list[int]:
    cuts = sorted(draw.int(0, length) for _ in range(draw.int(0, 2)))
    return [end - start for start, end in zip([0, *cuts], [*cuts, length])]


@recipe("paddle.reshape")
@snippet("reshape.spread", "x.reshape(*shape)")
@snippet("reshape.unflatten_all", "x.flatten().unflatten(0, shape)")
def reshape(draw: Draw) -> dict:
    x = draw.tensor()
    kept = draw.int(0, x.ndim) * draw.bool()
    return {"x": x, "shape": [0] * kept + _factors(draw, math.prod(x.shape[kept:]))}


@recipe("paddle.view")
def view(draw: Draw) -> dict:
    x = draw.tensor(dtype=ALL[1:], finite=True)
    return {"x": x, "shape_or_dtype": _factors(draw, x.size) if draw.bool() else x.dtype}


@snippet("view.dtype", "x.view(dtype)")
def view_dtype(draw: Draw) -> dict:
    x = draw.tensor(dtype=("float32", "float64", "int16", "int32", "uint8"), finite=True, grad=False)
    return {"x": x, "dtype": draw.choice(["int16", "int32", "int64", "uint8"])}


@recipe("paddle.view_as")
def view_as(draw: Draw) -> dict:
    x = draw.tensor()
    return {"x": x, "other": draw.tensor(x.shape[::-1])}


@recipe("paddle.flatten")
def flatten(draw: Draw) -> dict:
    x = draw.tensor()
    return {"x": x, "start_axis": draw.choice([DEFAULT, draw.axis(x)]), "stop_axis": draw.choice([-1, draw.axis(x)])}


@recipe("paddle.unflatten")
def unflatten(draw: Draw) -> dict:
    x = draw.tensor(rank=(1, 3))
    axis = draw.axis(x)
    return {"x": x, "axis": axis, "shape": _factors(draw, x.shape[axis])}


@recipe(*_names("squeeze unsqueeze flip"))
def some_axes(draw: Draw) -> dict:
    x = draw.tensor(draw.shape(sizes=(1, 2)))
    return {"x": x, "axis": draw.axis(x) if draw.bool() else draw.axes(x)}


@recipe("paddle.transpose")
@snippet("transpose.permute", "x.permute(*perm) if perm else x.permute(perm)")
def transpose(draw: Draw) -> dict:
    x = draw.tensor()
    return {"x": x, "perm": draw.axes(x, x.ndim)}


@recipe("paddle.permute")
def permute(draw: Draw) -> dict:
    return dict(zip(["input", "dims"], transpose(draw).values()))


@recipe("paddle.moveaxis")
def moveaxis(draw: Draw) -> dict:
    x = draw.tensor(rank=(1, 4))
    source = draw.axes(x)
    return {"x": x, "source": source, "destination": draw.axes(x, len(source))}


@snippet("transpose.pair", "x.transpose(a, b), x.swapaxes(a, b), x.moveaxis(a, b), x.T, x.mT")
def two_axes(draw: Draw) -> dict:
    x = draw.tensor(rank=(2, 4))
    return {"x": x, "a": draw.axis(x), "b": draw.axis(x)}


@snippet("atleast", "paddle.atleast_3d(x), paddle.atleast_1d(x), paddle.atleast_2d(x, 2.5)")
def one_tensor(draw: Draw) -> dict:
    return {"x": draw.tensor()}


@recipe("paddle.roll")
def roll(draw: Draw) -> dict:
    x = draw.tensor()
    axes = draw.axes(x)
    if draw.bool():
        return {"x": x, "shifts": draw.int(-7, 7), "axis": draw.choice([None, draw.axis(x)])}
    return {"x": x, "shifts": [draw.int(-7, 7) for _ in axes], "axis": axes}


@recipe("paddle.rot90")
def rot90(draw: Draw) -> dict:
    x = draw.tensor(rank=(2, 4))
    return {"x": x, "k": draw.int(-5, 5), "axes": draw.axes(x, 2)}


@recipe("paddle.diagonal")
def diagonal(draw: Draw) -> dict:
    x = draw.tensor(rank=(2, 4))
    return {"x": x, "offset": draw.int(-3, 3), **dict(zip(["axis1", "axis2"], draw.axes(x, 2)))}


@recipe("paddle.concat")
def concat(draw: Draw) -> dict:
    first = draw.tensor(rank=(1, 3))
    axis = draw.axis(first)
    shapes = [list(first.shape) for _ in range(draw.int(0, 2))]
    for shape in shapes:
        shape[axis] = draw.int(0, 3)
    return {"x": [first, *(draw.like(first, shape=shape) for shape in shapes)], "axis": axis}


@recipe(*_names("hstack vstack dstack column_stack"))
def alike(draw: Draw) -> dict:
    first = draw.tensor()
    return {"x": [first, *(draw.like(first) for _ in range(draw.int(0, 2)))]}


@recipe("paddle.stack")
def stack(draw: Draw) -> dict:
    x = alike(draw)["x"]
    return {"x": x, "axis": draw.axis(x[0].ndim + 1)}


@recipe("paddle.split")
def split(draw: Draw) -> dict:
    x = draw.tensor(rank=(1, 3))
    axis = draw.axis(x)
    sections = _parts(draw, x.shape[axis])
    if draw.bool():
        sections[draw.int(0, len(sections) - 1)] = -1
    return {"x": x, "num_or_sections": draw.choice([sections, draw.int(1, 3)]), "axis": axis}


@recipe("paddle.chunk")
def chunk(draw: Draw) -> dict:
    x = draw.tensor(rank=(1, 3))
    return {"x": x, "chunks": draw.int(1, 3), "axis": draw.axis(x)}


@recipe(*_names("tensor_split hsplit vsplit dsplit"))
def tensor_split(draw: Draw) -> dict:
    cuts = [draw.int(-5, 5) for _ in range(draw.int(1, 3))]
    return {"x": draw.tensor(rank=(1, 4)), "num_or_indices": draw.choice([cuts, draw.int(1, 5)])}


@recipe("paddle.Tensor.split_with_sizes")
def split_with_sizes(draw: Draw) -> dict:
    x = draw.tensor(rank=(1, 3))
    axis = draw.axis(x)
    return {"self": x, "split_sizes": _parts(draw, x.shape[axis]), "dim": axis}


@recipe("paddle.tile")
@snippet("tile.repeat", "x.repeat(*repeat_times)")
def tile(draw: Draw) -> dict:
    return {"x": draw.tensor(rank=(0, 3)), "repeat_times": draw.shape((1, 3), (1, 3))}


@recipe("paddle.repeat_interleave")
def repeat_interleave(draw: Draw) -> dict:
    x = draw.tensor(rank=(0, 3))
    axis = draw.axis(x) if x.ndim and draw.chance(0.7) else None
    each = draw.indices(3, [x.size if axis is None else x.shape[axis]])
    return {"x": x, "repeats": draw.choice([each, draw.int(1, 3)]), "axis": axis, "output_size": DEFAULT}


@recipe(*_names("expand broadcast_to"))
def expand(draw: Draw) -> dict:
    shape = draw.shape()
    x = draw.tensor(draw.broadcastable(shape, grow=False))
    return {
        "x": x,
        "shape": [-1 if at >= len(shape) - x.ndim and draw.chance(0.2) else n for at, n in enumerate(shape)],
    }


@recipe("paddle.expand_as")
def expand_as(draw: Draw) -> dict:
    y = draw.tensor()
    return {"x": draw.like(y, shape=draw.broadcastable(y.shape, grow=False)), "y": y}


@recipe("paddle.broadcast_tensors")
def broadcast_tensors(draw: Draw) -> dict:
    first = draw.tensor()
    return {"input": [first, draw.like(first, shape=draw.broadcastable(first.shape))]}


@recipe("paddle.broadcast_shape")
def broadcast_shape(draw: Draw) -> dict:
    return {"x_shape": draw.shape(sizes=(-1, 2)), "y_shape": draw.shape(sizes=(-1, 2))}


@recipe("paddle.strided_slice")
def strided_slice(draw: Draw) -> dict:
    x = draw.tensor(rank=(1, 3))
    axes = draw.axes(x)
    starts, ends = ([draw.int(-6, 6) for _ in axes] for _ in range(2))
    strides = [draw.choice([1, 2] if start < end else [-1, -2, 1]) for start, end in zip(starts, ends)]
    return {"x": x, "axes": axes, "starts": starts, "ends": ends, "strides": strides}


@recipe("paddle.slice")
def slice_(draw: Draw) -> dict:
    return dict(zip(["input", "axes", "starts", "ends"], strided_slice(draw).values()))


@recipe("paddle.narrow")
def narrow(draw: Draw) -> dict:
    x = draw.tensor(rank=(1, 3))
    return {"input": x, "dim": draw.axis(x), "start": draw.int(-2, 2), "length": draw.int(0, 2)}


@recipe("paddle.crop")
def crop(draw: Draw) -> dict:
    x = draw.tensor(rank=(1, 3))
    offsets = [draw.int(0, max(size - 1, 0)) for size in x.shape]
    shape = [draw.choice([-1, draw.int(min(size, 1), size - offset)]) for size, offset in zip(x.shape, offsets)]
    return {"x": x, "shape": shape, "offsets": offsets}


@recipe("paddle.as_strided", invalid=0)
def as_strided(draw: Draw) -> dict:
    shape = draw.shape((1, 2), (1, 3))
    x = draw.tensor([24], ("float32", "float64", "int64"))
    return {"x": x, "shape": shape, "stride": [draw.int(0, 4) for _ in shape], "offset": 8 * draw.int(0, 2)}


@recipe("paddle.unfold")
def unfold(draw: Draw) -> dict:
    x = draw.tensor(rank=(1, 3))
    return {"x": x, "axis": draw.axis(x), "size": draw.int(1, 3), "step": draw.int(1, 3)}


def _has_scalar(found: Finding) -> bool:
    return any(tensor.ndim == 0 for tensor in found.tensors)


def _reaches_before_start(found: Finding) -> bool:
    return any(getattr(cut, "values", cut) < -min(found.args["x"].shape) for cut in found.args["num_or_indices"])


known("as_strided|unfold", "Paddle does not add up the gradients of overlapping windows", kind="gradient")
known(
    "narrow",
    "Paddle's gradient is misplaced for a transposed tensor",
    kind="gradient",
    when=lambda found: found.args["input"].transposed,
)
known(
    "(tensor_|[hvd])split",
    "Paddle adds the axis' size twice to a position before its start",
    kind="shape",
    when=lambda found: isinstance(found.args["num_or_indices"], (list, tuple)) and _reaches_before_start(found),
)
known("view|view_as|view.dtype", "layouts differ, so we copy what cannot be viewed", kind="accepts")
known("flip|reverse|roll|flatten_", "a 0-D tensor has the axes 0 and -1", kind="accepts", when=_has_scalar)
known("expand|broadcast_to", "a 0-D tensor is copied like any other", kind="identity", when=_has_scalar)
known("split", "-1 may stand for 0", kind="accepts", when=lambda found: "unknown section" in found.paddle)
known("strided_slice", "negative axes work", kind="accepts", when=lambda found: "greater than or equal" in found.paddle)
known("strided_slice", "a negative stride copies", kind="memory", when=lambda found: "True" in found.paddle)
known("crop", "Paddle leaves -1 in the shape", kind="shape", when=lambda found: found.empty)
known("unstack", "Paddle gives nothing for num=0", kind="structure", when=lambda found: found.paddle == "list()")
known(
    "split|chunk|narrow|split_with_sizes|repeat_interleave",
    "a missing axis is always InvalidArgument",
    kind="exception",
    when=lambda found: "axis is out of range" in found.ours,
)
known(
    "concat",
    "Paddle 2 skipped empty tensors",
    kind="accepts",
    when=lambda found: any(not x.size for x in found.tensors),
)
known("repeat_interleave", "no slices need no counts", kind="accepts", when=lambda found: found.empty)
known(
    "reshape", "a shape in a tensor is like one in a list", kind="identity", when=lambda found: len(found.tensors) > 1
)
known("unstack", "only a positive num is checked", kind="accepts", when=lambda found: "`num`" in found.paddle)
known(
    "view.*", "an unknown dtype is InvalidArgument", kind="exception", when=lambda found: "understood" in found.paddle
)
