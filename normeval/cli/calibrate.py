"""`normeval calibrate`."""

from typing import Annotated

import typer

import normeval
from normeval.api.likely_labels import naming_likely_column
from normeval.cli import options
from normeval.cli.console import command_group, examples, progress_bar, show, tell
from normeval.labels.labels import label_columns

app = command_group()

_EXAMPLES = examples(
    "calibrate judged.jsonl --label correct -p squad-official -p llm",
    "calibrate judged.csv --label \"label=='Correct Answer'\" --by model",
    "calibrate run.jsonl --labels labels.csv -p llm --tune tuned.yaml",
)


@app.command(epilog=_EXAMPLES)
@options.input_flags
def calibrate(
    context: typer.Context,
    predictions: options.Predictions,
    label: Annotated[
        str | None,
        typer.Option(
            metavar="FIELD",
            help="The column of labels (true/false, yes/no or 1/0), or an expression such as "
            "\"label=='Correct Answer'\". [default with --labels: label]",
        ),
    ] = None,
    labels: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Labels for a random sample of the rows, joined on id."),
    ] = None,
    labels_encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The encoding of that file. [default: as --encoding]"),
    ] = None,
    gold: options.Gold = None,
    policies: options.Policies = None,
    format: Annotated[
        options.TableOrJson, typer.Option(help="How to print the results.")
    ] = options.TableOrJson.table,
    by: options.By = None,
    per_example: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Write every row's verdict, reason and label."),
    ] = None,
    tune: Annotated[
        str | None,
        typer.Option(metavar="OUT.yaml", help="Search for a better verdict, and write its policy."),
    ] = None,
    exact_steps: Annotated[
        bool,
        typer.Option("--exact-steps", help="Count what steps cure on every row of a large file."),
    ] = False,
    no_answer: options.NoAnswer = None,
    jobs: options.Jobs = None,
) -> None:
    """Compare verdicts with labels, and estimate how many answers are truly right."""
    own = label_columns(label) if label and not labels else []
    with naming_likely_column(label):
        dataset, asked = options.read_with_policies(context, *own, by)
    with progress_bar() as progress:
        calibration = normeval.calibrate(
            dataset,
            labels=label,
            policies=asked,
            labels_file=labels,
            labels_encoding=labels_encoding,
            no_answer=no_answer,
            by=by,
            per_example=per_example,
            tune=tune,
            exact_steps=exact_steps,
            jobs=jobs,
            progress=progress,
        )
    tell("warning", *calibration.warnings)
    if tune:
        tell("note", f"Wrote {tune}.")
    show(calibration.render(format))
