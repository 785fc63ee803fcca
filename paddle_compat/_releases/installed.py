"""Tells installed code from a project's own, and finds the installed packages that are built on Paddle."""

from __future__ import annotations

import functools
import os
import re
import sys
import sysconfig
from typing import NamedTuple

_SITE = re.compile(r"[/\\](site|dist)-packages([/\\]|$)")
_PYTHONS_OWN = tuple(
    spell(sysconfig.get_path(name)) + os.sep for name in ("stdlib", "scripts") for spell in (str, os.path.realpath)
)


class Package(NamedTuple):
    """An installed distribution: its name and version, where its modules are, and what it requires."""

    name: str
    folder: str
    requirements: str


def holds(path: str) -> bool:
    """Whether a file or folder came with Python or was installed into it."""
    return bool(_SITE.search(path)) or (path + os.sep).startswith(_PYTHONS_OWN)


def _head(path: str, size: int = -1) -> str:
    try:
        with open(path, "rb") as file:
            return file.read(size).decode(errors="replace")
    except OSError:
        return ""


@functools.cache
def _built_on_paddle() -> dict[str, Package]:
    # `importlib.metadata` parses every distribution's files for this, which takes several times as long.
    packages: dict[str, Package] = {}
    for folder in (entry for entry in sys.path if _SITE.search(entry) and os.path.isdir(entry)):
        for name in (name for name in os.listdir(folder) if name.endswith(".dist-info")):
            if "paddle" in (metadata := _head(os.path.join(folder, name, "METADATA"), 8192)).lower():
                requirements = "\n".join(re.findall(r"\nRequires-Dist:(.*)", metadata))
                package = Package(name.removesuffix(".dist-info"), folder, requirements)
                for module in set(re.findall(r"(?m)^(\w+)(?:/|\.py,)", _head(os.path.join(folder, name, "RECORD")))):
                    packages.setdefault(module, package)
    return packages


def package_of(module: str) -> Package | None:
    """The distribution of a top-level module, if its metadata speaks of Paddle."""
    return _built_on_paddle().get(module)
