"""What the benchmarks share: the baseline, the large file, and timing of whole processes."""

import json
import os
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import gettempdir
from typing import NamedTuple

NORMEVAL = [sys.executable, "-m", "normeval"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    cpu_seconds: float


def data_folder():
    if not os.environ.get("NORMEVAL_DATA"):
        sys.exit("Set NORMEVAL_DATA to the real data sets; see docs/contributing/README.md.")
    return Path(os.environ["NORMEVAL_DATA"])


def squad_rows(predictions="v2-bert.json", gold="dev-v2.0.json"):
    """(prediction, golds) for each question of a SQuAD dev set."""
    folder = data_folder() / "squad"
    predicted = json.loads((folder / predictions).read_bytes())
    articles = json.loads((folder / gold).read_bytes())["data"]
    return [
        (predicted[qa["id"]], [answer["text"] for answer in qa["answers"]])
        for article in articles
        for paragraph in article["paragraphs"]
        for qa in paragraph["qas"]
    ]


def distinct_rows(count):
    """Real rows, repeated with a suffix on every string so that no cache can help."""
    rows = squad_rows() + squad_rows("v1-bert.json", "dev-v1.1.json")
    for path in sorted((data_folder() / "nq").glob("NQ_*.jsonl")):
        records = map(json.loads, path.read_bytes().splitlines())
        rows += [(record["prediction"], record["answer"]) for record in records]
    for number, (prediction, golds) in enumerate(islice(cycle(rows), count)):
        yield f"{prediction} x{number}", [f"{gold} x{number}" for gold in golds]


def chat_rows(count):
    """Labelled chat answers, repeated with a suffix on each."""
    lines = (data_folder() / "judged" / "diver-qa.jsonl").read_bytes().splitlines()
    for n, row in enumerate(islice(cycle(map(json.loads, lines)), count)):
        yield row | {"id": n, "prediction": f"{row['prediction']} x{n}"}


def write_rows(path, rows, with_ids=True):
    with path.open("w", encoding="utf-8") as file:
        for number, (prediction, golds) in enumerate(rows):
            ids = {"id": f"q{number}"} if with_ids else {}
            file.write(json.dumps({**ids, "prediction": prediction, "answers": golds}) + "\n")
    return path


def official_loop(rows):
    """The official SQuAD 2.0 functions in a plain loop: seconds, and EM and F1 in percent."""
    os.environ["TRANSFORMERS_VERBOSITY"] = "error"
    from transformers.data.metrics.squad_metrics import compute_exact, compute_f1, normalize_answer

    start = time.perf_counter()
    exact = f1 = 0
    for prediction, answers in rows:
        golds = [gold for gold in answers if normalize_answer(gold)] or [""]
        exact += max(compute_exact(gold, prediction) for gold in golds)
        f1 += max(compute_f1(gold, prediction) for gold in golds)
    return time.perf_counter() - start, 100 * exact / len(rows), 100 * f1 / len(rows)


# A child's peak memory starts from its parent's, so a small process does the launching.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
seconds = time.perf_counter() - start
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(seconds, usage.ru_maxrss, usage.ru_utime + usage.ru_stime)
"""


def process_cost(command):
    """A whole process's wall time, peak memory, and user and system time with its children's."""
    unit = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    launch = [sys.executable, "-c", _LAUNCHER, *map(str, command)]
    # Away from the checkout, so that the installed package is the one that runs.
    printed = subprocess.check_output(launch, cwd=gettempdir())
    seconds, peak, cpu_seconds = map(float, printed.split())
    return Cost(seconds, peak / unit, cpu_seconds)


def in_turns(turns, *works):
    """The seconds of each work in each turn. They alternate, so a busy spell favours none.

    A work is a command, or a function that gives its own seconds.
    """

    def seconds(work):
        return work() if callable(work) else process_cost(work).seconds

    return list(zip(*([seconds(work) for work in works] for _ in range(turns)), strict=True))


def cpu(command):
    """A work for `in_turns` that gives a command's CPU time in place of its wall time."""
    return lambda: process_cost(command).cpu_seconds


def official(rows):
    return lambda: official_loop(rows)[0]


def show_ratio(what, these, those, **target):
    """The median, and the range, of the ratios within each turn."""
    ratios = [this / that for this, that in zip(these, those, strict=True)]
    show(f"{what} ({min(ratios):.2f} to {max(ratios):.2f})", median(ratios), **target)


def show(what, value, *, at_least=None, at_most=None, unit="x"):
    """Print one figure beside its target."""
    target = ""
    if at_least is not None:
        target = f"at least {at_least}: {'met' if value >= at_least else 'MISSED'}"
    if at_most is not None:
        target = f"at most {at_most}: {'met' if value <= at_most else 'MISSED'}"
    print(f"{what:<76}{value:>9.2f} {unit:<3}{target}", flush=True)
