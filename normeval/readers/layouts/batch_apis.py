"""The results of model providers' batch APIs."""

from normeval.readers.fields.messages import Choices, answer_or_missing, text_of
from normeval.readers.fields.paths import Computed
from normeval.readers.formats.json_values import JsonObject, dig, first_of
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool


def _anthropic_answer(row: JsonObject) -> object:
    if row["result"]["type"] != "succeeded":
        return None
    message = row["result"]["message"]
    is_finished = message.get("stop_reason") in (None, "end_turn", "stop_sequence")
    return answer_or_missing(text_of(message["content"]), not is_finished)


def _anthropic_cut_off(row: JsonObject) -> bool:
    reason = dig(row, "result", "message", "stop_reason")
    return reason in ("max_tokens", "model_context_window_exceeded")


@register_tool
class AnthropicBatch(Tool):
    """The text blocks, joined on `custom_id`. A request that did not succeed, and an empty answer
    that was cut off or refused, are missing."""

    name = "anthropic-batch"
    title = "Anthropic batch results"
    usage = "results.jsonl --gold gold.jsonl"
    marks = ("custom_id", "result")
    id = "custom_id"
    prediction = Computed("result.message.content", _anthropic_answer)
    cut_off = Computed("stop_reason", _anthropic_cut_off)
    is_ordered = False
    is_one_sided = True

    def recognises(self, table: Table) -> bool:
        return super().recognises(table) and bool(dig(table.sample[0], "result", "type"))


def _openai_answers(row: JsonObject) -> object:
    body = dig(row, "response", "body")
    if choices := _openai_choices(body):
        return Choices(map(_openai_choice, choices))
    if dig(body, "output") is None:
        return None
    messages = [item for item in body["output"] if item["type"] == "message"]
    answers = [message for message in messages if message.get("phase") != "commentary"]
    parts = [part for message in answers for part in message["content"]]
    is_refused = any(part["type"] == "refusal" for part in parts)
    is_finished = body.get("status") in (None, "completed")
    return answer_or_missing(text_of(parts), is_refused or not (is_finished and parts))


def _openai_choices(body: object) -> list[JsonObject]:
    return sorted(dig(body, "choices") or (), key=lambda one: int(one.get("index") or 0))


def _openai_cut_off(row: JsonObject) -> object:
    body = dig(row, "response", "body")
    if choices := _openai_choices(body):
        return [choice.get("finish_reason") == "length" for choice in choices]
    return dig(body, "incomplete_details", "reason") == "max_output_tokens"


def _openai_choice(choice: JsonObject) -> object:
    text = text_of(choice["message"].get("content")) if "message" in choice else choice["text"]
    is_finished = choice.get("finish_reason") in (None, "stop")
    return answer_or_missing(text, bool(dig(choice, "message", "refusal")) or not is_finished)


@register_tool
class OpenAiBatch(Tool):
    """Chat completions, completions or responses, with all text parts but commentary, joined on
    `custom_id`. A failed request, a refusal and an empty answer that was cut off are missing."""

    name = "openai-batch"
    title = "OpenAI batch output"
    usage = "output.jsonl --gold gold.jsonl"
    marks = ("custom_id", "response")
    id = "custom_id"
    prediction = Computed("response.body", _openai_answers)
    cut_off = Computed("finish_reason", _openai_cut_off)
    is_ordered = False
    is_one_sided = True

    def recognises(self, table: Table) -> bool:
        if not super().recognises(table):
            return False
        # The file may open with any number of failed requests, whose response is null.
        first = first_of(filter(None, (dig(row, "response") for row in table.records())))
        if first is None:
            return "error" in table.columns
        return isinstance(first, dict) and ("body" in first or "status_code" in first)
