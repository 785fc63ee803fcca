import gc
import weakref

import numpy as np
import pytest

import paddle
from paddle.autograd import PyLayer, saved_tensors_hooks


def leaf(*values):
    return paddle.to_tensor(list(values or (1.0, 2.0)), stop_gradient=False)


def layer(forward, backward):
    return type("Custom", (PyLayer,), {"forward": staticmethod(forward), "backward": staticmethod(backward)}).apply


class Exp(PyLayer):
    @staticmethod
    def forward(ctx, x):
        y = x.exp()
        ctx.save_for_backward(y)
        return y

    @staticmethod
    def backward(ctx, gradient):
        (y,) = ctx.saved_tensor()
        return gradient * y


def test_backward_answers_for_tensor_arguments_only_and_in_the_order_given():
    x, y = leaf(), leaf()
    apply = layer(lambda ctx, k, a, b: k * a * b, lambda ctx, g: (g * 2, g * 3))
    apply(5.0, b=x, a=y).backward()
    assert (x.grad.tolist(), y.grad.tolist()) == ([2, 2], [3, 3])


def test_a_list_of_tensors_gets_a_list_of_gradients():
    x, y = leaf(), leaf()
    layer(lambda ctx, pair: pair[0] * pair[1], lambda ctx, g: [g, g * 2])([x, y]).backward()
    assert (x.grad.tolist(), y.grad.tolist()) == ([1, 1], [2, 2])


def test_forward_sees_the_very_inputs_and_records_nothing():
    x, seen = leaf(), []
    layer(lambda ctx, a: seen.extend([a is x, a.stop_gradient, (a * 2).stop_gradient]) or a * 2, None)(x)
    assert seen == [True, False, True]


@pytest.mark.parametrize("materialize", [True, False])
def test_unused_outputs_and_other_values(materialize):
    seen = []

    def forward(ctx, a):
        ctx.set_materialize_grads(materialize)
        return a * 2, "label", a * 3

    used, label, _ = layer(forward, lambda ctx, g, unused: seen.append(unused) or g)(leaf())
    used.backward()
    assert label == "label"
    assert seen[0].tolist() == [0, 0] if materialize else seen == [None]


def test_mark_non_differentiable():
    def forward(ctx, a):
        constant = a * 3
        ctx.mark_non_differentiable(constant)
        return a * 2, constant

    assert [out.stop_gradient for out in layer(forward, None)(leaf())] == [False, True]


def test_returning_an_input_is_an_in_place_op():
    reverse = layer(lambda ctx, a: a, lambda ctx, g: -g)
    x = leaf()
    hidden = x * 2
    assert reverse(hidden) is hidden and hidden.inplace_version == 1
    hidden.sum().backward()
    assert x.grad.tolist() == [-2, -2]
    with pytest.raises(ValueError, match="can't use inplace strategy"):
        reverse(x)


@pytest.mark.known_difference("Paddle loses the gradient of an input marked as not in place")
def test_mark_not_inplace():
    x = leaf()
    y = layer(lambda ctx, a: ctx.mark_not_inplace(a) or a, lambda ctx, g: g * 7)(x)
    (x + y).backward()
    assert y is not x and x.grad.tolist() == [8, 8]


@pytest.mark.parametrize("backward", [lambda ctx, g: (g, g), lambda ctx, g: (g, None, None), lambda ctx, g: (3, None)])
def test_wrong_answers_of_backward_are_refused(backward):
    out = layer(lambda ctx, a, b: a * b, backward)(leaf(), paddle.ones([2]))
    with pytest.raises(ValueError, match="InvalidArgument"):
        out.backward()


@pytest.mark.known_difference("Paddle stores a gradient of any shape")
def test_a_gradient_of_another_size_is_refused():
    with pytest.raises(ValueError, match=r"input of shape \[2\]"):
        layer(lambda ctx, a: a * 2, lambda ctx, g: paddle.ones([3, 2]))(leaf()).backward()


@pytest.mark.parametrize(("consistent", "dtype"), [(True, paddle.float32), (False, paddle.float64)])
def test_the_dtype_of_a_gradient_from_another_layer(consistent, dtype):
    seen = []
    inner = layer(lambda ctx, a: ctx.set_grad_in_dtype_consistent(consistent) or a * 2, lambda ctx, g: seen.append(g))
    outer = layer(lambda ctx, a: a * 2, lambda ctx, g: g.astype("float64") * 3)
    outer(inner(leaf())).backward()
    assert (seen[0].dtype, seen[0].tolist()) == (dtype, [3, 3])


@pytest.mark.known_difference("torch sums gradients in their tensor's dtype")
def test_a_sum_of_uncast_gradients_is_refused():
    hidden = layer(lambda ctx, a: ctx.set_grad_in_dtype_consistent(False) or a * 2, lambda ctx, g: g)(leaf())
    outer = layer(lambda ctx, a: a * 2, lambda ctx, g: g.astype("float64"))
    with pytest.raises(NotImplementedError, match="set_grad_in_dtype_consistent"):
        (outer(hidden) + hidden).backward()


def test_a_saved_output_can_be_differentiated_again():
    x = leaf()
    y = Exp.apply(x)
    (first,) = paddle.grad(y, x, create_graph=True)
    np.testing.assert_allclose(paddle.grad(first, x)[0], np.exp([1, 2]), rtol=1e-6)


def test_saved_tensors_are_the_originals_and_may_be_overwritten():
    x, seen = leaf(), []
    hidden = x * 1

    def backward(ctx, gradient):
        seen.extend(ctx.saved_tensor())
        return gradient * seen[0]

    out = layer(lambda ctx, a: ctx.save_for_backward(a, None) or a * a, backward)(hidden)
    hidden.scale_(10)
    out.backward()
    assert seen[0] is hidden and seen[1] is None and x.grad.tolist() == [10, 20]


def test_backward_may_run_a_backward_pass_of_its_own():
    def backward(ctx, gradient):
        again = ctx.saved_tensor()[0].detach()
        again.stop_gradient = False
        with paddle.enable_grad():
            paddle.autograd.backward([again**3], [gradient])
        return again.grad

    x = leaf()
    layer(lambda ctx, a: ctx.save_for_backward(a) or a**3, backward)(x * 1).sum().backward()
    assert x.grad.tolist() == [3, 12]


@pytest.mark.known_difference("Paddle's context cannot be watched this way")
def test_a_context_that_holds_its_output_is_freed_with_the_graph():
    watched = []

    def forward(ctx, a):
        ctx.out = a * 2
        ctx.save_for_backward(ctx.out)
        watched.append(weakref.ref(ctx))
        return ctx.out

    out = layer(forward, None)(leaf())
    assert watched[0]() is not None
    del out
    gc.collect()
    assert watched[0]() is None


@pytest.mark.parametrize("function", [paddle.exp, Exp.apply])
def test_saved_tensors_hooks(function):
    x = leaf()
    with saved_tensors_hooks(lambda tensor: tensor.numpy(), lambda array: paddle.to_tensor(array * 2)):
        y = function(x)
    y.sum().backward()
    np.testing.assert_allclose(x.grad, 2 * np.exp([1, 2]), rtol=1e-6)
