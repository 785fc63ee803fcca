"""The calls on Python objects, which travel pickled."""

from __future__ import annotations

from typing import Any

import torch.distributed as c10d

from .._groups import Group
from ._transfer import member_of

__all__ = ["all_gather_object", "broadcast_object_list", "recv_object_list", "scatter_object_list", "send_object_list"]


def all_gather_object(object_list: list[Any], obj: Any, group: Group | None = None) -> None:
    """Append the objects of all workers to each worker's list. Unlike in torch, what the list held stays."""
    if group := member_of(group):
        found = [None] * group.nranks
        c10d.all_gather_object(found, obj, group.process_group)
        object_list += found


def broadcast_object_list(object_list: list[Any], src: int, group: Group | None = None) -> None:
    """Replace the items of each worker's list with those of `src`."""
    if group := member_of(group):
        c10d.broadcast_object_list(object_list, src, group.process_group)


def scatter_object_list(
    out_object_list: list[Any], in_object_list: list[Any] | None = None, src: int = 0, group: Group | None = None
) -> None:
    """Make the n-th object of `src` the only item of the n-th worker's list."""
    if group := member_of(group):
        found = [None]
        c10d.scatter_object_list(found, in_object_list, src, group.process_group)
        out_object_list[:] = found


def send_object_list(
    object_list: list[Any], dst: int | None = None, group: Group | None = None, dst_in_group: int | None = None
) -> None:
    """Send objects to the worker with the rank `dst` in the job, or `dst_in_group` in the group."""
    if group := member_of(group):
        c10d.send_object_list(object_list, _peer(group, dst, dst_in_group), group.process_group)


def recv_object_list(
    object_list: list[Any], src: int | None = None, group: Group | None = None, src_in_group: int | None = None
) -> None:
    """Replace the items of the list with those that `send_object_list` sends."""
    if group := member_of(group):
        c10d.recv_object_list(object_list, _peer(group, src, src_in_group), group.process_group)


def _peer(group: Group, in_job: int | None, in_group: int | None) -> int:
    if in_job is not None and in_group is not None:
        raise ValueError("Give the peer's rank in the job or in the group, but not both.")
    return (in_job or 0) if in_group is None else group.ranks[in_group]
