"""Spans that one step has settled, and that later steps must pass on unchanged.

What is settled travels beside the text, never in it, so no input can forge it. A later step is
called on a copy in which one letter stands in for each span.
"""

import re
from collections.abc import Callable, Iterable
from itertools import cycle
from typing import Self

from normeval.base.compiling import compiled

# Ogham has no case and no variants, so steps take each of its letters for a word and leave it.
_STAND_INS = "".join(map(chr, range(0x1681, 0x169B)))
_STAND_IN = f"([{_STAND_INS}])"


class ProtectedText(str):
    """A text on its way through the steps. It reads as the plain text, and knows its spans."""

    __slots__ = ("masked", "spans", "stand_ins")
    # The text with a stand-in for each of the spans.
    masked: str
    spans: tuple[str, ...]
    stand_ins: list[str]

    def __new__(cls, masked: str, spans: tuple[str, ...]) -> Self:
        pieces = compiled(_STAND_IN).split(masked)
        stand_ins = pieces[1::2]
        pieces[1::2] = spans
        text = super().__new__(cls, "".join(pieces))
        text.masked, text.spans, text.stand_ins = masked, spans, stand_ins
        return text

    # Later steps treat it otherwise than the same letters unprotected, so caches must too.
    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ProtectedText):
            return False
        return (self.masked, self.spans) == (other.masked, other.spans)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((self.masked, self.spans))

    def __getnewargs__(self) -> tuple[str, tuple[str, ...]]:  # type: ignore[override]
        return self.masked, self.spans

    def after(self, step: Callable[[str], str]) -> "ProtectedText":
        """The text after a step that sees only what is not settled."""
        result = step(self.masked)
        if result == self.masked:
            return self
        if compiled(_STAND_IN).findall(result) == self.stand_ins:
            return self._with_rest(result)
        # The step removes, repeats or moves words, so it gets the pieces between the spans.
        pieces = compiled(_STAND_IN).split(self.masked)
        pieces[::2] = (_between_spans(step, piece) for piece in pieces[::2])
        return ProtectedText("".join(pieces), self.spans)

    def _with_rest(self, rest: str) -> "ProtectedText":
        """`rest` has the same stand-ins, but may have spans of its own, even around them."""
        if not isinstance(rest, ProtectedText):
            return ProtectedText(rest, self.spans)
        own = iter(self.spans)
        spans = (compiled(_STAND_IN).sub(lambda _: next(own), span) for span in rest.spans)
        return ProtectedText(rest.masked, tuple(spans))


def _between_spans(step: Callable[[str], str], piece: str) -> str:
    """The piece after the step, still apart from the spans that spaces parted it from."""
    if not piece.strip():
        return piece
    result = compiled(_STAND_IN).sub("", step(piece))
    if piece[0].isspace() and not result[:1].isspace():
        result = " " + result
    return result + " " if piece[-1].isspace() and not result[-1:].isspace() else result


def protected(text: str, spans: Iterable[tuple[int, int, str]]) -> str:
    """`text` with each `(start, end, settled)` written as `settled`, and safe from later steps.

    The spans are in order and do not overlap.
    """
    pieces, done = [], 0
    for start, end, settled in spans:
        # Real Ogham is settled as itself, so that it cannot pass for a stand-in.
        pieces += [*re.split(_STAND_IN, text[done:start]), settled]
        done = end
    if not pieces:
        return text
    pieces += re.split(_STAND_IN, text[done:])
    settled_spans = tuple(pieces[1::2])
    pieces[1::2] = (letter for letter, _ in zip(cycle(_STAND_INS), settled_spans))
    return ProtectedText("".join(pieces), settled_spans)


def plain(text: str) -> str:
    """The text with nothing settled, as it is compared and shown."""
    return str(text) if type(text) is ProtectedText else text
