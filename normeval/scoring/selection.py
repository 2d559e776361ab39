"""Policies that choose another for each row. No other module reads a `select` column."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from normeval.base.errors import InputError, RowError, excerpt
from normeval.metrics.base import Metric
from normeval.policy.model import Policy, selection_key
from normeval.scoring.batch import Batch
from normeval.scoring.scored import Branch, ScoredBatch
from normeval.scoring.scorer import Scorer


def scorer_for(
    policy: Policy, no_answer: Sequence[str] = (), borrowed: Sequence[Metric] = ()
) -> "Scorer | SelectingScorer":
    """What scores batches under any policy."""
    return (SelectingScorer if policy.select else Scorer)(policy, no_answer, borrowed)


def branch_for(policy: Policy, fields: Mapping[str, object] | None) -> Policy:
    """The policy that scores a row with these columns."""
    if not policy.select:
        return policy
    by, policies, default = policy.select
    if not fields or by not in fields:
        raise InputError(
            f"'{policy.name}' chooses a policy by the column '{by}'. Give its value: "
            f"--field {by}=VALUE, or fields={{'{by}': ...}} in Python."
        )
    value = "" if fields[by] is None else str(fields[by])
    if branch := policies.get(selection_key(value), default):
        return branch
    found = f"{by} {excerpt(value)}" if value.strip() else f"a row without {by}"
    raise InputError(
        f"'{policy.name}' has no policy for {found}, only for {', '.join(policies)}. "
        "Correct the value, or give `select` a policy for it or a `default`."
    )


def split_by_branch(policy: Policy, batch: Batch) -> Iterator[tuple[int, Sequence[int]]]:
    """The number of each of `policy.branches` that has rows in the batch, and their positions."""
    if not policy.select:
        yield 0, range(len(batch))
        return
    by = policy.select.by
    numbers = {id(branch): number for number, branch in enumerate(policy.branches)}
    chosen: dict[str | None, int] = {}
    positions: dict[int, list[int]] = defaultdict(list)
    for position, value in enumerate(batch.fields[by]):
        if value not in chosen:
            try:
                chosen[value] = numbers[id(branch_for(policy, {by: value}))]
            except InputError as error:
                raise RowError(f"row {batch.ids[position]}: {error}") from None
        positions[chosen[value]].append(position)
    yield from sorted(positions.items())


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
        branches = []
        for number, positions in split_by_branch(self.policy, batch):
            scored = self._scorers[number].score_batch(batch.take(positions))
            branches.append(Branch(number, positions, scored.within(self.columns)))
        return ScoredBatch.of_branches(batch, self.policy, self.columns, branches)
