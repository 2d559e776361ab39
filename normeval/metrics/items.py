"""Answers that are lists, compared as sets of items."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache
from operator import itemgetter
from typing import ClassVar, NamedTuple

from normeval.base.limits import MAX_SPAN_PAIRS
from normeval.language.lists import after_lead_in, clauses, given_items, json_items, unwrapped
from normeval.metrics.base import Metric
from normeval.metrics.quirks.drop import best_pairing
from normeval.metrics.registry import register_metric
from normeval.metrics.row import Row, Spans
from normeval.metrics.standard import harmonic_mean
from normeval.steps.engine.pipeline import StepError

# The most pieces between commas and `and` that are tried as one name.
_LONGEST_NAME = 6

_Normalize = Callable[[str], str]


class _Scores(NamedTuple):
    # In this order, the best of several is the greatest.
    item_f1: float
    exact_match: float
    item_precision: float
    item_recall: float


class _ItemMatch(NamedTuple):
    scores: _Scores
    predicted: set[str]
    wanted: "_Wanted"


@register_metric
class Items(Metric):
    """Compare the set of items in the prediction with that in a gold. The best gold counts.

    Items are separated by lines, bullets or semicolons, or else by commas and `and`; or they come
    as an array. Each goes through the policy's steps. Exact match is the same set.
    """

    name = "items"
    revision = 3
    columns: ClassVar[tuple[str, ...]] = ("exact_match", "item_precision", "item_recall", "item_f1")
    reads_parts = True
    examples = (({}, "tin, zinc and lead", ["iron; tin; zinc"]),)

    def score_row(self, row: Row) -> dict[str, float]:
        return self._best(row).scores._asdict()

    def _lists(self, golds: Sequence[str]) -> Iterator[Sequence[Sequence[str]]]:
        """Each whole answer, as the names of each of its items."""
        return ([[item] for item in _written_items(gold)] for gold in golds or [""])

    def _best(self, row: Row) -> _ItemMatch:
        normalize = _remembering(row)
        # A title may have a colon, as a lead-in does.
        readings = [row.raw_prediction, *filter(None, [_after_lead_in(row.raw_prediction)])]
        lists = (_Wanted(own, normalize) for own in self._lists(row.raw_golds))
        pairs = ((wanted.items_in(text), wanted) for wanted in lists for text in readings)
        return max((_ItemMatch(_score(*pair), *pair) for pair in pairs), key=itemgetter(0))

    def vote_key(self, answer: str, normalize: _Normalize) -> Hashable:
        return frozenset(_Wanted([], normalize).items_in(_after_lead_in(answer) or answer))

    def explain_row(self, row: Row) -> dict[str, list[str]]:
        _, predicted, wanted = self._best(row)
        return {
            "Items found": sorted(predicted & wanted.known.keys()),
            "Items to spare": sorted(predicted - wanted.known.keys()),
            "Items missing": sorted(min(own) for own in wanted.items if predicted.isdisjoint(own)),
        }


@register_metric
class RequiredItems(Items):
    """Compare the set of items in the prediction with the golds, each of which is required.

    A gold that is a list holds the synonyms of one item. No single gold is a whole answer here, so
    it also replaces token F1, precision and recall, and `contains` means that no item is missing.
    """

    name = "required_items"
    columns = (*Items.columns, "precision", "recall", "f1", "contains")
    examples = (({}, "tin and lead", ["tin", "zinc"]),)

    def score_row(self, row: Row) -> dict[str, float]:
        scores = super().score_row(row)
        plain = {name.removeprefix("item_"): value for name, value in scores.items()}
        return scores | plain | {"contains": scores["item_recall"] == 1}

    def _lists(self, golds: Sequence[str]) -> Iterator[Sequence[Sequence[str]]]:
        yield [_array(gold) or [gold] for gold in golds]


class _Wanted:
    """The items that the golds ask for, each given by its names as they were written."""

    def __init__(self, items: Sequence[Sequence[str]], normalize: _Normalize) -> None:
        self.normalize = normalize
        self.items = {frozenset(filter(None, map(normalize, names))) for names in items}
        self.items.discard(frozenset())
        self.known: dict[str, list[int]] = {}
        for position, names in enumerate(self.items):
            for name in names:
                self.known.setdefault(name, []).append(position)
        # Steps drop commas, so only the written name shows that it may span one.
        self.compound = {normalize(name) for own in items for name in own if clauses(name)[1:]}

    def items_in(self, text: str) -> set[str]:
        """The wanted names settle whether a comma or an `and` is part of an item."""
        given = _given_items(text)
        if given is None:
            return set(self._pieces(unwrapped(text))) - {""}
        items: set[str] = set()
        for item in given:
            pieces = set(self._pieces(item))
            items |= pieces if pieces and pieces <= self.known.keys() else {self.normalize(item)}
        return items - {""}

    def _pieces(self, text: str) -> Iterator[str]:
        spans, first = clauses(text), 0
        while first < len(spans):
            run = spans[first : first + (_LONGEST_NAME if self.compound else 1)]
            names = [self.normalize(text[run[0][0] : end]) for _, end in run]
            last = max((n for n, name in enumerate(names) if name in self.compound), default=0)
            yield names[last]
            first += last + 1


def _remembering(row: Row) -> _Normalize:
    """The policy's steps, with a cache that starts from the row's own texts."""
    done = dict(zip(row.raw_golds, row.golds, strict=True)) | {row.raw_prediction: row.prediction}
    return cache(lambda text: done[text] if text in done else row.normalize(text))


def _array(text: str) -> list[str] | None:
    """The elements of an answer that was given as an array, or as the JSON text of one."""
    return list(text.parts) if isinstance(text, Spans) else json_items(text)


def _given_items(text: str) -> list[str] | None:
    array = _array(text)
    return given_items(text) if array is None else array


def _after_lead_in(text: str) -> str | None:
    return None if isinstance(text, Spans) else after_lead_in(text)


def _written_items(gold: str) -> list[str]:
    if (given := _given_items(gold)) is not None:
        return given
    text = unwrapped(gold)
    return [text[start:end] for start, end in clauses(text)]


def _score(predicted: set[str], golds: _Wanted) -> _Scores:
    known, wanted = golds.known, len(golds.items)
    if not (predicted or wanted):
        return _Scores(1, 1, 1, 1)
    # Two names for one item are that item once.
    found = _most_found([known[name] for name in predicted if name in known], wanted)
    if not found:
        return _Scores(0, 0, 0, 0)
    precision, recall = found / (found + len(predicted - known.keys())), found / wanted
    return _Scores(harmonic_mean(precision, recall), precision == recall == 1, precision, recall)


def _most_found(meanings: list[list[int]], wanted: int) -> int:
    """How many items the names can stand for, if a name that several share counts for one."""
    if all(len(own) == 1 for own in meanings):
        return len({own[0] for own in meanings})
    if len(meanings) * wanted > MAX_SPAN_PAIRS:
        raise StepError(
            f"{wanted:,} items that share synonyms are past the limit of {MAX_SPAN_PAIRS:,} pairs "
            "with the prediction's. Give each synonym to one item."
        )
    gains = [[float(item in own) for item in range(wanted)] for own in meanings]
    return int(sum(gains[name][item] for name, item in best_pairing(gains)))
