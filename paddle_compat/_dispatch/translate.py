"""Words a failure inside torch as Paddle's error. Ops let torch find bad arguments, so valid calls pay no checks."""

from __future__ import annotations

import opcode
import re
import reprlib
from collections.abc import Callable, Iterable
from typing import Any

import torch

from .._core import era, errors
from .._core.tensor import describe

_RAISE = opcode.opmap["RAISE_VARARGS"]

# What torch says, Paddle's error for it, and our words. The first match counts.
_CAUSES: list[tuple[str, Callable[[str], Exception], str]] = [
    (r"out of memory|can't allocate memory", errors.resource_exhausted, "the device is out of memory"),
    (r"same device|on device", errors.invalid_argument, "the tensors are on different devices"),
    (r"ZeroDivisionError", errors.EnforceNotMet, "Integer division by zero"),
    (r"singular|not positive-definite", errors.invalid_argument, "the matrix is not invertible or positive definite"),
    (r"not implemented for|not supported (for|on) |with \w+ bool tensor", errors.not_found, "no kernel has this dtype"),
    (r"[Dd]imension out of range|[Dd]imension specified as", errors.invalid_argument, "the axis is out of range"),
    (r"negative dimension|be non-negative", errors.invalid_argument, "each size is expected to be no less than 0"),
    (r"appears multiple times|repeated dim|duplicate dim", errors.invalid_argument, "an axis is given twice"),
    (r"out of (bounds|range)", errors.invalid_argument, "an index or size is out of range"),
    (r"must match the size|broadcast", errors.invalid_argument, "the shapes cannot be broadcast together"),
    (r"dtype|scalar type|result type", errors.invalid_argument, "the dtypes do not fit"),
    (r"must be [\w ]+, (not|but found)|invalid combination", errors.invalid_type, "an argument has the wrong type"),
    (r"shape|size|[Dd]im|[123]-?D", errors.invalid_argument, "the shapes do not fit"),
]  # fmt: skip


def is_ours(error: Exception) -> bool:
    """Whether one of our own `raise` statements made the error, or Python refused the call's arguments."""
    trace = error.__traceback__
    if trace is None or trace.tb_next is None:
        return True
    while trace.tb_next is not None:
        trace = trace.tb_next
    code = trace.tb_frame.f_code
    # A frame that is neither ours nor torch's is a user's callback.
    if not code.co_filename.startswith(errors.PACKAGE_FOLDER):
        return trace.tb_frame.f_globals.get("__name__", "").partition(".")[0] not in ("torch", "numpy")
    return code.co_code[trace.tb_lasti] == _RAISE


def _show(value: Any) -> str:
    if isinstance(value, torch.Tensor):
        return describe(value)
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(_show, value[:8]))}{', ...' if len(value) > 8 else ''}]"
    return reprlib.repr(value).removeprefix("torch.")


def translate(error: Exception, op_name: str, arguments: Iterable[tuple[str, Any]]) -> Exception:
    """Paddle's error for a torch error, naming the op and its arguments."""
    make, cause = next(
        ((make, cause) for pattern, make, cause in _CAUSES if re.search(pattern, str(error))),
        (errors.invalid_argument, "the arguments are not valid"),
    )
    received = ", ".join(f"{name}={_show(value)}" for name, value in arguments if value is not None)
    worded = make(f"{errors.called_as(op_name)}: {cause}. Received {received}.")
    return errors.EnforceNotMet(str(worded)) if era.OP_ERRORS_HAVE_ONE_CLASS else worded
