"""The draws of real Paddle's CPU kernels, which are those of GCC's C++ library, rounding included.

They are made in NumPy, because torch has no arithmetic on uint64.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ..._core import era
from ..._core.twister import Twister, Words

Array = np.ndarray[Any, Any]
Float = type[np.floating[Any]]

_CHUNK = 2**14  # What stays in the processor's cache.
_HALF_WORD, _LOW_HALF = np.uint64(32), np.uint64(2**32 - 1)


def _unit(words: Words, kind: Float) -> Array:
    """Floats in [0, 1), although the largest words round up to 2**64."""
    return np.minimum(words.astype(kind) * kind(2.0**-64), np.nextafter(kind(1), kind(0)))


def _accepted(engine: Twister, out: Array, width: int, attempt: Callable[[Words], tuple[Array, Array]]) -> Array:
    """Fill the rows of `out`. `attempt` makes a row from each `width` words, and says which rows are good."""
    done = 0
    while done < len(out):
        wanted = len(out) - done
        rows, is_good = attempt(engine.peek(min(wanted + wanted // 3 + 4, _CHUNK) * width))
        good = np.flatnonzero(is_good)[:wanted]
        out[done : done + len(good)] = rows[good]
        done += len(good)
        engine.skip(width * (int(good[-1]) + 1 if done == len(out) else len(rows)))
    return out


def uniform(engine: Twister, count: int, kind: Float, low: float, high: float) -> Array:
    """One word for each number."""
    out = np.empty(count, kind)
    for start in range(0, count, _CHUNK):
        out[start : start + _CHUNK] = _unit(engine.take(min(_CHUNK, count - start)), kind)
    out *= kind(high) - kind(low)
    out += kind(low)
    return out


def normal(engine: Twister, count: int, kind: Float, mean: float, std: float) -> Array:
    """Marsaglia's polar method. It makes pairs, and the spare of an odd count is lost."""

    def attempt(words: Words) -> tuple[Array, Array]:
        points = (2 * _unit(words, kind) - 1).reshape(-1, 2)
        square = points[:, 0] * points[:, 0] + points[:, 1] * points[:, 1]
        with np.errstate(all="ignore"):  # NumPy's float32 logarithm is less exact than C's.
            stretch = np.sqrt(-2 * np.log(square, dtype=np.float64).astype(kind) / square)
        return points[:, ::-1] * stretch[:, None], (square <= 1) & (square != 0)

    out = _accepted(engine, np.empty(((count + 1) // 2, 2), kind), 2, attempt).reshape(-1)[:count]
    out *= kind(std)
    out += kind(mean)
    return out


def _below(words: Words, bounds: Words) -> tuple[Words, Array]:
    """A whole number below its bound from each word, and whether that word gives every number the same chance."""
    if era.RANDOM_INTEGERS_DIVIDE:
        step = np.uint64(2**64 - 1) // bounds
        return words // step, words < step * bounds
    # Lemire's method: the high half of a 128-bit product.
    (a, b), (c, d) = ((part >> _HALF_WORD, part & _LOW_HALF) for part in (words, bounds))
    middle = a * d + (b * d >> _HALF_WORD)
    high = a * c + (middle >> _HALF_WORD) + ((middle & _LOW_HALF) + b * c >> _HALF_WORD)
    return high, words * bounds >= -bounds % bounds


def integers(engine: Twister, count: int, low: int, high: int) -> Array:
    """Whole numbers in [low, high), as int64."""
    bound = np.array([high - low], np.uint64)
    offsets = _accepted(engine, np.empty(count, np.uint64), 1, lambda words: _below(words, bound))
    return (offsets + np.uint64(low % 2**64)).view(np.int64)


def _each_below(engine: Twister, bounds: Words) -> Words:
    out, done = np.empty_like(bounds), 0
    while done < len(bounds):
        part = bounds[done : done + _CHUNK]
        values, is_good = _below(engine.peek(len(part)), part)
        good = len(part) if is_good.all() else int(is_good.argmin())
        out[done : done + good] = values[:good]
        engine.skip(min(good + 1, len(part)))
        done += good
    return out


def permutation(engine: Twister, count: int) -> Array:
    """`std::shuffle` of 0, 1, 2...: each position in turn is swapped with one up to it, and one draw serves two."""
    partner = np.zeros(count, np.int64)
    first = 2 - count % 2
    if count and first == 2:
        partner[1] = _each_below(engine, np.array([2], np.uint64))[0]
    choices = np.arange(first + 1, count, 2, dtype=np.uint64)
    both = _each_below(engine, choices * (choices + np.uint64(1)))
    partner[first::2], partner[first + 1 :: 2] = np.divmod(both, choices + np.uint64(1))
    return _after_swaps(partner)


def _after_swaps(partner: Array) -> Array:
    """The order after swapping each position i with `partner[i] <= i` in turn, without a loop over them."""
    positions = np.arange(len(partner))
    steps = np.argsort(partner, kind="stable")
    visited = partner[steps]
    is_last = np.ones(len(partner), bool)
    is_last[:-1] = visited[1:] != visited[:-1]
    # Step i leaves i at its partner, and takes what the step before it left there. The first step to come to a
    # position takes what that position got in its own step.
    got, source = np.full(len(partner), -1), partner.copy()
    later = steps[1:][~is_last[:-1]]
    got[later], source[later] = steps[:-1][~is_last[:-1]], later
    got[partner == positions] = positions[partner == positions]
    while not np.array_equal(further := source[source], source):
        source = further
    order = got[source]
    order[visited[is_last]] = steps[is_last]
    return order
