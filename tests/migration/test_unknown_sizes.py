"""What a program knows of its sizes before it runs, and that a saved one acts on nothing else."""

import numpy as np
import pytest

import paddle
import paddle.nn.functional as F
from paddle import static
from paddle.static import InputSpec


@pytest.fixture
def program():
    paddle.enable_static()
    with static.program_guard(static.Program(), static.Program()):
        yield static.default_main_program()


def ones(*shape):
    return paddle.ones(shape)


# Over x of [-1, 6, 8, -1] and y of [-1, 4].
DECLARED = {
    "x[2000:]": [-1, 6, 8, -1],
    "x[:1, 1:4, ::3]": [-1, 3, 3, -1],
    "x[paddle.shape(y)[0] :]": [-1, 6, 8, -1],
    "x[:, : paddle.shape(y)[0]]": [-1, -1, 8, -1],
    "y + ones(5, 1)": [5, 4],
    "y * ones(1, 4)": [-1, 4],
    "paddle.concat([y, ones(3, 4)])": [-1, 4],
    "paddle.concat([y, ones(3, 2)], 1)": [3, 6],
    "paddle.split(x, 3, 1)[2]": [-1, 2, 8, -1],
    "paddle.split(x, [7, -1], 3)[0]": [-1, 6, 8, 7],
    "y.reshape([0, 2, -1])": [-1, 2, 2],
    "x.flatten(1, 2)": [-1, 48, -1],
    "x.sum([0, 3])": [6, 8],
    "x.transpose([3, 1, 0, 2])": [-1, 6, -1, 8],
    "paddle.matmul(x, ones(5, 7))": [-1, 6, 8, 7],
    "paddle.einsum('ij,kj->ik', y, ones(9, 4))": [-1, 9],
    "F.conv2d(x, ones(2, 6, 3, 3), stride=2)": [-1, 2, 3, -1],
    "F.max_pool2d(x, 2)": [-1, 6, 4, -1],
    "F.adaptive_avg_pool2d(x, 3)": [-1, 6, 3, 3],
    "F.interpolate(x, [5, 5])": [-1, 6, 5, 5],
    "paddle.topk(x, 900)[0]": [-1, 6, 8, 900],
    "paddle.nonzero(y)": [-1, 2],
    "paddle.zeros([paddle.shape(y)[0], 3])": [-1, 3],
    "paddle.arange(paddle.shape(y)[0] % 4)": [-1],
}


@pytest.mark.parametrize("source", DECLARED)
def test_declared_sizes(program, source):
    x, y = static.data("x", [-1, 6, 8, -1]), static.data("y", [-1, 4])
    result = eval(source, {"paddle": paddle, "F": F, "ones": ones, "x": x, "y": y})
    assert list(result.shape) == DECLARED[source]


def test_an_empty_batch_gets_the_declared_shape():
    assert F.pixel_unshuffle(paddle.zeros([0, 1, 6, 6]), 3).shape == [0, 9, 2, 2]


def tail(x, y):
    return paddle.concat([y, x[y.shape[0] :]])


def far(x, y):
    return paddle.concat([y, x[2000:]])


def window(x, y):
    return x[: min(y.shape[0], 3000)].sum(0, keepdim=True) * x[5000:].shape[0]


def by_data(x, y):
    picked = x[x > 1]
    return paddle.concat([paddle.zeros([picked.shape[0]]), y[picked.shape[0] :]])


@pytest.mark.parametrize("function", [tail, far, window, by_data])
def test_a_saved_function_holds_at_every_size(function, tmp_path):
    path, specs = str(tmp_path / "model"), [InputSpec([None], name=name) for name in "xy"]
    paddle.jit.save(paddle.jit.to_static(function, specs, full_graph=True), path)
    loaded = paddle.jit.load(path)
    for rows, others in [(5, 2), (2, 5), (2003, 1), (5002, 3500)]:
        x, y = paddle.arange(rows, dtype="float32") % 7, -paddle.ones([others])
        np.testing.assert_array_equal(loaded(x, y).numpy(), function(x, y).numpy())
