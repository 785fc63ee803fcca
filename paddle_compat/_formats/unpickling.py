"""Reads a pickle without running code from it, and without believing the sizes that it claims."""

from __future__ import annotations

import os
import pickle
import types
from collections.abc import Callable, Collection, Iterable
from typing import IO, Any, ClassVar

import numpy as np

from .files import BadFile, remaining
from .pickled_types import ALLOWED, Blank, SavedDType, find_enum

TRUST_VARIABLE = "PADDLE_COMPAT_TRUST"
# Python hashes and frees nested tuples with no check of the depth, so a deep one would crash it.
MAX_NESTING = 500

_CONTAINERS = (bytes, bytearray, str, list, tuple, dict, set, frozenset)


class _Memo(dict[int, Any]):
    def __getitem__(self, key: int) -> Any:
        value = super().__getitem__(key)
        if type(value) is Blank and value.made is None:
            raise BadFile("it is damaged: an array is used before it has data")
        return value.made if type(value) is Blank else value


class _Unpickler(pickle._Unpickler):
    """Python's own unpickler. The compiled one allocates whatever a length or a memo's index asks for."""

    stack: list[Any]
    memo: Any
    read: Callable[[int], bytes]
    _plain: ClassVar[dict[int, Any]] = pickle._Unpickler.dispatch

    def __init__(self, file: IO[bytes], trusted: Collection[str]) -> None:
        self._file, self._size, self._trusted = file, remaining(file), trusted
        bounded = types.SimpleNamespace(read=self._read_bounded, readline=file.readline)
        super().__init__(bounded, encoding="latin1")  # For the strings and arrays of Python 2.
        self.memo = _Memo()
        # A pickle can refer to one value many times. This is how much copying it may ask for.
        self._most = self._allowance = 4 * self._size + 2**22
        # The depth and the count of items of each nested tuple, by id, and the tuple so that the id stays its own.
        self._nested: dict[int, tuple[int, int, Any]] = {}
        self._blanks = 0
        self._dtypes: list[SavedDType] = []

    def _read_bounded(self, count: int) -> bytes:
        data = self._file.read(count) if count <= self._size else b""
        while len(data) < count <= self._size and (more := self._file.read(count - len(data))):
            data += more  # A file without a buffer gives 2 GB at most.
        if len(data) < count:
            raise BadFile("it is cut short, damaged or not a pickle")
        return data

    def find_class(self, module: str, name: str) -> Any:
        if name in ALLOWED.get(module, ()):
            return ALLOWED[module][name]
        if f"{module}.{name}" in self._trusted:
            return super().find_class(module, name)
        raise BadFile(
            f"it names {module[:100]}.{name[:100]}, which could run code. If you trust the file, add that name to the "
            f"comma-separated environment variable {TRUST_VARIABLE}, or to paddle.load(..., trust=[...])"
        )

    def _charge(self, arguments: Any) -> None:
        for one in arguments if isinstance(arguments, tuple) else [arguments]:
            self._allowance -= len(one) if isinstance(one, _CONTAINERS) or (type(one) is np.ndarray and one.ndim) else 1
        if self._allowance < 0:
            raise BadFile("it would unpack to many times its own size")

    def _check_nesting(self) -> None:
        value = self.stack[-1]
        inner = [self._nested.get(id(one)) or (1, len(held), one) for one in _items(value) if (held := _items(one))]
        if inner:
            depth, count = 1 + max(one[0] for one in inner), len(_items(value)) + sum(one[1] for one in inner)
            if depth > MAX_NESTING or count > self._most:
                raise BadFile(f"it nests tuples more than {MAX_NESTING} deep, or to many times its own size")
            self._nested[id(value)] = depth, count, value

    def _tuple(self, code: int) -> None:
        self._plain[code](self)
        self._check_nesting()

    def _call(self, code: int) -> None:
        arguments = self.stack[-2 if code == pickle.NEWOBJ_EX[0] else -1]
        if type(arguments) is not tuple:
            raise BadFile("it is damaged: the arguments of a call are no tuple")
        self._charge(arguments)
        self._tuple(code)
        self._blanks += type(self.stack[-1]) is Blank

    def _build(self, code: int) -> None:
        target, state = self.stack[-2:]
        self._charge(state)
        if type(target) is Blank:
            target.made = target.make(*state)
            self.stack[-2:] = [target.made]
            self._blanks -= 1
            self._check_nesting()
        elif isinstance(target, (type, types.FunctionType, np.dtype, np.generic)) or type(target) is np.ndarray:
            raise BadFile("it would change a class, a function or a finished array")
        else:
            self._plain[code](self)
            self._dtypes += [target] if type(target) is SavedDType else []

    def _bytearray(self, code: int) -> None:
        self.stack.append(bytearray(self.read(int.from_bytes(self.read(8), "little"))))

    def _refuse(self, code: int) -> None:
        raise BadFile("it is damaged or not a pickle, or holds instances of Python 2's old classes")

    def load(self) -> Any:
        result = super().load()
        if self._blanks:
            raise BadFile("it is damaged: an array has no data")
        # Python's pickler, which Paddle uses, puts each class in the memo. Ours leaves this one out.
        find_enum(self._dtypes, is_by_paddle=any(value is SavedDType for value in self.memo.values()))
        return result


def _items(value: Any) -> Any:
    """What a tuple, a slice or an array of objects holds."""
    if type(value) is np.ndarray:
        return list(value.flat) if value.dtype.kind == "O" else ()
    return value if isinstance(value, tuple) else (value.start, value.stop, value.step) if type(value) is slice else ()


def _handled(handler: Callable[[Any, int], None], *codes: bytes) -> Iterable[tuple[int, Any]]:
    return ((code[0], lambda self, number=code[0]: handler(self, number)) for code in codes)


_Unpickler.dispatch = dict(
    [
        *_Unpickler._plain.items(),
        *_handled(_Unpickler._tuple, pickle.TUPLE, pickle.TUPLE1, pickle.TUPLE2, pickle.TUPLE3),
        *_handled(_Unpickler._call, pickle.REDUCE, pickle.NEWOBJ, pickle.NEWOBJ_EX),
        *_handled(_Unpickler._build, pickle.BUILD),
        *_handled(_Unpickler._bytearray, pickle.BYTEARRAY8),
        *_handled(_Unpickler._refuse, pickle.DUP, pickle.INST, pickle.OBJ, pickle.EXT1, pickle.EXT2, pickle.EXT4),
    ]
)


def load(file: IO[bytes], trust: Collection[str] = ()) -> Any:
    """The next object in the file."""
    trusted = {
        *([trust] if isinstance(trust, str) else trust),
        *os.environ.get(TRUST_VARIABLE, "").replace(",", " ").split(),
    }
    try:
        return _Unpickler(file, trusted).load()
    except (BadFile, OSError, MemoryError):
        raise
    except Exception as error:  # A damaged pickle can fail in any way.
        raise BadFile(f"it is cut short, damaged or not a pickle ({type(error).__name__}: {error})") from error
