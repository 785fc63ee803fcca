"""The ops that passes may reason about. Any other op is run as it was saved, and is assumed to keep its inputs."""

from __future__ import annotations

from collections.abc import Callable
from types import ModuleType
from typing import Any

from .. import tensor as ops
from .._ir.program import Instruction
from .._ops.subscript import getitem
from ..nn import functional as F
from .affine import scale_and_shift
from .graph import learns


def _named(module: ModuleType, names: str) -> frozenset[Callable[..., Any]]:
    return frozenset(getattr(module, name) for name in names.split())


# The result may share the input's memory.
VIEWS = _named(ops, "reshape flatten squeeze unsqueeze transpose t") | {getitem}
# The result has memory of its own.
_COMPUTED = (
    _named(ops, "add subtract multiply divide scale pow sqrt rsqrt exp log abs clip maximum minimum sin cos tanh")
    | _named(ops, "matmul bmm concat stack clone mean sum")
    | _named(F, "relu relu6 leaky_relu hardtanh hardswish hardsigmoid swish silu gelu sigmoid softmax log_softmax")
    | _named(F, "linear conv2d conv3d conv2d_transpose conv3d_transpose batch_norm layer_norm interpolate")
    | _named(F, "max_pool2d avg_pool2d adaptive_avg_pool2d")
    | {scale_and_shift}
)
# These mostly make constants, so they are worth folding and no more.
_MAKERS = _named(ops, "full full_like to_tensor arange linspace eye cast expand tile tril triu gather")


def computes(instruction: Instruction) -> bool:
    """Whether the op gives one new tensor, and neither changes nor keeps its inputs."""
    return instruction.function in _COMPUTED and len(instruction.outputs) == 1 and not learns(instruction)


def is_pure(instruction: Instruction) -> bool:
    """Whether the op gives one tensor, which depends on its arguments alone."""
    return computes(instruction) or instruction.function in VIEWS or instruction.function in _MAKERS
