"""What `paddle-compat enable` puts in a virtual environment, so that Python, installers and editors see a Paddle."""

from __future__ import annotations

import shutil
import sysconfig
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path

from . import activate, finder

_INSTALLER = "paddle-compat"
_DISTRIBUTIONS = ("paddlepaddle", "paddlepaddle-gpu")
_SWITCH = "paddle_compat_enabled.pth"
_STUBS = Path(__file__).resolve().parents[2] / f"{finder.PACKAGE}-stubs"


def _site() -> Path:
    return Path(sysconfig.get_path("purelib"))


def _is_ours(folder: Path) -> bool:
    mark = folder / "INSTALLER"
    return mark.is_file() and mark.read_bytes().strip() == _INSTALLER.encode()


def _record_as_installed(name: str, version: str) -> None:
    """A record of an installed distribution that owns no file but its own, so that uninstalling it harms nothing."""
    folder = _site() / f"{name.replace('-', '_')}-{version}.dist-info"
    summary = "Summary: Stands in for Paddle, which paddle-compat provides"
    files = {"INSTALLER": _INSTALLER, "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{summary}"}
    files["RECORD"] = "\n".join(f"{folder.name}/{file},," for file in [*files, "RECORD"])
    folder.mkdir()
    for file, text in files.items():
        (folder / file).write_text(text + "\n", encoding="ascii")


def enable(version: str, variables: Mapping[str, str]) -> list[str]:
    """Switch the environment over. Returns the names of real Paddle's distributions, which are left as they are."""
    disable()
    # It imports nothing of ours, so that a Python which does not use Paddle starts as quickly as before.
    statements = ["import os, sys", f"sys.path.insert(0, {activate.SITE!a})"]
    statements += [f"os.environ.setdefault({name!a}, {value!a})" for name, value in variables.items()]
    (_site() / _SWITCH).write_text("; ".join(statements) + "\n", encoding="ascii")
    real = [name for name in _DISTRIBUTIONS if any(metadata.distributions(name=name))]
    for name in _DISTRIBUTIONS:
        if name not in real:
            _record_as_installed(name, version)
    if not (stubs := _site() / "paddle-stubs").exists():
        stubs.mkdir()
        (stubs / "INSTALLER").write_text(_INSTALLER + "\n", encoding="ascii")
        shutil.copytree(_STUBS, stubs, dirs_exist_ok=True)
    return real


def disable() -> None:
    """Remove all that `enable` wrote, and nothing that an installer has put in its place since."""
    (_site() / _SWITCH).unlink(missing_ok=True)
    for folder in filter(_is_ours, [*_site().glob("paddlepaddle*.dist-info"), _site() / "paddle-stubs"]):
        shutil.rmtree(folder)
