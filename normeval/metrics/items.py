"""Answers that are lists, compared as sets of items."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from normeval.limits import MAX_SPAN_PAIRS
from normeval.metrics.base import Metric
from normeval.metrics.list_grammar import after_lead_in, clauses, given_items, unwrapped
from normeval.metrics.quirks.drop import best_pairing
from normeval.metrics.registry import register_metric
from normeval.metrics.row import Row, Spans
from normeval.metrics.standard import harmonic_mean
from normeval.steps.pipeline import StepError

# The most pieces between commas and `and` that are tried as one name.
_LONGEST_NAME = 6

_Normalize = Callable[[str], str]


class _Scores(NamedTuple):
    # In this order, the best of several is the greatest.
    item_f1: float
    exact_match: float
    item_precision: float
    item_recall: float


@register_metric
class Items(Metric):
    """Compare the set of items in the prediction with that in a gold. The best gold counts.

    Items are parted by lines, bullets or semicolons, or else by commas and `and`; or they come as
    an array. Each goes through the policy's steps. Exact match is the same set.
    """

    name = "items"
    columns = ("exact_match", "item_precision", "item_recall", "item_f1")
    reads_parts = True
    examples = (({}, "tin, zinc and lead", ["iron; tin; zinc"]),)

    def score_row(self, row: Row) -> dict[str, float]:
        normalize = cache(row.normalize)
        lists = (_items(gold, (), normalize) for gold in row.raw_golds or [""])
        scores = (_compare(row, [{item} for item in own], normalize) for own in lists)
        return max(scores)._asdict()


@register_metric
class RequiredItems(Metric):
    """Compare the set of items in the prediction with the golds, each of which is required.

    A gold that is a list holds the synonyms of one item. No single gold is a whole answer here, so
    it also replaces token F1, precision and recall, and `contains` means that no item is missing.
    """

    name = "required_items"
    columns = (*Items.columns, "precision", "recall", "f1", "contains")
    reads_parts = True
    examples = (({}, "tin and lead", ["tin", "zinc"]),)

    def score_row(self, row: Row) -> dict[str, float]:
        normalize = cache(row.normalize)
        names = (gold.parts if isinstance(gold, Spans) else [gold] for gold in row.raw_golds)
        wanted = {frozenset(filter(None, map(normalize, own))) for own in names}
        scores = _compare(row, list(filter(None, wanted)), normalize)
        plain = {name.removeprefix("item_"): value for name, value in scores._asdict().items()}
        return scores._asdict() | plain | {"contains": scores.item_recall == 1}


def _compare(row: Row, wanted: Sequence[Collection[str]], normalize: _Normalize) -> _Scores:
    """`wanted` holds the names of each item. A title may have a colon, as a lead-in does."""
    known: dict[str, list[int]] = {}
    for position, names in enumerate(wanted):
        for name in names:
            known.setdefault(name, []).append(position)
    readings = [row.raw_prediction, *filter(None, [after_lead_in(row.raw_prediction)])]
    return max(_score(_items(text, known, normalize), known, len(wanted)) for text in readings)


def _score(predicted: set[str], known: dict[str, list[int]], wanted: int) -> _Scores:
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


def _items(text: str, known: Collection[str], normalize: _Normalize) -> set[str]:
    """`known` names settle whether a comma or an `and` is part of an item."""
    given = given_items(text)
    if given is None:
        return set(filter(None, _pieces(unwrapped(text), known, normalize)))
    items: set[str] = set()
    for item in given:
        pieces = set(_pieces(item, known, normalize)) if known else set()
        items |= pieces if pieces and all(own in known for own in pieces) else {normalize(item)}
    return items - {""}


def _pieces(text: str, known: Collection[str], normalize: _Normalize) -> Iterator[str]:
    spans, first = clauses(text), 0
    while first < len(spans):
        run = spans[first : first + (_LONGEST_NAME if known else 1)]
        names = [normalize(text[run[0][0] : end]) for _, end in run]
        last = max((n for n, name in enumerate(names) if name in known), default=0)
        yield names[last]
        first += last + 1
