"""Scores for programs: JSON, and the official SQuAD script's keys."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from normeval.base.errors import InputError
from normeval.scoring.results.result import Result
from normeval.scoring.results.samples import Samples
from normeval.scoring.results.standings import (
    PairedTest,
    Standing,
    Swap,
    headline_metrics,
    ranks,
    swaps,
    with_baselines,
)
from normeval.scoring.totals import Averages, Totals

SCHEMA = 1

# By metric, policy and system.
Ranks = dict[str, dict[str, dict[str, int]]]


def envelope(results: Sequence[dict[str, Any]], warnings: Sequence[str] = ()) -> dict[str, Any]:
    return {"schema": SCHEMA, "warnings": list(warnings), "results": list(results)}


def report_data(
    results: Sequence[Result],
    warnings: Sequence[str],
    standings: Mapping[str | None, Standing],
    by: str | None,
) -> dict[str, Any]:
    """With several data sets, swaps and tests name theirs, or null for the average."""
    overall = standings[None]
    has_datasets = len(standings) > 1
    ranked = {dataset: _ranks(standing) for dataset, standing in standings.items()}

    def each(items_of: Callable[[Standing], Iterable[Swap | PairedTest]]) -> list[dict[str, Any]]:
        return [
            ({"dataset": dataset} if has_datasets else {}) | _plain(item)
            for dataset, standing in standings.items()
            for item in items_of(standing)
        ]

    entries = [_result_data(r, by) | _rank(r, ranked[r.dataset]) for r in results]
    data = envelope(entries, warnings)
    if has_datasets:
        data["averages"] = [_average_data(r) | _rank(r, ranked[None]) for r in overall.results]
    if any(ranked.values()):
        data["ranks"] = ranked[None]
        data["swaps"] = each(lambda standing: swaps(with_baselines(standing.results)))
    if results[0].intervals:
        data["resampling"] = {"seed": None, "resamples": 0, "confidence": 0.95}
        data["paired_tests"] = each(lambda standing: standing.tests)
    return data


def _ranks(standing: Standing) -> Ranks:
    everything = with_baselines(standing.results)
    metrics = headline_metrics(standing.results) if standing.has_rivals else ()
    return {metric: ranks(everything, metric) for metric in metrics}


def _rank(result: Result, ranked: Ranks) -> dict[str, Any]:
    own = (metric for metric in ranked if metric in result.metrics)
    rank = {metric: ranked[metric][result.policy][result.system] for metric in own}
    return {"rank": rank} if rank else {}


def _delta(result: Result) -> dict[str, Any] | None:
    if not (result.delta and result.baseline):
        return None
    return {"baseline": result.baseline.policy, **_percents(result.delta, result.gained_metrics)}


def _intervals(result: Result) -> dict[str, list[float]]:
    return {name: list(interval) for name, interval in result.intervals.items()}


def _runs(result: Result) -> dict[str, Any]:
    """A single run has no deviation."""
    return {"count": len(result.runs), "sd": dict.fromkeys(result.metrics) | result.sd}


def _average_data(average: Result) -> dict[str, Any]:
    return {
        "system": average.system,
        "policy": average.policy,
        "datasets": [result.dataset for result in average.parts],
        **average.metrics,
        "delta": _delta(average),
        **({"stored_metrics": list(average.stored_metrics)} if average.stored_metrics else {}),
        **({"runs": _runs(average)} if average.runs else {}),
        **({"ci": _intervals(average)} if average.intervals else {}),
    }


def _plain(item: Swap | PairedTest) -> dict[str, Any]:
    given = ((key, value) for key, value in asdict(item).items() if value is not None)
    return {key: list(value) if isinstance(value, tuple) else value for key, value in given}


def _percents(averages: Averages, metrics: Sequence[str]) -> dict[str, float]:
    return {metric: averages.percent(metric) for metric in metrics}


def _result_data(result: Result, by: str | None) -> dict[str, Any]:
    def group(totals: Totals) -> dict[str, Any]:
        metrics = list(result.metrics) if totals.total else ()
        return {"total": totals.total, **_percents(totals, metrics)}

    abstention = result.abstention
    optional = {
        "official_metrics": result.official_metrics and list(result.official_metrics),
        "stored_metrics": list(result.stored_metrics),
        "runs": result.runs and _runs(result),
        "checked_rows": result.checked_rows,
        "cut_off": result.cut_off,
        "extraction": result.extraction,
        "abstention": abstention
        and {
            "count": abstention.abstained,
            "rate": abstention.rate,
            "answered": group(abstention.answered),
        },
        "selected": dict(sorted(result.tally.selected.items())),
        "samples": result.samples and _samples_data(result.samples),
        "best_thresholds": {name: best._asdict() for name, best in result.best_thresholds.items()},
        "ci": _intervals(result),
        "clusters": result.cluster and {"field": result.cluster, "count": result.clusters},
        "by": by and {"field": by, "groups": {v: group(t) for v, t in result.by.items()}},
    }
    return {
        "system": result.system,
        **({} if result.dataset is None else {"dataset": result.dataset}),
        "policy": result.policy,
        "signature": result.signature,
        "gold_fingerprint": result.gold_fingerprint,
        "total": result.total,
        "missing": result.missing,
        **result.metrics,
        "delta": _delta(result),
        "groups": {name: group(totals) for name, totals in result.groups.items()},
        **{key: value for key, value in optional.items() if value},
        **({} if result.unanswered is None else {"unanswered": result.unanswered}),
    }


def _samples_data(samples: Samples) -> dict[str, Any]:
    return {
        "total": samples.total,
        "fewest": samples.fewest,
        "most": samples.most,
        "pass_at": {str(k): value for k, value in samples.pass_at.items()},
        "majority": samples.majority,
    }


def check_fits_squad_format(result_count: int) -> None:
    if result_count != 1:
        raise InputError(
            f"The squad format holds one system under one policy, not {result_count} results. "
            "Use the json format, or score them one at a time."
        )


def squad_data(results: Sequence[Result]) -> dict[str, Any]:
    check_fits_squad_format(len(results))
    [result] = results
    data: dict[str, Any] = {}
    groups = result.groups
    parts: dict[str, Result | Totals] = {
        "": result,
        "HasAns_": groups["has_answer"],
        "NoAns_": groups["no_answer"],
    }
    for prefix, part in parts.items():
        if part.total:
            data |= {
                f"{prefix}exact": part.exact_match,
                f"{prefix}f1": part.f1,
                f"{prefix}total": part.total,
            }
    for metric, best in result.best_thresholds.items():
        key = "best_" + metric.removesuffix("_match")
        data |= {key: best.score, f"{key}_thresh": best.threshold}
    return data
