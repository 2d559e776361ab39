"""Arguments that several public functions take in more than one form."""

import os
from collections.abc import Iterable, Mapping

from normeval.errors import InputError
from normeval.policy.catalogue import DEFAULT_POLICY
from normeval.policy.loader import PolicyLike, load_policy
from normeval.policy.model import Policy

Policies = PolicyLike | Iterable[PolicyLike] | None
Phrases = str | Iterable[str]


def listed(policies: Policies) -> list[PolicyLike]:
    if policies is None:
        return [DEFAULT_POLICY]
    if isinstance(policies, Policy | str | os.PathLike | Mapping):
        return [policies]
    return list(policies)


def load_policies(policies: Policies) -> list[Policy]:
    return list(map(load_policy, listed(policies)))


def policy_paths(*policies: PolicyLike | None) -> list[str | os.PathLike[str]]:
    """The files behind these policies, which an output must not overwrite."""
    return [path for policy in policies if policy for path in load_policy(policy)._files]


def phrases(no_answer: Phrases) -> tuple[str, ...]:
    given = (no_answer,) if isinstance(no_answer, str) else tuple(no_answer)
    if not all(isinstance(phrase, str) for phrase in given):
        raise InputError("Each no-answer phrase must be text, such as 'unanswerable'.")
    return given
