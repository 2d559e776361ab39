"""NQ-open."""

import re

from normeval.readers.formats.documents import dig
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.flat import telling_words
from normeval.readers.layouts.registry import register_tool


@register_tool
class NqOpen(Tool):
    """Joined on the question; or one file with both."""

    name = "nq-open"
    title = "NQ-open"
    usage = "predictions.jsonl --gold dev.jsonl"
    policy = "nq-open"
    is_gold_file = True

    def recognises(self, table: Table) -> bool:
        """Other open-domain sets are often saved in this layout, under their own names."""
        words = telling_words(table.label)
        is_named = not words or any(re.fullmatch(r"nq(open|\d*)", word) for word in words)
        has_columns = set(table.columns) - {"prediction"} == {"question", "answer"}
        return is_named and has_columns and isinstance(dig(table.sample[0], "answer"), list)
