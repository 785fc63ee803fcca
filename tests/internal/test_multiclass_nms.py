"""The suppression that saved detectors end in. The values are those of Paddle's multiclass_nms3."""

import pytest

import paddle
from paddle_compat._ops.detection import multiclass_nms

BOXES = [[0, 0, 4, 4], [1, 1, 4, 4.0], [5, 5, 9, 9], [0, 0, 4, 5], [20, 20, 21, 21]]
SCORES = [[0.1, 0.9, 0.5, 0.9, 0.3], [0.8, 0.2, 0.6, 0.7, 0.1], [0.3, 0.4, 0.5, 0.45, 0.9]]


@pytest.mark.parametrize(
    ("threshold", "most", "background", "labels", "positions"),
    [(0.2, -1, 0, [1, 1, 2, 2, 2], [0, 2, 4, 2, 3]), (0.2, 4, -1, [0, 1, 1, 2], [1, 0, 2, 4]), (2.0, 4, -1, [], [])],
)
def test_shared_boxes(threshold, most, background, labels, positions):
    inputs = paddle.to_tensor([BOXES]), paddle.to_tensor([SCORES]), None
    rows, index, counts = multiclass_nms(*inputs, threshold, -1, most, background_label=background)
    assert (index.flatten().tolist(), counts.tolist()) == (positions, [len(labels)])
    wanted = [[label, SCORES[label][box], *BOXES[box]] for label, box in zip(labels, positions)]
    assert rows.flatten().tolist() == pytest.approx([number for row in wanted for number in row])


def test_boxes_for_each_class():
    boxes, scores = paddle.to_tensor(BOXES)[:, None].tile([1, 3, 1]), paddle.to_tensor(SCORES).T
    _, index, counts = multiclass_nms(boxes, scores, paddle.to_tensor([2, 3], "int32"), 0.2, -1, 4, background_label=-1)
    assert (index.flatten().tolist(), counts.tolist()) == ([3, 1, 5, 9, 7, 10, 14], [3, 4])


@pytest.mark.parametrize(("threshold", "kept"), [(0.49, [0]), (0.51, [0, 1])])
def test_a_diamond_covers_half_of_its_square(threshold, kept):
    polygons = paddle.to_tensor([[[0, 0, 2, 0, 2, 2, 0, 2], [1, 0, 0, 1, 1, 2, 2, 1.0]]])
    _, index, _ = multiclass_nms(
        polygons, paddle.to_tensor([[[0.9, 0.8]]]), None, 0, -1, -1, threshold, background_label=-1
    )
    assert index.flatten().tolist() == kept
