"""Policies that choose another for each row."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

from normeval.base.errors import InputError, RowError, excerpt
from normeval.metrics.base import Metric
from normeval.policy.model import Policy, selection_key
from normeval.scoring.batch import Batch
from normeval.scoring.scored import ScoredBatch
from normeval.scoring.scorer import Scorer

T = TypeVar("T")


def scorer_for(
    policy: Policy, no_answer: Sequence[str] = (), borrowed: Sequence[Metric] = ()
) -> "Scorer | SelectingScorer":
    return (SelectingScorer if policy.select else Scorer)(policy, no_answer, borrowed)


def branch_for(policy: Policy, fields: Mapping[str, Any] | None) -> Policy:
    """The policy that scores a row with these columns."""
    if not policy.select:
        return policy
    by, policies, default = policy.select
    if by not in (fields or {}):
        raise InputError(
            f"'{policy.name}' chooses a policy by the column '{by}'. Give its value: "
            f"--field {by}=VALUE, or fields={{'{by}': ...}} in Python."
        )
    value = "" if (fields or {})[by] is None else str((fields or {})[by])
    if branch := policies.get(selection_key(value), default):
        return branch
    found = f"{by} {excerpt(value)}" if value.strip() else f"a row without {by}"
    raise InputError(
        f"'{policy.name}' has no policy for {found}, only for {', '.join(policies)}. "
        "Correct the value, or give `select` a policy for it or a `default`."
    )


def branches(policy: Policy, batch: Batch) -> Iterator[tuple[Policy, Sequence[int], Batch]]:
    """Each policy that scores some of the batch, the positions of those rows, and the rows."""
    if not policy.select:
        yield policy, range(len(batch)), batch
        return
    by = policy.select.by
    chosen: dict[str | None, int] = {}
    rows: dict[int, list[int]] = defaultdict(list)
    for position, value in enumerate(batch.fields[by]):
        if value not in chosen:
            try:
                chosen[value] = id(branch_for(policy, {by: value}))
            except InputError as error:
                raise RowError(f"row {batch.ids[position]}: {error}") from None
        rows[chosen[value]].append(position)
    for branch in policy.branches:
        if positions := rows.get(id(branch)):
            yield branch, positions, batch.take(positions)


class SelectingScorer:
    """Scores each row by its own policy, in the columns that all the policies have."""

    def __init__(
        self, policy: Policy, no_answer: Sequence[str] = (), borrowed: Sequence[Metric] = ()
    ) -> None:
        self.policy = policy
        self._scorers = [Scorer(branch, no_answer, borrowed) for branch in policy.branches]
        added = (name for metric in borrowed for name in metric.column_names)
        self.columns = tuple(dict.fromkeys([*policy.columns, *added]))

    def score_batch(self, batch: Batch) -> ScoredBatch:
        whole = ScoredBatch.blank(self.columns, len(batch))
        for branch, positions, rows in branches(self.policy, batch):
            scorer = next(scorer for scorer in self._scorers if scorer.policy is branch)
            whole.fill(positions, scorer.score_batch(rows))
            whole.selected[branch.title] += len(positions)
        return whole
