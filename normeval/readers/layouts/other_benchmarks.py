"""Benchmarks of knowledge, long contexts, images and agents."""

import re
from collections.abc import Iterable
from itertools import islice
from operator import itemgetter
from pathlib import PurePath

from normeval.readers.fields.messages import Choices
from normeval.readers.fields.paths import Computed
from normeval.readers.fields.spelled_lists import unspelled
from normeval.readers.formats.json_values import JsonObject, dig, is_array
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool
from normeval.readers.options import ReadOptions


def _kilt_golds(row: JsonObject) -> list[object]:
    return [item["answer"] for item in row["output"] if item.get("answer") is not None]


def _kilt_answers(row: JsonObject) -> object:
    return Choices(_kilt_golds(row))


@register_tool
class Kilt(Tool):
    """The `answer`s under `output`, in both files."""

    name = "kilt"
    title = "KILT"
    usage = "predictions.jsonl --gold dev.jsonl"
    marks = ("id", "output")
    prediction = Computed("output[0].answer", _kilt_answers)
    gold = Computed("output[].answer", _kilt_golds)
    policy = "kilt"
    is_one_sided = True

    def recognises(self, table: Table) -> bool:
        firsts = (dig(row, "output", 0) for row in table.sample)
        return super().recognises(table) and any(
            isinstance(first, dict) and first.keys() & {"answer", "provenance"} for first in firsts
        )


def _popqa_golds(row: JsonObject) -> object:
    return unspelled(row["possible_answers"])


@register_tool
class PopQa(Tool):
    """`possible_answers`, which is a list spelled as text."""

    name = "popqa"
    title = "PopQA"
    usage = "predictions.jsonl --gold test.tsv"
    marks = ("possible_answers", "subj", "prop")
    gold = Computed("possible_answers", _popqa_golds)
    policy = "popqa"
    is_gold_file = True


_LONGBENCH_POLICIES = {
    **dict.fromkeys(
        ("narrativeqa", "qasper", "multifieldqa_en", "hotpotqa", "2wikimqa", "musique"), "longbench"
    ),
    "triviaqa": "longbench-triviaqa",
    "multifieldqa_zh": "longbench-zh",
}
_LONGBENCH_OTHER_METRICS = {
    **dict.fromkeys(
        ("dureader", "gov_report", "qmsum", "multi_news", "vcsum", "samsum"), "ROUGE-L"
    ),
    **dict.fromkeys(("trec", "lsht"), "class names"),
    **dict.fromkeys(("passage_count", "passage_retrieval_en", "passage_retrieval_zh"), "numbers"),
    **dict.fromkeys(("lcc", "repobench-p"), "code similarity"),
}


def _longbench_tasks(name: str) -> list[str]:
    words = f"_{re.sub('[^a-z0-9]+', '_', name.lower())}_"
    return [
        task
        for task in _LONGBENCH_POLICIES | _LONGBENCH_OTHER_METRICS
        if f"_{task.replace('-', '_')}_" in words
    ]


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
        tasks = _longbench_tasks(" ".join(stated)) or _longbench_tasks(PurePath(table.label).name)
        policies = set(map(_LONGBENCH_POLICIES.get, tasks))
        if len(policies) == 1 and None not in policies:
            self.policy = policies.pop()
        elif len(tasks) == 1:
            metric = _LONGBENCH_OTHER_METRICS[tasks[0]]
            self.why_no_policy = f"LongBench scores {tasks[0]} by {metric}, which no policy does."
        else:
            self.why_no_policy = (
                "LongBench's scorer depends on the task, which a name like hotpotqa.jsonl tells."
            )


@register_tool
class Locomo(Tool):
    """`response` against `answer`, in every conversation. `--by category` and `--by conversation`
    work, and `--rows "[?category=='1']"` takes one category."""

    name = "locomo"
    title = "LoCoMo results"
    usage = "results.json"
    policy = "locomo-by-category"
    scores = {"f1": "f1_score"}

    def holds(self, document: JsonObject) -> bool:
        """Under other keys, such lists could be splits or systems, which must not be mixed."""
        if not all(
            re.fullmatch(r"(conv-)?\d+", key) and is_array(document[key]) for key in document
        ):
            return False
        rows = (row for rows in document.values() for row in islice(rows, 10))
        return any(isinstance(row, dict) and row.keys() >= {"question", "category"} for row in rows)

    def rows(self, document: JsonObject) -> Iterable[object]:
        return ({"conversation": key, **row} for key, rows in document.items() for row in rows)


@register_tool
class Ruler(Tool):
    """`pred` against `outputs`."""

    name = "ruler"
    title = "RULER"
    usage = "qa_1.jsonl"
    marks = ("index", "outputs", "pred")
    prediction = "pred"
    gold = "outputs"
    policy = "ruler"


@register_tool
class Vqa(Tool):
    """Every annotator's `answer`, joined on `question_id`. `--by answer_type` works."""

    name = "vqa"
    title = "VQA v2"
    usage = "results.json --gold annotations.json"
    marks = ("question_id", "answers", "multiple_choice_answer")
    gold = "answers[].answer"
    policy = "vqa-v2"
    is_gold_file = True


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
