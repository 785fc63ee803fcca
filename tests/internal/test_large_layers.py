"""The ways that layers, graph ops and sparse ops take for large CPU tensors give NumPy's values."""

import numpy as np
import pytest
import torch
from numpy.lib.stride_tricks import sliding_window_view
from numpy.testing import assert_allclose, assert_array_equal

import paddle
import paddle.nn.functional as F
from paddle.fluid import layers
from paddle_compat._core import torch_private
from paddle_compat._ops.graph import edges

RANDOM = np.random.RandomState(0)
IMAGES = RANDOM.normal(0, 2, (2, 48, 40, 40)).astype("float32")


@pytest.fixture(autouse=True)
def on_the_cpu():
    paddle.set_device("cpu")


def leaf(array):
    return paddle.to_tensor(array, stop_gradient=False)


def check_with_slope(function, formula, *arrays):
    """The values, and the derivative along one random direction."""
    inputs = [leaf(array) for array in arrays]
    out, steps = function(*inputs), [RANDOM.standard_normal(array.shape) for array in arrays]
    below, at, above = (formula(*(x + step * by for x, step in zip(arrays, steps))) for by in (-1e-6, 0, 1e-6))
    assert_allclose(out, at, rtol=1e-4, atol=2e-4)
    seed = RANDOM.standard_normal(at.shape).astype("float32")
    found = sum((one.numpy() * step).sum() for one, step in zip(paddle.grad(out, inputs, leaf(seed)), steps))
    assert_allclose(found, (seed * (above - below)).sum() / 2e-6, rtol=1e-4, atol=1e-2)


def patches(x):
    windows = sliding_window_view(np.pad(x, [(0, 0), (0, 0), (1, 0), (2, 1)]), (3, 3), (2, 3))
    return windows[:, :, ::2, :, :, ::2].transpose(0, 1, 4, 5, 2, 3).reshape(2, 48 * 6, -1)


def windows(x):
    padded = np.pad(x, [(0, 0), (0, 0), (1, 1), (1, 1)], constant_values=np.nan)
    return sliding_window_view(padded, (3, 3), (2, 3))[:, :, ::2, ::2]


def stretched(x):
    for axis, size in ((2, 70), (3, 33)):
        shares = np.stack([np.interp(np.arange(size) * 40 / size, np.arange(40), one) for one in np.eye(40)])
        x = np.moveaxis(np.moveaxis(x, axis, -1) @ shares, -1, axis)
    return x


def normalized_locally(x):
    sums = sliding_window_view(np.pad(x * x, [(0, 0), (2, 1), (0, 0), (0, 0)]), 4, 1).sum(-1)
    return x / (2 + 0.1 * sums / 4) ** 0.75


@pytest.mark.parametrize(
    ("function", "formula"),
    [
        (F.mish, lambda x: x * np.tanh(np.logaddexp(0, x))),
        (F.elu, lambda x: np.where(x > 0, x, np.expm1(x))),
        (lambda x: F.tanhshrink(x.tile([7, 1, 1, 1])), lambda x: np.tile(x - np.tanh(x), [7, 1, 1, 1])),
        (
            lambda x: F.binary_cross_entropy_with_logits(x, paddle.full_like(x, 0.3), reduction="none"),
            lambda x: np.logaddexp(0, x) - 0.3 * x,
        ),
        (
            lambda x: F.pixel_shuffle(x, 2),
            lambda x: np.einsum("ncijhw->nchiwj", x.reshape(2, 12, 2, 2, 40, 40)).reshape(2, 12, 80, 80),
        ),
        (lambda x: F.pixel_unshuffle(F.pixel_shuffle(x, 4), 4), lambda x: x),
        (lambda x: F.unfold(x, [3, 2], [2, 1], [1, 2, 0, 1], [1, 2]), patches),
        (lambda x: F.interpolate(x, [70, 33], mode="bilinear", align_mode=1), stretched),
        (lambda x: F.local_response_norm(x, 4, 0.1, k=2), normalized_locally),
        (lambda x: F.lp_pool2d(x, 4, 2), lambda x: (x.reshape(2, 48, 20, 2, 20, 2) ** 4).sum((3, 5)) ** 0.25),
        (lambda x: F.avg_pool2d(x, 3, 2, 1), lambda x: np.nanmean(windows(x), (4, 5))),
        (lambda x: F.avg_pool2d(x, 3, 2, 1, exclusive=False), lambda x: np.nansum(windows(x), (4, 5)) / 9),
        (lambda x: F.avg_pool1d(x.flatten(2), 2), lambda x: x.reshape(2, 48, -1, 2).mean(-1)),
        (lambda x: F.bilinear(x[0, 0], x[0, 1], x[1]), lambda x: np.einsum("bm,bn,kmn->bk", *x[0, :2], x[1])),
        (lambda x: F.max_pool1d(x.flatten(2), 4), lambda x: x.reshape(2, 48, -1, 4).max(-1)),
    ],
)
def test_functions_of_images(function, formula):
    check_with_slope(function, formula, IMAGES)


def test_fold_is_the_transpose_of_unfold():
    columns, window = RANDOM.standard_normal(patches(IMAGES).shape), ([3, 2], [2, 1], [1, 2, 0, 1], [1, 2])
    folded = F.fold(x := leaf(columns), [40, 40], *window)
    assert "Linear" in folded.grad_fn.name()
    assert_allclose((folded.numpy() * IMAGES).sum(), (columns * patches(IMAGES)).sum())
    assert_array_equal(paddle.grad(folded.scale_(2), x, leaf(IMAGES.astype("float64")))[0], 2 * patches(IMAGES))
    with pytest.raises(ValueError, match="InvalidArgument"):
        F.fold(x, [44, 40], *window)


def test_a_flat_image_of_bytes_stays_flat():
    flat = paddle.full([1, 3, 30, 30], 225, "uint8")
    assert_array_equal(F.interpolate(flat, [50, 47], mode="bilinear", align_mode=1), 225)


def test_group_norm_with_the_channels_last():
    def formula(x, weight, bias):
        groups = x.reshape(2, -1, 5, 8)
        centered = groups - groups.mean((1, 3), keepdims=True)
        return (centered / np.sqrt(groups.var((1, 3), keepdims=True) + 1e-5)).reshape(x.shape) * weight + bias

    def function(x, weight, bias):
        return F.group_norm(x, 5, weight=weight, bias=bias, data_format="NHWC")

    check_with_slope(function, formula, IMAGES + 20, *IMAGES[0, 0, :2])


@pytest.mark.filterwarnings("ignore:`torch.jit.script`")  # torch's own forward mode calls it.
def test_cosines():
    def formula(x, y):
        return (x * y).sum(1) / np.sqrt((x * x).sum(1) * (y * y).sum(1))

    x, y = IMAGES
    check_with_slope(F.cosine_similarity, formula, x, y)
    with torch.autograd.forward_ad.dual_level():
        dual = paddle.interop.from_torch(torch.autograd.forward_ad.make_dual(*torch.from_numpy(IMAGES)))
        change = torch.autograd.forward_ad.unpack_dual(F.cosine_similarity(dual, paddle.to_tensor(y))._t).tangent
    x, y = IMAGES.astype("float64")
    assert_allclose(change, (formula(x + 1e-6 * y, y) - formula(x - 1e-6 * y, y)) / 2e-6, atol=1e-5)


def test_maxima_without_a_gradient():
    assert_array_equal(F.max_pool2d(paddle.to_tensor(IMAGES), 3, 2, 1), np.nanmax(windows(IMAGES), (4, 5)))


def test_maxima_of_adaptive_windows():
    rows, columns = ([slice(at * 40 // count, -((at + 1) * -40 // count)) for at in range(count)] for count in (7, 9))
    expected = np.array([[IMAGES[:, :, row, column].max((2, 3)) for column in columns] for row in rows])
    assert_array_equal(F.adaptive_max_pool2d(paddle.to_tensor(IMAGES), [7, 9]), expected.transpose(2, 3, 0, 1))


@pytest.mark.parametrize(("reduction", "function"), [("max", np.fmax), ("min", np.fmin)])
def test_extremes_along_many_edges(reduction, function):
    table, (sources, targets) = IMAGES.reshape(300, -1)[:, :64].round(), RANDOM.randint(0, 300, (2, 5000))
    function.at(expected := np.full((310, 64), np.nan), targets, table[sources])
    np.add.at(ties := np.zeros((300, 64)), sources, table[sources] == expected[targets])
    out = paddle.geometric.send_u_recv(x := leaf(table), *map(paddle.to_tensor, (sources, targets)), reduction, 310)
    assert_array_equal(out, np.nan_to_num(expected))
    assert_array_equal(paddle.grad(out, x)[0], ties)


@pytest.mark.parametrize("is_sorted", [False, True])
def test_weighted_sums_along_very_many_edges(is_sorted):
    table, (sources, targets) = IMAGES.reshape(300, -1)[:, :16], RANDOM.randint(0, 300, (2, 40000))
    targets, weights = np.sort(targets * 2) if is_sorted else targets * 2, RANDOM.rand(40000, 1).astype("float32")
    np.add.at(matrix := np.zeros((610, 300)), (targets, sources), weights[:, 0])
    ends = map(paddle.to_tensor, (weights, sources, targets))
    out = paddle.geometric.send_ue_recv(x := leaf(table), *ends, "mul", out_size=610)
    assert_allclose(out, matrix @ table, atol=1e-4)
    assert_allclose(paddle.grad(out, x)[0], matrix.T @ np.ones((610, 16)), rtol=1e-5)


@pytest.mark.parametrize("kernel", [torch_private.paired_dots, lambda *_: None])
def test_dots_with_and_without_the_private_kernel(monkeypatch, kernel):
    monkeypatch.setattr(edges, "paired_dots", kernel)
    (x, table), ids = IMAGES.reshape(2, 300, -1), RANDOM.randint(0, 300, (300, 5))
    x_t, table_t, ids_t = map(torch.from_numpy, (x, table, ids))
    assert_allclose(edges.dots_with_rows(x_t, table_t, ids_t, False), (x[:, None] * table[ids]).sum(2), atol=1e-3)
    with pytest.raises(IndexError):
        edges.dots_with_rows(x_t, table_t, ids_t + 1, False)


@pytest.mark.parametrize(("low", "high"), [(0, 900), (-5, 900), (0, 10**12)])
def test_many_ids_in_the_order_of_their_first_appearance(low, high):
    ids = RANDOM.randint(low, high, 3000)
    values, places, counts = (one.numpy() for one in layers.unique_with_counts(paddle.to_tensor(ids)))
    assert values.tolist() == list(dict.fromkeys(ids.tolist()))
    assert_array_equal(values[places], ids)
    assert_array_equal(counts, np.bincount(places))


@pytest.mark.parametrize("count", [50, 900, 90000])
def test_each_hop_numbers_its_new_nodes_by_their_ids(count):
    row, first = RANDOM.randint(0, count, (count, 8)), RANDOM.permutation(count)[:20]
    given = map(paddle.to_tensor, (row.ravel(), np.arange(count + 1) * 8, first))
    sources, targets, nodes, _ = (one.numpy().ravel() for one in paddle.incubate.graph_khop_sampler(*given, [-1, -1]))
    asked = np.concatenate([first, np.setdiff1d(row[first], first)])
    assert_array_equal(nodes, np.concatenate([asked, np.setdiff1d(row[asked], asked)]))
    assert_array_equal(nodes[sources], row[asked].ravel())
    assert_array_equal(nodes[targets], asked.repeat(8))


def test_weighted_samples_of_many_nodes_follow_the_weights():
    row, bounds, weights = paddle.arange(40), paddle.to_tensor([0, 20, 40]), paddle.to_tensor([1.0, 3.0] * 20)
    paddle.seed(0)
    found, _ = paddle.geometric.weighted_sample_neighbors(row, bounds, weights, paddle.arange(8000) % 2, 1)
    assert_array_equal(found // 20, np.arange(8000) % 2)
    assert_allclose((found.numpy() % 2).mean(), 0.75, atol=0.02)


@pytest.mark.parametrize("scale", [1, 100])
def test_softmax_and_transpose_of_many_entries(scale):
    dense = IMAGES.reshape(3, 128, 400) * scale * (RANDOM.rand(3, 128, 400) < 0.1)
    dense[:, ::9] = 0
    x = paddle.to_tensor(dense).to_sparse_csr()
    assert_array_equal(paddle.sparse.transpose(x, [0, 2, 1]).values(), dense.swapaxes(1, 2)[dense.swapaxes(1, 2) != 0])
    totals = np.logaddexp.reduce(np.where(dense, dense.astype("float64"), -np.inf), 2, keepdims=True)
    expected = np.exp((dense - totals)[dense != 0])
    assert_allclose(paddle.sparse.nn.functional.softmax(x).values(), expected, rtol=1e-4, atol=1e-30)


def test_large_random_boxes_lie_in_their_images():
    images = np.arange(6 * 80 * 90, dtype="float32").reshape(2, 3, 80, 90)
    boxes = layers.random_crop(paddle.to_tensor(images), [60, 50], seed=1).numpy()
    assert_array_equal(boxes - boxes[..., :1, :1], np.broadcast_to(images[0, 0, :60, :50], boxes.shape))
    assert_array_equal(boxes[..., -1, -1] // 7200, [[0, 1, 2], [3, 4, 5]])
    assert len(set((boxes[..., 0, 0] % 7200).flat)) > 1
