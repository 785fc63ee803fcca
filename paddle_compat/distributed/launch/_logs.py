"""The files `workerlog.N`, of which the first is also shown."""

from __future__ import annotations

import contextlib
import sys
import threading
from collections.abc import Iterator
from pathlib import Path


class WorkerLogs:
    """The logs of this machine's workers. What earlier jobs wrote in them stays, and is not shown."""

    def __init__(self, folder: str, count: int, overwrite: bool) -> None:
        self.folder = Path(folder).absolute()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.paths = [self.folder / f"workerlog.{local_rank}" for local_rank in range(count)]
        for path in self.paths:
            path.open("wb" if overwrite else "ab").close()
        self._starts = [path.stat().st_size for path in self.paths]

    def ending(self, local_rank: int, size: int = 8192) -> str:
        """The last that a worker wrote."""
        path = self.paths[local_rank]
        with path.open("rb") as log:
            log.seek(max(self._starts[local_rank], path.stat().st_size - size))
            return log.read().decode(errors="replace")

    @contextlib.contextmanager
    def showing_first(self) -> Iterator[None]:
        """Copy the first worker's log to the standard output, as it grows."""
        is_over = threading.Event()

        def follow() -> None:
            with self.paths[0].open("rb") as log:
                log.seek(self._starts[0])
                is_last = False
                while not is_last:
                    is_last = is_over.wait(0.1)
                    sys.stdout.buffer.write(log.read())
                    sys.stdout.buffer.flush()

        follower = threading.Thread(target=follow)
        follower.start()
        try:
            yield
        finally:
            is_over.set()
            follower.join()
