"""Convolutions that run as matrix products give what the sum over their windows gives."""

import numpy as np
import pytest
import torch

import paddle
import paddle.nn.functional as F
from paddle_compat._ops.spatial import _unrolled

pytestmark = pytest.mark.cpu_only("a GPU keeps torch's kernel")


def by_windows(x, weight, gradient, stride, padding, dilation):
    """The result, and the gradients of `x` and `weight`, tap by tap."""
    padded = np.pad(x, [(0, 0), (0, 0), *[(side, side) for side in padding]])
    out, for_x, for_weight = np.zeros(gradient.shape), np.zeros(padded.shape), np.zeros(weight.shape)
    for tap in np.ndindex(weight.shape[2:]):
        spans = zip(tap, dilation, stride, gradient.shape[2:])
        at = (..., *(slice(k * gap, k * gap + (count - 1) * step + 1, step) for k, gap, step, count in spans))
        out += np.einsum("nchw,oc->nohw", padded[at], weight[(..., *tap)], optimize=True)
        for_x[at] += np.einsum("nohw,oc->nchw", gradient, weight[(..., *tap)], optimize=True)
        for_weight[(..., *tap)] = np.einsum("nohw,nchw->oc", gradient, padded[at], optimize=True)
    return out, for_x[..., padding[0] :, padding[1] :][..., : x.shape[2], : x.shape[3]], for_weight


@pytest.mark.parametrize(("has_bias", "is_data"), [(False, False), (True, False), (False, True), (True, True)])
@pytest.mark.parametrize(
    ("shape", "filters", "stride", "padding", "dilation"),
    [
        ((8, 256, 1, 1), (256, 256, 3, 3), [1, 1], [1, 1], [1, 1]),
        ((9, 256, 5, 3), (352, 256, 3, 2), [2, 1], [2, 0], [2, 1]),
        ((1, 64, 21, 16), (8, 64, 1, 1), [1, 1], [0, 0], [1, 1]),
        ((1, 64, 21, 16), (8, 64, 1, 1), [2, 3], [0, 0], [1, 1]),
        ((3, 1, 9, 7), (4, 1, 3, 2), [2, 1], [0, 2], [1, 1]),
        ((17, 1, 9, 7), (4, 1, 3, 2), [2, 1], [0, 2], [1, 1]),
    ],
)
def test_values_and_gradients(shape, filters, stride, padding, dilation, has_bias, is_data, monkeypatch):
    monkeypatch.setattr(_unrolled, "IS_HELD_BACK", False)
    monkeypatch.delattr(torch, "conv2d")
    arrays = [np.random.standard_normal(sizes).astype("float32") for sizes in (shape, filters, filters[:1])]
    x, weight, bias = (paddle.to_tensor(array, stop_gradient=False) for array in arrays)
    x.stop_gradient = is_data
    out = F.conv2d(x, weight, bias if has_bias else None, stride, padding, dilation)
    gradient = np.random.standard_normal(out.shape).astype("float32")
    assert out.is_contiguous()
    out.scale_(1.0).backward(paddle.to_tensor(gradient))
    expected, for_x, for_weight = by_windows(*arrays[:2], gradient, stride, padding, dilation)
    np.testing.assert_allclose(out, expected + has_bias * arrays[2][:, None, None], atol=2e-4)
    if not is_data:
        np.testing.assert_allclose(x.grad, for_x, atol=2e-4)
    np.testing.assert_allclose(weight.grad, for_weight, atol=2e-4)
    if has_bias:
        np.testing.assert_allclose(bias.grad, gradient.sum((0, 2, 3)), atol=2e-4)


def test_a_window_that_does_not_fit_is_refused():
    with pytest.raises(ValueError):
        F.conv2d(paddle.ones([8, 256, 2, 2]), paddle.ones([256, 256, 3, 3]))
