"""DROP pairs the spans of two answers one to one, and gives nothing for a wrong number."""

from collections.abc import Sequence
from math import inf

from normeval.base.limits import MAX_SPAN_PAIRS
from normeval.metrics.row import Row, Spans
from normeval.metrics.standard import ZERO, Rules, Score
from normeval.steps.benchmarks.numbers import as_float
from normeval.steps.engine.pipeline import StepError, apply_steps


class DropRules(Rules):
    def score_each_gold(self, row: Row) -> list[Score]:
        predicted = self._spans(row.raw_prediction, row.prediction)
        return [
            self._compare_spans(predicted, self._spans(raw_gold, gold))
            for gold, raw_gold in zip(row.golds, row.raw_golds, strict=True)
            if predicted and _first_span(raw_gold).strip()
        ]

    def compare(self, prediction: str, gold: str) -> Score:
        numbers = {token for token in self.tokenized(gold).distinct if as_float(token) is not None}
        if numbers and self.tokenized(prediction).distinct.isdisjoint(numbers):
            return ZERO
        return super().compare(prediction, gold)

    def _spans(self, raw: str, normalized: str) -> list[str]:
        if isinstance(raw, Spans):
            return [apply_steps(self.steps, part) for part in raw.parts]
        return [normalized]

    def _compare_spans(self, predicted: list[str], gold: list[str]) -> Score:
        if len(predicted) * len(gold) > MAX_SPAN_PAIRS:
            raise StepError(
                f"{len(predicted):,} predicted and {len(gold):,} gold spans are past the limit of "
                f"{MAX_SPAN_PAIRS:,} pairs. Check that these lists are the parts of one answer."
            )
        paired = self._paired_scores(predicted, gold)
        exact = float(len(predicted) == len(gold) and set(predicted) == set(gold))
        return Score(
            exact_match=exact,
            # NumPy's way of rounding, which takes 0.475 up where Python's takes it down.
            f1=round(_mean([score.f1 for score in paired]) * 100) / 100,
            precision=_mean([score.precision for score in paired], len(predicted)),
            recall=_mean([score.recall for score in paired], len(gold)),
            contains=float(all(self.contains(" ".join(predicted), span) for span in gold)),
            accepted=exact,
        )

    def _paired_scores(self, predicted: list[str], gold: list[str]) -> list[Score]:
        """The score of each pair of spans. A span with no partner scores 0."""
        table = [[self.compare(span, gold_span) for span in predicted] for gold_span in gold]
        paired = [ZERO] * max(len(predicted), len(gold))
        for row, column in best_pairing([[score.f1 for score in row] for row in table]):
            paired[row] = table[row][column]
        return paired


def _first_span(raw: str) -> str:
    if not isinstance(raw, Spans):
        return raw
    if not raw.parts:
        raise StepError("a gold is a list with no spans. Give it at least one, or remove it.")
    return raw.parts[0]


def _mean(values: list[float], count: int | None = None) -> float:
    if len(values) == 1:
        return values[0]
    import numpy as np  # Its order of adding decides the last bit, and so the rounding.

    return float(np.sum(values)) / (count or len(values))


def best_pairing(gains: Sequence[Sequence[float]]) -> list[tuple[int, int]]:
    """The one-to-one (row, column) pairs with the largest total gain: the Hungarian method."""
    if len(gains) > len(gains[0]):
        return [(row, column) for column, row in best_pairing(list(zip(*gains, strict=True)))]
    row_prices = [max(row) for row in gains]
    column_prices = [0.0] * len(gains[0])
    owners: dict[int, int] = {}
    for row in range(len(gains)):
        _add_row(row, gains, row_prices, column_prices, owners)
    return [(row, column) for column, row in owners.items()]


def _add_row(
    new_row: int,
    gains: Sequence[Sequence[float]],
    row_prices: list[float],
    column_prices: list[float],
    owners: dict[int, int],
) -> None:
    """Find the cheapest chain of displaced rows that ends in a free column, and shift along it."""
    distances = dict.fromkeys(range(len(column_prices)), inf)
    settled: dict[int, float] = {}
    reached_from: dict[int, int | None] = {}
    column: int | None = None
    while column is None or column in owners:
        row, spent = (new_row, 0.0) if column is None else (owners[column], settled[column])
        for other, known in distances.items():
            distance = spent + row_prices[row] + column_prices[other] - gains[row][other]
            if distance < known:
                distances[other], reached_from[other] = distance, column
        column = min(distances, key=lambda other: (distances[other], other in owners))
        settled[column] = distances.pop(column)
    cost = settled.pop(column)
    row_prices[new_row] -= cost
    for other, distance in settled.items():
        column_prices[other] += cost - distance
        row_prices[owners[other]] -= cost - distance
    while column is not None:
        previous = reached_from[column]
        owners[column] = new_row if previous is None else owners[previous]
        column = previous
