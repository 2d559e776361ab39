"""LongBench, whose task decides the scorer."""

import re
from pathlib import PurePath

from normeval.readers.formats.documents import dig
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool
from normeval.readers.options import ReadOptions

_POLICIES = {
    **dict.fromkeys(
        ("narrativeqa", "qasper", "multifieldqa_en", "hotpotqa", "2wikimqa", "musique"), "longbench"
    ),
    "triviaqa": "longbench-triviaqa",
    "multifieldqa_zh": "longbench-zh",
}
_OTHER_METRICS = {
    **dict.fromkeys(
        ("dureader", "gov_report", "qmsum", "multi_news", "vcsum", "samsum"), "ROUGE-L"
    ),
    **dict.fromkeys(("trec", "lsht"), "class names"),
    **dict.fromkeys(("passage_count", "passage_retrieval_en", "passage_retrieval_zh"), "numbers"),
    **dict.fromkeys(("lcc", "repobench-p"), "code similarity"),
}


def _tasks_in(name: str) -> list[str]:
    words = f"_{re.sub('[^a-z0-9]+', '_', name.lower())}_"
    return [task for task in _POLICIES | _OTHER_METRICS if f"_{task.replace('-', '_')}_" in words]


@register_tool
class LongBench(Tool):
    """`pred` against `answers`. The file's name, or its `dataset` column, tells the task."""

    name = "longbench"
    title = "LongBench"
    usage = "hotpotqa.jsonl"
    marks = ("answers", "all_classes")

    def adapt(self, table: Table, options: ReadOptions) -> None:
        records = table.records() if "dataset" in table.columns else ()
        stated = {str(dig(row, "dataset")) for row in records}
        tasks = _tasks_in(" ".join(stated)) or _tasks_in(PurePath(table.label).name)
        policies = set(map(_POLICIES.get, tasks))
        if len(policies) == 1 and None not in policies:
            self.policy = policies.pop()
        elif len(tasks) == 1:
            self.why_no_policy = (
                f"LongBench scores {tasks[0]} by {_OTHER_METRICS[tasks[0]]}, which no policy does."
            )
        else:
            self.why_no_policy = (
                "LongBench's scorer depends on the task, which a name like hotpotqa.jsonl tells."
            )
