"""What --ci costs. Run: python tests/benchmarks/statistics_cost.py"""

import random
import tempfile
from pathlib import Path

from harness import NORMEVAL, in_turns, show_ratio, write_rows

TURNS = 5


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


def main():
    for count, rows, longest in [(2, 10_000, 120), (2, 100_000, 3), (10, 500, 10)]:
        with tempfile.TemporaryDirectory() as folder:
            command = [*NORMEVAL, "score", "--jobs=1", *systems(Path(folder), count, rows, longest)]
            timings = in_turns(TURNS, [*command, "--ci"], command)
        what = f"--ci on {count} systems, {rows:,} rows, up to {longest} words"
        show_ratio(what, *timings, at_most=2)


if __name__ == "__main__":
    main()
