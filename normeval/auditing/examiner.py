"""One batch under one policy: its shares, its findings and its verdicts' reasons."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product

from normeval.auditing.ablation.attributor import attribute
from normeval.auditing.ablation.shares import Ledger
from normeval.auditing.ablation.switches import Switchboard, without_steps
from normeval.auditing.findings.inspection import Inspection, Inspector
from normeval.policy.model import Policy
from normeval.scoring.batch import Batch
from normeval.scoring.scored import ScoredBatch
from normeval.scoring.scorer import Scorer
from normeval.scoring.selection import split_by_branch
from normeval.scoring.totals import Totals


@dataclass
class Examined:
    ledger: Ledger
    rows: int = 0
    start: Totals = field(default_factory=Totals)
    inspections: list[Inspection] = field(default_factory=list)
    # Rows by the verdict's reason and whether it accepts.
    reasons: Counter[tuple[str, bool]] = field(default_factory=Counter)

    def add(self, later: "Examined") -> None:
        self.ledger.add(later.ledger, self.rows)
        self.rows += later.rows
        self.start += later.start
        self.inspections += later.inspections
        self.reasons += later.reasons


class Examiner:
    """Shares start from the policy `against`, or else from the policy with every step off."""

    def __init__(self, policy: Policy, against: Policy | None, no_answer: Sequence[str]) -> None:
        self._policy, self._against, self._no_answer = policy, against, no_answer
        self._starts = against.branches if against else ()
        # By the positions of the branches, which outlast pickling. Built when a row needs one.
        self._boards: dict[tuple[int, int | None], Switchboard] = {}
        self._inspectors: dict[int, Inspector] = {}

    @property
    def changes(self) -> dict[str, str]:
        """What each switch does, by name, over all the branches."""
        starts: Sequence[int | None] = range(len(self._starts)) if self._starts else [None]
        boards = (self._board(*pair) for pair in product(range(len(self._policy.branches)), starts))
        return {name: change for board in boards for name, change in board.changes.items()}

    def __call__(self, scored: ScoredBatch) -> Examined:
        batch = scored.batch
        examined = Examined(Ledger(self._policy.headline), len(batch))
        for n, places, own in scored.branches():
            branch, rows = own.policy, own.batch
            bare = self._board(n, None).scorer(0).score_batch(rows).within(scored.columns)
            if n not in self._inspectors:
                self._inspectors[n] = Inspector(Scorer(branch, self._no_answer), self._no_answer)
            examined.inspections.append(self._inspectors[n].inspect(rows, own, bare))
            if self._against:
                self._attribute_gap(self._against, n, rows, places, own, examined)
            else:
                attribute(self._board(n, None), rows, places, (bare, own), examined.ledger)
                examined.start += examined.inspections[-1].no_steps
        if self._policy.has_verdict:
            verdicts = (scored.verdict(row) for row in range(len(batch)))
            examined.reasons.update((verdict.reason, verdict.accepted) for verdict in verdicts)
        examined.ledger.trim()
        return examined

    def _attribute_gap(
        self,
        against: Policy,
        n: int,
        batch: Batch,
        places: Sequence[int],
        scored: ScoredBatch,
        examined: Examined,
    ) -> None:
        for other, positions in split_by_branch(against, batch):
            end = scored.take(positions)
            board, rows = self._board(n, other), end.batch
            start = board.scorer(0).score_batch(rows).within(scored.columns)
            own = [places[position] for position in positions]
            attribute(board, rows, own, (start, end), examined.ledger)
            examined.start += start.totals()

    def _board(self, end: int, start: int | None) -> Switchboard:
        if (end, start) not in self._boards:
            policy = self._policy.branches[end]
            first = without_steps(policy) if start is None else self._starts[start]
            self._boards[end, start] = Switchboard(first, policy, self._no_answer)
        return self._boards[end, start]
