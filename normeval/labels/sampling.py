"""A uniform random sample of rows to label."""

from heapq import nsmallest
from operator import itemgetter
from random import Random

from normeval.base.errors import InputError
from normeval.scoring.batch import Example, Source


def draw(source: Source, size: int, seed: int) -> list[Example]:
    """The rows come in random order, so the first few are a random sample too, of any size."""
    if size < 1:
        raise InputError(f"A sample needs at least 1 row, not {size}.")
    lot = Random(seed).random
    kept: list[tuple[float, Example]] = []
    for batch in source.batches():
        lots = nsmallest(size, ((lot(), row) for row in range(len(batch))))
        bar = kept[-1][0] if len(kept) == size else 1
        kept += [(drawn, batch.example(row)) for drawn, row in lots if drawn < bar]
        kept = sorted(kept, key=itemgetter(0))[:size]
    return [example for _, example in kept]
