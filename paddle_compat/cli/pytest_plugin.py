"""`pytest --paddle-compat` runs a project's own tests on paddle_compat. Without the flag, nothing changes."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import pytest

from .._alias import activate, removed_names, test_helpers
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
        test_helpers.supply()
        paths = [path.partition("::")[0] for path in options.file_or_dir or early_config.getini("testpaths") or ["."]]
        choice.expect(program.of_paths(paths, r"(test_.*|.*_test|conftest)\.py"))  # It has yet to collect them.


def pytest_ignore_collect(collection_path: Path, config: Any) -> bool | None:
    """Paddle's own `op_test.py` is named like a file of tests."""
    return (config.getoption("paddle_compat") and test_helpers.drives_engine(collection_path)) or None
