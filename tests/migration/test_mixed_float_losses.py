"""Losses whose input and label have different float dtypes, and the gradient of `cholesky_solve`."""

import numpy as np
import pytest

import paddle
import paddle.nn.functional as F

INPUT, LABEL = np.array([0.25, 0.5]), np.array([0.75, 2.0])
GRADIENTS = {
    "mse_loss": 2 * (INPUT - LABEL),
    "l1_loss": np.sign(INPUT - LABEL),
    "smooth_l1_loss": np.clip(INPUT - LABEL, -1, 1),
    "poisson_nll_loss": np.exp(INPUT) - LABEL,
    "kl_div": -LABEL,
}


@pytest.mark.parametrize("dtypes", [("float32", "float64"), ("float64", "float32")])
@pytest.mark.parametrize("name", GRADIENTS)
def test_the_loss_has_the_wider_dtype_and_a_gradient(name, dtypes):
    x = paddle.to_tensor(INPUT, dtypes[0], stop_gradient=False)
    loss = getattr(F, name)(x, paddle.to_tensor(LABEL, dtypes[1]), reduction="sum")
    loss.backward()
    assert (loss.dtype, x.grad.dtype) == (paddle.float64, x.dtype)
    np.testing.assert_allclose(x.grad.numpy(), GRADIENTS[name], rtol=1e-6)


@pytest.mark.known_difference("Paddle refuses two dtypes")
def test_a_narrow_label_does_not_narrow_a_sigmoid_cross_entropy():
    loss = F.binary_cross_entropy_with_logits(paddle.to_tensor(INPUT), paddle.ones([2], "float32"))
    assert loss.dtype == paddle.float64
    np.testing.assert_allclose(loss.item(), np.log1p(np.exp(-INPUT)).mean(), rtol=1e-12)


@pytest.mark.parametrize("upper", [False, True])
def test_the_gradient_of_cholesky_solve_reads_both_triangles(upper):
    full, right, seed = np.array([[2.0, 3.0], [1.0, 4.0]]), np.array([[1.0], [2.0]]), np.array([[3.0], [-1.0]])
    y = paddle.to_tensor(full, stop_gradient=False)
    out = paddle.linalg.cholesky_solve(paddle.to_tensor(right), y, upper)
    out.backward(paddle.to_tensor(seed))
    lower = np.triu(full).T if upper else np.tril(full)
    solution, back = (np.linalg.solve(lower @ lower.T, side) for side in (right, seed))
    both = back @ solution.T + solution @ back.T
    np.testing.assert_allclose(out.numpy(), solution)
    np.testing.assert_allclose(y.grad.numpy(), -np.triu(full @ both) if upper else -np.tril(both @ full))
