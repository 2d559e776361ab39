"""The scorers that give a figure or, without one, how far the published scorers differ."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations as subsets
from typing import NamedTuple

from normeval.auditing.identify.figures import Evidence, ReportedFigure, distance, evidence_of
from normeval.auditing.identify.space import (
    Candidate,
    Combination,
    combinations,
    describe,
    part_that_moves,
    shipped_scorers,
    space,
)
from normeval.auditing.identify.trials import run_trials
from normeval.base.errors import NormevalError
from normeval.metrics.standard import HEADLINE_METRICS, STANDARD_METRICS
from normeval.policy.model import Policy
from normeval.scoring.batch import Batch
from normeval.scoring.run import Run
from normeval.scoring.scorer import Scorer
from normeval.scoring.totals import Totals

_NEAREST = 5
_PROBED_ROWS = 200
# The share of rows with a language's signs, and of golds that must pass as their own answers.
_LEAST_IN_LANGUAGE = 0.15
_LEAST_SELF_SCORE = 90


class Search(NamedTuple):
    figures: Sequence[ReportedFigure]
    # The simplest first.
    matches: list[Candidate]
    # With no match, the closest first.
    nearest: list[Candidate]
    evidence: Evidence


class Spread(NamedTuple):
    # The published scorers that fit the data, with their official metrics among EM and F1.
    published: list[Candidate]
    # SQuAD's scorer, and each single departure from it that moves a score, the largest first.
    squad: Candidate
    departures: list[Candidate]


class PolicyIdentifier:
    """The scores of a run's one system under many scorers."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self.warnings: list[str] = []
        self.rows = 0

    def search(self, figures: Sequence[ReportedFigure], columns: Collection[str]) -> Search:
        metrics = list(dict.fromkeys(figure.metric for figure in figures))
        mixes = combinations(metrics) if set(metrics) <= set(STANDARD_METRICS) else []
        probe, shipped = self._probe(), shipped_scorers(metrics, columns)
        foreign = [policy for policy in shipped if _is_foreign(policy, probe)]
        usual = [policy for policy in shipped if not any(policy is own for own in foreign)]
        tried = self._candidates(usual, mixes, metrics)
        needed = _without_idle_choices(tried)

        def matching(candidates: Sequence[Candidate]) -> list[Candidate]:
            return [c for c in candidates if all(f.matches(c.scores[f.metric]) for f in figures)]

        # The language may have been missed. Another's scorer may match, but is never the nearest.
        matches = matching(needed)
        if not matches:
            tried += (others := self._candidates(foreign, (), metrics))
            matches += matching(others)
        if not tried:
            raise NormevalError(f"No scorer could give {' and '.join(metrics)} together here.")
        closest = _distinct(sorted(needed, key=lambda own: distance(figures, own.scores)))
        evidence = evidence_of(figures, (own.scores for own in tried), self.rows)
        return Search(figures, matches, [] if matches else closest[:_NEAREST], evidence)

    def _probe(self) -> Batch:
        batch = next(self._run.tasks[0].source.batches())
        return batch.take(range(0, len(batch), -(-len(batch) // _PROBED_ROWS)))

    def spread(self) -> Spread:
        probe = self._probe()
        policies = [policy for policy in shipped_scorers(()) if _fits(policy, probe)]
        singles = [own for own in combinations(HEADLINE_METRICS) if len(own) <= 1]
        tried = self._candidates(policies, singles, HEADLINE_METRICS)
        published = [
            own._replace(scores={name: own.scores[name] for name in _official(own.shipped)})
            for own in tried
            if own.shipped
        ]
        squad, *others = (own for own in tried if not own.shipped)

        def move(other: Candidate) -> float:
            return max(abs(other.scores[name] - squad.scores[name]) for name in squad.scores)

        return Spread(published, squad, sorted(filter(move, others), key=move, reverse=True))

    def _candidates(
        self, policies: Sequence[Policy], mixes: Sequence[Combination], metrics: Sequence[str]
    ) -> list[Candidate]:
        parts = [{name: part_that_moves(mix, name) for name in metrics} for mix in mixes]
        needed = list(dict.fromkeys(part for own in parts for part in own.values()))
        outcomes = run_trials(self._run, policies, needed, metrics)
        candidates = []
        for policy in policies:
            totals = dict.fromkeys(metrics, outcomes[policy.name])
            candidates += self._scored(Candidate(policy.name, {}, policy), totals)
        for mix, part in zip(mixes, parts, strict=True):
            totals = {name: outcomes[part[name]] for name in metrics}
            candidates += self._scored(Candidate(describe(mix), {}, None, mix), totals)
        return candidates

    def _scored(self, candidate: Candidate, totals: Mapping[str, Totals | str]) -> list[Candidate]:
        """The candidate with its scores, or nothing if it could not be run."""
        scores = {}
        for name, outcome in totals.items():
            if isinstance(outcome, str):
                # Many data sets have a `category` of their own, which is no fault.
                if not (candidate.shipped and candidate.shipped.select):
                    self.warnings.append(f"{candidate.name} was not tried: {outcome}")
                return []
            self.rows, scores[name] = outcome.total, outcome.percent(name)
        return [candidate._replace(scores=scores)]


def _without_idle_choices(tried: Sequence[Candidate]) -> list[Candidate]:
    """Leave out a combination that gives what it would give with fewer departures."""
    scores = {own.choices: own.scores for own in tried if not own.shipped}

    def simpler(choices: Combination) -> Iterator[Combination]:
        return (part for size in range(len(choices)) for part in subsets(choices, size))

    return [
        own
        for own in tried
        if own.shipped or (own.choices and own.scores not in map(scores.get, simpler(own.choices)))
    ]


def _distinct(candidates: Sequence[Candidate]) -> list[Candidate]:
    firsts: dict[tuple[float, ...], Candidate] = {}
    for candidate in candidates:
        firsts.setdefault(tuple(candidate.scores.values()), candidate)
    return list(firsts.values())


def _official(policy: Policy) -> list[str]:
    published = policy.reference.metrics if policy.reference else ()
    return [name for name in HEADLINE_METRICS if name in published]


def _fits(policy: Policy, probe: Batch) -> bool:
    """Whether a published scorer is for the data's language and can find its answers."""
    if not (policy.reference and (metrics := _official(policy))):
        return False
    if _is_foreign(policy, probe):
        return False
    return not policy.extract or _finds_answers(policy, metrics[0], probe)


def _finds_answers(policy: Policy, metric: str, probe: Batch) -> bool:
    """One that looks for a tag or a number fits only where a gold, or the answers, have one."""
    golds = [own for own in probe.answers if own]
    try:
        own_answers = Batch(range(len(golds)), [own[0] for own in golds], golds)
        scores = [Scorer(policy).score_batch(rows).totals() for rows in (own_answers, probe)]
        plain = Scorer(policy.replace(extract=())).score_batch(probe).totals()
    except NormevalError:
        return False
    passes = scores[0].percent(metric) >= _LEAST_SELF_SCORE
    return passes or scores[1].percent(metric) > plain.percent(metric)


def _is_foreign(policy: Policy, probe: Batch) -> bool:
    language = policy.reference.language if policy.reference else ""
    return bool(language) and not _is_in(language, probe)


def _is_in(language: str, probe: Batch) -> bool:
    import regex

    signs = space()["languages"].get(regex.split("[-_]", language)[0])
    if not signs:
        return False
    rows = zip(map(probe.question, range(len(probe))), probe.answers, strict=True)
    texts = (" ".join([question or "", *golds]).lower() for question, golds in rows)
    with_signs = sum(map(bool, map(regex.compile(signs).search, texts)))
    return with_signs >= _LEAST_IN_LANGUAGE * len(probe)
