"""The two runs of a comparison, from files or lists to a score for each question."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from normeval.api.arguments import Policies
from normeval.api.reading import Dataset, input_paths, read
from normeval.api.runs import Progress, plan
from normeval.base.errors import InputError
from normeval.metrics.measuring import Values
from normeval.metrics.standard import HEADLINE_METRICS, Score
from normeval.policy.catalogue import shipped_policies
from normeval.policy.loader import load_shipped
from normeval.policy.model import Policy
from normeval.readers import ReadOptions, file_names
from normeval.readers.stored_scores import StoredScores, stored_scores
from normeval.scoring.batch import Batch, Source
from normeval.scoring.changes import Question, Side, questions_in
from normeval.scoring.evaluator import Evaluator, Observer
from normeval.scoring.samples import question_scores
from normeval.scoring.scored import ScoredBatch

_Scored = tuple[Batch, dict[str, list[Values]]]


@dataclass
class ComparedRun:
    """Its methods give a `Side` for each policy, by system."""

    name: str
    # A `Dataset`, or a list beside `answers`.
    predictions: Any
    answers: Any = None
    samples: bool = False
    stored: StoredScores | None = None
    has_other_golds: bool = False
    warnings: list[str] = field(default_factory=list)

    @property
    def notes(self) -> list[str]:
        return self.predictions.notes if isinstance(self.predictions, Dataset) else []

    def as_stored(self, policies: Sequence[str]) -> dict[str, list[Side]]:
        assert self.stored
        sides = defaultdict(list)
        for source in self.predictions._sources:
            questions: list[Question] = []
            for batch in source.batches():
                questions += questions_in(batch, len(questions))
            self.warnings += source.warnings
            for policy in policies:
                scores = self.stored.scores(source.name, policy, [own.id for own in questions])
                headline = [*HEADLINE_METRICS, *(scores.keys() - Score._fields)]
                # Without a rule for it, the verdict repeats exact match.
                if scores.get("accepted", scores["exact_match"]) != scores["exact_match"]:
                    headline.append("accepted")
                rules = load_shipped(policy) if policy in shipped_policies() else None
                if rules and rules.reference and scores.keys() >= set(rules.headline):
                    headline = list(rules.headline)
                side = Side(source.name, policy, None, questions, scores, headline, rules=rules)
                sides[source.name].append(side)
        return sides

    def scored(
        self,
        policies: Policies,
        evaluator_for: Callable[[list[Policy]], Evaluator],
        jobs: int | None,
        progress: Progress,
    ) -> dict[str, list[Side]]:
        questions: dict[str, list[Question]] = defaultdict(list)
        rows: dict[tuple[str, str], list[Values]] = defaultdict(list)
        has_ids: dict[str, bool] = {}

        def collect(source: Source, outcome: _Scored) -> None:
            batch, scores = outcome
            has_ids[source.name] = batch.has_ids
            questions[source.name] += questions_in(batch, len(questions[source.name]))
            for policy, own in scores.items():
                rows[source.name, policy] += own

        sides = defaultdict(list)
        given = self.predictions, self.answers, policies
        for run in plan(*given, evaluator_for, ids=None, columns={}, samples=self.samples):
            observer = Observer(_by_question, collect)
            results, warnings = run.evaluator.run(run.sources, jobs, observer, progress)
            self.warnings += warnings
            for result in results:
                system, policy = result.system, result.resolved_policy
                columns = zip(*rows[system, policy.name], strict=True)
                scores = dict(zip(policy.columns, columns, strict=True))
                names = system, policy.name, result.signature
                about = policy.headline, has_ids[system], policy
                sides[system].append(Side(*names, questions[system], scores, *about))
        return sides


def _by_question(batch: Batch, scored: Mapping[str, ScoredBatch]) -> _Scored:
    return batch, {name: question_scores(batch, rows) for name, rows in scored.items()}


def compared_runs(old: Any, new: Any, answers: Any, reading: dict[str, Any]) -> list[ComparedRun]:
    if answers is None:
        return _from_files([old, new], reading)
    if unused := reading.keys() - {"samples"}:
        raise InputError(f"{min(unused)} is an option for files, not for lists.")
    golds = list(answers) if isinstance(answers, Iterator) else answers
    return [ComparedRun("old", old, golds, **reading), ComparedRun("new", new, golds, **reading)]


def _from_files(given: list[Any], reading: dict[str, Any]) -> list[ComparedRun]:
    if not all(isinstance(run, str | os.PathLike | Dataset) for run in given):
        raise InputError("Each run is a path or what read() returned. Lists need answers=.")
    paths = [input_paths(run)[0] if isinstance(run, Dataset) else run for run in given]
    gold = reading.pop("gold", None)
    if gold == "-" or paths == ["-", "-"]:
        raise InputError("Standard input can stand for one of the runs only. Name the other files.")
    options = ReadOptions(**reading).for_each(2)
    stored = [
        stored_scores(path, run._options if isinstance(run, Dataset) else own)
        for path, run, own in zip(paths, given, options, strict=True)
    ]
    names = file_names(paths)
    if names[0] == names[1]:
        names = ["old", "new"]
    runs = []
    for name, run, own, scores in zip(names, given, options, stored, strict=True):
        if not isinstance(run, Dataset):
            # Beside a prediction file, the options that describe it are not for a per-example file.
            arguments = {} if scores and not all(stored) else {"gold": gold, **vars(own)}
            if scores:
                arguments["samples"] = scores.has_samples
            run = read(run, **arguments)
        if run.datasets:
            raise InputError("Runs are compared on one data set. Write its name for {dataset}.")
        has_gold_file = run._options.gold is not None
        runs.append(ComparedRun(name, run, stored=scores, has_other_golds=has_gold_file))
    return runs
