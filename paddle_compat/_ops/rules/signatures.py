"""A rule from a pattern of named axes, as in NumPy's generalized ufuncs."""

from __future__ import annotations

import collections
from collections.abc import Callable
from typing import Any

from ..._ir.sizes import Outline, Size, Sizes, Unknown, broadcast, equal, follows

__all__ = ["signature"]


def signature(pattern: str) -> Callable[..., list[Sizes]]:
    """For example `"... m k, ... k n -> ... m n"`: the first few tensors, and each result.

    | Word     | Means                                                                            |
    |----------|----------------------------------------------------------------------------------|
    | `name`   | a size, which must be the same wherever it occurs                                |
    | `4`      | that number                                                                      |
    | `...`    | any leading axes, which are broadcast together                                   |
    | `_`      | any size; in a result, one that depends on the data                              |
    | `f(a+b)` | in a result, a size that follows from `a`, `b` and the options, and `f()` from those alone |
    """
    inputs, outputs = ([term.split() for term in side.split(",")] for side in pattern.split("->"))

    def rule(*tensors: Outline, **options: Any) -> list[Sizes]:
        found, batches = collections.defaultdict(list), []
        for term, tensor in zip(inputs, tensors):
            words, sizes = term, tuple(tensor)
            if term[:1] == ["..."]:
                words, count = term[1:], max(len(tensor) - len(term) + 1, 0)
                batches.append(sizes[:count])
                sizes = sizes[count:]
            for word, size in zip(words, sizes, strict=True):
                found[word].append(size)
        named: dict[str, Sizes] = {"...": broadcast(*batches)}
        for word, seen in found.items():
            if word != "_":
                named[word] = (equal(*seen, *([int(word)] if word.isdigit() else [])),)

        def meaning(word: str) -> tuple[Size, ...]:
            if word.startswith("f("):
                return (follows([named[name] for name in word[2:-1].split("+") if name], options),)
            return (Unknown(),) if word == "_" else (int(word),) if word.isdigit() else named[word]

        return [tuple(size for word in term for size in meaning(word)) for term in outputs]

    return rule
