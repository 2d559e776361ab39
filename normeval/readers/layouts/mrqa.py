"""The MRQA shared task."""

from collections.abc import Iterable, Iterator
from typing import Any

from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool


@register_tool
class Mrqa(Tool):
    """`answers`, joined on `qid`."""

    name = "mrqa"
    title = "MRQA"
    usage = "predictions.json --gold dev.jsonl.gz"
    marks = ("qas",)
    policy = "squad-v1"
    is_gold_file = True

    def regroup(self, records: Iterable[Any]) -> Iterator[Any]:
        header = {}
        for line in records:
            if "header" in line:
                header = line["header"]
            else:
                for question in line["qas"]:
                    # Some sets carry an `id` of their own, but predictions are keyed by `qid`.
                    yield {**header, **question, "id": question.get("qid", question.get("id"))}
