"""The yes/no verdict of a policy's `accept` rule."""

from collections import Counter
from collections.abc import Collection, Iterator

from normeval.metrics.measuring import Measurer
from normeval.metrics.row import Row
from normeval.verdict.match import UNCOUNTED, Match
from normeval.verdict.plan import Guard, plan_for
from normeval.verdict.prediction import Prediction
from normeval.verdict.rule import Accept, Verdict

# An F1 of 4/5 can come out a bit under 0.8.
_ROUNDING = 1e-12
# Takes the place of a word that a guard refuses: it still counts against precision.
_REFUSED = "\0"


def judge(rule: Accept, measurer: Measurer, row: Row) -> Verdict:
    """Whether any gold meets the rule. If none does, the nearest miss gives the reason."""
    return Judge(rule, measurer, row).verdict()


class Judge:
    """Judges one row."""

    # Tests turn this off, to hold the shortcut for recall equal to the plain path.
    takes_shortcut = True

    def __init__(self, rule: Accept, measurer: Measurer, row: Row) -> None:
        self.rule = rule
        self.measurer = measurer
        self.row = row
        self.plan = plan_for(rule.tolerate, rule.guards, rule.void)
        self.least = rule.threshold * (1 - _ROUNDING)
        self.golds = [
            pair for pair in zip(row.golds, row.raw_golds, strict=True) if pair[0].strip()
        ]
        options = measurer.rules.options
        is_standard = not measurer.fills(rule.metric)
        self.counts_words = is_standard and options.tokens == "words" and not options.quirks
        is_plain_count = options.overlap == "multiset" and not options.closed_answers
        self.is_word_recall = self.counts_words and is_plain_count and rule.metric == "recall"

    def verdict(self) -> Verdict:
        rule, row = self.rule, self.row
        if not (row.prediction.strip() and self.golds):
            return self._by_metric_alone()
        if rule.void and row.prediction not in row.golds and (voided := self._voided()):
            return voided
        by_value = self._by_value() if rule.compares_values else None
        if by_value and (by_value.accepted or not self.golds):
            return by_value
        is_exact = any(gold == row.prediction for gold, _ in self.golds)
        is_plain = not (rule.tolerate or rule.guards)
        verdict = self._by_metric_alone() if is_exact or is_plain else self._by_units()
        return verdict if verdict.accepted else by_value or verdict

    def _by_metric_alone(self) -> Verdict:
        row = self.row
        is_met = self.measurer.best(self.rule.metric, row) >= self.least
        if is_met and row.prediction in (row.golds or [""]):
            gold = row.raw_golds[row.golds.index(row.prediction)] if row.golds else None
            return Verdict(True, "exact_match", gold)
        value, _, gold = self._best_gold(self.rule.metric)
        reason = "threshold_met" if is_met else "below_threshold"
        return Verdict(is_met, reason, gold if value else None)

    def _best_gold(self, metric: str) -> tuple[float, str, str | None]:
        scored = ((self._measure(metric, *pair), *pair) for pair in self.golds)
        return max(scored, key=lambda entry: entry[0], default=(0.0, "", None))

    def _measure(self, metric: str, gold: str, raw_gold: str) -> float:
        return self.measurer.best(metric, self.row._replace(golds=[gold], raw_golds=[raw_gold]))

    def _voided(self) -> Verdict | None:
        """Void guards look at the gold that would pay most, however little that is."""
        _, gold, raw_gold = self._best_gold("f1")
        prediction = self._prediction(self.row.prediction, self.row.raw_prediction)
        match = self._match(prediction, gold, raw_gold or "")
        for reason, _ in self._refusals(self.plan.void, match) if match.places else ():
            return Verdict(False, reason, raw_gold, voids=True)
        return None

    def _by_value(self) -> Verdict | None:
        """The verdict on the golds that are numbers, which no other part of the rule then sees."""
        from normeval.verdict.values.comparing import compare_values

        verdicts = {
            pair: verdict
            for pair in self.golds
            if (verdict := compare_values(self.rule, self.measurer, self.row, *pair))
        }
        if verdicts:
            self.golds = [pair for pair in self.golds if pair not in verdicts]
            self.row = self.row._replace(
                golds=[gold for gold, _ in self.golds], raw_golds=[raw for _, raw in self.golds]
            )
        return max(verdicts.values(), key=lambda verdict: verdict.accepted, default=None)

    def _by_units(self) -> Verdict:
        for agreement, agrees in self.plan.agrees:
            for _, raw_gold in self.golds:
                if agrees(self.row, raw_gold):
                    return Verdict(True, agreement, raw_gold)
        nearest, most = Verdict(False, "below_threshold"), 0.0
        for match, given in self._matches():
            value = self._value(match)
            reason = self._objection(match) if value >= self.least else "below_threshold"
            if reason is None:
                return Verdict(True, "threshold_met", given)
            if value > most:
                nearest, most = Verdict(False, reason, given), value
        return nearest

    def _matches(self) -> Iterator[tuple[Match, str]]:
        """Each reading of the prediction against each of a gold, with the gold as it was given."""
        for prediction in self._readings():
            for gold, raw_gold in self.golds:
                yield self._match(prediction, gold, raw_gold), raw_gold
                for shorten in self.plan.shorten:
                    short = shorten(raw_gold, self.row)
                    if short != raw_gold and (text := self.measurer.normalize(short)).strip():
                        yield self._match(prediction, text, short), raw_gold

    def _readings(self) -> Iterator[Prediction]:
        raw = self.row.raw_prediction
        yield self._prediction(self.row.prediction, raw)
        for reread in self.plan.reread:
            if (other := reread(raw, self.golds)) != raw:
                yield self._prediction(self.measurer.normalize(other), other)

    def _prediction(self, text: str, raw: str) -> Prediction:
        return Prediction(text, raw, self._words(text))

    def _words(self, text: str) -> list[str]:
        words = text.split()
        for respell in self.plan.respell:
            words = respell(words)
        return words

    def _match(self, prediction: Prediction, gold: str, raw_gold: str) -> Match:
        match = Match(self.rule, self.row, prediction, gold, raw_gold)
        for restate in self.plan.restate:
            match.gold = restate(match)
        match.expect(self._words(match.gold))
        places = {
            position: word
            for word in dict.fromkeys(match.content)
            for forms in self.plan.forms
            for form in forms(word, prediction)
            for position in prediction.positions(form)
        }
        # A word that the gold has in the very same form stands for itself.
        counted = dict.fromkeys(self._counted(match.words))
        match.add(places | {n: word for word in counted for n in prediction.positions(word)})
        for extend in self.plan.extend:
            if match.missing and (more := extend(match)):
                match.add(more)
        for excuse in self.plan.excuse:
            if match.missing and match.places and (excused := excuse(match)):
                match.expect([word for word in match.words if word not in excused])
        return match

    def _counted(self, words: list[str]) -> list[str]:
        for counted in self.plan.counted:
            words = counted(words)
        return words

    def _value(self, match: Match, refused: Collection[int] = ()) -> float:
        """The rule's metric, with each matching word spelt as in the gold."""
        if self.counts_words and not match.places:
            return 0.0
        # A gold such as "It" would be found in nearly every sentence.
        if self.plan.counted and UNCOUNTED.issuperset(match.words) and match.words != ["a"]:
            return 0.0
        # What follows evens out the spacing, which a guard alone must not turn into a match.
        if not (self.rule.tolerate or refused):
            as_given = self._measure(self.rule.metric, match.gold, match.raw_gold)
            if as_given < self.least:
                return as_given
        expected = self._counted(match.words)
        if self.takes_shortcut and self.is_word_recall and "a" not in expected:
            return _recall(match, expected, refused)
        words = match.prediction.words.copy()
        for position, word in match.places.items():
            words[position] = word
        for position in refused:
            words[position] = _REFUSED
        row = self.row._replace(
            prediction=" ".join(self._counted(" ".join(words).split())),
            golds=[" ".join(expected)],
            raw_prediction=match.prediction.raw,
            raw_golds=[match.raw_gold],
        )
        return self.measurer.best(self.rule.metric, row)

    def _objection(self, match: Match) -> str | None:
        """The reason of the guard that takes the match under the threshold, if one does."""
        refused: set[int] = set()
        for reason, positions in self._refusals(self.plan.guards, match):
            refused.update(positions)
            if self._value(match, refused) < self.least:
                return reason
        return None

    def _refusals(self, guards: list[Guard], match: Match) -> Iterator[tuple[str, Collection[int]]]:
        for reason, refuses in guards:
            if positions := refuses(match):
                yield reason, positions


def _recall(match: Match, expected: list[str], refused: Collection[int]) -> float:
    """The recall of words, from the matches alone."""
    places = match.places
    kept = [places[n] for n in places if n not in refused] if refused else places.values()
    said = " ".join(kept).split()
    wanted = set(expected)
    if len(wanted) == len(expected):
        return len(wanted.intersection(said)) / len(expected)
    return (Counter(expected) & Counter(said)).total() / len(expected)
