"""Scoring whole data sets."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from functools import partial
from typing import Any

from normeval.api.arguments import (
    Fields,
    Phrases,
    Policies,
    given_columns,
    phrases,
    policy_paths,
)
from normeval.api.reading import column_name, input_paths
from normeval.api.reports import Report
from normeval.api.runs import Progress, Run, carry_out, plan
from normeval.base.errors import InputError
from normeval.base.input_files import PathLike
from normeval.base.output_files import output_file
from normeval.policy.catalogue import DEFAULT_BASELINE
from normeval.policy.loader import PolicyLike, load_policy
from normeval.scoring.evaluator import Evaluator
from normeval.scoring.results import Result
from normeval.scoring.thresholds import DEFAULT_THRESHOLD, Thresholds


def evaluate(
    predictions: Any,
    answers: Any = None,
    policies: Policies = None,
    *,
    ids: Iterable[Any] | None = None,
    questions: Iterable[str | None] | None = None,
    fields: Fields = None,
    baseline: PolicyLike | None = DEFAULT_BASELINE,
    no_answer: Phrases = (),
    na_probs: PathLike | Mapping[str, float] | None = None,
    na_threshold: float | None = None,
    by: str | Iterable[Any] | None = None,
    ci: bool = False,
    samples: bool = False,
    per_example: PathLike | None = None,
    changed_only: bool = False,
    jobs: int | None = 1,
    progress: Callable[[float], None] | None = None,
) -> Report:
    """Score predictions under one or several policies, in percent.

    `predictions` and `answers` are parallel iterables, or `predictions` is what `read` returned.
    Lists may come with `questions`, and with `fields`, the columns by which a policy selects.
    `by` names a column of a file, or gives a value for each row. `jobs=None` uses every core on
    large inputs, and `progress` is called with the share done. The rest match `normeval score`.
    """
    if changed_only and per_example is None:
        raise InputError("--changed-only filters the per-example file. Add --per-example FILE.")
    thresholds = _thresholds(na_probs, na_threshold)
    evaluator_for = partial(
        Evaluator,
        baseline=None if baseline is None else load_policy(baseline),
        no_answer=phrases(no_answer),
        thresholds=thresholds,
        by=column_name(by, "by"),
        ci=ci,
    )
    columns = given_columns(by, questions, fields)
    runs = plan(
        predictions, answers, policies, evaluator_for, ids=ids, columns=columns, samples=samples
    )
    if thresholds and sum(len(run.sources) for run in runs) > 1:
        raise InputError("No-answer probabilities belong to one system. Score each on its own.")
    evaluators = [run.evaluator for run in runs]
    used = [policy for evaluator in evaluators for policy in evaluator.policies]
    with ExitStack() as stack:
        writer = None
        if per_example is not None:
            from normeval.report.per_example import PerExampleWriter

            inputs = input_paths(predictions) + policy_paths(*used, evaluators[0].baseline)
            if isinstance(na_probs, str | os.PathLike):
                inputs.append(na_probs)
            file = stack.enter_context(output_file(per_example, inputs))
            writer = PerExampleWriter(file, per_example, evaluators, changed_only=changed_only)

        def work(run: Run, progress: Progress) -> tuple[list[Result], list[str]]:
            observer = writer.observer(run.evaluator, run.dataset) if writer else None
            return run.evaluator.run(run.sources, jobs, observer, progress)

        results, warnings = carry_out(runs, work, progress)
        if changed_only and len({p.name for p in [*used, evaluators[0].baseline] if p}) == 1:
            warnings.append("--changed-only wrote no rows: one policy has nothing to differ from.")
        return Report(results, warnings, evaluators[0].by)


def _thresholds(
    probabilities: PathLike | Mapping[str, float] | None, threshold: float | None
) -> Thresholds | None:
    if probabilities is None:
        if threshold is not None:
            raise InputError("--na-threshold needs probabilities. Add --na-probs FILE.")
        return None
    if isinstance(probabilities, str | os.PathLike):
        from normeval.readers import read_probabilities

        probabilities = read_probabilities(probabilities)
    elif not hasattr(probabilities, "items"):
        raise InputError("na_probs is a path, or a mapping from id to probability.")
    return Thresholds(probabilities, DEFAULT_THRESHOLD if threshold is None else threshold)
