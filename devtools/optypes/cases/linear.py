"""Op types of linear algebra and Fourier transforms."""

from __future__ import annotations

import numpy as np

from ..recipes import Draw, recipe


def square(draw: Draw) -> np.ndarray:
    """Symmetric and positive definite."""
    half = draw.floats(3, 3).round(1)
    return half @ half.T + np.eye(3, dtype="float32")


recipe("matmul legacy_matmul", fixed="head_number")(lambda d: {"x": d.floats(2, 3, 3), "y": d.floats(3, 3)})
recipe("matmul_with_flatten")(lambda d: {"x": d.floats(2, 3, 2), "y": d.floats(6, 2)})
recipe("bmm baddbmm")(lambda d: {"input": d.floats(2, 2, 2), "x": d.floats(2, 2, 3), "y": d.floats(2, 3, 2)})
recipe("addmm")(lambda d: {"input": d.floats(2, 2), "y": d.floats(3, 2)})
recipe("mv")(lambda d: {"vec": d.floats(3)})
recipe("multi_dot")(lambda d: {"x": [d.floats(2, 3), d.floats(3, 2), d.floats(2, 2)]})
recipe("einsum", skip="inner_cache xshape XShape")(lambda d: {"equation": "ij,kj->ik"})  # Only for its own gradient.
recipe("batch_fc")(lambda d: {"input": d.floats(2, 2, 3), "w": d.floats(2, 3, 2), "bias": d.floats(2, 2)})
recipe("linear_v2")(lambda d: {"weight": d.floats(3, 3), "bias": d.floats(3)})
recipe("fc", fixed="padding_weights")(
    lambda d: {"w": d.floats(3, 2), "bias": d.floats(2), "activation_type": d.choice("", "relu")}
)
recipe("bilinear")(lambda d: {"weight": d.floats(2, 3, 3), "bias": d.floats(1, 2)})
recipe("inverse det slogdet cholesky matrix_power lu", tolerance=1e-3)(
    lambda d: {"x": square(d), "n": 2, "pivot": True}
)
# Paddle gives a gradient to elements that the result does not depend on, or leaves out a part of it.
recipe("solve triangular_solve", tolerance=1e-3, skip="gradient:x")(lambda d: {"x": square(d), "y": d.floats(3, 2)})
recipe("cholesky_solve", tolerance=1e-3, skip="gradient:y")(lambda d: {"x": d.floats(3, 2), "y": square(d)})
recipe("slogdet_v2", tolerance=1e-3, differentiated=2)(lambda d: {"x": square(d)})
recipe("lu_unpack", differentiated=3)(
    lambda d: {"x": square(d), "y": np.int32([2, 3, 3]), "unpack_ludata": True, "unpack_pivots": True}
)
recipe("lu_solve", tolerance=1e-3)(
    lambda d: {"b": d.floats(3, 2), "lu": square(d), "pivots": np.int32([2, 3, 3]), "trans": "N"}
)
recipe("lstsq", tolerance=1e-3)(lambda d: {"x": d.floats(4, 2), "y": d.floats(4, 2), "rcond": 1e-6, "driver": "gelsd"})
recipe("qr")(lambda d: {"x": d.floats(3, 2), "mode": d.choice("reduced", "complete")})
# A ProgramDesc is from when the rank was int32.
recipe("matrix_rank", unlike="3.3")(lambda d: {"x": square(d), "tol": 2.0})
recipe("matrix_rank_tol matrix_rank_atol_rtol")(
    lambda d: {"x": square(d), "atol_tensor": np.float32(2), "atol": np.float32(2)}
)
# A vector's sign is free.
recipe("eigh eigvalsh eig eigvals svd", tolerance=1e-3, skip="out_v eigenvectors u vh gradient")(
    lambda d: {"x": square(d)}
)
recipe("frame")(lambda d: {"x": d.floats(2, 6), "frame_length": 3, "hop_length": 2})
recipe("overlap_add")(lambda d: {"hop_length": 1})
recipe("stft")(lambda d: {"x": d.floats(2, 8), "window": d.floats(4), "n_fft": 4, "hop_length": 2})
recipe("spectral_norm", skip="gradient")(lambda d: {"u": d.floats(2), "v": d.floats(3), "power_iters": d.choice(1, 2)})


@recipe("fft_c2c fft_r2c fft_c2r")
def fourier(draw: Draw) -> dict:
    x = draw.floats(2, 4) if draw.op_type == "fft_r2c" else draw.floats(2, 4) + 1j * draw.floats(2, 4)
    return {
        "x": x,
        "axes": [1],
        "normalization": draw.choice("backward", "ortho", "forward"),
        "last_dim_size": 6,
        "forward": draw.choice(True, False),
        "onesided": draw.choice(True, False),
    }
