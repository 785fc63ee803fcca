"""Dynamic code as a program: it gives the eager result for every input, or the trace is refused."""

import math

import numpy as np
import pytest

import paddle
from paddle import nn
from paddle.static import InputSpec

INPUTS = [
    np.random.RandomState(rows).uniform(-1, 1, (rows, 4)).astype("float32") + shift
    for rows, shift in [(1, 2), (3, -2), (6, 0.4)]
]


def assert_traces(function):
    static = paddle.jit.to_static(function, [InputSpec([None, 4], name="x")])
    traced = getattr(static, "forward", static).concrete_program
    for x in INPUTS:
        found = paddle.static.Executor().run(traced.main_program, {"x": x}, [traced.outputs], scope=traced.scope)
        expected = paddle.utils.flatten(function(paddle.to_tensor(x)))
        for got, wanted in zip(found, expected, strict=True):
            assert got.shape == np.shape(np.asarray(wanted))
            np.testing.assert_allclose(got, np.asarray(wanted), rtol=1e-5, atol=1e-6)


def sizes(x):
    rows, columns = x.shape
    return x.reshape([rows * columns]) / math.sqrt(rows), x[: max(rows // 2, 1)], paddle.ones([len(x), int(rows * 1.5)])


def early_return(x):
    if x.sum() > 0:
        return x * 2, 1
    y = x - 1
    return y, 2


def nested_branches(x):
    scale = 1.0
    if x.mean() > 1 or not x.shape[0] > 1:
        y = x + 1
    elif x.min() < -1 and x.max() < 0:
        y, scale = x * x, 3.0
    else:
        y = -x
    return (y if y.sum() > 5 else y / 2) * scale


def counted_loop(x):
    total = paddle.zeros([4])
    for row in range(x.shape[0]):
        total = total + x[row] * row
    return total


def loop_with_jumps(x):
    total, rounds = 0, 0
    for row in x:
        if row[0] < 0.2:
            continue
        total = total + row.sum()
        rounds += 1
        if total > 3:
            break
    return total * paddle.ones([1]), rounds


def loop_until(x):
    while True:
        x = x * 1.5
        if x.abs().max() > 20:
            return x


def python_loop_with_a_recorded_break(x):
    for change in (paddle.abs, paddle.sqrt, paddle.exp):
        x = change(x)
        if x.mean() > 1.9:
            break
    else:
        x = -x
    return x


def collecting(x):
    rows = []
    for position, row in enumerate(x):
        rows.append(row + position)
    return paddle.stack(rows)


def growing(x):
    y = x[0:1].reshape([1, 4])
    while y.shape[0] < x.shape[0] or y.sum() > 1e9:
        y = paddle.concat([y, y[-1:] * y.shape[0]])
    return y


def writing(x):
    y = x * 1
    if x.sum() > 0:
        y[0] = 7
    return y


def plain_python(x):
    def double(value):
        return value * 2 if value.sum() > 0 else value

    found = []
    for word in ["a", "skip", "b", "stop", "c"]:
        try:
            if word == "skip":
                continue
            if word == "stop":
                break
        finally:
            found.append(word)
    assert x.sum() < 1e9
    assert isinstance(x, paddle.Tensor)
    return double(x) * len(found)


@pytest.mark.parametrize(
    "function",
    [
        sizes, early_return, nested_branches, counted_loop, loop_with_jumps, loop_until, collecting, growing, writing,
        python_loop_with_a_recorded_break, plain_python,
    ],
)  # fmt: skip
def test_functions(function):
    assert_traces(function)


class Gate(nn.Linear):
    __factor = 3

    def forward(self, x):
        self.last = x
        return super().forward(x) * self.__factor if x.sum() > 0 else x @ self.weight.T


def test_layers_keep_their_parameters():
    network = nn.Sequential(Gate(4, 4), nn.Tanh(), Gate(4, 4))
    before = network.state_dict()
    assert_traces(network)
    assert all(tensor is before[key] for key, tensor in network.state_dict().items())
    assert {one.name for one in network.forward.main_program.all_parameters()} == {one.name for one in before.values()}


def test_the_last_call_gives_the_inputs():
    function = paddle.jit.to_static(lambda x, scale: x * scale)
    with pytest.raises(ValueError, match="input_spec"):
        _ = function.main_program
    function(paddle.ones([2, 3]), 2)
    assert function.outputs[0].shape == [2, 3]
