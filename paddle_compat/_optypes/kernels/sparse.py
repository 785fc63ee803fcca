"""The op types behind `paddle.sparse`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ... import tensor as ops
from ..._ops.sparse import activation, arithmetic, formats, products, shapes, unary, windows
from ..calls import Call, DType, IntArray, Scalar, Tensor, call, evaluate, or_none
from ..op_type import PIR
from . import normalization


def _method(name: str) -> Callable[..., Tensor]:
    def kernel(x: Tensor) -> Tensor:
        return getattr(x, name)()

    return kernel


def _with_values(x: Tensor, values: Tensor) -> Tensor:
    if x.is_sparse_csr():
        return formats.sparse_csr_tensor(x.crows(), x.cols(), values, x.shape, stop_gradient=values.stop_gradient)
    return formats.sparse_coo_tensor(x.indices(), values, x.shape, stop_gradient=values.stop_gradient)


for _name in "abs asin asinh atan atanh expm1 isnan log1p sin sinh sqrt square tan tanh".split():
    PIR.relay(f"sparse_{_name}", getattr(unary, _name), "x")
for _name in ("relu", "relu6"):
    PIR.relay(f"sparse_{_name}", getattr(activation, _name), "x")
for _name in ("add", "subtract", "multiply", "divide"):
    PIR.relay(f"sparse_{_name}", getattr(arithmetic, _name), "x y")
for _name in ("to_dense", "to_sparse_csr", "values", "indices", "coalesce"):
    PIR.kernel(names=f"sparse_{_name}")(_method(_name))
PIR.relay("sparse_divide_scalar", arithmetic.divide, "x scalar")
PIR.relay("sparse_pow", unary.pow, "x factor")
PIR.relay("sparse_cast", unary.cast, "x index_dtype value_dtype")
PIR.relay("sparse_leaky_relu", activation.leaky_relu, "x alpha")
PIR.relay("sparse_softmax", activation.softmax, "x axis")
PIR.relay("sparse_fused_attention", activation.attention, "query key value sparse_mask key_padding_mask attn_mask")
PIR.relay("sparse_mask_as", formats.mask_as, "x mask")
PIR.relay("sparse_matmul", products.matmul, "x y")
PIR.relay("sparse_masked_matmul", products.masked_matmul, "x y mask")
PIR.relay("sparse_mv", products.mv, "x vec")
PIR.relay("sparse_addmm", products.addmm, "input x y beta alpha")
PIR.relay("sparse_transpose", shapes.transpose, "x perm")
PIR.relay("sparse_reshape", shapes.reshape, "x shape")
PIR.relay("sparse_slice", shapes.slice, "x axes starts ends")
# Paddle's function always gives dilations of 1.
PIR.relay("sparse_maxpool", windows.max_pool3d, "x kernel_sizes strides paddings", ignores="dilations")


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
def sparse_sparse_coo_tensor(values: Tensor, indices: Tensor, shape: Sequence[int]) -> Call:
    return call(formats.sparse_coo_tensor, indices, values, or_none(shape), stop_gradient=values.stop_gradient)


@PIR.kernel()
def sparse_to_sparse_coo(x: Tensor, sparse_dim: int) -> Tensor:
    return x.to_sparse_coo(sparse_dim)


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


@PIR.kernel(names="sparse_batch_norm_ sparse_sync_batch_norm_")
def sparse_batch_norm(x: Tensor, mean: Tensor, variance: Tensor, scale: Tensor, bias: Tensor, **how: Any) -> Tensor:
    return _with_values(x, evaluate(normalization.batch_norm(x.values(), mean, variance, scale, bias, **how)))
