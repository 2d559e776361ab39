"""Inspect's logs."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from operator import itemgetter
from typing import Any

from normeval.base.errors import InputError, excerpt
from normeval.readers.fields.messages import Choices, answer_or_missing, last_message
from normeval.readers.fields.paths import Computed, Where
from normeval.readers.formats.archives import Archive
from normeval.readers.formats.json_values import JsonObject, dig, first_of, is_array
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool
from normeval.readers.options import ReadOptions

_TRANSCRIPT_KEYS = ("events", "events_data")
_TOKEN_LIMITS = ("max_tokens", "model_length")
_STOPPED_EARLY = (*_TOKEN_LIMITS, "content_filter")
_VERDICTS = {"C": 1, "P": 0.5, "I": 0, "N": 0}
_SCORERS_OF_THE_POLICY = {"exact_match": "exact", "f1": "f1"}


def _completion(sample: JsonObject) -> object:
    output, choices = sample.get("output") or {}, dig(sample, "output", "choices")
    texts = [_text(choice["message"]["content"], sample) for choice in choices or ()]
    first = _text(output.get("completion"), sample) or first_of(texts)
    if first is None:
        return None if sample.get("error") else output.get("completion")
    stopped = (choice.get("stop_reason") in _STOPPED_EARLY for choice in choices or [{}])
    return Choices(map(answer_or_missing, [first, *texts[1:]], stopped))


def _question(sample: JsonObject) -> object:
    given = sample.get("input")
    return _text(last_message(given, "user") if isinstance(given, list) else given, sample)


def _text(content: object, sample: JsonObject) -> Any:
    if isinstance(content, list):
        return "\n".join(_text(part["text"], sample) for part in content if part["type"] == "text")
    if isinstance(content, str) and content.startswith("attachment://"):
        return sample["attachments"][content.removeprefix("attachment://")]
    return content


def _cut_off(sample: JsonObject) -> list[bool]:
    choices = dig(sample, "output", "choices") or ()
    return [choice.get("stop_reason") in _TOKEN_LIMITS for choice in choices]


def _score(scorer: str, sample: JsonObject) -> object:
    value = sample["scores"][scorer]["value"]
    return _VERDICTS.get(value, value)


def _scores_of(scorers: Mapping[str, str]) -> dict[str, Where]:
    return {
        metric: Computed(f"scores.{scorer}", partial(_score, scorer))
        for metric, scorer in scorers.items()
    }


def _scorer_names(sample: object) -> list[str]:
    scores = dig(sample, "scores")
    return list(scores) if isinstance(scores, dict) else []


def _epoch(sample: JsonObject) -> str:
    return f"epoch-{sample['epoch']}"


def _order(sample: JsonObject) -> tuple[int, str]:
    """Samples are stored as they finish. Inspect shows them by id, with numbers in order."""
    id = str(sample["id"])
    return int(sample["epoch"]), id.zfill(20) if id.isdigit() else id


@register_tool
class Inspect(Tool):
    """The completion against `target`, from `.eval` or JSON. A result for each epoch."""

    name = "inspect"
    title = "Inspect log"
    usage = "log.eval"
    marks = ("id", "epoch", "target", "output", "messages")
    question = Computed("input", _question)
    prediction = Computed("output.completion", _completion)
    gold = "target"
    system: Where = Computed("epoch (--samples takes them as samples)", _epoch)
    cut_off = Computed("stop_reason", _cut_off)
    row_warnings = {
        "the run failed in {rows}. Inspect leaves such samples out of its mean; here they "
        "count, and score 0 unless they have an answer.": itemgetter("error")
    }
    reads = (*marks, "input", "scores", "error", "attachments")
    # The scorers that the log's header states.
    _scorers: Sequence[object] = ()

    def holds(self, document: JsonObject) -> bool:
        return "eval" in document and "status" in document

    def unpack(self, archive: Archive) -> JsonObject | None:
        own_members = ("header.json", "_journal/", "samples/")
        if not any(name.startswith(own_members) for name in archive.names):
            return None
        header = first_of(list(archive.documents("header.json"))) or {}
        samples = (
            {key: sample[key] for key in sample if key not in _TRANSCRIPT_KEYS}
            for sample in archive.documents("samples/")
        )
        return {
            "eval": {},
            "status": "started",
            **header,
            "samples": sorted(samples, key=_order),
        }

    def rows(self, log: JsonObject) -> Iterable[object]:
        self._scorers = list(dig(log, "eval", "scorers") or ())
        if log["status"] != "success":
            self.warnings = ["the run did not finish, so samples may be lost."]
        if not (is_array(log.get("samples")) and log["samples"]):
            raise InputError(
                "This Inspect log has no samples: the run stopped before the first, or had "
                "--no-log-samples. Run it again with samples logged."
            )
        samples: Iterable[Any] = log["samples"]
        return samples

    def adapt(self, table: Table, options: ReadOptions) -> None:
        if options.samples:
            self.system = ()
        stated = {str(dig(one, "name")).removeprefix("inspect_ai/"): one for one in self._scorers}
        logged = [name for sample in table.sample for name in _scorer_names(sample)]
        names = [*logged, *stated]
        own = {metric: name for metric, name in _SCORERS_OF_THE_POLICY.items() if name in names}
        if own:
            self.policy, self.scores = "inspect", _scores_of(own)
            # Options, such as stop words, change what a scorer does.
            plain = {name for name, scorer in stated.items() if not dig(scorer, "options")}
            self.needs_proof = not plain.issuperset(own.values())
        elif names:
            self.scores = _scores_of({"exact_match": names[0]})
            self.why_no_policy = f"Its scorer is {excerpt(names[0])}, which no policy reproduces."
        else:
            self.why_no_policy = "It names no scorer."
