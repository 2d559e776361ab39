"""The `normeval` command."""

import gc
import os
import signal
import sys
from typing import Annotated, Any

import typer

from normeval.cli import audit, calibrate, compare, identify, policy, sample, score, texts
from normeval.cli.console import examples, show
from normeval.cli.failures import drop_unwritten, failures_as_messages, prepare_streams
from normeval.cli.options import SingleValues
from normeval.version import __version__


class _Commands(SingleValues):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with failures_as_messages():  # --help and --version print from here.
            return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with failures_as_messages():
            return super().invoke(ctx)


app = typer.Typer(
    name="normeval",
    cls=_Commands,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=examples(
        "score predictions.jsonl -p squad-official -p open-domain",
        "audit predictions.json --gold dev-v2.0.json",
        "explain 15 1.5",
    ),
)
app.command(epilog=score.EXAMPLES)(score.score)
app.command(epilog=audit.EXAMPLES)(audit.audit)
app.command(epilog=compare.EXAMPLES)(compare.compare)
app.command(epilog=identify.EXAMPLES)(identify.identify)
app.command(epilog=sample.EXAMPLES)(sample.sample)
app.command(epilog=calibrate.EXAMPLES)(calibrate.calibrate)
app.command(cls=texts.TextCommand, epilog=texts.EXPLAIN_EXAMPLES)(texts.explain)
app.command(cls=texts.TextCommand, epilog=texts.NORMALIZE_EXAMPLES)(texts.normalize)
app.command(epilog=policy.STEPS_EXAMPLES)(policy.steps)
app.add_typer(policy.app)


def _print_version(wanted: bool) -> None:
    if wanted:
        show(f"normeval {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Exact Match and token F1 for question answering, under explicit normalization policies.

    Exit status: 0 done, 1 a gate or policy test failed, 2 bad usage or input, or no
    memory or disk space left.
    """


def main() -> None:
    # Batches make millions of short-lived lists and no cycles; frequent collection only costs time.
    gc.set_threshold(200_000, 50, 100)
    # NumPy would reserve a buffer for each core, and exit with 1 where memory is limited.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    prepare_streams()
    # Exiting, rather than being killed, lets a half-written output file be removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app(prog_name="normeval")
    finally:
        drop_unwritten()
        gc.freeze()  # Spares the collection at exit.
