"""`paddle.linalg`, against NumPy and the identities that define each result."""

import numpy as np
import pytest

import paddle
from paddle import linalg, to_tensor


def rand(*shape):
    return np.random.standard_normal(shape)


def positive_definite(*batch):
    root = rand(*batch, 3, 3)
    return root @ root.swapaxes(-1, -2) + np.eye(3)


def check(tensor, expected):
    assert list(tensor.shape) == list(np.shape(expected))
    np.testing.assert_allclose(tensor.numpy(), expected, rtol=1e-6, atol=1e-8)


@pytest.mark.parametrize("batch", [(), (2,)])
@pytest.mark.parametrize("name", ["inv", "pinv", "det", "cholesky", "eigvalsh", "matrix_rank"])
def test_like_numpy(name, batch):
    a = positive_definite(*batch)
    check(getattr(linalg, name)(to_tensor(a)), getattr(np.linalg, name)(a))


def test_slogdet_stacks_its_results():
    a = rand(4, 3, 3)
    check(linalg.slogdet(to_tensor(a)), np.stack(np.linalg.slogdet(a)))


@pytest.mark.parametrize("shape", [(4, 2), (2, 4), (2, 3, 3)])
def test_factors_multiply_back(shape):
    a = rand(*shape)
    x = to_tensor(a)
    u, s, vh = linalg.svd(x)
    check(u * s.unsqueeze(-2) @ vh, a)
    check(linalg.svdvals(x), np.linalg.svd(a, compute_uv=False))
    q, r = linalg.qr(x)
    check(q @ r, a)
    check(linalg.qr(x, "r"), r.numpy())
    p, lower, upper = linalg.lu_unpack(*linalg.lu(x))
    check(p @ lower @ upper, a)
    u, s, v = linalg.svd_lowrank(x)
    check(paddle.matmul(u * s.unsqueeze(-2), v, transpose_y=True), a)
    assert all(part.is_contiguous() for part in (vh, q, r, lower, upper))


def test_principal_components_are_centred():
    a = rand(6, 3) + 5
    check(linalg.pca_lowrank(to_tensor(a))[1], np.linalg.svd(a - a.mean(0), compute_uv=False))


def test_eigenvectors():
    a = rand(3, 3)
    values, vectors = (part.numpy() for part in linalg.eig(to_tensor(a)))
    np.testing.assert_allclose(a @ vectors, vectors * values, atol=1e-9)
    values, vectors = linalg.eigh(to_tensor(a), "U")
    check(vectors * values @ vectors.T, np.triu(a) + np.triu(a, 1).T)


def test_eigvals_come_in_paddles_order_and_without_a_gradient():
    x = to_tensor([[4.78, 0.55, 1.77], [-0.66, 3.48, -1.24], [0.18, -1.41, 4.4]], stop_gradient=False)
    np.testing.assert_allclose(linalg.eigvals(x).numpy(), [2.984681, 3.834522, 5.8408], rtol=1e-5)
    assert linalg.eigvals(x).stop_gradient


def test_solvers():
    a, b = positive_definite(), rand(3, 2)
    x, y, solution = to_tensor(a), to_tensor(b), np.linalg.solve(a, b)
    check(linalg.solve(x, y), solution)
    check(linalg.solve(x, y[:, 0]), solution[:, 0])
    check(linalg.solve(x, y.T, left=False), solution.T)
    check(linalg.lu_solve(y, *linalg.lu(x)), solution)
    check(linalg.triangular_solve(x, y, transpose=True), np.linalg.solve(np.triu(a).T, b))
    for upper in (False, True):
        check(linalg.cholesky_solve(y, linalg.cholesky(x, upper), upper), solution)
        check(linalg.cholesky_inverse(linalg.cholesky(x, upper), upper), np.linalg.inv(a))


def test_lu_solve_takes_pivots_in_any_layout():
    a, b = rand(4, 3, 3), rand(4, 3, 2)
    lu, pivots = linalg.lu(to_tensor(a))
    check(linalg.lu_solve(to_tensor(b), lu, to_tensor(pivots.numpy().T.copy()).T), np.linalg.solve(a, b))


def test_lu_solve_takes_pivots_with_odd_strides_on_axes_of_one():
    a, b = rand(3, 1, 1, 1), rand(1, 3)
    pivots = paddle.ones([1, 1, 3], "int32").transpose([2, 1, 0])
    check(linalg.lu_solve(to_tensor(b), to_tensor(a), pivots), b / a)


def test_gradient_of_a_pseudo_inverse_that_cuts_values_off():
    a, step = np.diag([3.0, 2.0, 0.5]) + rand(3, 3) / 20, rand(3, 3) * 1e-6
    x = to_tensor(a, stop_gradient=False)
    linalg.pinv(x, 0.4).sum().backward()
    change = (np.linalg.pinv(a + step, 0.4) - np.linalg.pinv(a - step, 0.4)).sum() / 2
    assert (x.grad.numpy() * step).sum() == pytest.approx(change, rel=1e-5)


@pytest.mark.cpu_only("a GPU has only the driver gels")
def test_least_squares():
    a, b = rand(5, 2), rand(5, 3)
    results = linalg.lstsq(to_tensor(a), to_tensor(b), driver="gelsd")
    for result, expected in zip(results, np.linalg.lstsq(a, b, rcond=None)):
        check(result, expected)
    assert results[2].dtype == paddle.int32


@pytest.mark.parametrize("call", [linalg.inv, linalg.cholesky, lambda x: linalg.matrix_power(x, -1)])
def test_a_singular_matrix_is_refused(call):
    with pytest.raises(ValueError, match="InvalidArgument"):
        call(paddle.zeros([2, 2]))


def test_rank_tolerances():
    x = to_tensor(np.diag([4.0, 1.0, 1e-9]).astype("float32"))
    limits = [{}, {"tol": 2.0}, {"atol": 1e-12}, {"rtol": 0.3}, {"rtol": 0.0}]
    assert [linalg.matrix_rank(x, **limit).item() for limit in limits] == [2, 1, 3, 1, 3]
    assert linalg.matrix_rank(x, to_tensor([0.5, 5.0])).tolist() == [2, 0]


def test_powers_and_exponential():
    a = positive_definite() / 4
    values, vectors = np.linalg.eigh(a)
    check(linalg.matrix_power(to_tensor(a), -2), vectors / values**2 @ vectors.T)
    check(linalg.matrix_exp(to_tensor(a)), vectors * np.exp(values) @ vectors.T)
    check(linalg.multi_dot([to_tensor(a[0]), to_tensor(a), to_tensor(a)]), a[0] @ a @ a)


def test_weighted_covariances():
    a, counts, reliabilities = rand(5, 3), np.array([1, 2, 1, 3, 1]), np.random.uniform(0.5, 2, 5)
    weighted = linalg.cov(to_tensor(a), False, True, to_tensor(counts), to_tensor(reliabilities))
    check(weighted, np.cov(a, rowvar=False, fweights=counts, aweights=reliabilities))
    check(linalg.cov(to_tensor(a), ddof=False), np.cov(a, ddof=0))
    check(linalg.corrcoef(to_tensor(a)), np.corrcoef(a))


def test_householder_reflectors():
    a, b = rand(4, 2), rand(2, 3)
    packed, tau = np.linalg.qr(a, "raw")
    q = np.linalg.qr(a)[0]
    check(linalg.householder_product(to_tensor(packed.T.copy()), to_tensor(tau)), q)
    check(linalg.ormqr(to_tensor(packed.T.copy()), to_tensor(tau), to_tensor(b)), q @ b)


def test_gradient_of_the_log_determinant():
    a = rand(3, 3)
    x = to_tensor(a, stop_gradient=False)
    linalg.slogdet(x)[1].backward()
    check(x.grad, np.linalg.inv(a).T)


@pytest.mark.known_difference("Paddle's gradient is wrong after the first matrix of a batch")
def test_gradient_of_eigenvalues_in_a_batch():
    x = to_tensor(positive_definite(2), stop_gradient=False)
    (linalg.eigvalsh(x).sum(-1) * to_tensor([1.0, 3.0], "float64")).sum().backward()
    check(x.grad, [np.eye(3), 3 * np.eye(3)])


@pytest.mark.known_difference("Paddle misses a conjugate")
def test_complex_matrices():
    a, b = rand(3, 3) + 1j * rand(3, 3), rand(3, 1) + 0j
    check(linalg.pinv(to_tensor(a)), np.linalg.inv(a))
    check(linalg.matrix_norm(to_tensor(a)), np.linalg.norm(a))
    for trans, matrix in (("T", a.T), ("C", a.T.conj())):
        check(linalg.lu_solve(to_tensor(b), *linalg.lu(to_tensor(a)), trans), np.linalg.solve(matrix, b))


@pytest.mark.known_difference("Paddle has this kernel on GPUs alone")
def test_float8_product():
    x = to_tensor([[1.0, -2.0], [0.5, 4.0]]).astype("float8_e4m3fn")
    product = linalg.fp8_fp8_half_gemm_fused(x, x, transpose_y=True, scale=2.0, act="relu")
    assert (product.dtype, product.tolist()) == (paddle.float16, [[10, 0], [0, 32.5]])


def test_eig_has_a_gradient_for_a_loss_that_reads_the_phase():
    x = paddle.to_tensor([[1.0, -2.0], [3.0, 0.5]], "float64", stop_gradient=False)
    values, vectors = paddle.linalg.eig(x)
    (values.imag().abs().sum() + (vectors.real() + 2 * vectors.imag())[:, 0].sum()).backward()
    w, v = values.numpy(), vectors.numpy()
    inner = v.conj().T @ np.array([[1 + 2j, 0], [1 + 2j, 0]])
    inner = (inner - v.conj().T @ (v * inner.diagonal().real)) / ((w - w[:, None]).conj() + np.eye(2))
    np.fill_diagonal(inner, 1j * np.sign(w.imag))
    np.testing.assert_allclose(x.grad.numpy(), np.linalg.solve(v.conj().T, inner @ v.conj().T).real)
