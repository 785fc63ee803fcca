"""The two runs of the script: on Paddle in another process, and here in this one."""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import tempfile
import traceback
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from tqdm import tqdm

from ..._alias import activate
from ._diff_probe import watcher
from ._diff_probe.recording import BadRecording, Reader
from ._diff_probe.rewriting import WatchedFiles

if TYPE_CHECKING:
    from .comparison import Comparison

_PROBE = os.path.dirname(watcher.__file__)
_BAR: dict[str, Any] = {"unit": "B", "unit_scale": True, "disable": None, "leave": False}


class FailedOnPaddle(Exception):
    """The script did not reach its end there. `log` is the end of what it wrote to stderr."""

    def __init__(self, status: int, log: str) -> None:
        super().__init__(f"the script ended with status {status} on real Paddle, so there is nothing to compare with")
        self.log = log


def record(python: str, argv: Sequence[str], path: str, steps: int | None, packages: Sequence[str]) -> None:
    """Run the script with that Python, and write its recording."""
    # Our stub on the path would have that Python import this package in place of its Paddle.
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(activate.path_without_stub())}
    command = [python, _PROBE, os.path.abspath(path), json.dumps({"steps": steps, "packages": list(packages)}), *argv]
    with tempfile.TemporaryFile() as log, tqdm(desc="on Paddle", **_BAR) as bar:
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=log, env=environment) as process:
            while process.returncode is None:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(0.25)
                bar.update(os.path.getsize(path) - bar.n if os.path.exists(path) else 0)
        if process.returncode:
            log.seek(max(log.tell() - 2000, 0))
            raise FailedOnPaddle(process.returncode, log.read().decode(errors="replace"))


def compare(reader: Reader, argv: Sequence[str], tolerance: float, goes_on: bool) -> Comparison:
    """Run the script here against a recording. `goes_on`: also past the first divergence."""
    activate.install(rng="paddle")
    from .comparison import Comparison  # It imports torch, which a machine that only records need not have.

    with tqdm(desc="here", total=reader.size, **_BAR) as bar, open(os.devnull, "w", encoding="utf-8") as nowhere:
        comparison = Comparison(reader, tolerance, goes_on, lambda position: bar.update(position - bar.n))
        files = WatchedFiles(argv[0], reader.settings["packages"])
        try:
            with contextlib.redirect_stdout(nowhere):
                watcher.run(argv, files, comparison, reader.settings["steps"])
        except BadRecording:
            raise
        except (Exception, SystemExit) as error:
            traceback.print_exc()
            frames = reversed(list(traceback.walk_tb(error.__traceback__)))
            comparison.stop(files.place(frames), f"it fails here with {error!r}")
    comparison.finish()
    return comparison
