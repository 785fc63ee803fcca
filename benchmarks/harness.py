"""Runs one measuring script here and on real Paddle, in turns, and keeps each side's best figures."""

from __future__ import annotations

import argparse
import json
import os
import resource
import subprocess
import sys
from collections.abc import Sequence


def parser(description: str | None) -> argparse.ArgumentParser:
    """The arguments that every benchmark takes."""
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument("--paddle-python", required=True, help="a Python that has real Paddle")
    arguments.add_argument("--rounds", type=int, default=3, help="turns for each side; the best counts")
    return arguments


def peak_megabytes() -> float:
    """The most memory that this process has held."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def measure(command: Sequence[str]) -> dict[str, float]:
    """The figures that a command prints as JSON on its last line. It starts on one thread."""
    threads = dict.fromkeys(["OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
    environment = {**os.environ, **threads, "PYTHONDONTWRITEBYTECODE": ""}  # An installed package is compiled.
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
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


def on_both(paddle_python: str, script: str, *arguments: str) -> dict[str, Sequence[str]]:
    """The commands that run a Paddle script on each side."""
    return {
        "ours": [sys.executable, "-m", "paddle_compat", "run", script, *arguments],
        "paddle": [paddle_python, script, *arguments],
    }
