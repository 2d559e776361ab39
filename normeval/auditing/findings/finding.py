"""A finding, and findings in groups."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from normeval.auditing.findings.codes import CODES, SEVERITIES, Scope, Severity


@dataclass(frozen=True, slots=True)
class Finding:
    """Something doubtful about one row. `step` is None if no step has a part in it."""

    code: str
    id: str
    prediction: str | None
    gold: str
    step: str | None
    message: str
    question: str | None = None

    @property
    def scope(self) -> Scope:
        return CODES[self.code].scope

    @property
    def severity(self) -> Severity:
        return CODES[self.code].severity

    @property
    def cure(self) -> str:
        """The policy, step or option that would end it."""
        return CODES[self.code].cure


class Group(NamedTuple):
    """The findings of one code. A row may have several, one for each of its golds."""

    code: str
    findings: list[Finding]

    @property
    def rows(self) -> int:
        return len({finding.id for finding in self.findings})


def grouped(findings: Iterable[Finding]) -> list[Group]:
    """The gravest first, and otherwise in the order of the table of codes."""
    groups = {code: Group(code, []) for code in CODES}
    for finding in findings:
        groups[finding.code].findings.append(finding)
    filled = (group for group in groups.values() if group.findings)
    return sorted(filled, key=lambda group: gravity(group.code))


def gravity(code: str) -> int:
    """0 for errors, 1 for warnings and 2 for the rest."""
    return SEVERITIES.index(CODES[code].severity)
