"""Results go to standard output; notes, warnings and progress to standard error."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic

import typer

from normeval.base.errors import NormevalError
from normeval.report.blocks import printable

_QUIET_SECONDS = 0.5
_BAR_STEPS = 1000
# Control characters other than tabs and line ends, and those that reorder text.
_CONTROL = re.compile("(?!\r\n)[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def show(text: str) -> None:
    if sys.stdout.isatty():  # A pipe gets the exact text, but a screen must not obey it.
        text = _CONTROL.sub(lambda found: printable(found[0]), text)
    try:
        print(text, flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise NormevalError(f"standard output cannot be written: {error.strerror}.") from None


def tell(kind: str, *messages: str) -> None:
    for message in messages:
        print(f"{kind}: {printable(message)}", file=sys.stderr)


def finish(failures: Iterable[str]) -> None:
    """Exit with 1 if a gate failed."""
    if messages := list(failures):
        tell("failed", *messages)
        raise typer.Exit(1)


def command_group() -> typer.Typer:
    """What a module adds its commands to."""
    return typer.Typer(rich_markup_mode=None, add_completion=False)


def examples(*commands: str) -> str:
    """An epilog. The \\b keeps the help formatter from wrapping it."""
    return "\b\nExamples:\n" + "\n".join(f"  normeval {command}" for command in commands)


@contextmanager
def progress_bar(label: str = "Scoring") -> Iterator[Callable[[float], None] | None]:
    """On a terminal, a function that takes the share done. Quick runs never show the bar."""
    if not sys.stderr.isatty():
        yield None
        return
    start = monotonic()
    bar = typer.progressbar(length=_BAR_STEPS, label=label, file=sys.stderr, show_eta=False)
    with ExitStack() as stack:
        is_shown = False

        def draw(share: float) -> None:
            nonlocal is_shown
            if not is_shown and monotonic() - start > _QUIET_SECONDS:
                stack.enter_context(bar)
                is_shown = True
            if is_shown:
                bar.update(int(share * _BAR_STEPS) - bar.pos)

        yield draw
