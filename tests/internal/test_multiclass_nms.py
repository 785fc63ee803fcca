"""The suppression that saved detectors end in. The values are those of Paddle's multiclass_nms3."""

import numpy as np
import pytest
import torch

import paddle
from paddle_compat._ops.detection import multiclass_nms
from paddle_compat._ops.lod.detection.outputs import _merge_neighbours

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


def overlap(box, others):
    shared = (np.minimum(box[2:], others[..., 2:]) - np.maximum(box[:2], others[..., :2])).clip(0).prod(-1)
    return shared / (np.prod(box[2:] - box[:2]) + (others[..., 2:] - others[..., :2]).prod(-1) - shared)


def crowd(count, seed):
    random = np.random.RandomState(seed)
    near = random.rand(count, 2) * 10
    return random, np.concatenate([near, near + 1 + random.rand(count, 2)], 1).astype("float32")


@pytest.mark.parametrize(
    ("eta", "most", "as_polygons"), [(1, -1, False), (0.99, -1, False), (1, 30, False), (1, 90, True)]
)
def test_classes_of_very_different_sizes(eta, most, as_polygons):
    random, boxes = crowd(600, 0)
    scores = (random.rand(6, 600) ** [[1], [1], [8], [40], [300], [300]]).round(2).astype("float32") - 0.5
    expected = []
    for label, own in enumerate(scores):
        kept, threshold = [], np.float32(0.6 if eta < 1 else 0.3)
        for box in np.argsort(-own, kind="stable")[: (own > -0.4).sum()]:
            if (overlap(boxes[box], boxes[kept]) <= threshold).all():
                kept.append(box)
                threshold *= np.float32(eta if threshold > 0.5 else 1)
        expected += [(label, box) for box in kept]
    best = sorted(sorted(range(len(expected)), key=lambda at: -scores[expected[at]])[: most if most > 0 else None])
    shapes = boxes[:, [0, 1, 2, 1, 2, 3, 0, 3]] if as_polygons else boxes
    given = paddle.to_tensor(shapes[None]), paddle.to_tensor(scores[None]), None
    rows, index, _ = multiclass_nms(*given, -0.4, -1, most, 0.6 if eta < 1 else 0.3, True, eta, -1)
    assert list(zip(rows[:, 0].tolist(), index.flatten().tolist())) == [expected[at] for at in best]


def test_equal_boxes_do_not_decay_the_others():
    boxes, scores = paddle.to_tensor([[BOXES[0], BOXES[0], BOXES[2]]], "float32"), paddle.to_tensor([[[1, 0.75, 0.5]]])
    rows = paddle.vision.ops.matrix_nms(boxes, scores, 0, 0.1, -1, -1, background_label=-1)[0]
    assert rows[:, 1].tolist() == [1, 0.5]


def test_runs_of_neighbours_merge_as_they_would_one_by_one():
    random, boxes = crowd(40, 1)
    boxes = (boxes[0] + np.tile(random.randn(400, 2).cumsum(0) / 5, 2)).astype("float64")
    scores = random.rand(400)
    found, head = (torch.tensor(boxes), torch.tensor(scores)), 0
    _merge_neighbours(*found, 0.4, 0)
    for at in range(1, 400):
        if overlap(boxes[at], boxes[head]) > 0.4:
            boxes[head] = np.average(boxes[[head, at]], 0, scores[[head, at]])
            scores[head], scores[at] = scores[head] + scores[at], -np.inf
        else:
            head = at
    np.testing.assert_allclose(found[1], scores)
    np.testing.assert_allclose(found[0].numpy()[scores > 0], boxes[scores > 0])


@pytest.mark.parametrize("repeats", [1, 8, 150])
@pytest.mark.parametrize("digits", [0, 1, 6])
def test_the_best_few_are_the_best_of_all(repeats, digits):
    """Where the best boxes repeat each other or tie, more of the worse ones have to be judged."""
    random, boxes = crowd(1200 // repeats, 2)
    scores = random.rand(3, 2, 1200).round(digits).astype("float32") + np.float32([[[0.1]], [[-0.95]], [[-9]]])
    scores[0].sort()
    given = paddle.to_tensor(np.tile(boxes.repeat(repeats, 0), (3, 1, 1))), paddle.to_tensor(scores)
    for suppress in (
        lambda most: multiclass_nms(*given, None, 0, -1, most, background_label=-1)[::2],
        lambda most: paddle.vision.ops.matrix_nms(*given, 0, 0, -1, most, background_label=-1)[:2],
    ):
        few, every = (np.split(rows.numpy(), counts.numpy().cumsum()) for rows, counts in map(suppress, (10, -1)))
        for found, rows in zip(few, every):
            np.testing.assert_array_equal(found, rows[np.sort(np.argsort(-rows[:, 1], kind="stable")[:10])])


def test_empty_boxes_suppress_only_those_that_they_touch():
    boxes = paddle.to_tensor([[[1, 1, 1, 3], [5, 1, 5, 3], [1, 2, 1, 4], [0, 0, 6, 6.0]]])
    scores = paddle.to_tensor([[[0.9, 0.8, 0.7, 0.6]]])
    assert multiclass_nms(boxes, scores, None, 0, -1, -1, background_label=-1)[1].flatten().tolist() == [0, 1, 3]
    assert paddle.vision.ops.nms(boxes[0]).tolist() == [0, 1, 2, 3]
