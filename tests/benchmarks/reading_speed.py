"""The cost of reading JSON Lines into batches, as ratios of CPU time from one run."""

import json
import tempfile
import time
from collections import deque
from pathlib import Path
from statistics import median

from harness import distinct_rows, show, write_rows

from normeval.readers import ReadOptions, open_sources

ROWS = 400_000


def cpu_seconds(work):
    times = []
    for _ in range(5):
        start = time.process_time()
        deque(work(), maxlen=0)
        times.append(time.process_time() - start)
    return median(times)


def parent_seconds(source):
    """What is left for the parent when workers parse."""
    in_workers = 0.0

    def mapper(work, items):
        nonlocal in_workers
        for item in items:
            start = time.process_time()
            result = work(item)
            in_workers += time.process_time() - start
            yield result

    start = time.process_time()
    deque(source.map(len, mapper), maxlen=0)
    return time.process_time() - start - in_workers


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = write_rows(Path(folder, "rows.jsonl"), distinct_rows(ROWS))
        [source] = open_sources([path], None, ReadOptions())
        plain = cpu_seconds(lambda: map(json.loads, path.read_text().splitlines()))
        reading = cpu_seconds(source.batches)
        show("Reading and checking, microseconds a row", 1e6 * reading / ROWS, unit="")
        show("Time over json.loads on each line", reading / plain)
        show("Share that stays in the parent process", parent_seconds(source) / reading)
