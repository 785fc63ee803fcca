"""Make `import paddle` give paddle_compat in every Python of this virtual environment."""

from __future__ import annotations

import argparse
import pathlib
import sys
import sysconfig

from .._alias import activate
from .._releases import choice

EXAMPLE = "paddle-compat enable --paddle-version 2.6"


def switch_file() -> pathlib.Path:
    """The `.pth` file that Python runs at each start."""
    return pathlib.Path(sysconfig.get_path("purelib"), "paddle_compat_enabled.pth")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def execute(options: argparse.Namespace) -> int:
    # It imports nothing of ours, so that a Python which does not use Paddle starts as quickly as before.
    statements = ["import os, sys", f"sys.path.insert(0, {activate.SITE!a})"]
    if options.paddle_version:
        statements.append(f"os.environ.setdefault({choice.VARIABLE!r}, {options.paddle_version!r})")
    try:
        switch_file().write_text("; ".join(statements) + "\n", encoding="ascii")
    except OSError as error:
        options.fail(f"cannot write {error.filename}: {error.strerror}")
    print(f"`import paddle` now gives paddle_compat in {sys.prefix}. `paddle-compat disable` undoes this.")
    return 0
