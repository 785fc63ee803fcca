"""One machine's part of a job: meet the other machines, run the workers, and report a failure."""

from __future__ import annotations

import argparse
import contextlib
import datetime
import json
import logging
import os
import signal
import socket
import sys
import tempfile
import threading
from collections.abc import Iterator

import torch.distributed as c10d

from ..._core.torch_versions import grace_period
from .._environment import worker_variables
from .._loopback import HOST, has_libuv, hosted_store, local_transport
from ._logs import WorkerLogs
from ._options import is_own_address, parse

_MEETING_TIME = datetime.timedelta(minutes=30)
# How long a worker has between SIGTERM and SIGKILL.
_GRACE_SECONDS = 10
_FAILURE = "launch/failure"


def _is_loopback(host: str) -> bool:
    return host == "localhost" or host.startswith("127.")


def _meet(options: argparse.Namespace) -> tuple[c10d.TCPStore, str, int]:
    """The job's store, the address that it has, and this machine's rank. The machine with rank 0 serves the store."""
    if options.nnodes == 1:
        return hosted_store(), HOST, 0
    host, _, port = options.master.rpartition(":")
    if options.rank == 0 or (options.rank < 0 and is_own_address(host)):
        try:
            return hosted_store(host if _is_loopback(host) else "", int(port)), host, 0
        except OSError as error:  # With no --rank, another launcher on this machine may have come first.
            if options.rank == 0:
                sys.exit(f"launch: cannot listen on {options.master}: {error.strerror}")
    store = c10d.TCPStore(host, int(port), timeout=_MEETING_TIME, use_libuv=has_libuv())
    return store, host, options.rank if options.rank > 0 else store.add("launch/arrivals", 1)


@contextlib.contextmanager
def _ending_with_the_others(store: c10d.Store) -> Iterator[None]:
    """Stop this machine's workers if another machine fails or vanishes. NCCL would wait for it for half an hour."""
    is_over = threading.Event()

    def watch() -> None:
        try:
            while not store.check([_FAILURE]):
                if is_over.wait(0.5):
                    return
            reason = store.get(_FAILURE).decode()
        except c10d.DistError:
            reason = "the first machine is gone"
        if not is_over.wait(3):  # This machine may be about to end by itself.
            print(f"launch: {reason}", file=sys.stderr)
            signal.raise_signal(signal.SIGTERM)  # On Windows, os.kill would not run the handler.

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        is_over.set()


def launch() -> None:
    """Run the job that the command line describes. If a worker fails, exit with its status."""
    # These take a while to import, and `paddle.distributed.launch` may only be looked at.
    from torch.distributed.elastic.multiprocessing import DefaultLogsSpecs, SignalException
    from torch.distributed.elastic.multiprocessing.errors import ChildFailedError
    from torch.distributed.launcher import LaunchConfig, elastic_launch

    options = parse()
    logs = WorkerLogs(options.log_dir, options.nproc_per_node, options.log_overwrite)
    store, master, rank = _meet(options)
    own_host = options.host or (HOST if _is_loopback(master) else socket.gethostname())
    store.set(f"launch/machine/{rank}", json.dumps([own_host, options.nproc_per_node]))
    store.wait(keys := [f"launch/machine/{machine}" for machine in range(options.nnodes)], _MEETING_TIME)
    machines, endpoint = [json.loads(store.get(key)) for key in keys], f"{master}:{store.port}"
    variables = worker_variables(endpoint, machines, rank, options.gpus, options.start_port)
    os.environ.update(PADDLE_COMPAT_WORKERS=json.dumps(variables), PADDLE_LOG_DIR=str(logs.folder))
    os.environ.update(local_transport() if _is_loopback(master) else {})
    if not has_libuv():
        os.environ.setdefault("USE_LIBUV", "0")
    if options.nproc_per_node > 1:  # Each worker would otherwise start a thread for every core.
        os.environ.setdefault("OMP_NUM_THREADS", "1")
    python = [sys.executable, "-u"] if options.training_script.endswith((".py", ".pyc")) else []
    starter = os.path.join(os.path.dirname(__file__), "_worker.py")
    logging.getLogger("torch.distributed.elastic.multiprocessing.api").setLevel(logging.CRITICAL)
    try:
        with tempfile.TemporaryDirectory() as scratch, logs.showing_first(), _ending_with_the_others(store):
            config = LaunchConfig(
                options.nnodes,
                options.nnodes,
                options.nproc_per_node,
                DefaultLogsSpecs(scratch),
                run_id=options.job_id,
                rdzv_backend="static",
                rdzv_endpoint=endpoint,
                rdzv_configs={"rank": rank},
                max_restarts=0,
                **grace_period(_GRACE_SECONDS),
            )
            elastic_launch(config, sys.executable)(
                "-I", starter, *python, options.training_script, *options.training_script_args
            )
    except SignalException as stop:
        sys.exit(128 + stop.sigval)
    except ChildFailedError as error:
        # Workers that torch stopped have a signal for a status. Several may have failed by themselves.
        causes = {key: one for key, one in error.failures.items() if one.exitcode != -signal.SIGTERM} or error.failures
        for worker, failure in causes.items():
            if sys.platform != "win32":  # Its own children, such as a DataLoader's, which has none on Windows.
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(failure.pid, signal.SIGKILL)
            report = f"worker {worker} failed with status {failure.exitcode}. {logs.paths[failure.local_rank]} ends:\n"
            report += logs.ending(failure.local_rank)
            print(f"launch: {report}", file=sys.stderr)
        with contextlib.suppress(c10d.DistError):
            store.compare_set(_FAILURE, "", report)
        sys.exit(failure.exitcode if failure.exitcode > 0 else 128 - failure.exitcode)
