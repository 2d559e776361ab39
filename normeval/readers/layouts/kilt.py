"""KILT, whose golds and predictions have one shape."""

from typing import Any

from normeval.readers.fields.messages import Choices
from normeval.readers.fields.paths import Computed
from normeval.readers.formats.documents import dig
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool


def _golds(row: Any) -> Any:
    return [item["answer"] for item in row["output"] if item.get("answer") is not None]


def _answers(row: Any) -> Any:
    return Choices(_golds(row))


@register_tool
class Kilt(Tool):
    """The `answer`s under `output`, in both files."""

    name = "kilt"
    title = "KILT"
    usage = "predictions.jsonl --gold dev.jsonl"
    marks = ("id", "output")
    prediction = Computed("output[0].answer", _answers)
    gold = Computed("output[].answer", _golds)
    policy = "kilt"
    is_one_sided = True

    def recognises(self, table: Table) -> bool:
        firsts = (dig(row, "output", 0) for row in table.sample)
        return super().recognises(table) and any(
            isinstance(first, dict) and first.keys() & {"answer", "provenance"} for first in firsts
        )
