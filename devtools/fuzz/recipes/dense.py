"""Linear maps, embeddings, dropout, distances and labels, with their layers."""

from __future__ import annotations

from devtools.fuzz import DEFAULT, FLOATS, FULL_FLOATS, INDICES, Draw, known, recipe, snippet

F = "paddle.nn.functional."
WITH_WEIGHTS = """
for parameter, value in zip(layer.parameters(), weights):
    parameter.set_value(value)
out = layer(*inputs)
return out, repr(layer), paddle.grad([(out * out).sum()], layer.parameters(), retain_graph=True)
"""


@recipe(F + "linear")
def linear(draw: Draw) -> dict:
    x, outputs = draw.tensor(dtype=FULL_FLOATS, rank=(1, 4), finite=True), draw.int(1, 4)
    bias = draw.tensor(draw.choice([[outputs], [outputs], [1, outputs], [1]]), x.dtype, finite=True)
    weight = draw.tensor([x.shape[-1], outputs], x.dtype, finite=True)
    return {"x": x, "weight": weight, "bias": draw.choice([DEFAULT, bias, bias])}


@recipe(F + "bilinear")
def bilinear(draw: Draw) -> dict:
    (rows, first, second, outputs), dtype = draw.shape(4, empty=False), draw.dtype(FULL_FLOATS)
    shapes = {"x1": [rows, first], "x2": [rows, second], "weight": [outputs, first, second], "bias": [1, outputs]}
    call = {name: draw.tensor(shape, dtype, finite=True) for name, shape in shapes.items()}
    return {**call, "bias": draw.choice([DEFAULT, call["bias"]])}


def _floats(draw: Draw, *shapes: list[int], grad: bool | None = None) -> list:
    return [draw.tensor(shape, "float32", finite=True, grad=grad) for shape in shapes]


@snippet("nn.Linear", "layer = paddle.nn.Linear(*sizes, bias_attr=bias)" + WITH_WEIGHTS, invalid=0)
def linear_layer(draw: Draw) -> dict:
    sizes = [draw.int(1, 4), draw.int(1, 4)]
    inputs = _floats(draw, [*draw.shape((0, 2), empty=False), sizes[0]])
    weights = _floats(draw, sizes, sizes[1:], grad=False)
    return {"sizes": sizes, "bias": draw.choice([None, False]), "inputs": inputs, "weights": weights}


@snippet("nn.Bilinear", "layer = paddle.nn.Bilinear(*sizes)" + WITH_WEIGHTS, invalid=0)
def bilinear_layer(draw: Draw) -> dict:
    first, second, outputs = sizes = [draw.int(1, 3) for _ in range(3)]
    weights = _floats(draw, [outputs, first, second], [1, outputs], grad=False)
    return {"sizes": sizes, "inputs": _floats(draw, [2, first], [2, second]), "weights": weights}


def _lookup_settings(draw: Draw, rows: int) -> dict:
    options = {
        "padding_idx": draw.int(-rows, rows - 1),
        "max_norm": draw.float(0.5, 3),
        "norm_type": draw.choice([1.0, 2.0, 3.0]),
        "scale_grad_by_freq": True,
    }
    return {name: value for name, value in options.items() if draw.chance(0.4)}


@recipe(F + "embedding")
def embedding(draw: Draw) -> dict:
    weight = draw.tensor([draw.int(1, 4), draw.int(1, 3)], FULL_FLOATS, finite=True)
    left_out = dict.fromkeys(["padding_idx", "max_norm", "norm_type", "sparse", "scale_grad_by_freq"], DEFAULT)
    rows = weight.shape[0]
    return {"x": draw.indices(rows, rank=(0, 3)), "weight": weight, **left_out, **_lookup_settings(draw, rows)}


@recipe(F + "embedding_renorm_", grad=False)
def embedding_renorm(draw: Draw) -> dict:
    weight = draw.tensor([3, 2], FULL_FLOATS, finite=True)
    return {"x": draw.indices(3, rank=(1, 2)), "weight": weight, "max_norm": 1.0, "norm_type": draw.choice([1.0, 2.0])}


@snippet("nn.Embedding", "layer = paddle.nn.Embedding(4, 2, **settings)" + WITH_WEIGHTS, invalid=0)
def embedding_layer(draw: Draw) -> dict:
    weights = _floats(draw, [4, 2], grad=False)
    return {"settings": _lookup_settings(draw, 4), "inputs": [draw.indices(4, [2, 3])], "weights": weights}


def _certain(draw: Draw) -> dict:
    """Settings under which dropout is not random."""
    training = draw.bool()
    return {"training": training, "p": draw.choice([0.0, 1.0] if training else [0.0, 0.3, 1.0])}


@recipe(F + "dropout")
def dropout(draw: Draw) -> dict:
    x = draw.tensor(dtype=FLOATS, rank=(1, 3), finite=True)
    axis = draw.choice([DEFAULT, DEFAULT, draw.int(0, x.ndim - 1), list(range(x.ndim))])
    mode = draw.choice([DEFAULT, "downscale_in_infer"])
    return {"x": x, "axis": axis, "mode": mode, "inplace": DEFAULT, **_certain(draw)}


@recipe(F + "dropout1d")
def dropout1d(draw: Draw) -> dict:
    return {"input": draw.tensor(dtype=FULL_FLOATS, rank=(2, 3), finite=True), **_certain(draw)}


@recipe(F + "dropout2d")
def dropout2d(draw: Draw) -> dict:
    x = draw.tensor(dtype=FULL_FLOATS, rank=4, finite=True)
    return {"x": x, "data_format": draw.choice(["NCHW", "NHWC"]), **_certain(draw)}


@recipe(F + "dropout3d")
def dropout3d(draw: Draw) -> dict:
    x = draw.tensor(dtype=FULL_FLOATS, rank=5, finite=True)
    return {"x": x, "data_format": draw.choice(["NCDHW", "NDHWC"]), **_certain(draw)}


@recipe(F + "alpha_dropout", F + "feature_alpha_dropout")
def alpha_dropout(draw: Draw) -> dict:
    return {"x": draw.tensor(dtype=FULL_FLOATS, rank=(2, 3), finite=True), **_certain(draw)}


ORDERS = [DEFAULT, 1, 2.0, 3, 0.5, float("inf")]


@recipe(F + "normalize")
def normalize(draw: Draw) -> dict:
    x = draw.tensor(dtype=FULL_FLOATS, finite=True)
    epsilon = draw.choice([DEFAULT, 1.7])
    return {"x": x, "p": draw.choice(ORDERS), "axis": draw.axis(x), "epsilon": epsilon, "out": DEFAULT}


def _pair(draw: Draw) -> list:
    x = draw.tensor(dtype=FULL_FLOATS, rank=(1, 3), finite=True)
    return [x, draw.tensor(draw.broadcastable(x.shape) if draw.chance(0.3) else x.shape, x.dtype, finite=True)]


@recipe(F + "cosine_similarity")
@snippet("nn.CosineSimilarity", "paddle.nn.CosineSimilarity(axis, eps)(x1, x2)")
def cosine_similarity(draw: Draw) -> dict:
    x1, x2 = _pair(draw)
    return {"x1": x1, "x2": x2, "axis": draw.axis(x1), "eps": draw.choice([1e-8, 1.7])}


@recipe(F + "pairwise_distance")
@snippet(
    "nn.PairwiseDistance", "layer = paddle.nn.PairwiseDistance(p, epsilon, keepdim)\nreturn layer(x, y), repr(layer)"
)
def pairwise_distance(draw: Draw) -> dict:
    x, y = _pair(draw)
    p = draw.choice([*ORDERS[1:], 0.0, -1.0, float("-inf")])
    return {"x": x, "y": y, "p": p, "epsilon": draw.choice([1e-6, 0.0, 0.3]), "keepdim": draw.bool()}


@recipe(F + "one_hot")
def one_hot(draw: Draw) -> dict:
    return {"x": draw.indices(4, rank=(0, 3)), "num_classes": draw.choice([DEFAULT, 4, 6])}


@recipe(F + "label_smooth")
def label_smooth(draw: Draw) -> dict:
    label = draw.tensor(dtype=FULL_FLOATS, rank=(1, 3), finite=True)
    prior = draw.tensor(draw.choice([[label.shape[-1]], [1, label.shape[-1]]]), label.dtype, finite=True)
    return {"label": label, "prior_dist": draw.choice([DEFAULT, prior]), "epsilon": draw.float(0, 1)}


@recipe(F + "sequence_mask")
def sequence_mask(draw: Draw) -> dict:
    x = draw.tensor(dtype=[*INDICES, "float32"], low=0, high=5, finite=True)
    return {"x": x, "maxlen": draw.choice([DEFAULT, 2, 7]), "dtype": draw.choice([DEFAULT, "bool", "float32", "int32"])}


@recipe(F + "class_center_sample", post="(out[0], paddle.gather(out[1], out[0]), out[1].shape[0])")
def class_center_sample(draw: Draw) -> dict:
    return {"label": draw.indices(8, rank=1), "num_classes": 8, "num_samples": draw.int(1, 8), "group": DEFAULT}


@snippet("nn.Flatten", "paddle.nn.Flatten(start)(x), paddle.nn.Unflatten(start, [1, -1])(x), paddle.nn.Identity()(x)")
def flatten(draw: Draw) -> dict:
    x = draw.tensor(dtype=FULL_FLOATS, rank=(1, 4), empty=False)
    return {"x": x, "start": draw.axis(x)}


@snippet("nn.utils.weight_norm", "layer = paddle.nn.utils.weight_norm(paddle.nn.Linear(2, 3), dim=dim)" + WITH_WEIGHTS)
def weight_norm(draw: Draw) -> dict:
    dim, lengths = draw.choice([(0, [2]), (1, [3]), (-2, [2]), (-1, []), (None, [])])
    weights = [draw.array(draw.rng.normal(size=shape), "float32", grad=False) for shape in ([3], [2, 3], lengths)]
    return {"dim": dim, "inputs": _floats(draw, [2, 2]), "weights": weights}


SPECTRAL = """layer = paddle.nn.utils.spectral_norm(paddle.nn.Linear(3, 3), n_power_iterations=count, dim=dim)
layer.weight_u.set_value(u), layer.weight_v.set_value(u), layer.train(training)"""


@snippet("nn.utils.spectral_norm", SPECTRAL + WITH_WEIGHTS, invalid=0, tol=1e-3)
def spectral_norm(draw: Draw) -> dict:
    u, *weights = [draw.array(draw.rng.normal(size=shape), "float32", grad=False) for shape in ([3], [3], [3, 3])]
    settings = {"count": draw.int(1, 3), "dim": draw.choice([None, 0, 1]), "training": draw.bool()}
    return {**settings, "u": u, "inputs": _floats(draw, [2, 3]), "weights": weights}


known(
    "normalize",
    "Paddle's gradient of a norm adds epsilon to it, and gives tied extremes the whole gradient each",
    kind="gradient",
    when=lambda found: "epsilon" in found.args or found.args.get("p") == float("inf"),
)
known("normalize", "Paddle takes the norm of a 0-D tensor as 0", when=lambda found: found.args["x"].ndim == 0)
known(
    "pairwise_distance|nn.PairwiseDistance",
    "tied extremes share the gradient, and a count has none",
    kind="gradient",
    when=lambda found: found.args["p"] in (0, float("inf"), float("-inf")),
)
known(
    "cosine_similarity|nn.CosineSimilarity",
    "Paddle fails on operands of two ranks",
    when=lambda found: found.args["x1"].ndim != found.args["x2"].ndim,
)
known("dropout", "Paddle fails to scale a 1-D input", kind="accepts", when=lambda found: "num_col_dims" in found.paddle)
known("dropout[123]d", "Paddle has kernels for integers with p=1 only", when=lambda found: "NotFound" in found.ours)
known(
    "label_smooth",
    "Paddle reads the start of a prior that is too long",
    kind="raises",
    when=lambda found: "broadcast" in found.ours,
)
known("linear", "a complex input needs a complex weight", kind="raises", when=lambda found: "complex" in found.call)
known("sequence_mask", "Paddle gives a size of -1", kind="shape", when=lambda found: found.empty)
known(
    "pairwise_distance",
    "Paddle broadcasts an epsilon that is a Tensor",
    kind="shape",
    when=lambda found: len(found.tensors) > 2,
)
known(
    "cosine_similarity",
    "a bad axis gets the error that other ops give",
    when=lambda found: "IndexError" in found.paddle,
)
known("dropout1d", "Paddle gives a view of an unbatched input that it leaves alone", kind="identity")
