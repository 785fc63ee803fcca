"""Op types that work element by element."""

from __future__ import annotations

import numpy as np

from ..recipes import Draw, recipe

recipe("log log2 log10 log1p sqrt rsqrt digamma lgamma gammaln logit erfinv asin acos atanh")(
    lambda d: {"x": d.positive(2, 3)}
)
recipe("acosh")(lambda d: {"x": d.positive(2, 3) + 1})
recipe("elementwise_pow gammaincc")(lambda d: {"x": d.positive(2, 3), "y": d.positive(2, 3)})
recipe("pow")(lambda d: {"x": d.positive(2, 3), "y": d.choice(2.0, -0.5)})
recipe("polygamma")(lambda d: {"x": d.positive(2, 3), "n": d.choice(1, 2)})
# A ProgramDesc is from before Paddle 3, which rounds halves to even, and from before these attributes were dropped.
recipe("round rint", unlike="3.3")(lambda d: {"x": d.ints(9, 2, 3, low=-9).astype("float32") / 2})
recipe("program_desc.hard_swish program_desc.swish program_desc.relu6", unlike="2.6 3.3")(lambda d: {})
recipe("selu")(lambda d: {"scale": d.choice(1.25, 2.0)})
recipe("cast")(lambda d: {"dtype": d.choice("int32", "float64", "bool"), "in_dtype": "float32"})
recipe("clip")(lambda d: {"min": -0.5, "max": 1.0})
# Past a low threshold, Paddle's gradient is not that of its result.
recipe("mish", skip="gradient")(lambda d: {"lambda": d.choice(20.0, 1.0)})
recipe("hardtanh")(lambda d: {"t_min": -1.0, "t_max": 0.5})
recipe("softmax log_softmax")(lambda d: {"axis": d.choice(-1, 0)})
recipe("maxout")(lambda d: {"x": d.floats(1, 4, 2, 2), "groups": 2, "axis": d.choice(1, 3)})
recipe("swiglu")(lambda d: {"x": d.floats(2, 4), "y": d.choice(None, d.floats(2, 4))})
recipe("rrelu", skip="noise")(lambda d: {"lower": 0.125, "upper": 0.5, "is_test": True})  # Unset in inference.
recipe("real imag conj angle as_real")(lambda d: {"x": d.floats(2, 3) + 1j * d.floats(2, 3)})
recipe("as_complex")(lambda d: {"x": d.floats(3, 2)})
recipe("logical_and logical_or logical_xor logical_not")(
    lambda d: {name: d.ints(2, 2, 3, dtype="bool") for name in "xy"}
)
recipe("isnan isinf isfinite")(lambda d: {"x": np.float32([1, d.choice(np.nan, np.inf, 0)])})
recipe("where")(lambda d: {"condition": d.ints(2, 2, 3, dtype="bool")})
recipe("increment")(lambda d: {"x": d.floats(1)})


@recipe("bitwise_and bitwise_or bitwise_xor bitwise_not bitwise_left_shift bitwise_right_shift")
def bitwise(draw: Draw) -> dict:
    return {"x": draw.ints(9, 2, 3, low=-9), "y": draw.ints(4, 2, 3)}


@recipe(
    """add subtract multiply divide maximum minimum remainder floor_divide trunc_divide equal not_equal less_than
    less_equal greater_than greater_equal grad_add"""
)
def binary(draw: Draw) -> dict:
    shape, axis = draw.choice(([2, 3, 2], -1), ([2], -1), ([3, 1], -1), ([3], 1))
    if "floor" in draw.op_type or draw.choice(False, False, True):
        return {"x": draw.ints(9, 2, 3, 2, low=-9), "y": draw.ints(4, *shape, low=1), "axis": axis}
    return {"x": draw.floats(2, 3, 2), "y": draw.floats(*shape), "axis": axis}


@recipe("isclose allclose")
def closeness(draw: Draw) -> dict:
    x, tolerances = draw.floats(2, 3), {"rtol": 0.125, "atol": 0.25}
    as_text = (
        {name: str(value) for name, value in tolerances.items()} if not draw.is_pir and draw.release != "1.8" else {}
    )
    return {"x": x, "y": x + draw.floats(2, 3) / 4, **tolerances, **as_text}


@recipe("prelu")
def prelu(draw: Draw) -> dict:
    mode, shape = draw.choice(("all", [1]), ("channel", [3]), ("element", [1, 3, 2]))
    return {"x": draw.floats(2, 3, 2), "alpha": draw.floats(*shape), "mode": mode}
