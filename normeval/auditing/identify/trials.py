"""The totals of thousands of scorers on a run's rows."""

from collections.abc import Sequence
from contextlib import suppress

from normeval.auditing.identify.recipes import recipe_of_combination, recipe_of_policy
from normeval.auditing.identify.shared_work import SharedWork
from normeval.auditing.identify.space import Combination
from normeval.base.errors import NormevalError
from normeval.policy.model import Policy
from normeval.scoring.batch import Batch
from normeval.scoring.run import Run
from normeval.scoring.selection import scorer_for
from normeval.scoring.totals import Totals
from normeval.scoring.workers import mapper_for

# By the name of a policy, or by combination. A text says why a scorer could not be run.
TotalsByScorer = dict[str | Combination, Totals | str]

# A row costs far more than under one policy, so workers pay on a file this many times smaller.
_EFFORT = 8


def run_trials(
    run: Run, policies: Sequence[Policy], mixes: Sequence[Combination], metrics: Sequence[str]
) -> TotalsByScorer:
    """Each scorer's totals in the metrics."""
    source = run.tasks[0].source
    mapper = mapper_for(run.jobs, source.size_in_bytes * _EFFORT)
    outcomes: TotalsByScorer = {}
    for of_batch in source.map(_Scorers(policies, mixes, metrics), mapper):
        _add(outcomes, of_batch)
        run.report_progress(source.progress)
    return outcomes


def _add(outcomes: TotalsByScorer, later: TotalsByScorer) -> None:
    """A scorer's first failure stands, whatever the other batches gave."""
    for key, outcome in later.items():
        known = outcomes.get(key, Totals())
        if isinstance(known, Totals):
            outcomes[key] = known + outcome if isinstance(outcome, Totals) else outcome


class _Scorers:
    """Scores a batch under them all. It pickles, for the workers."""

    def __init__(
        self, policies: Sequence[Policy], mixes: Sequence[Combination], metrics: Sequence[str]
    ) -> None:
        self._policies, self._metrics = policies, metrics
        self._of_mixes = {mix: recipe_of_combination(mix) for mix in mixes}
        self._of_policies = {
            policy.name: recipe_of_policy(policy, metrics)
            for policy in policies
            if not policy.select
        }

    def __call__(self, batch: Batch) -> TotalsByScorer:
        work = SharedWork(batch, self._metrics)
        found: TotalsByScorer = {mix: work.totals(own) for mix, own in self._of_mixes.items()}
        for name, recipe in self._of_policies.items():
            with suppress(NormevalError):  # Scoring it alone will name the row.
                found[name] = work.totals(recipe)
        for policy in self._policies:
            if policy.name not in found:
                found[policy.name] = _alone(policy, batch)
        return found


def _alone(policy: Policy, batch: Batch) -> Totals | str:
    """The plain path, for a policy that selects or fails."""
    try:
        return scorer_for(policy).score_batch(batch).totals()
    except NormevalError as error:
        return str(error)
