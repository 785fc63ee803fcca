"""Linear maps, embeddings, dropout, distances and labels."""

import numpy as np
import pytest

import paddle
import paddle.nn.functional as F
from paddle import nn

T = paddle.to_tensor


@pytest.mark.parametrize("batch", [[], [4], [2, 4]])
def test_linear_stores_in_by_out(batch):
    layer, x = nn.Linear(3, 3, bias_attr=nn.initializer.Normal()), np.random.rand(*batch, 3).astype("float32")
    y = layer(T(x))
    np.testing.assert_allclose(y.numpy(), x @ layer.weight.numpy() + layer.bias.numpy(), atol=1e-6)
    y.scale_(2).sum().backward()
    np.testing.assert_allclose(layer.weight.grad.numpy()[:, 0], 2 * x.reshape(-1, 3).sum(0), rtol=1e-5)


def test_bilinear():
    layer = nn.Bilinear(2, 3, 4, bias_attr=nn.initializer.Normal())
    a, b = paddle.rand([5, 2]), paddle.rand([5, 3])
    expected = np.einsum("ni,oij,nj->no", a.numpy(), layer.weight.numpy(), b.numpy()) + layer.bias.numpy()
    np.testing.assert_allclose(layer(a, b).numpy(), expected, atol=1e-6)


def test_the_padding_row_reads_as_zeros_and_gets_no_gradient():
    layer = nn.Embedding(3, 1, padding_idx=-1)
    assert layer.weight[2].item() == 0
    layer.weight.set_value(np.array([[1], [2], [3]], "float32"))
    y = layer(T([2, 0, 0]))
    y.sum().backward()
    assert (y.flatten().tolist(), layer.weight.grad.flatten().tolist()) == ([0, 1, 1], [2, 0, 0])


def test_max_norm_shrinks_the_rows_that_are_read():
    weight = T([[3.0, 4], [0.3, 0.4], [6, 8]], stop_gradient=False)
    F.embedding(T([0, 1, 0]), weight, max_norm=1.0, scale_grad_by_freq=True).sum().backward()
    np.testing.assert_allclose(weight.numpy(), [[0.6, 0.8], [0.3, 0.4], [6, 8]], rtol=1e-5)
    assert weight.grad[:, 0].tolist() == [1, 1, 0]


@pytest.mark.parametrize("call", [lambda: F.embedding(T([2]), paddle.ones([2, 2])), lambda: F.one_hot(T([2]), 2)])
def test_an_index_past_the_end_is_refused(call):
    if paddle.get_device() != "cpu":
        pytest.skip("a GPU reports a bad index later, and cannot go on")
    with pytest.raises(ValueError, match="InvalidArgument"):
        call()


@pytest.mark.parametrize(("mode", "kept", "inferred"), [("upscale_in_train", 4, 1), ("downscale_in_infer", 1, 0.25)])
def test_dropout_modes(mode, kept, inferred):
    layer, x = nn.Dropout(0.75, mode=mode), paddle.ones([4000]).reshape([-1, 2])
    x.stop_gradient = False
    y = layer(x)
    y.sum().backward()
    assert np.unique(y.numpy()).tolist() == [0, kept]
    assert (y.numpy() == 0).mean() == pytest.approx(0.75, abs=0.03)
    np.testing.assert_array_equal(x.grad.numpy(), y.numpy())
    assert np.unique(layer.eval()(x).numpy()).tolist() == [inferred]


@pytest.mark.parametrize(
    ("drop", "rank", "varying"),
    [
        (lambda x: F.dropout(x, axis=[0, 2]), 3, {0, 2}),
        (F.dropout1d, 3, {1}),
        (lambda x: nn.Dropout2D(data_format="NHWC")(x), 4, {0, 3}),
        (lambda x: nn.Dropout3D()(x), 5, {0, 1}),
        (lambda x: nn.FeatureAlphaDropout()(x), 3, {0, 1}),
    ],
)
def test_dropout_of_slices(drop, rank, varying):
    y = drop(paddle.ones([20, 20, 6, 6, 2][:rank])).numpy()
    assert {axis for axis in range(rank) if np.ptp(y, axis).any()} == varying


@pytest.mark.parametrize("p", [0.001, 0.01, 0.1, 0.5, 0.99])
def test_dropout_of_many_elements_drops_each_by_itself(p):
    x = paddle.ones([301, 1001])
    x.stop_gradient = False
    y = F.dropout(x, p)
    y.sum().backward()
    dropped = (y.numpy() == 0).ravel()
    np.testing.assert_array_equal(x.grad.numpy(), y.numpy())
    assert y.max().item() == pytest.approx(1 / (1 - p), rel=1e-5)
    for start in range(4):
        assert dropped[start::4].mean() == pytest.approx(p, abs=5 * (4 * p * (1 - p) / dropped.size) ** 0.5)
    assert abs(np.corrcoef(dropped[1:], dropped[:-1])[0, 1]) < 0.02


def test_dropout_removes_infinities_and_can_work_in_place():
    assert set(F.dropout(paddle.full([100], np.inf, "float32").cpu()).tolist()) == {0, np.inf}
    x = paddle.ones([100])
    assert F.dropout(x, 0.0) is x
    assert F.dropout(x, inplace=True) is x
    assert set(x.tolist()) == {0, 2}


def test_alpha_dropout_keeps_mean_and_variance():
    y = nn.AlphaDropout(0.3)(paddle.randn([20000])).numpy()
    assert (y.mean(), y.std()) == pytest.approx((0, 1), abs=0.03)


@pytest.mark.old_code
def test_arguments_in_the_positions_of_paddle_2():
    x = paddle.ones([2, 2])
    assert F.dropout(x, 0.25, None, False, "downscale_in_infer").max().item() == 0.75
    assert nn.Dropout(0.25, None, "downscale_in_infer").eval()(x).max().item() == 0.75
    assert nn.Embedding(2, 1, None, True, nn.initializer.Constant(5.0))(T([0])).item() == 5
    assert F.embedding(T([0]), x * 5, None, True).max().item() == 5


@pytest.mark.parametrize("p", [1, 2, 3, np.inf])
def test_norms_and_distances(p):
    a, b = np.random.randn(2, 3, 4)
    np.testing.assert_allclose(F.normalize(T(a), p, 0).numpy(), a / np.linalg.norm(a, p, 0), rtol=1e-6)
    np.testing.assert_allclose(nn.PairwiseDistance(p, 0.5)(T(a), T(b)).numpy(), np.linalg.norm(a - b + 0.5, p, -1))


def test_cosine_similarity_broadcasts_and_floors_the_product():
    assert F.cosine_similarity(T([[2.0]]), T([[3.0, 3.0]])).item() == pytest.approx(1)
    assert nn.CosineSimilarity(eps=0.1)(T([[0.1, 0.1]]), T([[0.1, 0.2]])).item() == pytest.approx(0.3)


def test_labels():
    hot = F.one_hot(T([0, 3]))
    assert (hot.dtype, hot.tolist()) == (paddle.float32, [[1, 0, 0, 0], [0, 0, 0, 1]])
    assert F.label_smooth(hot, epsilon=0.5)[0].tolist() == [0.625, 0.125, 0.125, 0.125]
    assert F.label_smooth(hot, T([[0.0, 1, 0, 0]]), 0.5)[0].tolist() == [0.5, 0.5, 0, 0]
    assert F.sequence_mask(T([1, 2])).tolist() == [[1, 0], [1, 1]]
    assert F.sequence_mask(T([1]), 3, "bool").tolist() == [[True, False, False]]


def test_class_center_sample_keeps_every_class_that_occurs():
    renumbered, classes = F.class_center_sample(T([5, 1, 5]), 8, 4)
    assert (renumbered.tolist(), classes.tolist()[:2], len(set(classes.tolist()))) == ([1, 0, 1], [1, 5], 4)


def test_shape_layers():
    x = paddle.ones([2, 3, 4])
    assert nn.Identity(1, any_keyword=2)(x) is x
    assert nn.Unflatten(1, [2, -1])(nn.Flatten()(x)).shape == [2, 2, 6]
