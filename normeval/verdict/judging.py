"""The yes/no verdict of a policy's `accept` rule."""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache

from normeval.base.lazy import lazy_property
from normeval.language.answer import Answer
from normeval.language.maths.spelling import bare_formula
from normeval.language.maths.wording import is_phrase
from normeval.language.numbers import ENGLISH, Notation, has_digit, notation_of
from normeval.language.words import STOP_WORDS
from normeval.metrics.measuring import Measurer
from normeval.metrics.row import Row
from normeval.steps.values.numbers import Numbers
from normeval.verdict.catalogue import GUARDS, TOLERANCES
from normeval.verdict.declarations import Guard
from normeval.verdict.match import Match, match_at
from normeval.verdict.matching import Matcher
from normeval.verdict.maths.judging import judge_by_value
from normeval.verdict.reading import Reading
from normeval.verdict.rule import Accept, Verdict
from normeval.verdict.values.comparing import SameValue, compare_values

# An F1 of 4/5 can come out a bit under 0.8.
_ROUNDING = 1e-12
# Takes the place of a word that a guard refuses: it still counts against precision.
_REFUSED = "\0"
_NOTHING_IN_COMMON = Verdict(False, "below_threshold")


class _Case:
    """One row under judgement. The prediction is read only if the verdict comes to need it."""

    def __init__(self, row: Row, matcher: Matcher, notation: Notation) -> None:
        self.row = row
        self.golds = [
            pair for pair in zip(row.golds, row.raw_golds, strict=True) if pair[0].strip()
        ]
        self._matcher = matcher
        self._notation = notation

    @lazy_property
    def prediction(self) -> Reading:
        answer = Answer(self.row.raw_prediction, self._notation)
        return self._matcher.reading(self.row.prediction, answer)

    def keep_golds(self, golds: list[tuple[str, str]]) -> None:
        self.golds = golds
        self.row = self.row._replace(
            golds=[gold for gold, _ in golds], raw_golds=[raw for _, raw in golds]
        )


@lru_cache(maxsize=64)
def _matcher_for(names: tuple[str, ...]) -> Matcher:
    return Matcher([tolerance for name, tolerance in TOLERANCES.items() if name in names])


def _guards_in_order(names: tuple[str, ...]) -> list[Guard]:
    return [guard for name, guard in GUARDS.items() if name in names]


def _notation_of(measurer: Measurer) -> Notation:
    """Numbers are read as the policy's `numbers` step reads them."""
    steps = (step for step in measurer.rules.steps if isinstance(step, Numbers))
    return next((notation_of(step.locale) for step in steps), ENGLISH)


class Judge:
    """Judges rows by one rule."""

    def __init__(self, rule: Accept, measurer: Measurer) -> None:
        self.rule = rule
        self.measurer = measurer
        self.matcher = _matcher_for(rule.tolerate)
        self.guards = _guards_in_order(rule.guards)
        self.voiding_guards = _guards_in_order(rule.void)
        self.notation = _notation_of(measurer)
        self.least = rule.threshold * (1 - _ROUNDING)
        options = measurer.rules.options
        is_standard = not measurer.fills(rule.metric)
        self.counts_words = is_standard and options.tokens == "words" and not options.quirks
        is_plain_count = options.overlap == "multiset" and not options.closed_answers
        # It allows two shortcuts. Tests turn it off, to hold them equal to the plain path.
        self.is_word_recall = self.counts_words and is_plain_count and rule.metric == "recall"

    def __reduce__(self) -> tuple[object, ...]:
        """A spawned worker builds its own, as the hooks and caches do not pickle."""
        return Judge, (self.rule, self.measurer)

    def verdict(self, row: Row) -> Verdict:
        """Whether any gold meets the rule. If none does, the nearest miss gives the reason."""
        case = _Case(row, self.matcher, self.notation)
        if not (row.prediction.strip() and case.golds):
            return self._by_metric_alone(case)
        if self.voiding_guards and (voided := self._voided(case)):
            return voided
        if self.rule.compares_formulas:
            by_value: Verdict | None = self._as_mathematics(case)
        else:
            by_value = self._by_value(case) if self.rule.compares_values else None
        if by_value is None:
            return self._by_text(case)
        if by_value.accepted or not case.golds:
            return by_value
        by_text = self._by_text(case)
        return by_text if by_text.accepted else by_value

    def _by_text(self, case: _Case) -> Verdict:
        is_exact = case.row.prediction in case.row.golds
        is_plain = not (self.rule.tolerate or self.guards)
        return self._by_metric_alone(case) if is_exact or is_plain else self._by_matching(case)

    def _by_metric_alone(self, case: _Case) -> Verdict:
        row = case.row
        is_met = self.measurer.best(self.rule.metric, row) >= self.least
        if is_met and row.prediction in (row.golds or [""]):
            gold = row.raw_golds[row.golds.index(row.prediction)] if row.golds else None
            return Verdict(True, "exact_match", gold)
        value, _, gold = self._best_gold(self.rule.metric, case)
        reason = "threshold_met" if is_met else "below_threshold"
        return Verdict(is_met, reason, gold if value else None)

    def _best_gold(self, metric: str, case: _Case) -> tuple[float, str, str | None]:
        scored = ((self._measure(metric, case.row, *pair), *pair) for pair in case.golds)
        return max(scored, key=lambda entry: entry[0], default=(0.0, "", None))

    def _measure(self, metric: str, row: Row, gold: str, raw_gold: str) -> float:
        return self.measurer.best(metric, row._replace(golds=[gold], raw_golds=[raw_gold]))

    def _voided(self, case: _Case) -> Verdict | None:
        """The guards under `void` look at the gold with the best F1, however low that is."""
        row = case.row
        if row.prediction in row.golds:
            return None
        f1, gold, raw_gold = self._best_gold("f1", case)
        first, *rewritten = self.matcher.matches_of_gold(
            row, case.prediction, gold, raw_gold or "", self.measurer.normalize
        )
        if not (first.places or f1):
            return None
        reason = self._voiding_reason(first)
        if not reason or any(each.places and not self._voiding_reason(each) for each in rewritten):
            return None
        return Verdict(False, reason, raw_gold, voids=True)

    def _voiding_reason(self, match: Match) -> str | None:
        return next((guard.reason for guard in self.voiding_guards if guard.refuses(match)), None)

    def _as_mathematics(self, case: _Case) -> Verdict:
        """The verdict on every gold. Those in words are then left for the metric to see too."""
        verdict = judge_by_value(self.rule, case.row)
        if not verdict.accepted:
            case.keep_golds([pair for pair in case.golds if is_phrase(bare_formula(pair[1]))])
        return verdict

    def _by_value(self, case: _Case) -> Verdict | None:
        """The verdict on the golds that are numbers, which the metric then does not see."""
        verdicts = {
            pair: verdict for pair in case.golds if (verdict := self._compared(case, *pair))
        }
        if verdicts:
            case.keep_golds([pair for pair in case.golds if pair not in verdicts])
        return max(verdicts.values(), key=lambda verdict: verdict.accepted, default=None)

    def _compared(self, case: _Case, gold: str, raw_gold: str) -> Verdict | None:
        answer = case.prediction.answer
        outcome = compare_values(self.rule, self.measurer, case.row, answer, gold, raw_gold)
        if not isinstance(outcome, SameValue):
            return outcome
        if case.row.prediction == gold:
            return Verdict(True, "exact_match", raw_gold)
        objection = self._objection_to_value(case, outcome)
        return Verdict(not objection, objection or "same_value", raw_gold)

    def _objection_to_value(self, case: _Case, value: SameValue) -> str | None:
        """The guards are shown the words that have the gold's value, as if they were the gold."""
        prediction = case.prediction
        if value.answer is not prediction.answer:
            prediction = self.matcher.reading(case.row.prediction, value.answer)
        match = match_at(case.row, prediction, value.span)
        digits = {n for n, word in match.places.items() if has_digit(word)}
        for guard in self.guards if digits else ():
            if not digits.isdisjoint(guard.refuses(match)):
                return guard.reason
        return None

    def _by_matching(self, case: _Case) -> Verdict:
        row, prediction, golds = case.row, case.prediction, case.golds
        if agreement := self.matcher.agreement(row, prediction.answer, golds):
            return Verdict(True, *agreement)
        nearest, most = _NOTHING_IN_COMMON, 0.0
        for match, given in self.matcher.matches(row, prediction, golds, self.measurer.normalize):
            value = self._value(match)
            reason = self._objection(match) if value >= self.least else "below_threshold"
            if reason is None:
                return Verdict(True, "threshold_met", given)
            if value > most:
                nearest, most = Verdict(False, reason, given), value
        return nearest

    def _can_score(self, match: Match) -> bool:
        if self.counts_words and not match.places:
            return False
        # A gold such as "It" would be found in nearly every sentence.
        is_only_stop_words = STOP_WORDS.issuperset(match.words) and match.words != ["a"]
        return not (self.matcher.skips_stop_words and is_only_stop_words)

    def _value(self, match: Match, refused: Collection[int] = ()) -> float:
        """The rule's metric, with each matching word spelt as in the gold."""
        if not self._can_score(match) or (refused and match.is_ruined_by(refused)):
            return 0.0
        # Rejoining the words evens out spacing. Without a tolerance, that must not make a match.
        if not (self.rule.tolerate or refused):
            as_given = self._measure(self.rule.metric, match.row, match.gold, match.raw_gold)
            if as_given < self.least:
                return as_given
        expected = match.content if self.matcher.skips_stop_words else match.words
        if self.is_word_recall and "a" not in expected:
            return _recall(match, expected, refused)
        return self._respelt_value(match, expected, refused)

    def _respelt_value(self, match: Match, expected: list[str], refused: Collection[int]) -> float:
        words = match.prediction.words.copy()
        for position, word in match.places.items():
            words[position] = word
        for position in refused:
            words[position] = _REFUSED
        row = match.row._replace(
            prediction=" ".join(self.matcher.counted(" ".join(words).split())),
            golds=[" ".join(expected)],
            raw_prediction=match.prediction.raw,
            raw_golds=[match.raw_gold],
        )
        return self.measurer.best(self.rule.metric, row)

    def _objection(self, match: Match) -> str | None:
        """The reason of the guard that takes the match under the threshold, if one does."""
        guards = self._guards_that_may_object(match) if self.is_word_recall else self.guards
        refused: set[int] = set()
        for guard in guards:
            if positions := guard.refuses(match):
                refused.update(positions)
                if self._value(match, refused) < self.least:
                    return guard.reason
        return None

    def _guards_that_may_object(self, match: Match) -> list[Guard]:
        """There are none if the match holds without every word that a guard suspects."""
        guards: list[Guard] = []
        at_worst: set[int] = set()
        for guard in self.guards:
            if positions := (guard.suspects or guard.refuses)(match):
                guards.append(guard)
                at_worst.update(positions)
        return guards if guards and self._value(match, at_worst) < self.least else []


def _recall(match: Match, expected: list[str], refused: Collection[int]) -> float:
    """The recall of words, from the matches alone."""
    wanted = set(expected)
    has_repeats = len(wanted) < len(expected)
    if not (refused or has_repeats):
        return len(wanted & match.found) / len(expected)
    said = " ".join([word for n, word in match.places.items() if n not in refused]).split()
    if not has_repeats:
        return len(wanted.intersection(said)) / len(expected)
    return (Counter(expected) & Counter(said)).total() / len(expected)
