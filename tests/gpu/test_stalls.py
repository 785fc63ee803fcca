"""A training step only queues work: the host does not wait for the GPU, but for GradScaler's look at its flag."""

import numpy as np
import pytest

import paddle
import paddle.nn.functional as F
from devtools import pretend_gpu
from paddle import amp, nn

pytestmark = pytest.mark.skipif(not pretend_gpu.is_running(), reason="only the pretend GPU lists its stalls")


def convolutional():
    images, labels = paddle.rand([2, 3, 8, 8]), paddle.to_tensor([0, 1])
    layers = nn.Conv2D(3, 4, 3), nn.BatchNorm2D(4), nn.ReLU(), nn.MaxPool2D(2), nn.Flatten(), nn.Dropout()
    model = nn.Sequential(*layers, nn.Linear(36, 3))
    return model, lambda: F.cross_entropy(model(images), labels, ignore_index=255)


def transformer():
    words = paddle.to_tensor([[1, 2, 0], [3, 0, 0]])
    model = nn.LayerList([nn.Embedding(4, 8, 0), nn.TransformerEncoder(nn.TransformerEncoderLayer(8, 2, 8), 2)])

    def loss():
        mask = paddle.where(words == 0, -1e4, 0.0).astype("float32")[:, None, None]
        scores = model[1](model[0](words), mask).masked_fill((words == 0)[..., None], 0.0)
        return F.binary_cross_entropy(F.sigmoid(scores), paddle.ones_like(scores))

    return model, loss


@pytest.mark.parametrize("level", ["O0", "O1", "O2"])
@pytest.mark.parametrize(("build", "name"), [(convolutional, "Momentum"), (transformer, "AdamW")])
def test_a_step_waits_only_for_the_scaler(build, name, level):
    model, compute_loss = build()
    clip = nn.ClipGradByGlobalNorm(1.0)
    optimizer = getattr(paddle.optimizer, name)(0.01, parameters=model.parameters(), grad_clip=clip)
    scaler = amp.GradScaler(level != "O0", init_loss_scaling=2.0)
    if level == "O2":
        amp.decorate(model, optimizer, level)
    for _ in range(2):
        with pretend_gpu.stalls() as found:
            with amp.auto_cast(level=level):
                loss = compute_loss()
            scaler.scale(loss).backward()
            scaler.step(optimizer)
            scaler.update()
            optimizer.clear_grad()
    assert len(found) == (level != "O0"), found


@pytest.mark.parametrize(
    "code",
    [
        "x[x > 0] = 1.0",
        "x[:, 0] = 1.0",
        "x[[0, 1]]",
        "x * paddle.shape(x).astype('float32')",
        "paddle.to_tensor(np.ones(2))",
        "x // 2, x % 2, 2 / x, 2**x, x.clip(0, 1)",
    ],
)
def test_usual_code_does_not_wait(code):
    names = {"paddle": paddle, "np": np, "x": paddle.ones([2, 2])}
    with pretend_gpu.stalls() as found:
        exec(code, names)
    assert found == []


def test_lengths_are_read_once_as_in_paddle():
    layer, x, lengths = nn.LSTM(2, 2), paddle.ones([2, 3, 2]), paddle.to_tensor([2, 3])
    with pretend_gpu.stalls() as found:
        layer(x, sequence_length=lengths)[0].sum().backward()
    assert len(found) == 1, found
