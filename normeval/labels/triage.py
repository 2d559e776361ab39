"""Which rows a policy settles and which need a judge, and what their labels come to."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from normeval.auditing.ablation.deciding import DecidingSteps
from normeval.auditing.ablation.switches import without_steps
from normeval.auditing.findings.inspection import Detector
from normeval.scoring.batch import Example
from normeval.scoring.run import Collector, Run, Scored, Task
from normeval.scoring.scored import ScoredBatch
from normeval.scoring.scorer import Scorer
from normeval.verdict.rule import Verdict


class TriagedRow(NamedTuple):
    example: Example
    # The prediction after extraction. It is empty if the prediction is missing.
    answer: str
    verdict: Verdict
    needs_judge: bool
    # For such a row, if the policy accepts it only thanks to its steps: those that decide it.
    added_by: tuple[str, ...] | None


class Triage(Collector[list[TriagedRow], list[TriagedRow]]):
    """Of a run with one task and policy. With `only`, it takes the rows that have these ids."""

    def __init__(self, run: Run, send_all: bool, only: Collection[str] | None) -> None:
        self._examine = partial(_triage, run.no_answer, send_all, only)
        self._rows: list[TriagedRow] = []

    def examiner(self, task: Task) -> Callable[[Scored], list[TriagedRow]]:
        return self._examine

    def merge(self, task: Task, part: list[TriagedRow]) -> None:
        self._rows += part

    def finish(self) -> list[TriagedRow]:
        return self._rows


def _triage(
    no_answer: Sequence[str], send_all: bool, only: Collection[str] | None, scored: Scored
) -> list[TriagedRow]:
    [table] = scored.values()
    found: dict[int, TriagedRow] = {}
    for _, positions, part in table.branches():
        rows = [n for n, id in enumerate(part.batch.ids) if only is None or str(id) in only]
        triaged = _triage_branch(part.take(rows), no_answer, send_all) if rows else ()
        found.update(zip((positions[row] for row in rows), triaged, strict=True))
    return [found[position] for position in sorted(found)]


def _triage_branch(
    scored: ScoredBatch, no_answer: Sequence[str], send_all: bool
) -> Iterator[TriagedRow]:
    batch, policy = scored.batch, scored.policy
    verdicts = list(map(scored.verdict, range(len(batch))))
    bare = Scorer(without_steps(policy), no_answer).score_batch(batch)
    detected = Detector(Scorer(policy, no_answer), no_answer).detect(batch, scored, bare)
    doubted = {own.id for own in detected.findings if own.metric and own.severity != "info"}
    needs_judge = []
    for row, (verdict, contains) in enumerate(
        zip(verdicts, scored.column("contains"), strict=True)
    ):
        has_whole_gold = contains == 1 or verdict.reason != "threshold_met"
        is_reliable = verdict.accepted and has_whole_gold and str(batch.ids[row]) not in doubted
        is_empty = not scored.raw_predictions[row].strip()
        needs_judge.append(not is_empty and (send_all or not is_reliable))
    added = [
        row
        for row, verdict in enumerate(verdicts)
        if needs_judge[row] and verdict.accepted and not bare.verdict(row).accepted
    ]
    deciding = DecidingSteps(policy, no_answer).find(scored, added) if added else {}
    for row, verdict in enumerate(verdicts):
        steps = tuple(deciding[row]) if row in deciding else None
        answer = str(scored.raw_predictions[row])
        yield TriagedRow(batch.example(row), answer, verdict, needs_judge[row], steps)


class LabelCounts(NamedTuple):
    """Counts of rows. Those from `rejections` on are of the rows that the judge labelled."""

    total: int
    by_rule: int
    by_model: int
    unlabelled: int
    right: int
    rejections: int
    overturned: int
    # Acceptances that normalization added, and those called wrong: in all, and by deciding step.
    added_matches: int
    wrong_matches: int
    wrong_by_step: dict[str, int]

    @classmethod
    def of(cls, rows: Sequence[TriagedRow], labels: Sequence[bool | None]) -> "LabelCounts":
        pairs = zip(rows, labels, strict=True)
        judged = [(row, label) for row, label in pairs if row.needs_judge and label is not None]
        rejected = [label for row, label in judged if not row.verdict.accepted]
        added = [(row.added_by, label) for row, label in judged if row.added_by is not None]
        wrong = [steps for steps, label in added if not label]
        return cls(
            total=len(rows),
            by_rule=sum(not row.needs_judge for row in rows),
            by_model=len(judged),
            unlabelled=labels.count(None),
            right=labels.count(True),
            rejections=len(rejected),
            overturned=sum(rejected),
            added_matches=len(added),
            wrong_matches=len(wrong),
            wrong_by_step=dict(Counter(step for steps in wrong for step in steps).most_common()),
        )
