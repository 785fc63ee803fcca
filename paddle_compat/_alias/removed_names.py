"""What old scripts use and Python or its common libraries have since removed. Only the runner restores it."""

from __future__ import annotations

import collections
import ctypes
import functools
import importlib.util
import math
import operator
import os
import sys
import warnings
from collections import abc
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

_ENVIRONMENT_VARIABLE = "PADDLE_COMPAT_OLD_NAMES"

_NUMPY_VALUES = {
    "float": float, "int": int, "bool": bool, "complex": complex, "object": object, "str": str, "long": int,
    "unicode": str, "NINF": -math.inf, "PINF": math.inf, "Inf": math.inf, "Infinity": math.inf, "infty": math.inf,
    "NaN": math.nan, "NAN": math.nan, "PZERO": 0.0, "NZERO": -0.0, "math": math,
    "alen": len, "warnings": warnings,
}  # fmt: skip
_NUMPY_RENAMED = {
    "float_": "float64", "complex_": "complex128", "cfloat": "complex128", "singlecomplex": "complex64",
    "longfloat": "longdouble", "string_": "bytes_", "unicode_": "str_", "bool8": "bool_", "int0": "intp",
    "uint0": "uintp", "product": "prod", "cumproduct": "cumprod", "alltrue": "all", "sometrue": "any",
    "round_": "round", "mat": "asmatrix", "trapz": "trapezoid", "row_stack": "vstack",
    "rank": "ndim", "AxisError": "exceptions.AxisError", "ComplexWarning": "exceptions.ComplexWarning",
    "RankWarning": "exceptions.RankWarning", "VisibleDeprecationWarning": "exceptions.VisibleDeprecationWarning",
}  # fmt: skip
_TEST_CASE_RENAMED = {
    "assertEquals": "assertEqual", "assertNotEquals": "assertNotEqual", "assert_": "assertTrue",
    "assertAlmostEquals": "assertAlmostEqual", "assertNotAlmostEquals": "assertNotAlmostEqual",
    "assertRaisesRegexp": "assertRaisesRegex", "assertRegexpMatches": "assertRegex",
    "assertNotRegexpMatches": "assertNotRegex", "failUnless": "assertTrue", "failIf": "assertFalse",
    "failUnlessEqual": "assertEqual", "failIfEqual": "assertNotEqual", "failUnlessRaises": "assertRaises",
}  # fmt: skip


def _patch_numpy(numpy: ModuleType) -> None:
    # Through __getattr__, so that `from numpy import *` and dir() stay as they are.
    original = numpy.__getattr__

    def lookup(name: str) -> Any:
        if name in _NUMPY_VALUES:
            return _NUMPY_VALUES[name]
        if name in _NUMPY_RENAMED:
            return operator.attrgetter(_NUMPY_RENAMED[name])(numpy)
        if name == "asscalar":
            return lambda array: array.item()
        if name == "asfarray":
            return lambda array, dtype=float: numpy.asarray(array, dtype if numpy.dtype(dtype).kind in "fc" else float)
        if name == "in1d":
            return lambda values, *args, **kwargs: numpy.isin(numpy.ravel(values), *args, **kwargs)
        return original(name)

    vars(numpy)["__getattr__"] = lookup
    vars(numpy.lib).setdefault("pad", numpy.pad)
    vars(numpy)["fromstring"] = _reading_bytes(numpy.fromstring, numpy.frombuffer)
    methods = {"tostring": numpy.ndarray.tobytes, "ptp": lambda *args, **kwargs: numpy.ptp(*args, **kwargs)}
    _set_members(numpy.ndarray, **{name: one for name, one in methods.items() if not hasattr(numpy.empty(0), name)})
    if tuple(map(int, numpy.__version__.split(".")[:2])) >= (2, 4):
        # Paddle 1 and 2 fetch a loss with the shape [1], and `float(np.array(loss))` is how their scripts print it.
        converters = {name: getattr(numpy.ndarray, name) for name in ("__float__", "__int__")}
        _set_members(numpy.ndarray, **{name: _for_one_element(one) for name, one in converters.items()})


def _reading_bytes(from_text: Callable[..., Any], from_buffer: Callable[..., Any]) -> Callable[..., Any]:
    def fromstring(string: Any, dtype: Any = float, count: int = -1, sep: str = "", **options: Any) -> Any:
        if sep:
            return from_text(string, dtype, count, sep=sep, **options)
        return from_buffer(string.encode() if isinstance(string, str) else string, dtype, count).copy()

    return fromstring


def _for_one_element(convert: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda array: convert(array.reshape(()) if array.ndim and array.size == 1 else array)


def _set_members(kind: type, **members: Any) -> None:
    """`setattr` on a type that is written in C, whose mark of being immutable is lifted meanwhile."""
    flags = ctypes.c_ulong.from_address(id(kind) + 21 * ctypes.sizeof(ctypes.c_void_p))  # PyTypeObject.tp_flags
    if sys.implementation.name != "cpython" or flags.value != kind.__flags__:  # Another layout, as without the GIL.
        return
    immutable = flags.value & 1 << 8
    flags.value ^= immutable
    for name, member in members.items():
        setattr(kind, name, member)
    flags.value |= immutable


def _patch_unittest(unittest: ModuleType) -> None:
    for old, new in _TEST_CASE_RENAMED.items():
        if not hasattr(unittest.TestCase, old):
            setattr(unittest.TestCase, old, getattr(unittest.TestCase, new))


def _patch_collections(collections: ModuleType) -> None:
    vars(collections).update({name: getattr(abc, name) for name in abc.__all__ if name != "ByteString"})


def _patch_json(json: ModuleType) -> None:
    loads = json.loads
    vars(json)["loads"] = functools.wraps(loads)(lambda s, *, encoding=None, **options: loads(s, **options))


def _patch_random(random: ModuleType) -> None:
    sample, shuffle = random.sample, random.Random.shuffle

    @functools.wraps(sample)
    def from_any_collection(population: Any, *args: Any, **kwargs: Any) -> Any:
        return sample(tuple(population) if isinstance(population, abc.Set) else population, *args, **kwargs)

    @functools.wraps(shuffle)
    def by_any_source(self: Any, x: Any, random: Callable[[], float] | None = None) -> None:
        if random is None:
            shuffle(self, x)
            return
        for last in range(len(x) - 1, 0, -1):
            other = int(random() * (last + 1))
            x[last], x[other] = x[other], x[last]

    random.Random.shuffle = by_any_source
    vars(random).update(sample=from_any_collection, shuffle=random.seed.__self__.shuffle)


def _patch_inspect(inspect: ModuleType) -> None:
    spec = collections.namedtuple("ArgSpec", "args varargs keywords defaults")  # type: ignore[name-match]
    vars(inspect).setdefault("ArgSpec", spec)
    vars(inspect).setdefault("getargspec", lambda func: spec(*inspect.getfullargspec(func)[:4]))


def _patch_yaml(yaml: ModuleType) -> None:
    load = yaml.load
    vars(yaml)["load"] = functools.wraps(load)(lambda stream, Loader=yaml.FullLoader: load(stream, Loader))


def _finish_messages(module: ModuleType, error: TypeError) -> None:
    """A `_pb2.py` from before protobuf 3.19 stops after its first step, which has described the whole file."""
    if "Descriptors cannot" not in str(error) or "DESCRIPTOR" not in vars(module):
        raise error
    from google.protobuf.internal import builder

    builder.BuildMessageAndEnumDescriptors(module.DESCRIPTOR, vars(module))
    builder.BuildTopDescriptorsAndMessages(module.DESCRIPTOR, module.__name__, vars(module))


_pending: dict[str, Callable[[ModuleType], Any]] = {
    "PIL.Image": lambda image: vars(image).setdefault("ANTIALIAS", image.LANCZOS),
    "collections": _patch_collections,
    "fractions": lambda fractions: vars(fractions).setdefault("gcd", math.gcd),
    "inspect": _patch_inspect,
    "json": _patch_json,
    "numpy": _patch_numpy,
    "random": _patch_random,
    "threading": lambda threading: setattr(threading.Thread, "isAlive", threading.Thread.is_alive),
    "time": lambda time: vars(time).setdefault("clock", time.process_time),
    "unittest": _patch_unittest,
    "yaml": _patch_yaml,
}


class _PatchOnImport:
    """Waits for the script's own import: scripts set variables such as OMP_NUM_THREADS before they import NumPy."""

    def __init__(self) -> None:
        self.searching = False

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if self.searching or not (name in _pending or name.endswith("_pb2")):
            return None
        self.searching = True
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self.searching = False
        if spec is not None and spec.loader is not None:
            execute = spec.loader.exec_module

            def execute_and_patch(module: ModuleType) -> None:
                try:
                    execute(module)
                except TypeError as error:
                    _finish_messages(module, error)
                if module.__name__ in _pending:
                    _pending.pop(module.__name__)(module)

            spec.loader.exec_module = execute_and_patch  # type: ignore[method-assign]
        return spec


_HOOK = _PatchOnImport()


def wanted() -> bool:
    """Whether this process descends from the runner."""
    return _ENVIRONMENT_VARIABLE in os.environ


def restore() -> None:
    """Bring the names back, in this process and in the children that import paddle."""
    os.environ[_ENVIRONMENT_VARIABLE] = "1"
    for name in [name for name in _pending if name in sys.modules]:
        _pending.pop(name)(sys.modules[name])
    if _HOOK not in sys.meta_path:
        sys.meta_path.insert(0, _HOOK)


def _making_arrays(make: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(make)
    def call(*args: Any, **kwargs: Any) -> Any:
        try:
            return make(*args, **kwargs)
        except ValueError as error:
            if kwargs.get("copy") is False:  # It meant "only if needed".
                return call(*args, **{**kwargs, "copy": None})
            if "inhomogeneous" not in str(error) or len(args) > 1 or kwargs.get("dtype") is not None:
                raise
        return make(*args, **{**kwargs, "dtype": object})

    return call


def _renaming(old: str, new: str, function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        return function(*args, **{new if name == old else name: value for name, value in kwargs.items()})

    return call


def restore_numpy_1() -> None:
    """Ragged lists, `copy=False` and old keywords. This wraps much-used functions, so only old code gets it."""
    members = vars(sys.modules["numpy"])
    members.update({name: _making_arrays(members[name]) for name in ("array", "asarray")})
    members.update({name: _renaming("interpolation", "method", members[name]) for name in ("percentile", "quantile")})
    if tuple(map(int, members["__version__"].split(".")[:2])) >= (2, 4):
        members["reshape"] = _renaming("newshape", "shape", members["reshape"])
