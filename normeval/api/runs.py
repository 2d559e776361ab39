"""From the arguments that the public functions share to a `Run`."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from normeval.api.read import Column, Dataset, Given, column_name, sources_of
from normeval.base.errors import InputError, PolicyError
from normeval.policy.catalogue import DEFAULT_POLICY
from normeval.policy.loader import OFFICIAL, PolicyLike, load_policy, load_shipped
from normeval.policy.model import Policy
from normeval.policy.signature import Settings
from normeval.readers import fitted, optional_fields
from normeval.report.system_names import short_names
from normeval.scoring.run import Progress, Run, Task, needed_fields
from normeval.scoring.stored_metrics import stored_metrics
from normeval.scoring.thresholds import Thresholds

Policies = PolicyLike | Iterable[PolicyLike] | None
Phrases = str | Iterable[str] | None
Names = str | Iterable[str] | None
Fields = Mapping[str, Iterable[object]] | None


def plan_run(
    given: Given,
    policies: Policies,
    *,
    baseline: PolicyLike | None = None,
    no_answer: Phrases = (),
    thresholds: Thresholds | None = None,
    by: Column = None,
    cluster: Column = None,
    columns: Names = (),
    optional: Sequence[str] = (),
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> Run:
    """A task for each data set and system. `official` stands for each one's own policy.

    `optional` names further columns, which are read where a file has them.
    """
    below = None if baseline is None else load_policy(baseline)
    by_name, cluster_name = column_name(by, "by"), column_name(cluster, "cluster")
    asked = [None if is_official(own) else load_policy(own) for own in listed_policies(policies)]
    chosen_settings = Settings(phrases(no_answer), thresholds.threshold if thresholds else None)
    abstentions = settings_for([*filter(None, asked)], chosen_settings).no_answer
    official = _official_policies(given.predictions) if None in asked else {}
    everything = [*asked, below, *(own for chosen in official.values() for own in chosen)]
    apart = _named_apart(list(filter(None, everything)))
    named = {apart[id(policy)].name for policy in asked if policy}
    our_metrics = {name for policy in apart.values() for name in policy.columns}
    stored = stored_metrics(listed_names(columns), our_metrics)
    if stored and given.has_several_prediction_fields:
        raise InputError(
            "--column cannot tell which of several prediction fields it grades. "
            "Give each system a file or frame of its own."
        )
    grouping = {by_name: by, cluster_name: cluster}

    tasks = []
    for dataset in given.datasets:
        fields = needed_fields(grouping, [*asked, below, *official.get(dataset, ())])
        fields += [metric.field for metric in stored]
        needed = {name: grouping.get(name, name) for name in fields}
        wanted = [*optional, *optional_fields([*asked, *official.get(dataset, ())])]
        for number, source in enumerate(sources_of(given, needed, dataset, wanted)):
            own = official[dataset][number] if official else None
            chosen = {apart[id(p or own)].name: apart[id(p or own)] for p in asked}
            asked_as: dict[str, tuple[str, ...]] = {name: (name,) for name in named}
            if own:
                asked_as[own.name] = (*asked_as.get(own.name, ()), OFFICIAL)
            scored_under = tuple(chosen.values())
            rows = fitted(source, scored_under)
            tasks.append(Task(rows, scored_under, dataset, asked_as, run_of=source.run_of))
    inputs = [*given.paths, *(path for policy in apart.values() for path in policy.files)]
    below = below and apart[id(below)]
    systems = [task.run_of or task.source.name for task in tasks]
    return Run(
        tasks,
        below,
        abstentions,
        thresholds,
        by_name,
        jobs,
        progress,
        inputs,
        cluster=cluster_name,
        stored_metrics=stored,
        titles={} if given.has_names else short_names(systems),
    )


def settings_for(policies: Sequence[Policy], given: Settings) -> Settings:
    """The settings of a run: those of the signatures among its policies, or else those given."""
    pinned = [policy for policy in policies if policy.settings != Settings()]
    no_answer = given.no_answer or (pinned[0].settings.no_answer if pinned else ())
    for policy in pinned:
        phrases, threshold = policy.settings
        if threshold is not None and given.na_threshold is None:
            raise InputError(
                f"The signature of {policy.name} has na-threshold:{threshold}. It needs "
                "`normeval score` with the run's --na-probs FILE."
            )
        if set(phrases) != set(no_answer) or threshold != given.na_threshold:
            raise InputError(
                f"The signature of {policy.name} has other settings than the rest of this run. "
                "Leave out --no-answer and --na-threshold, and score each signature on its own."
            )
    return Settings(no_answer, given.na_threshold)


def is_official(policy: object) -> bool:
    """A user's file of that name keeps its meaning."""
    return policy == OFFICIAL and not Path(OFFICIAL).is_file()


def listed_policies(policies: Policies) -> list[PolicyLike]:
    if policies is None:
        return [DEFAULT_POLICY]
    if isinstance(policies, Policy | str | os.PathLike | Mapping) or callable(policies):
        return [policies]
    if listed := list(policies):
        return listed
    raise InputError("The list of policies is empty. Name one, or leave it out.")


def listed_names(names: Names) -> list[str]:
    listed = [names] if isinstance(names, str) else list(names or ())
    if not all(isinstance(name, str) for name in listed):
        raise InputError("`metrics` and `columns` take names. A list's values go under `fields`.")
    return listed


def phrases(no_answer: Phrases) -> tuple[str, ...]:
    if no_answer is None:
        return ()
    given = (no_answer,) if isinstance(no_answer, str) else tuple(no_answer)
    if not all(isinstance(phrase, str) for phrase in given):
        raise InputError("Each no-answer phrase must be text, such as 'unanswerable'.")
    return given


def _official_policies(predictions: object) -> dict[str | None, list[Policy]]:
    """By data set, that of each source."""
    if not isinstance(predictions, Dataset):
        raise InputError(
            f"'{OFFICIAL}' goes by a file's layout and name. For lists, name a policy."
        )
    return {
        dataset: [load_shipped(source.official_policy()) for source in sources]
        for dataset, sources in predictions.sources.items()
    }


def _named_apart(policies: Sequence[Policy]) -> dict[int, Policy]:
    """By the `id` of each policy, the one to use: a user's is retitled beside its namesake."""
    shipped = {policy.name for policy in policies if not policy.shared_name}
    apart, digests = {}, dict[str, str]()
    for policy in policies:
        clashes = policy.shared_name and policy.name in shipped
        own = apart[id(policy)] = policy.replace(name=policy.title) if clashes else policy
        has_namesake = any(p.name == own.name and p.digest != own.digest for p in policies)
        if own.function and has_namesake:  # As with old.py:normalize and new.py:normalize.
            name = own.function.reference or f"{own.name} ({own.digest})"
            own = apart[id(policy)] = own.replace(name=name)
        if digests.setdefault(own.name, own.digest) != own.digest:
            raise PolicyError(f"Two different policies are named '{own.name}'. Rename one.")
    return apart
