"""Losses, against NumPy formulas and values from real Paddle."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose

import paddle
import paddle.nn.functional as F
from paddle import nn

LOGITS = np.array([[1, 2, 4], [0, 1, -1]], "float32")
T = paddle.to_tensor


def leaf(values, dtype="float32"):
    return T(values, dtype, stop_gradient=False)


def close(actual, expected):
    assert list(actual.shape) == list(np.shape(expected))
    assert_allclose(actual.numpy(), expected, rtol=1e-4, atol=1e-6)


def log_softmax(x, axis=-1):
    return x - np.log(np.exp(x).sum(axis, keepdims=True))


LOGS = log_softmax(LOGITS)


@pytest.mark.parametrize("seed", range(6))
def test_cross_entropy_picks_the_label_along_any_axis(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=rng.integers(2, 4, rng.integers(2, 5)))
    axis = int(rng.integers(x.ndim))
    label = np.expand_dims(rng.integers(0, x.shape[axis], np.delete(x.shape, axis)), axis)
    expected = -np.take_along_axis(log_softmax(x, axis), label, axis)
    close(F.cross_entropy(T(x), T(label), reduction="none", axis=axis), expected)
    close(F.cross_entropy(T(x), T(label.squeeze(axis)), reduction="none", axis=axis), expected.squeeze(axis))
    close(nn.CrossEntropyLoss(axis=axis)(T(x), T(label, "int32")), expected.mean())


@pytest.mark.parametrize(("ignored", "divisor"), [(-100, 2), (-1, 2), (0, 1), (255, 1)])
def test_only_a_non_negative_ignore_index_shrinks_the_divisor(ignored, divisor):
    close(F.cross_entropy(T(LOGITS), T([ignored, 1]), ignore_index=ignored), -LOGS[1, 1] / divisor)


@pytest.mark.era("2.6")
def test_paddle_2_6_leaves_every_ignored_sample_out_of_the_mean():
    close(F.cross_entropy(T(LOGITS), T([-100, 1])), -LOGS[1, 1])
    close(F.cross_entropy(T(LOGITS), T([0, 2]), label_smoothing=0.1, ignore_index=255), 2.6720593)


@pytest.mark.parametrize("weight", [None, [1.0, 2.0, 3.0]])
@pytest.mark.parametrize("loss", [F.cross_entropy, F.nll_loss])
def test_the_mean_of_nothing_is_zero(loss, weight):
    x = leaf(LOGITS)
    result = loss(x, T([0, 0]), weight and T(weight), ignore_index=0)
    result.backward()
    close(result, 0)
    close(x.grad, np.zeros((2, 3)))


def test_weights_divide_the_mean_and_can_learn():
    weight = leaf([1, 2, 3])
    loss = F.cross_entropy(T(LOGITS), T([0, 2]), weight)
    loss.backward()
    close(loss, -(LOGS[0, 0] + 3 * LOGS[1, 2]) / 4)
    close(weight.grad, [0.14292002, 0, -0.04764003])


def test_soft_labels_weigh_whole_samples():
    label, weight = np.array([[0.2, 0.3, 0.5], [1, 0, 0]], "float32"), np.array([1, 2, 3], "float32")
    expected = -(label * LOGS).sum(1) @ (label @ weight) / (label @ weight).sum()
    close(F.cross_entropy(T(LOGITS), T(label), T(weight), soft_label=True), expected)


def test_the_soft_label_gradient_assumes_a_sum_of_one():
    x, label = leaf(LOGITS), leaf([[1, 2, 0], [0, 0, 0.5]])
    F.cross_entropy(x, label, soft_label=True, reduction="sum").backward()
    close(x.grad, np.exp(LOGS) - label.numpy())
    assert label.grad is None


def test_label_smoothing():
    expected = -((np.eye(3)[[0, 2]] * 0.9 + 0.1 / 3) * LOGS).sum(1, keepdims=True)
    close(F.cross_entropy(T(LOGITS), T([0, 2]), label_smoothing=0.1, reduction="none"), expected)
    close(F.cross_entropy(T(LOGITS), T([0, 2]), label_smoothing=0.1, ignore_index=255), expected.sum() / 6)


def test_the_cpu_caps_the_gap_between_logits():
    paddle.set_device("cpu")
    x = leaf([[0, 200]])
    loss = F.cross_entropy(x, T([0]))
    loss.backward()
    close(loss, 64)
    close(x.grad, [[-1, 1]])


def test_probabilities_of_zero_away_from_the_label_are_harmless():
    x = leaf([[0, 0.25, 0.75]])
    F.cross_entropy(x, T([1]), use_softmax=False).backward()
    close(x.grad, [[0, -4, 0]])


def test_bad_labels_are_refused():
    paddle.set_device("cpu")
    with pytest.raises(IndexError, match="OutOfRange"):
        F.cross_entropy(T(LOGITS), T([3, 0]))
    with pytest.raises(ValueError, match="InvalidArgument"):
        F.cross_entropy(T(LOGITS), T(LOGITS))
    with pytest.raises(ValueError, match="InvalidArgument"):
        F.binary_cross_entropy(T([[0.5], [0.2]]), T([1.0, 0.0]))
    with pytest.raises(ValueError, match="reduction"):
        nn.MSELoss("average")


def test_softmax_with_cross_entropy_keeps_the_axis():
    loss, softmax = F.softmax_with_cross_entropy(T(LOGITS), T([[0], [2]]), return_softmax=True)
    close(loss, [[-LOGS[0, 0]], [-LOGS[1, 2]]])
    close(softmax, np.exp(LOGS))


def sigmoid_entropy(x, y):
    return np.logaddexp(0, x) - x * y


def huber(x, y):
    return np.where(abs(x - y) <= 0.3, (x - y) ** 2 / 2, 0.3 * (abs(x - y) - 0.15))


@pytest.mark.parametrize(("reduction", "reduce"), [("mean", np.mean), ("sum", np.sum), ("none", np.asarray)])
@pytest.mark.parametrize(
    ("layer", "settings", "formula"),
    [
        (nn.MSELoss, {}, lambda x, y: (x - y) ** 2),
        (nn.L1Loss, {}, lambda x, y: abs(x - y)),
        (nn.SmoothL1Loss, {"delta": 0.3}, huber),
        (nn.SmoothL1Loss, {"delta": 0.3, "is_huber": False}, lambda x, y: huber(x, y) / 0.3),
        (nn.BCELoss, {}, lambda x, y: -y * np.log(x) - (1 - y) * np.log(1 - x)),
        (nn.BCEWithLogitsLoss, {}, sigmoid_entropy),
        (nn.KLDivLoss, {}, lambda x, y: y * (np.log(y) - x)),
        (nn.KLDivLoss, {"log_target": True}, lambda x, y: np.exp(y) * (y - x)),
        (nn.SoftMarginLoss, {}, lambda x, y: np.logaddexp(0, -x * y)),
        (nn.PoissonNLLLoss, {}, lambda x, y: np.exp(x) - x * y),
        (nn.MultiLabelSoftMarginLoss, {}, lambda x, y: sigmoid_entropy(x, y).mean(1)),
    ],
)
def test_pointwise_losses(layer, settings, formula, reduction, reduce):
    x, y = np.random.uniform(0.05, 0.95, (2, 3, 4))
    close(layer(reduction=reduction, **settings)(T(x), T(y)), reduce(formula(x, y)))


def test_binary_labels_outside_the_usual_range():
    close(F.binary_cross_entropy(T([0.5, 0.2]), T([2.0, -1.0]), reduction="none"), [0.69314718, -1.1631509])
    close(F.binary_cross_entropy_with_logits(T([2.0, 1.0]), T([-100.0, 0.0]), reduction="none"), [0, 1.3132616])


@pytest.mark.known_difference("Paddle's gradient is too small by 1")
def test_the_sigmoid_gradient_at_zero():
    x = leaf([0])
    F.binary_cross_entropy_with_logits(x, T([1.0])).backward()
    close(x.grad, [-0.5])


@pytest.mark.old_code
def test_kl_div_with_a_name_in_fourth_place():
    close(F.kl_div(T([0.0]), T([0.5]), "sum", "my_loss"), 0.5 * np.log(0.5))


def test_the_variance_is_floored_and_does_not_learn():
    x, variance = leaf([1, 2]), leaf([0, 2])
    loss = nn.GaussianNLLLoss(epsilon=0.5, reduction="none")(x, T([0.0, 0.0]), variance)
    loss.backward()
    close(loss, 0.5 * (np.log([0.5, 2]) + [2, 2]))
    assert variance.grad is None


def test_margin_losses():
    a, b, c = np.random.normal(size=(3, 4, 3))
    signs = np.array([1.0, -1, -1, 1])
    close(
        nn.MarginRankingLoss(0.5)(T(a[:, 0]), T(b[:, 0]), T(signs)), np.maximum(0.5 - signs * (a - b)[:, 0], 0).mean()
    )
    close(
        nn.HingeEmbeddingLoss()(T(a[:, 0]), T(signs)), np.where(signs > 0, a[:, 0], np.maximum(1 - a[:, 0], 0)).mean()
    )
    cosine = (a * b).sum(1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)
    close(nn.CosineEmbeddingLoss()(T(a), T(b), T(signs)), np.where(signs > 0, 1 - cosine, np.maximum(cosine, 0)).mean())
    near, far = abs(a - b).sum(1), np.minimum(abs(a - c).sum(1), abs(b - c).sum(1))
    close(nn.TripletMarginLoss(p=1, swap=True)(T(a), T(b), T(c)), np.maximum(near - far + 1, 0).mean())
    close(nn.MultiMarginLoss(p=2, reduction="none")(T(LOGITS), T([0, 1])), [(4 + 16) / 3, 0])
    close(nn.MultiLabelMarginLoss("none")(T(LOGITS), T([[0, 1, -1], [2, -1, 0]])), [(4 + 3) / 3, (2 + 3) / 3])


def ctc(logits, labels, frames, lengths, **settings):
    return F.ctc_loss(logits, T(labels, "int32"), T(frames), T(lengths), **settings)


def test_ctc_sums_over_all_alignments():
    x = np.random.normal(size=(4, 1, 3)).astype("float32")
    chances = np.exp(log_softmax(x[:, 0]))
    total = sum(
        chances[range(4), path].prod()
        for path in itertools.product(range(3), repeat=4)
        if [token for token, _ in itertools.groupby(path) if token] == [1, 2]
    )
    close(ctc(T(x), [[1, 2]], [4], [2]), -np.log(total) / 2)
    close(ctc(T(x), [[1, 1]], [2], [2]), 0)


def test_norm_by_times_changes_only_the_gradient():
    x = leaf(np.random.normal(size=(4, 1, 3)))
    plain, normed = (ctc(x, [[1]], [4], [1], norm_by_times=flag) for flag in (False, True))
    close(normed, plain.numpy())
    close(paddle.grad(normed, x)[0] * 4, paddle.grad(plain, x)[0].numpy())


def test_rnnt_sums_over_both_paths_and_favours_emitting():
    paddle.set_device("cpu")
    logs = log_softmax(np.random.normal(size=(2, 2, 3)))
    early, late = logs[0, 0, 1] + logs[0, 1, 0], logs[0, 0, 0] + logs[1, 0, 1]
    x = leaf(logs[None])
    loss = nn.RNNTLoss(fastemit_lambda=0.5)(x, T([[1]], "int32"), T([2], "int32"), T([1], "int32"))
    loss.backward()
    close(loss, -np.logaddexp(early, late) - logs[1, 1, 0])
    share = np.exp(early - np.logaddexp(early, late))
    close(x.grad[0, 0, 0], [share - 1, -1.5 * share, 0])


def test_hsigmoid_in_the_default_tree_and_a_custom_one():
    weight = T([[1.0], [2], [3], [100]])
    loss = F.hsigmoid_loss(paddle.ones([5, 1]), paddle.arange(5), 5, weight)
    close(loss, [[2.133337], [4.054996], [1.054996], [43.440189], [3.440189]])
    custom = F.hsigmoid_loss(T([[1.0]]), T([0]), 5, weight, None, T([[0, 1, -1]]), T([[0, 1, 0]]))
    close(custom, [[sigmoid_entropy(1, 0) + sigmoid_entropy(2, 1) + np.log(2)]])


def test_adaptive_softmax_is_a_distribution():
    layer, x, label = nn.AdaptiveLogSoftmaxWithLoss(8, 9, [2, 5], div_value=2.0), paddle.randn([3, 8]), [0, 3, 8]
    logs = layer.log_prob(x).numpy()
    assert_allclose(np.exp(logs).sum(1), 1, rtol=1e-5)
    output, loss = layer(x, T(label))
    close(output, logs[range(3), label])
    close(loss, -logs[range(3), label].mean())
    assert list(layer.state_dict()) == ["head_weight"]


def test_dice_npair_and_focal():
    close(F.dice_loss(T([[0.2, 0.8], [0.6, 0.4]]), T([[1], [1]]), 0.0), 1 - (0.8 + 0.4) / 2)
    expected = -np.diag(log_softmax(LOGITS @ LOGITS.T)).mean() + 0.25 * 0.1 * 2 * (LOGITS**2).sum(1).mean()
    close(F.npair_loss(T(LOGITS), T(LOGITS), T([0.0, 1.0]), 0.1), expected)
    close(F.sigmoid_focal_loss(T([0.3]), T([0.6]), T([2.0])), 0.03570708)


@pytest.mark.known_difference("Paddle has it only on a GPU")
def test_margin_cross_entropy_widens_the_labels_angle():
    cosines = np.array([[0.5, -0.2, 0.1]])
    expected = -log_softmax(np.array([np.cos(np.arccos(0.5) + 0.5) - 0.1, -0.2, 0.1]) * 8)[0]
    close(F.margin_cross_entropy(T(cosines), T([0]), margin3=0.1, scale=8.0), expected)
