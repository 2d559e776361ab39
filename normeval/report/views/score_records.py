"""The JSON report's figures as flat records, for CSV and for data frames."""

import io
from collections.abc import Iterator, Sequence
from typing import Any

from normeval.base.output_files import csv_row_writer
from normeval.scoring.results.result import Result

Record = dict[str, Any]

_NAMING_KEYS = ("system", "dataset", "policy", "signature")


class FlatRecords:
    """Nested keys are joined by _. Where metrics were chosen, only those remain, in that order."""

    def __init__(self, results: Sequence[Result], data: Record) -> None:
        """`data` is the `report_data` of the results."""
        self._data, self._chosen = data, results[0].chosen_metrics
        self._metrics = {name for result in results for name in result.metrics}

    def of_results(self) -> list[Record]:
        return list(map(self._of_result, self._data["results"]))

    def to_csv(self, decimals: int | None) -> str:
        """A row for each result and each of its `by` groups, then the averages."""
        rows: list[Record] = []
        for result in self._data["results"]:
            rows += [self._of_result(result), *self._of_groups(result)]
        for average in self._data.get("averages", ()):
            rows.append(self._flattened({"dataset": "(average)"} | average))
        header = list(dict.fromkeys(key for row in rows for key in row))
        text = io.StringIO(newline=None)
        write = csv_row_writer(text)
        write(header)
        for row in rows:
            write(_rounded(key, row.get(key), decimals) for key in header)
        return text.getvalue().removesuffix("\n")

    def _of_result(self, result: Record) -> Record:
        rest = {key: value for key, value in result.items() if key not in ("groups", "by")}
        return self._flattened(rest | result["groups"])

    def _of_groups(self, result: Record) -> Iterator[Record]:
        if by := result.get("by"):
            names = {key: result[key] for key in _NAMING_KEYS if key in result}
            for value, group in by["groups"].items():
                yield self._flattened(names | {"by_field": by["field"], "by_value": value} | group)

    def _flattened(self, data: Record, prefix: str = "") -> Record:
        flat: Record = {}
        for key in self._kept_keys(data):
            value = data[key]
            if prefix == "ci_":
                value = {"low": value[0], "high": value[1]}
            if isinstance(value, dict):
                flat |= self._flattened(value, f"{prefix}{key}_")
            elif value is not None:
                flat[prefix + key] = " ".join(value) if isinstance(value, list) else value
        return flat

    def _kept_keys(self, data: Record) -> list[str]:
        """The chosen metrics stand where the first metric did."""
        chosen = [name for name in self._chosen if name in data]
        keys: list[str] = []
        for key in data:
            keys += chosen if self._chosen and key in self._metrics else [key]
        return list(dict.fromkeys(keys))


def _rounded(key: str, value: object, decimals: int | None) -> object:
    """A threshold is a setting to use again, and keeps its digits."""
    if decimals is None or not isinstance(value, float) or key.endswith("_threshold"):
        return value
    return round(value, decimals)
