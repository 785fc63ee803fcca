"""Op types of losses and metrics."""

from __future__ import annotations

import numpy as np

from ..recipes import Draw, recipe

recipe("bce_loss")(lambda d: {"input": d.positive(2, 3), "label": d.positive(2, 3)})
recipe("log_loss")(lambda d: {"input": d.positive(3, 1), "label": d.positive(3, 1), "epsilon": 1e-4})
recipe("hinge_loss")(lambda d: {"logits": d.floats(3, 1), "labels": d.ints(2, 3, 1, dtype="float32")})
recipe("huber_loss")(lambda d: {"delta": 0.75})
recipe("kldiv_loss")(lambda d: {"label": d.positive(2, 3), "reduction": d.choice("none", "mean", "batchmean", "sum")})
recipe("identity_loss")(lambda d: {"reduction": d.choice(0, 1, 2)})
recipe("label_smooth")(lambda d: {"prior_dist": d.choice(None, d.positive(1, 3))})
recipe("sigmoid_cross_entropy_with_logits")(lambda d: {"label": d.ints(3, 2, 3, dtype="float32"), "ignore_index": 2})
recipe("accuracy")(lambda d: {"x": d.floats(4, 2), "indices": np.int64([[0, 1]] * 4), "label": d.ints(4, 4, 1)})
recipe("margin_cross_entropy")(lambda d: {"logits": d.positive(2, 3), "label": d.ints(3, 2), "return_softmax": True})


@recipe("nll_loss")
def nll_loss(draw: Draw) -> dict:
    how = {"weight": draw.choice(None, draw.positive(3)), "reduction": draw.choice("mean", "sum", "none")}
    return {"label": draw.ints(3, 2), **how}


@recipe("cross_entropy_with_softmax cross_entropy cross_entropy2", fixed="numeric_stable_mode")
def cross_entropy(draw: Draw) -> dict:
    is_soft = draw.op_type != "cross_entropy2" and draw.choice(True, False)
    x, label = draw.positive(2, 3), draw.positive(2, 3) if is_soft else draw.ints(3, 2, 1)
    return {
        "input": x,
        "X": x,
        "label": label,
        "Label": label,
        "soft_label": is_soft,
        "ignore_index": draw.choice(-100, 1),
    }


@recipe("hsigmoid_loss", skip="pre_out w_out")  # Only for Paddle's own gradient.
def hsigmoid(draw: Draw) -> dict:
    tree = {"w": draw.floats(3, 3), "bias": draw.floats(3, 1), "num_classes": 4, "is_sparse": False}
    return {"label": draw.ints(4, 2, 1), **tree}


@recipe("warpctc", skip="warpctcgrad")
def warpctc(draw: Draw) -> dict:
    lengths = {"logits_length": np.int64([4, 3]), "labels_length": np.int64([2, 1])}
    return {"logits": draw.floats(4, 2, 3), "label": draw.ints(3, 2, 2, low=1, dtype="int32"), **lengths}


@recipe("warprnnt", skip="warprnntgrad")
def warprnnt(draw: Draw) -> dict:
    lengths = {"input_lengths": np.int32([2]), "label_lengths": np.int32([2])}
    return {"input": draw.floats(1, 2, 3, 3), "label": draw.ints(3, 1, 2, low=1, dtype="int32"), **lengths}
