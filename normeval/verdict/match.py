"""One prediction against one gold: what every tolerance and guard is shown."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Set
from functools import lru_cache

from normeval.base.lazy import lazy_property
from normeval.language.answer import Answer
from normeval.language.numbers import Span, has_digit
from normeval.language.sentences import rough_words
from normeval.language.words import STOP_WORDS
from normeval.metrics.row import Row
from normeval.verdict.reading import Reading

# Rows often share their golds.
cached_gold = lru_cache(maxsize=1024)(Answer)


@lru_cache(maxsize=1024)
def _gold_reading(text: str, answer: Answer, words: tuple[str, ...]) -> Reading:
    return Reading(text, answer, list(words))


def without_stop_words(words: list[str]) -> list[str]:
    """A final `a` stays, as in "vitamin a". Words that are all stop words stay too."""
    kept = [word for word in words if word not in STOP_WORDS]
    return [*kept, "a"] if words[-1:] == ["a"] else kept or words


class Match:
    """Which words of the prediction stand for which of the gold."""

    def __init__(self, row: Row, prediction: Reading, gold: str, gold_answer: Answer) -> None:
        self.row = row
        self.prediction = prediction
        self.gold = gold
        self.gold_answer = gold_answer
        self.raw_gold = gold_answer.text
        # Every word of the gold, those that a tolerance excuses too.
        self.gold_words: list[str] = []
        # The gold's words that must be looked for, and those of them that are not stop words.
        self.words: list[str] = []
        self.content: list[str] = []
        # From a position in the prediction to the gold's word that it stands for. One position may
        # stand for several words, separated by spaces, or for none where several stand for one.
        self.places: dict[int, str] = {}
        self.found: set[str] = set()
        self.missing: list[str] = []

    def expect(self, words: list[str]) -> None:
        self.words = words
        self.content = without_stop_words(words)
        self.missing = [word for word in self.content if word not in self.found]

    def add(self, places: dict[int, str]) -> None:
        self.places |= places
        self.found = set(" ".join(set(self.places.values())).split())
        self.missing = [word for word in self.content if word not in self.found]

    @lazy_property
    def gold_reading(self) -> Reading:
        return _gold_reading(self.gold, self.gold_answer, tuple(self.gold_words))

    @property
    def everything(self) -> range:
        """Every position of the prediction, for a guard that refuses it whole."""
        return range(len(self.prediction.words))

    @lazy_property
    def mentions(self) -> list[range]:
        """The runs of matching words. Stop words may lie within one, but do not begin or end it."""
        words, places = self.prediction.words, self.places
        runs: list[range] = []
        for position in sorted(places):
            if places[position] in STOP_WORDS and places[position] not in self.content:
                continue
            if (
                runs
                and position - runs[-1].stop <= 2
                and places[position] != places[runs[-1].start]
                and STOP_WORDS.issuperset(words[runs[-1].stop : position])
            ):
                runs[-1] = range(runs[-1].start, position + 1)
            else:
                runs.append(range(position, position + 1))
        return runs

    def mentions_near(self, cues: Set[str], before: int, after: int) -> list[range]:
        """The mentions that have one of the `cues` within so many words before or after."""
        if not cues:
            return []
        words = self.prediction.words
        return [
            mention
            for mention in self.mentions
            if not cues.isdisjoint(words[max(mention.start - before, 0) : mention.stop + after])
        ]

    def positions_where(
        self, test: Callable[["Match", range], bool], mentions: list[range]
    ) -> list[int]:
        """Every position of those mentions that pass the test."""
        return [n for mention in mentions if test(self, mention) for n in mention]

    def is_ruined_by(self, refused: Collection[int]) -> bool:
        """Whether what is left is no part of the answer: the last "km" of "not 5 km but 6 km".

        It is so if a number of the gold is gone, or every mention that had all of the gold.
        """
        kept = {word for position, word in self.places.items() if position not in refused}
        if any(has_digit(word) for word in set(self.places.values()) - kept):
            return True
        content = set(self.content)
        whole = [each for each in self.mentions if content <= set(map(self.places.get, each))]
        return bool(whole) and all(any(n in refused for n in each) for each in whole)

    @lazy_property
    def question_words(self) -> set[str]:
        return set(rough_words(self.row.question or ""))


def positions_in(mentions: list[range]) -> list[int]:
    return [position for mention in mentions for position in mention]


def match_at(row: Row, prediction: Reading, span: Span) -> Match:
    """The match with a gold that is just what the prediction has at `span`."""
    positions = range(len(prediction.words))
    first = bisect_right(positions, span.start, key=lambda n: prediction.place(n).end)
    stop = bisect_left(positions, span.end, first, key=lambda n: prediction.place(n).start)
    words, answer = prediction.words[first:stop], prediction.answer
    match = Match(row, prediction, " ".join(words), Answer(answer.at(span), answer.notation))
    match.gold_words = words
    match.expect(words)
    match.add(dict(enumerate(words, first)))
    return match
