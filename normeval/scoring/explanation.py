"""One row's score, with every stage on the way to it."""

from collections.abc import Sequence
from dataclasses import dataclass

from normeval.metrics.row import Row
from normeval.metrics.standard import ZERO, Score, harmonic_mean
from normeval.scoring.scorer import Scorer
from normeval.steps.pipeline import apply_steps, trace_steps


@dataclass(frozen=True)
class Stage:
    """Both sides after one step. `extract` steps leave the golds alone."""

    step: str
    prediction: str
    golds: tuple[str, ...]


@dataclass(frozen=True)
class Overlap:
    """The prediction's tokens against one gold's."""

    gold: str
    shared: tuple[str, ...]
    only_predicted: tuple[str, ...]
    only_gold: tuple[str, ...]

    @property
    def predicted_count(self) -> int:
        return len(self.shared) + len(self.only_predicted)

    @property
    def gold_count(self) -> int:
        return len(self.shared) + len(self.only_gold)

    @property
    def precision(self) -> float:
        return len(self.shared) / self.predicted_count if self.shared else 0.0

    @property
    def recall(self) -> float:
        return len(self.shared) / self.gold_count if self.shared else 0.0

    @property
    def harmonic_mean(self) -> float:
        return harmonic_mean(self.precision, self.recall) if self.shared else 0.0

    @property
    def dice(self) -> float:
        tokens = self.predicted_count + self.gold_count
        return 2 * len(self.shared) / tokens if self.shared else 0.0


@dataclass(frozen=True)
class Calculation:
    """`overlap` is with the gold that has the best F1; `notes` name the rules that stepped in."""

    policy: str
    signature: str
    prediction: str
    golds: tuple[str, ...]
    stages: tuple[Stage, ...]
    overlap: Overlap
    score: Score
    notes: tuple[str, ...]


def trace(scorer: Scorer, prediction: str, golds: Sequence[str]) -> tuple[Stage, ...]:
    policy = scorer.policy
    predictions = trace_steps(policy.extract + policy.steps, prediction)
    gold_traces = [[gold] * len(policy.extract) + trace_steps(policy.steps, gold) for gold in golds]
    return tuple(
        Stage(step.id, predictions[position], tuple(texts[position] for texts in gold_traces))
        for position, step in enumerate(policy.extract + policy.steps)
    )


def calculate(scorer: Scorer, prediction: str, golds: Sequence[str], signature: str) -> Calculation:
    policy = scorer.policy
    prepared = scorer.prepare(prediction, golds)
    normalized = prepared or Row("", [apply_steps(policy.steps, gold) for gold in golds], "", golds)
    row = scorer.without_abstentions(normalized)
    score = scorer.score_row(normalized) if prepared else ZERO
    overlap = _best_overlap(scorer, row)
    changed_by_rules = (
        overlap.predicted_count + overlap.gold_count and score.f1 != overlap.harmonic_mean
    )
    notes = {
        "Extraction left nothing of the prediction, so the row scores 0.": not prepared,
        "An abstention counts as the empty answer.": row != normalized,
        "Golds that normalize to nothing are dropped.": "" in row.golds
        and "" not in scorer.rules.golds_that_count(row.golds),
        f"The policy's scoring rules make F1 {score.f1:.4g}.": prepared and changed_by_rules,
    }
    return Calculation(
        policy.name,
        signature,
        prediction,
        tuple(golds),
        trace(scorer, prediction, golds),
        overlap,
        score,
        tuple(note for note, applies in notes.items() if applies),
    )


def _best_overlap(scorer: Scorer, row: Row) -> Overlap:
    rules = scorer.rules
    golds = rules.golds_that_count(row.golds) or [""]
    gold = max(golds, key=lambda gold: rules.compare(row.prediction, gold).f1)
    predicted, expected = rules.tokenized(row.prediction).counts, rules.tokenized(gold).counts
    parts = (predicted & expected, predicted - expected, expected - predicted)
    shared, only_predicted, only_gold = (tuple(part.elements()) for part in parts)
    return Overlap(gold, shared, only_predicted, only_gold)
