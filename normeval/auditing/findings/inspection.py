"""One batch under one policy: its findings, and the rows that normalization credited."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from operator import itemgetter

from normeval.auditing.findings.credited import credited_clues
from normeval.auditing.findings.edits import Clue
from normeval.auditing.findings.exposed import exposed_clues
from normeval.auditing.findings.finding import Finding, gravity
from normeval.auditing.findings.missed import Miss, Prober, abstention_clue, is_known_abstention
from normeval.scoring.examples import Batch
from normeval.scoring.scorer import ScoredBatch, Scorer
from normeval.scoring.totals import Totals

# A row's position in the batch, the gold concerned, and what is doubtful.
_Placed = tuple[int, str, Clue]


@dataclass
class Inspection:
    findings: list[Finding] = field(default_factory=list)
    # Answers to unanswerable questions. Those that recur are taken for abstentions.
    unwanted_answers: list[Finding] = field(default_factory=list)
    no_steps: Totals = field(default_factory=Totals)
    # The rows' own scores, but the no-step ones where a match has an error.
    without_errors: Totals = field(default_factory=Totals)
    # Of the rows that match only with the steps: how many have an error, a warning, or neither.
    credited: list[int] = field(default_factory=lambda: [0, 0, 0])


class Inspector:
    def __init__(self, scorer: Scorer, no_answer: Sequence[str]) -> None:
        self.scorer = scorer
        self._no_steps = Scorer(scorer.policy._replace(extract=(), steps=()), no_answer)
        self._prober = Prober(scorer, no_answer)

    def inspect(self, batch: Batch, scored: ScoredBatch) -> Inspection:
        bare = self._no_steps.score_batch(batch).scores
        inspection = Inspection(no_steps=Totals.of(bare))
        kept = list(scored.scores)
        placed: list[_Placed] = []
        for row, prediction in enumerate(batch.predictions):
            if prediction is not None and kept[row].exact_match > bare[row].exact_match:
                gold, clues = credited_clues(self.scorer, prediction, batch.answers[row])
                placed += [(row, gold, clue) for clue in clues]
                worst = gravity(clues[0].code) if clues else 2
                inspection.credited[worst] += 1
                if worst == 0:
                    kept[row] = bare[row]
        inspection.without_errors = Totals.of(kept)
        placed += self._exposed(batch, scored)
        misses = dict(_misses(batch, scored))
        placed += self._prober.clues({row: miss for row, miss in misses.items() if miss.golds})
        if self.scorer.score("", []).exact_match:
            for row, miss in misses.items():
                if not miss.golds and not is_known_abstention(miss.prediction):
                    clue = abstention_clue(miss.prediction)
                    inspection.unwanted_answers.append(_finding(batch, row, "", clue))
                elif not miss.golds:
                    placed.append((row, "", abstention_clue(miss.prediction)))
        inspection.findings = [_finding(batch, *item) for item in sorted(placed, key=itemgetter(0))]
        return inspection

    def _exposed(self, batch: Batch, scored: ScoredBatch) -> Iterator[_Placed]:
        policy = self.scorer.policy
        for row, golds in enumerate(batch.answers):
            for gold, normalized in dict(zip(golds, scored.golds[row], strict=True)).items():
                for clue in exposed_clues(policy, gold, normalized):
                    yield row, gold, clue


def _misses(batch: Batch, scored: ScoredBatch) -> Iterator[tuple[int, Miss]]:
    for row, prediction in enumerate(batch.predictions):
        if prediction and not scored.scores[row].exact_match and not prediction.isspace():
            holds = any(gold and gold in scored.predictions[row] for gold in scored.golds[row])
            yield row, Miss(prediction, batch.answers[row], holds)


def _finding(batch: Batch, row: int, gold: str, clue: Clue) -> Finding:
    question = batch.questions[row] if batch.questions else None
    prediction = batch.predictions[row]
    return Finding(
        clue.code, str(batch.ids[row]), prediction, gold, clue.step, clue.message, question
    )


def findings_for(
    scorer: Scorer, no_answer: Sequence[str], prediction: str, golds: Sequence[str]
) -> list[Finding]:
    """What an audit would find in this one row, the gravest first."""
    batch = Batch(range(1, 2), [prediction], [list(golds)])
    findings = Inspector(scorer, no_answer).inspect(batch, scorer.score_batch(batch)).findings
    return sorted(findings, key=lambda finding: gravity(finding.code))
