# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Sequence
from .._types import IntLike, FloatLike, ShapeLike, DTypeLike
from .. import Tensor

def abs(x: Any, name: _b.str | None = None) -> Any: 'The absolute value of each stored value.'
def add(x: Any, y: Any, name: _b.str | None = None) -> Any: '`x + y`. A dense vector `y` is added to the stored values of a COO tensor alone, as a bias.'
def addmm(input: Any, x: Any, y: Any, beta: FloatLike = 1.0, alpha: FloatLike = 1.0, name: _b.str | None = None) -> Any: '`beta * input + alpha * x @ y`, where `input` and `y` are both dense or both sparse.'
def asin(x: Any, name: _b.str | None = None) -> Any: 'The inverse sine of each stored value.'
def asinh(x: Any, name: _b.str | None = None) -> Any: 'The inverse hyperbolic sine of each stored value.'
def atan(x: Any, name: _b.str | None = None) -> Any: 'The inverse tangent of each stored value.'
def atanh(x: Any, name: _b.str | None = None) -> Any: 'The inverse hyperbolic tangent of each stored value.'
def cast(x: Any, index_dtype: DTypeLike | None = None, value_dtype: DTypeLike | None = None, name: _b.str | None = None) -> Any: '`x` with other dtypes for its indices and values. None keeps a dtype.'
def coalesce(x: Tensor, name: _b.str | None = None) -> Tensor: 'A COO tensor sorted, with the values of a repeated position added up.'
def deg2rad(x: Any, name: _b.str | None = None) -> Any: 'Each stored value, from degrees to radians.'
def divide(x: Any, y: Any, name: _b.str | None = None) -> Any: '`x / y`. With a sparse `y`, every position is stored, since `0 / 0` is NaN.'
def expm1(x: Any, name: _b.str | None = None) -> Any: '`exp(x) - 1` of each stored value.'
def is_same_shape(x: Tensor, y: Tensor) -> _b.bool: 'Whether two tensors, sparse or dense, have one shape.'
def isnan(x: Any, name: _b.str | None = None) -> Any: 'Whether each stored value is NaN.'
def log1p(x: Any, name: _b.str | None = None) -> Any: '`log(1 + x)` of each stored value.'
def mask_as(x: Tensor, mask: Any, name: _b.str | None = None) -> Any: 'The elements of a dense tensor at the positions that `mask` stores.'
def masked_matmul(x: Tensor, y: Tensor, mask: Any, name: _b.str | None = None) -> Any: 'The product of dense `x` and `y`, computed only at the positions that `mask` stores.'
def matmul(x: Any, y: Any, name: _b.str | None = None) -> Any: '`x @ y`, which is sparse if `y` is. Batch axes must be equal.'
def multiply(x: Any, y: Any, name: _b.str | None = None) -> Any: '`x * y`, where `y` is sparse or a number.'
def mv(x: Any, vec: Tensor, name: _b.str | None = None) -> Tensor: 'A sparse matrix times a dense vector.'
def neg(x: Any, name: _b.str | None = None) -> Any: 'The negative of each stored value.'
def pca_lowrank(x: Any, q: IntLike | None = None, center: _b.bool = True, niter: IntLike = 2, name: _b.str | None = None) -> _b.tuple[Tensor, Tensor, Tensor]: '`U`, `S` and `V` of a randomised rank-`q` SVD of a sparse matrix, by default with its columns centred.'
def pow(x: Any, factor: FloatLike, name: _b.str | None = None) -> Any: 'Each stored value to the power `factor`.'
def rad2deg(x: Any, name: _b.str | None = None) -> Any: 'Each stored value, from radians to degrees.'
def reshape(x: Any, shape: ShapeLike, name: _b.str | None = None) -> Any: '`x` with other sparse axes. A size of 0 keeps that of `x`, and one of -1 takes what is left.'
def sin(x: Any, name: _b.str | None = None) -> Any: 'The sine of each stored value.'
def sinh(x: Any, name: _b.str | None = None) -> Any: 'The hyperbolic sine of each stored value.'
def slice(x: Any, axes: Sequence[IntLike], starts: Sequence[IntLike], ends: Sequence[IntLike], name: _b.str | None = None) -> Any: 'The part of `x` from `starts` up to `ends` on the given axes.'
def sparse_coo_tensor(indices: Any, values: Any, shape: Sequence[IntLike] | None = None, dtype: Any = None, place: Any = None, stop_gradient: _b.bool = True) -> Tensor: 'A sparse tensor with `values[i]` at `indices[:, i]`. The default shape is the smallest that holds them.'
def sparse_csr_tensor(crows: Any, cols: Any, values: Any, shape: Sequence[IntLike] | None = None, dtype: Any = None, place: Any = None, stop_gradient: _b.bool = True) -> Tensor: 'A sparse matrix from compressed rows. For a batch, `crows`, `cols` and `values` each run on through it.'
def sqrt(x: Any, name: _b.str | None = None) -> Any: 'The square root of each stored value.'
def square(x: Any, name: _b.str | None = None) -> Any: 'The square of each stored value.'
def subtract(x: Any, y: Any, name: _b.str | None = None) -> Any: '`x - y`.'
def sum(x: Any, axis: ShapeLike | None = None, dtype: DTypeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None) -> Any: 'The sum over some axes, or all. A result keeps as many axes of size 1 as its format needs.'
def tan(x: Any, name: _b.str | None = None) -> Any: 'The tangent of each stored value.'
def tanh(x: Any, name: _b.str | None = None) -> Any: 'The hyperbolic tangent of each stored value.'
def transpose(x: Any, perm: Sequence[IntLike], name: _b.str | None = None) -> Any: '`x` with its axes in the order `perm`. Sparse axes stay before dense ones.'
from . import creation as creation
from . import nn as nn
binary: Any
multiary: Any
unary: Any
