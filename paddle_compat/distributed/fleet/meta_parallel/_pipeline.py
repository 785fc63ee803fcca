"""Runs a PipelineLayer on micro-batches."""

from __future__ import annotations

from typing import Any

from ...._core import errors
from ._wrappers import MetaParallelBase


class PipelineParallel(MetaParallelBase):
    """Not supported: constructing it raises."""

    def __init__(self, layers: Any, hcg: Any, strategy: Any) -> None:
        raise errors.unimplemented("paddle_compat does not support pipeline parallelism.")
