"""The line that says how a score was made."""

import json
import unicodedata
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from normeval.registry import is_built_in
from normeval.steps.base import Step
from normeval.steps.registry import STEPS
from normeval.version import __version__

if TYPE_CHECKING:
    from normeval.policy.model import Policy


def digest_of(policy: "Policy") -> str:
    """Defaults and empty sections are left out, so that a new option changes no digest."""
    behaviour = {
        "extract": _describe(policy.extract),
        "steps": _describe(policy.steps),
        "scoring": policy.scoring.options(),
        "accept": policy.accept.behaviour(),
    }
    canonical = json.dumps({key: part for key, part in behaviour.items() if part}, sort_keys=True)
    return sha256(canonical.encode()).hexdigest()[:8]


def signature_of(
    policy: "Policy", no_answer: Sequence[str] = (), na_threshold: float | None = None
) -> str:
    steps = policy.extract + policy.steps
    libraries = {name for step in steps for name in step.libraries}
    plugins = {STEPS.plugin_version(type(step)) for step in steps if not is_built_in(type(step))}
    parts = [
        f"normeval:{_major_minor(__version__)}",
        f"policy:{policy.name}",
        f"sha:{policy.digest}",
        f"unicode:{_major_minor(unicodedata.unidata_version)}",
        *(f"{name}:{_installed_version(name)}" for name in sorted(libraries)),
        *sorted(plugins),
    ]
    if no_answer:
        phrases = (quote(phrase, safe=" /'", errors="replace") for phrase in sorted(set(no_answer)))
        parts.append(f"no-answer:{','.join(phrases)}")
    if na_threshold is not None:
        parts.append(f"na-threshold:{na_threshold!r}")
    return "|".join(parts)


def _describe(steps: Sequence[Step]) -> list[Any]:
    return [[step.name, step.revision, step.options()] for step in steps]


def _major_minor(version: str) -> str:
    return ".".join(version.split(".")[:2])


@cache
def _installed_version(distribution: str) -> str:
    from importlib.metadata import version

    return version(distribution)
