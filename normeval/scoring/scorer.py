"""A policy at work: extract, normalize, then score one row or a whole batch."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

from normeval.metrics.measuring import Measurer
from normeval.metrics.row import Row
from normeval.metrics.standard import ZERO, Score
from normeval.metrics.unrolled import score_by_default_rules
from normeval.policy.model import Policy
from normeval.scoring.distinct_texts import DistinctTexts
from normeval.scoring.examples import Batch
from normeval.steps.pipeline import StepError, apply_steps, apply_steps_to_batch


@dataclass
class ScoredBatch:
    """One policy's view of a batch. The last three fields hold row positions."""

    scores: list[Score]
    predictions: list[str]
    golds: list[list[str]]
    extracted: list[int] = field(default_factory=list)
    emptied: list[int] = field(default_factory=list)
    abstained: list[int] = field(default_factory=list)


class Scorer:
    """Scores under one policy. `no_answer` adds to the policy's own abstention phrases."""

    def __init__(self, policy: Policy, no_answer: Sequence[str] = ()) -> None:
        self.policy = policy
        self.measurer = Measurer(policy.scoring, policy.steps, ())
        self.rules = self.measurer.rules
        phrases = (*policy.scoring.no_answer, *no_answer)
        self.abstentions = frozenset(filter(None, map(policy.normalize, phrases)))
        self._default_rules = set(policy.scoring.options()) <= {"no_answer"}
        self._default_verdict = not policy.accept.options()
        self._is_plain = self._default_rules and self._default_verdict and not self.abstentions

    def score(self, prediction: str | None, golds: Sequence[str]) -> Score:
        row = None if prediction is None else self.prepare(prediction, golds)
        return ZERO if row is None else self.score_row(row)

    def prepare(self, prediction: str, golds: Sequence[str]) -> Row | None:
        """Both sides normalized, or None if extraction left nothing of the prediction."""
        extracted = prediction
        if self.policy.extract:
            extracted = _unless_equal(apply_steps(self.policy.extract, prediction), prediction)
            if _was_emptied(prediction, extracted):
                return None
        steps = self.policy.steps
        normalized = [apply_steps(steps, gold) for gold in golds]
        return Row(apply_steps(steps, extracted), normalized, extracted, golds)

    def score_row(self, row: Row) -> Score:
        """The scores of texts that are already extracted and normalized."""
        if self.abstentions:
            row = self.without_abstentions(row)
        if self._default_rules:
            score = score_by_default_rules(row.prediction, row.golds)
        else:
            score = self.rules.score(row)
        if self._default_verdict:
            return score
        from normeval.verdict.judging import judge  # Its word tables would slow every start.

        return score._replace(
            accepted=float(judge(self.policy.accept, self.measurer, row).accepted)
        )

    def without_abstentions(self, row: Row) -> Row:
        """`row` with abstentions as the empty answer. One that equals a real gold is an answer."""
        if row.golds and self.abstentions.issuperset(row.golds):
            row = row._replace(golds=[""], raw_golds=[""])
        if row.prediction in self.abstentions and row.prediction not in row.golds:
            row = row._replace(prediction="", raw_prediction="")
        return row

    def score_batch(self, batch: Batch) -> ScoredBatch:
        try:
            return self._score_batch(batch)
        except StepError as error:
            raise StepError(f"{self._culprit(batch)}policy '{self.policy.name}': {error}") from None

    def _score_batch(self, batch: Batch) -> ScoredBatch:
        raw = extracted = batch.filled_predictions
        if self.policy.extract:
            extracted = list(
                map(_unless_equal, apply_steps_to_batch(self.policy.extract, raw), raw)
            )
        predictions, golds = self._normalize(batch, extracted)
        if self._is_plain:
            scores = list(map(score_by_default_rules, predictions, golds))
        else:
            scores = list(
                map(self.score_row, map(Row, predictions, golds, extracted, batch.answers))
            )
        scored = ScoredBatch(scores, predictions, golds)
        if self.policy.extract:
            # Trimming the ends is not worth reporting as an extraction.
            scored.extracted = [
                n for n, text in enumerate(raw) if text.strip() != extracted[n].strip()
            ]
            scored.emptied = [n for n in scored.extracted if _was_emptied(raw[n], extracted[n])]
        if self.abstentions:
            scored.abstained = [n for n, text in enumerate(predictions) if text in self.abstentions]
        for position in chain(batch.missing, scored.emptied):
            scores[position] = ZERO
        return scored

    def _normalize(self, batch: Batch, extracted: list[str]) -> tuple[list[str], list[list[str]]]:
        if not self.policy.steps:
            return extracted, batch.answers
        texts = DistinctTexts(extracted, batch.answers) if self.policy.extract else batch.texts
        return texts.normalized(self.policy.steps)

    def _culprit(self, batch: Batch) -> str:
        for id, prediction, golds in zip(batch.ids, batch.predictions, batch.answers, strict=True):
            try:
                self.score("" if prediction is None else prediction, golds)
            except StepError:
                return f"row {id}: "
        return ""


def _unless_equal(extracted: str, prediction: str) -> str:
    """An untouched prediction stays the same object, and so keeps its spans."""
    return prediction if extracted == prediction else str(extracted)


def _was_emptied(prediction: str, extracted: str) -> bool:
    return not extracted.strip() and bool(prediction.strip())
