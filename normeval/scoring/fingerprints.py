"""Hashes that tell whether two scores were made on the same questions."""

from array import array
from collections.abc import Sequence
from hashlib import blake2b
from itertools import repeat
from zlib import crc32

from normeval.scoring.batch import Batch

# The bit of a key that says that the row has an id or a question, and not only golds.
NAMED = 1


def gold_checksum(batch: Batch) -> int:
    """A sum over rows, so that neither their order nor their sharding changes it."""
    rows = "\x1e".join(map("\x1f".join, batch.answers))
    encoded = rows.encode("utf-8", "surrogatepass").split(b"\x1e")
    # The start value tells an empty gold from no row; the count tells it from no golds.
    return sum(map(crc32, encoded, repeat(1))) + sum(map(len, batch.answers))


def question_keys(batch: Batch) -> "array[int]":
    """A 64-bit key a row, from its golds and its id, or its question where there are no ids."""
    names = map(str, batch.ids) if batch.has_ids else batch.questions or repeat(None)
    return array("Q", map(question_key, names, batch.answers))


def question_key(name: str | None, golds: Sequence[str]) -> int:
    text = "\x1f".join([name or "", *sorted(golds)]).encode("utf-8", "surrogatepass")
    key = int.from_bytes(blake2b(text, digest_size=8).digest())
    return key | NAMED if name else key & ~NAMED
