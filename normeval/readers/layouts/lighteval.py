"""lighteval's details files."""

from typing import Any

from normeval.base.errors import InputError
from normeval.readers.fields.messages import Choices
from normeval.readers.fields.paths import Computed
from normeval.readers.fields.values import items_of
from normeval.readers.formats.documents import dig
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool


def _answers(row: Any) -> Any:
    response = row["model_response"]
    texts = response.get("text_post_processed") or response["text"]
    if not texts and response.get("logprobs"):
        raise InputError("model_response holds log-likelihoods, not a generated answer.")
    return Choices(items_of(texts))


def _golds(row: Any) -> Any:
    choices = items_of(row["doc"]["choices"])
    chosen = (choices[int(index)] for index in items_of(row["doc"]["gold_index"]))
    return [gold for choice in chosen for gold in items_of(choice)]


@register_tool
class Lighteval(Tool):
    """The response's text, as post-processed, against the choices that `gold_index` names."""

    name = "lighteval"
    title = "lighteval details"
    usage = "details_TASK_DATE.parquet"
    marks = ("doc", "model_response")
    id = "doc.id"
    question = "doc.query"
    prediction = Computed("model_response.text", _answers)
    gold = Computed("doc.choices at doc.gold_index", _golds)
    policy = "lighteval"
    scores = {
        "exact_match": ("metric.qem", "metric.em", "metric.extractive_match"),
        "f1": "metric.f1",
    }
    reads = (
        *(f"doc.{key}" for key in ("id", "query", "choices", "gold_index")),
        *(f"model_response.{key}" for key in ("text", "text_post_processed", "logprobs")),
    )

    def recognises(self, table: Table) -> bool:
        return super().recognises(table) and dig(table.sample[0], "doc", "gold_index") is not None
