"""Labels from a policy where it is reliable, and from a model elsewhere."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from normeval.api.outcomes import Printable, announced
from normeval.api.read import Given
from normeval.api.runs import Fields, Phrases, plan_run
from normeval.base.errors import InputError, Notice, counted
from normeval.base.input_files import InputFile, PathLike, UndecodableError
from normeval.base.output_files import check_output_name, output_file
from normeval.labels.judge import ChatJudge, Prompt, Replies
from normeval.labels.labels import BY_RULE, LABELLED_BY
from normeval.labels.sampling import draw
from normeval.labels.triage import LabelCounts, Triage, TriagedRow
from normeval.metrics.row import as_given
from normeval.policy.catalogue import DEFAULT_LENIENT
from normeval.policy.loader import PolicyLike, load_policy
from normeval.report.blocks import Block
from normeval.report.views.labelling import labelling_blocks, request_blocks
from normeval.report.views.score_data import SCHEMA
from normeval.scoring.run import Progress
from normeval.stats.intervals import SEED


@dataclass(frozen=True, repr=False)
class Labelling(Printable):
    """What `label` did. After a dry run there are no `counts`, but a `sample_request`."""

    model: str
    prompt_sha: str
    signature: str
    # How many are sent: one for equal rows, and none where a reply was kept.
    requests: int
    warnings: tuple[Notice, ...]
    counts: LabelCounts | None = None
    sample_request: str | None = None

    @property
    def right(self) -> float | None:
        """The percentage of the labelled rows that are right. None if there are none."""
        labelled = self.counts.total - self.counts.unlabelled if self.counts else 0
        return 100 * self.counts.right / labelled if self.counts and labelled else None

    def to_dict(self) -> dict[str, Any]:
        about = {
            key: getattr(self, key) for key in ("model", "prompt_sha", "signature", "requests")
        }
        data = {"schema": SCHEMA, "warnings": list(self.warnings), **about}
        if self.counts:
            return data | {"right": self.right, "counts": self.counts._asdict()}
        return data | {"sample_request": self.sample_request}

    def _blocks(self, wide: bool) -> Iterable[Block]:
        if self.counts:
            return labelling_blocks(self.counts, self.right, self.model, self.signature)
        return request_blocks(self.requests, self.model, self.sample_request)


def label(
    predictions: object,
    answers: object = None,
    policy: PolicyLike = DEFAULT_LENIENT,
    *,
    model: str,
    output: PathLike,
    base_url: str | None = None,
    prompt: PathLike | None = None,
    send_all: bool = False,
    n: int | None = None,
    seed: int = SEED,
    concurrency: int = 8,
    dry_run: bool = False,
    ids: Iterable[object] | None = None,
    questions: Iterable[str | None] | None = None,
    fields: Fields = None,
    no_answer: Phrases = (),
    progress: Progress | None = None,
) -> Labelling:
    """Ask `model`, at `base_url` or else OPENAI_BASE_URL, about the rows that `policy` cannot tell.

    Replies are kept beside `output`, so that a second call sends nothing twice. `prompt` is a file.
    `send_all` sends every row, and `n` a random sample. The rest match `normeval label`.
    """
    address = base_url or os.environ.get("OPENAI_BASE_URL", "")
    if not (dry_run or address.startswith(("http://", "https://"))):
        raise InputError(
            "Name the judge's server with --base-url or OPENAI_BASE_URL, as in "
            "http://localhost:8000/v1. There is no default."
        )
    if concurrency < 1:
        raise InputError(f"--concurrency must be at least 1, not {concurrency}.")
    _check_output(Path(output))
    template = _prompt_in(prompt)
    given = Given(predictions, answers, ids, questions, fields)
    run = plan_run(given, load_policy(policy), no_answer=no_answer)
    if len(run.tasks) > 1:
        raise InputError("Labels belong to one system's answers on one data set. Give one file.")
    sampled = None if n is None else {own.id for own in draw(run.tasks[0].source, n, seed)}
    triage = Triage(run, send_all or n is not None, sampled)
    warnings, rows = run.collect(triage), triage.finish()
    if len({row.example.id for row in rows}) < len(rows):
        raise InputError("Labels go by id, so each sample needs its own. Read without samples.")
    messages = {
        row.example.id: template.filled(row.example.question, row.example.answers, row.answer)
        for row in rows
        if row.needs_judge
    }
    replies = Replies(Path(f"{output}.replies"), model)
    distinct = dict.fromkeys(messages.values())
    unsent = [message for message in distinct if message not in replies]
    signature = run.signature(run.policies[0])
    planned = Labelling(model, template.digest, signature, len(unsent), tuple(warnings))
    if dry_run:
        return announced(replace(planned, sample_request=next(iter(unsent), None)))
    with output_file(output, [*run.inputs, *filter(None, [prompt])]) as file:
        ChatJudge(address, model, replies).ask_all(
            distinct, concurrency, progress or (lambda _: None)
        )
        labels = [
            replies.label(messages[row.example.id]) if row.needs_judge else row.verdict.accepted
            for row in rows
        ]
        file.writelines(json.dumps(own) + "\n" for own in _records(rows, labels, planned))
    counts = LabelCounts.of(rows, labels)
    if counts.unlabelled:
        text = (
            f"The judge gave no whole yes or no for {counted(counts.unlabelled, 'row')}, which the "
            f"output lacks. To ask again, remove {replies.path} or change the prompt."
        )
        warnings.append(Notice("unlabelled", text))
    return announced(replace(planned, warnings=tuple(warnings), counts=counts))


def _check_output(path: Path) -> None:
    check_output_name(path, "JSON Lines", ".jsonl", ".ndjson")
    lines = path.read_bytes().splitlines() if path.is_file() else ()
    if not all(json.dumps(LABELLED_BY).encode() in line for line in lines if line.strip()):
        raise InputError(
            f"{path} exists, and `normeval label` did not write it. Choose another name."
        )


def _prompt_in(path: PathLike | None) -> Prompt:
    if path is None:
        return Prompt()
    # One prompt has one digest, whichever system's editor saved it.
    try:
        prompt = Prompt(InputFile(path).whole_text().replace("\r\n", "\n").strip())
    except UndecodableError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    if faults := prompt.faults():
        raise InputError(
            f"{path} has {' and '.join(faults)}. Write {{question}}, {{golds}} and {{answer}} "
            "where the row's texts go, and no other name in braces."
        )
    return prompt


def _records(
    rows: Sequence[TriagedRow], labels: Sequence[bool | None], planned: Labelling
) -> Iterator[dict[str, object]]:
    for row, own in zip(rows, labels, strict=True):
        if own is None:
            continue
        example = row.example
        yield {
            **example.fields,
            "id": example.id,
            "question": example.question,
            "prediction": as_given(example.prediction),
            "answers": list(map(as_given, example.answers)),
            "extracted_prediction": None if example.prediction is None else row.answer,
            "label": own,
            LABELLED_BY: "model" if row.needs_judge else BY_RULE,
            "reason": None if row.needs_judge else row.verdict.reason,
            "signature": None if row.needs_judge else planned.signature,
            "model": planned.model if row.needs_judge else None,
            "prompt_sha": planned.prompt_sha if row.needs_judge else None,
        }
