"""Runs one measuring script here and on real Paddle, in turns, and keeps each side's best figures."""

from __future__ import annotations

import argparse
import contextlib
import itertools
import json
import os
import re
import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

TIME_LIMIT = 1.5


def parser(description: str | None) -> argparse.ArgumentParser:
    """The arguments that every benchmark takes."""
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument("--paddle-python", required=True, help="a Python that has real Paddle")
    arguments.add_argument("--rounds", type=int, default=3, help="turns for each side; the best counts")
    return arguments


def parser_with_fluid(description: str | None) -> argparse.ArgumentParser:
    """The arguments of a benchmark that has cases for Paddle 1.8 too."""
    arguments = parser(description)
    arguments.add_argument("--fluid-python", help="a Python that has Paddle 1.8; without it, its cases are left out")
    arguments.add_argument("-k", default="", metavar="REGEX", help="only the cases whose 'file line' matches")
    arguments.set_defaults(rounds=1)
    return arguments


def calls(pattern: str, folder: str = ".") -> list[str]:
    """The lines of the files in a folder of `cases` whose 'file line' matches."""
    files = sorted(Path(__file__).with_name("cases").joinpath(folder).glob("*.txt"))
    lines = [(file.stem, line.strip()) for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    return [line for stem, line in lines if line and line[0] != "#" and re.search(pattern, f"{stem} {line}")]


def peak_megabytes() -> float:
    """The most memory that this process has held."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def _environment() -> dict[str, str]:
    threads = dict.fromkeys(["OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
    return {**os.environ, **threads, "PYTHONDONTWRITEBYTECODE": ""}  # An installed package is compiled.


def measure(command: Sequence[str]) -> dict[str, float]:
    """The figures that a command prints as JSON on its last line. It starts on one thread."""
    done = subprocess.run(command, env=_environment(), capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr[-2000:]}")
    return json.loads(done.stdout.splitlines()[-1])


def best_of(rounds: int, commands: dict[str, Sequence[str]]) -> dict[str, dict[str, float]]:
    """For each side, the least of each figure. The sides take turns, so that drift hits them alike."""
    best: dict[str, dict[str, float]] = {side: {} for side in commands}
    for _ in range(rounds):
        for side, command in commands.items():
            for name, figure in measure(command).items():
                best[side][name] = min(figure, best[side].get(name, figure))
    return best


def in_short_turns(commands: dict[str, Sequence[str]], requests: Sequence[str]) -> dict[str, dict[str, float]]:
    """`best_of` for a machine whose speed drifts within seconds. The sides stay alive, and answer each line."""
    best: dict[str, dict[str, float]] = {side: {} for side in commands}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": _environment(), "text": True, "bufsize": 1}
    with contextlib.ExitStack() as running:
        processes = {side: running.enter_context(subprocess.Popen(one, **pipes)) for side, one in commands.items()}
        for request, (side, process) in itertools.product(requests, processes.items()):
            time.sleep(0.2)  # The last side's threads spin for a while before they sleep.
            print(request, file=process.stdin)
            answers = (line for line in process.stdout if line.startswith("{"))  # Paddle's passes print too.
            answer = next(answers, None) or sys.exit(f"{' '.join(commands[side])} failed")
            best[side] |= {name: min(one, best[side].get(name, one)) for name, one in json.loads(answer).items()}
    return best


def on_both(paddle_python: str, script: str, *arguments: str, release: str = "") -> dict[str, Sequence[str]]:
    """The commands that run a Paddle script on each side. Ours acts as `release`, if one is given."""
    chosen = ["--paddle-version", release] if release else []
    return {
        "ours": [sys.executable, "-m", "paddle_compat", "run", *chosen, script, *arguments],
        "paddle": [paddle_python, script, *arguments],
    }
