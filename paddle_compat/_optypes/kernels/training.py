"""Op types around an optimizer's step: clipping, loss scaling, schedules and averages."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ..._dispatch import op
from ...nn import clip
from ..op_type import PIR, PROGRAM_DESC

_bookkeeping = op(method=False, grad=False)
# After this many steps the first sum is moved into the second, which keeps its rounding error small.
_LONGEST_SUM = 16384

PIR.same(clip, "clip_by_norm")


@PIR.kernel()
@_bookkeeping
def dgc_clip_by_norm(x: Tensor, current_step: Tensor, max_norm: float, rampup_begin_step: float) -> Tensor:
    has_begun = 0 <= int(rampup_begin_step) <= int(current_step)
    return clip.clip_by_norm.kernel(x, max_norm) if has_begun else x


@PIR.kernel()
@_bookkeeping
def check_finite_and_unscale_(x: Sequence[Tensor], scale: Tensor) -> tuple[list[Tensor], Tensor]:
    found = ~torch.stack([one.isfinite().all() for one in x]).all()
    return [(one / scale.reshape(())).to(one.dtype) for one in x], found.reshape(1)


@PIR.kernel()
@_bookkeeping
def update_loss_scaling_(
    x: Sequence[Tensor],
    found_infinite: Tensor,
    prev_loss_scaling: Tensor,
    in_good_steps: Tensor,
    in_bad_steps: Tensor,
    incr_every_n_steps: int,
    decr_every_n_nan_or_inf: int,
    incr_ratio: float,
    decr_ratio: float,
    stop_update: bool,
) -> tuple[Any, ...]:
    found, scale = found_infinite.reshape(()), prev_loss_scaling
    grads = [one.masked_fill(found, 0) for one in x]
    if stop_update:
        return grads, scale, in_good_steps, in_bad_steps
    good, bad = torch.where(found, 0, in_good_steps + 1), torch.where(found, in_bad_steps + 1, 0)
    grows, shrinks = good == incr_every_n_steps, bad == decr_every_n_nan_or_inf
    scale = torch.where(grows & (scale * incr_ratio).isfinite(), scale * incr_ratio, scale)
    scale = torch.where(shrinks, (scale * decr_ratio).clamp(min=1), scale)
    return grads, scale, good.masked_fill(grows, 0), bad.masked_fill(shrinks, 0)


@PIR.kernel()
@_bookkeeping
def average_accumulates_(
    param: Tensor,
    in_sum_1: Tensor,
    in_sum_2: Tensor,
    in_sum_3: Tensor,
    in_num_accumulates: Tensor,
    in_old_num_accumulates: Tensor,
    in_num_updates: Tensor,
    average_window: float,
    max_average_window: int,
    min_average_window: int,
) -> tuple[Tensor, ...]:
    first, second, count, updates = in_sum_1 + param, in_sum_2, in_num_accumulates + 1, in_num_updates + 1
    if int(updates) % _LONGEST_SUM == 0:
        first, second = torch.zeros_like(first), first + second
    if int(count) >= max(min_average_window, min(max_average_window, int(int(updates) * average_window))):
        return first * 0, second * 0, first + second, count * 0, count, updates
    return first, second, in_sum_3, count, in_old_num_accumulates, updates


@PROGRAM_DESC.kernel()
@_bookkeeping
def pow2_decay_with_linear_warmup(
    LearningRate: Tensor, Step: Tensor, *, warmup_steps: int, total_steps: int, base_lr: float, end_lr: float
) -> tuple[Tensor, Tensor]:
    step = int(Step) + 1
    left = max(total_steps - step, 0) / max(total_steps - warmup_steps, 1)
    rate = step / warmup_steps * base_lr if step <= warmup_steps else (base_lr - end_lr) * left**2 + end_lr
    return torch.full_like(LearningRate, rate), Step + 1
