"""Inspect's logs, as JSON or as a .eval archive."""

from collections.abc import Iterable
from operator import itemgetter
from typing import Any

from normeval.base.errors import InputError
from normeval.readers.fields.messages import Choices, answer_or_missing, last_message
from normeval.readers.fields.paths import Computed, Where
from normeval.readers.formats.archives import Archive
from normeval.readers.formats.documents import dig, first_of, is_array
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool
from normeval.readers.options import ReadOptions

_TRANSCRIPT_KEYS = ("events", "events_data")
_STOPPED_EARLY = ("max_tokens", "model_length", "content_filter")
_VERDICTS = {"C": 1, "P": 0.5, "I": 0, "N": 0}


def _completion(sample: Any) -> Any:
    output, choices = sample.get("output") or {}, dig(sample, "output", "choices")
    texts = [_text(choice["message"]["content"], sample) for choice in choices or ()]
    first = _text(output.get("completion"), sample) or first_of(texts)
    if first is None:
        return None if sample.get("error") else output.get("completion")
    stopped = (choice.get("stop_reason") in _STOPPED_EARLY for choice in choices or [{}])
    return Choices(map(answer_or_missing, [first, *texts[1:]], stopped))


def _question(sample: Any) -> Any:
    given = sample.get("input")
    return _text(last_message(given, "user") if isinstance(given, list) else given, sample)


def _text(content: Any, sample: Any) -> Any:
    if isinstance(content, list):
        return "\n".join(_text(part["text"], sample) for part in content if part["type"] == "text")
    if isinstance(content, str) and content.startswith("attachment://"):
        return sample["attachments"][content.removeprefix("attachment://")]
    return content


def _verdict(sample: Any) -> Any:
    scores = (score for name, score in sample["scores"].items() if name != "f1")
    value = dig(first_of(scores), "value")
    return _VERDICTS.get(value, value)


def _epoch(sample: Any) -> str:
    return f"epoch-{sample['epoch']}"


def _order(sample: Any) -> tuple[int, str]:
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
    policy = "inspect"
    scores = {"exact_match": Computed("scores", _verdict), "f1": "scores.f1.value"}
    doubts = {
        "the run failed in {rows}. Inspect leaves such samples out of its mean; here they "
        "count, and score 0 unless they have an answer.": itemgetter("error")
    }
    reads = (*marks, "input", "scores", "error", "attachments")

    def holds(self, document: Any) -> bool:
        return "eval" in document and "status" in document

    def unpack(self, archive: Archive) -> Any:
        if not any(
            name.startswith(("header.json", "_journal/", "samples/")) for name in archive.names
        ):
            return None
        header = first_of(list(archive.documents("header.json"))) or {}
        samples = (
            {key: sample[key] for key in sample if key not in _TRANSCRIPT_KEYS}
            for sample in archive.documents("samples/")
        )
        return {"eval": {}, "status": "started", **header, "samples": sorted(samples, key=_order)}

    def rows(self, log: Any) -> Iterable[Any]:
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
