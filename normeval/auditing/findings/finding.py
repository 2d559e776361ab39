"""A finding, and findings in groups."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from normeval.auditing.findings.codes import CODES, SEVERITIES, Scope, Severity

# The positions in `SEVERITIES`.
ERROR, WARNING, INFO = range(3)


class Cure(NamedTuple):
    """A change that was tried on a finding's texts, and ended it."""

    # The words that lead in to it, such as "use -p".
    lead_in: str
    # A shipped policy's name, or an edit in words.
    change: str
    is_policy: bool = False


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
    # The best first.
    cures: tuple[Cure, ...] = ()
    # The pieces of the prediction and the gold that it is about.
    about: tuple[str, ...] = field(default=(), compare=False, repr=False)
    # The row's further columns, such as the one by which a policy selects.
    fields: Mapping[str, str | None] = field(default_factory=dict, compare=False, repr=False)

    @property
    def scope(self) -> Scope:
        return CODES[self.code].scope

    @property
    def severity(self) -> Severity:
        return CODES[self.code].severity

    @property
    def cured_by(self) -> tuple[str, ...]:
        """The shipped policies that end it, and could take the place of the one in use."""
        return tuple(cure.change for cure in self.cures if cure.is_policy)

    @property
    def cure(self) -> str:
        """What to do about it."""
        return _in_words(self.code, self.cures)


def _in_words(code: str, cures: Sequence[Cure]) -> str:
    """The first. If that is a policy, the others that would do as well are named with it."""
    if not cures:
        return CODES[code].advice
    best = cures[0]
    alike = [cure for cure in cures if cure.lead_in == best.lead_in] if best.is_policy else [best]
    words = f"{best.lead_in} {' or '.join(cure.change for cure in alike)}".lstrip()
    is_likely_right = CODES[code].scope == "credited" and CODES[code].severity == "info"
    return f"if the match is wrong, {words}" if is_likely_right else words


class Group(NamedTuple):
    """The findings of one code. A row may have several, one for each of its golds."""

    code: str
    findings: list[Finding]

    @property
    def rows(self) -> int:
        return len({finding.id for finding in self.findings})

    @property
    def cures(self) -> list[Cure]:
        """Those that end the most findings, the best first."""
        counts = Counter(cure for finding in self.findings for cure in finding.cures)
        most = max(counts.values(), default=0)
        return [cure for cure, count in counts.items() if count == most]

    @property
    def cure(self) -> str:
        """What to do about them, and for how many rows if it does not help them all."""
        cures = self.cures
        left = {own.id for own in self.findings if cures and cures[0] not in own.cures}
        if not left:
            return _in_words(self.code, cures)
        cured = f"for {self.rows - len(left):,} of the {self.rows:,} rows"
        return f"{_in_words(self.code, cures[:1])} ({cured})"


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
