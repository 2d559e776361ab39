"""One batch under one policy: its findings, and the rows that normalization credited."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from normeval.auditing.ablation.switches import without_steps
from normeval.auditing.findings.credited import credited_clues
from normeval.auditing.findings.cures import Cures, token_scorer
from normeval.auditing.findings.edits import Answer, Clue, Pair, answer_in
from normeval.auditing.findings.exposed import exposed_clues
from normeval.auditing.findings.finding import Finding, severity_rank
from normeval.auditing.findings.missed import Miss, Prober, abstention_clue, is_known_abstention
from normeval.auditing.findings.partial import PartialCredit
from normeval.scoring.batch import Batch
from normeval.scoring.scored import ScoredBatch
from normeval.scoring.scorer import Scorer
from normeval.scoring.totals import Totals


class _Case(NamedTuple):
    """A clue, the position of its row, the gold concerned, and the texts to try cures on."""

    row: int
    gold: str
    clue: Clue
    pair: Pair
    metric: str | None = None


@dataclass
class Inspection:
    findings: list[Finding] = field(default_factory=list)
    # Answers to unanswerable questions. Those that recur are taken for abstentions.
    unwanted_answers: list[Finding] = field(default_factory=list)
    no_steps: Totals = field(default_factory=Totals)
    # The rows' own scores, but the no-step ones where a match has an error, and an F1 that
    # leaves out the words in error where partial credit has one.
    without_errors: Totals = field(default_factory=Totals)
    # Of the rows that match only with the steps: how many have an error, a warning, or neither.
    credited: list[int] = field(default_factory=lambda: [0, 0, 0])


class Inspector:
    def __init__(self, scorer: Scorer, no_answer: Sequence[str]) -> None:
        self._policy = policy = scorer.policy
        self._scorer = token_scorer(policy, no_answer)
        self._partial = PartialCredit(self._scorer)
        self._prober = Prober(policy, self._scorer, no_answer)
        self._cures = Cures(self._scorer, no_answer)

    def inspect(self, batch: Batch, scored: ScoredBatch, bare: ScoredBatch) -> Inspection:
        """`bare` has the scores with every step off, in the same columns."""
        inspection = Inspection()
        cases = [*self._credited(batch, scored, bare, inspection), *self._exposed(scored)]
        misses = dict(_misses(scored))
        for row, gold, clue in self._prober.clues({n: m for n, m in misses.items() if m.golds}):
            cases.append(_Case(row, gold, clue, (misses[row].answer, gold)))
        if self._scorer.score("", []).exact_match:
            for row, answer in ((n, miss.answer) for n, miss in misses.items() if not miss.golds):
                case = _Case(row, "", abstention_clue(answer), (answer, ""))
                if is_known_abstention(answer):
                    cases.append(case)
                else:
                    inspection.unwanted_answers.append(self._finding(batch, scored, case))
        cases.sort(key=attrgetter("row"))
        inspection.findings = [self._finding(batch, scored, case) for case in cases]
        return inspection

    def _credited(
        self, batch: Batch, scored: ScoredBatch, bare: ScoredBatch, inspection: Inspection
    ) -> list[_Case]:
        """The doubtful credit. It fills in the inspection's totals and counts on the way."""
        kept, cases = list(scored.scores), []
        columns = scored.column("exact_match"), bare.column("exact_match"), scored.column("f1")
        for row, (matches, matched_anyway, f1) in enumerate(zip(*columns, strict=True)):
            if matches > matched_anyway:
                found = self._exact(row, self._answer(batch, scored, row), scored)
                worst = min((severity_rank(case.clue.code) for case in found), default=2)
                inspection.credited[worst] += 1
                cases += found
                if worst == 0:
                    kept[row] = bare.scores[row]
            elif f1 and not matches:
                found, corrected = self._in_part(
                    row, self._answer(batch, scored, row), scored, "f1"
                )
                cases += found
                if corrected is not None:
                    at = scored.columns.index("f1")
                    kept[row] = (*kept[row][:at], corrected, *kept[row][at + 1 :])
        inspection.no_steps = bare.totals()
        inspection.without_errors = Totals.of(kept, scored.columns)
        return cases

    def _answer(self, batch: Batch, scored: ScoredBatch, row: int) -> Answer:
        return answer_in(self._policy, batch.predictions[row] or "", scored.raw_predictions[row])

    def _exact(self, row: int, answer: Answer, scored: ScoredBatch) -> list[_Case]:
        # Some benchmarks call it a match if a gold is anywhere in the prediction.
        if scored.predictions[row] not in scored.golds[row] and _holds_a_gold(scored, row):
            return self._in_part(row, answer, scored, "exact_match")[0]
        gold, clues = credited_clues(self._scorer, answer, scored.raw_golds[row])
        return [_Case(row, gold, clue, (answer.written, gold), "exact_match") for clue in clues]

    def _in_part(
        self, row: int, answer: Answer, scored: ScoredBatch, metric: str
    ) -> tuple[list[_Case], float | None]:
        normalized, golds = scored.predictions[row], scored.raw_golds[row]
        doubts, corrected = self._partial.doubts(answer, normalized, golds, metric)
        return [_Case(row, d.gold, d.clue, d.pair, metric) for d in doubts], corrected

    def _exposed(self, scored: ScoredBatch) -> Iterator[_Case]:
        for row, golds in enumerate(scored.raw_golds):
            for gold, normalized in dict(zip(golds, scored.golds[row], strict=True)).items():
                for clue in exposed_clues(self._policy, gold, normalized):
                    yield _Case(row, gold, clue, ("", gold))

    def _finding(self, batch: Batch, scored: ScoredBatch, case: _Case) -> Finding:
        row, gold, (code, step, message), pair, metric = case
        if gold in scored.raw_golds[row]:
            gold = batch.answers[row][scored.raw_golds[row].index(gold)]
        own = batch.example(row)
        cured_by = self._cures.policies(code, metric, pair)
        return Finding(
            code,
            own.id,
            own.prediction,
            gold,
            step,
            message,
            own.question,
            metric,
            cured_by,
            own.fields,
        )


def _misses(scored: ScoredBatch) -> Iterator[tuple[int, Miss]]:
    rows = zip(scored.raw_predictions, scored.column("exact_match"), strict=True)
    for row, (answer, matches) in enumerate(rows):
        if answer and not matches and not answer.isspace():
            yield row, Miss(answer, scored.raw_golds[row], _holds_a_gold(scored, row))


def _holds_a_gold(scored: ScoredBatch, row: int) -> bool:
    return any(gold and gold in scored.predictions[row] for gold in scored.golds[row])


def findings_for(
    scorer: Scorer, no_answer: Sequence[str], prediction: str, golds: Sequence[str]
) -> list[Finding]:
    """What an audit would find in this one row, the gravest first."""
    batch = Batch(range(1, 2), [prediction], [list(golds)])
    bare = Scorer(without_steps(scorer.policy), no_answer).score_batch(batch)
    findings = Inspector(scorer, no_answer).inspect(batch, scorer.score_batch(batch), bare).findings
    return sorted(findings, key=lambda finding: severity_rank(finding.code))
