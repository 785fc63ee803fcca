"""The names of a recorded call's results. Scripts fetch by them, so those of the usual ops are Paddle 2's."""

from __future__ import annotations

from typing import Any

from .._core import names

# Where Paddle's stem is not the function's name,
_STEMS = {
    **{f"{kind}_pool{rank}d": f"pool{rank}d" for kind in ("max", "avg", "adaptive_avg") for rank in (2, 3)},
    "clone": "assign", "matmul": "matmul_v2", "prod": "reduce_prod", "reshape": "reshape2",
}  # fmt: skip
# where the stem is the whole name,
_BARE = {
    "add": "elementwise_add", "divide": "elementwise_div", "maximum": "elementwise_max", "minimum": "elementwise_min",
    "multiply": "elementwise_mul", "subtract": "elementwise_sub",
}  # fmt: skip
# and where Paddle names other variables first: statistics, or the result before a bias is added.
_NORMS = ("batch_norm", "group_norm", "instance_norm", "layer_norm")
_WITH_BIAS = ("conv2d", "conv2d_transpose", "conv3d", "conv3d_transpose", "linear")


def result_names(op_type: str, function: Any, args: tuple[Any, ...], kwargs: dict[str, Any], count: int) -> list[str]:
    """`tmp_<n>` for Python's operators, and for most functions `<stem>_<n>.tmp_0`, `.tmp_1`..."""
    if count == 1 and (taken := getattr(function, "temporaries", 0)):
        return [names.generate("tmp") for _ in range(taken)][-1:]
    parameters = getattr(getattr(function, "parameters", None), "names", ())
    chosen = kwargs.get("name") or dict(zip(parameters, args)).get("name")
    chosen = chosen if isinstance(chosen, str) and not names.is_in_layer() else None
    if count == 1 and op_type in _BARE and not chosen:
        return [names.generate(_BARE[op_type])]
    has_bias = op_type in _WITH_BIAS and (args[2] if len(args) > 2 else kwargs.get("bias")) is not None
    first = 2 if op_type in _NORMS else int(has_bias)
    if chosen:
        return [names.generate(f"{chosen}.tmp") for _ in range(first + count)][first:]
    stem = names.generate(_STEMS.get(op_type, op_type))
    return [f"{stem}.tmp_{first + index}" for index in range(count)]
