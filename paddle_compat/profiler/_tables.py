"""The tables of `Profiler.summary`."""

from __future__ import annotations

import collections
import enum
import statistics
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch

STEP_EVENT = "ProfileStep#"
_MICROSECONDS = {"s": 1e6, "ms": 1e3, "us": 1.0, "ns": 1e-3}
_STATISTICS: tuple[Callable[[list[float]], float], ...] = (sum, statistics.fmean, max, min)


class SortedKeys(enum.Enum):
    """The column that orders a table."""

    CPUTotal, CPUAvg, CPUMax, CPUMin, GPUTotal, GPUAvg, GPUMax, GPUMin = range(8)


class SummaryView(enum.Enum):
    """Paddle's tables. Those of the steps (OverView), operators, kernels, memory and user events exist here."""

    DeviceView, OverView, ModelView, DistributedView, KernelView, OperatorView = range(6)
    MemoryView, MemoryManipulationView, UDFView = range(6, 9)


_TITLES = {
    SummaryView.OverView: "Overview",
    SummaryView.OperatorView: "Operator",
    SummaryView.KernelView: "Kernel",
    SummaryView.UDFView: "UserDefined",
}
VIEWS = (*_TITLES, SummaryView.MemoryView)


def _view_of(event: Any) -> SummaryView:
    if event.name.startswith(STEP_EVENT):
        return SummaryView.OverView
    if event.is_user_annotation:
        return SummaryView.UDFView
    return SummaryView.OperatorView if event.device_type == torch.autograd.DeviceType.CPU else SummaryView.KernelView


def _is_nested(event: Any) -> bool:
    return event.cpu_parent is not None and _view_of(event.cpu_parent) is _view_of(event) is SummaryView.OperatorView


def _grouped(events: Sequence[Any], by_thread: bool) -> dict[str, list[Any]]:
    groups = collections.defaultdict(list)
    for event in events:
        name = STEP_EVENT[:-1] if event.name.startswith(STEP_EVENT) else event.name
        groups[f"{name} (thread {event.thread})" if by_thread else name].append(event)
    return groups


def _layout(title: str, note: str, rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows)]
    rule = "  ".join("-" * width for width in widths)
    heading, *body = ["  ".join(cell.ljust(width) for cell, width in zip(row, widths)) for row in rows]
    return "\n".join([f"{title} Summary".center(len(rule), "-"), note, rule, heading, rule, *body, rule, ""])


def _time_rows(groups: dict[str, list[Any]], sorted_by: SortedKeys, unit: float) -> list[list[str]]:
    figures = {}
    for name, events in groups.items():
        sides = ([event.cpu_time_total for event in events], [event.device_time_total for event in events])
        figures[name] = [statistic(times) / unit for times in sides for statistic in _STATISTICS]
    rows = [["Name", "Calls", *(f"{side} Total / Avg / Max / Min / Ratio(%)" for side in ("CPU", "GPU")), "FLOPs"]]
    totals = {start: sum(figure[start] for figure in figures.values()) or 1 for start in (0, 4)}
    for name in sorted(figures, key=lambda name: figures[name][sorted_by.value], reverse="Min" not in sorted_by.name):
        cells = [[*figures[name][at : at + 4], 100 * figures[name][at] / total] for at, total in totals.items()]
        flops = sum(event.flops or 0 for event in groups[name])
        rows.append(
            [name, str(len(groups[name])), *(" / ".join(f"{x:.2f}" for x in c) for c in cells), f"{flops or '-'}"]
        )
    return rows


def _memory_rows(groups: dict[str, list[Any]]) -> list[list[str]]:
    used = {
        name: (sum(event.cpu_memory_usage for event in events), sum(event.device_memory_usage for event in events))
        for name, events in groups.items()
    }
    return [
        [name, *map(str, used[name])] for name in sorted(used, key=lambda name: -sum(used[name])) if any(used[name])
    ]


def tables(
    events: Sequence[Any],
    sorted_by: SortedKeys,
    op_detail: bool,
    thread_sep: bool,
    time_unit: str,
    views: Sequence[Any],
) -> Iterator[str]:
    """Each of `views` that has rows. Without `op_detail`, operators that ran inside another are left out."""
    if time_unit not in _MICROSECONDS:
        raise ValueError(f"time_unit must be one of {list(_MICROSECONDS)}, but is {time_unit!r}")
    shown = [event for event in events if op_detail or not _is_nested(event)]
    groups = {view: _grouped([event for event in shown if _view_of(event) is view], thread_sep) for view in _TITLES}
    for view, title in _TITLES.items():
        if view in views and groups[view]:
            yield _layout(
                title, f"Time unit: {time_unit}", _time_rows(groups[view], sorted_by, _MICROSECONDS[time_unit])
            )
    if SummaryView.MemoryView in views and (rows := _memory_rows(groups[SummaryView.OperatorView])):
        yield _layout("Memory", "Unit: bytes", [["Name", "CPU Increased Size", "GPU Increased Size"], *rows])
