"""Batches on a mesh, of which each worker loads only its own samples."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Sequence
from typing import Any

from ..._core import errors, nested
from ..._core.tensor import Tensor
from ...io import BatchSampler, DistributedBatchSampler, RandomSampler, SequenceSampler
from ._layout import Layout
from ._mesh import ProcessMesh, Replicate, Shard
from ._tensors import dtensor_from_local

__all__ = ["shard_dataloader"]


def _only(given: Any, what: str) -> Any:
    values = list(given) if isinstance(given, (list, tuple)) else [given]
    if not values or any(value != values[0] for value in values):
        raise errors.unimplemented(f"All fields of a batch must have the same {what}, but they are {values}.")
    return values[0]


def _share_of(loader: Any, count: int, position: int) -> Any:
    """A loader of one worker's part of each batch."""
    sampler = loader.batch_sampler
    if isinstance(sampler, DistributedBatchSampler):
        return loader
    if type(sampler) is not BatchSampler or type(sampler.sampler) not in (RandomSampler, SequenceSampler):
        raise errors.unimplemented(
            "shard_dataloader cannot split a stream or the order of a custom sampler.",
            "Give each worker its own samples, and pass is_dataset_splitted=True.",
        )
    share = copy.copy(loader)
    share._kept_workers, shuffles = None, isinstance(sampler.sampler, RandomSampler)
    share.batch_sampler = DistributedBatchSampler(
        loader.dataset, sampler.batch_size // count, count, position, shuffles, sampler.drop_last
    )
    return share


class ShardDataloader:
    """Yields the batches of a DataLoader as tensors on a mesh."""

    def __init__(
        self,
        dataloader: Any,
        meshes: ProcessMesh | Sequence[ProcessMesh],
        input_keys: Sequence[str] | None = None,
        shard_dims: Sequence[str | int] | str | int | None = None,
        is_dataset_splitted: bool = False,
        dense_tensor_idx: Any = None,
    ) -> None:
        if dense_tensor_idx is not None:
            raise errors.unimplemented("dense_tensor_idx is not supported.", "Use unshard_dtensor on those fields.")
        mesh, axis = _only(meshes, "mesh"), _only(shard_dims, "entry of shard_dims")
        coordinate = Layout.checked(mesh, [], 0).coordinate
        self._mesh, self._input_keys, self._placements = mesh, input_keys, [Replicate()] * mesh.ndim
        count, position = 1, 0
        if axis is not None:
            axis = mesh.dim_names.index(axis) if isinstance(axis, str) else axis
            self._placements[axis], count, position = Shard(0), mesh.shape[axis], coordinate[axis]  # type: ignore[call-overload]
        self._dataloader = dataloader if is_dataset_splitted else _share_of(dataloader, count, position)
        self.batch_sampler = self._dataloader.batch_sampler

    def __len__(self) -> int:
        return len(self._dataloader)

    def __iter__(self) -> Iterator[Any]:
        for batch in self._dataloader:
            is_picked = isinstance(batch, dict) and self._input_keys is not None
            fields = {key: batch[key] for key in self._input_keys or ()} if is_picked else batch
            yield nested.replace(Tensor, lambda part: dtensor_from_local(part, self._mesh, self._placements), fields)

    __call__ = __iter__


def shard_dataloader(
    dataloader: Any,
    meshes: ProcessMesh | Sequence[ProcessMesh],
    input_keys: Sequence[str] | None = None,
    shard_dims: Sequence[str | int] | str | int | None = None,
    is_dataset_splitted: bool = False,
    dense_tensor_idx: Any = None,
) -> ShardDataloader:
    """A loader whose batches are split along the mesh's axis `shard_dims`, or else replicated.

    The loader's batch size is that of all workers, unless `is_dataset_splitted` says that it yields one worker's part.
    """
    return ShardDataloader(dataloader, meshes, input_keys, shard_dims, is_dataset_splitted, dense_tensor_idx)
