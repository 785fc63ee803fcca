"""Judges what an op gave here against what it gave in real Paddle."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from .observe import restored


def settled(first: dict[str, Any], second: Any) -> dict[str, Any]:
    """Real Paddle's outputs, without the values of those that a second run did not give again."""
    return {
        name: [
            one if isinstance(second, dict) and repr(second.get(name)) == repr(listed) else {**one, "values": None}
            for one in listed
        ]
        for name, listed in first.items()
    }


def differences(expected: dict[str, Any], found: Any, tolerance: float) -> Iterator[str]:
    """One line for each output that differs."""
    if not isinstance(found, dict):
        yield f"raises {found}" if found else "crashes"
        return
    for name, wanted in expected.items():
        if name.startswith("gradient") and name not in found and not any(any(one["values"] or ()) for one in wanted):
            continue  # No gradient is a gradient of zeros.
        if len(found.get(name, ())) != len(wanted):
            yield f"{name}: {len(found.get(name, ()))} tensors, not {len(wanted)}"
            continue
        for ours, theirs in zip(found[name], wanted):
            if unlike := [key for key in ("dtype", "shape") if ours[key] != theirs[key]]:
                yield f"{name}: {unlike[0]} {ours[unlike[0]]}, not {theirs[unlike[0]]}"
            elif "lod" in ours and ours["lod"] != theirs.get("lod", ours["lod"]):
                yield f"{name}: LoD {ours['lod']}, not {theirs['lod']}"
            elif theirs["values"] is not None:
                left, right = restored(ours), restored(theirs)
                slack = tolerance * (right.dtype.kind in "fc")
                if not np.allclose(left, right, rtol=slack, atol=slack, equal_nan=True):
                    yield f"{name}: values {ours['values'][:8]}, not {theirs['values'][:8]}"
