import numpy as np
import pytest

import paddle

T = paddle.to_tensor
A = np.arange(24, dtype="float32").reshape(2, 3, 4)
M, V = A[0], A[0, 0]


def same(got, want):
    if isinstance(want, list):
        assert isinstance(got, list) and len(got) == len(want)
        for part, wanted in zip(got, want):
            same(part, wanted)
    else:
        np.testing.assert_array_equal(got.numpy(), want, strict=True)


CALLS = {
    "reshape keeps a 0": (lambda x: x.reshape([0, -1, 2]), A.reshape(2, 6, 2)),
    "reshape spread": (lambda x: x.reshape(T(6), 4), A.reshape(6, 4)),
    "reshape empty": (lambda x: x[:0].reshape([-1, 0, 4]), A[:0].reshape(3, 0, 4)),
    "view sizes": (lambda x: x.view(4, 6), A.reshape(4, 6)),
    "view dtype": (lambda x: x.view("int16"), A.view("int16")),
    "view dtype keyword": (lambda x: x.view(dtype=paddle.int32), A.view("int32")),
    "view of a result": (lambda x: x.T.flip(0).view([-1]), A.T[::-1].reshape(-1)),
    "view_as": (lambda x: x.view_as(paddle.ones([12, 2])), A.reshape(12, 2)),
    "flatten": (lambda x: x.flatten(start_dim=1), A.reshape(2, 12)),
    "ravel": (lambda x: x.T.ravel(), A.T.ravel()),
    "unflatten": (lambda x: x.unflatten(-1, [2, -1]), A.reshape(2, 3, 2, 2)),
    "unsqueeze in turn": (lambda x: x.unsqueeze([3, 0]), A[None, ..., None]),
    "squeeze skips": (lambda x: x[:1].squeeze([0, 1]), M),
    "atleast_3d": (lambda x: paddle.atleast_3d(x[0, 0], x[0]), [np.atleast_3d(V), np.atleast_3d(M)]),
    "atleast_2d of a number": (lambda x: paddle.atleast_2d(3), np.array([[3]])),
    "transpose": (lambda x: x.transpose([-1, 0, 1]), A.transpose(2, 0, 1)),
    "transpose pair": (lambda x: x.transpose(0, dim1=-1), A.swapaxes(0, 2)),
    "swapaxes": (lambda x: paddle.swapaxes(x, 1, 2), A.swapaxes(1, 2)),
    "permute": (lambda x: x.permute(1, 2, 0), A.transpose(1, 2, 0)),
    "mT": (lambda x: x.mT, A.swapaxes(1, 2)),
    "moveaxis": (lambda x: x.moveaxis([0, 1], [-1, 0]), np.moveaxis(A, [0, 1], [-1, 0])),
    "roll flat": (lambda x: x.roll(5), np.roll(A, 5)),
    "roll axes": (lambda x: x.roll(T([1, -1]), [1, 2]), np.roll(A, [1, -1], [1, 2])),
    "rot90": (lambda x: x.rot90(-1, [2, 1]), np.rot90(A, -1, [2, 1])),
    "cat": (lambda x: paddle.cat(tensors=(x, x[:, :0], x), dim=1), np.concatenate([A, A], 1)),
    "stack": (lambda x: paddle.stack([x, -x], -1), np.stack([A, -A], -1)),
    "hstack": (lambda x: paddle.hstack([x[0, 0, 1], x[0, 0]]), np.hstack([V[1], V])),
    "vstack": (lambda x: paddle.vstack([x[0, 0], x[0]]), np.vstack([V, M])),
    "vstack of a generator": (lambda x: paddle.vstack(row for row in x[0]), M),
    "dstack": (lambda x: paddle.dstack([x[0], x[1]]), np.dstack(A)),
    "column_stack": (lambda x: paddle.column_stack([x[0, :, 0], x[0]]), np.column_stack([M[:, 0], M])),
    "split counts parts": (lambda x: x.split(2, -1), np.split(A, 2, -1)),
    "split sizes": (lambda x: x.split([T(1), -1], 2), np.split(A, [1], 2)),
    "tensor_split": (lambda x: x.tensor_split(3, 2), np.array_split(A, 3, 2)),
    "hsplit uneven": (lambda x: x.hsplit(2), np.array_split(A, 2, 1)),
    "unbind": (lambda x: x.unbind(1), list(A.swapaxes(0, 1))),
    "tile": (lambda x: x.tile([2, 1]), np.tile(A, [2, 1])),
    "repeat": (lambda x: x.repeat(2, 1, 1, 2), np.tile(A, [2, 1, 1, 2])),
    "repeat_interleave": (lambda x: x.repeat_interleave(T([2, 0, 1]), 1), A.repeat([2, 0, 1], 1)),
    "expand": (lambda x: x[:, :1].expand(2, -1, 5, 4), np.broadcast_to(A[:, :1], [2, 2, 5, 4])),
    "slice": (lambda x: paddle.slice(x, [1, 2], T([-2, 1]), [99, T(3)]), A[:, -2:, 1:3]),
    "strided_slice": (lambda x: x.strided_slice([2], [9], [-99], [-2]), A[..., ::-2]),
    "narrow": (lambda x: x.narrow(2, -3, 2), A[..., 1:3]),
    "crop": (lambda x: paddle.crop(x, [1, -1, 2], [1, 1, 0]), A[1:, 1:, :2]),
    "as_strided counts bytes": (lambda x: x.as_strided([3], [2], 8), A.ravel()[2:8:2]),
    "unfold": (lambda x: x[0, 0].unfold(0, 3, 1), np.stack([V[:3], V[1:]])),
    "diagonal": (lambda x: x.diagonal(1, 1, 2), A.diagonal(1, 1, 2)),
    "rank": (paddle.rank, np.array(3, "int32")),
    "numel": (paddle.numel, np.array(24)),
    "is_empty": (lambda x: x[:0].is_empty(), np.array(True)),
}


@pytest.mark.parametrize("name", CALLS)
def test_values(name):
    call, want = CALLS[name]
    same(call(T(A)), want)


@pytest.mark.parametrize(
    ("call", "shares"),
    [
        (lambda x: x.reshape([-1]), True),
        (lambda x: x.T, True),
        (lambda x: x.diagonal(), True),
        (lambda x: x.unbind()[0], True),
        (lambda x: x.tensor_split([1])[0], True),
        (lambda x: x.split_with_sizes([1, 2])[0], True),
        (lambda x: x.tensor_split(3)[0], False),
        (lambda x: x.split(3)[0], False),
        (lambda x: x.unstack()[0], False),
        (lambda x: x.expand([3, 4]), False),
        (lambda x: paddle.broadcast_tensors([x, x])[0], False),
        (lambda x: paddle.crop(x, [1, 1]), False),
        (lambda x: x[0, 0].reshape([1]), False),
    ],
)
def test_which_results_share_memory(call, shares):
    x = T(M)
    part = call(x)
    before = part.numpy().copy()
    x.scale_(1.0, 100.0)
    same(part, before + np.float32(100 * shares))


def test_parts_outlive_a_write_to_the_whole():
    leaf = T(M, stop_gradient=False)
    whole = leaf * 1
    first, _, last = whole.unbind()
    whole.scale_(1.0, 1.0)
    same(last.detach(), M[2] + 1)
    (first + 2 * last).sum().backward()
    same(leaf.grad, np.array([[1] * 4, [0] * 4, [2] * 4], "float32"))


def test_in_place_twins_change_the_shape():
    x = T(A)
    assert x.flatten_(1).unsqueeze_(0).transpose_([2, 0, 1]).squeeze_().t_() is x
    same(x, A.reshape(2, 12))


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda x: paddle.concat([x, x.astype("float64")]), ValueError),
        (lambda x: paddle.stack([]), ValueError),
        (lambda x: x.chunk(3, 2), ValueError),
        (lambda x: paddle.split(x, 2, dim=0), TypeError),
        (lambda x: x.t(), ValueError),
        (lambda x: x.moveaxis([0, 1], [2]), AssertionError),
        (lambda x: x.narrow(0, 1, 2), AssertionError),
        (lambda x: x.roll([1, 1]), ValueError),
        (lambda x: x[:0].reshape([0, 0, -1]), ValueError),
        (lambda x: paddle.broadcast_shape([2], [3]), ValueError),
    ],
)
def test_refusals(call, error):
    with pytest.raises(error):
        call(T(A))


def test_broadcast_shapes_with_unknown_sizes():
    assert paddle.broadcast_shape([2, 1, -1], [-1, 5]) == [2, -1, 5]
    assert paddle.broadcast_shapes([1, 2], [3, 1], []) == [3, 2]


@pytest.mark.parametrize("seed", range(10))
def test_split_then_concat_is_the_identity_for_values_and_gradients(seed):
    rng = np.random.RandomState(seed)
    sizes, axis = rng.randint(1, 4, 3).tolist(), int(rng.randint(-3, 3))
    shape = rng.randint(1, 4, 3)
    shape[axis] = sum(sizes)
    values, weights = rng.randn(2, *shape)
    x = T(values, stop_gradient=False)
    joined = paddle.concat(x.split(sizes, axis), axis)
    joined.backward(T(weights))
    same(joined, values)
    same(x.grad, weights)


@pytest.mark.known_difference("Paddle keeps the gradient of only one of the windows that hold an element")
def test_overlapping_windows_add_their_gradients():
    x = T(V, stop_gradient=False)
    x.unfold(0, 3, 1).sum().backward()
    same(x.grad, np.array([1, 2, 2, 1], "float32"))


@pytest.mark.parametrize(
    ("call", "shape"),
    [
        (lambda x: x.reshape([0, 2, 3]), [-1, 2, 3]),
        (lambda x: x.split([2, -1], 1)[1], [-1, 4]),
        (lambda x: paddle.concat([x, x], 1), [-1, 12]),
        (lambda x: x.expand([2, -1, 6]), [2, -1, 6]),
        (lambda x: x.T, [6, -1]),
        (lambda x: x[:, 1:3], [-1, 2]),
        (lambda x: paddle.gather(x, paddle.static.data("i", [4], "int64")), [4, 6]),
        (lambda x: paddle.gather_nd(x, paddle.static.data("i", [4, 2], "int64")), [4]),
        (lambda x: paddle.scatter(x, paddle.static.data("i", [3], "int64"), paddle.ones([3, 6])), [-1, 6]),
        (lambda x: paddle.where(x > 0, x, -x), [-1, 6]),
        (lambda x: paddle.masked_select(x, x > 0), [-1]),
    ],
)
def test_static_shapes(call, shape):
    paddle.enable_static()
    with paddle.static.program_guard(paddle.static.Program()):
        assert list(call(paddle.static.data("x", [-1, 6])).shape) == shape


def test_some_calls_that_change_nothing_return_the_tensor_itself():
    x, vector = T(M), T(V)
    assert x.reshape([3, 4]) is x and x.rot90(4) is x and x.view("float32") is x and vector.t() is vector
    assert x.reshape([-1, 4]) is not x


@pytest.mark.old_code
def test_concat_skips_an_empty_tensor_of_any_shape():
    same(paddle.concat([T([]), T(M)]), M)


@pytest.mark.era("2.6")
def test_what_paddle_2_6_did_otherwise():
    assert paddle.zeros([0, 3, 4]).reshape([0, 0, 4]).shape == [0, 3, 4]
    same(T(V).strided_slice([0], [3], [-1], [-1]), V[::-1])
    assert paddle.where(T(V) > 1, T(V), 0.1).dtype == paddle.float64
