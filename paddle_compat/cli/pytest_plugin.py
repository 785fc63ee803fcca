"""`pytest --paddle-compat` runs a project's own tests on paddle_compat. Without the flag, nothing changes."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

import pytest

from .._alias import activate, removed_names
from .._releases import choice, program


def pytest_addoption(parser: Any) -> None:
    group = parser.getgroup("paddle-compat")
    group.addoption("--paddle-compat", action="store_true", help="make `import paddle` give paddle_compat")
    group.addoption("--paddle-version", metavar="V", help="with --paddle-compat, behave as this release of Paddle")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: Any) -> None:
    """Before any conftest.py, which may import paddle."""
    options = early_config.known_args_namespace
    if options.paddle_compat:
        try:
            activate.install(options.paddle_version)
        except (ValueError, RuntimeError) as error:
            raise pytest.UsageError(str(error)) from None
        removed_names.restore()
        choice.expect(program.Program(_test_files(options.file_or_dir or early_config.getini("testpaths"))))


def _test_files(arguments: list[str]) -> list[str]:
    """The files that pytest is likely to collect, which it has yet to do."""
    files = []
    for path in (Path(argument.partition("::")[0]) for argument in arguments or [os.curdir]):
        files += [str(path)] if path.is_file() else []
        for folder, inner, names in os.walk(path):
            inner[:] = sorted(name for name in inner if name[0] != "." and name != "site-packages")
            tests = [name for name in sorted(names) if name.startswith(("test_", "conftest")) or "_test." in name]
            files += [os.path.join(folder, name) for name in tests if name.endswith(".py")]
    return files
