"""Undo `paddle-compat enable`."""

from __future__ import annotations

import argparse
import sys

EXAMPLE = "paddle-compat disable"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def execute(options: argparse.Namespace) -> int:
    from .._alias import environment

    try:
        environment.disable()
    except OSError as error:
        options.fail(f"cannot remove {error.filename}: {error.strerror}")
    print(f"`import paddle` no longer gives paddle_compat in {sys.prefix}.")
    return 0
