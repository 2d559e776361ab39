"""Speed and memory on short answers, as ratios from one run.

python tests/benchmarks/scoring_speed.py [--rows N]
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

from harness import (
    NORMEVAL,
    data_folder,
    distinct_rows,
    in_turns,
    official,
    official_loop,
    process_cost,
    show,
    show_ratio,
    squad_rows,
    write_rows,
)

import normeval

TURNS = 7
FIVE = ["squad-official", "squad-nfkc", "squad-cased", "squad-spaced", "squad-alnum"]
# The official loop does this part of the large file a turn, and so lasts about as long as we do.
PART = 10


def score_command(path, *options, jobs=1):
    return [*NORMEVAL, "score", path, "--no-baseline", "--jobs", str(jobs), *options]


def large_file(folder, count):
    rows = list(distinct_rows(count))
    path = write_rows(folder / "large.jsonl", rows)
    part = rows[::PART]
    check_scores(write_rows(folder / "part.jsonl", part), *official_loop(part)[1:])
    middle = len(rows) // 2
    halves = [
        write_rows(folder / f"half-{n}.jsonl", own)
        for n, own in enumerate([rows[:middle], rows[middle:]])
    ]
    theirs, one, two, apart, five = in_turns(
        TURNS,
        lambda: official_loop(part)[0] * len(rows) / len(part),
        score_command(path),
        score_command(path, jobs=2),
        lambda: side_by_side(map(score_command, halves)),
        score_command(path, *(f"--policy={name}" for name in FIVE)),
    )
    show_ratio("Large file: speed over the official functions", theirs, one, at_least=10)
    show_ratio("Large file: thousand rows a second", [count / 1000] * TURNS, one, unit="")
    show("Large file: peak memory", process_cost(score_command(path)).megabytes, unit="MB")
    show_ratio("Speed of --jobs 2 over --jobs 1", one, two, at_least=1.6)
    show_ratio("Speed of two separate runs, each on half, over --jobs 1", one, apart)
    show_ratio("Time of five policies over one", five, one, at_most=3.5)
    tenfold = write_rows(folder / "huge.jsonl", distinct_rows(10 * count))
    huge = score_command(tenfold)
    alone, shared, tenth = in_turns(3, huge, score_command(tenfold, jobs=2), score_command(path))
    show_ratio("Ten times the rows: time", alone, tenth, at_most=11)
    show_ratio("Ten times the rows: speed of --jobs 2 over --jobs 1", alone, shared, at_least=1.6)
    show("Ten times the rows: peak memory", process_cost(huge).megabytes, at_most=200, unit="MB")
    if find_spec("torchmetrics"):
        # It has no rule for unanswerable questions.
        answerable = [row for row in rows[:50_000] if row[1]]
        timings = in_turns(3, official(answerable), lambda: torchmetrics_seconds(answerable))
        show_ratio("torchmetrics: speed over the official functions", *timings)


def side_by_side(commands):
    """The seconds until all have ended. It is the most that the machine's cores can give."""
    start = time.perf_counter()
    with ThreadPoolExecutor() as pool:
        list(pool.map(process_cost, commands))
    return time.perf_counter() - start


def check_scores(path, exact, f1):
    command = score_command(path, "--format", "json")
    [result] = json.loads(subprocess.check_output(command, stderr=subprocess.PIPE))["results"]
    if max(abs(result["exact_match"] - exact), abs(result["f1"] - f1)) > 1e-7:
        sys.exit(f"The scores differ from the official {exact} and {f1}: {result}")


def torchmetrics_seconds(rows):
    from torchmetrics.functional.text import squad

    predictions = [{"id": str(n), "prediction_text": row[0]} for n, row in enumerate(rows)]
    targets = [{"id": str(n), "answers": {"text": row[1]}} for n, row in enumerate(rows)]
    start = time.perf_counter()
    squad(predictions, targets)
    return time.perf_counter() - start


def dev_set():
    squad = data_folder() / "squad"
    command = [*NORMEVAL, "score", squad / "v2-bert.json", "--gold", squad / "dev-v2.0.json"]
    timings = in_turns(TURNS, command, official(squad_rows()))
    show_ratio("SQuAD 2.0 dev: time over the official loop", *timings, at_most=1)


def one_row_at_a_time():
    rows = list(distinct_rows(10_000))
    policy = normeval.load_policy("squad-official")

    def ours():
        start = time.perf_counter()
        for prediction, golds in rows:
            normeval.score(prediction, golds, policy=policy)
        return time.perf_counter() - start

    timings = in_turns(TURNS, official(rows), ours)
    show_ratio("normeval.score: speed over the official functions", *timings, at_least=3)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=400_000)
    given = parser.parse_args()
    dev_set()
    one_row_at_a_time()
    with tempfile.TemporaryDirectory() as folder:
        large_file(Path(folder), given.rows)
