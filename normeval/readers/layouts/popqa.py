"""PopQA."""

from typing import Any

from normeval.readers.fields.paths import Computed
from normeval.readers.fields.spelled_lists import unspelled
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool


def _golds(row: Any) -> Any:
    return unspelled(row["possible_answers"])


@register_tool
class PopQa(Tool):
    """`possible_answers`, which is a list spelled as text."""

    name = "popqa"
    title = "PopQA"
    usage = "predictions.jsonl --gold test.tsv"
    marks = ("possible_answers", "subj", "prop")
    gold = Computed("possible_answers", _golds)
    policy = "popqa"
    is_gold_file = True
