"""Op types that reduce, scan, sort and search."""

from __future__ import annotations

import numpy as np

from ..recipes import Draw, recipe

recipe("argmax argmin")(lambda d: {"axis": d.choice(0, -1), "dtype": "int64"})
recipe("argsort cumsum logcumsumexp cummax cummin")(
    lambda d: {"axis": d.choice(0, -1), "flatten": False, "dtype": "int64"}
)
recipe("cumprod")(lambda d: {"dim": d.choice(0, -1)})
recipe("topk kthvalue")(lambda d: {"k": 2, "sorted": True})
recipe("mode")(lambda d: {"x": d.ints(2, 2, 5).astype("float32")})
recipe("p_norm")(lambda d: {"porder": d.choice(2.0, 1.0, 3.0), "axis": d.choice(0, -1)})
recipe("norm", skip="norm")(lambda d: {"axis": d.choice(0, 1), "epsilon": 1e-10})  # Unset in inference.
recipe("renorm")(lambda d: {"p": 2.0, "axis": 0, "max_norm": 1.0})
recipe("dist")(lambda d: {"p": d.choice(2.0, 1.0, 0.0)})
recipe("reduce_as")(lambda d: {"target": d.floats(3)})
recipe("searchsorted")(lambda d: {"sorted_sequence": np.sort(d.floats(2, 4))})
recipe("bincount")(lambda d: {"x": d.ints(4, 6), "weights": d.choice(None, d.floats(6)), "minlength": d.choice(0, 6)})
recipe("histogram")(lambda d: {"bins": 4, "min": -2, "max": 2})
recipe("median nanmedian", skip="medians")(
    lambda d: {"x": d.floats(2, d.choice(3, 4)), "axis": [1], "mode": d.choice("avg", "min")}
)
recipe("max_with_index min_with_index")(lambda d: {"dim": 1, "flatten": False})
recipe("var std")(lambda d: {"axis": d.choice([], [1]), "unbiased": True, "correction": 1.0})


@recipe("sum mean max min amax amin prod logsumexp frobenius_norm nansum variance any all")
def reduction(draw: Draw) -> dict:
    x = draw.ints(2, 2, 3, 2, dtype="bool") if draw.op_type.endswith(("any", "all")) else draw.floats(2, 3, 2)
    axis = draw.choice([0], [-1], [0, 2], [0, 1, 2])
    return {"x": x, "axis": axis, "reduce_all": len(axis) == 3}


recipe("program_desc.sum program_desc.mean")(lambda d: {})


@recipe("unique unique_consecutive unique_with_counts")
def unique(draw: Draw) -> dict:
    x, asked = draw.ints(4, 7), dict.fromkeys(("return_index", "return_inverse", "return_counts"), True)
    if draw.op_type == "unique" and not draw.is_pir and draw.choice(True, False):
        return {"x": x, "dtype": "int32", "is_sorted": False, "Indices": None, "Counts": None}
    return {"x": x, "X": x, "dtype": "int64", "is_sorted": True, **asked}
