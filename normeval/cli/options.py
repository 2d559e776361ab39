"""Options that several commands share."""

import dataclasses
import inspect
from collections.abc import Callable
from enum import StrEnum
from functools import wraps
from glob import escape, glob
from typing import Annotated, Any

import typer

import normeval
from normeval.api.read import Dataset
from normeval.api.runs import is_official
from normeval.cli.console import tell
from normeval.policy.catalogue import DEFAULT_POLICY, shipped_policies
from normeval.policy.model import Policy
from normeval.readers.options import ReadOptions


class TableOrJson(StrEnum):
    table = "table"
    json = "json"


def complete_policy(incomplete: str) -> list[str]:
    names = [name for name in shipped_policies() if name.startswith(incomplete)]
    return names + sorted(glob(escape(incomplete) + "*.y*ml"))  # noqa: PTH207


def _text(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help)


def policy_option(help: str) -> Any:
    return typer.Option(metavar="NAME|PATH", help=help, autocompletion=complete_policy)


TableOrJsonFormat = Annotated[TableOrJson, typer.Option(help="How to print the results.")]
Predictions = Annotated[
    list[str],
    typer.Argument(metavar="PREDICTIONS", help="A file for each system; - is standard input."),
]
Gold = Annotated[str | None, _text("--gold", "FILE", "The gold answers, if in a separate file.")]
Policies = Annotated[
    list[str] | None,
    typer.Option(
        "--policy",
        "-p",
        metavar="NAME|PATH",
        help="A name from `normeval policy list`, a YAML file, FILE.py:FUNCTION or a signature; "
        f"repeatable. [default: {DEFAULT_POLICY}]",
        autocompletion=complete_policy,
    ),
]
Names = Annotated[list[str] | None, _text("--name", "NAME", "A name for each system, in order.")]
NoAnswer = Annotated[
    list[str] | None,
    _text("--no-answer", "PHRASE", "Treat this phrase as giving no answer; repeatable."),
]
By = Annotated[str | None, _text("--by", "FIELD", "Break the scores down by this column.")]
Datasets = Annotated[
    list[str] | None, _text("--dataset", "NAME", "Use only this data set; repeatable.")
]
Ci = Annotated[bool, typer.Option("--ci", help="Add 95% confidence intervals and paired tests.")]
Cluster = Annotated[
    str | None,
    _text(
        "--cluster",
        "FIELD",
        "As --ci, where rows with the same value in this column are not independent.",
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help="Processes to use. [default: all cores on large inputs]"),
]
Samples = Annotated[
    bool,
    typer.Option(
        "--samples", help="Treat repeated predictions for a question as samples, for pass@k."
    ),
]

_FLAGS = [option for option in dataclasses.fields(ReadOptions) if option.metadata]


def input_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the flags that `ReadOptions` declares. `read_input` applies them."""
    own = inspect.signature(command)

    @wraps(command)
    def with_flags(**given: Any) -> None:
        command(**{name: given[name] for name in own.parameters})

    parameters = [*own.parameters.values(), *map(_parameter, _FLAGS)]
    with_flags.__signature__ = own.replace(parameters=parameters)  # type: ignore[attr-defined]
    with_flags.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_flags


def _parameter(option: "dataclasses.Field[Any]") -> inspect.Parameter:
    kind = list[str] | None if option.metadata["repeatable"] else str | None
    flag = "--" + option.name.replace("_", "-")
    annotation = Annotated[kind, _text(flag, option.metadata["metavar"], option.metadata["help"])]  # type: ignore[valid-type]
    return inspect.Parameter(
        option.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def read_options(context: typer.Context) -> dict[str, Any]:
    """The keyword arguments of `normeval.read` that the command line gave."""
    names = ("gold", "names", "samples", "datasets", *(option.name for option in _FLAGS))
    return {name: value for name in names if (value := context.params.get(name)) not in (None, ())}


def read_input(context: typer.Context, *fields: str | None, **instead: Any) -> Dataset:
    """Read the command's `predictions` with its input options, and say how they were understood.

    `instead` overrides arguments of `normeval.read`, such as `path`.
    """
    given = {"path": context.params.get("predictions"), **read_options(context), **instead}
    dataset = normeval.read(**given, fields=[field for field in fields if field is not None])
    tell("note", *dataset.notes)
    return dataset


def read_with_policies(
    context: typer.Context, *fields: str | None
) -> tuple[Dataset, list[Policy | str]]:
    """As `read_input`, with the command's policies: loaded, but for `official`.

    They come first, as standard input must be read with the columns by which they select.
    """
    given = context.params["policies"] or [DEFAULT_POLICY]
    asked = [own if is_official(own) else normeval.load_policy(own) for own in given]
    baseline = context.params.get("baseline")
    loaded = [*asked, *([normeval.load_policy(baseline)] if baseline else [])]
    selecting = (own.select.by for own in loaded if not isinstance(own, str) and own.select)
    return read_input(context, *fields, *selecting), asked
