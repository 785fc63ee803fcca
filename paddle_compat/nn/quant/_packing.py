"""The order in which Paddle stores quantized weights. It suits its GPU kernels, and saved weights are in it."""

from __future__ import annotations

import torch
from torch import Tensor

from ..._core import errors

_VOLTA = 70


def _tiling(rows: int, columns: int, bits: int, arch: int) -> tuple[list[int], list[int]]:
    """Axes that a [rows, columns] weight is split into, and their order in memory."""
    lanes = 16 // bits
    if rows % 64 or columns % 16:
        raise errors.invalid_argument(
            f"A quantized weight has a multiple of 64 rows and of 16 columns, but this one is [{rows}, {columns}]."
        )
    if arch == _VOLTA:
        return [rows, columns // (2 * lanes), lanes, 2], [0, 1, 3, 2]
    return [rows // 64, 8 // lanes, lanes, 8, columns // lanes, lanes], [4, 0, 5, 1, 3, 2]


def pack(levels: Tensor, bits: int, arch: int) -> Tensor:
    """Whole numbers [rows, columns] as int8 [columns * bits / 8, rows]. Each is stored with an offset, unsigned."""
    rows, columns = levels.shape
    sizes, order = _tiling(rows, columns, bits, arch)
    stored = (levels + 2 ** (bits - 1)).to(torch.uint8).reshape(sizes).permute(order).flatten()
    if bits == 4:
        stored = stored[::2] | stored[1::2] << 4
    return stored.view(torch.int8).view(-1, rows)


def unpack(packed: Tensor, bits: int, arch: int) -> Tensor:
    """The inverse of `pack`, as float32."""
    rows, columns = packed.shape[1], packed.shape[0] * 8 // bits
    sizes, order = _tiling(rows, columns, bits, arch)
    stored = packed.view(torch.uint8)
    if bits == 4:
        stored = torch.stack([stored & 15, stored >> 4], -1)
    tiles = stored.reshape([sizes[axis] for axis in order]).movedim(list(range(len(order))), order)
    return tiles.reshape(rows, columns).float() - 2 ** (bits - 1)
