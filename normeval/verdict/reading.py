"""A text's normalized words, each tied to its place in the `Answer` that it came from."""

from itertools import filterfalse

from normeval.base.lazy import lazy_property
from normeval.language.alignment import Alignment, find_word
from normeval.language.answer import Answer
from normeval.language.cue_words import find_cue_words
from normeval.language.numbers import Span, digit_groups, has_digit
from normeval.language.quantities import Quantity

# Up to this many words are looked up one by one. Beyond it, one index of all costs less.
_MOST_LOOKUPS = 24
# In a longer text, a search for each word could cost more than aligning them all.
_LONGEST_SEARCHED = 32_000
# Steps may make a shorter word and drop the same elsewhere: the 5 of "five" and of "5 million".
_SHORTEST_SURE = 4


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
        self._places: dict[str, dict[int, Span]] = {}

    @lazy_property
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

    def cues(self, table: frozenset[str]) -> set[str]:
        """The words that may belong to a cue, given one of the tables of `cue_words`."""
        return {word for word, entries in self._cues.items() if not entries.isdisjoint(table)}

    @lazy_property
    def _cues(self) -> dict[str, frozenset[str]]:
        return find_cue_words(self.text, self.vocabulary)

    def word_at(self, position: int) -> str:
        return self.words[position] if 0 <= position < len(self.words) else ""

    def around(self, first: int, last: int, reach: int) -> list[str]:
        """The words within `reach` of a run of positions, but not those of the run."""
        return self.words[max(first - reach, 0) : first] + self.words[last + 1 : last + 1 + reach]

    # --- Places in the raw text

    def place(self, position: int) -> Span:
        word = self.words[position]
        if word not in self._places:
            self._places[word] = self._unchanged_places(word)
        return self._places[word].get(position) or self._alignment.place(position)

    def _unchanged_places(self, word: str) -> dict[int, Span]:
        """A word that the raw text has just as often is placed without aligning the texts."""
        found, positions = find_word(word, self._lowered), self.positions(word)
        if len(found) != len(positions):
            return {}
        return {
            position: place
            for position, (place, following) in zip(positions, found, strict=True)
            if len(word) >= _SHORTEST_SURE or following == self.word_at(position + 1)
        }

    @lazy_property
    def _lowered(self) -> str:
        """The raw text to search, or nothing. The İ moves places, as its lower case is longer."""
        is_searched = len(self.raw) <= _LONGEST_SEARCHED and "İ" not in self.raw
        return self.raw.lower() if is_searched else ""

    @lazy_property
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

    @lazy_property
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
