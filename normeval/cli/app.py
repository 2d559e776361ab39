"""The `normeval` command."""

import gc
import os
import signal
import sys
from importlib import import_module
from typing import Annotated, Any
from warnings import catch_warnings

import typer
from typer.core import TyperGroup

from normeval.base.errors import InputError, NormevalWarning
from normeval.cli.console import examples, show
from normeval.cli.failures import drop_unwritten, failures_as_messages, prepare_streams
from normeval.version import __version__

# Each command's module, in the order of the help. A module has its commands in `app`.
_MODULES = {
    "score": "score",
    "audit": "audit",
    "compare": "compare",
    "identify": "identify",
    "sample": "sample",
    "label": "label",
    "calibrate": "calibrate",
    "explain": "texts",
    "normalize": "texts",
    "steps": "policy",
    "metrics": "policy",
    "layouts": "policy",
    "policy": "policy",
}


class _Commands(TyperGroup):
    """Imports only the command that runs, and turns its failures into messages."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        # A name that is unknown is compared with all the others.
        for module in [_MODULES[cmd_name]] if cmd_name in _MODULES else _MODULES.values():
            group = typer.main.get_group(import_module(f"normeval.cli.{module}").app)
            self.commands = {**self.commands, **group.commands}
        return self.commands.get(cmd_name)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, command, rest = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            _refuse_repeats(command, ctx, rest)
        return name, command, rest

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with failures_as_messages():  # --help and --version print from here.
            return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        # The commands print their warnings themselves.
        with failures_as_messages(), catch_warnings(action="ignore", category=NormevalWarning):
            return super().invoke(ctx)


def _refuse_repeats(command: Any, parent: Any, args: list[str]) -> None:
    """An option that takes one value would silently keep the last of several."""
    # A lenient parse, since the real one reports every other fault.
    context = command.context_class(
        command, parent, resilient_parsing=True, ignore_unknown_options=True
    )
    if isinstance(command, TyperGroup):
        if args and (inner := command.get_command(context, args[0])):
            _refuse_repeats(inner, context, args[1:])
        return
    *_, given = command.make_parser(context).parse_args(list(args))
    for option in given:
        if given.count(option) > 1 and not (option.multiple or option.is_flag):
            flag = max(option.opts, key=len)
            raise InputError(f"{flag} takes one value, but was given several times. Keep one.")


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


def main() -> None:
    # NumPy would reserve a buffer for each core, and exit with 1 where memory is limited.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Pydantic would search every installed package for plugins of its own.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    prepare_streams()
    # Exiting, rather than being killed, lets a half-written output file be removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app(prog_name="normeval")
    finally:
        drop_unwritten()
        gc.freeze()  # Spares the collection at exit.
