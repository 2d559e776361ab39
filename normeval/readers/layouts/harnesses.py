"""The logs of lighteval, EvalScope and OpenAI evals."""

import warnings
from ast import literal_eval
from collections.abc import Iterable, Iterator
from typing import Any

from normeval.base.errors import InputError, excerpt
from normeval.readers.fields.messages import Choices, last_message, text_of
from normeval.readers.fields.paths import Computed, Where
from normeval.readers.fields.spelled_lists import unspelled
from normeval.readers.fields.values import items_of
from normeval.readers.formats.json_values import JsonObject, dig
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool, final_result
from normeval.readers.layouts.registry import register_tool
from normeval.readers.options import ReadOptions


def _keys_at(table: Table, *steps: str) -> set[str]:
    """The keys that have a value in the objects at this place of the first rows."""
    objects = [one for row in table.sample if isinstance(one := dig(row, *steps), dict)]
    return {key for one in objects for key, value in one.items() if value is not None}


def _lighteval_answers(row: JsonObject) -> object:
    response = row["model_response"]
    texts = response.get("text_post_processed") or response["text"]
    if not texts and response.get("logprobs"):
        raise InputError("model_response holds log-likelihoods, not a generated answer.")
    return Choices(items_of(texts))


def _lighteval_golds(row: JsonObject) -> object:
    choices = items_of(row["doc"]["choices"])
    chosen = (choices[int(index)] for index in items_of(row["doc"]["gold_index"]))
    return [final_result(gold) for choice in chosen for gold in items_of(choice)]


@register_tool
class Lighteval(Tool):
    """The response's text, as post-processed, against the choices that `gold_index` names."""

    name = "lighteval"
    title = "lighteval details"
    usage = "details_TASK_DATE.parquet"
    marks = ("doc", "model_response")
    id = "doc.id"
    question = "doc.query"
    prediction = Computed("model_response.text", _lighteval_answers)
    gold = Computed("doc.choices at doc.gold_index", _lighteval_golds)
    # A metric's name stays the same when a task changes its options.
    needs_proof = True
    reads = (
        *(f"doc.{key}" for key in ("id", "query", "choices", "gold_index")),
        *(f"model_response.{key}" for key in ("text", "text_post_processed", "logprobs")),
        "metric",
    )

    def recognises(self, table: Table) -> bool:
        return super().recognises(table) and dig(table.sample[0], "doc", "gold_index") is not None

    def adapt(self, table: Table, options: ReadOptions) -> None:
        names = _keys_at(table, "metric")
        if names & {"qem", "f1_score_quasi"}:
            self.policy = "lighteval"
            self.scores = {"exact_match": "metric.qem", "f1": "metric.f1_score_quasi"}
        elif names & {"em", "f1"}:
            self.policy = "lighteval-exact"
            self.scores = {"exact_match": "metric.em", "f1": "metric.f1"}
        elif names:
            self.scores = {"exact_match": "metric.extractive_match"}
            self.why_no_policy = f"Its metric is {excerpt(min(names))}, which no policy reproduces."


def _evalscope_answer(row: JsonObject) -> object:
    score = row["sample_score"]["score"]
    extracted = score.get("extracted_prediction")
    return score.get("prediction") if extracted is None else extracted


def _evalscope_target(row: JsonObject) -> object:
    """Several golds may be spelled as one text, which newer versions put in a list of one."""
    target = row.get("target")
    if isinstance(target, list) and len(target) == 1:
        [target] = target
    return _spelled_tuples(target) or unspelled(target)


def _spelled_tuples(target: object) -> list[list[str]] | None:
    """DROP's golds, each a tuple of spans."""
    if not (isinstance(target, str) and target.startswith(("[('", '[("'))):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            golds = literal_eval(target)
    except (ValueError, SyntaxError, RecursionError, MemoryError):
        return None
    return list(map(list, golds)) if all(type(gold) is tuple for gold in golds) else None


def _evalscope_question(row: JsonObject) -> object:
    return row.get("input") or text_of(last_message(row.get("messages") or (), "user"))


@register_tool
class EvalScope(Tool):
    """The extracted prediction against `target`, or the golds that it spells. With `--samples`,
    repeats are samples."""

    name = "evalscope"
    title = "EvalScope reviews"
    usage = "reviews/MODEL/DATASET.jsonl"
    marks = ("index", "sample_score")
    id: Where = "index"
    question = Computed("input", _evalscope_question)
    prediction = Computed("sample_score.score.extracted_prediction", _evalscope_answer)
    gold = Computed("target", _evalscope_target)
    scores = {
        "exact_match": tuple(
            f"sample_score.score.value.{name}" for name in ("em", "exact_match", "acc", "accuracy")
        ),
        "f1": "sample_score.score.value.f1",
        "anls": "sample_score.score.value.anls",
        "vqa_accuracy": "sample_score.score.value.vqa_score",
    }
    needs_proof = True
    reads = (*marks, "target", "input", "messages")

    def adapt(self, table: Table, options: ReadOptions) -> None:
        if options.samples:
            self.id = ("sample_score.group_id", "index")
        names = _keys_at(table, "sample_score", "score", "value")
        if "anls" in names:
            self.policy = "docvqa"
        elif names == {"em", "f1"}:
            self.policy = "drop"


def _match_events(events: Iterable[Any]) -> Iterator[object]:
    """A fuzzy match does not repeat the answer, so it comes from the sample's last sampling."""
    sampled: dict[Any, Any] = {}
    has_matches = False
    for event in events:
        if event.get("type") == "sampling":
            sampled[event["sample_id"]] = event["data"]
        elif event.get("type") == "match":
            has_matches = True
            yield {**event, "data": {**sampled.pop(event["sample_id"], {}), **event["data"]}}
    if not has_matches:
        raise InputError(
            "This record of OpenAI evals has no match events, and so no golds. Score its answers "
            "with --rows \"[?type=='sampling']\" --gold FILE."
        )


def _event_answer(event: JsonObject) -> object:
    sampled = event["data"]["sampled"]
    return Choices(sampled) if isinstance(sampled, list) else sampled


def _event_question(event: JsonObject) -> object:
    prompt = dig(event, "data", "prompt")
    return text_of(last_message(prompt, "user")) if isinstance(prompt, list) else prompt


@register_tool
class OpenAiEvals(Tool):
    """The `match` events: `data.sampled` against `data.expected`."""

    name = "openai-evals"
    title = "OpenAI evals record"
    usage = "record.jsonl"
    marks = ("run_id", "event_id", "sample_id", "type", "data")
    id = "sample_id"
    question = Computed("data.prompt", _event_question)
    prediction = Computed("data.sampled", _event_answer)
    gold = "data.expected"
    scores = {"exact_match": "data.correct"}
    is_ordered = False

    def regroup(self, records: Iterable[Any]) -> Iterable[object]:
        return _match_events(records)
