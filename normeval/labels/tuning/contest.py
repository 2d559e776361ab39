"""Whether one policy agrees with the labels better than another, judged on as few rows as tell."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil, sqrt
from random import Random
from typing import NamedTuple

from normeval.auditing.ablation.trial import Trial
from normeval.base.errors import NormevalError
from normeval.labels.tuning.rows import LabelledRow
from normeval.policy.model import Policy
from normeval.scoring.batch import Batch
from normeval.scoring.scorer import Scorer
from normeval.scoring.selection import SelectingScorer, scorer_for
from normeval.verdict.rule import Accept, Verdict

# A smaller gain is too often luck to be worth a line of the policy.
_LEAST_GAIN, _LEAST_SHARE = 2, 0.0025
# Rows are judged this many at a time, so that a lost contest ends early.
_CHUNK = 16
# A challenger is dropped unfinished only if it falls short by this many standard errors.
_ERRORS = 3
# It was close if it stayed ahead for this share of the rows.
_CLOSE = 0.25


class Entry(NamedTuple):
    """A policy, its verdict on each row, and whether each of these is the label."""

    policy: Policy
    verdicts: Sequence[Verdict]
    agrees: list[bool]

    @property
    def score(self) -> int:
        return sum(self.agrees)


class Challenge(NamedTuple):
    # Whether it might win after another change.
    was_close: bool = False
    winner: Entry | None = None


class Contest:
    """Labelled rows, on which policies are set against each other."""

    def __init__(self, rows: Sequence[LabelledRow], no_answer: Sequence[str]) -> None:
        # Shuffled, the first few rows are a fair sample.
        self._rows, self._no_answer = Random(0).sample(rows, len(rows)), no_answer
        self._trial = Trial(Batch.of([row.example for row in self._rows]))
        self.least_gain = max(_LEAST_GAIN, ceil(_LEAST_SHARE * len(rows)))

    def as_run(self, policy: Policy) -> Entry:
        """The entry of the policy that the run scored."""
        return self._entry(policy, [row.verdict for row in self._rows])

    def as_scored(self, policy: Policy) -> Entry:
        """The entry of any policy, with no shortcut."""
        scored = scorer_for(policy, self._no_answer).score_batch(self._trial.batch)
        return self._entry(policy, list(map(scored.verdict, range(len(self._rows)))))

    def challenge(self, holder: Entry, policy: Policy) -> Challenge:
        try:
            return self._challenge(holder, policy)
        except NormevalError:  # It needs an extra that is not installed, or gave up on a row.
            return Challenge()

    def _challenge(self, holder: Entry, policy: Policy) -> Challenge:
        duel = _Duel(self._trial, holder, scorer_for(policy, self._no_answer))
        rows = _rows_that_may_turn(holder, policy)
        wrong = [row for row in rows if not holder.agrees[row]]
        # Most policies are far worse, and a few rows of any kind show it.
        for _ in duel.judging(rows[: max(2 * _CHUNK, len(wrong) // 4)]):
            if duel.broken - duel.mended > _ERRORS * sqrt(duel.broken + duel.mended):
                return Challenge()
        # The holder's mistakes are few, and bound the gain.
        for share in duel.judging(wrong):
            if duel.mended + _ERRORS * sqrt(duel.mended + 1) < share * self.least_gain:
                return Challenge()
        for share in duel.judging(rows):
            if duel.mended - duel.broken < self.least_gain:
                return Challenge(was_close=share >= _CLOSE)
        return Challenge(True, self._entry(policy, duel.verdicts))

    def _entry(self, policy: Policy, verdicts: Sequence[Verdict]) -> Entry:
        pairs = zip(verdicts, self._rows, strict=True)
        return Entry(policy, verdicts, [verdict.accepted == row.correct for verdict, row in pairs])


class _Duel:
    """A challenger's verdicts so far. A row that it has not judged keeps the holder's."""

    def __init__(self, trial: Trial, holder: Entry, scorer: Scorer | SelectingScorer) -> None:
        self._trial, self._holder, self._scorer = trial, holder, scorer
        self._has_same_rule = _rule(holder.policy) == _rule(scorer.policy)
        self._judged: set[int] = set()
        self.verdicts = list(holder.verdicts)
        self.mended = self.broken = 0

    def judging(self, rows: Sequence[int]) -> Iterator[float]:
        """At first and after each chunk of the rows, it gives the share of them that is done."""
        yield 0
        for start in range(0, len(rows), _CHUNK):
            chunk = [row for row in rows[start : start + _CHUNK] if row not in self._judged]
            self._judged.update(chunk)
            for row, verdict in self._verdicts(chunk) if chunk else ():
                if verdict.accepted != self.verdicts[row].accepted:
                    self.mended += not self._holder.agrees[row]
                    self.broken += self._holder.agrees[row]
                self.verdicts[row] = verdict
            yield min((start + _CHUNK) / len(rows), 1)

    def _verdicts(self, rows: list[int]) -> Iterable[tuple[int, Verdict]]:
        scorer, trial = self._scorer, self._trial
        if isinstance(scorer, SelectingScorer):
            scored = scorer.score_batch(trial.batch.take(rows))
            return zip(rows, map(scored.verdict, range(len(rows))), strict=True)
        texts = dict(zip(rows, trial.rows(scorer.policy, rows), strict=True))
        if self._has_same_rule:
            before = zip(rows, trial.rows(self._holder.policy, rows), strict=True)
            rows = [row for row, held in before if held != texts[row]]
        return [(row, scorer.verdict(texts[row])) for row in rows]


def _rule(policy: Policy) -> tuple[object, ...]:
    return policy.accept, policy.scoring, policy.metrics, policy.select


def _all_but_rule(policy: Policy) -> tuple[object, ...]:
    return policy.components, policy.scoring, policy.select


def _rows_that_may_turn(holder: Entry, policy: Policy) -> list[int]:
    """A stricter rule turns only accepted rows, and a looser one only rejected rows."""
    old, new = holder.policy.accept, policy.accept
    rows = list(enumerate(holder.verdicts))
    has_same_steps = _all_but_rule(holder.policy) == _all_but_rule(policy) and not policy.select
    if has_same_steps and _is_looser(old, than=new):
        return [row for row, own in rows if own.accepted and own.reason != "exact_match"]
    if has_same_steps and _is_looser(new, than=old):
        if new.tolerate != old.tolerate:
            return [row for row, own in rows if not own.accepted]
        if new.threshold != old.threshold:
            return [row for row, own in rows if not own.accepted and own.gold is not None]
        return [row for row, own in rows if not own.accepted and own.reason != "below_threshold"]
    return [row for row, _ in rows]


def _is_looser(rule: Accept, than: Accept) -> bool:
    """Whether `rule` accepts all that the other does, as far as their keys tell."""
    keys = {key: getattr(than, key) for key in ("threshold", "guards", "tolerate")}
    # These two change what is counted, which can turn a row either way.
    is_recount = {"stop_words", "amounts"} & (set(rule.tolerate) ^ set(than.tolerate))
    return (
        rule.model_copy(update=keys).options() == than.options()
        and rule.threshold <= than.threshold
        and set(rule.guards) <= set(than.guards)
        and set(rule.tolerate) >= set(than.tolerate)
        and not is_recount
    )
