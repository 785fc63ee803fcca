"""Undo `paddle-compat enable`."""

from __future__ import annotations

import argparse
import sys

from .enable import switch_file

EXAMPLE = "paddle-compat disable"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def execute(options: argparse.Namespace) -> int:
    try:
        switch_file().unlink(missing_ok=True)
    except OSError as error:
        options.fail(f"cannot remove {error.filename}: {error.strerror}")
    print(f"`import paddle` is left alone in {sys.prefix}.")
    return 0
