"""Losses, as functions and as layers."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from devtools.fuzz import FULL_FLOATS, INDICES, Draw, known, recipe, snippet

F = "paddle.nn.functional."
Recipe = Callable[[Draw], dict]


def _reduction(draw: Draw) -> dict:
    return {"reduction": draw.choice(["mean", "mean", "sum", "none"])}


def _scores(draw: Draw, rank: Any = (1, 3), low: float = -3, high: float = 3) -> Any:
    return draw.tensor(draw.shape(rank, empty=False), FULL_FLOATS, finite=True, low=low, high=high, unique=True)


def _like(draw: Draw, x: Any, low: float = -3, high: float = 3, shape: Any = None) -> Any:
    return draw.array(draw.rng.uniform(low, high, x.shape if shape is None else shape), x.dtype)


def _signs(draw: Draw, shape: Any, dtype: str) -> Any:
    return draw.array(draw.rng.choice([-1, 1], shape), dtype, grad=False)


def loss(function: str, layer: str, *inputs: str) -> Callable[[Recipe], Recipe]:
    """One recipe for the function, and for the layer that takes `inputs` in `forward` and the rest as settings."""

    def register(make: Recipe) -> Recipe:
        def as_layer(draw: Draw) -> dict:
            settings = make(draw)
            return {"inputs": [settings.pop(name) for name in inputs], "settings": settings}

        snippet(f"nn.{layer}", f"paddle.nn.{layer}(**settings)(*inputs)", invalid=0)(as_layer)
        return recipe(F + function)(make)

    return register


def _classified(draw: Draw, soft: bool) -> dict:
    x = _scores(draw, (1, 4), *draw.choice([(-3, 3), (-3, 3), (-90, 90)]))
    axis = draw.choice([-1, draw.axis(x)])
    if soft:
        shares = draw.rng.uniform(0, 1, x.shape)
        label = draw.array(shares / (shares.sum(axis, keepdims=True) if draw.chance(0.8) else 1), x.dtype)
        return {"input": x, "label": label, "axis": axis, "soft_label": True}
    ignored = draw.choice([-100, -100, -1, 0, 255])
    classes = draw.rng.integers(0, x.shape[axis], np.delete(x.shape, axis))
    classes = np.where(draw.rng.random(np.shape(classes)) < draw.choice([0, 0.3]), ignored, classes)
    label = draw.array(np.expand_dims(classes, axis) if draw.bool() else classes, draw.dtype(INDICES))
    return {"input": x, "label": label, "axis": axis, "soft_label": False, "ignore_index": ignored}


@loss("cross_entropy", "CrossEntropyLoss", "input", "label")
def cross_entropy(draw: Draw) -> dict:
    call = _classified(draw, draw.chance(0.3))
    x, use_softmax = call["input"], draw.chance(0.8)
    weight = _like(draw, x, 0.1, 2, [x.shape[call["axis"]]])
    return {
        **call,
        **_reduction(draw),
        "input": x if use_softmax else _like(draw, x, 0.05, 1),
        "use_softmax": use_softmax,
        "weight": draw.choice([None, weight]),
        "label_smoothing": draw.choice([0.0, 0.0, 0.2]) if call["axis"] == -1 else 0.0,
    }


@recipe(F + "softmax_with_cross_entropy")
def softmax_with_cross_entropy(draw: Draw) -> dict:
    call = {"ignore_index": -100, **_classified(draw, draw.bool())}
    return {"logits": call.pop("input"), **call}


@loss("nll_loss", "NLLLoss", "input", "label")
def nll_loss(draw: Draw) -> dict:
    x, ignored = _scores(draw, (2, 5)), draw.choice([-100, 0])
    classes = draw.rng.integers(0, x.shape[1], np.delete(x.shape, 1))
    label = draw.array(np.where(draw.rng.random(classes.shape) < 0.3, ignored, classes), "int64")
    weight = draw.choice([None, _like(draw, x, 0.1, 2, x.shape[1:2])])
    return {"input": x, "label": label, "weight": weight, "ignore_index": ignored, **_reduction(draw)}


@loss("kl_div", "KLDivLoss", "input", "label")
def kl_div(draw: Draw) -> dict:
    x, reduction = _scores(draw, (0, 3)), draw.choice(["mean", "sum", "none", "batchmean"])
    return {"input": x, "label": _like(draw, x, -0.3, 1), "reduction": reduction, "log_target": draw.bool()}


@loss("mse_loss", "MSELoss", "input", "label")
@loss("l1_loss", "L1Loss", "input", "label")
def difference(draw: Draw) -> dict:
    x = draw.tensor(dtype=FULL_FLOATS)
    shape = draw.choice([x.shape, draw.broadcastable(x.shape)])
    return {"input": x, "label": draw.tensor(shape, draw.choice([x.dtype, x.dtype, "float64"])), **_reduction(draw)}


@recipe(F + "square_error_cost")
def square_error_cost(draw: Draw) -> dict:
    return {name: value for name, value in difference(draw).items() if name != "reduction"}


@loss("smooth_l1_loss", "SmoothL1Loss", "input", "label")
def smooth_l1_loss(draw: Draw) -> dict:
    x = _scores(draw, (0, 3))
    settings = {"delta": draw.choice([1.0, 0.3, 2.5]), "is_huber": draw.bool()}
    return {"input": x, "label": _like(draw, x), **settings, **_reduction(draw)}


@loss("binary_cross_entropy", "BCELoss", "input", "label")
def binary_cross_entropy(draw: Draw) -> dict:
    x = _like(draw, _scores(draw, (0, 3)), 0, 1)
    weight = draw.choice([None, _like(draw, x, 0, 2, x.shape[-1:])])
    return {"input": x, "label": _like(draw, x, draw.choice([0, -1]), 1), "weight": weight, **_reduction(draw)}


@loss("binary_cross_entropy_with_logits", "BCEWithLogitsLoss", "logit", "label")
def binary_cross_entropy_with_logits(draw: Draw) -> dict:
    x = _scores(draw, (0, 3))
    weights = {name: draw.choice([None, _like(draw, x, 0, 2, x.shape[-1:])]) for name in ("weight", "pos_weight")}
    return {"logit": x, "label": _like(draw, x, 0, 1), **weights, **_reduction(draw)}


@recipe(F + "sigmoid_focal_loss")
def sigmoid_focal_loss(draw: Draw) -> dict:
    x = _scores(draw)
    settings = {"alpha": draw.float(0, 1), "gamma": draw.choice([0.0, 1.5, 2.0]), **_reduction(draw)}
    normalizer = draw.choice([None, _like(draw, x, 1, 2, [1])])
    return {"logit": x, "label": _like(draw, x, 0, 1), "normalizer": normalizer, **settings}


@recipe(F + "log_loss")
def log_loss(draw: Draw) -> dict:
    x = _like(draw, _scores(draw), 0, 1, [draw.int(1, 4), 1])
    return {"input": x, "label": _like(draw, x, 0, 1), "epsilon": draw.choice([1e-4, 0.1])}


@loss("soft_margin_loss", "SoftMarginLoss", "input", "label")
def soft_margin_loss(draw: Draw) -> dict:
    x = _scores(draw)
    return {"input": x, "label": _signs(draw, x.shape, draw.choice([x.dtype, "int64"])), **_reduction(draw)}


@loss("poisson_nll_loss", "PoissonNLLLoss", "input", "label")
def poisson_nll_loss(draw: Draw) -> dict:
    x = _scores(draw, low=0.1)
    settings = {"log_input": draw.bool(), "full": draw.bool(), "epsilon": draw.choice([1e-8, 0.1])}
    return {"input": x, "label": _like(draw, x, 0, 4), **settings, **_reduction(draw)}


@loss("gaussian_nll_loss", "GaussianNLLLoss", "input", "label", "variance")
def gaussian_nll_loss(draw: Draw) -> dict:
    x = _scores(draw)
    variance = _like(draw, x, 0, 2, draw.choice([x.shape, x.shape[:-1], [*x.shape[:-1], 1]]))
    settings = {"full": draw.bool(), "epsilon": draw.choice([1e-6, 0.5])}
    return {"input": x, "label": _like(draw, x), "variance": variance, **settings, **_reduction(draw)}


@loss("margin_ranking_loss", "MarginRankingLoss", "input", "other", "label")
def margin_ranking_loss(draw: Draw) -> dict:
    x = _scores(draw)
    tensors = {"input": x, "other": _like(draw, x), "label": _signs(draw, x.shape, x.dtype)}
    return {**tensors, "margin": draw.choice([0.0, 0.7]), **_reduction(draw)}


@loss("hinge_embedding_loss", "HingeEmbeddingLoss", "input", "label")
def hinge_embedding_loss(draw: Draw) -> dict:
    x = _scores(draw)
    return {"input": x, "label": _signs(draw, x.shape, x.dtype), "margin": draw.float(0, 2), **_reduction(draw)}


@loss("cosine_embedding_loss", "CosineEmbeddingLoss", "input1", "input2", "label")
def cosine_embedding_loss(draw: Draw) -> dict:
    x = _like(draw, _scores(draw), shape=[*draw.shape((0, 1), empty=False), draw.int(2, 4)])
    label = _signs(draw, x.shape[:-1] or [1], draw.choice([x.dtype, "int64"]))
    return {"input1": x, "input2": _like(draw, x), "label": label, "margin": draw.float(-1, 1), **_reduction(draw)}


def _triplets(draw: Draw) -> dict:
    x = _scores(draw)
    tensors = {"input": x, "positive": _like(draw, x), "negative": _like(draw, x)}
    return {**tensors, "margin": draw.float(0, 2), "swap": draw.bool(), **_reduction(draw)}


@loss("triplet_margin_loss", "TripletMarginLoss", "input", "positive", "negative")
def triplet_margin_loss(draw: Draw) -> dict:
    return {**_triplets(draw), "p": draw.choice([1, 2, 3.0]), "epsilon": draw.choice([1e-6, 0.1])}


@loss("triplet_margin_with_distance_loss", "TripletMarginWithDistanceLoss", "input", "positive", "negative")
def triplet_margin_with_distance_loss(draw: Draw) -> dict:
    return {**_triplets(draw), "distance_function": None}


@loss("multi_margin_loss", "MultiMarginLoss", "input", "label")
def multi_margin_loss(draw: Draw) -> dict:
    x = _scores(draw, 2)
    weight = draw.choice([None, _like(draw, x, 0.1, 2, x.shape[1:])])
    settings = {"p": draw.int(1, 2), "margin": draw.float(0, 2), "weight": weight, **_reduction(draw)}
    return {"input": x, "label": draw.indices(x.shape[1], x.shape[:1], negative=False), **settings}


@loss("multi_label_margin_loss", "MultiLabelMarginLoss", "input", "label")
def multi_label_margin_loss(draw: Draw) -> dict:
    x = _scores(draw, 2)
    label = draw.array(draw.rng.integers(-1, x.shape[1], x.shape), draw.dtype(INDICES))
    return {"input": x, "label": label, **_reduction(draw)}


@loss("multi_label_soft_margin_loss", "MultiLabelSoftMarginLoss", "input", "label")
def multi_label_soft_margin_loss(draw: Draw) -> dict:
    x = _scores(draw)
    weight = draw.choice([None, _like(draw, x, 0.1, 2, x.shape[-1:])])
    return {"input": x, "label": _like(draw, x, 0, 1), "weight": weight, **_reduction(draw)}


@recipe(F + "dice_loss")
def dice_loss(draw: Draw) -> dict:
    x = _scores(draw, (2, 4), 0, 1)
    label = draw.indices(x.shape[-1], [*x.shape[:-1], 1], negative=False)
    return {"input": x, "label": label, "epsilon": draw.choice([1e-5, 0.5])}


@recipe(F + "npair_loss")
def npair_loss(draw: Draw) -> dict:
    x = _scores(draw, 2)
    labels = draw.array(draw.rng.integers(0, 3, x.shape[0]), draw.choice([x.dtype, "int64"]), grad=False)
    return {"anchor": x, "positive": _like(draw, x), "labels": labels, "l2_reg": draw.float(0, 1)}


def _ctc(draw: Draw) -> dict:
    (steps, batch, longest), classes = [draw.int(1, 6), draw.int(1, 3), draw.int(1, 3)], draw.int(2, 4)
    blank = draw.choice([0, classes - 1])
    return {
        "log_probs": _like(draw, _scores(draw), shape=[steps, batch, classes]),
        "labels": draw.array(draw.rng.integers(0, classes - 1, [batch, longest]) + (blank == 0), "int32"),
        "input_lengths": draw.array(draw.rng.integers(1, steps + 1, batch), "int64"),
        "label_lengths": draw.array(draw.rng.integers(1, longest + 1, batch), "int64"),
        "norm_by_times": draw.bool(),
        "blank": blank,
        "zero_infinity": draw.bool(),
        **_reduction(draw),
    }


loss("ctc_loss", "CTCLoss", "log_probs", "labels", "input_lengths", "label_lengths", "norm_by_times")(_ctc)


@loss("rnnt_loss", "RNNTLoss", "input", "label", "input_lengths", "label_lengths")
def rnnt_loss(draw: Draw) -> dict:
    batch, steps, longest, classes = draw.int(1, 3), draw.int(1, 4), draw.int(1, 3), draw.int(2, 4)
    blank = draw.choice([0, classes - 1])
    return {
        "input": _like(draw, _scores(draw), -3, 0, [batch, steps, longest + 1, classes]),
        "label": draw.array(draw.rng.integers(0, classes - 1, [batch, longest]) + (blank == 0), "int32"),
        "input_lengths": draw.array([steps, *draw.rng.integers(1, steps + 1, batch - 1)], "int32"),
        "label_lengths": draw.array([longest, *draw.rng.integers(0, longest + 1, batch - 1)], "int32"),
        "blank": blank,
        "fastemit_lambda": draw.choice([0.0, 0.3]),
        **_reduction(draw),
    }


@recipe(F + "hsigmoid_loss")
def hsigmoid_loss(draw: Draw) -> dict:
    x, classes = _scores(draw, 2), draw.int(2, 9)
    paths: dict = {"path_table": None, "path_code": None}
    if draw.bool():
        table = draw.rng.integers(0, classes - 1, [x.shape[0], 3])
        table[np.arange(3) >= draw.rng.integers(1, 4, [x.shape[0], 1])] = -1
        codes = draw.rng.integers(0, 2, table.shape)
        paths = {"path_table": draw.array(table, "int64"), "path_code": draw.array(codes, "int64")}
    return {
        "input": x,
        "label": draw.indices(classes, draw.choice([x.shape[:1], [x.shape[0], 1]]), "int64", negative=False),
        "num_classes": classes,
        "weight": _like(draw, x, shape=[classes - 1, x.shape[1]]),
        "bias": draw.choice([None, _like(draw, x, shape=[classes - 1, 1])]),
        "is_sparse": False,
        **paths,
    }


@recipe(F + "adaptive_log_softmax_with_loss")
def adaptive_log_softmax_with_loss(draw: Draw) -> dict:
    x = _scores(draw, 2)
    tails = [[_like(draw, x, shape=[x.shape[1], 2]), _like(draw, x, shape=[2, size])] for size in (3, 2)]
    return {
        "input": x,
        "label": draw.indices(7, x.shape[:1], "int64", negative=False),
        "head_weight": _like(draw, x, shape=[x.shape[1], 4]),
        "tail_weights": tails,
        "cutoffs": [2, 5, 7],
        "head_bias": draw.choice([None, _like(draw, x, shape=[4])]),
    }


@recipe(F + "margin_cross_entropy")
def margin_cross_entropy(draw: Draw) -> dict:
    x = _scores(draw, 2, -0.9, 0.9)
    label = draw.indices(x.shape[1], x.shape[:1], negative=False)
    return {"logits": x, "label": label, "group": False, **_reduction(draw)}


def _given(found: Any) -> dict:
    return found.args.get("settings", found.args)


def _weighs_soft_labels_off_the_last_axis(found: Any) -> bool:
    given = _given(found)
    return given.get("weight") is not None and given.get("soft_label") and given.get("axis", -1) != -1


def _has_zero_logit(found: Any) -> bool:
    return bool((np.asarray(found.args.get("inputs", [found.args.get("logit")])[0].values) == 0).any())


CROSS_ENTROPY = "cross_entropy|CrossEntropyLoss"
known(
    f"{CROSS_ENTROPY}|softmax_with_cross_entropy|(mse|smooth_l1|rnnt|multi_margin|multi_label_margin)_loss"
    "|(MSE|SmoothL1|RNNT|MultiMargin|MultiLabelMargin)Loss",
    "torch's kernel keeps the input for its backward",
    kind="write",
)
known(CROSS_ENTROPY, "Paddle applies the weights along the last axis", when=_weighs_soft_labels_off_the_last_axis)
known(
    "binary_cross_entropy_with_logits|BCEWithLogitsLoss|sigmoid_focal_loss",
    "Paddle's gradient at a logit of exactly 0 is too small by 1",
    kind="gradient",
    when=_has_zero_logit,
)
known("npair_loss", "Paddle's labels are always float32", kind="accepts", when=lambda found: "float64" in found.dtypes)
known(
    "multi_label_margin_loss|MultiLabelMarginLoss",
    "Paddle fails on int32 labels, and when no class is listed",
    kind="accepts",
    when=lambda found: "nullptr" in found.paddle or "int32" in found.dtypes,
)
known(
    "softmax_with_cross_entropy",
    "Paddle takes a label without the axis of length 1, and numeric_stable_mode=False, only for some shapes",
    kind="accepts",
    when=lambda found: found.args["label"].ndim < found.args["logits"].ndim or "numeric_stable" in found.paddle,
)
known(
    "(hinge_embedding|npair|triplet_margin|triplet_margin_with_distance)_loss",
    "a setting given as a Tensor is read as a number, so its dtype does not count",
    kind="dtype",
    when=lambda found: len(found.dtypes & {"float32", "float64"}) == 2,
)
known(
    "multi_margin_loss",
    "Paddle's power of a NumPy margin loses its fraction",
    when=lambda found: "np.float32" in found.call or "ZeroDivisionError" in found.paddle,
)
known(
    "smooth_l1_loss",
    "delta must be above 0",
    kind="raises",
    when=lambda found: "delta=0.0" in found.ours or "delta=-" in found.ours,
)
known(
    "(dice|gaussian_nll)_loss",
    "a dtype that Paddle has no kernel for is computed",
    kind="accepts",
    when=lambda found: bool(found.dtypes & {"bool", "complex64", "complex128"}),
)
known(
    "ctc_loss",
    "Paddle does not check the shape of the labels",
    kind="raises",
    when=lambda found: found.args["labels"].shape[:-1] != found.args["input_lengths"].shape,
)
