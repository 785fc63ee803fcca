"""Detection ops, against plain loops and values from Paddle."""

import io

import numpy as np
import pytest
from PIL import Image

import paddle
from paddle.vision import ops

T = paddle.to_tensor
BOXES = [[0, 0, 4, 4], [1, 1, 4, 4.0], [5, 5, 9, 9], [0, 0, 4, 5], [20, 20, 21, 21]]
SCORES = [0.1, 0.9, 0.5, 0.8, 0.3]


def close(got, wanted):
    np.testing.assert_allclose(got.numpy(), wanted, rtol=1e-5, atol=1e-5)


def greedy(boxes, threshold):
    kept = []
    for number, box in enumerate(boxes):
        others = boxes[kept]
        shared = (np.minimum(box[2:], others[:, 2:]) - np.maximum(box[:2], others[:, :2])).clip(0).prod(1)
        union = (box[2:] - box[:2]).prod() + (others[:, 2:] - others[:, :2]).prod(1) - shared
        if (shared / union <= threshold).all():
            kept.append(number)
    return kept


@pytest.mark.parametrize("count", [1, 40, 700])
def test_nms_is_greedy(count):
    near = np.random.uniform(0, 30, (count, 2))
    boxes = np.hstack([near, near + np.random.uniform(1, 9, (count, 2))])
    scores = np.random.rand(count)
    order = np.argsort(-scores)
    assert ops.nms(T(boxes), 0.4).tolist() == greedy(boxes, 0.4)
    assert ops.nms(T(boxes), 0.4, T(scores)).tolist() == order[greedy(boxes[order], 0.4)].tolist()


def test_nms_of_a_chain_keeps_every_other_box():
    boxes = np.array([[x, 0, x + 3, 1] for x in range(300)], "float32")
    assert ops.nms(T(boxes)).tolist() == list(range(0, 300, 2))


def test_nms_by_category():
    arguments = T(BOXES), 0.3, T(SCORES), T([0, 1, 0, 1, 2])
    assert ops.nms(*arguments, [0, 1]).tolist() == [1, 2, 0]
    assert ops.nms(*arguments, [0, 1, 2], top_k=2).tolist() == [1, 2]
    assert ops.nms(*arguments[:3], top_k=1).tolist() == [1, 2, 4]
    with pytest.raises(AssertionError):
        ops.nms(*arguments)


def test_matrix_nms_lowers_overlapped_scores():
    scores = T([[SCORES, [0.3, 0.4, 0.5, 0.45, 0.9]]])
    rows, counts, positions = ops.matrix_nms(T([BOXES]), scores, 0.2, 0.2, -1, -1, return_index=True)
    close(rows[:, :2], [[1, 0.9], [1, 0.5], [1, 0.45], [1, 0.4 * (1 - 9 / 20)]])
    assert (counts.tolist(), positions.tolist()) == ([4], [[4], [2], [3], [1]])
    assert ops.matrix_nms(T([BOXES]), scores, 2.0, 0.2, -1, -1)[0].shape == [0, 6]


@pytest.mark.parametrize(
    ("layer", "wanted"), [(ops.RoIAlign, [13.5, 18, 56.25, 17.5, 0]), (ops.RoIPool, [36, 36, 63, 44, 0])]
)
def test_pooling_of_a_ramp(layer, wanted):
    x = paddle.arange(64.0).reshape([1, 1, 8, 8])
    close(layer(1)(x, T(BOXES), T([5], "int32")).flatten(), wanted)


def test_roi_align_of_whole_images_is_average_pooling():
    x = T(np.random.rand(2, 3, 4, 6), "float32", stop_gradient=False)
    out = ops.roi_align(x, T([[0, 0, 12.0, 8]] * 2), T([1, 1], "int32"), (2, 3), 0.5)
    close(out, x.numpy().reshape(2, 3, 2, 2, 3, 2).mean((3, 5)))
    out.sum().backward()
    close(x.grad, np.full(x.shape, 0.25))


@pytest.mark.known_difference("Paddle's CPU backward widens the box to one pixel")
def test_roi_align_gradient_of_a_tiny_box():
    x = T(np.zeros((1, 1, 1, 3)), "float32", stop_gradient=False)
    ops.roi_align(x, T([[1, 0, 1.5, 1]]), T([1], "int32"), 1).backward()
    close(x.grad.flatten(), [0.25, 0.75, 0])


@pytest.mark.known_difference("Paddle crashes")
def test_counts_must_add_up():
    with pytest.raises(ValueError, match="add up to 4"):
        ops.roi_align(paddle.ones([1, 1, 8, 8]), T(BOXES), T([4], "int32"), 1)


def test_psroi_pool_reads_a_channel_for_each_bin():
    x = np.random.rand(1, 8, 4, 4).astype("float32")
    out = ops.PSRoIPool(2)(T(x), T([[0, 0, 3.0, 3]]), T([1], "int32"))
    close(out[0], np.einsum("cyxyx->cyx", x.reshape(2, 2, 2, 2, 2, 2, 2).mean((4, 6))))


def test_deformable_convolution_with_whole_offsets_is_a_shifted_one():
    layer = ops.DeformConv2D(4, 6, (2, 3), stride=2, groups=2, deformable_groups=2)
    x = np.random.rand(2, 4, 6, 7).astype("float32")
    offset = np.zeros((2, 24, 3, 3), "float32")
    offset[:, 1::2] = 1
    shifted = T(np.pad(x[..., 1:], [(0, 0)] * 3 + [(0, 1)]) * 0.5)
    wanted = paddle.nn.functional.conv2d(shifted, layer.weight, layer.bias, 2, groups=2)
    close(layer(T(x), T(offset), paddle.full([2, 12, 3, 3], 0.5)), wanted.numpy())


def test_gradient_of_a_zero_offset_looks_forwards():
    x = T([[[[1.0, 4, 9]]]], stop_gradient=False)
    offset = T(np.zeros((1, 2, 1, 3)), "float32", stop_gradient=False)
    ops.deform_conv2d(x, offset, paddle.ones([1, 1, 1, 1])).sum().backward()
    close(offset.grad[0, :, 0], [[-1, -4, -9], [3, 5, -9]])


def test_yolo_box():
    boxes, scores = ops.yolo_box(paddle.zeros([1, 6, 1, 1]), T([[8, 16]], "int32"), [2, 3], 1, 0.1, 8)
    close(boxes, [[[6, 2.5, 10, 5.5]]])
    close(scores, [[[0.25]]])


def test_yolo_loss_of_one_box():
    x = T(np.zeros((1, 7, 2, 2)), "float32", stop_gradient=False)
    truth = T([[[0.3, 0.8, 0.5, 0.25], [0, 0, 0, 0]]])
    loss = ops.yolo_loss(x, truth, T([[1, 0]], "int32"), [4, 4], [0], 2, 0.99, 8, use_label_smooth=False)
    close(loss, [np.log(2) * (3 * 1.875 + 2 + 4)])
    loss.backward()
    close(x.grad[0, 4], [[0.5, 0.5], [-0.5, 0.5]])


def test_prior_box():
    boxes, variances = ops.prior_box(
        paddle.ones([1, 1, 1, 1]), paddle.ones([1, 3, 8, 8]), [2.0], [8.0], [4.0], flip=True
    )
    close(boxes[0, 0] * 8, [[3, 3, 5, 5], [2, 3.5, 6, 4.5], [3.5, 2, 4.5, 6], [2, 2, 6, 6]])
    close(variances[0, 0], [[0.1, 0.1, 0.2, 0.2]] * 4)


def test_decoding_undoes_encoding():
    priors, variances = T(BOXES[:2]), [0.1, 0.1, 0.2, 0.2]
    codes = ops.box_coder(priors, variances, T(BOXES[2:], "float32"))
    close(codes[0, 0], [12.5, 12.5, 0, 0])
    close(ops.box_coder(priors, variances, codes, "decode_center_size"), np.repeat(BOXES[2:], 2, 0).reshape(3, 2, 4))


def test_generate_proposals():
    inputs = T(SCORES).reshape([1, 1, 1, 5]), paddle.zeros([1, 4, 1, 5]), T([[8.0, 9]])
    anchors = T(BOXES).reshape([1, 5, 1, 4]), paddle.ones([1, 5, 1, 4])
    rois, scores, counts = ops.generate_proposals(*inputs, *anchors, nms_thresh=0.4, return_rois_num=True)
    close(rois, [[1, 1, 4, 4], [5, 5, 9, 8]])
    close(scores, [[0.9], [0.5]])
    assert counts.tolist() == [2]
    assert ops.generate_proposals(*inputs, *anchors, min_size=99, return_rois_num=True)[0].tolist() == [[0] * 4]


def test_distribute_fpn_proposals():
    levels, restore, counts = ops.distribute_fpn_proposals(T(BOXES) * 30, 2, 4, 4, 224, rois_num=T([2, 3], "int32"))
    assert [count.tolist() for count in counts] == [[1, 1], [1, 2], [0, 0]]
    close(paddle.concat(levels)[restore.flatten()], np.array(BOXES) * 30)


def test_static_graph():
    paddle.enable_static()
    with paddle.static.program_guard(program := paddle.static.Program()):
        x, boxes = paddle.static.data("x", [1, 1, 8, 8]), paddle.static.data("boxes", [-1, 4])
        pooled, kept = ops.roi_align(x, boxes, paddle.static.data("n", [1], "int32"), 1), ops.nms(boxes)
    assert (list(pooled.shape), list(kept.shape)) == ([-1, 1, 1, 1], [-1])
    feed = {"x": np.arange(64, dtype="f").reshape(1, 1, 8, 8), "boxes": np.float32(BOXES), "n": np.int32([5])}
    pooled, kept = paddle.static.Executor().run(program, feed, [pooled, kept])
    assert (pooled.ravel().tolist(), kept.tolist()) == ([13.5, 18, 56.25, 17.5, 0], [0, 2, 4])


@pytest.mark.known_difference("Paddle reads and decodes on a GPU only")
def test_jpeg_files(tmp_path):
    path = tmp_path / "图 1.jpg"
    Image.new("RGB", (5, 4), (250, 10, 10)).save(path)
    data = ops.read_file(str(path))
    assert data.numpy().tobytes() == path.read_bytes()
    close(ops.decode_jpeg(data), np.array(Image.open(io.BytesIO(path.read_bytes()))).transpose(2, 0, 1))
    assert ops.decode_jpeg(data, "gray").shape == [1, 4, 5]
    with pytest.raises(ValueError, match="JPEG"):
        ops.decode_jpeg(data[:20])
    with pytest.raises(RuntimeError, match="NotFound"):
        ops.read_file(str(tmp_path / "missing.jpg"))


def test_a_box_of_no_known_size_goes_to_the_lowest_level():
    boxes = paddle.to_tensor([[0, 0, 300, 300], [0, 0, np.nan, 9], [0, 0, 9, 9]], "float32")
    shares, restore, _ = ops.distribute_fpn_proposals(boxes, 2, 4, 4, 224, rois_num=paddle.to_tensor([3], "int32"))
    assert ([len(share) for share in shares], restore.flatten().tolist()) == ([2, 0, 1], [2, 0, 1])


def test_taps_outside_the_image_read_nothing_of_it():
    x = paddle.to_tensor([[[[np.inf, 1, 2]]]], "float32")
    assert ops.deform_conv2d(x, paddle.full([1, 2, 1, 3], 7.0), paddle.ones([1, 1, 1, 1])).tolist() == [[[[0, 0, 0]]]]
