"""`normeval identify`."""

from typing import Annotated

import typer

import normeval
from normeval.base.errors import InputError
from normeval.cli import options
from normeval.cli.console import command_group, examples, progress_bar, show, tell

app = command_group()

_EXAMPLES = examples(
    "identify predictions.jsonl --reported f1=51.45",
    "identify predictions.jsonl --reported em=0.409 --reported f1=0.478",
    "identify predictions.jsonl",
)


@app.command(epilog=_EXAMPLES)
@options.input_flags
def identify(
    context: typer.Context,
    predictions: options.Predictions,
    reported: Annotated[
        list[str] | None,
        typer.Option(metavar="METRIC=X", help="A figure as the paper prints it; repeatable."),
    ] = None,
    gold: options.Gold = None,
    format: Annotated[
        options.TableOrJson, typer.Option(help="How to print the results.")
    ] = options.TableOrJson.table,
    jobs: options.Jobs = None,
) -> None:
    """Find the scorers that give a reported figure, or show how far scorers differ."""
    figures: dict[str, str] = {}
    for given in reported or ():
        metric, equals, figure = given.partition("=")
        if not equals or metric in figures:
            raise InputError(
                f"--reported takes METRIC=X, such as f1=51.45, once for each metric, not '{given}'."
            )
        figures[metric] = figure
    dataset = options.read_input(context)
    with progress_bar() as progress:
        found = normeval.identify(dataset, reported=figures, jobs=jobs, progress=progress)
    tell("warning", *found.warnings)
    show(found.render(format))
    if figures and not found.matches:
        raise typer.Exit(1)
