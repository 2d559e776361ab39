"""Text that went through JSON or HTML once too often is read as it was meant."""

from html import unescape

from normeval.steps.engine.compiling import compiled

# Surrogates are left as they are: one alone is no character.
_ESCAPE = r"\\u(?![dD][89a-fA-F])([0-9a-fA-F]{4})"
_ENTITY = r"&#?\w{2,8};"


def reread(raw: str, golds: list[tuple[str, str]]) -> str:
    if "\\u" in raw:
        raw = compiled(_ESCAPE).sub(lambda found: chr(int(found[1], 16)), raw)
    return compiled(_ENTITY).sub(lambda found: unescape(found[0]), raw) if "&" in raw else raw
