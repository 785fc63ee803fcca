"""The text of a progress line."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterable
from typing import Any, TextIO

import numpy as np


def _value(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    if isinstance(value, (list, tuple)):
        return " ".join(map(_value, value))
    if isinstance(value, (float, np.floating)):
        return f"{value:.4f}" if abs(float(value)) > 1e-3 else f"{value:.4e}"
    return str(value)


def _pace(seconds: float) -> str:
    if seconds >= 1 or seconds == 0:
        return f"{seconds:.0f}s"
    return f"{seconds * 1e3:.0f}ms" if seconds >= 1e-3 else f"{seconds * 1e6:.0f}us"


def _remaining(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    if seconds > 3600:
        return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"
    return f"{minutes}:{rest:02}" if seconds > 60 else f"{int(seconds)}s"


class ProgressBar:
    """Progress through `num` steps: one bar that is redrawn (`verbose=1`), or a line for each update (2 and 3)."""

    def __init__(
        self,
        num: int | None = None,
        width: int = 30,
        verbose: int = 1,
        start: bool = True,
        file: TextIO | None = None,
        name: str = "step",
    ) -> None:
        if isinstance(num, int) and num <= 0:
            raise TypeError(f"num must be None or a positive number of steps, but is {num}")
        self._num, self._width, self._verbose, self._file, self.name = num, width, verbose, file, name
        self._drawn = 0
        self.start()

    def start(self) -> None:
        """Count the time from now."""
        self._start = time.time()

    def _bar(self, done: int, total: int) -> str:
        filled = int(self._width * done / total)
        return ("=" * (filled - 1) + (">" if done < total else "=") if filled else "").ljust(self._width, ".")

    def update(self, current_num: int, values: Iterable[tuple[str, Any]] = {}) -> None:
        """Show that `current_num` steps are done, with (name, value) pairs."""
        total, is_bar = self._num, self._verbose == 1
        pace = (time.time() - self._start) / current_num if current_num else 0
        is_midway = total is not None and current_num < total
        count = f"{current_num:3}" if total is None else f"{current_num:{len(str(total))}}/{total}"
        parts = [f"{self.name} {count}" + (f" [{self._bar(current_num, total)}]" if is_bar and total else "")]
        parts += [f"{name}: {_value(value)}" for name, value in values]
        if is_bar and is_midway:
            parts.append(f"ETA: {_remaining(pace * ((total or 0) - current_num))}")
        line = " - ".join([*parts, f"{_pace(pace)}/{self.name}"])
        if is_bar:
            line, self._drawn = "\b" * self._drawn + "\r" + line.ljust(self._drawn), len(line)
        if self._verbose:
            print(line, end="" if is_bar and is_midway else "\n", file=self._file or sys.stdout, flush=True)
