"""An audit: the scoring loop, with attribution and findings for every batch."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import partial

from normeval.auditing.ablation.game import LONG, MOST_EXACT
from normeval.auditing.ablation.ledger import Share
from normeval.auditing.examiner import Examined, Examiner
from normeval.auditing.findings.edits import skeleton
from normeval.auditing.findings.finding import Finding, gravity
from normeval.auditing.findings.inspection import Inspection
from normeval.base.errors import counted
from normeval.policy.model import Policy
from normeval.scoring.batch import Batch, Source
from normeval.scoring.evaluator import Evaluator, Observer
from normeval.scoring.results import Result
from normeval.scoring.scored import ScoredBatch
from normeval.scoring.totals import Totals
from normeval.stats.intervals import SEED
from normeval.steps.engine.pipeline import StepError

# An answer to unanswerable questions is an abstention if it is given this often.
_ABSTENTION_ROWS = 5
_ABSTENTION_SHARE = 0.1


@dataclass(frozen=True, repr=False, kw_only=True)
class AuditResult(Result):
    """A `Result`, and what the audit learnt of it."""

    # Each step's share of the gain over `start`, in the policy's order. With `against`, the share
    # of each difference from that policy.
    attribution: tuple[Share, ...]
    against: Policy | None
    # The scores under `against`, or else `no_steps`.
    start: Totals
    # Where the policy has a verdict: for each reason, whether it accepts, and its rows.
    reasons: tuple[tuple[str, bool, int], ...]
    # The gravest first.
    findings: tuple[Finding, ...]
    # The scores under the policy's own scoring rules, with every step off.
    no_steps: Totals
    # The scores once the matches that have an error get their no-step scores back.
    without_errors: Totals
    # The rows that match only thanks to the steps, and those of them whose gravest finding is an
    # error or a warning.
    credited_rows: int
    error_rows: int
    warning_rows: int
    # The rows whose shares were estimated.
    sampled_rows: int

    @property
    def gain(self) -> Totals:
        """The gain over `no_steps`, in points."""
        return self.totals.gain_over(self.no_steps)


def run_audit(
    evaluator: Evaluator,
    sources: Sequence[Source],
    against: Policy | None,
    onlooker: Observer,
    jobs: int | None,
    progress: Callable[[float], None] | None,
) -> tuple[list[AuditResult], list[str]]:
    """As `Evaluator.run`. The baseline is only scored."""
    examiners = {p.name: Examiner(p, against, evaluator.no_answer) for p in evaluator.policies}
    examined: dict[tuple[str, str], Examined] = {}

    def collect(source: Source, by_policy: Mapping[str, Examined]) -> None:
        for name, part in by_policy.items():
            if (known := examined.setdefault((source.name, name), part)) is not part:
                known.add(part)

    observer = Observer(partial(_examine, examiners), collect) + onlooker
    results, warnings = evaluator.run(sources, jobs, observer, progress)
    audits = [
        _combine(result, examined[result.system, result.policy], examiners[result.policy], against)
        for result in results
    ]
    warnings += [
        f"{audit.system}: under {audit.policy}, the shares of "
        f"{counted(audit.sampled_rows, 'row')} were sampled (seed {SEED}), as more than "
        f"{MOST_EXACT} steps touch them or they are over {LONG} characters. They still add up."
        for audit in audits
        if audit.sampled_rows
    ]
    return audits, warnings


def _examine(
    examiners: Mapping[str, Examiner], batch: Batch, scored: Mapping[str, ScoredBatch]
) -> dict[str, Examined]:
    examined = {}
    for name, examiner in examiners.items():
        try:
            examined[name] = examiner(batch, scored[name])
        except StepError as error:
            raise StepError(
                f"policy '{name}', with other steps on or off for the audit: {error}"
            ) from None
    return examined


def _combine(
    result: Result, examined: Examined, examiner: Examiner, against: Policy | None
) -> AuditResult:
    inspections = examined.inspections
    errors, warnings, others = map(sum, zip(*(part.credited for part in inspections), strict=True))
    findings = [finding for part in inspections for finding in part.findings]
    findings += _recurring(inspections)
    reasons = ((reason, accepts, rows) for (reason, accepts), rows in examined.reasons.items())
    return AuditResult(
        **{part.name: getattr(result, part.name) for part in fields(Result)},
        attribution=examined.ledger.shares(examiner.changes, result.total),
        against=against,
        start=examined.start,
        reasons=tuple(sorted(reasons, key=lambda own: (not own[1], -own[2], own[0]))),
        findings=tuple(sorted(findings, key=lambda finding: gravity(finding.code))),
        no_steps=sum((part.no_steps for part in inspections), Totals()),
        without_errors=sum((part.without_errors for part in inspections), Totals()),
        credited_rows=errors + warnings + others,
        error_rows=errors,
        warning_rows=warnings,
        sampled_rows=examined.ledger.sampled_rows,
    )


def _recurring(inspections: list[Inspection]) -> list[Finding]:
    answers = [finding for part in inspections for finding in part.unwanted_answers]
    phrases = [skeleton(finding.prediction or "") for finding in answers]
    counts = Counter(phrases)
    least = max(_ABSTENTION_ROWS, _ABSTENTION_SHARE * len(answers))
    return [answer for answer, key in zip(answers, phrases, strict=True) if counts[key] >= least]
