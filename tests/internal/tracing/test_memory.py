"""Views, aliases and in-place ops: a saved function equals the dynamic one, or is refused."""

import numpy as np

import paddle
from tests.internal.tracing.meaning import Cases, load

cases = Cases()


@cases.saved
def write_through_views(x):
    z = paddle.stack([x, x * 2, x * 3])
    row, flat = z[1], z.reshape([-1])
    z[0][0] = 7
    flat[-1] = 8
    z.T[0] += 1
    return z, row, flat


@cases.saved
def write_through_the_same_tensor(x):
    y = x * 1
    y.astype("float32")[0] = 5
    y.detach()[-1:].scale_(3.0)
    return y


@cases.saved
def write_to_the_input(x):
    x[:1].fill_(7)
    return x


@cases.saved
def write_to_a_copy(x):
    y = x * 1
    y[[0]][0] = 5
    y[y > 0].zero_()
    return y


@cases.saved
def in_place_under_a_condition(x):
    y = x * 1
    tail = y[1:]
    if x.sum() > 0:
        y.clip_(0, 2)
        paddle.nn.functional.relu_(tail)
    return y, tail


@cases.saved
def in_place_change_of_shape(x):
    y = x * 1
    names, before = [y], y + 1
    if x.sum() > 0:
        y.unsqueeze_(0)
    return names[0] * names[0].ndim, before


@cases.saved
def write_to_either_tensor(x):
    first, second = x * 1, x * 2
    chosen = first if x.sum() > 0 else second
    chosen[0] = 9
    return first, second


@cases.saved
def view_read_before_the_write_in_a_loop(x):
    y, total = x * 1, paddle.zeros([])
    head = y[:1]
    for _ in range(len(x)):
        total = total + head.sum()
        y[0] += 1
    return total


@cases.saved
def constant_that_changes_later(x):
    index = np.array([0])
    first = x[index]
    index[0] = -1
    return first, x[index]


@cases.refused
def write_to_a_reshape_that_may_copy(x):
    z = paddle.stack([x, x]).T
    z.reshape([-1])[0] = 9
    return z


@cases.refused
def list_of_one_buffer(x):
    buffer, rows = paddle.zeros([1]), []
    for value in x:
        buffer[0] = value
        rows.append(buffer)
    return paddle.concat(rows)


def test_a_write_to_a_slice_is_lost_where_slices_are_copies(tmp_path):
    def model(x):
        y = x * 1
        y[1:][0] = 7
        y.reshape([1, -1])[0, 0] = 8
        return y

    paddle.set_flags({"FLAGS_use_stride_kernel": False})
    try:
        assert load(model, tmp_path)(paddle.ones([3])).tolist() == model(paddle.ones([3])).tolist() == [8, 1, 1]
    finally:
        paddle.set_flags({"FLAGS_use_stride_kernel": True})


test_a_saved_function_equals_the_dynamic_one = cases.test_of_saved()
test_what_cannot_be_kept_is_refused_with_its_line = cases.test_of_refused()
