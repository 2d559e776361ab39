"""Benchmarks of long contexts: LongBench, RULER and LoCoMo."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, product
from operator import itemgetter
from pathlib import PurePath
from typing import Any

from normeval.base.errors import counted
from normeval.readers.fields.paths import Computed
from normeval.readers.formats.json_values import JsonObject, dig, is_array
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool
from normeval.readers.options import ReadOptions

LONGBENCH_POLICIES = {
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
        for task in LONGBENCH_POLICIES | _LONGBENCH_OTHER_METRICS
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
        policies = set(map(LONGBENCH_POLICIES.get, tasks))
        if len(policies) == 1 and None not in policies:
            self.policy = policies.pop()
        elif len(tasks) == 1:
            metric = _LONGBENCH_OTHER_METRICS[tasks[0]]
            self.why_no_policy = f"LongBench scores {tasks[0]} by {metric}, which no policy does."
        else:
            self.why_no_policy = (
                "LongBench's scorer depends on the task, which a name like hotpotqa.jsonl tells."
            )


_RULER_POLICIES = {"qa": "ruler-any", **dict.fromkeys(("niah", "vt", "cwe", "fwe"), "ruler-all")}


@register_tool
class Ruler(Tool):
    """`pred` against `outputs`. The file's name tells the task."""

    name = "ruler"
    title = "RULER"
    usage = "qa_1.jsonl"
    marks = ("index", "outputs", "pred")
    prediction = "pred"
    gold = "outputs"

    def adapt(self, table: Table, options: ReadOptions) -> None:
        words = re.findall("[a-z]+", PurePath(table.label).name.lower())
        policies = {_RULER_POLICIES[word] for word in words if word in _RULER_POLICIES}
        if len(policies) == 1:
            self.policy = policies.pop()
        else:
            self.why_no_policy = (
                "RULER's scorer depends on the task, which a name like qa_1.jsonl tells."
            )


_PREDICTION_SUFFIX = "_prediction"


def _is_adversarial(question: object) -> bool:
    return str(dig(question, "category")) in ("5", "5.0")


def _locomo_gold(question: JsonObject) -> object:
    """An `adversarial_answer` is the wrong one that the question invites."""
    answer = question.get("answer")
    return [] if answer is None and _is_adversarial(question) else answer


@register_tool
class LocomoSamples(Tool):
    """Each `MODEL_prediction` under `qa` against `answer`; category 5 is unanswerable. A result
    for each model. `--by category` and `--by conversation` work."""

    name = "locomo-qa"
    title = "LoCoMo"
    usage = "locomo10_qa.json"
    marks = ("sample_id", "qa")
    gold = Computed("answer", _locomo_gold)
    policy = "locomo-by-category"

    def recognises(self, table: Table) -> bool:
        first = dig(table.sample[0], "qa", 0, "category")
        return super().recognises(table) and first is not None

    def regroup(self, records: Iterable[Any]) -> Iterator[object]:
        questions = [
            {"id": f"{talk['sample_id']}:{number}", **asked, "conversation": talk["sample_id"]}
            for talk in records
            for number, asked in enumerate(talk["qa"], 1)
        ]
        keys = dict.fromkeys(key for question in questions for key in question)
        models = [
            k.removesuffix(_PREDICTION_SUFFIX) for k in keys if k.endswith(_PREDICTION_SUFFIX)
        ]
        if not models:
            yield from questions
            return
        self.prediction = Computed(f"MODEL{_PREDICTION_SUFFIX}", itemgetter("prediction"))
        self.system, self.scores = "model", {"f1": "f1"}
        for question, model in product(questions, models):
            prediction, f1 = question.get(model + _PREDICTION_SUFFIX), question.get(f"{model}_f1")
            yield {**question, "model": model, "prediction": prediction, "f1": f1}


@register_tool
class Locomo(Tool):
    """`response` against `answer`, in every conversation, without category 5. `--by category` and
    `--by conversation` work, and `--rows "[?category=='1']"` takes one category."""

    name = "locomo"
    title = "LoCoMo results of Mem0"
    usage = "results.json"
    policy = "locomo-by-category"
    # Mem0 has an F1 of its own, which some of its forks replace with LoCoMo's.
    needs_proof = True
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
        if count := sum(_is_adversarial(row) for rows in document.values() for row in rows):
            self.warnings = [f"category 5 ({counted(count, 'row')}) is left out, as Mem0 does."]
        return (
            {"conversation": key, **row}
            for key, rows in document.items()
            for row in rows
            if not _is_adversarial(row)
        )
