# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Iterator, Literal, Sequence, overload
from numpy import ndarray
from ..._types import IntLike, FloatLike, NumberLike, ShapeLike, DTypeLike
from ... import Tensor
from ...nn.initializer.lazy_init import DenseTensor as _DenseTensor
from ...static import Scope as _Scope

class Variable:
    'A named value in a Program. Its shape has -1 where a size is not known until it runs.'
    @property
    def T(self) -> Any: 'This tensor with its axes in reverse order.'
    def __abs__(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The absolute value.'
    def __add__(self, other: Any) -> Any: ...
    def __and__(self, other: Any) -> Tensor: ...
    def __array__(self, dtype: Any = None, copy: _b.bool | None = None) -> ndarray: ...
    def __bool__(self) -> _b.bool: ...
    def __div__(self, other: Any) -> Tensor: ...
    def __eq__(self, other: Any) -> Any: ...
    def __float__(self, *args: Any, **kwargs: Any) -> Any: ...
    def __floordiv__(self, other: Any) -> Tensor: ...
    def __ge__(self, other: Any) -> Any: ...
    def __getitem__(self, index: Any) -> Tensor: ...
    def __gt__(self, other: Any) -> Any: ...
    def __init__(self, block: Any, type: Any = ..., name: _b.str | None = None, shape: Sequence[IntLike | None] | None = None, dtype: Any = None, lod_level: IntLike | None = None, persistable: _b.bool | None = None, stop_gradient: _b.bool = False, is_data: _b.bool = False, need_check_feed: _b.bool | None = None, error_clip: Any = None, belong_to_optimizer: _b.bool = False) -> None: ...
    def __int__(self, *args: Any, **kwargs: Any) -> Any: ...
    @overload
    def __invert__(x, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`~x`.'
    @overload
    def __invert__(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def __iter__(self) -> Iterator[Variable]: ...
    def __le__(self, other: Any) -> Any: ...
    def __lshift__(self, other: Any) -> Tensor: ...
    def __lt__(self, other: Any) -> Any: ...
    def __matmul__(self, other: Any) -> Any: ...
    def __mod__(self, other: Any) -> Tensor: ...
    def __mul__(self, other: Any) -> Any: ...
    def __ne__(self, other: Any) -> Any: ...
    def __neg__(x, name: _b.str | None = None) -> Tensor: '`-x`. A bool stays as it is.'
    def __or__(self, other: Any) -> Tensor: ...
    def __pos__(x, name: _b.str | None = None) -> Tensor: '`+x`, which is `x` itself.'
    def __pow__(self, other: Any) -> Tensor: ...
    def __radd__(self, other: Any) -> Any: ...
    def __rand__(self, other: Any) -> Tensor: ...
    def __rdiv__(self, other: Any) -> Tensor: ...
    def __rfloordiv__(self, other: Any) -> Tensor: ...
    def __rlshift__(self, other: Any) -> Tensor: ...
    def __rmatmul__(self, other: Any) -> Tensor: ...
    def __rmod__(self, other: Any) -> Tensor: ...
    def __rmul__(self, other: Any) -> Any: ...
    def __ror__(self, other: Any) -> Tensor: ...
    def __rpow__(self, other: Any) -> Tensor: ...
    def __rrshift__(self, other: Any) -> Tensor: ...
    def __rshift__(self, other: Any) -> Tensor: ...
    def __rsub__(self, other: Any) -> Any: ...
    def __rtruediv__(self, other: Any) -> Any: ...
    def __rxor__(self, other: Any) -> Tensor: ...
    def __setitem__(self, index: Any, value: Any) -> None: ...
    def __sub__(self, other: Any) -> Any: ...
    def __truediv__(self, other: Any) -> Any: ...
    def __xor__(self, other: Any) -> Tensor: ...
    def abs(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The absolute value.'
    def abs_(x, name: _b.str | None = None) -> Tensor: '`abs`, in place.'
    def acos(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The inverse cosine, in radians.'
    def acos_(x, name: _b.str | None = None) -> Tensor: '`acos`, in place.'
    def acosh(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The inverse hyperbolic cosine.'
    def acosh_(x, name: _b.str | None = None) -> Tensor: '`acosh`, in place.'
    def add(x, y: Tensor, name: _b.str | None = None, *, alpha: NumberLike = 1, out: Tensor | None = None) -> Tensor: '`x + alpha * y`.'
    def add_(x, y: Tensor, name: _b.str | None = None, *, alpha: NumberLike = 1) -> Tensor: '`add`, in place.'
    def add_n(inputs, name: _b.str | None = None) -> Tensor: 'The sum of tensors of one shape and dtype. A 0-D one goes with any shape.'
    def addmm(input, x: Tensor, y: Tensor, beta: FloatLike = 1.0, alpha: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: '`beta * input + alpha * (x @ y)` for matrices.'
    def addmm_(input, x: Tensor, y: Tensor, beta: FloatLike = 1.0, alpha: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: '`addmm`, in place.'
    def all(x, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'Whether every element is true.'
    def all_used_ops(value) -> _b.list[Any]: 'The ops that read the value.'
    def allclose(x, y: Tensor, rtol: FloatLike = 1e-05, atol: FloatLike = 1e-08, equal_nan: _b.bool = False, name: _b.str | None = None) -> Tensor: 'Whether `isclose` holds everywhere, as a 0-D tensor.'
    def amax(x, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'Like `max`, but zero over an empty axis.'
    def amin(x, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'Like `min`, but zero over an empty axis.'
    def angle(x, name: _b.str | None = None) -> Tensor: 'The angle in the complex plane, in radians.'
    def any(x, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'Whether some element is true.'
    def append(self, item: Tensor) -> None: 'Add a tensor at the end of this array.'
    def argmax(x, axis: IntLike | None = None, keepdim: _b.bool = False, dtype: Any = 'int64', name: _b.str | None = None, *, dim: IntLike | None = None) -> Tensor: 'The index of the first largest element along `axis`, or in the flattened tensor.'
    def argmin(x, axis: IntLike | None = None, keepdim: _b.bool = False, dtype: Any = 'int64', name: _b.str | None = None, *, dim: IntLike | None = None) -> Tensor: 'The index of the first smallest element along `axis`, or in the flattened tensor.'
    def argsort(x, axis: IntLike = -1, descending: _b.bool = False, stable: _b.bool = False, name: _b.str | None = None, *, dim: IntLike = -1) -> Tensor: 'The indices that sort `x`. Equal elements keep their order, whatever `stable` says.'
    def argwhere(input) -> Tensor: 'The coordinates of the elements that are not zero, one row each.'
    def as_complex(x, name: _b.str | None = None) -> Tensor: 'Pairs of floats on the last axis as complex numbers: a view, if the pairs lie side by side.'
    def as_real(x, name: _b.str | None = None) -> Tensor: 'Complex numbers as pairs of floats on a new last axis, as a view.'
    def as_strided(x, shape: ShapeLike, stride: ShapeLike, offset: IntLike = 0, name: _b.str | None = None) -> Tensor: "Any view of the memory behind `x`. `stride` counts elements, and `offset` bytes from that memory's start."
    def asin(x, name: _b.str | None = None) -> Tensor: 'The inverse sine, in radians.'
    def asin_(x, name: _b.str | None = None) -> Tensor: '`asin`, in place.'
    def asinh(x, name: _b.str | None = None) -> Tensor: 'The inverse hyperbolic sine.'
    def asinh_(x, name: _b.str | None = None) -> Tensor: '`asinh`, in place.'
    def astype(self, dtype: Any) -> Any: 'This tensor in another dtype, or the tensor itself if it has that dtype.'
    def atan(x, name: _b.str | None = None) -> Tensor: 'The inverse tangent, in radians.'
    def atan2(x, y: Tensor, name: _b.str | None = None) -> Tensor: 'The angle of the point whose ordinate is `x` and abscissa is `y`. Integers give float64.'
    def atan_(x, name: _b.str | None = None) -> Tensor: '`atan`, in place.'
    def atanh(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The inverse hyperbolic tangent.'
    def atanh_(x, name: _b.str | None = None) -> Tensor: '`atanh`, in place.'
    def atleast_1d(*inputs: Any, name: _b.str | None = None) -> Any: 'Each input as a tensor, a scalar with the shape [1].'
    def atleast_2d(*inputs: Any, name: _b.str | None = None) -> Any: 'Each input as a tensor of two or more axes, a vector as a row.'
    def atleast_3d(*inputs: Any, name: _b.str | None = None) -> Any: 'Each input as a tensor of three or more axes: [N] becomes [1, N, 1], and [M, N] becomes [M, N, 1].'
    def backward(self, *args: Any, **kwargs: Any) -> Any: ...
    def baddbmm(input, x: Tensor, y: Tensor, beta: FloatLike = 1.0, alpha: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: '`beta * input + alpha * (x @ y)` for stacks of matrices. A 2-D `input` holds one row for each matrix.'
    def baddbmm_(input, x: Tensor, y: Tensor, beta: FloatLike = 1.0, alpha: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: '`baddbmm`, in place.'
    belong_to_optimizer: Any
    def bernoulli_(x, p: Tensor | FloatLike = 0.5, name: _b.str | None = None) -> Tensor: 'Fill with ones with probability `p`, and zeros otherwise.'
    def bfloat16(self) -> Any: 'This tensor as bfloat16.'
    def bincount(x, weights: Tensor | None = None, minlength: IntLike = 0, name: _b.str | None = None) -> Tensor: 'How often each non-negative integer occurs in a vector, or the sum of its weights.'
    @overload
    def bitwise_and(x, y: Tensor, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`x & y`.'
    @overload
    def bitwise_and(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_and_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`bitwise_and`, in place.'
    @overload
    def bitwise_and_(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_invert(x, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`~x`.'
    @overload
    def bitwise_invert(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_invert_(x, name: _b.str | None = None) -> Tensor: '`bitwise_not`, in place.'
    @overload
    def bitwise_invert_(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_left_shift(x, y: Tensor, is_arithmetic: _b.bool = True, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`x << y`, which is the same as an arithmetic and as a logical shift.'
    @overload
    def bitwise_left_shift(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_left_shift_(x, y: Tensor, is_arithmetic: _b.bool = True, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`bitwise_left_shift`, in place.'
    @overload
    def bitwise_left_shift_(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_not(x, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`~x`.'
    @overload
    def bitwise_not(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_not_(x, name: _b.str | None = None) -> Tensor: '`bitwise_not`, in place.'
    @overload
    def bitwise_not_(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_or(x, y: Tensor, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`x | y`.'
    @overload
    def bitwise_or(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_or_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`bitwise_or`, in place.'
    @overload
    def bitwise_or_(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_right_shift(x, y: Tensor, is_arithmetic: _b.bool = True, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`x >> y`. An arithmetic shift brings in copies of the sign bit, and a logical one zeros.'
    @overload
    def bitwise_right_shift(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_right_shift_(x, y: Tensor, is_arithmetic: _b.bool = True, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`bitwise_right_shift`, in place.'
    @overload
    def bitwise_right_shift_(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_xor(x, y: Tensor, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`x ^ y`.'
    @overload
    def bitwise_xor(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_xor_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`bitwise_xor`, in place.'
    @overload
    def bitwise_xor_(self, *args: Any, **kwargs: Any) -> Tensor: ...
    block: Any
    def block_diag(inputs, name: _b.str | None = None) -> Tensor: 'A matrix with the inputs along its diagonal. A vector counts as one row.'
    def bmm(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The products of two equally long stacks of matrices.'
    def bool(self) -> Any: 'This tensor as bool.'
    def broadcast_shape(x_shape, y_shape: Sequence[IntLike]) -> _b.list[_b.int]: 'The shape that two shapes broadcast to. A size of -1 is unknown.'
    def broadcast_shapes(*shapes: Sequence[IntLike]) -> _b.list[_b.int]: 'The shape that any number of shapes broadcast to.'
    def broadcast_tensors(input, name: _b.str | None = None) -> _b.list[Tensor]: 'Copies of the tensors, broadcast to their common shape.'
    def broadcast_to(x, shape: IntLike | ShapeLike, name: _b.str | None = None) -> Tensor: '`expand`, with the shape always as one argument.'
    def bucketize(x, sorted_sequence: Tensor, out_int32: _b.bool = False, right: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The bucket of each element, between the boundaries in a sorted vector.'
    def byte(self) -> Any: 'This tensor as uint8.'
    def cast(x, dtype: DTypeLike) -> Tensor: 'A copy of `x` in another dtype.'
    def cast_(x, dtype: DTypeLike) -> Tensor: '`cast`, in place.'
    def cauchy_(x, loc: Tensor | FloatLike = 0, scale: FloatLike = 1, name: _b.str | None = None) -> Tensor: 'Fill with Cauchy draws.'
    def cdist(x, y: Tensor, p: FloatLike = 2.0, compute_mode: _b.str = 'use_mm_for_euclid_dist_if_necessary', name: _b.str | None = None) -> Tensor: 'The p-norm distance from each row of `x` to each row of `y`.'
    def cdouble(self) -> Any: 'This tensor as complex128.'
    def ceil(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Rounded up.'
    def ceil_(x, name: _b.str | None = None) -> Tensor: '`ceil`, in place.'
    def cfloat(self) -> Any: 'This tensor as complex64.'
    def char(self) -> Any: 'This tensor as int8.'
    def cholesky(x, upper: _b.bool = False, name: _b.str | None = None) -> Tensor: 'The triangular factor of positive definite matrices: `L @ L.T == x`, or `U.T @ U == x`.'
    def cholesky_inverse(x, upper: _b.bool = False, name: _b.str | None = None) -> Tensor: 'The inverse of the matrix that has the Cholesky factor `x`.'
    def cholesky_solve(x, y: Tensor, upper: _b.bool = False, name: _b.str | None = None) -> Tensor: 'The solution of `A @ out == x`, where `y` is the Cholesky factor of A.'
    def chunk(x, chunks: IntLike, axis: IntLike = 0, name: _b.str | None = None, *, dim: IntLike = 0) -> _b.list[Tensor]: 'Cut into `chunks` equal parts.'
    def clamp(x, min: Tensor | FloatLike | None = None, max: Tensor | FloatLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: "`x` within `[min, max]`. A missing bound is the dtype's finite limit, and a floating one makes integers float32. A bound that is a Tensor holds one number, and gets no gradient."
    def clamp_(x, min: Tensor | FloatLike | None = None, max: Tensor | FloatLike | None = None, name: _b.str | None = None) -> Tensor: '`clip`, in place. The dtype stays, so integers truncate the bounds.'
    def clear_gradient(self, *args: Any, **kwargs: Any) -> Any: ...
    def clip(x, min: Tensor | FloatLike | None = None, max: Tensor | FloatLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: "`x` within `[min, max]`. A missing bound is the dtype's finite limit, and a floating one makes integers float32. A bound that is a Tensor holds one number, and gets no gradient."
    def clip_(x, min: Tensor | FloatLike | None = None, max: Tensor | FloatLike | None = None, name: _b.str | None = None) -> Tensor: '`clip`, in place. The dtype stays, so integers truncate the bounds.'
    def clone(x, name: _b.str | None = None) -> Tensor: 'A copy that passes gradients back to `x`.'
    def combinations(x, r: IntLike = 2, with_replacement: _b.bool = False, name: _b.str | None = None) -> Tensor: 'One row for each way to pick `r` elements of the vector `x`, in order.'
    def complex128(self) -> Any: 'This tensor as complex128.'
    def complex64(self) -> Any: 'This tensor as complex64.'
    def concat(x, axis: IntLike = 0, name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike = 0) -> Tensor: 'Join tensors along an axis that they have.'
    def cond(x, p: FloatLike | _b.str | None = None, name: _b.str | None = None) -> Tensor: 'The condition number of each matrix in a matrix norm, by default the spectral one.'
    def conj(x, name: _b.str | None = None) -> Tensor: 'The complex conjugate.'
    def contiguous(self) -> Any: 'This tensor. Unlike in torch, if its elements are out of order it is itself moved to new memory.'
    def copysign(x, y: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: 'The magnitude of `x` with the sign of `y`.'
    def copysign_(x, y: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: '`copysign`, in place.'
    def corrcoef(x, rowvar: _b.bool = True, name: _b.str | None = None) -> Tensor: "Pearson's correlations of the rows, or of the columns."
    def cos(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The cosine of an angle in radians.'
    def cos_(x, name: _b.str | None = None) -> Tensor: '`cos`, in place.'
    def cosh(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The hyperbolic cosine.'
    def cosh_(x, name: _b.str | None = None) -> Tensor: '`cosh`, in place.'
    def count_nonzero(x, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: 'How many elements are not zero.'
    def cov(x, rowvar: _b.bool = True, ddof: IntLike = True, fweights: Tensor | None = None, aweights: Tensor | None = None, name: _b.str | None = None) -> Tensor: 'The covariances of the rows, or of the columns. `fweights` are counts and `aweights` are reliabilities.'
    def cpu(self) -> Any: "This tensor in the host's memory."
    def create_tensor(dtype, name: _b.str | None = None, persistable: _b.bool = False) -> Any: 'A tensor with no values yet, for `assign` or `out=` to fill.'
    def cross(x, y: Tensor, axis: IntLike | None = 9, name: _b.str | None = None, *, dim: IntLike | None = 9) -> Tensor: 'The cross product along an axis of size 3, by default the first.'
    def cuda(self, device_id: Any = None, blocking: _b.bool = True) -> Any: 'This tensor on a GPU, by default the one in use.'
    def cummax(x, axis: IntLike | None = None, dtype: DTypeLike = 'int64', name: _b.str | None = None, *, dim: IntLike | None = None) -> _b.tuple[Tensor, Tensor]: 'The running maximum, and the index of its latest occurrence.'
    def cummin(x, axis: IntLike | None = None, dtype: DTypeLike = 'int64', name: _b.str | None = None, *, dim: IntLike | None = None) -> _b.tuple[Tensor, Tensor]: 'The running minimum, and the index of its latest occurrence.'
    def cumprod(x, dim: IntLike | None = None, dtype: DTypeLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The running product along `dim`, or of the flattened tensor.'
    def cumprod_(x, dim: IntLike | None = None, dtype: DTypeLike | None = None, name: _b.str | None = None) -> Tensor: '`cumprod`, in place.'
    def cumsum(x, axis: IntLike | None = None, dtype: DTypeLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike | None = None) -> Tensor: 'The running sum along `axis`, or of the flattened tensor. Integers are summed as int64.'
    def cumsum_(x, axis: IntLike | None = None, dtype: DTypeLike | None = None, name: _b.str | None = None, *, dim: IntLike | None = None) -> Tensor: '`cumsum`, in place. Integers keep their dtype.'
    def cumulative_trapezoid(y, x: Tensor | None = None, dx: Tensor | FloatLike | None = None, axis: IntLike = -1, name: _b.str | None = None, *, input: Tensor | None = None, dim: IntLike = -1) -> Tensor: 'The running value of `trapezoid`, from the second sample on.'
    def deg2rad(x, name: _b.str | None = None) -> Tensor: 'Degrees as radians.'
    @property
    def desc(self) -> Any: "The variable in Paddle's vocabulary."
    def detach(x) -> Tensor: 'The same values, through which no gradient passes.'
    def diag(x, offset: IntLike = 0, padding_value: FloatLike = 0, name: _b.str | None = None) -> Tensor: 'The diagonal of a matrix, or a square matrix with the vector `x` on a diagonal and `padding_value` elsewhere.'
    def diag_embed(input, offset: IntLike = 0, dim1: IntLike = -2, dim2: IntLike = -1) -> Any: 'Put the last axis of `input` on the diagonals of new matrices, which span `dim1` and `dim2`. As in Paddle, no gradient passes through it.'
    def diagflat(x, offset: IntLike = 0, name: _b.str | None = None) -> Tensor: 'A square matrix with all the elements of `x` on a diagonal.'
    def diagonal(x, offset: IntLike = 0, axis1: IntLike = 0, axis2: IntLike = 1, name: _b.str | None = None, *, dim1: IntLike = 0, dim2: IntLike = 1) -> Tensor: 'The diagonals of the planes that two axes span, along a new last axis.'
    def diagonal_scatter(x, y: Tensor, offset: IntLike = 0, axis1: IntLike = 0, axis2: IntLike = 1, name: _b.str | None = None) -> Tensor: 'Replace what `diagonal` would take by `y`, which gets no gradient.'
    def diff(x, n: IntLike = 1, axis: IntLike = -1, prepend: Tensor | None = None, append: Tensor | None = None, name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike = -1) -> Tensor: 'The differences of neighbours along `axis`, taken `n` times, after joining on `prepend` and `append`.'
    def digamma(x, name: _b.str | None = None) -> Tensor: 'The derivative of `lgamma`.'
    def digamma_(x, name: _b.str | None = None) -> Tensor: '`digamma`, in place.'
    def dim(self) -> _b.int: 'The number of axes.'
    def dist(x, y: Tensor, p: FloatLike = 2, name: _b.str | None = None) -> Tensor: 'The p-norm of all of `x - y`.'
    def div(x, y: Tensor, name: _b.str | None = None, *, rounding_mode: Literal['trunc', 'floor'] | None = None, out: Tensor | None = None) -> Tensor: '`x / y`. Integers give float32, unless the quotient is rounded.'
    def div_(x, y: Tensor, name: _b.str | None = None, *, rounding_mode: Literal['trunc', 'floor'] | None = None) -> Tensor: '`divide`, in place.'
    def divide(x, y: Tensor, name: _b.str | None = None, *, rounding_mode: Literal['trunc', 'floor'] | None = None, out: Tensor | None = None) -> Tensor: '`x / y`. Integers give float32, unless the quotient is rounded.'
    def divide_(x, y: Tensor, name: _b.str | None = None, *, rounding_mode: Literal['trunc', 'floor'] | None = None) -> Tensor: '`divide`, in place.'
    def dot(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The sum of products of two vectors, or of each pair of rows. Nothing is conjugated.'
    def double(self) -> Any: 'This tensor as float64.'
    def dsplit(x, num_or_indices: IntLike | Sequence[IntLike], name: _b.str | None = None) -> _b.list[Tensor]: '`tensor_split` along the third axis.'
    @property
    def dtype(self) -> Any: 'The type of the elements.'
    def eig(x, name: _b.str | None = None) -> _b.tuple[Tensor, ...]: 'The complex eigenvalues, and the eigenvectors as columns.'
    def eigvals(x, name: _b.str | None = None) -> Tensor: 'The complex eigenvalues, without a gradient.'
    def eigvalsh(x, UPLO: Literal['L', 'U'] = 'L', name: _b.str | None = None) -> Tensor: 'The ascending eigenvalues of Hermitian matrices, read from one triangle.'
    def element_size(self) -> _b.int: 'The size of one element in bytes.'
    def eq(x, y: Tensor | NumberLike, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x == y`, for each element. A number is converted to the dtype of `x`.'
    def equal(x, y: Tensor | NumberLike, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x == y`, for each element. A number is converted to the dtype of `x`.'
    def equal_(x, y: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: '`equal`, in place.'
    def equal_all(x, y: Tensor, name: _b.str | None = None) -> Tensor: 'Whether the shapes and all elements are equal, as a 0-D tensor.'
    def erf(x, name: _b.str | None = None) -> Tensor: 'The error function.'
    def erf_(x, name: _b.str | None = None) -> Tensor: '`erf`, in place.'
    def erfinv(x, name: _b.str | None = None) -> Tensor: 'The inverse of `erf`. It is infinite at -1 and 1, and beyond them.'
    def erfinv_(x, name: _b.str | None = None) -> Tensor: '`erfinv`, in place.'
    @property
    def error_clip(self) -> Any: ...
    @error_clip.setter
    def error_clip(self, value: Any) -> None: ...
    def exp(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`e**x`.'
    def exp_(x, name: _b.str | None = None) -> Tensor: '`exp`, in place.'
    @overload
    def expand(x, shape: IntLike | ShapeLike, name: _b.str | None = None) -> Tensor: 'A copy of `x` broadcast to `shape`. A size of -1 keeps that axis.'
    @overload
    def expand(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def expand_as(x, y: Tensor, name: _b.str | None = None) -> Tensor: 'A copy of `x` broadcast to the shape of `y`.'
    def expm1(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`exp(x) - 1`, accurate near zero.'
    def expm1_(x, name: _b.str | None = None) -> Tensor: '`expm1`, in place.'
    def exponential_(x, lam: FloatLike = 1.0, name: _b.str | None = None, *, lambd: FloatLike = 1.0) -> Tensor: 'Fill with exponential draws of rate `lam`.'
    def fill_(x, value: Tensor | NumberLike) -> Tensor: 'Set every element to `value`.'
    def fill_diagonal_(x, value: NumberLike, offset: IntLike = 0, wrap: _b.bool = False, name: _b.str | None = None) -> Tensor: '`fill_diagonal`, in place.'
    def fill_diagonal_tensor(x, y: Tensor, offset: IntLike = 0, dim1: IntLike = 0, dim2: IntLike = 1, name: _b.str | None = None) -> Tensor: '`diagonal_scatter`, with other names for the axes.'
    def fill_diagonal_tensor_(x, y: Tensor, offset: IntLike = 0, dim1: IntLike = 0, dim2: IntLike = 1, name: _b.str | None = None) -> Tensor: '`fill_diagonal_tensor`, in place.'
    def flatten(x, start_axis: IntLike = 0, stop_axis: IntLike = -1, name: _b.str | None = None, *, start_dim: IntLike = 0, end_dim: IntLike = -1) -> Tensor: 'Merge the axes from `start_axis` to `stop_axis`, both included.'
    def flatten_(x, start_axis: IntLike = 0, stop_axis: IntLike = -1, name: _b.str | None = None, *, start_dim: IntLike = 0, end_dim: IntLike = -1) -> Tensor: '`flatten`, in place.'
    def flip(x, axis: ShapeLike | None, name: _b.str | None = None) -> Tensor: 'Reverse the order along the given axes.'
    def float(self) -> Any: 'This tensor as float32.'
    def float16(self) -> Any: 'This tensor as float16.'
    def float32(self) -> Any: 'This tensor as float32.'
    def float64(self) -> Any: 'This tensor as float64.'
    def floor(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Rounded down.'
    def floor_(x, name: _b.str | None = None) -> Tensor: '`floor`, in place.'
    def floor_divide(x, y: Tensor | FloatLike, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x / y`, rounded down.'
    def floor_divide_(x, y: Tensor | FloatLike, name: _b.str | None = None) -> Tensor: '`floor_divide`, in place.'
    def floor_mod(x, y: Tensor | NumberLike, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'What `floor_divide` leaves over, with the sign of `y`. A number is converted to the dtype of `x`.'
    def floor_mod_(x, y: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: '`remainder`, in place.'
    def fmax(x, y: Tensor, name: _b.str | None = None) -> Tensor: 'The larger of each pair, ignoring nan.'
    def fmin(x, y: Tensor, name: _b.str | None = None) -> Tensor: 'The smaller of each pair, ignoring nan.'
    def frac(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x - trunc(x)`.'
    def frac_(x, name: _b.str | None = None) -> Tensor: '`frac`, in place.'
    def frexp(x, name: _b.str | None = None) -> _b.tuple[Tensor, Tensor]: 'The mantissa and exponent, both in the dtype of `x`, with `x = mantissa * 2**exponent`.'
    def gammainc(x, y: Tensor, name: _b.str | None = None) -> Tensor: 'The regularised lower incomplete gamma function with the shape parameter `x`, from 0 to `y`.'
    def gammainc_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`gammainc`, in place.'
    def gammaincc(x, y: Tensor, name: _b.str | None = None) -> Tensor: 'The regularised upper incomplete gamma function with the shape parameter `x`, from `y` to infinity.'
    def gammaincc_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`gammaincc`, in place.'
    def gammaln(x, name: _b.str | None = None) -> Tensor: '`log(abs(gamma(x)))`.'
    def gammaln_(x, name: _b.str | None = None) -> Tensor: '`gammaln`, in place.'
    @overload
    def gather(x, index: Tensor, axis: IntLike | None = None, name: _b.str | None = None, out: Tensor | None = None, *, dim: IntLike | None = None) -> Tensor: "The slices at `index` along an axis, which a 0-D index drops. `gather(x, dim, index)` is torch's instead."
    @overload
    def gather(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def gather_nd(x, index: Tensor, name: _b.str | None = None) -> Tensor: 'The slices or elements at the coordinates that lie along the last axis of `index`.'
    def gcd(x, y: Tensor, name: _b.str | None = None) -> Tensor: 'The greatest common divisor, which is never negative.'
    def gcd_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`gcd`, in place.'
    def ge(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x >= y`, for each element.'
    def geometric_(x, probs: Tensor | FloatLike, name: _b.str | None = None) -> Tensor: 'Fill with `log(u) / log(1 - probs)` for uniform `u`. Unlike torch, Paddle does not round this up to a count.'
    def get_defining_op(value) -> Any: ...
    def get_value(self, scope: _Scope | None = None) -> _DenseTensor: "The slot that holds this persistable variable's value."
    @property
    def grad_name(self) -> _b.str: "The name under which `append_backward` puts this variable's gradient."
    def gradient(self, *args: Any, **kwargs: Any) -> Any: ...
    def greater(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x > y`, for each element.'
    def greater_equal(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x >= y`, for each element.'
    def greater_equal_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`greater_equal`, in place.'
    def greater_than(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x > y`, for each element.'
    def greater_than_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`greater_than`, in place.'
    def gt(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x > y`, for each element.'
    def half(self) -> Any: 'This tensor as float16.'
    def has_one_use(value) -> Any: ...
    def heaviside(x, y: Tensor, name: _b.str | None = None) -> Tensor: '0 where `x` is negative, `y` where it is zero, and 1 where it is positive.'
    def histogram(input, bins: IntLike = 100, min: FloatLike = 0.0, max: FloatLike = 0.0, weight: Tensor | None = None, density: _b.bool = False, name: _b.str | None = None) -> Tensor: "The counts in equal bins from `min` to `max`, or over the data's range if those two are equal."
    def histogram_bin_edges(input, bins: IntLike = 100, min: FloatLike = 0.0, max: FloatLike = 0.0, name: _b.str | None = None) -> Tensor: "The float32 edges of equal bins from `min` to `max`, or over the data's range if both are zero."
    def histogramdd(x, bins: IntLike | Sequence[IntLike] | Sequence[Tensor] = 10, ranges: Sequence[FloatLike] | None = None, density: _b.bool = False, weights: Tensor | None = None, name: _b.str | None = None) -> _b.tuple[Tensor, _b.list[Tensor]]: 'The histogram of points whose coordinates lie along the last axis, and its edges. `bins` may be the edges.'
    def householder_product(x, tau: Tensor, name: _b.str | None = None) -> Tensor: 'The first columns of the product of the Householder reflectors stored under the diagonal of `x`.'
    def hsplit(x, num_or_indices: IntLike | Sequence[IntLike], name: _b.str | None = None) -> _b.list[Tensor]: '`tensor_split` along the second axis, or along a vector.'
    def hypot(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`sqrt(x**2 + y**2)`.'
    def hypot_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`hypot`, in place.'
    def i0(x, name: _b.str | None = None) -> Tensor: 'The modified Bessel function of the first kind, of order 0.'
    def i0_(x, name: _b.str | None = None) -> Tensor: '`i0`, in place.'
    def i0e(x, name: _b.str | None = None) -> Tensor: '`i0(x) * exp(-abs(x))`.'
    def i1(x, name: _b.str | None = None) -> Tensor: 'The modified Bessel function of the first kind, of order 1.'
    def i1e(x, name: _b.str | None = None) -> Tensor: '`i1(x) * exp(-abs(x))`.'
    def imag(x, name: _b.str | None = None) -> Tensor: 'The imaginary part, as a view.'
    def increment(x, value: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: 'Add `value` to a tensor of one element, in place even if it is a trainable leaf or a static Variable.'
    @overload
    def index_add(x, index: Tensor, axis: IntLike, value: Tensor, alpha: NumberLike = 1, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Add `alpha * value` to the slices at `index` along an axis.'
    @overload
    def index_add(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def index_add_(x, index: Tensor, axis: IntLike, value: Tensor, alpha: NumberLike = 1, name: _b.str | None = None) -> Tensor: '`index_add`, in place.'
    @overload
    def index_add_(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def index_fill(x, index: Tensor, axis: IntLike, value: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: 'Set the slices at `index` along an axis to one value.'
    def index_fill_(x, index: Tensor, axis: IntLike, value: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: '`index_fill`, in place.'
    def index_put(x, indices: Sequence[Tensor], value: Tensor, accumulate: _b.bool = False, name: _b.str | None = None) -> Tensor: 'A copy of `x` after `x[indices] = value`, or with `accumulate` after adding each value in turn.'
    def index_put_(x, indices: Sequence[Tensor], value: Tensor, accumulate: _b.bool = False, name: _b.str | None = None) -> Tensor: '`index_put`, in place.'
    def index_sample(x, index: Tensor) -> Tensor: 'From each row of a matrix, the elements that the same row of `index` names.'
    @overload
    def index_select(x, index: Tensor, axis: IntLike = 0, name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike = 0) -> Tensor: 'The slices at `index` along an axis.'
    @overload
    def index_select(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def inner(x, y: Tensor, name: _b.str | None = None) -> Tensor: 'The sums of products over the last axis of both. A side with one element just scales the other.'
    def int(self) -> Any: 'This tensor as int32.'
    def int16(self) -> Any: 'This tensor as int16.'
    def int32(self) -> Any: 'This tensor as int32.'
    def int64(self) -> Any: 'This tensor as int64.'
    def int8(self) -> Any: 'This tensor as int8.'
    def inverse(x, name: _b.str | None = None) -> Tensor: 'The inverse of each square matrix.'
    def is_complex(x) -> _b.bool: 'Whether the elements are complex.'
    def is_contiguous(self) -> _b.bool: 'Whether the elements lie in memory in order, with no gaps.'
    is_data: Any
    def is_dist(self) -> _b.bool: 'Whether the tensor lies on a mesh.'
    def is_empty(x, name: _b.str | None = None) -> Tensor: 'Whether there are no elements, as a bool tensor.'
    def is_floating_point(x) -> _b.bool: 'Whether the elements are real floats.'
    def is_integer(x) -> _b.bool: 'Whether the elements are integers. Booleans are not.'
    is_parameter: Any
    def is_same(value, other: Any) -> Any: ...
    def is_same_shape(self, y: Any) -> _b.bool: 'Whether two tensors, sparse or dense, have one shape.'
    def is_sparse(self) -> _b.bool: 'Whether only some elements are stored.'
    def is_sparse_coo(self) -> _b.bool: 'Whether the elements are stored with their coordinates.'
    def is_sparse_csr(self) -> _b.bool: 'Whether the elements are stored as compressed rows.'
    def is_tensor(x) -> _b.bool: 'Whether `x` is a Tensor or a static Variable.'
    def isclose(x, y: Tensor, rtol: FloatLike = 1e-05, atol: FloatLike = 1e-08, equal_nan: _b.bool = False, name: _b.str | None = None) -> Tensor: 'Whether `abs(x - y) <= atol + rtol * abs(y)`, for tensors of one shape.'
    def isfinite(x, name: _b.str | None = None) -> Tensor: 'Whether each element is neither infinite nor nan.'
    def isin(x, test_x: Tensor, assume_unique: _b.bool = False, invert: _b.bool = False, name: _b.str | None = None) -> Tensor: 'Whether each element of `x` occurs in `test_x`.'
    def isinf(x, name: _b.str | None = None) -> Tensor: 'Whether each element is infinite.'
    def isnan(x, name: _b.str | None = None) -> Tensor: 'Whether each element is nan.'
    def isneginf(x, name: _b.str | None = None) -> Tensor: 'Whether each element is negative infinity.'
    def isposinf(x, name: _b.str | None = None) -> Tensor: 'Whether each element is positive infinity.'
    def isreal(x, name: _b.str | None = None) -> Tensor: 'Whether each element has no imaginary part.'
    def istft(x, n_fft: IntLike, hop_length: IntLike | None = None, win_length: IntLike | None = None, window: Tensor | None = None, center: _b.bool = True, normalized: _b.bool = False, onesided: _b.bool = True, length: IntLike | None = None, return_complex: _b.bool = False, name: _b.str | None = None) -> Tensor: "The signal whose `stft` is closest to `x`. `length` cuts it, and unlike torch's never pads it."
    def item(self) -> Variable: 'The only element, which in a program is a 0-D Variable.'
    @property
    def itemsize(self) -> _b.int: 'The size of one element in bytes.'
    def kron(x, y: Tensor, name: _b.str | None = None) -> Tensor: 'The Kronecker product: a block `a * y` for each element `a` of `x`.'
    def kthvalue(x, k: IntLike, axis: IntLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, dim: IntLike | None = None) -> _b.tuple[Tensor, Tensor]: 'The `k`-th smallest value along `axis`, by default the last, and its index.'
    def lcm(x, y: Tensor, name: _b.str | None = None) -> Tensor: 'The least common multiple, which is never negative.'
    def lcm_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`lcm`, in place.'
    def ldexp(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`x * 2**y`, as float64 if either is, and as float32 otherwise.'
    def ldexp_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`ldexp`, in place.'
    def le(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x <= y`, for each element.'
    def lerp(x, y: Tensor, weight: Tensor | FloatLike, name: _b.str | None = None) -> Tensor: '`x + weight * (y - x)`. The weight gets no gradient.'
    def lerp_(x, y: Tensor, weight: Tensor | FloatLike, name: _b.str | None = None) -> Tensor: '`lerp`, in place.'
    def less(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x < y`, for each element.'
    def less_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`less_than`, in place.'
    def less_equal(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x <= y`, for each element.'
    def less_equal_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`less_equal`, in place.'
    def less_than(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x < y`, for each element.'
    def less_than_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`less_than`, in place.'
    def lgamma(x, name: _b.str | None = None) -> Tensor: '`log(abs(gamma(x)))`.'
    def lgamma_(x, name: _b.str | None = None) -> Tensor: '`lgamma`, in place.'
    lod_level: Any
    def log(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The natural logarithm.'
    def log10(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The logarithm to base 10.'
    def log10_(x, name: _b.str | None = None) -> Tensor: '`log10`, in place.'
    def log1p(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`log(1 + x)`, accurate near zero.'
    def log1p_(x, name: _b.str | None = None) -> Tensor: '`log1p`, in place.'
    def log2(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The logarithm to base 2.'
    def log2_(x, name: _b.str | None = None) -> Tensor: '`log2`, in place.'
    def log_(x, name: _b.str | None = None) -> Tensor: '`log`, in place.'
    def log_normal_(x, mean: FloatLike = 1.0, std: FloatLike = 2.0, name: _b.str | None = None) -> Tensor: 'Fill with the exponentials of normal draws.'
    def logaddexp(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`log(exp(x) + exp(y))`, without overflow.'
    def logcumsumexp(x, axis: IntLike | None = None, dtype: DTypeLike | None = None, name: _b.str | None = None, *, dim: IntLike | None = None) -> Tensor: '`log(cumsum(exp(x)))`, without overflow.'
    def logical_and(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Whether both are non-zero.'
    def logical_and_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`logical_and`, in place.'
    def logical_not(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Whether each element is zero.'
    def logical_not_(x, name: _b.str | None = None) -> Tensor: '`logical_not`, in place.'
    def logical_or(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Whether either is non-zero.'
    def logical_or_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`logical_or`, in place.'
    def logical_xor(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Whether exactly one is non-zero.'
    def logical_xor_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`logical_xor`, in place.'
    def logit(x, eps: FloatLike | None = None, name: _b.str | None = None) -> Tensor: 'The inverse of `sigmoid`. With `eps`, `x` is first clipped to `[eps, 1 - eps]`.'
    def logit_(x, eps: FloatLike | None = None, name: _b.str | None = None) -> Tensor: '`logit`, in place.'
    def logsumexp(x, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: '`log(sum(exp(x)))`, without overflow.'
    def long(self) -> Any: 'This tensor as int64.'
    def lstsq(x, y: Tensor, rcond: FloatLike | None = None, driver: Literal['gels', 'gelsy', 'gelsd', 'gelss'] | None = None, name: _b.str | None = None) -> _b.tuple[Tensor, ...]: 'The least-squares solution, squared residuals, rank and singular values. What a driver lacks is empty.'
    def lt(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x < y`, for each element.'
    def lu(x, pivot: _b.bool = True, get_infos: _b.bool = False, name: _b.str | None = None) -> _b.tuple[Tensor, ...]: 'L and U packed in one matrix, the row swaps counted from 1, and on request the place of a zero pivot.'
    def lu_unpack(x, y: Tensor, unpack_ludata: _b.bool = True, unpack_pivots: _b.bool = True, name: _b.str | None = None) -> _b.tuple[Tensor, ...]: 'P, L and U from the results of `lu`. The parts that are not asked for are empty.'
    @property
    def mT(x, name: _b.str | None = None) -> Tensor: 'A view with the last two axes swapped.'
    def masked_fill(x, mask: Tensor, value: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: '`value` where the mask holds and `x` elsewhere.'
    def masked_fill_(x, mask: Tensor, value: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: '`masked_fill`, in place.'
    def masked_scatter(x, mask: Tensor, value: Tensor, name: _b.str | None = None) -> Tensor: 'A copy of `x` with the elements of `value`, in order, where the mask holds.'
    def masked_scatter_(x, mask: Tensor, value: Tensor, name: _b.str | None = None) -> Tensor: '`masked_scatter`, in place.'
    def masked_select(x, mask: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The elements at which the mask holds, on one axis.'
    def matmul(x, y: Tensor, transpose_x: _b.bool = False, transpose_y: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The matrix product, batched over leading axes. A real and a complex matrix give a complex one.'
    def matrix_power(x, n: IntLike, name: _b.str | None = None) -> Tensor: 'The product of `n` copies of each matrix, or of its inverse.'
    def matrix_transpose(x, name: _b.str | None = None) -> Tensor: 'A view with the last two axes swapped.'
    @overload
    def max(x, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: 'The largest values, without their indices. Ties share the gradient.'
    @overload
    def max(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def maximum(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The larger of each pair, or nan if either is.'
    def mean(x, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, dtype: DTypeLike | None = None, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'The mean over `axis`, or over everything. The mean of integers is truncated to an integer.'
    @overload
    def median(x, axis: IntLike | None = None, keepdim: _b.bool = False, mode: Literal['avg', 'min'] = 'avg', name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike | None = None) -> Any: 'The mean of the two middle values, or with `mode="min"` the lower one, and its index if there is an axis.'
    @overload
    def median(self, *args: Any, **kwargs: Any) -> Any: ...
    @overload
    def min(x, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: 'The smallest values, without their indices. Ties share the gradient.'
    @overload
    def min(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def minimum(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The smaller of each pair, or nan if either is.'
    def mm(input, mat2: Tensor, name: _b.str | None = None) -> Tensor: "`matmul` without the transposes. Unlike torch's, it takes vectors and batches."
    def mod(x, y: Tensor | NumberLike, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'What `floor_divide` leaves over, with the sign of `y`. A number is converted to the dtype of `x`.'
    def mod_(x, y: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: '`remainder`, in place.'
    def mode(x, axis: IntLike = -1, keepdim: _b.bool = False, name: _b.str | None = None, *, dim: IntLike = -1) -> _b.tuple[Tensor, Tensor]: 'The smallest of the most frequent values along `axis`, and an index of it.'
    def moveaxis(x, source: ShapeLike | None, destination: ShapeLike | None, name: _b.str | None = None) -> Tensor: 'Move the axes at `source` to `destination`. The others keep their order.'
    def msort(input, *, out: Tensor | None = None) -> Tensor: 'The values sorted along the first axis.'
    def mul(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x * y`.'
    def mul_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`multiply`, in place.'
    def multi_dot(x, name: _b.str | None = None) -> Tensor: 'The product of a chain of matrices, in the cheapest order. The first and last may be vectors.'
    def multigammaln(x, p: IntLike, name: _b.str | None = None) -> Tensor: 'The logarithm of the gamma function of dimension `p`.'
    def multigammaln_(x, p: IntLike, name: _b.str | None = None) -> Tensor: '`multigammaln`, in place.'
    def multinomial(x, num_samples: IntLike = 1, replacement: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Positions in each row of `x`, drawn in proportion to its weights.'
    def multiplex(inputs, index: Tensor, name: _b.str | None = None) -> Tensor: 'Row `i` of the result is row `i` of `inputs[index[i]]`.'
    def multiply(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x * y`.'
    def multiply_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`multiply`, in place.'
    def mv(x, vec: Tensor, name: _b.str | None = None) -> Tensor: 'A matrix times a vector.'
    name: Any
    def nan_to_num(x, nan: FloatLike = 0.0, posinf: FloatLike | None = None, neginf: FloatLike | None = None, name: _b.str | None = None) -> Tensor: "`x` with nan and the infinities replaced, the latter by default with the dtype's finite limits."
    def nan_to_num_(x, nan: FloatLike = 0.0, posinf: FloatLike | None = None, neginf: FloatLike | None = None, name: _b.str | None = None) -> Tensor: '`nan_to_num`, in place.'
    def nanmean(x, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: 'The mean of the elements that are not NaN.'
    def nanmedian(x, axis: ShapeLike | None = None, keepdim: _b.bool = False, mode: Literal['avg', 'min'] = 'avg', name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Any: 'The median of the elements that are not NaN, in the dtype of `x`. Only a bare int as `axis` gives indices.'
    def nanquantile(x, q: Tensor | FloatLike | Sequence[FloatLike], axis: ShapeLike | None = None, keepdim: _b.bool = False, interpolation: Literal['linear', 'lower', 'higher', 'midpoint', 'nearest'] = 'linear', *, dim: ShapeLike | None = None) -> Tensor: 'The quantiles of the elements that are not NaN.'
    def nansum(x, axis: ShapeLike | None = None, dtype: DTypeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: 'The sum with NaN counted as zero.'
    def narrow(input, dim: IntLike, start: IntLike, length: IntLike) -> Tensor: '`length` slices along an axis, from `start` on.'
    @property
    def ndim(self) -> _b.int: 'The number of axes.'
    def ndimension(self) -> _b.int: 'The number of axes.'
    def ne(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x != y`, for each element.'
    def neg(x, name: _b.str | None = None) -> Tensor: '`-x`. A bool stays as it is.'
    def neg_(x, name: _b.str | None = None) -> Tensor: '`neg`, in place.'
    def negative(x, name: _b.str | None = None) -> Tensor: '`-x`, for numbers only.'
    @overload
    def new_empty(x, size: ShapeLike, *, dtype: DTypeLike | None = None, device: Any = None, requires_grad: Any = False, pin_memory: Any = False) -> Tensor: "Uninitialised memory with this tensor's dtype and device."
    @overload
    def new_empty(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def new_full(x, size: ShapeLike, fill_value: Tensor | NumberLike, *, dtype: DTypeLike | None = None, device: Any = None, requires_grad: Any = False, pin_memory: Any = False) -> Tensor: "A tensor of one value, with this one's dtype and device."
    @overload
    def new_ones(x, size: ShapeLike, *, dtype: DTypeLike | None = None, device: Any = None, requires_grad: Any = False, pin_memory: Any = False) -> Tensor: "Ones with this tensor's dtype and device."
    @overload
    def new_ones(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def new_zeros(x, size: ShapeLike, *, dtype: DTypeLike | None = None, device: Any = None, requires_grad: Any = False, pin_memory: Any = False) -> Tensor: "Zeros with this tensor's dtype and device."
    @overload
    def new_zeros(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def nextafter(x, y: Tensor, name: _b.str | None = None) -> Tensor: 'The floating number next to `x` in the direction of `y`.'
    def nonzero(x, as_tuple: _b.bool = False, *, out: Tensor | None = None) -> Any: 'The coordinates of the elements that are not zero: one row each, or with `as_tuple` one tensor per axis.'
    @overload
    def norm(x, p: FloatLike | _b.str | None = None, axis: ShapeLike | None = None, keepdim: _b.bool = False, out: Tensor | None = None, dtype: DTypeLike | None = None, name: _b.str | None = None, *, dim: ShapeLike | None = None, ord: FloatLike | _b.str | None = None) -> Tensor: '`matrix_norm` over two axes and `vector_norm` otherwise. With no `p`, two axes give the spectral norm.'
    @overload
    def norm(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def normal_(x, mean: NumberLike = 0.0, std: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: 'Fill with normal draws.'
    def not_equal(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x != y`, for each element.'
    def not_equal_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`not_equal`, in place.'
    def numel(x, name: _b.str | None = None) -> Tensor: 'The number of elements, as an int64 tensor.'
    def numpy(self, *args: Any, **kwargs: Any) -> Any: ...
    @property
    def op(self) -> Any: 'The op that wrote this variable last.'
    def ormqr(x, tau: Tensor, y: Tensor, left: _b.bool = True, transpose: _b.bool = False, name: _b.str | None = None) -> Tensor: "`Q @ y` or `y @ Q` for `Q = householder_product(x, tau)`. Unlike LAPACK's, Q is as narrow as `x`."
    def outer(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The table of all products. Both sides are flattened first.'
    def pca_lowrank(x, q: IntLike | None = None, center: _b.bool = True, niter: IntLike = 2, name: _b.str | None = None) -> _b.tuple[Tensor, ...]: '`svd_lowrank` of the centred rows: the columns of V are the principal directions.'
    @overload
    def permute(input, dims: ShapeLike) -> Tensor: 'Reorder the axes.'
    @overload
    def permute(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @property
    def persistable(self) -> _b.bool: 'Whether its value stays in the scope from one run to the next.'
    @persistable.setter
    def persistable(self, value: Any) -> None: ...
    def pinv(x, rcond: FloatLike = 1e-15, hermitian: _b.bool = False, name: _b.str | None = None) -> Tensor: 'The pseudo-inverse. Singular values up to `rcond` times the largest count as zero.'
    def polar(abs, angle: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The complex number with this magnitude and angle.'
    def polygamma(x, n: IntLike, name: _b.str | None = None) -> Tensor: 'The `n`-th derivative of `digamma`.'
    def polygamma_(x, n: IntLike, name: _b.str | None = None) -> Tensor: '`polygamma`, in place.'
    def pow(x, y: Tensor | NumberLike, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x` to the power `y`.'
    def pow_(x, y: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: '`pow`, in place.'
    def prod(x, axis: ShapeLike | None = None, keepdim: _b.bool = False, dtype: DTypeLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'The product over `axis`, or over everything.'
    def put_along_axis(arr, indices: Tensor, values: Any, axis: IntLike, reduce: _b.str = 'assign', include_self: _b.bool = True, broadcast: _b.bool = True) -> Tensor: 'A copy of `arr` with `values` assigned, or combined by `reduce`, at `indices` along an axis.'
    def put_along_axis_(arr, indices: Tensor, values: Any, axis: IntLike, reduce: _b.str = 'assign', include_self: _b.bool = True, broadcast: _b.bool = True) -> Tensor: '`put_along_axis`, in place.'
    def qr(x, mode: Literal['reduced', 'complete', 'r'] = 'reduced', name: _b.str | None = None) -> Any: 'An orthogonal Q and an upper triangular R with `Q @ R == x`. Mode "r" gives R alone.'
    def quantile(x, q: Tensor | FloatLike | Sequence[FloatLike], axis: ShapeLike | None = None, keepdim: _b.bool = False, interpolation: Literal['linear', 'lower', 'higher', 'midpoint', 'nearest'] = 'linear', name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'The values below which the fractions `q` of the elements lie. Several fractions make a new first axis.'
    def rad2deg(x, name: _b.str | None = None) -> Tensor: 'Radians as degrees.'
    def random_(x, from_: IntLike = 0, to: IntLike | None = None, *, generator: Any = None) -> Tensor: 'Fill with whole numbers from [from_, to), from [0, from_), or from all that the dtype holds exactly.'
    def rank(input) -> Tensor: 'The number of axes, as an int32 tensor.'
    def ravel(input) -> Tensor: 'All elements on one axis.'
    def real(x, name: _b.str | None = None) -> Tensor: 'The real part, as a view.'
    def reciprocal(x, name: _b.str | None = None) -> Tensor: '`1 / x`.'
    def reciprocal_(x, name: _b.str | None = None) -> Tensor: '`reciprocal`, in place.'
    def reduce_as(x, target: Tensor, name: _b.str | None = None) -> Tensor: 'The sum that undoes broadcasting from the shape of `target`.'
    def remainder(x, y: Tensor | NumberLike, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'What `floor_divide` leaves over, with the sign of `y`. A number is converted to the dtype of `x`.'
    def remainder_(x, y: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: '`remainder`, in place.'
    def renorm(x, p: FloatLike, axis: IntLike, max_norm: FloatLike) -> Tensor: 'Scale down each slice along `axis` whose `p`-norm is above `max_norm`.'
    def renorm_(x, p: FloatLike, axis: IntLike, max_norm: FloatLike) -> Tensor: '`renorm`, in place.'
    @overload
    def repeat(input, repeats: IntLike | ShapeLike) -> Tensor: '`tile`, with the counts also as separate arguments.'
    @overload
    def repeat(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def repeat_interleave(x, repeats: IntLike | Tensor, axis: IntLike | None = None, name: _b.str | None = None, *, output_size: IntLike | None = None, dim: IntLike | None = None) -> Tensor: 'Repeat each slice along an axis, or each element, next to itself.'
    def replace_all_uses_with(value, other: Tensor) -> None: 'Have every op read the other value in its place.'
    @overload
    def reshape(x, shape: ShapeLike, name: _b.str | None = None) -> Tensor: "`x` in another shape. A size of -1 is worked out, and 0 keeps the input's size on that axis."
    @overload
    def reshape(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def reshape_(x, shape: ShapeLike, name: _b.str | None = None) -> Tensor: '`reshape`, in place.'
    @overload
    def reshape_(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def reverse(x, axis: ShapeLike | None, name: _b.str | None = None) -> Tensor: 'Reverse the order along the given axes.'
    def roll(x, shifts: ShapeLike | None, axis: ShapeLike | None = None, name: _b.str | None = None, *, dim: ShapeLike | None = None, dims: ShapeLike | None = None) -> Tensor: 'Shift elements along axes, or through the flattened tensor. What leaves at the end comes in at the front.'
    def rot90(x, k: IntLike = 1, axes: Sequence[IntLike] = ..., name: _b.str | None = None) -> Tensor: 'Rotate `k` times by 90 degrees, from the first of `axes` towards the second.'
    def round(x, decimals: IntLike = 0, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Rounded to `decimals` places, with halves going to the even neighbour. Integers stay as they are.'
    def round_(x, decimals: IntLike = 0, name: _b.str | None = None) -> Tensor: '`round`, in place.'
    def rsqrt(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`1 / sqrt(x)`.'
    def rsqrt_(x, name: _b.str | None = None) -> Tensor: '`rsqrt`, in place.'
    def scale(x, scale: Tensor | FloatLike = 1.0, bias: FloatLike = 0.0, bias_after_scale: _b.bool = True, act: _b.str | None = None, name: _b.str | None = None) -> Tensor: '`scale * x + bias`, or `scale * (x + bias)`, then the activation named `act`. Constants take the dtype of `x`.'
    def scale_(x, scale: Tensor | FloatLike = 1.0, bias: FloatLike = 0.0, bias_after_scale: _b.bool = True, act: _b.str | None = None, name: _b.str | None = None) -> Tensor: '`scale`, in place.'
    @overload
    def scatter(x, index: Tensor, updates: Tensor, overwrite: _b.bool = True, name: _b.str | None = None, out: Tensor | None = None) -> Tensor: "Replace the rows at `index` by the last of their updates, or without `overwrite` by the sum of them. `scatter(x, dim, index, src)` is torch's instead."
    @overload
    def scatter(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def scatter_(x, index: Tensor, updates: Tensor, overwrite: _b.bool = True, name: _b.str | None = None, out: Tensor | None = None) -> Tensor: '`scatter`, in place.'
    @overload
    def scatter_(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def scatter_add(input, dim: IntLike, index: Tensor, src: Tensor | NumberLike) -> Tensor: 'A copy of `input` with `src` added at `index` along an axis.'
    def scatter_add_(input, dim: IntLike, index: Tensor, src: Tensor | NumberLike) -> Tensor: '`scatter_add`, in place.'
    def scatter_nd(index, updates: Tensor, shape: ShapeLike, name: _b.str | None = None) -> Tensor: '`scatter_nd_add` into zeros.'
    def scatter_nd_add(x, index: Tensor, updates: Tensor, name: _b.str | None = None) -> Tensor: 'Add `updates` at the coordinates that lie along the last axis of `index`.'
    def scatter_reduce(input, dim: IntLike, index: Tensor, src: Tensor | NumberLike, reduce: _b.str, *, include_self: _b.bool = True) -> Tensor: '`put_along_axis` in torch\'s words: no broadcasting, and "sum" and "prod" as reductions.'
    def select_scatter(x, values: Tensor, axis: IntLike, index: IntLike, name: _b.str | None = None) -> Tensor: 'Replace the slice at one position along an axis.'
    def set_value(self, value: Any, scope: _Scope | None = None) -> None: "Replace this persistable variable's value with an array of the same shape."
    def sgn(x, name: _b.str | None = None) -> Tensor: '`sign`, for floating and complex numbers only.'
    @property
    def shape(self) -> Sequence[_b.int]: 'The size of each axis, or -1.'
    def shard_index(input, index_num: IntLike, nshards: IntLike, shard_id: IntLike, ignore_value: IntLike = -1) -> Tensor: 'Each index counted from the start of one of `nshards` equal shards, or `ignore_value` if it is in another.'
    def short(self) -> Any: 'This tensor as int16.'
    def sigmoid(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`1 / (1 + exp(-x))`.'
    def sigmoid_(x, name: _b.str | None = None) -> Tensor: '`sigmoid`, in place.'
    def sign(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '-1, 0 or 1; nan for nan; and `x / abs(x)` for a complex number.'
    def signbit(x, name: _b.str | None = None) -> Tensor: 'Whether the sign bit is set, as it is in -0.0.'
    def sin(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The sine of an angle in radians.'
    def sin_(x, name: _b.str | None = None) -> Tensor: '`sin`, in place.'
    def sinc(x, name: _b.str | None = None) -> Tensor: '`sin(pi * x) / (pi * x)`, and 1 wherever that is not a number: at zero, but also at nan and infinity.'
    def sinc_(x, name: _b.str | None = None) -> Tensor: '`sinc`, in place.'
    def sinh(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The hyperbolic sine.'
    def sinh_(x, name: _b.str | None = None) -> Tensor: '`sinh`, in place.'
    @property
    def size(self) -> Any: ...
    def slice(input, axes: Sequence[IntLike], starts: Sequence[IntLike], ends: Sequence[IntLike]) -> Tensor: 'The range from each start to before each end, on the given axes.'
    def slice_scatter(x, value: Tensor, axes: Sequence[IntLike], starts: Sequence[IntLike], ends: Sequence[IntLike], strides: Sequence[IntLike], name: _b.str | None = None) -> Tensor: 'Replace what `strided_slice` would take by `value`, which is broadcast.'
    def slogdet(x, name: _b.str | None = None) -> Tensor: 'The sign of each determinant and the log of its size, stacked along a new first axis.'
    def softmax(input, dim: IntLike | None = None, dtype: DTypeLike | None = None, *, out: Tensor | None = None) -> Tensor: '`exp(input)`, scaled to sum to 1 along `dim`. The default is 0 for ranks 0, 1 and 3, and otherwise 1.'
    def solve(x, y: Tensor, left: _b.bool = True, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The solution of `x @ out == y`, or of `out @ x == y`. On the left, `y` may hold vectors.'
    @overload
    def sort(x, axis: IntLike = -1, descending: _b.bool = False, stable: _b.bool = False, name: _b.str | None = None, *, dim: IntLike = -1) -> Tensor: 'The sorted values, without their indices.'
    @overload
    def sort(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def split(x, num_or_sections: IntLike | Sequence[IntLike], axis: IntLike = 0, name: _b.str | None = None) -> _b.list[Tensor]: 'Cut into a number of equal parts, or into parts of the given sizes, of which one may be -1.'
    def split_with_sizes(self, split_sizes: Sequence[IntLike], dim: IntLike = 0) -> _b.list[Tensor]: 'Cut into parts of the given sizes, which share its memory.'
    def sqrt(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The square root.'
    def sqrt_(x, name: _b.str | None = None) -> Tensor: '`sqrt`, in place.'
    def square(x, name: _b.str | None = None) -> Tensor: '`x * x`.'
    def square_(x, name: _b.str | None = None) -> Tensor: '`square`, in place.'
    def squeeze(x, axis: ShapeLike | None = None, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: 'Drop the given axes, or all, where their size is 1.'
    def squeeze_(x, axis: ShapeLike | None = None, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: '`squeeze`, in place.'
    def stack(x, axis: IntLike = 0, name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike = 0) -> Tensor: 'Join tensors of one shape along a new axis.'
    def stanh(x, scale_a: FloatLike = 0.67, scale_b: FloatLike = 1.7159, name: _b.str | None = None) -> Tensor: '`scale_b * tanh(scale_a * x)`.'
    def std(x, axis: ShapeLike | None = None, unbiased: _b.bool = True, keepdim: _b.bool = False, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: 'The standard deviation.'
    def stft(x, n_fft: IntLike, hop_length: IntLike | None = None, win_length: IntLike | None = None, window: Tensor | None = None, center: _b.bool = True, pad_mode: Literal['reflect', 'constant'] = 'reflect', normalized: _b.bool = False, onesided: _b.bool | None = None, name: _b.str | None = None) -> Tensor: 'The spectra of windowed frames, as `[batch, frequencies, frames]` or without the batch.'
    @property
    def stop_gradient(self) -> _b.bool: 'Whether no gradient flows to this variable.'
    @stop_gradient.setter
    def stop_gradient(self, value: Any) -> None: ...
    def strided_slice(x, axes: Sequence[IntLike], starts: Sequence[IntLike], ends: Sequence[IntLike], strides: Sequence[IntLike], name: _b.str | None = None) -> Tensor: '`slice` with steps, which may be negative.'
    def sub(x, y: Tensor, name: _b.str | None = None, *, alpha: NumberLike = 1, out: Tensor | None = None) -> Tensor: '`x - alpha * y`.'
    def sub_(x, y: Tensor, name: _b.str | None = None, *, alpha: NumberLike = 1) -> Tensor: '`subtract`, in place.'
    def subtract(x, y: Tensor, name: _b.str | None = None, *, alpha: NumberLike = 1, out: Tensor | None = None) -> Tensor: '`x - alpha * y`.'
    def subtract_(x, y: Tensor, name: _b.str | None = None, *, alpha: NumberLike = 1) -> Tensor: '`subtract`, in place.'
    @overload
    def sum(x, axis: ShapeLike | None = None, dtype: DTypeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'The sum over `axis`, or over everything.'
    @overload
    def sum(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def svd_lowrank(x, q: IntLike | None = None, niter: IntLike = 2, M: Tensor | None = None, name: _b.str | None = None) -> _b.tuple[Tensor, ...]: 'U, S and V of the `q` largest singular values of `x - M`, estimated from a random sketch.'
    @overload
    def swapaxes(x, perm: ShapeLike, name: _b.str | None = None) -> Tensor: 'Reorder the axes. Those past the end of a short `perm` stay. `transpose(x, a, b)` swaps two.'
    @overload
    def swapaxes(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def swapdims(x, perm: ShapeLike, name: _b.str | None = None) -> Tensor: 'Reorder the axes. Those past the end of a short `perm` stay. `transpose(x, a, b)` swaps two.'
    @overload
    def swapdims(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def t(input, name: _b.str | None = None) -> Tensor: 'The transpose of a matrix. Vectors and scalars stay as they are.'
    def t_(input, name: _b.str | None = None) -> Tensor: '`t`, in place.'
    def take(x, index: Tensor, mode: _b.str = 'raise', name: _b.str | None = None) -> Tensor: 'The elements at flat positions. Those out of range are refused, wrapped round ("wrap") or clipped ("clip").'
    def take_along_axis(arr, indices: Tensor, axis: IntLike, broadcast: _b.bool = True, *, out: Tensor | None = None) -> Tensor: 'The elements at `indices` along an axis. With `broadcast`, the two are broadcast on the other axes.'
    def take_along_dim(arr, indices: Tensor, axis: IntLike, broadcast: _b.bool = True, *, out: Tensor | None = None) -> Tensor: 'The elements at `indices` along an axis. With `broadcast`, the two are broadcast on the other axes.'
    def tan(x, name: _b.str | None = None) -> Tensor: 'The tangent of an angle in radians.'
    def tan_(x, name: _b.str | None = None) -> Tensor: '`tan`, in place.'
    def tanh(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The hyperbolic tangent.'
    def tanh_(x, name: _b.str | None = None) -> Tensor: '`tanh`, in place.'
    def tensor_split(x, num_or_indices: IntLike | Sequence[IntLike], axis: IntLike = 0, name: _b.str | None = None, *, dim: IntLike = 0) -> _b.list[Tensor]: 'Cut into a number of nearly equal parts, or at the given positions. Only the latter share memory.'
    def tensordot(x, y: Tensor, axes: Any = 2, name: _b.str | None = None) -> Tensor: 'The sum of products over pairs of axes. `axes` is a count (the last of `x` with the first of `y`), one list for both, or a list for each, of which the shorter goes on like the longer.'
    def tile(x, repeat_times: IntLike | ShapeLike, name: _b.str | None = None) -> Tensor: 'Repeat the whole of `x` along each axis. The counts line up with the last axes.'
    def to(self, *args: Any, **kwargs: Any) -> Any: 'This tensor on another device, in another dtype, or both. Takes `(device, dtype, blocking)`, `(dtype, blocking)` or `(other, blocking)`, and `non_blocking=` and `copy=`.'
    def to_string(self, throw_on_error: _b.bool = False, with_details: _b.bool = False) -> _b.str: "The variable's protobuf message as text, with `stop_gradient` among the details."
    def tolist(self, *args: Any, **kwargs: Any) -> Any: ...
    def top_p_sampling(x, ps: Tensor, threshold: Tensor | None = None, topp_seed: Tensor | None = None, seed: IntLike = -1, k: IntLike = 0, mode: _b.str = 'truncated', return_top: _b.bool = False, name: _b.str | None = None) -> _b.tuple[Tensor, ...]: 'The probability and position of one draw for each row of `x`, among its likeliest entries that add up to `ps`. The entry that crosses `ps` counts only up to there in the mode "truncated", and whole otherwise. Entries below `threshold` give way to the least likely one that is not. `return_top` adds the `k` likeliest and their positions.'
    def topk(x, k: IntLike, axis: IntLike | None = None, largest: _b.bool = True, sorted: _b.bool = True, name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike | None = None) -> Any: 'The `k` largest or smallest values along `axis`, by default the last, and their indices.'
    def trace(x, offset: IntLike = 0, axis1: IntLike = 0, axis2: IntLike = 1, name: _b.str | None = None) -> Tensor: 'The sum along a diagonal of the matrices that two axes span.'
    @overload
    def transpose(x, perm: ShapeLike, name: _b.str | None = None) -> Tensor: 'Reorder the axes. Those past the end of a short `perm` stay. `transpose(x, a, b)` swaps two.'
    @overload
    def transpose(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def transpose_(x, perm: ShapeLike, name: _b.str | None = None) -> Tensor: '`transpose`, in place.'
    @overload
    def transpose_(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def trapezoid(y, x: Tensor | None = None, dx: Tensor | FloatLike | None = None, axis: IntLike = -1, name: _b.str | None = None, *, input: Tensor | None = None, dim: IntLike = -1) -> Tensor: 'The integral of samples `y`, taken at the points `x` or `dx` apart, by the trapezoid rule.'
    def tril(x, diagonal: IntLike = 0, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Each matrix with zeros above a diagonal.'
    def tril_(x, diagonal: IntLike = 0, name: _b.str | None = None) -> Tensor: '`tril`, in place.'
    def triu(x, diagonal: IntLike = 0, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Each matrix with zeros below a diagonal.'
    def triu_(x, diagonal: IntLike = 0, name: _b.str | None = None) -> Tensor: '`triu`, in place.'
    def true_divide(input, other: Tensor, *, out: Tensor | None = None) -> Tensor: '`input / other`. Integers give float32.'
    def trunc(input, name: _b.str | None = None) -> Tensor: 'Rounded towards zero.'
    def trunc_(input, name: _b.str | None = None) -> Tensor: '`trunc`, in place.'
    type: Any
    def type_as(self, other: Any) -> Any: 'This tensor in the dtype of another.'
    def uint8(self) -> Any: 'This tensor as uint8.'
    def unbind(input, axis: IntLike = 0, *, dim: IntLike = 0) -> _b.list[Tensor]: 'The slices along an axis, without that axis. They share its memory.'
    def unflatten(x, axis: IntLike, shape: ShapeLike, name: _b.str | None = None) -> Tensor: 'Replace one axis by several. Sizes of -1 and 0 are those of `reshape`.'
    def unfold(x, axis: IntLike, size: IntLike, step: IntLike, name: _b.str | None = None) -> Tensor: 'The windows of `size` along an axis, `step` apart. Each window lies along a new last axis.'
    def uniform_(x, min: FloatLike = 0, max: FloatLike = 1.0, seed: IntLike = 0, name: _b.str | None = None, *, to: FloatLike = 1.0) -> Tensor: 'Fill with uniform draws from [min, max).'
    def unique(x, return_index: _b.bool = False, return_inverse: _b.bool = False, return_counts: _b.bool = False, axis: IntLike | None = None, dtype: DTypeLike = 'int64', sorted: _b.bool = True, name: _b.str | None = None, *, dim: IntLike | None = None) -> Any: 'The distinct elements or slices in ascending order, then as asked: first indices, flat inverse and counts.'
    def unique_consecutive(x, return_inverse: _b.bool = False, return_counts: _b.bool = False, axis: IntLike | None = None, dtype: DTypeLike = 'int64', name: _b.str | None = None, *, dim: IntLike | None = None) -> Any: "The first of each run of equal elements or slices, then as asked: the flat inverse and the runs' lengths."
    def unsqueeze(x, axis: ShapeLike | None, name: _b.str | None = None) -> Tensor: 'Insert axes of size 1, one after the other.'
    def unsqueeze_(x, axis: ShapeLike | None, name: _b.str | None = None) -> Tensor: '`unsqueeze`, in place.'
    def unstack(x, axis: IntLike = 0, num: IntLike | None = None, *, dim: IntLike = 0) -> _b.list[Tensor]: 'Copies of the slices along an axis, without that axis. `num` is how many there must be.'
    def use_empty(value) -> Any: ...
    def vander(x, n: IntLike | None = None, increasing: _b.bool = False, name: _b.str | None = None) -> Tensor: 'A matrix whose `n` columns are powers of the vector `x`, the highest first unless `increasing`.'
    def var(x, axis: ShapeLike | None = None, unbiased: _b.bool | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, correction: FloatLike = 1, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'The variance. The divisor is the count less `correction`, which `unbiased` sets to 1 or 0.'
    @overload
    def view(x, shape_or_dtype: ShapeLike | DTypeLike, name: _b.str | None = None) -> Tensor: 'The memory of `x` in another shape, or read as another dtype.'
    @overload
    def view(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def view_as(x, other: Tensor, name: _b.str | None = None) -> Tensor: '`x` in the shape of `other`.'
    def view_as_complex(input) -> Tensor: "`as_complex`, in torch's spelling."
    def view_as_real(input) -> Tensor: "`as_real`, in torch's spelling."
    def vsplit(x, num_or_indices: IntLike | Sequence[IntLike], name: _b.str | None = None) -> _b.list[Tensor]: '`tensor_split` along the first of two or more axes.'
    def where(condition, x: Tensor | NumberLike | None = None, y: Tensor | NumberLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None, input: Tensor | NumberLike | None = None, other: Tensor | NumberLike | None = None) -> Any: '`x` where the condition holds and `y` elsewhere. With neither, the coordinates at which it holds.'
    def where_(condition, x: Tensor | NumberLike | None = None, y: Tensor | NumberLike | None = None, name: _b.str | None = None, *, input: Tensor | NumberLike | None = None, other: Tensor | NumberLike | None = None) -> Any: '`where`, in place.'
    def zero_(x) -> Tensor: 'Set every element to zero.'
from ...static import append_backward as append_backward
def calc_gradient(outputs: Any, inputs: Any, grad_outputs: Any = None, no_grad_set: Any = None) -> _b.list[Variable | Any]: '`static.gradients`.'
def calc_gradient_helper(outputs: Any, inputs: Any, grad_outputs: Any = None, no_grad_set: Any = None) -> _b.dict[Variable, _b.list[_b.list[Variable]]]: 'The same gradients by input, each inside two lists. An input that has none gets an empty list.'
from ... import grad as grad
from ...static import gradients as gradients
