"""The logs of evaluation harnesses: HELM, Inspect, lighteval, EvalScope and OpenAI evals."""

from collections.abc import Iterable, Iterator
from functools import partial
from operator import itemgetter
from typing import Any

from normeval.base.errors import InputError
from normeval.readers.fields.messages import Choices, answer_or_missing, last_message, text_of
from normeval.readers.fields.paths import Computed, Where
from normeval.readers.fields.spelled_lists import unspelled
from normeval.readers.fields.values import items_of
from normeval.readers.formats.archives import Archive
from normeval.readers.formats.json_values import JsonObject, dig, first_of, is_array
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool
from normeval.readers.options import ReadOptions


def _helm_completions(state: JsonObject) -> object:
    """As HELM's metrics take them: the likeliest first, trimmed, and letters as their options."""
    if state.get("reference_index") is not None:
        raise InputError("This run scored each option's likelihood, and generated no answer.")
    completions = dig(state, "result", "completions") or ()
    texts = Choices()
    for completion in sorted(completions, key=lambda one: -float(one.get("logprob") or 0)):
        text = completion["text"].strip()
        text = (state.get("output_mapping") or {}).get(text, text)
        texts.append(
            answer_or_missing(text, dig(completion, "finish_reason", "reason") == "length")
        )
    return texts


def _helm_golds(state: JsonObject) -> object:
    references = state["instance"]["references"]
    return [one["output"]["text"] for one in references if "correct" in items_of(one["tags"])]


def _helm_has_no_golds(state: JsonObject) -> bool:
    return not _helm_golds(state)


def _helm_variant(has_trials: bool, state: JsonObject) -> str:
    trial = int(state.get("train_trial_index") or 0) if has_trials else 0
    parts = (dig(state, "instance", "perturbation", "name"), trial and f"trial-{trial}")
    return ":".join(map(str, filter(None, parts)))


@register_tool
class Helm(Tool):
    """The likeliest completion against the references tagged `correct`. A result for each
    perturbation and trial. `--by instance.split` works."""

    name = "helm"
    title = "HELM scenario state"
    usage = "scenario_state.json"
    marks = ("instance", "request", "train_trial_index")
    id = "instance.id"
    question = "instance.input.text"
    prediction = Computed("result.completions", _helm_completions)
    gold = Computed("correct references", _helm_golds)
    policy = "helm"
    row_warnings = {
        "no reference is tagged correct in {rows}, counted as unanswerable.": _helm_has_no_golds
    }
    reads = (*marks, "result", "output_mapping", "reference_index")

    def holds(self, document: JsonObject) -> bool:
        return "adapter_spec" in document and "request_states" in document

    def rows(self, document: JsonObject) -> Iterable[object]:
        if dig(document, "adapter_spec", "output_mapping_pattern"):
            self.warnings = ["HELM's output_mapping_pattern was not applied to the answers."]
        yield from document["request_states"]

    def adapt(self, table: Table, options: ReadOptions) -> None:
        self.system = Computed(
            "perturbation and trial", partial(_helm_variant, not options.samples)
        )


_INSPECT_TRANSCRIPT_KEYS = ("events", "events_data")
_INSPECT_STOPPED_EARLY = ("max_tokens", "model_length", "content_filter")
_INSPECT_VERDICTS = {"C": 1, "P": 0.5, "I": 0, "N": 0}


def _inspect_completion(sample: JsonObject) -> object:
    output, choices = sample.get("output") or {}, dig(sample, "output", "choices")
    texts = [_inspect_text(choice["message"]["content"], sample) for choice in choices or ()]
    first = _inspect_text(output.get("completion"), sample) or first_of(texts)
    if first is None:
        return None if sample.get("error") else output.get("completion")
    stopped = (choice.get("stop_reason") in _INSPECT_STOPPED_EARLY for choice in choices or [{}])
    return Choices(map(answer_or_missing, [first, *texts[1:]], stopped))


def _inspect_question(sample: JsonObject) -> object:
    given = sample.get("input")
    return _inspect_text(last_message(given, "user") if isinstance(given, list) else given, sample)


def _inspect_text(content: object, sample: JsonObject) -> Any:
    if isinstance(content, list):
        return "\n".join(
            _inspect_text(part["text"], sample) for part in content if part["type"] == "text"
        )
    if isinstance(content, str) and content.startswith("attachment://"):
        return sample["attachments"][content.removeprefix("attachment://")]
    return content


def _inspect_verdict(sample: JsonObject) -> object:
    scores = (score for name, score in sample["scores"].items() if name != "f1")
    value = dig(first_of(scores), "value")
    return _INSPECT_VERDICTS.get(value, value)


def _inspect_epoch(sample: JsonObject) -> str:
    return f"epoch-{sample['epoch']}"


def _inspect_order(sample: JsonObject) -> tuple[int, str]:
    """Samples are stored as they finish. Inspect shows them by id, with numbers in order."""
    id = str(sample["id"])
    return int(sample["epoch"]), id.zfill(20) if id.isdigit() else id


@register_tool
class Inspect(Tool):
    """The completion against `target`, from `.eval` or JSON. A result for each epoch."""

    name = "inspect"
    title = "Inspect log"
    usage = "log.eval"
    marks = ("id", "epoch", "target", "output", "messages")
    question = Computed("input", _inspect_question)
    prediction = Computed("output.completion", _inspect_completion)
    gold = "target"
    system: Where = Computed("epoch (--samples takes them as samples)", _inspect_epoch)
    policy = "inspect"
    scores = {"exact_match": Computed("scores", _inspect_verdict), "f1": "scores.f1.value"}
    row_warnings = {
        "the run failed in {rows}. Inspect leaves such samples out of its mean; here they "
        "count, and score 0 unless they have an answer.": itemgetter("error")
    }
    reads = (*marks, "input", "scores", "error", "attachments")

    def holds(self, document: JsonObject) -> bool:
        return "eval" in document and "status" in document

    def unpack(self, archive: Archive) -> JsonObject | None:
        own_members = ("header.json", "_journal/", "samples/")
        if not any(name.startswith(own_members) for name in archive.names):
            return None
        header = first_of(list(archive.documents("header.json"))) or {}
        samples = (
            {key: sample[key] for key in sample if key not in _INSPECT_TRANSCRIPT_KEYS}
            for sample in archive.documents("samples/")
        )
        return {
            "eval": {},
            "status": "started",
            **header,
            "samples": sorted(samples, key=_inspect_order),
        }

    def rows(self, log: JsonObject) -> Iterable[object]:
        if log["status"] != "success":
            self.warnings = ["the run did not finish, so samples may be lost."]
        if not (is_array(log.get("samples")) and log["samples"]):
            raise InputError(
                "This Inspect log has no samples: the run stopped before the first, or had "
                "--no-log-samples. Run it again with samples logged."
            )
        samples: Iterable[Any] = log["samples"]
        return samples

    def adapt(self, table: Table, options: ReadOptions) -> None:
        if options.samples:
            self.system = ()


def _lighteval_answers(row: JsonObject) -> object:
    response = row["model_response"]
    texts = response.get("text_post_processed") or response["text"]
    if not texts and response.get("logprobs"):
        raise InputError("model_response holds log-likelihoods, not a generated answer.")
    return Choices(items_of(texts))


def _lighteval_golds(row: JsonObject) -> object:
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
    prediction = Computed("model_response.text", _lighteval_answers)
    gold = Computed("doc.choices at doc.gold_index", _lighteval_golds)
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


def _evalscope_answer(row: JsonObject) -> object:
    score = row["sample_score"]["score"]
    extracted = score.get("extracted_prediction")
    return score.get("prediction") if extracted is None else extracted


def _evalscope_target(row: JsonObject) -> object:
    return unspelled(row.get("target"))


def _evalscope_question(row: JsonObject) -> object:
    return row.get("input") or text_of(last_message(row.get("messages") or (), "user"))


@register_tool
class EvalScope(Tool):
    """The extracted prediction against `target`. With `--samples`, repeats are samples."""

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
    }
    reads = (*marks, "target", "input", "messages")

    def adapt(self, table: Table, options: ReadOptions) -> None:
        if options.samples:
            self.id = ("sample_score.group_id", "index")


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
