"""The two steps of loss scaling, for a script that makes them itself. Each changes its tensors in place."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .. import tensor as ops
from .._core import nested
from .._optypes import PROGRAM_DESC

__all__ = ["check_finite_and_unscale", "update_loss_scaling"]


def _write(results: dict[str, list[Any]], **targets: Sequence[Any]) -> None:
    for slot, written in targets.items():
        for result, target in zip(results[slot], written, strict=True):
            ops.assign(result, target)


def check_finite_and_unscale(x: Sequence[Any], scale: Any, name: str | None = None, float_status: Any = None) -> Any:
    """The tensors divided by `scale`, and whether any of them holds an inf or a nan."""
    results = PROGRAM_DESC["check_finite_and_unscale"]({"X": x, "Scale": [scale]}, {}, ["Out", "FoundInfinite"])
    _write(results, Out=x)
    return x, results["FoundInfinite"][0]


def update_loss_scaling(
    x: Sequence[Any],
    found_inf: Any,
    prev_loss_scaling: Any,
    num_good_steps: Any,
    num_bad_steps: Any,
    incr_every_n_steps: int,
    decr_every_n_nan_or_inf: int,
    incr_ratio: float,
    decr_ratio: float,
    stop_update: Any = False,
    name: str | None = None,
) -> Sequence[Any]:
    """Raise the scale after enough good steps, or lower it after enough bad ones. A bad step zeroes `x`."""
    state = {"PrevLossScaling": [prev_loss_scaling], "InGoodSteps": [num_good_steps], "InBadSteps": [num_bad_steps]}
    stops = [] if isinstance(stop_update, bool) else nested.as_list(stop_update)
    attributes = {
        "incr_every_n_steps": incr_every_n_steps,
        "decr_every_n_nan_or_inf": decr_every_n_nan_or_inf,
        "incr_ratio": incr_ratio,
        "decr_ratio": decr_ratio,
        "stop_update": stop_update is True,
    }
    targets = {"Out": x, **dict(zip(["LossScaling", "OutGoodSteps", "OutBadSteps"], state.values()))}
    inputs = {"X": x, "FoundInfinite": [found_inf], "StopUpdate": stops, **state}
    _write(PROGRAM_DESC["update_loss_scaling"](inputs, attributes, targets), **targets)
    return x
