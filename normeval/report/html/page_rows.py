"""The rows of the page's three lists: those flagged, those credited, and those disagreed on."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from normeval.auditing.ablation.shares import CreditedRow
from normeval.auditing.auditor import AuditResult
from normeval.auditing.disagreements import Disagreements, Kind
from normeval.auditing.findings.codes import CODES
from normeval.auditing.findings.finding import Finding, severity_rank
from normeval.base.errors import counted
from normeval.policy.model import Policy
from normeval.report.html.page_lists import Heap, Mark, mark_of
from normeval.report.views.score_tables import title
from normeval.scoring.batch import Example
from normeval.scoring.explanation import trace
from normeval.scoring.results.result import Result
from normeval.scoring.scorer import Scorer
from normeval.scoring.selection import branch_for
from normeval.verdict.reasons import REASONS

FINDINGS, CREDITED, DISAGREEMENTS = "findings", "credited", "disagreements"
_MOST_GOLDS = 12
_MATCHES = {0: "false", 1: "doubtful"}
_PLACE_OF_CODE = {code: (severity_rank(code), n) for n, code in enumerate(CODES)}

Described = dict[str, Any]


def finding_heaps(results: Sequence[AuditResult]) -> list[Heap[Any]]:
    """A row is listed once, with all its findings. One about golds stands for all its systems."""
    owners: dict[tuple[object, ...], tuple[list[Finding], list[int]]] = {}
    systems: Counter[tuple[object, ...]] = Counter()
    for place, result in enumerate(results):
        for (id, on_golds), found in _by_row(result.findings).items():
            same = (result.dataset, result.policy, id, *((f.code, f.gold) for f in found))
            owners.setdefault(same if on_golds else (place, id), (found, []))[1].append(place)
            systems[result.dataset, result.policy, id, found[0].code] += 1
    heaps = defaultdict(list)
    for found, places in owners.values():
        first, result = found[0], results[places[0]]
        kinds = tuple(dict.fromkeys((finding.code, finding.metric) for finding in found))
        sharing = systems[result.dataset, result.policy, first.id, first.code]
        # What few systems share comes first, and the golds, which all share, last.
        claim = (first.scope == "exposed", severity_rank(first.code), sharing)
        heaps[kinds, tuple(places)].append((claim, found))
    ordered = sorted(heaps, key=lambda key: (_PLACE_OF_CODE[key[0][0][0]], key[1]))
    return [_finding_heap([results[n] for n in key[1]], heaps[key]) for key in ordered]


def _by_row(findings: Iterable[Finding]) -> dict[tuple[str, bool], list[Finding]]:
    rows = defaultdict(list)
    for finding in findings:
        rows[finding.id, finding.scope == "exposed"].append(finding)
    return rows


def _finding_heap(results: list[AuditResult], rows: list[Any]) -> Heap[list[Finding]]:
    first, sample = results[0], rows[0][1]
    marks = [mark_of(result, **mark) for result in results for mark in _finding_marks(sample)]
    place = first.label
    if len(results) > 1:
        place = counted(len(results), "system") + place.removeprefix(first.system)
    return Heap(FINDINGS, place, marks, len(rows), rows, partial(_flagged, first))


def _finding_marks(found: list[Finding]) -> Iterator[Mark]:
    worst = min((severity_rank(f.code) for f in found if f.metric == "exact_match"), default=None)
    for code, metric in dict.fromkeys((finding.code, finding.metric) for finding in found):
        yield {
            "code": code,
            "severity": CODES[code].severity,
            "scope": CODES[code].scope,
            "metric": title(metric or ""),
            "match": _MATCHES.get(worst, "")
            if metric == "exact_match" and worst is not None
            else "",
        }


def _flagged(result: AuditResult, found: list[Finding]) -> Described:
    first = found[0]
    on_golds = first.scope == "exposed"
    prediction = "" if on_golds else first.prediction or ""
    policy = branch_for(result.resolved_policy, first.fields)
    golds = list(dict.fromkeys(finding.gold for finding in found))[:_MOST_GOLDS]
    notes = []
    for finding in found:
        if finding.gold in golds:
            part = " It earned partial credit in F1." * (finding.metric == "f1")
            meaning = f"{CODES[finding.code].meaning} {finding.message}{part}"
            wanted = finding.step if finding.scope == "missed" else None
            notes += [("Finding", meaning), ("Step to add", wanted), ("Cure", finding.cure)]
    culprits = [finding.step for finding in found]
    return {
        "id": first.id,
        "question": first.question,
        **({} if on_golds else {"prediction": first.prediction}),
        "golds": [],
        "tags": list(dict.fromkeys((f.severity, f.severity, f.code) for f in found)),
        "notes": [note for note in dict.fromkeys(notes) if note[1]],
        "traces": [_trace(policy, prediction, gold, culprits, on_golds=on_golds) for gold in golds],
    }


def credited_heaps(
    results: Sequence[AuditResult], no_answer: Sequence[str]
) -> Iterator[Heap[CreditedRow]]:
    for result in results:
        for share in result.attribution:
            if share.rows:
                marks, rows = [mark_of(result, step=share.step)], [((), r) for r in share.examples]
                describe = partial(_credited, result, share.step, no_answer)
                yield Heap(CREDITED, result.label, marks, share.rows, rows, describe)


def _credited(
    result: AuditResult, step: str, no_answer: Sequence[str], row: CreditedRow
) -> Described:
    example = Example(row.id, row.prediction, row.golds, row.question, row.fields)
    shares = {metric: row.shares[metric] for metric in result.headline}
    gains = sum(shares.values()) >= 0
    policies = [result.resolved_policy, *([result.against] if result.against else [])]
    scorers = [Scorer(branch_for(policy, row.fields), no_answer) for policy in policies]
    gold = _best_gold(scorers[0 if gains else -1], example)
    direction = "gain" if gains else "loss"
    note = "Share", f"{step} gives this row {_scores(shares, '{:+z.2f}')}"
    return _described(example, (direction, direction, step), scorers, gold, [note], [step])


def rivals(results: Sequence[Result], dataset: str | None, system: str) -> dict[str, Result]:
    """One system's results by policy, and last its baseline's."""
    own = [result for result in results if (result.dataset, result.system) == (dataset, system)]
    return {result.policy: result for result in (*own, own[0].baseline) if result}


def disagreement_heaps(
    results: Sequence[AuditResult], disagreements: Disagreements
) -> Iterator[Heap[Example]]:
    for (dataset, system), kinds in disagreements.found.items():
        own = rivals(results, dataset, system)
        # Whole matches before partial credit.
        for kind in sorted(kinds, key=lambda kind: -len(kind.higher)):
            first, second = pair = [own[name] for name in kind.policies]
            marks = [
                mark_of(one, versus=other.policy, metric=title(metric), higher=higher)
                for one, other in (pair, pair[::-1])
                for metric, higher in kind.higher
            ]
            rows = [((), row) for row in kinds[kind].first]
            place = f"{first.label} and {second.policy}"
            describe = partial(_disagreed, pair, kind, disagreements.no_answer)
            yield Heap(DISAGREEMENTS, place, marks, kinds[kind].count, rows, describe)


def _disagreed(
    pair: list[Result], kind: Kind, no_answer: Sequence[str], example: Example
) -> Described:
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
) -> Described:
    """The row as each of the scorers sees it, traced against one of its golds."""
    golds = list(dict.fromkeys(example.answers))
    if (more := len(golds) - _MOST_GOLDS) > 0:
        notes = [("Not shown", counted(more, "more gold")), *notes]
    return {
        "id": example.id,
        "question": example.question,
        "prediction": example.prediction,
        "golds": golds[:_MOST_GOLDS],
        "tags": [tag],
        "notes": notes,
        "traces": [
            _trace(scorer.policy, example.prediction or "", gold, culprits)
            | {"outcome": _outcome(scorer, example)}
            for scorer in scorers
        ],
    }


def _outcome(scorer: Scorer, example: Example) -> str:
    row = example.prediction, example.answers, example.question
    values = dict(zip(scorer.columns, scorer.measure(*row), strict=True))
    text = _scores({metric: values[metric] for metric in scorer.policy.headline}, "{:.2f}")
    if not scorer.policy.has_verdict:
        return text
    reason = scorer.judge(*row).reason
    return f"{text} {REASONS.get(reason, '')} ({reason})"


def _scores(values: Mapping[str, float], form: str) -> str:
    return ", ".join(f"{title(name)} {form.format(value)}" for name, value in values.items()) + "."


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
) -> Described:
    """The steps that changed either side. None stands for a side that stayed as it was."""
    stages, before = [], (prediction, gold or "")
    for stage in trace(policy, prediction, [gold or ""]):
        after = ("" if on_golds else stage.prediction, stage.golds[0])
        if after != before:
            pairs = zip(before, after, strict=True)
            stages.append([stage.step, *(None if old == new else new for old, new in pairs)])
        before = after
    return {"title": f"Under {policy.name}", "gold": gold, "stages": stages, "culprits": culprits}
