"""The results of Anthropic's Message Batches API."""

from typing import Any

from normeval.readers.fields.messages import answer_or_missing, text_of
from normeval.readers.fields.paths import Computed
from normeval.readers.formats.documents import dig
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool


def _answer(row: Any) -> Any:
    if row["result"]["type"] != "succeeded":
        return None
    message = row["result"]["message"]
    is_finished = message.get("stop_reason") in (None, "end_turn", "stop_sequence")
    return answer_or_missing(text_of(message["content"]), not is_finished)


@register_tool
class AnthropicBatch(Tool):
    """The text blocks, joined on `custom_id`. A request that did not succeed, and an empty answer
    that was cut off or refused, are missing."""

    name = "anthropic-batch"
    title = "Anthropic batch results"
    usage = "results.jsonl --gold gold.jsonl"
    marks = ("custom_id", "result")
    id = "custom_id"
    prediction = Computed("result.message.content", _answer)
    is_ordered = False
    is_one_sided = True

    def recognises(self, table: Table) -> bool:
        return super().recognises(table) and bool(dig(table.sample[0], "result", "type"))
