"""One prediction against one gold: what every tolerance and guard is shown."""

from bisect import bisect_left
from collections.abc import Callable, Collection
from functools import cached_property

from normeval.language.words import STOP_WORDS
from normeval.metrics.row import Row
from normeval.verdict.prediction import Prediction
from normeval.verdict.written import rough_words

# Another word here would change the digest of every policy that tolerates `stop_words`.
UNCOUNTED = STOP_WORDS - {"it's"}


def without_stop_words(words: list[str]) -> list[str]:
    """A final `a` stays, as in "vitamin a". Words that are all stop words stay too."""
    kept = [word for word in words if word not in UNCOUNTED]
    return [*kept, "a"] if words[-1:] == ["a"] else kept or words


class Match:
    """Which words of the prediction stand for which of the gold."""

    def __init__(
        self, tolerated: Collection[str], row: Row, prediction: Prediction, gold: str, raw_gold: str
    ) -> None:
        # The names of the rule's tolerances.
        self.tolerated = tolerated
        self.row = row
        self.prediction = prediction
        self.gold = gold
        self.raw_gold = raw_gold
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

    @cached_property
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

    def mentions_near(self, cues: list[int], before: int, after: int) -> list[range]:
        """The mentions that have one of the sorted `cues` within so many words before or after."""
        return [
            mention
            for mention in (self.mentions if cues else ())
            if bisect_left(cues, mention.start - before) < bisect_left(cues, mention.stop + after)
        ]

    def positions_where(
        self, test: Callable[["Match", range], bool], mentions: list[range]
    ) -> list[int]:
        """Every position of those mentions that pass the test."""
        return [n for mention in mentions if test(self, mention) for n in mention]

    @cached_property
    def question_words(self) -> set[str]:
        return set(rough_words(self.row.question or ""))
