"""The ways that kernels take for large CPU tensors give NumPy's values, whichever CPU the tests run on."""

import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose, assert_array_equal

import paddle
import paddle.nn.functional as F
from paddle_compat._ops.elementwise import _large_tanh
from paddle_compat._ops.lod import beam_search, linear_chain_crf, sequence_pool
from paddle_compat._ops.lod.ragged import Ragged

RANDOM = np.random.RandomState(0)
X, G = (RANDOM.normal(0, spread, (300, 500)).astype("float32") for spread in (3, 1))
ODD = np.tile(np.float32([0, -0.0, np.inf, -np.inf, np.nan, 1e-45, -3e38, 0.5]), 5000)


@pytest.fixture(autouse=True)
def on_the_cpu(monkeypatch):
    monkeypatch.setattr(_large_tanh, "_IS_HELD_BACK", True)
    paddle.set_device("cpu")


def leaf(array):
    return paddle.to_tensor(array, stop_gradient=False)


def gelu(x):
    return x * (1 + np.tanh(np.sqrt(2 / np.pi) * (x + 0.044715 * x**3))) / 2


def test_tanh_is_accurate_at_every_size_of_number():
    x = np.arange(0, 0x42000000, 9973, dtype="int32").view("float32") * np.float32([[1], [-1]])
    found, exact = paddle.tanh(paddle.to_tensor(x)).numpy(), np.tanh(x.astype("float64"))
    assert (np.abs(found - exact) <= 5 * np.spacing(np.abs(exact).astype("float32"))).all()
    assert np.abs(found).max() == 1
    found = paddle.tanh(paddle.to_tensor(ODD)).numpy()
    assert_allclose(found, np.tanh(ODD), rtol=3e-7)
    assert np.signbit(found[:2]).tolist() == [False, True]


@pytest.mark.parametrize(
    ("function", "formula", "values"),
    [
        (paddle.tanh, np.tanh, X),
        (lambda x: F.gelu(x, True), gelu, X),
        (F.softsign, lambda x: x / (1 + abs(x)), X + np.sign(X) / 100),
        (
            lambda x: F.log_loss(x, paddle.full_like(x, 0.3), 0.01),
            lambda x: -0.3 * np.log(x + 0.01) - 0.7 * np.log(1.01 - x),
            0.5 + 0.4 * np.sin(X),
        ),
        (
            lambda x: F.binary_cross_entropy(x, paddle.full_like(x, 0.3), reduction="none"),
            lambda x: -0.3 * np.log(x) - 0.7 * np.log1p(-x),
            0.5 + 0.4 * np.sin(X),
        ),
    ],
)
@pytest.mark.filterwarnings("ignore:`torch.jit.script`")  # torch's own forward mode calls it.
def test_elementwise_derivatives(function, formula, values):
    x, step = leaf(values), 1e-4
    below, at, above = (formula(values.astype("float64") + shift) for shift in (-step, 0, step))
    out = function(x)
    assert "Elementwise" in out.grad_fn.name()
    assert_allclose(out, at, rtol=1e-6, atol=1e-6)
    out.backward(paddle.to_tensor(G))
    assert_allclose(x.grad, G * (above - below) / (2 * step), rtol=1e-4, atol=1e-5)
    (slope,) = paddle.grad(function(x), x, create_graph=True)
    assert_allclose(paddle.grad(slope, x)[0], (above - 2 * at + below) / step**2, rtol=1e-4, atol=1e-4)
    with torch.autograd.forward_ad.dual_level():
        dual = torch.autograd.forward_ad.make_dual(torch.from_numpy(values), torch.from_numpy(G))
        change = torch.autograd.forward_ad.unpack_dual(function(paddle.interop.from_torch(dual))._t).tangent
        assert_allclose(change, x.grad, rtol=1e-4, atol=1e-5)


def test_binary_cross_entropy_at_and_beyond_its_ends():
    chances, labels = (paddle.to_tensor(np.tile(np.float32(row), 1000)) for row in ([0, 0, 1, 1], [0, 1, 0, 1]))
    assert F.binary_cross_entropy(chances, labels, reduction="none")[:4].tolist() == [0, 100, 100, 0]
    with pytest.raises(ValueError, match="InvalidArgument"):
        F.binary_cross_entropy(chances * 2, labels)


@pytest.mark.parametrize("name", ["eq", "ne", "lt", "le", "gt", "ge"])
def test_comparisons(name):
    other, method = RANDOM.permutation(ODD), f"__{name}__"
    for y in (0.5, 0, other, other[:, None][:2]):
        given = paddle.to_tensor(y) if isinstance(y, np.ndarray) else y
        assert_array_equal(getattr(leaf(ODD), method)(given).numpy(), getattr(ODD, method)(y), strict=True)
    assert_array_equal(getattr(paddle, name)(leaf(ODD), leaf(other)).numpy(), getattr(ODD, method)(other), strict=True)
    assert_array_equal((leaf(ODD) > 0).astype("float32").numpy(), (ODD > 0).astype("float32"), strict=True)


@pytest.mark.parametrize(("x", "y"), [(X, X + G / 100), (X, X), (ODD, ODD), (ODD, np.roll(ODD, 1))])
def test_closeness_and_steps(x, y):
    tensors = paddle.to_tensor(x), paddle.to_tensor(y)
    assert_array_equal(paddle.isclose(*tensors, 2**-8, 2**-9), np.isclose(x, y, 2**-8, 2**-9))
    assert paddle.allclose(*tensors, equal_nan=True) == np.allclose(x, y, equal_nan=True)
    assert_array_equal(paddle.heaviside(*tensors), np.heaviside(np.nan_to_num(x, nan=-1), y))


def test_logical_shift_of_every_byte():
    x, y = np.arange(-128, 128, dtype="int8")[:, None], np.arange(-128, 128, dtype="int8")
    expected = np.where((y >= 0) & (y < 8), x.view("uint8") >> y.clip(0, 7), 0).astype("int8")
    assert_array_equal(paddle.bitwise_right_shift(paddle.to_tensor(x), paddle.to_tensor(y), False), expected)


@pytest.mark.parametrize("axis", [None, 0, -1])
@pytest.mark.parametrize("spoiler", [0, np.nan, 99, -np.inf])
def test_the_first_extreme_wins(axis, spoiler):
    x = X.round().clip(-11, 11)
    x[-1, -1] = spoiler
    for ours, theirs in ((paddle.argmax, np.nanargmax), (paddle.argmin, np.nanargmin)):
        for keepdim in (False, True):
            assert_array_equal(ours(leaf(x), axis, keepdim).numpy(), theirs(x, axis, keepdims=keepdim), strict=True)


@pytest.mark.parametrize(("shape", "axis"), [((300, 500), 0), ((3, 100, 500), -2), ((1, 150000), 0), ((3, 50000), 0)])
def test_running_sums_of_rows(shape, axis):
    x, seed = leaf(X.reshape(shape)), G.reshape(shape)
    out = paddle.cumsum(x, axis)
    assert "_RowSums" in out.grad_fn.name()
    assert_allclose(out, X.reshape(shape).astype("float64").cumsum(axis), atol=1e-4)
    out.backward(paddle.to_tensor(seed))
    assert_allclose(x.grad, np.flip(np.flip(seed, axis).cumsum(axis), axis), atol=1e-4)


@pytest.mark.parametrize("axis", [0, 1])
def test_cross_entropy_of_many_logits(axis):
    logits, weight = RANDOM.standard_normal((1500, 1500)).astype("float32"), RANDOM.rand(1500).astype("float32")
    labels = np.where(RANDOM.rand(1500) < 0.1, 7, RANDOM.randint(0, 1500, 1500))
    chances = np.exp(logits) / np.exp(logits).sum(1, keepdims=True)
    shares = weight[labels] * (labels != 7) / weight[labels[labels != 7]].sum()
    x = leaf(logits)
    given = (x if axis else x.T, paddle.to_tensor(labels), paddle.to_tensor(weight))
    loss = F.cross_entropy(*given, ignore_index=7, axis=axis)
    assert_allclose(loss, -(shares * np.log(chances[np.arange(1500), labels])).sum(), rtol=1e-5)
    expected = (chances - np.eye(1500, dtype="float32")[labels]) * shares[:, None]
    assert_allclose(paddle.grad(loss, x, retain_graph=True)[0], expected, rtol=1e-4, atol=1e-10)
    (slope,) = paddle.grad(loss, x, create_graph=True)
    curve = shares[:, None] * chances[:, :1] * ((np.arange(1500) == 0) - chances)
    assert_allclose(paddle.grad(slope[:, 0], x)[0], curve, rtol=1e-3, atol=1e-13)


def test_cross_entropy_of_many_logits_against_shares():
    logits, shares = RANDOM.standard_normal((1500, 1500)).astype("float32"), RANDOM.rand(1500, 1500).astype("float32")
    chances, x = np.exp(logits) / np.exp(logits).sum(1, keepdims=True), leaf(logits)
    loss = F.cross_entropy(x, paddle.to_tensor(shares), soft_label=True, reduction="sum")
    assert_allclose(loss, -(shares * np.log(chances)).sum(), rtol=1e-5)
    assert_allclose(paddle.grad(loss * 2, x, retain_graph=True)[0], 2 * (chances - shares), atol=1e-6)
    (slope,) = paddle.grad(loss, x, create_graph=True)
    curve = chances[:, :1] * ((np.arange(1500) == 0) - chances)
    assert_allclose(paddle.grad(slope[:, 0], x)[0], curve, rtol=1e-3, atol=1e-10)


def test_maxima_of_volumes_and_of_whole_images():
    x = leaf(X.reshape(2, 75, 10, 10, 10))
    expected = X.reshape(2, 75, 5, 2, 5, 2, 5, 2).max((3, 5, 7))
    assert_array_equal(out := F.max_pool3d(x, 2), expected)
    assert_array_equal(paddle.grad(out, x)[0], x.numpy() == np.kron(expected, np.ones((2, 2, 2))))
    assert_array_equal(
        F.adaptive_max_pool3d(x.detach(), 1).numpy(), expected.max((2, 3, 4), keepdims=True), strict=True
    )


def test_a_deformable_convolution_of_a_batch_is_that_of_each_image():
    shapes = (3, 32, 32, 32), (3, 18, 32, 32), (3, 9, 32, 32), (4, 32, 3, 3)
    *batches, weight = inputs = [leaf(RANDOM.standard_normal(shape)) for shape in shapes]

    def convolve(x, offset, mask):
        return paddle.vision.ops.deform_conv2d(x, offset, weight, padding=1, mask=mask)

    def derivatives(out):
        return [out, *paddle.grad(out.square(), inputs)]

    whole, parts = convolve(*batches), paddle.concat([convolve(*one) for one in zip(*(x.split(3) for x in batches))])
    assert "InPieces" in whole.grad_fn.name()
    for found, expected in zip(derivatives(whole), derivatives(parts)):
        assert_allclose(found, expected, rtol=1e-7, atol=1e-7)


@pytest.mark.parametrize("spread", [1, 30, 300])
def test_a_crf_of_long_sequences_stays_in_range(spread):
    scores, weights = RANDOM.normal(0, 20, (2, 300, 3)), RANDOM.uniform(-spread, spread, (5, 3))
    lengths, expected = [300, 170], []
    for own in (one[:length] for one, length in zip(scores, lengths)):
        reached = own[0] + weights[0]
        for row in own[1:]:
            reached = row + np.logaddexp.reduce(reached[:, None] + weights[2:])
        labelled = own[:, 0].sum() + weights[:2, 0].sum() + weights[2, 0] * (len(own) - 1)
        expected.append([np.logaddexp.reduce(reached + weights[1]) - labelled])
    x = leaf(scores)
    found = linear_chain_crf(x, leaf(weights), paddle.zeros([2, 300], "int64"), paddle.to_tensor(lengths))
    assert_allclose(found, expected, atol=1e-8)
    assert_allclose(paddle.grad(found, x)[0].sum(2), 0, atol=1e-9)


def test_a_padding_row_reads_as_zeros():
    table, ids = leaf(X), RANDOM.randint(0, 5, (8, 20))
    rows = F.embedding(paddle.to_tensor(ids), table, padding_idx=3)
    assert_array_equal(rows, X[ids] * (ids != 3)[..., None])
    rows.backward()
    assert_array_equal(table.grad[:5, 0], np.bincount(ids.ravel()) * [1, 1, 1, 0, 1])


def test_hsigmoid_of_many_samples_is_that_of_few():
    labels, x, weight = paddle.to_tensor(RANDOM.randint(0, 301, (300, 1))), leaf(X / 50), leaf(G)
    whole = F.hsigmoid_loss(x, labels, 301, weight)
    parts = paddle.concat([F.hsigmoid_loss(*part, 301, weight) for part in zip(x.split(10), labels.split(10))])
    for found, expected in zip(*([out, *paddle.grad(out, [x, weight])] for out in (whole, parts))):
        assert_allclose(found, expected, atol=1e-4)


@pytest.mark.parametrize("reduction", ["sum", "mean"])
def test_messages_along_many_edges(reduction):
    (sources, targets), weights = RANDOM.randint(0, 300, (2, 5000)), RANDOM.rand(5000, 1).astype("float32")
    x, y, ends = leaf(X), leaf(weights), (paddle.to_tensor(sources), paddle.to_tensor(targets))
    shares = 1 / np.bincount(targets)[targets] if reduction == "mean" else np.ones(5000)
    plain, weighted = np.zeros((2, 310, 300))
    np.add.at(plain, (targets, sources), shares)
    np.add.at(weighted, (targets, sources), shares * weights[:, 0])
    assert_allclose(paddle.geometric.send_u_recv(x, *ends, reduction, 310), plain @ X, atol=1e-4)
    out = paddle.geometric.send_ue_recv(x, y, *ends, "mul", reduction)
    assert_allclose(out, weighted[:300] @ X, atol=1e-4)
    for_x, for_y = paddle.grad(out, [x, y], paddle.to_tensor(G), create_graph=True)
    assert_allclose(for_x, weighted[:300].T @ G, atol=1e-4)
    assert_allclose(for_y[:, 0], (X[sources] * G[targets]).sum(1) * shares, atol=1e-3)
    assert_allclose(paddle.grad(for_y, x)[0], plain[:300].T @ G, atol=1e-4)
    with pytest.raises((IndexError, ValueError, RuntimeError), match=r"(?i)index"):
        paddle.geometric.send_u_recv(x, *ends, reduction, 100)


@pytest.mark.parametrize(("degree", "size"), [(5, 3), (140, 130)])
def test_sampled_neighbours_are_distinct_and_even(degree, size):
    row, bounds = paddle.arange(degree + 2), paddle.to_tensor([0, 2, degree + 2])
    paddle.seed(0)
    found, counts = paddle.geometric.sample_neighbors(row, bounds, paddle.to_tensor([0] + [1] * 2000), size)
    assert (found[:2].tolist(), counts.tolist()) == ([0, 1], [2] + [size] * 2000)
    drawn = found[2:].numpy().reshape(2000, size) - 2
    assert (np.diff(np.sort(drawn)) > 0).all()
    for column in drawn.T[[0, -1]]:
        assert_allclose(np.bincount(column * 5 // degree), 400, atol=70)


@pytest.mark.parametrize("spoiler", [0, np.nan, -np.inf])
def test_pooling_of_many_rows(spoiler):
    table, lengths = X.round(), [0, 100, 1, 0, 197, 2, 0]
    table[[5, 299], 7] = spoiler  # No sequence starts there, so a NaN loses.
    x, parts = leaf(table), np.split(table, np.cumsum(lengths)[:-1])
    sequences, seed = Ragged.with_lengths(x._t, lengths).wrapped(), paddle.to_tensor(G[:7])
    sums = sequence_pool(sequences, "sum", 0)
    assert_array_equal(sums, [part.sum(0) for part in parts])
    assert_array_equal(paddle.grad(sums, x, seed)[0], G[:7].repeat(lengths, 0))
    tops, slopes = np.full((7, 500), 9.0), [np.zeros_like(part) for part in parts]
    for at in np.flatnonzero(lengths):
        tops[at], slopes[at][np.nanargmax(parts[at], 0), np.arange(500)] = np.nanmax(parts[at], 0), G[at]
    assert_array_equal(paddle.no_grad()(sequence_pool)(sequences, "max", 9), tops)
    assert_array_equal(found := sequence_pool(sequences, "max", 9), tops)
    assert_array_equal(paddle.grad(found, x, seed)[0], np.concatenate(slopes))


def test_beam_search_over_many_words():
    scores, last_ids = X.round(), np.arange(300)[:, None] % 7
    scores[::5, -1] = 20
    given = paddle.to_tensor(last_ids), paddle.full([300, 1], 8.0), None
    words, gains, prefixes = beam_search(
        *given, Ragged.with_lengths(leaf(scores)._t, [3] * 100).wrapped(), 4, 0, 0, True
    )
    scores[::7] = [8] + [-np.inf] * 499
    expected = []
    for source, own in enumerate(scores.reshape(100, 3, 500)):  # Of equal scores, the later prefix and earlier word.
        rows, columns = np.divmod(np.argsort(-own[::-1], None, "stable")[:4], 500)
        expected += sorted(zip(3 * source + 2 - rows, columns, own[2 - rows, columns]), key=lambda one: one[0])
    assert list(zip(prefixes.tolist(), words.flatten().tolist(), gains.flatten().tolist())) == expected
