"""`normeval policy ...`, and the lists: `normeval steps`, `metrics` and `layouts`."""

from typing import Annotated, Any

import typer

import normeval
from normeval.base.output_files import to_json
from normeval.base.registry import Registry
from normeval.cli import options
from normeval.cli.console import command_group, examples, show
from normeval.cli.options import complete_policy
from normeval.metrics.registry import METRICS
from normeval.policy.catalogue import DEFAULT_POLICY
from normeval.readers.layouts.registry import TOOLS
from normeval.report.blocks import Paragraph
from normeval.report.render.terminal import to_terminal
from normeval.report.views.policies import (
    brief_policy_list,
    check_blocks,
    component_blocks,
    component_list,
    layout_blocks,
    layout_list,
    policy_list,
)
from normeval.steps.registry import STEPS

app = command_group()
policy_app = typer.Typer(
    name="policy",
    help="List, show, write, test and share policies.",
    no_args_is_help=True,
    epilog=examples(
        "policy show open-domain",
        "policy diff squad-official triviaqa",
        "policy new cardiology --extends biomedical",
        "policy import team.py:normalize_answer --output team.yaml",
        "policy freeze cardiology.yaml > frozen.yaml",
        "policy check cardiology.yaml",
    ),
)
app.add_typer(policy_app)


def _policy(metavar: str) -> Any:
    return typer.Argument(
        metavar=metavar,
        help="A shipped policy, a YAML file or FILE.py:FUNCTION.",
        autocompletion=complete_policy,
    )


@policy_app.command("list")
def list_(
    benchmarks: Annotated[
        bool,
        typer.Option("--benchmarks", help="List all, with those of benchmarks and harnesses."),
    ] = False,
) -> None:
    """List the shipped policies."""
    show(to_terminal([policy_list()] if benchmarks else brief_policy_list()))


@policy_app.command("show")
def show_(policy: Annotated[str, _policy("NAME|PATH")]) -> None:
    """Print a policy in full, with all that it inherits."""
    show(normeval.show_policy(policy))


@policy_app.command()
def freeze(policy: Annotated[str, _policy("NAME|PATH")]) -> None:
    """Print a self-contained copy of a policy, to share or archive.

    The copy refuses to load if an edit or a new release would change its scores.
    """
    show(normeval.freeze_policy(policy))


@policy_app.command()
def diff(first: Annotated[str, _policy("A")], second: Annotated[str, _policy("B")]) -> None:
    """Show how two policies differ."""
    show(normeval.diff_policies(first, second))


@policy_app.command()
def check(policies: Annotated[list[str], _policy("NAME|PATH")]) -> None:
    """Run a policy's tests, and warn of steps in a harmful order."""
    checks = list(map(normeval.check_policy, policies))
    show(to_terminal(block for result in checks for block in check_blocks(result)))
    if any(result.failures for result in checks):
        raise typer.Exit(1)


@policy_app.command()
def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The file will be NAME.yaml.")],
    extends: Annotated[str, options.policy_option("The policy to start from.")] = DEFAULT_POLICY,
) -> None:
    """Write a commented policy file to start from."""
    path = normeval.new_policy(name, extends)
    show(f"Wrote {path}. Edit it, then run: normeval policy check {path}")


@policy_app.command("import")
@options.input_flags
def import_(
    context: typer.Context,
    function: Annotated[
        str,
        typer.Argument(
            metavar="FILE.py:NAME", help="The function, or package.module:name. Its code is run."
        ),
    ],
    on: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Also test it on these predictions; repeatable."),
    ] = None,
    gold: options.Gold = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="Write the policy here.")
    ] = None,
    format: options.TableOrJsonFormat = options.TableOrJson.table,
) -> None:
    """Find the policy that does the same as a Python function."""
    dataset = options.read_input(context, path=on) if on else None
    found = normeval.import_policy(function, on=dataset, output=output)
    show(found.render(format))
    if not found.agrees:
        raise typer.Exit(1)


@policy_app.command()
def schema() -> None:
    """Print a JSON Schema of policy files, for editors."""
    show(to_json(normeval.policy_schema()))


_Name = Annotated[
    str | None, typer.Argument(metavar="NAME", help="Show the options and examples of this one.")
]


@app.command(epilog=examples("steps", "steps remove_punctuation"))
def steps(name: _Name = None) -> None:
    """List the steps that policies can use."""
    _describe(STEPS, name)


@app.command(epilog=examples("metrics", "metrics anls"))
def metrics(name: _Name = None) -> None:
    """List the metrics that policies can add to EM and F1."""
    _describe(METRICS, name)


@app.command(epilog=examples("layouts", "layouts lm-eval"))
def layouts(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="Show what is read from this one.")
    ] = None,
) -> None:
    """List the file layouts that normeval recognizes."""
    show(to_terminal(layout_blocks(TOOLS.find(name)) if name else [layout_list(TOOLS.all())]))


def _describe(registry: "Registry[Any]", name: str | None) -> None:
    if name:
        show(to_terminal(component_blocks(registry.find(name))))
    else:
        more = Paragraph(f"`normeval {registry.noun}s NAME` shows the options and examples of one.")
        show(to_terminal([component_list(registry.noun.capitalize(), registry.all()), more]))
