"""`convert` on models whose sizes and steps depend on their data, and on the sizes that a result may be given."""

import numpy as np
import pytest
import torch

import paddle
from paddle import nn
from paddle.static import InputSpec
from paddle_compat._ops import detection
from paddle_compat.migrate.convert import models
from paddle_compat.migrate.convert.sizes import Open, widest

runtime = pytest.importorskip("onnxruntime")
RANDOM = np.random.RandomState(0)


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def converted(function, specs, target, **options):
    """What runs the result on arrays, and the inputs that it reports."""
    paddle.jit.save(function, "model", [InputSpec(*spec, name=name) for name, spec in zip("xyz", specs)])
    report = models.convert("model", target, **options)
    if target.endswith(".onnx"):
        session = runtime.InferenceSession(target)
        return lambda *inputs: session.run(None, dict(zip("xyz", inputs))), report.inputs
    module = torch.export.load(target).module()
    return lambda *inputs: paddle.utils.flatten(module(*map(torch.from_numpy, inputs))), report.inputs


def agree(run, function, *inputs):
    expected = paddle.utils.flatten(function(*map(paddle.to_tensor, inputs)))
    for found, wanted in zip(run(*inputs), expected, strict=True):
        np.testing.assert_allclose(np.asarray(found), wanted.numpy(), rtol=1e-4, atol=1e-5, strict=True)


def floats(*shape):
    return RANDOM.rand(*shape).astype("float32")


def test_a_detector_that_ends_in_suppression():
    def detect(x, y):
        boxes = paddle.concat([x[..., :2], x[..., :2] + x[..., 2:].abs() + 0.3], -1)
        return detection.multiclass_nms(boxes, y.transpose([0, 2, 1]), None, 0.2, 30, 12, 0.4)

    run, _ = converted(detect, [([None, None, 4],), ([None, None, 3],)], "out.onnx")
    for images, boxes, scale in ((3, 200, 1), (1, 2, 1), (2, 9, 0)):
        agree(run, detect, floats(images, boxes, 4), floats(images, boxes, 3) * scale)


@pytest.mark.parametrize(("target", "options"), [("out.onnx", (-1, 12, False)), ("out.pt2", (20, -1, True))])
def test_a_detector_that_ends_in_decayed_scores(target, options):
    def detect(x, y):
        boxes = paddle.concat([x[..., :2], x[..., :2] + x[..., 2:].abs() + 0.3], -1)
        return detection.matrix_nms(boxes, y.transpose([0, 2, 1]), 0.2, 0.3, *options, return_index=True)

    run, _ = converted(detect, [([None, None, 4],), ([None, None, 3],)], target)
    for images, boxes, scale in ((3, 50, 1), (1, 2, 1), (2, 9, 0)):
        agree(run, detect, floats(images, boxes, 4), floats(images, boxes, 3) * scale)


def test_a_loop_that_writes_a_column_and_grows_a_list(capfd):
    def decode(x):
        table, steps, i = paddle.zeros([x.shape[0], 9, 3]), [], paddle.zeros([], "int64")
        while i < 9 and x.sum() < 40 * x.shape[0]:
            x = x.abs() * 2 + 0.1
            table[:, i, :] = x
            steps.append(x.sum(1))
            i = i + 1
        return table, paddle.stack(steps, 1)

    run, inputs = converted(decode, [([None, 3],)], "out.onnx")
    assert (inputs, capfd.readouterr().err) == (["x: float32[-1, 3]"], "")
    for rows, scale in ((4, 0), (1, 1), (4, 9)):
        agree(run, decode, floats(rows, 3) * scale)
    with pytest.raises(Exception, match="bounds") as raised:  # Paddle cannot stack no tensors either.
        run(floats(1, 3) + 99)
    assert "not_converted" not in str(raised.value)


def test_a_loop_over_images_that_collects_their_boxes():
    def detect(x):
        found = []
        for i in range(x.shape[0]):
            scores = x[i].masked_select(x[i] > 0.5)
            if paddle.shape(scores)[0] > 3:
                scores = scores.topk(3)[0]
            found.append(scores)
        return paddle.concat(found)

    run, inputs = converted(detect, [([None, None],)], "out.pt2")
    assert inputs == ["x: float32[1, -1]"]
    for x in (floats(1, 40), floats(1, 2) + 0.5, floats(1, 5) / 2):
        agree(run, detect, x)


def test_sizes_that_are_given_to_an_op_stay_open():
    def model(x):
        first = paddle.ones([1, 1]).expand([x.shape[0], 1])
        return paddle.index_sample(paddle.concat([first, x], 1), x.argmax(1, keepdim=True)).tile([1, x.shape[1]])

    run, inputs = converted(model, [([None, None],)], "out.pt2")
    assert inputs == ["x: float32[-1, -1]"]
    agree(run, model, floats(7, 5))


def test_a_padded_pool_takes_images_below_and_above_its_window():
    run, _ = converted(pool := nn.MaxPool2D(101, 1, 50), [([1, 1, 1, None],)], "out.pt2")
    for width in (3, 300):
        agree(run, pool, floats(1, 1, 1, width))


def test_a_recurrent_layer_with_lengths():
    class Net(nn.Layer):
        def __init__(self):
            super().__init__()
            self.rnn = nn.LSTM(3, 2, direction="bidirect")

        def forward(self, x, y):
            return self.rnn(x, sequence_length=y)

    run, _ = converted(net := Net(), [([None, None, 3],), ([None], "int64")], "out.pt2")
    agree(run, net, floats(3, 6, 3), np.array([4, 6, 1]))


def test_onnx_raises_at_a_size_that_its_trace_does_not_hold_for(monkeypatch):
    def kernel(x, name=None):
        return x - 1 if x.shape[1] % 4 else x

    monkeypatch.setattr(paddle.tanh.kernel, "__code__", kernel.__code__)
    run, inputs = converted(lambda x: paddle.tanh(x), [([1, None],)], "out.onnx", shapes={"x": [1, Open(10, 2)]})
    assert inputs == ["x: float32[1, 4n>=12]"]
    assert run(np.ones([1, 5000], "float32"))[0].min() == 1
    for size in (8, 5002):
        with pytest.raises(Exception, match="not_converted_for_this_size"):
            run(np.ones([1, size], "float32"))


def test_a_condition_on_the_area_narrows_both_sides(monkeypatch):
    def kernel(x, name=None):
        return x if x.shape[2] // 8 + x.shape[3] // 8 > 1 else -x

    monkeypatch.setattr(paddle.tanh.kernel, "__code__", kernel.__code__)
    run, inputs = converted(lambda x: paddle.tanh(x), [([1, 1, None, None],)], "out.pt2")
    assert inputs == ["x: float32[1, 1, >=8, >=8]"]
    with pytest.raises(AssertionError, match="Guard failed"):
        run(floats(1, 1, 7, 9))


@pytest.mark.parametrize(
    ("failing", "expected"),
    [([], "-1"), ([1, 2, 7], ">=8"), ([n for n in range(999) if n % 32 or n < 40], "32n>=64"), ([200, 256], "-1")],
)
def test_the_sizes_that_can_be_promised(failing, expected):
    assert str(widest(failing, Open())) == expected


def test_large_weights_go_beside_the_onnx_file(monkeypatch, tmp_path):
    monkeypatch.setattr(models, "_LARGEST_ONNX", 1000)
    run, _ = converted(net := nn.Linear(30, 20), [([2, 30],)], "out.onnx")
    agree(run, net, floats(2, 30))
    assert (tmp_path / "out.onnx.data").stat().st_size >= 2400 > (tmp_path / "out.onnx").stat().st_size


def test_between_paddles_own_formats(tmp_path):
    net, x = nn.Sequential(nn.Linear(3, 4), nn.ReLU(), nn.Linear(4, 2)), paddle.rand([5, 3])
    paddle.jit.save(net, "model", [InputSpec([None, 3])])
    with pytest.raises(ValueError, match="the source's weights"):
        models.convert("model.json", "model.pdmodel")
    models.convert("model.json", "old/net.pdmodel")
    (tmp_path / "old/net.pdmodel").rename("old/__model__")
    (tmp_path / "old/net.pdiparams").rename("old/__params__")
    models.convert("old/__model__", "new/net.json")
    np.testing.assert_allclose(paddle.jit.load("new/net")(x).numpy(), net(x).numpy(), rtol=1e-6)


def test_pooled_boxes_that_all_miss_the_image():
    def pool(x, y):
        return detection.roi_pool(x, y, paddle.to_tensor([2], "int32"), 2)

    run, _ = converted(pool, [([1, 2, 5, 6],), ([2, 4],)], "out.onnx")
    for shift in (0, 3, 20):
        agree(run, pool, floats(1, 2, 5, 6), np.float32([[0, 0, 3, 4], [1, 2, 2, 9]]) + shift)
