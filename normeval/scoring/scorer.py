"""A policy at work: extract, normalize, then score one row or a whole batch."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import accumulate, chain, islice, repeat

from normeval.base.errors import InputError
from normeval.metrics.base import Metric
from normeval.metrics.measuring import Measurer, Values
from normeval.metrics.row import NO_ANSWER, Row
from normeval.metrics.standard import Score
from normeval.metrics.unrolled import score_by_default_rules
from normeval.policy.model import Policy
from normeval.scoring.batch import Batch
from normeval.scoring.scored import ScoredBatch, by_exact_match
from normeval.steps.base import Step
from normeval.steps.engine.pipeline import (
    StepError,
    TextFunction,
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
        if row is None:
            return NO_ANSWER_FOUND
        values, verdict = self.assess(row)
        if verdict is None:
            return by_exact_match(values[_ACCEPTED], row.prediction, row.golds, golds)
        return _with_gold_as_given(verdict, row.raw_golds, golds)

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

    def score_row(self, row: Row) -> Score:
        return standard(self.assess(row)[0])

    def accepts(self, row: Row) -> bool:
        """The verdict alone, for less work than `assess`."""
        if not self.has_verdict:
            return bool(self.assess(row)[0][_ACCEPTED])
        return self._judge(self.without_abstentions(row)).accepted

    @cached_property
    def _judge(self) -> Callable[[Row], Verdict]:
        from normeval.verdict.judging import judge  # Its word tables would slow every start.

        return partial(judge, self.policy.accept, self.measurer)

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
        scored = self.prepare_batch(batch)
        scored.verdicts = dict.fromkeys(batch.missing, MISSING)
        if self.policy.scoring.emptied == "zero":
            scored.verdicts |= dict.fromkeys(scored.emptied, NO_ANSWER_FOUND)
        if self._is_plain:
            scored.scores = list(map(score_by_default_rules, scored.predictions, scored.golds))
            for position in scored.verdicts:
                scored.scores[position] = self._zeros
            return scored
        texts = (scored.predictions, scored.golds, scored.raw_predictions, scored.raw_golds)
        rows = map(Row, *texts, batch.questions or repeat(None), batch.filled_predictions)
        for n, row in enumerate(rows):
            values, verdict = (self._zeros, None) if n in scored.verdicts else self.assess(row)
            scored.scores.append(values)
            if verdict:
                scored.verdicts[n] = _with_gold_as_given(verdict, row.raw_golds, batch.answers[n])
        return scored

    def prepare_batch(self, batch: Batch) -> ScoredBatch:
        """The batch's texts, with no scores yet."""
        policy, given = self.policy, batch.filled_predictions
        predictions, golds = _extracted(policy.extraction.stages, given), batch.answers
        if policy.extract_gold:
            flat = iter(_extracted(policy.gold_extraction.stages, list(chain.from_iterable(golds))))
            golds = [list(islice(flat, len(own))) for own in golds]
        normalized = normalize_rows(policy.steps, predictions, golds)
        scored = ScoredBatch(self.columns, [], predictions, golds, *normalized)
        if policy.extract:
            # Trimming the ends is not worth reporting as an extraction.
            changed = (n for n, text in enumerate(given) if text.strip() != predictions[n].strip())
            scored.extracted = list(changed)
            scored.emptied = [n for n in scored.extracted if _was_emptied(given[n], predictions[n])]
            if fallbacks := policy.fallbacks:
                taken = (n for n in scored.extracted if predictions[n] in fallbacks)
                scored.defaulted = [n for n in taken if predictions[n] not in given[n]]
        if policy.extract_gold:
            pairs = enumerate(zip(batch.answers, golds, strict=True))
            scored.emptied_golds = [n for n, pair in pairs if any(map(_was_emptied, *pair))]
        if self.abstentions:
            scored.abstained = [n for n, own in enumerate(normalized[0]) if own in self.abstentions]
        return scored

    def _culprit(self, batch: Batch) -> str:
        for row in map(batch.example, range(len(batch))):
            try:
                self.measure(row.prediction or "", row.answers, row.question)
            except StepError:
                return f"row {row.id}: "
        return ""


def normalize_rows(
    steps: Sequence[Step], predictions: list[str], golds: list[list[str]]
) -> tuple[list[str], list[list[str]]]:
    """Both sides after the steps, which see all the texts in one go."""
    if not steps:
        return predictions, golds
    texts = apply_steps_to_batch(steps, [*predictions, *chain.from_iterable(golds)])
    edges = list(accumulate(map(len, golds), initial=len(predictions)))
    return texts[: edges[0]], list(map(texts.__getitem__, map(slice, edges, edges[1:])))


def standard(values: Values) -> Score:
    return values if isinstance(values, Score) else Score(*values[:_STANDARD])


def _extracted(steps: Sequence[TextFunction], texts: list[str]) -> list[str]:
    if not (steps and texts):
        return texts
    return list(map(_unless_equal, apply_steps_to_batch(steps, texts), texts))


def _unless_equal(extracted: str, given: str) -> str:
    """An untouched text stays the same object, and so keeps its spans."""
    return given if extracted == given else str(extracted)


def _was_emptied(given: str, extracted: str) -> bool:
    return not extracted.strip() and bool(given.strip())


def _with_gold_as_given(verdict: Verdict, raw: Sequence[str], given: Sequence[str]) -> Verdict:
    if raw is given or verdict.gold is None or verdict.gold not in raw:
        return verdict
    return verdict._replace(gold=given[raw.index(verdict.gold)])
