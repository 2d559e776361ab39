"""The data of the page's lists: groups of rows, cut down to the rows that there is room for.

A group knows its full count, and a filter takes it whole or not at all. So every count is exact
however few rows the page holds.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from heapq import nsmallest
from typing import NamedTuple, NotRequired, TypedDict
from urllib.parse import urlencode

from normeval.report.blocks import printable
from normeval.scoring.results.result import Result

# The lists, by their names in the address.
FINDINGS, CREDITED, VERDICTS, DISAGREEMENTS = "findings", "credited", "verdicts", "disagreements"

# A longer stretch of text loses its middle. A prediction's match is a stretch of its own.
MOST_CHARACTERS = 4000
# The room in each list, in rows and in characters.
MOST_ROWS = 3000
_MOST_TEXT = 1_500_000
# This many rows are spread evenly over a list's groups. The rest go by priority.
_EVEN_ROWS = 500

# A value for each of some filters, by the filter's name in the address.
Filters = dict[str, str]


class Edits(TypedDict):
    # Words of a long text, and what a step made of them.
    edits: Sequence[tuple[str, str]]
    more: str


# A short text after a step, the edits to a long one, or None if the step left it alone.
Change = str | Edits | None


class TraceData(TypedDict):
    title: str
    gold: str | None
    # A step's name, and what it did to the prediction and to the gold.
    stages: Sequence[tuple[str, Change, Change]]
    # The steps to highlight.
    culprits: Sequence[str | None]
    outcome: NotRequired[str]


class Badge(NamedTuple):
    """What a shut row says of itself."""

    style: str
    badge: str
    name: str
    # It is hidden while the reader has chosen another value for one of these.
    filters: Filters


class RowData(TypedDict):
    """A row as rows.js shows it."""

    id: str
    question: str | None
    # In pieces, of which every second one matches the gold. A row about golds has none.
    prediction: NotRequired[list[str] | None]
    golds: list[str]
    tags: Sequence[Badge]
    notes: Sequence[tuple[str, str | None]]
    traces: list[TraceData]


class ListedRow(NamedTuple):
    # Tracing is slow, so this is called only for the rows that get room.
    describe: Callable[[], RowData]
    # Lower values get room first.
    priority: tuple[int, ...] = ()


@dataclass(frozen=True)
class RowGroup:
    """Rows that no filter tells apart."""

    view: str
    # Whose rows these are, such as a system and a policy.
    place: str
    # The group is shown if one of these has all the values that the reader chose.
    filters: Sequence[Filters]
    count: int
    # There may be fewer than `count`.
    rows: Sequence[ListedRow]


def filters_of(result: Result, **more: str | None) -> Filters:
    own = {"system": result.system, "dataset": result.dataset, "policy": result.policy}
    return {name: printable(value) for name, value in (own | more).items() if value}


def all_filters_of(result: Result, **more: str | None) -> list[Filters]:
    """A result that was asked for as `official` is found under that name too."""
    names = dict.fromkeys([result.policy, *(result.asked_as if result.dataset else ())])
    return [filters_of(result, policy=name, **more) for name in names]


def address(view: str, filters: Filters) -> str:
    return "#" + urlencode({"view": view, **filters})


def result_address(result: Result) -> str:
    """Its names differ from the filters', so that opening a result filters no list."""
    if len(result.parts) == 1:
        [result] = result.parts  # The average of one data set is that data set's result.
    names = {"result": result.system, "on": result.dataset, "under": result.policy}
    return "#" + urlencode({key: printable(name) for key, name in names.items() if name})


def lists_data(groups: Sequence[RowGroup]) -> dict[str, object]:
    """What list.js reads."""
    strings = _Strings()
    kept: list[dict[int, object]] = [{} for _ in groups]
    for view in dict.fromkeys(group.view for group in groups):
        full = strings.size + _MOST_TEXT
        of_view = {number: group for number, group in enumerate(groups) if group.view == view}
        for number, position in _by_priority(of_view):
            if strings.size > full:
                break
            row = groups[number].rows[position].describe()
            kept[number][position] = strings.packed({**row, "key": _key(groups[number], row)})
    data = [
        {
            "view": group.view,
            "place": printable(group.place),
            "filters": group.filters,
            "count": group.count,
            "rows": [rows[position] for position in sorted(rows)],
        }
        for group, rows in zip(groups, kept, strict=True)
    ]
    return {"groups": data, "strings": list(strings.numbers)}


class _Strings:
    """Rows repeat most of their texts, so each is given once and then by its number."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.size = 0

    def packed(self, value: object) -> object:
        if isinstance(value, dict):
            return {key: self.packed(part) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return list(map(self.packed, value))
        if not isinstance(value, str):
            return value
        if (text := _clipped(value)) not in self.numbers:
            self.numbers[text] = len(self.numbers)
            self.size += len(text)
        return self.numbers[text]


def _by_priority(groups: Mapping[int, RowGroup]) -> list[tuple[int, int]]:
    """The rows that get room in one list: the number of each one's group, and its position."""
    even_share = max(1, _EVEN_ROWS // len(groups))
    queue = []
    for number, group in groups.items():
        best = nsmallest(MOST_ROWS, ((row.priority, n) for n, row in enumerate(group.rows)))
        for rank, (priority, position) in enumerate(best):
            # The groups take turns until each has its even share.
            turn = min(rank, even_share)
            queue.append((turn, priority, rank, number, position))
    return [(number, position) for _, _, _, number, position in nsmallest(MOST_ROWS, queue)]


def _key(group: RowGroup, row: RowData) -> str:
    """The row's name in links. It stays the same when the page is made again."""
    identity = ascii((group.view, group.filters[0], row["id"], row["traces"][0]["gold"]))
    return sha256(identity.encode()).hexdigest()[:10]


def _clipped(text: str) -> str:
    if len(text) > MOST_CHARACTERS:
        half = MOST_CHARACTERS // 2
        text = f"{text[:half]} […] {text[-half:]}"
    return "\n".join(map(printable, text.split("\n")))
