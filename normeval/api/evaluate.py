"""Scoring whole data sets."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from operator import add
from typing import Any

from normeval.api.outcomes import Outcome, announced
from normeval.api.read import Column, Given
from normeval.api.runs import (
    Fields,
    Names,
    Phrases,
    Policies,
    is_official,
    listed_names,
    listed_policies,
    plan_run,
)
from normeval.auditing.fit import FitCollector
from normeval.base.errors import InputError, Notice
from normeval.base.input_files import PathLike
from normeval.base.output_files import to_json
from normeval.policy.catalogue import DEFAULT_BASELINE
from normeval.policy.loader import PolicyLike, load_policy
from normeval.policy.model import Policy
from normeval.readers import read_probabilities
from normeval.report.blocks import Block, with_decimals
from normeval.report.frames import to_frame
from normeval.report.per_example import RowKeeper, RowScores, per_example_writers
from normeval.report.render.markup import to_latex, to_markdown
from normeval.report.views.score_data import report_data, squad_data
from normeval.report.views.score_records import FlatRecords
from normeval.report.views.scores import score_blocks
from normeval.report.views.study import study_blocks
from normeval.scoring.results.collector import ResultsCollector
from normeval.scoring.results.gates import chosen_metrics, shortfalls
from normeval.scoring.results.result import Result
from normeval.scoring.results.standings import standings_of
from normeval.scoring.results.warnings import FROM_RESULTS, result_warnings
from normeval.scoring.run import Progress
from normeval.scoring.thresholds import DEFAULT_THRESHOLD, Thresholds

_MOST_DECIMALS = 10


class Report(Outcome[Result]):
    """A `Result` for each system and policy, in the order asked for.

    Index it by policy, or by (system, policy). Reports of shards add with `+` or `sum`.
    """

    def __init__(
        self,
        results: Sequence[Result],
        warnings: Sequence[Notice],
        by: str | None = None,
        decimals: int | None = None,
        rows: RowScores | None = None,
    ) -> None:
        super().__init__(results, [*warnings, *result_warnings(results)])
        self.by, self._decimals = by, decimals
        # With `keep_rows`, the records of the per-example file.
        self.rows = rows
        self.standings = standings_of(results)

    @property
    def averages(self) -> tuple[Result, ...]:
        """With several data sets: the mean over them, for each system that has all and policy."""
        return tuple(self.standings[None].results) if self.results[0].dataset else ()

    def __add__(self, other: "Report") -> "Report":
        """Shards of one system may have any names; with several systems, the names must agree."""
        if not isinstance(other, Report):
            return NotImplemented
        if _shape(self) != _shape(other):
            raise InputError(
                "Reports add only if their systems, data sets, policies and `by` column agree, "
                f"in order. These have {_shape(self)} and {_shape(other)}."
            )
        results = list(map(add, self.results, other.results))
        kept = [own for own in self.warnings + other.warnings if own.code not in FROM_RESULTS]
        rows = (
            None if self.rows is None or other.rows is None else RowScores(self.rows + other.rows)
        )
        return Report(results, kept, self.by, self._decimals, rows)

    def __radd__(self, other: int) -> "Report":
        return self if other == 0 else NotImplemented

    def shortfalls(self, minimums: Mapping[str, float]) -> list[str]:
        """A sentence for each result under a minimum, such as {"f1": 80}. Empty if all pass."""
        return shortfalls(self.results, minimums)

    def to_dict(self) -> dict[str, Any]:
        return report_data(self.results, self.warnings, self.standings, self.by)

    def to_frame(self, library: str | None = None) -> Any:
        """A row for each result, with the columns of the CSV format.

        `library` is "pandas", "polars" or "pyarrow"; by default, the first that is installed.
        """
        return to_frame(FlatRecords(self.results, self.to_dict()).of_results(), library)

    def _more_formats(self) -> dict[str, Callable[[], str]]:
        return {
            "csv": lambda: FlatRecords(self.results, self.to_dict()).to_csv(self._decimals),
            "markdown": lambda: to_markdown(self._blocks(wide=True)),
            "latex": lambda: to_latex(self._blocks(wide=True)),
            "squad": lambda: to_json(squad_data(self.results)),
        }

    def _blocks(self, wide: bool) -> Iterable[Block]:
        if self.results[0].dataset:
            blocks = study_blocks(self.results, self.standings, self.by, with_tests=not wide)
        else:
            blocks = score_blocks(self.standings[None], self.by, with_tests=not wide)
        return blocks if self._decimals is None else with_decimals(blocks, self._decimals)


def _shape(report: Report) -> tuple[list[str], str | None]:
    results = report.results
    several = len({result.system for result in results}) > 1
    labels = (own.label if several else own.label.removeprefix(own.system) for own in results)
    return [label.strip() for label in labels], report.by


def evaluate(
    predictions: object,
    answers: object = None,
    policies: Policies = None,
    *,
    ids: Iterable[object] | None = None,
    questions: Iterable[str | None] | None = None,
    fields: Fields = None,
    baseline: PolicyLike | None = DEFAULT_BASELINE,
    no_answer: Phrases = (),
    na_probs: PathLike | Mapping[str, float] | None = None,
    na_threshold: float | None = None,
    by: Column = None,
    ci: bool = False,
    cluster: Column = None,
    metrics: Names = (),
    decimals: int | None = None,
    columns: Names = (),
    samples: bool = False,
    per_example: PathLike | None = None,
    changed_only: bool = False,
    keep_rows: bool = False,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> Report:
    """Score predictions under one or several policies, in percent.

    `predictions` and `answers` are parallel iterables, or `predictions` is a data frame or what
    `read` returned. Lists may come with `questions`, and with `fields`: the values of `columns`,
    and of any column by which a policy selects. `by` and `cluster` name a column, or give a value
    for each row. `keep_rows` fills `report.rows`. `jobs=None` uses every core on large inputs,
    and `progress` is called with the share done. The rest match `normeval score`.
    """
    if changed_only and per_example is None and not keep_rows:
        raise InputError("--changed-only filters the per-example file. Add --per-example FILE.")
    if decimals is not None and not (type(decimals) is int and 0 <= decimals <= _MOST_DECIMALS):
        raise InputError(f"--decimals is a number from 0 to {_MOST_DECIMALS}, not {decimals!r}.")
    asked = [own if is_official(own) else load_policy(own) for own in listed_policies(policies)]
    pinned = (own.settings.na_threshold for own in asked if isinstance(own, Policy))
    if na_threshold is None and na_probs is not None:
        na_threshold = next((own for own in pinned if own is not None), None)
    thresholds = _thresholds(na_probs, na_threshold)
    run = plan_run(
        Given(predictions, answers, ids, questions, fields, samples),
        asked,
        baseline=baseline,
        no_answer=no_answer,
        thresholds=thresholds,
        by=by,
        cluster=cluster,
        columns=columns,
        jobs=jobs,
        progress=progress,
    )
    if thresholds:
        if len(run.tasks) > 1:
            raise InputError("No-answer probabilities belong to one system. Score each on its own.")
        files = [na_probs] if isinstance(na_probs, str | os.PathLike) else []
        run = replace(run, inputs=[*run.inputs, *files])
    stored = [metric.name for metric in run.stored_metrics]
    results = ResultsCollector(run, ci, chosen_metrics(listed_names(metrics), run.policies, stored))
    keepers = [RowKeeper(run, changed_only)] if keep_rows else []
    with per_example_writers(run, per_example, changed_only=changed_only) as writers:
        warnings = run.collect(results, FitCollector(), *writers, *keepers)
        rows = keepers[0].finish() if keepers else None
        report = Report(results.finish_by_system(), warnings, run.by, decimals, rows)
    return announced(report)


def _thresholds(
    probabilities: PathLike | Mapping[str, float] | None, threshold: float | None
) -> Thresholds | None:
    if probabilities is None:
        if threshold is not None:
            raise InputError("--na-threshold needs probabilities. Add --na-probs FILE.")
        return None
    if isinstance(probabilities, str | os.PathLike):
        probabilities = read_probabilities(probabilities)
    elif not hasattr(probabilities, "items"):
        raise InputError("na_probs is a path, or a mapping from id to probability.")
    return Thresholds(probabilities, DEFAULT_THRESHOLD if threshold is None else threshold)
