"""Scoring whole data sets."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from typing import Any

from normeval.api.arguments import (
    Fields,
    Phrases,
    Policies,
    load_policies,
    needed_columns,
    phrases,
    policy_paths,
)
from normeval.api.reading import column_name, input_paths, sources_of
from normeval.api.reports import Report
from normeval.errors import InputError
from normeval.policy.catalogue import DEFAULT_BASELINE
from normeval.policy.loader import PolicyLike, load_policy
from normeval.readers import read_probabilities
from normeval.report.files import PathLike, output_file
from normeval.report.per_example import PerExampleWriter
from normeval.scoring.evaluator import Evaluator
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
    evaluator = Evaluator(
        load_policies(policies),
        None if baseline is None else load_policy(baseline),
        no_answer=phrases(no_answer),
        thresholds=_thresholds(na_probs, na_threshold),
        by=column_name(by, "by"),
        ci=ci,
    )
    columns = needed_columns(evaluator.fields, {"by": by}, fields, questions)
    sources = sources_of(predictions, answers, ids, columns, samples=samples)
    if evaluator.thresholds and len(sources) > 1:
        raise InputError("No-answer probabilities belong to one system. Score each on its own.")
    with ExitStack() as stack:
        observer = None
        if per_example is not None:
            inputs = input_paths(predictions) + policy_paths(
                *evaluator.policies, evaluator.baseline
            )
            if isinstance(na_probs, str | os.PathLike):
                inputs.append(na_probs)
            writer = PerExampleWriter(
                stack.enter_context(output_file(per_example, inputs)),
                evaluator.policies,
                evaluator.fields,
                as_csv=os.fspath(per_example).lower().endswith(".csv"),
                changed_only=changed_only,
            )
            observer = writer.observer(evaluator.policies)
        results, warnings = evaluator.run(sources, jobs, observer, progress)
        compared = {p.name for p in [*evaluator.policies, evaluator.baseline] if p}
        if changed_only and len(compared) == 1:
            warnings.append("--changed-only wrote no rows: one policy has nothing to differ from.")
        return Report(results, warnings, evaluator.by)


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
