"""Finding the words of a gold in a prediction, with the help of a rule's tolerances."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import compress, count

from normeval.language.answer import Answer
from normeval.metrics.row import Row
from normeval.verdict.declarations import Tolerance
from normeval.verdict.match import Match, cached_gold, without_stop_words
from normeval.verdict.reading import Reading

Normalize = Callable[[str], str]


class Matcher:
    """Runs the hooks of some tolerances. `Tolerance` says what each hook is for."""

    def __init__(self, tolerances: Sequence[Tolerance]) -> None:
        self._agrees = [(each.reason, each.agrees) for each in tolerances if each.agrees]
        self._reread = [each.reread for each in tolerances if each.reread]
        self._rewrite = [each.rewrite for each in tolerances if each.rewrite]
        self._restate = [each.restate for each in tolerances if each.restate]
        self._respell = [each.respell for each in tolerances if each.respell]
        self._forms = [each.forms for each in tolerances if each.forms]
        self._extend = [each.extend for each in tolerances if each.extend]
        self._excuse = [each.excuse for each in tolerances if each.excuse]
        self.skips_stop_words = any(each.skips_stop_words for each in tolerances)
        self._gold = lru_cache(maxsize=1024)(self._read_gold)

    def agreement(
        self, row: Row, prediction: Answer, golds: list[tuple[str, str]]
    ) -> tuple[str, str] | None:
        """The reason and the raw gold, if a tolerance accepts the row outright."""
        for reason, agrees in self._agrees:
            for _, raw_gold in golds:
                if agrees(row, prediction, cached_gold(raw_gold, prediction.notation)):
                    return reason, raw_gold
        return None

    def matches(
        self, row: Row, first: Reading, golds: list[tuple[str, str]], normalize: Normalize
    ) -> Iterator[tuple[Match, str]]:
        """Each reading of the prediction against each of a gold, with the gold as it was given."""
        for prediction in self._readings(first, golds, normalize):
            for gold, raw_gold in golds:
                for match in self.matches_of_gold(row, prediction, gold, raw_gold, normalize):
                    yield match, raw_gold

    def matches_of_gold(
        self, row: Row, prediction: Reading, gold: str, raw_gold: str, normalize: Normalize
    ) -> Iterator[Match]:
        """The match with a gold, and then those with its rewritings."""
        answer = cached_gold(raw_gold, prediction.answer.notation)
        first = self._match(row, prediction, gold, answer)
        yield first
        for rewrite in self._rewrite:
            other = rewrite(first)
            if other != raw_gold and (text := normalize(other)).strip():
                yield self._match(row, prediction, text, Answer(other, answer.notation))

    def reading(self, text: str, answer: Answer) -> Reading:
        return Reading(text, answer, self._words(text))

    def _match(self, row: Row, prediction: Reading, gold: str, gold_answer: Answer) -> Match:
        match = Match(row, prediction, gold, gold_answer)
        for restate in self._restate:
            match.gold = restate(match)
        match.gold_words, stands_for = self._gold(match.gold)
        match.expect(match.gold_words)
        words = prediction.words
        if not prediction.vocabulary.isdisjoint(stands_for):
            positions = compress(count(), map(stands_for.__contains__, words))
            match.add({position: stands_for[words[position]] for position in positions})
        for extend in self._extend:
            if match.missing and (more := extend(match)):
                match.add(more)
        for excuse in self._excuse:
            if match.missing and match.places and (excused := excuse(match)):
                match.expect([word for word in match.words if word not in excused])
        return match

    def counted(self, words: list[str]) -> list[str]:
        return without_stop_words(words) if self.skips_stop_words else words

    def _readings(
        self, first: Reading, golds: list[tuple[str, str]], normalize: Normalize
    ) -> Iterator[Reading]:
        yield first
        for reread in self._reread:
            if (other := reread(first.raw, golds)) != first.raw:
                yield self.reading(normalize(other), Answer(other, first.answer.notation))

    def _words(self, text: str) -> list[str]:
        words = text.split()
        for respell in self._respell:
            words = respell(words)
        return words

    def _read_gold(self, gold: str) -> tuple[list[str], dict[str, str]]:
        """A gold's words, and from each word that may stand for one of them to that one."""
        words = self._words(gold)
        stands_for = {
            form: word
            for word in dict.fromkeys(without_stop_words(words))
            for forms in self._forms
            for form in forms(word)
        }
        # A word that the gold has in the very same form stands for itself.
        return words, stands_for | {word: word for word in self.counted(words)}
