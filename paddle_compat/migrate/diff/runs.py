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
from .controls import Controls, FailedOnPaddle

if TYPE_CHECKING:
    from .comparison import Comparison

_PROBE = os.path.dirname(watcher.__file__)
# As they were before the script ran here, which may change them.
_FOLDER, _ENVIRONMENT, _PATH = os.getcwd(), dict(os.environ), os.pathsep.join(activate.path_without_stub())
_BAR: dict[str, Any] = {"unit": "B", "unit_scale": True, "disable": None, "leave": False}


def record(python: str, argv: Sequence[str], path: str, **settings: Any) -> None:
    """Run the script with that Python, and write its recording."""
    # Our stub on the path would have that Python import this package in place of its Paddle.
    environment = {**_ENVIRONMENT, "PYTHONPATH": _PATH}
    command = [python, _PROBE, os.path.abspath(path), json.dumps({**settings, "searches_all": True}), *argv]
    with tempfile.TemporaryFile() as log, tqdm(desc="on Paddle", **_BAR) as bar:
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=log, env=environment, cwd=_FOLDER) as process:
            while process.returncode is None:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(0.25)
                bar.update(os.path.getsize(path) - bar.n if os.path.exists(path) else 0)
        if process.returncode:
            log.seek(max(log.tell() - 2000, 0))
            raise FailedOnPaddle(process.returncode, log.read().decode(errors="replace"))


def compare(
    reader: Reader, argv: Sequence[str], tolerance: float, goes_on: bool, controls: Controls | None = None
) -> Comparison:
    """Run the script here against a recording. `goes_on`: also past the first divergence."""
    activate.install(rng="paddle")
    from .comparison import Comparison  # It imports torch, which a machine that only records need not have.

    with tqdm(desc="here", total=reader.size, **_BAR) as bar, open(os.devnull, "w", encoding="utf-8") as nowhere:
        comparison = Comparison(reader, tolerance, goes_on, lambda position: bar.update(position - bar.n), controls)
        files = WatchedFiles(argv[0], reader.settings["packages"])
        try:
            with contextlib.redirect_stdout(nowhere):
                watcher.run(argv, files, comparison, reader.settings)
        except BadRecording:
            raise
        except (Exception, SystemExit) as error:
            traceback.print_exc()
            frames = reversed(list(traceback.walk_tb(error.__traceback__)))
            comparison.stop(files.place(frames), f"it fails here with {error!r}")
    comparison.finish()
    return comparison
