"""FlashRAG's intermediate data."""

from typing import Any

from normeval.readers.fields.paths import Computed
from normeval.readers.fields.values import items_of
from normeval.readers.formats.documents import dig
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool
from normeval.readers.options import ReadOptions


def _golds(row: Any) -> Any:
    """In the multiple-choice sets, the golds are positions in `choices`."""
    golds, choices = row["golden_answers"], row.get("choices")
    if not (isinstance(golds, list) and choices and all(str(gold).isdecimal() for gold in golds)):
        return golds
    return [items_of(choices)[int(gold)] for gold in golds]


@register_tool
class FlashRag(Tool):
    """`output.pred` against `golden_answers`, or the `choices` that they number."""

    name = "flashrag"
    title = "FlashRAG"
    usage = "intermediate_data.json"
    marks = ("golden_answers",)
    prediction = ("output.pred", "pred")
    policy = "flashrag"
    scores = {"exact_match": "output.metric_score.em", "f1": "output.metric_score.f1"}
    reads = (*marks, "choices", "output.pred")

    def recognises(self, table: Table) -> bool:
        has_output = any(isinstance(dig(row, "output"), dict) for row in table.sample)
        return super().recognises(table) and (has_output or "choices" in table.columns)

    def adapt(self, table: Table, options: ReadOptions) -> None:
        if "choices" in table.columns:
            self.gold = Computed("golden_answers", _golds)
