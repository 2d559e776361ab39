"""Results go to standard output; notes, warnings and progress to standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from time import monotonic

import typer

from normeval.base.errors import NormevalError

_QUIET_SECONDS = 0.5


def show(text: str) -> None:
    try:
        print(text, flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise NormevalError(f"standard output cannot be written: {error.strerror}.") from None


def tell(kind: str, *messages: str) -> None:
    from normeval.report.blocks import printable

    for message in messages:
        print(f"{kind}: {printable(message)}", file=sys.stderr)


def finish(failures: Iterable[str]) -> None:
    """Exit with 1 if a gate failed."""
    if messages := list(failures):
        tell("failed", *messages)
        raise typer.Exit(1)


def examples(*commands: str) -> str:
    """An epilog. The \\b keeps the help formatter from wrapping it."""
    return "\b\nExamples:\n" + "\n".join(f"  normeval {command}" for command in commands)


@contextmanager
def progress_bar() -> Iterator[Callable[[float], None] | None]:
    """On a terminal, a function that takes the share done. Quick runs never show the bar."""
    if not sys.stderr.isatty():
        yield None
        return
    start = drawn = monotonic()

    def draw(share: float) -> None:
        nonlocal drawn
        now = monotonic()
        if now - start > _QUIET_SECONDS and now - drawn > 0.1:
            drawn = now
            bar = ("#" * int(share * 40)).ljust(40, "-")
            print(f"\rScoring [{bar}] {share:4.0%}", end="", file=sys.stderr, flush=True)

    try:
        yield draw
    finally:
        if drawn > start:
            print("\r" + " " * 60 + "\r", end="", file=sys.stderr, flush=True)
