"""Arguments that several public functions take in more than one form."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from normeval.base.errors import InputError, excerpt
from normeval.base.input_files import PathLike
from normeval.policy.catalogue import DEFAULT_POLICY
from normeval.policy.loader import PolicyLike, load_policy
from normeval.policy.model import Policy

Policies = PolicyLike | Iterable[PolicyLike] | None
Phrases = str | Iterable[str] | None
# A column's name in a file, or its values for data in memory.
Column = str | Iterable[Any] | None
Fields = Mapping[str, Iterable[Any]] | None


def listed_policies(policies: Policies) -> list[PolicyLike]:
    if policies is None:
        return [DEFAULT_POLICY]
    if isinstance(policies, Policy | str | os.PathLike | Mapping):
        return [policies]
    return list(policies)


def load_policies(policies: Policies) -> list[Policy]:
    return list(map(load_policy, listed_policies(policies)))


def policy_paths(*policies: Policy | None) -> list[PathLike]:
    """The files behind these policies, which an output must not overwrite."""
    return [path for policy in policies if policy for path in policy.files]


def phrases(no_answer: Phrases) -> tuple[str, ...]:
    given = (
        (no_answer,)
        if isinstance(no_answer, str)
        else tuple(() if no_answer is None else no_answer)
    )
    if not all(isinstance(phrase, str) for phrase in given):
        raise InputError("Each no-answer phrase must be text, such as 'unanswerable'.")
    return given


def question_text(question: object) -> str | None:
    if question is None or isinstance(question, str):
        return question
    raise InputError(f"The question must be text, not {excerpt(question)}.")


def given_columns(by: Column, questions: Column, fields: Fields) -> dict[str, Column]:
    """The columns that a caller passed, each under the name that the run knows it by."""
    named = {"question": questions, "by": by}
    return {**(fields or {}), **{name: own for name, own in named.items() if own is not None}}
