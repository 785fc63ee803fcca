"""Nests: lists, tuples and dicts inside one another. A dict's values count in the order of its sorted keys."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator, Sequence
from typing import Any

__all__ = [
    "assert_same_structure", "convert_to_list", "flatten", "is_sequence", "map_structure", "pack_sequence_as",
    "to_sequence",
]  # fmt: skip


def is_sequence(seq: Any) -> bool:
    """Whether a value is a nest rather than a leaf. A string is a leaf."""
    return isinstance(seq, (dict, Sequence)) and not isinstance(seq, str)


def to_sequence(nest: Any) -> Any:
    """A nest as it is, and a leaf in a list."""
    return nest if is_sequence(nest) else [nest]


def _children(nest: Any) -> Sequence[Any]:
    return [nest[key] for key in sorted(nest)] if isinstance(nest, dict) else nest


def flatten(nest: Any) -> list[Any]:
    """The leaves, in order."""
    return [leaf for child in _children(nest) for leaf in flatten(child)] if is_sequence(nest) else [nest]


def _rebuild(nest: Any, leaves: Iterator[Any]) -> Any:
    if not is_sequence(nest):
        return next(leaves)
    children = [_rebuild(child, leaves) for child in _children(nest)]
    if isinstance(nest, dict):
        rebuilt = copy.copy(nest)  # Keeps the type and the order of the keys.
        for key, child in zip(sorted(nest), children):
            rebuilt[key] = child
        return rebuilt
    return nest._make(children) if hasattr(nest, "_make") else type(nest)(children)


def pack_sequence_as(structure: Any, flat_sequence: Sequence[Any]) -> Any:
    """A nest like `structure` with other leaves: the inverse of `flatten`."""
    if not is_sequence(flat_sequence):
        raise TypeError(f"flat_sequence must be a sequence, but received {type(flat_sequence).__name__}")
    if (count := len(flatten(structure))) != len(flat_sequence):
        raise ValueError(f"The structure has {count} leaves, but flat_sequence has {len(flat_sequence)} elements.")
    return _rebuild(structure, iter(flat_sequence))


def map_structure(func: Callable[..., Any], *structure: Any) -> Any:
    """A nest like the first, of `func` applied to the corresponding leaves of all."""
    return pack_sequence_as(structure[0], [func(*leaves) for leaves in zip(*map(flatten, structure))])


def assert_same_structure(
    nest1: Any, nest2: Any, check_types: bool = True, skip_if: Callable[[Any], bool] | None = None
) -> None:
    """Raise unless two nests differ only in their leaves. Parts for which `skip_if` holds match anything."""
    if skip_if is not None and (skip_if(nest1) or skip_if(nest2)):
        return
    if not (is_sequence(nest1) or is_sequence(nest2)):
        return
    if is_sequence(nest1) != is_sequence(nest2) or len(nest1) != len(nest2):
        raise ValueError(f"The structures are not nested alike: {nest1} and {nest2}")
    if check_types and type(nest1) is not type(nest2):
        raise TypeError(f"The structures have different types: {type(nest1)} and {type(nest2)}")
    if check_types and isinstance(nest1, dict) and nest1.keys() != nest2.keys():
        raise ValueError(f"The dicts have different keys: {set(nest1)} and {set(nest2)}")
    for first, second in zip(_children(nest1), _children(nest2)):
        assert_same_structure(first, second, check_types, skip_if)


def convert_to_list(value: Any, n: int, name: str, dtype: type = int) -> list[Any]:
    """A list of `n` numbers, from one number or a sequence of `n`. `name` is the argument's, for the message."""
    if isinstance(value, dtype):
        return [value] * n
    try:
        values = list(value)
        for item in values:
            dtype(item)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be one {dtype.__name__} or a list of them, but received {value}") from error
    if len(values) != n:
        raise ValueError(f"{name} must have {n} elements, but received {value}")
    return values
