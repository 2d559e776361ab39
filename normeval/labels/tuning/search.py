"""The search on one half of the rows, and the test of what it found on the other."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from normeval.auditing.identify.space import shipped_scorers
from normeval.base.errors import PolicyError
from normeval.labels.tuning.contest import Challenge, Contest, Entry
from normeval.labels.tuning.moves import Changes, Move, moves_from
from normeval.labels.tuning.rows import LabelledRow
from normeval.policy.catalogue import DEFAULT_POLICY
from normeval.policy.loader import child_of, load_shipped
from normeval.scoring.run import Run
from normeval.stats.intervals import ALPHA, difference_test

_MOST_ROUNDS = 4


class Half(NamedTuple):
    """Accuracies on some labelled rows, in percent."""

    rows: int
    parent: float
    tuned: float


@dataclass(frozen=True)
class Tuning:
    """The tuned policy is `changes` to the parent or, if one did better, to a `shipped` policy.

    The gain over the parent is on the held-out rows.
    """

    parent: str
    shipped: str | None
    changes: Changes
    tuning: Half
    held_out: Half
    low: float
    high: float
    p_value: float

    @property
    def accept(self) -> dict[str, Any]:
        return dict(self.changes.get("accept", {}))

    @property
    def gain(self) -> float:
        return self.held_out.tuned - self.held_out.parent

    @property
    def beats_parent(self) -> bool:
        """Whether the gain is beyond noise."""
        return self.gain > 0 and self.p_value < ALPHA


def tune_rule(run: Run, halves: Sequence[Sequence[LabelledRow]]) -> Tuning:
    """For the run's one policy. Shortcuts steer the search, and have no part in its figures."""
    import numpy as np

    [parent] = run.policies
    searched, held_out = (Contest(rows, run.no_answer) for rows in halves)
    at_first, before = searched.as_run(parent), held_out.as_run(parent)
    # No file can extend a function.
    start = searched.as_scored(load_shipped(DEFAULT_POLICY)) if parent.function else at_first
    changes, best = _search(start, searched, run.stage(0, 2))
    if rival := _best_shipped(searched, at_first):
        of_rival, rivals_best = _search(rival, searched, run.stage(1, 2))
        if rivals_best.score >= best.score + searched.least_gain:
            start, changes, best = rival, of_rival, rivals_best
    at_last, after = at_first, before
    if best is not at_first:
        at_last, after = searched.as_scored(best.policy), held_out.as_scored(best.policy)
    interval, p_value = difference_test(np.subtract(after.agrees, before.agrees, dtype=float))
    shipped = None if start is at_first else start.policy.name
    figures = _half(at_first, at_last), _half(before, after)
    return Tuning(parent.name, shipped, changes, *figures, *interval, p_value)


def _half(parent: Entry, tuned: Entry) -> Half:
    rows = len(parent.agrees)
    return Half(rows, 100 * parent.score / rows, 100 * tuned.score / rows)


def _best_shipped(contest: Contest, parent: Entry) -> Entry | None:
    """The one that beats the parent by most. Those for one language are left out."""
    best = parent
    for rival in shipped_scorers(()):
        if not (rival.reference and rival.reference.language):
            best = contest.challenge(best, rival).winner or best
    return None if best is parent else best


def _search(start: Entry, contest: Contest, run: Run) -> tuple[Changes, Entry]:
    """Try every single change, then keep those that still help, the best first."""
    moves, best = list(moves_from(start.policy)), start
    changes: Changes = {}

    def challenge(move: Move) -> Challenge:
        try:
            child = child_of(start.policy, move(changes))
        except PolicyError:  # It has that step already, or one of its branches lacks it.
            return Challenge()
        return contest.challenge(best, child)

    for round in range(_MOST_ROUNDS):
        outcomes = {}
        for number, move in enumerate(moves, 1):
            outcomes[move] = challenge(move)
            run.report_progress((round + number / len(moves)) / _MOST_ROUNDS)
        winners = {move: own.winner for move, own in outcomes.items() if own.winner}
        if not winners:
            break
        first, *others = sorted(winners, key=lambda move: -winners[move].score)
        changes, best = first(changes), winners[first]
        for move in others:
            if winner := challenge(move).winner:
                changes, best = move(changes), winner
        # Under another metric, what has lost by far may yet win.
        if "metric" not in changes.get("accept", {}):
            moves = [move for move, own in outcomes.items() if own.was_close]
    return changes, best
