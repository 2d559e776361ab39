"""`normeval sample`."""

from typing import Annotated

import typer

import normeval
from normeval.base.errors import counted
from normeval.cli import options
from normeval.cli.console import command_group, examples, show, tell
from normeval.stats.intervals import SEED

app = command_group()

_EXAMPLES = examples(
    "sample predictions.jsonl -n 200 --output labels.csv",
    "calibrate predictions.jsonl --labels labels.csv -p llm",
)


@app.command(epilog=_EXAMPLES)
@options.input_flags
def sample(
    context: typer.Context,
    predictions: options.Predictions,
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE", help="A new .csv or .jsonl file.")
    ],
    size: Annotated[int, typer.Option("-n", "--size", min=1, metavar="N", help="Rows.")] = 200,
    seed: Annotated[
        int, typer.Option(metavar="N", help="Another draw.", show_default=False)
    ] = SEED,
    gold: options.Gold = None,
) -> None:
    """Draw a random sample of answers to label, for `calibrate --labels`."""
    dataset = options.read_input(context)
    drawn = normeval.sample(dataset, n=size, output=output, seed=seed)
    tell("warning", *dataset.warnings)
    if len(drawn) < size:
        tell("warning", f"There are only {counted(len(drawn), 'row')}, so all were taken.")
    show(f"Wrote {counted(len(drawn), 'row')} to {output}. Fill in `label` with yes or no.")
