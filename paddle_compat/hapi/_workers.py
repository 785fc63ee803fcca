"""What a Model does when it is one of several workers."""

from __future__ import annotations

from .. import distributed
from .._core.tensor import Tensor
from ..nn import Layer
from ..tensor import atleast_1d, concat

worker_count = distributed.get_world_size


def replicated(network: Layer) -> Layer:
    """The layer to train through, so that gradients are averaged over the workers."""
    if worker_count() == 1 or isinstance(network, distributed.DataParallel):
        return network
    distributed.init_parallel_env()
    return distributed.DataParallel(network)


def gathered(batches: list[Tensor], limit: int | None = None) -> list[Tensor]:
    """Each batch joined with those of the other workers, up to `limit` samples."""
    if worker_count() == 1:
        return batches
    shares: list[list[Tensor]] = [[] for _ in batches]
    for share, batch in zip(shares, batches):
        distributed.all_gather(share, atleast_1d(batch))
    return [concat(share)[:limit] for share in shares]
