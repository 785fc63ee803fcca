"""Ops that make tensors: data, fills, ranges and structured matrices."""

import itertools

import numpy as np
import pytest

import paddle


def check(tensor, expected, dtype):
    assert tensor.dtype == getattr(paddle, dtype)
    assert list(tensor.shape) == list(np.shape(expected))
    np.testing.assert_allclose(tensor.numpy(), expected, rtol=1e-6, atol=1e-6)


@pytest.mark.parametrize(
    "value, dtype", [(2, "float32"), (2.5, "float32"), (True, "bool"), (1j, "complex128"), (np.int32(3), "float32")]
)
def test_full_chooses_its_dtype_from_the_value(value, dtype):
    check(paddle.full([2], value), [value] * 2, dtype)


@pytest.mark.parametrize(
    "value, dtype, expected",
    [(1.7, "int32", 1), (300, "int8", 44), (-1, "uint8", 255), (1e10, "float16", np.inf), ("-inf", "float64", -np.inf)],
)
def test_full_converts_the_value(value, dtype, expected):
    check(paddle.full([1], value, dtype), [expected], dtype)


def test_full_keeps_a_large_integer_exact():
    assert paddle.full([], 2**62 + 1, "int64").item() == 2**62 + 1


def test_full_takes_a_tensor_value_without_its_gradient():
    made = paddle.full([2], paddle.to_tensor([3.0], "float64", stop_gradient=False))
    check(made, [3, 3], "float32")
    assert made.stop_gradient
    with pytest.raises(ValueError, match="InvalidArgument"):
        paddle.full([2], paddle.ones([2]))


def test_every_spelling_of_a_shape():
    two, three = paddle.to_tensor(2), paddle.to_tensor([3], "int32")
    for shape in ([2, 3], (2, 3), np.array([2, 3]), paddle.to_tensor([2, 3]), [two, three], [two, 3]):
        check(paddle.zeros(shape), np.zeros((2, 3)), "float32")
    check(paddle.ones(2, 3), np.ones((2, 3)), "float32")
    check(paddle.ones(size=[2, 0]), np.ones((2, 0)), "float32")
    check(paddle.zeros(two, "int32"), [0, 0], "int32")
    check(paddle.ones([]), 1, "float32")
    with pytest.raises(ValueError, match="InvalidArgument"):
        paddle.zeros([-1])


def test_keywords_from_torch():
    out = paddle.zeros([2])
    assert paddle.ones([2], out=out, device="cpu", requires_grad=True) is out
    check(out, [1, 1], "float32")
    (out * 3).sum().backward()
    check(out.grad, [3, 3], "float32")
    assert not paddle.zeros([1], "int32", requires_grad=True).stop_gradient


def test_fill_constant_writes_into_out():
    out = paddle.zeros([3], "int32")
    assert paddle.tensor.fill_constant([2], "int32", "2.7", out=out) is out
    check(out, [2, 2], "int32")


def test_like_and_new_follow_their_model():
    x = paddle.to_tensor([[1, 2]], "int32", stop_gradient=False)
    check(paddle.full_like(x, 1.7), [[1, 1]], "int32")
    check(paddle.ones_like(x, "float64"), [[1, 1]], "float64")
    check(x.new_full([1], 2.5), [2], "int32")
    check(x.new_zeros(2, 1), [[0], [0]], "int32")
    assert paddle.zeros_like(x).stop_gradient


@pytest.mark.parametrize("dtype, value", [("int32", 2**40), ("float32", 1e40), ("bool", 9)])
def test_full_like_refuses_a_value_out_of_range(dtype, value):
    with pytest.raises(ValueError, match="out of range"):
        paddle.full_like(paddle.ones([1]), value, dtype)


def test_fill_writes_through_a_view_and_zeroes_the_gradient():
    x = paddle.ones([2, 2])
    x[0].zero_()
    check(x, [[0, 0], [1, 1]], "float32")
    leaf = paddle.to_tensor([1.0, 2.0], stop_gradient=False)
    with pytest.raises(ValueError, match="Leaf"):
        leaf.fill_(1)
    (leaf * 2).fill_(1).sum().backward()
    check(leaf.grad, [0, 0], "float32")


@pytest.mark.parametrize("make", ["to_tensor", "tensor", "as_tensor", "asarray", "from_numpy", "assign"])
def test_arrays_are_copied(make):
    array = np.ones(2)
    tensor = getattr(paddle, make)(array)
    array[0] = 5
    check(tensor, [1, 1], "float64")


def test_assign_of_python_data():
    check(paddle.assign(1.5), [1.5], "float64")
    out = paddle.zeros([1])
    paddle.assign([1, 2], out)
    check(out, [1, 2], "int64")


def test_typed_constructors():
    check(paddle.FloatTensor([1, 2]), [1, 2], "float32")
    check(paddle.DoubleTensor(np.ones(1, "int32")), [1], "int32")
    assert paddle.LongTensor(2, 1).shape == [2, 1]
    assert paddle.IntTensor().shape == [0]


def test_arange_agrees_with_python():
    for start, end, step in np.random.randint(-9, 10, (60, 3)).tolist():
        if step:
            check(paddle.arange(start, end, step), list(range(start, end, step)), "int64")


def test_arange_counts_in_its_own_dtype():
    check(paddle.arange(1, 1.3, 0.1), [1, 1.1, 1.2], "float32")
    check(paddle.arange(1, 1.3, 0.1, "float64"), [1, 1.1, 1.2, 1.3], "float64")
    check(paddle.arange(0.5, 4, 1.5, "int64"), [0, 1, 2, 3], "int64")
    check(paddle.arange(paddle.to_tensor(2, "int32")), [0, 1], "int64")
    assert paddle.arange(2**60, 2**60 + 2).tolist() == [2**60, 2**60 + 1]
    with pytest.raises(ValueError, match="InvalidArgument"):
        paddle.arange(0, 2, 0.5, "int32")


@pytest.mark.known_difference("Paddle's CPU kernel adds up the steps, and drifts")
def test_a_long_arange_does_not_drift():
    assert paddle.arange(0, 100_000, 0.1)[-1].item() == pytest.approx(99_999.9)


def test_range_linspace_and_logspace():
    check(paddle.range(1, 2, 0.5), [1, 1.5, 2], "float32")
    check(paddle.linspace(0.5, 10.7, 4, "int64"), [0, 3, 6, 10], "int64")
    check(paddle.linspace(-1, paddle.to_tensor([2.0]), 7), np.linspace(-1, 2, 7), "float32")
    check(paddle.logspace(0, 2, 4), np.logspace(0, 2, 4), "float32")
    check(paddle.logspace(0, 2, 4, 2.5, "int32"), [1, 1, 2, 4], "int32")


def test_diagonals_and_triangles_agree_with_numpy():
    for rows, columns, offset in itertools.product([1, 3], [2, 4], [-2, 0, 1]):
        array = np.random.rand(rows, columns)
        x = paddle.to_tensor(array)
        check(paddle.eye(rows, columns), np.eye(rows, columns), "float32")
        check(x.diag(offset), np.diag(array, offset), "float64")
        check(x.diagflat(offset), np.diagflat(array, offset), "float64")
        check(x.diag_embed(offset), [np.diag(row, offset) for row in array], "float64")
        check(x.tril(offset), np.tril(array, offset), "float64")
        check(x.triu_(offset), np.triu(array, offset), "float64")
        check(paddle.tril_indices(rows, columns, offset), np.tril_indices(rows, offset, columns), "int64")


def test_diag_pads_and_passes_gradients_but_diag_embed_passes_none():
    x = paddle.to_tensor([1.0, 2.0], stop_gradient=False)
    padded = paddle.diag(x, 1, 7)
    check(padded, [[7, 1, 7], [7, 7, 2], [7, 7, 7]], "float32")
    (padded**2).sum().backward()
    check(x.grad, [2, 4], "float32")
    assert paddle.diag_embed(x).stop_gradient


def test_block_diag():
    blocks = [paddle.to_tensor(block) for block in (1, [2, 3], [[4], [5]])]
    check(paddle.block_diag(blocks), [[1, 0, 0, 0], [0, 2, 3, 0], [0, 0, 0, 4], [0, 0, 0, 5]], "int64")
    with pytest.raises(ValueError, match="InvalidArgument"):
        paddle.block_diag([blocks[0], paddle.ones([1])])


@pytest.mark.parametrize("n, increasing", list(itertools.product([0, 1, 4], [False, True])))
def test_vander(n, increasing):
    check(paddle.vander(paddle.to_tensor([2, -3], "int32"), n, increasing), np.vander([2, -3], n, increasing), "int32")


def test_vander_can_be_changed_before_backward():
    x = paddle.to_tensor([2.0, 3.0], stop_gradient=False)
    paddle.vander(x, 3, True).add_(paddle.ones([])).sum().backward()
    check(x.grad, [5, 7], "float32")


@pytest.mark.parametrize("indexing", ["ij", "xy"])
def test_meshgrid_gives_copies(indexing):
    vectors = [np.arange(2), np.arange(3)]
    grids = paddle.meshgrid([paddle.to_tensor(vector) for vector in vectors], indexing=indexing)
    expected = np.meshgrid(*vectors, indexing=indexing)
    grids[0][0, 0] = expected[0][0, 0] = 9
    assert isinstance(grids, list)
    check(paddle.to_tensor(grids), expected, "int64")


def test_picks_agree_with_itertools():
    values = [5, 6, 7]
    x = paddle.to_tensor(values)
    check(paddle.cartesian_prod([x, x]), list(itertools.product(values, values)), "int64")
    check(x.combinations(2), list(itertools.combinations(values, 2)), "int64")
    check(paddle.combinations(x, 4, True), list(itertools.combinations_with_replacement(values, 4)), "int64")
    assert paddle.combinations(x, 4).shape == [0, 4]


@pytest.mark.era("2.6")
def test_dtypes_of_2_6():
    assert paddle.full([1], True).dtype == paddle.assign(np.ones(1)).dtype == paddle.float32
