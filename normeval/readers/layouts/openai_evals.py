"""The record files of OpenAI's evals."""

from collections.abc import Iterable, Iterator
from typing import Any

from normeval.base.errors import InputError
from normeval.readers.fields.messages import Choices, last_message, text_of
from normeval.readers.fields.paths import Computed
from normeval.readers.formats.documents import dig
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool


def _matches(events: Iterable[Any]) -> Iterator[Any]:
    """A fuzzy match does not repeat the answer, so it comes from the sample's last sampling."""
    sampled: dict[Any, Any] = {}
    has_matches = False
    for event in events:
        if event.get("type") == "sampling":
            sampled[event["sample_id"]] = event["data"]
        elif event.get("type") == "match":
            has_matches = True
            yield {**event, "data": {**sampled.pop(event["sample_id"], {}), **event["data"]}}
    if not has_matches:
        raise InputError(
            "This record of OpenAI evals has no match events, and so no golds. Score its answers "
            "with --rows \"[?type=='sampling']\" --gold FILE."
        )


def _answer(event: Any) -> Any:
    sampled = event["data"]["sampled"]
    return Choices(sampled) if isinstance(sampled, list) else sampled


def _question(event: Any) -> Any:
    prompt = dig(event, "data", "prompt")
    return text_of(last_message(prompt, "user")) if isinstance(prompt, list) else prompt


@register_tool
class OpenAiEvals(Tool):
    """The `match` events: `data.sampled` against `data.expected`."""

    name = "openai-evals"
    title = "OpenAI evals record"
    usage = "record.jsonl"
    marks = ("run_id", "event_id", "sample_id", "type", "data")
    id = "sample_id"
    question = Computed("data.prompt", _question)
    prediction = Computed("data.sampled", _answer)
    gold = "data.expected"
    scores = {"exact_match": "data.correct"}
    is_ordered = False

    def regroup(self, records: Iterable[Any]) -> Iterable[Any]:
        return _matches(records)
