"""The `paddle-compat` command."""

from __future__ import annotations

import argparse
import importlib
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from .._alias import activate, removed_names
from .._releases import choice, table

# Each command is the module of that name, with EXAMPLE, add_arguments and execute. All are imported at every start, so
# they import torch and other slow libraries inside `execute`. True: the command runs code that says `import paddle`.
_COMMANDS = {
    "check": False,
    "run": True,
    "test": True,
    "diff": True,
    "port": True,
    "convert": False,
    "enable": False,
    "disable": False,
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def _release(version: str) -> str:
    try:
        choice.parse(version)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return version.strip()


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command line, by default the process's own, and exit with its status."""
    parser = _Parser(prog="paddle-compat", description="Run PaddlePaddle code on PyTorch.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, runs_paddle_code in _COMMANDS.items():
        module = importlib.import_module(f".{name}", __name__)
        command = commands.add_parser(
            name, help=module.__doc__, description=module.__doc__, epilog=f"example: {module.EXAMPLE}"
        )
        command.add_argument(
            "--paddle-version",
            type=_release,
            default=os.environ.get(choice.VARIABLE) or None,
            metavar="V",
            help=f"behave as exactly this release, {table.OLDEST} to {table.LATEST}; with a + after it, have the other "
            "releases' names too (default: the release that the code was written for, with a +)",
        )
        module.add_arguments(command)
        command.set_defaults(execute=module.execute, fail=command.error, runs_paddle_code=runs_paddle_code)
    options = parser.parse_args(arguments)
    if options.runs_paddle_code:
        activate.install(options.paddle_version)
        removed_names.restore()
    else:
        if options.paddle_version:
            choice.give(choice.parse(options.paddle_version))
        choice.assume(choice.NEWEST)
    sys.exit(options.execute(options))
