"""What --ci costs. Run: python -m tests.benchmarks.statistics_cost"""

import random
import resource
import subprocess
import tempfile
from pathlib import Path
from statistics import median

from tests.benchmarks.harness import NORMEVAL, show, write_rows

TURNS = 3


def systems(folder, count, rows, longest):
    """Files of random words. Long answers give thousands of distinct F1 values."""
    draw = random.Random(0)
    words = [f"w{number}" for number in range(3 * longest)]

    def text():
        return " ".join(draw.choices(words, k=draw.randint(1, longest)))

    golds = [[text()] for _ in range(rows)]
    return [
        write_rows(folder / f"{number}.jsonl", ((text(), own) for own in golds))
        for number in range(count)
    ]


def cpu_seconds(command):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(command, check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main():
    for count, rows, longest in [(2, 10_000, 120), (2, 100_000, 3), (10, 500, 10)]:
        with tempfile.TemporaryDirectory() as folder:
            command = [*NORMEVAL, "score", "--jobs=1", *systems(Path(folder), count, rows, longest)]
            ratios = [cpu_seconds([*command, "--ci"]) / cpu_seconds(command) for _ in range(TURNS)]
        what = f"--ci on {count} systems, {rows:,} rows, up to {longest} words"
        show(what, median(ratios), at_most=2)


if __name__ == "__main__":
    main()
