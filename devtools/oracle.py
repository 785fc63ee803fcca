"""Puts questions to real Paddle in its own interpreter, and keeps the answers on disk.

A worker is a module with `answer_all(paddle, questions)`. It imports only the standard library and NumPy, and its
questions and answers hold no NumPy objects, which do not unpickle across NumPy releases.
"""

from __future__ import annotations

import argparse
import hashlib
import importlib
import inspect
import os
import pickle
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from types import ModuleType
from typing import Any

ROOT = Path(__file__).resolve().parent.parent  # `public` has it too, but Paddle 1.8 has a Python too old for that.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

_SCHEMA = """
create table if not exists interpreters (python primary key, version, file, modified);
create table if not exists answers (version, question, answer, primary key (version, question));
"""


def interpreter(given: str) -> str:
    """The argparse type of `--paddle-python`: a path, or a command on PATH."""
    found = shutil.which(os.path.expanduser(given))
    if found is None:
        raise argparse.ArgumentTypeError(f"{given} is not a program")
    return os.path.abspath(found)


def cache_folder() -> Path:
    """Where the tools keep what takes long to make. It can be deleted at any time."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "paddle-compat-devtools"


def ask(
    python: str, worker: ModuleType, questions: Sequence[Any], is_stale: Callable[[Any], bool] = lambda answer: False
) -> list[Any]:
    """Real Paddle's answer to each question. Its interpreter starts once, and only if one is not on disk, or stale."""
    folder = cache_folder()
    folder.mkdir(parents=True, exist_ok=True)
    code = hashlib.sha256(inspect.getsource(worker).encode()).hexdigest()
    keys = [hashlib.sha256(f"{code}{question!r}".encode()).digest()[:16] for question in questions]
    with closing(sqlite3.connect(folder / "answers.sqlite", timeout=120)) as cache:
        cache.executescript(_SCHEMA)
        version = _known_version(cache, python)
        answers = {}
        for key in keys:
            for (stored,) in cache.execute("select answer from answers where version=? and question=?", (version, key)):
                answers[key] = pickle.loads(stored)
        new = {key: question for key, question in zip(keys, questions) if key not in answers or is_stale(answers[key])}
        if new:
            version, file, replies = _start(python, worker, list(new.values()))
            answers.update(zip(new, replies))
            with cache:
                cache.execute("replace into interpreters values (?,?,?,?)", (python, version, file, _modified(file)))
                rows = [(version, key, pickle.dumps(answers[key])) for key in new]
                cache.executemany("replace into answers values (?,?,?)", rows)
    return [answers[key] for key in keys]


def _modified(file: str) -> float | None:
    return os.path.getmtime(file) if os.path.exists(file) else None


def _known_version(cache: sqlite3.Connection, python: str) -> str | None:
    """The Paddle version that this interpreter had last time, unless Paddle was reinstalled since."""
    row = cache.execute("select version, file, modified from interpreters where python=?", (python,)).fetchone()
    return row[0] if row and _modified(row[1]) == row[2] else None


def _start(python: str, worker: ModuleType, questions: list[Any]) -> tuple[str, str, list[Any]]:
    # PYTHONPATH may hold the stub that turns `import paddle` into paddle_compat.
    environment = {**os.environ, **ONE_THREAD, "PYTHONPATH": str(ROOT), "GLOG_minloglevel": "2"}
    with tempfile.TemporaryDirectory() as folder:
        exchange = Path(folder) / "exchange.pickle"
        exchange.write_bytes(pickle.dumps(questions))
        command = [python, "-m", __name__, worker.__name__, str(exchange)]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise SystemExit(f"{python} could not run real Paddle:\n{done.stderr[-2000:]}")
        return pickle.loads(exchange.read_bytes())


def _serve(worker: str, exchange: Path) -> None:
    paddle = importlib.import_module("paddle")
    if paddle.__name__ != "paddle":
        raise SystemExit(f"`import paddle` gives {paddle.__name__} there.")
    replies = importlib.import_module(worker).answer_all(paddle, pickle.loads(exchange.read_bytes()))
    exchange.write_bytes(pickle.dumps((paddle.__version__, paddle.__file__, replies)))


if __name__ == "__main__":
    _serve(sys.argv[1], Path(sys.argv[2]))
