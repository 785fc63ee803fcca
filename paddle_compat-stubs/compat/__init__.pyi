# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Iterable, Sequence
from .._types import IntLike, FloatLike
from .. import disable_compat as _disable_compat
from .. import enable_compat as _enable_compat

class MedianRetType(_b.tuple):
    ...
    indices: Any
    values: Any
class MinMaxRetType(_b.tuple):
    ...
    indices: Any
    values: Any
class SlogdetResult(_b.tuple):
    ...
    logabsdet: Any
    sign: Any
class SortRetType(_b.tuple):
    ...
    indices: Any
    values: Any
from .. import disable_compat as disable_compat
disable_torch_proxy = _disable_compat
from .. import enable_compat as enable_compat
enable_torch_proxy = _enable_compat
def equal(input: Any, other: Any) -> _b.bool: 'Whether two tensors have the same shape and values, whatever their dtypes.'
def floor_division(x: Any, y: Any) -> Any: '`x // y`.'
def get_exception_message(exc: _b.BaseException) -> _b.str: "The exception's text."
def max(input: Any, *args: Any, out: Any = None, **kwargs: Any) -> Any: 'The largest element; with `dim`, those along it and their indices; with `other`, the larger of each pair.'
def median(input: Any, dim: IntLike | None = None, keepdim: _b.bool = False, *, out: Any = None) -> Any: 'The lower of the two middle values. With `dim`, its index too.'
def min(input: Any, *args: Any, out: Any = None, **kwargs: Any) -> Any: 'The least element; with `dim`, those along it and their indices; with `other`, the lesser of each pair.'
def nanmedian(input: Any, dim: IntLike | None = None, keepdim: _b.bool = False, *, out: Any = None) -> Any: 'Like `median`, over the elements that are not NaN. Where all are NaN, the index is 0.'
def round(x: FloatLike, d: IntLike = 0) -> _b.float: 'Round to `d` decimals, with halves going away from zero as in Python 2.'
def seed() -> _b.int: 'Seed every generator with a number that the system draws, and return it.'
def slogdet(x: Any, out: Any = None) -> SlogdetResult: 'The sign of each determinant, and the log of its size.'
def sort(input: Any, dim: IntLike = -1, descending: _b.bool = False, stable: _b.bool = False, out: Any = None) -> SortRetType: 'The sorted values and where they came from. The sort is always stable.'
def split(tensor: Any, split_size_or_sections: IntLike | Sequence[IntLike], dim: IntLike = 0) -> _b.tuple[Any, ...]: 'Parts of one size, of which the last may be shorter, or parts of the given sizes.'
def to_bytes(obj: Any, encoding: _b.str = 'utf-8', inplace: _b.bool = False) -> Any: 'Encode a string, or the strings in a list, set or dict.'
def to_text(obj: Any, encoding: _b.str = 'utf-8', inplace: _b.bool = False) -> Any: 'Decode bytes, or the bytes in a list, set or dict.'
def unique(input: Any, sorted: _b.bool = True, return_inverse: _b.bool = False, return_counts: _b.bool = False, dim: IntLike | None = None) -> Any: 'The distinct elements or slices in ascending order, then as asked: the flat inverse and the counts.'
def use_torch_proxy_guard(*, enable: _b.bool = True, scope: _b.str | Iterable[_b.str] | None = None, silent: _b.bool = False) -> Any: 'With `enable=False`, a block that uses the real torch. Otherwise refuses, like `enable_compat`.'
from . import nn as nn
