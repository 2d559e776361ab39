"""A policy at work: extract, normalize, then score one row or a whole batch."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice, repeat

from normeval.base.errors import InputError
from normeval.metrics.base import Metric
from normeval.metrics.measuring import Measurer, Values
from normeval.metrics.row import NO_ANSWER, Row
from normeval.metrics.standard import Score
from normeval.metrics.unrolled import score_by_default_rules
from normeval.policy.model import Policy
from normeval.scoring.batch import Batch, DistinctTexts
from normeval.scoring.scored import ScoredBatch, by_exact_match
from normeval.steps.base import Step
from normeval.steps.engine.chain import ExtractionChain
from normeval.steps.engine.pipeline import (
    StepError,
    advance_batch,
    apply_steps,
    apply_steps_to_batch,
)
from normeval.verdict.rule import Verdict

MISSING = Verdict(False, "missing")
NO_ANSWER_FOUND = Verdict(False, "no_answer_found")

_STANDARD = len(Score._fields)
_ACCEPTED = Score._fields.index("accepted")


class Scorer:
    """Scores under one policy. `no_answer` adds to the policy's own abstention phrases.

    A baseline has `borrowed` metrics, so that the columns of another policy get gains too.
    """

    def __init__(
        self, policy: Policy, no_answer: Sequence[str] = (), borrowed: Sequence[Metric] = ()
    ) -> None:
        if policy.select:
            raise InputError(
                f"'{policy.name}' chooses a policy by the column '{policy.select.by}'."
            )
        self.policy = policy
        self.measurer = Measurer(policy.scoring, policy.steps, policy.metrics, borrowed)
        self.rules = self.measurer.rules
        self.columns = self.measurer.columns
        phrases = (*policy.scoring.no_answer, *no_answer)
        self.abstentions = frozenset(filter(None, map(policy.normalize, phrases)))
        self.has_verdict = policy.has_verdict
        self._is_plain = self.measurer.is_default and not (self.has_verdict or self.abstentions)
        self._zeros = (0.0,) * len(self.columns)

    def score(
        self, prediction: str | None, golds: Sequence[str], question: str | None = None
    ) -> Score:
        return standard(self.measure(prediction, golds, question))

    def measure(
        self, prediction: str | None, golds: Sequence[str], question: str | None = None
    ) -> Values:
        row = None if prediction is None else self.prepare(prediction, golds, question)
        return self._zeros if row is None else self.assess(row)[0]

    def judge(
        self, prediction: str | None, golds: Sequence[str], question: str | None = None
    ) -> Verdict:
        if prediction is None:
            return MISSING
        row = self.prepare(prediction, golds, question)
        return _with_gold_as_given(self.verdict(row), row.raw_golds if row else golds, golds)

    def prepare(
        self, prediction: str, golds: Sequence[str], question: str | None = None
    ) -> Row | None:
        """Both sides normalized, or None if the row scores 0 because extraction left nothing."""
        policy, extracted = self.policy, prediction
        if policy.extract:
            extracted = _unless_equal(policy.extraction(prediction), prediction)
            if policy.scoring.emptied == "zero" and _was_emptied(prediction, extracted):
                return None
        if policy.extract_gold:
            golds = [_unless_equal(policy.gold_extraction(gold), gold) for gold in golds]
        steps = policy.steps
        normalized = [apply_steps(steps, gold) for gold in golds]
        return Row(
            apply_steps(steps, extracted), normalized, extracted, golds, question, prediction
        )

    def verdict(self, row: Row | None) -> Verdict:
        """The verdict alone on what `prepare` gave, for less work than `assess`."""
        if row is None:
            return NO_ANSWER_FOUND
        if self.has_verdict:
            return self._judge(self.without_abstentions(row))
        accepted = self.assess(row)[0][_ACCEPTED]
        return by_exact_match(accepted, row.prediction, row.golds, row.raw_golds)

    @cached_property
    def _judge(self) -> Callable[[Row], Verdict]:
        from normeval.verdict.judging import Judge  # Its word tables would slow every start.

        return Judge(self.policy.accept, self.measurer).verdict

    def assess(self, row: Row) -> tuple[Values, Verdict | None]:
        """The scores of a prepared row, and its verdict if the policy has a rule for one."""
        if self.abstentions:
            row = self.without_abstentions(row)
        values = self.measurer.measure(row)
        if not self.has_verdict:
            return values, None
        verdict = self._judge(row)
        if verdict.voids:
            return self._zeros, verdict
        return (*values[:_ACCEPTED], float(verdict.accepted), *values[_ACCEPTED + 1 :]), verdict

    def without_abstentions(self, row: Row) -> Row:
        """`row` with abstentions as the empty answer. One that equals a real gold is an answer."""
        if row.golds and self.abstentions.issuperset(row.golds):
            row = row._replace(golds=[NO_ANSWER], raw_golds=[NO_ANSWER])
        if row.prediction in self.abstentions and row.prediction not in row.golds:
            row = row._replace(prediction="", raw_prediction="")
        return row

    def score_batch(self, batch: Batch) -> ScoredBatch:
        try:
            return self._score_batch(batch)
        except StepError as error:
            raise StepError(f"{self._culprit(batch)}policy '{self.policy.name}': {error}") from None

    def _score_batch(self, batch: Batch) -> ScoredBatch:
        prepared = self.prepare_batch(batch)
        verdicts = dict.fromkeys(batch.missing, MISSING)
        if self.policy.scoring.emptied == "zero":
            verdicts |= dict.fromkeys(prepared.emptied, NO_ANSWER_FOUND)
        scores: list[Values] = []
        if self._is_plain:
            scores += map(score_by_default_rules, prepared.predictions, prepared.golds)
            for position in verdicts:
                scores[position] = self._zeros
            return replace(prepared, scores=scores, verdicts=verdicts)
        texts = prepared.predictions, prepared.golds, prepared.raw_predictions, prepared.raw_golds
        rows = map(Row, *texts, batch.questions or repeat(None), batch.filled_predictions)
        for n, row in enumerate(rows):
            values, verdict = (self._zeros, None) if n in verdicts else self.assess(row)
            scores.append(values)
            if verdict:
                verdicts[n] = _with_gold_as_given(verdict, row.raw_golds, batch.answers[n])
        return replace(prepared, scores=scores, verdicts=verdicts)

    def prepare_batch(self, batch: Batch) -> ScoredBatch:
        """The batch's texts, with no scores yet."""
        policy, given = self.policy, batch.filled_predictions
        answers, passed_on = _extracted(policy.extraction, given)
        golds = batch.answers
        extracted: list[int] = []
        blank: list[int] = []
        emptied_golds: list[int] = []
        if policy.extract:
            # Trimming the ends is not worth reporting as an extraction.
            extracted = [n for n, text in enumerate(given) if text.strip() != answers[n].strip()]
            blank = [n for n, answer in enumerate(answers) if not answer.strip()]
        if policy.extract_gold:
            flat = iter(_extracted(policy.gold_extraction, list(chain.from_iterable(golds)))[0])
            golds = [list(islice(flat, len(own))) for own in golds]
            pairs = enumerate(zip(batch.answers, golds, strict=True))
            emptied_golds = [n for n, pair in pairs if any(map(_was_emptied, *pair))]
        predictions, normalized_golds = answers, golds
        if policy.steps:
            is_as_given = answers is given and golds is batch.answers
            distinct = batch.distinct_texts if is_as_given else DistinctTexts(answers, golds)
            normalized = apply_steps_to_batch(policy.steps, distinct.texts)
            predictions, normalized_golds = distinct.as_rows(normalized)
        fallbacks = policy.fallbacks
        defaulted = [n for n in extracted if answers[n] in fallbacks and answers[n] not in given[n]]
        abstaining = enumerate(predictions if self.abstentions else ())
        return ScoredBatch(
            batch,
            policy,
            self.columns,
            raw_predictions=answers,
            raw_golds=golds,
            predictions=predictions,
            golds=normalized_golds,
            extracted=extracted,
            emptied=[n for n in extracted if _was_emptied(given[n], answers[n])],
            defaulted=defaulted,
            unanswered=sorted({*blank, *defaulted, *passed_on}.difference(batch.missing)),
            emptied_golds=emptied_golds,
            abstained=[n for n, text in abstaining if self._abstains(text, normalized_golds[n])],
        )

    def _abstains(self, prediction: str, golds: Sequence[str]) -> bool:
        """A phrase that equals a real gold is an answer."""
        if prediction not in self.abstentions:
            return False
        return prediction not in golds or self.abstentions.issuperset(golds)

    def _culprit(self, batch: Batch) -> str:
        """The row on which a step fails, found by scoring the rows one at a time."""
        for row in map(batch.example, range(len(batch))):
            try:
                self.measure(row.prediction or "", row.answers, row.question)
            except StepError:
                return f"row {row.id}: "
        return ""


def standard(values: Values) -> Score:
    return values if isinstance(values, Score) else Score(*values[:_STANDARD])


def _extracted(extraction: ExtractionChain, texts: list[str]) -> tuple[list[str], set[int]]:
    """The answers, and the positions of the texts that a step passed on for want of one."""
    passed_on: set[int] = set()
    if not (extraction.steps and texts):
        return texts, passed_on
    answers, done = texts, 0
    for end, step in enumerate(extraction.steps, 1):
        # Steps run faster together, so the batch stops only at those that can tell.
        if type(step).is_answer is not Step.is_answer:
            answers, done = advance_batch(extraction.stages[done:end], answers), end
            passed_on.update(n for n, answer in enumerate(answers) if not step.is_answer(answer))
    answers = apply_steps_to_batch(extraction.stages[done:], answers)
    return list(map(_unless_equal, answers, texts)), passed_on


def _unless_equal(extracted: str, given: str) -> str:
    """An untouched text stays the same object, and so keeps its spans."""
    return given if extracted == given else str(extracted)


def _was_emptied(given: str, extracted: str) -> bool:
    return not extracted.strip() and bool(given.strip())


def _with_gold_as_given(verdict: Verdict, raw: Sequence[str], given: Sequence[str]) -> Verdict:
    if raw is given or verdict.gold is None or verdict.gold not in raw:
        return verdict
    return verdict._replace(gold=given[raw.index(verdict.gold)])
