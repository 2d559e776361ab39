"""GAIA."""

from operator import itemgetter

from normeval.readers.fields.paths import Computed
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool


@register_tool
class Gaia(Tool):
    """`model_answer` against `Final answer`, joined on `task_id`."""

    name = "gaia"
    title = "GAIA"
    usage = "submission.jsonl --gold metadata.jsonl"
    marks = ("task_id", "Final answer")
    id = "task_id"
    gold = Computed("Final answer", itemgetter("Final answer"))
    policy = "gaia"
    is_gold_file = True
