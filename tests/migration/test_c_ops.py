"""The low-level ops that published packages call directly."""

import numpy as np
import pytest

import paddle
from paddle import _C_ops, _legacy_C_ops

X = np.array([[3, -1, 2], [0, 5, 4]], "float32")
BOXES = np.array([[[0, 0, 4, 4], [0, 0, 4, 5], [6, 6, 8, 8]]], "float32")
SCORES = np.array([[[0.9, 0.8, 0.7]]], "float32")


def test_arguments_go_by_position():
    x = paddle.to_tensor(X)
    np.testing.assert_array_equal(_C_ops.matmul(x, x, False, True), X @ X.T)
    np.testing.assert_array_equal(_C_ops.scale(x, 2.0, 1.0, False), 2 * (X + 1))
    np.testing.assert_array_equal(_C_ops.sum(x, [], None, False), X.sum())
    np.testing.assert_array_equal(_C_ops.slice(x, [1], [1], [2], [1], [1]), X[:, 1])
    np.testing.assert_array_equal(_C_ops.full([2], 3, paddle.int32, paddle.CPUPlace()), [3, 3])
    values, order = _C_ops.argsort(x, -1, True, False)
    assert (values.tolist(), order.tolist()) == ([[3, 2, -1], [5, 4, 0]], [[0, 2, 1], [1, 2, 0]])


def test_results_come_in_paddles_number():
    x, zeros, ones = paddle.to_tensor(X), paddle.zeros([3]), paddle.ones([3])
    out, *others = _C_ops.batch_norm(x, ones, ones * 4, ones, zeros, True, 0.9, 0.0, "NCHW", True, False)
    np.testing.assert_allclose(out, (X - 1) / 2)
    assert len(others) == 5
    softmax, loss = _C_ops.cross_entropy_with_softmax(x, paddle.to_tensor([[0], [1]]), False, True, True, -100, -1)
    np.testing.assert_allclose(softmax, np.exp(X) / np.exp(X).sum(1, keepdims=True), rtol=1e-5)
    np.testing.assert_allclose(loss, -np.log(softmax.numpy()[[0, 1], [0, 1]])[:, None], rtol=1e-5)


def test_a_trailing_underscore_writes_in_place():
    x = paddle.to_tensor(X)
    assert _C_ops.relu_(x) is x
    np.testing.assert_array_equal(x, np.maximum(X, 0))


def test_gradients_flow():
    x = paddle.to_tensor(X, stop_gradient=False)
    _C_ops.multiply(x, x).sum().backward()
    np.testing.assert_array_equal(x.grad, 2 * X)


@pytest.mark.old_code
def test_legacy_ops_take_attributes_by_name():
    boxes, scores = paddle.to_tensor(BOXES), paddle.to_tensor(SCORES)
    settings = ("background_label", -1, "score_threshold", 0.1, "nms_top_k", 9, "keep_top_k", 9, "nms_threshold", 0.5)
    out, index, counts = _legacy_C_ops.multiclass_nms3(boxes, scores, None, *settings)
    np.testing.assert_allclose(out, [[0, 0.9, 0, 0, 4, 4], [0, 0.7, 6, 6, 8, 8]])
    assert (index.tolist(), counts.tolist()) == ([[0], [2]], [2])


def test_an_unknown_op_is_no_attribute():
    assert not hasattr(_C_ops, "no_such_op")


def test_legacy_ops_take_attributes_by_name_and_write_the_last_tensors():
    x, out = paddle.to_tensor(X), paddle.base.framework._create_tensor()
    _legacy_C_ops.matmul(x, x, out, "transpose_X", False, "transpose_Y", True, "alpha", 2.0)
    np.testing.assert_array_equal(out, 2 * X @ X.T)
    assert _legacy_C_ops.reshape2(x, None, "shape", [3, 2])[0].tolist() == X.reshape(3, 2).tolist()


@pytest.mark.old_code
def test_older_releases_had_the_legacy_ops_under_other_names():
    x, boxes = paddle.to_tensor(X), paddle.to_tensor(BOXES[0])
    np.testing.assert_array_equal(_C_ops.scale(x, "scale", 2.0, "bias", 1.0), 2 * X + 1)
    np.testing.assert_array_equal(_C_ops.elementwise_add(x, x[:, 0], "axis", 0), X + X[:, :1])
    overlaps = paddle.fluid.core.ops.iou_similarity(boxes[:1], boxes, "box_normalized", True)
    np.testing.assert_allclose(overlaps, [[1, 0.8, 0]])
    assert paddle.fluid.core.ops.bipartite_match(overlaps, "match_type", None)[0].tolist() == [[0, -1, -1]]
    assert [part.tolist() for part in _C_ops.split(x, 2, "num", 2, "axis", 0)] == X[:, None].tolist()


@pytest.mark.known_difference("the message is our own")
def test_a_legacy_op_refuses_an_attribute_that_has_no_name():
    for call in (lambda x: _legacy_C_ops.softmax(x, 0), lambda x: _legacy_C_ops.reshape2(x, [3, 2])):
        with pytest.raises(ValueError, match="pairs of attribute name and value"):
            call(paddle.to_tensor(X))
