"""The ways that detection kernels take for large CPU tensors agree with those for a few boxes at a time."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import paddle
from paddle.vision import ops
from paddle_compat._ops import _large
from paddle_compat._ops.lod.detection.matching import greedy_pairs

RANDOM = np.random.RandomState(0)


@pytest.fixture(autouse=True)
def on_the_cpu():
    paddle.set_device("cpu")


def boxes(count, side):
    near = RANDOM.uniform(-0.2, 1.1, (count, 2)) * side
    return paddle.to_tensor(np.concatenate([near, near + RANDOM.uniform(0.02, 0.3, (count, 2)) * side], 1))


def leaf(*shape):
    return paddle.to_tensor(RANDOM.standard_normal(shape).round(1), stop_gradient=False)


def with_both_ways(monkeypatch, function, *inputs):
    def outcome():
        out = function()
        return [out, *paddle.grad(out.sin(), inputs)]

    large = outcome()
    monkeypatch.setattr(_large.is_large, "__code__", (lambda x, least=0: False).__code__)
    for found, expected in zip(large, outcome(), strict=True):
        assert_allclose(found, expected, atol=1e-10)


@pytest.mark.parametrize(
    ("pool", "count"),
    [
        (ops.roi_align, 900),
        (lambda *given: ops.roi_align(*given, 1.0, 2), 900),
        (ops.roi_pool, 90),
        (ops.psroi_pool, 9),
    ],
)
def test_pooled_regions(monkeypatch, pool, count):
    x, rois, counts = leaf(2, 24, 25, 30), boxes(count, 30), paddle.to_tensor([count - 4, 4], "int32")
    with_both_ways(monkeypatch, lambda: pool(x, rois, counts, (3, 4)), x)


def test_a_deformable_convolution_of_many_taps(monkeypatch):
    x, offset, mask, weight = inputs = leaf(1, 4, 30, 40), leaf(1, 36, 30, 40), leaf(1, 18, 30, 40), leaf(2, 4, 3, 3)
    options = {"padding": 1, "deformable_groups": 2, "mask": mask}
    with_both_ways(monkeypatch, lambda: ops.deform_conv2d(x, offset, weight, **options), *inputs)


@pytest.mark.parametrize("axis", [0, 1])
def test_many_codes_decode_to_their_boxes(axis):
    priors, targets, spreads = boxes(500, 100), boxes(300, 100), paddle.to_tensor(RANDOM.rand(500, 4) + 0.1)
    codes = ops.box_coder(priors, spreads, targets)
    assert_array_equal(codes[-3:], ops.box_coder(priors, spreads, targets[-3:]))
    order = [axis, 1 - axis, 2]
    found = ops.box_coder(priors, spreads, codes.transpose(order), "decode_center_size", axis=axis).transpose(order)
    assert_allclose(found, targets[:, None].expand([300, 500, 4]), atol=1e-10)


@pytest.mark.parametrize("shape", [(6, 30), (30, 6), (12, 12)])
def test_pairs_form_as_they_would_one_by_one(shape):
    tables = RANDOM.rand(20, *shape).round(1) ** 4
    for left, found in zip(tables, greedy_pairs(paddle.to_tensor(tables)._t.clone(), 0.1)):
        expected = [-1] * shape[1]
        while left.max() >= 0.1:
            row, column = np.unravel_index(left.argmax(), shape)
            expected[column], left[row], left[:, column] = row, 0, 0
        assert found.tolist() == expected


def test_proposals_come_from_the_first_of_the_best_anchors():
    scores = RANDOM.standard_normal((2, 1, 3000, 1)).round(1).astype("float32")
    anchors = np.arange(3000, dtype="float32")[:, None] * 2 + np.float32([0, 0, 1, 1])
    given = scores, np.zeros((2, 4, 3000, 1), "float32"), np.full((2, 2), 9e3, "float32"), anchors, anchors
    found = ops.generate_proposals(*map(paddle.to_tensor, given), 1400, 1400)[0]
    assert_array_equal(found, anchors[np.argsort(-scores[:, 0, :, 0], kind="stable")[:, :1400].ravel()])
