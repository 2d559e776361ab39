"""One batch under one policy: its findings, their cures, and the rows that steps credited."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from normeval.auditing.ablation.switches import without_steps
from normeval.auditing.findings.credited import credited_clues
from normeval.auditing.findings.cures import Cures, CureTexts, token_scorer
from normeval.auditing.findings.edits import Clue, ExtractedAnswer, answer_in
from normeval.auditing.findings.exposed import exposed_clues
from normeval.auditing.findings.finding import ERROR, INFO, Finding, severity_rank
from normeval.auditing.findings.missed import (
    Miss,
    MissedMatches,
    abstention_clue,
    is_known_abstention,
)
from normeval.auditing.findings.partial import PartialCredit
from normeval.policy.model import Policy
from normeval.scoring.batch import Batch
from normeval.scoring.scored import ScoredBatch
from normeval.scoring.scorer import Scorer
from normeval.scoring.totals import Totals


class _RowClue(NamedTuple):
    """A clue, the position of its row, the gold concerned, and the texts to try cures on."""

    row: int
    gold: str
    clue: Clue
    texts: CureTexts
    metric: str | None = None


@dataclass
class Detected:
    findings: list[Finding] = field(default_factory=list)
    # Answers to unanswerable questions. Those that recur are taken for abstentions.
    unwanted_answers: list[Finding] = field(default_factory=list)
    no_steps: Totals = field(default_factory=Totals)
    # The rows' own scores, but the no-step ones where a match has an error, and an F1 that
    # leaves out the words in error where partial credit has one.
    without_errors: Totals = field(default_factory=Totals)
    # Of the rows that match only with the steps: how many have an error, a warning, or neither.
    credited: list[int] = field(default_factory=lambda: [0, 0, 0])


class Detector:
    """Without `cures`, its findings have none."""

    def __init__(
        self, scorer: Scorer, no_answer: Sequence[str], cures: Cures | None = None
    ) -> None:
        self._policy = policy = scorer.policy
        self._scorer = token_scorer(policy, no_answer)
        self._partial = PartialCredit(self._scorer)
        self._missed = MissedMatches(policy, self._scorer, no_answer)
        self._cures = cures

    def detect(self, batch: Batch, scored: ScoredBatch, bare: ScoredBatch) -> Detected:
        """`bare` has the scores with every step off, in the same columns."""
        detected = Detected()
        cases = [*self._credited(batch, scored, bare, detected), *self._exposed(scored)]
        misses = dict(_misses(scored))
        for row, gold, clue in self._missed.clues({n: m for n, m in misses.items() if m.golds}):
            cases.append(_RowClue(row, gold, clue, _whole_row(scored, row, gold)))
        if self._scorer.score("", []).exact_match:
            for row, answer in ((n, miss.answer) for n, miss in misses.items() if not miss.golds):
                case = _RowClue(row, "", abstention_clue(answer), CureTexts((answer, "")))
                if is_known_abstention(answer):
                    cases.append(case)
                else:
                    detected.unwanted_answers.append(self._finding(scored, case))
        cases.sort(key=attrgetter("row"))
        detected.findings = [self._finding(scored, case) for case in cases]
        return detected

    def _credited(
        self, batch: Batch, scored: ScoredBatch, bare: ScoredBatch, detected: Detected
    ) -> list[_RowClue]:
        """The doubtful credit. It fills in the detected's totals and counts on the way."""
        kept, cases = list(scored.scores), []
        columns = scored.column("exact_match"), bare.column("exact_match"), scored.column("f1")
        for row, (matches, matched_anyway, f1) in enumerate(zip(*columns, strict=True)):
            if matches > matched_anyway:
                found = self._exact(row, self._answer(batch, scored, row), scored)
                worst = min((severity_rank(case.clue.code) for case in found), default=INFO)
                detected.credited[worst] += 1
                cases += found
                if worst == ERROR:
                    kept[row] = bare.scores[row]
            elif f1 and not matches:
                found, corrected = self._in_part(
                    row, self._answer(batch, scored, row), scored, "f1"
                )
                cases += found
                if corrected is not None:
                    at = scored.columns.index("f1")
                    kept[row] = (*kept[row][:at], corrected, *kept[row][at + 1 :])
        detected.no_steps = bare.totals()
        detected.without_errors = Totals.of(kept, scored.columns)
        return cases

    def _answer(self, batch: Batch, scored: ScoredBatch, row: int) -> ExtractedAnswer:
        return answer_in(self._policy, batch.predictions[row] or "", scored.raw_predictions[row])

    def _exact(self, row: int, answer: ExtractedAnswer, scored: ScoredBatch) -> list[_RowClue]:
        # Some benchmarks call it a match if a gold is anywhere in the prediction.
        if scored.predictions[row] not in scored.golds[row] and _holds_a_gold(scored, row):
            return self._in_part(row, answer, scored, "exact_match")[0]
        gold, clues = credited_clues(self._scorer, answer, scored.raw_golds[row])
        texts = _whole_row(scored, row, gold)
        return [_RowClue(row, gold, clue, texts, "exact_match") for clue in clues]

    def _in_part(
        self, row: int, answer: ExtractedAnswer, scored: ScoredBatch, metric: str
    ) -> tuple[list[_RowClue], float | None]:
        normalized, golds = scored.predictions[row], scored.raw_golds[row]
        doubts, corrected = self._partial.doubts(answer, normalized, golds, metric)
        found = [
            _RowClue(row, own.gold, own.clue, CureTexts(own.pair, is_part=True), metric)
            for own in doubts
        ]
        return found, corrected

    def _exposed(self, scored: ScoredBatch) -> Iterator[_RowClue]:
        for row, golds in enumerate(scored.raw_golds):
            for gold, normalized in dict(zip(golds, scored.golds[row], strict=True)).items():
                for clue in exposed_clues(self._policy, gold, normalized):
                    yield _RowClue(row, gold, clue, CureTexts(("", gold)))

    def _finding(self, scored: ScoredBatch, case: _RowClue) -> Finding:
        clue, example = case.clue, scored.batch.example(case.row)
        return Finding(
            code=clue.code,
            id=example.id,
            prediction=example.prediction,
            gold=_as_given(scored, case.row, case.gold),
            step=clue.step,
            message=clue.message,
            question=example.question,
            metric=case.metric,
            cures=self._cures.of(clue, case.texts) if self._cures else (),
            about=clue.about,
            fields=example.fields,
        )


def _as_given(scored: ScoredBatch, row: int, gold: str) -> str:
    """The gold before `extract_gold`."""
    extracted = scored.raw_golds[row]
    return scored.batch.answers[row][extracted.index(gold)] if gold in extracted else gold


def _whole_row(scored: ScoredBatch, row: int, gold: str) -> CureTexts:
    return CureTexts((scored.batch.predictions[row] or "", _as_given(scored, row, gold)))


def _misses(scored: ScoredBatch) -> Iterator[tuple[int, Miss]]:
    rows = zip(scored.raw_predictions, scored.column("exact_match"), strict=True)
    for row, (answer, matches) in enumerate(rows):
        if answer and not matches and not answer.isspace():
            yield row, Miss(answer, scored.raw_golds[row], _holds_a_gold(scored, row))


def _holds_a_gold(scored: ScoredBatch, row: int) -> bool:
    return any(gold and gold in scored.predictions[row] for gold in scored.golds[row])


def findings_for(
    scorer: Scorer,
    no_answer: Sequence[str],
    prediction: str,
    golds: Sequence[str],
    policy: Policy | None = None,
) -> list[Finding]:
    """What an audit would find in this one row, the most severe first.

    `policy` is the one that selected the scorer's, if any.
    """
    batch = Batch(range(1, 2), [prediction], [list(golds)])
    bare = Scorer(without_steps(scorer.policy), no_answer).score_batch(batch)
    cures = Cures(policy or scorer.policy, scorer.policy, no_answer)
    detector = Detector(scorer, no_answer, cures)
    findings = detector.detect(batch, scorer.score_batch(batch), bare).findings
    return sorted(findings, key=lambda finding: severity_rank(finding.code))
