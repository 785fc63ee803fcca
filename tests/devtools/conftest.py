import shlex
import shutil
import sys
from pathlib import Path

import pytest


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """The path of a Python whose Paddle is the toy. `faulty_toy` is importable here. Each start is logged."""
    folder = tmp_path / "site packages"
    folder.mkdir()
    shutil.copy(Path(__file__).with_name("toy_paddle.py"), folder / "paddle.py")
    shutil.copy(Path(__file__).with_name("toy_paddle.py"), tmp_path / "faulty_toy.py")
    python = tmp_path / "python"
    site, log, real = (shlex.quote(str(path)) for path in (folder, tmp_path / "starts", sys.executable))
    python.write_text(f'#!/bin/sh\necho >> {log}\nPYTHONPATH="$PYTHONPATH":{site} exec {real} "$@"\n')
    python.chmod(0o755)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return python
