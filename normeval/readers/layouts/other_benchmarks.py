"""Benchmarks of knowledge and of agents: KILT, PopQA, MKQA, Self-RAG and GAIA."""

import re
from collections.abc import Iterable
from functools import partial
from itertools import chain
from pathlib import PurePath

from normeval.base.errors import InputError
from normeval.readers.fields.messages import Choices
from normeval.readers.fields.paths import Computed, Where
from normeval.readers.fields.spelled_lists import unspelled
from normeval.readers.formats.json_values import JsonObject, dig, is_array
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool, refusal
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
    """`possible_answers`, which is a list spelled as text. In its results table, `pred`."""

    name = "popqa"
    title = "PopQA"
    usage = "predictions.jsonl --gold test.tsv"
    marks = ("possible_answers", "subj", "prop")
    gold = Computed("possible_answers", _popqa_golds)
    policy = "popqa"
    is_gold_file = True

    def adapt(self, table: Table, options: ReadOptions) -> None:
        if "pred" in table.columns:
            self.prediction, self.scores = "pred", {"substring_match": "is_correct"}


_MKQA_LANGUAGES = (
    *("ar", "da", "de", "en", "es", "fi", "fr", "he", "hu", "it", "ja", "km", "ko", "ms", "nl"),
    *("no", "pl", "pt", "ru", "sv", "th", "tr", "vi", "zh_cn", "zh_hk", "zh_tw"),
)
_MKQA_FILLER_WORDS = ("mkqa", "pred", "preds", "predictions")


def _mkqa_golds(language: str, row: JsonObject) -> object:
    answers = row["answers"][language]
    texts = ([one["text"] or "", *(one.get("aliases") or ())] for one in answers)
    return list(dict.fromkeys(chain.from_iterable(texts)))


@register_tool
class Mkqa(Tool):
    """`text` and `aliases`, in the language that the file of predictions is named for."""

    name = "mkqa"
    title = "MKQA"
    usage = "de.jsonl --gold mkqa.jsonl.gz"
    marks = ("example_id", "queries", "answers")
    id = "example_id"
    gold: Where = refusal(
        "answers",
        "MKQA has golds in many languages. Name the file of predictions for one, as in de.jsonl, "
        "or use --gold-field \"answers.de[].[text || '', aliases][][]\".",
    )
    is_gold_file = True
    has_gold_sets = True

    def pair_with(self, predictions: str) -> None:
        # Any other word could be a model's name, as in gemma-it.
        words = re.findall("[a-z0-9]+", PurePath(predictions).name.lower().partition(".")[0])
        language = "_".join(word for word in words if word not in _MKQA_FILLER_WORDS)
        if language in _MKQA_LANGUAGES:
            self.gold = Computed(f"answers.{language}", partial(_mkqa_golds, language))
            self.policy = f"mkqa-{language}"


def _mkqa_answer(row: JsonObject) -> object:
    if row["binary_answer"]:
        return row["binary_answer"].lower()
    return "" if row["prediction"] is None else row["prediction"]


@register_tool
class MkqaPredictions(Tool):
    """`binary_answer`, else `prediction`, with no threshold on `no_answer_prob`."""

    name = "mkqa-predictions"
    title = "MKQA predictions"
    usage = "de.jsonl --gold mkqa.jsonl.gz"
    marks = ("example_id", "prediction", "binary_answer")
    id = "example_id"
    prediction = Computed("binary_answer or prediction", _mkqa_answer)

    def adapt(self, table: Table, options: ReadOptions) -> None:
        if "no_answer_prob" in table.columns:
            self.warnings = [
                "no_answer_prob was not used. The best_em and best_f1 of MKQA's script are at "
                "the threshold that gives the highest F1."
            ]


@register_tool
class SelfRag(Tool):
    """`preds`, joined by position."""

    name = "self-rag"
    title = "Self-RAG results"
    usage = "results.json --gold questions.jsonl"
    is_one_sided = True

    def holds(self, document: JsonObject) -> bool:
        return all(is_array(document.get(key)) for key in ("preds", "prompts", "metric_results"))

    def rows(self, document: JsonObject) -> Iterable[object]:
        if document.get("metric") == "match":
            self.policy, self.scores = "self-rag", {"substring_match": "score"}
        for text, score in zip(document["preds"], document["metric_results"], strict=True):
            yield {"prediction": text, "score": score}


def _gaia_gold(row: JsonObject) -> object:
    if row["Final answer"] == "?":
        raise InputError("The gold is hidden behind '?', as in GAIA's test split. Use validation.")
    return row["Final answer"]


@register_tool
class Gaia(Tool):
    """`model_answer` against `Final answer`, joined on `task_id`."""

    name = "gaia"
    title = "GAIA"
    usage = "submission.jsonl --gold metadata.jsonl"
    marks = ("task_id", "Final answer")
    id = "task_id"
    gold = Computed("Final answer", _gaia_gold)
    policy = "gaia"
    is_gold_file = True
