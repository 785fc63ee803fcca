"""Arguments for casts and for the members of Tensor."""

from __future__ import annotations

from devtools.fuzz import ALL, Draw, known, recipe, snippet


@recipe("paddle.cast")
@snippet("astype", "x.astype(dtype)")
@snippet("to", "x.to('cpu', dtype)")
@snippet("type_as", "x.type_as(paddle.zeros([1], dtype))")
def cast(draw: Draw) -> dict:
    return {"x": draw.tensor(low=0, high=100, finite=True), "dtype": draw.dtype(ALL)}


@snippet("kinds", "x.is_complex(), x.is_floating_point(), x.is_integer(), x.element_size(), x.dim(), x.is_dense()")
@snippet("named_casts", "x.float(), x.long(), x.bool(), x.byte(), x.char(), x.half()")
@snippet("dlpack", "paddle.from_dlpack(paddle.to_dlpack(x))")
def one_tensor(draw: Draw) -> dict:
    return {"x": draw.tensor(low=0, high=100, finite=True)}


@snippet("copy_", "x.copy_(other, True)\nreturn x", inplace=True)
def copy(draw: Draw) -> dict:
    x = draw.tensor(empty=False, grad=False)
    return {"x": x, "other": draw.choice([draw.like(x), draw.tensor(dtype=x.dtype, empty=False)])}


@snippet("resize_", "x.resize_(shape, True)", inplace=True, grad=False)
def resize(draw: Draw) -> dict:
    return {"x": draw.tensor(), "shape": draw.shape()}


known(
    "resize_|copy_|cast_",
    "Paddle cannot give a transposed view other memory",
    kind="accepts",
    when=lambda found: "transpose" in found.call,
)
