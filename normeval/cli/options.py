"""Options that several commands share."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

import normeval
from normeval.cli.console import tell

if TYPE_CHECKING:
    from normeval import Dataset


class TableOrJson(StrEnum):
    table = "table"
    json = "json"


def complete_policy(incomplete: str) -> list[str]:
    from glob import escape, glob

    from normeval.policy.catalogue import shipped_policies

    names = [name for name in shipped_policies() if name.startswith(incomplete)]
    return names + sorted(glob(escape(incomplete) + "*.y*ml"))  # noqa: PTH207


def _text(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help)


Predictions = Annotated[
    list[str],
    typer.Argument(metavar="PREDICTIONS...", help="A file for each system; - is standard input."),
]
Gold = Annotated[
    str | None, _text("--gold", "FILE", "The golds, if they are in a file of their own.")
]
Policies = Annotated[
    list[str] | None,
    typer.Option(
        "--policy",
        "-p",
        metavar="NAME|PATH",
        help="A shipped policy or a YAML file; repeat it to compare. [default: squad-official]",
        autocompletion=complete_policy,
    ),
]
Names = Annotated[list[str] | None, _text("--name", "NAME", "A name for each system, in order.")]
NoAnswer = Annotated[
    list[str] | None,
    _text("--no-answer", "PHRASE", "Count this abstention as the empty answer; repeatable."),
]
By = Annotated[str | None, _text("--by", "FIELD", "Break the scores down by this column.")]
Ci = Annotated[bool, typer.Option("--ci", help="Add seeded 95% intervals and paired tests.")]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help="Processes to use. [default: all cores on large inputs]"),
]
InputFormat = Annotated[
    str | None,
    _text("--input-format", "NAME", "Such as jsonl or csv, where the file's name does not tell."),
]
Encoding = Annotated[
    str | None, _text("--encoding", "NAME", "Such as cp1252 or utf-16. [default: UTF-8]")
]
GoldSeparator = Annotated[
    str | None, _text("--gold-separator", "TEXT", "Split each gold into several at this text.")
]
Rows = Annotated[str | None, _text("--rows", "JMESPATH", "Where the rows are in a JSON file.")]
IdField = Annotated[str | None, _text("--id-field", "JMESPATH", "Where a row's id is.")]
PredictionField = Annotated[
    str | None, _text("--prediction-field", "JMESPATH", "Where a row's prediction is.")
]
GoldField = Annotated[str | None, _text("--gold-field", "JMESPATH", "Where a row's golds are.")]

_READ_OPTIONS = (
    "gold",
    "input_format",
    "encoding",
    "gold_separator",
    "rows",
    "id_field",
    "prediction_field",
    "gold_field",
)


def read_input(context: typer.Context, *fields: str | None) -> "Dataset":
    """Read the command's `predictions` with its input options, and say how they were understood."""
    given = context.params
    dataset = normeval.read(
        given["predictions"],
        names=given.get("names") or (),
        fields=[field for field in fields if field is not None],
        **{option: given[option] for option in _READ_OPTIONS},
    )
    tell("note", *dataset.notes)
    return dataset
