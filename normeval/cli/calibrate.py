"""`normeval calibrate`."""

from typing import Annotated

import typer

import normeval
from normeval.cli import options
from normeval.cli.console import examples, progress_bar, show, tell

EXAMPLES = examples(
    "calibrate judged.jsonl --label correct -p squad-official -p llm",
    "calibrate judged.csv --label verdict -p mine.yaml --format json",
)


@options.input_flags
def calibrate(
    context: typer.Context,
    predictions: options.Predictions,
    label: Annotated[
        str,
        typer.Option(metavar="FIELD", help="The column of verdicts: true/false, yes/no or 1/0."),
    ],
    gold: options.Gold = None,
    policies: options.Policies = None,
    format: Annotated[
        options.TableOrJson, typer.Option(help="How to print the results.")
    ] = options.TableOrJson.table,
    no_answer: options.NoAnswer = None,
) -> None:
    """Compare each policy's verdicts with people's."""
    dataset = options.read_input(context, label)
    with progress_bar() as progress:
        calibration = normeval.calibrate(
            dataset,
            labels=label,
            policies=policies or None,
            no_answer=no_answer,
            progress=progress,
        )
    tell("warning", *calibration.warnings)
    show(calibration.render(format))
