"""The texts and patterns that a function's code holds."""

import inspect
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from types import FrameType
from typing import NamedTuple

from normeval.base.source_digest import code_in, reachable

_LONGEST_TEXT = 2000
_MOST_TEXTS = 1500
_INLINE_FLAGS = {"i": re.IGNORECASE, "s": re.DOTALL, "m": re.MULTILINE, "x": re.VERBOSE}
_ESCAPES = {"s": " ", "d": "7", "w": "x", "S": "x", "W": "-", "D": "x", "n": "\n", "t": "\t"}
_PATTERN_PIECE = r"\\u[0-9a-fA-F]{4}|\\.|\(\?(?:P<\w+>|<?[=!]|[a-z]*[:)])|\{\d*,?\d*\}|\[\^?|."


class SeenPattern(NamedTuple):
    # With its flags written in.
    pattern: str
    engine: str


class Clues(NamedTuple):
    # Each constant, and the literal parts of the patterns.
    texts: list[str]
    patterns: list[SeenPattern]
    # Whole numbers, which may be lengths or numbers of places.
    numbers: list[int]

    @property
    def words(self) -> list[str]:
        return list(dict.fromkeys(re.findall(r"[^\W\d_]+", " ".join(self.texts))))

    @property
    def characters(self) -> list[str]:
        return list(dict.fromkeys("".join(self.texts)))


def clues_of(function: Callable[..., object], exercise: Callable[[], object]) -> Clues:
    """`exercise` calls the function, which shows the patterns that it builds as it runs."""
    values = reachable(function)
    for own in list(filter(inspect.isfunction, values)):
        constants = [value for code in code_in(own.__code__) for value in code.co_consts]
        values += _flattened(value for value in constants if value != own.__doc__ or not value)
    patterns = list(dict.fromkeys(filter(None, map(_seen, values + _patterns_used(exercise)))))
    texts = [value for value in values if isinstance(value, str) and len(value) <= _LONGEST_TEXT]
    # A table for `str.translate` has code points for keys.
    tables = (value for value in values if isinstance(value, dict))
    texts += (chr(key) for own in tables for key in own if type(key) is int and 0 <= key < 0xD800)
    texts += (part for own in patterns for part in literal_parts(own.pattern))
    numbers = sorted({value for value in values if type(value) is int and 0 <= value < 10**5})
    return Clues(list(dict.fromkeys(filter(None, texts)))[:_MOST_TEXTS], patterns, numbers[:40])


def literal_parts(pattern: str) -> list[str]:
    """The stretches of a pattern between its operators, with an example for each escape."""
    parts = [""]
    for piece in re.findall(_PATTERN_PIECE, pattern, re.DOTALL):
        if re.fullmatch(r"\\u\w{4}", piece):
            parts[-1] += chr(int(piece[2:], 16))
        elif piece[0] == "\\" and piece[1:].isalnum():
            parts += [_ESCAPES.get(piece[1], ""), ""]
        elif piece[0] == "\\":
            parts[-1] += piece[-1]
        elif piece[0] in "()[]|*+?^$" or len(piece) > 1:
            parts.append("")
        else:
            parts[-1] += piece
    return list(filter(None, parts))


def _flattened(values: Iterable[object]) -> list[object]:
    flat: list[object] = []
    for value in values:
        if isinstance(value, frozenset):
            value = tuple(sorted(value, key=repr))
        flat += _flattened(value) if isinstance(value, tuple) else [value]
    return flat


def _patterns_used(exercise: Callable[[], object]) -> list[object]:
    used: list[object] = []

    def watch(_: FrameType, event: str, called: object) -> None:
        if event == "c_call" and _seen(owner := getattr(called, "__self__", None)):
            used.append(owner)

    exercise()  # What the function imports or compiles on its first call is no clue.
    previous = sys.getprofile()
    if previous is None or callable(previous):  # A profiler in C could not be put back.
        sys.setprofile(watch)
        try:
            with suppress(Exception):
                exercise()
        finally:
            sys.setprofile(previous)
    return used


def _seen(value: object) -> SeenPattern | None:
    pattern = getattr(value, "pattern", None) if type(value).__name__ == "Pattern" else None
    if not isinstance(pattern, str):
        return None
    engine = "re" if isinstance(value, re.Pattern) else "regex"
    set_flags = getattr(value, "flags", 0)
    flags = "".join(letter for letter, flag in _INLINE_FLAGS.items() if set_flags & flag)
    flags += "a" if engine == "re" and set_flags & re.ASCII else ""
    is_written_in = re.match(rf"\(\?[a-z]{{{len(flags)}}}\)", pattern)
    return SeenPattern(pattern if is_written_in or not flags else f"(?{flags}){pattern}", engine)
