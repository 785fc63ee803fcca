import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import paddle

T = paddle.to_tensor
nan, inf = np.nan, np.inf


def sample(seed, *shape):
    return np.random.default_rng(seed).normal(size=shape)


def gradient(function, values):
    x = T(values, "float32", stop_gradient=False)
    function(x).sum().backward()
    return x.grad.tolist()


def lists(tensors):
    return [tensor.tolist() for tensor in tensors]


@pytest.mark.parametrize("name", "sum mean prod max min amax amin nansum nanmean nanmedian count_nonzero".split())
@pytest.mark.parametrize("axis", [None, -1, (0, 2)])
@pytest.mark.parametrize("keepdim", [False, True])
def test_reductions_agree_with_numpy(name, axis, keepdim):
    x = sample(0, 2, 3, 4)
    if name.startswith("nan"):
        x[0, 1, 2] = nan
    expected = getattr(np, name)(x, axis, keepdims=keepdim)
    result = getattr(T(x), name)(axis, keepdim=keepdim).numpy()
    assert (result.shape, result.dtype) == (np.shape(expected), np.asarray(expected).dtype)
    assert_allclose(result, expected)


@pytest.mark.parametrize("seed", range(3))
def test_statistics_agree_with_numpy(seed):
    x = sample(seed, 3, 4 + seed)
    assert_allclose(paddle.var(T(x), 1), x.var(1, ddof=1))
    assert_allclose(paddle.var(T(x), correction=2), x.var(ddof=2))
    assert_allclose(paddle.std(T(x), 0, False), x.std(0))
    assert_allclose(paddle.median(T(x), 1), np.median(x, 1))
    assert_allclose(paddle.logsumexp(T(x) + 1000, 0), np.log(np.exp(x).sum(0)) + 1000)
    assert_allclose(paddle.trace(T(x), 1), np.trace(x, 1))
    assert_allclose(paddle.reduce_as(T(x), T(x[:, :1])), x.sum(1, keepdims=True))


@pytest.mark.parametrize("method", ["linear", "lower", "higher", "midpoint", "nearest"])
def test_quantiles_agree_with_numpy(method):
    x, q = sample(1, 3, 6), [0.0, 0.33, 0.8]
    x[0, 2] = nan
    assert_allclose(paddle.quantile(T(x), q, 1, True, method), np.quantile(x, q, 1, method=method, keepdims=True), 1e-6)
    assert_allclose(paddle.nanquantile(T(x), q, 1, interpolation=method), np.nanquantile(x, q, 1, method=method), 1e-6)
    assert paddle.quantile(T(x), [0.5], 1).shape == [3]


def test_integer_dtypes():
    x = T([-1, -2, 4, 4], "int32")
    wide, narrow = paddle.int64, paddle.int32
    assert [x.sum().dtype, x.cumsum().dtype, (x > 0).sum().dtype] == [wide] * 3
    assert [x.prod().dtype, x.cumprod(0).dtype, x.mean().dtype, x.clone().cumsum_().dtype] == [narrow] * 4
    assert T([100, 100], "int8").sum().item() == -56
    assert (x[:2].mean().item(), x.median().item(), T([1.5, 2.7]).sum(dtype="int32").item()) == (-1, 1.5, 3)


def test_torch_spellings():
    x = T([[1.0, 2.0], [3.0, 4.0]])
    assert x.sum(1, True).tolist() == x.sum(dim=1, keepdim=True).tolist() == [[3], [7]]
    assert lists(paddle.median(x, dim=1)) == [[1, 3], [0, 0]] and paddle.median(x, 1).tolist() == [1.5, 3.5]
    out = paddle.zeros([2])
    paddle.mean(input=x, dim=0, out=out)
    assert out.tolist() == [2, 3]
    for function in (paddle.max, paddle.min, paddle.sort):
        with pytest.raises(TypeError, match="compat"):
            function(x, dim=0)


def test_scalars_and_empty_tensors():
    scalar, empty = T(2.0), paddle.zeros([0, 2])
    assert [scalar.sum(0).shape, scalar.cumsum().shape, scalar.argmax(0, True).shape] == [[], [1], [1]]
    assert lists([empty.sum(0), empty.prod(0)]) == [[0, 0], [1, 1]] and empty.amax(0).shape == [2]
    assert np.isnan([empty.mean().item(), empty.median().item(), scalar.var().item()]).all()


def test_ties_share_the_gradient():
    assert gradient(paddle.max, [1, 3, 3]) == gradient(paddle.amax, [1, 3, 3]) == [0, 0.5, 0.5]
    assert gradient(paddle.median, [3, 3, 3, 3, 1, 5]) == [0.25] * 4 + [0, 0]
    assert gradient(paddle.median, [nan, 1, nan, 2]) == [0.5, 0, 0.5, 0]
    assert gradient(paddle.nanmedian, [1, nan, 3]) == [0.5, 0, 0.5]


@pytest.mark.parametrize("function", [paddle.std, paddle.nansum, paddle.nanmean])
def test_the_input_may_be_overwritten_before_backward(function):
    def then_overwrite(x):
        hidden = x * 1
        result = function(hidden)
        hidden.scale_(2)
        return result

    assert gradient(then_overwrite, [1, 2, 4]) == gradient(function, [1, 2, 4])


def test_nan_never_wins_argmax_and_sorts_last():
    x = T([1, nan, 3, 0])
    assert (x.argmax().item(), x.argmin().item(), x.argsort().tolist()) == (2, 3, [3, 0, 2, 1])
    assert np.isnan(x.max().item())


def test_which_tie_is_picked():
    assert paddle.ones([10]).topk(5).indices.tolist() == [8, 6, 7, 5, 9]
    assert lists(T([3, 1, 1, 1, 2]).kthvalue(2)) == [1, 3]
    assert lists(paddle.ones([3]).kthvalue(1)) == [1, 0]
    assert lists(T([3, 3, 1, 1, 3, 1]).mode()) == [1, 5]
    assert lists(T([[1, 1], [0, 0]]).cummin()) == [[1, 1, 0, 0], [0, 1, 2, 3]]


@pytest.mark.parametrize("seed", range(3))
def test_ordering_and_search_agree_with_numpy(seed):
    x = sample(seed, 4, 9)
    ordered = np.sort(x)
    assert_array_equal(paddle.sort(T(x), descending=True), ordered[:, ::-1])
    assert_array_equal(paddle.msort(T(x)), np.sort(x, 0))
    assert_array_equal(paddle.kthvalue(T(x), 4)[1], np.argsort(x)[:, 3])
    assert_array_equal(paddle.topk(T(x), 2, largest=False)[0], ordered[:, :2])
    assert_array_equal(paddle.bucketize(T(x), T(ordered[0]), right=True), np.searchsorted(ordered[0], x, "right"))
    assert_array_equal(paddle.searchsorted(T(x[0]), T(x), sorter=T(x[0].argsort())), np.searchsorted(ordered[0], x))
    assert_array_equal(paddle.isin(T(x), T(x[1])), np.isin(x, x[1]))
    assert_array_equal(paddle.argwhere(T(x > 0)), np.argwhere(x > 0))
    assert lists(paddle.nonzero(T(x > 0), as_tuple=True)) == lists(np.nonzero(x > 0))


@pytest.mark.parametrize("axis", [None, 0, 1])
def test_unique_agrees_with_numpy(axis):
    x = np.random.default_rng(2).integers(0, 2, (6, 3))
    values, index, inverse, counts = np.unique(x, True, True, True, axis)
    assert lists(paddle.unique(T(x), True, True, True, axis)) == lists([values, index, inverse.ravel(), counts])
    assert lists(paddle.unique(T(x), True, axis=axis)) == lists([values, index])


def test_slices_are_ordered_with_their_axis_swapped_to_the_front():
    x = T([[[0, 0], [0, 1]], [[1, 0], [0, 0]]])
    assert paddle.unique(x, True, axis=2)[1].tolist() == [1, 0]
    assert lists(paddle.unique_consecutive(T([[2, 2], [2, 0]]), True, True)) == [[2, 0], [0, 0, 0, 1], [3, 1]]


def test_scans_agree_with_numpy():
    y, x = sample(3, 2, 5), np.arange(5.0) ** 2
    assert_allclose(paddle.cumsum(T(y)), y.cumsum())
    assert_allclose(T(y).cumprod_(1), y.cumprod(1))
    assert_allclose(paddle.logcumsumexp(T(y), 1), np.logaddexp.accumulate(y, 1))
    assert_allclose(paddle.diff(T(y), 2, prepend=T(y[:, :1])), np.diff(y, 2, prepend=y[:, :1]))
    areas = (y[:, 1:] + y[:, :-1]) / 2 * np.diff(x)
    assert_allclose(paddle.cumulative_trapezoid(T(y), T(x)), areas.cumsum(1))
    assert_allclose(paddle.trapezoid(T(y), dx=2.0, axis=0), y.sum(0))
    assert_allclose(paddle.renorm(T([[3.0, 4.0], [0.3, 0.4]]), 2.0, 0, 1.0), [[0.6, 0.8], [0.3, 0.4]], 1e-6)


def test_histograms():
    x, weights = sample(4, 50, 2), sample(5, 50) ** 2
    assert_array_equal(paddle.histogram(T(x), 7), np.histogram(x, 7)[0])
    density = paddle.histogram(T(x[:, 0]), 4, -1, 1, T(weights), True)
    assert_allclose(density, np.histogram(x[:, 0], 4, (-1, 1), True, weights)[0], 1e-5)
    counts, edges = paddle.histogramdd(T(x), [2, 3], [-1.0, 1.0, -2.0, 2.0], True, T(weights))
    assert_allclose(counts, np.histogramdd(x, [2, 3], [(-1, 1), (-2, 2)], True, weights)[0], 1e-5)
    assert edges[0].tolist() == [-1, 0, 1]
    assert paddle.histogram(T([1.0, 1.0]), 4).tolist() == [0, 0, 2, 0]
    assert paddle.histogram(T([1, 2, 5]), 4, 0.5, 3.5).tolist() == [0, 1, 1, 0]
    assert paddle.histogram_bin_edges(T([1.0, 1.0]), 2).tolist() == [0.5, 1, 1.5]
    assert paddle.bincount(T([1, 2, 2]), T([1.0, 2.0, 3.0]), 4).tolist() == [0, 1, 5, 0]


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (ValueError, lambda x: x.sum(2)),
        (ValueError, lambda x: x.prod([0, 0])),
        (ValueError, lambda x: x[:0].max()),
        (ValueError, lambda x: x.topk(0)),
        (ValueError, lambda x: x.kthvalue(4)),
        (ValueError, lambda x: x.quantile(1.5)),
        (ValueError, lambda x: x.var(unbiased=True, correction=0)),
        (ValueError, lambda x: x.diff(prepend=x.astype("int64"))),
        (ValueError, lambda x: x.histogram(3, 2, 1)),
        (IndexError, lambda x: x.cumsum(2)),
        (TypeError, lambda x: x[0].bincount()),
        (RuntimeError, lambda x: paddle.searchsorted(x, x[:1])),
    ],
)
def test_refusals(error, call):
    with pytest.raises(error):
        call(paddle.ones([2, 3]))


@pytest.mark.known_difference("Paddle's plain bugs at zeros and infinities")
def test_zeros_and_infinities():
    assert gradient(paddle.prod, [0, 2, 3]) == [6, 0, 0]
    assert paddle.logsumexp(T([-inf, -inf])).item() == -inf
    assert paddle.bucketize(T([-inf]), T([0.0, 1.0])).tolist() == [0]


@pytest.mark.era("2.6")
def test_paddle_2_6():
    assert gradient(paddle.max, [1, 3, 3]) == [0, 1, 1]
    assert (T([1, nan, 3]).max().item(), T([1.0]).var().item()) == (3, 0)
    assert (T([1], "int32").cumsum().dtype, T([1.0]).quantile(0.5).dtype) == (paddle.int32, paddle.float64)
    assert lists(paddle.nonzero(T([[0, 1]]), as_tuple=True)) == [[[0]], [[1]]]
