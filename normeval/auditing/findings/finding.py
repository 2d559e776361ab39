"""A finding, and findings in groups."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from normeval.auditing.findings.codes import CODES, SEVERITIES, Scope, Severity

# The positions in `SEVERITIES`.
ERROR, WARNING, INFO = range(3)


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
    # The credit in doubt: "exact_match", or "f1" if it is partial. None outside `credited`.
    metric: str | None = None
    # The shipped policies that were tried on the row, and ended the finding.
    cured_by: tuple[str, ...] = ()
    # The row's further columns, such as the one by which a policy selects.
    fields: Mapping[str, str | None] = field(default_factory=dict, compare=False, repr=False)

    @property
    def scope(self) -> Scope:
        return CODES[self.code].scope

    @property
    def severity(self) -> Severity:
        return CODES[self.code].severity

    @property
    def cure(self) -> str:
        """The policy, step or option that would end it."""
        return CODES[self.code].remedy.text(self.cured_by)


class Group(NamedTuple):
    """The findings of one code. A row may have several, one for each of its golds."""

    code: str
    findings: list[Finding]

    @property
    def rows(self) -> int:
        return len({finding.id for finding in self.findings})

    @property
    def cure(self) -> str:
        """The policies that end every finding, or else the one that clears the most rows."""
        remedy = CODES[self.code].remedy
        left = {
            name: len({finding.id for finding in self.findings if name not in finding.cured_by})
            for name in remedy.policies
        }
        names = [name for name, rows in left.items() if not rows]
        best = min(left, key=left.__getitem__, default=None)
        if best and 0 < left[best] < self.rows:
            names = [f"{best} (for {self.rows - left[best]:,} of them)"]
        return remedy.text(names)


def grouped(findings: Iterable[Finding]) -> list[Group]:
    """The most severe first, and otherwise in the order of the table of codes."""
    groups = {code: Group(code, []) for code in CODES}
    for finding in findings:
        groups[finding.code].findings.append(finding)
    filled = (group for group in groups.values() if group.findings)
    return sorted(filled, key=lambda group: severity_rank(group.code))


def severity_rank(code: str) -> int:
    """`ERROR`, `WARNING` or `INFO`, so that the most severe sorts first."""
    return SEVERITIES.index(CODES[code].severity)
