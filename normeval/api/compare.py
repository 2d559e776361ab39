"""Two runs compared."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from normeval.api.compared_runs import ComparedRun, runs_in_files, runs_in_lists
from normeval.api.outcomes import Outcome, announced
from normeval.api.read import sources_of
from normeval.api.runs import Phrases, Policies, is_official, listed_policies, phrases, plan_run
from normeval.api.stored_runs import (
    abstentions_in,
    can_be_checked_by_scoring,
    check_alike,
    check_golds,
    check_rules,
    check_scores,
    policies_to_score_under,
    policy_of,
)
from normeval.auditing.fit import FitCollector
from normeval.base.errors import InputError, Notice
from normeval.policy.catalogue import DEFAULT_LENIENT
from normeval.policy.loader import PolicyLike, load_policy, load_shipped
from normeval.policy.model import Policy
from normeval.readers.stored_scores import StoredScores
from normeval.report.blocks import Block
from normeval.report.render.markup import to_markdown
from normeval.report.views.comparison import change_blocks, change_data
from normeval.report.views.score_data import envelope
from normeval.scoring.results.changes import Change, Pairing, average_change, change_in, drops
from normeval.scoring.results.collector import ResultsCollector
from normeval.scoring.results.tables import KeptTable, TableCollector
from normeval.scoring.results.warnings import result_warnings
from normeval.scoring.run import Progress, Run, Task
from normeval.scoring.scorer import Scorer

# By data set and system: the row scores under each policy.
_Tables = dict[str | None, dict[str, list[KeptTable]]]


class Comparison(Outcome[Change]):
    """A `Change` for each policy. Index it by policy, or by (new system, policy).

    In a study there is one for each data set, and `averages` has their means.
    """

    def __init__(
        self,
        results: Sequence[Change],
        averages: Sequence[Change],
        warnings: Sequence[Notice],
        notes: Sequence[str],
    ) -> None:
        super().__init__(results, warnings)
        self.averages, self.notes = tuple(averages), tuple(dict.fromkeys(notes))

    def drops(self, limits: Mapping[str, float]) -> list[str]:
        """A sentence for each fall past its limit in points, such as {"f1": 1}. Empty if none."""
        return drops(self.averages + self.results, limits)

    def to_dict(self) -> dict[str, Any]:
        data = envelope(list(map(change_data, self.results)), self.warnings)
        return data | ({"averages": list(map(change_data, self.averages))} if self.averages else {})

    def _more_formats(self) -> dict[str, Callable[[], str]]:
        return {"markdown": lambda: to_markdown(self._blocks(wide=True))}

    def _blocks(self, wide: bool) -> Iterable[Block]:
        return change_blocks(self.averages + self.results, wide)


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
    if answers is None:
        inputs = runs_in_files(old, new, reading)
    else:
        inputs = runs_in_lists(old, new, answers, reading)
    asked = None if policies is None else listed_policies(policies)
    notes = [note for own in inputs if own.dataset for note in own.dataset.notes]
    files = [own.stored for own in inputs if own.stored]
    is_as_stored = not (abstentions or any(own.has_other_golds for own in inputs))
    warnings: list[Notice] = []
    if is_as_stored and (runs := _stored_runs(inputs, asked, warnings)):
        notes.append("The scores are those stored in the files.")
    else:
        if files:
            notes.append("Both runs are scored anew; stored scores are not used.")
        runs = _scoring_runs(inputs, asked, abstentions or abstentions_in(files))
    tables = []
    for number, (own, run) in enumerate(zip(inputs, runs, strict=True)):
        stage = replace(run, jobs=jobs, progress=progress).stage(number, 2)
        tables.append(_tables(own, stage, warnings, must_agree=is_as_stored))
    pairings = [Pairing(before, after) for before, after in _pairs(inputs, *tables)]
    changes = []
    for pairing in pairings:
        policy = judge or _lenient_for(pairing.new.scored.policy)
        said = abstentions or (abstentions_in(files[-1:]) if files else runs[1].no_answer)
        changes.append(change_in(pairing, metric, Scorer(policy, said)))
        warnings += pairing.new_questions.warnings()
    return announced(Comparison(changes, list(_averages(pairings, changes)), warnings, notes))


def _stored_runs(
    inputs: Sequence[ComparedRun], asked: list[PolicyLike] | None, warnings: list[Notice]
) -> list[Run]:
    """Runs that load their scores, or none if the stored ones will not do."""
    old, new = (own.stored for own in inputs)
    if not (old and new) or can_be_checked_by_scoring(old, new):
        return []
    chosen = {name: _stored_policies(old, new, name, asked) for name in inputs[1].given.datasets}
    if not all(chosen.values()):
        return []
    shared = (before for pairs in chosen.values() for before, after in pairs if before == after)
    for name in dict.fromkeys(shared):
        warnings += check_alike(old, new, name)
    runs = []
    for side, (file, own) in enumerate(zip((old, new), inputs, strict=True)):
        tasks = []
        for dataset, pairs in chosen.items():
            # Of a policy that is not shipped, only the name is known.
            policies = tuple(
                policy_of(file, pair[side]) or Policy(name=pair[side]) for pair in pairs
            )
            for source in sources_of(own.given, dataset=dataset):
                stored = {p.name: file.scorer(dataset, source.name, p) for p in policies}
                tasks.append(Task(source, policies, dataset, stored=stored))
        runs.append(Run(tasks))
    return runs


def _stored_policies(
    old: StoredScores, new: StoredScores, dataset: str | None, asked: list[PolicyLike] | None
) -> list[tuple[str, str]]:
    """The names of the old and new scores to compare. Empty if the files lack what was asked."""
    before, after = old.policies(dataset), new.policies(dataset)
    shared = [name for name in after if name in before]
    if asked is not None:
        names = [name for name in asked if isinstance(name, str) and name in shared]
        return [(name, name) for name in names] if names == asked else []
    if shared:
        return [(name, name) for name in shared]
    if len(before) == len(after) == 1:
        return [(before[0], after[0])]
    raise InputError(f"{old.label} and {new.label} share no policy. Name one with -p.")


def _scoring_runs(
    inputs: Sequence[ComparedRun], asked: list[PolicyLike] | None, abstentions: tuple[str, ...]
) -> list[Run]:
    """Unless policies were `asked` for, each data set takes those that the stored files name."""
    files = [own.stored for own in inputs if own.stored]
    if files and asked is None:
        policies = policies_to_score_under(files)
        names = {
            dataset: {name for file in files for name in file.policies(dataset)}
            for dataset in inputs[1].given.datasets
        }
        runs = [_run_under(own, policies, names, abstentions) for own in inputs]
    elif files and any(map(is_official, asked or ())):
        runs = _official_runs(inputs, asked, abstentions)
    else:
        runs = [plan_run(own.given, asked, no_answer=abstentions) for own in inputs]
    for file in files:
        check_rules(file, runs[0].policies)
    return runs


def _official_runs(
    inputs: Sequence[ComparedRun], asked: list[PolicyLike] | None, abstentions: tuple[str, ...]
) -> list[Run]:
    """A per-example file tells no benchmark, so it takes the policies of the other run."""
    telling = next((own for own in inputs if not own.stored), None)
    if not telling:
        raise InputError(
            "Per-example files do not say which policy is official. "
            "Leave out -p to compare them under those that they hold."
        )
    run = plan_run(telling.given, asked, no_answer=abstentions)
    names = {task.dataset: {policy.name for policy in task.policies} for task in run.tasks}
    return [
        run if own is telling else _run_under(own, run.policies, names, abstentions)
        for own in inputs
    ]


def _run_under(
    given: ComparedRun,
    policies: Sequence[Policy],
    names: Mapping[str | None, set[str]],
    abstentions: tuple[str, ...],
) -> Run:
    """Each data set is scored under those of the policies that `names` has for it."""
    run = plan_run(given.given, policies, no_answer=abstentions)
    tasks = [
        replace(task, policies=tuple(p for p in task.policies if p.name in names[task.dataset]))
        for task in run.tasks
    ]
    return replace(run, tasks=tasks)


def _tables(given: ComparedRun, run: Run, warnings: list[Notice], must_agree: bool) -> _Tables:
    """The run's row scores. Its warnings are added to the list."""
    collector = TableCollector(run)
    if any(task.stored for task in run.tasks):
        warnings += run.collect(collector)
    else:
        results = ResultsCollector(run)
        warnings += run.collect(results, FitCollector(), collector)
        warnings += result_warnings(results.finish())
    tables: _Tables = defaultdict(dict)
    for task, own in collector.finish().items():
        kept = [_as_stored_in(given.stored, table, must_agree) for table in own]
        tables[task.dataset][task.source.name] = kept
    return tables


def _as_stored_in(file: StoredScores | None, table: KeptTable, must_agree: bool) -> KeptTable:
    if not file:
        return table
    if table.is_stored:
        table = replace(table, signature=file.signatures.get(table.scored.policy.name))
    else:
        if must_agree:
            check_scores(file, table)
        check_golds(file, table)
    return replace(table, may_be_numbered=not file.signatures)


def _pairs(
    inputs: Sequence[ComparedRun], old: _Tables, new: _Tables
) -> Iterator[tuple[KeptTable, KeptTable]]:
    """Where the files hold several systems, each is compared with its namesake."""
    several = any(len(systems) > 1 for systems in (*old.values(), *new.values()))
    for dataset, systems in new.items():
        if several and old[dataset].keys() != systems.keys():
            raise InputError(
                f"The old run holds {', '.join(old[dataset])} and the new one "
                f"{', '.join(systems)}. Compare files with the same systems, or pick one from "
                "each with --rows, given twice."
            )
        for system, after in systems.items():
            before = old[dataset][system] if several else next(iter(old[dataset].values()))
            labels = [f"{own.name}:{system}" if several else own.name for own in inputs]
            for first, second in zip(before, after, strict=True):
                yield replace(first, system=labels[0]), replace(second, system=labels[1])


def _averages(pairings: Sequence[Pairing], changes: Sequence[Change]) -> Iterator[Change]:
    """For each system: under each policy that all data sets have, and under each one's own."""
    datasets = list(dict.fromkeys(change.dataset for change in changes))
    counts = Counter((change.system, change.policy) for change in changes)
    groups: dict[tuple[str, str | None], list[int]] = defaultdict(list)
    for number, change in enumerate(changes):
        is_common = counts[change.system, change.policy] == len(datasets)
        groups[change.system, change.policy if is_common else None].append(number)
    for numbers in groups.values():
        if len(datasets) > 1 and [changes[n].dataset for n in numbers] == datasets:
            yield average_change([pairings[n] for n in numbers], [changes[n] for n in numbers])


def _lenient_for(policy: Policy) -> Policy:
    """A policy that compares lists, or has a verdict, knows its answers better than another."""
    compares_lists = any(metric.reads_parts for metric in policy.metrics)
    if not policy.select and (policy.has_verdict or compares_lists):
        return policy
    return load_shipped(DEFAULT_LENIENT)
