"""Readers that work ahead in threads or processes. An error in a worker is raised where the samples are read."""

from __future__ import annotations

import collections
import multiprocessing
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from multiprocessing.connection import Connection, wait
from queue import Queue
from typing import Any

from ._combining import Reader

__all__ = ["buffered", "multiprocess_reader", "xmap_readers"]


class _End:
    """Follows the last sample, with the error that cut the reader short, if any."""

    def __init__(self, error: BaseException | None = None) -> None:
        self.error = error


def buffered(reader: Reader, size: int) -> Reader:
    """The same samples, read up to `size` ahead by a thread."""

    def fill(queue: Queue[Any], abandoned: threading.Event) -> None:
        try:
            for sample in reader():
                queue.put(sample)
                if abandoned.is_set():
                    return
            queue.put(_End())
        except BaseException as error:
            queue.put(_End(error))

    def samples() -> Iterator[Any]:
        queue: Queue[Any] = Queue(size)
        abandoned = threading.Event()
        threading.Thread(target=fill, args=(queue, abandoned), daemon=True).start()
        try:
            while not isinstance(sample := queue.get(), _End):
                yield sample
        finally:
            abandoned.set()
            if not queue.empty():
                queue.get()  # Makes room, so that the thread can end.
        if sample.error is not None:
            raise sample.error

    return samples


def xmap_readers(
    mapper: Callable[[Any], Any], reader: Reader, process_num: int, buffer_size: int, order: bool = False
) -> Reader:
    """`mapper` of each sample, computed by `process_num` threads. The order is always kept."""

    def samples() -> Iterator[Any]:
        pool = ThreadPoolExecutor(process_num)
        pending: collections.deque[Future[Any]] = collections.deque()
        try:
            for sample in reader():
                pending.append(pool.submit(mapper, sample))
                if len(pending) > max(buffer_size, process_num):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    return samples


def _send_all(reader: Reader, pipe: Connection) -> None:
    try:
        for sample in reader():
            pipe.send(sample)
        pipe.send(_End())
    except Exception:
        pipe.send(_End(ValueError(f"A reader of multiprocess_reader failed:\n{traceback.format_exc()}")))


def multiprocess_reader(readers: Sequence[Reader], use_pipe: bool = True, queue_size: int = 1000) -> Reader:
    """The samples of all readers as they arrive, each reader in a forked process."""
    if not isinstance(readers, (list, tuple)) or not readers:
        raise AssertionError("readers must be a list of at least one reader")
    if "fork" not in multiprocessing.get_all_start_methods():
        raise NotImplementedError("multiprocess_reader needs fork, which Windows lacks. Paddle refuses it there too.")
    context = multiprocessing.get_context("fork")  # Readers are closures, which cannot be pickled.

    def samples() -> Iterator[Any]:
        workers: dict[Any, Any] = {}
        try:
            for reader in readers:
                ours, theirs = context.Pipe(duplex=False)
                worker = context.Process(target=_send_all, args=(reader, theirs), daemon=True)
                worker.start()
                workers[ours] = worker
                theirs.close()
            running = list(workers)
            while running:
                pipe: Any
                for pipe in wait(running):
                    try:
                        sample = pipe.recv()
                    except EOFError:
                        raise ValueError("A process of multiprocess_reader died.") from None
                    if not isinstance(sample, _End):
                        yield sample
                    elif sample.error is not None:
                        raise sample.error
                    else:
                        running.remove(pipe)
        finally:
            for pipe, worker in workers.items():
                worker.terminate()
                worker.join()
                pipe.close()

    return samples
