"""An audit: the scoring loop, with attribution and findings for every batch."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields
from functools import partial

from normeval.auditing.ablation.game import LONG, MOST_EXACT
from normeval.auditing.ablation.shares import Share
from normeval.auditing.examiner import Examined, Examiner
from normeval.auditing.findings.edits import skeleton
from normeval.auditing.findings.finding import Finding, severity_rank
from normeval.auditing.findings.inspection import Inspection
from normeval.base.errors import Notice, counted
from normeval.policy.model import Policy
from normeval.scoring.results.collector import ResultsCollector
from normeval.scoring.results.result import Result
from normeval.scoring.run import Collector, Run, Scored, Task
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


class AuditCollector(Collector[dict[str, Examined], list[AuditResult]]):
    """Shares start from the policy `against`, or else from each policy with every step off."""

    def __init__(self, run: Run, results: ResultsCollector, against: Policy | None) -> None:
        self._tasks, self._results, self._against = run.tasks, results, against
        self._examiners = {own.name: Examiner(own, against, run.no_answer) for own in run.policies}
        self._no_answer = run.no_answer
        self._examined: dict[Task, dict[str, Examined]] = {}

    def examiner(self, task: Task) -> Callable[[Scored], dict[str, Examined]]:
        own = {p.name: Examiner(p, self._against, self._no_answer) for p in task.policies}
        return partial(_examine, own)

    def merge(self, task: Task, part: dict[str, Examined]) -> None:
        if (known := self._examined.setdefault(task, part)) is not part:
            for name, examined in part.items():
                known[name].add(examined)

    def warnings(self, task: Task) -> Iterator[Notice]:
        for name, examined in self._examined[task].items():
            if rows := examined.ledger.sampled_rows:
                yield Notice(
                    "sampled-shares",
                    f"{task.source.name}: under {name}, the shares of {counted(rows, 'row')} "
                    f"were sampled (seed {SEED}), as more than {MOST_EXACT} steps touch them or "
                    f"they are over {LONG} characters. They still add up.",
                )

    def finish(self) -> list[AuditResult]:
        return [
            _combine(
                result,
                self._examined[task][result.policy],
                self._examiners[result.policy],
                self._against,
            )
            for task in self._tasks
            for result in self._results.results_of(task)
        ]


def _examine(examiners: Mapping[str, Examiner], scored: Scored) -> dict[str, Examined]:
    examined = {}
    for name, examiner in examiners.items():
        try:
            examined[name] = examiner(scored[name])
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
        findings=tuple(sorted(findings, key=lambda finding: severity_rank(finding.code))),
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
