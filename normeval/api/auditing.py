"""Where the points came from, and which of them are false."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any

from normeval.api.arguments import Fields, Phrases, Policies, given_columns, phrases, policy_paths
from normeval.api.outcomes import Outcome
from normeval.api.reading import column_name, input_paths
from normeval.api.reports import Report
from normeval.api.runs import Progress, Run, carry_out, plan
from normeval.auditing.auditor import AuditResult, run_audit
from normeval.auditing.disagreements import Disagreements
from normeval.auditing.findings.codes import SEVERITIES
from normeval.auditing.findings.finding import Finding, gravity, grouped
from normeval.base.errors import InputError, counted, suggest
from normeval.base.input_files import PathLike
from normeval.base.output_files import output_file
from normeval.policy.catalogue import DEFAULT_BASELINE
from normeval.policy.loader import PolicyLike, load_policy
from normeval.report.audit_data import audit_data
from normeval.report.audit_tables import audit_blocks
from normeval.report.blocks import Block
from normeval.report.markup import to_latex, to_markdown
from normeval.scoring.evaluator import Evaluator

__all__ = ["Audit", "Finding", "audit"]


class Audit(Outcome[AuditResult]):
    """A result for each system and policy. Index it by policy, or by (system, policy).

    Beside a `Result`'s scores, each has `attribution`, `findings`, `no_steps`, `without_errors`,
    `reasons`, `credited_rows`, `error_rows`, `warning_rows` and `sampled_rows`.
    """

    def __init__(
        self,
        results: Sequence[AuditResult],
        warnings: Sequence[str],
        by: str | None = None,
        _disagreements: Disagreements | None = None,
    ) -> None:
        super().__init__(results, warnings)
        self._scores = Report(results, warnings, by)
        self._disagreements = _disagreements or Disagreements()

    def failures(self, severity: str = "error") -> list[str]:
        """A sentence for each result with findings of that severity or a graver one."""
        if severity not in SEVERITIES:
            raise InputError(f"There is no severity '{severity}'. {suggest(severity, SEVERITIES)}")
        sentences = []
        for result in self.results:
            counts = [
                f"{group.code} in {counted(group.rows, 'row')}"
                for group in grouped(result.findings)
                if gravity(group.code) <= SEVERITIES.index(severity)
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
        from normeval.report.audit_page import audit_page

        standings, by = self._scores._standings, self._scores._by
        return audit_page(self.results, self.warnings, standings, by, self._disagreements)

    def _blocks(self, wide: bool) -> Iterable[Block]:
        return audit_blocks(self.results, self._scores._standings, self._scores._by, wide=wide)


def audit(
    predictions: Any,
    answers: Any = None,
    policies: Policies = None,
    *,
    ids: Iterable[Any] | None = None,
    questions: Iterable[str | None] | None = None,
    fields: Fields = None,
    baseline: PolicyLike | None = None,
    no_answer: Phrases = (),
    by: str | Iterable[Any] | None = None,
    ci: bool = False,
    html: PathLike | None = None,
    jobs: int | None = 1,
    progress: Callable[[float], None] | None = None,
) -> Audit:
    """Split each policy's gain among its steps, and find the matches and misses to doubt.

    With `baseline`, the gap from that policy is split among their differences instead.
    `html` names a file for the report as one self-contained page. The rest are as in `evaluate`.
    """
    against = None if baseline is None else load_policy(baseline)
    evaluator_for = partial(
        Evaluator,
        baseline=against or load_policy(DEFAULT_BASELINE),
        no_answer=phrases(no_answer),
        by=column_name(by, "by"),
        ci=ci,
    )
    columns = given_columns(by, questions, fields)
    runs = plan(predictions, answers, policies, evaluator_for, ids=ids, columns=columns)
    disagreements = Disagreements()

    def work(run: Run, progress: Progress) -> tuple[list[AuditResult], list[str]]:
        onlooker = disagreements.observer(run.evaluator, run.dataset)
        return run_audit(run.evaluator, run.sources, against, onlooker, jobs, progress)

    with ExitStack() as stack:
        # The file is opened first, so that a bad path is refused before the work is done.
        used = (policy for run in runs for policy in run.evaluator.policies)
        inputs = input_paths(predictions) + policy_paths(*used, against)
        page = None if html is None else stack.enter_context(output_file(html, inputs))
        outcome = Audit(*carry_out(runs, work, progress), runs[0].evaluator.by, disagreements)
        if page:
            page.write(outcome.render("html"))
        return outcome
