"""`normeval sample`."""

from typing import Annotated

import typer

import normeval
from normeval.base.errors import counted
from normeval.cli import options
from normeval.cli.console import examples, show, tell

EXAMPLES = examples(
    "sample predictions.jsonl -n 200 --output labels.csv",
    "calibrate predictions.jsonl --labels labels.csv -p llm",
)


@options.input_flags
def sample(
    context: typer.Context,
    predictions: options.Predictions,
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE", help="A new .csv or .jsonl file.")
    ],
    size: Annotated[int, typer.Option("-n", "--size", min=1, metavar="N", help="Rows.")] = 200,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Another draw.")] = None,
    gold: options.Gold = None,
) -> None:
    """Draw a random sample of answers to label, for `calibrate --labels`."""
    from normeval.stats.intervals import SEED

    dataset = options.read_input(context)
    drawn = normeval.sample(dataset, n=size, output=output, seed=SEED if seed is None else seed)
    tell("warning", *dataset.warnings)
    if len(drawn) < size:
        tell("warning", f"There are only {counted(len(drawn), 'row')}, so all were taken.")
    show(f"Wrote {counted(len(drawn), 'row')} to {output}. Fill in `label` with yes or no.")
