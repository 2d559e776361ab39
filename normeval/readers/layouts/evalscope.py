"""EvalScope's review files."""

from typing import Any

from normeval.readers.fields.messages import last_message, text_of
from normeval.readers.fields.paths import Computed, Where
from normeval.readers.fields.spelled_lists import unspelled
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool
from normeval.readers.options import ReadOptions


def _answer(row: Any) -> Any:
    score = row["sample_score"]["score"]
    extracted = score.get("extracted_prediction")
    return score.get("prediction") if extracted is None else extracted


def _target(row: Any) -> Any:
    return unspelled(row.get("target"))


def _question(row: Any) -> Any:
    return row.get("input") or text_of(last_message(row.get("messages") or (), "user"))


@register_tool
class EvalScope(Tool):
    """The extracted prediction against `target`. With `--samples`, repeats are samples."""

    name = "evalscope"
    title = "EvalScope reviews"
    usage = "reviews/MODEL/DATASET.jsonl"
    marks = ("index", "sample_score")
    id: Where = "index"
    question = Computed("input", _question)
    prediction = Computed("sample_score.score.extracted_prediction", _answer)
    gold = Computed("target", _target)
    scores = {
        "exact_match": tuple(
            f"sample_score.score.value.{name}" for name in ("em", "exact_match", "acc", "accuracy")
        ),
        "f1": "sample_score.score.value.f1",
    }
    reads = (*marks, "target", "input", "messages")

    def adapt(self, table: Table, options: ReadOptions) -> None:
        if options.samples:
            self.id = ("sample_score.group_id", "index")
