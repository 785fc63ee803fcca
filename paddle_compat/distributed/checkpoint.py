"""Checkpoints in which each worker saves its own blocks, in Paddle's format. Any layout can load them."""

from __future__ import annotations

import collections
import contextlib
import math
import os
import re
from collections.abc import Iterator, Mapping
from typing import Any

import torch

from .._core import arrays, errors
from .._core.dtype import name_of
from .._core.tensor import Tensor, describe, wrap
from .._formats import checkpoints, files
from .._formats.shard_index import LocalTensorIndex, LocalTensorMetadata, Metadata
from ._environment import get_rank, get_world_size
from ._groups import Group, init_parallel_env
from .auto_parallel._distributed_tensor import DistributedTensor, part_under, store
from .auto_parallel._mesh import Partial
from .communication import all_gather_object

__all__ = ["load_state_dict", "save_state_dict"]

Path = tuple[str, ...]


def _tensors(state: Mapping[str, Any], path: Path = ()) -> Iterator[tuple[Path, Tensor]]:
    for key, value in state.items():
        if isinstance(value, Mapping):
            yield from _tensors(value, (*path, str(key)))
        elif not isinstance(value, Tensor):
            raise ValueError(f"The value should be dict or paddle.Tensor, but {key!r} is {value!r}.")
        elif getattr(value, "is_distributed", False) and get_world_size() > 1:
            raise errors.unimplemented(
                f"{key!r} belongs to one of fleet's tensor-parallel layers, which does not say where its part lies.",
                "Use paddle.save and paddle.load on each worker.",
            )
        else:
            yield (*path, str(key)), value


def _flat(state: Mapping[str, Any]) -> dict[str, tuple[Path, Tensor]]:
    entries = list(_tensors(state))
    if len(flat := {".".join(path): (path, tensor) for path, tensor in entries}) < len(entries):
        raise ValueError("Two entries of the state dict have the same key, once nested keys are joined with dots.")
    return flat


def _own_block(value: torch.Tensor) -> tuple[tuple[int, ...], torch.Tensor]:
    """The offset and the values of this worker's part."""
    if not isinstance(value, DistributedTensor):
        return (0,) * value.ndim, value.detach()
    layout = value.mesh_layout.without(Partial)
    return tuple(span.start for span in layout.region(value.shape)), part_under(value, layout)


def _from_all(own: Any, group: Group | None) -> list[Any]:
    if get_world_size() < 2:
        return [own]
    init_parallel_env()
    all_gather_object(gathered := [], own, group)  # type: ignore[var-annotated]
    return gathered or [own]


def _latest_id(folder: str) -> int:
    names = os.listdir(folder) if os.path.isdir(folder) else []
    return max((int(found[1]) for name in names if (found := re.fullmatch(r"(\d+)\.metadata", name))), default=0)


def _refuse(**options: Any) -> None:
    for option in (option for option, value in options.items() if value):
        raise errors.unimplemented(f"Distributed checkpoints with {option} are not supported.")


def save_state_dict(
    state_dict: Mapping[str, Any],
    path: str,
    process_group: Group | None = None,
    coordinator_rank: int = 0,
    unique_id: int | None = None,
    async_save: bool = False,
    safetensors: bool = False,
    save_replicas: bool = False,
) -> None:
    """Write one copy of each block of these tensors into the folder `path`. Every worker must make the call.

    Without `unique_id`, the latest checkpoint in the folder is replaced.
    """
    _refuse(safetensors=safetensors, save_replicas=save_replicas)
    folder, own, listed = os.fsdecode(path), {}, []
    for key, (keys, tensor) in _flat(state_dict).items():
        offset, part = _own_block(tensor._t)
        own[key] = wrap(part)
        own[key].name = tensor.name
        block = LocalTensorMetadata(offset, tuple(part.shape), name_of(part.dtype), tuple(tensor._t.shape))
        listed += [(key, keys, block)] if part.numel() or not tensor._t.numel() else []
    shares = _from_all((get_rank(), _latest_id(folder), listed), process_group)
    number, index = max(share[1] for share in shares) if unique_id is None else unique_id, Metadata()
    for rank, _, entries in shares:
        for key, keys, block in entries:
            place = LocalTensorIndex(key, block.global_offset, local_shape=block.local_shape)
            if place not in index.storage_metadata:
                index.storage_metadata[place], index.flat_mapping[key] = f"{rank}_{number}.distcp", keys
                index.state_dict_metadata.setdefault(key, []).append(block)
    name = f"{get_rank()}_{number}.distcp"
    contents: dict[str, Any] = {
        name: {
            place.tensor_key: own[place.tensor_key] for place, file in index.storage_metadata.items() if file == name
        }
    }
    if get_rank() == (coordinator_rank if coordinator_rank in [share[0] for share in shares] else shares[0][0]):
        contents = {f"{number}.metadata": index, **contents}
    with contextlib.ExitStack() as drafts:
        for file_name, content in contents.items():
            file = drafts.enter_context(files.writing(os.path.join(folder, file_name)))
            checkpoints.write(file, content, protocol=4)
            file.flush()
        _from_all(None, process_group)  # No old file is replaced until all workers have written their new ones.
    _from_all(None, process_group)


def _read_index(folder: str, number: int) -> Metadata:
    if not os.path.isdir(folder):
        raise FileNotFoundError(f"There is no checkpoint folder {folder!r}.")
    with files.reading(os.path.join(folder, f"{number}.metadata")) as file:
        index = checkpoints.read(file, as_arrays=True)
        if not isinstance(index, Metadata):
            raise files.BadFile("it is not the index of a distributed checkpoint")
        if any(name != os.path.basename(name) for name in index.storage_metadata.values()):
            raise files.BadFile("it names a file outside its folder")
        if any(place.is_flattened for place in index.storage_metadata):
            raise files.BadFile("it holds flattened blocks, which are not supported")
    return index


def _overlaps(
    key: str, blocks: list[LocalTensorMetadata], shape: torch.Size, offset: tuple[int, ...], part: torch.Tensor
) -> list[tuple[LocalTensorMetadata, tuple[slice, ...], torch.Tensor]]:
    """Each saved block that `part` needs, what it needs of it, and where in `part` that goes."""
    ends = [[start + size for start, size in zip(one.global_offset, one.local_shape)] for one in blocks]
    if (saved := [max(sizes) for sizes in zip(*ends)]) != list(shape):
        raise errors.invalid_argument(f"{key!r} has the shape {list(shape)}, but was saved with {saved}.")
    found = {}
    for block, end in zip(blocks, ends):
        lows = list(map(max, block.global_offset, offset))
        highs = [min(high, start + size) for high, start, size in zip(end, offset, part.shape)]
        if all(low < high for low, high in zip(lows, highs)):
            source, target = (
                tuple(slice(low - start, high - start) for low, high, start in zip(lows, highs, starts))
                for starts in (block.global_offset, offset)
            )
            found[tuple(block.global_offset)] = (block, source, part[target])
    if sum(math.prod(target.shape) for _, _, target in found.values()) != part.numel():
        raise errors.invalid_argument(f"The checkpoint's blocks of {key!r} leave a gap or overlap.")
    return list(found.values())


def load_state_dict(
    state_dict: Mapping[str, Any],
    path: str,
    process_group: Group | None = None,
    coordinator_rank: int = 0,
    unique_id: int | None = None,
    offload: bool = False,
    mw_name_compatibility: bool = True,
    aoa_config: Any = None,
    safetensors: bool = False,
    worker_groups: Any = None,
    comm_method: str = "broadcast",
) -> None:
    """Fill these tensors in place from the folder `path`, which every worker must be able to read in full."""
    _refuse(aoa_config=aoa_config, safetensors=safetensors)
    folder, flat = os.fsdecode(path), {key: tensor for key, (_, tensor) in _flat(state_dict).items()}
    index = _read_index(folder, _latest_id(folder) if unique_id is None else unique_id)
    if missing := [key for key in flat if key not in index.state_dict_metadata]:
        raise KeyError(f"The checkpoint {folder!r} lacks {missing}.")
    file_of = {(place.tensor_key, tuple(place.global_offset)): name for place, name in index.storage_metadata.items()}
    # Everything is read first, so that a bad checkpoint changes nothing.
    parts, reads = {}, collections.defaultdict(list)
    for key, tensor in flat.items():
        offset, own = _own_block(tensor._t)
        parts[key] = torch.empty(own.shape, dtype=own.dtype)
        for block, source, target in _overlaps(
            key, index.state_dict_metadata[key], tensor._t.shape, offset, parts[key]
        ):
            reads[file_of[key, tuple(block.global_offset)]].append((key, block, source, target))
    for name, wanted in reads.items():
        with files.reading(os.path.join(folder, name)) as file:
            saved = checkpoints.read(file, as_arrays=True)
            for key, block, source, target in wanted:
                if getattr(saved.get(key), "shape", None) != tuple(block.local_shape):
                    raise files.BadFile(f"it lacks the block of {key!r} that the index lists")
                if (value := arrays.adopt(saved[key])).dtype != target.dtype:
                    raise errors.invalid_argument(
                        f"{key!r} is {describe(flat[key]._t)}, but was saved as {describe(value)}."
                    )
                target.copy_(value[source])
    for key, tensor in flat.items():
        if isinstance(value := tensor._t, DistributedTensor):
            store(value, parts[key].to(value.device), value.mesh_layout.without(Partial))
        else:
            tensor.set_value(wrap(parts[key]))
