"""Arguments that several public functions take in more than one form."""

import os
from collections.abc import Iterable, Mapping

from normeval.errors import InputError
from normeval.policy.loader import PolicyLike, load_policy
from normeval.policy.model import Policy
from normeval.report.files import PathLike

Policies = PolicyLike | Iterable[PolicyLike] | None
Phrases = str | Iterable[str] | None


def load_policies(policies: Policies) -> list[Policy]:
    if policies is None:
        return [load_policy()]
    if isinstance(policies, Policy | str | os.PathLike | Mapping):
        return [load_policy(policies)]
    return list(map(load_policy, policies))


def policy_paths(*policies: Policy | None) -> list[PathLike]:
    """The files behind these policies, which an output must not overwrite."""
    return [path for policy in policies if policy for path in policy._files]


def phrases(no_answer: Phrases) -> tuple[str, ...]:
    given = (
        (no_answer,)
        if isinstance(no_answer, str)
        else tuple(() if no_answer is None else no_answer)
    )
    if not all(isinstance(phrase, str) for phrase in given):
        raise InputError("Each no-answer phrase must be text, such as 'unanswerable'.")
    return given
