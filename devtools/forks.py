"""Runs calls in forked children, so that a crash or a hang loses one call."""

from __future__ import annotations

import faulthandler
import os
import pickle
import resource
import signal
import sys
import tempfile
from collections.abc import Callable, Sequence
from typing import IO, Any, NoReturn, TypeVar

T = TypeVar("T")

CPU_SECONDS = 5
WALL_SECONDS = 90
MEMORY_BYTES = 6 << 30


def map_forked(function: Callable[[Any], T], items: Sequence[Any], batch: int) -> list[T | None]:
    """`function` of each item, or None where the child died. Each child takes at most `batch` items."""
    results: list[T | None] = []
    while len(results) < len(items):
        chunk = items[len(results) : len(results) + batch]
        expected = len(results) + len(chunk)
        with tempfile.TemporaryFile() as log:
            child = os.fork()  # No walrus: Paddle 1.8 runs this file in Python 3.7.
            if child == 0:
                _work(function, chunk, log)
            os.waitpid(child, 0)
            log.seek(0)
            try:
                while len(results) < expected:
                    results.append(pickle.load(log))
            except (EOFError, pickle.UnpicklingError):
                results.append(None)
    return results


def _work(function: Callable[[Any], Any], items: Sequence[Any], log: IO[bytes]) -> NoReturn:
    try:
        faulthandler.disable()
        if "torch" in sys.modules:  # OpenMP would wait for the parent's threads, which a fork does not copy.
            sys.modules["torch"].set_num_threads(1)
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        for fatal in (signal.SIGSEGV, signal.SIGABRT, signal.SIGFPE, signal.SIGBUS, signal.SIGALRM, signal.SIGPROF):
            signal.signal(fatal, signal.SIG_DFL)  # Paddle's own handler is slow, and can hang on a corrupt heap.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if resource.getrlimit(resource.RLIMIT_DATA)[1] == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
        for item in items:
            signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
            signal.alarm(WALL_SECONDS)
            log.write(pickle.dumps(function(item)))
            log.flush()
    finally:
        os._exit(0)
