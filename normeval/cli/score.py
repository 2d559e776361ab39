"""`normeval score`."""

from enum import StrEnum
from typing import Annotated

import typer

import normeval
from normeval.base.errors import InputError
from normeval.cli import options
from normeval.cli.console import command_group, examples, finish, progress_bar, show, tell
from normeval.policy.catalogue import DEFAULT_BASELINE
from normeval.report.views.score_data import check_fits_squad_format
from normeval.report.views.scores import official_choices
from normeval.scoring.results.gates import check_minimum, gate_named
from normeval.scoring.stored_metrics import StoredMetric

app = command_group()

_EXAMPLES = examples(
    "score predictions.jsonl",
    "score preds.json --gold dev.json -p squad-nfkc -p squad-cased",
    "score a.jsonl b.jsonl --ci --format markdown",
    "score 'pred/{system}/{dataset}.jsonl' -p official --format latex",
    "score 'pred/{system}/seed{run}.jsonl' --metric f1 --decimals 1",
    "score labels.jsonl --column label --cluster conversation",
    "score rollouts.jsonl -p llm --samples",
    "score run.csv --per-example rows.csv --fail-under f1=80",
)


class ScoreFormat(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"
    markdown = "markdown"
    latex = "latex"
    squad = "squad"


@app.command(epilog=_EXAMPLES)
@options.input_flags
def score(
    context: typer.Context,
    predictions: options.Predictions,
    gold: options.Gold = None,
    policies: options.Policies = None,
    baseline: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|PATH",
            help=f"The policy that gains are measured from. [default: {DEFAULT_BASELINE}]",
            autocompletion=options.complete_policy,
        ),
    ] = None,
    no_baseline: Annotated[bool, typer.Option("--no-baseline", help="Show no gains.")] = False,
    format: Annotated[
        ScoreFormat, typer.Option(help="How to print the results.")
    ] = ScoreFormat.table,
    metrics: Annotated[
        list[str] | None,
        typer.Option("--metric", metavar="NAME", help="Show this metric in tables; repeatable."),
    ] = None,
    decimals: Annotated[
        int | None, typer.Option(metavar="N", help="Digits after the point. [default: 2]")
    ] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option(
            "--column",
            metavar="[NAME=]FIELD",
            help="Take a stored yes/no or 0-to-1 column as a metric; repeatable.",
        ),
    ] = None,
    per_example: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="Write every row's scores as JSON Lines, or CSV for .csv."
        ),
    ] = None,
    changed_only: Annotated[
        bool,
        typer.Option(
            "--changed-only", help="Write only rows on which policies or baseline disagree."
        ),
    ] = False,
    names: options.Names = None,
    datasets: options.Datasets = None,
    by: options.By = None,
    ci: options.Ci = False,
    cluster: options.Cluster = None,
    samples: options.Samples = False,
    na_probs: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="A JSON map from id to no-answer probability."),
    ] = None,
    na_threshold: Annotated[
        float | None,
        typer.Option(
            metavar="X", help="Decline questions with a probability above X. [default: 1]"
        ),
    ] = None,
    no_answer: options.NoAnswer = None,
    fail_under: Annotated[
        list[str] | None,
        typer.Option(metavar="METRIC=X", help="Exit with 1 if any result is under X percent."),
    ] = None,
    jobs: options.Jobs = None,
) -> None:
    """Score predictions under one or several policies."""
    if no_baseline and baseline:
        raise InputError("--baseline and --no-baseline contradict each other. Keep one.")
    stored = list(map(StoredMetric.parse, columns or ()))
    fields = [by, cluster, *(metric.field for metric in stored)]
    dataset, asked = options.read_with_policies(context, *fields)
    minimums = _minimums(fail_under or [], asked, [metric.name for metric in stored])
    if format is ScoreFormat.squad:
        systems = [{own.run_of or own.name for own in of} for of in dataset.sources.values()]
        check_fits_squad_format(sum(map(len, systems)) * len(set(policies or [""])))
    with progress_bar() as progress:
        report = normeval.evaluate(
            dataset,
            policies=asked,
            baseline=None if no_baseline else baseline or DEFAULT_BASELINE,
            no_answer=no_answer,
            na_probs=na_probs,
            na_threshold=na_threshold,
            by=by,
            ci=ci,
            cluster=cluster,
            metrics=metrics,
            decimals=decimals,
            columns=columns,
            per_example=per_example,
            changed_only=changed_only,
            jobs=jobs,
            progress=progress,
        )
    tell("note", *official_choices(report.results))
    tell("warning", *report.warnings)
    if format is ScoreFormat.squad:
        tell("signature", report.results[0].signature)
    show(report.render(format))
    finish(report.shortfalls(minimums))


def _minimums(
    gates: list[str], asked: "list[normeval.Policy | str]", stored: list[str]
) -> dict[str, float]:
    # The metrics of `official` are known only once it has been scored.
    policies = [own for own in asked if not isinstance(own, str)]
    columns = [*(name for policy in policies for name in policy.columns), *stored]
    minimums: dict[str, float] = {}
    for gate in gates:
        name, _, value = gate.partition("=")
        try:
            minimum = float(value.removesuffix("%"))
        except ValueError:
            raise InputError(f"--fail-under takes METRIC=X, such as f1=80, not '{gate}'.") from None
        metric = gate_named(name, columns) if policies == asked else name
        check_minimum(metric, minimum)
        if 0 < minimum <= 1:
            tell("warning", f"--fail-under is in percent, so {gate} means {minimum:g}%.")
        minimums[metric] = max(minimum, minimums.get(metric, 0))
    return minimums
