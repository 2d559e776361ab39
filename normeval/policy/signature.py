"""The line that says how a score was made."""

import json
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from hashlib import sha256
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from normeval.base.components import Component
from normeval.base.errors import PolicyError, excerpt
from normeval.base.registry import UNPACKAGED, is_built_in
from normeval.metrics.registry import METRICS
from normeval.policy.functions import RunsFunction
from normeval.steps.base import Step
from normeval.steps.registry import STEPS
from normeval.version import __version__


class Settings(NamedTuple):
    """The settings of a run that can move a score."""

    no_answer: tuple[str, ...] = ()
    na_threshold: float | None = None


class Signature(NamedTuple):
    """The parts of a signature's text."""

    release: str
    policy: str
    digest: str
    is_users: bool
    settings: Settings
    # Of Unicode, libraries and plugins. Code that is in no package has its digest here.
    versions: Mapping[str, str]

    @classmethod
    def parse(cls, text: str) -> "Signature":
        fields = (part.strip().partition(":") for part in text.split("|"))
        parts = {key: value for key, _, value in fields}
        try:
            phrases = parts.pop("no-answer").split(",") if "no-answer" in parts else []
            threshold = float(parts.pop("na-threshold")) if "na-threshold" in parts else None
            settings = Settings(tuple(sorted(map(unquote, phrases))), threshold)
            names = parts.pop("normeval"), parts.pop("policy"), parts.pop("sha")
        except (KeyError, ValueError):
            raise PolicyError(
                f"{excerpt(text)} is no whole signature, such as "
                "normeval:0.4|policy:squad-official|sha:43cc7e3d|unicode:14.0."
            ) from None
        return cls(*names, parts.pop("source", "") == "user", settings, parts)

    def rule_differences(self, other: "Signature") -> list[str]:
        """What makes scores under the two incomparable: other rules, settings or code."""
        ours, theirs = (
            {
                "sha": own.digest,
                "no-answer": ",".join(own.settings.no_answer) or None,
                "na-threshold": own.settings.na_threshold,
                **{name: code for name, code in own.versions.items() if UNPACKAGED in code},
            }
            for own in (self, other)
        )
        return _differences(ours, theirs, ours | theirs)

    def version_differences(self, other: "Signature") -> list[str]:
        """Other versions of what both use, which seldom move a score."""
        shared = [name for name in self.versions if name in other.versions]
        return _differences(self.versions, other.versions, shared)


def _differences(
    ours: Mapping[str, object], theirs: Mapping[str, object], keys: Iterable[str]
) -> list[str]:
    pairs = {key: (ours.get(key), theirs.get(key)) for key in keys}
    return [
        f"{key} {'none' if one is None else one} against {'none' if other is None else other}"
        for key, (one, other) in pairs.items()
        if one != other
    ]


def is_signature(text: str) -> bool:
    return text.lstrip().startswith("normeval:")


def digest_of(behaviour: Mapping[str, Any]) -> str:
    """Defaults and empty sections are left out, so that a new option changes no digest."""
    canonical = json.dumps({key: part for key, part in behaviour.items() if part}, sort_keys=True)
    return sha256(canonical.encode()).hexdigest()[:8]


def signature_of(
    name: str, digest: str, components: Sequence[Component], of_verdicts: Iterable[str]
) -> str:
    """`of_verdicts` are the libraries that the policy's `accept` rules use."""
    libraries = {*of_verdicts, *(name for own in components for name in own.libraries)}
    functions = {own.function.digest for own in components if isinstance(own, RunsFunction)}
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
        *([f"function:{UNPACKAGED}{'+'.join(sorted(functions))}"] if functions else []),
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
