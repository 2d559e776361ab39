"""Errors that a user can cure (exit status 2), warnings, and the phrases of their messages."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

_MOST_SUGGESTED = 3
# A list of names that is shown even if a command lists them, and the longest that is ever shown.
_SHORT_LIST = 10
_LONG_LIST = 25
# Likenesses: the least that is suggested, how far behind the best, and that of a part of a name.
_NEAR = 0.6
_AS_NEAR = 0.04
_PART = 0.95
_SHORTEST_START = 3
_LONGEST_NAME = 100


class NormevalError(ValueError):
    """Base of every error that normeval raises on purpose."""


class PolicyError(NormevalError):
    """A policy cannot be found, read or applied."""


class InputError(NormevalError):
    """Predictions, golds or options cannot be used as given."""


class RowError(InputError):
    """A row cannot be used. Whoever knows its system adds that to the message."""


class NormevalWarning(UserWarning):
    """The category in which the library raises what its reports list under `warnings`."""


class Notice(str):
    """A warning's text, with a `code` by which a program can tell its kind."""

    code: str

    def __new__(cls, code: str, text: str) -> "Notice":
        notice = super().__new__(cls, text)
        notice.code = code
        return notice

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        return self.code, str(self)

    @classmethod
    def of(cls, text: str) -> "Notice":
        """A text without a code is one that a reader gave about its input."""
        return text if isinstance(text, Notice) else cls("input", text)

    def prefixed(self, prefix: str) -> "Notice":
        return Notice(self.code, prefix + self)


def suggest(name: str, valid: Iterable[str], listed_by: str = "") -> str:
    """A sentence that offers the few valid names nearest to `name`.

    If none is near, it lists them, unless they are many and the command `listed_by` does so.
    """
    choices = list(dict.fromkeys(valid))
    if nearest := _nearest(name, choices):
        return f"Did you mean {in_words(map(repr, nearest), 'or')}?"
    if listed_by and len(choices) > _SHORT_LIST:
        return f"`{listed_by}` lists them."
    return (
        f"Choose from: {first_few(sorted(choices), _LONG_LIST)}." if choices else "There are none."
    )


def _nearest(name: str, choices: Iterable[str]) -> list[str]:
    """The best match and its close rivals. Among equals, those that start with it come first."""
    likeness = {choice: _likeness(name, choice) for choice in choices}
    least = max(_NEAR, max(likeness.values(), default=0) - _AS_NEAR)
    near = [choice for choice, own in likeness.items() if own >= least]
    near.sort(key=lambda choice: (-likeness[choice], not choice.startswith(name)))
    return near[:_MOST_SUGGESTED]


def _likeness(name: str, choice: str) -> float:
    """From 0 to 1. A name may be misspelt, or only a part of the one that was meant."""
    typed, whole = (re.sub(r"[-_ ]", "_", text[:_LONGEST_NAME].lower()) for text in (name, choice))
    is_a_word_of_it = f"_{typed}_" in f"_{whole}_"
    starts_a_word = len(typed) >= _SHORTEST_START and f"_{typed}" in f"_{whole}"
    if typed != whole and (is_a_word_of_it or starts_a_word):
        return _PART
    of_whole, of_first_word = (
        SequenceMatcher(None, own, typed).ratio() for own in (whole, whole.split("_")[0])
    )
    return max(of_whole, _PART * of_first_word)


def in_words(items: Iterable[str], conjunction: str = "and") -> str:
    """As in "a, b and c"."""
    words = list(items)
    return f" {conjunction} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def first_few(items: Iterable[str], most: int) -> str:
    """As in "a, b and 7 more"."""
    words = list(items)
    rest = f" and {len(words) - most:,} more" if len(words) > most else ""
    return ", ".join(words[:most]) + rest


def excerpt(value: object, width: int = 60) -> str:
    """`value` quoted and cut short, for use inside a message."""
    text = repr(value[:width] if isinstance(value, str) else value)
    return text if len(text) <= width else text[: width - 3] + "..."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")
