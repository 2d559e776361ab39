"""The answer in what a chat model returns."""

from collections.abc import Iterable, Mapping
from typing import Any

from normeval.base.errors import InputError
from normeval.readers.formats.json_values import JsonObject

_ROLES = {"assistant": ("assistant", "model", "gpt", "ai"), "user": ("user", "human")}


class Choices(list[object]):
    """Several answers to one request. The first is the prediction, unless all are samples."""


def reply_in(chat: Any) -> object:
    """The text of the last message from the model."""
    messages = [chat] if isinstance(chat, Mapping) else chat
    if not all(isinstance(message, Mapping) for message in messages):
        raise InputError("Each message of a chat must be an object with a role and content.")
    text = text_of(last_message(messages, "assistant"))
    return "" if text is None else text


def last_message(messages: Iterable[JsonObject], role: str) -> object:
    """The content of the last message with this role, or None."""
    content = None
    for message in messages:
        if str(message.get("role") or message.get("from")).lower() in _ROLES[role]:
            content = message.get("content", message.get("value"))
    return content


def text_of(content: object) -> object:
    """A message's text parts, joined. Thinking and tool calls are no text."""
    if not isinstance(content, list | tuple):
        return content
    parts = (part if isinstance(part, Mapping) else {"text": part} for part in content)
    texts = (p.get("text") for p in parts if p.get("type", "text") in ("text", "output_text"))
    return "".join(str(text) for text in texts if text is not None)


def answer_or_missing(text: object, is_unfinished: bool) -> object:
    """An empty answer declines the question, which a model that was stopped did not do."""
    return None if is_unfinished and isinstance(text, str) and not text.strip() else text
