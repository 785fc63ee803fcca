"""Ops whose types have outputs that a call may leave unset, and norms at any rank and batch size."""

import numpy as np
import pytest

import paddle
from paddle.incubate.nn import functional as fused
from paddle.static import InputSpec

X = np.random.RandomState(0).randn(3, 2, 2, 4).astype("float32")
ROOTS = np.sqrt((X**2).mean(-1, keepdims=True) + 1e-5)
NORMED, INVERSES = X / ROOTS, 1 / ROOTS[..., 0]


def reloaded(function, folder):
    paddle.jit.save(function, str(folder / "model"), [InputSpec([None, *X.shape[1:]])])
    return paddle.utils.flatten(paddle.jit.load(str(folder / "model"))(paddle.to_tensor(X)))


@pytest.mark.parametrize(
    ("norm", "shape"),
    [
        (lambda x, scale: paddle.nn.functional.rms_norm(x, [4], scale), [12]),
        (fused.fused_rms_norm_ext, [12]),
        (fused.fast_rms_norm, [3, 2, 2]),
        (lambda x, scale: fused.fused_rms_norm(x, scale, None, 1e-5, 3)[::2], [3, 2, 2]),
    ],
)
def test_an_rms_norm_is_saved_with_its_statistics(norm, shape, tmp_path):
    out, inverses = reloaded(lambda x: norm(x, paddle.full([4], 2.0)), tmp_path)
    np.testing.assert_allclose(out.numpy(), 2 * NORMED, rtol=1e-5)
    np.testing.assert_allclose(inverses.numpy(), INVERSES.reshape(shape), rtol=1e-5)


def test_the_statistics_of_a_layer_norm_without_a_residual_keep_their_places(tmp_path):
    mean, variance = reloaded(lambda x: fused.fused_layer_norm(x, paddle.ones([4]), None, 1e-5, 1.0, 3)[2:], tmp_path)
    np.testing.assert_allclose(mean.numpy(), X.mean(-1).ravel(), rtol=1e-5)
    np.testing.assert_allclose(variance.numpy(), X.var(-1).ravel(), rtol=1e-5)


def test_values_are_rotated_without_keys(tmp_path):
    queries, values = reloaded(lambda x: fused.fused_rotary_position_embedding(x, None, 2 * x)[::2], tmp_path)
    np.testing.assert_allclose(values.numpy(), 2 * queries.numpy(), rtol=1e-5)
    np.testing.assert_allclose(queries.numpy()[:, 0], X[:, 0], rtol=1e-5)  # The first position has the angle 0.


def test_the_kind_of_norm_counts_only_with_a_limit(tmp_path):
    def rows(x, **options):
        return paddle.nn.functional.embedding((x > 0).astype("int64"), paddle.to_tensor([[3.0], [5.0]]), **options)

    [found] = reloaded(lambda x: rows(x, norm_type=1.0), tmp_path)
    np.testing.assert_array_equal(found.numpy()[..., 0], np.where(X > 0, 5, 3))
    with pytest.raises(NotImplementedError, match="max_norm"):
        reloaded(lambda x: rows(x, max_norm=1.0, norm_type=1.0), tmp_path)


def test_saved_messages_of_vectors_keep_their_shape(tmp_path):
    def messages(x):
        return paddle.geometric.send_uv(
            x[:, 0, 0, 0], x[:, 0, 0, 1], paddle.to_tensor([0, 2]), paddle.to_tensor([1, 1])
        )

    (saved,), eager = reloaded(messages, tmp_path), messages(paddle.to_tensor(X))
    assert saved.shape == eager.shape
    np.testing.assert_allclose(saved.numpy().ravel(), X[[0, 2], 0, 0, 0] + X[1, 0, 0, 1])
