"""An audit: the scoring loop, with attribution and findings for every batch."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import reduce
from operator import add

from normeval.auditing.attribution import MOST_EXACT_STEPS, Attributor, Ledger, Share
from normeval.auditing.findings.edits import skeleton
from normeval.auditing.findings.finding import Finding, gravity
from normeval.auditing.findings.inspection import Inspection, Inspector
from normeval.errors import counted
from normeval.policy.model import Policy
from normeval.scoring.evaluator import Evaluator, Observer
from normeval.scoring.examples import Batch, Source
from normeval.scoring.results import Result
from normeval.scoring.scored import ScoredBatch
from normeval.scoring.scorer import Scorer
from normeval.scoring.statistics import SEED
from normeval.scoring.totals import Totals
from normeval.steps.pipeline import StepError

# An answer to unanswerable questions is an abstention if it is given this often.
_ABSTENTION_ROWS = 5
_ABSTENTION_SHARE = 0.1

_Examined = dict[str, tuple[Ledger, Inspection]]


@dataclass(frozen=True, repr=False, kw_only=True)
class AuditResult(Result):
    """A `Result`, and what the audit learnt of it."""

    # Each step's share of the gain over `no_steps`, in the policy's order.
    attribution: tuple[Share, ...]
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
        return self._totals.gain_over(self.no_steps)


class _Examiner:
    """It audits each batch where it is scored, so that workers share the audit too."""

    def __init__(self, policies: Sequence[Policy], no_answer: Sequence[str]) -> None:
        self._tools = {
            policy.name: (
                Attributor(policy, no_answer),
                Inspector(Scorer(policy, no_answer), no_answer),
            )
            for policy in policies
        }

    def __call__(self, batch: Batch, scored: Mapping[str, ScoredBatch]) -> _Examined:
        examined = {}
        for name, (attributor, inspector) in self._tools.items():
            rows = zip(batch.predictions, batch.answers, strict=True)
            try:
                ledger = attributor.attribute((p, golds) for p, golds in rows if p is not None)
                examined[name] = ledger, inspector.inspect(batch, scored[name])
            except StepError as error:
                raise StepError(
                    f"policy '{name}', with other steps on or off for the audit: {error}"
                ) from None
        return examined


def run_audit(
    evaluator: Evaluator,
    sources: Sequence[Source],
    jobs: int | None,
    progress: Callable[[float], None] | None,
    onlooker: Observer,
) -> tuple[list[AuditResult], list[str]]:
    """As `Evaluator.run`. The baseline is only scored."""
    ledgers: dict[tuple[str, str], list[Ledger]] = defaultdict(list)
    inspections: dict[tuple[str, str], list[Inspection]] = defaultdict(list)

    def collect(source: Source, examined: _Examined) -> None:
        for name, (ledger, inspection) in examined.items():
            ledgers[source.name, name].append(ledger)
            inspections[source.name, name].append(inspection)

    observer = Observer(_Examiner(evaluator.policies, evaluator.no_answer), collect)
    results, warnings = evaluator.run(sources, jobs, observer + onlooker, progress)
    audits = [
        _combine(r, reduce(add, ledgers[r.system, r.policy]), inspections[r.system, r.policy])
        for r in results
    ]
    warnings += [
        f"{audit.system}: under {audit.policy}, more than {MOST_EXACT_STEPS} steps touch "
        f"{counted(audit.sampled_rows, 'row')}, whose shares were sampled (seed {SEED}). "
        "They still add up."
        for audit in audits
        if audit.sampled_rows
    ]
    return audits, warnings


def _combine(result: Result, ledger: Ledger, inspections: list[Inspection]) -> AuditResult:
    errors, warnings, others = map(sum, zip(*(part.credited for part in inspections), strict=True))
    findings = [finding for part in inspections for finding in part.findings]
    findings += _recurring(inspections)
    return AuditResult(
        **{part.name: getattr(result, part.name) for part in fields(Result)},
        attribution=ledger.shares(result._policy, result.total),
        findings=tuple(sorted(findings, key=lambda finding: gravity(finding.code))),
        no_steps=sum((part.no_steps for part in inspections), Totals()),
        without_errors=sum((part.without_errors for part in inspections), Totals()),
        credited_rows=errors + warnings + others,
        error_rows=errors,
        warning_rows=warnings,
        sampled_rows=ledger.sampled_rows,
    )


def _recurring(inspections: list[Inspection]) -> list[Finding]:
    answers = [finding for part in inspections for finding in part.unwanted_answers]
    phrases = [skeleton(finding.prediction or "") for finding in answers]
    counts = Counter(phrases)
    least = max(_ABSTENTION_ROWS, _ABSTENTION_SHARE * len(answers))
    return [answer for answer, key in zip(answers, phrases, strict=True) if counts[key] >= least]
