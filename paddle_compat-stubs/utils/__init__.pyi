# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Callable, Sequence
from .._types import IntLike

class Ploter:
    'One curve for each title. Drawing needs Matplotlib, and is left out if `DISABLE_PLOT` is set to True.'
    def __init__(self, *args: _b.str) -> None: ...
    def append(self, title: _b.str, step: Any, value: Any) -> None: 'Add a point to the curve with this title.'
    def plot(self, path: Any = None) -> None: 'Draw into an image file, or without a path in the notebook, over the last drawing.'
    def reset(self) -> None: 'Drop the points of every curve.'
def assert_same_structure(nest1: Any, nest2: Any, check_types: _b.bool = True, skip_if: Callable[[Any], _b.bool] | None = None) -> None: 'Raise unless two nests differ only in their leaves. Parts for which `skip_if` holds match anything.'
def convert_to_list(value: Any, n: IntLike, name: _b.str, dtype: Any = ...) -> _b.list[Any]: "A list of `n` numbers, from one number or a sequence of `n`. `name` is the argument's, for the message."
def deprecated(update_to: _b.str = '', since: _b.str = '', reason: _b.str = '', level: IntLike = 0) -> Callable[[Callable[..., Any]], Callable[..., Any]]: "Note in a function's docstring that it is going away. At `level` 1 a call also warns, and at 2 it raises. The warning starts with the Paddle release `since`."
def flatten(nest: Any) -> _b.list[Any]: 'The leaves, in order.'
def is_sequence(seq: Any) -> _b.bool: 'Whether a value is a nest rather than a leaf. A string is a leaf.'
def map_structure(func: Callable[..., Any], *structure: Any) -> Any: 'A nest like the first, of `func` applied to the corresponding leaves of all.'
def pack_sequence_as(structure: Any, flat_sequence: Sequence[Any]) -> Any: 'A nest like `structure` with other leaves: the inverse of `flatten`.'
def require_version(min_version: _b.str, max_version: _b.str | None = None) -> None: 'Raise unless the Paddle release that we behave as is in the range, both ends included.'
def run_check() -> None: 'Compute a product and its gradient on the device in use, and print the outcome.'
def to_sequence(nest: Any) -> Any: 'A nest as it is, and a leaf in a list.'
def try_import(module_name: _b.str, err_msg: _b.str | None = None) -> Any: 'Import an optional dependency, or say how to install it.'
from . import cpp_extension as cpp_extension
from . import dlpack as dlpack
from . import download as download
from . import unique_name as unique_name
environments: Any
gast: Any
install_check: Any
layers_utils: Any
lazy_import: Any
plot: Any
profiler: Any
