"""Where the points came from, and which of them are false."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from typing import Any

from normeval.api.evaluate import Report
from normeval.api.outcomes import Outcome, announced
from normeval.api.read import Column, Given
from normeval.api.runs import Fields, Phrases, Policies, plan_run
from normeval.auditing.auditor import AuditCollector, AuditResult
from normeval.auditing.disagreements import DisagreementCollector, Disagreements
from normeval.auditing.findings.codes import SEVERITIES
from normeval.auditing.findings.finding import grouped, severity_rank
from normeval.auditing.fit import FitCollector
from normeval.base.errors import InputError, Notice, counted, suggest
from normeval.base.input_files import PathLike
from normeval.base.output_files import check_output_name, output_file
from normeval.policy.catalogue import DEFAULT_BASELINE
from normeval.policy.loader import PolicyLike
from normeval.report.blocks import Block
from normeval.report.html.audit_page import audit_page
from normeval.report.render.markup import to_latex, to_markdown
from normeval.report.views.audit import audit_blocks, audit_data
from normeval.scoring.results.collector import ResultsCollector
from normeval.scoring.run import Progress


class Audit(Outcome[AuditResult]):
    """A result for each system and policy. Index it by policy, or by (system, policy).

    Beside a `Result`'s scores, each has `attribution`, `findings`, `no_steps`, `without_errors`,
    `reasons`, `credited_rows`, `error_rows`, `warning_rows` and `sampled_rows`.
    """

    def __init__(
        self,
        results: Sequence[AuditResult],
        warnings: Sequence[Notice],
        by: str | None,
        disagreements: Disagreements,
    ) -> None:
        self._scores = Report(results, warnings, by)
        self._disagreements = disagreements
        super().__init__(results, self._scores.warnings)

    def failures(self, severity: str = "error") -> list[str]:
        """A sentence for each result with findings of that severity or a higher one."""
        if severity not in SEVERITIES:
            raise InputError(f"There is no severity '{severity}'. {suggest(severity, SEVERITIES)}")
        sentences = []
        for result in self.results:
            counts = [
                f"{group.code} in {counted(group.rows, 'row')}"
                for group in grouped(result.findings)
                if severity_rank(group.code) <= SEVERITIES.index(severity)
            ]
            if counts:
                sentences.append(f"{result.label}: {', '.join(counts)}.")
        return sentences

    def to_dict(self) -> dict[str, Any]:
        data = self._scores.to_dict()
        for scores, result in zip(data["results"], self.results, strict=True):
            scores |= audit_data(result)
        return data

    def _more_formats(self) -> dict[str, Callable[[], str]]:
        return {
            "markdown": lambda: to_markdown(self._blocks(wide=True)),
            "latex": lambda: to_latex(self._blocks(wide=True)),
            "html": self._page,
        }

    def _page(self) -> str:
        standings, by = self._scores.standings, self._scores.by
        return audit_page(self.results, self.warnings, standings, by, self._disagreements)

    def _blocks(self, wide: bool) -> Iterable[Block]:
        return audit_blocks(self.results, self._scores.standings, self._scores.by, wide=wide)


def audit(
    predictions: object,
    answers: object = None,
    policies: Policies = None,
    *,
    ids: Iterable[object] | None = None,
    questions: Iterable[str | None] | None = None,
    fields: Fields = None,
    baseline: PolicyLike | None = None,
    no_answer: Phrases = (),
    by: Column = None,
    ci: bool = False,
    cluster: Column = None,
    html: PathLike | None = None,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> Audit:
    """Split each policy's gain among its steps, and find the matches and misses to doubt.

    With `baseline`, the gap from that policy is split among their differences instead.
    `html` names a file for the report as one self-contained page. The rest are as in `evaluate`.
    """
    run = plan_run(
        Given(predictions, answers, ids, questions, fields),
        policies,
        baseline=DEFAULT_BASELINE if baseline is None else baseline,
        no_answer=no_answer,
        by=by,
        cluster=cluster,
        jobs=jobs,
        progress=progress,
    )
    results = ResultsCollector(run, ci)
    audits = AuditCollector(run, results, against=None if baseline is None else run.baseline)
    disagreements = DisagreementCollector(run)
    if html is not None:
        check_output_name(html, "an HTML page", ".html", ".htm")
    # The file is opened first, so that a bad path is refused before the work is done.
    with nullcontext() if html is None else output_file(html, run.inputs) as page:
        warnings = run.collect(results, FitCollector(), audits, disagreements)
        outcome = Audit(audits.finish(), warnings, run.by, disagreements.finish())
        if page:
            page.write(outcome.render("html"))
    return announced(outcome)
