"""`normeval explain` and `normeval normalize`: commands that take texts, not files."""

import re
import sys
from collections.abc import Iterator
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

import normeval
from normeval.base.errors import InputError
from normeval.base.limits import MAX_ANSWER_CHARACTERS
from normeval.base.output_files import to_json
from normeval.cli import options
from normeval.cli.console import command_group, examples, show, tell
from normeval.policy.catalogue import DEFAULT_POLICY
from normeval.report.blocks import printable
from normeval.report.views.score_data import envelope
from normeval.scoring.selection import branch_for

app = command_group()

_EXPLAIN_EXAMPLES = examples(
    'explain "Paris, France" Paris',
    "explain 15 1.5 -p squad-official -p squad-numeric",
    "explain -- x -x      (-- lets a text start with a dash)",
)
_NORMALIZE_EXAMPLES = examples(
    'normalize "The Eiffel Tower."',
    'normalize -p llm --extract "The answer is **Oslo**."',
    "normalize -p open-domain < answers.txt",
)


_Fields = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME=VALUE", help="For a policy that depends on a column, as mlqa does on lang."
    ),
]


class TextCommand(TyperCommand):
    """A command whose texts may be negative numbers, which would otherwise pass for options."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # No real argument can hold a NUL, so it can hide the sign from the parser.
        rest = super().parse_args(ctx, [re.sub(r"^(?=-[\d.$])", "\0", text) for text in args])
        for name, value in ctx.params.items():
            if type(value) is str:
                ctx.params[name] = value.removeprefix("\0")
            elif isinstance(value, list | tuple):
                ctx.params[name] = [text.removeprefix("\0") for text in value]
        return rest


@app.command(cls=TextCommand, epilog=_EXPLAIN_EXAMPLES)
def explain(
    prediction: Annotated[str, typer.Argument(metavar="PREDICTION", help="The system's answer.")],
    golds: Annotated[list[str], typer.Argument(metavar="GOLD", help="The gold answers.")],
    policies: options.Policies = None,
    format: options.TableOrJsonFormat = options.TableOrJson.table,
    no_answer: options.NoAnswer = None,
    question: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The question, for policies that use it.")
    ] = None,
    field: _Fields = None,
) -> None:
    """Show how one prediction is scored, step by step.

    The table has the steps that changed something; --format json has every step.
    """
    explanations = [
        normeval.explain(
            prediction,
            golds,
            policy,
            no_answer=no_answer,
            question=question,
            fields=_columns(field),
        )
        for policy in policies or [DEFAULT_POLICY]
    ]
    if format is options.TableOrJson.json:
        show(to_json(envelope([explanation.to_dict() for explanation in explanations])))
    else:
        show("\n\n".join(map(str, explanations)))


@app.command(cls=TextCommand, epilog=_NORMALIZE_EXAMPLES)
def normalize(
    texts: Annotated[
        list[str] | None,
        typer.Argument(metavar="TEXT", help="The texts. [default: each line of standard input]"),
    ] = None,
    policies: options.Policies = None,
    extract: Annotated[
        bool,
        typer.Option("--extract", help="First extract the answer, as is done for a prediction."),
    ] = False,
    field: _Fields = None,
) -> None:
    """Print texts after a policy's steps.

    With several policies, each line starts with the policy's name and a tab.
    """
    columns = _columns(field)
    loaded = map(normeval.load_policy, policies or [DEFAULT_POLICY])
    branches = [(policy.name, branch_for(policy, columns)) for policy in loaded]
    for name, branch in branches:
        if branch.extract and not extract:
            tell("note", f"skipped the answer extraction of {name}. Add --extract to run it.")
    # A pipe gets the exact text; a screen must not obey it.
    safe = printable if sys.stdout.isatty() else str
    for text in texts or _input_lines():
        for name, branch in branches:
            prefix = f"{name}\t" if len(branches) > 1 else ""
            show(prefix + safe(branch.normalize(branch.extraction(text) if extract else text)))


def _columns(fields: list[str] | None) -> dict[str, str]:
    columns: dict[str, str] = {}
    for field in fields or ():
        name, equals, value = field.partition("=")
        if not equals or name in columns:
            raise InputError(f"--field takes NAME=VALUE, once for each name, not '{field}'.")
        columns[name] = value
    return columns


def _input_lines() -> Iterator[str]:
    lines = iter(lambda: sys.stdin.buffer.readline(4 * MAX_ANSWER_CHARACTERS + 8), b"")
    for number, line in enumerate(lines, 1):
        place = f"standard input, line {number}"
        try:
            text = line.decode("utf-8-sig").removesuffix("\n").removesuffix("\r")
        except UnicodeDecodeError:
            raise InputError(f"{place}: not UTF-8. Convert the text first.") from None
        if len(text) > MAX_ANSWER_CHARACTERS:
            raise InputError(f"{place}: past the limit of {MAX_ANSWER_CHARACTERS:,} characters.")
        yield text
