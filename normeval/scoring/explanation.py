"""One row's score, with every stage on the way to it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from normeval.metrics.row import Row
from normeval.metrics.standard import Score, harmonic_mean
from normeval.policy.model import STEP_SECTIONS, Policy
from normeval.scoring.scorer import Scorer, standard
from normeval.steps.engine.pipeline import trace_steps
from normeval.verdict.rule import Verdict


@dataclass(frozen=True)
class Stage:
    """Both sides after one step. Those that extract leave one side alone."""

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
    metrics: dict[str, float]
    verdict: Verdict
    notes: tuple[str, ...]
    # What the further metrics compared, by title.
    working: dict[str, list[str]]


def trace(policy: Policy, prediction: str, golds: Sequence[str]) -> tuple[Stage, ...]:
    stages = [Stage("", prediction, tuple(golds))]
    for section in STEP_SECTIONS:
        start, runs = stages[-1], policy.stages(section)
        predicted = trace_steps(runs, start.prediction) if section != "extract_gold" else None
        expected = [trace_steps(runs, gold) for gold in start.golds if section != "extract"]
        for position, step in enumerate(getattr(policy, section)):
            own_golds = tuple(texts[position] for texts in expected) or start.golds
            own = predicted[position] if predicted else start.prediction
            stages.append(Stage(step.id, own, own_golds))
    return tuple(stages[1:])


def calculate(
    scorer: Scorer, prediction: str, golds: Sequence[str], question: str | None, signature: str
) -> Calculation:
    policy = scorer.policy
    stages = trace(policy, prediction, golds)
    prepared = scorer.prepare(prediction, golds, question)
    normalized = prepared or Row("", list(stages[-1].golds), "", golds)
    row = scorer.without_abstentions(normalized)
    values = scorer.measure(prediction, golds, question)
    score, verdict = standard(values), scorer.judge(prediction, golds, question)
    overlap = _best_overlap(scorer, row)
    changed_by_rules = (
        overlap.predicted_count + overlap.gold_count and score.f1 != overlap.harmonic_mean
    )
    notes = {
        "Extraction left nothing of the prediction, so the row scores 0.": not prepared,
        "An abstention counts as the empty answer.": row != normalized,
        "Golds that normalize to nothing are dropped.": "" in row.golds
        and "" not in scorer.rules.golds_that_count(row.golds),
        "The verdict voids the row's scores.": verdict.voids,
        f"The policy's scoring rules make F1 {score.f1:.4g}.": prepared
        and changed_by_rules
        and not verdict.voids,
    }
    return Calculation(
        policy.name,
        signature,
        prediction,
        tuple(golds),
        stages,
        overlap,
        score,
        dict(zip(scorer.columns, values, strict=True)),
        verdict,
        tuple(note for note, applies in notes.items() if applies),
        scorer.measurer.working(row),
    )


def _best_overlap(scorer: Scorer, row: Row) -> Overlap:
    rules = scorer.rules
    golds = rules.golds_that_count(row.golds) or [""]
    gold = max(golds, key=lambda gold: rules.compare(row.prediction, gold).f1)
    predicted, expected = (Counter(rules.tokenized(own).tokens) for own in (row.prediction, gold))
    parts = (predicted & expected, predicted - expected, expected - predicted)
    shared, only_predicted, only_gold = (tuple(part.elements()) for part in parts)
    return Overlap(gold, shared, only_predicted, only_gold)
