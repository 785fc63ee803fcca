"""`Profiler`, and the handlers that write its traces."""

from __future__ import annotations

import contextlib
import datetime
import enum
import os
import socket
import tempfile
from collections.abc import Callable, Iterable
from typing import Any

import torch
from torch.profiler import ProfilerActivity

from .._core import errors
from . import utils
from ._schedule import ProfilerState, Scheduler, as_scheduler
from ._tables import STEP_EVENT, VIEWS, SortedKeys, SummaryView, tables
from ._timer import StepTimer


class ProfilerTarget(enum.Enum):
    """The devices that can be traced."""

    CPU, GPU, XPU, CUSTOM_DEVICE = range(4)


_ACTIVITIES = {ProfilerTarget.CPU: ProfilerActivity.CPU, ProfilerTarget.GPU: ProfilerActivity.CUDA}


def export_chrome_tracing(dir_name: str, worker_name: str | None = None) -> Callable[[Profiler], None]:
    """A handler for `on_trace_ready` that writes each trace into `dir_name`, for Perfetto or chrome://tracing."""
    os.makedirs(dir_name, exist_ok=True)

    def write(profiler: Profiler) -> None:
        worker = worker_name or f"host_{socket.gethostname()}pid_{os.getpid()}"
        name = f"{worker}_time_{datetime.datetime.now():%Y_%m_%d_%H_%M_%S_%f}.paddle_trace.json"
        profiler.export(os.path.join(dir_name, name))

    return write


def export_protobuf(dir_name: str, worker_name: str | None = None) -> Callable[[Profiler], None]:
    """`export_chrome_tracing`, with a warning: Paddle's protobuf format is not written."""
    errors.warn("paddle_compat does not write Paddle's protobuf traces: they are written in Chrome's JSON format.")
    return export_chrome_tracing(dir_name, worker_name)


class Profiler:
    """Traces the steps that `scheduler` picks, and gives each finished trace to `on_trace_ready`.

    `timer_only` just times the steps. The operators in a trace are torch's, such as `aten::addmm`.
    """

    def __init__(
        self,
        *,
        targets: Iterable[ProfilerTarget] | None = None,
        scheduler: Scheduler | tuple[int, int] | None = None,
        on_trace_ready: Callable[[Profiler], None] | None = None,
        record_shapes: bool = False,
        profile_memory: bool = False,
        timer_only: bool = False,
        emit_nvtx: bool = False,
        custom_device_types: list[str] = [],
        with_flops: bool = False,
    ) -> None:
        usable = {ProfilerTarget.CPU, *([ProfilerTarget.GPU] if torch.cuda.is_available() else [])}
        asked = set(targets or usable)
        for target in asked - usable:
            errors.warn(f"Profiling {target} is not supported here, and is left out.")
        self.targets, self.scheduler, self.timer_only = asked & usable, as_scheduler(scheduler), timer_only
        self.on_trace_ready = on_trace_ready or (None if timer_only else export_chrome_tracing("./profiler_log/"))
        self.record_shapes, self.profile_memory, self.with_flops = record_shapes, profile_memory, with_flops
        self.emit_nvtx = emit_nvtx and ProfilerTarget.GPU in usable
        self.step_num = 0
        self.previous_state, self.current_state = ProfilerState.CLOSED, self.scheduler(0)
        self.profiler_result: utils.ProfilerResult | None = None
        self._timer = StepTimer()
        self._events: Any = None
        self._trace: torch.profiler.profile | None = None
        self._running, self._step_range = contextlib.ExitStack(), contextlib.ExitStack()

    def __enter__(self) -> Profiler:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def _is_recording(self) -> bool:
        return not self.timer_only and self.current_state in (ProfilerState.RECORD, ProfilerState.RECORD_AND_RETURN)

    def _open_step(self) -> None:
        if not self._is_recording():
            return
        if self._trace is None:
            self._trace = torch.profiler.profile(
                activities=[_ACTIVITIES[target] for target in self.targets | {ProfilerTarget.CPU}],
                record_shapes=self.record_shapes,
                profile_memory=self.profile_memory,
                with_flops=self.with_flops,
                acc_events=True,
            )
            self._trace.start()
        self._step_range.enter_context(torch.profiler.record_function(f"{STEP_EVENT}{self.step_num}"))

    def _hand_over(self) -> None:
        trace, self._trace = self._trace, None
        if trace is None:
            return
        trace.stop()
        self._events = trace.events()
        with tempfile.TemporaryDirectory() as folder:  # torch exports a trace only once.
            trace.export_chrome_trace(path := os.path.join(folder, "trace.json"))
            self.profiler_result = utils.load_profiler_result(path)
        if self.on_trace_ready is not None:
            self.on_trace_ready(self)

    def start(self) -> None:
        """Begin the first step."""
        self._timer = StepTimer()
        self._running.enter_context(self._timer.watching_loaders())
        if self.emit_nvtx and self.timer_only:  # torch runs one profiler at a time, and NVTX ranges are one.
            self._running.enter_context(torch.autograd.profiler.emit_nvtx())
        utils._is_profiler_used = not self.timer_only or self.emit_nvtx
        self._open_step()
        self._timer.begin_step()

    def stop(self) -> None:
        """End the last step, and hand over a trace that is still open."""
        self._step_range.close()
        self._running.close()
        utils._is_profiler_used = False
        self._timer.print_summary()
        self._hand_over()

    def step(self, num_samples: int | None = None) -> None:
        """End a step of `num_samples` samples, and begin the next."""
        self._timer.end_step(num_samples)
        self._step_range.close()
        self.step_num += 1
        self.previous_state, self.current_state = self.current_state, self.scheduler(self.step_num)
        if self.previous_state is ProfilerState.RECORD_AND_RETURN or not self._is_recording():
            self._hand_over()
        self._open_step()
        self._timer.begin_step()

    def step_info(self, unit: str | None = None) -> str:
        """The average reader cost, batch cost and speed since the last call. `unit` names the samples."""
        return self._timer.info(unit or "samples")

    def export(self, path: str = "", format: str = "json") -> None:
        """Write the last finished trace, if there is one."""
        if self.profiler_result is not None:
            self.profiler_result.save(path, format)

    def summary(
        self,
        sorted_by: SortedKeys = SortedKeys.CPUTotal,
        op_detail: bool = True,
        thread_sep: bool = False,
        time_unit: str = "ms",
        views: SummaryView | list[SummaryView] | None = None,
    ) -> None:
        """Print tables of the last finished trace."""
        views = [views] if isinstance(views, SummaryView) else views or list(VIEWS)
        for view in set(views) - set(VIEWS):
            errors.warn(f"paddle_compat has no table for {view}.")
        for table in tables(self._events or [], sorted_by, op_detail, thread_sep, time_unit, views):
            print(table)
