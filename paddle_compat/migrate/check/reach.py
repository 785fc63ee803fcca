"""What an entry script reaches: its project's modules, and the functions in them that something may call."""

from __future__ import annotations

import collections
import importlib.util
import os
import re
import sys
from collections.abc import Sequence

from ..._releases import installed
from ..._releases.program import Program

_IMPORTS_BY_VALUE = re.compile(
    r"""(import_module|__import__|load_source|spec_from_file_location)\((?!["'][\w.]+["'])"""
)
_LOOKS_UP_BY_VALUE = re.compile(r"""\b(eval\(|globals\(\)|__dict__\[|getattr\([\w.\[\]]+, *[^"' ])""")


class Reach:
    """The project's own modules that these scripts import."""

    def __init__(self, scripts: Sequence[str]) -> None:
        self._program = Program(scripts, is_whole=True)
        self.modules = [one for one in self._program.modules if one.is_script or not installed.holds(one.path)]
        self.certain = {module.path for module in self.modules if module.is_always_imported}
        self._mentions = collections.Counter(word for one in self.modules for word in re.findall(r"\w+", one.text))
        self._is_open = any(_LOOKS_UP_BY_VALUE.search(module.text) for module in self.modules)

    def open_folders(self) -> list[str]:
        """Those of the modules that compute what to import, which may then be any file below them."""
        return [os.path.dirname(module.path) for module in self.modules if _IMPORTS_BY_VALUE.search(module.text)]

    def may_call(self, function: str | None) -> bool:
        """Whether anything may call a module's function or class of this name."""
        return function is None or self._is_open or self._mentions[function] != 1 or function.startswith("test")

    def lacks(self, module: str, importer: str) -> bool:
        """Whether a top-level module is neither installed nor anywhere in the project."""
        if module in sys.stdlib_module_names or self._program.files_of(module, os.path.dirname(importer)):
            return False
        if module in sys.modules or importlib.util.find_spec(module):
            return False
        # Scripts put all kinds of folders on the path.
        walk = os.walk(self._program.folders[-1])
        return not any(
            module in folders or any(f.partition(".")[0] == module for f in files) for _, folders, files in walk
        )
