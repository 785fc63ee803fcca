"""`paddle.compat`: torch's spellings."""

import numpy as np
import pytest

import paddle
from paddle import compat
from paddle import to_tensor as T
from paddle.compat.nn import functional as F

X = [[1.0, 2.0], [1.0, 5.0], [3.0, 2.0]]


def test_results_have_torchs_form():
    x = T(X)
    assert compat.max(x, 0).indices.tolist() == [2, 1]
    assert compat.min(x, dim=1, keepdim=True).values.tolist() == [[1], [1], [2]]
    assert compat.max(x, other=x * 0 + 2).tolist() == [[2, 2], [2, 5], [3, 2]]
    assert compat.sort(T([1.0, 2.0, 1.0]), descending=True).indices.tolist() == [1, 0, 2]
    assert compat.median(T([1, 2])).item() == 1
    assert compat.nanmedian(T([[1, np.nan, 4], [np.nan] * 3]), 1).indices.tolist() == [0, 0]
    assert compat.slogdet(x[:2]).logabsdet.item() == pytest.approx(np.log(3))
    assert [part.shape[0] for part in paddle.functional.split(x, 2)] == [2, 1]
    assert [part.tolist() for part in compat.unique(T([3, 1, 3]), return_counts=True)] == [[1, 3], [1, 2]]
    assert (compat.equal(T([1]), T([1.0])), compat.equal(T([1]), T([[1]]))) == (True, False)


def test_ties_share_the_gradient_only_without_a_dim():
    x, y = (T([1.0, 3.0, 3.0], stop_gradient=False) for _ in range(2))
    (compat.max(x) + compat.max(y, 0).values).backward()
    assert (x.grad.tolist(), y.grad.tolist()) == ([0, 0.5, 0.5], [0, 1, 0])


@pytest.mark.parametrize("options", [{"axis": 0}, {"keepdim": True}, {"dim": None}])
def test_paddles_keywords_are_refused(options):
    with pytest.raises(TypeError, match=r"paddle\.compat\.max"):
        compat.max(T(X), **options)


def test_seed_returns_what_repeats_the_draws():
    number, drawn = compat.seed(), paddle.rand([3]).tolist()
    paddle.seed(number)
    assert paddle.rand([3]).tolist() == drawn


def test_functions_and_layers():
    x = T(X)
    assert F.pad(x, [1, 0, 0, 0], value=9)[0].tolist() == [9, 1, 2]
    assert F.pad(x[None, None], [1, 0], "replicate")[0, 0, 0].tolist() == [1, 1, 2]
    assert compat.nn.AvgPool1D(2, padding=1)(paddle.ones([1, 1, 3])).tolist() == [[[0.5, 1]]]
    assert compat.nn.Unfold(2, 1, 0, 2)(paddle.ones([1, 1, 4, 4])).shape == [1, 4, 4]
    layer = compat.nn.Linear(2, 4)
    np.testing.assert_allclose(layer(x).numpy(), X @ layer.weight.numpy().T + layer.bias.numpy(), atol=1e-5)


@pytest.mark.parametrize("need_weights", [True, False])
def test_attention_hides_padded_keys(need_weights):
    layer, x = compat.nn.MultiheadAttention(4, 2, batch_first=True), paddle.randn([1, 3, 4])
    assert list(layer.state_dict()) == ["in_proj_weight", "in_proj_bias", "out_proj.weight", "out_proj.bias"]
    out, weights = layer(x, x, x, T([[False, False, True]]), need_weights)
    np.testing.assert_allclose(out.numpy(), layer(x, x[:, :2], x[:, :2])[0].numpy(), atol=1e-5)
    assert (weights is not None) == need_weights


@pytest.mark.known_difference
def test_torch_cannot_be_replaced():
    with pytest.raises(NotImplementedError, match="real torch"):
        paddle.enable_compat()
    paddle.disable_compat()
