"""ragas' data sets and result tables."""

from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool


@register_tool
class Ragas(Tool):
    """`response` against `reference`, or the older `answer` against `ground_truth`."""

    name = "ragas"
    title = "ragas"
    usage = "results.csv"
    marks = ("user_input", "response")
    scores = {"exact_match": "exact_match"}

    def recognises(self, table: Table) -> bool:
        is_older = {"answer", "contexts", "ground_truth"} <= set(table.columns)
        return is_older or super().recognises(table)
