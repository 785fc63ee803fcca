"""Views, writes, hooks and gradients in combination."""

import pickle

import numpy as np
import pytest

import paddle


def leaf(*values):
    return paddle.to_tensor(list(values) or [1.0, 2.0], stop_gradient=False)


def test_an_assigned_gradient_is_copied():
    a, b = leaf(), leaf()
    (a * 2).sum().backward()
    b.grad = a.grad
    (a * 10 + b * 100).sum().backward()
    assert (a.grad.tolist(), b.grad.tolist()) == ([12, 12], [102, 102])
    with pytest.raises(SystemError, match="leaf"):
        (a * 2).grad = b.grad


def test_backward_replaces_the_zeros_of_clear_grad():
    w = leaf()
    (w * 2).sum().backward()
    w.clear_grad()
    zeros = w.grad
    (w * 3).sum().backward()
    assert (zeros.tolist(), w.grad.tolist()) == ([0, 0], [3, 3])


def test_gradients_can_be_packed_into_a_buffer():
    w, buffer = leaf(), paddle.zeros([4])
    (w * w).sum().backward()
    buffer[:2] = w.grad
    buffer[2:] = w.grad
    assert (buffer.tolist(), buffer.stop_gradient) == ([2, 4, 2, 4], False)


def test_grad_skips_the_hooks_of_leaves_and_runs_the_others_first():
    w = leaf()
    h = w * 2
    w.register_hook(lambda gradient: gradient + 100)
    h.register_hook(lambda gradient: gradient * 3)
    assert [one.tolist() for one in paddle.grad(h.sum(), [h, w])] == [[3, 3], [6, 6]]
    assert paddle.grad(h.sum(), h)[0].tolist() == [3, 3]
    h.sum().backward()
    assert w.grad.tolist() == [106, 106]


def test_a_retained_gradient_is_that_of_the_value_and_hooks_at_the_time():
    h = leaf() * 2
    h.retain_grads()
    h.register_hook(lambda gradient: gradient * 10)
    h.scale_(3.0)
    h.sum().backward()
    assert h.grad.tolist() == [3, 3]


@pytest.mark.parametrize("view", [lambda h: h[0], lambda h: h.unbind()[0], lambda h: h.reshape([-1])[:2]])
def test_a_write_leaves_the_history_and_hooks_of_other_views_alone(view):
    w, seen = leaf([1.0, 2.0], [3.0, 4.0]), []
    h = w * 2
    row = view(h)
    row.register_hook(lambda gradient: seen.append(gradient.tolist()))
    earlier = row.sum()
    h.scale_(5.0)
    assert row.tolist() == [10, 20]
    assert paddle.grad(earlier + row.sum(), row)[0].tolist() == [2, 2]
    (earlier + row.sum()).backward()
    assert (w.grad.tolist(), seen) == ([[4, 4], [0, 0]], [[2, 2], [2, 2]])


def test_a_refused_write_changes_nothing():
    constant = paddle.zeros([2])
    with pytest.raises((IndexError, ValueError)):
        constant[5] = leaf()[0]
    assert constant.stop_gradient and constant.is_leaf


def test_new_data_leaves_earlier_graphs_their_values_and_their_receiver():
    w, x = leaf(), leaf(3.0, 4.0)
    w.register_hook(lambda gradient: gradient * 10)
    product = (w * x).sum()
    w.data = paddle.zeros([2])
    product.backward()
    assert (x.grad.tolist(), w.grad.tolist()) == ([1, 2], [30, 40])


def test_a_hook_sees_one_sum_for_the_graphs_before_and_after_new_data():
    w = leaf()
    w.register_hook(lambda gradient: gradient.clip(max=4.0))
    before = w * 3
    w.data = paddle.zeros([2])
    (before + w * 2).sum().backward()
    assert w.grad.tolist() == [4, 4]


def test_a_view_keeps_its_hooks_when_it_is_reshaped_in_place():
    w = leaf()
    view = w.reshape([1, 2])
    view.register_hook(lambda gradient: gradient + 1)
    view.flatten_().sum().backward()
    assert w.grad.tolist() == [2, 2]


def test_grad_reaches_a_leaf_through_a_graph_from_before_its_new_data():
    w = leaf()
    earlier = (w * w).sum()
    w.data = paddle.to_tensor([5.0, 6.0])
    assert paddle.grad(earlier + (w * w).sum(), w)[0].tolist() == [12, 16]


def test_the_second_derivative_of_a_product_with_another_tensor_is_zero():
    x, w = leaf(), leaf(3.0, 4.0)
    (first,) = paddle.grad((x * w).sum(), x, create_graph=True)
    assert paddle.grad(first.sum(), x, retain_graph=True)[0].tolist() == [0, 0]
    (first,) = paddle.grad((x * 2).sum(), x, create_graph=True)
    assert paddle.grad(first.sum(), x, allow_unused=True) == [None]


def test_assign_of_a_constant_keeps_the_history():
    w = leaf()
    h = w * 2
    paddle.assign(np.ones([2], "float32"), h)
    h.sum().backward()
    assert (h.tolist(), w.grad.tolist()) == ([1, 1], [2, 2])


def test_a_slice_that_leaves_nothing_out_is_the_tensor_itself():
    x = leaf([1.0], [2.0])
    column = x[:, 0:1]
    assert paddle.grad((x * x).sum(), column)[0].tolist() == [[2], [4]]
    h = x * 2
    h[:][0] = 0.0
    h.sum().backward()
    assert column.grad.tolist() == x.grad.tolist() == [[0], [2]]


def test_an_indexed_write_to_a_reversed_view_reaches_its_source():
    x = paddle.zeros([3])
    x[::-1].index_add_(paddle.to_tensor([0]), 0, paddle.ones([1]))
    assert x.tolist() == [0, 0, 1]


def test_views_of_reversed_views_share_memory_as_numpys_do():
    steps = [
        lambda x: x[::-1],
        lambda x: x[..., ::-1],
        lambda x: x[..., ::-2],
        lambda x: x[1:],
        lambda x: x[-1],
        lambda x: x[None],
        lambda x: x.transpose(list(range(x.ndim))[::-1]),
    ]
    rng = np.random.default_rng(0)
    for _ in range(200):
        array = np.arange(120, dtype="float32").reshape(2, 3, 4, 5)
        tensor = paddle.to_tensor(array)
        expected, view = array, tensor
        for at in rng.integers(len(steps), size=3):
            if steps[at](expected).size:
                expected, view = steps[at](expected), steps[at](view)
        expected *= 2
        view.scale_(2.0)
        array += 1
        tensor.set_value(tensor + 1)
        assert (tensor.tolist(), view.tolist()) == (array.tolist(), expected.tolist())


def test_a_reversed_view_is_trained_and_is_separated_by_contiguous():
    base = paddle.to_tensor([5.0, 6.0])
    flipped = base[::-1]
    flipped.stop_gradient = False
    (flipped * flipped).sum().backward()
    paddle.optimizer.SGD(1.0, parameters=[flipped]).step()
    assert (flipped.tolist(), base.tolist()) == ([-6, -5], [-5, -6])
    copy = base[::-1].contiguous()
    base.zero_()
    assert copy.tolist() == [-6, -5]


def test_reversing_in_a_loop_builds_no_chain():
    base = x = paddle.arange(4.0)
    for _ in range(3001):
        x = x[::-1]
    x[0] = 9.0
    assert base.tolist() == [0, 1, 2, 9]
    assert pickle.loads(pickle.dumps(x)).tolist() == [9, 2, 1, 0]


@pytest.mark.parametrize("code", ["x.scale_(2.0, 1.0)", "x.scale_(2.0, 1.0, False)", "x.clip_(0, 0.5)", "x.fill_(3.0)"])
def test_one_call_counts_one_version_for_all_that_share_the_memory(code):
    x = paddle.ones([2])
    other = x.detach()
    eval(code, {"x": x})
    assert other.inplace_version == x.inplace_version == 1
    assert other.tolist() == x.tolist() != [1, 1]
