"""The two layouts of `paddle.save`'s pickles.

A state dict is flat: bare arrays, and a table of the tensors' names. In any other object a tensor is (name, array).
"""

from __future__ import annotations

import math
import pickle
from collections.abc import Callable, Collection
from typing import IO, Any

import numpy as np

from .._core import arrays, place
from .._core.dtype import DataType, VarType, name_of
from .._core.size import ElementCount, Size
from .._core.tensor import Tensor, wrap
from .._ir.scope import DenseTensor
from .._ir.variable import Variable
from .._ops.creation.generator import GeneratorState
from ..nn import Layer
from . import shard_index, unpickling
from .files import BadFile
from .pickled_types import SavedDType

NAME_TABLE = "StructuredToParameterName@@"
_PARTS_TABLE = "UnpackBigParamInfor@@"
_PART_BYTES = 2**30 - 1  # Protocols 2 and 3 cannot hold 4 GB in one piece.
_TENSORS = (Tensor, DenseTensor, Variable)

# By the names that every Paddle and NumPy knows.
_GLOBALS = {
    id(np.empty(0).__reduce__()[0]): b"numpy.core.multiarray\n_reconstruct",
    id(np.float64(0).__reduce__()[0]): b"numpy.core.multiarray\nscalar",
    id(GeneratorState): b"paddle.base.libpaddle\nGeneratorState",
    **{id(kind): f"{shard_index.MODULES[0]}\n{name}".encode() for name, kind in shard_index.CLASSES.items()},
}


def array_of(tensor: Tensor | DenseTensor | Variable) -> np.ndarray:
    """The values to save, without a copy where NumPy can share them."""
    tensor = tensor.get_value() if isinstance(tensor, Variable) else tensor
    return arrays.shared_numpy((tensor._held() if isinstance(tensor, DenseTensor) else tensor)._t)


class _Pickler(pickle._Pickler):
    """Python's own pickler, since the compiled one cannot write a global under another name."""

    write: Callable[[bytes], Any]

    def save(self, obj: Any, save_persistent_id: bool = True) -> None:
        if isinstance(obj, Layer):
            raise ValueError("paddle.save cannot save a `paddle.nn.Layer` object: save its state_dict().")
        if id(obj) in _GLOBALS:
            self.write(pickle.GLOBAL + _GLOBALS[id(obj)] + b"\n")
        elif isinstance(obj, (DataType, VarType)):
            self.write(pickle.GLOBAL + b"paddle\ndtype\n")
            self.save((name_of(obj._torch),) if obj._torch else ())  # Paddle ignores the name, and reads the number.
            self.write(pickle.NEWOBJ + pickle.BININT1 + bytes([obj.value]) + pickle.BUILD)
        else:
            super().save(_plain(obj), save_persistent_id)  # type: ignore[misc]

    def memoize(self, obj: Any) -> None:
        # The memo would keep a copy of every array's bytes until the end.
        if not isinstance(obj, (bytes, tuple, np.ndarray)) and not (isinstance(obj, str) and len(obj) > 1024):
            super().memoize(obj)  # type: ignore[misc]


def _plain(obj: Any) -> Any:
    if isinstance(obj, _TENSORS):
        return array_of(obj) if isinstance(obj, DenseTensor) else (obj.name, array_of(obj))
    return list(obj) if isinstance(obj, Size) else int(obj) if isinstance(obj, ElementCount) else obj


def _holds_tensor(value: Any) -> bool:
    if isinstance(value, (dict, list, tuple, set)):
        return any(map(_holds_tensor, value.values() if isinstance(value, dict) else value))
    return isinstance(value, _TENSORS)


def _is_state_dict(obj: Any) -> bool:
    return isinstance(obj, dict) and all(
        isinstance(value, _TENSORS) or (isinstance(value, dict) and not _holds_tensor(value)) for value in obj.values()
    )


def _split_large(flat: dict[str, Any]) -> None:
    for key, array in list(flat.items()):
        if isinstance(array, np.ndarray) and array.nbytes > _PART_BYTES:
            pieces = np.array_split(flat.pop(key).reshape(-1), math.ceil(array.nbytes / _PART_BYTES) + 1)
            parts = {f"{key}@@.{number}": piece for number, piece in enumerate(pieces)}
            flat.update(parts)
            flat.setdefault(_PARTS_TABLE, {})[key] = {"OriginShape": array.shape, "slices": list(parts)}


def write(file: IO[bytes], obj: Any, protocol: int, with_names: bool = True) -> None:
    """Pickle an object in the layout that Paddle would choose for it."""
    if _is_state_dict(obj):
        names = {key: value.name for key, value in obj.items() if isinstance(value, Tensor)}
        is_static = any(isinstance(value, (DenseTensor, Variable)) for value in obj.values())
        obj = {key: array_of(value) if isinstance(value, _TENSORS) else value for key, value in obj.items()}
        if with_names and not is_static:
            obj[NAME_TABLE] = names
        if protocol < 4:
            _split_large(obj)
    _Pickler(file, protocol).dump(obj)


def _is_named_array(value: Any) -> bool:
    return type(value) is tuple and len(value) == 2 and isinstance(value[0], str) and _is_numeric(value[1])


def _is_numeric(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype.kind in "biufc"


def _is_rng_state(value: Any) -> bool:
    """`np.random.get_state()` starts like a named tensor, but is longer."""
    return type(value) is tuple and len(value) == 5 and value[0:1] == ("MT19937",)


def _replace(value: Any, matches: Callable[[Any], bool], change: Callable[[Any], Any], seen: dict[int, Any]) -> Any:
    """Like `nested.replace`, but containers keep their class, and one that is met twice is walked once."""
    if id(value) not in seen:
        result: Any = value
        seen[id(value)] = (value, value)
        if matches(value):
            result = change(value)
        elif isinstance(value, dict):
            value.update({key: _replace(item, matches, change, seen) for key, item in value.items()})
        elif isinstance(value, list):
            value[:] = [_replace(item, matches, change, seen) for item in value]
        elif isinstance(value, tuple) and not _is_rng_state(value):
            result = getattr(value, "_make", tuple)([_replace(item, matches, change, seen) for item in value])
        seen[id(value)] = (value, result)
    return seen[id(value)][1]


def _join_parts(flat: dict[str, Any]) -> None:
    for key, parts in flat.pop(_PARTS_TABLE, {}).items():
        pieces = [flat.pop(part) for part in parts["slices"]]
        if not all(map(_is_numeric, pieces)) or len(set(map(id, pieces))) < len(pieces):
            raise ValueError(f"the parts of {key!r} are not arrays of their own")
        flat[key] = np.concatenate(pieces).reshape(parts["OriginShape"])


def _tensor(array: np.ndarray, name: str | None = None) -> Tensor:
    tensor = wrap(arrays.adopt(array).to(place.default()))
    tensor._name = name or None
    return tensor


def _with_tensors(obj: Any, as_arrays: bool, keep_names: bool) -> Any:
    make = (lambda array, name=None: array) if as_arrays else _tensor
    obj = _replace(obj, lambda value: isinstance(value, SavedDType), SavedDType.resolve, {})
    if isinstance(obj, dict):
        _join_parts(obj)
        if NAME_TABLE in obj:
            for key, name in (obj[NAME_TABLE] if keep_names else obj.pop(NAME_TABLE)).items():
                obj[key] = make(obj[key], name)
            return obj
    named = []

    def from_pair(pair: tuple[str, np.ndarray]) -> Any:
        named.append(pair[0])
        return make(pair[1], pair[0])

    obj = _replace(obj, _is_named_array, from_pair, {})
    # As in Paddle, bare arrays become tensors only in a file that has no named ones.
    return obj if named else _replace(obj, _is_numeric, make, {})


def read(file: IO[bytes], as_arrays: bool = False, keep_names: bool = False, trust: Collection[str] = ()) -> Any:
    """The next pickled object, with its tensors as Tensors or as arrays."""
    obj = unpickling.load(file, trust)
    try:
        return _with_tensors(obj, as_arrays, keep_names)
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError) as error:
        raise BadFile(f"its layout is damaged ({type(error).__name__}: {error})") from error


def read_dict(file: IO[bytes], keep_names: bool = False) -> dict[Any, Any]:
    """The next pickled object, which has to be a dict, with arrays for its tensors."""
    if not isinstance(obj := read(file, as_arrays=True, keep_names=keep_names), dict):
        raise BadFile(f"it holds a {type(obj).__name__}, not a dict of values")
    return obj
