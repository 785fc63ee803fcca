"""Every use of torch's private API, so that a new torch can only break this file."""

from __future__ import annotations

import operator
from collections.abc import Callable

import torch
from torch.optim.lbfgs import _cubic_interpolate, _strong_wolfe

# How often the tensor's memory was written in place. Views and detached tensors share the count.
version: Callable[[torch.Tensor], int] = operator.attrgetter("_version")

# The tensor that this one is a view of, or None.
view_base: Callable[[torch.Tensor], torch.Tensor | None] = operator.attrgetter("_base")

# The line search of torch's L-BFGS, and the minimum of a cubic through two points with their slopes.
strong_wolfe = _strong_wolfe
cubic_minimum = _cubic_interpolate


class foreach:
    """Ops on lists of tensors. An accelerator runs each in a few launches, however long the lists are."""

    abs = torch._foreach_abs
    add = torch._foreach_add
    add_ = torch._foreach_add_
    addcdiv_ = torch._foreach_addcdiv_
    addcmul_ = torch._foreach_addcmul_
    copy_ = torch._foreach_copy_
    div = torch._foreach_div
    div_ = torch._foreach_div_
    lerp_ = torch._foreach_lerp_
    maximum_ = torch._foreach_maximum_
    mul = torch._foreach_mul
    mul_ = torch._foreach_mul_
    norm = torch._foreach_norm
    sqrt = torch._foreach_sqrt
    sqrt_ = torch._foreach_sqrt_
    sub_ = torch._foreach_sub_
    zero_ = torch._foreach_zero_


class fused:
    """Whole optimizer steps in one pass over memory. They assume contiguous tensors of one dtype, and do not check."""

    DEVICES = ("cpu", "cuda")
    adamw_ = torch._fused_adamw_
    sgd_ = torch._fused_sgd_
    unscale_ = torch._amp_foreach_non_finite_check_and_unscale_
