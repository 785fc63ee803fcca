"""Names that old scripts use and that NumPy and unittest have since removed. Only the runner restores them."""

from __future__ import annotations

import importlib.util
import math
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

_ENVIRONMENT_VARIABLE = "PADDLE_COMPAT_OLD_NAMES"

_NUMPY_VALUES = {
    "float": float, "int": int, "bool": bool, "complex": complex, "object": object, "str": str, "long": int,
    "unicode": str, "NINF": -math.inf, "PINF": math.inf, "Inf": math.inf, "Infinity": math.inf, "infty": math.inf,
    "NaN": math.nan, "NAN": math.nan, "PZERO": 0.0, "NZERO": -0.0, "math": math,
}  # fmt: skip
_NUMPY_RENAMED = {
    "float_": "float64", "complex_": "complex128", "cfloat": "complex128", "singlecomplex": "complex64",
    "longfloat": "longdouble", "string_": "bytes_", "unicode_": "str_", "bool8": "bool_", "int0": "intp",
    "uint0": "uintp", "product": "prod", "cumproduct": "cumprod", "alltrue": "all", "sometrue": "any",
    "round_": "round", "mat": "asmatrix", "trapz": "trapezoid", "row_stack": "vstack",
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
            return getattr(numpy, _NUMPY_RENAMED[name])
        if name == "asscalar":
            return lambda array: array.item()
        if name == "asfarray":
            return lambda array, dtype=float: numpy.asarray(array, dtype if numpy.dtype(dtype).kind in "fc" else float)
        if name == "in1d":
            return lambda values, *args, **kwargs: numpy.isin(numpy.ravel(values), *args, **kwargs)
        return original(name)

    vars(numpy)["__getattr__"] = lookup


def _patch_unittest(unittest: ModuleType) -> None:
    for old, new in _TEST_CASE_RENAMED.items():
        if not hasattr(unittest.TestCase, old):
            setattr(unittest.TestCase, old, getattr(unittest.TestCase, new))


_pending = {"numpy": _patch_numpy, "unittest": _patch_unittest}


class _PatchOnImport:
    """Waits for the script's own import: scripts set variables such as OMP_NUM_THREADS before they import NumPy."""

    def __init__(self) -> None:
        self.searching = False

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in _pending or self.searching:
            return None
        self.searching = True
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self.searching = False
        if spec is not None and spec.loader is not None:
            execute = spec.loader.exec_module

            def execute_and_patch(module: ModuleType) -> None:
                execute(module)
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
