"""Tensor records: the binary form of one tensor. A `.pdiparams` file is such records back to back."""

from __future__ import annotations

import math
import struct
from typing import IO, Any

import torch
from google.protobuf.message import DecodeError

from .._core import dtype as dtypes
from .._core.dtype import VarType
from .._ir.scope import Lod
from .files import BadFile, remaining
from .schema import message

_MAX_RANK = 64
# What a `.json` program calls each dtype.
ELEMENTS = {
    torch.bool: "bool", torch.int8: "i8", torch.uint8: "ui8", torch.int16: "i16", torch.int32: "i32",
    torch.int64: "i64", torch.float16: "f16", torch.bfloat16: "bf16", torch.float32: "f32", torch.float64: "f64",
    torch.complex64: "c64", torch.complex128: "c128", torch.float8_e4m3fn: "f8e4m3fn", torch.float8_e5m2: "f8e5m2",
}  # fmt: skip


def dtype_of(code: int) -> torch.dtype:
    """The dtype that a number of the VarType enum stands for."""
    try:
        return dtypes.to_torch(VarType(code))
    except (ValueError, TypeError):
        raise BadFile(f"{code} is not the number of a dtype") from None


def code_of(kind: torch.dtype) -> int:
    """A dtype's number in the VarType enum."""
    return next(code.value for code in VarType if code._torch is kind)


def _check_left(file: IO[bytes], size: int) -> int:
    if not 0 <= size <= remaining(file):
        raise BadFile(f"it is cut short or damaged: a tensor needs {size} more bytes, and {remaining(file)} are left")
    return size


def _numbers(file: IO[bytes], layout: str) -> tuple[Any, ...]:
    return struct.unpack(layout, file.read(_check_left(file, struct.calcsize(layout))))


def read(file: IO[bytes]) -> tuple[torch.Tensor, Lod]:
    """The next record's tensor, on the CPU, and its sequence offsets."""
    version, levels = _numbers(file, "<IQ")
    if version != 0 or levels > _MAX_RANK:
        raise BadFile("it does not hold tensor records")
    lod = [list(_numbers(file, f"<{_check_left(file, *_numbers(file, '<Q')) // 8}Q")) for _ in range(levels)]
    _, length = _numbers(file, "<Ii")
    try:
        description = message("TensorDesc").FromString(file.read(_check_left(file, length)))
    except DecodeError as error:
        raise BadFile("a tensor's description is damaged") from error
    kind, shape = dtype_of(description.data_type), list(description.dims)
    if len(shape) > _MAX_RANK or min(shape, default=0) < 0 or math.prod(filter(None, shape)) >= 2**59:
        raise BadFile(f"a tensor has the impossible shape {shape[:_MAX_RANK]}")
    data = torch.empty(_check_left(file, math.prod(shape) * kind.itemsize), dtype=torch.uint8, device="cpu")
    unread = data.numpy()
    while unread.size:  # A file without a buffer gives 2 GB at most.
        if not (count := file.readinto(unread)):  # type: ignore[attr-defined]
            raise BadFile("it was cut short while it was being read")
        unread = unread[count:]
    return (data.view(kind).reshape(shape) if data.numel() else torch.empty(shape, dtype=kind, device="cpu")), lod


def write(file: IO[bytes], value: torch.Tensor, lod: Lod | None = None) -> None:
    """Append a tensor's record."""
    file.write(struct.pack("<IQ", 0, len(lod or ())))
    for level in lod or ():
        file.write(struct.pack(f"<Q{len(level)}Q", 8 * len(level), *level))
    description = message("TensorDesc")(data_type=code_of(value.dtype), dims=value.shape).SerializeToString()
    file.write(struct.pack("<Ii", 0, len(description)) + description)
    if value.numel():
        flat = value.detach().resolve_conj().resolve_neg().cpu().contiguous().view(-1)
        file.write(flat.view(torch.uint8).numpy().data)
