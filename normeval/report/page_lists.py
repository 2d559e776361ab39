"""The page's lists: rows in heaps that know their full count, and the rows that there is room for.

A filter takes a heap whole or not at all, so every count is exact however few rows are held.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from heapq import nsmallest
from typing import Any, Generic, TypeVar
from urllib.parse import urlencode

from normeval.report.blocks import printable
from normeval.scoring.results import Result

T = TypeVar("T")

# In each of the lists.
MOST_ROWS = 3000
MOST_CHARACTERS = 400
# This much of the room is spread evenly over the heaps. The strongest claims get the rest.
_EVEN_ROWS = 1000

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
    strings: dict[str, int] = {}

    def packed(value: Any) -> Any:
        """Rows repeat most of their texts, so each is given once and then by its number."""
        if isinstance(value, str):
            return strings.setdefault(_clipped(value), len(strings))
        if isinstance(value, dict):
            return {key: packed(part) for key, part in value.items()}
        return None if value is None else list(map(packed, value))

    held = _held(heaps)
    data = [
        {
            "view": heap.view,
            "place": printable(heap.place),
            "marks": heap.marks,
            "count": heap.count,
            "rows": [
                packed(_with_key(heap, heap.describe(row)))
                for n, (_, row) in enumerate(heap.rows)
                if (place, n) in held
            ],
        }
        for place, heap in enumerate(heaps)
    ]
    return {"heaps": data, "strings": list(strings)}


def _held(heaps: Sequence[Heap[Any]]) -> set[tuple[int, int]]:
    """The place of each heap, and in it of each row, that gets room."""
    claims: dict[str, list[tuple[Any, ...]]] = {}
    sizes = Counter(heap.view for heap in heaps)
    for place, heap in enumerate(heaps):
        even = max(1, _EVEN_ROWS // sizes[heap.view])
        best = nsmallest(MOST_ROWS, ((claim, n) for n, (claim, _) in enumerate(heap.rows)))
        claims.setdefault(heap.view, []).extend(
            (rank >= even, claim, rank, place, n) for rank, (claim, n) in enumerate(best)
        )
    return {claim[-2:] for own in claims.values() for claim in nsmallest(MOST_ROWS, own)}


def _with_key(heap: Heap[Any], row: dict[str, Any]) -> dict[str, Any]:
    """The key names the row in links, which outlive a page that is made anew."""
    identity = ascii((heap.view, heap.marks[0], row["id"], row["traces"][0]["gold"]))
    return row | {"key": sha256(identity.encode()).hexdigest()[:10]}


def _clipped(text: str) -> str:
    if len(text) > MOST_CHARACTERS:
        half = MOST_CHARACTERS // 2
        text = f"{text[:half]} […] {text[-half:]}"
    return printable(text)
