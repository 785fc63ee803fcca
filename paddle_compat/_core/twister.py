"""C++'s `std::mt19937_64`, the engine of Paddle's CPU generator. Neither torch nor NumPy has it."""

from __future__ import annotations

from typing import Any

import numpy as np

Words = np.ndarray[Any, np.dtype[np.uint64]]

_SIZE, _HALF = 312, 156
_LOW_31 = np.uint64(2**31 - 1)
_HIGH_33, _ONE, _MATRIX = ~_LOW_31, np.uint64(1), np.uint64(0xB5026F5AA96619E9)


def _seed_sequence(seed: int) -> Words:
    """The state that `std::seed_seq{seed}` gives. It keeps the low 32 bits of the seed."""
    count, mask = 2 * _SIZE, 2**32 - 1
    near, far = 306, 317
    words = [0x8B8B8B8B] * count
    for k in range(count):
        mixed = words[k] ^ words[(k + near) % count] ^ words[k - 1]
        first = 1664525 * (mixed ^ mixed >> 27) & mask
        second = first + k + (1 if k == 0 else seed if k == 1 else 0) & mask
        words[(k + near) % count] = words[(k + near) % count] + first & mask
        words[(k + far) % count] = words[(k + far) % count] + second & mask
        words[k] = second
    for k in range(count):
        mixed = words[k] + words[(k + near) % count] + words[k - 1] & mask
        first = 1566083941 * (mixed ^ mixed >> 27) & mask
        words[k] = second = first - k & mask
        words[(k + near) % count] ^= first
        words[(k + far) % count] ^= second
    return np.array(words, "<u4").view("<u8")


def _tempered(words: Words) -> Words:
    words = words ^ (words >> np.uint64(29) & np.uint64(0x5555555555555555))
    words ^= words << np.uint64(17) & np.uint64(0x71D67FFFEDA60000)
    words ^= words << np.uint64(37) & np.uint64(0xFFF7EEE000000000)
    words ^= words >> np.uint64(43)
    return words


class Twister:
    """A stream of 64-bit words that can be read ahead, for methods that reject some of them."""

    def __init__(self, state: Words, position: int = _SIZE) -> None:
        # Whole blocks of state, the current one first. They are never written to once they are here.
        self._words, self._position = state, position

    @classmethod
    def from_sequence(cls, seed: int) -> Twister:
        """As `paddle.seed` seeds the shared engine."""
        return cls(_seed_sequence(seed))

    @classmethod
    def from_number(cls, seed: int) -> Twister:
        """As an op seeds an engine of its own."""
        words = [seed % 2**64]
        for k in range(1, _SIZE):
            words.append((6364136223846793005 * (words[-1] ^ words[-1] >> 62) + k) % 2**64)
        return cls(np.array(words, np.uint64))

    @classmethod
    def from_text(cls, text: bytes) -> Twister:
        """From the form in which C++ prints an engine, which is what Paddle saves."""
        *words, position = map(int, text.split())
        if len(words) != _SIZE or position > _SIZE or max(words) >= 2**64:
            raise ValueError(f"A random state must have {_SIZE} words of 64 bits and a position among them.")
        return cls(np.array(words, np.uint64), position)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Twister):
            return NotImplemented
        return self._position == other._position and np.array_equal(self._words[:_SIZE], other._words[:_SIZE])

    def text(self) -> bytes:
        """The form in which C++ prints an engine."""
        return " ".join(map(str, [*self._words[:_SIZE].tolist(), self._position])).encode()

    def peek(self, count: int) -> Words:
        """The next words, which stay in the stream."""
        known, end = len(self._words), self._position + count
        if end > known:
            words = np.empty(-(-end // _SIZE) * _SIZE, np.uint64)
            words[:known] = self._words
            # A word depends on those 312, 311 and 156 before it, so a step can make 311 words, in two halves.
            for start in range(known, len(words), _SIZE - 1):
                new = words[start : start + _SIZE - 1]
                old = words[start - _SIZE : start - _SIZE + len(new) + 1]
                joined = old[:-1] & _HIGH_33 | old[1:] & _LOW_31
                np.bitwise_xor(joined >> _ONE, (joined & _ONE) * _MATRIX, new)
                first, second = new[:_HALF], new[_HALF:]
                first ^= words[start - _HALF : start - _HALF + len(first)]
                second ^= first[: len(second)]
            self._words = words
        return _tempered(self._words[self._position : end])

    def skip(self, count: int) -> None:
        """Pass words that `peek` has shown."""
        used = max(self._position + count - 1, 0) // _SIZE * _SIZE
        self._words, self._position = self._words[used:], self._position + count - used

    def take(self, count: int) -> Words:
        """The next words."""
        words = self.peek(count)
        self.skip(count)
        return words
