import numpy as np
import pytest

import paddle

T = paddle.to_tensor
M = np.arange(6, dtype="float32").reshape(2, 3)
INF = float("inf")


def gradients(call, *values):
    """For a result whose elements weigh 1, 2, 3..."""
    leaves = [T(value, "float32", stop_gradient=False) for value in values]
    result = call(*leaves)
    result.backward(paddle.arange(1, result.size + 1, dtype="float32").reshape(result.shape))
    return [None if leaf.grad is None else leaf.grad.tolist() for leaf in leaves]


CALLS = {
    "gather rows": (lambda x: x.gather(T([[-1], [0]])), M[[1, 0]]),
    "gather 0-D": (lambda x: x.gather(T(1), axis=1), M[:, 1]),
    "gather with dim": (lambda x: x.gather(1, T([[1], [-1]])), [[1], [5]]),
    "gather with dim keyword": (lambda x: paddle.gather(input=x, dim=0, index=T([[1, 0]])), [[3, 1]]),
    "gather_nd": (lambda x: x.gather_nd(T([[1, -1], [0, 1]], "int32")), [5, 1]),
    "gather_nd of nothing": (lambda x: x.gather_nd(paddle.zeros([2, 0], "int64")), [M, M]),
    "index_select axis first": (lambda x: x.index_select(1, T([2, 0])), M[:, [2, 0]]),
    "index_sample": (lambda x: x.index_sample(T([[2, 2], [0, 1]])), [[2, 2], [3, 4]]),
    "take wraps": (lambda x: x.take(T([-7, 9]), "wrap"), [5, 3]),
    "take clips": (lambda x: x.take(T([-2, 9]), "clip"), [0, 5]),
    "take_along_axis stretches the index": (lambda x: x.take_along_axis(T([[1]]), 0), M[1:]),
    "take_along_axis stretches the tensor": (lambda x: x[:1].take_along_axis(T([[1], [2]]), 1), [[1], [2]]),
    "put_along_axis": (lambda x: x.put_along_axis(T([[-1]]), 9.0, 1), [[0, 1, 9], [3, 4, 9]]),
    "take_along_axis stretches both": (lambda x: x[None].take_along_axis(T([[[0]], [[2]]]), 2), [M[:, :1], M[:, 2:]]),
    "put_along_axis leaves a long index": (
        lambda x: x.put_along_axis(T([[0, 1, 1, 1]]), 1.0, 1, "add"),
        [[1, 4, 2], M[1]],
    ),
    "put_along_axis mean": (
        lambda x: x.put_along_axis(T([[0, 0], [2, 1]]), T([[7.0, 8], [9, -1]]), 1, "mean"),
        [[5, 1, 2], [3, 1.5, 7]],
    ),
    "scatter sums": (lambda x: x.scatter(T([1, 1]), x + 1, overwrite=False), [M[0], [5, 7, 9]]),
    "scatter 0-D": (lambda x: x.scatter(T(0), x[1]), M[[1, 1]]),
    "scatter with dim": (lambda x: x.scatter(1, T([[1]]), x + 9, reduce="add"), [[0, 10, 2], M[1]]),
    "scatter_ with a value": (lambda x: x.scatter_(dim=1, index=T([[1]]), value=7.0), [[0, 7, 2], M[1]]),
    "scatter_reduce": (
        lambda x: x.scatter_reduce(1, T([[1, 1]]), x + 2, "prod", include_self=False),
        [[0, 6, 2], M[1]],
    ),
    "scatter_nd": (lambda x: paddle.scatter_nd(T([[1], [-1]]), x, [2, 3]), [[0, 0, 0], [3, 5, 7]]),
    "index_add": (lambda x: x.index_add(0, T([-1]), x[:1], alpha=2), [M[0], [3, 6, 9]]),
    "index_fill": (lambda x: x.index_fill(T([-1]), 1, 9), [[0, 1, 9], [3, 4, 9]]),
    "index_put": (lambda x: x.index_put([T([0, 0])], x[1], True), [[6, 9, 12], M[1]]),
    "masked_select": (lambda x: x.masked_select(T([True, False, True])), [0, 2, 3, 5]),
    "masked_fill overflows": (lambda x: x.astype("float16").masked_fill(x > 2, -1e9), [M[0], [-INF] * 3]),
    "masked_scatter": (lambda x: x.masked_scatter(T([True, False, False]), x + 7), [[7, 1, 2], [8, 4, 5]]),
    "where": (lambda x: paddle.where(x > 2, x, -1.0), [[-1] * 3, M[1]]),
    "multiplex": (lambda x: paddle.multiplex([x, -x], T([[1], [0]], "int32")), [-M[0], M[1]]),
    "shard_index": (lambda x: paddle.shard_index(T([[1], [8], [19]]), 20, 3, 1), [[-1], [1], [-1]]),
    "select_scatter": (lambda x: x.select_scatter(T([7.0, 8]), 1, -1), [[0, 1, 7], [3, 4, 8]]),
    "slice_scatter": (lambda x: x.slice_scatter(T([7.0, 8]), [1], [2], [0], [-1]), [[0, 8, 7], [3, 8, 7]]),
    "diagonal_scatter": (lambda x: x.diagonal_scatter(T([7.0, 8]), 1), [[0, 7, 2], [3, 4, 8]]),
    "fill_diagonal_": (lambda x: x.fill_diagonal_(9, -1), [M[0], [9, 4, 5]]),
    "fill_diagonal_ wraps": (
        lambda x: paddle.zeros([4, 2]).fill_diagonal_(1, wrap=True),
        [[1, 0], [0, 1], [0, 0], [1, 0]],
    ),
}


@pytest.mark.parametrize("name", CALLS)
def test_values(name):
    call, want = CALLS[name]
    assert call(T(M)).tolist() == np.array(want).tolist()


def test_gradients_with_repeated_indices():
    twice = T([1, 1])
    assert gradients(lambda x: x.gather(twice), [1, 2, 3]) == [[0, 3, 0]]
    assert gradients(lambda x, new: x.scatter(twice, new), [1, 2, 3], [4, 5]) == [[1, 0, 3], [2, 2]]
    assert gradients(lambda x, new: x.put_along_axis(twice, new, 0), [1, 2, 3], [4, 5]) == [[1, 0, 3], [0, 2]]
    assert gradients(lambda x, new: x.index_fill(twice, 0, new), [1, 2, 3], 4) == [[1, 0, 3], 4]


def test_a_diagonal_gets_no_gradient():
    assert gradients(paddle.diagonal_scatter, M, [7, 8]) == [[[0, 2, 3], [4, 0, 6]], None]


@pytest.mark.parametrize("pick", [lambda x: x.take_along_axis(T([[1]]), 1), lambda x: x.masked_select(x % 3 == 1)])
def test_the_source_may_change_before_backward(pick):
    def call(leaf):
        source = leaf * 1
        picked = pick(source)
        source.scale_(2.0)
        return picked

    assert gradients(call, M) == [[[0, 1, 0], [0, 2, 0]]]


@pytest.mark.cpu_only("On a GPU the writes race, in Paddle too.")
def test_the_last_of_many_repeated_indices_wins():
    index, values = np.random.RandomState(0).randint(0, 50, 200_000), np.arange(200_000.0)
    want = [float(np.flatnonzero(index == row)[-1]) for row in range(50)]
    x = paddle.zeros([50], "float64")
    assert x.scatter(T(index), T(values)).tolist() == want
    x[T(index)] = T(values)
    assert x.tolist() == want


def test_where_gives_numbers_a_say_in_the_dtype():
    x = T(M)
    assert paddle.where(x > 2, x.astype("float16"), 0.5).dtype == paddle.float32
    assert paddle.where(x > 2, 1, 0).dtype == paddle.int64
    with pytest.raises(TypeError):
        paddle.where(x > 2, x.astype("int64"), 0.5)


def test_in_place_twins_write_through_a_view():
    x = T(M)
    row = x[1]
    assert paddle.where_(row > 3, row, -row) is row
    assert row.index_add_(T([1]), 0, T([10.0])).scatter_(T([2]), T([0.0])) is row
    assert x[1].tolist() == [-3, 14, 0]


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda x: x.gather(T([2])), IndexError),
        (lambda x: x.gather(T([[0, 1], [1, 0]])), ValueError),
        (lambda x: x.gather_nd(T([[0, 3]])), ValueError),
        (lambda x: x.index_select(T([2])), ValueError),
        (lambda x: x.take_along_axis(T([[3]]), 1), IndexError),
        (lambda x: x.scatter(1, T([[3]]), x), RuntimeError),
        (lambda x: x.scatter(T([0, 1]), x[:1]), ValueError),
        (lambda x: x.masked_scatter(x > 0, x[0]), AssertionError),
        (lambda x: x[0, 0, 0], IndexError),
        (lambda x: x[0, :, :], ValueError),
    ],
)
def test_refusals(call, error):
    with pytest.raises(error):
        call(T(M))


@pytest.mark.parametrize("seed", range(10))
def test_scatter_nd_is_the_adjoint_of_gather_nd(seed):
    rng = np.random.RandomState(seed)
    x = rng.randn(*rng.randint(1, 5, 3))
    index = np.stack([rng.randint(-size, size, (2, 4)) for size in x.shape[: rng.randint(1, 4)]], -1)
    picked = paddle.gather_nd(T(x), T(index)).numpy()
    np.testing.assert_array_equal(picked, x[tuple(np.moveaxis(index, -1, 0))])
    updates = rng.randn(*picked.shape)
    spread = paddle.scatter_nd(T(index), T(updates), list(x.shape)).numpy()
    np.testing.assert_allclose((spread * x).sum(), (picked * updates).sum())


def test_a_number_wraps_round_in_an_integer_tensor():
    x = T([1, 2, 3], "uint8")
    x[0], x[x == 2] = 300, -1.0
    assert x.tolist() == [44, 255, 3]


@pytest.mark.known_difference("Paddle applies the index to the new axis and reads outside the tensor")
def test_a_new_axis_before_an_index_tensor():
    assert T(M)[:, None, T([2, 1])].tolist() == M[:, None, [2, 1]].tolist()


def test_large_index_tensors():
    rng = np.random.RandomState(0)
    want, rows, columns = rng.randn(7, 9), rng.randint(-7, 7, (2, 5000)), rng.randint(-9, 9, 5000)
    x = T(want)
    np.testing.assert_array_equal(x[T(rows), T(columns)].numpy(), want[rows, columns])
    np.testing.assert_array_equal(x[T(rows)].numpy(), want[rows])
    values = rng.randn(7, 9)[rows, columns]
    x[T(rows), T(columns)] = T(values)
    want[rows, columns] = values
    np.testing.assert_array_equal(x.numpy(), want)


def test_each_in_place_call_counts_once():
    x = T(M)
    x.scatter_(T([1, 1]), T(M), False).index_put_([T([0])], T(1.0))
    assert (x.inplace_version, x.tolist()) == (2, [[1, 1, 1], [3, 5, 7]])
