"""Every use of torch's private API, so that a new torch can only break this file."""

from __future__ import annotations

import operator
from collections.abc import Callable

import torch

# How often the tensor's memory was written in place. Views and detached tensors share the count.
version: Callable[[torch.Tensor], int] = operator.attrgetter("_version")

# The tensor that this one is a view of, or None.
view_base: Callable[[torch.Tensor], torch.Tensor | None] = operator.attrgetter("_base")
