"""Sparse tensors, against values from Paddle and against NumPy on the dense form."""

import copy
import pickle

import numpy as np
import pytest

import paddle
from paddle import sparse
from paddle.sparse.nn import functional as F

needs_gpu_in_paddle = pytest.mark.known_difference
MATRIX = [[0.0, 1.0, 0.0, 2.0], [0.0, 0.0, 0.0, 0.0], [4.0, 5.0, 0.0, 0.0]]


def holed(rng, shape, dense=0):
    stored = rng.random((*shape[: len(shape) - dense], *[1] * dense)) < 0.4
    stored.flat[0] = True
    return (rng.normal(size=shape) * stored).astype("float32")


def leaf(array):
    return paddle.to_tensor(array, stop_gradient=False)


def coo(array, dense=0):
    return paddle.to_tensor(array).to_sparse_coo(np.ndim(array) - dense)


def csr(array):
    return paddle.to_tensor(array).to_sparse_csr()


def close(tensor, expected):
    dense = tensor.to_dense() if tensor.is_sparse() else tensor
    np.testing.assert_allclose(dense.numpy(), expected, rtol=1e-4, atol=1e-5)


def test_printing():
    assert str(coo(MATRIX)).splitlines()[1:] == [
        "       indices=[[0, 0, 2, 2],",
        "                [1, 3, 0, 1]], ",
        "       values=[1., 2., 4., 5.])",
    ]
    assert str(csr(MATRIX)).splitlines()[1:3] == ["       crows=[0, 2, 2, 4], ", "       cols=[1, 3, 0, 1], "]


def test_members():
    x, dense = coo(MATRIX, dense=1), paddle.to_tensor(MATRIX)
    assert isinstance(x, paddle.Tensor)
    assert (x.shape, x.nnz(), x.sparse_dim(), x.dense_dim(), x.is_coalesced()) == ([3, 4], 2, 1, 1, True)
    assert (x.is_sparse(), x.is_sparse_coo(), x.is_sparse_csr(), x.is_dense()) == (True, True, False, False)
    assert (dense.is_sparse(), dense.sparse_dim(), dense.dense_dim(), dense.is_same_shape(x)) == (False, 0, 2, True)
    with pytest.raises(SystemError):
        x.crows()
    with pytest.raises(NotImplementedError):
        dense.values()


def test_repeated_positions_keep_their_order_until_coalesced():
    x = sparse.sparse_coo_tensor(paddle.to_tensor([[1, 0, 1], [1, 2, 1]], "int32"), [1.0, 2.0, 3.0])
    assert (x.shape, x.indices().dtype, x.is_coalesced()) == ([2, 3], paddle.int32, False)
    assert sparse.square(x).values().tolist() == [1, 4, 9]
    assert x.to_dense().tolist() == [[0, 0, 2], [0, 3, 0]]
    assert x.coalesce().values().tolist() == [2, 4]


def test_each_matrix_of_a_csr_batch_counts_from_zero():
    dense = [[[0.0, 1.0], [2.0, 3.0]], [[0.0, 0.0], [5.0, 0.0]]]
    assert csr(dense).crows().tolist() == [0, 1, 3, 0, 0, 1]
    close(sparse.sparse_csr_tensor([0, 1, 3, 0, 0, 1], [1, 0, 1, 0], [1.0, 2.0, 3.0, 5.0], [2, 2, 2]), dense)


def test_creation_shares_the_values_and_their_gradient():
    values = paddle.to_tensor([1.0, 2.0])
    x = sparse.sparse_coo_tensor([[2, 0]], values, stop_gradient=False)
    (x.to_dense() * paddle.to_tensor([1.0, 2.0, 3.0])).sum().backward()
    assert values.grad.tolist() == [3, 1]


def test_the_gradient_of_a_sparse_leaf_is_sparse():
    x = coo(MATRIX)
    x.stop_gradient = False
    sparse.square(x).backward()
    assert x.grad.is_sparse_coo()
    close(x.grad, 2 * np.array(MATRIX))
    close(copy.deepcopy(x), MATRIX)


def test_values_have_no_gradient_under_no_grad():
    x = leaf(MATRIX).to_sparse_coo(2)
    with paddle.no_grad():
        assert x.values().stop_gradient
    assert not x.values().stop_gradient


def test_a_hook_sees_the_sparse_gradient():
    dense = leaf(MATRIX)
    x = dense.to_sparse_coo(2)
    x.register_hook(sparse.neg)
    x.values().sum().backward()
    close(dense.grad, -np.sign(MATRIX))


def test_a_shape_that_is_too_small_is_refused():
    with pytest.raises(ValueError):
        sparse.sparse_coo_tensor([[0, 5]], [1.0, 2.0], [3])
    with pytest.raises(ValueError):
        sparse.sparse_csr_tensor([0, 2, 3], [0, 1], [1.0, 2.0], [2, 2])


@pytest.mark.known_difference
@pytest.mark.parametrize("use", [paddle.sin, paddle.sum, lambda x: x + x, lambda x: x[0], lambda x: x.numpy()])
def test_dense_ops_refuse_a_sparse_tensor(use):
    with pytest.raises(NotImplementedError, match="to_dense"):
        use(coo(MATRIX))


@pytest.mark.known_difference
def test_copies_and_conversions_stay_sparse():
    x = csr(MATRIX)
    for made in (x.clone(), x.detach(), x.cpu(), x.astype("float64"), pickle.loads(pickle.dumps(x))):
        assert made.is_sparse_csr()
        close(made, MATRIX)


@pytest.mark.known_difference
def test_subtract_gives_each_side_the_gradient_at_its_own_positions():
    x, y = leaf([1.0, 1.0, 0.0]), leaf([0.0, 0.0, 1.0])
    sparse.subtract(x.to_sparse_coo(1), y.to_sparse_coo(1)).to_dense().backward(paddle.to_tensor([1.0, 2.0, 3.0]))
    assert (x.grad.tolist(), y.grad.tolist()) == ([1, 2, 0], [0, 0, -3])


def test_a_product_stores_the_positions_of_both_sides():
    product = sparse.multiply(coo([1.0, 2.0, 0.0, 0.0]), coo([0.0, 3.0, 4.0, 0.0]))
    assert (product.indices().tolist(), product.values().tolist()) == ([[0, 1, 2]], [0, 6, 0])
    close(sparse.divide(coo([1.0, 2.0, 0.0, 0.0]), coo([0.0, 4.0, 4.0, 0.0])), [np.inf, 0.5, 0, np.nan])


@pytest.mark.parametrize("seed", range(4))
def test_shape_ops_agree_with_numpy(seed):
    rng = np.random.default_rng(seed)
    x, y = holed(rng, (3, 4, 5)), holed(rng, (3, 4, 5))
    close(sparse.subtract(coo(x), coo(y)), x - y)
    close(sparse.sum(coo(x), 1), x.sum(1))
    close(sparse.sum(csr(x[0]), -1), x[0].sum(-1, keepdims=True))
    close(sparse.mask_as(paddle.to_tensor(y), coo(x)), y * (x != 0))
    for make in (coo, csr):
        close(sparse.transpose(make(x), [2, 0, 1]), x.transpose(2, 0, 1))
        close(sparse.reshape(make(x), [6, -1]), x.reshape(6, -1))
        close(sparse.slice(make(x), [1, -1], [1, -3], [9, -1]), x[:, 1:, -3:-1])


def test_softmax_ignores_what_is_not_stored():
    close(F.softmax(csr(MATRIX)), [[0, 0.26894142, 0, 0.7310586], [0] * 4, [0.26894142, 0.7310586, 0, 0]])


@needs_gpu_in_paddle
@pytest.mark.parametrize("make", [coo, csr])
@pytest.mark.parametrize("batch", [(), (2,)])
def test_matrix_products_and_their_gradients(make, batch):
    rng = np.random.default_rng(1)
    a, b, c = (holed(rng, (*batch, *shape)) for shape in ((3, 4), (4, 5), (3, 5)))
    x, y = make(a), leaf(b)
    x.stop_gradient = False
    out = sparse.matmul(x, y)
    out.backward(paddle.to_tensor(c))
    close(out, a @ b)
    close(x.grad, c @ b.swapaxes(-1, -2) * (a != 0))
    close(y.grad, a.swapaxes(-1, -2) @ c)
    close(sparse.matmul(x, make(b)), a @ b)
    close(sparse.addmm(make(c), x, make(b), 2.0, 3.0), 2 * c + 3 * a @ b)
    close(sparse.addmm(paddle.to_tensor(c), x, y, 2.0, 3.0), 2 * c + 3 * a @ b)
    close(sparse.masked_matmul(paddle.to_tensor(a), y, make(c)), a @ b * (c != 0))


@needs_gpu_in_paddle
def test_a_huge_matrix_is_never_made_dense():
    size, values = 10**6, leaf([2.0, 3.0])
    x = sparse.sparse_coo_tensor([[0, size - 1], [5, 7]], values, [size, size], stop_gradient=False)
    sparse.mv(x, paddle.arange(size, dtype="float32")).sum().backward()
    assert values.grad.tolist() == [5, 7]


@needs_gpu_in_paddle
def test_pca_lowrank():
    a = holed(np.random.default_rng(0), (8, 4))
    u, s, v = sparse.pca_lowrank(coo(a), 4)
    close(u * s @ v.T, a - a.mean(0))


@needs_gpu_in_paddle
def test_attention():
    rng = np.random.default_rng(2)
    q, k, v = rng.normal(size=(3, 2, 2, 4, 3)).astype("float32")
    layout, padding = rng.random((4, 4, 4)) < 0.6, np.array([[1, 1, 0, 1], [1, 0, 1, 1]], "float32")
    layout[..., 0] = True
    causal = np.tril(np.ones((4, 4), "float32"))
    weights = np.exp(q @ k.swapaxes(-1, -2) / 3**0.5) * layout.reshape(2, 2, 4, 4) * padding[:, None, None] * causal
    out = F.attention(*map(leaf, (q, k, v)), csr(layout.astype("float32")), leaf(padding), leaf(causal))
    close(out, weights / weights.sum(-1, keepdims=True) @ v)


@pytest.mark.parametrize(("stride", "padding", "dilation"), [(1, 0, 1), (2, 1, 1), (1, 2, 2)])
def test_convolution_agrees_with_the_dense_one(stride, padding, dilation):
    rng = np.random.default_rng(3)
    x, kernel = holed(rng, (2, 5, 6, 2), dense=1), rng.normal(size=(3, 3, 2, 4)).astype("float32")
    weight, twin = leaf(kernel), leaf(kernel)
    settings = {"stride": stride, "padding": padding, "dilation": dilation}
    out = F.conv2d(leaf(x).to_sparse_coo(3), weight, **settings).to_dense()
    expected = paddle.nn.functional.conv2d(leaf(x), twin.transpose([3, 2, 0, 1]), **settings, data_format="NHWC")
    close(out, expected.numpy())
    (out.square().sum() + expected.square().sum()).backward()
    np.testing.assert_allclose(weight.grad.numpy(), twin.grad.numpy(), rtol=1e-3, atol=1e-4)


def test_layers_keep_the_sites_of_a_huge_grid():
    x = sparse.sparse_coo_tensor(
        [[0, 0, 0], [0, 1, 150], [0, 0, 9], [0, 0, 9]], [[1.0], [2.0], [4.0]], [1, 200, 200, 200, 1]
    )
    conv = sparse.nn.SubmConv3D(1, 1, 3, weight_attr=paddle.nn.initializer.Constant(1.0))
    assert conv.weight.shape == [3, 3, 3, 1, 1]
    out = conv(x)
    assert (out.indices().tolist(), out.values().tolist()) == (x.indices().tolist(), [[3], [3], [4]])
    close(sparse.nn.BatchNorm(1)(out).values(), [[-0.70709], [-0.70709], [1.41418]])
    assert sparse.nn.MaxPool3D(2)(sparse.neg(x)).values().tolist() == [[-1], [-4]]


@pytest.mark.known_difference
def test_windows_that_paddle_gets_wrong_are_refused():
    x, weight = coo(np.ones((1, 4, 4, 1), "float32"), dense=1), paddle.ones([2, 2, 1, 1])
    with pytest.raises(NotImplementedError, match="odd"):
        F.subm_conv2d(x, weight)
    with pytest.raises(NotImplementedError, match="both ends"):
        F.conv2d(x, weight, padding=[1, 0, 0, 1])


def test_copy_takes_the_positions_too():
    source, target = (paddle.to_tensor(rows).to_sparse_coo(2) for rows in ([[0.0, 1], [2, 0]], [[5.0, 0], [0, 0]]))
    target.copy_(source, True)
    assert target.to_dense().tolist() == [[0, 1], [2, 0]]
