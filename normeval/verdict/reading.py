"""A text's normalized words, each tied to its place in the `Answer` that it came from."""

from functools import cached_property
from itertools import compress, count, filterfalse

from normeval.language.alignment import Alignment
from normeval.language.answer import Answer
from normeval.language.cue_words import CueKind, cue_kinds
from normeval.language.numbers import Span, digit_groups, has_digit
from normeval.language.quantities import Quantity

# Up to this many words are looked up one by one. Beyond it, one index of all costs less.
_MOST_LOOKUPS = 24


class Reading:
    """The normalized `text` and its `words`. A position is an index into `words`.

    Guards look up the gold's few words, and places are worked out only as far as they are needed,
    so a long text costs little.
    """

    def __init__(self, text: str, answer: Answer, words: list[str]) -> None:
        self.text = text
        self.answer = answer
        self.raw = answer.text
        self.words = words
        self.vocabulary = set(words)
        self._positions: dict[str, list[int]] = {}

    @cached_property
    def normalized(self) -> Answer:
        """For values as the policy's steps spell them, such as dates and numbers in words."""
        return Answer(self.text, self.answer.notation)

    def positions(self, word: str) -> list[int]:
        if word not in self.vocabulary:
            return []
        if word not in self._positions:
            if len(self._positions) < _MOST_LOOKUPS:
                self._positions[word] = _indexes(self.words, word)
            else:
                self._positions = {}
                for position, each in enumerate(self.words):
                    self._positions.setdefault(each, []).append(position)
        return self._positions[word]

    def positions_of_any(self, words: frozenset[str]) -> list[int]:
        return sorted(n for word in words & self.vocabulary for n in self.positions(word))

    def cues(self, kind: CueKind) -> list[int]:
        """The positions of the words that may belong to a cue of some kind."""
        return self._cues.get(kind, [])

    @cached_property
    def _cues(self) -> dict[CueKind, list[int]]:
        found: dict[CueKind, list[int]] = {}
        for position in compress(count(), map(cue_kinds, self.words)):
            for kind in cue_kinds(self.words[position]):
                found.setdefault(kind, []).append(position)
        return found

    def word_at(self, position: int) -> str:
        return self.words[position] if 0 <= position < len(self.words) else ""

    def around(self, first: int, last: int, reach: int) -> list[str]:
        """The words within `reach` of a run of positions, but not those of the run."""
        return self.words[max(first - reach, 0) : first] + self.words[last + 1 : last + 1 + reach]

    # --- Places in the raw text

    def place(self, position: int) -> Span:
        return self._alignment.place(position)

    @cached_property
    def _alignment(self) -> Alignment:
        return Alignment(self.answer.words, self.words)

    def span(self, mention: range) -> Span:
        """The place of a run of words, with the sign, currency and unit of any number in it."""
        span = Span(self.place(mention[0]).start, self.place(mention[-1]).end)
        if not has_digit(self.answer.at(span)):
            return span
        spans = [span, *(each.span for each in self.answer.quantities_in(span))]
        return Span(min(each.start for each in spans), max(each.end for each in spans))

    def written(self, position: int) -> str:
        return self.answer.at(self.place(position))

    def is_capitalized(self, position: int) -> bool:
        return self.written(position)[:1].isupper()

    def between(self, left: int, right: int) -> str | None:
        """What is written between two words, unless steps made them of the same or of nothing."""
        first, second = self.place(left), self.place(right)
        are_apart = first.start < first.end <= second.start < second.end
        return self.raw[first.end : second.start] if are_apart else None

    # --- Numbers

    @cached_property
    def numbers(self) -> dict[str, list[int]]:
        """The positions of each number, by its normalized spelling."""
        found: dict[str, list[int]] = {}
        for word in sorted(filterfalse(str.isalpha, self.vocabulary)):
            for number in digit_groups(word):
                found.setdefault(number, []).extend(self.positions(word))
        return found

    def quantity(self, position: int, number: str) -> Quantity | None:
        """How one of `numbers` was written."""
        answer, place = self.answer, self.place(position)
        if not has_digit(answer.at(place)):
            # It was spelt out, and is read with its digits in place of its words.
            before = answer.before(place)
            answer = Answer(before + number + answer.after(place), answer.notation)
            place = Span(len(before), len(before) + len(number))
        found = answer.quantities_in(place)
        same = (each for each in found if answer.at(each.number.digits) == number.lstrip("-"))
        return next(same, found[0] if found else None)


def _indexes(words: list[str], word: str) -> list[int]:
    found = [words.index(word)]
    try:
        while True:
            found.append(words.index(word, found[-1] + 1))
    except ValueError:
        return found
