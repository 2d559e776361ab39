"""Results on LoCoMo, as Mem0's evaluation writes them."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from normeval.readers.formats.documents import is_array
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool


@register_tool
class Locomo(Tool):
    """`response` against `answer`, in every conversation. `--by category` and `--by conversation`
    work, and `--rows "[?category=='1']"` takes one category."""

    name = "locomo"
    title = "LoCoMo results"
    usage = "results.json"
    policy = "locomo-by-category"
    scores = {"f1": "f1_score"}

    def holds(self, document: Any) -> bool:
        """Under other keys, such lists could be splits or systems, which must not be mixed."""
        if not all(
            re.fullmatch(r"(conv-)?\d+", key) and is_array(document[key]) for key in document
        ):
            return False
        rows = (row for rows in document.values() for row in islice(rows, 10))
        return any(isinstance(row, dict) and row.keys() >= {"question", "category"} for row in rows)

    def rows(self, document: Any) -> Iterable[Any]:
        return ({"conversation": key, **row} for key, rows in document.items() for row in rows)
