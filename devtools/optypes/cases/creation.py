"""Op types that make tensors, at random too."""

from __future__ import annotations

import numpy as np

from ..recipes import Draw, recipe

DTYPES = ("float32", "int64", "float64")

recipe("full full_ zeros ones")(lambda d: {"shape": [2, 3], "value": 2.5, "dtype": d.choice(*DTYPES)})
recipe("full_like zeros_like ones_like fill_zeros_like2")(lambda d: {"value": 3.0, "dtype": d.choice(*DTYPES)})
recipe("fill_zeros_like")(lambda d: {})
recipe("pir.fill fill_any")(lambda d: {"value": 2.0, "value_float": 2.0, "value_int": 2})
recipe("program_desc.fill")(lambda d: {"value": [1.5, 2.0, 3.0, 4.0], "shape": [2, 2], "dtype": d.choice(*DTYPES)})
recipe("full_with_tensor")(lambda d: {"value": d.floats(1), "shape": [2, 2]})
recipe("full_int_array")(lambda d: {"value": [2, 3], "dtype": "int64"})
recipe("eye")(lambda d: {"num_rows": 3, "num_columns": d.choice(-1, 2), "dtype": d.choice(*DTYPES)})
recipe("tril triu diag_embed")(lambda d: {"diagonal": d.choice(0, 1, -1), "offset": d.choice(0, 1)})
recipe("pir.diag")(lambda d: {"x": d.choice(d.floats(3), d.floats(2, 3)), "offset": d.choice(0, 1)})
recipe("program_desc.diag")(lambda d: {"Diagonal": d.floats(3)})
recipe("meshgrid", differentiated=2)(lambda d: {"inputs": [d.floats(2), d.floats(3)]})
recipe("fill_diagonal")(lambda d: {"x": d.floats(5, 2), "value": 3.0})
recipe("fill_diagonal_tensor")(lambda d: {"y": d.floats(2)})
recipe("tril_indices")(lambda d: {"rows": 3, "cols": 4, "offset": d.choice(0, -1), "dtype": "int64"})
recipe("triu_indices")(lambda d: {"row": 3, "col": 4, "offset": d.choice(0, 1), "dtype": "int64"})
recipe("memcpy memcpy_d2h memcpy_h2d")(lambda d: {"dst_place_type": 0})


recipe("program_desc.range_v2", unlike="3.3")(lambda d: {})  # Paddle drops its dtype.


@recipe("full_batch_size_like")
def batch_size_like(draw: Draw) -> dict:
    return {"shape": [4, 4], "value": 1.5, "dtype": "float32", "input_dim_idx": 1, "output_dim_idx": draw.choice(0, 1)}


@recipe("assign_value assign_value_")
def assign_value(draw: Draw) -> dict:
    name = "values" if draw.release == "3.3" else "fp32_values"
    return {"shape": [2, 3], "dtype": "float32", name: [1.5, 2.0, 3.0, 4.0, 5.0, 6.0]}


@recipe("arange linspace logspace pir.range_v2")
def ranges(draw: Draw) -> dict:
    ends = {"start": np.float32([1]), "end": np.float32([4]), "stop": np.float32([4]), "step": np.float32([0.5])}
    return ends | {"number": np.int32([5]), "num": np.int32([5]), "base": np.float32([2]), "dtype": "float32"}


@recipe(
    """empty empty_like uniform gaussian randint randperm truncated_gaussian_random uniform_inplace gaussian_inplace
    uniform_random_batch_size_like gaussian_random_batch_size_like exponential_ random gumbel_softmax seed""",
    random=True,
    skip="gradient",
    fixed="deterministic",
)
def draws(draw: Draw) -> dict:
    dtype = "int64" if draw.op_type.startswith("rand") else draw.choice("float32", "float64")
    ends = {"min": 0.0, "max": 1.0, "low": 0, "high": 5, "from": 0, "to": 5, "a": -1.0, "b": 1.0}
    others = {"n": 4, "mean": 0.0, "std": 1.0, "lam": 1.0, "rng_name": "", "deterministic": False, "force_cpu": False}
    return {"shape": [3, 2], "dtype": dtype, "seed": draw.choice(0, 7), **ends, **others}


@recipe("bernoulli poisson multinomial standard_gamma dirichlet binomial sampling_id", random=True, skip="gradient")
def samples(draw: Draw) -> dict:
    return {name: draw.positive(2, 3) for name in ("x", "X", "alpha", "prob")} | {"count": np.ones([2, 3], "float32")}


@recipe("dropout dropout_nd", fixed="fix_seed")
def dropout(draw: Draw) -> dict:
    # With certainty on either side, the draw does not matter.
    is_test, mode = draw.choice(True, False), draw.choice("downgrade_in_infer", "upscale_in_train")
    p = 0.25 if is_test else draw.choice(0.0, 1.0)
    return {
        "p": p,
        "dropout_prob": p,
        "is_test": is_test,
        "mode": mode,
        "Mask": None if is_test and draw.release != "1.8" else 1,
    }


recipe("assign")(lambda d: {"x": d.floats(2, 3)})
