"""Make paddle_compat stand in for Paddle in this virtual environment: for `import paddle`, pip, uv and editors."""

from __future__ import annotations

import argparse
import sys

from .._alias import rng
from .._releases import choice, program
from .run import add_rng_argument

EXAMPLE = "paddle-compat enable --paddle-version 2.6.1"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_rng_argument(parser)


def _version(given: str | None) -> str:
    """The version that installers are told of: as given, or one that suits the project in the working folder."""
    from .._releases import pins

    if given:
        return given.removesuffix("+") if given.count(".") > 1 else choice.parse(given).version
    project = program.Program()
    return pins.pinned_version(project) or choice.infer(project).version


def execute(options: argparse.Namespace) -> int:
    from .._alias import environment

    given = {choice.VARIABLE: options.paddle_version, rng.ENVIRONMENT_VARIABLE: options.rng}
    try:
        version = _version(options.paddle_version)
        real = environment.enable(version, {name: value for name, value in given.items() if value})
    except ValueError as error:
        options.fail(str(error))
    except OSError as error:
        options.fail(f"cannot write {error.filename}: {error.strerror}")
    print(f"`import paddle` now gives paddle_compat in {sys.prefix}. `paddle-compat disable` undoes this.")
    print(f"The installed {' and '.join(real)} is left as it is." if real else f"pip sees paddlepaddle {version}.")
    return 0
