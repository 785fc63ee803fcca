"""Turning class labels and lengths into the tensors that losses take."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ..._core import dtype as dtypes
from ..._core import errors
from ..._core.tensor import describe
from ..._dispatch import op
from .. import rules
from ..creation import draws

__all__ = ["class_center_sample", "label_smooth", "one_hot", "sequence_mask"]


def _check_labels(labels: Tensor) -> None:
    if labels.dtype not in (torch.int64, torch.int32):
        raise errors.not_found(f"Labels must be int32 or int64, but received {describe(labels)}.")


@op(method=False, grad=False, shape=rules.new_axis)
def one_hot(x: Tensor, num_classes: int = -1, name: str | None = None) -> Tensor:
    """A float32 tensor with a new last axis that is 1 at each label. -1 classes means up to the largest label."""
    _check_labels(x)
    if num_classes == -1:
        num_classes = int(x.max()) + 1
    result = x.new_zeros((*x.shape, num_classes), dtype=torch.float32)
    return result.scatter_(-1, x.long().unsqueeze(-1), 1.0)


@op(method=False, shape=rules.same)
def label_smooth(
    label: Tensor, prior_dist: Tensor | None = None, epsilon: float = 0.1, name: str | None = None
) -> Tensor:
    """One-hot labels, mixed with a share `epsilon` of `prior_dist`, which is uniform by default."""
    if not 0 <= epsilon <= 1:
        raise ValueError(f"epsilon must be between 0 and 1, but received {epsilon}")
    prior = 1 / max(label.shape[-1], 1) if prior_dist is None else prior_dist.detach().reshape(-1)
    return label * (1 - epsilon) + prior * epsilon


@op(method=False, grad=False, shape=rules.new_axis)
def sequence_mask(
    x: Tensor,
    maxlen: int | None = None,
    dtype: torch.dtype = "int64",  # type: ignore[assignment]
    name: str | None = None,
) -> Tensor:
    """A new last axis that is 1 at the first `x` positions. By default it is as long as the longest."""
    if maxlen is None or maxlen < 0:
        maxlen = max(int(x.max()), 0) if x.numel() else 0
    return (torch.arange(maxlen, device=x.device) < x.unsqueeze(-1)).to(dtypes.to_torch(dtype))


def refuse_split_classes(name: str, group: Any) -> None:
    """In Paddle each process of the group has its own share of the classes, and None means all processes."""
    is_in_job = torch.distributed.is_available() and torch.distributed.is_initialized()
    everyone = torch.distributed.get_world_size() if is_in_job else 1
    if group is not False and (everyone if group is None else group.nranks) > 1:
        hint = "If each process has all the classes, pass group=False."
        raise errors.unimplemented(f"{name} cannot split the classes between processes.", hint)


@op(method=False, grad=False, shape=rules.signature("n -> n, _"))
def class_center_sample(label: Tensor, num_classes: int, num_samples: int, group: Any = None) -> tuple[Tensor, Tensor]:
    """The labels renumbered, and the classes kept: all that occur, then random others up to `num_samples`."""
    refuse_split_classes("class_center_sample", group)
    if num_samples > num_classes or label.ndim != 1 or not len(label):
        raise ValueError(f"Cannot sample {num_samples} of {num_classes} classes for the labels {describe(label)}.")
    _check_labels(label)
    present, renumbered = label.unique(return_inverse=True)
    shuffled = draws.permutation(num_classes, label.dtype, device=label.device)
    shuffled = shuffled[:num_samples]  # Enough of these are absent.
    absent = shuffled[~torch.isin(shuffled, present)]
    return renumbered.to(label.dtype), torch.cat([present, absent[: max(num_samples - len(present), 0)]])
