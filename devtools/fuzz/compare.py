"""Judges our outcome of a call against real Paddle's."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from .arguments import DrawnTensor
from .observe import Array, Outcome, Raised

KINDS = (
    *("value", "dtype", "shape", "structure", "stop_gradient", "gradient", "backward", "input", "identity", "memory"),
    *("write", "raises", "accepts", "exception", "torch message", "crash"),
)
_TOLERANCES = {"float16": 1e-2, "bfloat16": 5e-2, "float32": 5e-5, "complex64": 5e-5, "float64": 1e-6}
_TOLERANCES["complex128"] = _TOLERANCES["float64"]

Difference = tuple[str, str, str]
"""A kind, Paddle's answer and ours."""


@dataclass
class Finding:
    """One way in which a call differs. `paddle` and `ours` are the two answers as the report prints them."""

    op: str
    kind: str
    paddle: str
    ours: str
    call: str
    args: dict[str, Any]
    tensors: list[DrawnTensor]
    paddle_outcome: Outcome
    our_outcome: Outcome | None

    @property
    def dtypes(self) -> set[str]:
        """The dtypes of the call's tensors."""
        return {tensor.dtype for tensor in self.tensors}

    @property
    def empty(self) -> bool:
        """Whether a tensor of the call has no elements."""
        return any(tensor.size == 0 for tensor in self.tensors)

    @property
    def nonfinite(self) -> bool:
        """Whether a tensor of the call holds nan or inf."""
        return not all(np.isfinite(tensor.values).all() for tensor in self.tensors)


_NO_KERNEL = re.compile(r"\(NotFound\) The kernel |only supports GPU|for cpu kernel now")


def lacks_kernel(outcome: Outcome) -> bool:
    """Whether Paddle refused only because its CPU build has no kernel for the op, or for the dtype."""
    return outcome.error is not None and _NO_KERNEL.search(outcome.error.message) is not None


def lacks_package(outcome: Outcome) -> bool:
    """Whether Paddle refused only because a package, such as OpenCV, is not installed beside it."""
    return outcome.error is not None and outcome.error.message.startswith("Failed importing")


def differences(theirs: Outcome, ours: Outcome | None, dtypes: set[str], tol: float) -> Iterator[Difference]:
    """How our outcome differs. Results are held to the least precise of the inputs' `dtypes`, or to `tol`."""
    if ours is None:
        yield "crash", show(theirs.error or theirs.result), "the process died or hung"
        return
    if theirs.error or ours.error:
        yield from _error_differences(theirs, ours)
        return
    tol = max([tol, *(_TOLERANCES.get(dtype, 0) for dtype in dtypes)])
    forward = list(_data_differences(theirs.result, ours.result, tol))
    yield from forward
    if any(kind != "stop_gradient" for kind, _, _ in forward):
        return  # What follows would differ as a consequence.
    # An in-place op is judged by its result: rounding alone may decide whether its input counts as changed.
    judged = {0} if theirs.returns_input and ours.returns_input else set()
    changed = [{at: new for at, new in each.changed_inputs.items() if at not in judged} for each in (theirs, ours)]
    if any(_data_differences(changed[0], changed[1], tol)):
        yield "input", f"changes {show(theirs.changed_inputs)}", f"changes {show(ours.changed_inputs)}"
    if theirs.returns_input != ours.returns_input:
        yield "identity", f"out is x: {theirs.returns_input}", f"out is x: {ours.returns_input}"
    elif {theirs.shares_memory, ours.shares_memory} == {True, False}:
        yield "memory", f"shared with x: {theirs.shares_memory}", f"shared with x: {ours.shares_memory}"
    if forward or not isinstance(theirs.gradients, list):
        return
    if isinstance(ours.gradients, Raised):
        yield "backward", show(theirs.gradients), show(ours.gradients)
    elif any(kind != "stop_gradient" for kind, _, _ in _data_differences(theirs.gradients, ours.gradients, tol * 4)):
        yield "gradient", show(theirs.gradients), show(ours.gradients)
    for side, verdict in ours.after_write.items():
        if verdict != "works" and theirs.after_write.get(side) == "works":
            yield "write", f"backward after {side}.add_(1) works", f"backward {verdict}"


def _error_differences(theirs: Outcome, ours: Outcome) -> Iterator[Difference]:
    if ours.error is None:
        kind = "accepts"
    elif theirs.error is None:
        kind = "raises"
    elif ours.error.from_torch:
        kind = "torch message"
    elif theirs.error.type != ours.error.type or theirs.error.code not in ("", ours.error.code):
        kind = "exception"
    else:
        return
    yield kind, show(theirs.error or theirs.result), show(ours.error or ours.result)


def _data_differences(theirs: Any, ours: Any, tol: float, where: str = "") -> Iterator[Difference]:
    kind = ""
    if _structure(theirs) != _structure(ours):
        kind = "structure"
    elif isinstance(theirs, (list, tuple, dict)):
        for key in theirs if isinstance(theirs, dict) else range(len(theirs)):
            yield from _data_differences(theirs[key], ours[key], tol, f"{where}[{key!r}]")
    elif not isinstance(theirs, Array):
        kind = "value" if theirs != ours else ""
    elif theirs.shape != ours.shape:
        kind = "shape"
    elif theirs.dtype != ours.dtype:
        kind = "dtype"
    elif (at := _first_mismatch(theirs, ours, tol)) is not None:
        yield "value", f"{where} {show(theirs, at)}".strip(), f"{where} {show(ours, at)}".strip()
    elif theirs.stop_gradient != ours.stop_gradient:
        flag = f"{where} {theirs.dtype} stop_gradient=".strip()
        yield "stop_gradient", f"{flag}{theirs.stop_gradient}", f"{flag}{ours.stop_gradient}"
    if kind:
        yield kind, f"{where} {show(theirs)}".strip(), f"{where} {show(ours)}".strip()


def _structure(value: Any) -> Any:
    if isinstance(value, (list, tuple, dict)):
        return type(value), list(value) if isinstance(value, dict) else len(value)
    return value.type if isinstance(value, Array) else type(value)


def _first_mismatch(theirs: Array, ours: Array, tol: float) -> int | None:
    if theirs.values is None or ours.values is None or theirs.values == ours.values:
        return None
    expected, actual = np.array(theirs.values), np.array(ours.values)
    if expected.shape != actual.shape:
        return 0
    if theirs.dtype in _TOLERANCES:
        tol = max(tol, _TOLERANCES[theirs.dtype])
        # A small element may be what is left of large terms, so it is allowed a share of the largest one's error.
        scale = np.abs(expected[np.isfinite(expected)]).max(initial=1)
        with np.errstate(all="ignore"):
            same = np.isclose(actual, expected, rtol=tol, atol=tol * min(scale, 100) / 5, equal_nan=True)
    else:
        same = actual == expected
    return None if same.all() else int(same.argmin())


def show(value: Any, around: int = 0) -> str:
    """A recorded value in a few words. Of a long array, the elements near position `around`."""
    if isinstance(value, Raised):
        return f"{value.type}: {' '.join(value.message.split())[:170]}"
    if isinstance(value, Array):
        head = f"{'' if value.type == 'Tensor' else value.type + ' '}{value.dtype}{value.shape}"
        if value.values is None:
            return head
        start = around if around >= 8 else 0
        part = value.values[start : start + 8]
        items = [f"{item:.7g}" if isinstance(item, (float, complex)) else str(item) for item in part]
        more = ", ..." if start + 8 < math.prod(value.shape) else ""
        return f"{head} {f'from element {start} ' if start else ''}[{', '.join(items)}{more}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {show(item)}" for key, item in value.items()) + "}"
    if isinstance(value, (list, tuple)):
        return f"{type(value).__name__}({'; '.join(map(show, value[:4]))}{'; ...' * (len(value) > 4)})"
    return repr(value)
