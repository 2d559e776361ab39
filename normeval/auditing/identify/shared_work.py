"""One batch under thousands of recipes.

Most stages leave most rows as some other stage did. A `Trial` shows each step a text only once.
A normalized row then goes by a number, the same for all the recipes that arrive at its texts, and
each later stage sees a number only once.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, pairwise, starmap

from normeval.auditing.ablation.trial import StageCache, Trial
from normeval.auditing.identify.numbering import Memo, Numbering, Numbers
from normeval.auditing.identify.recipes import Recipe
from normeval.metrics.measuring import Values
from normeval.metrics.row import NO_ANSWER, Row
from normeval.metrics.standard import Rules
from normeval.scoring.batch import Batch
from normeval.scoring.scorer import Scorer
from normeval.scoring.totals import Totals
from normeval.steps.base import Step

_Steps = tuple[Step, ...]
# A row's prediction and then its golds.
_Texts = tuple[str, ...]
# A prediction and the golds that count. None is for `NO_ANSWER`, which would equal an empty gold.
_Counted = tuple[str, _Texts | None]


class _Extracted:
    """The rows that are left to score after an extraction."""

    def __init__(self, rows: Sequence[Row], stages: StageCache) -> None:
        self._rows, self._stages = rows, stages
        # All their texts in one list, after the steps. Many recipes begin with the same ones.
        self._after: dict[_Steps, Sequence[str]] = {
            (): [text for row in rows for text in (row.prediction, *row.golds)]
        }
        edges = accumulate((1 + len(row.golds) for row in rows), initial=0)
        self._places = list(starmap(slice, pairwise(edges)))

    def texts(self, steps: _Steps) -> Iterator[_Texts]:
        """Those of each row, normalized."""
        texts = tuple(self._stages.apply((), self._advance(steps)))
        return map(texts.__getitem__, self._places)

    def rows(self, steps: _Steps) -> Iterator[Row]:
        for texts, row in zip(self.texts(steps), self._rows, strict=True):
            yield Row(texts[0], texts[1:], *row[2:])  # Steps change only the first two fields.

    def _advance(self, steps: _Steps) -> Sequence[str]:
        if steps not in self._after:
            self._after[steps] = self._stages.advance(steps[-1:], self._advance(steps[:-1]))
        return self._after[steps]


class SharedWork:
    """The totals of a batch, in some metrics, under any recipe."""

    def __init__(self, batch: Batch, metrics: Sequence[str]) -> None:
        self._trial, self._metrics = Trial(batch), metrics
        # A row as it leaves each of the last three stages.
        self._normalized: Numbering[_Texts] = Numbering()
        self._counted: Numbering[_Counted] = Numbering()
        self._scores: Numbering[Values] = Numbering()
        # What each stage has done so far.
        self._extractions: dict[Scorer, _Extracted] = {}
        self._by_rows: dict[tuple[Row, ...], _Extracted] = {}
        self._normalizations: dict[tuple[_Extracted, _Steps], Numbers] = {}
        self._countings: dict[Rules, Memo[_Texts, _Counted]] = {}
        self._comparisons: dict[Scorer, Memo[_Counted, Values]] = {}
        self._totals: dict[tuple[_Extracted, _Steps, Rules | None, Scorer], Totals] = {}

    def totals(self, recipe: Recipe) -> Totals:
        key = self._extract(recipe.extractor), recipe.steps, recipe.counting, recipe.comparer
        if key not in self._totals:
            self._totals[key] = self._total(*key)
        return self._totals[key]

    def _total(
        self, extracted: _Extracted, steps: _Steps, counting: Rules | None, comparer: Scorer
    ) -> Totals:
        if counting:
            counted = self._count(counting, self._normalize(extracted, steps))
            counts = self._scores.counts(self._compare(comparer, counted))
        else:
            counts = Counter(map(_Measure(comparer, self._metrics).of_row, extracted.rows(steps)))
        # The rest had no prediction, or lost it in extraction.
        counts[(0.0,) * len(self._metrics)] += len(self._trial.batch) - counts.total()
        return Totals.of(counts, self._metrics)

    def _extract(self, extractor: Scorer) -> _Extracted:
        """Extractions that find the same answers share all the later stages."""
        if extractor not in self._extractions:
            everything = range(len(self._trial.batch))
            rows = tuple(filter(None, self._trial.rows(extractor.policy, everything)))
            if rows not in self._by_rows:
                self._by_rows[rows] = _Extracted(rows, self._trial.stages)
            self._extractions[extractor] = self._by_rows[rows]
        return self._extractions[extractor]

    def _normalize(self, extracted: _Extracted, steps: _Steps) -> Numbers:
        key = extracted, steps
        if key not in self._normalizations:
            self._normalizations[key] = self._normalized.numbers(extracted.texts(steps))
        return self._normalizations[key]

    def _count(self, counting: Rules, normalized: Numbers) -> Numbers:
        if counting not in self._countings:
            count = partial(_with_golds_that_count, counting)
            self._countings[counting] = Memo(count, self._normalized, self._counted)
        return self._countings[counting](normalized)

    def _compare(self, comparer: Scorer, counted: Numbers) -> Numbers:
        if comparer not in self._comparisons:
            compare = _Measure(comparer, self._metrics).of_counted
            self._comparisons[comparer] = Memo(compare, self._counted, self._scores)
        return self._comparisons[comparer](counted)


def _with_golds_that_count(counting: Rules, texts: _Texts) -> _Counted:
    golds = counting.golds_that_count(texts[1:])
    return texts[0], None if golds and golds[0] is NO_ANSWER else tuple(golds)


class _Measure:
    """A comparer's scores in some of its columns."""

    def __init__(self, comparer: Scorer, metrics: Sequence[str]) -> None:
        self._assess = comparer.assess
        self._columns = list(map(comparer.columns.index, metrics))

    def of_row(self, row: Row) -> Values:
        values, _ = self._assess(row)
        return tuple(map(values.__getitem__, self._columns))

    def of_counted(self, counted: _Counted) -> Values:
        prediction, golds = counted
        golds = (NO_ANSWER,) if golds is None else golds
        return self.of_row(Row(prediction, golds, prediction, golds))
