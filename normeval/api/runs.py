"""A study as runs of the batch loop: one for each data set, and for each benchmark's policy."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from normeval.api.arguments import Column, Policies, listed_policies
from normeval.api.reading import Dataset, sources_of
from normeval.base.errors import InputError
from normeval.policy.loader import OFFICIAL, load_policy
from normeval.policy.model import Policy
from normeval.scoring.batch import Source
from normeval.scoring.cautions import result_warnings
from normeval.scoring.evaluator import Evaluator
from normeval.scoring.results import Result

Progress = Callable[[float], None] | None
R = TypeVar("R", bound=Result)


class Run(NamedTuple):
    dataset: str | None
    sources: list[Source]
    evaluator: Evaluator
    # The name of the policy that `official` stands for here.
    official: str | None
    # The names of the policies that were asked for by name.
    named: frozenset[str]


def is_official(policy: object) -> bool:
    """A user's file of that name keeps its meaning."""
    return policy == OFFICIAL and not Path(OFFICIAL).is_file()


def plan(
    predictions: Any,
    answers: Any,
    policies: Policies,
    evaluator_for: Callable[[list[Policy]], Evaluator],
    *,
    ids: Iterable[Any] | None,
    columns: Mapping[str, Column],
    samples: bool = False,
) -> list[Run]:
    """`columns` are those that the caller gave; any other that a policy needs is read by name."""
    asked = [None if is_official(p) else load_policy(p) for p in listed_policies(policies)]
    named = frozenset(name for policy in asked if policy for name in (policy.name, policy.title))
    runs = []
    for dataset, chosen in _official_policies(predictions, None in asked).items():
        evaluators = {
            name: evaluator_for([policy or load_policy(str(name)) for policy in asked])
            for name in chosen
        }
        for name, evaluator in evaluators.items():
            evaluator.doubts_fit = name is None
        needed = {name: name for evaluator in evaluators.values() for name in evaluator.fields}
        sources = sources_of(predictions, answers, ids, {**needed, **columns}, samples, dataset)
        for name, alike in groupby(zip(sources, chosen, strict=True), lambda pair: pair[1]):
            runs.append(
                Run(dataset, [source for source, _ in alike], evaluators[name], name, named)
            )
    return runs


def _official_policies(predictions: Any, wanted: bool) -> dict[str | None, list[str | None]]:
    """By data set, that of each source."""
    if isinstance(predictions, Dataset):
        return {
            dataset: [source.official_policy() if wanted else None for source in sources]
            for dataset, sources in predictions.parts.items()
        }
    if wanted:
        raise InputError(
            f"'{OFFICIAL}' goes by a file's layout and name. For lists, name a policy."
        )
    return {None: [None]}


def carry_out(
    runs: Sequence[Run],
    work: Callable[[Run, Progress], tuple[Sequence[R], Sequence[str]]],
    progress: Progress,
) -> tuple[list[R], list[str]]:
    """The results of `work` on every run, each marked with its data set, and the warnings."""
    results: list[R] = []
    warnings: list[str] = []
    for done, run in enumerate(runs):
        own, cautions = work(run, part_of_progress(progress, done, len(runs)))
        # Those that follow from the counts are made anew, over the whole study.
        counted = set(result_warnings(own))
        prefix = f"{run.dataset}: " if run.dataset else ""
        warnings += [prefix + text for text in cautions if text not in counted]
        results += [_marked(result, run) for result in own]
    return results, list(dict.fromkeys([*warnings, *result_warnings(results)]))


def part_of_progress(progress: Progress, done: int, parts: int) -> Callable[[float], None]:
    return lambda share: progress((done + share) / parts) if progress else None


def _marked(result: R, run: Run) -> R:
    baseline = result.baseline and replace(result.baseline, dataset=run.dataset)
    own = [result.policy] if result.policy in run.named else []
    asked = (*own, OFFICIAL) if result.policy == run.official else tuple(own)
    return replace(result, dataset=run.dataset, baseline=baseline, asked_as=asked)
