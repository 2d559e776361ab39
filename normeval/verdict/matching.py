"""Finding the words of a gold in a prediction, with the help of a rule's tolerances."""

from collections.abc import Callable, Iterator, Sequence

from normeval.metrics.row import Row
from normeval.verdict.declarations import Tolerance
from normeval.verdict.match import Match
from normeval.verdict.prediction import Prediction


class Matcher:
    """Runs the hooks of some tolerances. `Tolerance` says what each hook is for."""

    def __init__(self, tolerances: Sequence[Tolerance]) -> None:
        self._names = frozenset(each.name for each in tolerances)
        self._agrees = [(each.reason, each.agrees) for each in tolerances if each.agrees]
        self._reread = [each.reread for each in tolerances if each.reread]
        self._shorten = [each.shorten for each in tolerances if each.shorten]
        self._restate = [each.restate for each in tolerances if each.restate]
        self._respell = [each.respell for each in tolerances if each.respell]
        self._forms = [each.forms for each in tolerances if each.forms]
        self._extend = [each.extend for each in tolerances if each.extend]
        self._excuse = [each.excuse for each in tolerances if each.excuse]
        self._counted = [each.counted for each in tolerances if each.counted]
        self.skips_words = bool(self._counted)

    def agreement(self, row: Row, golds: list[tuple[str, str]]) -> tuple[str, str] | None:
        """The reason and the raw gold, if a tolerance accepts the row outright."""
        for reason, agrees in self._agrees:
            for _, raw_gold in golds:
                if agrees(row, raw_gold):
                    return reason, raw_gold
        return None

    def matches(
        self, row: Row, golds: list[tuple[str, str]], normalize: Callable[[str], str]
    ) -> Iterator[tuple[Match, str]]:
        """Each reading of the prediction against each of a gold, with the gold as it was given."""
        for prediction in self._readings(row, golds, normalize):
            for gold, raw_gold in golds:
                yield self.match(row, prediction, gold, raw_gold), raw_gold
                for shorten in self._shorten:
                    short = shorten(raw_gold, row)
                    if short != raw_gold and (text := normalize(short)).strip():
                        yield self.match(row, prediction, text, short), raw_gold

    def prediction(self, text: str, raw: str) -> Prediction:
        return Prediction(text, raw, self._words(text))

    def match(self, row: Row, prediction: Prediction, gold: str, raw_gold: str) -> Match:
        match = Match(self._names, row, prediction, gold, raw_gold)
        for restate in self._restate:
            match.gold = restate(match)
        match.expect(self._words(match.gold))
        match.add(self._single_words(match))
        for extend in self._extend:
            if match.missing and (more := extend(match)):
                match.add(more)
        for excuse in self._excuse:
            if match.missing and match.places and (excused := excuse(match)):
                match.expect([word for word in match.words if word not in excused])
        return match

    def counted(self, words: list[str]) -> list[str]:
        for counted in self._counted:
            words = counted(words)
        return words

    def _readings(
        self, row: Row, golds: list[tuple[str, str]], normalize: Callable[[str], str]
    ) -> Iterator[Prediction]:
        raw = row.raw_prediction
        yield self.prediction(row.prediction, raw)
        for reread in self._reread:
            if (other := reread(raw, golds)) != raw:
                yield self.prediction(normalize(other), other)

    def _words(self, text: str) -> list[str]:
        words = text.split()
        for respell in self._respell:
            words = respell(words)
        return words

    def _single_words(self, match: Match) -> dict[int, str]:
        """Where the prediction has a word of the gold, or another form of one."""
        prediction = match.prediction
        places = {
            position: word
            for word in dict.fromkeys(match.content)
            for forms in self._forms
            for form in forms(word, prediction)
            for position in prediction.positions(form)
        }
        # A word that the gold has in the very same form stands for itself.
        counted = dict.fromkeys(self.counted(match.words))
        return places | {n: word for word in counted for n in prediction.positions(word)}
