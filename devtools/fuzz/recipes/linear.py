"""Products, linear algebra, Fourier transforms and short-time analysis."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from devtools.fuzz import COMPLEX, DEFAULT, FULL_FLOATS, Draw, Finding, known, recipe

FIELDS = (*FULL_FLOATS, *COMPLEX)
NUMBERS = (*FIELDS, "int32", "int64")
ORDERS = [0, 1, 2, 3, -1, -2, 0.5, 2.5, math.inf, -math.inf]
MATRIX_ORDERS = ["fro", "nuc", 1, -1, 2, -2, math.inf, -math.inf]


def _batch(draw: Draw) -> list[int]:
    return draw.shape((1, 2), (1, 3)) if draw.chance(0.45) else []


def _values(draw: Draw, shape: list[int], dtype: str) -> np.ndarray:
    real = draw.rng.normal(size=shape).round(2)
    return real + 1j * draw.rng.normal(size=shape).round(2) if dtype in COMPLEX else real


def _general(draw: Draw, shape: list[int], dtype: Any = FIELDS) -> Any:
    """No ties and no zeros, so that ranks are full and gradients exist."""
    dtype = draw.dtype(dtype)
    return draw.array(_values(draw, shape, dtype), dtype)


def _matrices(draw: Draw, dtype: Any = FIELDS) -> Any:
    return _general(draw, _batch(draw) + draw.shape(2), dtype)


def _invertible(draw: Draw, dtype: Any = FIELDS) -> Any:
    dtype, size = draw.dtype(dtype), draw.shape(1)[0]
    return draw.array(_values(draw, [*_batch(draw), size, size], dtype) + 4 * np.eye(size), dtype)


def _right_side(draw: Draw, x: Any) -> Any:
    return _general(draw, [*draw.broadcastable(x.shape[:-2]), x.shape[-2], draw.int(1, 3)], x.dtype)


@recipe("paddle.matmul")
def matmul(draw: Draw) -> dict:
    x = draw.tensor(dtype=NUMBERS, rank=(1, 4), finite=True)
    flip_x, flip_y = draw.chance(0.3), draw.chance(0.3)
    inner = x.shape[-2 if flip_x and x.ndim > 1 else -1]
    matrix = [inner, draw.int(1, 4)][:: -1 if flip_y else 1]
    y = draw.tensor([inner] if draw.chance(0.2) else draw.broadcastable(x.shape[:-2]) + matrix, x.dtype, finite=True)
    return {"x": x, "y": y, "transpose_x": flip_x or DEFAULT, "transpose_y": flip_y or DEFAULT}


@recipe("paddle.mm")
def mm(draw: Draw) -> dict:
    x = draw.tensor(dtype=NUMBERS, rank=(1, 3), finite=True)
    return {"input": x, "mat2": draw.like(x, shape=x.shape[-1:] + draw.shape((0, 1)), finite=True)}


@recipe("paddle.bmm")
def bmm(draw: Draw) -> dict:
    x = draw.tensor(dtype=FIELDS, rank=3)
    return {"x": x, "y": draw.like(x, shape=[x.shape[0], x.shape[2], draw.int(1, 3)])}


@recipe("paddle.mv")
def mv(draw: Draw) -> dict:
    x = draw.tensor(dtype=FIELDS, rank=2)
    return {"x": x, "vec": draw.like(x, shape=x.shape[1:])}


@recipe("paddle.dot")
def dot(draw: Draw) -> dict:
    x = draw.tensor(dtype=NUMBERS, rank=(1, 2), finite=True)
    return {"x": x, "y": draw.like(x, finite=True)}


@recipe("paddle.inner")
def inner(draw: Draw) -> dict:
    x = draw.tensor(dtype=NUMBERS, rank=(0, 3), finite=True)
    return {"x": x, "y": draw.like(x, shape=draw.shape((0, 2)) + x.shape[-1:], finite=True)}


@recipe("paddle.cross")
def cross(draw: Draw) -> dict:
    shape = draw.shape((0, 3))
    axis = draw.int(0, len(shape))
    x = draw.tensor([*shape[:axis], 3, *shape[axis:]], NUMBERS, finite=True)
    return {"x": x, "y": draw.like(x, finite=True), "axis": draw.choice([DEFAULT, axis, axis - x.ndim])}


def _added_product(draw: Draw, batch: list[int]) -> dict:
    rows, inner, columns = draw.shape(3)
    x = draw.tensor([*batch, rows, inner], FULL_FLOATS, finite=True)
    addend = draw.like(x, shape=draw.broadcastable([*batch, rows, columns], grow=False), finite=True)
    return {"input": addend, "x": x, "y": draw.like(x, shape=[*batch, inner, columns], finite=True)}


@recipe("paddle.addmm")
def addmm(draw: Draw) -> dict:
    return _added_product(draw, [])


@recipe("paddle.baddbmm")
def baddbmm(draw: Draw) -> dict:
    call = _added_product(draw, [draw.int(1, 3)])
    rows = draw.like(call["x"], shape=[call["x"].shape[0], call["y"].shape[2]], finite=True)
    return call | ({"input": rows} if draw.chance(0.3) else {})


@recipe("paddle.linalg.multi_dot")
def multi_dot(draw: Draw) -> dict:
    sizes, dtype = draw.shape((3, 5)), draw.dtype(FULL_FLOATS)
    shapes = [sizes[at : at + 2] for at in range(len(sizes) - 1)]
    shapes[0], shapes[-1] = shapes[0][draw.chance(0.3) :], shapes[-1][: 2 - draw.chance(0.3)]
    return {"x": [_general(draw, shape, dtype) for shape in shapes]}


@recipe("paddle.linalg.fp8_fp8_half_gemm_fused", invalid=0)
def fp8_gemm(draw: Draw) -> dict:
    return {"x": _general(draw, [2, 2], "float32"), "y": _general(draw, [2, 2], "float32"), "bias": DEFAULT}


@recipe("paddle.tensordot")
def tensordot(draw: Draw) -> dict:
    x = draw.tensor(dtype=FULL_FLOATS, rank=(1, 3), finite=True)
    if draw.chance(0.3):
        count = draw.int(0, x.ndim)
        return {"x": x, "y": _general(draw, x.shape[x.ndim - count :] + draw.shape((0, 2)), x.dtype), "axes": count}
    axes = draw.axes(x)
    if draw.chance(0.4):
        return {"x": x, "y": _general(draw, x.shape, x.dtype), "axes": draw.choice([axes, [axes], [axes, axes[:1]]])}
    y = _general(draw, [draw.choice([x.shape[axis]] * 4 + [1]) for axis in axes] + draw.shape((0, 1)), x.dtype)
    return {"x": x, "y": y, "axes": [axes, list(range(len(axes)))]}


@recipe("paddle.einsum")
def einsum(draw: Draw) -> dict:
    sizes, dtype = dict(zip("ijkl", draw.shape(4))), draw.dtype(FIELDS)
    terms = ["".join(draw.choice("ijkl") for _ in range(draw.int(0, 3))) for _ in range(draw.int(1, 3))]
    batch, dots = (draw.shape((0, 2)), "...") if draw.chance(0.3) else ([], "")
    operands = [_general(draw, batch + [sizes[label] for label in term], dtype) for term in terms]
    labels = sorted(set("".join(terms)))
    output = "".join(draw.random.sample(labels, draw.int(0, len(labels))))
    output += output[:1] * draw.chance(0.1)
    equation = ",".join(dots + term for term in terms) + (f"->{dots}{output}" if draw.chance(0.8) else "")
    return {"equation": equation.replace("j", draw.choice("jJ")), "operands": operands}


@recipe("paddle.norm")
def norm(draw: Draw) -> dict:
    if draw.chance(0.35):
        return matrix_norm(draw) | ({"p": DEFAULT} if draw.chance(0.2) else {})
    x = draw.tensor(dtype=FIELDS)
    axis = draw.choice([DEFAULT, draw.axis(x), [draw.axis(x)]])
    return {"x": x, "p": draw.choice([DEFAULT, "fro", *ORDERS]), "axis": axis, "out": DEFAULT, "dtype": _wider(draw)}


def _wider(draw: Draw) -> Any:
    return draw.dtype(FULL_FLOATS) if draw.chance(0.15) else DEFAULT


@recipe("paddle.linalg.vector_norm")
def vector_norm(draw: Draw) -> dict:
    return {"x": draw.tensor(dtype=FIELDS), "p": draw.choice(ORDERS), "dtype": _wider(draw)}


@recipe("paddle.linalg.matrix_norm")
def matrix_norm(draw: Draw) -> dict:
    x = _matrices(draw)
    return {"x": x, "p": draw.choice(MATRIX_ORDERS), "axis": draw.axes(x, 2), "out": DEFAULT, "dtype": DEFAULT}


@recipe("paddle.linalg.cond", tol=1e-3)
def cond(draw: Draw) -> dict:
    return {"x": _invertible(draw, FULL_FLOATS), "p": draw.choice([DEFAULT, *MATRIX_ORDERS])}


@recipe("paddle.dist")
def dist(draw: Draw) -> dict:
    x = draw.tensor(dtype=FULL_FLOATS)
    return {"x": x, "y": draw.like(x, shape=draw.broadcastable(x.shape)), "p": draw.choice([DEFAULT, *ORDERS])}


@recipe("paddle.cdist", tol=1e-3)
def cdist(draw: Draw) -> dict:
    x = _matrices(draw, FULL_FLOATS)
    y = _general(draw, [*draw.broadcastable(x.shape[:-2]), draw.choice([1, 2, 3, 27]), x.shape[-1]], x.dtype)
    mode = draw.choice([DEFAULT, "use_mm_for_euclid_dist", "donot_use_mm_for_euclid_dist"])
    return {"x": x, "y": y, "p": draw.choice([DEFAULT, DEFAULT, *ORDERS]), "compute_mode": mode}


@recipe("paddle.pdist")
def pdist(draw: Draw) -> dict:
    return {"x": _general(draw, draw.shape(2), FULL_FLOATS), "p": draw.choice([DEFAULT, *ORDERS])}


@recipe("paddle.cholesky")
def cholesky(draw: Draw) -> dict:
    root = _invertible(draw, FULL_FLOATS)
    return {"x": draw.array(root.values @ root.values.swapaxes(-1, -2), root.dtype)}


@recipe(
    "paddle.linalg.svd",
    tol=2e-3,
    post="(out[0][..., :1].abs(), out[1], out[2][..., :1, :].abs(), out[0].size, out[2].size)",
)
@recipe("paddle.linalg.qr", "paddle.linalg.svdvals", "paddle.linalg.lu", tol=1e-3)
def any_matrix(draw: Draw) -> dict:
    return {"x": _matrices(draw), "pivot": DEFAULT}


@recipe("paddle.linalg.pinv", tol=1e-3)
def pinv(draw: Draw) -> dict:
    hermitian = draw.chance(0.3)
    x = _invertible(draw) if hermitian else _matrices(draw)
    return {"x": x, "rcond": draw.choice([DEFAULT, DEFAULT, 0.4]), "hermitian": hermitian}


@recipe("paddle.inverse", "paddle.linalg.det", "paddle.linalg.slogdet", "paddle.linalg.matrix_power", tol=1e-3)
@recipe("paddle.linalg.eig", "paddle.linalg.eigh", tol=2e-3, post="(out[0], out[1].abs())")
@recipe("paddle.linalg.eigvals", "paddle.eigvalsh", tol=1e-3)
@recipe("paddle.linalg.matrix_exp", "paddle.linalg.cholesky_inverse", tol=1e-3)
def square(draw: Draw) -> dict:
    return {"x": _invertible(draw)}


@recipe(
    "paddle.linalg.svd_lowrank",
    "paddle.linalg.pca_lowrank",
    post="(out[1], list(out[0].shape), list(out[2].shape))",
    tol=2e-3,
    grad=False,
)
def lowrank(draw: Draw) -> dict:
    x = _general(draw, _batch(draw) + draw.shape(2, empty=False), FULL_FLOATS)
    return {
        "x": x,
        "q": draw.choice([DEFAULT, min(x.shape[-2:])]),
        "M": draw.choice([DEFAULT, _general(draw, x.shape, x.dtype)]),
    }


def _pivots(draw: Draw, lu: Any) -> Any:
    rows, count = lu.shape[-2], min(lu.shape[-2:])
    return draw.array(draw.rng.integers(np.arange(count), rows, [*lu.shape[:-2], count]) + 1, "int32")


@recipe("paddle.linalg.lu_unpack", invalid=0)
def lu_unpack(draw: Draw) -> dict:
    x = _matrices(draw)
    return {"x": x, "y": _pivots(draw, x), "unpack_ludata": DEFAULT, "unpack_pivots": DEFAULT}


@recipe("paddle.linalg.lu_solve")
def lu_solve(draw: Draw) -> dict:
    lu = _invertible(draw)
    return {"b": _right_side(draw, lu), "lu": lu, "pivots": _pivots(draw, lu)}


@recipe("paddle.linalg.householder_product")
def householder_product(draw: Draw) -> dict:
    reflectors, columns, rows = sorted(draw.shape(3, empty=False))
    x = _general(draw, [*_batch(draw), rows, columns])
    return {"x": x, "tau": _general(draw, [*x.shape[:-2], reflectors], x.dtype)}


@recipe("paddle.linalg.ormqr")
def ormqr(draw: Draw) -> dict:
    call, left, transpose = householder_product(draw), draw.bool(), draw.bool()
    x = call["x"]
    call["tau"] = _general(draw, x.shape[:-2] + x.shape[-1:], x.dtype)
    matrix = [x.shape[-1 if left != transpose else -2], draw.choice(x.shape[-2:])][:: 1 if left else -1]
    return call | {"y": _general(draw, x.shape[:-2] + matrix, x.dtype), "left": left, "transpose": transpose}


@recipe("paddle.linalg.solve")
def solve(draw: Draw) -> dict:
    x = _invertible(draw)
    if draw.chance(0.25):
        return {"x": x, "y": _general(draw, [*x.shape[:-2], draw.int(1, 3), x.shape[-1]], x.dtype), "left": False}
    vectors = _general(draw, draw.choice([x.shape[-1:], x.shape[:-1]]), x.dtype)
    return {"x": x, "y": vectors if draw.chance(0.3) else _right_side(draw, x), "left": DEFAULT}


@recipe("paddle.linalg.triangular_solve")
def triangular_solve(draw: Draw) -> dict:
    x = _invertible(draw)
    return {"x": x, "y": _right_side(draw, x)}


@recipe("paddle.linalg.cholesky_solve")
def cholesky_solve(draw: Draw) -> dict:
    factor, upper = _invertible(draw, FULL_FLOATS), draw.bool()
    if draw.bool():
        factor = draw.array((np.triu if upper else np.tril)(factor.values), factor.dtype)
    return {"x": _right_side(draw, factor), "y": factor, "upper": upper}


@recipe(
    "paddle.linalg.lstsq", tol=1e-3, post="[part.flatten() for part in out if part._is_initialized() and part.size]"
)
def lstsq(draw: Draw) -> dict:
    x = _matrices(draw, FULL_FLOATS)
    return {
        "x": x,
        "y": _general(draw, [*x.shape[:-1], draw.int(1, 3)], x.dtype),
        "rcond": draw.choice([DEFAULT, 1e-4]),
    }


@recipe("paddle.linalg.matrix_rank")
def matrix_rank(draw: Draw) -> dict:
    hermitian = draw.chance(0.3)
    x = _invertible(draw) if hermitian else _matrices(draw)
    limits = dict.fromkeys(["tol", "atol", "rtol"], DEFAULT)
    for limit in draw.choice([[], ["tol"], ["atol"], ["rtol"], ["atol", "rtol"]]):
        as_tensor = draw.array(draw.rng.uniform(0, 0.9, draw.broadcastable(x.shape[:-2])), FULL_FLOATS, grad=False)
        limits[limit] = as_tensor if draw.chance(0.3) else draw.float(0, 1) * 0.937
    return {"x": x, "hermitian": hermitian, **limits}


@recipe("paddle.linalg.cov", tol=1e-3)
def cov(draw: Draw) -> dict:
    x, rowvar = _general(draw, draw.shape((1, 2), (2, 5))), draw.bool()
    count = x.shape[-1 if rowvar else 0]
    counts, reliabilities = (
        draw.tensor([count], "int64", low=1, high=3),
        draw.tensor([count], FULL_FLOATS, low=0.5, high=2),
    )
    return {
        "x": x,
        "rowvar": rowvar,
        "ddof": draw.bool(),
        "fweights": draw.choice([DEFAULT, counts]),
        "aweights": draw.choice([DEFAULT, reliabilities]),
    }


@recipe("paddle.linalg.corrcoef", tol=1e-3)
def corrcoef(draw: Draw) -> dict:
    return {"x": _general(draw, draw.shape((1, 2), (3, 5)))}


def _spectral(suffix: str) -> list[str]:
    return [f"paddle.fft.{kind}{suffix}" for kind in ("fft", "ifft", "rfft", "irfft", "hfft", "ihfft")]


def _signal(draw: Draw, rank: tuple[int, int]) -> dict:
    x = draw.tensor(draw.shape(rank, (1, 5)), (*NUMBERS, *COMPLEX * 6), finite=True)
    return {"x": x, "norm": draw.choice([DEFAULT, "backward", "forward", "ortho"])}


@recipe(*_spectral(""))
def fft(draw: Draw) -> dict:
    return _signal(draw, (1, 3)) | {"n": draw.choice([DEFAULT, draw.int(1, 7)])}


@recipe(*_spectral("2"))
def fft2(draw: Draw) -> dict:
    call = _signal(draw, (2, 4))
    return call | {"s": draw.choice([DEFAULT, draw.shape(2)]), "axes": draw.choice([DEFAULT, draw.axes(call["x"], 2)])}


@recipe(*_spectral("n"))
def fftn(draw: Draw) -> dict:
    call = _signal(draw, (1, 4))
    axes = draw.axes(call["x"])
    return call | {"s": draw.choice([DEFAULT, draw.shape(len(axes))]), "axes": draw.choice([DEFAULT, axes])}


@recipe("paddle.fft.fftfreq", "paddle.fft.rfftfreq")
def fftfreq(draw: Draw) -> dict:
    return {"n": draw.int(0, 7), "dtype": _wider(draw), "device": DEFAULT}


@recipe("paddle.signal.frame", "paddle.signal.overlap_add")
def frame(draw: Draw) -> dict:
    return {"x": draw.tensor(draw.shape((1, 4), (2, 5)), NUMBERS), "axis": draw.choice([DEFAULT, 0, -1])}


def _windowing(draw: Draw, n_fft: int, dtype: str) -> dict:
    length = draw.choice([n_fft, draw.int(2, n_fft)])
    window = draw.choice([DEFAULT, draw.tensor([length], dtype, low=0.5, high=2)])
    return {"n_fft": n_fft, "hop_length": draw.choice([DEFAULT, 1, 2]), "win_length": length, "window": window}


@recipe("paddle.signal.stft")
def stft(draw: Draw) -> dict:
    x = _general(draw, [*draw.shape((0, 1)), draw.int(8, 12)])
    return {"x": x, **_windowing(draw, draw.int(4, 8), x.dtype)}


@recipe("paddle.signal.istft")
def istft(draw: Draw) -> dict:
    n_fft, onesided, precision = draw.int(4, 8), draw.bool(), draw.int(0, 1)
    x = _general(draw, [*draw.shape((0, 1)), n_fft // 2 + 1 if onesided else n_fft, draw.int(2, 5)], COMPLEX[precision])
    shaping = {
        "onesided": onesided,
        "return_complex": not onesided and draw.bool(),
        "length": draw.choice([DEFAULT, draw.int(1, 12)]),
    }
    return {"x": x, **_windowing(draw, n_fft, FULL_FLOATS[precision]), **shaping}


def _is_complex(found: Finding) -> bool:
    return any(dtype in COMPLEX for dtype in found.dtypes)


def _is_batched(found: Finding) -> bool:
    return found.tensors[0].ndim > 2


def _paddle_says(text: str) -> Callable[[Finding], bool]:
    return lambda found: text in found.paddle


_TRANSFORMS = "i?[rh]?fft[2n]?"

# Paddle's bugs. migration_guide/differences/linear_algebra.md lists them.
known("householder_product|ormqr", "Paddle overwrites the diagonal of x", kind="input")
known(
    "einsum|matrix_power|slogdet|lu_solve",
    "Paddle's complex gradient is wrong",
    kind="gradient",
    when=_is_complex,
)
known("pinv|lu_solve|ormqr|(matrix_)?norm", "Paddle misses a conjugate", kind="value", when=_is_complex)
known("pinv", "Paddle misses a conjugate", kind="gradient", when=_is_complex)
known("(matrix_)?norm", "Paddle's Frobenius norm of complex numbers is complex", kind="dtype", when=_is_complex)
known(
    "lu_solve",
    "Paddle's gradient of lu is wrong for a transposed system",
    kind="gradient",
    when=lambda found: found.args.get("trans", "N") != "N",
)
known("eigvalsh|eigh?|pinv", "Paddle's gradient mixes up the matrices of a batch", kind="gradient", when=_is_batched)
known("svdvals", "Paddle merges the batch axes", kind="shape", when=_is_batched)
known(
    "matrix_exp",
    "Paddle loses precision in float32",
    when=lambda found: found.kind in ("value", "gradient") and "float32" in found.dtypes,
)
known(
    "[cp]?dist|(vector_)?norm",
    "Paddle's gradient is nan at a zero",
    kind="gradient",
    when=lambda found: found.args.get("p") in (0.5, -1, -2) and "nan" in str(found.paddle_outcome),
)
known(
    "(vector_)?norm|dist",
    "Paddle's infinity norms skip nan",
    kind="value",
    when=lambda found: (
        found.nonfinite and math.isinf(found.args.get("p", 2) if isinstance(found.args.get("p"), float) else 2)
    ),
)
known("i?fftshift", "Paddle fails on a negative axis", kind="accepts")
known("istft", "Paddle fails on an odd n_fft", when=_paddle_says("Broadcast dimension mismatch"))
known("einsum", "Paddle fails on a repeated label that is broadcast", kind="accepts", when=_paddle_says("reduce dim"))
# Forms that only one side takes.
known("matrix_exp", "complex matrices are computed", kind="accepts", when=_is_complex)
known(
    "baddbmm_?",
    "Paddle gives a 2-D input a 3-D gradient",
    kind="gradient",
    when=lambda found: found.tensors[0].ndim == 2,
)
known("ormqr", "every product whose shapes fit is computed", kind="accepts")
known(
    "outer|ger|vecdot|cross",
    "mixed kinds take the left dtype, as in Paddle 2",
    kind="accepts",
    when=_paddle_says("promotion"),
)
known(
    _TRANSFORMS,
    "a transform to zero points is refused",
    kind="raises",
    when=lambda found: bool(re.match(r"\w+\[(\d+, )*0[],]", found.paddle)),
)
known(
    "(vector_)?norm|dist",
    "counting has no gradient, where Paddle gives zeros",
    kind="gradient",
    when=lambda found: found.args.get("p") == 0,
)
known("einsum", "one operand is always copied", kind="memory")
known("einsum|cdist|vecdot|householder_product", "torch keeps views of the operands for backward", kind="write")
known(
    f"{_TRANSFORMS}|baddbmm_?|cov|householder_product|lstsq|lu_solve|cond|eigh|eigvalsh|cdist|cross|overlap_add|(matrix_)?norm|matrix_exp",
    "Paddle has no rule for empty tensors here",
    when=lambda found: found.empty,
)
known(
    "det|eigvalsh|lu_solve|r?fftfreq",
    "Paddle makes something of nonsense that we refuse",
    kind="raises",
    when=lambda found: "'unknown'" in found.call or found.paddle.endswith("[0] []"),
)
known(
    f"{_TRANSFORMS}|i?fftshift|cov|solve|householder_product|ormqr",
    "Paddle stumbles on this invalid call with another class",
    kind="exception",
)
known("istft", "a result cut to nothing is given", kind="accepts", when=_paddle_says("size of 0"))
known(
    "triangular_solve",
    "Paddle gives the unread diagonal a gradient",
    kind="gradient",
    when=lambda found: bool(found.args.get("unitriangular")),
)
known(
    "(vector_)?norm",
    "Paddle reduces a 0-D tensor over nothing",
    kind="value",
    when=lambda found: found.tensors[0].ndim == 0 and "axis" in found.args,
)
known("ormqr", "Paddle mixes up two batch axes", kind="value", when=lambda found: found.tensors[0].ndim > 3)
known("baddbmm_?", "a 2-D input is broadcast", kind="accepts", when=lambda found: found.tensors[0].ndim == 2)
known(
    "inner|corrcoef|svd_lowrank",
    "integers are computed",
    kind="accepts",
    when=lambda found: not set(found.dtypes) <= set(FIELDS),
)
known(
    "baddbmm_?",
    "Paddle ignores the extra matrices of y",
    kind="raises",
    when=lambda found: "fit a product" in found.ours,
)
known("matrix_norm", "Paddle wraps an axis round", kind="raises", when=lambda found: "out of range" in found.ours)
known("norm", "any order is taken over two axes, as in 2.6", kind="accepts", when=_paddle_says("if axis is 2D"))
