"""How a command ends when it cannot finish: one message, and never the status of a failed gate."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import typer

from normeval.base.errors import NormevalError
from normeval.cli.console import tell

_CLOSED_PIPE = 141  # What a shell reports for SIGPIPE.
_OUT_OF_MEMORY = (
    "out of memory. Try --jobs 1, or give the input as JSON Lines, which is read in pieces."
)
# How the system's loader says that a compiled library did not fit.
_NO_ROOM_TO_LOAD = "failed to map segment"


@contextmanager
def failures_as_messages() -> Iterator[None]:
    try:
        yield
        return
    except BrokenPipeError:
        raise typer.Exit(_CLOSED_PIPE) from None
    except (NormevalError, OSError) as error:
        message = str(error)
    except MemoryError:
        message = _OUT_OF_MEMORY
    except ImportError as error:
        if _NO_ROOM_TO_LOAD not in str(error):
            raise
        message = _OUT_OF_MEMORY
    with suppress(OSError, MemoryError):  # The status must get out even if the message cannot.
        tell("error", message)
    raise typer.Exit(2)


def prepare_streams() -> None:
    """Deal with the streams that were closed at the start, which Python sets to None."""
    for name, mode in (("stdin", "r"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    if sys.stdout is None:
        tell("error", f"standard output is closed. To discard results, send them to {os.devnull}.")
        sys.exit(2)
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]


def drop_unwritten() -> None:
    """Python flushes once more on exit, and would change the status if that failed."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
