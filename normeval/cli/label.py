"""`normeval label`."""

from typing import Annotated

import typer

import normeval
from normeval.cli import options
from normeval.cli.console import command_group, examples, progress_bar, show, tell
from normeval.policy.catalogue import DEFAULT_LENIENT
from normeval.stats.intervals import SEED

app = command_group()

_EXAMPLES = examples(
    "label run.jsonl --base-url http://localhost:8000/v1 --model NAME -o labels.jsonl",
    "label run.jsonl --model NAME -o labels.jsonl --dry-run",
    "score labels.jsonl --column label",
)


@app.command(epilog=_EXAMPLES)
@options.input_flags
def label(
    context: typer.Context,
    predictions: options.Predictions,
    model: Annotated[str, typer.Option(metavar="NAME", help="The judge, as its server names it.")],
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE", help="The labels, as JSON Lines.")
    ],
    base_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="An OpenAI-compatible server. [default: OPENAI_BASE_URL]"),
    ] = None,
    policy: Annotated[
        str,
        typer.Option(
            "--policy",
            "-p",
            metavar="NAME|PATH",
            help="It settles the rows on which it is reliable.",
            autocompletion=options.complete_policy,
        ),
    ] = DEFAULT_LENIENT,
    send_all: Annotated[bool, typer.Option("--all", help="Send every row.")] = False,
    size: Annotated[
        int | None, typer.Option("-n", "--size", min=1, metavar="N", help="Send a random sample.")
    ] = None,
    seed: Annotated[
        int, typer.Option(metavar="N", help="Another draw.", show_default=False)
    ] = SEED,
    prompt: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="A prompt with {question}, {golds} and {answer}."),
    ] = None,
    concurrency: Annotated[int, typer.Option(min=1, metavar="N", help="Requests at once.")] = 8,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Count the requests and show one; send nothing.")
    ] = False,
    format: Annotated[
        options.TableOrJson, typer.Option(help="How to print the summary.")
    ] = options.TableOrJson.table,
    gold: options.Gold = None,
    no_answer: options.NoAnswer = None,
) -> None:
    """Ask a model about the answers that rules cannot tell. The key is OPENAI_API_KEY."""
    loaded = normeval.load_policy(policy)
    dataset = options.read_input(context, loaded.select.by if loaded.select else None)
    with progress_bar("Labelling") as progress:
        labelling = normeval.label(
            dataset,
            policy=loaded,
            model=model,
            output=output,
            base_url=base_url,
            prompt=prompt,
            send_all=send_all,
            n=size,
            seed=seed,
            concurrency=concurrency,
            dry_run=dry_run,
            no_answer=no_answer,
            progress=progress,
        )
    tell("warning", *labelling.warnings)
    show(labelling.render(format))
