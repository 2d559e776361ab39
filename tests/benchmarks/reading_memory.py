"""The peak memory of inputs that cannot be streamed as they are."""

import json
import random
import sys
import tempfile
from pathlib import Path

import pyarrow
from harness import distinct_rows, process_cost, show, write_rows
from pyarrow import parquet

ROWS = 1_000_000


def peak(*arguments):
    command = [sys.executable, "-m", "normeval", "score", "--jobs", "1", *arguments]
    return process_cost(command)[1]


def measure(folder):
    rows = write_rows(folder / "rows.jsonl", distinct_rows(ROWS))
    lines = rows.read_text().splitlines()
    random.Random(0).shuffle(lines)
    shuffled, document, by_id = (folder / name for name in ("p.jsonl", "rows.json", "p.json"))
    shuffled.write_text("\n".join(lines))
    document.write_text(f"[{','.join(lines)}]")
    by_id.write_text(json.dumps({row["id"]: row["prediction"] for row in map(json.loads, lines)}))
    limit = {"at_most": 400, "unit": "MB"}
    show("A million shuffled rows joined with --gold", peak(shuffled, "--gold", rows), **limit)
    show("A million rows in a JSON array", peak(document), **limit)
    show("A JSON map of a million, joined with --gold", peak(by_id, "--gold", rows), **limit)

    noise, path = random.Random(0).randbytes, folder / "rows.parquet"
    for what, count, column in (
        ("2,000 rows of Parquet with 150 KB images", 2000, lambda: {"image": noise(150_000)}),
        ("8,000 rows of Parquet with 20 KB answers", 8000, lambda: {"pred": noise(10_000).hex()}),
    ):
        records = [{"pred": "a", "gold": "a", **column()} for _ in range(count)]
        parquet.write_table(pyarrow.Table.from_pylist(records), path)
        show(what, peak(path), at_most=250, unit="MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        measure(Path(name))
