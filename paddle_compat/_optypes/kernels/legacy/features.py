"""Op types that make features of positions and ids."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ...._core import errors
from ...._dispatch import op
from ...._ops import rules
from ...._ops.lod.ragged import Ragged
from ...._ops.lod.recording import lod_op, same_as
from ...op_type import PIR

# The primes of XXH64, as signed integers: torch's int64 wraps around as the algorithm needs.
_P1, _P2, _P3, _P4, _P5 = (
    (prime + 2**63) % 2**64 - 2**63
    for prime in (0x9E3779B185EBCA87, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9, 0x85EBCA77C2B2AE63, 0x27D4EB2F165667C5)
)
_LOW_HALF = 2**32 - 1


def _encoded(x: Tensor, positions: Tensor, alpha: float, beta: float) -> Tensor:
    half = x.shape[-1] // 2
    angles = positions.unsqueeze(1) / 10000 ** torch.linspace(int(half == 1), 1, half, dtype=x.dtype, device=x.device)
    return alpha * x + beta * torch.cat([angles.sin(), angles.cos()], 1)


@op(method=False, shape=rules.same)
def encode_batch_positions(x: Tensor, alpha: float, beta: float) -> Tensor:
    """`add_position_encoding` for [batch, time, width]."""
    return _encoded(x, torch.arange(x.shape[1], device=x.device), alpha, beta)


@lod_op(same_as)
def encode_sequence_positions(x: Ragged, alpha: float, beta: float) -> Ragged:
    """`add_position_encoding` for sequences."""
    return x.holding(_encoded(x.values, x.positions, alpha, beta))


@PIR.kernel()
def add_position_encoding(x: Tensor, alpha: float, beta: float) -> Any:
    """`alpha * x + beta * encoding`, with sines in the first half of the width and cosines in the second."""
    if x.ndim not in (2, 3) or x.shape[-1] % 2:
        raise errors.invalid_argument(f"Expected sequences or a batch of even width, but got {list(x.shape)}.")
    return (encode_batch_positions if x.ndim == 3 else encode_sequence_positions)(x, alpha, beta)


def _shifted(x: Tensor, bits: int) -> Tensor:
    return (x >> bits) & (2 ** (64 - bits) - 1)


def _rotated(x: Tensor, bits: int) -> Tensor:
    return (x << bits) | _shifted(x, 64 - bits)


def _mixed(state: Tensor | int, word: Tensor) -> Tensor:
    return _rotated(state + word * _P2, 31) * _P1


def _xxh64(rows: Tensor, seeds: Tensor) -> Tensor:
    """The XXH64 hash of the bytes of each row of int32 or int64, for each seed."""
    halves = (rows.contiguous().view(torch.int32).long() & _LOW_HALF).split(1, 1)
    words = [low | (high << 32) for low, high in zip(halves[::2], halves[1::2])]
    striped = len(words) - len(words) % 4
    state = seeds + _P5
    if striped:
        lanes = [seeds + _P1 + _P2, seeds + _P2, seeds, seeds - _P1]
        for at, word in enumerate(words[:striped]):
            lanes[at % 4] = _mixed(lanes[at % 4], word)
        state = _rotated(lanes[0], 1) + _rotated(lanes[1], 7) + _rotated(lanes[2], 12) + _rotated(lanes[3], 18)
        for lane in lanes:
            state = (state ^ _mixed(0, lane)) * _P1 + _P4
    state = state + 4 * len(halves)
    for word in words[striped:]:
        state = _rotated(state ^ _mixed(0, word), 27) * _P1 + _P4
    if len(halves) % 2:
        state = _rotated(state ^ (halves[-1] * _P1), 23) * _P2 + _P3
    state = (state ^ _shifted(state, 33)) * _P2
    state = (state ^ _shifted(state, 29)) * _P3
    return state ^ _shifted(state, 32)


@PIR.kernel(ignores="runtime_shape")
@op(method=False, grad=False, shape=rules.signature("n _ -> n f() 1"))
def hash(x: Tensor, mod_by: int, num_hash: int) -> Tensor:
    """`num_hash` hashes below `mod_by` for each row of ids, as [N, num_hash, 1]."""
    if x.ndim != 2 or x.dtype not in (torch.int32, torch.int64):
        raise errors.invalid_argument(f"hash takes a matrix of integers, but received shape {list(x.shape)}.")
    hashes = _xxh64(x, torch.arange(num_hash, device=x.device))
    unsigned = (hashes % mod_by + (hashes < 0) * (2**64 % mod_by)) % mod_by
    return unsigned.to(x.dtype).unsqueeze(2)
