"""Tells installed code from a project's own, and finds the installed packages that are built on Paddle."""

from __future__ import annotations

import functools
import os
import re
import sys
from typing import NamedTuple

_SITE = re.compile(r"[/\\](site|dist)-packages([/\\]|$)")


class Package(NamedTuple):
    """An installed distribution: its name and version, where its modules are, and what it requires."""

    name: str
    folder: str
    requirements: str


@functools.cache
def _spellings(folder: str) -> tuple[str, str]:
    return folder + os.sep, os.path.realpath(folder) + os.sep


def _is_command(path: str) -> bool:
    if not {"bin", "scripts"}.intersection(path.lower().split(os.sep)):
        return False
    import sysconfig  # Here, since it reads the whole of Python's build settings.

    return (path + os.sep).startswith(_spellings(sysconfig.get_path("scripts")))


def holds(path: str) -> bool:
    """Whether a file or folder came with Python or was installed into it."""
    is_standard = (path + os.sep).startswith(_spellings(os.path.dirname(os.__file__)))
    return is_standard or bool(_SITE.search(path)) or _is_command(path)


def _head(path: str, size: int = -1) -> str:
    try:
        with open(path, "rb") as file:
            return file.read(size).decode(errors="replace")
    except OSError:
        return ""


@functools.cache
def _distributions() -> list[tuple[str, str]]:
    """The folder and name of each `.dist-info`. `importlib.metadata` would take several times as long."""
    folders = (entry for entry in sys.path if _SITE.search(entry) and os.path.isdir(entry))
    return [(folder, name) for folder in folders for name in os.listdir(folder) if name.endswith(".dist-info")]


@functools.cache
def _modules_on_paddle(folder: str, name: str) -> dict[str, Package]:
    if "paddle" not in (metadata := _head(os.path.join(folder, name, "METADATA"), 8192)).lower():
        return {}
    package = Package(name.removesuffix(".dist-info"), folder, "\n".join(re.findall(r"\nRequires-Dist:(.*)", metadata)))
    return dict.fromkeys(re.findall(r"(?m)^(\w+)(?:/|\.py,)", _head(os.path.join(folder, name, "RECORD"))), package)


def package_of(module: str) -> Package | None:
    """The distribution of a top-level module, if its metadata speaks of Paddle."""
    # Most distributions are named after their module, and then no other need be read.
    named = [one for one in _distributions() if one[1].lower().startswith(f"{module.lower()}-")]
    return next(filter(None, (_modules_on_paddle(*one).get(module) for one in named or _distributions())), None)
