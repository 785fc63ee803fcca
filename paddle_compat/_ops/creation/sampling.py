"""Draws whose parameters are the elements of a tensor."""

from __future__ import annotations

import torch
from torch import Tensor

from ..._core import errors, stream
from ..._dispatch import op
from .. import rules
from . import draws

__all__ = ["bernoulli", "binomial", "multinomial", "poisson", "standard_gamma", "top_p_sampling"]

_FEW_SAMPLES = 16


def _is_cheap_to_check(x: Tensor) -> bool:
    """Reading values would stall an accelerator, and shape inference has none."""
    return x.is_cpu and x.numel() > 0


@op(grad=False, method=False, shape=rules.same)
def bernoulli(x: Tensor, p: float | None = None, name: str | None = None) -> Tensor:
    """Ones with the probabilities in `x`, or with the probability `p` if it is given, and zeros otherwise."""
    unit = draws.unit_like(x)
    chance = x if p is None else unit.new_full((), p)
    if _is_cheap_to_check(x):
        lowest, highest = torch.aminmax(chance)
        if not (lowest >= 0 and highest <= 1):
            raise errors.out_of_range(f"A probability must be in [0, 1], but they span [{lowest:g}, {highest:g}].")
    return (unit < chance).to(x.dtype)


@op(grad=False, method=False, shape=rules.broadcast)
def binomial(count: Tensor, prob: Tensor, name: str | None = None) -> Tensor:
    """The number of successes in `count` trials of probability `prob`, as int64."""
    stream.unmatched("binomial", prob.device)
    count, prob = torch.broadcast_tensors(count.to(prob.dtype).trunc(), prob)
    return torch.binomial(count, prob).long()


@op(method=False, shape=rules.same)
def poisson(x: Tensor, name: str | None = None) -> Tensor:
    """Poisson draws with the rates in `x`. Their gradient is zero."""
    stream.unmatched("poisson", x.device)
    return torch.poisson(x.clamp(min=0))


@op(grad=False, method=False, shape=rules.same)
def standard_gamma(x: Tensor, name: str | None = None) -> Tensor:
    """Gamma draws with the shape parameters in `x` and scale 1."""
    stream.unmatched("gamma draws", x.device)
    return torch.distributions.Gamma(x.clamp(min=0), 1.0, validate_args=False).sample()


@op(grad=False, out=True, shape=lambda x, num_samples: (*x[:-1], num_samples))
def multinomial(x: Tensor, num_samples: int = 1, replacement: bool = False, name: str | None = None) -> Tensor:
    """Positions in each row of `x`, drawn in proportion to its weights."""
    if x.ndim == 2 and len(x) == 0 and num_samples > 0:
        return x.new_zeros((0, num_samples), dtype=torch.int64)
    if _is_cheap_to_check(x) and x.ndim in (1, 2) and x.dtype in (torch.float32, torch.float64):
        if not (x.min() >= 0 and x.sum(-1).isfinite().all()):
            raise errors.invalid_argument("The weights must not be negative, and must have a finite sum.")
        is_cheap = num_samples == 1 or (not replacement and num_samples <= _FEW_SAMPLES)
        if num_samples > 0 and (is_cheap or stream.paddles is not None):
            return _draw_in_turn(x.detach(), num_samples, replacement)
    # torch would go on to the zero weights. Paddle also stalls a GPU to look.
    can_run_out = not replacement and num_samples > 1 and x.ndim and x.numel() and not x.is_meta
    if can_run_out and x.count_nonzero(-1).min() < num_samples:
        raise _too_few_weights(num_samples)
    stream.unmatched("multinomial on an accelerator or in half precision", x.device)
    return torch.multinomial(x, num_samples, replacement)


def _too_few_weights(count: int) -> ValueError:
    return errors.invalid_argument(f"Each row needs {count} positive weights or more to give {count} distinct samples.")


def _draw_in_turn(weights: Tensor, count: int, replacement: bool) -> Tensor:
    """Samples from each row, with one draw each, as in Paddle. For distinct ones torch draws once for every weight."""
    shares = draws.uniform([*weights.shape[:-1], count], weights.dtype, device=weights.device)
    turns = [shares] if replacement else shares.split(1, -1)
    weights = weights.clone() if len(turns) > 1 else weights
    picks: list[Tensor] = []
    total = weights.new_empty(weights.shape)
    for share in turns:
        if picks:
            weights.scatter_(-1, picks[-1], 0)
        mass = torch.cumsum(weights, -1, out=total)[..., -1:]
        if not mass.all():
            raise _too_few_weights(count)
        picks.append(torch.searchsorted(total, share * mass, right=True))
    return torch.cat(picks, -1)


@op(grad=False, shape=rules.signature("b n -> b 1, b 1, b f(n), b f(n)"))
def top_p_sampling(
    x: Tensor,
    ps: Tensor,
    threshold: Tensor | None = None,
    topp_seed: Tensor | None = None,
    seed: int = -1,
    k: int = 0,
    mode: str = "truncated",
    return_top: bool = False,
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """The probability and position of one draw for each row of `x`, among its likeliest entries that add up to `ps`.

    The entry that crosses `ps` counts only up to there in the mode "truncated", and whole otherwise. Entries below
    `threshold` give way to the least likely one that is not. `return_top` adds the `k` likeliest and their positions.
    """
    stream.unmatched("top_p_sampling", x.device)
    ranked, order = x.sort(dim=-1, descending=True, stable=True)
    total = ranked.float().cumsum(-1)
    last = x.shape[-1] - 1
    mass = torch.minimum(ps.float().reshape(-1, 1), total[:, -1:])
    if mode != "truncated":
        mass = total.gather(-1, torch.searchsorted(total, mass).clamp(max=last))
    if topp_seed is None or x.is_meta:
        share = draws.uniform(mass.shape, torch.float32, device=x.device, seed=seed + 1)
    else:
        seeds = topp_seed.flatten().tolist()
        share = torch.stack([draws.uniform([1], torch.float32, seed=one + 1, device=x.device) for one in seeds])
    rank = torch.searchsorted(total, share * mass).clamp(max=last)
    if threshold is not None:
        rank = rank.minimum((ranked >= threshold.reshape(-1, 1)).sum(-1, keepdim=True) - 1).clamp(min=0)
    picked = ranked.gather(-1, rank), order.gather(-1, rank)
    return (*picked, ranked[:, :k], order[:, :k]) if return_top else picked
