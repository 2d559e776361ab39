"""The page's lists: rows in heaps that know their full count, and the rows that there is room for.

A filter takes a heap whole or not at all, so every count is exact however few rows are held.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from heapq import nsmallest
from typing import Any, Generic, TypeVar
from urllib.parse import urlencode

from normeval.report.blocks import printable
from normeval.scoring.results.result import Result

T = TypeVar("T")

# Of one text.
MOST_CHARACTERS = 400
# Of each list: its rows, and the characters of their texts.
MOST_ROWS = 3000
_MOST_TEXT = 1_500_000
# This much of the room is spread evenly over the heaps. The strongest claims get the rest.
_EVEN_ROWS = 500

Mark = dict[str, str]


@dataclass(frozen=True)
class Heap(Generic[T]):
    view: str
    # The words that say whose rows these are.
    place: str
    # A filter takes the heap if all that it asks for is in one of these.
    marks: Sequence[Mark]
    count: int
    # The rows that are known, each with its claim to room: the lower, the stronger.
    rows: Sequence[tuple[tuple[int, ...], T]]
    # It is called only for the rows that get room, since it traces them.
    describe: Callable[[T], dict[str, Any]]


def mark_of(result: Result, **more: str | None) -> Mark:
    own = {"system": result.system, "dataset": result.dataset, "policy": result.policy}
    return {name: printable(value) for name, value in (own | more).items() if value}


def address(view: str, mark: Mapping[str, str]) -> str:
    return "#" + urlencode({"view": view, **mark})


def lists_data(heaps: Sequence[Heap[Any]]) -> dict[str, Any]:
    strings = _Strings()
    held: list[dict[int, Any]] = [{} for _ in heaps]
    for view in dict.fromkeys(heap.view for heap in heaps):
        full = strings.size + _MOST_TEXT
        for *_, place, n in _claims({at: h for at, h in enumerate(heaps) if h.view == view}):
            if strings.size > full:
                break
            heap = heaps[place]
            held[place][n] = strings.packed(_with_key(heap, heap.describe(heap.rows[n][1])))
    data = [
        {
            "view": heap.view,
            "place": printable(heap.place),
            "marks": heap.marks,
            "count": heap.count,
            "rows": [rows[n] for n in sorted(rows)],
        }
        for heap, rows in zip(heaps, held, strict=True)
    ]
    return {"heaps": data, "strings": list(strings.numbers)}


class _Strings:
    """Rows repeat most of their texts, so each is given once and then by its number."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.size = 0

    def packed(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self.packed(part) for key, part in value.items()}
        if not isinstance(value, str):
            return None if value is None else list(map(self.packed, value))
        if (text := _clipped(value)) not in self.numbers:
            self.numbers[text] = len(self.numbers)
            self.size += len(text)
        return self.numbers[text]


def _claims(heaps: Mapping[int, Heap[Any]]) -> list[tuple[Any, ...]]:
    """One list's strongest, each ending in the place of its heap and the row's place in that."""
    even = max(1, _EVEN_ROWS // len(heaps))
    claims = []
    for place, heap in heaps.items():
        best = nsmallest(MOST_ROWS, ((claim, n) for n, (claim, _) in enumerate(heap.rows)))
        claims += [(min(rank, even), claim, rank, place, n) for rank, (claim, n) in enumerate(best)]
    return nsmallest(MOST_ROWS, claims)


def _with_key(heap: Heap[Any], row: dict[str, Any]) -> dict[str, Any]:
    """The key names the row in links, which outlive a page that is made anew."""
    identity = ascii((heap.view, heap.marks[0], row["id"], row["traces"][0]["gold"]))
    return row | {"key": sha256(identity.encode()).hexdigest()[:10]}


def _clipped(text: str) -> str:
    if len(text) > MOST_CHARACTERS:
        half = MOST_CHARACTERS // 2
        text = f"{text[:half]} […] {text[-half:]}"
    return printable(text)
