"""Curves that grow while a model trains."""

from __future__ import annotations

import os
from typing import Any

from ._installation import try_import

__all__ = ["Ploter"]


class PlotData:
    """The points of one curve."""

    def __init__(self) -> None:
        self.reset()

    def append(self, step: Any, value: Any) -> None:
        """Add a point."""
        self.step.append(step)
        self.value.append(value)

    def reset(self) -> None:
        """Drop the points."""
        self.step: list[Any] = []
        self.value: list[Any] = []


class Ploter:
    """One curve for each title. Drawing needs Matplotlib, and is left out if `DISABLE_PLOT` is set to True."""

    def __init__(self, *args: str) -> None:
        self.__plot_data__ = {title: PlotData() for title in args}

    def append(self, title: str, step: Any, value: Any) -> None:
        """Add a point to the curve with this title."""
        if title not in self.__plot_data__:
            raise AssertionError(f"There is no curve {title!r}. The titles are {list(self.__plot_data__)}.")
        self.__plot_data__[title].append(step, value)

    def plot(self, path: Any = None) -> None:
        """Draw into an image file, or without a path in the notebook, over the last drawing."""
        if os.environ.get("DISABLE_PLOT") == "True":
            return
        pyplot = try_import("matplotlib.pyplot")
        figure, axes = pyplot.subplots()
        drawn = {title: points for title, points in self.__plot_data__.items() if points.step}
        lines = [axes.plot(points.step, points.value)[0] for points in drawn.values()]
        for text in axes.legend(lines, list(drawn), loc="upper left").get_texts():
            text.set_parse_math(False)
        if path is None:
            display = try_import("IPython.display")
            display.clear_output(wait=True)
            display.display(figure)
        else:
            figure.savefig(path)
        pyplot.close(figure)

    def reset(self) -> None:
        """Drop the points of every curve."""
        for points in self.__plot_data__.values():
            points.reset()
