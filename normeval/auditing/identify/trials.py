"""The totals of hundreds of scorers, at the cost of a few dozen."""

import json
from collections.abc import Callable, Collection, Sequence
from functools import cache, partial
from itertools import accumulate, chain, islice, pairwise, starmap

from normeval.auditing.ablation.trial import Trial
from normeval.auditing.identify.space import Combination, policy_keys
from normeval.base.errors import NormevalError
from normeval.metrics.row import NO_ANSWER, Row
from normeval.metrics.standard import Rules
from normeval.policy.loader import load_policy
from normeval.policy.model import Policy
from normeval.scoring.batch import Batch
from normeval.scoring.run import Run
from normeval.scoring.scorer import Scorer
from normeval.scoring.selection import scorer_for
from normeval.scoring.totals import Totals
from normeval.scoring.workers import mapper_for
from normeval.steps.base import Step
from normeval.verdict.rule import Accept

# By the digest of a policy, or by combination. A text says why a scorer could not be run.
TotalsByScorer = dict[str | Combination, Totals | str]
_Job = Callable[[Batch], TotalsByScorer]
# For each row, the number of its outcome in a `Trial`.
_Numbers = tuple[int, ...]

# Workers' results come back in order, so a slow job would hold up many small tasks.
_TASKS = 6
# A small file stays whole, so that only one worker loads what a policy needs.
_BATCHES_A_TASK = 4
_GOLD_OPTIONS = ("golds", "empty_golds")


def trimmed(policy: Policy, metrics: Collection[str]) -> Policy:
    """`policy` without what cannot move these metrics, so that more policies turn out alike."""
    if "accepted" in metrics or policy.accept.void:
        return policy
    needed = tuple(own for own in policy.metrics if not set(metrics).isdisjoint(own.column_names))
    return policy.replace(metrics=needed, accept=Accept.model_construct())


def run_trials(
    run: Run, policies: Sequence[Policy], combinations: Sequence[Combination]
) -> TotalsByScorer:
    """Workers share out the scorers as well as the batches, as a usual file has too few batches."""
    source = run.tasks[0].source
    jobs: list[_Job] = [_Combinations(combinations)] if combinations else []
    jobs += map(_OnePolicy, {policy.digest: policy for policy in policies}.values())
    shares = [jobs[first::_TASKS] for first in range(_TASKS)]
    batches = source.batches()
    groups = iter(lambda: list(islice(batches, _BATCHES_A_TASK)), [])
    tasks = ((n, group) for group in groups for n in range(_TASKS))
    mapper = mapper_for(run.jobs, source.size_in_bytes * len(jobs))
    outcomes: TotalsByScorer = {}
    before = 0.0
    for done, found in enumerate(mapper(partial(_run_task, shares), tasks), 1):
        for later in found:
            _add(outcomes, later)
        run.report_progress(
            before + ((done - 1) % _TASKS + 1) / _TASKS * (source.progress - before)
        )
        before = before if done % _TASKS else source.progress
    return outcomes


def _add(outcomes: TotalsByScorer, later: TotalsByScorer) -> None:
    """A scorer's first failure stands, whatever the other batches gave."""
    for key, outcome in later.items():
        known = outcomes.get(key, Totals())
        if isinstance(known, Totals):
            outcomes[key] = known + outcome if isinstance(outcome, Totals) else outcome


def _run_task(
    shares: Sequence[Sequence[_Job]], task: tuple[int, list[Batch]]
) -> list[TotalsByScorer]:
    return [job(batch) for job in shares[task[0]] for batch in task[1]]


class _OnePolicy:
    def __init__(self, policy: Policy) -> None:
        self._policy = policy

    def __call__(self, batch: Batch) -> TotalsByScorer:
        try:
            return {self._policy.digest: scorer_for(self._policy).score_batch(batch).totals()}
        except NormevalError as error:
            return {self._policy.digest: str(error)}


class _Combinations:
    """Most choices leave most rows alone, so each distinct outcome of a row is measured once."""

    def __init__(self, combinations: Sequence[Combination]) -> None:
        # How each extracts, normalizes, picks the golds that count, and compares.
        self._stages: dict[Combination, tuple[str, ...]] = {}
        for combination in combinations:
            keys = policy_keys(combination)
            scoring = keys.pop("scoring", {})
            golds = {"scoring": {key: scoring.pop(key) for key in _GOLD_OPTIONS if key in scoring}}
            measure = {"scoring": scoring, "metrics": keys.pop("metrics", [])}
            extract = {"extract": keys.pop("extract", [])}
            self._stages[combination] = tuple(
                map(json.dumps, (extract, keys["steps"], golds, measure))
            )

    def __call__(self, batch: Batch) -> TotalsByScorer:
        """Choices that give the same rows at one stage share all the later stages."""
        trial, rows = Trial(batch), range(len(batch))
        # Of the extractions that find the same answers, the first stands for all.
        firsts: dict[_Numbers, str] = {}

        golds = list(chain.from_iterable(batch.answers))
        spans = list(starmap(slice, pairwise(accumulate(map(len, batch.answers), initial=0))))
        # By extraction, the outcome of a row's position and normalized texts.
        numbers: dict[str, dict[tuple[int, str, tuple[str, ...]], int]] = {}

        @cache
        def answers(extract: str) -> list[str]:
            return trial.answers(_policy(extract), rows)

        @cache
        def first_alike(extract: str) -> str:
            return firsts.setdefault(trial.outcomes(_policy(extract), rows), extract)

        @cache
        def normalized(extract: str, steps: str) -> _Numbers:
            """Most steps leave most rows as other steps did, so only new texts make a row."""
            variant = _policy(extract).replace(steps=_steps(steps))
            predictions = trial.stages.apply(variant.steps, answers(extract))
            flat = trial.stages.apply(variant.steps, golds)
            texts = list(zip(rows, predictions, map(tuple(flat).__getitem__, spans), strict=True))
            known = numbers.setdefault(extract, {})
            new = [own for own in texts if own not in known]
            known.update(zip(new, trial.outcomes(variant, [own[0] for own in new]), strict=True))
            return tuple(map(known.__getitem__, texts))

        @cache
        def counter(counting: str) -> Callable[[int], int]:
            return cache(partial(_with_counted_golds, trial, Rules(_policy(counting).scoring)))

        @cache
        def totals(outcomes: _Numbers, comparing: str) -> Totals:
            scorer = _comparing_scorer(comparing)
            return Totals.of(trial.measure(scorer, outcomes), scorer.columns)

        @cache
        def counted(extract: str, steps: str, counting: str) -> _Numbers:
            return tuple(map(counter(counting), normalized(extract, steps)))

        return {
            combination: totals(counted(first_alike(extract), steps, counting), comparing)
            for combination, (extract, steps, counting, comparing) in self._stages.items()
        }


def _with_counted_golds(trial: Trial, rules: Rules, outcome: int) -> int:
    """The outcome with only what the choices' metrics read, so that more turn out alike."""
    position, row = trial.outcome(outcome)
    if row is None:
        return outcome
    counted = rules.golds_that_count(row.golds)
    # As a key, `NO_ANSWER` would equal a gold that is empty.
    golds = () if counted[0] is NO_ANSWER else tuple(counted)
    return trial.number(position, Row(row.prediction, golds, row.prediction, golds))


@cache
def _comparing_scorer(keys: str) -> Scorer:
    """It takes the golds as they come, since they are already those that count."""
    policy = _policy(keys)
    return Scorer(policy.replace(scoring=policy.scoring.model_copy(update={"empty_golds": "keep"})))


@cache
def _policy(keys: str) -> Policy:
    return load_policy({"steps": [], **json.loads(keys)})


def _steps(entries: str) -> tuple[Step, ...]:
    """Equal entries give the same step object, whose results a trial then shares."""
    return tuple(_policy(json.dumps({"steps": [entry]})).steps[0] for entry in json.loads(entries))
