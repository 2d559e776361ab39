"""An ordered `map` over worker processes that holds only a few batches at a time."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, TypeVar

from normeval.errors import InputError, NormevalError
from normeval.scoring.examples import Mapper

T = TypeVar("T")

# Below this, starting workers costs more than they save.
LARGE_INPUT_BYTES = 8 * 2**20
# The parent reads for all of them, and cannot feed many more.
_MAX_AUTOMATIC_JOBS = 16

_work: Callable[[Any], Any]


def mapper_for(jobs: int | None, size_in_bytes: int) -> Mapper:
    """With `jobs` None, large inputs get every core."""
    if jobs is None:
        jobs = min(_cores(), _MAX_AUTOMATIC_JOBS) if size_in_bytes >= LARGE_INPUT_BYTES else 1
    if jobs < 1:
        raise InputError(f"The number of jobs must be at least 1, not {jobs}.")
    return partial(_map_in_processes, jobs) if jobs > 1 else _map_here


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _map_here(work: Callable[[Any], T], items: Iterable[Any]) -> Iterator[T]:
    return map(work, items)


def _map_in_processes(jobs: int, work: Callable[[Any], T], items: Iterable[Any]) -> Iterator[T]:
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
    from multiprocessing import get_context

    # Forking skips a second start-up, but is safe only on Linux and without other threads.
    forks = sys.platform == "linux" and threading.active_count() == 1
    pool = ProcessPoolExecutor(jobs, get_context("fork" if forks else "spawn"), _start, (work,))
    pending: deque[Future[T]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(_run, item))
            if len(pending) > 3 * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise NormevalError(
            "A worker process died, perhaps for lack of memory, so there is no score. "
            "Try again with --jobs 1."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _run(item: Any) -> Any:
    return _work(item)
