"""The op types behind `paddle.sparse`, which are compared through `_C_ops`."""

from __future__ import annotations

import numpy as np

from ..recipes import Draw, Sparse, recipe

UNARY = """abs acos asin asinh atan atanh expm1 isnan log1p sin sinh sqrt square tan tanh relu relu6 to_dense values
    indices coalesce to_sparse_csr pow leaky_relu scale divide_scalar full_like cast transpose reshape slice sum
    softmax"""


def _sparse(draw: Draw, layout: str = "coo") -> Sparse:
    return Sparse(draw.positive(2, 3) * np.float32([[1, 0, 1], [0, 1, 1]]), layout)


@recipe(" ".join(f"sparse_{name}" for name in UNARY.split()))
def unary(draw: Draw) -> dict:
    numbers = {
        "factor": 2.0,
        "alpha": 0.5,
        "scale": 2.0,
        "bias": 1.0,
        "bias_after_scale": True,
        "scalar": 2.0,
        "value": 3.0,
    }
    axes = {"perm": [1, 0], "shape": [3, 2], "axes": [1], "starts": [1], "ends": [3]}
    dtypes = {"dtype": "float32", "index_dtype": "int64", "value_dtype": "float64"}
    return {"x": _sparse(draw), **numbers, **axes, **dtypes, "axis": -1 if "softmax" in draw.op_type else [1]}


recipe("sparse_acosh")(lambda d: {"x": Sparse(_sparse(d).values * 16)})
recipe("sparse_add sparse_subtract sparse_multiply")(lambda d: {"x": _sparse(d), "y": _sparse(d)})
recipe("sparse_divide")(lambda d: {"x": _sparse(d), "y": Sparse(d.positive(2, 3))})
recipe("sparse_to_sparse_coo sparse_mask_as")(lambda d: {"sparse_dim": 2, "mask": _sparse(d)})
recipe("sparse_sparse_coo_tensor")(
    lambda d: {"values": d.floats(2), "indices": np.int64([[0, 1], [2, 0]]), "shape": [2, 3]}
)


@recipe("sparse_conv3d sparse_maxpool")
def windows(draw: Draw) -> dict:
    steps = {"kernel_sizes": [1, 1, 2], "paddings": [0, 0, 0], "dilations": [1, 1, 1], "strides": [1, 1, 1]}
    x = Sparse(_sparse(draw).values.reshape(1, 1, 2, 3, 1), dense_axes=1)
    return {"x": x, "kernel": draw.floats(1, 1, 2, 1, 2), "groups": 1, "subm": False, **steps}
