"""An ordered `map` over worker processes that holds only a few batches at a time."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

from normeval.base.errors import InputError, NormevalError
from normeval.scoring.batch import Mapper

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

T = TypeVar("T")

# Below this, starting workers costs more than they save.
LARGE_INPUT_BYTES = 8 * 2**20
# The parent reads for all of them, and cannot feed many more.
_MAX_AUTOMATIC_JOBS = 16
_BATCHES_AHEAD = 3

# The exit status by which a worker says that the program it imported asked for workers itself.
_UNGUARDED = 78


def mapper_for(jobs: int | None, size_in_bytes: int) -> Mapper:
    """With `jobs` None, large inputs get every core."""
    if jobs is None:
        jobs = min(_cores(), _MAX_AUTOMATIC_JOBS) if size_in_bytes >= LARGE_INPUT_BYTES else 1
    if jobs < 1:
        raise InputError(f"The number of jobs must be at least 1, not {jobs}.")
    return partial(_map_in_processes, jobs) if jobs > 1 else map


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _map_in_processes(jobs: int, work: Callable[[Any], T], items: Iterable[Any]) -> Iterator[T]:
    from multiprocessing.connection import wait

    with _workers(jobs, work) as idle:
        tasks = enumerate(items)
        task = next(tasks, None)
        busy: dict[Connection, int] = {}
        finished: dict[int, tuple[T, Exception | None]] = {}
        turn = 0
        while task or busy or finished:
            # A worker gets one item at a time, so neither end can block the other's write.
            while task and idle and task[0] < turn + _BATCHES_AHEAD * jobs:
                pipe = idle.pop()
                _talk(pipe.send, task[1])
                busy[pipe], task = task[0], next(tasks, None)
            if turn in finished:
                result, error = finished.pop(turn)
                if error:
                    raise error
                turn += 1
                yield result
                continue
            for pipe in cast("list[Connection]", wait(list(busy))):
                finished[busy.pop(pipe)] = _talk(pipe.recv)
                idle.append(pipe)


def _talk(call: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return call(*arguments)
    except (EOFError, OSError):
        raise NormevalError(
            "A worker process died, perhaps for lack of memory, so there is no score. "
            "Try again with --jobs 1."
        ) from None


@contextmanager
def _workers(jobs: int, work: Callable[[Any], Any]) -> "Iterator[list[Connection]]":
    """A pipe to each worker. concurrent.futures and loky hang if a worker dies mid-write."""
    from multiprocessing import current_process, get_context

    if getattr(current_process(), "_inheriting", False):  # Set while a worker imports __main__.
        sys.exit(_UNGUARDED)
    # Forking skips a second start-up, but is safe only on Linux and without other threads.
    forks = sys.platform == "linux" and threading.active_count() == 1
    context = get_context("fork") if forks else get_context("spawn")
    pipes: list[Connection] = []
    processes = []
    try:
        for _ in range(jobs):
            ours, theirs = context.Pipe()
            pipes.append(ours)
            arguments = (theirs, work, pipes) if forks else (theirs, None, [])
            process = context.Process(target=_serve, args=arguments, daemon=True)
            process.start()
            processes.append(process)
            theirs.close()
        if not forks:
            for pipe, process in zip(pipes, processes, strict=True):
                _hand_over(work, pipe, process)
        yield list(pipes)
    finally:
        for process in processes:
            process.kill()
        for process in processes:
            process.join()


def _hand_over(work: Callable[[Any], Any], pipe: "Connection", process: "BaseProcess") -> None:
    """Give a spawned worker its work. As an argument, it could block on one that never starts."""
    try:
        pipe.send(work)
        problem = pipe.recv()
    except (EOFError, OSError):
        process.join()
        problem = f"it ended with status {process.exitcode}"
    if process.exitcode == _UNGUARDED:
        raise NormevalError(
            "Worker processes import your script, which then asks for workers again. Put its "
            'top-level code under `if __name__ == "__main__":`, or pass jobs=1.'
        )
    if problem:
        raise NormevalError(
            f"A worker process could not start: {problem}. Workers must be able to import your "
            "script and its steps and metrics. Put them in a file, or pass jobs=1."
        )


def _serve(
    pipe: "Connection", work: Callable[[Any], Any] | None, inherited: "list[Connection]"
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    for parents_end in inherited:
        parents_end.close()  # Or the parent's death would go unnoticed.
    # The parent reports a worker that leaves for lack of memory.
    with suppress(EOFError, OSError, MemoryError):
        if work is None:
            work, problem = _attempt(pipe.recv)
            pipe.send(problem and repr(problem))
        while work:
            pipe.send(_attempt(work, pipe.recv()))


def _attempt(call: Callable[..., Any], *arguments: Any) -> tuple[Any, Exception | None]:
    try:
        return call(*arguments), None
    except Exception as error:
        return None, error.with_traceback(None)  # Its frames may hold the memory that ran out.
