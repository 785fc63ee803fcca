"""The op types behind `paddle.sparse`."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ... import tensor as ops
from ..._ops.sparse import activation, arithmetic, formats, products, shapes, unary, windows
from ..calls import Call, DType, IntArray, Scalar, Tensor, call, evaluate, or_none
from ..op_type import PIR
from . import normalization


def _unary(function: Callable[..., Tensor]) -> Callable[..., Call]:
    def kernel(x: Tensor) -> Call:
        return call(function, x)

    return kernel


def _binary(function: Callable[..., Tensor]) -> Callable[..., Call]:
    def kernel(x: Tensor, y: Tensor) -> Call:
        return call(function, x, y)

    return kernel


def _method(name: str) -> Callable[..., Tensor]:
    def kernel(x: Tensor) -> Tensor:
        return getattr(x, name)()

    return kernel


def _with_values(x: Tensor, values: Tensor) -> Tensor:
    if x.is_sparse_csr():
        return formats.sparse_csr_tensor(x.crows(), x.cols(), values, x.shape, stop_gradient=values.stop_gradient)
    return formats.sparse_coo_tensor(x.indices(), values, x.shape, stop_gradient=values.stop_gradient)


for _name in "abs asin asinh atan atanh expm1 isnan log1p sin sinh sqrt square tan tanh".split():
    PIR.kernel(names=f"sparse_{_name}")(_unary(getattr(unary, _name)))
for _name in ("relu", "relu6"):
    PIR.kernel(names=f"sparse_{_name}")(_unary(getattr(activation, _name)))
for _name in ("add", "subtract", "multiply", "divide"):
    PIR.kernel(names=f"sparse_{_name}")(_binary(getattr(arithmetic, _name)))
for _name in ("to_dense", "to_sparse_csr", "values", "indices", "coalesce"):
    PIR.kernel(names=f"sparse_{_name}")(_method(_name))
PIR.kernel(names="sparse_matmul")(_binary(products.matmul))


@PIR.kernel()
def sparse_acos(x: Tensor) -> Tensor:
    return _with_values(x, ops.acos(x.values()))


@PIR.kernel()
def sparse_acosh(x: Tensor) -> Tensor:
    return _with_values(x, ops.acosh(x.values()))


@PIR.kernel()
def sparse_scale(x: Tensor, scale: float, bias: float, bias_after_scale: bool) -> Tensor:
    return _with_values(x, ops.scale(x.values(), scale, bias, bias_after_scale))


@PIR.kernel()
def sparse_full_like(x: Tensor, value: Scalar, dtype: DType) -> Tensor:
    return _with_values(x, ops.full_like(x.values(), value, dtype))


@PIR.kernel()
def sparse_divide_scalar(x: Tensor, scalar: float) -> Call:
    return call(arithmetic.divide, x, scalar)


@PIR.kernel()
def sparse_pow(x: Tensor, factor: float) -> Call:
    return call(unary.pow, x, factor)


@PIR.kernel()
def sparse_leaky_relu(x: Tensor, alpha: float) -> Call:
    return call(activation.leaky_relu, x, alpha)


@PIR.kernel()
def sparse_softmax(x: Tensor, axis: int) -> Call:
    return call(activation.softmax, x, axis)


@PIR.kernel()
def sparse_cast(x: Tensor, index_dtype: DType, value_dtype: DType) -> Call:
    return call(unary.cast, x, index_dtype, value_dtype)


@PIR.kernel()
def sparse_sparse_coo_tensor(values: Tensor, indices: Tensor, shape: Sequence[int]) -> Call:
    return call(formats.sparse_coo_tensor, indices, values, or_none(shape), stop_gradient=values.stop_gradient)


@PIR.kernel()
def sparse_to_sparse_coo(x: Tensor, sparse_dim: int) -> Tensor:
    return x.to_sparse_coo(sparse_dim)


@PIR.kernel()
def sparse_mask_as(x: Tensor, mask: Tensor) -> Call:
    return call(formats.mask_as, x, mask)


@PIR.kernel()
def sparse_masked_matmul(x: Tensor, y: Tensor, mask: Tensor) -> Call:
    return call(products.masked_matmul, x, y, mask)


@PIR.kernel()
def sparse_mv(x: Tensor, vec: Tensor) -> Call:
    return call(products.mv, x, vec)


@PIR.kernel()
def sparse_addmm(input: Tensor, x: Tensor, y: Tensor, beta: float, alpha: float) -> Call:
    return call(products.addmm, input, x, y, beta, alpha)


@PIR.kernel()
def sparse_transpose(x: Tensor, perm: Sequence[int]) -> Call:
    return call(shapes.transpose, x, perm)


@PIR.kernel()
def sparse_reshape(x: Tensor, shape: IntArray) -> Call:
    return call(shapes.reshape, x, shape)


@PIR.kernel()
def sparse_slice(x: Tensor, axes: IntArray, starts: IntArray, ends: IntArray) -> Call:
    return call(shapes.slice, x, axes, starts, ends)


@PIR.kernel()
def sparse_sum(x: Tensor, axis: IntArray, dtype: DType, keepdim: bool) -> Call:
    return call(shapes.sum, x, or_none(axis), dtype, keepdim)


@PIR.kernel(names="sparse_conv3d sparse_conv3d_implicit_gemm", ignores="key")  # The key names a cache.
def sparse_conv3d(
    x: Tensor,
    kernel: Tensor,
    paddings: Sequence[int],
    dilations: Sequence[int],
    strides: Sequence[int],
    groups: int,
    subm: bool,
) -> Call:
    function = getattr(windows, f"{'subm_' * subm}conv{x.ndim - 2}d")
    return call(function, x, kernel, None, strides, paddings, dilations, groups)


@PIR.kernel(ignores="dilations")  # Paddle's function always gives ones.
def sparse_maxpool(x: Tensor, kernel_sizes: Sequence[int], paddings: Sequence[int], strides: Sequence[int]) -> Call:
    return call(windows.max_pool3d, x, kernel_sizes, strides, paddings)


@PIR.kernel()
def sparse_fused_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    sparse_mask: Tensor,
    key_padding_mask: Tensor | None,
    attn_mask: Tensor | None,
) -> Call:
    return call(activation.attention, query, key, value, sparse_mask, key_padding_mask, attn_mask)


@PIR.kernel(names="sparse_batch_norm_ sparse_sync_batch_norm_")
def sparse_batch_norm(
    x: Tensor,
    mean: Tensor,
    variance: Tensor,
    scale: Tensor,
    bias: Tensor,
    is_test: bool,
    momentum: float,
    epsilon: float,
    data_format: str,
    use_global_stats: bool,
    trainable_statistics: bool,
) -> Tensor:
    how = (is_test, momentum, epsilon, data_format, use_global_stats, trainable_statistics)
    return _with_values(x, evaluate(normalization.batch_norm(x.values(), mean, variance, scale, bias, *how)))
