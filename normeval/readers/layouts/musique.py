"""MuSiQue."""

from typing import Any

from normeval.readers.fields.paths import Computed
from normeval.readers.fields.spelled_lists import unspelled
from normeval.readers.fields.values import items_of
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool


def _golds(row: Any) -> Any:
    return [row["answer"], *items_of(unspelled(row["answer_aliases"]))]


@register_tool
class Musique(Tool):
    """`answer` and `answer_aliases`."""

    name = "musique"
    title = "MuSiQue"
    usage = "predictions.jsonl --gold dev.jsonl"
    marks = ("question_decomposition", "answer", "answer_aliases")
    gold = Computed("answer and answer_aliases", _golds)
    policy = "musique"
    reads = ("answer", "answer_aliases")
    is_gold_file = True
