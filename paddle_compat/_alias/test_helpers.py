"""Supplies the modules that Paddle's test files import from beside them, such as `op_test`."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType

from . import activate

_PACKAGE = Path(__file__).parent.parent
_FOLDER = _PACKAGE / "testing" / "importable"
# Libraries that came with Paddle. A copy that is installed comes first.
_REQUIREMENTS = {"astor": _PACKAGE / "testing" / "astor.py", "gast": _PACKAGE / "utils" / "gast.py"}
# The helpers in a checkout of Paddle that drive its C++ engine, each with a line that a user's file lacks.
_ENGINE_DRIVERS = {
    "eager_op_test": b"def _append_ops(",
    "gradient_checker": b"def _compute_analytical_jacobian(",
    "op": b"class OperatorFactory",
    "op_test": b"def _append_ops(",
    "testsuite": b"def append_input_output(",
}


def drives_engine(file: Path) -> bool:
    """Whether this is one of Paddle's own helpers that cannot work here."""
    return file.suffix == ".py" and file.stem in _ENGINE_DRIVERS and _ENGINE_DRIVERS[file.stem] in file.read_bytes()


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name in _REQUIREMENTS:
            return PathFinder.find_spec(name) or spec_from_file_location(name, _REQUIREMENTS[name])
        if (stem := name.rpartition(".")[2]) not in _ENGINE_DRIVERS:
            return None
        found = PathFinder.find_spec(name, path)
        if found is None or found.origin is None or not drives_engine(Path(found.origin)):
            return None
        return spec_from_file_location(name, _FOLDER / f"{stem}.py")


def supply() -> None:
    """Make ours importable: after the project's own modules, and before installed ones and the engine's drivers."""
    listed = {os.path.abspath(entry) for entry in activate.path_without_stub()}
    last = max((at for at, entry in enumerate(sys.path) if entry in listed), default=0)
    sys.path.insert(last + 1, str(_FOLDER))
    sys.meta_path.insert(0, _Finder())
