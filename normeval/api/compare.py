"""Two runs compared."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from normeval.api.outcomes import Outcome
from normeval.api.read import Dataset, Given, read
from normeval.api.runs import Phrases, Policies, listed_policies, phrases, plan_run
from normeval.auditing.fit import FitCollector
from normeval.base.errors import InputError, Notice
from normeval.policy.catalogue import DEFAULT_LENIENT, shipped_policies
from normeval.policy.loader import PolicyLike, load_policy, load_shipped
from normeval.policy.model import Policy
from normeval.readers import ReadOptions, file_names
from normeval.readers.stored_scores import StoredScores, stored_scores
from normeval.report.blocks import Block
from normeval.report.render.markup import to_markdown
from normeval.report.views.comparison import change_blocks, change_data
from normeval.report.views.score_data import envelope
from normeval.scoring.results.changes import (
    Change,
    KeptTable,
    TableCollector,
    change_between,
    drops,
)
from normeval.scoring.results.collector import ResultsCollector
from normeval.scoring.results.warnings import result_warnings
from normeval.scoring.run import Progress, Run, Task
from normeval.scoring.scorer import Scorer


class _Input(NamedTuple):
    """The old or the new run. A per-example file has `stored` scores."""

    name: str
    given: Given
    stored: StoredScores | None = None

    @property
    def dataset(self) -> Dataset | None:
        predictions = self.given.predictions
        return predictions if isinstance(predictions, Dataset) else None


class Comparison(Outcome[Change]):
    """A `Change` for each policy. Index it by policy, or by (new system, policy)."""

    def __init__(
        self, results: Sequence[Change], warnings: Sequence[Notice], notes: Sequence[str]
    ) -> None:
        super().__init__(results, warnings)
        self.notes = tuple(notes)

    def drops(self, limits: Mapping[str, float]) -> list[str]:
        """A sentence for each fall past its limit in points, such as {"f1": 1}. Empty if none."""
        return drops(self.results, limits)

    def to_dict(self) -> dict[str, Any]:
        return envelope(list(map(change_data, self.results)), self.warnings)

    def _more_formats(self) -> dict[str, Callable[[], str]]:
        return {"markdown": lambda: to_markdown(self._blocks(wide=True))}

    def _blocks(self, wide: bool) -> Iterable[Block]:
        return change_blocks(self.results, wide)


def compare(
    old: object,
    new: object,
    policies: Policies = None,
    *,
    answers: object = None,
    metric: str | None = None,
    lenient: PolicyLike | None = None,
    no_answer: Phrases = (),
    jobs: int | None = 1,
    progress: Progress | None = None,
    **reading: Any,
) -> Comparison:
    """What changed from one run to another, with a paired test and the questions concerned.

    `old` and `new` are each a path or what `read` returned, or both are lists parallel to
    `answers`. `reading` holds options of `read` for the paths, such as `gold` and `samples`.
    The rest match `normeval compare`.
    """
    abstentions = phrases(no_answer)
    judge = None if lenient is None else load_policy(lenient)
    if judge and judge.select:
        raise InputError(f"'{judge.name}' selects by a column. Name one policy as the lenient one.")
    inputs = _files(old, new, reading) if answers is None else _lists(old, new, answers, reading)
    asked = None if policies is None else listed_policies(policies)
    stored = None if abstentions else _stored_policies(inputs, asked)
    notes = [note for own in inputs if own.dataset for note in own.dataset.notes]
    if stored:
        notes.append("The scores are those stored in the files.")
        runs = list(map(_stored_run, inputs, stored))
    else:
        if any(own.stored for own in inputs):
            notes.append("Both runs are scored anew; stored scores are not used.")
        chosen = _policies_named_in(inputs) if asked is None else asked
        runs = [
            plan_run(own.given, chosen, no_answer=abstentions, jobs=jobs, progress=progress)
            for own in inputs
        ]
    warnings: list[Notice] = []
    tables = [_tables(run.stage(number, 2), warnings) for number, run in enumerate(runs)]
    changes = []
    for before, after in _pairs(inputs, *tables):
        lenient_scorer = Scorer(judge or _lenient_for(after.scored.policy), abstentions)
        change, found = change_between(before, after, metric, lenient_scorer)
        changes.append(change)
        warnings += found
    return Comparison(changes, warnings, list(dict.fromkeys(notes)))


def _lists(old: object, new: object, answers: object, reading: dict[str, Any]) -> list[_Input]:
    if unused := reading.keys() - {"samples"}:
        raise InputError(f"{min(unused)} is an option for files, not for lists.")
    golds = list(answers) if isinstance(answers, Iterator) else answers
    return [
        _Input("old", Given(old, golds, **reading)),
        _Input("new", Given(new, golds, **reading)),
    ]


def _files(old: object, new: object, reading: dict[str, Any]) -> list[_Input]:
    given = [own for own in (old, new) if isinstance(own, str | os.PathLike | Dataset)]
    if len(given) < 2:
        raise InputError("Each run is a path or what read() returned. Lists need answers=.")
    paths = [own.paths[0] if isinstance(own, Dataset) else own for own in given]
    gold = reading.pop("gold", None)
    if gold == "-" or paths == ["-", "-"]:
        raise InputError("Standard input can stand for one of the runs only. Name the other files.")
    options = ReadOptions(**reading).for_each(2)
    stored = [
        stored_scores(path, own.options if isinstance(own, Dataset) else default)
        for path, own, default in zip(paths, given, options, strict=True)
    ]
    names = file_names(paths)
    if names[0] == names[1]:
        names = ["old", "new"]
    inputs = []
    for name, data, own, scores in zip(names, given, options, stored, strict=True):
        if not isinstance(data, Dataset):
            # Beside a prediction file, the options that describe it are not for a per-example file.
            arguments = {} if scores and not all(stored) else {"gold": gold, **vars(own)}
            if scores:
                arguments["samples"] = scores.has_samples
            data = read(data, **arguments)
        if data.datasets:
            raise InputError("Runs are compared on one data set. Write its name for {dataset}.")
        inputs.append(_Input(name, Given(data), scores))
    return inputs


def _stored_policies(
    inputs: Sequence[_Input], asked: list[PolicyLike] | None
) -> list[list[str]] | None:
    """For each run, the policies whose stored scores to compare. None if they will not do."""
    old, new = (own.stored for own in inputs)
    has_other_golds = any(own.dataset and own.dataset.options.gold is not None for own in inputs)
    if not (old and new) or has_other_golds:
        return None
    shared = [name for name in new.policies if name in old.policies]
    if asked is not None:
        names = [name for name in asked if isinstance(name, str) and name in shared]
        return [names, names] if names == asked else None
    if shared:
        return [shared, shared]
    if len(old.policies) == len(new.policies) == 1:
        return [old.policies, new.policies]
    raise InputError(f"{old.label} and {new.label} share no policy. Name one with -p.")


def _policies_named_in(inputs: Sequence[_Input]) -> list[Policy] | None:
    names = {name: own.stored for own in inputs if own.stored for name in own.stored.policies}
    for name, stored in names.items():
        if name not in shipped_policies():
            raise InputError(
                f"{stored.label} was scored under '{name}', which is not a shipped policy. "
                "Pass its file with -p, so that both runs are scored alike."
            )
    return list(map(load_shipped, names)) or None


def _stored_run(file: _Input, names: Sequence[str]) -> Run:
    """A run that loads its scores. Of a policy that is not shipped, only the name is known."""
    assert file.dataset and file.stored
    policies = tuple(
        load_shipped(name) if name in shipped_policies() else Policy(name=name) for name in names
    )
    tasks = []
    for source in file.dataset.sources[None]:
        stored = {policy.name: file.stored.scorer(source.name, policy) for policy in policies}
        tasks.append(Task(source, policies, stored=stored))
    return Run(tasks)


def _tables(run: Run, warnings: list[Notice]) -> dict[str, list[KeptTable]]:
    """By system, the row scores under each policy. The run's warnings are added to the list."""
    tables = TableCollector(run)
    if any(task.stored for task in run.tasks):
        warnings += run.collect(tables)
    else:
        results = ResultsCollector(run)
        warnings += run.collect(results, FitCollector(), tables)
        warnings += result_warnings(results.finish())
    return {task.source.name: own for task, own in tables.finish().items()}


def _pairs(
    inputs: Sequence[_Input], old: Mapping[str, list[KeptTable]], new: Mapping[str, list[KeptTable]]
) -> Iterator[tuple[KeptTable, KeptTable]]:
    """Where the files hold several systems, each is compared with its namesake."""
    several = len(old) > 1 or len(new) > 1
    if several and old.keys() != new.keys():
        raise InputError(
            f"The old run holds {', '.join(old)} and the new one {', '.join(new)}. Compare files "
            "with the same systems, or pick one from each with --rows, given twice."
        )
    for system, after in new.items():
        before = old[system] if several else next(iter(old.values()))
        labels = [f"{own.name}:{system}" if several else own.name for own in inputs]
        for first, second in zip(before, after, strict=True):
            yield replace(first, system=labels[0]), replace(second, system=labels[1])


def _lenient_for(policy: Policy) -> Policy:
    """A policy that compares lists, or has a verdict, knows its answers better than another."""
    compares_lists = any(metric.reads_parts for metric in policy.metrics)
    if not policy.select and (policy.has_verdict or compares_lists):
        return policy
    return load_shipped(DEFAULT_LENIENT)
