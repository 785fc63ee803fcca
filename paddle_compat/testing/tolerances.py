"""How near a result or a gradient has to be, by the rules of Paddle's own OpTest."""

from __future__ import annotations

import numpy as np

from .._core import era
from .environment import convert_uint16_to_float

# The op types whose float64 results or gradients are held to no more than those in float32.
_LOOSE_RESULTS = frozenset("bilinear_interp bilinear_interp_v2 layer_norm".split())
_LOOSE_GRADIENTS = _LOOSE_RESULTS.union(
    """affine_channel bilateral_slice bilinear_tensor_product cholesky_solve conv2d conv3d cross_entropy cudnn_lstm
    depthwise_conv2d_transpose grid_sampler group_norm gru gru_unit inverse kldiv_loss lgamma lstm lstmp matrix_power
    max_pool2d_with_index max_pool3d_with_index norm pool3d qr reduce_prod rnn selu sigmoid_cross_entropy_with_logits
    soft_relu softmax_with_cross_entropy solve sparse_attention spp svd teacher_student_sigmoid_loss unpool
    yolov3_loss""".split()
)
# uint16 holds the bits of bfloat16.
HALF_PRECISION = {np.dtype("float16"): 1e-3, np.dtype("uint16"): 1e-2}


def numbers(array: np.ndarray) -> np.ndarray:
    """The array, with numbers in the place of bfloat16's bits."""
    return convert_uint16_to_float(array) if array.dtype == np.uint16 else array


def result_atol(op_type: str, dtype: np.dtype, asked: float) -> float:
    """The absolute tolerance for the results of a case in this dtype."""
    if dtype == np.float64 and op_type not in _LOOSE_RESULTS:
        return 0
    return max(asked, HALF_PRECISION.get(dtype, 0))


def has_exact_gradients(op_type: str, dtype: np.dtype) -> bool:
    """Whether gradients must agree to 1e-7, whatever the test asks."""
    return dtype == np.float64 and op_type not in _LOOSE_GRADIENTS


def assert_same_result(
    actual: np.ndarray, expected: np.ndarray, rtol: float, atol: float, equal_nan: bool, what: str
) -> None:
    """Fail unless the shapes are equal and the values are near."""
    if era.SCALARS_HAVE_ONE_AXIS and actual.size == expected.size == 0:
        return
    # Tests from before 0-D tensors give a scalar for [1], or a column for a row, and rely on broadcasting.
    if actual.shape != expected.shape and not (era.SCALARS_HAVE_ONE_AXIS and _broadcast(actual, expected)):
        raise AssertionError(f"{what} has the shape {list(actual.shape)}, not {list(expected.shape)}")
    if actual.dtype == expected.dtype == np.uint16:
        atol = max(atol, 0.03)
    rtol = max(rtol, HALF_PRECISION.get(actual.dtype, 1e-5))
    got, wanted = np.broadcast_arrays(numbers(actual), numbers(expected))
    if not (near := np.isclose(got, wanted, rtol, atol, equal_nan)).all():
        raise AssertionError(_first_fault(got, wanted, near, what))


def _broadcast(*arrays: np.ndarray) -> bool:
    return all(1 in sizes or len(set(sizes)) == 1 for sizes in zip(*(one.shape[::-1] for one in arrays)))


def _first_fault(actual: np.ndarray, expected: np.ndarray, near: np.ndarray, what: str) -> str:
    at = tuple(map(int, np.unravel_index(np.argmin(near), np.shape(near))))
    count = np.size(near) - np.count_nonzero(near)
    return f"{what} is {actual[at]} at {list(at)}, not {expected[at]}; {count} of {np.size(near)} elements differ"


def gradient_slack(expected: np.ndarray, tolerance: float, is_exact: bool) -> np.ndarray:
    """How far each element of a gradient may be off. Small ones are mostly rounding error, and so get more."""
    size = np.abs(expected).astype(np.float64)
    if is_exact:
        return tolerance * np.select([size < 1e-10, size <= 1e-8, size <= 1e-6], [1e-3, size * 1e4, size * 1e2], size)
    return tolerance * np.where(size < 1e-3, 1, size)


def assert_same_gradient(actual: np.ndarray, expected: np.ndarray, slack: np.ndarray, what: str) -> None:
    """Fail unless the shapes are equal and each element is within its slack."""
    if actual.shape != expected.shape and not (era.SCALARS_HAVE_ONE_AXIS and _broadcast(actual, expected)):
        raise AssertionError(f"{what} has the shape {list(actual.shape)}, not {list(expected.shape)}")
    got, wanted = np.broadcast_arrays(actual, expected)
    if not (near := (got == wanted) | (np.abs(got * 1.0 - wanted) <= slack)).all():
        raise AssertionError(_first_fault(got, wanted, near, what))
