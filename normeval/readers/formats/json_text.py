"""JSON text as values, with numbers in their own spelling and no key lost."""

import gc
import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from normeval.base.errors import InputError, excerpt


class SpelledNumber(float):
    """A number for JMESPath to compare, whose text is still the file's."""

    spelling: str

    def __str__(self) -> str:
        return self.spelling


# JMESPath's functions tell a value's type by the name of its class.
SpelledNumber.__name__ = "float"


class RepeatedKeyError(Exception):
    pass


@cache
def decoder(numeric: bool = False, unique_keys: bool = False) -> json.JSONDecoder:
    """Numbers come as text, which is fastest, unless `numeric`. NaN is Python's null."""
    number = spelled if numeric else str
    return json.JSONDecoder(
        parse_int=number,
        parse_float=number,
        parse_constant=lambda name: None if name == "NaN" else name,
        object_pairs_hook=_unique if unique_keys else None,
    )


def may_repeat_ids(start: str) -> bool:
    """Looking for repeated keys doubles the time, and SQuAD files keep no id in a key."""
    return '"paragraphs": [' not in start.replace('":[', '": [')


def decode_document(text: str, label: str, numeric: bool = False) -> object:
    try:
        with collector_paused():
            return decoder(numeric, unique_keys=may_repeat_ids(text[:200])).decode(text)
    except RepeatedKeyError as error:
        raise InputError(
            f"{label}: duplicate id or key {excerpt(error.args[0])}. Keep one of them."
        ) from None
    except json.JSONDecodeError as error:
        raise InputError(f"{label}, line {error.lineno}: {diagnosis(error)}") from None
    except RecursionError as error:
        raise InputError(f"{label}: {diagnosis(error)}") from None


def diagnosis(error: json.JSONDecodeError | RecursionError) -> str:
    if isinstance(error, RecursionError):
        return "the JSON is nested too deeply. Flatten it."
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated"):
        cure = "It ends too early: was the file cut short?"
    elif rest.startswith("```"):
        cure = "Remove the Markdown code fence."
    elif rest.startswith(("//", "/*", "#")):
        cure = "Remove the comment."
    elif rest == "," or "trailing" in error.msg or (before.endswith(",") and rest[0] in "]}"):
        cure = "Remove the trailing comma."
    elif rest.startswith("'"):
        cure = "JSON needs double quotes: write it with json.dumps, not str."
    elif error.msg == "Extra data":
        cure = "Write one JSON array, or one object a line."
    else:
        cure = f"Mend it at {excerpt(rest, 30)}."
    problem = error.msg.removesuffix(" at").removesuffix(" starting")
    return f"not valid JSON ({problem}, column {error.colno}). {cure}"


@contextmanager
def collector_paused() -> Iterator[None]:
    """Decoded JSON has no cycles, and looking for them takes a third of the decoding time.

    Never yield inside this block: the caller would run on with the collector off.
    """
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def spelled(spelling: str) -> SpelledNumber:
    number = SpelledNumber(spelling)
    number.spelling = spelling
    return number


def _unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
    record = dict(pairs)
    if len(record) < len(pairs):
        raise RepeatedKeyError(Counter(key for key, _ in pairs).most_common(1)[0][0])
    return record
