"""Activations and their layers."""

from __future__ import annotations

from devtools.fuzz import DEFAULT, FLOATS, FULL_FLOATS, Draw, known, recipe, snippet

F = "paddle.nn.functional."
KINKS = [-20, -6, -3, -1, -0.5, 0, 0.5, 1, 3, 6, 20]

SETTINGS = {
    "celu": {"alpha": [0.5, 2.0, -1.0]},
    "elu": {"alpha": [0.5, 2.0, 0.0, -1.0]},
    "gelu": {"approximate": [True, False, "tanh", "none"]},
    "hardshrink": {"threshold": [0.0, 1.0, 3]},
    "hardsigmoid": {"slope": [0.5, 0.2, -1.0], "offset": [0.0, 1.0]},
    "hardtanh": {"min": [-3.0, 0.0], "max": [0.5, 6.0]},
    "leaky_relu": {"negative_slope": [0.0, 0.2, 2.0, -1.0]},
    "selu": {"scale": [1.5], "alpha": [0.0, 0.5]},
    "softplus": {"beta": [0.5, 2, -1.0], "threshold": [1, 3.0]},
    "softshrink": {"threshold": [0.0, 1.0, 3]},
    "thresholded_relu": {"threshold": [0.0, -1.0], "value": [2.0, -1.0]},
    **{name: {} for name in "hardswish log_sigmoid mish relu relu6 silu softsign swish tanhshrink".split()},
}
LAYERS = "CELU ELU GELU Hardshrink Hardtanh LeakyReLU SELU Softplus Softshrink ThresholdedReLU".split()
PLAIN_LAYERS = "Hardsigmoid Hardswish LogSigmoid Mish ReLU ReLU6 Sigmoid Silu Softsign Swish Tanh Tanhshrink".split()


def pointwise(settings: dict):  # noqa: ANN201
    def draw_call(draw: Draw) -> dict:
        on_kinks = draw.chance(0.4)
        x = draw.array(draw.rng.choice(KINKS, [2, 4]), FULL_FLOATS) if on_kinks else draw.tensor(dtype=FLOATS)
        return {"x": x, **{name: draw.choice([DEFAULT, *values]) for name, values in settings.items()}}

    return draw_call


def pointwise_layer(settings: dict):  # noqa: ANN201
    def draw_call(draw: Draw) -> dict:
        chosen = {name: draw.choice(values) for name, values in settings.items() if draw.bool()}
        return {"x": draw.tensor(dtype=FULL_FLOATS, finite=True), "settings": chosen}

    return draw_call


for _name, _settings in SETTINGS.items():
    recipe(F + _name)(pointwise(_settings))
for _name in LAYERS + PLAIN_LAYERS:
    _settings = SETTINGS[_name.replace("ReLU", "_relu").lower()] if _name in LAYERS else {}
    _body = f"layer = paddle.nn.{_name}(**settings)\nreturn layer(x), repr(layer)"
    snippet(f"nn.{_name}", _body, invalid=0)(pointwise_layer(_settings))


@recipe(F + "softmax", F + "log_softmax")
def softmax(draw: Draw) -> dict:
    x = draw.tensor(dtype=FLOATS, **draw.choice([{}, {"low": -200, "high": 200}]))
    return {"x": x, "axis": draw.axis(x), "dtype": draw.choice([DEFAULT, DEFAULT, "float32", "float64"])}


@recipe("paddle.softmax")
def torch_style_softmax(draw: Draw) -> dict:
    x = draw.tensor(dtype=FLOATS)
    return {"input": x, "dim": draw.choice([DEFAULT, draw.axis(x)]), "dtype": draw.choice([DEFAULT, "float64"])}


@snippet("nn.Softmax", "paddle.nn.Softmax(axis)(x), paddle.nn.LogSoftmax(axis)(x)")
def one_axis(draw: Draw) -> dict:
    x = draw.tensor(dtype=FULL_FLOATS, rank=(1, 3))
    return {"x": x, "axis": draw.axis(x)}


@recipe(F + "gumbel_softmax", post="out.sum()", tol=1e-3, grad=False)
def gumbel_softmax(draw: Draw) -> dict:
    x = draw.tensor(dtype=FULL_FLOATS, finite=True)
    return {"x": x, "axis": draw.axis(x), "temperature": draw.choice([DEFAULT, 0.5, 3.0])}


@recipe(F + "glu")
@snippet("nn.GLU", "paddle.nn.GLU(axis)(x)")
def glu(draw: Draw) -> dict:
    x = draw.tensor([2 * size for size in draw.shape((1, 3))], FULL_FLOATS)
    return {"x": x, "axis": draw.axis(x)}


@recipe(F + "swiglu")
def swiglu(draw: Draw) -> dict:
    x = draw.tensor([2 * size for size in draw.shape((1, 3))], FULL_FLOATS)
    return {"x": x, "y": draw.choice([DEFAULT, draw.like(x)])}


@recipe(F + "maxout")
@snippet("nn.Maxout", "paddle.nn.Maxout(groups, axis)(x), paddle.nn.Softmax2D()(x)")
def maxout(draw: Draw) -> dict:
    x = draw.tensor([draw.int(1, 2), 6, draw.int(1, 2), 6], FULL_FLOATS, finite=True)
    return {"x": x, "groups": draw.choice([2, 3, 6]), "axis": draw.choice([1, -1, 3])}


@recipe(F + "prelu")
def prelu(draw: Draw) -> dict:
    x, data_format = draw.tensor(dtype=FULL_FLOATS, rank=(2, 5)), draw.choice(["NCHW", "NHWC", "NC", "NLC"])
    shape = draw.choice([[], [1], *[[x.shape[1 if data_format[1] == "C" else -1]]] * 3])
    return {"x": x, "weight": draw.tensor(shape, x.dtype, finite=True), "data_format": data_format}


@snippet("nn.PReLU", "layer = paddle.nn.PReLU(count, init)\nreturn layer(x), layer.state_dict(), repr(layer)")
def prelu_layer(draw: Draw) -> dict:
    x = draw.tensor(dtype="float32", rank=(2, 4))
    return {"x": x, "count": draw.choice([1, x.shape[1]]), "init": draw.float(-1, 1)}


@recipe(F + "rrelu")
def rrelu(draw: Draw) -> dict:
    x, lower = draw.array(draw.rng.choice(KINKS, [2, 4]), FULL_FLOATS), draw.float(0, 0.5)
    return {"x": x, "lower": lower, "training": (training := draw.bool()), "upper": lower if training else 0.75}


known(
    "(thresholded_)?relu_?|softshrink|softmax_?",
    "Paddle turns some nan into 0, and some inf into nan",
    when=lambda found: found.nonfinite,
)
known("elu_", "Paddle cannot differentiate a negative alpha in place", kind="accepts")
known("prelu", "an input without channels needs no slopes", kind="accepts", when=lambda found: found.empty)
