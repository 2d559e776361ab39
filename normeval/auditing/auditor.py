"""An audit: attribution, findings and the verdicts' reasons, collected batch by batch."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import partial
from itertools import product

from normeval.auditing.ablation.attribution import LONG, MOST_EXACT, attribute
from normeval.auditing.ablation.shares import MOST_EXAMPLES, Share, ShareTotals
from normeval.auditing.ablation.switches import Switches, without_steps
from normeval.auditing.findings.cures import Cures
from normeval.auditing.findings.edits import skeleton
from normeval.auditing.findings.finding import Finding, severity_rank
from normeval.auditing.findings.inspection import Detected, Detector
from normeval.base.errors import Notice, counted
from normeval.policy.model import Policy
from normeval.scoring.batch import Batch, Example
from normeval.scoring.results.collector import ResultsCollector
from normeval.scoring.results.result import Result
from normeval.scoring.run import Collector, Run, Scored, Task
from normeval.scoring.scored import ScoredBatch
from normeval.scoring.scorer import Scorer
from normeval.scoring.selection import split_by_branch
from normeval.scoring.totals import Totals
from normeval.stats.intervals import SEED
from normeval.steps.engine.pipeline import StepError

# An answer to unanswerable questions is an abstention if it is given this often.
_ABSTENTION_ROWS = 5
_ABSTENTION_SHARE = 0.1


@dataclass
class PartialAudit:
    """What the audit of one policy has learnt from some consecutive batches."""

    share_totals: ShareTotals
    rows: int = 0
    start: Totals = field(default_factory=Totals)
    detected: list[Detected] = field(default_factory=list)
    # Rows by the verdict's reason and whether it accepts.
    reasons: Counter[tuple[str, bool]] = field(default_factory=Counter)
    reason_examples: dict[tuple[str, bool], list[Example]] = field(default_factory=dict)

    def add(self, later: "PartialAudit") -> None:
        self.share_totals.add(later.share_totals, self.rows)
        self.rows += later.rows
        self.start += later.start
        self.detected += later.detected
        self.reasons += later.reasons
        for key, examples in later.reason_examples.items():
            kept = self.reason_examples.setdefault(key, [])
            kept += examples[: MOST_EXAMPLES - len(kept)]


class Auditor:
    """Audits batches under one policy.

    Shares start from the policy `against`, or else from the policy with every step off.
    `in_use` names the run's policies, which no cure should propose as new.
    """

    def __init__(
        self,
        policy: Policy,
        against: Policy | None,
        no_answer: Sequence[str],
        in_use: Collection[str] = (),
    ) -> None:
        self._policy, self._against, self._no_answer = policy, against, no_answer
        self._in_use = in_use
        self._starts = against.branches if against else ()
        # By the positions of the branches, which outlast pickling. Built when a row needs one.
        self._switches: dict[tuple[int, int | None], Switches] = {}
        self._detectors: dict[int, Detector] = {}

    @property
    def changes(self) -> dict[str, str]:
        """What each switch does, by name, over all the branches."""
        starts: Sequence[int | None] = range(len(self._starts)) if self._starts else [None]
        changes: dict[str, str] = {}
        for end, start in product(range(len(self._policy.branches)), starts):
            changes |= self._switches_for(end, start).changes
        return changes

    def __call__(self, scored: ScoredBatch) -> PartialAudit:
        batch = scored.batch
        audited = PartialAudit(ShareTotals(self._policy.headline), len(batch))
        for n, places, own in scored.branches():
            branch, rows = own.policy, own.batch
            switches = self._switches_for(n, None)
            bare = switches.scorer(0).score_batch(rows).within(scored.columns)
            if n not in self._detectors:
                self._detectors[n] = self._detector_for(branch)
            audited.detected.append(self._detectors[n].detect(rows, own, bare))
            if self._against:
                self._attribute_gap(self._against, n, rows, places, own, audited)
            else:
                attribute(switches, rows, places, (bare, own), audited.share_totals)
                audited.start += audited.detected[-1].no_steps
        if self._policy.has_verdict:
            for row, verdict in enumerate(map(scored.verdict, range(len(batch)))):
                key = verdict.reason, verdict.accepted
                audited.reasons[key] += 1
                if audited.reasons[key] <= MOST_EXAMPLES:
                    audited.reason_examples.setdefault(key, []).append(batch.example(row))
        audited.share_totals.trim()
        return audited

    def _detector_for(self, branch: Policy) -> Detector:
        cures = Cures(self._policy, branch, self._no_answer, self._in_use)
        return Detector(Scorer(branch, self._no_answer), self._no_answer, cures)

    def _attribute_gap(
        self,
        against: Policy,
        n: int,
        batch: Batch,
        places: Sequence[int],
        scored: ScoredBatch,
        audited: PartialAudit,
    ) -> None:
        for other, positions in split_by_branch(against, batch):
            end = scored.take(positions)
            switches, rows = self._switches_for(n, other), end.batch
            start = switches.scorer(0).score_batch(rows).within(scored.columns)
            own = [places[position] for position in positions]
            attribute(switches, rows, own, (start, end), audited.share_totals)
            audited.start += start.totals()

    def _switches_for(self, end: int, start: int | None) -> Switches:
        if (end, start) not in self._switches:
            policy = self._policy.branches[end]
            first = without_steps(policy) if start is None else self._starts[start]
            self._switches[end, start] = Switches(first, policy, self._no_answer)
        return self._switches[end, start]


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
    # The first rows of each, by the reason and whether it accepts.
    reason_examples: Mapping[tuple[str, bool], Sequence[Example]]
    # The most severe first.
    findings: tuple[Finding, ...]
    # The scores under the policy's own scoring rules, with every step off.
    no_steps: Totals
    # The scores once the matches that have an error get their no-step scores back.
    without_errors: Totals
    # The rows that match only thanks to the steps, and those of them whose most severe finding is
    # an error or a warning.
    credited_rows: int
    error_rows: int
    warning_rows: int
    # The rows whose shares were estimated.
    sampled_rows: int

    @property
    def gain(self) -> Totals:
        """The gain over `no_steps`, in points."""
        return self.totals.gain_over(self.no_steps)


class AuditCollector(Collector[dict[str, PartialAudit], list[AuditResult]]):
    """Shares start from the policy `against`, or else from each policy with every step off."""

    def __init__(self, run: Run, results: ResultsCollector, against: Policy | None) -> None:
        self._tasks, self._results, self._against = run.tasks, results, against
        self._auditors = {own.name: Auditor(own, against, run.no_answer) for own in run.policies}
        self._no_answer = run.no_answer
        self._audited: dict[Task, dict[str, PartialAudit]] = {}

    def examiner(self, task: Task) -> Callable[[Scored], dict[str, PartialAudit]]:
        in_use = [own.title for own in (*task.policies, self._against) if own]
        auditors = {
            own.name: Auditor(own, self._against, self._no_answer, in_use) for own in task.policies
        }
        return partial(_audit, auditors)

    def merge(self, task: Task, part: dict[str, PartialAudit]) -> None:
        if (known := self._audited.setdefault(task, part)) is not part:
            for name, audited in part.items():
                known[name].add(audited)

    def warnings(self, task: Task) -> Iterator[Notice]:
        for name, audited in self._audited[task].items():
            if rows := audited.share_totals.sampled_rows:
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
                self._audited[task][result.policy],
                self._auditors[result.policy],
                self._against,
            )
            for task in self._tasks
            for result in self._results.results_of(task)
        ]


def _audit(auditors: Mapping[str, Auditor], scored: Scored) -> dict[str, PartialAudit]:
    audited = {}
    for name, auditor in auditors.items():
        try:
            audited[name] = auditor(scored[name])
        except StepError as error:
            raise StepError(
                f"policy '{name}', with other steps on or off for the audit: {error}"
            ) from None
    return audited


def _combine(
    result: Result, audited: PartialAudit, auditor: Auditor, against: Policy | None
) -> AuditResult:
    detected = audited.detected
    errors, warnings, others = map(sum, zip(*(part.credited for part in detected), strict=True))
    findings = [finding for part in detected for finding in part.findings]
    findings += _recurring(detected)
    reasons = ((reason, accepts, rows) for (reason, accepts), rows in audited.reasons.items())
    return AuditResult(
        **{part.name: getattr(result, part.name) for part in fields(Result)},
        attribution=audited.share_totals.shares(auditor.changes, result.total),
        against=against,
        start=audited.start,
        reasons=tuple(sorted(reasons, key=lambda own: (not own[1], -own[2], own[0]))),
        reason_examples=audited.reason_examples,
        findings=tuple(sorted(findings, key=lambda finding: severity_rank(finding.code))),
        no_steps=sum((part.no_steps for part in detected), Totals()),
        without_errors=sum((part.without_errors for part in detected), Totals()),
        credited_rows=errors + warnings + others,
        error_rows=errors,
        warning_rows=warnings,
        sampled_rows=audited.share_totals.sampled_rows,
    )


def _recurring(detected: list[Detected]) -> list[Finding]:
    answers = [finding for part in detected for finding in part.unwanted_answers]
    phrases = [skeleton(finding.prediction or "") for finding in answers]
    counts = Counter(phrases)
    least = max(_ABSTENTION_ROWS, _ABSTENTION_SHARE * len(answers))
    return [answer for answer, key in zip(answers, phrases, strict=True) if counts[key] >= least]
