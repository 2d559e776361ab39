"""The rows of the page's three lists: those flagged, those credited, and those disagreed on."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from normeval.auditing.ablation.shares import CreditedRow
from normeval.auditing.auditor import AuditResult
from normeval.auditing.disagreements import Disagreements, Kind
from normeval.auditing.findings.codes import CODES
from normeval.auditing.findings.finding import Finding, severity_rank
from normeval.base.errors import counted
from normeval.policy.model import Policy
from normeval.report.html.lists import Filters, ListedRow, RowData, RowGroup, TraceData, filters_of
from normeval.report.render.cells import (
    gain_text,
    score_text,
)
from normeval.report.views.metric_cells import (
    title,
)
from normeval.scoring.batch import Example
from normeval.scoring.explanation import trace
from normeval.scoring.results.result import Result
from normeval.scoring.scorer import Scorer
from normeval.scoring.selection import branch_for
from normeval.verdict.reasons import REASONS

FINDINGS, CREDITED, DISAGREEMENTS = "findings", "credited", "disagreements"
_MOST_GOLDS = 12
# By the rank of a row's most severe finding.
_MATCHES = {0: "false", 1: "doubtful"}
_PLACE_OF_CODE = {code: (severity_rank(code), n) for n, code in enumerate(CODES)}


class _GroupKey(NamedTuple):
    # The code and the metric of each of a row's findings, the most severe first.
    kinds: tuple[tuple[str, str | None], ...]
    # The numbers of the results that have these findings.
    owners: tuple[int, ...]

    def order(self) -> tuple[tuple[int, int], tuple[int, ...]]:
        code, _ = self.kinds[0]
        return _PLACE_OF_CODE[code], self.owners


def finding_groups(results: Sequence[AuditResult]) -> list[RowGroup]:
    """A row is listed once with all its findings, and one about golds once for all systems."""
    # Each row's findings, and the numbers of the results that have them.
    listed: dict[tuple[object, ...], tuple[list[Finding], list[int]]] = {}
    systems: Counter[tuple[object, ...]] = Counter()
    for number, result in enumerate(results):
        for (id, on_golds), found in _by_row(result.findings).items():
            same = (result.dataset, result.policy, id, *((f.code, f.gold) for f in found))
            _, owners = listed.setdefault(same if on_golds else (number, id), (found, []))
            owners.append(number)
            systems[result.dataset, result.policy, id, found[0].code] += 1
    groups: defaultdict[_GroupKey, list[ListedRow]] = defaultdict(list)
    for found, owners in listed.values():
        first, result = found[0], results[owners[0]]
        kinds = tuple(dict.fromkeys((finding.code, finding.metric) for finding in found))
        sharing = systems[result.dataset, result.policy, first.id, first.code]
        # What few systems share comes first, and the golds, which all share, last.
        priority = (first.scope == "exposed", severity_rank(first.code), sharing)
        row = ListedRow(partial(_flagged, result, found), priority)
        groups[_GroupKey(kinds, tuple(owners))].append(row)
    ordered = sorted(groups, key=_GroupKey.order)
    return [_finding_group(results, key, groups[key]) for key in ordered]


def _by_row(findings: Iterable[Finding]) -> dict[tuple[str, bool], list[Finding]]:
    rows = defaultdict(list)
    for finding in findings:
        rows[finding.id, finding.scope == "exposed"].append(finding)
    return rows


def _finding_group(
    results: Sequence[AuditResult], key: _GroupKey, rows: list[ListedRow]
) -> RowGroup:
    owners = [results[number] for number in key.owners]
    filters = [filters_of(result, **own) for result in owners for own in _finding_filters(key)]
    place = owners[0].label
    if len(owners) > 1:
        place = counted(len(owners), "system") + place.removeprefix(owners[0].system)
    return RowGroup(FINDINGS, place, filters, len(rows), rows)


def _finding_filters(key: _GroupKey) -> Iterator[Filters]:
    ranks = [severity_rank(code) for code, metric in key.kinds if metric == "exact_match"]
    for code, metric in key.kinds:
        yield {
            "code": code,
            "severity": CODES[code].severity,
            "scope": CODES[code].scope,
            "metric": title(metric or ""),
            "match": _MATCHES.get(min(ranks), "") if metric == "exact_match" else "",
        }


def _flagged(result: AuditResult, found: list[Finding]) -> RowData:
    first = found[0]
    on_golds = first.scope == "exposed"
    prediction = "" if on_golds else first.prediction or ""
    policy = branch_for(result.resolved_policy, first.fields)
    golds = list(dict.fromkeys(finding.gold for finding in found))[:_MOST_GOLDS]
    traced = [finding for finding in found if finding.gold in golds]
    culprits = [finding.step for finding in found]
    row: RowData = {
        "id": first.id,
        "question": first.question,
        "prediction": first.prediction,
        "golds": [],
        "tags": list(dict.fromkeys((f.severity, f.severity, f.code) for f in found)),
        "notes": list(dict.fromkeys(chain.from_iterable(map(_notes, traced)))),
        "traces": [_trace(policy, prediction, gold, culprits, on_golds=on_golds) for gold in golds],
    }
    if on_golds:
        del row["prediction"]
    return row


def _notes(finding: Finding) -> Iterator[tuple[str, str]]:
    part = " It earned partial credit in F1." if finding.metric == "f1" else ""
    yield "Finding", f"{CODES[finding.code].meaning} {finding.message}{part}"
    if finding.scope == "missed" and finding.step:
        yield "Step to add", finding.step
    if cure := finding.cure:
        yield "Cure", cure


def credited_groups(results: Sequence[AuditResult], no_answer: Sequence[str]) -> Iterator[RowGroup]:
    for result in results:
        for share in result.attribution:
            if share.rows:
                describe = partial(_credited, result, share.step, no_answer)
                rows = [ListedRow(partial(describe, row)) for row in share.examples]
                filters = [filters_of(result, step=share.step)]
                yield RowGroup(CREDITED, result.label, filters, share.rows, rows)


def _credited(
    result: AuditResult, step: str, no_answer: Sequence[str], row: CreditedRow
) -> RowData:
    example = Example(row.id, row.prediction, row.golds, row.question, row.fields)
    shares = {metric: row.shares[metric] for metric in result.headline}
    gains = sum(shares.values()) >= 0
    policies = [result.resolved_policy, *([result.against] if result.against else [])]
    scorers = [Scorer(branch_for(policy, row.fields), no_answer) for policy in policies]
    gold = _best_gold(scorers[0 if gains else -1], example)
    direction = "gain" if gains else "loss"
    note = "Share", f"{step} gives this row {_scores(shares, gain_text)}"
    return _described(example, (direction, direction, step), scorers, gold, [note], [step])


def rivals(results: Sequence[Result], dataset: str | None, system: str) -> dict[str, Result]:
    """One system's results by policy, and last its baseline's."""
    own = [result for result in results if (result.dataset, result.system) == (dataset, system)]
    return {result.policy: result for result in (*own, own[0].baseline) if result}


def disagreement_groups(
    results: Sequence[AuditResult], disagreements: Disagreements
) -> Iterator[RowGroup]:
    for (dataset, system), kinds in disagreements.found.items():
        own = rivals(results, dataset, system)
        # Whole matches before partial credit.
        for kind in sorted(kinds, key=lambda kind: -len(kind.higher)):
            first, second = pair = [own[name] for name in kind.policies]
            filters = [
                filters_of(one, versus=other.policy, metric=title(metric), higher=higher)
                for one, other in (pair, pair[::-1])
                for metric, higher in kind.higher
            ]
            place = f"{first.label} and {second.policy}"
            describe = partial(_disagreed, pair, kind, disagreements.no_answer)
            rows = [ListedRow(partial(describe, row)) for row in kinds[kind].first]
            yield RowGroup(DISAGREEMENTS, place, filters, kinds[kind].count, rows)


def _disagreed(
    pair: list[Result], kind: Kind, no_answer: Sequence[str], example: Example
) -> RowData:
    _, higher = kind.higher[0]
    scorers = [
        Scorer(branch_for(result.resolved_policy, example.fields), no_answer) for result in pair
    ]
    gold = _best_gold(scorers[kind.policies.index(higher)], example)
    metrics = ", ".join(title(name) for name, winner in kind.higher if winner == higher)
    return _described(example, ("info", "higher", f"{higher} ({metrics})"), scorers, gold, [], [])


def _described(
    example: Example,
    tag: Sequence[str],
    scorers: Sequence[Scorer],
    gold: str | None,
    notes: Sequence[tuple[str, str]],
    culprits: Sequence[str],
) -> RowData:
    """The row as each of the scorers sees it, traced against one of its golds."""
    golds = list(dict.fromkeys(example.answers))
    if (more := len(golds) - _MOST_GOLDS) > 0:
        notes = [("Not shown", counted(more, "more gold")), *notes]
    traces = []
    for scorer in scorers:
        traced = _trace(scorer.policy, example.prediction or "", gold, culprits)
        traced["outcome"] = _outcome(scorer, example)
        traces.append(traced)
    return {
        "id": example.id,
        "question": example.question,
        "prediction": example.prediction,
        "golds": golds[:_MOST_GOLDS],
        "tags": [tag],
        "notes": notes,
        "traces": traces,
    }


def _outcome(scorer: Scorer, example: Example) -> str:
    row = example.prediction, example.answers, example.question
    values = dict(zip(scorer.columns, scorer.measure(*row), strict=True))
    text = _scores({metric: values[metric] for metric in scorer.policy.headline}, score_text)
    if not scorer.policy.has_verdict:
        return text
    reason = scorer.judge(*row).reason
    return f"{text} {REASONS.get(reason, '')} ({reason})"


def _scores(values: Mapping[str, float], write: Callable[[float], str]) -> str:
    return ", ".join(f"{title(name)} {write(value)}" for name, value in values.items()) + "."


def _best_gold(scorer: Scorer, example: Example) -> str | None:
    golds = list(dict.fromkeys(example.answers))
    if len(golds) < 2:
        return next(iter(golds), None)
    return max(golds, key=lambda g: sum(scorer.measure(example.prediction, [g], example.question)))


def _trace(
    policy: Policy,
    prediction: str,
    gold: str | None,
    culprits: Sequence[str | None],
    *,
    on_golds: bool = False,
) -> TraceData:
    """The steps that changed either side."""
    stages, before = [], (prediction, gold or "")
    for stage in trace(policy, prediction, [gold or ""]):
        after = ("" if on_golds else stage.prediction, stage.golds[0])
        if after != before:
            pairs = zip(before, after, strict=True)
            stages.append([stage.step, *(None if old == new else new for old, new in pairs)])
        before = after
    return {"title": f"Under {policy.name}", "gold": gold, "stages": stages, "culprits": culprits}
