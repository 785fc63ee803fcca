"""Descriptions of attention masks, for `memory_efficient_attention`."""

from __future__ import annotations

import dataclasses
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

from ... import tensor as ops
from ..._core.tensor import Tensor


@dataclasses.dataclass
class SeqLenInfo:
    """Where each of several sequences starts, when they lie end to end."""

    seqstart: Tensor
    max_seqlen: int
    seqstart_py: list[int]

    @classmethod
    def from_seqlens(cls, seqlens: Sequence[int]) -> SeqLenInfo:
        """From the length of each sequence."""
        starts = [0, *itertools.accumulate(seqlens)]
        return cls(ops.to_tensor(starts, "int32"), max(seqlens), starts)

    def intervals(self) -> Iterator[tuple[int, int]]:
        """The start and end of each sequence."""
        return itertools.pairwise(self.seqstart_py)

    def split(self, x: Tensor, batch_sizes: Sequence[int] | None = None) -> list[Tensor]:
        """`x`, which is [1, total length, ...], as batches of these many sequences."""
        sizes = batch_sizes or [1] * (len(self.seqstart_py) - 1)
        bounds = [self.seqstart_py[count] for count in (0, *itertools.accumulate(sizes))]
        parts = ops.split(x, [stop - start for start, stop in itertools.pairwise(bounds)], axis=1)
        return [part.reshape([size, -1, *x.shape[2:]]) for size, part in zip(sizes, parts)]


@dataclasses.dataclass
class PaddedSeqLenInfo(SeqLenInfo):
    """Sequences that each have the same room, and fill the start of it."""

    seqlen: Tensor
    seqlen_py: Sequence[int]

    @classmethod
    def from_seqlens(cls, seqlens: Sequence[int]) -> SeqLenInfo:
        """Refused: the room must be given."""
        raise NotImplementedError(f"Call from_seqlens_padded({list(seqlens)}, padding).")

    @classmethod
    def from_seqlens_padded(cls, seqlens: Sequence[int], padding: int) -> PaddedSeqLenInfo:
        """From the length of each sequence, and the room that each has."""
        if max(seqlens) > padding:
            raise AssertionError(f"A sequence of {max(seqlens)} does not fit a padding of {padding}.")
        rooms = SeqLenInfo.from_seqlens([padding] * len(seqlens))
        return cls(rooms.seqstart, max(seqlens), rooms.seqstart_py, ops.to_tensor(seqlens, "int32"), seqlens)

    def intervals(self) -> Iterator[tuple[int, int]]:
        """The start and end of each sequence, without its padding."""
        return ((start, start + length) for start, length in zip(self.seqstart_py, self.seqlen_py))


def _end_to_end(tensors: Sequence[Tensor]) -> Tensor:
    return ops.concat([x.reshape([1, -1, *x.shape[2:]]) for x in tensors], axis=1)


def _lengths(tensors: Sequence[Tensor]) -> list[int]:
    return [x.shape[1] for x in tensors for _ in range(x.shape[0])]


def _causal(shape: Sequence[int], dtype: Any, offset: int = 0) -> Tensor:
    return ops.triu(ops.full(shape, -math.inf, dtype), 1 + offset)


def _block_diagonal(
    queries: SeqLenInfo, keys: SeqLenInfo, shape: Sequence[int], dtype: Any, offsets: Sequence[int] | None
) -> Tensor:
    """With `offsets`, each block is causal, and its queries see that many keys more."""
    totals = [queries.seqstart_py[-1], keys.seqstart_py[-1]]
    if list(shape[-2:]) != totals:
        raise AssertionError(f"The mask covers {totals} queries and keys, not {list(shape[-2:])}.")
    mask = ops.full(totals, -math.inf, dtype)
    for at, ((top, bottom), (left, right)) in enumerate(zip(queries.intervals(), keys.intervals())):
        mask[top:bottom, left:right] = _causal([bottom - top, right - left], dtype, offsets[at]) if offsets else 0
    return mask.expand(shape)


class LowerTriangularMask:
    """A query sees the keys up to its own position."""

    def materialize(self, shape: Sequence[int], dtype: Any = "float32") -> Tensor:
        """The mask as a tensor to add to the scores."""
        return _causal(shape, dtype)

    def add_bias(self, bias: Tensor) -> LowerTriangularMaskWithTensorBias:
        """This mask plus a tensor."""
        return LowerTriangularMaskWithTensorBias(bias)


class LowerTriangularMaskWithTensorBias(LowerTriangularMask):
    """A causal mask plus a tensor."""

    def __init__(self, bias: Tensor) -> None:
        self._bias = bias

    def materialize(self, shape: Sequence[int], dtype: Any = "float32") -> Tensor:
        """The mask as a tensor to add to the scores."""
        return ops.add(super().materialize(shape, dtype), self._bias)


@dataclasses.dataclass
class BlockDiagonalMask:
    """Several sequences lie end to end, and a query sees the keys of its own."""

    q_seqinfo: SeqLenInfo
    k_seqinfo: SeqLenInfo
    _batch_sizes: Sequence[int] | None = None

    @classmethod
    def from_seqlens(cls, q_seqlen: Sequence[int], kv_seqlen: Sequence[int] | None = None) -> BlockDiagonalMask:
        """From the lengths of the queries' sequences, and of the keys' if they differ."""
        if kv_seqlen is not None and len(kv_seqlen) != len(q_seqlen):
            raise AssertionError(f"There are {len(q_seqlen)} sequences of queries, but {len(kv_seqlen)} of keys.")
        return cls(SeqLenInfo.from_seqlens(q_seqlen), SeqLenInfo.from_seqlens(kv_seqlen or q_seqlen))

    @classmethod
    def from_tensor_list(cls, tensors: Sequence[Tensor]) -> tuple[BlockDiagonalMask, Tensor]:
        """The mask for batches [batch, length, ...] of different lengths, and those batches end to end."""
        return cls.from_tensor_lists_qkv(tensors, tensors)[:2]

    @classmethod
    def from_tensor_lists_qkv(
        cls, tensors_q: Sequence[Tensor], tensors_k: Sequence[Tensor], tensors_v: Sequence[Tensor] | None = None
    ) -> tuple[BlockDiagonalMask, Tensor, Tensor, Tensor | None]:
        """`from_tensor_list` for queries, keys and values."""
        mask = cls.from_seqlens(_lengths(tensors_q), _lengths(tensors_k))
        mask._batch_sizes = [x.shape[0] for x in tensors_q]
        return mask, _end_to_end(tensors_q), _end_to_end(tensors_k), _end_to_end(tensors_v) if tensors_v else None

    def materialize(self, shape: Sequence[int], dtype: Any = "float32") -> Tensor:
        """The mask as a tensor to add to the scores."""
        return _block_diagonal(self.q_seqinfo, self.k_seqinfo, shape, dtype, None)

    def split_queries(self, tensor: Tensor) -> list[Tensor]:
        """The batches that a tensor laid out like the queries is made of."""
        return self.q_seqinfo.split(tensor, self._batch_sizes)

    def split_kv(self, tensor: Tensor) -> list[Tensor]:
        """The batches that a tensor laid out like the keys is made of."""
        return self.k_seqinfo.split(tensor, self._batch_sizes)

    split = split_queries

    def make_causal(self) -> BlockDiagonalCausalMask:
        """The same sequences, each with a causal mask."""
        return BlockDiagonalCausalMask(self.q_seqinfo, self.k_seqinfo, self._batch_sizes)


class BlockDiagonalCausalMask(BlockDiagonalMask):
    """A query sees the keys of its own sequence, up to its own position."""

    def materialize(self, shape: Sequence[int], dtype: Any = "float32") -> Tensor:
        """The mask as a tensor to add to the scores."""
        return _block_diagonal(self.q_seqinfo, self.k_seqinfo, shape, dtype, [0] * len(self.q_seqinfo.seqstart_py))


@dataclasses.dataclass
class BlockDiagonalCausalWithOffsetPaddedKeysMask:
    """For a cache of keys: each sequence's lie in equal room, and its queries come `causal_diagonal` places later."""

    q_seqinfo: SeqLenInfo
    k_seqinfo: PaddedSeqLenInfo
    causal_diagonal: Tensor | None = None

    @classmethod
    def from_seqlens(
        cls, q_seqlen: Sequence[int], kv_padding: int, kv_seqlen: Sequence[int], causal_diagonal: Tensor | None = None
    ) -> BlockDiagonalCausalWithOffsetPaddedKeysMask:
        """From the lengths of the queries' sequences, and the room and lengths of the keys'."""
        if len(kv_seqlen) != len(q_seqlen):
            raise AssertionError(f"There are {len(q_seqlen)} sequences of queries, but {len(kv_seqlen)} of keys.")
        keys = PaddedSeqLenInfo.from_seqlens_padded(kv_seqlen, kv_padding)
        return cls(SeqLenInfo.from_seqlens(q_seqlen), keys, causal_diagonal)

    def materialize(self, shape: Sequence[int], dtype: Any = "float32") -> Tensor:
        """The mask as a tensor to add to the scores."""
        offsets = [0] * len(self.k_seqinfo.seqlen_py) if self.causal_diagonal is None else self.causal_diagonal.tolist()
        return _block_diagonal(self.q_seqinfo, self.k_seqinfo, shape, dtype, offsets)
