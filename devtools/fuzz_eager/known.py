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
    "Invalid (slot_id|rank) for GradTensorHolder": "paddle.grad fails on Paddle for a later output of an op.",
    "There is no grad op for inputs": "paddle.grad fails on Paddle for some unused inputs, even with allow_unused.",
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


def _is_zero(theirs: Any, ours: Any) -> bool:
    present = ours if theirs is None else theirs
    return not isinstance(present, str) and not np.any(present)


def _adds_zeros(theirs: Any, ours: Any) -> bool:
    """Whether a hook saw the same on both sides, apart from zeros."""
    return agree(*([seen for seen in side or () if np.any(seen)] for side in (theirs, ours)))


def _same_elements(theirs: Any, ours: Any) -> bool:
    return None not in (theirs, ours) and agree(np.ravel(theirs).tolist(), np.ravel(ours).tolist())


@_known
def _(finding: Finding) -> object:
    """What a gradient of a gradient does not depend on gets zeros on one side, and nothing on the other."""
    if not _has(finding, "create_graph", r"\n.*(backward|paddle\.grad)"):
        return False
    if _only_paddle_refuses(finding, "Leaf Var"):  # Its zeros are a leaf.
        return _has(finding, "create_graph", "create_graph")
    zeros = {what for what, pair in finding.differences.items() if None in pair and _is_zero(*pair)}
    zeros |= {what for what, pair in finding.differences.items() if what.startswith("hook") and _adds_zeros(*pair)}
    is_missing = [set(map(str, pair)) for pair in finding.differences.values()] == [{"None", "LookupError"}]
    is_shifted = _has(finding, "shift") and any(what.startswith("hook") for what in zeros)  # It adds to those zeros.
    return is_missing or is_shifted or zeros == set(finding.differences)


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
    if _has(finding, r"(reshape_|flatten_)\(", r"\.grad = ") and "must be a Tensor of shape" in finding.message:
        return True
    is_shape = _all_gradients(finding, _same_elements) or _only_paddle_refuses(
        finding, "mismatch|GradNodePyLayer|same dim"
    )
    is_shape = is_shape or list(finding.differences.values()) == [("OSError", "ValueError")]  # Both PyLayers fail.
    return is_shape and _has(finding, r"(reshape_|flatten_)\(")


@_known
def _(finding: Finding) -> object:
    """Paddle gives no gradient to a copied leaf that is itself the start of the backward pass."""
    starts = _has(finding, r"(t\d+) = copy\.deepcopy", r"\n\1\.backward")
    return starts and _all_gradients(finding, lambda theirs, _: theirs is None)


@_known
def _(finding: Finding) -> object:
    """Paddle drops what the hooks of a PyLayer's output return."""
    found = re.findall(r"(t\d+) = present\(paddle\.grad", "\n".join(finding.program))
    are_gradients = all(what.endswith(".grad") or what in found for what in finding.differences)
    return are_gradients and _has(finding, r"\.apply\(", r"register_hook\((triple|shift)")


@_known
def _(finding: Finding) -> object:
    """Paddle does not notice that a gradient which an op has kept is added to, and uses the new values."""
    is_refused = list(finding.differences.values()) == [(None, "RuntimeError")]
    return is_refused and _has(finding, r"\.grad\)\.detach", "backward", "backward")


@_known
def _(finding: Finding) -> object:
    """Paddle cannot remove a hook once its tensor has been written."""
    return _has(finding, "register_hook", r"(_\(|\] \+?= |assign\(|Halve)", r"\.remove\(")


@_known
def _(finding: Finding) -> object:
    """On Paddle, a retained gradient shares memory with a gradient that is written or added to later."""
    kept = {f"{name}.grad" for name in re.findall(r"(t\d+)\.retain_grads", "\n".join(finding.program))}
    is_shared = _has(finding, r"(reshape|flatten|unsqueeze)\(", "retain_grads") or _has(
        finding, "retain_grads", r"paddle\.grad", r"\n"
    )
    return is_shared and all(what in kept and None not in pair for what, pair in finding.differences.items())


@_known
def _(finding: Finding) -> object:
    """On Paddle, clear_grad(False) takes the memory from under a gradient that a script holds."""
    return _has(finding, r"\.grad\)\.detach", r"clear_grad(ient)?\(False")


@_known
def _(finding: Finding) -> object:
    """After an uncounted write to a result that Paddle's op keeps, its gradient is computed from the new values."""
    is_overwritten = _has(finding, r"(tanh|relu)", r"(set_value|copy_|assign\(array)", "backward|paddle.grad")
    return is_overwritten and _all_gradients(finding, lambda *pair: None not in pair)


@_known
def _(finding: Finding) -> object:
    """Paddle takes a diagonal of one element for a strided view, and contiguous() moves it."""
    return _has(finding, "diagonal", "contiguous")


@_known
def _(finding: Finding) -> object:
    """Paddle records what a hook computes."""
    return _has(finding, "register_hook", r"paddle\.grad") and all(
        what.endswith("is_leaf") for what in finding.differences
    )


@_known
def _(finding: Finding) -> object:
    """A backward pass has two faults, a freed graph and a changed tensor, and each side meets another first."""
    return [set(map(str, pair)) for pair in finding.differences.values()] == [{"RuntimeError", "SystemError"}]


@_known
def _(finding: Finding) -> object:
    """On Paddle, x[:] still shares stop_gradient and the gradient of x after either was given other memory."""
    return _has(finding, r"\[(:1?|\.\.\.)\]\n", r"(\.data = |vector_to_parameters)")
