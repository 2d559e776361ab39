"""Scores for programs: JSON, CSV and the official SQuAD script's keys."""

import io
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from normeval.errors import InputError
from normeval.report.files import csv_row_writer
from normeval.scoring.comparisons import PairedTest, headline_metrics, ranks, swaps, with_baselines
from normeval.scoring.results import Result
from normeval.scoring.samples import Samples
from normeval.scoring.statistics import RESAMPLES, SEED
from normeval.scoring.totals import Averages, Totals

SCHEMA = 1
_NAMING_KEYS = ("system", "dataset", "policy", "signature")


def envelope(results: Sequence[dict[str, Any]], warnings: Sequence[str] = ()) -> dict[str, Any]:
    return {"schema": SCHEMA, "warnings": list(warnings), "results": list(results)}


def report_data(
    results: Sequence[Result], warnings: Sequence[str], tests: Sequence[PairedTest], by: str | None
) -> dict[str, Any]:
    data = envelope([_result_data(result, by) for result in results], warnings)
    if len({result.system for result in results}) > 1:
        everything = with_baselines(results)
        data["ranks"] = {metric: ranks(everything, metric) for metric in headline_metrics(results)}
        data["swaps"] = [_plain(swap) for swap in swaps(everything)]
        for result in data["results"]:
            result["rank"] = {
                metric: by_policy[result["policy"]][result["system"]]
                for metric, by_policy in data["ranks"].items()
                if metric in result
            }
    if results[0].intervals:
        data["resampling"] = {"seed": SEED, "resamples": RESAMPLES, "confidence": 0.95}
        data["paired_tests"] = list(map(_plain, tests))
    return data


def _plain(item: Any) -> dict[str, Any]:
    return {key: list(v) if isinstance(v, tuple) else v for key, v in asdict(item).items()}


def _percents(averages: Averages, metrics: Sequence[str]) -> dict[str, float]:
    return {metric: averages.percent(metric) for metric in metrics}


def _result_data(result: Result, by: str | None) -> dict[str, Any]:
    def group(totals: Totals) -> dict[str, Any]:
        metrics = list(result.metrics) if totals.total else ()
        return {"total": totals.total, **_percents(totals, metrics)}

    delta = (
        result.delta
        and result.baseline
        and {
            "baseline": result.baseline.policy,
            **_percents(result.delta, result._gained),
        }
    )
    optional = {
        "official_metrics": result.official_metrics and list(result.official_metrics),
        "extraction": result.extraction,
        "selected": dict(sorted(result._tally.selected.items())),
        "samples": result.samples and _samples_data(result.samples),
        "best_thresholds": {name: best._asdict() for name, best in result.best_thresholds.items()},
        "ci": {name: list(interval) for name, interval in result.intervals.items()},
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
        "delta": delta,
        "groups": {name: group(totals) for name, totals in result.groups.items()},
        **{key: value for key, value in optional.items() if value},
    }


def _samples_data(samples: Samples) -> dict[str, Any]:
    return {
        "total": samples.total,
        "fewest": samples.fewest,
        "most": samples.most,
        "pass_at": {str(k): value for k, value in samples.pass_at.items()},
        "majority": samples.majority,
    }


def report_csv(data: dict[str, Any]) -> str:
    """A row for each result of `report_data`, then one for each of its `by` groups."""
    rows = []
    for result in data["results"]:
        rest = {key: value for key, value in result.items() if key not in ("groups", "by")}
        rows.append(_flatten(rest | result["groups"]))
        names = {key: result[key] for key in _NAMING_KEYS if key in result}
        for value, group in result.get("by", {}).get("groups", {}).items():
            rows.append(names | {"by_field": result["by"]["field"], "by_value": value} | group)
    header = list(dict.fromkeys(key for row in rows for key in row))
    text = io.StringIO(newline=None)
    write = csv_row_writer(text)
    write(header)
    for row in rows:
        write(map(row.get, header))
    return text.getvalue().removesuffix("\n")


def _flatten(data: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in data.items():
        if prefix == "ci_":
            value = {"low": value[0], "high": value[1]}
        if isinstance(value, dict):
            flat |= _flatten(value, f"{prefix}{key}_")
        elif value is not None:
            flat[prefix + key] = " ".join(value) if isinstance(value, list) else value
    return flat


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
