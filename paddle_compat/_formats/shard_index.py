"""The `N.metadata` of a distributed checkpoint: which file holds which block of each tensor."""

from __future__ import annotations

import dataclasses

# Where Paddle 3.3 has these classes, and where earlier releases had them.
MODULES = ("paddle.distributed.flex_checkpoint.dcp.metadata", "paddle.distributed.checkpoint.metadata")


@dataclasses.dataclass
class LocalTensorMetadata:
    """One block of a tensor."""

    global_offset: tuple[int, ...]
    local_shape: tuple[int, ...]
    dtype: str | None = None
    global_shape: tuple[int, ...] | None = None
    is_flattened: bool = False
    flattened_range: tuple[int, int] | None = None


@dataclasses.dataclass(frozen=True)
class LocalTensorIndex:
    """The key under which a block's file is listed."""

    tensor_key: str
    global_offset: tuple[int, ...]
    is_flattened: bool = False
    flattened_range: tuple[int, int] | None = None
    replica_id: int | None = None
    local_shape: tuple[int, ...] | None = None


@dataclasses.dataclass
class Metadata:
    """Each tensor's blocks, each block's file, and each tensor's path in the nested state dict."""

    state_dict_metadata: dict[str, list[LocalTensorMetadata]] = dataclasses.field(default_factory=dict)
    storage_metadata: dict[LocalTensorIndex, str] = dataclasses.field(default_factory=dict)
    flat_mapping: dict[str, tuple[str, ...]] = dataclasses.field(default_factory=dict)


CLASSES = {kind.__name__: kind for kind in (LocalTensorMetadata, LocalTensorIndex, Metadata)}
