"""Speed and memory of scoring, as ratios from one run.

python tests/benchmarks/scoring_speed.py [--rows N]
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path
from statistics import fmean

from harness import (
    NORMEVAL,
    Cost,
    data_folder,
    distinct_rows,
    official_loop,
    process_cost,
    show,
    squad_rows,
    write_rows,
)

import normeval

TURNS = 10
FIVE = ["squad-official", "squad-nfkc", "squad-cased", "squad-spaced", "squad-alnum"]


def score_command(path, *options, jobs=1):
    return [*NORMEVAL, "score", path, "--no-baseline", "--jobs", str(jobs), *options]


def best(costs):
    return Cost(min(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


def large_file(folder, count):
    rows = list(distinct_rows(count))
    path = write_rows(folder / "large.jsonl", rows)
    five_policies = [f"--policy={name}" for name in FIVE]
    commands = [
        score_command(path),
        score_command(path, jobs=2),
        score_command(path, *five_policies),
    ]
    # Everything takes turns and keeps its best time, so that a busy spell favours nothing.
    # The official loop does a tenth of the rows a turn, and so lasts about as long as a command.
    official, costs = [], []
    for turn in range(TURNS):
        official.append(official_loop(rows[turn::TURNS]))
        costs.append([process_cost(command, 1) for command in commands])
    seconds, exact, f1 = zip(*official, strict=True)
    check_scores(path, fmean(exact), fmean(f1))
    baseline = TURNS * min(seconds)
    one, two, five = map(best, zip(*costs, strict=True))
    show("Official functions, thousand rows a second", count / baseline / 1000, unit="")
    show("normeval, thousand rows a second", count / one.seconds / 1000, unit="")
    show("Large file: speed over the official functions", baseline / one.seconds, at_least=10)
    show("Large file: peak memory", one.megabytes, at_most=200, unit="MB")
    show("Speed of --jobs 2 over --jobs 1", one.seconds / two.seconds, at_least=1.6)
    show("Time of five policies over one", five.seconds / one.seconds, at_most=3.5)
    huge = write_rows(folder / "huge.jsonl", distinct_rows(10 * count))
    tenfold = process_cost(score_command(huge), 2)
    show("Ten times the rows: time", tenfold.seconds / one.seconds, at_most=11)
    show("Ten times the rows: peak memory", tenfold.megabytes, at_most=200, unit="MB")
    if find_spec("torchmetrics"):
        show("torchmetrics: speed over the official functions", torchmetrics_speed(rows))


def check_scores(path, exact, f1):
    command = score_command(path, "--format", "json")
    [result] = json.loads(subprocess.check_output(command, stderr=subprocess.PIPE))["results"]
    if max(abs(result["exact_match"] - exact), abs(result["f1"] - f1)) > 1e-7:
        sys.exit(f"The scores differ from the official {exact} and {f1}: {result}")


def torchmetrics_speed(rows):
    from torchmetrics.functional.text import squad

    # It has no rule for unanswerable questions.
    rows = [row for row in rows[:50_000] if row[1]]
    predictions = [{"id": str(n), "prediction_text": row[0]} for n, row in enumerate(rows)]
    targets = [{"id": str(n), "answers": {"text": row[1]}} for n, row in enumerate(rows)]
    start = time.perf_counter()
    squad(predictions, targets)
    seconds = time.perf_counter() - start
    return official_loop(rows)[0] / seconds


def small_inputs():
    squad = data_folder() / "squad"
    baseline = min(official_loop(squad_rows())[0] for _ in range(3))
    command = [*NORMEVAL, "score", squad / "v2-bert.json", "--gold", squad / "dev-v2.0.json"]
    dev_set = process_cost(command, 7).seconds
    show("SQuAD 2.0 dev, whole process: time over the official loop", dev_set / baseline, at_most=1)
    version = process_cost([*NORMEVAL, "--version"], 15).seconds
    typer = process_cost([sys.executable, "-c", "import typer"], 15).seconds
    show("Time of --version over importing typer", version / typer, at_most=2)


def one_row_at_a_time():
    rows = list(distinct_rows(40_000))
    policy = normeval.load_policy("squad-official")
    start = time.perf_counter()
    for prediction, golds in rows:
        normeval.score(prediction, golds, policy=policy)
    seconds = time.perf_counter() - start
    show(
        "normeval.score: speed over the official functions",
        official_loop(rows)[0] / seconds,
        at_least=3,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=400_000)
    count = parser.parse_args().rows // TURNS * TURNS
    small_inputs()
    one_row_at_a_time()
    with tempfile.TemporaryDirectory() as folder:
        large_file(Path(folder), count)
