"""Large products give the same values and derivatives on oneDNN, whichever CPU the tests run on."""

import numpy as np
import pytest
import torch

import paddle
from paddle_compat._core.torch_private import onednn
from paddle_compat._ops.linear import _large_products

pytestmark = pytest.mark.skipif(not onednn.is_usable(), reason="this torch has no oneDNN")
RANDOM = np.random.RandomState(0)
X, W, B, G = (RANDOM.standard_normal(shape) for shape in ([4, 64, 160], [160, 256], [256], [4, 64, 256]))


@pytest.fixture(autouse=True)
def on_onednn(monkeypatch):
    monkeypatch.setattr(_large_products, "IS_HELD_BACK", True)
    paddle.set_device("cpu")


def leaves(*arrays):
    return [paddle.to_tensor(array, "float32", stop_gradient=False) for array in arrays]


def check(found, expected):
    np.testing.assert_allclose(np.array(found), expected, atol=1e-5 * np.abs(expected).max())


def test_values_and_gradients_survive_a_write_to_the_result():
    x, w, b = leaves(X, W, B)
    out = paddle.nn.functional.linear(x, w, b)
    assert "_Product" in out.grad_fn.name()
    check(out, X @ W + B)
    out.scale_(2.0).backward(paddle.to_tensor(G, "float32"))
    check(x.grad, 2 * G @ W.T)
    check(w.grad, 2 * np.einsum("abk,abn->kn", X, G))
    check(b.grad, 2 * G.sum((0, 1)))


def test_strided_operands_and_second_derivatives():
    x, w = leaves(np.repeat(X, 2, -1), W.T)
    (slope,) = paddle.grad(paddle.matmul(x[..., ::2], w, transpose_y=True).sum(), w, create_graph=True)
    check(slope, np.tile(X.sum((0, 1)), (256, 1)))
    check(paddle.grad((slope * w).sum(), x)[0][..., ::2], np.broadcast_to(W.sum(1), X.shape))


@pytest.mark.filterwarnings("ignore:.*torch.jit.script")
def test_forward_derivatives_and_transforms():
    x, w = (torch.tensor(one, dtype=torch.float32) for one in (X, W))
    with torch.autograd.forward_ad.dual_level():
        out = _large_products.product(torch.autograd.forward_ad.make_dual(x, x * 3), w)
        check(torch.autograd.forward_ad.unpack_dual(out).tangent.numpy(), 3 * X @ W)
    check(torch.func.vmap(_large_products.product, (0, None))(x[None], w)[0].numpy(), X @ W)
