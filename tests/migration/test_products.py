"""Products, contractions, norms and distances, against NumPy."""

import numpy as np
import pytest

import paddle


def rand(*shape):
    return np.random.standard_normal(shape)


def check(tensor, expected):
    assert list(tensor.shape) == list(np.shape(expected))
    np.testing.assert_allclose(tensor.numpy(), expected, rtol=1e-6, atol=1e-9)


@pytest.mark.parametrize(
    ("name", "shapes", "formula"),
    [
        ("matmul", [(3,), (3,)], np.matmul),
        ("matmul", [(2, 1, 4, 3), (5, 3, 2)], np.matmul),
        ("matmul", [(2, 0), (0, 3)], np.matmul),
        ("mm", [(2, 4, 3), (3,)], np.matmul),
        ("bmm", [(2, 4, 3), (2, 3, 1)], np.matmul),
        ("mv", [(4, 3), (3,)], np.matmul),
        ("dot", [(3,), (3,)], np.dot),
        ("dot", [(2, 3), (2, 3)], lambda x, y: (x * y).sum(1)),
        ("vecdot", [(2, 3), (3,)], np.matmul),
        ("inner", [(2, 3), (4, 2, 3)], np.inner),
        ("inner", [(1,), (2, 3)], np.multiply),
        ("outer", [(2, 3), (2,)], np.outer),
        ("kron", [(2, 3), (2,)], np.kron),
        ("cross", [(3, 3), (3, 3)], lambda x, y: np.cross(x, y, axis=0)),
        ("addmm", [(2,), (4, 3), (3, 2)], lambda a, x, y: a + x @ y),
        ("baddbmm", [(2, 2), (2, 2, 3), (2, 3, 2)], lambda a, x, y: a[:, None] + x @ y),
        ("tensordot", [(2, 3, 4), (3, 4, 5)], np.tensordot),
        ("dist", [(2, 3), (3,)], lambda x, y: np.linalg.norm(x - y)),
        ("cdist", [(2, 3), (4, 3)], lambda x, y: np.linalg.norm(x[:, None] - y, axis=-1)),
        ("pdist", [(3, 2)], lambda x: np.linalg.norm(x[[0, 0, 1]] - x[[1, 2, 2]], axis=-1)),
    ],
)
def test_values(name, shapes, formula):
    arrays = [rand(*shape) for shape in shapes]
    check(getattr(paddle, name)(*map(paddle.to_tensor, arrays)), formula(*arrays))


def test_matmul_transposes_and_their_gradients():
    a, b = rand(3, 2), rand(4, 3)
    x, y = paddle.to_tensor(a, stop_gradient=False), paddle.to_tensor(b)
    product = paddle.matmul(x, y, transpose_x=True, transpose_y=True)
    product.sum().backward()
    check(product, a.T @ b.T)
    check(x.grad, b.T @ np.ones((4, 2)))


def test_matmul_refuses_mixed_dtypes_and_the_operator_takes_the_left_one():
    x, y = paddle.ones([2, 2]), paddle.ones([2, 2], "float64")
    with pytest.raises(ValueError, match="InvalidArgument"):
        paddle.matmul(x, y)
    assert (x @ y).dtype == paddle.matmul(x, y.astype("int64")).dtype == paddle.float32


def test_dot_does_not_conjugate_and_vecdot_does():
    x = paddle.to_tensor([1j, 2])
    assert (paddle.dot(x, x).item(), paddle.vecdot(x, x).item()) == (3, 5)


def test_addmm_in_place_may_grow_its_input():
    x = paddle.ones([1, 2])
    assert x.addmm_(paddle.ones([3, 4]), paddle.ones([4, 2]), beta=2.0, alpha=0.5) is x
    check(x, np.full((3, 2), 4))


@pytest.mark.parametrize(
    ("axes", "pairs"), [([0, 1], ([0, 1], [0, 1])), ([[2]], ([2], [2])), ([[0, 2], [1]], ([0, 2], [1, 2])), ([], 0)]
)
def test_tensordot_completes_its_axes(axes, pairs):
    a, b = rand(2, 2, 2), rand(2, 2, 2)
    check(paddle.tensordot(paddle.to_tensor(a), paddle.to_tensor(b), axes), np.tensordot(a, b, pairs))


def test_einsum_agrees_with_numpy_on_random_equations():
    sizes = {"i": 2, "j": 3, "k": 4}
    for _ in range(30):
        terms = ["".join(np.random.permutation(list(sizes))[: np.random.randint(1, 4)]) for _ in range(2)]
        labels = np.random.permutation(sorted(set("".join(terms))))
        equation = f"...{terms[0]},...{terms[1]}->..." + "".join(labels[: np.random.randint(4)])
        arrays = [rand(2, *map(sizes.get, term)) for term in terms]
        check(paddle.einsum(equation, *map(paddle.to_tensor, arrays)), np.einsum(equation, *arrays))


def test_einsum_ignores_case_and_fills_diagonals():
    a = rand(3, 3)
    x = paddle.to_tensor(a, stop_gradient=False)
    check(paddle.einsum("aA", x), np.trace(a))
    diagonals = paddle.einsum("...i->...ii", x)
    check(diagonals, a[..., None] * np.eye(3))
    diagonals.sum().backward()
    check(x.grad, np.ones((3, 3)))


@pytest.mark.parametrize("equation", ["i", "ijk", "i1", "ij,jk", "...i->i", "ij->i->i"])
def test_einsum_refuses_a_wrong_equation(equation):
    with pytest.raises(AssertionError, match="Invalid equation"):
        paddle.einsum(equation, paddle.ones([2, 2]))


@pytest.mark.parametrize("p", [0, 1, 2, 3, -1, np.inf, -np.inf])
def test_vector_norms(p):
    a = rand(2, 3)
    check(paddle.norm(paddle.to_tensor(a), p), np.linalg.norm(a.ravel(), p))
    check(paddle.norm(paddle.to_tensor(a), p, -1, True), np.linalg.norm(a, p, -1, True))
    check(paddle.linalg.vector_norm(paddle.to_tensor(a), p, [0, 1]), np.linalg.norm(a.ravel(), p))


@pytest.mark.parametrize("p", ["fro", "nuc", 1, -1, 2, -2, np.inf, -np.inf])
def test_matrix_norms_and_condition_numbers(p):
    a = rand(3, 2, 2)
    check(paddle.norm(paddle.to_tensor(a), p, [2, 0]), np.linalg.norm(a, p, (2, 0)))
    check(paddle.linalg.cond(paddle.to_tensor(a), p), np.linalg.cond(a, p))


def test_two_axes_and_no_order_give_the_spectral_norm():
    a = rand(3, 2)
    check(paddle.norm(paddle.to_tensor(a), axis=[0, 1]), np.linalg.norm(a, 2))


def test_each_tie_of_the_infinity_norm_gets_the_whole_gradient():
    x = paddle.to_tensor([3.0, -3.0, 1.0], stop_gradient=False)
    paddle.norm(x, np.inf).backward()
    check(x.grad, [1, -1, 0])


def test_norm_takes_out_by_position():
    out = paddle.zeros([])
    paddle.norm(paddle.to_tensor([3.0, 4.0]), 2, None, False, out)
    assert out.item() == 5


@pytest.mark.era("2.6")
def test_norm_over_two_axes_is_entrywise():
    assert paddle.norm(paddle.to_tensor([[1.0, 2.0], [3.0, 5.0]]), 1, [0, 1]).item() == 11


@pytest.mark.old_code
def test_norm_over_two_axes_takes_any_order():
    check(paddle.norm(paddle.ones([2, 4], "float64"), 3, [0, 1]), 2.0)
