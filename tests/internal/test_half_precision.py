"""Sums over many half-precision values are taken in float32, as Paddle's GPU kernels take them."""

import numpy as np
import pytest

import paddle
import paddle.nn.functional as F

COUNT = 280 * 250  # More than float16 can count to.
SCORES = np.float16(np.random.default_rng(0).uniform(0.5, 3.5, (COUNT, 3)))
CLASSES = np.random.default_rng(1).integers(0, 3, COUNT)
WEIGHTS = np.float16([1, 2, 3])

_x = SCORES.astype("float64")
_logs = _x - np.log(np.exp(_x).sum(1, keepdims=True))
_losses, _own = -_logs[range(COUNT), CLASSES], _x[range(COUNT), CLASSES]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("F.cross_entropy(x, classes)", _losses.mean()),
        ("F.cross_entropy(x, classes, ignore_index=0)", _losses[CLASSES != 0].mean()),
        ("F.cross_entropy(x, classes, weights)", np.average(_losses, weights=CLASSES + 1.0)),
        ("F.cross_entropy(x.T.reshape([1, 3, 280, 250]), classes.reshape([1, 280, 250]), axis=1)", _losses.mean()),
        ("F.cross_entropy(x, paddle.full_like(x, 1 / 3), weights, soft_label=True)", -_logs.mean()),
        ("F.cross_entropy(x / 4, classes, use_softmax=False)", -np.log(_own / 4).mean()),
        ("F.nll_loss(x, classes)", -_own.mean()),
        ("F.kl_div(x, paddle.ones_like(x), 'batchmean')", -_x.sum() / COUNT),
        ("F.dice_loss(x[None] / 4, classes[None, :, None])", 1 - _own.sum() / 2 / (_x.sum() / 4 + COUNT)),
        ("x.nanmean()", _x.mean()),
        ("paddle.logsumexp(x)", np.log(np.exp(_x).sum())),
        ("F.cosine_similarity(x[:, 0], x[:, 1], 0)", _x[:, 0] @ _x[:, 1] / np.linalg.norm(_x[:, :2], axis=0).prod()),
        ("paddle.linalg.cov(x[:, 0])", _x[:, 0].var(ddof=1)),
        ("paddle.geometric.segment_mean(x, classes * 0)[0, 0]", _x[:, 0].mean()),
        ("F.lp_pool2d(x[:, 0].reshape([1, 1, 280, 250]), 2, [280, 250])", np.linalg.norm(_x[:, 0])),
    ],
)
def test_large_sums_do_not_overflow(code, expected):
    x, classes, weights = paddle.to_tensor(SCORES, stop_gradient=False), *map(paddle.to_tensor, (CLASSES, WEIGHTS))
    result = eval(code, {"paddle": paddle, "F": F, "x": x, "classes": classes, "weights": weights})
    assert result.dtype == paddle.float16
    assert result.item() == pytest.approx(expected, rel=3e-3)
    result.backward(paddle.full_like(result, 1024.0))
    assert x.grad.isfinite().all() and x.grad.astype("float32").abs().max() > 0
