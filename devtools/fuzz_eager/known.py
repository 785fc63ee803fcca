"""The differences that are meant. Each has a row in `migration_guide/differences/autograd.md`.

The rules are for shrunk programs, in which every statement is needed to show the difference.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from .compare import Finding, agree

_STRIDED = r"(transpose|diagonal|::-1|::2|\[:, 0\])"
# By a pattern in the message of an error that only Paddle raises.
_REFUSALS = {
    "TensorWrappers of": "Paddle refuses a second pass even through ops that have freed nothing.",
    "modified by an inplace operation": "Paddle refuses after a write to a tensor that torch's backward does not need.",
    "doesn't have any grad ?op": "Paddle has no second derivative for the op.",
}
_RULES: dict[str, Callable[[Finding], object]] = {}


def explain(finding: Finding) -> str | None:
    """Why Paddle differs here, if that is known."""
    reasons = [reason for message, reason in _REFUSALS.items() if _only_paddle_refuses(finding, message)]
    return next(iter(reasons or [reason for reason, applies in _RULES.items() if applies(finding)]), None)


def is_known_refusal(finding: Finding) -> bool:
    """Whether Paddle's error alone explains this finding."""
    return explain(finding) in _REFUSALS.values()


def _known(rule: Callable[[Finding], object]) -> None:
    _RULES[str(rule.__doc__)] = rule


def _has(finding: Finding, *patterns: str) -> bool:
    """Whether the program holds these patterns, in this order."""
    return bool(re.search("(?s:.*)".join(patterns), "\n".join(finding.program)))


def _only_paddle_refuses(finding: Finding, message: str) -> bool:
    (what, (theirs, ours)), *_ = finding.differences.items()
    is_refusal = what.startswith("line") and theirs and ours in (None, "LookupError")
    return bool(is_refusal and re.search(message, finding.message))


def _all_gradients(finding: Finding, alike: Callable[..., object]) -> bool:
    return all(what.endswith(".grad") and alike(*pair) for what, pair in finding.differences.items())


def _same_elements(theirs: Any, ours: Any) -> bool:
    return None not in (theirs, ours) and agree(np.ravel(theirs).tolist(), np.ravel(ours).tolist())


@_known
def _(finding: Finding) -> object:
    """A gradient of a gradient that is zero everywhere is zeros on Paddle, and None here."""
    return _has(finding, "create_graph") and _all_gradients(
        finding, lambda theirs, ours: ours is None and not np.any(theirs)
    )


@_known
def _(finding: Finding) -> object:
    """Paddle ignores the strides of a view in set_value(array) and when it writes through an index array."""
    return _has(finding, _STRIDED, r"(\.set_value\(array|\[(:, )?\[-?\d\]\] \+?=|> 1\] =)")


@_known
def _(finding: Finding) -> object:
    """Paddle reads what it has just written when it copies between overlapping views."""
    copies = _has(finding, _STRIDED, r"(\.(set_value|copy_)\(|assign\()(t|layer)\d")
    return copies and not _has(finding, r"backward|\.grad\(")


@_known
def _(finding: Finding) -> object:
    """On Paddle, a new shape or layout reaches the tensors that were detached from this one."""
    return _has(finding, r"(detach\(\)|\.data|paddle\.Tensor\(|Halve)", r"(reshape_|flatten_|contiguous)\(")


@_known
def _(finding: Finding) -> object:
    """On Paddle, the gradient of a tensor that was reshaped in place keeps the old shape."""
    is_shape = _all_gradients(finding, _same_elements) or _only_paddle_refuses(finding, "mismatch|GradNodePyLayer")
    return is_shape and _has(finding, r"(reshape_|flatten_)\(")


@_known
def _(finding: Finding) -> object:
    """Paddle gives no gradient to a copied leaf that is itself the start of the backward pass."""
    starts = _has(finding, r"(t\d+) = copy\.deepcopy", r"\n\1\.backward")
    return starts and _all_gradients(finding, lambda theirs, _: theirs is None)


@_known
def _(finding: Finding) -> object:
    """Paddle mishandles the outputs of a PyLayer that has several, in hooks and as inputs of paddle.grad."""
    is_hooked = _has(finding, r"Pair\.apply", r"register_hook\((triple|shift)")
    return is_hooked or _only_paddle_refuses(finding, "Invalid slot_id")


@_known
def _(finding: Finding) -> object:
    """On Paddle, x[:] still shares stop_gradient and the gradient of x after either was given other memory."""
    return _has(finding, r"\[(:1?|\.\.\.)\]\n", r"(\.data = |vector_to_parameters)")
