"""`paddle.compat`."""

from devtools.fuzz import FULL_FLOATS, Draw, DrawnTensor, snippet


def _along(draw: Draw) -> dict:
    x = draw.tensor(dtype=(*FULL_FLOATS, "int64"), rank=(1, 3), finite=True, empty=False, unique=True)
    return {"x": x, "dim": draw.axis(x), "flag": draw.bool()}


for _name in ("min", "max", "median", "nanmedian", "sort"):
    snippet(f"compat.{_name}", f"tuple(paddle.compat.{_name}(x, dim, flag))", invalid=0)(_along)
snippet("compat.split", "paddle.compat.split(x, 2, dim)", invalid=0)(_along)


@snippet("compat.pad", "paddle.compat.nn.functional.pad(x, pad, mode)", invalid=0)
def padded(draw: Draw) -> dict:
    x = draw.array(draw.rng.normal(size=[3] * draw.int(1, 5)), FULL_FLOATS)
    mode = draw.choice(["constant", "reflect", "replicate", "circular"])
    return {"x": x, "pad": [draw.int(0, 2) for _ in range(2 * draw.int(1, min(x.ndim, 3)))], "mode": mode}


@snippet("compat.AvgPool", "getattr(paddle.compat.nn, name)(size, stride, padding, ceil, counts)(x)", invalid=0)
def pooled(draw: Draw) -> dict:
    rank = draw.int(1, 3)
    x = draw.array(draw.rng.normal(size=[1, 2, *[draw.int(3, 5) for _ in range(rank)]]), FULL_FLOATS)
    window = {"size": draw.int(2, 3), "stride": draw.choice([None, 1, 2]), "padding": draw.int(0, 1)}
    return {"name": f"AvgPool{rank}D", "x": x, **window, "ceil": draw.bool(), "counts": draw.bool()}


_ATTENTION = """
layer = paddle.compat.nn.MultiheadAttention(4, 2, **settings)
for name, parameter in layer.named_parameters():
    parameter.set_value(np.random.default_rng(len(name)).normal(size=parameter.shape).astype("float32") / 2)
return layer(query, key, key, **options)
"""


@snippet("compat.MultiheadAttention", _ATTENTION, invalid=0, tol=1e-3)
def attention(draw: Draw) -> dict:
    width = draw.choice([4, 3])
    settings = {name: draw.bool() for name in ("bias", "add_bias_kv", "add_zero_attn", "batch_first")}
    batch = draw.choice([[], [2]])
    query, key = (
        draw.array(draw.rng.normal(size=[*batch, 3, size] if settings["batch_first"] else [3, *batch, size]), "float32")
        for size in (4, width)
    )

    def mask(shape: list[int]) -> DrawnTensor | None:
        hidden = draw.rng.random(shape) < 0.4
        hidden[..., 0] = False
        return draw.choice([None, draw.array(hidden, "bool"), draw.array(hidden * -2.0, "float32", grad=False)])

    options = {name: draw.bool() for name in ("need_weights", "average_attn_weights")}
    options |= {
        "key_padding_mask": mask([*batch, 3]),
        "attn_mask": mask(draw.choice([[3, 3], [4 if batch else 2, 3, 3]])),
    }
    options["is_causal"] = options["attn_mask"] is None and draw.bool()
    return {"settings": {**settings, "kdim": width, "vdim": width}, "query": query, "key": key, "options": options}
