import numpy as np
import pytest
from numpy.testing import assert_allclose

import paddle
from paddle import autograd
from paddle.incubate import autograd as functional


def leaf(values):
    return paddle.to_tensor(values, "float64", stop_gradient=False)


@pytest.mark.parametrize("seed", range(3))
def test_jacobian_and_hessian_of_a_quadratic_form(seed):
    rng = np.random.default_rng(seed)
    a, point = rng.normal(size=(3, 3)), rng.normal(size=3)
    x = leaf(point)
    image = paddle.matmul(paddle.to_tensor(a), x)
    jacobian = autograd.jacobian(image, x)
    assert jacobian.shape == [3, 3]
    for index in (np.s_[:], 1, np.s_[:, 2], np.s_[0, 1], np.s_[1:, :2]):
        assert_allclose(jacobian[index], a[index])
    assert_allclose(jacobian + jacobian, 2 * a)
    assert_allclose(autograd.hessian((x * image).sum(), x).numpy(), a + a.T)


def test_scalars_have_no_axis_and_sequences_give_tuples():
    x, s = leaf([1, 2]), leaf(3)
    (by_x, by_s), (unused, square) = autograd.jacobian([x * s, s * s], [x, s])
    assert [one.shape for one in (by_x, by_s, unused, square)] == [[2, 2], [2], [2], []]
    assert (by_s[:].tolist(), unused[:].tolist(), square.item()) == ([1, 2], [0, 0], 6)


def test_batches_and_third_order():
    x = leaf([[1, 2], [3, 4], [5, 6]])
    hessian = autograd.hessian((x**3).sum(1), x, batch_axis=0)
    assert hessian.shape == [3, 2, 2]
    assert_allclose(hessian[:, 1], [[0, 12], [0, 24], [0, 36]])
    assert_allclose(paddle.grad(hessian[:].sum(), x)[0], np.full((3, 2), 6))


def test_only_the_rows_that_are_read_are_computed():
    x, passes = leaf([1, 2, 3]), []
    hidden = x * 2
    hidden.register_hook(lambda gradient: passes.append(1))
    jacobian = autograd.jacobian(hidden * hidden, x)
    assert jacobian[1].tolist() == [0, 16, 0] and jacobian[1, 1].item() == 16
    assert len(passes) == 1


def test_refusals():
    x = leaf([[1, 2]])
    for call in (
        lambda: autograd.jacobian(x, x),
        lambda: autograd.jacobian(x, x, 1),
        lambda: autograd.hessian(x, x, 0),
    ):
        with pytest.raises(ValueError):
            call()
    with pytest.raises(IndexError):
        autograd.jacobian(x * x, x, 0)[...]
    with pytest.raises(RuntimeError):
        functional.vjp(paddle.exp, x, paddle.ones([3]))


def test_vjp_and_jvp():
    a = np.arange(6.0).reshape(2, 3)
    x = paddle.to_tensor([1, 2, 3], "float64")

    def apply(vector):
        return paddle.matmul(paddle.to_tensor(a), vector * vector)

    assert_allclose(functional.vjp(apply, x, leaf([1, -1]))[1], np.array([1, -1]) @ a * [2, 4, 6])
    assert_allclose(functional.jvp(apply, x)[1], a @ [2, 4, 6])
    assert x.stop_gradient
    assert [one.tolist() for one in functional.vjp(paddle.multiply, [x, x])[1]] == [[1, 2, 3]] * 2


def test_lazy_matrices_of_functions_join_all_inputs():
    x, y = leaf([1, 2]), leaf([3, 4])
    jacobian = functional.Jacobian(paddle.multiply, [x, y])
    assert jacobian.shape == (2, 4) and jacobian[:].tolist() == [[3, 0, 1, 0], [0, 4, 0, 2]]
    hessian = functional.Hessian(lambda a, b: (a * a * b).sum(), [x, y])
    assert hessian[0].tolist() == [6, 0, 2, 0]
    assert functional.Jacobian(paddle.square, leaf([[1], [2]]), is_batched=True)[:].tolist() == [[[2]], [[4]]]


def run_static(build):
    paddle.enable_static()
    with paddle.static.program_guard(paddle.static.Program(), paddle.static.Program()):
        x = paddle.static.data("x", [2], "float32")
        x.stop_gradient = False
        return paddle.static.Executor().run(feed={"x": np.float32([1, 2])}, fetch_list=[build(x)])[0].tolist()


def test_in_a_program():
    assert run_static(lambda x: functional.grad(x * x, x)) == [2, 4]
    assert run_static(lambda x: autograd.jacobian(x * x, x)[:]) == [[2, 0], [0, 4]]
    assert run_static(lambda x: functional.vjp(paddle.square, x)[1]) == [2, 4]


@pytest.mark.old_code
def test_forward_mode_and_second_order_in_a_program():
    def push(x):
        functional.enable_prim()
        try:
            return functional.forward_grad(paddle.cumsum(x * x), x)
        finally:
            functional.disable_prim()

    assert run_static(push) == [2, 6]
    assert run_static(lambda x: paddle.grad(x * x, x)[0]) == [2, 4]
    assert run_static(lambda x: autograd.hessian((x**3).sum(), x)[:]) == [[6, 0], [0, 12]]


@pytest.mark.old_code
class TestOfFunctions:
    def test_blocks_are_flat_matrices(self):
        x, y = leaf([[1, 2]]), leaf([[3, 4]])
        by_x, by_y = autograd.jacobian(paddle.multiply, [x, y])
        assert (by_x.tolist(), by_y.tolist(), by_x.stop_gradient) == ([[3, 0], [0, 4]], [[1, 0], [0, 2]], True)
        assert autograd.jacobian(func=paddle.square, inputs=[x]).tolist() == [[2, 0], [0, 4]]

    def test_unused_inputs(self):
        x, y = leaf([1]), leaf([2])
        assert autograd.jacobian(lambda a, b: a * a, [x, y], allow_unused=True)[1] is None
        assert autograd.hessian(lambda a, b: a * a, [x, y], allow_unused=True)[1] == (None, None)
        for derivative in (autograd.jacobian, autograd.hessian, autograd.vhp):
            with pytest.raises(ValueError, match="allow_unused"):
                derivative(lambda a, b: a * a, [x, y])

    def test_with_create_graph_each_block_depends_on_every_input(self):
        x, y = leaf([1, np.inf]), leaf([3, 4])
        by_x, _ = autograd.jacobian(paddle.multiply, [x, y], create_graph=True)
        assert by_x.tolist() == [[3, 0], [0, 4]]
        assert [one.tolist() for one in paddle.grad(by_x, [x, y])] == [[0, 0], [1, 1]]

    def test_hessian_and_vhp(self):
        x, y = leaf([1, 2]), leaf([3, 4])
        (xx, xy), (_, yy) = autograd.hessian(lambda a, b: (a * a * b).sum(), [x, y])
        assert [one.tolist() for one in (xx, xy, yy)] == [[[6, 0], [0, 8]], [[2, 0], [0, 4]], [[0, 0], [0, 0]]]
        value, (product,) = autograd.vhp(lambda a: (a**3).sum(), x, y)
        assert (value.item(), product.tolist(), product.stop_gradient) == (9, [18, 48], True)

    def test_batches_lie_side_by_side(self):
        x = leaf([[1, 2], [3, 4]])
        assert autograd.batch_jacobian(paddle.square, x).tolist() == [[2, 0, 6, 0], [0, 4, 0, 8]]
        hessian = autograd.batch_hessian(lambda a: (a**3).sum(1, keepdim=True), x)
        assert hessian.tolist() == [[6, 0, 18, 0], [0, 12, 0, 24]]


def test_grad_leaves_the_graph_for_later_passes():
    x = paddle.to_tensor([3.0], stop_gradient=False)
    y = x * x
    assert [paddle.grad(y, x, retain_graph=False)[0].item() for _ in range(2)] == [6, 6]
    assert paddle.grad(y, x, no_grad_vars=[y])[0].item() == 6
    y.backward()
    assert x.grad.item() == 6


def test_each_backward_pass_replaces_a_retained_gradient():
    y = paddle.to_tensor([3.0], stop_gradient=False) * 2
    y.retain_grads()
    for factor in 5, 7:
        (y * factor).backward(retain_graph=True)
    assert y.grad.item() == 7


def test_a_view_takes_a_hook_after_its_base_was_changed():
    base, seen = paddle.to_tensor([[1.0, 2.0]], stop_gradient=False) * 2, []
    view = base.T
    base[0, 0] = 5.0
    view.register_hook(lambda gradient: seen.append(gradient.tolist()))
    (view * 3).sum().backward()
    assert seen == [[[3], [3]]]
