"""The line that says how a score was made."""

import json
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache
from hashlib import sha256
from typing import Any
from urllib.parse import quote

from normeval.base.components import Component
from normeval.base.registry import is_built_in
from normeval.metrics.registry import METRICS
from normeval.steps.base import Step
from normeval.steps.registry import STEPS
from normeval.version import __version__


def digest_of(behaviour: Mapping[str, Any]) -> str:
    """Defaults and empty sections are left out, so that a new option changes no digest."""
    canonical = json.dumps({key: part for key, part in behaviour.items() if part}, sort_keys=True)
    return sha256(canonical.encode()).hexdigest()[:8]


def signature_of(name: str, digest: str, components: Sequence[Component]) -> str:
    libraries = {name for component in components for name in component.libraries}
    plugins = {
        (STEPS if isinstance(component, Step) else METRICS).plugin_version(type(component))
        for component in components
        if not is_built_in(type(component))
    }
    parts = [
        f"normeval:{_major_minor(__version__)}",
        f"policy:{name}",
        f"sha:{digest}",
        f"unicode:{_major_minor(unicodedata.unidata_version)}",
        *(f"{name}:{_installed_version(name)}" for name in sorted(libraries)),
        *sorted(plugins),
    ]
    return "|".join(parts)


def with_settings(
    signature: str, no_answer: Sequence[str] = (), na_threshold: float | None = None
) -> str:
    """A policy's signature, with those settings of a run that can move a score."""
    parts = [signature]
    if no_answer:
        phrases = (quote(phrase, safe=" /'", errors="replace") for phrase in sorted(set(no_answer)))
        parts.append(f"no-answer:{','.join(phrases)}")
    if na_threshold is not None:
        parts.append(f"na-threshold:{na_threshold!r}")
    return "|".join(parts)


def _major_minor(version: str) -> str:
    return ".".join(version.split(".")[:2])


@cache
def _installed_version(distribution: str) -> str:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return version(distribution)
    except PackageNotFoundError:  # A policy can be read without the extra that it needs to score.
        return "missing"
