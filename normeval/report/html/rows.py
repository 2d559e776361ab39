"""The rows of the page's lists: those flagged, credited, judged, and disagreed on."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, product
from typing import NamedTuple

from normeval.auditing.ablation.shares import CreditedRow
from normeval.auditing.auditor import AuditResult
from normeval.auditing.disagreements import Disagreements, Kind
from normeval.auditing.findings.codes import CODES
from normeval.auditing.findings.finding import Finding, severity_rank
from normeval.base.errors import counted
from normeval.report.html.lists import (
    CREDITED,
    DISAGREEMENTS,
    FINDINGS,
    VERDICTS,
    Badge,
    Filters,
    ListedRow,
    RowData,
    RowGroup,
    TraceData,
    all_filters_of,
    filters_of,
)
from normeval.report.html.traces import Tracer, Tracers
from normeval.report.render.cells import gain_text, score_text
from normeval.report.views.metric_cells import title
from normeval.scoring.batch import Example
from normeval.scoring.results.result import Result
from normeval.verdict.reasons import REASONS
from normeval.verdict.rule import Verdict

VERDICT_NAMES = {True: "accepted", False: "rejected"}
_MOST_GOLDS = 12
# Less than this is what rounding leaves of gains that cancel.
_NO_SHARE = 1e-13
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


def finding_groups(results: Sequence[AuditResult], tracers: Tracers) -> list[RowGroup]:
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
        row = ListedRow(partial(_flagged, tracers, result, found), priority)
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
    kinds = product(owners, _finding_filters(key))
    filters = [own for result, kind in kinds for own in all_filters_of(result, **kind)]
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


def _flagged(tracers: Tracers, result: AuditResult, found: list[Finding]) -> RowData:
    first = found[0]
    on_golds = first.scope == "exposed"
    prediction = None if on_golds else first.prediction
    tracer = tracers.of(result.resolved_policy, first.fields)
    golds = list(dict.fromkeys(finding.gold for finding in found))[:_MOST_GOLDS]
    shown = [finding for finding in found if finding.gold in golds]
    culprits = [finding.step for finding in found]
    severities = {finding.code: finding.severity for finding in found}
    row: RowData = {
        "id": first.id,
        "question": first.question,
        "golds": [],
        "tags": [Badge(severity, severity, code, {}) for code, severity in severities.items()],
        "notes": list(dict.fromkeys(chain.from_iterable(map(_notes, shown)))),
        "traces": [tracer.trace(prediction, gold, culprits) for gold in golds],
    }
    if not on_golds:
        row["prediction"] = tracer.pieces(prediction, first.gold)
    return row


def _notes(finding: Finding) -> Iterator[tuple[str, str]]:
    part = " It earned partial credit in F1." if finding.metric == "f1" else ""
    yield "Finding", f"{CODES[finding.code].meaning} {finding.message}{part}"
    if finding.scope == "missed" and finding.step:
        yield "Step to add", finding.step
    if cure := finding.cure:
        yield "Cure", cure


def credited_groups(results: Sequence[AuditResult], tracers: Tracers) -> Iterator[RowGroup]:
    for result in results:
        for share in result.attribution:
            if share.rows:
                describe = partial(_credited, tracers, result, share.step)
                rows = [ListedRow(partial(describe, row)) for row in share.examples]
                filters = all_filters_of(result, step=share.step)
                yield RowGroup(CREDITED, result.label, filters, share.rows, rows)


def _credited(tracers: Tracers, result: AuditResult, step: str, row: CreditedRow) -> RowData:
    example = Example(row.id, row.prediction, row.golds, row.question, row.fields)
    tracer = tracers.of_shares(result.resolved_policy, result.against, row.fields)
    shares = {metric: row.shares[metric] for metric in result.headline}
    moved = {
        "gain": [title(name) for name, share in shares.items() if share > _NO_SHARE],
        "loss": [title(name) for name, share in shares.items() if share < -_NO_SHARE],
    }
    tags = [Badge(way, way, f"{step} ({', '.join(own)})", {}) for way, own in moved.items() if own]
    note = "Share", f"{step} gives this row {_scores(shares, partial(gain_text, decimals=3))}"
    return _described(example, tags, tracer.ends, tracer.traces(example, step, shares), [note])


def verdict_groups(results: Sequence[AuditResult], tracers: Tracers) -> Iterator[RowGroup]:
    for result in results:
        for reason, accepts, count in result.reasons:
            describe = partial(_judged, tracers, result, Verdict(accepts, reason))
            examples = result.reason_examples[reason, accepts]
            rows = [ListedRow(partial(describe, example)) for example in examples]
            filters = all_filters_of(result, verdict=VERDICT_NAMES[accepts], reason=reason)
            yield RowGroup(VERDICTS, result.label, filters, count, rows)


def _judged(tracers: Tracers, result: AuditResult, verdict: Verdict, example: Example) -> RowData:
    tracer = tracers.of(result.resolved_policy, example.fields)
    gold = tracer.verdict(example).gold or tracer.best_gold(example, "f1")
    traces = [tracer.trace(example.prediction, gold)]
    return _described(example, [_verdict_tag(verdict)], [tracer], traces)


def _verdict_tag(verdict: Verdict, suffix: str = "") -> Badge:
    style = "gain" if verdict.accepted else "loss"
    return Badge(style, VERDICT_NAMES[verdict.accepted], verdict.reason + suffix, {})


def rivals(results: Sequence[Result], dataset: str | None, system: str) -> dict[str, Result]:
    """One system's results by policy, and last its baseline's."""
    own = [result for result in results if (result.dataset, result.system) == (dataset, system)]
    return {result.policy: result for result in (*own, own[0].baseline) if result}


def disagreement_groups(
    results: Sequence[AuditResult], disagreements: Disagreements, tracers: Tracers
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
            describe = partial(_disagreed, tracers, pair, kind)
            rows = [ListedRow(partial(describe, row)) for row in kinds[kind].first]
            yield RowGroup(DISAGREEMENTS, place, filters, kinds[kind].count, rows)


def _disagreed(tracers: Tracers, pair: list[Result], kind: Kind, example: Example) -> RowData:
    sides = {result.policy: tracers.of(result.resolved_policy, example.fields) for result in pair}
    tags = [
        _verdict_tag(tracer.verdict(example), f" ({name})")
        for name, tracer in sides.items()
        if tracer.policy.has_verdict
    ]
    # A policy is traced against the gold by which it is higher, and else against the other's.
    golds: dict[str, str | None] = {}
    for metric, higher in kind.higher:
        filters = {"metric": title(metric), "higher": higher}
        tags.append(Badge("info", title(metric), f"higher under {higher}", filters))
        if higher not in golds:
            golds[higher] = sides[higher].best_gold(example, metric)
    leading = next(iter(golds.values()))
    traces = [
        own.trace(example.prediction, golds.get(name, leading)) for name, own in sides.items()
    ]
    return _described(example, tags, list(sides.values()), traces)


def _described(
    example: Example,
    tags: Sequence[Badge],
    tracers: Sequence[Tracer],
    traces: list[TraceData],
    notes: Sequence[tuple[str, str]] = (),
) -> RowData:
    """The first traces are the tracers', and get their outcomes."""
    golds = list(dict.fromkeys(example.answers))
    if (more := len(golds) - _MOST_GOLDS) > 0:
        notes = [("Not shown", counted(more, "more gold")), *notes]
    splits = []
    for tracer, own in zip(tracers, traces, strict=False):
        own["outcome"] = _outcome(tracer, example)
        splits.append(tracer.pieces(example.prediction, own["gold"]))
    return {
        "id": example.id,
        "question": example.question,
        "prediction": max(splits, key=_marked_characters),
        "golds": golds[:_MOST_GOLDS],
        "tags": tags,
        "notes": notes,
        "traces": traces,
    }


def _marked_characters(pieces: list[str] | None) -> int:
    return sum(map(len, pieces[1::2])) if pieces else 0


def _outcome(tracer: Tracer, example: Example) -> str:
    values = tracer.scores(example, example.answers)
    text = _scores({metric: values[metric] for metric in tracer.policy.headline}, score_text)
    if not tracer.policy.has_verdict:
        return text
    reason = tracer.verdict(example).reason
    return f"{text} {REASONS.get(reason, '')} ({reason})"


def _scores(values: Mapping[str, float], write: Callable[[float], str]) -> str:
    return ", ".join(f"{title(name)} {write(value)}" for name, value in values.items()) + "."
