"""`normeval audit`."""

from enum import StrEnum
from typing import Annotated

import typer

import normeval
from normeval.cli import options
from normeval.cli.console import command_group, examples, finish, progress_bar, show, tell
from normeval.report.views.scores import official_choices

app = command_group()

_EXAMPLES = examples(
    "audit predictions.jsonl",
    "audit preds.json --gold dev-v2.0.json --html audit.html",
    "audit a.jsonl b.jsonl -p squad-official -p open-domain --ci",
    "audit run.jsonl -p triviaqa --baseline squad-official",
    "audit run.csv -p my-policy.yaml --fail-on error",
)


class AuditFormat(StrEnum):
    table = "table"
    json = "json"
    markdown = "markdown"
    latex = "latex"


class Severity(StrEnum):
    error = "error"
    warning = "warning"


@app.command(epilog=_EXAMPLES)
@options.input_flags
def audit(
    context: typer.Context,
    predictions: options.Predictions,
    gold: options.Gold = None,
    policies: options.Policies = None,
    baseline: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|PATH",
            help="Split the gap from this policy among their differences.",
            autocompletion=options.complete_policy,
        ),
    ] = None,
    format: Annotated[
        AuditFormat, typer.Option(help="How to print the audit.")
    ] = AuditFormat.table,
    html: Annotated[
        str | None, typer.Option(metavar="FILE", help="Also write one self-contained page.")
    ] = None,
    fail_on: Annotated[
        Severity | None,
        typer.Option(help="Exit with 1 on a finding of this severity, or a higher one."),
    ] = None,
    names: options.Names = None,
    datasets: options.Datasets = None,
    by: options.By = None,
    ci: options.Ci = False,
    cluster: options.Cluster = None,
    no_answer: options.NoAnswer = None,
    jobs: options.Jobs = None,
) -> None:
    """Show which steps gave the points, and which matches are false."""
    dataset, asked = options.read_with_policies(context, by, cluster)
    with progress_bar() as progress:
        outcome = normeval.audit(
            dataset,
            policies=asked,
            baseline=baseline,
            no_answer=no_answer,
            by=by,
            ci=ci,
            cluster=cluster,
            html=html,
            jobs=jobs,
            progress=progress,
        )
    tell("note", *official_choices(outcome.results))
    tell("warning", *outcome.warnings)
    show(outcome.render(format))
    finish(outcome.failures(fail_on) if fail_on else ())
