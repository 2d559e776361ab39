"""The `normeval` command."""

import gc
import os
import signal
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated, Any

import typer

from normeval.cli.console import examples, show
from normeval.cli.failures import drop_unwritten, failures_as_messages, prepare_streams
from normeval.cli.options import SingleValues
from normeval.version import __version__

# Each command's module, in the order of the help. A module has a function of the command's name
# and an epilog in EXAMPLES or NAME_EXAMPLES, or else a group of commands in `app`.
_HOMES = {
    "score": "score",
    "audit": "audit",
    "compare": "compare",
    "identify": "identify",
    "sample": "sample",
    "calibrate": "calibrate",
    "explain": "texts",
    "normalize": "texts",
    "steps": "policy",
    "metrics": "policy",
    "policy": "policy",
}


class _Commands(SingleValues):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with failures_as_messages():  # --help and --version print from here.
            return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with failures_as_messages():
            return super().invoke(ctx)


def _print_version(wanted: bool) -> None:
    if wanted:
        show(f"normeval {__version__}")
        raise typer.Exit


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


def _app_with(commands: Iterable[str]) -> typer.Typer:
    app = typer.Typer(
        name="normeval",
        cls=_Commands,
        callback=_root,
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
    for name in commands:
        home = vars(import_module(f"normeval.cli.{_HOMES[name]}"))
        if name in home:
            epilog = home.get(f"{name.upper()}_EXAMPLES") or home["EXAMPLES"]
            app.command(cls=home.get("TextCommand"), epilog=epilog)(home[name])
        else:
            app.add_typer(home["app"])
    return app


def __getattr__(name: str) -> typer.Typer:
    """`app` has every command. `main` does without it, as building them all slows the start."""
    if name != "app":
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    return _app_with(_HOMES)


def main() -> None:
    # NumPy would reserve a buffer for each core, and exit with 1 where memory is limited.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Pydantic would search every installed package for plugins of its own.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    prepare_streams()
    # Exiting, rather than being killed, lets a half-written output file be removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        first = sys.argv[1:2]
        needed = [] if first == ["--version"] else list(_HOMES.keys() & first or _HOMES)
        _app_with(needed)(prog_name="normeval")
    finally:
        drop_unwritten()
        gc.freeze()  # Spares the collection at exit.
