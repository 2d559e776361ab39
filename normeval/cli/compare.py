"""`normeval compare`."""

from enum import StrEnum
from typing import Annotated

import typer

import normeval
from normeval.base.errors import InputError
from normeval.cli import options
from normeval.cli.console import command_group, examples, finish, progress_bar, show, tell
from normeval.policy.catalogue import DEFAULT_LENIENT

app = command_group()

_EXAMPLES = examples(
    "compare old.jsonl new.jsonl",
    "compare old.json new.json --gold dev.json --format markdown",
    "compare main-rows.jsonl branch-rows.jsonl --fail-on-drop f1=1",
)


class CompareFormat(StrEnum):
    table = "table"
    json = "json"
    markdown = "markdown"


@app.command(epilog=_EXAMPLES)
@options.input_flags
def compare(
    context: typer.Context,
    old: Annotated[
        str,
        typer.Argument(metavar="OLD", help="The earlier run: predictions, or a per-example file."),
    ],
    new: Annotated[str, typer.Argument(metavar="NEW", help="The later run.")],
    gold: options.Gold = None,
    policies: options.Policies = None,
    metric: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="The metric that decides whether a question was fixed or broken. "
            "[default: the policy's verdict]",
        ),
    ] = None,
    lenient: Annotated[
        str | None,
        options.policy_option(
            "The policy that decides whether only an answer's form changed. "
            f"[default: {DEFAULT_LENIENT}, or --policy if that judges sentences, values or lists]"
        ),
    ] = None,
    fail_on_drop: Annotated[
        list[str] | None,
        typer.Option(
            metavar="METRIC=POINTS", help="Exit with 1 if the metric fell by more than this."
        ),
    ] = None,
    format: Annotated[
        CompareFormat, typer.Option(help="How to print the results.")
    ] = CompareFormat.table,
    datasets: options.Datasets = None,
    samples: options.Samples = False,
    no_answer: options.NoAnswer = None,
    jobs: options.Jobs = None,
) -> None:
    """Show what changed between two runs, question by question."""
    limits = list(map(_limit, fail_on_drop or []))
    with progress_bar() as progress:
        comparison = normeval.compare(
            old,
            new,
            policies or None,
            metric=metric,
            lenient=lenient,
            no_answer=no_answer,
            jobs=jobs,
            progress=progress,
            **options.read_options(context),
        )
    failures = [failure for limit in limits for failure in comparison.drops(limit)]
    tell("note", *comparison.notes)
    tell("warning", *comparison.warnings)
    show(comparison.render(format))
    finish(failures)


def _limit(gate: str) -> dict[str, float]:
    name, _, points = gate.partition("=")
    try:
        return {name: float(points.removesuffix("%"))}
    except ValueError:
        raise InputError(
            f"--fail-on-drop takes METRIC=POINTS, such as f1=1.5, not '{gate}'."
        ) from None
